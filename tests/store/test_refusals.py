"""Rows that a user's constraints, foreign keys and triggers refuse, or swallow in silence."""

from contextlib import closing

import pytest

from loader.errors import DatabaseError
from loader.store import Store, forget
from loader.store.connecting import connect
from loader.store.database import Mode, Refused
from tests.store.builders import GOODS, load, page, product


@pytest.fixture
def opened(db):
    load(db, GOODS, page("a", product("Rope", "1"), product("Hook", "2")))
    with closing(connect(db, None, Mode())) as database:
        yield database


def add_trigger(db, rows, event, *, swallows):
    if db.startswith("postgres"):
        body = "return null" if swallows else "raise 'not today' using errcode = 'ZZ001'"
        rows(f"create function guard() returns trigger language plpgsql as $$ begin {body}; end $$")
        rows(f"create trigger guard before {event} on products for each row execute function guard()")
    else:
        action = "ignore" if swallows else "abort, 'not today'"
        rows(f"create trigger guard before {event} on products begin select raise({action}); end")


WRITES = {
    "insert": lambda database: database.insert("products", ["id", "name"], [(9, "Nail")]),
    "update": lambda database: database.update("products", ["stock"], [(5, 1)]),
    "delete": lambda database: database.delete("products", "id", [1]),
}


@pytest.mark.parametrize("event", WRITES)
@pytest.mark.parametrize(
    ("swallows", "words"), [(True, "every row of products"), (False, "not today.*(guard|products)")]
)
def test_a_write_that_a_trigger_stops_is_refused(db, rows, opened, event, swallows, words):
    add_trigger(db, rows, event, swallows=swallows)
    with pytest.raises(Refused, match=words), opened.transaction():
        WRITES[event](opened)


def test_a_savepoint_undoes_only_its_own_step(rows, opened):
    rows("create unique index mine on products (price)")
    with opened.transaction():
        opened.insert("products", ["id", "name"], [(7, "Before")])
        with pytest.raises(Refused, match=r"products.*your own"), opened.savepoint():
            opened.insert("products", ["id", "name", "price"], [(8, "Fine", 8), (9, "Twin", 1)])
        opened.insert("products", ["id", "name"], [(10, "After")])
    assert rows("select id from products order by id") == [(1,), (2,), (7,), (10,)]


@pytest.mark.parametrize("timing", ["", "deferrable initially deferred"])
@pytest.mark.parametrize(
    ("column", "value"), [("bigint references products", 2), ("text references products (name)", "'Hook'")]
)
def test_a_foreign_key_is_named_before_the_commit(db, rows, opened, timing, column, value):
    rows(f"create table notes (product {column} {timing})")
    rows(f"insert into notes values ({value})")
    if not db.startswith("postgres"):
        rows("insert into notes values (404)")  # dangling already, which is not our doing
    with opened.transaction():
        with pytest.raises(Refused, match=r"notes.*ON DELETE"), opened.savepoint():
            opened.delete("products", "id", [2])
            opened.check_constraints()
        opened.delete("products", "id", [1])
    assert rows("select name from products") == [("Hook",)]


def test_a_dry_run_meets_a_deferred_foreign_key_too(db, rows, opened):
    rows("create table notes (product bigint references products deferrable initially deferred)")
    rows("insert into notes values (2)")
    with pytest.raises(Refused, match="notes"):
        forget(db, ["a"], dry_run=True)


def test_a_trigger_that_ends_a_dry_run_does_not_make_it_write(sqlite_db):
    load(sqlite_db, GOODS)
    with closing(connect(sqlite_db, None, Mode())) as database:
        database.execute("create trigger no before insert on products begin select raise(rollback, 'never'); end")
        with pytest.raises(DatabaseError, match="never"), Store(sqlite_db, GOODS, dry_run=True) as store:
            store.write([page("a", product("Rope")), page("b")])
        assert database.execute("select count(*) from ontoload_runs") == [(1,)]
        assert database.execute("select name from ontoload_sources") == []
