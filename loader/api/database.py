"""The public functions that work on a database."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from loader import store
from loader.api.common import DEFAULTS, Location, Locations, log, log_notices, several
from loader.errors import UsageError
from loader.export import distinct_names
from loader.model import Model
from loader.options import Options, Policy
from loader.run.inputs import Inputs, expect, plan
from loader.run.loading import run_load
from loader.run.summary import Report, Summary
from loader.sources import Source, identity

_DEFAULT_POLICY = Policy()


def load(
    sources: Inputs,
    model: Model,
    db: Location,
    *,
    db_schema: str | None = None,
    options: Options = DEFAULTS,
    policy: Policy = _DEFAULT_POLICY,
    report: Callable[[Report], None] | None = None,
) -> Summary:
    """Store the sources' objects. One that fails is in the summary, and the rest load. `report` hears of each."""
    expect("policy", policy, Policy, "a Policy(...)")
    planned = plan(sources, options, model)
    return run_load(planned, model, os.fspath(db), db_schema, options, policy, report or _log_report)


def query(sql: str, db: Location, *, db_schema: str | None = None) -> list[dict[str, Any]]:
    """The rows of a read-only query. A repeated column name is numbered: id, id_2."""
    with store.query(os.fspath(db), sql, db_schema=db_schema) as result:
        names = distinct_names(result.columns)
        return [dict(zip(names, row, strict=True)) for row in result.rows]


def forget(
    sources: Locations,
    db: Location,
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
    db: Location,
    *,
    renames: Mapping[str, str] | None = None,
    drop: str | Sequence[str] = (),
    apply: bool = False,
    allow_data_loss: bool = False,
    db_schema: str | None = None,
) -> store.Migration:
    """The steps and SQL that fit stored tables to a changed model. Only `apply` carries them out."""
    return store.migrate(
        os.fspath(db),
        model,
        renames=renames or {},
        drop=[drop] if isinstance(drop, str) else drop,
        apply=apply,
        allow_loss=allow_data_loss,
        db_schema=db_schema,
    )


def _log_report(report: Report) -> None:
    if report.failure:
        log.error("%s: %s", report.source, report.failure)
    log_notices(report.source, report.notices)
