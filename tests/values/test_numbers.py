import subprocess
import sys
from decimal import Decimal

import pytest

from loader.errors import UsageError
from loader.values import Kind, Parsed, Refused, Setting, ValueType, check_locale, column_reader
from loader.values.units import target_unit


def read(text, *others, kind=Kind.DECIMAL, locale=None, language=None, table=(), **options):
    setting = Setting(locale=locale, language=language, table=lambda: table)
    return column_reader(ValueType(kind), [text, *others], setting, **options)(text)


def pairs(table):
    """`text = value` entries, parted by `|` or lines."""
    return [entry.strip().rsplit(" = ", 1) for line in table.strip().splitlines() for entry in line.split(" | ")]


NUMBERS = pairs("""
    12 = 12 | 4.50 = 4.5 | 41,7 = 41.7 | .344 = 0.344 | 0,750 = 0.75 | 007 = 7 | 1234,567 = 1234.567
    1,234,567 = 1234567 | 1.234.567,8 = 1234567.8 | 1\u202f000\u202f000 = 1000000 | 12'500 = 12500 | 1’234.50 = 1234.5
    1 234,567 = 1234.567 | 12,34,567 = 1234567 | １２０ = 120 | １，２３４．５ = 1234.5 | ١٢٣ = 123
    −3.5 = -3.5 | –1 = -1 | +20 = 20 | (1,200.50) = -1200.5 | ($5) = -5 | $(5) = -5 | -$5 = -5 | $-5 = -5 | - 5 € = -5
    (3.5)% = -3.5 | (+3) = 3 | 负3 = -3 | R$ -1.234,50 = -1234.5 | -0.0 = 0
    $2.5 million = 2500000 | 2,5 millones de euros = 2500000 | 3 mil millones = 3000000000 | R$ 1,2 bi = 1200000000
    1,5 Mio. € = 1500000 | 2 Mrd. EUR = 2000000000 | 4,2 Md€ = 4200000000 | 3 millions d'euros = 3000000 | 5 mil = 5000
    1,5 milhão = 1500000 | £3m = 3000000 | $1.2B = 1200000000 | 104.9K = 104900 | 2.5M = 2500000 | 12 k€ = 12000
    ₹2 crore = 20000000 | 1.2bn = 1200000000 | 2 billones = 2000000000000 | 5 (million) = 5000000 | 3 MEUR = 3000000
    3.2万 = 32000 | 1.5亿元 = 150000000 | 1亿2000万 = 120000000
    3万5千 = 35000 | 2万亿 = 2000000000000 | 3千万 = 30000000
    十二 = 12 | 一百零五 = 105 | 两万五 = 25000 | 两万零五 = 20005 | 三点五 = 3.5 | 百分之五十 = 50 | 壹仟贰佰元 = 1200
    1E5 = 100000 | 1.2e-3 = 0.0012 | 3 × 10^8 = 300000000 | 1,5×10⁻³ = 0.0015
    1/2 = 0.5 | 1½ = 1.5 | 1-1/8 = 1.125 | 2 3/4 in = 2.75 | 12% = 12 | 17,5 % = 17.5
    € 216.-- = 216 | 5,- € = 5 | Rs.500 = 500 | S/. 20 = 20 | USD $5 = 5 | $5 USD = 5 | 1.95220 CAD = 1.9522
    $4.50 each = 4.5 | €5/kg = 5 | 300元/晚 = 300 | R$ 3,4500 = 3.45 | 9,99 € inkl. MwSt. = 9.99 | 12€50 = 12.5
    R$ 19,90 à vista = 19.9 | 40* = 40 | 12† = 12 | 3432 [294][295] = 3432 | 480³ = 480 | 95 (0.85%) = 95
    120 (2010) = 120 | ★★★½ = 3.5 | 4.5 stars = 4.5 | 45° = 45
    1.0850 ▲ = 1.085 | 0.85▼ = 0.85 | ▲ 0.85 = 0.85 | ↑12% = 12 | ▼ -0.85 = -0.85 | $4.50 ⬇️ = 4.5 | 3.5* ↓ = 3.5
    67 (+12) = 67 | 67 (−1.5%) = 67 | 5% (+2%) = 5 | $5 (-$0.20) = 5 | 1.5 ▼ (-0.3) = 1.5 | 67 (▼3) = 67
    99¢ = 0.99 | 50 cents = 0.5 | 5 centavos = 0.05 | 20 céntimos de euro = 0.2 | 12.5 ¢/kWh = 0.125 | 5 per cent = 5
    7.5- = -7.5 | 1.234,50- € = -1234.5 | $1,200.50- = -1200.5 | 7,- = 7 | 7.- = 7 | 1.200.000,- = 1200000
    1.234,– = 1234
""")
INTEGERS = pairs("""
    2,686 = 2686 | 2.686 = 2686 | 1.000 = 1000 | 12.0 = 12 | 1st = 1 | 3º = 3 | 2ª = 2 | 1. = 1 | 1er = 1 | 2ème = 2
    #14 = 14 | No.2 = 2 | Nº 3 = 3 | 6= = 6 | 第3名 = 3 | 第三 = 3 | 20th (q) = 20 | 3rd place = 3 | (2010) = 2010
    3 estrellas = 3 | 4 Stars = 4 | 4-star = 4 | cinco estrellas = 5
    五星级 = 5 | ★★★★☆ = 4 | *** = 3 | 4★ = 4 | 3* = 3
    12 unidades = 12 | 20件 = 20 | 1.2万人 = 12000 | 2024年 = 2024 | 12 in stock = 12 | 12pcs = 12 | (12 reviews) = 12
""")
REFUSED = """10–20 | 2 to 3 | 10-20kg | <5 | ≥ 5 | ~5 | about 5
    5+ | 5 or more | 100以上 | 300元起 | 20多 | 约5 | 1935-
    12 (est.) | ca. 5 | desde $5 | $5 - $10 | $5 and up | 5 ± 1 | 32 (0) | 2014 2015 | 1,23,4 | 1.2.3 | 12,3456.7 | 4/5
    1999/00 | 28:16 | 2010s | 12a | 12B | 1st2 | 5 March
    3 pm | 111 Huntington Avenue | A-10 | ALL-5 | 四川 | 三四 | 万
    TBD | ? | NaN% | inf | 0x1F | 1_000 | --5 | €5 USD | $5 €6 | 1e9999 | 5 million billion zillion 2 | 10³ | 2 dozen
    5 thousandths | 1,2,3 | 12 (34 | 5 kg (6 kg) | 4.5 out of 5 stars | $0.99 cents | 7.5-8.5 | -7.5-
    (3) Managua | #5 Michigan | 2009 Honda Civic | 2010 (2011) | 1'32.145 | 50p"""


