"""The public functions that work on a database."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any

from loader import store
from loader.api.common import DEFAULTS, Location, Locations, address, log, log_notices, several
from loader.errors import UsageError
from loader.export import distinct_names
from loader.model import Model
from loader.options import Options, Policy, snapshot_label
from loader.run.inputs import Inputs, expect_model, plan
from loader.run.loading import run_load
from loader.run.memory import is_named_by_content
from loader.run.moves import is_deleted
from loader.run.summary import Report, Summary
from loader.sources import Source, canonical_name, identity, stored_matches
from loader.typecheck import check_texts, expect, expect_function

_DEFAULT_POLICY = Policy()
_MOST_DAYS = 100_000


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
    expect_model(model)
    expect(Policy, policy=policy)
    expect_function(report=report)
    planned = plan(sources, options, model)
    return run_load(planned, model, address(db, db_schema), db_schema, options, policy, report or _log_report)


def query(sql: str, db: Location, *, db_schema: str | None = None) -> list[dict[str, Any]]:
    """The rows of a read-only query. A repeated column name is numbered: id, id_2."""
    expect(str, sql=sql)
    with store.query(address(db, db_schema), sql, db_schema=db_schema) as result:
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
    """Withdraw all that the sources said, with their members, files and followed pages.

    They need not exist: a glob is matched against the stored names.
    """
    expect(bool, all_snapshots=all_snapshots, dry_run=dry_run)
    names = [str(one) for one in several("sources", sources)]
    if not all(map(str.strip, names)):  # as a path it would be the working folder, with all that is under it
        raise UsageError("name the source to forget; this name is empty")
    return store.forget(
        address(db, db_schema),
        names,
        snapshot=snapshot_label(snapshot),
        all_snapshots=all_snapshots,
        db_schema=db_schema,
        dry_run=dry_run,
        resolve=lambda name: identity(Source(name)),
        glob=stored_matches,
        canonical_name=canonical_name,
    )


def status(db: Location, *, db_schema: str | None = None, max_age: float = 8) -> list[store.Health]:
    """How each source is doing. One that no load has reached for `max_age` days, or whose file has gone, is unseen."""
    age = _days(max_age=max_age)
    return store.health(address(db, db_schema), db_schema, age, lambda name: not is_named_by_content(name), is_deleted)


def prune(
    db: Location,
    *,
    keep_days: float | None = None,
    before: str | date | None = None,
    db_schema: str | None = None,
    dry_run: bool = False,
) -> int:
    """Drop the history that is older than some days, or than a date. Returns how many changes of rows that was."""
    expect(str | date | None, before=before)
    expect(bool, dry_run=dry_run)
    if (keep_days is None) == (before is None):
        raise UsageError("give either --keep-days N or --before DATE")
    try:
        moment = (
            datetime.now(UTC) - _days(keep_days=keep_days) if before is None else datetime.fromisoformat(str(before))
        )
    except ValueError:
        raise UsageError(f"--before takes a date such as 2027-01-31, not {before!r}") from None
    moment = moment.replace(tzinfo=moment.tzinfo or UTC)
    return store.prune(address(db, db_schema), moment, db_schema=db_schema, dry_run=dry_run)


def _days(**given: Any) -> timedelta:
    expect(float | int, **given)
    [(name, days)] = given.items()
    if not 0 <= days <= _MOST_DAYS:
        raise UsageError(f"--{name.replace('_', '-')} takes a number of days from 0 to {_MOST_DAYS}, not {days:g}")
    return timedelta(days=days)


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
    expect_model(model)
    expect(bool, apply=apply, allow_data_loss=allow_data_loss)
    expect(Mapping | None, renames=renames)
    check_texts("renames", renames or {})
    dropped = list(drop) if isinstance(drop, Iterable) and not isinstance(drop, str) else [drop]
    for table in dropped:
        expect(str, "a table's name or a list of them", drop=table)
    return store.migrate(
        address(db, db_schema),
        model,
        renames=renames or {},
        drop=dropped,
        apply=apply,
        allow_loss=allow_data_loss,
        db_schema=db_schema,
    )


def _log_report(report: Report) -> None:
    if report.failure:
        log.error("%s: %s", report.source, report.failure)
    log_notices(report.source, report.notices)
