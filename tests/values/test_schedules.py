"""Dates and times as schedules write them: amid text, with no year, and in spans."""

import re
from datetime import date, datetime, time

import pytest

from loader.values import (
    FORMATS,
    Kind,
    Setting,
    ValueType,
    column_reader,
    find_partial_dates,
    find_time_spans,
    fits,
    is_partial_date,
    years_in,
)
from tests.values.test_dates import entries


def read(text, *years, kind=Kind.DATE, **setting):
    return column_reader(ValueType(kind), [text], Setting(**setting), years=years)(text)


def check_finds(find, marked):
    """What is to be found stands between « and »."""
    text = re.sub("[«»]", "", marked)
    assert [text[start:end] for start, end in find(text)] == re.findall("«(.*?)»", marked)


@pytest.mark.parametrize(
    "marked",
    entries("""
    Board, «Tuesday, March 9, 2027» at 6 | Held «Tue., Mar. 9th 2027». | on «Mar 9,2027» | Due «Sept. 9 2027» or so
    Filed «03-09-27» by | am «3.9.2027» um | on «9 March, 2027» | «Freitag, den 5. März 2027», Saal
    em «sexta-feira, 5 de março de 2027» | «Monday, March 9, 2027» | The Sun, «9 March 2027» | do so «03/04/2027»
    No. 23-1045 | 2023-CA-001 | CV-03-09-27 | 03-09-27-CV | Tel. 555-11-20 | March 9-10, 2027
    """),
)
def test_dates_amid_text(marked):
    check_finds(FORMATS["Date"].find, marked)


@pytest.mark.parametrize(
    "marked",
    entries("""
    Due «January 12». | Board, «Tuesday, March 9th» at 6 | el «12 de enero» | «Sa. 7. März», Saal | 会议«3月9日»10:00
    «Tue 3/9» Board | «Sa. 7.3.» Fest | «March 9» - 6:00 pm | «March 9», 5-7 pm | «9 March» 7 pm | «May 5» and «June 2»
    «9 March» «16 March» | «March 9 (Tue)» Board | «3月9日（周二）» | le «9 mars» | «5 de set». | «Feb 29» | «9-Mar»
    3/9 | Sat 9-5 | March 9, 2027 | Tuesday, 9 March 2027 | 2027年3月9日 | May 2027 | you may 5 times | 3 out of 4
    Oct 7-11 | Oct 7 – 11 | 7-11 October | 7 to 11 October | March 9 to March 11 | March 9 - March 11, 2027 | Set 5
    March 9 and 10, 2027 | 9 March 27 | March 9 '27 | February 30 | Mar-27 | 3月9日至11日 | marzo 5 de 2027 | Tue 3/9/27
    Fri 7 - Sat 8 March
    """),
)
def test_partial_dates_amid_text(marked):
    check_finds(find_partial_dates, marked)


@pytest.mark.parametrize(
    "text",
    entries("""
    March 9 | Mar 9 | Mar. 9th | Tuesday, March 9 | 9 Mar. | the 9th of March | 9 de marzo | mar. 9 mars | Di., 9. März
    3月9日 | 3月9日 星期二 | Tue 3/9 | Di. 9.3. | March 9 at 6 p.m. | 6 pm, March 9 | 9 March 18:00
    March 9* | March 9 (Tue)
    """),
)
def test_a_partial_date_takes_the_year(text):
    assert (is_partial_date(text), fits(text, Kind.DATE)) == (True, False)
    assert read(text, [], [2027], [2026]).value == date(2027, 3, 9)


@pytest.mark.parametrize(
    "text",
    entries("March 9, 2027 | 9 Mar 27 | May 2027 | Oct 7-11 | 3/9 | before March 9 | March 9 Board | March 32 | 10:30"),
)
def test_what_is_no_partial_date(text):
    assert not is_partial_date(text)


@pytest.mark.parametrize(
    ("text", "years", "code", "says"),
    [
        ("March 9", [], "not a date", "no year"),
        ("February 29", [[2027]], "not a date", "no such day in 2027"),
        ("Monday, March 9", [[2027], [2026]], "wrong weekday", "2027"),
        ("March 9 (Monday)", [[2027]], "wrong weekday", "2027"),
        ("Friday, March 9", [[2026, 2027]], "wrong weekday", "2026 or 2027"),
        ("March 9", [[2026, 2027], [2027]], "ambiguous year", "2026 or 2027"),
        ("Mar 9", [[2026, 2027]], "ambiguous year", "2026 or 2027"),
        ("Tuesday, March 9", [[2021, 2027]], "ambiguous year", "2021 or 2027"),
        ("Tue 6/4", [[2024]], None, "2024-06-04"),
        ("Sat 1/5", [[2027]], None, "2027-05-01"),
        ("Monday, March 9", [[2026, 2027]], None, "2026-03-09"),
    ],
)
def test_a_year_is_taken_only_beyond_doubt(text, years, code, says):
    found = read(text, *years)
    assert (found.code == code and says in found.reason) if code else found.value.isoformat() == says


