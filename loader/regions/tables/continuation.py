"""A table that has no header of its own, because it goes on where the one before it stops."""

from collections.abc import Callable, Sequence

from loader.page.flow import Flow
from loader.page.lines import Line
from loader.page.tables.kinds import TableKind
from loader.page.tables.table import Row, Table, cell_of
from loader.regions.tables.shapes import Reading

_NEAR_NODES = 4


def borrowed_header(
    table: Table, before: Table, reading: Reading, kind: TableKind, flow: Callable[[], Flow]
) -> Sequence[Row]:
    """`reading` is the likeliest of the table before, whose header may itself be borrowed."""
    header, has_records = reading.header, any(region.records for region in reading.regions)
    if not header or before.width < 2 or (has_records and reading.regions[0].doubtful):
        return ()
    # A header that stays while its rows scroll has one more cell, over the scroll bar.
    has_gutter = not has_records and not any(row.cells[-1].text for row in header)
    if table.width not in (before.width, before.width - has_gutter):
        return ()
    if has_records and not _columns_alike(before.shown[-1], table.shown[0]):
        return ()
    # Under a header that has its own rows, only another table of data can go on.
    if has_records and header[0].own[0].owner is before and kind != "data":
        return ()
    ours, theirs = flow().extent(table), flow().extent(before)
    between = flow().lines[theirs.start if ours.start < theirs.stop else theirs.stop : ours.start]
    cells = (cell_of(entry) for entry in between if entry.line.text)
    return header if all(cell and cell.owner is before for cell in cells) else ()


def is_copy(table: Table, earlier: Table) -> bool:
    """Whether it repeats the first or the last columns of another, as those do that stay while the rest scroll."""
    width = table.width
    if not 1 < width < earlier.width or len(table.shown) != len(earlier.shown) or follows_text(table):
        return False
    return any(
        all(ours.texts == theirs.texts[side] for ours, theirs in zip(table.shown, earlier.shown, strict=True))
        for side in (slice(width), slice(-width, None))
    )


def follows_text(table: Table) -> bool:
    """A quick test: whether one of the elements just before a table has words, and so parts it from any other."""
    node, parent = table.node, table.node.parent
    for _ in range(_NEAR_NODES):
        if parent is None or (before := node.prev) is None:
            break
        node = before
        for item in reversed(table.reader.content(parent, children=[node]).items):
            if not isinstance(item, Line):
                return False
            if item.text:
                return True
    return False


def _columns_alike(one: Row, other: Row) -> bool:
    """Figures stand under figures, and words under words."""
    pairs = zip(one.cells, other.cells, strict=True)
    return all(
        _is_worded(ours.text) == _is_worded(theirs.text)
        for ours, theirs in pairs
        if ours.text and theirs.text and theirs.text[0] not in "-–—"
    )


def _is_worded(text: str) -> bool:
    return sum(map(str.isalpha, text)) > sum(map(str.isdigit, text))
