"""SQLite, through the standard library's driver."""

import os
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

from loader.errors import DatabaseError
from loader.store import database
from loader.store.address import sqlite_path
from loader.store.database import DISK_FULL, LOCKED, READS_ONLY, Database, Mode, Row, quoted

_OLDEST = (3, 35)  # for DROP COLUMN
_CHUNK = 2000
_CANNOT_WRITE = "Check that you may read and write the file and its folder, or give --db another path."
_FIXES = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: f"The disk may be full. {DISK_FULL}",
    sqlite3.SQLITE_READONLY: _CANNOT_WRITE,
    sqlite3.SQLITE_CANTOPEN: _CANNOT_WRITE,
    sqlite3.SQLITE_PERM: _CANNOT_WRITE,
    sqlite3.SQLITE_NOTADB: "Give --db a SQLite file, or a path that does not exist yet.",
    sqlite3.SQLITE_CORRUPT: "Restore it from a backup, or load into a new file.",
    sqlite3.SQLITE_CONSTRAINT: "If that constraint or trigger is your own, change it or the rows that it guards.",
}
# Whoever gives a new file one of these names expects that format.
_NOT_DATABASES = {
    ".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".xml", ".yaml", ".yml", ".xls", ".xlsx", ".ods", ".parquet",
    ".html", ".htm", ".xhtml", ".md", ".pdf", ".ttl", ".rdf", ".owl", ".jsonld", ".odl",
}  # fmt: skip
_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}
_READING_PRAGMAS = {
    "table_info", "table_xinfo", "table_list", "index_list", "index_info", "index_xinfo", "foreign_key_list",
    "foreign_key_check", "integrity_check", "quick_check",
}  # fmt: skip


def number(text: str) -> int | float:
    """A decimal as SQLite keeps it: a 64-bit integer, or else the nearest double."""
    if "." not in text and len(text) <= 20 and -(2**63) <= (whole := int(text)) < 2**63:
        return whole
    return float(text)


class SQLite(Database):
    dialect = "sqlite"
    driver_error = sqlite3.Error
    converters = MappingProxyType(
        {
            **dict.fromkeys(("smallint", "integer", "bigint", "reference"), int),
            "numeric": number,
            "double": float,
            "boolean": {"true": 1, "false": 0}.__getitem__,
        }
    )
    inserts_text = False
    rounds_decimals = True

    def __init__(self, db: str, mode: Mode) -> None:
        super().__init__(db, mode)
        if sqlite3.sqlite_version_info < _OLDEST:
            raise self.error(f"this Python has SQLite {sqlite3.sqlite_version}. Use one with 3.35 or later.")
        self._denied = False
        try:
            # With no isolation level the driver leaves transactions to us, so that DDL rolls back too.
            self._connection = sqlite3.connect(
                self._uri(sqlite_path(db)), uri=True, isolation_level=None, timeout=database.LOCK_WAIT_SECONDS
            )
        except sqlite3.Error as error:
            raise self.explain(error) from None
        except OSError as error:
            raise self.error(f"{error.strerror}. {_CANNOT_WRITE}") from None
        self.execute(f"PRAGMA foreign_keys = {'OFF' if mode.rebuild else 'ON'}")

    def _uri(self, name: str) -> str:
        path = Path(name).expanduser().absolute()
        if path.is_dir():
            raise self.error("this is a folder. Give --db the path of a file.")
        if not path.exists():
            if not self.mode.create:
                raise self.error("there is no such database. Load something into it first, or check --db.")
            if path.suffix.lower() in _NOT_DATABASES:
                raise self.error(
                    f"--db names a SQLite database, not a {path.suffix} file. Give it a name such as {path.stem}.db."
                    " `ontoload extract --format` prints objects, and `ontoload query --format` rows, as CSV or JSON."
                )
            if not path.parent.is_dir():
                raise self.error(f"the folder {path.parent} does not exist. Create it, or give --db another path.")
            if not os.access(path.parent, os.W_OK):
                raise self.error(f"the folder {path.parent} is read-only. {_CANNOT_WRITE}")
            if self.mode.rehearse:
                return ""  # a temporary database, which SQLite deletes
        # Even `query` opens for writing: only a writer can roll back the journal of a load that was killed.
        return path.as_uri() + ("?mode=rwc" if self.mode.create else "?mode=rw")

    def _begin(self) -> None:
        self.execute("PRAGMA cache_size = -65536")  # 64 MB, since key hashes fall all over their index
        self.execute("BEGIN IMMEDIATE")

    def execute(self, sql: str, *parameters: object) -> list[Row]:
        return self._connection.execute(sql, parameters).fetchall()

    def execute_many(self, sql: str, rows: Sequence[Row]) -> None:
        if rows:
            self._connection.executemany(sql, rows)

    def among(self, sql: str, values: Collection[Any], *parameters: object) -> list[Row]:
        ordered = sorted(values)
        rows: list[Row] = []
        for start in range(0, len(ordered), _CHUNK):
            chunk = ordered[start : start + _CHUNK]
            rows += self.execute(f"{sql} IN ({','.join('?' * len(chunk))})", *parameters, *chunk)
        return rows

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
        names, marks = ", ".join(map(quoted, columns)), ",".join("?" * len(columns))
        self._connection.executemany(f"INSERT INTO {quoted(table)} ({names}) VALUES ({marks})", rows)

    def script(self, sql: str) -> None:
        # The driver's own executescript would commit first.
        statement = ""
        for line in sql.splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                self.execute(statement)
                statement = ""

    def tables(self) -> set[str]:
        found = self.execute("SELECT lower(name) FROM sqlite_master WHERE type IN ('table', 'view')")
        return {name for (name,) in found if not name.startswith("sqlite_")}

    def check_constraints(self) -> None:
        """SQLite alters tables with checks pending."""

    def fit_key(self, table: str, index: str, columns: Sequence[str], texts: Mapping[str, Iterable[str]]) -> bool:
        """SQLite indexes keys of any length."""
        return False

    def interrupt(self) -> None:
        self._connection.interrupt()

    def read(self, sql: str) -> tuple[list[str], Iterator[Row]]:
        try:
            self.execute("PRAGMA query_only = ON")
            self._connection.set_authorizer(self._authorize)
            cursor = self._connection.execute(sql)
        except sqlite3.Error as error:
            if self._denied or "one statement" in str(error) or "may not be modified" in str(error):
                raise self.error(READS_ONLY) from None
            if str(error).startswith("no such table"):
                raise self.unknown_table(str(error)) from None
            raise self.explain(error) from None
        if cursor.description is None:
            raise self.error(READS_ONLY)
        return [column[0] for column in cursor.description], self._rows(cursor)

    def _rows(self, cursor: sqlite3.Cursor) -> Iterator[Row]:
        try:
            while rows := cursor.fetchmany(_CHUNK):
                yield from rows
        except sqlite3.Error as error:
            raise self.explain(error) from None

    def _authorize(self, action: int, subject: str | None, *_: str | None) -> int:
        allowed = (
            action in _READING
            or (action == sqlite3.SQLITE_PRAGMA and (subject or "").lower() in _READING_PRAGMAS)
            # SQLite asks this when it first meets json_each or the like, and writes nothing.
            or (action == sqlite3.SQLITE_UPDATE and subject == "sqlite_master")
        )
        self._denied |= not allowed
        return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY

    def explain(self, error: Exception) -> DatabaseError:
        fix = _FIXES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "")
        return self.error(f"{str(error).rstrip('.')}. {fix}".strip())

    def close(self) -> None:
        self._connection.close()
