"""Tell data tables from layout, menus and forms, by their markup alone."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from selectolax.lexbor import LexborNode

from loader.page.tables.table import Row, Table, TableCell
from loader.page.tidying import tidy

TableKind = Literal["data", "layout", "menu", "form", "empty"]

_SAMPLE_ROWS = 20
_MENU_LINKS = 0.8  # of its cells


def kind_of(table: Table) -> TableKind:
    rows = table.shown[:_SAMPLE_ROWS]
    if _is_form(table.rows[:_SAMPLE_ROWS]):
        return "form"
    if not rows:
        return "empty"
    cells = [cell for row in rows for cell in row.own if cell.text]
    if table.nests and _only_wraps(rows):
        return "layout"
    if any(_all_headers(row) and len(row.filled) > 1 for row in rows[:4]):
        return "data"
    if any(cell.nests and cell.text.count("\n") > 1 for cell in cells):
        return "layout"
    if len(cells) > 1 and not cells[0].header and _mostly_linked(cells):
        return "menu"
    if table.node.attributes.get("role") in ("presentation", "none") or len(rows) < 2:
        return "layout"
    if 2 * sum(cell.text.count("\n") > 1 for cell in cells) >= len(cells):
        return "layout"
    if all(len(row.filled) == 1 for row in rows):
        is_list = cells[0].header or (len(rows) > 2 and len({cell.weight for cell in cells[1:]}) == 1)
        return "data" if is_list else "layout"
    return "data"


def _mostly_linked(cells: list[TableCell]) -> bool:
    """Telling whether a cell is a link takes reading it, so this stops as soon as too many are not."""
    possible = [cell for cell in cells if cell.has_markup]
    left = len(possible)
    for cell in possible:
        if left <= _MENU_LINKS * len(cells):
            return False
        left -= not cell.linked
    return left > _MENU_LINKS * len(cells)


def _only_wraps(rows: list[Row]) -> bool:
    """Each row of `<th>` stands over a table with a row to itself, and so is its title rather than a header."""
    others = [row for row in rows if not _all_headers(row)]
    return bool(others) and all(len(row.filled) == 1 and row.filled[0].nests for row in others)


def _all_headers(row: Row) -> bool:
    return all(cell.header and not cell.nests for cell in row.filled)


def _is_form(rows: list[Row]) -> bool:
    """Most rows are a prompt and a box to fill in. A shop's table with a quantity box beside its data is no form."""
    used = [row for row in rows if any(cell.text or cell.controls for cell in row.own)]
    prompts = [row for row in used if 0 < sum(cell.controls for cell in row.own) >= len(row.filled)]
    headed = bool(used) and len(used[0].filled) > 1 and _all_headers(used[0])
    return bool(prompts) and 2 * len(prompts) >= len(used) and not headed


def is_headed(table: LexborNode) -> bool:
    """Whether a row of three or more `<th>` opens it, over several rows that are as wide."""
    rows = [list(row.iter()) for row in islice(written_rows(table), 4)]
    if len(rows) < 4 or len(rows[0]) < 3 or any(cell.tag != "th" for cell in rows[0]):
        return False
    texts = [cell.text().strip() for cell in rows[0]]
    are_years = all(map(str.isdecimal, texts))  # which title the columns, and say nothing of what is in them
    return all(len(cells) > 2 for cells in rows) and sum(map(bool, texts)) > 2 and not are_years


def plain_rows(table: LexborNode, count: int) -> list[list[str]] | None:
    """The texts of its first rows, where one row of `<th>` with no spans heads them, so that none needs laying out."""
    rows = [list(row.iter()) for row in islice(written_rows(table), count)]
    if len(rows) < 2 or any(cell.tag != "th" for cell in rows[0]) or all(cell.tag == "th" for cell in rows[1]):
        return None
    if any("colspan" in cell.attributes for cell in rows[0]):
        return None
    return [[tidy(cell.text()) for cell in cells] for cells in rows if len(cells) == len(rows[0])]


def written_rows(table: LexborNode) -> Iterator[LexborNode]:
    return (row for group in table.iter() if group.tag != "caption" for row in group.iter())
