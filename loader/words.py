"""Words that shape a page in any domain, by language. Each list is kept as tuples of folded words."""

from functools import cache

from loader.text import words


def _phrases(**by_language: str) -> frozenset[tuple[str, ...]]:
    return frozenset(words(phrase) for listed in by_language.values() for phrase in listed.split(","))


def _words(**by_language: str) -> frozenset[str]:
    return frozenset(word for phrase in _phrases(**by_language) for word in phrase)


TOTALS = _phrases(
    en="total, totals, subtotal, sub total, subtotals, grand total, sum, overall, overall total, all, "
    "carried forward, brought forward",
    es="totales, total general, suma, todos, todas",
    pt="totais, total geral, soma",
    fr="totaux, sous total, total général, somme, ensemble",
    de="summe, gesamt, insgesamt, zusammen, gesamtsumme, zwischensumme",
    zh="合计, 总计, 小计, 共计, 总数, 总和, 合計, 總計, 小計",
    it="totale, totali",
    nl="totaal",
    ru="итого, всего",
    pl="razem, ogółem",
    cs="celkem",
    sv="totalt, summa",
    fi="yhteensä",
    hu="összesen",
    el="σύνολο",
    tr="toplam",
    ko="합계, 총계",
)

# Each stands for a word only where it is all of a label: "Ø 12 mm" is a size.
TOTAL_SIGNS = {
    **dict.fromkeys(("Σ", "∑", "Tot.", "TOT.", "Ges.", "計", "计"), "total"),
    **dict.fromkeys(("Ø", "ø", "⌀", "∅", "x̄"), "average"),
}

# After a total, these name what is added to it or taken from it.
CHARGES = _words(
    en="shipping, delivery, postage, carriage, freight, handling, tax, taxes, vat, gst, hst, duty, discount, coupon, "
    "voucher, fee, fees, charge, charges, surcharge, tip, gratuity, deposit, paid, payment, balance, due, rounding",
    es="envío, iva, impuestos, descuento, saldo",
    pt="frete, impostos, desconto",
    fr="livraison, tva, remise, acompte, solde",
    de="versand, versandkosten, porto, mwst, ust, mehrwertsteuer, umsatzsteuer, rabatt, skonto",
    zh="税, 稅",
)

AVERAGES = _phrases(
    en="average, averages, mean, median",
    es="promedio, media",
    pt="média",
    fr="moyenne",
    de="durchschnitt, mittelwert",
    zh="平均, 平均值",
)

# Beside totals and averages, these label what is worked out from a column.
STATISTICS = _phrases(
    en="count, avg, min, max, minimum, maximum, std, sd, standard deviation",
    es="mínimo, máximo, recuento",
    de="anzahl",
)

# How a pager begins to say which rows are shown.
PAGING = _words(
    en="page, showing, displaying, viewing, results, rows, records, entries, items",
    es="página, mostrando, resultados, registros",
    pt="exibindo",
    fr="affichage, résultats, lignes",
    de="seite, zeige, einträge, ergebnisse",
)

# "Dirección y teléfono" names two concepts.
CONJUNCTIONS = _words(en="and", es="y, e", pt="e", fr="et", de="und", zh="和, 及, 与")

# In "price of the product" the first term is the one meant.
GENITIVES = _words(en="of", es="de, del", pt="do, da, dos, das", fr="du, des, d", de="der, des, von")

FILLERS = (
    CONJUNCTIONS
    | GENITIVES
    | _words(
        en="the, a, an, in, on, at, for, to, or, by, as, we, our, number, no, s",
        es="el, la, los, las, en, por, o, número, cantidad, n, nº",
        pt="os, em, na, ou",
        fr="le, les, l, au",
        de="die, das, im, oder, anzahl, zahl",
        zh="的, 数",
    )
)

# These say what form a value has, not what it is about: "Beds" and "bed count" are one thing, as are "Released" and
# "release date".
FORMS = {
    "name": _words(en="name, title", es="nombre, título", pt="nome", fr="nom, titre", de="titel", zh="名, 称"),
    "date": _words(en="date", es="fecha", de="datum"),
    "year": _words(en="year", es="año", fr="année", de="jahr"),
    "count": _words(en="count, number, no", es="número, cantidad", pt="quantidade", de="anzahl, zahl"),
    "total": _words(en="total", de="gesamt"),
    "code": _words(en="code, identifier", es="código, identificador", fr="identifiant", de="kennung"),
    "type": _words(en="type, kind", es="tipo", de="typ"),
}

