"""Tell data tables from layout, menus and forms, by their markup alone."""

from typing import Literal

from loader.page.tables.table import Row, Table

TableKind = Literal["data", "layout", "menu", "form", "empty"]

_SAMPLE_ROWS = 20


def kind_of(table: Table) -> TableKind:
    rows = table.shown[:_SAMPLE_ROWS]
    if _is_form(table.rows[:_SAMPLE_ROWS]):
        return "form"
    if not rows:
        return "empty"
    cells = [cell for row in rows for cell in row.own if cell.text]
    if any(_all_headers(row) and len(row.filled) > 1 for row in rows[:4]):
        return "data"
    if any(cell.nests and cell.text.count("\n") > 1 for cell in cells):
        return "layout"
    if len(cells) > 1 and sum(cell.linked for cell in cells) > 0.8 * len(cells) and not cells[0].header:
        return "menu"
    if table.node.attributes.get("role") in ("presentation", "none") or len(rows) < 2:
        return "layout"
    if 2 * sum(cell.text.count("\n") > 1 for cell in cells) >= len(cells):
        return "layout"
    if all(len(row.filled) == 1 for row in rows):
        is_list = cells[0].header or (len(rows) > 2 and len({cell.weight for cell in cells[1:]}) == 1)
        return "data" if is_list else "layout"
    return "data"


def _all_headers(row: Row) -> bool:
    return all(cell.header and not cell.nests for cell in row.filled)


def _is_form(rows: list[Row]) -> bool:
    """Most rows are a prompt and a box to fill in. A shop's table with a quantity box beside its data is no form."""
    used = [row for row in rows if any(cell.text or cell.controls for cell in row.own)]
    prompts = [row for row in used if 0 < sum(cell.controls for cell in row.own) >= len(row.filled)]
    headed = bool(used) and len(used[0].filled) > 1 and _all_headers(used[0])
    return bool(prompts) and 2 * len(prompts) >= len(used) and not headed
