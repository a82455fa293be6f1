"""A first look at a table, taken without laying it out. Good only for ruling the table out."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice, takewhile

from selectolax.lexbor import LexborNode

from loader.annotate.labels.in_markup import MAX_LABEL
from loader.page.tables.kinds import written_rows
from loader.page.tables.table import stated_label
from loader.page.tidying import tidy
from loader.page.tree import TD, TH

_TOP_ROWS = 10
_SIDE_ROWS = 60
_SPANS = frozenset({"colspan", "rowspan"})


class TableSample:
    """The texts in which a table's headers could be."""

    def __init__(self, table: LexborNode) -> None:
        self._table = table

    def header(self) -> list[str]:
        """Of the first row that has several cells, unless it is plainly a label with its value."""
        for row in islice(written_rows(self._table), _TOP_ROWS):
            if len(cells := list(row.iter())) > 1:
                stated = list(filter(None, map(stated_label, cells)))
                return stated if _is_pair(cells) else [*map(_text, cells), *stated]
        return []

    def words(self) -> str:
        """All that it says, which costs less than any one of its rows does."""
        return self._table.text(separator=" ")

    def headings(self) -> list[str]:
        """A table of two columns has no records down its columns, nor a header in a later row of label and value."""
        if max(map(len, self._rows), default=0) < 3:
            full = [cells for cells in self._rows if len(cells) > 1][:_TOP_ROWS]
            rows = [*full[:1], *(cells for cells in full[1:] if not _is_pair(cells))]
            above = takewhile(lambda cells: len(cells) < 2, self._rows[:_TOP_ROWS])
            return [_text(cell) for cells in (*above, *rows) for cell in cells]
        later = self._rows[self._top[-1][0] + 1 :] if self._top else []
        return [*self.cells, *(_text(cells[0]) for cells in later if cells)]

    def edges(self) -> list[str]:
        """Where headers usually are: in the `<th>`s of its first rows, and down its first column."""
        top = [cell for cells in self._rows[:_TOP_ROWS] for cell in cells[1:] if cell.tag_id == TH]
        side = [cells[0] for cells in self._rows if len(cells) > 2]
        return list(map(_text, (*top, *side)))

    @property
    def cells(self) -> list[str]:
        """Of its first rows."""
        return [text for _, texts in self._top for text in texts]

    @cached_property
    def spans(self) -> bool:
        """Whether a term may be shared between two cells."""
        rows = (cells for cells in self._rows[:_TOP_ROWS] if len(cells) > 1)
        return not all(_SPANS.isdisjoint(cell.attributes) for cells in rows for cell in cells)

    @cached_property
    def _rows(self) -> list[list[LexborNode]]:
        return [list(row.iter()) for row in islice(written_rows(self._table), _TOP_ROWS + _SIDE_ROWS)]

    @cached_property
    def _top(self) -> list[tuple[int, list[str]]]:
        rows = ((number, list(map(_text, cells))) for number, cells in enumerate(self._rows))
        return list(islice((row for row in rows if any(row[1])), _TOP_ROWS))


def label_beside(cell: LexborNode) -> str:
    """The `<th>` that a `<td>` is alone in its row with, if it is short enough for a label."""
    cells = list(islice(cell.parent.iter(), 3)) if cell.tag == "td" and cell.parent else []
    text = tidy(cells[0].text()) if _is_pair(cells) else ""
    return text if len(text) <= MAX_LABEL else ""


def _is_pair(cells: Sequence[LexborNode]) -> bool:
    return len(cells) == 2 and cells[0].tag_id == TH and cells[1].tag_id == TD


def _text(cell: LexborNode) -> str:
    """With its pieces both apart and run together, where those differ, since either may be what a reader sees."""
    apart = cell.text(separator=" ").strip()
    if not apart:
        picture = cell.css_first("[alt], [aria-label], [title]") if cell.first_child else None
        return next(
            (text for name in ("alt", "aria-label", "title") if picture and (text := picture.attributes.get(name))), ""
        )
    if len(apart) >= 30 or " " not in apart:
        return apart
    together = cell.text_lexbor().strip()
    return apart if together == apart or together.split() == apart.split() else f"{apart} {together}"
