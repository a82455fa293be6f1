"""A database of each released format must keep working. The dumps are of `SAMPLE` and `PAGES`: never make them again.

That of format 2 had `EARLIER` loaded first, so that it has history.
"""

import sqlite3
from contextlib import closing
from datetime import date, datetime, time
from decimal import Decimal
from hashlib import blake2b
from pathlib import Path

import pytest

import loader
from loader.errors import DatabaseError
from loader.sources import canonical_name
from loader.store import Changes, Store, dialect_of, forget, migrate, query
from loader.store.bookkeeping import FORMAT_VERSION
from tests.store.builders import entity, load, model, page, product, reject, thing

SAMPLE = model(
    entity(
        "Product",
        "name, price decimal, price_unit, stock short, weight float, sold boolean, since date, opens time,"
        " seen timestamp, size.code string5, tags set string, steps list string, scores bag integer,"
        " maker Maker products, shops set Shop products, manual Manual product, reviews set Review product",
        key="name",
        extent="products",
    ),
    entity("Maker", "name, products set Product maker", key="name"),
    entity("Shop", "name, maker Maker, products set Product shops", key="name maker"),
    entity("Manual", "code integer, product Product manual", key="code"),
    entity("Review", "text, product Product reviews"),
)
ACME = thing("Maker", name="Acme")
ROPE = product(
    "Café Rope",
    "1.50",
    price_unit="EUR",
    stock=3,
    weight=0.25,
    sold=True,
    since=date(2020, 1, 2),
    opens=time(9, 30),
    seen=datetime(2020, 1, 2, 3, 4, 5),
    tags=["long", "red"],
    steps=["uncoil", "tie"],
    scores=[5, 5],
    maker=ACME,
    shops=[thing("Shop", name="Quay", maker=ACME)],
    manual=thing("Manual", code=7),
    reviews=[thing("Review", text="Good"), thing("Review", text="Good")],
    **{"size.code": "XL"},
)
PAGES = (
    page("a.html", ROPE, product("Hook"), rejects=[reject("ask")]),
    page("b.html", product("CAFE ROPE", Decimal(2), price_unit="USD"), snapshot="monday", priority=-1),
)
EARLIER = page("a.html", ROPE, product("Hook", "9"))


def restore(db, version):
    dump = (Path(__file__).parent / "fixtures" / f"format-{version}.{dialect_of(db)}.sql").read_text(encoding="utf-8")
    if dialect_of(db) == "sqlite":
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript(dump)
    else:
        import psycopg

        with psycopg.connect(db) as connection:
            connection.execute(dump)
    return db


@pytest.fixture(params=[1, 2])
def old(db, request):
    return restore(db, request.param)


def test_it_opens_whole(old, rows):
    assert migrate(old, SAMPLE).steps == []
    with Store(old, SAMPLE) as store:
        assert set(store.known()) == {("a.html", None), ("b.html", "monday")}
    assert rows("select * from products where id = 1") == [
        (1, "Café Rope", 1.5, "EUR", 3, 0.25, True, "2020-01-02", "09:30:00", "2020-01-02T03:04:05", "XL", 1, 1)
    ]
    assert rows("select value from products_steps order by position") == [("uncoil",), ("tie",)]
    assert rows("select column_name from ontoload_conflicts order by 1") == [("price",), ("price_unit",)]
    assert rows("select source, raw from ontoload_rejects") == [("a.html", "ask")]
    assert rows("select raw from ontoload_provenance where column_name = 'price' order by 1") == [("1.50",), ("2",)]


@pytest.mark.parametrize(
    ("key", "hashed"),
    [
        ("Café  ROPE", "caferope"),
        ("Calle 1 23", "calle1 23"),
        ("Ｌ’Ørsted-Łódź\u00ad", "l'orsted-lodz"),
        ("Straße №\u00a05", "strasseno5"),
        ("İzmir ΆΣ Йод", "izmirασиод"),
        ("ｶﾞス 서울 हिंदी", "ガス서울हिंदी"),
    ],
)
def test_a_key_is_known_by_this_hash(sqlite_db, key, hashed):
    """If folding changed, the next load would add a second row for an object that is stored."""
    load(sqlite_db, model(entity("Thing", "name", key="name")), page("a", thing("Thing", name=key)))
    with closing(sqlite3.connect(sqlite_db)) as connection:
        [(stored,)] = connection.execute("select key_hash from ontoload_identities")
    assert stored == blake2b(f"1\0{hashed}".encode(), digest_size=16).digest()


def test_it_takes_further_loads(old, rows):
    with Store(old, SAMPLE) as store:
        store.write(PAGES)
        assert store.changes == {}
        store.write([page("c.html", product("hook", "4"), product("Lamp", maker=ACME))])
        assert store.changes == {"products": Changes(added=1, changed=1)}
    forget(old, ["a.html"])
    assert rows("select id, name, price, maker_id from products order by id") == [
        (1, "CAFE ROPE", 2, None),
        (2, "hook", 4, None),
        (3, "Lamp", None, 1),
    ]


def test_format_2_has_its_history(db, rows):
    restore(db, FORMAT_VERSION)
    changed = "select row_id, column_name, old_value, new_value, source from ontoload_history where change = 'changed'"
    assert rows(changed) == [(2, "price", "9", None, "a.html")]


def test_format_1_is_read_as_it_is_and_upgraded_whole_by_its_first_write(db, rows):
    restore(db, 1)
    relations = ("products", "review", "ontoload_provenance", "ontoload_rejects", "ontoload_conflicts")

    def contents():
        return [sorted(rows(f"select * from {name}"), key=str) for name in relations]

    before = contents()
    with query(db, "select count(*) from products") as result:
        assert [tuple(row) for row in result.rows] == [(2,)]
    assert [(one.source, one.records) for one in loader.status(db)] == [("a.html", 2), ("b.html", 1)]
    with Store(db, SAMPLE, dry_run=True):
        pass
    with pytest.raises(DatabaseError, match="would lose"):
        load(db, model(entity("Product", "name", key="name", extent="products")))
    assert rows("select version from ontoload_format") == [(1,)]
    load(db, SAMPLE)
    assert (rows("select version from ontoload_format"), contents()) == ([(2,)], before)
    assert rows("select state, count(last_ok_at) from ontoload_health group by 1") == [("ok", 2)]
    load(db, SAMPLE, page("a.html", ROPE))
    assert rows("select change, old_value from ontoload_history") == [("withdrawn", "Hook")]


def test_format_1_names_lose_their_session_ids(db, rows):
    restore(db, 1)
    rows(
        "update ontoload_sources set snapshot = '', name = 'http://shop.example/list?PHPSESSID=0123456789abcdef' || id"
    )
    rows("update ontoload_sources set last_run = 0 where id = 2")
    with Store(db, SAMPLE, canonical_name=canonical_name):
        pass
    assert rows("select name, origin from ontoload_sources order by 1") == [
        ("http://shop.example/list", None), ("http://shop.example/list!2", "http://shop.example/list"),
    ]  # fmt: skip
    assert rows("select count(*) from ontoload_conflicts") == [(2,)]
