"""SQLite, through the standard library's driver."""

import os
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from types import MappingProxyType
from typing import Any

from loader.errors import DatabaseError
from loader.store import database
from loader.store.address import sqlite_path
from loader.store.database import (
    DISK_FULL,
    LOCKED,
    READS_ONLY,
    YOUR_CONSTRAINT,
    YOUR_REFERENCE,
    Database,
    Mode,
    Refused,
    Row,
    quoted,
)
from loader.store.sqlite_references import Reference, dangles, references_to
from loader.text import fold

_OLDEST = (3, 35)  # for DROP COLUMN
_CHUNK = 2000
_CLOSING_MILLISECONDS = 500  # how long a load waits for readers before it leaves its last writes in the log
_CANNOT_WRITE = "Check that you may read and write the file and its folder, or give --db another path."
_NOT_SCRUBBED = "the rows are deleted, but their text is still in the file"
_FIXES = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: f"The disk may be full. {DISK_FULL}",
    sqlite3.SQLITE_READONLY: _CANNOT_WRITE,
    sqlite3.SQLITE_CANTOPEN: _CANNOT_WRITE,
    sqlite3.SQLITE_PERM: _CANNOT_WRITE,
    sqlite3.SQLITE_NOTADB: "Give --db a SQLite file, or a path that does not exist yet.",
    sqlite3.SQLITE_CORRUPT: "Restore it from a backup, or load into a new file.",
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


def _folded(value: Any) -> Any:
    return fold(value) if isinstance(value, str) else value


