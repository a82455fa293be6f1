"""Put together the dates that a page writes in pieces, so that each is one line.

A calendar leaf has "28", "May" and "2027" in elements of their own. A row of a schedule has "January", "14" and "28".
"""

from collections.abc import Sequence

from loader.page.lines import Line
from loader.page.span import TextSpan
from loader.page.tree import block_of, same
from loader.text import has_digit, words
from loader.values import FORMATS, is_partial_date
from loader.values.words import MONTHS

_MOST_PIECES = 4
_LONGEST_PIECE = 14


def with_whole_dates(lines: Sequence[TextSpan]) -> list[TextSpan]:
    whole: list[TextSpan] = []
    at = 0
    while at < len(lines):
        line = lines[at]
        if len(line.text) > _LONGEST_PIECE:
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


def _days_of_month(lines: Sequence[TextSpan], at: int) -> list[TextSpan]:
    """The cells of bare days after the month that opens their row."""
    month = lines[at]
    said = words(month.text)
    if month.cell is None or len(said) != 1 or said[0] not in MONTHS:
        return []
    if month.cell is not month.cell.owner.rows[month.row or 0].filled[0]:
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


def _joined(pieces: Sequence[TextSpan], place: TextSpan) -> TextSpan:
    runs = [run._replace(text=text) for piece in pieces for run in piece.runs[:1] for text in (piece.text, " ")]
    line = Line(" ".join(piece.text for piece in pieces), runs[:-1], place.line.body_size)
    return TextSpan(line, place.cell, place.position)