def test_timestamps_and_other_languages_are_completed():
    assert read("Tue, March 9 at 6:30 pm", [2027], kind=Kind.TIMESTAMP).value == datetime(2027, 3, 9, 18, 30)
    assert read("March 9 at noon", [2027], kind=Kind.TIMESTAMP).value == datetime(2027, 3, 9, 12)
    assert read("9 mars à 3 h de l'après-midi", [2027], kind=Kind.TIMESTAMP).value == datetime(2027, 3, 9, 15)
    assert read("March 9", [2027], kind=Kind.TIMESTAMP).code == "not a timestamp"
    assert read("dinsdag 9 maart", [2026, 2027], language="nl").value == date(2027, 3, 9)
    assert read("March 9, 2025", [2027]).value == date(2025, 3, 9)


@pytest.mark.parametrize(
    "entry",
    entries("""
    2027 Meetings = 2027 | Season 2026-27 = 2026 2027 | 2026/2027 = 2026 2027 | 1999–00 = 1999 2000 | 2027年会议 = 2027
    2027 and 2026 (2027) = 2027 2026 | Updated 2027-03-09 = 2027 | 03/2027 = 2027 | 2027 Supreme Court = 2027
    FY2027 = 2026 2027 | March 2027 Main Street Fair = 2027 | 2027 events on Main Street = 2027
    2026 - 2027 = 2026 2027 | 2027 USD 5 fares = 2027
    Meetings 2027 © 2019 Town = 2027 | 2020 Main Street = | 2020 N. Elm Ave., Suite 2010 = | Calle Mayor 2020 =
    Call 555-2027 = | (217) 555 2027 = | $2027 = | 1999 € = | 19.2027 = | 2023-CA-001 = | RFP-2027 = | Bill 2027-145 =
    No. 2027 = | © 2019-2027 Town = | Copyright 2027 = | 2027 Town. All rights reserved = | 12027 =
    The 1990s = | 3000 =
    """),
)
def test_years_of_a_title(entry):
    text, years = entry.rsplit(" =", 1)
    assert years_in(text) == list(map(int, years.split()))


@pytest.mark.parametrize(
    "marked",
    entries("""
    from «6 p.m.» on | Board «6PM» | at «6:30p.m.» in | «10:00 A.M. CST» Hall | by «12 noon» | «12:00 Noon», Hall
    meets at «noon» | March 9, «noon» | «Noon» on March 9, 2027 | High Noon | a noon meal | at afternoon tea | takes 2 h
    5:30 - 7:00 pm | 5:30 to 7:00 pm | at noon - 2 pm | March 9 - «6:00 pm» | Room 4 - «6 pm» | 9am-1pm, then «3 pm»
    """),
)
def test_times_amid_text(marked):
    check_finds(FORMATS["Time"].find, marked)
    assert all(read(text, kind=Kind.TIME).value >= time(10) for text in re.findall("«(.*?)»", marked))


@pytest.mark.parametrize(
    ("marked", "first", "second"),
    [
        ("Board «5:30 - 7:00 pm» Hall", "5:30 pm", "7:00 pm"),
        ("«11 to 1 p.m.»", "11 am", "1 p.m."),
        ("«10:00-12:00»", "10:00", "12:00"),
        ("«9:00-12:30»", "09:00", "12:30"),
        ("«9am–noon»", "9am", "noon"),
        ("de «9h à 12h»", "9h", "12h"),
        ("«12-1pm»", "12 pm", "1pm"),
        ("«9 - 12 noon»", "9 am", "12 noon"),
        ("«10 until midnight»", "10 pm", "midnight"),
        ("«5:30 pm - 7:00»", "5:30 pm", "7:00 pm"),
        ("«8.30 bis 17 Uhr»", "8:30", "17 Uhr"),
        ("«9-17:30»", "9:00", "17:30"),
        ("March 9 - «5:30 - 7 PM»", "5:30 pm", "7 PM"),
        ("9 March «5-7 pm»", "5 pm", "7 pm"),
    ],
)
def test_spans_of_times(marked, first, second):
    check_finds(lambda text: [span[:2] for span in find_time_spans(text)], marked)
    assert find_time_spans(re.sub("[«»]", "", marked))[0][2:] == (first, second)
    assert (fits(first, Kind.TIME), fits(second, Kind.TIME)) == (True, True)


@pytest.mark.parametrize(
    "text",
    entries("4-6 | 2-3 hrs | 4.50 - 5.50 | March 9 - 6 pm | Ward 3 - 6 pm | 2027-03-05 10:00:00-05:00 | 25:00-26:00"),
)
def test_what_is_no_span_of_times(text):
    assert find_time_spans(text) == []
