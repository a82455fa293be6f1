"""Tables with no table tag: by their ARIA roles, or as rows of elements under a row of terms."""

from collections.abc import Iterator, Sequence

from selectolax.lexbor import LexborHTMLParser, LexborNode

from loader.page.boxes import Box, repeated
from loader.page.flow import Flow
from loader.page.grid import Lexis
from loader.page.lines import LineReader
from loader.page.look import absent
from loader.page.tables.table import Markup
from loader.page.tree import lineage

_ARIA_TABLES = "[role=table]:not(table), [role=grid]:not(table), [role=treegrid]:not(table)"
_ARIA_CELLS = "[role=cell], [role=gridcell], [role=columnheader], [role=rowheader]"
_TABLE_PARTS = {"table", "thead", "tbody", "tfoot", "tr", "td", "th", "dt", "dd"}
_NOT_CELLS = {"script", "style", "template", "br", "hr", "input"}


def untagged(tree: LexborHTMLParser, flow: Flow, lexis: Lexis) -> Iterator[tuple[LexborNode, list[Markup], range]]:
    """Each table's element, rows and extent. They may overlap: the first is the surest."""
    entries = [entry for entry in flow.entries if entry.line.text]
    for node in tree.css(_ARIA_TABLES):
        inside = {element.mem_id for element in node.traverse()}
        lines = [entry.position for entry in entries if entry.line.runs[0].element.mem_id in inside]
        if lines:
            yield node, _aria_rows(node, flow.reader), range(lines[0], lines[-1] + 1)
    free = [entry for entry in entries if flow.kind_at(entry.position) in (None, "layout")]
    if any(len(run.text) <= 40 and lexis.is_label(run.text) for entry in free for run in entry.line.runs[:8]):
        for group in repeated(free):
            if found := _grid_rows(group, lexis):
                yield group[0].node, *found


def _aria_rows(table: LexborNode, reader: LineReader) -> list[Markup]:
    rows = (row for row in table.css("[role=row]") if _nearest(row, ("table", "grid", "treegrid")) == table.mem_id)
    return [
        Markup(
            [cell for cell in row.css(_ARIA_CELLS) if _nearest(cell, ("row",)) == row.mem_id], hidden=_gone(row, reader)
        )
        for row in rows
    ]


def _grid_rows(group: Sequence[Box], lexis: Lexis) -> tuple[list[Markup], range] | None:
    """The rows that a group of repeated elements makes, and their extent, if a header of terms leads them."""
    parent = group[0].parent
    if parent is None or group[0].node.tag in _TABLE_PARTS or any(box.parent is not parent for box in group):
        return None
    if rows := _flat_rows(parent, lexis):
        return rows, parent.extent
    heads = (box for box in (group[0], *_boxes_before(group[0])) if _is_header(_cells(box.node), lexis))
    head = next(heads, None)
    if head is None:
        return None
    # Section headings and totals between the rows are marked up differently, but belong.
    body = [box for box in parent.children if head.stop <= box.start <= group[-1].start]
    width = len(_cells(head.node))
    cells = [_cells(box.node) for box in body]
    even = [row for row in cells if len(row) == width]
    if not even or 2 * len(even) < len(cells) or _is_header(even[0], lexis):
        return None
    if any(1 < len(row) != width for row in cells):
        return None
    rows = [Markup(row if len(row) == width else [box.node]) for box, row in zip(body, cells, strict=True)]
    return [Markup(_cells(head.node), "thead", 1), *rows], range(head.start, group[-1].stop)


def _flat_rows(parent: Box, lexis: Lexis) -> list[Markup]:
    """A CSS grid has no row elements: the run of terms that opens it says how wide it is."""
    cells = _cells(parent.node)
    width = next((index for index, cell in enumerate(cells) if not _is_term(cell, lexis)), 0)
    if width < 2 or len(cells) % width or any(cell.tag in ("a", "li") for cell in cells[:width]):
        return []
    body = [Markup(cells[start : start + width]) for start in range(width, len(cells), width)]
    return [Markup(cells[:width], "thead", 1), *body]


def _boxes_before(box: Box) -> Iterator[Box]:
    """What directly precedes a box, or the box that it opens."""
    for _ in range(3):
        if box.parent is None:
            return
        if (index := box.parent.children.index(box)) > 0:
            yield from box.parent.children[max(0, index - 2) : index][::-1]
            return
        box = box.parent


def _cells(row: LexborNode) -> list[LexborNode]:
    """The children of a row, or of the one wrapper in it."""
    cells = [row]
    while len(cells) == 1:
        cells = [child for child in cells[0].iter() if child.is_element_node and child.tag not in _NOT_CELLS]
    return cells


def _is_header(cells: Sequence[LexborNode], lexis: Lexis) -> bool:
    terms = sum(_is_term(cell, lexis) for cell in cells[:40])
    return terms > 1 and 2 * terms >= len(cells) and not any(cell.text().rstrip().endswith(":") for cell in cells[:1])


def _is_term(cell: LexborNode, lexis: Lexis) -> bool:
    text = " ".join(cell.text(separator=" ").split())
    return 0 < len(text) <= 40 and ":" not in text[:-1] and not text[-1].isdigit() and lexis.is_term(text)


def _nearest(node: LexborNode, roles: tuple[str, ...]) -> int | None:
    return next((one.mem_id for one in lineage(node.parent) if one.attributes.get("role") in roles), None)


def _gone(node: LexborNode, reader: LineReader) -> bool:
    attributes = node.attributes
    return absent(attributes, reader.styles.declared(node, node.tag or "", attributes))
