from datetime import date, datetime, time

import pytest

from loader.values import Kind, Refused, Setting, ValueType, column_reader


def read(text, *others, kind=Kind.DATE, labels=(), table=(), **setting):
    return column_reader(ValueType(kind), [text, *others], Setting(table=lambda: table, **setting), labels=labels)(text)


def entries(table):
    return [entry.strip() for line in table.strip().splitlines() for entry in line.split(" | ")]


@pytest.mark.parametrize(
    "text",
    entries("""
    2027-03-05 | 2027/3/5 | 2027.03.05 | 20270305 | 2027-Mar-05 | ２０２７－０３－０５ | 2027-03-05T23:30:00-05:00
    March 5th, 2027 | Mar. 5, 2027 | Mar 05 2027 | MARCH 5,2027 | Friday, the 5th of March 2027 | Fri, 05-Mar-2027
    05MAR2027 | 5-Mar-27 | 5 Mar '27 | Mar-05-27
    5 March 2027, Friday | 5 March 2027[2] | 5 March 2027* | 5 March\t2027
    (2027-03-05) March 5, 2027 (age 20) | 5 March 2027 (USA) | (5 March 2027) | March 5, 2027 at 3:30 p.m. EST
    5 de marzo de 2027 | viernes, 5 de marzo del 2027 | mar, 5 mar 2027 | 5/mar/2027 | marzo 5 de 2027
    5 de março de 2027 | sexta-feira, 5 de março de 2027 | 5 de mar. de 2027 às 14h30
    le 5 mars 2027 | ven. 5 mars 2027 à 8 h 30 | 5. März 2027 | Freitag, den 5. Mrz. 2027 | Fr., 5. März 2027, 8.30 Uhr
    2027年3月5日 | 2027 年 03 月 05 日 | 2027年3月5号 星期五 | 二〇二七年三月五日 | 2027年3月5日（周五）下午3点
    """),
)
def test_dates(text):
    assert read(text).value == date(2027, 3, 5)


@pytest.mark.parametrize(
    "text",
    entries("""
    March 2027 | 2027 | 03/2027 | 2027-03 | March 5
    Thu, Mar 11 | 2027年3月 | Mar-27 | 2027-02-30 | 31/04/2027 | 13/13/2027
    October 7–11 | August 8-10 | April 11–17, 2008 | 7–11 October 2008 | 5 March 2027 – 9 March 2027 | 5 March 2027 –
    March - April 2027 | before 5 March 2027 | c. 5 March 2027 | 5 March 2027 (est.)
    >2027-03-05 | today | 10:30 | 1.2.3
    2027-W09-5 | 5 March 2027 or later | 5 March 44 BC | 2027-03-05 25:00 | 5 May 6 June 2027 | March 5, 12 | 5/3/202
    5 March 2027 (6 March 2027) | 5 March 2027? | 17th out of 81
    """),
)
def test_what_is_not_one_whole_date_is_refused(text):
    assert read(text, language="en-US").code == "not a date"


@pytest.mark.parametrize(
    ("others", "options", "month"),
    [
        (["25/04/2027"], {"language": "en-US"}, 4),
        (["4/25/2027 10:30"], {"locale": "pt_BR", "table": ["25/04/2027"]}, 3),
        (["2027-04-25"], {"table": ["25/04/2027"], "locale": "en_US"}, 4),
        ([], {"labels": ["Date (dd/mm/yyyy)"], "language": "en-US"}, 4),
        ([], {"locale": "en_GB", "language": "en-US"}, 4),
        ([], {"language": "en"}, 3),
        ([], {"language": "es"}, 4),
        (["25/04/2027", "04/25/2027"], {"table": ["25/04/2027"], "locale": "en_US"}, 3),
    ],
)
def test_the_order_of_evidence(others, options, month):
    assert read("03/04/2027", *others, **options).value == date(2027, month, 7 - month)


@pytest.mark.parametrize(
    ("others", "options"),
    [([], {}), (["25/04/2027", "04/25/2027"], {}), ([], {"language": "zh"}), ([], {"table": ["1.13.10", "5–19–2"]})],
)
def test_doubt_is_refused(others, options):
    found = read("03/04/2027", *others, **options)
    assert found.code == "ambiguous date"
    assert "--locale" in found.reason


