"""PostgreSQL, through psycopg."""

import codecs
import os
import re
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache
from itertools import chain, count
from types import MappingProxyType
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.string import BytesBinaryDumper

from loader.errors import DatabaseError
from loader.store import database
from loader.store.database import BOOKKEEPING_PREFIX, READS_ONLY, Database, Mode, Refused, Row, quoted
from loader.store.names import POSTGRESQL_NAME_BYTES
from loader.store.postgresql import catalogue, errors

_CONNECT_SECONDS = 10
_KEY_BYTES = 2000  # an index entry holds 2,704, with its headers
_ADVISORY_LOCKS = 0x6F6E746F  # "onto": the first half of every lock that we take
_KEEPALIVE_SECONDS = 60  # before a firewall forgets a connection that waits for a slow site
# How values are written as text, which the driver has to read. DateStyle keeps its order of day and month for input.
_FORMATS = (
    "SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL extra_float_digits = 3;"
    " SET LOCAL bytea_output = hex; SET LOCAL standard_conforming_strings = on"
)
# The planner overrates our views, and would spend most of a second compiling a query of ten rows of history.
_SETTINGS = f"{_FORMATS}; SET LOCAL jit = off"
_CREATED = re.compile(r'CREATE TABLE (?:IF NOT EXISTS )?(?:"((?:[^"]|"")+)"|(\w+))')
# Claims and identities are most of what is sent. In binary, neither side has to look through them for what to escape.
_BINARY_TABLES = ("ontoload_claims", "ontoload_identities")
_BINARY_TYPES = {
    "source_id": "int8", "row_id": "int8", "class_id": "int4", "position": "int4", "is_record": "bool",
    "page_row": "int4", "page_table": "text", "cells": "text", "key_hash": "bytea", "spelling": "text",
}  # fmt: skip


@lru_cache(maxsize=256)
def _numbered(sql: str) -> str:
    numbers = count(1)
    return re.sub(r'"[^"]*"|\?', lambda found: f"${next(numbers)}" if found[0] == "?" else found[0], sql)


def _array(values: Collection[Any]) -> object:
    """Ids and hashes are written out here, ten times as fast as the driver does it, and sorted to suit the index."""
    ordered = sorted(values)
    if isinstance(ordered[0], int):
        return "{" + ",".join(map(str, ordered)) + "}"
    if isinstance(ordered[0], bytes):
        return r"{\\x" + r",\\x".join(map(bytes.hex, ordered)) + "}"
    return ordered


def _codec(encoding: str) -> str | None:
    """Python's name for a server's encoding, or None if that holds any text."""
    if encoding in ("UTF8", "SQL_ASCII"):
        return None
    try:
        return codecs.lookup(encoding.replace("WIN", "cp").replace("KOI8", "koi8_")).name
    except LookupError:
        return "ascii"


def _escaped(parameter: object, codec: str) -> object:
    """So that a source's name and a message can be recorded in any encoding. Rows go other ways, and are refused."""
    if isinstance(parameter, list):
        return [_escaped(item, codec) for item in parameter]
    return parameter.encode(codec, "backslashreplace").decode(codec) if isinstance(parameter, str) else parameter


class _MomentLoader(Loader):
    """Takes the offset as it is written. The driver's own looks up the server's TimeZone, which Python may not know."""

    def load(self, data: Buffer) -> datetime:
        text = bytes(data).decode()
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            raise psycopg.DataError(f"the timestamp {text} is outside the years 1 to 9999: cast it to text") from None


