"""The words of English, Spanish, Portuguese, French, German and Chinese that values are written with.

Commas part the entries, and `|` the spellings of one entry. All are compared folded, so accents are left out.
The names of units and currencies stand beside their definitions, in `unit_table.py` and `currencies.py`.
"""


def _any_of(**languages: str) -> frozenset[str]:
    return frozenset(word.strip() for words in languages.values() for word in words.split(","))


def _counted(first: int, **languages: str) -> dict[str, int]:
    return {
        word.strip(): number
        for words in languages.values()
        for number, spellings in enumerate(words.split(","), first)
        for word in spellings.split("|")
    }


def _valued(**languages: dict[int, str]) -> dict[str, int]:
    return {word: value for table in languages.values() for value, words in table.items() for word in words.split("|")}


LANGUAGES = frozenset(("en", "es", "pt", "fr", "de", "zh"))
# By these a page that declares no language is told to be in English.
ENGLISH = _any_of(en="the, and, of, with, from, this, that, are, by, our")
NOT_ENGLISH = _any_of(
    es="de, la, el, los, y", pt="da, dos, em, para", fr="le, les, et", de="und, der, mit", other="och, av, het, van"
)

BLANKS = _any_of(
    en="n/a, n.a., n.a, n / a, #n/a, not applicable",
    es="n/d, s/d, no aplica",
    pt="nao se aplica",
    fr="s/o, s.o., n/c, sans objet",
    de="k.a., k. a., k/a, keine angabe",
    zh="暂无, 不适用, 暂无数据",
)
# What programs print for no value, and for one that they failed to work out. No text is spelt just so.
UNSET = frozenset(("NaN", "NaT", "<NA>", "(null)", "undefined"))
FAILURES = frozenset(("#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!", "[object Object]"))
# Empty where a number or a date is due. As text they may mean something: NA is Namibia.
TYPED_BLANKS = _any_of(
    en="na, nan, nat, null, no data, not available",
    es="nd, n.d., s.d., sin datos, no disponible",
    pt="sem dados, nao disponivel, nao informado",
    fr="nc, n.c., non disponible, non communique",
    de="n.v., n. v., entfallt, nicht verfugbar",
    zh="无, 無, 无数据",
)

YES = _any_of(
    signs="1, +, ✓, ✔, ☑, ✅, √, 🗸, 🗹, ●",
    en="yes, y, true, t, on, tick, check, checked, check mark, checkmark",
    es="si, s, verdadero",
    pt="sim, verdadeiro",
    fr="oui, vrai",
    de="ja, j, wahr",
    zh="是, 有, 对, 對, 真, 是的",
)
NO = _any_of(
    signs="0, ✗, ✘, ✕, ✖, ×, ❌, ❎, ☐, 🗙, 🗴",
    en="no, n, false, f, off, cross, unchecked",
    es="falso",
    pt="nao",
    fr="non, faux",
    de="nein, falsch",
    zh="否, 无, 無, 没有, 沒有, 不, 不是, 错, 假",
)

# Hundredths of a currency, each with the sign that it implies, if any.
MINOR_UNITS = {"¢": "$", "pence": "£"} | dict.fromkeys(
    _any_of(en="cent, cents", es="centavo, centavos, centimo, centimos", fr="centime, centimes"), ""
)
# Powers of ten. Words in a row multiply: "mil millones".
SCALES = _valued(
    money={-2: "|".join(MINOR_UNITS)},
    en={
        2: "hundred|hundreds",
        3: "thousand|thousands|thous|ths|thsd|thsds|thds",
        5: "lakh|lakhs|lacs",
        6: "million|millions|mn|mln|mlns",
        7: "crore|crores",
        9: "billion|billions|bn|bns|bln|blns",
        12: "trillion|trillions|trn",
    },
    es={3: "mil|miles de|millares", 6: "millon|millones", 9: "millardo|millardos", 12: "billon|billones"},
    pt={
        3: "milhar|milhares",
        6: "milhao|milhoes",
        9: "bilhao|bilhoes",
        12: "trilhao|trilhoes|biliao|bilioes",
    },
    fr={3: "mille|millier|milliers", 9: "milliard|milliards|mds"},
    de={3: "tausend|tausenden|tsd", 6: "millionen|mio", 9: "milliarde|milliarden|mrd", 12: "billionen|bio"},
    zh={2: "百|佰", 3: "千|仟", 4: "万|萬", 5: "十万", 8: "亿|億", 9: "十亿|十億"},
    other={3: "migliaia|ribuan", 6: "jutaan"},  # forms that no number takes, so that CLDR lacks them
    ko={3: "천", 4: "만", 6: "백만", 8: "억", 9: "십억"},
)
_POWERS = {12: "trillion", 9: "milliard", 7: "crore", 6: "million", 5: "lakh", 3: "thousand", 2: "hundred"}


