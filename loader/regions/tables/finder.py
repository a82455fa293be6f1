"""The readings of a page's tables, and the lines that the tables leave to the other finders."""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise

from loader.annotate.headers import read_header
from loader.annotate.index import Index
from loader.annotate.recognizers import DAY
from loader.page.outline import Title
from loader.page.page import Page
from loader.page.span import Span, TextSpan
from loader.page.tables.kinds import is_headed, kind_of, plain_rows
from loader.page.tables.table import Row, Table, TableCell
from loader.regions.dated import with_whole_days
from loader.regions.links import with_links
from loader.regions.region import Field, Record, Region
from loader.regions.tables.continuation import borrowed_header, is_copy
from loader.regions.tables.grain import compares_things
from loader.regions.tables.headers import is_marked
from loader.regions.tables.shapes import Guide, Reading, guided, readings
from loader.regions.tables.splitting import split_columns
from loader.regions.tables.untagged import untagged
from loader.text import has_digit
from loader.values import Kind, guess_kind, is_partial_date

_DATED_ROWS = 8
_NEAR_TABLES = 4


class TableFinder:
    def __init__(self, page: Page, index: Index) -> None:
        self.page, self._index = page, index
        self._before = {table: before for before, table in pairwise(page.tables)}
        self._layouts: dict[Table, list[Reading]] = {}
        self._readings: dict[Table, list[Reading]] = {}
        self._heads: list[Table] = []

    def release(self) -> None:
        """Regions and their tables refer to each other, and Python frees them sooner once they do not."""
        for found in (*self._layouts.values(), *self._readings.values()):
            for region in (region for reading in found for region in reading.regions):
                region.records.clear()
        for holder in (*self._heads, self):
            vars(holder).clear()

    def layouts(self, table: Table) -> list[Reading]:
        """The ways in which its cells could make records, likeliest first."""
        if table not in self._layouts:
            titles = cache(lambda: self._titles(table))
            kind = self.page.kind(table)
            self._layouts[table] = readings(table, kind, self._index, titles, lambda: self._borrow(table))
        return self._layouts[table]

    def readings(self, table: Table) -> list[Reading]:
        """Its layouts, with the values inside cells and behind links as fields too."""
        if self._index.has_schedules and _is_of_days(table):
            return []  # each cell is a record, which the finder of repeats sees
        if table not in self._readings:
            copies = any(is_copy(table, other) for other in islice(reversed(self._readings), _NEAR_TABLES))
            self._readings[table] = [] if copies else list(map(self._refined, self.layouts(table)))
        return self._readings[table]

    def guided(self, table: Table, guide: Guide) -> list[Reading]:
        return list(map(self._refined, guided(table, guide, self._index, cache(lambda: self._titles(table)))))

    def first_rows(self, table: Table, count: int) -> list[Region]:
        """Its likeliest reading, of its first rows alone and with no titles: enough to tell why it fits nothing."""
        if plain := plain_rows(table.node, count):
            fields = [Field(number, (text,) if text else ()) for number, text in enumerate(plain[0])]
            records = [Record(table.label, None, list(map(Span, texts))) for texts in plain[1:]]
            return [Region(table.label, "rows", fields, records)]
        head = table.head(count)
        self._heads.append(head)
        found = readings(head, kind_of(head), self._index, tuple, tuple)
        return found[0].regions if found else []

    def untagged(self) -> list[Table]:
        """Tables made of other elements, labelled "grid-1" and so on."""
        page = self.page
        found: list[Table] = []
        taken: set[int] = set()
        for node, rows, extent in untagged(page.document.tree, page.flow, self._index):
            if taken.isdisjoint(extent):
                taken.update(extent)
                label = f"grid-{len(found) + 1}"
                found.append(Table(label, node, page.reader, page.by_node, markup=rows.copy, extent=extent))
        return found

    def lines_outside(self, taken: Container[int], *, pairs: bool = False) -> list[TextSpan]:
        """The lines outside menus, footers, and tables whose header has already said what their cells are.

        With `pairs`, a table is open if its first row may be a label with its value.
        """
        closed = cache(lambda table: self._is_closed(table) and not (pairs and self._may_be_pairs(table)))
        return [
            line
            for line in self.page.flow.lines
            if line.text and line.position not in taken and line.style.zone != "margin"
            if not (isinstance(line.cell, TableCell) and closed(line.cell.owner))
        ]

    def holds_no_labels(self, table: Table) -> bool:
        """Whether its own cells are left out of cards and of the page's record."""
        return is_headed(table.node) or (self._is_closed(table) and not self._may_be_pairs(table))

    def _refined(self, reading: Reading) -> Reading:
        regions = []
        for region in reading.regions:
            region = with_whole_days(region) if self._index.has_schedules and region.shape == "rows" else region
            splits = split_columns(region, self._index) if region.records else []
            regions.append(replace(self._linked(region), splits=[self._linked(split) for split in splits]))
        return Reading(regions, reading.header)

    def _linked(self, region: Region) -> Region:
        """A column that is headed by the term of an address gives its links by itself."""
        headers = (read_header(field.header, self._index) for field in region.fields if self._index.links)
        headed = {said.key for header in headers if header.exact for said in header.said}
        is_served = all(recognizer.meaning.iri in headed for recognizer in self._index.links)
        return region if is_served or region.shape == "cross" else with_links(region, self._index)

    def _titles(self, table: Table) -> list[Title]:
        layouts = self._layouts.get(table)
        header = layouts[0].header if layouts else ()
        return self.page.titles(table, header[0].own[0].owner if header else table)

    def _borrow(self, table: Table) -> Sequence[Row]:
        before = self._before.get(table)
        found = self._layouts.get(before) if before else None
        if not (before and found):
            return ()
        page = self.page
        return borrowed_header(table, before, found[0], page.kind(table), lambda: page.flow_around(before, table)[0])

    def _may_be_pairs(self, table: Table) -> bool:
        """Its first row was taken for a header only because it starts with a term."""
        cells = table.shown[0].filled
        if not table.width == len(cells) == 2 or cells[1].bold:
            return False
        return self._index.is_label(cells[0].text) and not self._index.is_term(cells[1].text)

    def _is_closed(self, table: Table) -> bool:
        if self.page.kind(table) == "menu":
            return not any(self._index.is_telling(cell.text) for row in table.shown[:5] for cell in row.filled)
        found = self.layouts(table)
        if not found or not found[0].header:
            return bool(found) and compares_things(found[0].regions[0])
        is_dated = found[0].regions[0].doubtful and any(
            guess_kind(cell.text) is Kind.DATE or is_partial_date(cell.text) for cell in found[0].header[-1].filled
        )
        is_dated = is_dated or (self._index.has_schedules and (_is_of_years(table) or _is_of_days(table)))
        if not is_marked(found[0].header[-1]) and _recurs_below(found[0].header[-1], table):
            return False
        return not is_dated and sum(len(region.records) for region in found[0].regions) > 1


def _is_of_years(table: Table) -> bool:
    """Each column lists the days of the year that heads it."""
    head, *rest = table.shown[:2]
    are_years = all(len(cell.text) == 4 and cell.text.isdecimal() for cell in head.filled)
    return are_years and any(is_partial_date(cell.text) for row in rest for cell in row.filled)


def _recurs_below(header: Row, table: Table) -> bool:
    """A first row is a record after all where one of its links recurs in its column, as "Opinion" may."""
    below = table.rows[header.index + 1 : header.index + 6]
    links = (cell for cell in header.filled if cell.linked)
    return any(row.cells[cell.column or 0].text == cell.text for cell in links for row in below)


def _is_of_days(table: Table) -> bool:
    """Its first row is days, and so are most of its other cells but for remarks."""
    if not table.shown or len(table.shown[0].filled) < 2:
        return False
    first, *rest = table.shown[:_DATED_ROWS]
    below = [cell for row in rest for cell in row.filled if has_digit(cell.text)]
    are_days = all(DAY.matches(cell.text) and not cell.header for cell in first.filled)
    return are_days and 2 * sum(DAY.matches(cell.text) for cell in below) > len(below)