@pytest.mark.parametrize(("text", "value"), NUMBERS)
def test_numbers(text, value):
    assert read(text).value == Decimal(value)
    assert read(text, kind=Kind.FLOAT).value == float(value)


@pytest.mark.parametrize(("text", "value"), INTEGERS)
def test_integers(text, value):
    found = read(text, kind=Kind.INTEGER).value
    assert (type(found), found) == (int, int(value))


@pytest.mark.parametrize("text", [*(entry.strip() for entry in REFUSED.replace("\n", " | ").split(" | ")), "12\n34"])
def test_what_is_not_one_number_is_refused(text):
    found = read(text, language="en")
    assert isinstance(found, Refused)
    assert found.reason.startswith(found.code)


@pytest.mark.parametrize("text", ["", "—", "--", "n/a", "N/A", "NA", "n.d.", "k. A.", "暂无", "…", "–*", "null", "↑"])
def test_empty(text):
    assert read(text) is None


def test_a_leading_down_arrow_is_the_sign_of_a_change_only():
    for header in ("Change", "Variación (%)", "+/−", "24h", "日涨跌幅"):
        assert [read(text, labels=[header]).value for text in ("▼ 2.5", "▲ 2.5", "▼ -2.5")] == [-2.5, 2.5, -2.5]
    for header in ("Exchange rate", "Taux de change", "24h high"):
        assert read("▼ 2.5", labels=[header]).value == 2.5
    assert {read("▼ 2.5").code, read("▼ 2.5%", labels=["Index"]).code} == {"ambiguous sign"}


