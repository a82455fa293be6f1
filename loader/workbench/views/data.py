"""The Data view: loading, the tables, SQL, and the way back from a value to its cell."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import loader
from loader import tools
from loader.workbench.bench import Bench
from loader.workbench.errors import Outside, Refusal, Stale
from loader.workbench.jobs import Job
from loader.workbench.views.texts import PAGE_SIZE, is_number, spot_of, text_of

SQL_SECONDS = 5.0
_MOST_ROWS, _MOST_REPORTS = 1000, 200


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


def origins(bench: Bench, table: str, row: int, column: str, item: str | None = None) -> dict[str, Any]:
    """`item` picks one value of a collection."""
    db = bench.project.database()
    found = db.origins(table, row, column)
    found = [one for one in found if item is not None and _same(one.value, item)] or found
    labels = db.labels(table, column, [int(one.value) for one in found if one.value.isdecimal()])
    return {"origins": [_origin(bench, one, labels) for one in found]}


def standing(bench: Bench, page: str, digest: str | None, spot: dict[str, Any]) -> dict[str, Any]:
    """Whether a page is still as it was loaded, and whether a value is still where it was."""
    try:
        fetched, view = bench.view(page, again=True)
    except (loader.SourceError, Outside) as error:
        return {"state": "outside" if isinstance(error, Outside) else "gone", "reason": error.message}
    return {
        "state": "same" if fetched.html.digest == digest else "changed",
        "found": view.draw(spot=tools.Spot(**spot)).found,
    }


def load(
    bench: Bench,
    dry_run: bool,
    force: bool = False,
    allow_withdrawal: bool = False,
    priority: int = 0,
    snapshot: str = "",
) -> dict[str, Any]:
    project, sources = bench.project, bench.pages.sources()
    model = bench.changes.model() if dry_run else _saved_model(bench)
    if not sources:
        raise Refusal("open some pages first")
    policy = loader.Policy(
        dry_run=dry_run,
        force=force,
        allow_withdrawal=allow_withdrawal,
        priority=priority,
        snapshot=snapshot or None,
    )

    def work(job: Job) -> dict[str, Any]:
        warnings: list[dict[str, Any]] = []

        def report(one: loader.Report) -> None:
            warnings.extend({"source": project.shown(one.source), **notice._asdict()} for notice in one.notices)
            if one.outcome == "loaded" and not dry_run:
                bench.loaded[one.source] = one
            job.advance()

        job.begin("Previewing" if dry_run else "Loading", len(bench.pages.entries()))
        try:
            summary = project.load(sources, model, policy, report)
        except loader.DatabaseError as error:
            with suppress(loader.OntoloadError):
                if (plan := _migration(bench, model, apply=False))["steps"]:
                    return {"migration": plan, "reason": error.message}
            raise
        return {"summary": summary.as_dict(), "warnings": warnings[:_MOST_REPORTS]}

    return bench.jobs.start(work, writes=not dry_run).as_json()


def migrate(bench: Bench, revision: int, allow_loss: bool = False) -> dict[str, Any]:
    model = _saved_model(bench)
    if revision != bench.changes.revision:
        raise Stale("The model has changed since these steps were shown. Preview the load again.")

    def work(job: Job) -> dict[str, Any]:
        job.begin("Migrating", 0)
        return _migration(bench, model, apply=True, allow_loss=allow_loss)

    return bench.jobs.start(work, writes=True).as_json()


def _saved_model(bench: Bench) -> loader.Model:
    model = bench.changes.model()
    if bench.changes.steps:
        raise Stale("save the changes first, so that the database holds what the saved rules give")
    return model


def _migration(bench: Bench, model: loader.Model, *, apply: bool, allow_loss: bool = False) -> dict[str, Any]:
    """The schema notes what was renamed, and the migration follows that."""
    project = bench.project
    done = loader.migrate(model, project.db, apply=apply, allow_data_loss=allow_loss, db_schema=project.db_schema)
    return {"steps": list(map(str, done.steps)), "loses_data": done.loses_data}


def _grid(columns: list[str], rows: Sequence[Sequence[object]], more: bool) -> dict[str, Any]:
    numeric = [any(is_number(row[at]) for row in rows) for at in range(len(columns))]
    texts = [[None if value is None else text_of(value) for value in row] for row in rows]
    return {"columns": columns, "numeric": numeric, "rows": texts, "more": more}


def _origin(bench: Bench, one: tools.Origin, labels: dict[int, str]) -> dict[str, Any]:
    return {
        "page": one.source,
        "shown": bench.project.shown(one.source),
        "snapshot": one.snapshot,
        "value": text_of(labels.get(int(one.value), one.value) if labels else one.value),
        "evidence": one.evidence,
        "digest": one.digest,
        "spot": spot_of(one),
    }


def _same(stored: str, shown: str) -> bool:
    with suppress(ValueError):
        return stored == shown or float(stored) == float(shown)
    return False
