"""Dates in other languages, calendars and zones, and the years that their figures stand for."""

from datetime import date, datetime, time

import pytest

from loader.values import FORMATS, Kind, Parsed, Refused, Setting, ValueType, Witness, column_reader, years_in
from tests.values.test_dates import entries, read
from tests.values.test_schedules import check_finds


def triples(table):
    return [entry.split(" = ") for entry in entries(table)]


def on_page(text, page, *others, years=(), **setting):
    setting = Setting(page=Witness(lambda: page), **setting)
    return column_reader(ValueType(Kind.DATE), [text, *others], setting, years=years)(text)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        entry.split(" ", 1)
        for entry in entries("""
        pl 5 grudnia 2027 r. | pl niedz., 5 gru 2027 | pl 05.12.2027 r. | ru 5 декабря 2027 года
        ru 5 дек. 2027, 14:30 | ko 2027년 12월 5일 (일) | ko 2027. 12. 5. | ja 2027年12月5日(日) | ja 2027/12/05（日）
        vi ngày 5 tháng 12 năm 2027 | hi ५ दिसंबर २०२७ | ar ٥ ديسمبر ٢٠٢٧م | ar-LB 5 كانون الأول 2027
        fi 5. joulukuuta 2027 klo 14.30 | tr 5 Aralık 2027 | hu 2027. december 5., vasárnap | lt 2027 m. gruodžio 5 d.
        he 5 בדצמבר 2027 | el 5 Δεκεμβρίου 2027 | da 5/12-2027 | hr 5. prosinca 2027. | nl zo 5 dec. 2027
        pl 5 December 2027 | it 5 dic 2027 (rinnovato) | bn ৫/১২/২০২৭ | th 5 ธันวาคม 2570 | th 5 ธ.ค. 70
        th ๕ ธันวาคม พ.ศ. ๒๕๗๐ | th 05/12/2570 | th 5 ธ.ค. 2027 | en-TH 5 December 2570 | en 5 December 2570 BE
        en 5 December B.E. 2570 | en 5 December 2027 (BE) | en 5 December 2027 AD | en 2570-12-05 BE | zh-TW 116/12/05
        zh-TW 116.12.5 | en 民國116年12月5日 | zh-TW 中華民國 116 年 12 月 5 日 | zh-TW 2027/12/5 | en 令和9年12月5日
        ja R9.12.5 | ja R09/12/05 | ja 令和九年十二月五日 | ja 令和9年(2027年)12月5日 | ja 平成39年12月5日
        fa ۱۴۰۶/۰۹/۱۴ | fa ۱۴ آذر ۱۴۰۶ | fa یکشنبه ۱۴ آذر ۱۴۰۶ | fa-AF ۱۴ قوس ۱۴۰۶ | en 14 Azar 1406 | fa 2027/12/05
        fa ۵ دسامبر ۲۰۲۷ | en 1406/09/14 SH
        """)
    ],
)
def test_one_day_as_the_world_writes_it(language, text):
    assert read(text, language=language) == Parsed(date(2027, 12, 5))


@pytest.mark.parametrize(
    ("language", "text", "day"),
    triples("""
    ja = 令和8年5月25日 = 2026-05-25 | ja = 27年12月15日(水) = 2027-12-15 | ko = 27년 12월 15일 = 2027-12-15
    th = 29/02/2567 = 2024-02-29 | fa = 1405/02/31 = 2026-05-21 | fa = 1403/12/30 = 2025-03-20
    fa = 1357/11/22 = 1979-02-11 | ja = 令和元年5月1日 = 2019-05-01 | ja = 昭和64年1月7日 = 1989-01-07
    zh = 民國38年10月1日 = 1949-10-01 | hr = 5. listopada 2027. = 2027-10-05 | pl = 5 listopada 2027 = 2027-11-05
    en = 25 October 1415 = 1415-10-25 | en = 1415-10-25 = 1415-10-25 | en = 19 August 14 AD = 0014-08-19
    ne = 2027-12-05 = 2027-12-05
    """),
)
def test_other_days(language, text, day):
    assert read(text, language=language).value.isoformat() == day


