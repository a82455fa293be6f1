"""A table and its cells, laid out in slots, by the HTML table model."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, islice, repeat
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from loader.errors import SourceError
from loader.page.content import Content
from loader.page.lines import Line
from loader.page.reader import LineReader
from loader.page.span import Link, Span, TextSpan, links_of
from loader.page.style import absent, is_inkless, unseen
from loader.page.tables.regular import are_neutral, regular_cells
from loader.page.tidying import tidy
from loader.page.tree import TD, TH, TR

_WIDE = 100  # columns
_HEADER_ROWS = 4
_SPAN = re.compile(r"\s*\+?0*(\d{1,9})")
_CELLS = {TD, TH}
_GROUP_ORDER = {"thead": 0, "tbody": 1, "tfoot": 2}
_BROKEN_WORD = re.compile(r"(?<=[^\W\d])-\n(?=[^\W\d])")
_LABEL_ATTRIBUTES = ("data-label", "data-th", "data-title", "data-header")


def stated_label(cell: LexborNode) -> str:
    """The label that a style sheet shows before a cell on small screens."""
    attributes = cell.attributes
    for name in _LABEL_ATTRIBUTES:
        if label := attributes.get(name):
            return tidy(label).rstrip(" :：")
    return ""


class TableCell(Span):
    """Its text is read at once, and its lines, links and type face when they are asked for."""

    __slots__ = ("_content", "header", "node", "owner", "width")

    def __init__(
        self,
        owner: "Table",
        node: LexborNode | None,
        row: int,
        column: int,
        header: bool = False,
        text: str | None = None,
    ) -> None:
        """`text` is given where it has been read with those of the other cells."""
        self.owner = owner
        self.node = node
        self.header = header
        self.table = owner.label
        self.row = row
        self.column = column
        self.width = 1
        self._content: Content | None = None
        if text is not None:
            self.text = text
            return
        child = node.first_child if node is not None else None
        if child is not None and child.next is None and (text := child.text_content) is not None:
            self.text = text if text.isalnum() and text.isascii() else tidy(text)
        elif node is None or (child is None and node.tag != "img"):
            self.text = ""
        else:
            self.text = (child is not None and owner.reader.plain_text(node)) or self.read()
        if len(self.text) > owner.longest:
            self._check_length()

    def _check_length(self) -> None:
        limits = self.owner.reader.limits
        lines = (item.text for item in self._content.items if isinstance(item, Line)) if self._content else [self.text]
        if (length := sum(map(len, lines))) > limits.text:
            place = f"the cell at row {self.row}, column {self.column} of table {self.table}"
            raise SourceError(limits.passed("text", f"{place} has {length:,} characters"))

    def read(self) -> str:
        """Its text, with no short cut."""
        shown = self._line_texts() or self._drawn()
        return _BROKEN_WORD.sub("-", "\n".join(shown)) if len(shown) > 1 else "".join(shown)

    def _line_texts(self) -> list[str]:
        """Those of its `lines`. An inner cell that has not been read has one line at most, and knows its text."""
        texts = []
        for item in self.content.items:
            if isinstance(item, Line):
                texts.append(item.text)
            elif not (inner := self.owner.others[item.mem_id]).hidden:
                is_preformatted = inner.reader.style(item).preformatted
                for cell in (cell for row in inner.rows for cell in row.own):
                    texts += cell._line_texts() if cell._content or is_preformatted else [cell.text]
        return list(filter(None, texts))

    def _drawn(self) -> list[str]:
        """What its pictures say. A tick beside one that has words only adorns it."""
        texts = [run.text for run in self.content.pictures if run.text]
        return [text for text in texts if text not in ("✓", "✗")] or texts

    @property
    def content(self) -> Content:
        if self._content is None:
            self._content = Content() if self.node is None else self.owner.reader.content(self.node)
        return self._content

    @property
    def lines(self) -> list[Line]:
        """With the lines of any table inside."""
        lines = []
        for item in self.content.items:
            if isinstance(item, Line):
                lines += [item] if item.text else []
            elif not (inner := self.owner.others[item.mem_id]).hidden:
                lines += (line for row in inner.rows for cell in row.own for line in cell.lines)
        return lines

    @property
    def nests(self) -> bool:
        return self._content is not None and not all(isinstance(item, Line) for item in self._content.items)

    @property
    def holds_records(self) -> bool:
        """Whether all its text is that of tables with headers of their own, which are read as tables."""
        items = self._content.items if self._content else ()
        inner = [self.owner.others[item.mem_id].shown for item in items if not isinstance(item, Line)]
        headed = (
            len(rows) > 1 and all(cell.header for cell in rows[0].filled) and rows[0].filled[1:] for rows in inner
        )
        return 0 < len(inner) == len(items) and all(headed)

    @property
    def stated_label(self) -> str:
        return "" if self.node is None else stated_label(self.node)

    @property
    def controls(self) -> int:
        return self._content.controls if self._content else 0

    @property
    def pictured(self) -> bool:
        return bool(self.text) and self._content is not None and not self.lines

    @property
    def links(self) -> Sequence[Link]:
        return links_of([run for line in self.lines for run in line.runs] + self.content.pictures, self)

    @property
    def has_markup(self) -> bool:
        """Whether there is an element in it. Most cells have none, and their lines need not be read to know more."""
        return self.node is not None and next(self.node.iter(), None) is not None

    @property
    def _first_holder(self) -> LexborNode | None:
        return super()._first_holder if self.has_markup else self.node if self.text else None

    @property
    def linked(self) -> bool:
        return self.has_markup and all(line.linked for line in self.lines) and bool(self.links)

    @property
    def weight(self) -> float:
        lines = self.lines
        return lines[0].weight if lines else 0.0

    @property
    def bold(self) -> bool:
        lines = self.lines
        return self.header or (bool(lines) and all(run.style.bold for run in lines[0].worded))

    @property
    def element(self) -> LexborNode | None:
        return self.node

    @property
    def text_lines(self) -> Sequence[TextSpan]:
        return [TextSpan(line, self, -1) for line in self.lines]


def cell_of(line: TextSpan) -> TableCell | None:
    """A line knows the cell that it stands in only as a span."""
    return line.cell if isinstance(line.cell, TableCell) else None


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
        self._markup, self._is_as_written = markup or self._html_rows, markup is None

    @cached_property
    def hidden(self) -> bool:
        return self._hidden is not None and self._hidden(self.node)

    @cached_property
    def nests(self) -> bool:
        """Whether it has a table inside. For a `<table>`, numbering has filled this in."""
        return self.node.css_first("td table") is not None

    def head(self, height: int) -> "Table":
        """Its first rows, as a table."""
        head = Table(self.label, self.node, self.reader, self.others, markup=lambda: islice(self._markup(), height))
        head.nests = self.nests
        return head

    @cached_property
    def rows(self) -> list[Row]:
        rows = self._regular_rows() or list(self._lay_out())
        # A note that spans "99" columns makes no columns of its own.
        width = max([row.own[-1].column or 0 for row in rows if row.own], default=-1) + 1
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
        rows = [row for row in self.rows if row.own and (row.own[0].text or any(cell.text for cell in row.own))]
        filters = [row for row in rows[1:_HEADER_ROWS] if _has_filters(row) and not _has_filters(rows[-1])]
        return [row for row in rows if row not in filters] if len(filters) == 1 else rows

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

    def _groups(self) -> list[LexborNode]:
        groups = [child for child in self.node.iter() if child.tag in _GROUP_ORDER]
        # Only the first `<thead>` is shown on top; later ones head their own sections.
        head = next((group.mem_id for group in groups if group.tag == "thead"), None)
        return sorted(groups, key=lambda group: 0 if group.mem_id == head else max(1, _GROUP_ORDER[group.tag or ""]))

    def _regular_rows(self) -> list[Row]:
        """All its rows, or none where any has to be laid out."""
        if not (self._is_as_written and self.reader.styles.is_empty) or self.nests:
            return []
        rows: list[Row] = []
        for group in self._groups():
            found, tag = regular_cells(group), group.tag or ""
            if found is None or max(map(len, filter(None, found.texts)), default=0) > self.longest:
                return []
            numbers = chain.from_iterable(map(repeat, count(len(rows)), found.widths))
            columns = chain.from_iterable(map(range, found.widths))
            cells = map(TableCell, repeat(self), found.nodes, numbers, columns, found.are_headers, found.texts)
            for index, width in enumerate(found.widths, len(rows)):
                own = list(islice(cells, width))
                rows.append(Row(index, own, own, tag))
        return rows

    def _html_rows(self) -> Iterator[Markup]:
        for group in self._groups():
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
        if not self.reader.styles.is_empty or not are_neutral(nodes):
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


def _has_filters(row: Row) -> bool:
    """Each of its texts is by a box to fill in, and they say the same."""
    cells = row.filled
    return all(cell.controls for cell in cells) and 2 * len({cell.text for cell in cells}) <= len(cells)


def _span(text: str | None) -> int:
    found = _SPAN.match(text) if text else None
    return int(found[1]) if found else 1
