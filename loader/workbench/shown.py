"""A correction names tables, columns and records by number, so it holds only while those are what the user saw.

They move when the page changes on disk, and when an earlier correction has the page cut otherwise.
"""

from collections.abc import Sequence
from typing import Any

from loader import tools
from loader.workbench.bench import Bench
from loader.workbench.errors import Refusal, Stale

Table = dict[str, Any]  # one of `PageView.tables`

_AGAIN = "Nothing was done: look, then try again."


def page_as_shown(bench: Bench, name: str, digest: str) -> tools.Page:
    if not digest:
        raise Refusal("send the digest of the page as it was shown")
    page = bench.pages.read(name)
    if page.html.digest != digest:
        raise Stale(f"The page {bench.project.shown(page.html.name)} has changed since it was shown. {_AGAIN}")
    return page


def check_places(bench: Bench, name: str, corrections: Sequence[tools.Correction], shown: Sequence[Table]) -> None:
    """`shown` has the tables that the corrections name, as the browser had them."""
    if not shown:
        return
    now = {table["number"]: table for table in bench.view(name)[1].tables}
    try:
        before = {table["number"]: table for table in shown}
        for correction in corrections:
            number = getattr(correction, "table", "")
            if number in before and (what := _moved(correction, before[number], now.get(number, {}))):
                raise Stale(f"The page is read otherwise since it was shown, and {what} has moved. {_AGAIN}")
    except (KeyError, TypeError):
        raise Refusal("these are no tables of a page") from None


def _moved(correction: tools.Correction, before: Table, now: Table) -> str | None:
    if isinstance(correction, tools.FieldIs):
        old, new = (_column(table, correction.field) for table in (before, now))
        if old is None or (new and old["header"] == new["header"] and _are_alike([old], [new])):
            return None
        return f"“{old['header']}”" if old["header"] else "that column"
    # A table and its rows keep their numbers for as long as the page is the same. Lists are numbered as they are found.
    if before["kind"] != "cards":
        return None
    if before.get("records") == now.get("records") and _are_alike(before["columns"], now.get("columns", [])):
        return None
    return "that list" if getattr(correction, "record", None) is None else "that record"


def _column(table: Table, field: int | str) -> dict[str, Any] | None:
    return next((column for column in table.get("columns", []) if column["field"] == str(field)), None)


def _are_alike(before: Sequence[dict[str, Any]], now: Sequence[dict[str, Any]]) -> bool:
    """Whether columns still have some of the texts that were shown of them."""
    old, new = ({" ".join(text.split()) for one in columns for text in one["sample"]} for columns in (before, now))
    return not old or not old.isdisjoint(new)
