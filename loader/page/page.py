"""One page: its numbered tables, and the grids that it could be read as."""

from collections.abc import Container, Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise

from loader.limits import Limits
from loader.page import subject
from loader.page.cards import Cards
from loader.page.document import Document
from loader.page.flow import Flow
from loader.page.grid import Cell, Field, Fragment, Grid, Lexis, Record, Title
from loader.page.lines import LineReader
from loader.page.look import Zone
from loader.page.nesting import check_nesting
from loader.page.pairs import Entry, fragments
from loader.page.parsing import Parser
from loader.page.spots import Spots
from loader.page.tables.continuation import borrowed_header
from loader.page.tables.glance import is_headed, plain_rows
from loader.page.tables.kinds import TableKind, kind_of
from loader.page.tables.numbering import number_tables
from loader.page.tables.shapes import Guide, Reading, guided, readings
from loader.page.tables.table import Row, Table
from loader.page.tables.untagged import untagged
from loader.page.titles import Outline
from loader.page.window import Weighty, Window

_MOST_WINDOWS = 30
_USUAL = Limits()


class Page:
    """Everything is worked out when first asked for, since most tables of most pages match nothing."""

    def __init__(
        self, html: str, lexis: Lexis, *, parser: Parser = "lexbor", url: str | None = None, limits: Limits = _USUAL
    ) -> None:
        markup = html.encode(errors="replace")  # the parser takes UTF-8, and bytes are the quicker to search
        check_nesting(markup, limits)
        self.document = Document(markup, parser, url)
        self._lexis = lexis
        self._reader = LineReader(self.document.tree, limits)
        self._by_node = number_tables(self.document.tree, self._reader)
        self.tables = list(self._by_node.values())
        self._before = {table: before for before, table in pairwise(self.tables)}
        self._readings: dict[Table, list[Reading]] = {}
        self._extents: dict[Table, range] = {}
        self._outlines: dict[Zone, Outline] = {}
        self._windows: dict[tuple[Table, Table], tuple[Flow, Window]] = {}
        self._weighty = Weighty(self.document.tree, self._reader)
        self.kind = cache(kind_of)
        self._by_label = {table.label: table for table in self.tables}

    def release(self) -> None:
        """Make it unusable. Its cells and tables refer to each other, and Python frees them sooner once they do not."""
        for reading in (one for found in self._readings.values() for one in found):
            for grid in reading.grids:
                grid.records.clear()
        for holder in (*self.tables, self):
            vars(holder).clear()

    def language(self, label: str = "") -> str | None:
        """That of a table, else of the page."""
        return self.document.language(self._by_label[label].node if label in self._by_label else None)

    @cached_property
    def spots(self) -> Spots:
        return Spots(self.document.tree.body)

    def table_of(self, spot: int) -> Table | None:
        node = self.spots.table_of(spot)
        return self._by_node[node.mem_id] if node else None

    def holds_no_labels(self, table: Table) -> bool:
        """Whether its own cells are left out of cards and of the page's record."""
        return is_headed(table.node) or (self._is_closed(table) and not self._may_be_pairs(table))

    def first_readings(self, table: Table, rows: int) -> list[Reading]:
        """Of its first rows alone, and with no titles: enough to tell why it fits nothing."""
        if plain := plain_rows(table.node, rows):
            fields = [Field(number, (text,) if text else ()) for number, text in enumerate(plain[0])]
            records = [Record(table.label, None, list(map(Cell, texts))) for texts in plain[1:]]
            return [Reading([Grid(table.label, "rows", fields, records)])]
        head = table.head(rows)
        return readings(head, kind_of(head), self._lexis, tuple, tuple)

    def readings(self, table: Table) -> list[Reading]:
        if table not in self._readings:
            kind: TableKind = self.kind(table)
            self._readings[table] = readings(
                table, kind, self._lexis, cache(lambda: self.titles(table)), lambda: self._borrow(table)
            )
        return self._readings[table]

    def guided(self, table: Table, guide: Guide) -> list[Reading]:
        return guided(table, guide, self._lexis, cache(lambda: self.titles(table)))

    def titles(self, table: Table) -> list[Title]:
        """Nearest first: the caption, the text around, the headings over it, the page's title."""
        zone = self._reader.look(table.node).zone
        header = found[0].header if (found := self._readings.get(table)) else ()
        first = header[0].own[0].owner if header else table
        caption = [Title(line.text, "caption") for line in table.caption or first.caption]
        caption += (Title(text, "caption") for text in self.document.labels_of(first.node))
        return [*caption, *self._titles_around(first, table, zone), *self._page_titles]

    def extent(self, table: Table) -> range:
        """Where a table stands in the page's flow."""
        return self._extents.get(table) or self.flow.extent(table)

    def untagged_tables(self) -> list[Table]:
        """Tables made of other elements, labelled "grid-1" and so on."""
        found: list[Table] = []
        taken: set[int] = set()
        for node, rows, extent in untagged(self.document.tree, self.flow, self._lexis):
            if taken.isdisjoint(extent):
                taken.update(extent)
                found.append(Table(f"grid-{len(found) + 1}", node, self._reader, self._by_node, markup=rows.copy))
                self._extents[found[-1]] = extent
        return found

    def cards(self, taken: Container[int], wanted: Sequence[str] = ()) -> Iterator[Grid]:
        """Loose grids over the lines that are not `taken`. With folded words `wanted`, most cards must have one."""
        return Cards(self.flow, self._free(taken), self._lexis, self._page_titles, wanted).grids()

    def fragments(self, taken: Container[int]) -> list[Fragment]:
        return fragments(self._free(taken, pairs=True), self._reader, self._lexis)

    def names(self, position: int) -> list[Fragment]:
        """What a record whose values start at a position could be called."""
        return subject.names(self.flow, position, self.document.title, self.document.shared_title)

    def titles_at(self, position: int) -> list[Title]:
        return [*self._outline("aside").chain(position), *self._page_titles]

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.document.tree.body, self._reader, self._by_node, self.kind)

    @cached_property
    def _page_titles(self) -> list[Title]:
        return [Title(self.document.title, "page")] if self.document.title else []

    def _outline(self, zone: Zone) -> Outline:
        if zone not in self._outlines:
            self._outlines[zone] = Outline(self.flow, zone)
        return self._outlines[zone]

    def _titles_around(self, first: Table, last: Table, zone: Zone) -> list[Title]:
        flow, window = self._window(first, last)
        if window:
            outline = Outline(flow, zone, whole=lambda: self._outline(zone))
            extent = range(flow.extent(first).start, flow.extent(last).stop)
            if window.weight is None or outline.reaches(extent.start, window.weight):
                return outline.around(extent)
        return self._outline(zone).around(range(self.extent(first).start, self.extent(last).stop))

    def _window(self, first: Table, last: Table) -> tuple[Flow, Window | None]:
        """The part of the flow about some tables, unless the whole has been read or would now cost less."""
        if "flow" in vars(self) or self._extents or len(self._windows) >= _MOST_WINDOWS:
            return self.flow, None
        if (first, last) not in self._windows:
            window = Window(first.node, last.node, self._weighty)
            self._windows[first, last] = (
                Flow(self.document.tree.body, self._reader, self._by_node, self.kind, window),
                window,
            )
        return self._windows[first, last]

    def _borrow(self, table: Table) -> Sequence[Row]:
        before = self._before.get(table)
        found = self._readings.get(before) if before else None
        if not (before and found):
            return ()
        return borrowed_header(table, before, found[0], self.kind(table), lambda: self._window(before, table)[0])

    def _free(self, taken: Container[int], pairs: bool = False) -> list[Entry]:
        """The lines outside menus, footers, and tables whose header has already said what their cells are."""
        closed = cache(lambda table: self._is_closed(table) and not (pairs and self._may_be_pairs(table)))
        return [
            entry
            for entry in self.flow.entries
            if entry.line.text and entry.position not in taken and entry.line.look.zone != "margin"
            if not (entry.cell and closed(entry.cell.owner))
        ]

    def _may_be_pairs(self, table: Table) -> bool:
        """Its first row was taken for a header only because it starts with a term."""
        cells = table.shown[0].filled
        return (
            table.width == len(cells) == 2
            and not cells[1].bold
            and self._lexis.is_label(cells[0].text)
            and not self._lexis.is_term(cells[1].text)
        )

    def _is_closed(self, table: Table) -> bool:
        if self.kind(table) == "menu":
            return True
        found = self.readings(table)
        return bool(found) and bool(found[0].header) and sum(len(grid.records) for grid in found[0].grids) > 1