@pytest.mark.parametrize("header", ["Price (cents)", "Precio en centavos", "Price, ¢", "Price (cents/kg)"])
def test_minor_units_in_a_header(header):
    assert [read(text, labels=[header]).value for text in ("250", "250¢", "$2.50")] == [2.5] * 3


def test_a_minor_unit_may_tell_its_currency():
    assert read("99¢", language="en") == Parsed(Decimal("0.99"), "USD")
    assert read("50 pence") == Parsed(Decimal("0.5"), "GBP")
    assert {read("50", labels=[header]).value for header in ("Per cent", "Cent.", "Pence")} == {50}


def test_integers_are_neither_rounded_nor_cut():
    short = column_reader(ValueType(Kind.INTEGER, -32768, 32767), [], Setting())
    assert [short(text).code for text in ("2.5", "1/2", "32768", "-40,000", "9" * 100)] == [
        *["not a whole number"] * 2,
        *["out of range"] * 3,
    ]
    assert short("9" * 5000).code == "not a number"
    assert read("1e999", kind=Kind.FLOAT).code == "out of range"


def test_long_decimals_keep_every_digit():
    digits = "1234567890123456789012345678901234.5"
    assert read(f"-{digits} thousand").value == Decimal("-1234567890123456789012345678901234500")


@pytest.mark.parametrize(
    ("others", "options", "value"),
    [
        (["41,7"], {"table": ["4.5"], "locale": "en_US"}, "1250"),
        (["4.50"], {"locale": "de_DE"}, "1.25"),
        (["1.000.000"], {"locale": "en_US"}, "1250"),
        ([], {"table": ["3,5 kg"], "locale": "en_US"}, "1250"),
        ([], {"locale": "de_DE", "language": "en"}, "1250"),
        ([], {"language": "pt-br"}, "1250"),
        ([], {"language": "es"}, "1250"),
        ([], {"language": "es-MX"}, "1.25"),
        ([], {"language": "de-CH"}, "1.25"),
        (["4.50", "41,7"], {"table": ["4.5"], "locale": "de_DE"}, "1250"),
        ([], {"table": ["v1.2", "1.2.3", "03.04", "3.4.2027", "612.345.678", "2.0 Beta"], "language": "de"}, "1250"),
    ],
)
def test_the_order_of_evidence(others, options, value):
    assert read("1.250", *others, **options).value == Decimal(value)


@pytest.mark.parametrize("language", [None, "", "x-default", "{{lang}}", "../../etc", "und", "zz", "utf-8", "english"])
def test_doubt_is_refused(language):
    found = read("1.250", "3.400", language=language)
    assert found.code == "ambiguous number"
    assert "--locale" in found.reason


def test_a_currency_sign_speaks_last():
    assert [read(text).value for text in ("$1,250", "£1,250", "R$ 1.250", "1,250元")] == [1250] * 4
    assert read("1,250", labels=["Price ($)"]).value == 1250
    assert read("$1,250", language="de").value == Decimal("1.25")
    assert {read(text).code for text in ("$1.250", "1.250 €", "€1,250", "1,250 USD")} == {"ambiguous number"}


def test_the_type_does_not_settle_a_scaled_integer():
    assert read("1.250 million", kind=Kind.INTEGER).code == "ambiguous number"
    assert read("1.250 million", kind=Kind.INTEGER, language="en").value == 1_250_000


