"""Tables with no table tag: by their ARIA roles, or as rows of elements under a row of terms."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from loader.annotate.index import Index
from loader.page.boxes import Box, line_boxes, release
from loader.page.flow import Flow
from loader.page.reader import LineReader
from loader.page.span import TextSpan
from loader.page.style import absent
from loader.page.tables.table import Markup
from loader.page.tree import lineage
from loader.text import has_digit

_ARIA_TABLES = "[role=table]:not(table), [role=grid]:not(table), [role=treegrid]:not(table)"
_ARIA_CELLS = "[role=cell], [role=gridcell], [role=columnheader], [role=rowheader]"
_TABLE_PARTS = {"table", "thead", "tbody", "tfoot", "tr", "td", "th", "dt", "dd"}
_NOT_HEADERS = {"a", "li", "h1", "h2"}
_NEAR_TEXTS = 6
_CELLS_COMPARED = 200
_EVEN = 0.9  # the share of cells that are like the one above
_NOT_CELLS = {"script", "style", "template", "br", "hr", "input"}


def untagged(tree: LexborHTMLParser, flow: Flow, terms: Index) -> Iterator[tuple[LexborNode, list[Markup], range]]:
    """Each table's element, rows and extent. They may overlap: the first is the surest."""
    entries = [entry for entry in flow.lines if entry.line.text]
    for node in tree.css(_ARIA_TABLES):
        inside = {element.mem_id for element in node.traverse()}
        lines = [entry.position for entry in entries if entry.line.runs[0].element.mem_id in inside]
        if lines:
            yield node, _aria_rows(node, flow.reader), range(lines[0], lines[-1] + 1)
    free = [entry for entry in entries if flow.kind_at(entry.position) in (None, "layout")]
    if _may_have_header(free, terms):
        boxes = line_boxes(free)
        for group in _like_siblings(boxes.values()):
            if group[0].node and (found := _grid_rows(group, terms)):
                yield group[0].node, *found
        release(boxes)


def _may_have_header(lines: Sequence[TextSpan], terms: Index) -> bool:
    """A quick test: a header has an exact term, and another term near it."""
    stripped = (run.text.strip() for line in lines for run in line.line.runs[:8] if len(run.text) <= 40)
    texts = list(filter(None, stripped))
    for at, text in enumerate(texts):
        near = (*texts[max(0, at - _NEAR_TEXTS) : at], *texts[at + 1 : at + 1 + _NEAR_TEXTS])
        if terms.is_label(text) and any(map(terms.is_term, near)):
            return True
    return False


def _like_siblings(lines: Iterable[Box]) -> Iterator[list[Box]]:
    """Outermost first: the elements of one parent that have the same tag, and a class in common if any."""
    pending = [box for line in islice(lines, 1) for box in line.lineage()][-1:]
    for parent in pending:
        elements = [box for box in parent.children if box.node]
        pending += elements
        counts = Counter((box.tag, name) for box in elements for name in box.classes)
        groups: dict[tuple[str, str], list[Box]] = {}
        for box in elements:
            count, name = max(((counts[box.tag, name], name) for name in box.classes), default=(0, ""))
            groups.setdefault((box.tag, name if count > 1 else ""), []).append(box)
        yield from (group for group in groups.values() if len(group) > 1)


def _aria_rows(table: LexborNode, reader: LineReader) -> list[Markup]:
    """Where a grid numbers its rows and columns, it may write their parts anywhere, as it does with pinned columns."""
    rows: list[Markup] = []
    numbered: dict[str, list[LexborNode]] = {}
    for row in table.css("[role=row]"):
        if _nearest(row, ("table", "grid", "treegrid")) != table.mem_id:
            continue
        cells = [cell for cell in row.css(_ARIA_CELLS) if _nearest(cell, ("row",)) == row.mem_id]
        hidden, number = _gone(row, reader), row.attributes.get("aria-rowindex")
        if number and not hidden and all(map(_column_number, cells)):
            first = numbered.setdefault(number, cells)
            if first is not cells and set(map(_column_number, first)).isdisjoint(map(_column_number, cells)):
                first += cells
                first.sort(key=_column_number)
                continue
            cells.sort(key=_column_number)
        rows.append(Markup(cells, hidden=hidden))
    return rows


def _column_number(cell: LexborNode) -> int:
    """0 for none."""
    written = cell.attributes.get("aria-colindex") or ""
    return int(written[:4]) if written.isdecimal() else 0


