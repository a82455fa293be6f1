"""The `<table>_all` views."""

import sqlite3
import uuid
from contextlib import closing
from dataclasses import replace
from decimal import Decimal

import pytest

from loader.errors import DatabaseError, SchemaError
from loader.store import Store, ddl, dialect_of, migrate, query
from tests.store.builders import entity, load, model, page, thing
from tests.store.test_migration import FORCE, said

OWN = {"Book": "pages integer", "Disc": "tracks integer", "Atlas": "pages integer, maps integer"}
BASES = {"Book": ("Good",), "Disc": ("Named", "Good"), "Atlas": ("Book", "Good")}
SHELF = page(
    "a",
    thing("Good", name="Pen", price=Decimal(1)),
    thing("Book", name="Tides", price=Decimal(9), pages=96),
    thing("Disc", name="Bells", price=Decimal(12)),
)
postgres_only = pytest.mark.parametrize("db", ["postgres"], indirect=True)


def shop(shared="name, price decimal", kinds="Book Disc", extent="goods", key="name"):
    subclasses = (replace(entity(kind, f"{shared}, {OWN[kind]}", key=key), bases=BASES[kind]) for kind in kinds.split())
    return model(entity("Good", shared, key=key, extent=extent), *subclasses)


def columns(db, view="goods_all"):
    with query(db, f"select * from {view}") as result:
        return result.columns


def test_a_view_has_the_rows_of_every_subclass(db, rows):
    load(
        db,
        shop("name, price decimal, tags set string", "Book Disc Atlas"),
        SHELF,
        page("b", thing("Atlas", name="Seas")),
    )
    assert rows("select * from goods_all order by class") == [
        ("Atlas", 1, "Seas", None), ("Book", 1, "Tides", 9), ("Disc", 1, "Bells", 12), ("Good", 1, "Pen", 1),
    ]  # fmt: skip
    assert rows("select class, pages from book_all order by class") == [("Atlas", None), ("Book", 96)]
    with pytest.raises(DatabaseError, match="The tables are"):
        columns(db, "disc_all")


def test_the_ddl_has_the_views(db, rows):
    sql = ddl(shop("name, class"), dialect_of(db))
    if db.startswith("postgres"):
        rows(sql)
    else:
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript(sql)
    assert columns(db) == ["class", "id", "name", "class_"]


def test_a_view_follows_what_a_load_adds_and_changes_under_a_users_view(db, rows):
    load(db, shop(kinds="Book"), page("a", thing("Book", name="Tides")))
    rows("create view mine as select class, name from goods_all")
    load(db, shop("code, name, price decimal"), page("b", thing("Disc", name="Bells", code="B")))
    assert rows("select name, code from goods_all order by name") == [("Bells", "B"), ("Tides", None)]
    assert rows("select * from mine order by name") == [("Disc", "Bells"), ("Book", "Tides")]
    rows("drop view mine")
    load(db, shop("code, name, price"), page("c", thing("Good", name="Pen", price="ask")))
    assert rows("select price from goods_all where class = 'Good'") == [("ask",)]


@pytest.mark.parametrize("dropped", ["view goods_all", "table disc"])
def test_what_was_dropped_by_hand_comes_back(db, rows, dropped):
    load(db, shop(), SHELF)
    rows(f"drop {dropped}" + " cascade" * db.startswith("postgres"))
    load(db, shop())
    assert rows("select count(*) from goods_all") == [(3,)]


def test_schemas_that_share_a_base_share_its_view(db, rows):
    load(db, shop(kinds="Book"), page("a", thing("Book", name="Tides", price=Decimal(9))))
    load(db, shop("name, price decimal, code", "Disc"), page("b", thing("Disc", name="Bells", code="B")))
    load(db, model(entity("Book", "name, price decimal, pages integer", key="name")))
    assert rows("select class, code from goods_all order by class") == [("Book", None), ("Disc", "B")]
    migrate(db, shop("name, price, code", "Disc"), apply=True)
    assert rows("select cast(price as text) from goods_all where class = 'Book'") == [("9",)]