@pytest.mark.parametrize(
    ("language", "text", "says"),
    triples("""
    hu = 27. dec. 15. = 2015-12-27 or 2027-12-15
    ar = 1449/07/07 = Hijri | ar = ٧ رجب ١٤٤٩ هـ = Hijri | en = 7 Rajab 1449 = Hijri | en = 07/07/1449 AH = Hijri
    fa = ۱۴۴۹/۰۷/۰۷ = Hijri | en = 15 March 44 BC = before the common | de = 15. März 1044 v. Chr. = before the common
    ru = 15 марта 44 г. до н. э. = before the common | zh = 公元前221年3月5日 = before the common
    ne = २०८४/०८/१९ = Vikram | am = 25/03/2020 ዓ.ም = Ethiopian | zh = 农历2027年11月8日 = lunar
    en = 25/04/2570 = --locale th | en = ۱۴۰۶/۰۹/۱۴ = Persian | fa = 1404/12/30 = not a date
    th = 29/02/2568 = not a date | th = 25/04/70 = 1970 or 2027 | zh-TW = 99/05/25 = 1999 or 2010
    en = 5 listopada 2027 = --locale | en = R9.12.5 = not a date | pl = od 5 grudnia 2027 = not a date
    ru = до 5 декабря 2027 г. = not a date | ru = 3–5 декабря 2027 = not a date | en = 9999-12-31 = placeholder
    en = 0001-01-01 = placeholder | en = 05/14/0208 = slip | en = 14 May 3028 = slip
    """),
)
def test_what_cannot_be_converted_is_refused_with_the_reason(language, text, says):
    assert says in read(text, language=language).reason


def test_a_header_may_name_the_era():
    assert read("25/04/70", labels=["วันที่ (พ.ศ.)"], language="th").value == date(2027, 4, 25)
    assert read("25/04/2570", labels=["Date (B.E.)"], language="en").value == date(2027, 4, 25)
    assert "Hijri" in read("1449-07-07", labels=["Date (Hijri)"]).reason
    assert read("2027-04-25", labels=["Opened (BC)"]).value == date(2027, 4, 25)


def test_a_year_is_judged_by_its_company():
    modern, old = ["2028-05-21", "2028-06-30", "2027-01-02"], ["1066-10-14", "1087-09-09", "1100-08-02"]
    assert {read(text, *modern).code for text in ("1028-05-14", "14 May 2208", "0208-05-14")} == {"implausible year"}
    assert [read(text, *modern).value.year for text in ("1789-07-14", "2126-01-01")] == [1789, 2126]
    assert [read(text, *old).value.year for text in ("1215-06-15", "0871-04-23", "2027-01-01")] == [1215, 871, 2027]


@pytest.mark.parametrize(
    ("text", "others", "page", "years", "year"),
    [
        ("25/04/23", ["12/03/1921"], [], [], 1923),
        ("25/04/45", ["12/03/1962", "30/01/1975"], [], [], 1945),
        ("25/04/56", ["12/03/2041"], [], [], 2056),
        ("25/04/23", [], [], [[1923]], 1923),
        ("25/04/99", ["13/01/02"], [], [[1895, 1905]], 1899),
        ("25 Apr '23", [], ["Opened 3 January 1921", "Closed 1 May 1925"], [], 1923),
        ("25/04/27", [], ["Founded on 3 January 1921"], [], 2027),
        ("25/04/27", [], [], [[1965]], 2027),
        ("25/04/62", ["13/01/75", "13/01/26"], ["5 May 2027"], [[2027]], 1962),
        ("25/04/51", ["13/01/48"], [], [[2044]], 1951),
    ],
)
def test_a_short_year_follows_the_full_ones(text, others, page, years, year):
    assert on_page(text, page, *others, years=years, language="en-GB").value == date(year, 4, 25)


def test_a_short_year_between_two_centuries_or_calendars():
    assert on_page("25/04/25", [], years=[[1925, 2025]], language="en-GB").code == "ambiguous year"
    assert on_page("25/04/70", [], "01/01/2569", language="th").value == date(2027, 4, 25)
    assert on_page("25/04/27", [], years=[[2027]], language="th").value == date(2027, 4, 25)
    assert on_page("99/05/25", [], "101/03/15", language="zh-TW").value == date(2010, 5, 25)


def test_the_years_of_titles():
    titles = ("令和8年の予定", "令和8年度", "民國115年", "ประจำปี 2569", "Bakers since 1925", "Meetings since 2026")
    assert list(map(years_in, titles)) == [[2026], [2026, 2027], [2026], [2026], [], [2026]]


@pytest.mark.parametrize(
    ("page", "setting", "month"),
    [
        (["Last updated: 25/04/2027"], {"language": "en"}, 4),
        (["Last updated: 25/04/2027"], {}, 4),
        (["Printed 04/25/2027"], {"language": "fr"}, 3),
        (["Printed 04/25/2027"], {"language": "en-GB"}, 4),
        (["25/04/2027", "30/04/2027"], {"language": "en-US"}, 4),
        (["25/04/2027", "30/04/2027"], {"locale": "en_US"}, 3),
        (["25/04/2027", "04/25/2027"], {"language": "en"}, 3),
        (["Stand: 25.04.2027", "v 1.13.10"], {"language": "en"}, 3),
    ],
)
def test_the_page_settles_day_and_month_before_its_language(page, setting, month):
    assert on_page("03/04/2027", page, **setting).value.month == month