def test_the_table_is_asked_only_in_doubt_and_once():
    asked = []
    setting = Setting(table=lambda: asked.append(1) or ["2,5"])
    assert column_reader(ValueType(Kind.DECIMAL), ["1.250", "4.5"], setting)("1.250").value == Decimal("1.25")
    assert not asked
    for kind, text in [(Kind.DECIMAL, "1.250"), (Kind.FLOAT, "3.400"), (Kind.DATE, "3/4/2027")]:
        column_reader(ValueType(kind), [text], setting)(text)
    assert asked == [1]


@pytest.mark.parametrize(
    ("header", "power"),
    pairs("""
    Revenue (in thousands) = 3 | Revenue in millions of US$ = 6
    Population (000s) = 3 | Sales ('000) = 3 | Sales $m = 6
    Sales (£'000) = 3 | GDP, USD bn = 9 | 利润（万元） = 4 | 人口(万人) = 4 | 产值/亿元 = 8 | Ventes (en milliers) = 3
    Ventas (en miles) = 3 | Ventas (miles de euros) = 3
    Receita (R$ mil) = 3 | Umsatz in Mio. € = 6 | Umsatz (TEUR) = 3
    Receita (em milhões) = 6 | Pop. (x1000) = 3 | Pop. (M) = 6 | Users (millions, 2020) = 6 | CA (M€) = 6 | Millions = 6
    Umsatz (in 1.000 Euro) = 3 | Revenue (millions of current dollars) = 6 | Pop. (thousands of people) = 3
    Height (m) = 0 | Distance in miles = 0 | Cases per million = 0 | Deaths (per 100,000) = 0 | Cases per 1000 = 0
    Rate (per thousand) = 0 | Top 1000 = 0 | Deaths/million = 0 | 每万人 = 0 | Group B = 0 | 重量(千克) = 0
    Cases (per million people) = 0 | Cases / 1,000 = 0 | Casos por cada mil = 0
    1000 m = 0 | 10,000 = 0 | Cotton Mill = 0
    """),
)
def test_the_scale_of_a_header(header, power):
    assert read("2.5", labels=[header]).value == Decimal("2.5").scaleb(int(power))


@pytest.mark.parametrize(
    ("title", "power"),
    pairs("""
    Revenue (in thousands) = 3 | All figures in millions of dollars = 6
    单位：万元 = 4 | 2024年利润表（单位：千元） = 3
    Results (in thousands, except per share data) = 3 | Results, $ million = 6 | Cifras en miles de pesos = 3
    Results in thousands for 2024 = 3 | Million Dollar Hotels = 0 | One in a Million = 0 | Who wants a million = 0
    Hotels in Thousand Oaks = 0 | Results (M) = 0 | Top 1000 = 0 | Millions = 0 | Rooms with million dollar views = 0
    """),
)
def test_the_scale_of_a_title(title, power):
    assert read("2.5", labels=["North", title]).value == Decimal("2.5").scaleb(int(power))


def test_the_nearest_scale_wins():
    assert read("2 million", labels=["Sales (thousands)"]).value == 2_000_000
    assert read("$2", labels=["Sales (thousands)", "(in millions)"]).value == 2_000
    assert read("2", labels=["Sales", "(in thousands)", "(in millions)"]).value == 2_000
    assert read("$2", labels=["Sales (m)"]).value == 2_000_000


@pytest.mark.parametrize(
    ("text", "header"),
    [("12%", "Growth"), ("12", "Growth (%)"), ("12", "Weight (kg)"), ("12", "Rank"), ("12th", ""), ("2024", "")],
)
def test_a_title_scales_only_amounts(text, header):
    assert read(text, labels=[header, "Revenue (in thousands)"]).value in (12, 2024)


def test_scale_words_that_languages_share():
    assert [read("2 billion", language=language).value for language in ("en", "fr")] == [2 * 10**9, 2 * 10**12]
    assert [read("$2 mil", language=language).value for language in ("en", "es")] == [2 * 10**6, 2000]


