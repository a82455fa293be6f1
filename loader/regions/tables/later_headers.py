"""Tell a header in the middle of a table from a record: the first one again, or a new one over other columns.

Product  Price
Rope     4.50
Product  Stock    <- a new header
"""

from collections.abc import Sequence

from loader.annotate.index import Index
from loader.page.span import Span
from loader.page.tables.table import Row
from loader.regions.tables.cell_labels import share_labels
from loader.regions.tables.headers import is_labelled, is_marked, is_number
from loader.text import has_digit, words


def repeats_header(row: Row, levels: Sequence[Row]) -> bool:
    for header in levels:
        cells, above = row.cells, header.cells
        if len(above) != len(cells) or not (_alike(cells[0], above[0]) or (cells[1:] and _alike(cells[1], above[1]))):
            continue
        pairs = [(ours.text, theirs.text) for ours, theirs in zip(row.cells, header.cells, strict=True) if ours.text]
        if all(words(ours) == words(theirs) for ours, theirs in pairs):
            return True
    return False


def _alike(one: Span, other: Span) -> bool:
    return 0 < len(one.text) == len(other.text) and one.text.lower() == other.text.lower()


class LaterHeaders:
    def __init__(self, rows: Sequence[Row], model: Row | None, terms: Index) -> None:
        """`rows` are those under the table's first header, and `model` is the first full one."""
        self._rows, self._model, self._terms = rows, model, terms
        self.figured = [place for place, cell in enumerate(model.cells) if cell.text[-1:].isdigit()] if model else []

    def is_new(self, row: Row) -> bool:
        first = row.cells[0]
        for cell in () if row.cells[-1].header else row.cells:
            if cell.text[:1].isdigit():
                return False
        if not (
            row.cells[-1].header or row.group == "thead" or (len(first.text) < 30 and self._terms.is_label(first.text))
        ):
            return False
        cells = row.filled
        if self._model and not is_marked(row) and share_labels(row, self._model, self._terms):
            return False
        if len(cells) < 2 or any(is_number(cell) and not self._terms.is_value(cell.text) for cell in cells):
            return False
        return self._is_of_terms(row) or (
            is_marked(row) and not all(cell.header for other in self._rows[:8] for cell in other.filled)
        )

    def is_reworded(self, row: Row, records: Sequence[Row]) -> bool:
        """A header with no bare term, as "Product name | Unit price", shows by its words where records have figures."""
        for place in self.figured:
            if not row.cells[place].text[:1].isalpha():
                return False
        if not (self.figured and records) or any(has_digit(cell.text) for cell in row.filled):
            return False
        cells = row.filled
        termed = [cell for cell in cells if self._terms.is_term(cell.text)]
        if len(termed) < 2 or 2 * len(termed) < len(cells):
            return False
        if all(cell.bold for cell in cells):
            return not all(cell.bold for cell in records[-1].filled)
        # "Price on request" and "Out of stock" are a record's, and are longer.
        return len(termed) == len(cells) > 2 and all(len(words(cell.text)) <= 2 for cell in cells)

    def _is_of_terms(self, row: Row) -> bool:
        """A record may have terms too, as "Hostel | Price on request" has. A header has bare ones, and no value."""
        terms = self._terms
        rest = [cell for cell in row.filled if not terms.is_label(cell.text)]
        others = [cell for cell in rest if not terms.is_term(cell.text)]
        if not is_labelled(row, terms) or len(row.filled) - len(others) < 2:
            return False
        if all(cell.bold for cell in row.filled):
            return True
        valued = any(terms.is_telling(cell.text) and not is_number(cell) for cell in others)
        return not valued and (len(row.filled) - len(rest) > 1 or not others)
