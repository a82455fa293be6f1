import random
import sqlite3
import string
from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal

import psycopg
import pytest

from loader.errors import SchemaError
from loader.objects import Fact
from loader.store import Store, ddl, dialect_of, query
from tests.store.builders import GOODS, entity, load, model, page, product, products, thing

EVERY_TYPE = products("name, n short, f float, d decimal, b boolean, day date, t time, ts timestamp, h huge")


def noise(length):
    """Text that PostgreSQL cannot compress into an index."""
    return "".join(random.Random(length).choices(string.ascii_letters, k=length))


def test_values_have_real_types_whether_inserted_or_updated(db, rows):
    values = {"n": -5, "f": 0.1, "d": Decimal("1E+3"), "b": True, "day": date(5, 2, 15), "t": time(9, 30), "h": 2**62}
    values["ts"] = datetime(2020, 1, 1, 12, tzinfo=timezone(timedelta(hours=2)))
    load(db, EVERY_TYPE, page("a", product("inserted", **values), product("updated")))
    load(db, EVERY_TYPE, page("b", product("updated", **values)))
    stored = (-5, 0.1, 1000, True, "0005-02-15", "09:30:00", "2020-01-01T10:00:00", 2**62)
    assert rows("select n, f, d, b, day, t, ts, h from products") == [stored, stored]
    with Store(db, EVERY_TYPE) as store:
        store.write([page("c", product("updated", **values | {"ts": datetime(2020, 1, 1, 10, tzinfo=UTC)}))])
        assert (store.changes, store.conflicts()) == ({}, 0)


@pytest.mark.parametrize(
    "text", ["x'); DROP TABLE products;--", "\\N", "a\tb\nc\\", '100% "x" :y ? $1', "007", "\\u0000"]
)
def test_text_stays_text(db, rows, text):
    load(db, GOODS, page(text, product(text, tags=[text])))
    assert rows("select name, value from products, products_tags") == [(text, text)]
    assert rows("select distinct source, raw, value from ontoload_provenance") == [(text, text, text)]


def test_nul_and_broken_unicode(db, rows):
    names = ["caf\udce9.html", "caf\udce8.html", noise(4000)]
    load(db, GOODS, *(page(name, product("a\0b\ud800")) for name in names))
    assert rows("select name from products") == rows("select distinct raw from ontoload_provenance")
    assert rows("select name from products") == [("a\ufffdb\ufffd",)]
    with Store(db, GOODS) as store:
        known = store.known()
    assert len(known) == 3
    assert all((name, None) in known for name in names)


@pytest.mark.parametrize("dry_run", [False, True])
def test_very_long_keys_and_members(db, rows, dry_run):
    schema = model(entity("Product", "name, tags set string, like Product", key="name", extent="products"))
    long = noise(9000)
    with Store(db, schema, dry_run=dry_run) as store:
        store.write([page("a", product("Rope", like=product("Hook")))])
        store.write([page("b", product(long, tags=[long]), product(long.upper()), product(long + "!"))])
    assert store.changes["products"].added == 4
    if not dry_run:
        assert rows("select length(name) from products where id > 2 order by id") == [(9000,), (9001,)]
        with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError)):
            rows("insert into products (id, name) values (9, 'Rope')")


def test_long_decimals_are_exact_or_noticed(db, rows):
    long = "12345678901234567890.1234567890123456789"
    (outcome,) = load(db, products(key="price"), page("a", product("x", long), product("y", long + "1")))
    assert rows("select value from ontoload_provenance where column_name = 'price' and row_id = 1") == [(long,)]
    with query(db, "select price from products order by id") as result:
        stored = [price for (price,) in result.rows]
    if dialect_of(db) == "sqlite":
        assert (stored, [notice.code for notice in outcome.notices]) == ([float(long)] * 2, ["rounded"])
    else:
        assert (stored, outcome.notices) == ([Decimal(long), Decimal(long + "1")], [])


@pytest.mark.parametrize(
    ("kind", "value"),
    [("integer", 2**63), ("string5", "sixsix"), ("decimal", Decimal("1E+200000")), ("float", float("inf"))],
)
def test_a_value_that_its_column_cannot_hold_fails_only_its_source(db, rows, kind, value):
    bad = page("a", product("Rope", x=Fact(value, "raw", "header")))
    outcome, _ = load(db, products(f"name, x {kind}"), bad, page("b", product("Hook")))
    assert "Product.x cannot hold 'raw'" in outcome.failure
    assert rows("select name from products") == [("Hook",)]


def test_awkward_names(db, rows):
    long = "ñ" * 40
    members = f"id, select, hardSeat, address.zipCode, 价格, xmin, {long}, group set string"
    schema = model(entity("Order", members, key="id"), entity("Hostería", "from Order"))
    order = thing("Order", **dict.fromkeys(["id", "select", "hardSeat", "address.zipCode", "价格", "xmin", long], "v"))
    load(db, schema, page("a", thing("Hostería", **{"from": order})))
    load(db, schema, page("b", thing("Order", id="v", select="w", group=["g"])))
    assert rows(f'select id, id_, "select", hard_seat, address_zip_code, 价格, xmin_, {long} from "order"') == [
        (1, "v", "w", "v", "v", "v", "v", "v")
    ]
    assert rows("select from_id, order_id, value from hostería, order_group") == [(1, 1, "g")]


@pytest.mark.parametrize(
    ("entities", "words"),
    [
        ([entity("A", "hardSeat, hard_seat")], "A.hardSeat and A.hard_seat would both be the SQL column hard_seat"),
        ([entity("A", "b A, b_id")], "SQL column b_id"),
        ([entity("A", "b set string"), entity("C", "x", extent="a_b")], "A.b and class C"),
        ([entity("OntoloadThing", "x")], "start with ontoload_"),
        ([entity("Ontoload", "runs set string")], "start with ontoload_"),
        ([entity("A", f"{'x' * 63}a, {'x' * 63}b")], "63 bytes"),
    ],
)
def test_names_that_collide(entities, words):
    with pytest.raises(SchemaError, match=words):
        ddl(model(*entities), "postgresql")


def test_a_faulty_schema_leaves_no_file(sqlite_db, tmp_path):
    with pytest.raises(SchemaError):
        load(sqlite_db, products("name, Name"))
    assert list(tmp_path.iterdir()) == []


def test_the_ddl_runs_and_its_constraints_hold(db):
    schema = model(entity("A", "name, b B, tags set short", key="name"), entity("B", "a A"))
    sqlite = dialect_of(db) == "sqlite"
    with closing(sqlite3.connect(db, isolation_level=None) if sqlite else psycopg.connect(db, autocommit=True)) as own:
        (own.executescript if sqlite else own.execute)(
            "PRAGMA foreign_keys = ON;" * sqlite + ddl(schema, dialect_of(db))
        )
        own.execute("insert into a values (1, 'x', null)")
        own.execute("insert into a_tags values (1, 7)")
        for faulty in (
            "a values (1, 'y', null)", "a values (2, 'x', null)", "a values (2, null, null)", "a values (2, 'y', 5)",
            "a_tags values (1, 7)", "a_tags values (2, 7)",
        ):  # fmt: skip
            with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError)):
                own.execute(f"insert into {faulty}")
