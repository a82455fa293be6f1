"""One page: its numbered tables, and the grids that it could be read as."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cache, cached_property
from urllib.parse import urljoin

from selectolax.lexbor import LexborNode

from loader.page import divs, subject
from loader.page.boxes import repeated
from loader.page.cards import Cards
from loader.page.flow import Flow
from loader.page.glance import Glance, glance
from loader.page.grid import Fragment, Grid, Lexis, Title
from loader.page.kinds import TableKind, kind_of
from loader.page.lines import LineReader
from loader.page.look import Zone, absent
from loader.page.marks import tidy
from loader.page.pagination import next_pages
from loader.page.pairs import Entry, fragments
from loader.page.parsing import Parser, parse
from loader.page.shapes import Reading, readings
from loader.page.structured import Thing, things
from loader.page.table import Markup, Row, Table
from loader.page.titles import Outline
from loader.text import split_name

_COMMENTED_TABLE = re.compile(r"<!--(?:(?!-->).){0,2000}?<table\b", re.I | re.S)
_NAMES = re.compile(r""" (?:class|itemprop|data-label)=["']?([^"'<>]{1,200})""")
_PLAIN_ID = re.compile(r"[\w:.-]+").fullmatch
_WRAPPERS = 6
_LITTLE_TEXT = 400


class Page:
    """Everything is worked out when first asked for, since most tables of most pages match nothing."""

    def __init__(self, html: str, lexis: Lexis, *, parser: Parser = "lexbor", url: str | None = None) -> None:
        self._html, self._lexis, self._url = html, lexis, url
        self._tree = parse(html, parser)
        self._reader = LineReader(self._tree)
        self._by_node: dict[int, Table] = {}
        self._readings: dict[Table, list[Reading]] = {}
        self._extents: dict[Table, range] = {}
        self._outlines: dict[Zone, Outline] = {}
        self._glances: dict[Table, Glance] = {}
        self._before: dict[Table, Table] = {}
        self.kind = cache(kind_of)
        self.tables = self._number_tables()
        self._by_label = {table.label: table for table in self.tables}

    @cached_property
    def title(self) -> str:
        node = self._tree.css_first("title:not(svg title)")
        return tidy(node.text()) if node else ""

    def language(self, label: str = "") -> str | None:
        """The one declared nearest to a table, else the page's."""
        node = self._by_label[label].node if label in self._by_label else self._tree.body
        while node is not None and node.is_element_node:
            if declared := node.attributes.get("lang") or node.attributes.get("xml:lang"):
                return declared
            node = node.parent
        return self._meta('meta[http-equiv="content-language" i]') or None

    @cached_property
    def text(self) -> str:
        """All the text of the body, a line for each text node. Cheap, and good only for ruling things out."""
        return self._tree.body.text(separator="\n") if self._tree.body else ""

    @cached_property
    def link_texts(self) -> list[str]:
        """Of the links that label nothing, as those in a header cell or in bold may."""
        links = self._tree.css(
            "a[href]:not(th a, dt a, td:first-child:not(:last-child) > a, b a, [role=columnheader] a)"
        )
        return [link.text().strip() for link in links]

    @cached_property
    def class_names(self) -> list[str]:
        """As words, with the itemprops."""
        return [split_name(name) for names in set(_NAMES.findall(self._html)) for name in names.split()]

    def glance(self, table: Table) -> Glance:
        if table not in self._glances:
            self._glances[table] = glance(table.node)
        return self._glances[table]

    def absolute(self, target: str) -> str:
        try:
            return urljoin(self._base, target.strip())
        except ValueError:
            return target

    def readings(self, table: Table) -> list[Reading]:
        if table not in self._readings:
            kind: TableKind = self.kind(table)
            self._readings[table] = readings(
                table, kind, self._lexis, cache(lambda: self.titles(table)), lambda: self._borrow(table)
            )
        return self._readings[table]

    def titles(self, table: Table) -> list[Title]:
        """Nearest first: the caption, the text around, the headings over it, the page's title."""
        zone = self._reader.look(table.node).zone
        header = found[0].header if (found := self._readings.get(table)) else ()
        first = header[0].own[0].owner if header else table
        extent = range(self.extent(first).start, self.extent(table).stop)
        caption = [Title(line.text, "caption") for line in table.caption or first.caption]
        caption += (Title(text, "caption") for text in self._labels_of(first.node))
        return [*caption, *self._outline(zone).around(extent), *self._page_titles]

    def extent(self, table: Table) -> range:
        """Where a table stands in the page's flow."""
        return self._extents.get(table) or self._flow.extent(table)

    def untagged_tables(self) -> list[Table]:
        """Tables made of other elements, labelled "grid-1" and so on."""
        found: list[Table] = []
        taken: set[int] = set()
        for node, rows, extent in self._untagged():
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
        return subject.names(self._flow, position, self.title, tidy(self._meta('meta[property="og:title"]')))

    def titles_at(self, position: int) -> list[Title]:
        return [*self._outline("aside").chain(position), *self._page_titles]

    @cached_property
    def things(self) -> list[Thing]:
        return things(self._tree)

    def next_pages(self) -> list[str]:
        return list(dict.fromkeys(map(self.absolute, next_pages(self._tree))))

    def why_empty(self) -> str | None:
        """A likely reason that the page shows a reader data which its HTML does not hold."""
        if _COMMENTED_TABLE.search(self._html):
            return "the page has a table inside an HTML comment, which a script may reveal; save it from a browser"
        if not self._tree.css_first("script:not([type*=json]), frame, iframe"):
            return None
        rows = [len(self.glance(table).top) for table in self.tables]
        unfilled = any(
            count == 1 and table.node.css_first("th") for count, table in zip(rows, self.tables, strict=True)
        )
        bare = sum(len(entry.line.text) for entry in self._flow.entries) < _LITTLE_TEXT
        if self._tree.css_first("script:not([type*=json])") and (
            (unfilled and max(rows) == 1) or (bare and not any(rows))
        ):
            return "the page seems to be built by scripts, which are not run; save it from a browser once it has loaded"
        if self._tree.css_first("frame, iframe[src]") and bare:
            return "the page's content is in a frame; load the frame's own address"
        return None

    @cached_property
    def _flow(self) -> Flow:
        return Flow(self._tree.body, self._reader, self._by_node, self.kind)

    @cached_property
    def _page_titles(self) -> list[Title]:
        return [Title(self.title, "page")] if self.title else []

    @cached_property
    def _base(self) -> str:
        node = self._tree.css_first("base[href]")
        return urljoin(self._url or "", (node.attributes.get("href") or "") if node else "")

    def _outline(self, zone: Zone) -> Outline:
        if zone not in self._outlines:
            self._outlines[zone] = Outline(self._flow, zone)
        return self._outlines[zone]

    def _labels_of(self, table: LexborNode) -> Iterator[str]:
        """What names a table from elsewhere: the caption of its figure, or the tab that opens its panel."""
        node: LexborNode | None = table
        for _ in range(_WRAPPERS):
            if node is None or not node.is_element_node:
                return
            attributes = node.attributes
            names = [f'[id="{name}"]' for name in (attributes.get("aria-labelledby") or "").split() if _PLAIN_ID(name)]
            is_panel = attributes.get("role") == "tabpanel" or "tab-pane" in (attributes.get("class") or "")
            if not names and is_panel and _PLAIN_ID(attributes.get("id") or ""):
                names = [f'a[href="#{attributes["id"]}"], [aria-controls="{attributes["id"]}"]']
            found = [self._tree.css_first(name) for name in names if is_panel or node is table]
            found += [node.css_first("figcaption")] if node.tag == "figure" else []
            yield from (tidy(one.text()) for one in found if one)
            node = node.parent

    def _meta(self, selector: str) -> str:
        node = self._tree.css_first(selector)
        return (node.attributes.get("content") or "") if node else ""

    def _number_tables(self) -> list[Table]:
        counts: Counter[str] = Counter()
        # For each element on the way up from a table: the label of the table around it, and whether it is hidden.
        known: dict[int, tuple[str, bool]] = {}
        previous = None
        for node in self._tree.tags("table"):
            outer, hidden = self._surroundings(node, known)
            counts[outer] += 1
            table = Table(f"{outer}{counts[outer]}", node, self._reader, self._by_node, hidden=hidden)
            known[node.mem_id] = (f"{table.label}.", hidden)
            self._by_node[node.mem_id] = table
            if previous:
                self._before[table] = previous
            previous = table
        return list(self._by_node.values())

    def _surroundings(self, table: LexborNode, known: dict[int, tuple[str, bool]]) -> tuple[str, bool]:
        unknown = []
        node: LexborNode | None = table
        while node is not None and node.tag != "body" and node.is_element_node and node.mem_id not in known:
            unknown.append(node)
            node = node.parent
        outer, hidden = known.get(node.mem_id, ("", False)) if node is not None else ("", False)
        for node in reversed(unknown):
            attributes = node.attributes
            hidden = hidden or absent(attributes, self._reader.styles.declared(node, node.tag or "", attributes))
            known[node.mem_id] = (outer, hidden)
        return outer, hidden

    def _borrow(self, table: Table) -> Sequence[Row]:
        """The header of the table just before, if this one goes on where that one stops."""
        before = self._before.get(table)
        found = self._readings.get(before) if before else None
        if not before or not found or before.width != table.width or before.width < 2:
            return ()
        header = found[0].header
        if not header or (found[0].grids[0].doubtful and found[0].grids[0].records):
            return ()
        ours, theirs = self.extent(table), self.extent(before)
        between = self._flow.entries[theirs.start if ours.start < theirs.stop else theirs.stop : ours.start]
        if any(entry.line.text and not (entry.cell and entry.cell.owner is before) for entry in between):
            return ()
        own_records = header[0].own[0].owner is before and any(grid.records for grid in found[0].grids)
        return () if own_records and not _columns_alike(before.shown[-1], table.shown[0]) else header

    def _untagged(self) -> Iterator[tuple[LexborNode, list[Markup], range]]:
        entries = self._flow.entries
        for node in self._tree.css(divs.ARIA_TABLES):
            inside = {element.mem_id for element in node.traverse()}
            lines = [
                entry.position for entry in entries if entry.line.text and entry.line.runs[0].element.mem_id in inside
            ]
            if lines:
                yield node, divs.aria_rows(node, self._reader), range(lines[0], lines[-1] + 1)
        free = [
            entry for entry in entries if entry.line.text and self._flow.kind_at(entry.position) in (None, "layout")
        ]
        if any(len(run.text) <= 40 and self._lexis.is_label(run.text) for entry in free for run in entry.line.runs[:8]):
            for group in repeated(free):
                if found := divs.grid_rows(group, self._lexis):
                    yield group[0].node, *found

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


def _columns_alike(one: Row, other: Row) -> bool:
    pairs = [
        (ours.text, theirs.text)
        for ours, theirs in zip(one.cells, other.cells, strict=True)
        if ours.text and theirs.text
    ]
    return all(any(map(str.isalpha, ours)) == any(map(str.isalpha, theirs)) for ours, theirs in pairs)
