"""Dropping old history."""

from contextlib import closing
from datetime import UTC, datetime

from loader.store import bookkeeping
from loader.store.connecting import connect
from loader.store.database import Mode


def prune(db: str, before: datetime, *, db_schema: str | None = None, dry_run: bool = False) -> int:
    """Returns how many changes of rows were older. No table of the user's changes."""
    moment = before.astimezone(UTC).isoformat(timespec="seconds")
    with closing(connect(db, db_schema, Mode(rehearse=dry_run))) as database, database.transaction():
        bookkeeping.prepare_existing(database)
        last = database.value("SELECT max(id) FROM ontoload_commits WHERE changed_at < ?", moment) or 0
        count = database.value("SELECT sum(row_count) FROM ontoload_changes WHERE commit_id <= ?", last)
        database.execute("DELETE FROM ontoload_changes WHERE commit_id <= ?", last)
        # The last one stays, so that its id is not given out again.
        database.execute("DELETE FROM ontoload_commits WHERE id < ?", last)
        bookkeeping.finish_run(database, bookkeeping.start_run(database, "prune"))
    return int(count or 0)