@pytest.mark.parametrize(
    ("text", "labels", "unit", "value"),
    [
        ("500", ["Weight (g)"], "kg", "0.5"),
        ("2 kg", ["Weight (g)"], "kg", "2"),
        ("10 lb", [], "kg", "4.5359237"),
        ("10", ["Weight lb (kg)"], "kg", "4.5359237"),
        ("10", ["Weight[d]"], "kg", "10"),
        ("7.91 m (w)", [], "cm", "791"),
        ("12st", [], "lb", "168"),
        ("12.", ["Weight (g)"], "kg", "0.012"),
        ("300 lbs.", [], "pound", "300"),
        ("500", ["Peso em gramas"], "kg", "0.5"),
        ("500", ["Weight", "Weights in grams"], "kg", "0.5"),
        ("500", ["Weight", "Cables (m)"], "kg", "500"),
        ("500", ["重量/克"], "kg", "0.5"),
        ("3斤", [], "kg", "1.5"),
        ("2千克", [], "g", "2000"),
        ("两千克", [], "g", "2000"),
        ("1,5 Tonnen", [], "kg", "1500"),
        ("2", ["Output (thousand tonnes)"], "t", "2000"),
        ("280 lb (127 kg)", [], "kg", "127"),
        ("280 lb\n(127 kg)", [], "lb", "280"),
        ("6 ft 2 in", [], "cm", "187.96"),
        ("6′ 2″", [], "m", "1.8796"),
        ("6'2", [], "in", "74"),
        ("1m80", [], "cm", "180"),
        ("1 h 30 min", [], "min", "90"),
        ("1h30", [], "h", "1.5"),
        ("2小时30分", [], "min", "150"),
        ("1:30:00", [], "min", "90"),
        ("800 m", [], "km", "0.8"),
        ("800 M", [], "km", "0.8"),
        ("65.6 Miles", [], "km", "105.5729664"),
        ("2 ha", [], "m^2", "20000"),
        ("3 km2", [], "ha", "300"),
        ("36 km/h", [], "m/s", "10"),
        ("212 °F", [], "degC", "100"),
        ("-40ºC", [], "°F", "-40"),
        ("5‰", [], "%", "0.5"),
        ("12", [], "%", "12"),
        ("2 kbit", [], "bit", "2000"),
        ("2 bar", [], "kPa", "200"),
        ("8", ["Distance (furlongs)"], "km", "1.609347218694437388874777750"),
        ("$5", [], "CAD", "5"),
        ("5", ["Price/kg"], "EUR", "5"),
        ("5m", [], "EUR", "5000000"),
        ("$6 (€5)", [], "EUR", "5"),
        ("12,5 % vol.", [], "%", "12.5"),
        ("40%ABV", [], "%", "40"),
        ("11,5 Vol.-%", [], "%", "11.5"),
        ("650 m D+", [], "km", "0.65"),
        ("820 m ü. NN", [], "m", "820"),
        ("500 g net", [], "kg", "0.5"),
        ("1,480ft / 451m", [], "m", "451"),
        ("-4 °F/-20 °C", [], "°C", "-20"),
        ("3:30 h", [], "min", "210"),
        ("3:30 Min.", [], "s", "210"),
        ("0:20", ["Time (h)"], "min", "20"),
        ("500 nm", [], "µm", "0.5"),
        ("200 cal", [], "cal", "200"),
    ],
)
def test_units_are_converted(text, labels, unit, value):
    assert read(text, labels=labels, unit=unit) == Parsed(Decimal(value), unit)