def scale_words(power: int) -> str:
    """Words for a power of ten that mean the same in every language."""
    if power in _POWERS:
        return _POWERS[power]
    largest = max(one for one in _POWERS if power - one > 1)
    return f"{scale_words(power - largest)} {_POWERS[largest]}"


SCALES_BY_LANGUAGE = {
    "en": {"mil": 6},
    "fr": {"billion": 12, "billions": 12},
    "de": {"billion": 12},
}
# Scales only beside money, or where no unit could be meant: "$5m" but "5 m".
SHORT_SCALES = _valued(
    en={3: "k", 6: "m|mm", 5: "lac|lpa", 7: "cr|crs", 9: "b|bil", 12: "t|tn"},
    pt={6: "mi", 9: "bi", 12: "tri"},
    fr={9: "md"},
)
# Those of them that are scales with no money in sight, in this case only.
SCALE_LETTERS = ("k", "K", "M", "B")
# Joined to a currency that follows them. German and Swedish accounts write T for a thousand.
CURRENCY_PREFIXES = {"k": "thousand", "t": "thousand", "m": "million", "md": "milliard"}
# Scales only beside rupees. Elsewhere "L" is a litre or a size.
RUPEE_SCALES = {"l": "lakh"}
# In a label these are scales on a page that counts in lakhs.
SCALES_OF_RUPEES = frozenset(("cr", "crs", "lac", "lpa"))
# Set off in a header, these may be scales, and may be other things.
LOOSE_SCALES = SCALES_OF_RUPEES | _any_of(en="mill., bill., bil., thou., tril", other="mld, mia.")
# The names that a header shortens just as it would a scale: "Credits (Cr)".
SHORTENED_LIKE_SCALES = {
    **dict.fromkeys(("cr", "crs"), _any_of(en="credit, credits, chromium, creatinine", es="creditos", fr="credits")),
    "mn": _any_of(en="manganese, minnesota", es="manganeso", pt="manganes", de="mangan"),
}
# The regions and languages in which "cr" needs no currency to be a crore.
COUNTING_IN_LAKHS = frozenset(
    ("IN", "PK", "BD", "NP", "LK", "hi", "bn", "gu", "kn", "ml", "mr", "ne", "ta", "te", "ur")
)
# The languages that write "st" for styck, Stück or stuks.
ST_IS_PIECES = ("sv", "de", "nl")

