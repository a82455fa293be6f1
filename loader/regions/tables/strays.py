"""The rows at a table's edges that look like records, and only serve the table or its reader.

Item      Price
1         2          <- numbers the columns
Rope      4.50
Subtotal  4.50
Shipping  2.00       <- belongs to the totals
Page 1 of 7  Next    <- leads to the other rows
"""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile
from string import ascii_uppercase

from loader.page.tables.table import Row, TableCell
from loader.regions.tables.totals import is_total_label, outdoes
from loader.text import COLONS, ELLIPSES, has_digit, words
from loader.values.cells import is_placeholder
from loader.words import CHARGES, NOTES, NOTHING, PAGING, STATISTICS, TOTALS, is_prompt

_MOST_CLOSING = 8  # rows
_SAMPLE = 20
_LEAST_WIDTH = 3
_LONGEST_WAIT = 3  # words, as in "Loading, please wait..."
_RANGE_OF_ROWS = re.compile(r"(\D{0,20})(\d{1,9} ?(?:[-–]|to|a|à|bis) ?)?\d{1,9} (?:of|de|sur|von) \d", re.I)
_NOTE_MARK = re.compile(r"[*†‡]+|\(\w\)")


def stray_rows(rows: Sequence[Row], is_headed: bool) -> dict[Row, str]:
    """Of the rows under a header, if there is one, each with why it is skipped."""
    if len(rows) == 1:
        return {rows[0]: "note"} if is_headed and _is_message(rows[0]) else {}
    strays = {rows[0]: "header"} if rows and is_headed and is_ruler(rows[0], rows[1]) else {}
    if not rows or _is_surely_a_record(rows[-1]):
        return strays
    records = [row for row in rows[len(strays) : _SAMPLE] if row.group != "tfoot" and len(row.filled) > 1]
    closing = rows[max(1, len(rows) - _MOST_CLOSING) :]
    if records:
        full = [row for row in closing if len(row.filled) > 1]
        strays |= dict.fromkeys([*_statistics(full, rows), *_charges(full, records)], "total")
        notes = takewhile(lambda row: _is_furniture(row, records[0]), reversed(closing))
        strays |= dict.fromkeys(notes, "note")
    return strays


def is_ruler(row: Row, below: Row) -> bool:
    """It only numbers or letters the columns: "A | B | C", "(1) | (2) | (3)" or "A | B | 1 | 2"."""
    if len(row.filled) < _LEAST_WIDTH or len(row.filled[0].text) > len("(1)"):
        return False
    marks = [cell.text.strip("()[]") for cell in row.filled]
    letters = sum(map(str.isalpha, marks))
    counts_up = marks == [*ascii_uppercase[:letters], *map(str, range(1, len(marks) - letters + 1))]
    return counts_up and any(len(below.cells[cell.column or 0].text) > len(cell.text) + 1 for cell in row.filled[:2])


def _is_surely_a_record(row: Row) -> bool:
    """A quick test, which the last row of most tables passes."""
    return len(row.filled) == len(row.cells) and row.cells[-1].text[-1].isdigit() and not _is_statistic(row)


def _is_message(row: Row) -> bool:
    """A table with no records may say so, or that they are on their way, in its only row."""
    if len(row.filled) > 1 or len(row.cells) < 2:
        return False
    text = row.filled[0].text
    is_denial = " " in text and not (text.istitle() or has_digit(text)) and not NOTHING.isdisjoint(words(text)[:1])
    return is_denial or (text.endswith(ELLIPSES) and len(words(text)) <= _LONGEST_WAIT)


def _statistics(closing: Sequence[Row], rows: Sequence[Row]) -> list[Row]:
    """One alone may be a record called "Max", and so may two of which one outdoes all the rest."""
    summaries = takewhile(_is_statistic, reversed(closing))
    statistics = [row for row in summaries if words(row.filled[0].text) not in TOTALS]
    if len(statistics) < 2:
        return []
    records = [row for row in rows if row.index < statistics[-1].index]
    return [] if any(outdoes(row, records) for row in statistics) else statistics


def _charges(closing: Sequence[Row], records: Sequence[Row]) -> list[Row]:
    """The rows after a total that are all laid out as it is, with fewer cells than any record.

    A record may lack a value too, so their labels must stand where no record's does, or one must name a charge.
    """
    sums = list(dropwhile(lambda row: not is_total_label(row.filled[0].text), closing))
    if len({_layout(row) for row in sums}) != 1:
        return []
    above = [row for row in records if row.index < sums[0].index]
    fewest = min((len(row.filled) for row in above), default=0)
    charges = [row for row in sums if len(row.filled) < fewest and not is_total_label(row.filled[0].text)]
    is_set_apart = all(_layout(row)[0] != _layout(sums[0])[0] for row in above)
    return charges if is_set_apart or any(CHARGES.intersection(words(row.filled[0].text)) for row in charges) else []


def _is_statistic(row: Row) -> bool:
    label, *figures = (cell.text for cell in row.filled)
    is_named = is_total_label(label) or words(label) in STATISTICS
    return is_named and all(has_digit(text) or not words(text) for text in figures)


def _layout(row: Row) -> tuple[tuple[int | None, int], ...]:
    return tuple((cell.column, cell.width) for cell in row.filled)


def _is_furniture(row: Row, record: Row) -> bool:
    """A pager, a prompt, a template, or a foot or a note with none of the records' figures."""
    cells = row.filled
    if all(is_placeholder(cell.text) for cell in cells):
        return True
    if len(cells) == 1 and cells[0].width > 1:
        return False  # a note, which may speak of the records
    if any(_is_a_range_of_rows(cell.text) for cell in cells):
        return _layout(row) != _layout(record)
    if len(cells) == 1 and _is_prompt(cells[0]):
        return True
    figures = [row.cells[cell.column or 0] for cell in record.filled if cell.text[-1].isdigit()]
    if not figures or any(has_digit(cell.text) for cell in figures):
        return False
    is_a_foot = row.group == "tfoot" and (len(cells) == 1 or all(cell.header for cell in cells))
    return is_a_foot or (len(cells) > 1 and _opens_note(cells[0].text))


def _is_a_range_of_rows(text: str) -> bool:
    """ "Showing 1-20 of 57" is one, and "Atlas, vols 1-2 of 4" a name."""
    found = _RANGE_OF_ROWS.match(text)
    if found is None:
        return False
    lead = words(found[1])
    return lead[0] in PAGING if lead else found[2] is not None


def _is_prompt(cell: TableCell) -> bool:
    return (cell.linked and is_prompt(cell.text)) or cell.text.startswith(ELLIPSES)


def _opens_note(text: str) -> bool:
    return _NOTE_MARK.fullmatch(text) is not None or (text.endswith(COLONS) and NOTES.issuperset(words(text)))