@pytest.mark.parametrize(
    ("text", "header", "unit"),
    [
        ("3 m", "Weight (g)", "kg"),
        ("3", "Weight (m)", "kg"),
        ("3 boxes", "", "kg"),
        ("3 pcs", "", "km"),
        ("3 rad3", "", "kg"),
        ("3 bit", "", "radian"),
        ("$3", "", "kg"),
        ("3%", "", "kg"),
        ("3 tons", "", "kg"),
        ("£3", "", "EUR"),
        ("$3", "", "EUR"),
        ("3", "Price (USD)", "EUR"),
    ],
)
def test_another_dimension_is_refused(text, header, unit):
    assert read(text, labels=[header], unit=unit).code == "wrong unit"


@pytest.mark.parametrize(
    ("text", "header", "unit", "says"),
    [
        ("320 hm", "", "m", "metres of ascent"),
        ("320", "Aufstieg (hm)", "m", "metres of ascent"),
        ("5 nm", "", "km", "nautical miles"),
        ("200 cal", "", "kcal", "calories or kilocalories"),
        ("3:30", "Time", "min", "with hours or with minutes"),
        ("500 g / 1 kg", "", "kg", "not a number"),
        ("5 kg / 5 m", "", "kg", "not a number"),
        ("10 m cubed", "", "m", "cannot be converted"),
    ],
)
def test_a_measure_that_reads_two_ways_is_refused(text, header, unit, says):
    assert says in read(text, labels=[header], unit=unit).reason


@pytest.mark.parametrize(
    ("text", "options", "unit"),
    [
        ("€4.50", {}, "EUR"),
        ("£1.20", {}, "GBP"),
        ("300元", {}, "CNY"),
        ("$4", {}, "$"),
        ("$4", {"language": "es"}, "$"),
        ("$4", {"language": "en"}, "USD"),
        ("$4", {"language": "en-CA"}, "CAD"),
        ("$4", {"locale": "es_UY", "language": "en"}, "UYU"),
        ("$4", {"language": "en", "labels": ["Price (MXN)"]}, "MXN"),
        ("€4", {"labels": ["Price (MXN)"]}, "EUR"),
        ("¥4", {"language": "zh-CN"}, "CNY"),
        ("¥4", {"language": "ja"}, "JPY"),
        ("4", {"labels": ["Price", "Prices in euros"]}, "EUR"),
        ("4", {"labels": ["Price (€/kg)"]}, "EUR"),
        ("4", {"labels": ["Price per kg"]}, None),
        ("4", {"labels": ["Price (per kg)"]}, None),
        ("4", {"labels": ["Weight, grams"]}, "g"),
        ("4 kilos", {"labels": ["Weight (g)"]}, "kg"),
        ("4%", {}, "%"),
        ("4 stars", {}, None),
    ],
)
def test_the_unit_of_a_value(text, options, unit):
    assert read(text, **options).unit == unit


@pytest.mark.parametrize("text", ["", "stars", "9**9**9", "kg +", "pm^0", "3 kg", "$", "in in in /"])
def test_unusable_units(text):
    with pytest.raises(ValueError, match="is not a unit"):
        target_unit(text)


def test_symbols_that_differ_only_in_case_stay_apart():
    assert read("5000 mWh", unit="Wh").value == 5
    assert read("2 MWH", unit="kWh").value == 2000
    assert read("3 kN").unit == "kN"
    assert read("3 kN", unit="km/h").code == "wrong unit"
    assert read("10 KN", unit="km/h").value == Decimal("18.52")


def test_a_number_too_small_for_a_float_is_not_stored_as_zero():
    assert read("1e-400", kind=Kind.FLOAT).code == "out of range"
    assert read("0e-400", kind=Kind.FLOAT).value == 0


def test_locales():
    names = ["pt-br", "pt_BR", "de_DE.UTF-8", "fr_FR@euro", "zh-hant-tw", "es-419", "EN"]
    assert list(map(check_locale, names)) == ["pt_BR", "pt_BR", "de_DE", "fr_FR", "zh_Hant_TW", "es_419", "en"]
    for name in ("", "C", "xx_YY", "en_XY", "portuguese", "../en"):
        with pytest.raises(UsageError, match="--locale"):
            check_locale(name)


