"""PostgreSQL, through psycopg."""

import os
import re
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache
from itertools import chain, count
from types import MappingProxyType
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from loader.errors import DatabaseError
from loader.store import database
from loader.store.address import scrub
from loader.store.database import DISK_FULL, LOCKED, READS_ONLY, Database, Mode, Row, quoted
from loader.store.names import POSTGRESQL_NAME_BYTES

_CONNECT_SECONDS = 10
_KEY_BYTES = 2000  # an index entry holds 2,704, with its headers
_ADVISORY_LOCKS = 0x6F6E746F  # "onto": the first half of every lock that we take
_LOST = "The connection was lost. Run this again once the server is back; what was committed is kept."
# Claims are most of what is sent. In binary, neither side has to look through their cells for what to escape.
_CLAIM_TYPES = {
    "source_id": "int8", "row_id": "int8", "class_id": "int4", "position": "int4", "is_record": "bool",
    "page_row": "int4", "page_table": "text", "cells": "text",
}  # fmt: skip
# By SQLSTATE, or by its class.
_FIXES = {
    "53100": DISK_FULL,
    "55P03": LOCKED,
    "40P01": LOCKED,
    "25006": "Give --db a server and a role that can write.",
    "42501": "Grant the role that right, or pick a schema of its own with --db-schema.",
    "22P05": "Use a database whose encoding is UTF8.",
    "23": "If that constraint is your own, change it or the rows that it guards.",
    "2B": "Drop what depends on it first.",
}
# A failure to connect has no SQLSTATE, only words.
_CONNECT_FIXES = (
    (r"password|authentication|role ", "Check the user and the password, in the URL or in PGUSER and PGPASSWORD."),
    (r"database .* does not exist", "Create it with createdb, or check its name."),
    ("", "Check the URL, and that the server is running there."),
)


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
        self._cursor: psycopg.ServerCursor[Any] | None = None
        try:
            options: dict[str, Any] = {"fallback_application_name": "ontoload"}
            if "PGCONNECT_TIMEOUT" not in os.environ:
                options["connect_timeout"] = _CONNECT_SECONDS
            options |= conninfo_to_dict(url) | {"client_encoding": "UTF8"}
            self._connection = psycopg.connect(
                autocommit=True, prepare_threshold=None, cursor_factory=psycopg.RawCursor, **options
            )
        except (psycopg.Error, UnicodeError) as error:
            fix = next(fix for words, fix in _CONNECT_FIXES if re.search(words, str(error)))
            said = scrub(str(error).partition("\n")[0], db).removeprefix("connection failed: ").rstrip(".")
            raise self.error(f"cannot connect: {said}. {fix}") from None

    def _begin(self) -> None:
        # Whatever the server's default, each statement must see what the lock's last holder committed.
        self.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
        schema = self._schema or self.value("SELECT current_schema()")
        if schema is None:
            raise self.error("the search path holds no schema that this role can use. Name one with --db-schema.")
        self._set("lock_timeout", str(int(database.LOCK_WAIT_SECONDS * 1000)))
        self.execute(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCKS}, {zlib.crc32(schema.encode()) >> 1})")
        self._enter_schema(schema)
        # Statistics lag behind a bulk load, and a plan that trusts them scans whole tables for each batch.
        self.execute("SET LOCAL enable_seqscan = off; SET LOCAL jit = off")

    def _enter_schema(self, schema: str) -> None:
        if not self.value("SELECT 1 FROM pg_namespace WHERE nspname = ?", schema):
            if not self.mode.create:
                raise self.error(f"there is no schema {schema}. Check --db-schema.")
            self.execute(f"CREATE SCHEMA {quoted(schema)}")
        self._set("search_path", quoted(schema))

    def _set(self, setting: str, value: str) -> None:
        # For the transaction only, which is all that a connection pooler promises us.
        self.execute("SELECT set_config(?, ?, true)", setting, value)

    def execute(self, sql: str, *parameters: object) -> list[Row]:
        cursor = self._connection.execute(_numbered(sql) if parameters else sql, parameters or None)
        return list(cursor.fetchall()) if cursor.description else []

    def execute_many(self, sql: str, rows: Sequence[Row]) -> None:
        if rows:
            self._connection.cursor().executemany(_numbered(sql), rows)

    def among(self, sql: str, values: Collection[Any], *parameters: object) -> list[Row]:
        return self.execute(f"{sql} = ANY(?)", *parameters, _array(values)) if values else []

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
        rest = iter(rows)
        if (first := next(rest, None)) is None:
            return
        statement = f"COPY {quoted(table)} ({', '.join(map(quoted, columns))}) FROM STDIN"
        types = [_CLAIM_TYPES[column] for column in columns] if table == "ontoload_claims" else None
        with self._connection.cursor().copy(f"{statement} (FORMAT BINARY)" if types else statement) as copy:
            if types:
                copy.set_types(types)
            for row in chain([first], rest):
                copy.write_row(row)

    def script(self, sql: str) -> None:
        self.execute(sql)

    def tables(self) -> set[str]:
        found = self.execute(
            "SELECT relname::text FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace"
            " WHERE nspname = current_schema() AND relkind IN ('r', 'p', 'v', 'm', 'f')"
        )
        return {name for (name,) in found}

    def check_constraints(self) -> None:
        self.execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED")

    def fit_key(self, table: str, index: str, columns: Sequence[str], texts: Mapping[str, Iterable[str]]) -> bool:
        """At the first key too long to index, narrow the index to those that fit. Their hashes keep the rest unique."""
        if sum(max(map(len, map(str.encode, values)), default=0) for values in texts.values()) <= _KEY_BYTES:
            return False
        if not self.value("SELECT indpred IS NOT NULL FROM pg_index WHERE indexrelid = to_regclass(?)", quoted(index)):
            size = " + ".join(f"octet_length({quoted(column)})" for column in texts)
            self.check_constraints()
            self.execute(f"DROP INDEX IF EXISTS {quoted(index)}")
            self.execute(
                f"CREATE UNIQUE INDEX {quoted(index)} ON {quoted(table)} ({', '.join(map(quoted, columns))})"
                f" WHERE {size} <= {_KEY_BYTES}"
            )
        return True

    def interrupt(self) -> None:
        self._connection.cancel()

    def read(self, sql: str) -> tuple[list[str], Iterator[Row]]:
        try:
            self.execute("BEGIN READ ONLY")
            if self._schema:
                self._enter_schema(self._schema)
            # A superuser's functions can write files even in a read-only transaction.
            if self.value("SELECT current_setting('is_superuser') = 'on' AND to_regrole('pg_read_all_data') > 0"):
                # The path is spelt out first, since "$user" in it would change with the role.
                self._set("search_path", ",".join(map(quoted, self.value("SELECT current_schemas(false)::text[]"))))
                self._set("role", "pg_read_all_data")
            self.execute("SAVEPOINT before_query")
            # A cursor streams, and can be declared only for one statement that is a query.
            cursor = self._cursor = self._connection.cursor("ontoload_query")
            cursor.itersize = 2000
            try:
                cursor.execute(sql)
            except psycopg.Error as error:
                self.execute("ROLLBACK TO before_query")
                raise self._explain_query(error) from None
        except psycopg.Error as error:
            raise self.explain(error) from None
        return [column.name for column in cursor.description or ()], self._rows(cursor)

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
        state = error.sqlstate or ""
        said = scrub(error.diag.message_primary or str(error).partition("\n")[0], self._db).rstrip(".")
        if state.startswith("2B") and error.diag.message_detail:  # the detail names what depends on it
            said += f" ({scrub(error.diag.message_detail, self._db)})"
        fix = _LOST if self._connection.closed else _FIXES.get(state) or _FIXES.get(state[:2], "")
        return self.error(f"{said}. {fix}".strip())

    def close(self) -> None:
        self._connection.close()
        if self._cursor is not None:
            self._cursor.close()
