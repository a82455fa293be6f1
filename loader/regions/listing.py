"""What a page holds, as plain data, with no ontology."""

from collections.abc import Sequence
from typing import Any

from loader.page.tables.table import Table
from loader.regions.tables.finder import TableFinder
from loader.regions.tables.shapes import Guide


def listing(finder: TableFinder, guides: Sequence[Guide] = ()) -> list[dict[str, Any]]:
    """A guide counts for the tables in which it finds its header."""
    return [_describe(table, finder, guides) for table in (*finder.page.tables, *finder.untagged())]


def _describe(table: Table, finder: TableFinder, guides: Sequence[Guide]) -> dict[str, Any]:
    page = finder.page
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
    found = [one for guide in guides for one in finder.guided(table, guide) if one.header] or finder.layouts(table)
    if found:
        regions = found[0].regions
        titles = regions[0].titles()
        entry |= {
            "shape": regions[0].shape,
            "headers": [one.label for one in regions[0].fields] if any(one.header for one in regions[0].fields) else [],
            "rows": [[cell.text for cell in record.cells] for region in regions for record in region.records],
        }
    elif kind == "data":
        titles = page.titles(table)
        entry |= {"shape": "pairs", "rows": [[cell.text for cell in row.cells] for row in table.shown]}
    else:
        return entry
    return entry | {"titles": [title.text for title in reversed(titles) if title.kind != "note"]}