# Right before a term, these name another of its kind: a co-driver is not the driver.
SECONDARY = _words(en="co, sub, ex, non, cross, vice, deputy, assistant", de="stellvertretender, stellvertretende")

# Beside a term, these make the header name another quantity: "Price change" is no price.
DERIVED = _phrases(
    en="percent, percentage, pct, change, difference, diff, growth, increase, decrease, ratio, rank, per capita, "
    "since, part, logo, photo, history, policy, warranty, guarantee, birth, death",
    es="porcentaje, variación, diferencia, aumento, incremento, nacimiento",
    pt="percentual, porcentagem, variação, diferença, nascimento",
    fr="pourcentage, variation, évolution, écart, naissance",
    de="prozent, anteil, änderung, veränderung, differenz",
    zh="百分比, 占比, 涨跌, 变化, 增长, 增幅, 排名",
)

# Like the words for a change, these name a percentage that may be written with a sign, as "-17%" is.
SIGNED = _words(
    en="increase, decrease, yield, margin, swing, performance, inflation, discount, reduction, rebate, saving, "
    "savings, sale, offer",
    es="cambio, rendimiento, rentabilidad, inflación, descuento, rebaja, oferta",
    pt="rentabilidade, inflação, desconto",
    fr="rendement, remise, réduction",
    de="rendite, rabatt, nachlass",
    zh="涨, 跌, 变, 增, 折",
)

# These head values that have a built-in format, and are not what that format is usually meant for.
LOOKALIKES = _phrases(en="fax, fax number, telefax, facsimile", zh="传真, 傳真")

EXCEPT = _words(en="except, excluding", es="excepto, salvo", pt="exceto", fr="sauf", de="außer", zh="除")

# After one of these, perhaps with a filler between, a title speaks of what is not the value.
AWAY = EXCEPT | _words(en="not, non, outside, beyond", es="fuera", pt="não, fora", fr="hors", de="nicht, außerhalb")

# Before a place's name, these make that of another.
NAMESAKES = _words(en="new", es="nuevo, nueva", pt="novo, nova", fr="nouveau, nouvelle", de="neu")

# Two of these make one name: "North East".
BEARINGS = _words(
    en="north, south, east, west, northern, southern, eastern, western, central",
    es="norte, sur, este, oeste",
    pt="sul, leste",
    fr="nord, sud, est, ouest",
    de="süd, ost",
)

# The last word of a firm's name, and of any organisation's.
FIRMS = _words(en="company, inc, ltd, llc, limited, corporation, corp", de="gmbh", pt="ltda")
ORGANISATIONS = FIRMS | _words(
    en="administration, agency, association, institute, society, foundation, organization, organisation, council, "
    "commission, service"
)

# A label that ends in one of these holds a way to reach someone, whatever else it says.
CONTACTS = _words(en="phone, telephone, tel, fax, email, website")

# Early in a note, these say that a section is empty.
NOTHING = _words(
    en="no, none, nothing",
    es="sin, ningún, ninguno",
    pt="nenhum, nenhuma, sem",
    fr="aucun, aucune",
    de="kein, keine",
    zh="无",
)

# "Distance to Paris" says nothing of where the record is.
TOWARDS = _words(en="to, from", es="a, al, desde, hasta", pt="até, para", fr="depuis", de="nach, bis, ab, zum")

# How a note under a table starts.
NOTES = _words(en="note, notes, source, sources", es="nota, fuente", pt="fonte, obs", de="quelle, hinweis", zh="注")

# Headers of a column that says what each record is.
DESCRIPTIONS = _words(
    en="description, details, particulars, designation, title",
    es="descripción, concepto, detalle",
    pt="descrição",
    fr="libellé",
    de="beschreibung, bezeichnung",
)

# Headers of a column that speaks of one record, and so names no group.
REMARKS = _words(
    en="remark, remarks, comment, comments, flag",
    es="notas, observaciones, comentarios",
    pt="observações",
    fr="remarque, remarques",
    de="bemerkung, bemerkungen, anmerkung",
    zh="备, 備",
)

TIME_ZONES = _phrases(
    en="time zone, timezone, tz, utc offset, gmt offset",
    es="zona horaria, huso",
    pt="fuso",
    fr="fuseau",
    de="zeitzone",
    zh="时区, 時區",
)
# These head a column of time zones only where its cells are such.
ZONES = _phrases(en="zone, offset, utc, gmt", es="zona")

