import pytest

from loader.values import Kind, Setting, ValueType, column_reader, ends_of
from tests.values.test_dates import entries


def values(text, kind):
    ends = ends_of(text, kind)
    read = column_reader(ValueType(kind), ends, Setting(language="en-GB"), years=[[2027]])
    return [" ".join(map(str, filter(None, read(end)))) if end else "_" for end in ends]


def check(entry, kind):
    text, ends = entry.split(" = ")
    assert values(text, kind) == ends.split("; ")


@pytest.mark.parametrize(
    "entry",
    entries("""
    $10–$20 = 10 USD; 20 USD | $10-20 = 10 USD; 20 USD | 10 - 20 € = 10 EUR; 20 EUR
    $3.50 to $4.25 = 3.50 USD; 4.25 USD | 10-20kg = 10 kg; 20 kg | 5–10% = 5 %; 10 % | -5 to -3 °C = -5 °C; -3 °C
    -10--5 = -10; -5 | 500 g - 2 kg = 500 g; 2 kg | $1.5–2 million = 1500000 USD; 2000000 USD
    £50-£70k = 50000 GBP; 70000 GBP | $800 - $1.2k = 800 USD; 1200 USD | 50k-70k EUR = 50000 EUR; 70000 EUR
    between 3 and 5 = 3; 5 | de 3 à 5 € = 3 EUR; 5 EUR | 3〜5万円 = 30000 JPY; 50000 JPY | from $5 = 5 USD; _
    $5+ = 5 USD; _ | up to $20 = _; 20 USD | 1,000–2,500 = 1000; 2500 | $20 - $30 per hour = 20 USD; 30 USD
    £30k to £40k a year = 30000 GBP; 40000 GBP
    """),
)
def test_ranges_of_numbers(entry):
    check(entry, Kind.DECIMAL)


@pytest.mark.parametrize(
    "entry",
    entries("""
    7–11 October 2008 = 2008-10-07; 2008-10-11 | Oct 7-11, 2008 = 2008-10-07; 2008-10-11
    Oct 7-11 = 2027-10-07; 2027-10-11 | 28 Dec – 3 Jan 2027 = 2026-12-28; 2027-01-03
    March 9 to April 2, 2027 = 2027-03-09; 2027-04-02 | 14.–18.01.2027 = 2027-01-14; 2027-01-18
    14.01.–13.02.2027 = 2027-01-14; 2027-02-13 | 7-11 October = 2027-10-07; 2027-10-11
    2027-01-14 - 2027-02-13 = 2027-01-14; 2027-02-13 | 2027年3月9日至11日 = 2027-03-09; 2027-03-11
    5 March 2027 – = 2027-03-05; _ | del 7 al 11 de octubre de 2008 = 2008-10-07; 2008-10-11
    Fri 5 - Sun 7 March 2027 = 2027-03-05; 2027-03-07 | 3–5 декабря 2027 г. = 2027-12-03; 2027-12-05
    5 March 2020 – present = 2020-03-05; _ | until 5 May 2027 = _; 2027-05-05
    7th-11th Oct 2008 = 2008-10-07; 2008-10-11 | 14/01/27-13/02/27 = 2027-01-14; 2027-02-13
    9 Mar - 2 Apr = 2027-03-09; 2027-04-02 | 2027年12月28日～1月3日 = 2027-12-28; 2028-01-03
    5 March 2027 - 9 April = 2027-03-05; 2027-04-09
    """),
)
def test_spans_of_days(entry):
    check(entry, Kind.DATE)


def test_spans_of_times():
    check("5:30 - 7 pm = 17:30:00; 19:00:00", Kind.TIME)
    check("5 March 2027, 5:30 - 7 pm = 2027-03-05 17:30:00; 2027-03-05 19:00:00", Kind.TIMESTAMP)
    check("5 March 2027 9:00-10:00 CET = 2027-03-05 08:00:00 UTC; 2027-03-05 09:00:00 UTC", Kind.TIMESTAMP)
    check("2027-03-05 22:00 - 2027-03-06 02:00 = 2027-03-05 22:00:00; 2027-03-06 02:00:00", Kind.TIMESTAMP)


@pytest.mark.parametrize("text", entries("5 | -5 | 1-1/8 | 2027-03-05 | 800 - 1.2 million | 5 - many | A-10 | 1-2-3"))
def test_what_is_no_range_of_numbers(text):
    assert ends_of(text, Kind.DECIMAL) is None


@pytest.mark.parametrize(
    "text",
    entries("2027-03-05 | 5-Mar-27 | March - April 2027 | 5/3 - 7/11 | 5 March 2027 - 6 pm | 5 March 2027 - 2 seats"),
)
def test_what_is_no_span_of_days(text):
    assert ends_of(text, Kind.DATE) is None