# They make a number or a date a bound, a guess or a range.
BOUNDS = _any_of(
    en="about, approx, approximately, around, circa, c, ca, est, estimate, estimated, over, under, above, below, "
    "more, less, fewer, least, most, up, to, from, or, and, plus, max, maximum, minimum, nearly, almost, before, "
    "after, since, until, between, half, ish, onwards, present, bc, bce",
    es="aprox, aproximadamente, cerca, mas, menos, desde, hasta, entre, o, y, medio, media, maximo, minimo, antes, "
    "despues, estimado",
    pt="mais, ate, partir, ou, e, meio, meia, acima, abaixo, apos",
    fr="environ, env, vers, moins, jusqu, des, et, demi, demie, avant, apres, depuis",
    de="etwa, rund, uber, unter, mehr, weniger, bis, ab, oder, und, mindestens, hochstens, seit, vor, nach",
    zh="约, 約, 左右, 以上, 以下, 以内, 起, 多, 余, 餘, 近, 至, 到, 超过, 不到, 半, 前, 后, 折",
)
# Those of them that only say how exact it is.
GUESSES = _any_of(en="about, approx, approximately, circa, c, ca, est, estimate, estimated", es="aprox", fr="env")
# Nouns that change the size of the number before them: 2 dozen is not 2.
PARTS = _any_of(
    en="dozen, dozens, tenths, hundredths, thousandths",
    es="docena, docenas",
    pt="duzia, duzias",
    fr="douzaine, douzaines",
    de="dutzend, ct",
    zh="角, 毛, 打, 成",
)
# After a unit they say what was measured, and change nothing: "12% vol", "650 m D+".
UNIT_QUALIFIERS = _any_of(
    en="vol, abv, alc, v/v, net, gross, asl, a.s.l, amsl, p.a",
    es="neto, netos, snm, s.n.m",
    pt="liquido, a.a",
    fr="d+, d'altitude",
    de="netto, brutto, u. nn, u. nhn, u. m, u.m",
)
# They measure or count, and convert to nothing. Plurals, since "Hours (term)" speaks of each term.
UNCONVERTED = _any_of(
    en="semester, semesters, terms, trimesters, quarters, credits, credit hours, ects, sessions, lessons, classes, "
    "lectures, periods, modules, shifts, nights, weekends, seasons, episodes, laps, units, pieces, items, boxes, "
    "bags, sacks, packs, cases, bottles, bales, pallets, sheets, pages, rolls, servings, rooms, seats, floors, "
    "storeys, stories, blocks, steps, stops, teu, marla, marlas, kanal, kanals, bigha, bighas, guntha, gunthas, "
    "tsubo, tatami, ping, pyeong, rai",
    es="semestres, cuatrimestres, trimestres, bimestres, creditos, sesiones, clases, noches, unidades, piezas, cajas, "
    "botellas, plantas, cuadras, manzanas, varas, fanegas, arrobas, quintales",
    pt="periodos, aulas, sessoes, noites, pecas, caixas, garrafas, sacas, andares, alqueires",
    fr="seances, nuits, unites, boites, bouteilles, etages, arpents, quintaux",
    de="semestern, sws, ue, unterrichtseinheiten, termine, nachte, stuck, einheiten, flaschen, zimmer, etagen, zentner",
    zh="学期, 學期, 学分, 學分, 课时, 課時, 学时, 节, 晚, 坪, 两, 担",
)
# Remarks that Pint would take for units.
NO_UNITS = _any_of(en="at, in, bus, link, point, count, cycle, circle, turn, grade, degree")
# They make an area or a volume of the word after them.
POWERS = _any_of(en="sq, square, cu, cubic")
# They bring in what a measure is reckoned by: "hours per week".
PER = _any_of(en="per", es="por", fr="par", de="pro, je")
# They head a column of changes, where an arrow is the sign.
CHANGES = _any_of(
    en="change, changes, chg, chng, diff, difference, delta, gain, loss, growth, move, movement, trend, return, "
    "ytd, yoy, mom, qoq",
    es="var, variacion, dif, diferencia, evolucion, crecimiento, tendencia",
    pt="variacao, diferenca, evolucao, crescimento, oscilacao",
    fr="variation, ecart, evolution, croissance, tendance",
    de="veranderung, anderung, differenz, wachstum, tendenz",
    zh="涨跌, 漲跌, 涨幅, 跌幅, 变动, 变化, 增减, 同比, 环比",
)
# They bring in the unit or scale of a label: "Weight in kg".
LEAD_INS = _any_of(en="in", es="en", pt="em", zh="单位, 單位", ja="単位")
OTHER_LEAD_INS = _any_of(other="in, i, w, v, u, в, у, σε, dalam, dlm, en, em")
# Before a colon, so do these: "Unit: thousands".
UNIT_LABELS = _any_of(en="unit, units, scale", es="unidad, unidades", pt="unidade", fr="unite", de="einheit")
OF = _any_of(en="of", es="de", fr="d', des", de="von", it="di")
AS_OF = _any_of(
    en="as of, as at, as on, on, at, in, for, through, updated",
    es="al, a, el, en",
    pt="em, ate",
    fr="au, le",
    de="stand, am, zum, per",
    zh="截至, 截止",
)
# "Thousands of persons" is a measure. "Thousands of products" is a boast.
COUNTED = _any_of(
    en="persons, people, inhabitants, residents, households, units, head, shares, barrels, bushels, tons, employees, "
    "workers, jobs, passengers, vehicles, current, constant, chained",
    es="personas, habitantes, hogares, unidades, cabezas",
    pt="pessoas, domicilios, cabecas",
    fr="personnes, habitants, menages, unites",
    de="personen, einwohner, einwohnern, stuck",
)
# After an amount they say on which side of an account it stands.
ACCOUNT_SIDES = _any_of(en="cr, dr, debit", de="soll, haben")
# Headers of columns that a title's "in thousands" does not speak of.
UNSCALED = _any_of(
    en="year, years, rank, ranking, no, id, code, age, rate, ratio, share, percent, percentage, per, index, position",
    es="ano, puesto, posicion, codigo, edad, tasa, porcentaje, por, indice",
    pt="posicao, idade, taxa, percentual",
    fr="annee, rang, taux, pourcentage, par",
    de="jahr, platz, nr, alter, anteil, quote, pro, je",
    zh="年份, 年度, 排名, 序号, 编号, 代码, 率, 比, 人均, 每",
)