RANKS = _words(en="rank, position, pos, place", es="puesto, posición", pt="posição", fr="rang", de="platz", zh="排")

# "Select one of the following" tells the reader what to do with the rows below.
CHOOSE = _words(
    en="select, choose, pick, take, complete",
    es="elija, elige, seleccione",
    pt="escolha, selecione",
    fr="choisir, choisissez",
    de="wählen, wähle",
)
FOLLOWING = _words(en="following, below", es="siguientes", pt="seguintes", fr="suivants, suivantes", de="folgenden")

PER = _words(en="per", es="por, cada", fr="pour, par", de="pro, je", zh="每")

# Beside a term, these mark the column that is not the plain one, and the next the one that is not current.
VARIANTS = _phrases(
    en="new, daily, average, avg, min, max, minimum, maximum, alternative",
    es="nuevo, nuevos, nuevas, promedio, mínimo, máximo",
    pt="novo, novos, novas, médio",
    fr="nouveau, nouveaux, moyen",
    de="neu, neue, neuer",
    zh="新增, 平均, 最低, 最高",
)

# Unless the ontology has them as terms, the dates and times under these are not a record's own.
BOOKKEEPING = _phrases(
    en="modified, last modified, created, updated, last updated, uploaded, duration, length",
    es="modificado, actualizado, duración",
    pt="atualizado, duração",
    fr="modifié, mis à jour, durée",
    de="geändert, aktualisiert, dauer",
)

# In a heading, these say that its list is there because of some other thing on the page.
ALSO = _phrases(
    en="also viewed, also bought, also like, also liked, also purchased, also enjoy",
    es="también te",
    pt="também viu, também comprou",
    fr="aimerez aussi",
    de="kauften auch, auch gefallen, auch interessieren",
    zh="也看了, 也买了, 也買了, 还看了, 還看了, 猜你喜欢",
)

# In a heading over the items that a page suggests beside its own.
SUGGESTED = _words(
    en="related, similar, also, recommended, recommendations, suggested, nearby, recently, other, more, like, popular, "
    "competitors, alternatives",
    es="relacionados, relacionadas, similares, también, recomendados, otros, otras",
    pt="semelhantes, também, outros, outras",
    fr="similaires, associés, aussi, autres",
    de="ähnliche, auch, weitere, passende, empfehlungen",
)

# What someone did, before their name in a list of names.
ROLES = _words(
    en="story, script, screenplay, teleplay, written, writer, author, editor, edited, translator, translated, "
    "illustrator, illustrated, illustrations, foreword, director, directed, producer, produced, music, lyrics, words, "
    "composer, composed, arranged, conductor, narrator, narrated, created, adapted, adaptation, host, hosted, guest, "
    "starring, featuring, chair, chairman, chairwoman, chaired, president, secretary, treasurer, member, moderator, "
    "moderated, speaker, panelist, panellist, keynote, presenter, presented, lead, coach, captain, judge, counsel, "
    "sponsor, cosponsor, photos, photography",
    es="historia, argumento, guion, autor, autora, autores, escrito, traducción, dirección, dirigido, música, letra, "
    "presidente, presidenta, secretario, secretaria, vocal, vocales, ponente, moderador",
    pt="roteiro, tradução, direção, relator, relatora",
    fr="scénario, auteur, traduction, réalisation, réalisé, musique, paroles, dialogues",
    de="drehbuch, idee, regie, musik, text, übersetzung, herausgeber, vorsitz, leitung, moderation",
    zh="编剧, 导演, 作者, 译者, 主编, 作词, 作曲, 主演, 主持",
)

# Raised figures after a number so named are its cents.
PRICES = _words(
    en="price, prices, cost, fee, fare, rent, cents",
    es="precio, precios, importe, tarifa",
    pt="preço, preços",
    fr="prix, tarif",
    de="preis, preise",
    nl="prijs",
    it="prezzo",
    zh="价, 價",
)

FREE = _phrases(
    en="free, free of charge, price free, free download",
    es="gratis, gratuito",
    fr="gratuit",
    de="kostenlos",
    zh="免费, 免費",
)

