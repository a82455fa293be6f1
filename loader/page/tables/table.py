"""A table's cells laid out in slots, by the HTML table model."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from loader.errors import SourceError
from loader.page.css import Attributes
from loader.page.lines import Line
from loader.page.reader import LineReader, is_special
from loader.page.style import absent, is_inkless, unseen
from loader.page.tables.cell import TableCell
from loader.page.tree import TD, TH, TR

_WIDE = 100  # columns
_SPAN = re.compile(r"\s*\+?0*(\d{1,9})")
_NEUTRAL = frozenset({"align", "valign", "width", "height", "bgcolor", "scope", "nowrap", "title", "class"})
_ATTRIBUTES = attrgetter("attributes")
_CELLS = {TD, TH}
_GROUP_ORDER = {"thead": 0, "tbody": 1, "tfoot": 2}


class Markup(NamedTuple):
    """A row as it is written, before spans are laid out."""

    cells: Sequence[LexborNode]
    group: str = "tbody"
    group_id: int = 0
    hidden: bool = False


@dataclass(eq=False, slots=True)
class Row:
    index: int
    cells: list[TableCell]  # one for each slot
    own: list[TableCell]  # those that start in this row
    group: str
    hidden: bool = False
    _filled: list[TableCell] | None = None

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]

    @property
    def filled(self) -> list[TableCell]:
        """Its cells that have text, each once."""
        if self._filled is None:
            self._filled = list(dict.fromkeys([cell for cell in self.cells if cell.text]))
        return self._filled


class Table:
    """A `<table>`, or other elements that are laid out as one. Nothing is read until it is asked for."""

    def __init__(
        self,
        label: str,
        node: LexborNode,
        reader: LineReader,
        others: Mapping[int, "Table"],
        *,
        hidden: Callable[[LexborNode], bool] | None = None,
        markup: Callable[[], Iterable[Markup]] | None = None,
        extent: range = range(0),
    ) -> None:
        self.label, self.node, self.reader, self.others, self._hidden = label, node, reader, others, hidden
        self.extent = extent  # in the page's flow, of one that is no `<table>`
        self.longest = reader.limits.text
        self._markup = markup or self._html_rows

    @cached_property
    def hidden(self) -> bool:
        return self._hidden is not None and self._hidden(self.node)

    @cached_property
    def nests(self) -> bool:
        """Whether it has a table inside. For a `<table>`, numbering has filled this in."""
        return self.node.css_first("td table") is not None

    def head(self, count: int) -> "Table":
        """Its first rows, as a table."""
        head = Table(self.label, self.node, self.reader, self.others, markup=lambda: islice(self._markup(), count))
        head.nests = self.nests
        return head

    @cached_property
    def rows(self) -> list[Row]:
        rows = list(self._lay_out())
        # A note that spans "99" columns makes no columns of its own.
        width = max(((row.own[-1].column or 0) + 1 for row in rows if row.own), default=0)
        if width * len(rows) > self.reader.limits.cells:
            raise self._too_large()
        blank = TableCell(self, None, -1, -1)
        for row in rows:
            if len(row.cells) != width:
                row.cells = (row.cells + [blank] * width)[:width]
        return rows

    @cached_property
    def shown(self) -> list[Row]:
        """The rows in which a reader sees something of their own."""
        return [row for row in self.rows if row.own and (row.own[0].text or any(cell.text for cell in row.own))]

    @property
    def width(self) -> int:
        return len(self.rows[0].cells) if self.rows else 0

    @cached_property
    def caption(self) -> list[Line]:
        captions = (child for child in self.node.iter() if child.tag == "caption")
        return [
            item
            for node in captions
            for item in self.reader.content(node).items
            if isinstance(item, Line) and item.text
        ]

    @cached_property
    def _height(self) -> int:
        return sum(1 for _ in self._markup())

    def _html_rows(self) -> Iterator[Markup]:
        groups = [child for child in self.node.iter() if child.tag in _GROUP_ORDER]
        # Only the first `<thead>` is shown on top; later ones head their own sections.
        head = next((group.mem_id for group in groups if group.tag == "thead"), None)
        groups.sort(key=lambda group: 0 if group.mem_id == head else max(1, _GROUP_ORDER[group.tag or ""]))
        for group in groups:
            # A hidden header still says what the columns are.
            tag, group_id = group.tag or "", group.mem_id
            gone = tag != "thead" and self._gone(group)
            for row in group.iter():
                if row.tag_id == TR:
                    cells = [cell for cell in row.iter() if cell.tag_id in _CELLS]
                    yield Markup(cells, tag, group_id, gone or self._gone(row))

    def _gone(self, node: LexborNode) -> bool:
        attributes = node.attributes
        if not attributes and self.reader.styles.is_empty:
            return False
        declared = self.reader.styles.declared(node, node.tag or "", attributes)
        return bool(attributes or declared) and (absent(attributes, declared) or unseen(attributes, declared))

    def _lay_out(self) -> Iterator[Row]:
        carried: dict[int, tuple[TableCell, int]] = {}  # by column: a cell from above, and the rows it has yet to fill
        group_id, slots = None, 0
        for index, markup in enumerate(self._markup()):
            if markup.hidden:
                yield Row(index, [], [], markup.group, hidden=True)
                continue
            if (row := None if carried else self._plain_row(index, markup)) is not None:
                yield row
                continue
            above: dict[int, tuple[TableCell, int]] = carried if markup.group_id == group_id else {}
            carried = {column: (cell, left - 1) for column, (cell, left) in above.items() if left > 1}
            group_id = markup.group_id
            row = Row(index, [], [], markup.group)
            for node in markup.cells:
                while len(row.cells) in above:
                    row.cells.append(above[len(row.cells)][0])
                self._place(node, row, carried)
            for column in range(len(row.cells), max(above, default=-1) + 1):
                row.cells.append(above[column][0] if column in above else TableCell(self, None, index, column))
            slots += len(row.cells)
            # What wide spans have yet to fill is counted now, since laying it out would take minutes.
            ahead = self._height - index - 1 if len(carried) > len(above) + _WIDE else 0
            if slots + (ahead and sum(min(left, ahead) for _, left in carried.values())) > self.reader.limits.cells:
                raise self._too_large()
            yield row

    def _plain_row(self, index: int, markup: Markup) -> Row | None:
        """Most rows have no cell that spans or hides, and need no laying out."""
        nodes = markup.cells
        if not self.reader.styles.is_empty or not all(map(_is_neutral, filter(None, map(_ATTRIBUTES, nodes)))):
            return None
        cells = [TableCell(self, node, index, column, node.tag_id == TH) for column, node in enumerate(nodes)]
        return Row(index, cells, cells, markup.group)

    def _place(self, node: LexborNode, row: Row, carried: dict[int, tuple[TableCell, int]]) -> None:
        tag, attributes, column = node.tag or "", node.attributes, len(row.cells)
        declared = self.reader.styles.declared(node, tag, attributes)
        if not (attributes or declared):
            cell = TableCell(self, node, row.index, column, tag == "th")
        elif absent(attributes, declared):
            return
        else:
            if node.tag not in ("td", "th") and "aria-colindex" in attributes:
                gap = range(column, min(_span(attributes["aria-colindex"]), 1000) - 1)
                row.cells += (TableCell(self, None, row.index, at) for at in gap)
                column = len(row.cells)
            header = tag == "th" or attributes.get("role") in ("columnheader", "rowheader")
            cell = TableCell(
                self, None if unseen(attributes, declared) and not header else node, row.index, column, header
            )
            if declared and is_inkless(tag, declared):
                cell.text = cell.read()
            cell.width = min(_span(attributes.get("colspan") or attributes.get("aria-colspan")) or 1, 1000)
            height = _span(attributes.get("rowspan") or attributes.get("aria-rowspan"))
            if height != 1:
                left = min(height, 65534) - 1 if height else sys.maxsize
                carried.update((column + offset, (cell, left)) for offset in range(cell.width))
        row.own.append(cell)
        row.cells += [cell] * cell.width

    def _too_large(self) -> SourceError:
        return SourceError(self.reader.limits.passed("cells", f"table {self.label} has too many cells with its spans"))


def _is_neutral(attributes: Attributes) -> bool:
    return _NEUTRAL.issuperset(attributes) and not is_special(attributes.get("class") or "")


def _span(text: str | None) -> int:
    found = _SPAN.match(text) if text else None
    return int(found[1]) if found else 1
