"""Looking through a database that was loaded: its tables, their rows and history, and where each value came from."""

from collections.abc import Sequence
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from loader.errors import DatabaseError, UsageError
from loader.model import Model
from loader.store.address import redact
from loader.store.browsing import changes, finding, tracing
from loader.store.browsing.changes import Change, Run
from loader.store.browsing.finding import Read, Sighting
from loader.store.browsing.reader import Reader
from loader.store.browsing.searching import rows_statement
from loader.store.browsing.tracing import Origin
from loader.store.database import Row, quoted
from loader.store.queries import query

__all__ = ["Browser", "Change", "Origin", "Rows", "Run", "Sighting", "StoredTable"]

_RELATIONS = ("ontoload_rejects", "ontoload_conflicts", "ontoload_provenance", "ontoload_runs")
_LATER_RELATIONS = ("ontoload_history", "ontoload_health", "ontoload_warnings")


class StoredTable(NamedTuple):
    name: str
    rows: int | None  # None for the bookkeeping's, which are slow to count
    owner: str | None = None  # for a collection, the table of its class
    fault: str | None = None  # why it cannot be read, as when it was dropped by hand. It then counts no rows.


class Rows(NamedTuple):
    columns: list[str]
    rows: list[Row]
    more: bool  # whether others follow


class Browser:
    """Only reads. Each call opens a connection of its own, so any thread may make it."""

    def __init__(self, db: str, db_schema: str | None = None) -> None:
        self._db, self._schema = db, db_schema
        self.name = redact(db)

    def select(self, sql: str, *, limit: int = 1000, seconds: float | None = None) -> Rows:
        with query(self._db, sql, db_schema=self._schema, seconds=seconds) as result:
            rows = list(islice(result.rows, limit + 1))
            return Rows(result.columns, rows[:limit], len(rows) > limit)

    def tables(self) -> list[StoredTable]:
        """Each class's table and its collections, then the public bookkeeping. None before the first load."""
        with self._reader() as reader:
            own = [_counted(reader, name, owner) for name, owner in _owners(reader).items()]
            return [*own, *(StoredTable(name, None) for name in _relations(reader) if own)]

    def statement(self, table: str, *, search: str = "", order: str | None = None, descending: bool = False) -> str:
        """The SQL for a table's rows, or for those that have `search` in any column.

        Both the search and the order ignore case and accents, and take a reference by its label.
        """
        with self._reader() as reader:
            if table not in (known := (*_owners(reader), *_relations(reader))):
                raise UsageError(f"there is no table {table!r}; there are {', '.join(known)}", self.name)
            columns = reader.columns(table)
            if order is not None and order not in columns:
                raise UsageError(f"{table} has no column {order!r}; it has {', '.join(columns)}", self.name)
            return rows_statement(reader, table, columns, search, order, descending)

    def labels(self, table: str, column: str, ids: Sequence[int]) -> dict[int, str]:
        """For a column that refers to objects, a text of each: the first of its key, else its first."""
        with self._reader() as reader:
            return reader.names(reader.name_column(table, column), ids)

    def origins(self, table: str, row_id: int, column: str) -> list[Origin]:
        """All that sources said of one value, the winner first. For a collection's table, `row_id` is the owner's."""
        with self._reader() as reader:
            found = reader.member(table, column)
            return list(dict.fromkeys(one for one, _ in tracing.traced(reader, *found, row_id))) if found else []

    def runs(self, *, limit: int = 50) -> list[Run]:
        """The latest first. There are none in a database that keeps no history yet."""
        with self._reader() as reader:
            return changes.runs(reader, limit)

    def history(
        self,
        table: str | None = None,
        row_id: int | None = None,
        *,
        run: int | None = None,
        offset: int = 0,
        limit: int = 1000,
    ) -> list[Change]:
        """The latest run first, and in each what was withdrawn, then changed, then added."""
        with self._reader() as reader:
            return changes.changes(reader, run, table, row_id, offset, limit)

    def sources(self) -> list[str]:
        """The names of those that are loaded."""
        with self._reader() as reader:
            sql = "SELECT DISTINCT name FROM ontoload_sources WHERE loaded_run IS NOT NULL ORDER BY 1"
            return [name for (name,) in reader.execute(sql)] if reader.is_loaded else []

    def _sighting(self, table: str, row_id: int, column: str, origin: Origin, model: Model, read: Read) -> Sighting:
        with self._reader() as reader:
            if found := reader.member(table, column):
                for one, claim in tracing.traced(reader, *found, row_id):
                    if one == origin:
                        return finding.sighting(reader, model, read, row_id, found[1], origin, claim)
            raise UsageError(f"this is no origin of {table}.{column} in row {row_id} any more", self.name)

    def _reader(self) -> closing[Reader]:
        return closing(Reader(self._db, self._schema))


def _owners(reader: Reader) -> dict[str, str | None]:
    owners: dict[str, str | None] = {}
    for name, table in sorted(reader.layout.items()):
        owners[name] = None
        owners |= {member.side[0]: name for member in table.collections}
    return owners


def _relations(reader: Reader) -> tuple[str, ...]:
    return (*_LATER_RELATIONS, *_RELATIONS) if reader.has_history else _RELATIONS


def _counted(reader: Reader, name: str, owner: str | None) -> StoredTable:
    try:
        return StoredTable(name, reader.execute(f"SELECT count(*) FROM {quoted(name)}")[0][0], owner)
    except DatabaseError as error:
        return StoredTable(name, 0, owner, error.message)