def test_short_years():
    assert read("25/04/49").value == date(2049, 4, 25)
    assert read("25.04.50").value == date(1950, 4, 25)
    assert read("25/04/27").value == date(2027, 4, 25)
    assert read("25/04/27", language="zh").value == date(2025, 4, 27)
    assert read("25-04-27", language="en").value == date(2027, 4, 25)
    assert read("25-04-27").code == "ambiguous date"


def test_a_date_that_reads_the_same_both_ways():
    assert read("4/4/2027").value == date(2027, 4, 4)


def test_the_months_of_another_declared_language():
    assert read("5 maggio 2027", language="it").value == date(2027, 5, 5)
    assert read("5 mag 2027", language="it").value == date(2027, 5, 5)
    assert isinstance(read("5 mag 2027"), Refused)


@pytest.mark.parametrize(
    "entry",
    entries("""
    8h30 = 08:30 | 8h = 08:00 | 8 h 30 = 08:30 | 8h30min = 08:30 | 15:00:00 = 15:00 | 8.30 = 08:30 | 20:30 hs = 20:30
    8:30 PM = 20:30 | 12:58am = 00:58 | 12 p.m. = 12:00
    8:30 p. m. = 20:30 | 8.30pm = 20:30 | noon = 12:00 | 24:00 = 00:00
    8.30 Uhr = 08:30 | 8 Uhr 30 = 08:30 | às 14h = 14:00 | 8 de la noche = 20:00 | meia-noite = 00:00 | 9:00 CET = 09:00
    下午3点30分 = 15:30 | 上午8:30 = 08:30 | 八点半 = 08:30
    中午1点 = 13:00 | 晚上八点零五分 = 20:05 | ８：３０ = 08:30
    10:53:43.25 = 10:53:43.25 | 2017-04-22 21:52:59 = 21:52:59 | 8h30m = 08:30 | 8:00+1 = 08:00
    """),
)
def test_times(entry):
    text, value = entry.split(" = ")
    assert read(text, kind=Kind.TIME).value == time.fromisoformat(value)


@pytest.mark.parametrize(
    "text",
    entries("""
    8 | 25:00 | 8:60 | 24:01 | 13 am | 9am to 1pm | 10:00-12:00 | 10:00 - 12:00 | 8h-18h | 9am-5 | 1:00.880 | 2027-03-05
    08:00:00-12:00:00 | 8:30, 9:30 | after 8pm
    """),
)
def test_what_is_not_one_time_is_refused(text):
    assert read(text, kind=Kind.TIME).code == "not a time"


@pytest.mark.parametrize(
    "text",
    entries("""
    2027-03-05 14:30 | 2027-03-05T14:30:00Z | 2027-03-05T11:30:00-03:00 | 2027-03-05T11:30-03:00 | 2027-03-05T20:00+0530
    Fri, 05 Mar 2027 09:30:00 -0500 | March 5, 2027 9:30 AM EST | 14:30, 5 March 2027 (UTC) | 5 mars 2027 à 14h30
    2027年3月5日 下午2:30 | 2027年3月5日14时30分 | 2027-03-05 22:30 GMT+8 | Fri Mar 5 14:30:00 2027 | 5 Mar 2027 - 14:30
    5 March 2027 15:30 (CET) | 14:30 - 5 March 2027 | 2027-03-05 14:30:00.000
    """),
)
def test_timestamps_are_turned_to_utc(text):
    assert read(text, kind=Kind.TIMESTAMP).value == datetime(2027, 3, 5, 14, 30)


def test_timestamps_make_up_nothing():
    texts = ["2027-03-05", "14:30", "2027-03-05 10:00-12:00", "9999-12-31 24:00", "2027-03-05 14:30 CST"]
    codes = [*["not a timestamp"] * 3, "implausible year", "ambiguous time zone"]
    assert [read(text, kind=Kind.TIMESTAMP).code for text in texts] == codes
    assert read("2027-03-05 24:00", kind=Kind.TIMESTAMP).value == datetime(2027, 3, 6)
    assert read("n/a", kind=Kind.TIMESTAMP) is None


