"""What the database holds: its tables, SQL, and history."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from loader import tools
from loader.workbench.bench import Bench
from loader.workbench.views.texts import PAGE_SIZE, is_number, text_of

SQL_SECONDS = 5.0
_MOST_ROWS, _CHANGES_SHOWN = 1000, 300


def tables(bench: Bench) -> dict[str, Any]:
    return {"tables": [one._asdict() for one in bench.project.database().tables()]}


def rows(
    bench: Bench, table: str, offset: int = 0, search: str = "", order: str | None = None, descending: bool = False
) -> dict[str, Any]:
    db, offset = bench.project.database(), max(0, offset)
    statement = db.statement(table, search=search, order=order, descending=descending)
    found = db.select(f"{statement} LIMIT {PAGE_SIZE + 1} OFFSET {offset}", limit=PAGE_SIZE, seconds=6 * SQL_SECONDS)
    labels = {
        name: db.labels(table, name, [row[at] for row in found.rows if isinstance(row[at], int)])
        for at, name in enumerate(found.columns)
        if name.endswith("_id")
    }
    return _grid(found.columns, found.rows, found.more) | {
        "offset": offset,
        "size": PAGE_SIZE,
        "labels": labels,
        "statement": statement,
    }


def sql(bench: Bench, sql: str) -> dict[str, Any]:
    found = bench.project.database().select(sql, limit=_MOST_ROWS, seconds=SQL_SECONDS)
    return _grid(found.columns, found.rows, found.more)


def runs(bench: Bench) -> dict[str, Any]:
    return {"runs": [one._asdict() | {"started": one.started.isoformat()} for one in bench.project.database().runs()]}


def history(
    bench: Bench, table: str | None = None, row: int | None = None, run: int | None = None, offset: int = 0
) -> dict[str, Any]:
    """One event for all that a run did to a row."""
    offset = max(0, offset)
    found = bench.project.database().history(table, row, run=run, offset=offset, limit=_CHANGES_SHOWN + 1)
    by_event = groupby(found[:_CHANGES_SHOWN], key=lambda one: (one.run, one.table, one.row_id, one.change))
    return {
        "events": [_event(bench, list(changes)) for _, changes in by_event],
        "next": offset + _CHANGES_SHOWN if len(found) > _CHANGES_SHOWN else None,
    }


def _event(bench: Bench, changes: list[tools.Change]) -> dict[str, Any]:
    first = changes[0]
    sources = dict.fromkeys((one.source, one.snapshot) for one in changes if one.source)
    return {
        "run": first.run,
        "at": first.at.isoformat(),
        "table": first.table,
        "row": first.row_id,
        "name": _text(first.name),
        "change": first.change,
        "edits": [
            {"column": one.column, "old": _text(one.old), "new": _text(one.new)} for one in changes if one.column
        ],
        "sources": [{"shown": bench.project.shown(source), "snapshot": snapshot} for source, snapshot in sources],
    }


def _grid(columns: list[str], rows: Sequence[Sequence[object]], more: bool) -> dict[str, Any]:
    numeric = [any(is_number(row[at]) for row in rows) for at in range(len(columns))]
    return {"columns": columns, "numeric": numeric, "rows": [list(map(_text, row)) for row in rows], "more": more}


def _text(value: object) -> str | None:
    return None if value is None else text_of(value)
