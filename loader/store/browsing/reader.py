"""Reading a loaded database with no model: its layout, and the names by which its rows are shown."""

from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from loader.errors import DatabaseError
from loader.store.address import sqlite_path
from loader.store.cells import clean
from loader.store.connecting import connect
from loader.store.database import Database, Mode, dialect_of, quoted
from loader.store.layout import Layout, Member, Table, read_layout
from loader.store.queries import all_rows

HISTORY_FORMAT = 2  # the first that has history, health and warnings


def literal(text: str) -> str:
    return "'" + clean(text).replace("'", "''") + "'"


def numbers(ids: Collection[int]) -> str:
    return ", ".join(str(int(one)) for one in ids)


def naming(table: Table) -> Member | None:
    """The column that names a row: the first text of its key, else its first text."""
    return next((one for one in (*table.key, *table.columns) if one.type == "text"), None)


class Reader:
    """It serves one question, on one connection, and remembers the layout. Close it afterwards."""

    def __init__(self, db: str, schema: str | None) -> None:
        self._db, self._schema, self.dialect = db, schema, dialect_of(db)
        self._opened: Database | None = None

    def close(self) -> None:
        if self._opened:
            self._opened.close()

    def execute(self, sql: str) -> list[Any]:
        return self._read(sql)[1]

    def columns(self, table: str) -> list[str]:
        return self._read(f"SELECT * FROM {quoted(table)} LIMIT 0")[0]

    def _read(self, sql: str) -> tuple[list[str], list[Any]]:
        database = self._opened = self._opened or connect(self._db, self._schema, Mode(read=True))
        try:
            columns, rows = database.read(sql)
            return columns, list(rows)
        finally:
            database.end_reading()

    @cached_property
    def is_loaded(self) -> bool:
        if self.dialect == "postgresql":
            here = literal(self._schema) if self._schema else "ANY (current_schemas(false))"
            sql = f"SELECT 1 FROM pg_tables WHERE tablename = 'ontoload_members' AND schemaname = {here}"
            return bool(all_rows(self._db, None, sql) if self._schema else self.execute(sql))  # it may not exist yet
        exists = Path(sqlite_path(self._db)).expanduser().exists()
        return exists and bool(self.execute("SELECT 1 FROM sqlite_master WHERE name = 'ontoload_members'"))

    @cached_property
    def has_history(self) -> bool:
        return self.is_loaded and self.execute("SELECT version FROM ontoload_format")[0][0] >= HISTORY_FORMAT

    @cached_property
    def layout(self) -> Layout:
        return read_layout(self) if self.is_loaded else {}

    def member(self, table: str, column: str) -> tuple[Table, Member] | None:
        """What a column holds, and its class. Of a collection's table, only the values' column holds the member."""
        for owner in self.layout.values():
            for member in owner.members:
                if (table, column) in ((owner.name, member.name), (member.side_table, member.value_column)):
                    return owner, member
        return None

    def name_column(self, table: str, column: str) -> tuple[str, str] | None:
        """For a column that refers to objects, the table and the column that have their names."""
        found = self.member(table, column)
        target = found[1].target if found else None
        for owner in self.layout.values():
            if any((table, column) == member.side[:2] for member in owner.collections):
                target = owner.name
        return self.named_by(target) if target else None

    def named_by(self, table: str) -> tuple[str, str] | None:
        """None too where that table or column was dropped by hand, so that what refers to it can still be read."""
        member = naming(self.layout[table]) if table in self.layout else None
        with suppress(DatabaseError):
            if member and member.name in self.columns(table):
                return table, member.name
        return None

    def names(self, place: tuple[str, str] | None, ids: Collection[int]) -> dict[int, str]:
        if place is None or not ids:
            return {}
        table, column = map(quoted, place)
        return dict(self.execute(f"SELECT id, {column} FROM {table} WHERE id IN ({numbers(ids)}) AND {column} <> ''"))
