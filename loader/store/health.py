"""How each source is doing, for `ontoload status`."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, Literal

from loader.store import bookkeeping
from loader.store.connecting import connect
from loader.store.database import Mode, Row
from loader.store.queries import all_rows


@dataclass(frozen=True)
class Health:
    """A row of `ontoload_health` with its warnings. One that is `ok` there is `unseen` if no load reaches it now."""

    source: str
    state: Literal["ok", "degraded", "failed", "unseen"]
    reason: str | None
    records: int
    previous_records: int | None
    last_ok_at: datetime | None
    last_changed_at: datetime | None
    last_seen_at: datetime
    warnings: tuple[tuple[str, str], ...]  # codes and messages


def health(
    db: str, db_schema: str | None, max_age: timedelta, recurs: Callable[[str], bool], is_deleted: Callable[[str], bool]
) -> list[Health]:
    """`recurs` tells of a name whether a later load could reach it, and `is_deleted` whether its file has gone."""
    with _reading(db, db_schema) as read:
        rows = read(
            "SELECT source, state, reason, records, previous_records, last_ok_at, last_changed_at, last_seen_at, run_id"
            " FROM ontoload_health"
        )
        origins = {row[0]: row[1] for row in read("SELECT name, origin FROM ontoload_sources WHERE origin <> ''")}
        [(last_load,)] = read("SELECT max(id) FROM ontoload_runs WHERE command = 'load'")
        warnings = defaultdict(list)
        for source, code, message in read("SELECT source, code, message FROM ontoload_warnings ORDER BY 1, 2, 3"):
            warnings[source].append((code, message))
    # A page that its list or archive no longer leads to is not missed. The list or the archive itself is.
    last_reached: dict[str, tuple[int, datetime]] = {}
    for source, *_, seen_at, run in sorted(rows, key=lambda row: row[-1]):
        last_reached[origins.get(source, source)] = run, moment(seen_at)
    found = []
    for source, state, reason, records, previous, ok_at, changed_at, seen_at, _ in rows:
        named = origins.get(source, source)
        run, reached_at = last_reached[named]
        if state == "ok" and recurs(source):
            if run < last_load and is_deleted(named):
                state, reason = "unseen", "its file has gone. Its rows stand until you `ontoload forget` it."
            elif datetime.now(UTC) - reached_at > max_age:
                state, reason = "unseen", f"no load has reached it since {reached_at:%Y-%m-%d %H:%M} UTC."
        times = ok_at and moment(ok_at), changed_at and moment(changed_at), moment(seen_at)
        found.append(Health(source, state, reason, records, previous, *times, tuple(warnings[source])))
    return sorted(found, key=lambda one: one.source)


@contextmanager
def _reading(db: str, db_schema: str | None) -> Iterator[Callable[[str], list[Row]]]:
    """It takes no lock and needs no right to write, unless the database has an older format."""

    read = partial(all_rows, db, db_schema)
    if read("SELECT version FROM ontoload_format") == [(bookkeeping.FORMAT_VERSION,)]:
        yield read
        return
    with closing(connect(db, db_schema, Mode(rehearse=True))) as database, database.transaction():
        bookkeeping.prepare_existing(database)
        yield database.execute


def moment(stored: Any) -> datetime:
    found: datetime = datetime.fromisoformat(stored) if isinstance(stored, str) else stored
    return found.astimezone(UTC)
