"""Find a table's header rows: by markup, by terms, by type face, or by words standing over numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from loader.annotate.index import Index
from loader.page.tables.table import Row, TableCell
from loader.regions.region import Field
from loader.regions.tables.cell_labels import share_labels
from loader.text import has_digit
from loader.values import guess_kind, states_measure
from loader.values.types import Kind

MAX_HEADER_TEXT = 150
_ROWS_SEARCHED = 8
_MAX_LEVELS = 4
_ROWS_COMPARED = 8


class Header(NamedTuple):
    """Which of a table's shown rows are its header."""

    start: int
    stop: int
    doubtful: bool = False  # it could as well be a record
    likely: bool = True  # something sets it apart from the rows below


def find_header(rows: Sequence[Row], terms: Index) -> Header | None:
    """The best candidate, if only the first full row; None when that is plainly data."""
    width = max(len(row.filled) for row in rows[: 3 * _ROWS_SEARCHED])
    full = [index for index, row in enumerate(rows[:_ROWS_SEARCHED]) if len(row.filled) >= min(2, width)]
    if width == 1 and len(rows) > 2 and not terms.is_term(rows[0].filled[0].text):
        full = [index for index in full[:2] if terms.is_label(rows[index].filled[0].text)] or full
    # What stands above a header is a preamble only while it is narrower.
    wider = full[:1] + [index for index in full[1:] if len(rows[index].filled) > len(rows[full[0]].filled)]
    found = [
        index
        for index in wider
        if is_marked(rows[index], rows[index + 1 :][:_ROWS_COMPARED]) or is_labelled(rows[index], terms)
    ]
    if found:
        top = rows[found[0]]
        # "Date: | 1 May" is half terms too.
        is_pair = len(top.filled) == 2 and not is_marked(top) and not terms.is_term(top.filled[1].text)
        index = found[1] if is_pair and len(found) > 1 else found[0]
        start = full[0] if _groups(rows[full[0]], rows[index]) else index
        while start and _heads_a_gap(rows[start - 1], rows[start]):
            start -= 1
        return Header(start, _last_level(rows, index, terms) + 1)
    if not full or not _is_wordy(rows[full[0]], terms):
        return None
    first = full[0]
    stop = _last_level(rows, first, terms) + 1
    row, below = rows[stop - 1], rows[stop : stop + _ROWS_COMPARED]
    likely = stop > first + 1 or _by_face(row, below) or _by_type(row, below) or _by_terms(row, below, terms)
    return Header(first, stop, doubtful=True, likely=likely)


def fields_of(rows: Sequence[Row], width: int) -> list[Field]:
    """Each column's header levels, top first."""
    fields = []
    for column in range(width):
        texts = (row.cells[column].text.replace("\n", " ") for row in rows if column < len(row.cells))
        fields.append(Field(column, tuple(dict.fromkeys(filter(None, texts)))))
    return fields


def is_marked(row: Row, below: Sequence[Row] = ()) -> bool:
    """All `<th>`, bar a corner, in a table that is not all `<th>`."""
    if row.group == "thead":
        return True
    cells = row.filled
    if not all(cell.header for cell in (cells[1:] if len(cells) > 2 else cells)):
        return False
    return not below or not all(cell.header for other in below[:_ROWS_COMPARED] for cell in other.filled)


def is_labelled(row: Row, terms: Index) -> bool:
    """Half of its cells are terms, one at least a term and no more."""
    cells = row.filled
    if any(len(cell.text) > MAX_HEADER_TEXT for cell in cells) or not any(terms.is_label(cell.text) for cell in cells):
        return False
    return 2 * sum(terms.is_term(cell.text) for cell in cells) >= len(cells)


def is_number(cell: TableCell) -> bool:
    return any(map(str.isdigit, cell.text)) and guess_kind(cell.text) is not Kind.STRING


def _is_wordy(row: Row, terms: Index) -> bool:
    cells = row.filled
    if any(len(cell.text) > MAX_HEADER_TEXT for cell in cells):
        return False
    # Years over columns are numbers, but known ones.
    return all(not is_number(cell) or terms.is_value(cell.text) for cell in cells) or all(cell.bold for cell in cells)