def test_dates_among_other_words_speak_for_their_column():
    for other in ("Due: 25/04/2027", "25/04/2027 - renewed", "25/04/2027 - 30/04/2027"):
        assert read("03/04/2027", other, language="en-US").value == date(2027, 4, 3)


@pytest.mark.parametrize(
    "marked",
    entries("""
    due 2084/08/19 BS at | on 25/03/2020 (E.C.), at | «5 March 2027» (BE) Ghent
    Koncert «5 grudnia 2027 r.» sala | до встречи «5 декабря 2027» в | 회의 «2027년 12월 5일» 서울
    il «5 maggio 2027», ore 9 | 開催 «令和9年12月5日» 東京 | Họp «5 tháng 12, 2027» | died 15 March 1044 B.C. in
    «5 March 2027» BC Place | 12 Pro 2021
    """),
)
def test_other_languages_amid_text(marked):
    check_finds(FORMATS["Date"].find, marked)


@pytest.mark.parametrize(
    ("language", "text", "clock"),
    triples("""
    th = เวลา 14.30 น. = 14:30
    ko = 오후 3:30 = 15:30 | ko = 오전 12시 5분 0초 = 00:05 | ja = 午後3時30分 = 15:30 | ar = ٣:٣٠ م = 15:30
    el = 3:30 μ.μ. = 15:30 | ru = 5 вечера = 17:00 | ru = 2 ночи = 02:00 | fi = klo 14.30 = 14:30
    th = 14:30 น. = 14:30 | vi = 3:30 CH = 15:30 | ko = 오후 3시 30분 = 15:30 | th = 14.30 น. = 14:30
    da = kl. 14.30 = 14:30
    """),
)
def test_times_in_the_page_s_language(language, text, clock):
    assert read(text, kind=Kind.TIME, language=language).value == time.fromisoformat(clock)


@pytest.mark.parametrize(
    ("labels", "language", "hour"),
    [
        (["Starts (EDT)"], "en", 14),
        (["Time UTC+2"], "en", 8),
        (["Beginn (MESZ)"], "de", 8),
        (["UTC"], "en", 10),
        (["Starts (Europe/Berlin)"], "en", 8),
        (["Starts (ET)"], "en-US", 14),
        (["Starts (BST)"], "en-GB", 9),
        (["Starts (Pacific Time)"], "en", 17),
        (["Starts", "All times are in CEST."], "en", 8),
        (["Starts", "Hearings (GMT+8)"], "en", 2),
        (["Beginn", "Alle Zeiten in Mitteleuropäische Zeit"], "de", 8),
        (["Starts (UTC)", "All times are in CEST"], "en", 10),
    ],
)
def test_a_label_gives_its_timestamps_a_zone(labels, language, hour):
    options = {"kind": Kind.TIMESTAMP, "labels": labels, "language": language}
    assert read("2027-07-12 10:00", **options) == Parsed(datetime(2027, 7, 12, hour), "UTC")
    assert read("2027-07-12 10:00 +01:00", **options) == Parsed(datetime(2027, 7, 12, 9), "UTC")


@pytest.mark.parametrize(
    "labels",
    [
        ["Arrival (est.)"],
        ["EST. ARRIVAL"],
        ["Starts (local)"],
        ["Starts", "Updated at 9:00 EST"],
        ["Starts", "Courts (CT)"],
    ],
)
def test_what_gives_no_zone(labels):
    assert read("2027-07-12 10:00", kind=Kind.TIMESTAMP, labels=labels) == Parsed(datetime(2027, 7, 12, 10))


def test_a_zone_in_doubt():
    for text, label in [("2027-07-12 10:00", "Starts (CST)"), ("2027-10-31 02:30", "Starts (Europe/Berlin)")]:
        assert read(text, kind=Kind.TIMESTAMP, labels=[label], language="en").code == "ambiguous time zone"
    assert read("10:00", kind=Kind.TIME, labels=["Starts (EST)"]) == Parsed(time(10))
    assert not isinstance(read("2027-07-12 10:00 CST", kind=Kind.TIMESTAMP, locale="zh_CN"), Refused)


@pytest.mark.parametrize("zone", ["[GMT+2]", "(Central European Summer Time)", "(Europe/Berlin)", "[+0200]", "CEST"])
def test_a_zone_is_no_remark(zone):
    assert read(f"12 July 2027 10:00 {zone}", kind=Kind.TIMESTAMP) == Parsed(datetime(2027, 7, 12, 8), "UTC")