def _is_sealed(path: Path) -> bool:
    """Whether this process cannot write the file or its folder, and no writer is at work or has left any behind."""
    real = path.resolve()
    writable = os.access(real, os.W_OK) and os.access(real.parent, os.W_OK)
    return not writable and not any(Path(f"{real}-{kind}").exists() for kind in ("wal", "journal"))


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
        self._logs_ahead = False
        self._references: list[Reference] = []  # to the rows that were deleted since the last check
        self._unlocked: tuple[Path, int] | None = None  # a file that is read without locks, and when it last changed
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
        elif self.mode.read and _is_sealed(path):
            # A reader of a write-ahead log makes files beside it. This one cannot, or would shut out the file's owner.
            self._unlocked = path, path.stat().st_mtime_ns
            return path.as_uri() + "?immutable=1"
        # Even `query` opens for writing: only a writer can roll back the journal of a load that was killed.
        return path.as_uri() + ("?mode=rwc" if self.mode.create else "?mode=rw")

    def _begin(self) -> None:
        self.execute("PRAGMA cache_size = -65536")  # 64 MB, since key hashes fall all over their index
        self.execute("PRAGMA secure_delete = ON")
        self.execute("BEGIN IMMEDIATE")
        self._references.clear()

    def _in_transaction(self) -> bool:
        return self._connection.in_transaction

    def _commit(self) -> None:
        self.execute("COMMIT")
        # With a write-ahead log no reader holds up a commit. Only now, so that a file that we refuse stays untouched.
        if not self._logs_ahead:
            with suppress(sqlite3.OperationalError):  # another writer is at work: the next commit tries again
                self.execute("PRAGMA journal_mode = WAL")
                self._logs_ahead = True

    def execute(self, sql: str, *parameters: object) -> list[Row]:
        return self._connection.execute(sql, parameters).fetchall()

    def execute_many(self, sql: str, rows: Sequence[Row]) -> int:
        return self._connection.executemany(sql, rows).rowcount if rows else 0

    def among(self, sql: str, values: Collection[Any], *parameters: object) -> list[Row]:
        ordered = sorted(values)
        rows: list[Row] = []
        for start in range(0, len(ordered), _CHUNK):
            chunk = ordered[start : start + _CHUNK]
            rows += self.execute(f"{sql} IN ({','.join('?' * len(chunk))})", *parameters, *chunk)
        return rows

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
        names, marks = ", ".join(map(quoted, columns)), ",".join("?" * len(columns))
        self.change_each("add", table, f"INSERT INTO {quoted(table)} ({names}) VALUES ({marks})", list(rows))

    def change_each(self, action: str, table: str, sql: str, rows: Sequence[Row]) -> None:
        try:
            with self._naming(table):
                super().change_each(action, table, sql, rows)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                raise
            # If the statement is sound with no row, then a user's expression, such as json(), failed on one.
            self._connection.executemany(sql, [])
            raise self._refused(error) from None

    def delete(self, table: str, column: str, ids: Collection[int]) -> None:
        references = references_to(self, table, ids) if ids and column == "id" else []
        self._references += references
        try:
            with self._naming(table):
                super().delete(table, column, ids)
        except sqlite3.IntegrityError as error:
            own = self.own_tables()
            theirs = [found for found in references if found.key.holder not in own and found.key.holds_back]
            if theirs and "FOREIGN KEY" in str(error):
                raise self._still_wanted(theirs[0]) from None
            raise

    @contextmanager
    def _naming(self, table: str) -> Iterator[None]:
        """SQLite's words for a trigger or a foreign key that refuses do not say where."""
        try:
            yield
        except sqlite3.Error as error:
            error.add_note(f"in writing to {table}")
            raise

    def _still_wanted(self, reference: Reference) -> Refused:
        return Refused(f"{reference}, which would be withdrawn. {YOUR_REFERENCE}", self.name)

    def tables(self) -> set[str]:
        found = self.execute("SELECT lower(name) FROM sqlite_master WHERE type IN ('table', 'view')")
        return {name for (name,) in found if not name.startswith("sqlite_")}

    def view_definition(self, name: str) -> str | None:
        select = "SELECT sql FROM sqlite_master WHERE type = 'view' AND name = ? COLLATE NOCASE"
        definition: str | None = self.value(select, name)
        return definition

    def has_index(self, name: str) -> bool:
        return bool(self.value("SELECT 1 FROM sqlite_master WHERE type = 'index' AND name = ?", name))

    def require_all_rows(self, tables: Collection[str]) -> None:
        """SQLite hides none."""

    def check_constraints(self) -> None:
        for reference in self._references:
            if dangles(self, reference):
                raise self._still_wanted(reference)
        self._references.clear()

    def scrub(self) -> None:
        """Write the file anew, since free pages may date from before secure_delete, and empty the log."""
        if self.mode.rehearse:
            return
        try:
            self.execute("VACUUM")
            blocked = self.value("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            raise self.error(f"{_NOT_SCRUBBED}: {error}. Run VACUUM on it once that is mended.") from None
        if blocked:
            raise self.error(f"{_NOT_SCRUBBED} until the program that is reading it has closed it.")

    def fit_key(self, table: str, index: str, columns: Sequence[str], texts: Mapping[str, Iterable[str]]) -> bool:
        """SQLite indexes keys of any length."""
        return False

    def interrupt(self) -> None:
        self._connection.interrupt()

    def read(self, sql: str) -> tuple[list[str], Iterator[Row]]:
        try:
            self.execute("PRAGMA query_only = ON")
            self._connection.create_function("ontoload_fold", 1, _folded, deterministic=True)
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

    def end_reading(self) -> None:
        self._connection.set_authorizer(None)
        self._denied = False

    def _rows(self, cursor: sqlite3.Cursor) -> Iterator[Row]:
        try:
            while rows := cursor.fetchmany(_CHUNK):
                self._require_unchanged()
                yield from rows
        except sqlite3.Error as error:
            self._require_unchanged()
            raise self.explain(error) from None
        self._require_unchanged()

    def _require_unchanged(self) -> None:
        if self._unlocked and self._unlocked[0].stat().st_mtime_ns != self._unlocked[1]:
            raise self.error("another program wrote to it while it was being read. Run this again.")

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
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_CONSTRAINT:
            return self._refused(error)
        return self.error(f"{str(error).rstrip('.')}. {_FIXES.get(code, '')}".strip())

    def _refused(self, error: Exception) -> Refused:
        said = ", ".join([str(error).rstrip("."), *getattr(error, "__notes__", ())])
        return Refused(f"{said}. {YOUR_CONSTRAINT}", self.name)

    def close(self) -> None:
        if self._logs_ahead:
            # The file alone is then a whole copy, even while another program keeps it open. If not, the log has it all.
            with suppress(sqlite3.Error):
                self.execute(f"PRAGMA busy_timeout = {_CLOSING_MILLISECONDS}")
                self.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self._connection.close()
