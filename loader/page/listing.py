"""What a page holds, as plain data, with no ontology."""

from collections.abc import Sequence
from typing import Any

from loader.page.page import Page
from loader.page.tables.shapes import Guide
from loader.page.tables.table import Table


def listing(page: Page, guides: Sequence[Guide] = ()) -> list[dict[str, Any]]:
    """A guide counts for the tables in which it finds its header."""
    return [_describe(table, page, guides) for table in (*page.tables, *page.untagged_tables())]


def _describe(table: Table, page: Page, guides: Sequence[Guide]) -> dict[str, Any]:
    kind = page.kind(table)
    entry = {
        "number": table.label,
        "kind": kind,
        "hidden": table.hidden,
        "shape": None,
        "titles": [],
        "headers": [],
        "rows": [],
    }
    found = [one for guide in guides for one in page.guided(table, guide) if one.header] or page.readings(table)
    if found:
        grids = found[0].grids
        titles = grids[0].titles()
        entry |= {
            "shape": grids[0].shape,
            "headers": [one.label for one in grids[0].fields] if any(one.header for one in grids[0].fields) else [],
            "rows": [[cell.text for cell in record.cells] for grid in grids for record in grid.records],
        }
    elif kind == "data":
        titles = page.titles(table)
        entry |= {"shape": "pairs", "rows": [[cell.text for cell in row.cells] for row in table.shown]}
    else:
        return entry
    return entry | {"titles": [title.text for title in reversed(titles) if title.kind != "note"]}