# Where a price would stand, these say that there is none to show.
UNPRICED = _phrases(
    en="call, on request, upon request, on application, poa, quote, enquire, inquire, for price, for pricing, "
    "see price, see prices, sold out, out of stock, unavailable, not available, discontinued, coming soon",
    es="consultar, consulte, agotado",
    pt="sob consulta, esgotado, indisponível",
    fr="sur demande, sur devis, épuisé",
    de="auf anfrage, ausverkauft",
    zh="面议, 询价, 缺货",
)

# The name of one size of a thing opens with a figure or with one of these.
SIZES = _words(en="small, medium, large, regular, extra, size, pack, single, double, xs, s, m, l, xl, xxl")

IDENTIFIERS = _words(en="id, identifier, sku")

# In the markup, these name an amount that stands beside the one that is asked.
NOT_ASKED = _phrases(
    en="compare, list price, regular price, retail price, msrp, strike, strikethrough, line through, crossed, "
    "saving, savings, save, economy, ecotax, sub price, unit price, member price, installment, instalment",
)

# In the markup, these name an amount that goes with a price and does not replace it.
BESIDE_A_PRICE = _words(en="shipping, delivery, postage, tax, vat, net, deposit, fee, member, monthly, per, unit")

# In the markup, these name the change that stands beside a figure.
CHANGES = _words(
    en="change, chg, delta, diff, difference, trend, up, down, rise, fall, gain, loss, increase, decrease, positive, "
    "negative, neg, plus, minus"
)

# In the markup, these name the part of a price after its decimal mark.
CENTS = _words(en="cent, cents, pence, fraction, fractional, decimal, decimals, dec, minor, sup, super, small")

FORMER = _phrases(
    en="instead of, old, previous, prev, former, yesterday, was, original, originally, previously, rrp",
    es="anterior, antes, en vez de, en lugar de",
    pt="antigo, antiga",
    fr="au lieu de, ancien, précédent, avant",
    de="anstatt, alt, alter, vortag, statt, vorher, uvp",
    zh="原, 昨",
)

PRESENT = _phrases(
    en="now, now only, only, sale, just, today",
    es="ahora, solo",
    pt="agora, por",
    fr="maintenant",
    de="jetzt, nur, nur noch",
    zh="现价",
)
# In the label of a price, these say that it is the one to pay.
ON_SALE = _words(en="sale, special, now, our, your, discounted, reduced", es="oferta", pt="promocional")

# Between two dates, these say that the second has replaced the first.
MOVED = _phrases(
    en="rescheduled to, rescheduled for, moved to, postponed to, postponed until, changed to",
    es="aplazada al, trasladada al",
    fr="reportée au, reporté au",
    de="verschoben auf, verlegt auf",
)

# In the markup, these name a record's own name.
TITLING = _words(en="name, title")

# In the markup, these name the day on which an entry was written.
POSTING = _phrases(en="published, posted, updated, modified, entry date, post date")

# These stand between the values of a line, and are part of none.
JOINERS = _words(
    en="at, on, from, to, and, of", es="a, las, el, de", pt="às, em", fr="à, le", de="um, am, von, bis, uhr"
)
# In an attribute's terms, these say which end of a span of times it is.
STARTS = _words(
    en="start, starts, begin, begins, from, opens, opening, departs, departure",
    es="inicio, desde, comienzo, apertura, salida",
    pt="abertura, partida",
    fr="début, ouverture, départ",
    de="beginn, von, anfang, abfahrt",
    zh="始",
)
ENDS = _words(
    en="end, ends, until, finish, finishes, closes, closing, arrives, arrival",
    es="fin, hasta, cierre, llegada",
    pt="fim, término, chegada",
    fr="fermeture, arrivée",
    de="ende, bis, ankunft",
    zh="束",
)
# These say which end of any range it is.
LOWS = STARTS | _words(en="low, lower, lowest, min, minimum", es="mínimo, mínima", de="tief")
HIGHS = ENDS | _words(en="high, upper, highest, max, maximum, to", es="máximo, máxima", de="hoch")
# In the terms of an attribute that holds addresses, these say that it is not the record's own page.
WEBSITES = _words(en="website, site, homepage, web, www", es="sitio", de="webseite, internet", zh="网, 網")
PICTURES = _words(
    en="image, photo, picture, logo, thumbnail, cover, poster",
    es="imagen, foto",
    pt="imagem",
    de="bild",
    zh="图, 圖",
)