SMALL_NUMBERS = _counted(
    0,
    en="zero|nil, one, two, three, four, five, six, seven, eight, nine, ten",
    es="cero, uno|una, dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez",
    pt="zero, um|uma, dois|duas, tres, quatro, cinco, seis, sete, oito, nove, dez",
    fr="zero, un|une, deux, trois, quatre, cinq, six, sept, huit, neuf, dix",
    de="null, eins|ein, zwei, drei, vier, funf, sechs, sieben, acht, neun, zehn",
)
CHINESE_DIGITS = _counted(0, zh="零|〇, 一|壹, 二|两|兩|贰, 三|叁, 四|肆, 五|伍, 六|陆, 七|柒, 八|捌, 九|玖")
CHINESE_POWERS = _valued(zh={1: "十|拾", 2: "百|佰", 3: "千|仟", 4: "万|萬", 8: "亿|億"})
# The nouns that may follow a number in words. Any noun would make a number of Sichuan, 四川.
COUNTERS = _any_of(
    en="star, stars, pc, pcs, pts, x",
    es="estrella, estrellas, ud, uds",
    pt="estrela, estrelas, un, und",
    fr="etoile, etoiles",
    de="stern, sterne, stk",
    zh="星, 星级, 颗星, 个, 個, 人, 名, 位, 件, 只, 台, 本, 张, 间, 家, "
    "次, 例, 层, 级, 届, 期, 轮, 岁, 辆, 套, 条, 箱, 年",
    ko="명, 개, 건",
    th="คน, ราย",
)
ORDINAL_ENDINGS = _any_of(en="st, nd, rd, th", es="º, ª, °, .º, .ª, .°, o, ro, do, to", fr="er, re, ere, e, eme")
NUMBER_SIGNS = _any_of(en="#, no., no, =", es="n°, n.o, n.°, num.", de="nr., nr", zh="第")

