"""One parsed page: its numbered tables, its flow of lines, and the titles over any place in it."""

from collections.abc import Sequence
from functools import cache, cached_property

from selectolax.lexbor import LexborNode

from loader.limits import Limits
from loader.page.document import Document
from loader.page.flow import Flow
from loader.page.groups import GroupHeads
from loader.page.nesting import check_nesting
from loader.page.outline import Outline, Title
from loader.page.parsing import Parser
from loader.page.source import Source
from loader.page.style import Zone
from loader.page.tables.kinds import kind_of
from loader.page.tables.numbering import number_tables
from loader.page.tables.table import Table
from loader.page.window import Weighty, Window
from loader.values import years_in

_MOST_WINDOWS = 30
_MOST_IN_WINDOWS = 2000  # lines. Each window in a layout table has all of that table
_USUAL = Limits()


class Page:
    """Everything is worked out when first asked for, since most tables of most pages match nothing."""

    def __init__(
        self,
        html: str | bytes,
        *,
        parser: Parser = "lexbor",
        url: str | None = None,
        limits: Limits = _USUAL,
        encoding: str = "utf-8",
    ) -> None:
        """Bytes are valid UTF-8, whatever `encoding` the page came in."""
        source = Source(html.encode(errors="replace") if isinstance(html, str) else html)
        check_nesting(source, limits)
        self.document = Document(source, parser, url, limits, encoding)
        self.reader = self.document.reader
        self.by_node = number_tables(self.document.tree, self.reader)
        self.tables = list(self.by_node.values())
        self.kind = cache(kind_of)
        self._by_label = {table.label: table for table in self.tables}
        self._outlines: dict[Zone, Outline] = {}
        self._windows: dict[tuple[Table, Table], tuple[Flow, Window]] = {}
        self._groups = GroupHeads(self.reader)
        self._weighty = Weighty(self.document.tree, self.reader)

    def release(self) -> None:
        """Make it unusable. Its cells and tables refer to each other, and Python frees them sooner once they do not."""
        for holder in (*self.tables, self):
            vars(holder).clear()

    def language(self, label: str = "") -> str | None:
        """That of a table, else of the page."""
        return self.document.language(self._by_label[label].node if label in self._by_label else None)

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.document.tree.body, self.reader, self.by_node, self.kind)

    def extent(self, table: Table) -> range:
        """Where a table stands in the page's flow."""
        return table.extent or self.flow.extent(table)

    @cached_property
    def own_titles(self) -> list[Title]:
        return [Title(self.document.title, "page")] if self.document.title else []

    def titles(self, table: Table, first: Table | None = None) -> list[Title]:
        """Nearest first: the caption, the text around, the headings over it, the page's title.

        `first` is the table that holds its header, where that is an earlier one.
        """
        first = first or table
        captions = [line.text for line in table.caption or first.caption]
        captions += self.document.labels_of(first.node)
        around = self._titles_around(first, table, self.reader.style(table.node).zone)
        own = [Title(text, "caption") for text in captions]
        return [*own, *self.with_group_heads(around, first.node), *self.own_titles]

    def with_group_heads(self, titles: Sequence[Title], element: LexborNode) -> list[Title]:
        """The plain texts that open the groups around an element, and then its other titles."""
        heads = {title.text: title for title in self._groups.over(element)}
        return [*heads.values(), *(title for title in titles if title.text not in heads)]

    def years(self) -> tuple[int, ...]:
        """Those that any of its lines states."""
        return tuple(sorted({year for line in self.flow.lines for year in years_in(line.text)}))

    def titles_at(self, position: int) -> list[Title]:
        return [*self._outline("aside").chain(position), *self.own_titles]

    def flow_around(self, first: Table, last: Table) -> tuple[Flow, Window | None]:
        """The part of the flow about some tables, unless the whole has been read or would now cost less."""
        lines_read = sum(len(flow.lines) for flow, _ in self._windows.values())
        if "flow" in vars(self) or len(self._windows) >= _MOST_WINDOWS or lines_read > _MOST_IN_WINDOWS:
            return self.flow, None
        if (first, last) not in self._windows:
            window = Window(first.node, last.node, self._weighty)
            flow = Flow(self.document.tree.body, self.reader, self.by_node, self.kind, window)
            self._windows[first, last] = flow, window
        return self._windows[first, last]

    def _outline(self, zone: Zone) -> Outline:
        if zone not in self._outlines:
            self._outlines[zone] = Outline(self.flow, zone)
        return self._outlines[zone]

    def _titles_around(self, first: Table, last: Table, zone: Zone) -> list[Title]:
        flow, window = self.flow_around(first, last)
        if window:
            outline = Outline(flow, zone, whole=lambda: self._outline(zone))
            extent = range(flow.extent(first).start, flow.extent(last).stop)
            if window.weight is None or outline.reaches(extent.start, window.weight):
                return outline.around(extent)
        return self._outline(zone).around(range(self.extent(first).start, self.extent(last).stop))