def test_renames_reach_a_view_and_the_users_views_over_it(db, rows):
    load(db, shop(), SHELF)
    rows("create view cheap as select name from goods_all where price < 5")
    assert migrate(db, shop()).steps == []
    renames = {"goods": "wares", "goods.name": "price", "goods.price": "name"}
    migrate(db, shop("price, name decimal", extent="wares", key="price"), renames=renames, apply=True)
    assert rows("select price, name from wares_all where class = 'Book'") == [("Tides", 9)]
    assert rows("select * from cheap") == [("Pen",)]


def test_a_renamed_class_goes_by_its_new_name(db, rows):
    load(db, shop(kinds="Book"), page("a", thing("Book", name="Tides")))
    good, book = shop(kinds="Book").entities.values()
    migrate(db, model(good, replace(book, name="Volume")), renames={"Book": "Volume"}, apply=True)
    assert rows("select class, name from goods_all") == [("Volume", "Tides")]


@pytest.mark.parametrize(
    ("schema", "drop", "expected"),
    [
        (shop("name, price integer"), [], [("Bells", 12), ("Pen", 1), ("Tides", 9)]),
        (shop("name"), [], [("Bells",), ("Pen",), ("Tides",)]),
        (shop("name, price set decimal"), [], [("Bells",), ("Pen",), ("Tides",)]),
        (shop(kinds="Book", key="name price"), ["disc"], [("Pen", 1), ("Tides", 9)]),
    ],
)
def test_a_view_follows_a_migration(db, rows, schema, drop, expected):
    load(db, shop(), SHELF)
    migrate(db, schema, drop=drop, **FORCE)
    assert [row[2:] for row in rows("select * from goods_all order by name")] == expected
    assert migrate(db, schema).steps == []


def test_a_view_goes_with_the_last_subclass_unless_a_user_needs_it(db, rows):
    load(db, shop(), SHELF)
    rows("create view cheap as select name from goods_all where price < 5")
    for schema, drop in ((shop("name"), []), (shop(kinds=""), ["book", "disc"])):
        with pytest.raises(DatabaseError, match=r"drop goods_all.* your own view cheap\."):
            migrate(db, schema, drop=drop, **FORCE)
    rows("drop view cheap")
    assert said(migrate(db, shop(kinds=""), drop=["book", "disc"], **FORCE))[-1] == "Drop the view goods_all."


def test_a_users_own_view_of_that_name_is_left_alone(db, rows):
    rows("create view goods_all as select 1 as mine")
    with Store(db, shop()) as store:
        assert [notice.code for notice in store.notices] == ["view name taken"]
    migrate(db, shop("name"), **FORCE)
    assert columns(db) == ["mine"]
    rows("drop view goods_all")
    with Store(db, shop("name")) as store:
        assert store.notices == []
    assert columns(db) == ["class", "id", "name"]


def test_a_schema_cannot_give_that_name_to_a_table():
    with pytest.raises(SchemaError, match=r"the view over Good's subclasses and Good\.all .* goods_all"):
        ddl(shop("name, all set string"), "sqlite")


@postgres_only
def test_a_view_keeps_its_grants_and_shows_no_row_that_a_policy_hides(db, rows):
    role = f"reader_{uuid.uuid4().hex}"
    load(db, shop(), SHELF)
    rows(f"create role {role}; grant usage on schema public to {role}")
    try:
        rows(f"grant select on goods_all, goods, book, disc to {role}; comment on view goods_all is 'Stock'")
        rows("alter table book enable row level security")
        for schema in (shop("name, price decimal, code"), shop("name, price integer")):
            migrate(db, schema, apply=True)
            rows(f"set role {role}")
            assert rows("select name from goods_all order by name") == [("Bells",), ("Pen",)]
            rows("reset role")
            assert rows("select obj_description('goods_all'::regclass)") == [("Stock",)]
    finally:
        rows(f"reset role; drop owned by {role}; drop role {role}")