MONTHS = _counted(
    1,
    en="january|jan, february|feb, march|mar, april|apr, may, june|jun, july|jul, august|aug, september|sep|sept, "
    "october|oct, november|nov, december|dec",
    es="enero|ene, febrero, marzo|mzo, abril|abr, mayo, junio, julio, agosto|ago, septiembre|setiembre, octubre, "
    "noviembre, diciembre|dic",
    pt="janeiro, fevereiro|fev, marco, abril, maio|mai, junho, julho, agosto, setembro|set, outubro|out, novembro, "
    "dezembro|dez",
    fr="janvier|janv, fevrier|fevr, mars, avril|avr, mai, juin, juillet|juil|juill, aout, septembre, octobre, "
    "novembre, decembre",
    de="januar|janner, februar|feber, marz|maerz|mrz, april, mai, juni, juli, august, september, oktober|okt, "
    "november, dezember",
)
# Monday is 0.
WEEKDAYS = _counted(
    0,
    en="monday|mon, tuesday|tue|tues, wednesday|wed, thursday|thu|thur|thurs, friday|fri, saturday|sat, sunday|sun",
    es="lunes|lun, martes|mar, miercoles|mie, jueves|jue, viernes|vie, sabado|sab, domingo|dom",
    pt="segunda|seg, terca|ter, quarta|qua, quinta|qui, sexta|sex",
    fr="lundi, mardi, mercredi|mer, jeudi|jeu, vendredi|ven, samedi|sam, dimanche|dim",
    de="montag|mo, dienstag|di, mittwoch|mi, donnerstag|do, freitag|fr, samstag|sonnabend|sa, sonntag|so",
)
# The first name of each, in which other languages' names are glossed.
MONTH_NAMES = {number: name for name, number in reversed(MONTHS.items())}
WEEKDAY_NAMES = {number: name for name, number in reversed(WEEKDAYS.items())}
PERSIAN_MONTHS = _counted(
    1,
    fa="فروردین, اردیبهشت, خرداد, تیر, مرداد|امرداد, شهریور, مهر, آبان|ابان, آذر|اذر, دی, بهمن, اسفند",
    prs="حمل, ثور, جوزا, سرطان, اسد, سنبله, میزان, عقرب, قوس, جدی, دلو, حوت",
    en="farvardin, ordibehesht, khordad, tir, mordad, shahrivar, mehr, aban, azar, dey, bahman, esfand",
)
HIJRI_MONTHS = _counted(
    1,
    ar="محرم, صفر, ربيع الأول, ربيع الآخر|ربيع الثاني, جمادى الأولى, جمادى الآخرة|جمادى الثانية, رجب, "
    "شعبان, رمضان, شوال, ذو القعدة|ذي القعدة, ذو الحجة|ذي الحجة",
    en="muharram, safar, rabi al-awwal, rabi al-thani, jumada al-awwal, jumada al-thani, rajab, shaban|sha'ban, "
    "ramadan, shawwal, dhu al-qadah, dhu al-hijjah",
)
CHINESE_WEEKDAYS = _counted(0, zh="一, 二, 三, 四, 五, 六, 日|天")  # each after a word for "week"
# Names of months that are plain words too. Amid text, these need a capital letter, a weekday or "de".
MONTHS_IN_CAPITALS = _any_of(en="may, march, mar, august")
MONTHS_IN_CONTEXT = _any_of(pt="out, set, ago, marco")  # and for these, a capital is not enough
# They join the two ends of a range of days or times.
TO = _any_of(
    signs="-, --, ~",
    en="to, until, till, through, thru",
    es="a, al, a las, hasta, hasta las",
    pt="as, ate",
    fr="au, jusqu'a",
    de="bis",
    zh="至, 到",
)
# They open a range, or leave one of its ends open.
BETWEEN = _any_of(en="between", es="entre", de="zwischen")
FROM = _any_of(
    en="from, since, starting at, starting from, at least",
    es="de, del, desde, a partir de",
    fr="du, des, depuis, a partir du",
    de="von, vom, ab, seit",
)
UP_TO = _any_of(en="up to, until, till, at most", es="hasta", pt="ate", fr="jusqu'a, jusqu'au", de="bis, bis zu")
ONWARDS = _any_of(
    en="and up, or more, onwards, present, ongoing",
    es="o mas, actualidad",
    pt="ou mais, presente",
    fr="ou plus",
    de="heute",
    zh="以上, 起, 今",
)
AND = _any_of(signs="&", en="and", es="y", pt="e", fr="et", de="und")
# Units only in a length of time: elsewhere "mn" is a million.
TIME_UNITS = {"mn": "min", "tagen": "day", "uur": "h", "uren": "h"}
# Lengths of time in words. Each count stands before a unit.
TENS = _valued(
    en={11: "eleven", 12: "twelve", 15: "fifteen", 20: "twenty", 30: "thirty", 40: "forty", 50: "fifty", 90: "ninety"},
    es={12: "doce", 15: "quince", 20: "veinte", 30: "treinta", 40: "cuarenta", 50: "cincuenta", 90: "noventa"},
    pt={12: "doze", 15: "quinze", 20: "vinte", 30: "trinta", 40: "quarenta", 50: "cinquenta"},
    fr={12: "douze", 20: "vingt", 30: "trente", 40: "quarante", 50: "cinquante"},
    de={12: "zwolf", 15: "funfzehn", 20: "zwanzig", 30: "dreissig", 40: "vierzig", 45: "funfundvierzig"},
)
FRACTIONS = {
    "1": _any_of(en="a, an", de="eine, einen"),
    "0.25": _any_of(
        en="a quarter of an, quarter of an, a quarter, quarter",
        es="un cuarto de, cuarto de",
        pt="um quarto de",
        fr="un quart d', quart d'",
        de="eine viertel, viertel",
    ),
    "0.5": _any_of(
        en="half an, half a, a half, half",
        es="media, medio",
        pt="meia, meio",
        fr="une demi, demi",
        de="eine halbe, halbe, ein halber",
        zh="半个, 半",
    ),
    "0.75": _any_of(
        en="three quarters of an", es="tres cuartos de", fr="trois quarts d'", de="eine dreiviertel, dreiviertel"
    ),
    "1.5": _any_of(de="anderthalb, eineinhalb"),
    "2.5": _any_of(de="zweieinhalb"),
}
AND_A_HALF = _any_of(en="and a half", es="y media, y medio", pt="e meia, e meio", fr="et demie, et demi", zh="个半, 半")
# Those who group digits in pairs, so that 12,34 has no decimal comma.
GROUPED_IN_PAIRS = frozenset(("tok",))
# In their accounts a triangle before a figure is its minus sign.
MINUS_TRIANGLES = {"ja": "▲△", "ko": "△"}
FISCAL_YEAR = _any_of(en="fy, fiscal year, fiscal, financial year")
# An old year after these is that of a founding or a law, and not that of the page's dates.
FOUNDED = _any_of(
    en="since, est, estd, established, founded, act, act of",
    es="desde, fundado en, fundada en",
    pt="fundado em, fundada em",
    fr="depuis, fonde en, fondee en",
    de="seit, gegr, gegrundet",
)
# The figures after these are a code, an address or a telephone, and no year.
NUMBER_LABELS = _any_of(
    en="no, number, room, rm, suite, ste, unit, box, route, highway, ext, tel, phone, fax, code, id, ref, sku",
    es="num, n°, sala, oficina, apartado",
    fr="salle, bp",
    de="nr, raum, zimmer, postfach",
)
# The figure after these is no hour.
NUMBERED = NUMBER_LABELS | _any_of(
    en="floor, level, hall, building, gate, ward, district, zone, area, group, item, part, session, day, week, round"
)
STREETS_LAST = _any_of(
    en="street, st, avenue, ave, road, rd, boulevard, blvd, drive, dr, lane, ln, way, parkway, pkwy, highway, hwy, "
    "place, plaza, square, terrace"
)
STREETS_FIRST = _any_of(es="calle, avenida, av, avda", pt="rua, alameda", fr="rue")
RIGHTS_RESERVED = _any_of(
    en="rights reserved",
    es="derechos reservados",
    pt="direitos reservados",
    fr="droits reserves",
    de="rechte vorbehalten",
)
DATE_FILLERS = _any_of(en="the, of, on", es="de, del, el", pt="em, dia, feira", fr="le", de="den, der, am")
COUNTED_PARTS = dict(zip("年月日년월일", "年月日" * 2, strict=True))
DATE_COUNTERS = _any_of(de="uhr", zh="月, 日")
TIME_LEAD_INS = _any_of(en="at, @", es="a las, a la", pt="as", fr="a", de="um")
HOUR_WORDS = _any_of(en="h, hr, hrs, o'clock", es="hs, horas", fr="heures, heure", de="uhr")
NAMED_HOURS = _valued(
    en={12: "noon|midday|12 noon", 0: "midnight|12 midnight"},
    es={12: "mediodia", 0: "medianoche"},
    pt={12: "meio-dia|meio dia", 0: "meia-noite|meia noite"},
    fr={12: "midi", 0: "minuit"},
    de={12: "mittag", 0: "mitternacht"},
    zh={12: "中午|正午", 0: "午夜"},
)
MORNING = _any_of(
    en="am, a.m., a.m, a. m., a m",
    es="de la manana",
    pt="da manha",
    fr="du matin",
    de="morgens",
    zh="上午, 早上, 早晨, 清晨, 凌晨",
)
AFTERNOON = _any_of(
    en="pm, p.m., p.m, p. m., p m",
    es="de la tarde",
    pt="da tarde",
    fr="de l'apres-midi",
    de="nachmittags",
    zh="下午, 傍晚",
)
NIGHT = _any_of(es="de la noche", pt="da noite", fr="du soir", de="abends", zh="晚上")
MIDDAY = _any_of(zh="中午")
# Names with several meanings, each as a zone or as CLDR's group of zones.
_AMERICA = ("US", "CA", "MX")
ZONES_BY_COUNTRY = {
    "et": dict.fromkeys(_AMERICA, "America/New_York"),
    "ct": dict.fromkeys(_AMERICA[:2], "America/Chicago"),
    "mt": dict.fromkeys(_AMERICA[:2], "America/Denver"),
    "pt": dict.fromkeys(_AMERICA, "America/Los_Angeles"),
    "cst": dict.fromkeys(_AMERICA, "America/Chicago standard") | dict.fromkeys(("CN", "TW"), "Asia/Shanghai"),
    "ast": dict.fromkeys(("CA", "PR"), "America/Halifax standard") | dict.fromkeys(("SA", "QA", "KW"), "Asia/Riyadh"),
    "bst": {"GB": "Europe/London daylight", "BD": "Asia/Dhaka"},
    "ist": {"IN": "Asia/Kolkata", "IE": "Europe/Dublin daylight", "IL": "Asia/Jerusalem standard"},
    "gst": dict.fromkeys(("AE", "OM"), "Asia/Dubai"),
}
# Hours east of Greenwich. None: the name stands for several offsets.
ZONES: dict[str, float | None] = {
    **_valued(
        world={0: "z|utc|gmt"},
        europe={1: "cet|mez", 2: "cest|mesz|eet", 3: "eest|msk|мск"},
        africa={2: "sast"},
        americas={
            -3: "brt|adt",
            -4: "edt",
            -5: "est|cdt",
            -6: "mdt",
            -7: "mst|pdt",
            -8: "pst|akdt",
            -9: "akst",
            -10: "hst",
        },
        asia={5: "pkt", 7: "wib", 8: "hkt|sgt|myt|pht|wita|北京时间", 9: "jst|kst|日本時間"},
        oceania={8: "awst", 10: "aest", 11: "aedt", 12: "nzst", 13: "nzdt"},
    ),
    "acst": 9.5,
    "acdt": 10.5,
    **dict.fromkeys(ZONES_BY_COUNTRY),
}
# A title that has one of these may say what zone its times are in.
TIMES = _any_of(
    en="time, hours",
    es="hora",
    fr="heure",
    de="zeit, uhrzeit, ortszeit",
    zh="时间, 時間, 时区",
    other="врем, ora, tijd",
)