def test_the_pages_month_names_are_known_under_another_locale():
    assert read("5 giugno 2027", locale="en_GB", language="it").value == date(2027, 6, 5)


@pytest.mark.parametrize(
    "text",
    entries("""
    Fri 03/04/2026 | Friday, 3.4.26 | 03/04/2026 (Fri) | 04/03/2026 Fri | viernes 04/03/2026 | sexta-feira, 03/04/2026
    Fr., 03.04.2026 18:00 | 03/04/2026 星期五 | 03/04/2026（周五）
    """),
)
def test_a_weekday_settles_a_date(text):
    assert {read(text, locale=locale).value for locale in (None, "en_US", "en_GB")} == {date(2026, 4, 3)}


def test_a_weekday_speaks_for_its_column_and_table():
    assert read("05/06/2026", "Fri 03/04/2026", locale="en_US").value == date(2026, 6, 5)
    assert read("05/06/2026", table=["Wed 03/04/2026"], locale="en_GB").value == date(2026, 5, 6)
    assert read("mar 07/04/2026").value == read("martedì 07/04/2026", language="it").value == date(2026, 4, 7)


def test_a_weekday_that_suits_neither_reading_or_both_tells_nothing():
    assert [read(text).code for text in ("Mon 03/04/2026", "Sat 04/07/2026 Sun", "Thu 01/10/2026 (Sat)")] == [
        "ambiguous date"
    ] * 3
    assert read("Mon 03/04/2026", language="en-GB").value == date(2026, 4, 3)


@pytest.mark.parametrize(
    "entry",
    entries("""
    Closes (pm) = 5:30 = 17:30 | Closes (P.M.) = 05:30 = 17:30 | PM = 12:15 = 12:15 | Closes p.m. = 5.30 = 17:30
    时间（下午） = 3:00 = 15:00 | Closes (pm) = 17:30 = 17:30 | Closes (pm) = 1:00 am = 01:00 | PM = midnight = 00:00
    Closes (pm) = 00:30 = 00:30 | Low tide (am) = 12:40 = 00:40 | Opens (am) = 9:00 = 09:00 | AM = 13:00 = 13:00
    Time (am/pm) = 5:30 = 05:30 | Geöffnet am = 12:30 = 12:30 | Shipment = 5:30 = 05:30 | Time (by 6 pm) = 9:00 = 09:00
    Opens (am) = 12:00 = 12:00 | Opens (PM in bold) = 8:30 = 08:30
    """),
)
def test_a_header_gives_the_half_of_the_day(entry):
    header, text, value = entry.split(" = ")
    assert read(text, kind=Kind.TIME, labels=[header]).value == time.fromisoformat(value)


def test_a_header_gives_a_timestamp_its_half_of_the_day():
    assert read("2027-03-05 02:30", kind=Kind.TIMESTAMP, labels=["Sent (pm)"]).value == datetime(2027, 3, 5, 14, 30)


@pytest.mark.parametrize(
    ("column", "doubtful"),
    [
        ("1:15 pm | 7:20 | 12:30 | 07:45", "7:20"),
        ("01:15 PM | 07:20", "07:20"),
        ("6 am | 7:20", "7:20"),
        ("9:00 | 11:30 | 1:15 | 7:00", "1:15 | 7:00"),
        ("1:15 pm | 7:20 | 19:30", ""),
        ("4:30 | 7:20 | 11:00", ""),
        ("9:00 | 11:30 | 8:00", ""),
        ("09:00 | 11:30 | 01:15", ""),
        ("noon | 7:20", ""),
    ],
)
@pytest.mark.parametrize(("kind", "day"), [(Kind.TIME, ""), (Kind.TIMESTAMP, "2027-03-05 ")])
def test_a_bare_time_on_the_twelve_hour_clock_is_rejected(column, doubtful, kind, day):
    cells = [day + text for text in column.split(" | ")]
    reader = column_reader(ValueType(kind), cells, Setting())
    refused = [cell.removeprefix(day) for cell in cells if getattr(reader(cell), "code", "") == "ambiguous time"]
    assert " | ".join(refused) == doubtful
