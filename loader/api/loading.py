"""Reading pages, storing their objects, and working on the database."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from loader import store
from loader.api.common import DEFAULT_DB, DEFAULTS, Location, raising, results, several
from loader.errors import UsageError
from loader.export import as_dict, distinct_names, with_related
from loader.model import Model
from loader.objects import Extraction
from loader.options import Options, Policy
from loader.run.inputs import Inputs, plan
from loader.run.loading import extract_task, run_load
from loader.run.summary import Report, Summary
from loader.run.visits import Task
from loader.sources import Failure, Source, identity
from loader.taught import Layout

_log = logging.getLogger("loader")
_DEFAULT_POLICY = Policy()


def load(
    sources: Inputs,
    model: Model,
    db: Location = DEFAULT_DB,
    options: Options = DEFAULTS,
    policy: Policy = _DEFAULT_POLICY,
    report: Callable[[Report], None] | None = None,
) -> Summary:
    """Store the sources' objects. One that fails is in the summary, and the rest load. `report` hears of each."""
    return run_load(plan(sources, options, model), model, os.fspath(db), options, policy, report or _log_report)


def read_pages(sources: Inputs, model: Model, options: Options = DEFAULTS) -> Iterator[Extraction | Failure]:
    """For each page its objects, with the cells and evidence behind them, and its rejects, warnings and counts."""
    return results(sources, partial(extract_task, model), options, model)


def extract(sources: Inputs, model: Model, options: Options = DEFAULTS) -> Iterator[dict[str, Any]]:
    """Objects, unmerged, as `extract` prints them. A source that fails raises; rejects and warnings are logged."""
    for page in raising(read_pages(sources, model, options)):
        _log_report(Report(page.source, "loaded", notices=tuple(page.notices)))
        for reject in page.rejects:
            _log.warning("%s, table %s: rejected %r: %s", page.source, reject.table, reject.raw, reject.reason)
        for source, found in with_related(((page.source, found) for found in page.objects), model):
            yield as_dict(source, found, model)


def explain(sources: Inputs, model: Model, options: Options = DEFAULTS) -> Iterator[dict[str, Any] | Failure]:
    """For each page, every decision with its evidence and runners-up."""
    return results(sources, partial(_explain_task, model), options, model)


def tables(
    sources: Inputs, options: Options = DEFAULTS, *, rules: Location | None = None
) -> Iterator[dict[str, Any] | Failure]:
    """For each page, its tables with their kinds, titles, headers and rows. Needs no model.

    With `rules`, a header row that was taught is taken as the header.
    """
    layouts: tuple[Layout, ...] = ()
    if rules is not None:
        from loader.rules.repository import Repository
        from loader.rules.storing import read_rules

        layouts = read_rules(Repository(Path(rules))).layouts
    return results(sources, partial(_tables_task, layouts), options, None)


def query(sql: str, db: Location = DEFAULT_DB, *, db_schema: str | None = None) -> list[dict[str, Any]]:
    """The rows of a read-only query. A repeated column name is numbered: id, id_2."""
    with store.query(os.fspath(db), sql, db_schema=db_schema) as result:
        names = distinct_names(result.columns)
        return [dict(zip(names, row, strict=True)) for row in result.rows]


def forget(
    sources: Location | Iterable[Location],
    db: Location = DEFAULT_DB,
    *,
    snapshot: str | None = None,
    all_snapshots: bool = False,
    db_schema: str | None = None,
    dry_run: bool = False,
) -> store.Forgotten:
    """Withdraw all that the sources said, with their members, files and followed pages. They need not exist."""
    names = [os.fspath(one) for one in several(sources)]
    if not all(map(str.strip, names)):  # as a path it would be the working folder, with all that is under it
        raise UsageError("name the source to forget; this name is empty")
    return store.forget(
        os.fspath(db),
        names,
        snapshot=snapshot,
        all_snapshots=all_snapshots,
        db_schema=db_schema,
        dry_run=dry_run,
        resolve=lambda name: identity(Source(name)),
    )


def migrate(
    model: Model,
    db: Location = DEFAULT_DB,
    *,
    renames: Mapping[str, str] | None = None,
    drop: Sequence[str] = (),
    apply: bool = False,
    allow_loss: bool = False,
    db_schema: str | None = None,
) -> store.Migration:
    """The steps and SQL that fit stored tables to a changed model. Only `apply` carries them out."""
    return store.migrate(
        os.fspath(db), model, renames=renames or {}, drop=drop, apply=apply, allow_loss=allow_loss, db_schema=db_schema
    )


def _explain_task(model: Model, task: Task) -> dict[str, Any]:
    from loader.reading import explain_page

    return explain_page(task.html, model, task.options)


def _tables_task(layouts: tuple[Layout, ...], task: Task) -> dict[str, Any]:
    from loader.reading import list_tables

    return list_tables(task.html, task.options, layouts)


def _log_report(report: Report) -> None:
    if report.failure:
        _log.error("%s: %s", report.source, report.failure)
    for notice in report.notices:
        _log.warning("%s%s: %s", report.source, f", table {notice.table}" if notice.table else "", notice.message)
