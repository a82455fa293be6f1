"""A whole page as one sequence of lines, in reading order."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from selectolax.lexbor import LexborNode

from loader.page.inline_cards import as_cards
from loader.page.lines import Line
from loader.page.reader import LineReader
from loader.page.span import TextSpan
from loader.page.tables.kinds import TableKind, is_headed
from loader.page.tables.signs import items_of
from loader.page.tables.table import Table, TableCell, cell_of
from loader.page.tree import lineage
from loader.page.window import Window

# A longer data table is neither a source of titles nor a list of labels, so its lines are left out.
_MAX_ROWS_READ = 100
_TABLE_START = Line("", [])


class Flow:
    """`lines` has an empty line where each data table starts, and for each horizontal rule."""

    def __init__(
        self,
        body: LexborNode | None,
        reader: LineReader,
        tables: Mapping[int, Table],
        kind: Callable[[Table], TableKind],
        window: Window | None = None,
    ) -> None:
        """With a window it has only the lines that the titles of that window's table may come from."""
        self._window = window
        self.reader, self.kind = reader, kind
        self.lines: list[TextSpan] = []
        self.candidates: dict[str, list[int]] = {}  # by zone, the lines that may be titles; outlines fill it in
        self._tables = tables
        self._extents: dict[Table, range] = {}
        self._holders: dict[Table, TableCell | None] = {}
        self._starts: dict[int, Table] = {}
        self._add(reader.content(body, window).items if body else (), None)

    def extent(self, table: Table) -> range:
        """Where a table's lines are. One that is not in the flow takes the place of the nearest around it."""
        around = (self._tables.get(node.mem_id) for node in lineage(table.node))
        return next((self._extents[one] for one in around if one and one in self._extents), range(0))

    def table_at(self, position: int) -> Table:
        """The table that starts at a position, or whose cell or caption has the line there."""
        cell = cell_of(self.lines[position])
        return cell.owner if cell else self._starts[position]

    def kind_at(self, position: int) -> TableKind | None:
        if position in self._starts:
            return "data"
        cell = cell_of(self.lines[position]) if position < len(self.lines) else None
        return self.kind(cell.owner) if cell else None

    def cells_around(self, position: int) -> Iterator[TableCell]:
        """Innermost first."""
        if position >= len(self.lines):
            return
        cell = self._holders[self._starts[position]] if position in self._starts else cell_of(self.lines[position])
        while cell is not None:
            yield cell
            cell = self._holders[cell.owner]

    def _add(self, items: Iterable[Line | LexborNode], cell: TableCell | None) -> None:
        for item in items:
            if isinstance(item, Line):
                for line in as_cards(item):
                    self.lines.append(TextSpan(line, cell, len(self.lines)))
                continue
            table, start = self._tables[item.mem_id], len(self.lines)
            self._holders[table] = cell
            # Its header says what its cells are, so they are neither titles nor labels, and need not be read.
            closed = is_headed(item) and not table.nests
            data = closed or self.kind(table) == "data"
            if data:
                self._starts[start] = table
                self.lines.append(TextSpan(_TABLE_START, None, start))
            needless = closed or (data and self._window is not None and item.mem_id not in self._window.around)
            if not (table.hidden or needless or (data and len(table.rows) > _MAX_ROWS_READ)):
                for line in table.caption:
                    if data:
                        self._starts[len(self.lines)] = table
                    self._add([line], None if data else cell)
                for row in table.rows:
                    for held, inner in items_of(row):
                        self._add(held, inner)
            self._extents[table] = range(start, len(self.lines))