# A text with one of these names a place or a document, and not what happens there or is written of.
PLACES_AND_PAPERS = _words(
    en="room, rooms, chamber, chambers, building, office, offices, floor, suite, minutes, agenda, agendas, packet, "
    "video, audio, recording, notice, schedule, calendar, addendum, materials, documents, members, "
    "livestream, transcript",
    es="sala, edificio, oficina, acta, calendario",
    pt="ata, pauta",
    fr="salle, bâtiment, calendrier",
    de="raum, saal, gebäude, protokoll, tagesordnung",
)

# These say that a heading is over a list, or which list, and name nothing in it.
LISTINGS = _words(
    en="list, lists, listing, index, table, report, guide, directory, overview, results, map, search, archive, "
    "archives, information, details, dates, times, upcoming, past, previous, current, all, other, our, select, by",
    es="lista, listado, tabla, guía, resultados, próximas, próximos",
    pt="tabela, guia",
    fr="liste, tableau, résultats",
    de="übersicht, tabelle, verzeichnis, termine",
)
# Attributes that differ from record to record, so that no heading gives them to a group.
OWN_TO_A_RECORD = _words(
    en="code, sku, id, address, phone, description, note, notes, remarks, title, name, stock, quantity, total, count",
    es="código, dirección, domicilio, teléfono, descripción, nombre",
    pt="endereço, telefone, descrição, nome",
    fr="adresse, téléphone",
    de="anschrift, telefon, beschreibung",
)

# In the markup, these follow the name of what an element holds.
CONTAINERS = _words(en="list, item, items, group, container, wrapper, wrap, section, body, content, block, table, row")

# What a shop or a board flags a heading with.
FLAGS = _words(en="new, sale, hot, featured, sponsored, urgent", es="nuevo", pt="novo", fr="nouveau", de="neu")

# In a class or an id beside a term, they say only that the element holds its value.
HOLDERS = _words(en="name, text, txt, value")

# A cell that says "as above".
DITTOS = frozenset({'"', "''", "”", "“", "〃", "„", "-//-", "ditto", "do.", "idem", "ídem", "id.", "dito", "同上"})

# Headings of a part of a record, which are never its name.
PARTS = _phrases(
    en="about, about us, contact, contacts, contact us, contact details, contact information, details, description, "
    "information, info, general, general information, more information, overview, summary, specifications, specs, "
    "technical details, technical data, features, facts, key facts, profile, reviews, home, menu, search, welcome, "
    "customer reviews, product details, product description, product information",
    es="contacto, contactos, datos, datos de contacto, datos generales, detalles, descripción, información, "
    "información general, características, ficha, ficha técnica, ubicación, resumen, inicio",
    pt="contato, contatos, dados, detalhes, descrição, informações, informações gerais, especificações, "
    "localização, sobre, fale conosco",
    fr="coordonnées, détails, informations, caractéristiques, fiche technique, à propos, accueil",
    de="kontakt, beschreibung, informationen, technische daten, übersicht, über uns, impressum, startseite",
    zh="联系方式, 联系我们, 详情, 详细信息, 基本信息, 简介, 概况, 规格, 参数, 首页",
)

# How a control begins that each row of a table has beside its text.
CONTROLS = _words(
    en="edit, delete, remove, copy, duplicate, expand, collapse, toggle, opens, preview, quick",
    es="editar, eliminar, copiar",
    pt="excluir",
    fr="modifier, supprimer, copier",
    de="bearbeiten, löschen, kopieren",
)

# How a link begins that leads somewhere rather than stating a value.
ACTIONS = _words(
    en="see, view, more, read, show, click, edit, map, buy, add, compare, link, download, follow",
    es="ver, más, leer, comprar",
    pt="veja, mais, leia, saiba",
    fr="voir, lire, acheter",
    de="mehr, weiter, kaufen",
    zh="更, 查",
)

