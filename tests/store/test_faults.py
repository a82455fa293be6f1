import socket
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import psycopg
import pytest

from loader.errors import DatabaseError
from loader.store import Store, database, query, redact
from tests import postgres
from tests.store.builders import GOODS, load, page, product


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("postgresql://ann:secret@host:5432/db", "postgresql://ann:***@host:5432/db"),
        ("postgres://ann:s@e/c:r?e#t@host/db?sslmode=require", "postgres://ann:***@host/db?sslmode=require"),
        ("postgres://ann:sec?r=et@host/db", "postgres://ann:***@host/db"),
        ("postgresql://host:5432/db?password=se@cr/et&user=ann", "postgresql://host:5432/db?password=***&user=ann"),
        ("postgresql://host:5432/db?user=ann@corp", "postgresql://host:5432/db?user=ann@corp"),
        ("postgresql:/ann:secret@host/db", "postgresql:/ann:***@host/db"),
        ("host=h password='my secret' user=ann", "host=h password=*** user=ann"),
        ("C:/data/me@home.db", "C:/data/me@home.db"),
    ],
)
def test_redact(given, shown):
    assert redact(given) == shown


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("mysql://ann:secret@/db", "only SQLite and PostgreSQL"),
        ("postgresql:/ann:secret@/db", "names no database"),
        ("dbname=db password=secret", "names no database"),
        ("sqlite://file.db", "three slashes"),
        ("", "names no database"),
        ("absent/x.db", "folder .*absent does not exist"),
        (".", "is a folder"),
        ("notes.txt", "not a database. Give --db"),
    ],
)
def test_a_bad_address(tmp_path, monkeypatch, given, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("Not a database at all.")
    with pytest.raises(DatabaseError, match=words) as caught:
        load(given, GOODS)
    assert "secret" not in str(caught.value)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Not a database at all."]


def test_the_forms_of_an_address(tmp_path, postgres_db):
    path = tmp_path / "my 100% #1.db"
    after_scheme = postgres_db.partition("://")[2]
    for address in (f"sqlite:///{path}", f"postgres://{after_scheme}", f"postgresql+psycopg://{after_scheme}"):
        assert load(address, GOODS, page("a", product("Rope")))[0].failure is None
    assert path.exists()


def test_db_schema_is_not_for_sqlite(sqlite_db):
    with pytest.raises(DatabaseError, match="SQLite has no schemas"), Store(sqlite_db, GOODS, db_schema="x"):
        pass


def test_a_server_that_never_answers():
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(DatabaseError, match="server is running"):
        load(f"postgresql://ann@127.0.0.1:{silent.getsockname()[1]}/db?connect_timeout=2", GOODS)


def test_passwords_and_a_server_that_goes_away(postgres_binaries):
    with postgres.Server(postgres_binaries) as server:
        with psycopg.connect(server.url, autocommit=True) as admin:
            admin.execute("create role ann login password 'se@c/r%et'")
        as_ann = server.url.replace("postgres@", "ann:se@c/r%et@")
        for url, words in (
            (as_ann.replace("%et", "%et2"), "Check the user and the password"),
            (as_ann.replace("/postgres?", "/absent?"), "createdb"),
            (as_ann + "&options=-cdefault_transaction_read_only%3Don", "a role that can write"),
            (as_ann + "&nonsense=1", "Check the URL"),
        ):
            with pytest.raises(DatabaseError, match=words) as caught:
                load(url, GOODS)
            assert "se@c" not in "".join(traceback.format_exception(caught.value, limit=0))

        with pytest.raises(DatabaseError, match="connection was lost"), Store(server.url, GOODS) as store:
            store.write([page("a", product("Rope"))])
            server.stop()
            store.write([page("b", product("Hook"))])
        with pytest.raises(DatabaseError, match="cannot connect"):
            load(server.url, GOODS)


def test_a_locked_database(db, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    load(db, GOODS)
    with Store(db, GOODS, dry_run=True), pytest.raises(DatabaseError, match="holds a lock"):
        load(db, GOODS)


def test_a_full_disk_loses_only_its_batch(sqlite_db):
    with pytest.raises(DatabaseError, match="Free some disk space"), Store(sqlite_db, GOODS) as store:
        store.write([page("a", product("Rope"))])
        store._db.execute("PRAGMA max_page_count = 1")  # no more pages than it has now
        store.write([page("b", *(product(f"item {number}") for number in range(1000)))])
    with query(sqlite_db, "select name, outcome from products, ontoload_runs") as result:
        assert list(result.rows) == [("Rope", "failed")]


def test_a_read_only_file(sqlite_db):
    load(sqlite_db, GOODS)
    # A header that asks for a later writer makes a file read-only even for root, whom permissions do not stop.
    with Path(sqlite_db).open("r+b") as file:
        file.seek(18)
        file.write(b"\3")
    with pytest.raises(DatabaseError, match=r"readonly.*may read and write"):
        load(sqlite_db, GOODS)


def test_a_users_constraint_fails_only_the_source_that_breaks_it(db, rows):
    load(db, GOODS, page("a", product("Rope", "1")))
    rows("create unique index mine on products (price)")
    sound, refused = load(
        db, GOODS, page("b", product("Hook", "2")), page("c", product("Awl", "3"), product("Nail", "1"))
    )
    assert sound.failure is None
    assert "your own" in refused.failure
    assert rows("select name from products order by id") == [("Rope",), ("Hook",)]
    assert rows("select source, state from ontoload_health order by 1") == [("a", "ok"), ("b", "ok"), ("c", "failed")]


def test_two_loads_at_once(db, rows):
    start = Barrier(2)

    def run(side, members):
        start.wait()
        with Store(db, GOODS) as store:
            for number in range(12):
                names = [f"item {number + step}" for step in range(20)][:: 1 if side == "left" else -1]
                store.write([page(f"{side} {number}", *(product(name, tags=[side], **members) for name in names))])

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run, ["left", "right"], [{"price": "1"}, {"stock": 2}]))
    assert rows("select price, stock, count(*), max(id) from products group by 1, 2") == [(1, 2, 31, 31)]
    assert rows("select count(*) from products_tags") == [(62,)]
