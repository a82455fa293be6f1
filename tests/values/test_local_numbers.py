"""Numbers in other scripts, languages and trades."""

from decimal import Decimal

import pytest

from loader.values import Kind, Parsed, Refused, Setting, ValueType, Witness, column_reader
from tests.values.test_calendars import triples
from tests.values.test_numbers import pairs, read


@pytest.mark.parametrize(
    ("language", "text", "value"),
    triples("""
    de = 5 T€ = 5000 | de = 5 TEUR = 5000 | sv = 5 mkr = 5000000 | th = 5 พันบาท = 5000 | ko = 5 천안 = 5
    ar = ١٤٬٥٠٠٫٥٥ = 14500.55 | ar = ٨٥٫٥٠٠ = 85.5 | fa = ۱۲٬۵۰۰ = 12500 | ar = ١٢٪ = 12 | hi = १२,३४,५६७ = 1234567
    th = ๑,๒๕๐.๕๐ = 1250.5 | tr = %12,5 = 12.5 | tr = -%3 = -3 | de-CH = CHF-1’234.50 = -1234.5 | sv = 99:- = 99
    en-IN = Rs. 7,25,000/- = 725000 | en-KE = 500/= = 500 | en = Nil = 0 | en = (5.2) million = -5200000
    ja = ▲320 = -320 | ja = △1,250 = -1250 | ja = ¥▲500 = -500 | ja = ▲3.5% = -3.5 | ko = △45 = -45 | ko = ▲45 = 45
    ru = 1,2 млн = 1200000 | ru = 5 тыс. руб. = 5000 | pl = 5 tys. zł = 5000 | pl = 2 mld = 2000000000
    tr = 5 B = 5000 | id = Rp 5 M = 5000000000 | id = 2,5 jt = 2500000 | ko = 3.5만 = 35000
    ja = 2兆円 = 2000000000000 | hi = 5 लाख = 500000 | en = 5 млн = 5000000 | en = 5 tysięcy = 5000
    nl = € 5 miljoen = 5000000 | da = 5 t = 5 | en = ₹5 Cr = 50000000 | ko = 1억 2000만 = 120000000
    it = 5 mila = 5000 | ru = 5 звёзд = 5
    """),
)
def test_numbers(language, text, value):
    assert read(text, language=language).value == Decimal(value)


@pytest.mark.parametrize(
    ("language", "text", "unit"),
    triples("hu = 1200 Ft = HUF | es-NI = C$50 = NIO | en-CA = C$50 = CAD | en-ZA = R 50 = ZAR | ru = 5 кг = kg"),
)
def test_the_locale_s_own_signs(language, text, unit):
    assert read(text, language=language).unit == unit


@pytest.mark.parametrize("text", ["$ -", "$   —", "- €", "USD -", "R$ -", "-%"])
def test_a_sign_and_a_dash_are_empty(text):
    assert read(text) is None


@pytest.mark.parametrize("text", ["3 cr", "3 Cr.", "3cr", "3 crs"])
def test_cr_with_no_sign_of_rupees_may_be_credits(text):
    assert read(text).code == "ambiguous number"


def test_cr_is_crores_where_the_page_counts_in_them():
    found = [read("3 Cr", "45 Lac"), read("3 Cr", "₹2 Cr"), read("3 Cr", language="en-IN")]
    found += [read("3 Cr", labels=["Price (₹)"]), read("3 Cr", labels=["Price", "Prices in rupees"])]
    found += [read("3 Cr.", "45 Lac"), read("₹3 Cr."), read("3", labels=["Sales (Rs Cr)"])]
    assert [one.value for one in found] == [30_000_000] * 8


@pytest.mark.parametrize(("language", "text"), [("sv", "5 st"), ("sv", "5st"), ("de", "5 St."), ("nl", "5 st.")])
def test_pieces_are_no_stones(language, text):
    assert read(text, language=language) == (5, None)
    assert read("5", labels=["Antal (st)"], language=language) == (5, None)
    assert read(text, language=language, unit="kg").code == "wrong unit"
    assert read(text, language="en").unit == "stone"


def test_what_reads_two_ways():
    found = [read(text, formats=["Money"]) for text in ("$120.00 CR", "120.00 DR", "120.00 (Dr)")]
    found += [read("₹120.00 Cr", "₹80.00 Dr"), read("▲320", "△45", language="ja")]
    assert {one.code for one in found} == {"ambiguous sign"}
    assert read("▲320", "▼45", language="ja").value == 320
    assert read("▲320", labels=["利益（円）"]).value == -320
    assert isinstance(read("5 พันธุ์", language="th"), Refused)  # five breeds; its first letters are "thousand"
    assert read("5 mil", language="sv").code == "wrong unit"
    assert read("۱/۲", language="fa").code == "ambiguous number"


