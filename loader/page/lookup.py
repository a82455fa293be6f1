"""What a wrapper asks of a page again and again, each worked out once: order, lines, labels, cells and columns."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from selectolax.lexbor import LexborNode

from loader.page.fragments import Fragment, is_hidden, label_form, rest_of_line, value_after, whole_label
from loader.page.json_parts import JsonPart, json_in
from loader.page.lines import Line
from loader.page.page import Page
from loader.page.span import Span
from loader.page.tables.table import Table, TableCell
from loader.page.tree import lineage, same, way_up

LONGEST_LABEL = 60


class Lookup:
    def __init__(self, page: Page) -> None:
        self.page, self.reader = page, page.reader
        self.whole = Fragment(page.document.tree.root)  # type: ignore[arg-type]  # a parsed page has a root
        self._everywhere: dict[str, list[LexborNode]] = {}
        self._ids: dict[str, set[int]] = {}
        self._places: dict[str, list[int]] = {}
        self._lines: dict[tuple[int, int, int], list[Line]] = {}
        self._own_texts: dict[int, dict[str, int | None]] = {}
        self._hiders: dict[int, int | None] = {}
        self._cells_around: dict[int, TableCell | None] = {}
        self._json: dict[tuple[int, str], list[JsonPart]] = {}
        self._cells: dict[Table, dict[int, TableCell]] = {}
        self._headers: dict[tuple[Table, str], list[TableCell]] = {}

    @cached_property
    def _order(self) -> dict[int, int]:
        return {node.mem_id: place for place, node in enumerate(self.whole.nodes())}

    def place(self, node: LexborNode) -> int:
        """Where a node starts among all of the page's."""
        return self._order.get(node.mem_id, 0)

    def place_of(self, span: Span) -> int | None:
        """That of its first word. None where its element has the same text twice, as one that holds many lines may."""
        lines = span.text_lines
        if not lines:
            return None if span.element is None else self.place(span.element)
        run = lines[0].runs[0]
        if run.element.mem_id not in self._own_texts:
            texts = self._own_texts[run.element.mem_id] = {}
            for node in run.element.iter(include_text=True):
                if text := node.text_content:
                    texts[text] = None if text in texts else self.place(node)
        return self._own_texts[run.element.mem_id].get(run.text, self.place(run.element))

    def extent(self, fragment: Fragment) -> range:
        """The places of its nodes."""
        last = fragment.tops[-1]
        while last.is_element_node and last.last_child is not None:
            last = last.last_child
        return range(self.place(fragment.first), self.place(last) + 1)

    def everywhere(self, css: str) -> list[LexborNode]:
        if css not in self._everywhere:
            self._everywhere[css] = list({node.mem_id: node for node in self.whole.select(css)}.values())
        return self._everywhere[css]

    def in_turn(self, css: str) -> Iterator[LexborNode]:
        """The same elements. The page is searched past the first only if that one will not do."""
        first = None if css in self._everywhere else self.whole.holder.css_first(css)
        if first is not None and not same(first, self.whole.holder):
            yield first
        yield from (node for node in self.everywhere(css) if not same(node, first))

    def closest(self, css: str, element: LexborNode) -> LexborNode | None:
        """The innermost element at or around this one that a selector selects."""
        if css not in self._ids:
            self._ids[css] = {node.mem_id for node in self.everywhere(css)}
        return next((node for node in lineage(element) if node.mem_id in self._ids[css]), None)

    def count_before(self, css: str, fragment: Fragment) -> int:
        """How many of the elements that a selector selects start before a fragment."""
        if css not in self._places:
            self._places[css] = [self.place(node) for node in self.everywhere(css)]
        return bisect_left(self._places[css], self.place(fragment.first))

    def lines(self, fragment: Fragment) -> list[Line]:
        key = fragment.holder.mem_id, fragment.first.mem_id, len(fragment.run)
        if key not in self._lines:
            self._lines[key] = fragment.lines(self.reader)
        return self._lines[key]

    def text(self, fragment: Fragment) -> str:
        return "\n".join(line.text for line in self.lines(fragment))

    def hider(self, element: LexborNode) -> int | None:
        """The `mem_id` of the innermost hidden element at or around this one."""
        unknown, known = way_up(element, self._hiders)
        found = self._hiders[known] if known else None
        for node in reversed(unknown):
            found = self._hiders[node.mem_id] = node.mem_id if is_hidden(node, self.reader) else found
        return found

    def json(self, element: LexborNode, attribute: str = "") -> list[JsonPart]:
        if (element.mem_id, attribute) not in self._json:
            self._json[element.mem_id, attribute] = json_in(element, attribute)
        return self._json[element.mem_id, attribute]

    @cached_property
    def _labels(self) -> dict[str, list[LexborNode]]:
        """The page's short texts, by what they would say as labels."""
        labels: dict[str, list[LexborNode]] = {}
        for node in self.whole.nodes():
            text = (node.text_content or "").strip()
            forms = (text, text.partition(":")[0])  # "Left: 12" has a label too
            for said in {label_form(form) for form in forms if 0 < len(form) <= 2 * LONGEST_LABEL}:
                labels.setdefault(said, []).append(node)
        return labels

    def _labels_in(self, label: str, extent: range) -> list[LexborNode]:
        texts = self._labels.get(label_form(label), [])
        first, stop = (bisect_left(texts, place, key=self.place) for place in (extent.start, extent.stop))
        return texts[first:stop]

    def labelled(self, label: str, fragment: Fragment) -> list[Fragment]:
        """What each such label in a fragment introduces."""
        extent = self.extent(fragment)
        values = []
        for text in self._labels_in(label, extent):
            is_alone = label_form(text.text_content or "") == label_form(label)
            value = self.introduced_by(whole_label(text, fragment.holder)) if is_alone else rest_of_line(text)
            if value and (run := [node for node in value.run if self.place(node) in extent]):
                values.append(Fragment(value.holder, run))
        return values

    def introduced_by(self, label: LexborNode) -> Fragment | None:
        """What follows a label. In a row of headers, that is the cell under it."""
        cell = self.cell_around(label) if label.tag == "th" else None
        rows = cell.owner.rows[cell.row or 0 : (cell.row or 0) + 2] if cell else []
        if cell and len(rows) == 2 and len(rows[0].own) > 1 and all(one.header for one in rows[0].own):
            under = rows[1].cells[cell.column or 0].node
            return Fragment(under.parent or under, [under]) if under else None
        return value_after(label)

    def cell_around(self, node: LexborNode) -> TableCell | None:
        """The innermost cell of a table that holds a node, or the first of the row that it is."""
        if not self.page.tables:
            return None
        if node.mem_id not in self._cells_around:
            self._cells_around[node.mem_id] = self._cell_around(node)
        return self._cells_around[node.mem_id]

    def _cell_around(self, node: LexborNode) -> TableCell | None:
        if node.tag == "tr":
            node = next(node.iter(), node)
        cell = None
        for element in lineage(node if node.is_element_node else node.parent):
            if cell is None and element.tag in ("td", "th"):
                cell = element
            elif cell is not None and (table := self.page.by_node.get(element.mem_id)):
                return self._cells_of(table).get(cell.mem_id)
        return None

    def _cells_of(self, table: Table) -> dict[int, TableCell]:
        if table not in self._cells:
            self._cells[table] = {cell.node.mem_id: cell for row in table.rows for cell in row.own if cell.node}
        return self._cells[table]

    def cells_over(self, cell: TableCell) -> list[TableCell]:
        """Those of its column, nearest first."""
        column = (row.cells[cell.column or 0] for row in reversed(cell.owner.rows[: cell.row]))
        return [over for over in dict.fromkeys(column) if over.node is not None]

    def under(self, header: str, fragment: Fragment) -> LexborNode | None:
        """The cell of a record's row that stands under a header, in a table or in elements laid out as one."""
        own = self.cell_around(fragment.element) if fragment.element.tag == "tr" else None
        headers = self._headers_of(own.owner, header) if own else []
        if own is None or not headers:
            return None if own and self._marked_headers(own.owner) else self._under_in_grid(header, fragment)
        above = bisect_right(headers, own.row or 0, key=lambda cell: cell.row or 0)
        if not above or (head := headers[above - 1]).row == own.row:
            return None
        cell = own.owner.rows[own.row or 0].cells[head.column or 0]
        is_remark = cell.width > head.width  # it spans other columns too
        return None if is_remark else cell.node

    def lacks_header(self, header: str, fragment: Fragment) -> bool:
        """Whether a record is a row of a table that has other headers."""
        own = self.cell_around(fragment.element) if fragment.element.tag == "tr" else None
        return own is not None and not self._headers_of(own.owner, header) and self.under(header, fragment) is None

    def beside(self, header: str, fragment: Fragment) -> LexborNode | None:
        """The cell of a record's column in the row that a header opens."""
        own = self.cell_around(fragment.element)
        for head in self._headers_of(own.owner, header)[:1] if own else ():
            if own and (head.column or 0) < (own.column or 0):
                return own.owner.rows[head.row or 0].cells[own.column or 0].node
        return None

    def headers_over(self, fragment: Fragment) -> set[str]:
        """The marked headers of the table in which a record is a row."""
        own = self.cell_around(fragment.element) if fragment.element.tag == "tr" else None
        return self._marked_headers(own.owner) if own else set()

    def _marked_headers(self, table: Table) -> set[str]:
        rows = (row for row in table.rows[:3] if len(row.filled) > 1 and all(cell.header for cell in row.filled))
        return {label_form(cell.text) for row in rows for cell in row.filled}

    def _headers_of(self, table: Table, header: str) -> list[TableCell]:
        if (table, header) not in self._headers:
            wanted = label_form(header)
            cells = [cell for cell in self._cells_of(table).values() if label_form(cell.text) == wanted]
            # A value may read as a header does. It is one only in the first such row, or in a copy of that.
            first = table.rows[cells[0].row or 0].texts if cells else []
            rows = {cell.row: cell for cell in reversed(cells)}
            heads = [cell for row, cell in rows.items() if cell.header or table.rows[row or 0].texts == first]
            self._headers[table, header] = heads[::-1]
        return self._headers[table, header]

    def _under_in_grid(self, header: str, fragment: Fragment) -> LexborNode | None:
        cells = row_cells(fragment)
        for text in self._labels_in(header, range(self.place(fragment.first)))[-1:]:
            head = whole_label(text, self.whole.holder)
            heads = list(head.parent.iter()) if head.parent and head.is_element_node else []
            if len(heads) == len(cells) > 1:
                return next(cell for cell, one in zip(cells, heads, strict=True) if same(one, head))
        return None


def row_cells(fragment: Fragment) -> list[LexborNode]:
    """The elements side by side in a record, inside whatever only wraps them."""
    cells = [node for node in fragment.run or fragment.holder.iter() if node.is_element_node]
    while len(cells) == 1:
        cells = list(cells[0].iter())
    return cells
