"""Put together the dates that a page writes in pieces, so that each is one line.

A calendar leaf has "28", "May" and "2027" in elements of their own. A row of a schedule has "January", "14" and "28".
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from loader.page.lines import Line
from loader.page.span import TextSpan
from loader.page.tables.table import cell_of
from loader.page.tree import block_of, same
from loader.text import fold, has_colon, has_digit, words
from loader.values import FORMATS, is_partial_date
from loader.values.words import MONTHS, WEEKDAYS

_WORD_AND_YEAR = re.compile(r"([^\W\d]{3,})(?:,? (?:de )?((?:19|20)\d\d))?")
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DAYS_OF_MONTH = re.compile(
    rf"(?:(?P<before>[^\W\d]+)\.? )?(?P<days>{_DAY}(?:(?:, |,? (?:&|and|y|e|et|und) ){_DAY})+)"
    r"(?: (?:de )?(?P<after>[^\W\d]+))?(?:,? (?P<year>\d{4}))?"
).fullmatch
_LONGEST_LIST = 50
_LAST_DAY = 31
_ENDINGS = ("st", "nd", "rd", "th")
_DAYS = {"day", "date", "daynum"}
_MOST_PIECES = 4
_LONGEST_PIECE = 14


def with_whole_dates(lines: Sequence[TextSpan]) -> list[TextSpan]:
    whole: list[TextSpan] = []
    month: TextSpan | None = None
    at = 0
    while at < len(lines):
        line = lines[at]
        month = line if line.line.stands_out and month_in(line.text) == line.text else month
        if (
            month
            and is_bare_day(line.text)
            and _is_called_a_day(line)
            and _leaf_size(lines[at : at + _MOST_PIECES]) == 1
        ):
            whole.append(_joined([line, month], line, in_month(line.text, month.text)))
            at += 1
        elif year := _year_over(line):
            whole.append(_joined([line], line, f"{line.text} {year}"))
            at += 1
        elif listed := days_listed(line.text):
            whole.append(_joined([line], line, " | ".join(listed)))
            at += 1
        elif len(line.text) > _LONGEST_PIECE:
            whole.append(line)
            at += 1
        elif days := _days_of_month(lines, at):
            whole += (_joined([line, day], day) for day in days)
            at += 1 + len(days)
        else:
            count = _leaf_size(lines[at : at + _MOST_PIECES])
            whole.append(_joined(lines[at : at + count], line) if count > 1 else line)
            at += count
    return whole


def month_in(title: str) -> str:
    """The month that a title names, with its year if that follows: "March 2027" of "Concerts in March 2027"."""
    found = [one for one in _WORD_AND_YEAR.finditer(title) if len(title) <= 60 and fold(one[1]) in MONTHS]
    is_sure = len(found) == 1 and (found[0][2] or found[0][0] == title)
    return found[0][0] if is_sure and not FORMATS["Date"].find(title) else ""


def is_bare_day(text: str) -> bool:
    """A day's number, perhaps with its weekday: "Tue 4", "21st"."""
    said = [word for word in words(text) if word not in WEEKDAYS and word not in _ENDINGS] if len(text) < 16 else []
    return len(said) == 1 and said[0].isdecimal() and 0 < int(said[0]) <= 31 and not has_colon(text)


def in_month(day: str, month: str) -> str:
    said = words(day)
    return " ".join([*(word for word in said if word in WEEKDAYS), *filter(str.isdecimal, said), month])


def days_listed(text: str) -> list[str]:
    """Of a line that lists several of one month, as "January 5 & 19" and "5 and 19 January 2027" do."""
    found = _DAYS_OF_MONTH(text) if len(text) <= _LONGEST_LIST else None
    months = [month for month in found.group("before", "after") if month] if found else []
    if found is None or len(months) != 1 or fold(months[0]) not in MONTHS:
        return []
    days = [int(day) for day in re.findall(r"\d+", found["days"])]
    is_in_order = all(earlier < later <= _LAST_DAY for earlier, later in pairwise(days))
    return [f"{day} {months[0]} {found['year'] or ''}".strip() for day in days] if is_in_order else []


def _year_over(line: TextSpan) -> str:
    """The year that heads the column of a day with none."""
    cell = cell_of(line)
    if cell is None or not line.row or len(line.text) > 2 * _LONGEST_PIECE:
        return ""
    head = cell.owner.rows[0].cells[line.column or 0].text
    return head if len(head) == 4 and head.isdecimal() and is_partial_date(line.text) and ":" not in line.text else ""


def _is_called_a_day(line: TextSpan) -> bool:
    """A number under a month may as well be a count, or that of a page."""
    return not line.text.isdecimal() or any(not _DAYS.isdisjoint(words(name)) for name in line.names)


def _days_of_month(lines: Sequence[TextSpan], at: int) -> list[TextSpan]:
    """The cells of bare days after the month that opens their row."""
    month = lines[at]
    said, cell = words(month.text), cell_of(month)
    if cell is None or len(said) != 1 or said[0] not in MONTHS:
        return []
    if cell is not cell.owner.rows[month.row or 0].filled[0]:
        return []
    days = []
    for line in lines[at + 1 : at + 32]:
        if (line.table, line.row) != (month.table, month.row) or not line.text.isdecimal() or int(line.text) > 31:
            break
        days.append(line)
    return days


def _leaf_size(lines: Sequence[TextSpan]) -> int:
    """How many of the first lines make one date."""
    texts = [lines[0].text]
    for line in lines[1:]:
        if len(line.text) > _LONGEST_PIECE or ":" in line.text or not _are_neighbours(lines[0], line):
            break
        texts.append(line.text)
    if len(texts) < 2 or FORMATS["Date"].matches(texts[0]):
        return 1
    for count in range(len(texts), 1, -1):
        text = " ".join(texts[:count])
        is_worded = has_digit(text) and any(map(str.isalpha, text))
        if is_worded and (FORMATS["Date"].matches(text) or is_partial_date(text)):
            return count
    return 1


def _are_neighbours(one: TextSpan, other: TextSpan) -> bool:
    first, second = block_of(one.element), block_of(other.element)
    is_inside = same(first.parent, second) or same(second.parent, first)
    return same(first, second) or same(first.parent, second.parent) or is_inside


def _joined(pieces: Sequence[TextSpan], place: TextSpan, text: str = "") -> TextSpan:
    runs = [run._replace(text=part) for piece in pieces for run in piece.runs[:1] for part in (piece.text, " ")][:-1]
    runs = [runs[0]._replace(text=text)] if text else runs
    line = Line("".join(run.text for run in runs), runs, place.line.body_size)
    return TextSpan(line, place.cell, place.position)