def _last_level(rows: Sequence[Row], index: int, terms: Index) -> int:
    for _ in range(_MAX_LEVELS):
        if index + 1 >= len(rows):
            break
        upper, lower = rows[index], rows[index + 1]
        own = [cell for cell in lower.own if cell.text]
        figures = (
            cell for cell in own if is_number(cell) or (has_digit(cell.text) and not any(map(str.isalpha, cell.text)))
        )
        wordy = all(terms.is_value(cell.text) for cell in figures)
        if len(lower.filled) == 1 and len(upper.filled) > 1 and own[0].width > 1:
            break
        if lower.group == "thead":
            belongs = True
        elif not is_marked(lower) and index + 2 < len(rows) and share_labels(lower, rows[index + 2], terms):
            belongs = False
        elif is_marked(lower, rows[index + 2 :]) and len(lower.filled) > 1:
            belongs = wordy or _groups(upper, lower)
        else:
            belongs = wordy and _groups(upper, lower) and _splits_groups(upper, lower, rows[index + 2 :], terms)
            belongs = belongs or _are_units(own, bare=lower.cells[0] not in own)
        if not belongs:
            break
        index += 1
    return index


def _heads_a_gap(upper: Row, lower: Row) -> bool:
    """A text in the `<thead>` is no title where the columns under it have no other header."""
    under = [lower.cells[cell.column or 0].text for cell in upper.filled]
    return upper.group == "thead" and not upper.cells[0].text and not any(under)


def _groups(upper: Row, lower: Row) -> bool:
    """Whether a cell of the upper row stands over several of the lower."""
    spans = (lower.cells[(cell.column or 0) :][: cell.width] for cell in upper.own if cell.text and cell.width > 1)
    return any(len({id(cell) for cell in under if cell.text}) > 1 for under in spans)


def _splits_groups(upper: Row, lower: Row, below: Sequence[Row], terms: Index) -> bool:
    """A second level names the columns of a group and leaves the others alone; a first record fills them all."""
    single = [cell.column or 0 for cell in upper.own if cell.text and cell.width == 1]
    if single and all(lower.cells[column] not in lower.own or not lower.cells[column].text for column in single):
        return True
    sample = below[:_ROWS_COMPARED]
    return _by_face(lower, sample) or _by_type(lower, sample) or _by_terms(lower, sample, terms)


def _are_units(cells: Sequence[TableCell], bare: bool) -> bool:
    """They need no brackets where the row is `bare` of a first cell, which a record would have."""
    return len(cells) > (not bare) and all(_is_unit(cell, bare) for cell in cells)


def _is_unit(cell: TableCell, bare: bool) -> bool:
    text = cell.text
    if text[0] in "([（" and text[-1] in ")]）":
        return not has_digit(text[1:2]) or text[1:].startswith("000")
    return (
        bare
        and len(text) <= 12
        and not has_digit(text.replace("000", "").replace("m2", ""))
        and states_measure(f"({text})")
    )


def _by_face(row: Row, below: Sequence[Row]) -> bool:
    under = [(cell, other.cells[cell.column or 0]) for cell in row.filled for other in below[:3]]
    plainer = [cell.weight > other.weight or (cell.bold and not other.bold) for cell, other in under if other.text]
    return bool(plainer) and 2 * sum(plainer) >= len(plainer)


def _by_type(row: Row, below: Sequence[Row]) -> bool:
    for cell in row.own:
        column = [other.cells[cell.column or 0] for other in below]
        numbers = [is_number(other) for other in column if other.text and other.width == 1]
        if cell.text and numbers and not is_number(cell) and sum(numbers) >= 0.75 * len(numbers):
            return True
    return False


def _by_terms(row: Row, below: Sequence[Row], terms: Index) -> bool:
    """A term among other words counts unless the cells below have it too, as names that start "Hotel" do."""
    return any(
        terms.is_term(cell.text) and not any(terms.is_term(other.cells[cell.column or 0].text) for other in below[:3])
        for cell in row.filled
    )