def test_common_values_load_no_heavy_library():
    script = """
import sys
from loader.values import *
from loader.values.units import target_unit
target_unit("km")
read = column_reader(ValueType(Kind.DECIMAL), [], Setting(language="en"), labels=["Weight (g)"], unit="kg")
print(read("10 lb").value, read("500").value, *{"babel", "pint", "regex", "stdnum"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["4.5359237", "0.5"]


@pytest.mark.parametrize(
    ("header", "measure"),
    pairs("""
    Size (SF) = 1 ft² | Size (sqft) = 1 ft² | Size (sq. ft.) = 1 ft² | Size (approx. sq ft) = 1 ft² | Sq Ft = 1 ft²
    Size SF = 1 ft² | Size, SF = 1 ft² | Size (000 SF) = 1000 ft² | Size (ac) = 43560 ft² | Size (sq yd) = 9 ft²
    Minutes = 60 s | Minutes per day = 60 s | Study (min/day) = 60 s | Hours (semester) = 3600 s
    Weight (g net) = 0.001 kg | Weight (g/piece) = 0.001 kg | Distance (miles from centre) = 1609.344 m
    Size (approx.) = 1 m² | Size (2024) = 1 m² | Size (net) = 1 m² | Size (all floors) = 1 m² | Size (UK) = 1 m²
    Weight (fat) = 1 kg | Weight (M/F) = 1 kg | Weight (per 100 g) = 1 kg | Weight (in air) = 1 kg
    Duration (per week) = 1 h | Duration (first year) = 1 h | Last 7 days = 1 h | Distance (link) = 1 km
    Fee (semester) = 1 EUR | Power (AC) = 1 kW | Power (ac) = 1 kW | Distance (SF) = 1 km
    """),
)
def test_a_headers_unit_is_told_from_its_remarks(header, measure):
    value, unit = measure.split()
    assert read("1", labels=[header], unit=unit) == Parsed(Decimal(value), unit)


@pytest.mark.parametrize(
    ("header", "unit"),
    pairs("""
    Duration (semesters) = h | Duration in Semesters = h | Dauer (SWS) = h | 时长（学期） = h | Size (sq varas) = m²
    Size (marla) = m² | Weight (boxes) = kg | Weight (g/m²) = kg | Weight (psi) = kg | Weight (mAh) = kg
    Weight (kg/lb) = kg | Distance (minutes walk) = km
    """),
)
def test_a_headers_unit_that_does_not_convert_refuses_bare_numbers(header, unit):
    assert read("6", labels=[header], unit=unit).code == "wrong unit"
    assert read(f"6 {unit}", labels=[header], unit=unit).value == 6


def test_an_abbreviation_is_a_unit_only_where_one_is_due():
    assert read("10 SF", unit="m²").value == Decimal("0.9290304")
    assert read("10", labels=["SF", "Hotels in SF"]) == Parsed(10, None)


@pytest.mark.parametrize(
    ("text", "header"),
    pairs("""
    ₹45 L = Price | ₹45L = Price | Rs. 45 Lac = Price | ₹45 Lakh = Price | 45 L INR = Price | 45 L = Price (₹)
    45 Lac = Price | 45 = Price (₹ L) | 45 = Price (in Lac) | 0.45 = Price (in Cr) | 45 = Salary (LPA)
    """),
)
def test_lakhs(text, header):
    assert read(text, labels=[header], formats=["Money"]).value == 4_500_000


def test_a_letter_after_money_is_not_dropped():
    texts = ["$45 L", "£45 Q", "$45 X", "$45 (M)", "45 L", "45 Z"]
    assert [read(text, formats=["Money"]).code for text in texts] == ["not a number"] * len(texts)
    assert [read(text).value for text in ("₹95/L", "€95 / l", "£95 pw", "$95 (a)", "$95 a night")] == [95] * 5
    assert read("45 L", labels=["Tank", "Prices in rupees"]) == Parsed(45, "l")