@pytest.mark.parametrize(
    ("title", "power"),
    pairs(
        """
    Revenue, millions = 6 | Revenue – USD millions = 6
    Revenue: $ millions = 6 | Millions of dollars = 6 | € million = 6
    Thousands of persons = 3 | Dollars in thousands = 3 | Amounts expressed in thousands = 3 | $000 = 3 | USD bn = 9
    All amounts are stated in thousands of euros unless otherwise stated = 3 | Figures are in '000 = 3 | R$ mil = 3
    Revenue in $m = 6 | Revenue $m by region = 6 | Sales / EUR million = 6 | Miles de euros = 3 | In Mio. EUR = 6
    Angaben in Tsd. Euro = 3 | Valores expressos em milhares de reais = 3
    単位：百万円 = 6 | (단위: 백만원) = 6 | ₹ crore = 7
    Rs. in lakhs = 5 | Sales, x 1,000 = 3 | Revenue by region. Millions of euros, 2026 = 6 | Output, thousand tonnes = 3
    Revenue 2026, £m = 6 | Sales; thousands = 3 | Umsatz, TEUR = 3 | Millions of constant 2015 US dollars = 6
    Population, 000s = 3 | Revenue [millions] = 6 | Chiffre d'affaires, en millions d'euros = 6 | Выручка, млн руб. = 6
    Revenue, million = 6 | Revenue - Million USD = 6 | Population 2026 - thousands = 3 | 金额单位：人民币万元 = 4
    Thousands flee the floods = 0 | Oak Shop – thousands of products = 0
    Trusted by millions = 0 | Cases per million = 0
    Revenue tops $5 million = 0 | Save thousands of dollars = 0 | Homes, Thousand Oaks = 0 | Prizes: €2 million = 0
    Deaths, per million = 0 | Firms worth 5 million EUR = 0 | Over 10,000 = 0 | Top firms, 1000 = 0 | Prices, $ = 0
    Results, 2000 = 0 | Homes under $1m = 0 | Area, 1,000 ha = 3
    """
    ),
)
def test_the_scale_of_a_title_in_any_wording(title, power):
    assert read("2.5", labels=["North", title]).value == Decimal("2.5").scaleb(int(power))


@pytest.mark.parametrize(
    ("language", "label", "power"),
    triples("""
    sv = Omsättning (tkr) = 3 | it = Ricavi (migliaia di euro) = 3 | vi = Nhóm (N) = 0 | ko = 지역: 천안 = 0
    ru = Выручка (тыс. руб.) = 3 | ru = Выручка, в тысячах рублей = 3 | pl = Przychody w tys. zł = 3
    nl = Omzet in miljoenen = 6 | it = Ricavi (in milioni di euro) = 6 | sv = Omsättning, miljoner kronor = 6
    tr = Gelir (milyon TL) = 6 | id = Pendapatan (juta Rp) = 6 | th = รายได้ (ล้านบาท) = 6 | ru = Клуб миллионеров = 0
    ru = Случаев (на миллион) = 0
    """),
)
def test_a_label_s_scale_in_the_page_s_language(language, label, power):
    for labels in ([label], ["North", label]):
        assert read("2,5", labels=labels, language=language).value == Decimal("2.5").scaleb(int(power))


def test_a_header_s_unit_in_the_page_s_language():
    assert read("500", labels=["Вес (г)"], language="ru", unit="kg") == Parsed(Decimal("0.5"), "kg")
    assert read("5", labels=["Omsättning, MSEK"], language="sv") == Parsed(5_000_000, "SEK")
    assert read("2027 г.", labels=["Выпуск (г.)"], language="ru") == Parsed(2027)


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    triples("""
    3400 ML = m³ = 3400000 | 3400 mL = m³ = 0.0034 | 750 ML = ml = 750 | 750 ml = ML = 0.00000075 | 2 GL = ML = 2000
    5 Mg = t = 5 | 5 Mg = kg = 5000 | 500 Mg = mg = 500 | 500 MG = g = 0.5 | 2 Mm = km = 2000 | 5 MJ = kJ = 5000
    5 mJ = J = 0.005 | 5 MPa = kPa = 5000 | 5 mW = W = 0.005 | 5 MW = W = 5000000 | 2 Mt = t = 2000000
    5 mHz = Hz = 0.005
    """),
)
def test_prefixes_keep_their_case(text, unit, value):
    assert read(text, unit=unit).value == Decimal(value)
    assert read(text.split()[0], labels=[f"Size ({text.split()[1]})"], unit=unit).value == Decimal(value)


@pytest.mark.parametrize(("text", "unit"), pairs("750 ML = l | 16 Gb = GB | 5 mw = hp | 5 mt = kg | 5 Mm3 = m³"))
def test_a_prefix_that_reads_two_ways(text, unit):
    assert "may mean" in read(text, unit=unit).reason