def _grid_rows(group: Sequence[Box], terms: Index) -> tuple[list[Markup], range] | None:
    """The rows that a group of repeated elements makes, and their extent, if a header of terms leads them."""
    parent = group[0].parent
    if parent is None or group[0].tag in _TABLE_PARTS:
        return None
    if rows := _flat_rows(parent, terms):
        return rows, parent.extent
    heads = (box for box in (group[0], *_boxes_before(group[0])) if _is_header(_cells(box), terms))
    head = next(heads, None)
    if head is None:
        return None
    # Section headings and totals between the rows are marked up differently, but belong.
    body = [box for box in parent.children if box.node and head.stop <= box.start <= group[-1].start]
    head_cells = _cells(head)
    width = len(head_cells)
    cells = [_cells(box) for box in body]
    even = [row for row in cells if len(row) == width]
    if not even or 2 * len(even) < len(cells) or _is_header(even[0], terms):
        return None
    holds_the_headline = any(cell.tag == "h1" for row in cells for cell in row)  # then it is the page, under its menu
    if holds_the_headline or any(1 < len(row) != width for row in cells):
        return None
    rows = [Markup(row if len(row) == width else [box.node]) for box, row in zip(body, cells, strict=True) if box.node]
    return [Markup(head_cells, "thead", 1), *rows], range(head.start, group[-1].stop)


def _flat_rows(parent: Box, terms: Index) -> list[Markup]:
    """A CSS grid has no row elements: a run of terms opens it, and starts its header."""
    cells = _cells(parent)
    termed = next((index for index, cell in enumerate(cells) if not _is_term(cell, terms)), 0)
    width = _width_of(cells, termed) if termed > 1 else 0
    if not width or any(cell.tag in _NOT_HEADERS for cell in cells[:width]):
        return []
    if any(cell.css_first("table") for cell in cells):
        return []  # these are titles and their tables
    body = [Markup(cells[start : start + width]) for start in range(width, len(cells), width)]
    return [Markup(cells[:width], "thead", 1), *body]


def _width_of(cells: Sequence[LexborNode], termed: int) -> int:
    """That at which figures stand under figures most often. Half of a header are terms, and it has no figure."""
    figured = [bool(has_digit(cell.text())) for cell in cells[:_CELLS_COMPARED]]

    def evenness(width: int) -> float:
        pairs = list(zip(figured[width:], figured[2 * width :], strict=False))
        return sum(upper == lower for upper, lower in pairs) / len(pairs) if pairs else float(width == termed)

    wider = (width for width in range(termed + 1, 2 * termed + 1) if not any(figured[termed:width]))
    widths = [width for width in (termed, *wider) if len(cells) % width == 0]
    best = max(widths, key=evenness, default=0)
    return best if best == termed or (best and evenness(best) >= _EVEN) else 0


def _boxes_before(box: Box) -> Iterator[Box]:
    """What directly precedes a box, or the box that it opens."""
    for _ in range(3):
        if box.parent is None or box.tag in ("aside", "main"):
            return
        if (index := box.order) > 0:
            yield from box.parent.children[max(0, index - 2) : index][::-1]
            return
        box = box.parent


def _cells(row: Box) -> list[LexborNode]:
    """The children of a row, or of the one wrapper in it."""
    cells = [row.node] if row.node else []
    while len(cells) == 1:
        cells = [child for child in cells[0].iter() if child.is_element_node and child.tag not in _NOT_CELLS]
    return cells


def _is_header(cells: Sequence[LexborNode], terms: Index) -> bool:
    """The title and the summary of a card may each have a term too, but neither is one."""
    termed = [cell for cell in cells[:40] if _is_term(cell, terms)]
    if len(termed) < max(2, len(cells) / 2) or cells[0].text().rstrip().endswith(":"):
        return False
    return any(terms.is_label(" ".join(cell.text(separator=" ").split())) for cell in termed)


def _is_term(cell: LexborNode, terms: Index) -> bool:
    text = " ".join(cell.text(separator=" ").split())
    return 0 < len(text) <= 40 and ":" not in text[:-1] and not text[-1].isdigit() and terms.is_term(text)


def _nearest(node: LexborNode, roles: tuple[str, ...]) -> int | None:
    return next((one.mem_id for one in lineage(node.parent) if one.attributes.get("role") in roles), None)


def _gone(node: LexborNode, reader: LineReader) -> bool:
    attributes = node.attributes
    return absent(attributes, reader.styles.declared(node, node.tag or "", attributes))
