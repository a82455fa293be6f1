"""How a table is read at present: its header row and its locale."""

from typing import Any

from loader import tools
from loader.workbench.bench import Bench
from loader.workbench.views.texts import text_of


def reading(bench: Bench, page: str, table: str) -> dict[str, Any]:
    fetched, view = bench.view(page)
    found = next((one for one in view.tables if one["number"] == table), None)
    locales = {"taught": view.taught_locale(table), "options": fetched.options.locale, "page": view.language(table)}
    origin = next((name for name, locale in locales.items() if locale), "")
    has_rows = (
        found is not None
        and table[:1].isdigit()
        and "read_with" not in found
        and found["kind"] not in ("cards", "record")
    )
    return {
        "header": _header(view, found) if found and has_rows else None,
        "locale": locales.get(origin),
        "locale_from": origin,
    }


def _header(view: tools.PageView, table: dict[str, Any]) -> dict[str, Any]:
    """Of the rows above the records, the one whose cells end the most headers, as the lowest level does."""
    headers = [column["header"] for column in table["columns"] if column["header"]]
    best, most = None, 0
    for row in view.records(table["number"]) if table.get("shape") in ("rows", "cross") else ():
        if row.state != "skipped":
            break
        texts = {" ".join(text.split()) for text in row.texts if text}
        ended = sum(any(" ".join(header.split()).endswith(text) for header in headers) for text in texts)
        if ended > most:
            best, most = row, ended
    return {"row": best and best.number, "texts": [text_of(text) for text in best.texts if text] if best else []}
