"""A user's own SQL, read-only."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from loader.store.cells import clean
from loader.store.database import READS_ONLY, Mode, Row, connect


class Result(NamedTuple):
    columns: list[str]
    rows: Iterator[Row]  # streamed: read them before the `with` block ends


@contextmanager
def query(db: str, sql: str, *, db_schema: str | None = None) -> Iterator[Result]:
    """Run one statement that only reads. The SQL reaches the database as it is: it takes no parameters."""
    with closing(connect(db, db_schema, Mode())) as database:
        if not sql.strip() or clean(sql) != sql:
            raise database.error(f"the SQL is empty or is not text. {READS_ONLY}")
        yield Result(*database.read(sql))
