"""Running a user's own SQL, read-only and within a time limit."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from loader.errors import DatabaseError
from loader.store.cells import clean
from loader.store.connecting import connect
from loader.store.database import READS_ONLY, Database, Mode, Row

_AGAIN = 0.1  # seconds


class Result(NamedTuple):
    columns: list[str]
    rows: Iterator[Row]  # streamed: read them before the `with` block ends


@contextmanager
def query(db: str, sql: str, *, db_schema: str | None = None, seconds: float | None = None) -> Iterator[Result]:
    """Run one statement that only reads. The SQL reaches the database as it is: it takes no parameters."""
    with closing(connect(db, db_schema, Mode(read=True))) as database:
        if not sql.strip() or clean(sql) != sql:
            raise database.error(f"the SQL is empty or is not text. {READS_ONLY}")
        if seconds is None:
            yield Result(*database.read(sql))
        else:
            with _limited(database, seconds) as late:
                columns, rows = database.read(sql)
                yield Result(columns, _until(late, rows, database))


def all_rows(db: str, db_schema: str | None, sql: str) -> list[Row]:
    with query(db, sql, db_schema=db_schema) as result:
        return list(result.rows)


@contextmanager
def _limited(database: Database, seconds: float) -> Iterator[threading.Event]:
    done, late = threading.Event(), threading.Event()

    def watch() -> None:
        # Again and again, since an interrupt that comes between two fetches stops nothing.
        while not done.wait(_AGAIN if late.is_set() else seconds):
            late.set()
            with suppress(database.driver_error):
                database.interrupt()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield late
    except DatabaseError:
        if late.is_set():
            raise database.error(f"the query was stopped after {seconds:g} s. Narrow it, or add a LIMIT.") from None
        raise
    finally:
        done.set()
        watcher.join()


def _until(late: threading.Event, rows: Iterator[Row], database: Database) -> Iterator[Row]:
    for row in rows:
        if late.is_set():
            raise database.error("interrupted")
        yield row