@pytest.mark.parametrize(
    ("text", "minutes"),
    pairs("""
    half an hour = 30 | an hour = 60 | An hour and a half = 90 | two and a half hours = 150 | forty-five minutes = 45
    one hour and ten minutes = 70 | 2 hours and a half = 150 | a quarter of an hour = 15 | pt1h10m = 70
    hora y media = 90 | media hora = 30 | une heure et demie = 90 | une demi-heure = 30 | anderthalb Stunden = 90
    eine halbe Stunde = 30 | 半小时 = 30 | 一个半小时 = 90 | 两小时 = 120 | 1 day and an hour = 1500 | 1時間30分 = 90
    1h 30m 15s = 90.25
    """),
)
def test_durations_in_words(text, minutes):
    assert read(text, unit="min", language="ja").value == Decimal(minutes)


@pytest.mark.parametrize("text", ["a few minutes", "an hour or two", "half", "a second opinion", "half a year or so"])
def test_words_that_are_no_duration(text):
    assert isinstance(read(text, unit="min"), Refused)


def test_iso_months_are_read_where_months_are_due():
    assert [read(text, unit=unit).value for text, unit in (("P1Y6M", "month"), ("P18M", "year"))] == [18, 1.5]
    assert read("P1M2D", unit="month").code == "wrong unit"


@pytest.mark.parametrize(
    "header",
    """
    Gross (Cr) | Gross in Cr | GROSS (CR.) | Gross (Lac) | Sales (million dollar homes) | Sales (mill.)
    Sales ('00s) | Sales (10,000s) | Sales (x100) | Sales (1e6) | Yield (x10^-3) | Output (m tonnes) | Sold (M units)
    People (10,000 persons) | People (100 million) | Sales (mld)
    """.strip()
    .replace("\n    ", " | ")
    .split(" | "),
)
def test_a_scale_that_is_not_applied_rejects_bare_numbers(header):
    assert read("3", labels=[header]).code == "ambiguous number"
    assert read("3 million", labels=[header]).value == 3_000_000


@pytest.mark.parametrize(
    ("header", "power"),
    pairs("""
    Gross (Rs in Cr) = 7 | GDP (nominal $bn) = 9 | GDP (US$ bn PPP) = 9 | Sales $m 2024 = 6 | Sales (×10⁴) = 4
    Gross (est. bn) = 9 | Sales (FY24 mn) = 6 | GDP (USD PPP bln, 2012) = 9 | Sold (Thousand Units) = 3
    Sales (100 million yen) = 8 | Sales (tens of thousands) = 4 | Sales (thsd) = 3
    Credits (Cr) = 0 | Cr = 0 | Total Cr = 0 | Manganese (Mn) = 0 | Conversion rate (CR) = 0
    Cities (over 1 million) = 0
    Platelets (10^9/L) = 0 | Rate (100,000 people) = 0 | Homes (Thousand Oaks) = 0 | Time (10k) = 0 | Census ('00) = 0
    USD MM funds = 0 | Energy (100 g) = 0 | Deaths (per 1 million) = 0 | Peso (Tn) = 0
    """),
)
def test_a_scale_among_other_words_and_what_only_looks_like_one(header, power):
    assert read("3", labels=[header]).value == 3 * 10 ** int(power)


def test_cr_in_a_label_is_crores_where_the_page_counts_in_them():
    found = [read("3", labels=["Gross (Cr)"], language="en-IN"), read("3", labels=["Gross (Cr)", "Prices in rupees"])]
    found += [
        read("3", labels=["Gross (Cr)"], table=["₹250"]),
        read("3", labels=["Gross", "Figures in Cr"], locale="hi"),
    ]
    assert [one.value for one in found] == [30_000_000] * 4
    assert read("3", labels=["Gross", "Figures in Cr"]).code == "ambiguous number"
    assert read("2024", labels=["Year", "Figures in Cr"], locale="hi").value == 2024
    assert read_on(["Amount (Dr)"], "3", labels=["Amount (Cr)"], language="en-IN").value == 3


def test_mn_over_lengths_of_time_is_minutes():
    assert read("90", labels=["Durée (mn)"], unit="h").value == Decimal("1.5")
    assert read("90", labels=["Durée en mn"], language="fr") == (90, "min")
    assert read("3", labels=["Hours worked (mn)"], unit="h").value == 3_000_000


def read_on(page, text, language=None, **options):
    setting = Setting(language=language, page=Witness(lambda: page))
    return column_reader(ValueType(Kind.DECIMAL), [text], setting, **options)(text)


def test_a_page_with_no_language_is_english_only_by_its_words():
    english, swedish = ["The weights of the crew"], ["Lager och antal"]
    assert read_on(english, "5 st", unit="kg").value == Decimal("31.7514659")
    assert read_on(swedish, "5 st", unit="kg").code == "wrong unit"
    assert read_on(swedish, "5 st") == read("5 st") == read("5 st", language="da") == (5, None)
    assert read("5 st", "11 st 4 lb").unit == "stone"
    assert [read_on(page, "$2 mil").value for page in (english, ["Ventas de la tienda"])] == [2_000_000, 2000]
