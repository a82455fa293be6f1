"""One page: its numbered tables, and the grids that it could be read as."""

from collections.abc import Container, Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise

from loader.page import divs, subject
from loader.page.cards import Cards
from loader.page.continuation import borrowed_header
from loader.page.document import Document
from loader.page.flow import Flow
from loader.page.glance import Glance, glance
from loader.page.grid import Fragment, Grid, Lexis, Title
from loader.page.kinds import TableKind, kind_of
from loader.page.lines import LineReader
from loader.page.look import Zone
from loader.page.numbering import number_tables
from loader.page.pairs import Entry, fragments
from loader.page.parsing import Parser
from loader.page.shapes import Guide, Reading, guided, readings
from loader.page.table import Row, Table
from loader.page.titles import Outline


class Page:
    """Everything is worked out when first asked for, since most tables of most pages match nothing."""

    def __init__(self, html: str, lexis: Lexis, *, parser: Parser = "lexbor", url: str | None = None) -> None:
        self.document = Document(html, parser, url)
        self._lexis = lexis
        self._reader = LineReader(self.document.tree)
        self._by_node = number_tables(self.document.tree, self._reader)
        self.tables = list(self._by_node.values())
        self._before = {table: before for before, table in pairwise(self.tables)}
        self._readings: dict[Table, list[Reading]] = {}
        self._extents: dict[Table, range] = {}
        self._outlines: dict[Zone, Outline] = {}
        self._glances: dict[Table, Glance] = {}
        self.kind = cache(kind_of)
        self._by_label = {table.label: table for table in self.tables}

    def language(self, label: str = "") -> str | None:
        """That of a table, else of the page."""
        return self.document.language(self._by_label[label].node if label in self._by_label else None)

    def glance(self, table: Table) -> Glance:
        if table not in self._glances:
            self._glances[table] = glance(table.node)
        return self._glances[table]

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
        extent = range(self.extent(first).start, self.extent(table).stop)
        caption = [Title(line.text, "caption") for line in table.caption or first.caption]
        caption += (Title(text, "caption") for text in self.document.labels_of(first.node))
        return [*caption, *self._outline(zone).around(extent), *self._page_titles]

    def extent(self, table: Table) -> range:
        """Where a table stands in the page's flow."""
        return self._extents.get(table) or self._flow.extent(table)

    def untagged_tables(self) -> list[Table]:
        """Tables made of other elements, labelled "grid-1" and so on."""
        found: list[Table] = []
        taken: set[int] = set()
        for node, rows, extent in divs.untagged(self.document.tree, self._flow, self._lexis):
            if taken.isdisjoint(extent):
                taken.update(extent)
                found.append(Table(f"grid-{len(found) + 1}", node, self._reader, self._by_node, markup=rows.copy))
                self._extents[found[-1]] = extent
        return found

    def cards(self, taken: Container[int]) -> Iterator[Grid]:
        """Loose grids over the lines that are not `taken`."""
        return Cards(self._flow, self._free(taken), self._lexis, self._page_titles).grids()

    def fragments(self, taken: Container[int]) -> list[Fragment]:
        return fragments(self._free(taken, pairs=True), self._reader, self._lexis)

    def names(self, position: int) -> list[Fragment]:
        """What a record whose values start at a position could be called."""
        return subject.names(self._flow, position, self.document.title, self.document.shared_title)

    def titles_at(self, position: int) -> list[Title]:
        return [*self._outline("aside").chain(position), *self._page_titles]

    @cached_property
    def _flow(self) -> Flow:
        return Flow(self.document.tree.body, self._reader, self._by_node, self.kind)

    @cached_property
    def _page_titles(self) -> list[Title]:
        return [Title(self.document.title, "page")] if self.document.title else []

    def _outline(self, zone: Zone) -> Outline:
        if zone not in self._outlines:
            self._outlines[zone] = Outline(self._flow, zone)
        return self._outlines[zone]

    def _borrow(self, table: Table) -> Sequence[Row]:
        before = self._before.get(table)
        found = self._readings.get(before) if before else None
        return borrowed_header(table, before, found[0], lambda: self._flow) if before and found else ()

    def _free(self, taken: Container[int], pairs: bool = False) -> list[Entry]:
        """The lines outside menus, footers, and tables whose header has already said what their cells are."""
        closed = cache(lambda table: self._is_closed(table) and not (pairs and self._may_be_pairs(table)))
        return [
            entry
            for entry in self._flow.entries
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
