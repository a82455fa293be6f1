"""Looking through a database that was loaded: its tables, their rows, and where each value came from."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from loader.errors import UsageError
from loader.store.address import redact, sqlite_path
from loader.store.cells import clean
from loader.store.database import Row, dialect_of, quoted
from loader.store.queries import query

_RELATIONS = ("ontoload_rejects", "ontoload_conflicts", "ontoload_provenance", "ontoload_runs")
_MOST_ORIGINS = 200


class StoredTable(NamedTuple):
    name: str
    rows: int | None  # None for the bookkeeping's, which are slow to count
    owner: str | None = None  # for a collection, the table of its class


class Rows(NamedTuple):
    columns: list[str]
    rows: list[Row]
    more: bool  # whether others follow


class Origin(NamedTuple):
    """What one source said of a value. `digest` is that of the page as it was loaded."""

    value: str
    raw: str
    evidence: str
    source: str
    snapshot: str | None
    table: str
    row: int | None
    column: int | None
    record: int | None
    digest: str | None


class _Member(NamedTuple):
    table: str
    name: str
    type: str
    in_key: bool
    target: str | None
    side_table: str | None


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
        owners = self._owners()
        counts = (self._all(f"SELECT count(*) FROM {quoted(name)}")[0][0] for name in owners)
        own = [StoredTable(name, count, owner) for (name, owner), count in zip(owners.items(), counts, strict=True)]
        return [*own, *(StoredTable(name, None) for name in _RELATIONS if own)]

    def statement(self, table: str, *, search: str = "", order: str | None = None, descending: bool = False) -> str:
        """The SQL for a table's rows, or for those that have `search` in any column."""
        if table not in (known := (*self._owners(), *_RELATIONS)):
            raise UsageError(f"there is no table {table!r}; there are {', '.join(known)}", self.name)
        columns = self.select(f"SELECT * FROM {quoted(table)} LIMIT 0").columns
        if order is not None and order not in columns:
            raise UsageError(f"{table} has no column {order!r}; it has {', '.join(columns)}", self.name)
        finder = "strpos" if dialect_of(self._db) == "postgresql" else "instr"
        tests = (f"{finder}(lower(CAST({quoted(name)} AS text)), lower({_text(search)})) > 0" for name in columns)
        # Every column breaks ties, so that no row is on two pages.
        keys = [f"{quoted(order)}{' DESC' * descending} NULLS LAST"] if order else []
        keys += ["id"] if "id" in columns else map(quoted, columns)
        where = f" WHERE {' OR '.join(tests)}" if search else ""
        return f"SELECT * FROM {quoted(table)}{where} ORDER BY {', '.join(keys)}"

    def labels(self, table: str, column: str, ids: Sequence[int]) -> dict[int, str]:
        """For a column that refers to objects, a text of each: the first of its key, else its first."""
        members = self._members()
        member = _member(members, table, column)
        texts = [one for one in members if member and one.table == member.target and one.type == "text"]
        named = next((one for one in sorted(texts, key=lambda one: not one.in_key) if not one.side_table), None)
        if named is None or not ids:
            return {}
        among = ", ".join(str(int(one)) for one in ids)
        found = self._all(f"SELECT id, {quoted(named.name)} FROM {quoted(named.table)} WHERE id IN ({among})")
        return {row_id: label for row_id, label in found if label is not None}

    def origins(self, table: str, row_id: int, column: str) -> list[Origin]:
        """All that sources said of one value. For a collection's table, `row_id` is that of the owner."""
        member = _member(self._members(), table, column)
        if member is None:
            return []
        source = "s.name = p.source AND s.snapshot = coalesce(p.snapshot, '') AND s.loaded_run = p.run_id"
        found = self._all(
            "SELECT p.value, p.raw, p.evidence, p.source, p.snapshot, p.page_table, p.page_row, p.page_column,"
            " (SELECT min(c.page_row) FROM ontoload_claims c JOIN ontoload_sources s ON s.id = c.source_id"
            "  JOIN ontoload_classes t ON t.id = c.class_id"
            "  WHERE c.row_id = p.row_id AND t.table_name = p.table_name AND c.page_table = p.page_table"
            f"  AND {source}),"
            f" (SELECT min(s.content_hash) FROM ontoload_sources s WHERE {source})"
            f" FROM ontoload_provenance p WHERE p.table_name = {_text(member.table)} AND p.row_id = {int(row_id)}"
            f" AND p.column_name = {_text(member.name)} ORDER BY 4, 5, 6, 7, 8 LIMIT {_MOST_ORIGINS}"
        )
        return [Origin(*row) for row in dict.fromkeys(map(tuple, found))]

    def sources(self) -> list[str]:
        """The names of those that are loaded."""
        sql = "SELECT DISTINCT name FROM ontoload_sources WHERE loaded_run IS NOT NULL ORDER BY 1"
        return [name for (name,) in self._all(sql)] if self._is_loaded() else []

    def _is_loaded(self) -> bool:
        if dialect_of(self._db) == "postgresql":
            here = _text(self._schema) if self._schema else "ANY (current_schemas(false))"
            sql = f"SELECT 1 FROM pg_tables WHERE tablename = 'ontoload_members' AND schemaname = {here}"
            with query(self._db, sql) as result:
                return bool(list(result.rows))
        exists = Path(sqlite_path(self._db)).expanduser().exists()
        return exists and bool(self._all("SELECT 1 FROM sqlite_master WHERE name = 'ontoload_members'"))

    def _members(self) -> list[_Member]:
        sql = (
            "SELECT t.table_name, m.name, m.type, m.in_key, m.target, m.side_table"
            " FROM ontoload_members m JOIN ontoload_classes t ON t.id = m.class_id ORDER BY t.table_name, m.id"
        )
        return [_Member(*row) for row in self._all(sql)] if self._is_loaded() else []

    def _owners(self) -> dict[str, str | None]:
        found: dict[str, str | None] = {}
        for member in self._members():
            found.setdefault(member.table, None)
            found |= {member.side_table: member.table} if member.side_table else {}
        return found

    def _all(self, sql: str) -> list[Any]:
        with query(self._db, sql, db_schema=self._schema) as result:
            return list(result.rows)


def _member(members: Sequence[_Member], table: str, column: str) -> _Member | None:
    """Of a collection's table, any column but the owner's stands for the collection."""
    own = (one for one in members if (one.table, one.name) == (table, column))
    collections = (one for one in members if one.side_table == table and column not in (f"{one.table}_id", "position"))
    return next(own, None) or next(collections, None)


def _text(value: str) -> str:
    return "'" + clean(value).replace("'", "''") + "'"
