"""Fixtures for every test: `db` is a fresh database of each kind, and `rows` reads it."""

import gc
import os
import sqlite3
import subprocess
import tempfile
import uuid
from contextlib import ExitStack, closing, suppress
from datetime import date, time
from decimal import Decimal
from itertools import count

import pytest

from tests import postgres

# Set on import, since modules that start commands copy the environment when they are collected.
_SCRATCH = tempfile.TemporaryDirectory(prefix="ontoload-tests-", dir=postgres.memory_folder())
os.environ["ONTOLOAD_CACHE"] = _SCRATCH.name
os.environ["PYTEST_DEBUG_TEMPROOT"] = _SCRATCH.name  # for `tmp_path`; to keep a test's files, give --basetemp
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of them would compile the package anew
gc.set_threshold(50_000)  # by default, searching for cycles takes a sixth of the tests' time
_emptied = count(1)


def pytest_unconfigure():
    _SCRATCH.cleanup()


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a browser or a server."""
    return (yield) + 1


def pytest_collection_finish():
    """Thousands of tests and their modules live to the end. Each search for cycles would go over them all."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="module")
def _caches_frozen():
    """So does what a module's tests leave in caches, such as the data of a thousand locales."""
    yield
    gc.collect()
    gc.freeze()


def pytest_report_header():
    if url := os.environ.get(postgres.VARIABLE):
        import psycopg

        try:
            with psycopg.connect(url, connect_timeout=10) as connection:
                server = f"PostgreSQL {connection.info.parameter_status('server_version')} at {postgres.VARIABLE}"
        except psycopg.Error:
            server = f"no PostgreSQL answers at {postgres.VARIABLE}"
    elif binaries := postgres.find_binaries():
        version = subprocess.run([binaries / "pg_ctl", "--version"], capture_output=True, text=True).stdout
        server = f"PostgreSQL {version.partition(') ')[2].strip()}, a throwaway server"
    else:
        server = postgres.MISSING
    return f"databases: SQLite {sqlite3.sqlite_version}; {server}"


@pytest.fixture(scope="session")
def postgres_binaries():
    """For a test that needs a server of its own, to stop and start: `postgres.Server(postgres_binaries)`."""
    binaries = postgres.find_binaries()
    if binaries is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(postgres.MISSING)
    return binaries


@pytest.fixture(scope="session")
def postgres_server(request):
    """The URL of a server. Each pytest-xdist worker starts its own, and only if a test needs it."""
    if url := os.environ.get(postgres.VARIABLE):
        yield url
    else:
        with postgres.Server(request.getfixturevalue("postgres_binaries"), light=True) as server:
            yield server.url


@pytest.fixture(scope="session")
def _scratch_database(postgres_server):
    """One database, emptied between tests, which is far quicker than creating one for each."""
    import psycopg

    name = f"ontoload_test_{uuid.uuid4().hex}"
    with psycopg.connect(postgres_server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            url = postgres.with_database(postgres_server, name)
            with psycopg.connect(url, autocommit=True) as connection:
                yield url, connection
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgres_db(_scratch_database):
    """The URL of an empty PostgreSQL database."""
    from psycopg import sql

    url, connection = _scratch_database
    connection.execute(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
        " WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
    )
    schemas = connection.execute("SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_schema$)'")
    for (schema,) in schemas.fetchall():
        connection.execute(sql.SQL("DROP SCHEMA {} CASCADE").format(sql.Identifier(schema)))
    connection.execute("CREATE SCHEMA public")
    if next(_emptied) % 15 == 0:  # autovacuum comes too seldom, and every look at the catalogue would pass dead rows
        connection.execute("VACUUM pg_class, pg_attribute, pg_type, pg_depend, pg_index, pg_constraint, pg_rewrite")
    return url


@pytest.fixture(autouse=True, scope="session")
def _no_waiting_for_the_disk():
    """As on the tests' PostgreSQL server. No test cuts the power."""
    connect = sqlite3.connect

    def unsynced(*given, **how):
        connection = connect(*given, **how)
        with suppress(sqlite3.Error):  # it is locked or no database, which is for the product to find
            connection.execute("PRAGMA synchronous = OFF")
        return connection

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite3, "connect", unsynced)
        yield


@pytest.fixture
def sqlite_db(tmp_path):
    """The path of a SQLite file that does not exist yet."""
    return str(tmp_path / "test.db")


@pytest.fixture(params=["sqlite", "postgres"])
def db(request):
    """What --db takes: an empty database, once of each kind."""
    return request.getfixturevalue(f"{request.param}_db")


@pytest.fixture
def rows(db):
    """`rows(sql)` runs and commits one statement on `db`, and gives a list of tuples that is alike on both databases.

    Decimals come as floats, and dates and times as ISO text.
    """
    with ExitStack() as stack:
        if db.startswith("postgres"):
            import psycopg

            server = stack.enter_context(psycopg.connect(db, autocommit=True))
            yield lambda sql: _fetch(server, sql)
        else:

            def run(sql):
                with closing(sqlite3.connect(db, isolation_level=None)) as connection:
                    return _fetch(connection, sql)

            yield run


def _fetch(connection, sql):
    cursor = connection.execute(sql)
    return [tuple(map(_plain, row)) for row in cursor.fetchall()] if cursor.description else []


def _plain(value):
    if isinstance(value, Decimal):
        return float(value)
    return value.isoformat() if isinstance(value, date | time) else value
