"""What the store needs of a database. SQLite and PostgreSQL each fill this in, in a file of their own."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, ClassVar, Literal, NamedTuple

from loader.errors import DatabaseError
from loader.store.address import postgresql_url, redact

Dialect = Literal["sqlite", "postgresql"]
Row = Sequence[Any]

LOCK_WAIT_SECONDS = 60.0
READS_ONLY = "query only reads: give it one SELECT statement."
LOCKED = "Another program holds a lock on it: let that finish, then run this again."
DISK_FULL = "Free some disk space, then run this again; what was committed is kept."
YOUR_CONSTRAINT = "If that constraint or trigger is your own, change it or the rows that it guards."
YOUR_REFERENCE = "Delete or change the rows that refer to it, or declare your foreign key with ON DELETE."
BOOKKEEPING_PREFIX = "ontoload_"


class Refused(DatabaseError):
    """The database will not take some particular rows, and may well take others."""


class Mode(NamedTuple):
    create: bool = False  # make the file or the schema if it is missing
    rehearse: bool = False  # roll everything back in the end, that too
    rebuild: bool = False  # SQLite: foreign keys are off, so that a table can be dropped and made again
    read: bool = False  # only `read` will be called


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


class Database(ABC):
    """One connection. SQL takes `?` parameters, and runs inside `transaction`, which also words the driver's errors."""

    dialect: ClassVar[Dialect]
    driver_error: ClassVar[type[Exception]]
    # By column type: from a value's canonical text to what the driver takes and gives. Text needs none.
    converters: ClassVar[Mapping[str, Callable[[str], Any]]]
    inserts_text: ClassVar[bool]  # whether `insert` takes canonical text as it is
    rounds_decimals: ClassVar[bool]

    def __init__(self, db: str, mode: Mode) -> None:
        self.name = redact(db)
        self.mode = mode
        self._begun = False  # a rehearsal's one transaction

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and one writer at a time. A rehearsal is one transaction, of which these are savepoints."""
        try:
            if self.mode.rehearse:
                if not self._begun:
                    self._begin()
                    self._begun = True
                with self.savepoint():
                    yield
                    self.check_constraints()
            else:
                self._begin()
                yield
                self.check_constraints()
                self._commit()
        except BaseException as error:
            if not self._begun:
                with suppress(self.driver_error):
                    self.execute("ROLLBACK")
            if isinstance(error, self.driver_error):
                explained = self.explain(error)
                # A rehearsal that was rolled back whole cannot go on with other rows.
                raise self.error(explained.message) if self._begun else explained from None
            raise

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """A step of a transaction that is undone alone if it fails.

        A failure that ends the whole transaction, as SQLite's RAISE(ROLLBACK) does, is left to `transaction` to word.
        """
        if not self._in_transaction():
            raise self.error("the transaction has ended early, and nothing of it was kept. Run this again.")
        self.execute("SAVEPOINT step")
        try:
            yield
            self.execute("RELEASE step")
        except BaseException as error:
            if not self._in_transaction():
                raise
            with suppress(self.driver_error):
                self.execute("ROLLBACK TO step")
                self.execute("RELEASE step")
            if isinstance(error, self.driver_error):
                raise self.explain(error) from None
            raise

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.execute(sql, *parameters)
        return rows[0][0] if rows else None

    def error(self, message: str) -> DatabaseError:
        return DatabaseError(message, self.name)

    def unknown_table(self, message: str) -> DatabaseError:
        names = sorted(self.tables(), key=lambda name: (name.startswith(BOOKKEEPING_PREFIX), name))
        return self.error(f"{message}. " + (f"The tables are: {', '.join(names)}." if names else "It has no tables."))

    def own_tables(self) -> set[str]:
        """The bookkeeping, and the tables that it records, even if one has been dropped by hand."""
        names = {name for name in self.tables() if name.startswith(BOOKKEEPING_PREFIX)}
        if {"ontoload_classes", "ontoload_members"} <= names:
            recorded = "SELECT table_name FROM ontoload_classes UNION SELECT side_table FROM ontoload_members"
            names.update(name for (name,) in self.execute(recorded) if name)
        return names

    def script(self, sql: str) -> None:
        """Run several statements, each ending a line, inside the current transaction."""
        statement = ""
        for line in sql.splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                self.execute(statement)
                statement = ""
        if statement.strip():
            self.execute(statement)

    def update(self, table: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        """Each row has the columns' values and then its id."""
        assignments = ", ".join(f"{quoted(column)} = ?" for column in columns)
        self.change_each("update", table, f"UPDATE {quoted(table)} SET {assignments} WHERE id = ?", rows)

    def change_each(self, action: str, table: str, sql: str, rows: Sequence[Row]) -> None:
        """Run SQL that must write a row of the table for each row of parameters."""
        if self.execute_many(sql, rows) < len(rows):
            raise self._ignored(action, table)

    def delete(self, table: str, column: str, ids: Collection[int]) -> None:
        self.among(f"DELETE FROM {quoted(table)} WHERE {quoted(column)}", ids)
        if self.among(f"SELECT 1 FROM {quoted(table)} WHERE {quoted(column)}", ids):
            raise self._ignored("delete", table)

    def _ignored(self, action: str, table: str) -> Refused:
        return Refused(
            f"the database did not {action} every row of {table} that it was told to. Change your trigger, rule or"
            " row-level security policy on that table, so that it lets the loader's rows through.",
            self.name,
        )

    @abstractmethod
    def execute(self, sql: str, *parameters: object) -> list[Row]: ...

    @abstractmethod
    def execute_many(self, sql: str, rows: Sequence[Row]) -> int:
        """Returns how many rows were written."""

    @abstractmethod
    def among(self, sql: str, values: Collection[Any], *parameters: object) -> list[Row]:
        """Run SQL that ends with a column's name, for the rows where that column is among any number of values."""

    @abstractmethod
    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
        """Add rows in the fastest way that the database has. A server stores them while a generator makes more."""

    @abstractmethod
    def tables(self) -> set[str]:
        """The names of all tables and views."""

    @abstractmethod
    def view_definition(self, name: str) -> str | None: ...

    @abstractmethod
    def has_index(self, name: str) -> bool: ...

    @abstractmethod
    def require_all_rows(self, tables: Collection[str]) -> None:
        """Fail if some rows of these tables may be hidden from this connection."""

    @abstractmethod
    def check_constraints(self) -> None:
        """Check the deferred foreign keys now. In SQLite, those to the rows that `delete` has taken."""

    @abstractmethod
    def scrub(self) -> None:
        """Clear what a commit deleted out of the files, as far as a client can. A rehearsal clears nothing."""

    @abstractmethod
    def fit_key(self, table: str, index: str, columns: Sequence[str], texts: Mapping[str, Iterable[str]]) -> bool:
        """If a key's plain index cannot take these values of its text columns, put one in its place that can."""

    @abstractmethod
    def interrupt(self) -> None:
        """Make the statement that is running fail. Any thread may call this."""

    @abstractmethod
    def read(self, sql: str) -> tuple[list[str], Iterator[Row]]:
        """Run a user's SQL with no way to write: column names and rows. The connection then only reads."""

    @abstractmethod
    def end_reading(self) -> None:
        """Make ready for the next `read`."""

    @abstractmethod
    def explain(self, error: Exception) -> DatabaseError: ...

    @abstractmethod
    def close(self) -> None:
        """Roll back whatever is not committed."""

    @abstractmethod
    def _in_transaction(self) -> bool: ...

    @abstractmethod
    def _commit(self) -> None: ...

    @abstractmethod
    def _begin(self) -> None:
        """Start a transaction and wait for the write lock."""


def dialect_of(db: str) -> Dialect:
    return "postgresql" if postgresql_url(db) else "sqlite"