NAME_PARTICLES = _any_of(
    en="of, the, and, in, on, at, for, a, an, to, by, with, from, upon",
    es="de, del, la, las, el, los, y, e, al, en, con, por, para",
    pt="da, das, do, dos, o, os, as, no, na, nos, nas, em, ao, com, um, uma",
    fr="du, des, le, les, et, au, aux, sur, sous",
    de="von, vom, zu, zum, zur, der, den, die, am, im, und",
    other="van, ter, ten, di, della, bin, ibn",
)
NAME_SUFFIXES = _any_of(en="jr, sr, inc, ltd, llc", es="s.a", pt="ltda")
# Degrees and honours that follow a name. These are compared as written, less their points.
HONOURS = _any_of(
    en="PhD, PHD, Phd, DPhil, EdD, PsyD, PharmD, ScD, DSc, DBA, DMA, DrPH, MD, DO, DDS, DMD, DVM, DPT, DNP, OD, MBBS, "
    "MBChB, JD, LLB, LLM, LLD, Esq, Esquire, KC, QC, MBA, MPH, MPA, MFA, MSW, MSN, MEd, MEng, MPhil, MSc, MA, MS, BA, "
    "BS, BSc, BSN, BEng, RN, NP, FNP, APRN, PA-C, RD, RPh, LCSW, CPA, CFA, CFP, ACCA, CEng, PMP, AIA, FAIA, FACP, "
    "FACS, FACC, FAAP, FRCP, FRCS, MRCP, MRCGP, MRICS, FRICS, FRS, OBE, MBE, CBE, KBE, DBE, MP, II, III, IV",
    de="MdB, MdL, Dipl-Ing",
)
# Answers that more often head a column.
HEADER_LIKE = _any_of(en="no., on, off, check, cross, tick", es="n.")