class PostgreSQL(Database):
    dialect = "postgresql"
    driver_error = psycopg.Error
    converters = MappingProxyType(
        {
            **dict.fromkeys(("smallint", "integer", "bigint", "reference"), int),
            "numeric": Decimal,
            "double": float,
            "boolean": "true".__eq__,
            "date": date.fromisoformat,
            "time": time.fromisoformat,
            "timestamp": datetime.fromisoformat,
        }
    )
    inserts_text = True
    rounds_decimals = False

    def __init__(self, db: str, url: str, schema: str | None, mode: Mode) -> None:
        super().__init__(db, mode)
        if schema is not None and not (schema.isprintable() and 0 < len(schema.encode()) <= POSTGRESQL_NAME_BYTES):
            raise self.error(f"--db-schema takes a name of 1 to {POSTGRESQL_NAME_BYTES} bytes.")
        self._db = db
        self._schema = schema
        self._url = url
        self._cursors: list[psycopg.ServerCursor[Any]] = []
        self._policed: dict[str, set[str]] | None = None  # None until the first transaction has looked
        try:
            self._connection = self._connect()
        except (psycopg.Error, UnicodeError) as error:
            raise self.error(errors.cannot_connect(error, db)) from None
        self._codec = _codec(self._connection.info.parameter_status("server_encoding") or "UTF8")

    def _connect(self) -> psycopg.Connection[Any]:
        options: dict[str, Any] = {"fallback_application_name": "ontoload", "keepalives_idle": _KEEPALIVE_SECONDS}
        if "PGCONNECT_TIMEOUT" not in os.environ:
            options["connect_timeout"] = _CONNECT_SECONDS
        options |= conninfo_to_dict(self._url) | {"client_encoding": "UTF8"}
        connection = psycopg.connect(
            autocommit=True, prepare_threshold=None, cursor_factory=psycopg.RawCursor, **options
        )
        connection.adapters.register_loader("timestamptz", _MomentLoader)
        connection.adapters.register_dumper(None, BytesBinaryDumper)  # in C; COPY would take one in Python for a hash
        return connection

    def _begin(self) -> None:
        wait = int(database.LOCK_WAIT_SECONDS * 1000)
        # Whatever the server's default, each statement must see what the lock's last holder committed.
        begin = f"BEGIN ISOLATION LEVEL READ COMMITTED; {_SETTINGS}; SET LOCAL lock_timeout = {wait}"
        try:
            self.execute(begin)
        except psycopg.Error:
            if not self._connection.closed:
                raise
            # The server or a pooler ended the session while it was idle. It held nothing.
            self._connection = self._connect()
            self.execute(begin)
        if self.mode.rehearse:  # its one transaction waits for every page
            self._set("idle_in_transaction_session_timeout", "0")
        schema = self._schema = self._schema or self.value("SELECT current_schema()")
        if schema is None:
            raise self.error("the search path holds no schema that this role can use. Name one with --db-schema.")
        self.execute(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCKS}, {zlib.crc32(schema.encode()) >> 1})")
        # Users' triggers need the rest of their path, but a table of ours that is missing must not be found there.
        if others := self._enter_schema(schema):
            names = self.own_tables() | catalogue.neighbouring_bookkeeping(self, others)
            if catalogue.found_elsewhere(self, names):
                self._set_path([schema])
        if self._policed is None:
            self._policed = catalogue.policed_tables(self)
            self._require_reach([name for name in self._policed if name.startswith(BOOKKEEPING_PREFIX)], "rwd")
            catalogue.give_replica_identity(self, self.own_tables())
        # Statistics lag behind a bulk load, and a plan that trusts them scans whole tables for each batch.
        self.execute("SET LOCAL enable_seqscan = off")

    def _in_transaction(self) -> bool:
        return self._connection.info.transaction_status.name in ("INTRANS", "INERROR", "ACTIVE")

    def _commit(self) -> None:
        self.execute("COMMIT")

    def _enter_schema(self, schema: str) -> list[str]:
        """Put it at the head of the search path. Returns the rest, spelt out, since "$user" changes with the role."""
        select = "SELECT has_schema_privilege(to_regnamespace(?), 'USAGE'), current_schemas(false)::text[]"
        [(usable, path)] = self.execute(select, quoted(schema))
        if usable is None:
            if not self.mode.create:
                raise self.error(f"there is no schema {schema}. Check --db-schema.")
            self.execute(f"CREATE SCHEMA {quoted(schema)}")
        elif not usable:  # the path would skip it, and lead to the next schema
            raise self.error(f"this role may not use the schema {schema}. Grant it USAGE, or check --db-schema.")
        others = [name for name in path if name != schema]
        self._set_path([schema, *others])
        return others

    def _set_path(self, schemas: Sequence[str]) -> None:
        self._set("search_path", ",".join(map(quoted, schemas)))

    def _set(self, setting: str, value: str) -> None:
        # For the transaction only, which is all that a connection pooler promises us.
        self.execute("SELECT set_config(?, ?, true)", setting, value)

    def execute(self, sql: str, *parameters: object) -> list[Row]:
        if self._codec:
            parameters = tuple(_escaped(parameter, self._codec) for parameter in parameters)
        cursor = self._connection.execute(_numbered(sql) if parameters else sql, parameters or None)
        if cursor.statusmessage == "CREATE TABLE":  # here, so that no table that the loader makes can go without
            self._identify_created(sql)
        return list(cursor.fetchall()) if cursor.description else []

    def script(self, sql: str) -> None:
        """In one exchange with the server. It may not update or delete in a table with no key that it creates."""
        self._connection.execute(sql)
        self._identify_created(sql)

    def _identify_created(self, sql: str) -> None:
        catalogue.give_replica_identity(self, [name.replace('""', '"') or bare for name, bare in _CREATED.findall(sql)])

    def execute_many(self, sql: str, rows: Sequence[Row]) -> int:
        if not rows:
            return 0
        cursor = self._connection.cursor()
        cursor.executemany(_numbered(sql), rows)
        return cursor.rowcount

    def among(self, sql: str, values: Collection[Any], *parameters: object) -> list[Row]:
        return self.execute(f"{sql} = ANY(?)", *parameters, _array(values)) if values else []

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
        rest = iter(rows)
        if (first := next(rest, None)) is None:
            return
        into = f"{quoted(table)} ({', '.join(map(quoted, columns))})"
        if self._policed and self.value("SELECT row_security_active(?)", quoted(table)):  # which rules out COPY
            listed, marks = [first, *rest], ",".join("?" * len(columns))
            sent, added = len(listed), self.execute_many(f"INSERT INTO {into} VALUES ({marks})", listed)
        else:
            types = [_BINARY_TYPES[column] for column in columns] if table in _BINARY_TABLES else None
            sent, added = self._copy(into, types, chain([first], rest))
        if added < sent:
            raise self._ignored("add", table)

    def _copy(self, into: str, types: list[str] | None, rows: Iterable[Row]) -> tuple[int, int]:
        """Returns how many rows were sent, and how many added."""
        cursor, sent = self._connection.cursor(), 0
        with cursor.copy(f"COPY {into} FROM STDIN{' (FORMAT BINARY)' if types else ''}") as copy:
            if types:
                copy.set_types(types)
            for row in rows:
                copy.write_row(row)
                sent += 1
        return sent, cursor.rowcount

    def tables(self) -> set[str]:
        found = self.execute(
            "SELECT relname::text FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace"
            " WHERE nspname = current_schema() AND relkind IN ('r', 'p', 'v', 'm', 'f')"
        )
        return {name for (name,) in found}

    def view_definition(self, name: str) -> str | None:
        select = (
            f"SELECT pg_get_viewdef(oid) FROM pg_class WHERE {catalogue.IN_SCHEMA} AND relkind = 'v' AND relname = ?"
        )
        definition: str | None = self.value(select, name)
        return definition

    def has_index(self, name: str) -> bool:
        return bool(self.value(f"SELECT 1 FROM pg_class WHERE {catalogue.IN_SCHEMA} AND relname = ?", name))

    def require_all_rows(self, tables: Collection[str]) -> None:
        self._require_reach(tables, "r")

    def _require_reach(self, tables: Collection[str], commands: str) -> None:
        for table, reaching in (self._policed or {}).items():
            if table in tables and not reaching.issuperset(commands):
                raise self.error(
                    f"row-level security may keep rows of {table} from this role, which has to reach them all. Give it"
                    " a policy with USING (true), or connect as the table's owner or a role with BYPASSRLS."
                )

    def check_constraints(self) -> None:
        self.execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED")

    def scrub(self) -> None:
        """Free the dead rows, and take new samples for the statistics, which quote values."""
        if self.mode.rehearse:
            return
        with self.transaction():
            names = sorted(self.own_tables() & self.tables())
            schema = quoted(self.value("SELECT current_schema()"))
        try:
            self.execute(f"VACUUM (ANALYZE, SKIP_LOCKED) {', '.join(f'{schema}.{quoted(name)}' for name in names)}")
        except psycopg.Error as error:
            raise self.error(f"the rows are deleted, but VACUUM failed: {self.explain(error).message}") from None

    def fit_key(self, table: str, index: str, columns: Sequence[str], texts: Mapping[str, Iterable[str]]) -> bool:
        """At the first key too long to index, narrow the index to those that fit. Their hashes keep the rest unique."""
        if sum(max(map(len, map(str.encode, values)), default=0) for values in texts.values()) <= _KEY_BYTES:
            return False
        is_narrow = self.value(
            "SELECT indpred IS NOT NULL FROM pg_index WHERE indexrelid = to_regclass(?) AND indrelid = to_regclass(?)",
            *(quoted(index), quoted(table)),
        )
        if not is_narrow:
            size = " + ".join(f"octet_length({quoted(column)})" for column in texts)
            self.check_constraints()
            if self.has_index(index):
                self.execute(f"DROP INDEX {quoted(index)}")
            self.execute(
                f"CREATE UNIQUE INDEX {quoted(index)} ON {quoted(table)} ({', '.join(map(quoted, columns))})"
                f" WHERE {size} <= {_KEY_BYTES}"
            )
        return True

    def interrupt(self) -> None:
        self._connection.cancel()

    def read(self, sql: str) -> tuple[list[str], Iterator[Row]]:
        try:
            self.execute(f"BEGIN ISOLATION LEVEL READ COMMITTED READ ONLY; {_SETTINGS}")
            schema = self._schema or self.value("SELECT current_schema()")
            others = self._enter_schema(schema) if schema else []
            try:
                if self._schema and catalogue.neighbouring_bookkeeping(self, others):
                    self._require_tables_here(sql, self._schema)
                cursor = self._declare_as_reader(sql)
            except psycopg.Error as error:
                raise self._explain_query(error) from None
        except psycopg.Error as error:
            raise self.explain(error) from None
        return [column.name for column in cursor.description or ()], self._rows(cursor)

    def end_reading(self) -> None:
        with suppress(psycopg.Error):  # it is lost, which the next statement will say
            self.execute("ROLLBACK")
            while self._cursors:
                self._cursors.pop().close()

    def _require_tables_here(self, sql: str, schema: str) -> None:
        """With another of the loader's databases on the path, a table that this one lacks would be read from there."""
        try:
            self._declare(sql, {"search_path": quoted(schema)}, keep=False)
        except psycopg.errors.UndefinedTable:
            raise
        except psycopg.ProgrammingError:
            pass  # such as a function that only the whole path has

    def _declare_as_reader(self, sql: str) -> psycopg.ServerCursor[Any]:
        """A superuser's functions can write files even in a read-only transaction, so it takes a reader's role."""
        if self.value("SELECT current_setting('is_superuser') = 'on' AND to_regrole('pg_read_all_data') > 0"):
            try:
                return self._declare(sql, {"role": "pg_read_all_data", "row_security": "off"})
            except psycopg.Error as error:
                if error.diag.source_function != "check_enable_rls":
                    raise
            # Policies would hide rows from that role. It only vets the query, which the superuser then runs.
            self._declare(sql, {"role": "pg_read_all_data", "row_security": "on"}, keep=False)
        return self._declare(sql, {})

    def _declare(self, sql: str, settings: Mapping[str, str], *, keep: bool = True) -> psycopg.ServerCursor[Any]:
        """A cursor streams, and can be declared only for one statement that is a query. A failure leaves no trace."""
        self.execute("SAVEPOINT before_query")
        cursor = self._connection.cursor("ontoload_query")
        self._cursors.append(cursor)
        cursor.itersize = 2000
        try:
            for setting, value in settings.items():
                self._set(setting, value)
            cursor.execute(sql)
        except psycopg.Error:
            self.execute("ROLLBACK TO before_query")
            raise
        if not keep:
            self.execute("ROLLBACK TO before_query")
        return cursor

    def _rows(self, cursor: Iterable[Row]) -> Iterator[Row]:
        try:
            yield from cursor
        except psycopg.Error as error:
            raise self._explain_query(error) from None

    def _explain_query(self, error: psycopg.Error) -> DatabaseError:
        said = error.diag.message_primary or str(error)
        if error.sqlstate == "42P01" and self._connection.info.transaction_status.name == "INTRANS":
            return self.unknown_table(said)
        if error.sqlstate in ("42601", "42P11", "0A000", "25006", "25001", "42501"):
            return self.error(f"{said}. {READS_ONLY}")
        return self.explain(error)

    def explain(self, error: Exception) -> DatabaseError:
        assert isinstance(error, psycopg.Error)
        said = errors.what_happened(error, self._db)
        if self._connection.closed:
            return self.error(f"{said}. {errors.LOST}")
        kind = Refused if errors.refuses_rows(error) else DatabaseError
        return kind(f"{said}. {errors.fix_for(error)}".strip(), self.name)

    def close(self) -> None:
        self._connection.close()
        for cursor in self._cursors:
            cursor.close()