# In the heading of a page that a site sends in place of the one that was asked for.
OUTAGE = _phrases(
    en="access denied, not found, service unavailable, temporarily unavailable, server error, bad gateway, "
    "gateway timeout, gateway time out, too many requests, something went wrong, an error occurred, "
    "an error has occurred, under maintenance, for maintenance, maintenance mode, scheduled maintenance, back soon, "
    "be right back, just a moment, attention required, are you a robot, you are human, session expired, "
    "session has expired, please sign in, please log in, login required, database error, request blocked",
    es="acceso denegado, no encontrada, servicio no disponible, en mantenimiento, algo salió mal, sesión expirada",
    pt="acesso negado, não encontrada, serviço indisponível, em manutenção, algo deu errado, sessão expirada",
    fr="accès refusé, page introuvable, non trouvée, service indisponible, en maintenance, une erreur est survenue",
    de="zugriff verweigert, nicht gefunden, dienst nicht verfügbar, wartungsarbeiten, fehler ist aufgetreten",
    zh="拒绝访问, 访问被拒绝, 页面不存在, 服务不可用, 系统维护, 维护中, 请登录",
)
# These show an outage only in a heading that says nothing else.
OUTAGE_ALONE = _phrases(
    en="error, forbidden, unauthorized, unavailable, maintenance, oops, sign in, log in, login, captcha, 404",
    es="mantenimiento, iniciar sesión",
    pt="erro, manutenção, entrar",
    fr="erreur, connexion",
    de="fehler, wartung, anmelden, anmeldung",
    zh="错误, 出错了, 登录",
)
OUTAGE_FILLERS = _words(
    en="sorry, we, ll, re, will, the, this, our, your, is, to, site, website, page, account, continue, see, view, "
    "down, currently, internal, unexpected, http, verify",
    es="página, sitio, estamos, del, servidor, interno",
    de="seite, ein",
    zh="网站",
)

# The header of a column that a user keeps for people to read.
NOTE_HEADERS = _phrases(
    en="note, notes, remark, remarks, comment, comments, memo, description",
    es="nota, notas, comentario, comentarios, observación, observaciones, descripción",
    pt="obs, observação, observações, descrição",
    fr="remarque, remarques, commentaire, commentaires",
    de="notiz, notizen, bemerkung, bemerkungen, anmerkung, anmerkungen, kommentar, beschreibung",
    zh="备注, 说明, 備註",
)

NO_RESULTS = _phrases(
    en="no results, no more, nothing found, no matches, no items, no records, no entries, 0 results",
    es="sin resultados, no hay resultados, no hay más, no se encontraron",
    pt="sem resultados, nenhum resultado",
    fr="aucun résultat",
    de="keine ergebnisse, keine treffer, keine weiteren",
    zh="没有结果, 暂无数据, 没有更多",
)

NEXT = _phrases(
    en="next, next page, older, more results, load more, show more",
    es="siguiente, página siguiente, próxima",
    pt="próxima, próximo, próxima página, seguinte",
    fr="suivant, suivante, page suivante",
    de="weiter, nächste, nächste seite",
    zh="下一页, 下页, 后页, 下一頁",
)


# Just before a date or a price, these say that it yields to any other.
SUPERSEDED = (
    FORMER
    | NOT_ASKED
    | _phrases(
        en="posted, posted on, published, published on, updated, updated on, revised, rescheduled from, moved from, "
        "originally scheduled for, due, due by, due on, year ended, doors, doors open, doors open at",
        pt="de",
        de="neupreis",
        nl="adviesprijs",
    )
)


def has_phrase(said: tuple[str, ...], phrases: frozenset[tuple[str, ...]]) -> bool:
    lengths = range(1, _longest(phrases) + 1)
    return not phrases.isdisjoint(said[start : start + length] for start in range(len(said)) for length in lengths)


@cache
def _longest(phrases: frozenset[tuple[str, ...]]) -> int:
    return max(map(len, phrases))


def opens_with_action(text: str) -> bool:
    """As "View map" does."""
    return not ACTIONS.isdisjoint(words(text)[:1])


def is_prompt(text: str) -> bool:
    """As "Add a product" and "View All Homes" are. "Map Case" and "Map of Kent" are names, by their capitals."""
    second = words(text)[1:2]
    asks_for_more = second in TOTALS or not ACTIONS.isdisjoint(second)
    later = [word for word in text.split()[1:] if word.lower() not in FILLERS]
    is_a_name = bool(later) and all(word[0].isupper() for word in later)
    return opens_with_action(text) and (asks_for_more or not is_a_name)


def is_sentence(text: str) -> bool:
    """Many words, most of them with no capital. A long name has capitals, and a list of values has figures."""
    said = [word for word in text.split() if word[0].isalpha() and word.lower() not in FILLERS]
    return len(said) > 5 and 3 * sum(word[0].islower() for word in said) > 2 * len(said) and len(text.split()) > 8
