"""What the store needs of a database. SQLite and PostgreSQL each fill this in, in a file of their own."""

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


class Mode(NamedTuple):
    create: bool = False  # make the file or the schema if it is missing
    rehearse: bool = False  # roll everything back in the end, that too
    rebuild: bool = False  # SQLite: foreign keys are off, so that a table can be dropped and made again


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
        self._begun = False

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and one writer at a time. A rehearsal is one transaction, of which these are savepoints."""
        rehearsing = self.mode.rehearse
        try:
            if not (rehearsing and self._begun):
                self._begin()
                self._begun = True
            if rehearsing:
                self.execute("SAVEPOINT step")
            yield
            self.execute("RELEASE step" if rehearsing else "COMMIT")
        except BaseException as error:
            with suppress(self.driver_error):
                self.execute("ROLLBACK TO step" if rehearsing else "ROLLBACK")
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
        names = sorted(self.tables(), key=lambda name: (name.startswith("ontoload_"), name))
        return self.error(f"{message}. " + (f"The tables are: {', '.join(names)}." if names else "It has no tables."))

    @abstractmethod
    def execute(self, sql: str, *parameters: object) -> list[Row]: ...

    @abstractmethod
    def execute_many(self, sql: str, rows: Sequence[Row]) -> None: ...

    @abstractmethod
    def among(self, sql: str, values: Collection[Any], *parameters: object) -> list[Row]:
        """Run SQL that ends with a column's name, for the rows where that column is among any number of values."""

    @abstractmethod
    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
        """Add rows in the fastest way that the database has. A server stores them while a generator makes more."""

    @abstractmethod
    def script(self, sql: str) -> None:
        """Run several statements, inside the current transaction."""

    @abstractmethod
    def tables(self) -> set[str]:
        """The names of all tables and views."""

    @abstractmethod
    def check_constraints(self) -> None:
        """Run the deferred checks now, if the database cannot alter a table that has some pending."""

    @abstractmethod
    def fit_key(self, table: str, index: str, columns: Sequence[str], texts: Mapping[str, Iterable[str]]) -> bool:
        """If a key's plain index cannot take these values of its text columns, put one in its place that can."""

    @abstractmethod
    def interrupt(self) -> None:
        """Make the statement that is running fail. Any thread may call this."""

    @abstractmethod
    def read(self, sql: str) -> tuple[list[str], Iterator[Row]]:
        """Run a user's SQL with no way to write: column names and rows. The connection then serves nothing else."""

    @abstractmethod
    def explain(self, error: Exception) -> DatabaseError: ...

    @abstractmethod
    def close(self) -> None:
        """Roll back whatever is not committed."""

    @abstractmethod
    def _begin(self) -> None:
        """Start a transaction and wait for the write lock."""


def dialect_of(db: str) -> Dialect:
    return "postgresql" if postgresql_url(db) else "sqlite"


def connect(db: str, db_schema: str | None, mode: Mode) -> Database:
    if url := postgresql_url(db):
        from loader.store.postgresql import PostgreSQL

        return PostgreSQL(db, url, db_schema, mode)
    if db_schema is not None:
        raise DatabaseError("SQLite has no schemas. Leave out --db-schema, or give --db a PostgreSQL URL.", redact(db))
    from loader.store.sqlite import SQLite

    return SQLite(db, mode)
