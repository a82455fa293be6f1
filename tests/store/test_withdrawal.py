import pytest

from loader import bundled
from loader.errors import DatabaseError, UsageError
from loader.objects import Fact
from loader.store import Changes, KnownSource, Store, forget
from tests.store.builders import GOODS, load, page, product, products, reject

NAMES = "select name from products order by id"


def numbered(count, start=0):
    return [product(f"item {number}") for number in range(start, start + count)]


def test_a_changed_source_withdraws_only_what_it_alone_said(db, rows):
    load(db, GOODS, page("a", product("Rope", "4.50"), product("Nail", "0.10")))
    load(db, GOODS, page("b", product("Rope", "4.75"), product("Chain", tags=["x"]), product("Hook", "1.20")))
    with Store(db, GOODS) as store:
        store.write([page("b", product("Hook", "1.30"), product("Cable", "6"))])
    assert rows("select name, price from products order by id") == [
        ("Rope", 4.5), ("Nail", 0.1), ("Hook", 1.3), ("Cable", 6),
    ]  # fmt: skip
    assert rows("select * from products_tags") == []
    assert store.changes == {"products": Changes(added=1, changed=2, withdrawn=1)}


def test_an_object_that_returns_has_its_old_id_and_spelling(db, rows):
    load(db, GOODS, page("a", product("Rope"), product("Hook")))
    load(db, GOODS, page("a", product("Rope")))
    load(db, GOODS, page("a", product("Rope"), product("Nail"), product("HOOK")))
    assert rows("select id, name from products order by id") == [(1, "Rope"), (2, "Hook"), (3, "Nail")]


@pytest.mark.parametrize(
    ("had", "kept", "refused"), [(1, 0, True), (9, 1, False), (10, 5, False), (10, 4, True), (3, 0, True)]
)
def test_a_large_withdrawal_is_refused(db, rows, had, kept, refused):
    load(db, GOODS, page("a", *numbered(had)))
    smaller = page("a", *numbered(kept), product("New"))
    outcome, other = load(db, GOODS, smaller, page("b", product("Other")))
    assert bool(outcome.failure) == refused
    assert other.failure is None
    if refused:
        assert "--snapshot" in outcome.failure
        assert "--allow-withdrawal" in outcome.failure
        assert rows("select count(*), max(id) from products") == [(had + 1, had + 1)]
        assert load(db, GOODS, smaller, allow_withdrawal=True)[0].failure is None
    assert len(rows(NAMES)) == kept + 2


def test_editing_records_that_have_no_key_is_no_withdrawal(db, rows):
    schema = products(key="")
    load(db, schema, page("a", product("Rope", "1")))
    assert load(db, schema, page("a", product("Rope", "2")))[0].failure is None
    assert "its only object" in load(db, schema, page("a"))[0].failure
    assert rows("select price from products") == [(2,)]


def test_rejects_are_those_of_the_latest_load(db, rows):
    load(db, GOODS, page("a", product("Rope"), rejects=[reject("old")]))
    load(db, GOODS, page("a", product("Rope"), rejects=[reject("ask\0us")]))
    assert rows("select * from ontoload_rejects") == [
        ("a", None, "1", 2, 1, "products", "price", False, "ask\ufffdus", "not a number", reject("").reason, 2)
    ]


def test_strict_stores_no_source_with_a_reject_or_a_contradiction(db, rows):
    rejected, torn, good = load(
        db,
        GOODS,
        page("a", product("Rope"), rejects=[reject("ask us")]),
        page("b", product("Hook", "1"), product("hook", "2")),
        page("c", product("Nail", "1", tags=["x"]), product("NAIL", "1.0", tags=["y"])),
        strict=True,
    )
    assert "'ask us'" in rejected.failure
    assert "contradicts itself" in torn.failure
    assert (good.failure, good.notices) == (None, [])
    assert rows("select id, name from products") == [(1, "Nail")]


def test_a_contradiction_names_what_tells_the_records_apart(db):
    records = [
        product(name, price, price_unit=Fact(unit, unit, "title"))
        for name in ("Rope", "Hook")
        for price, unit in (("1", "EUR"), ("2", "GBP"))
    ]
    (outcome,) = load(db, GOODS, page("a", *records, columns={"Product": {"price": "Cost"}}))
    (notice,) = outcome.notices
    assert notice.code == "contradiction"
    for words in ("'Rope'", "price in column 'Cost' ('1' and '2')", "price_unit from titles", "1 more"):
        assert words in notice.message


def test_a_column_of_too_few_records_for_a_drift_is_noticed_once(db):
    load(db, GOODS, page("a", product("Rope", "1"), columns={"Product": {"name": "Item", "price": "Cost"}}))
    bare = page("a", product("Rope"), columns={"Product": {"name": "Article"}})
    (notice,) = load(db, GOODS, bare)[0].notices
    assert notice.code == "lost column"
    assert "Product.price" in notice.message
    assert "'Cost'" in notice.message
    assert load(db, GOODS, bare)[0].notices == []


def test_runs_and_sources_are_recorded_with_their_outcomes(db, rows):
    first = page("a", product("Rope", "1"), product("Rope", "2"), rejects=[reject("x")], priority=3)
    first.validators = {"etag": "1"}
    load(db, GOODS, first, page("b", product("Hook"), snapshot="mon"))
    with Store(db, GOODS) as store:
        store.skip("a", None, {"etag": "2"})
        store.fail("b", "mon", "HTTP 503")
        store.fail("c", None, "no such file")
        known = store.known()
    with pytest.raises(KeyboardInterrupt), Store(db, GOODS):
        raise KeyboardInterrupt
    assert set(known) == {("a", None), ("b", "mon")}
    assert known["a", None] == KnownSource(first.content_hash, "settings", 3, {"etag": "2"}, 2, 1, 1, 1, 2, None)
    assert rows(NAMES) == [("Rope",), ("Hook",)]
    assert rows("select name, outcome, message, loaded_run, last_run from ontoload_sources order by name") == [
        ("a", "unchanged", None, 1, 2), ("b", "failed", "HTTP 503", 1, 2), ("c", "failed", "no such file", None, 2),
    ]  # fmt: skip
    assert rows("select outcome, loaded, unchanged, failed from ontoload_runs order by id") == [
        ("ok", 2, 0, 0), ("partial", 0, 1, 2), ("interrupted", 0, 0, 0),
    ]  # fmt: skip


def test_a_dry_run_counts_and_keeps_nothing(db, rows):
    load(db, GOODS, page("a", product("Rope", "1"), product("Hook")))
    wider = products("name, price decimal, price_unit, stock integer, tags set string, code")
    with Store(db, wider, dry_run=True) as store:
        store.write([page("a", product("Rope", "2"))])
        store.write([page("b", product("Rope", "3"), product("Nail"))])
        assert store.conflicts() == 1
    assert store.changes == {"products": Changes(1, 1, 1)}
    assert rows("select * from products order by id") == [(1, "Rope", 1, None, None), (2, "Hook", None, None, None)]
    assert rows("select count(*) from ontoload_runs") == [(1,)]


def test_a_dry_run_leaves_no_file(sqlite_db, tmp_path):
    with Store(sqlite_db, GOODS, dry_run=True) as store:
        store.write([page("a", product("Rope"))])
    assert store.changes == {"products": Changes(added=1)}
    assert list(tmp_path.iterdir()) == []


def test_forget_needs_no_model(db, rows):
    load(
        db,
        GOODS,
        page("a", product("Rope", "1")),
        page("b", product("Rope", "2"), product("Hook"), rejects=[reject("")]),
    )
    assert forget(db, ["b"], dry_run=True).changes == {"products": Changes(changed=1, withdrawn=1)}
    assert len(rows(NAMES)) == 2
    assert forget(db, ["b"]).sources == [("b", None)]
    assert rows("select name, price from products") == [("Rope", 1)]
    assert rows("select * from ontoload_rejects") == rows("select * from ontoload_conflicts") == []
    with Store(db, GOODS) as store:
        assert list(store.known()) == [("a", None)]


def test_forget_removes_nothing_unless_it_knows_every_source(db, rows):
    load(db, GOODS, page("shop.html", product("Rope")), *(page("daily", product(d), snapshot=d) for d in "xyz"))
    with pytest.raises(UsageError, match=r"nearest are: shop\.html"):
        forget(db, ["shop.html", "shops.html"])
    with pytest.raises(UsageError, match="--snapshot: x, y, z"):
        forget(db, ["daily"])
    forget(db, ["daily"], snapshot="y")
    assert rows(NAMES) == [("Rope",), ("x",), ("z",)]
    forget(db, ["daily"], all_snapshots=True)
    assert rows(NAMES) == [("Rope",)]


def test_forget_creates_nothing(db):
    with pytest.raises(DatabaseError, match=r"no such database|nothing has been loaded"):
        forget(db, ["a"])


def test_the_ready_queries(db, rows):
    load(
        db, GOODS, page("a", product("Rope", "1"), rejects=[reject("x"), reject("y")]), page("b", product("Rope", "2"))
    )
    found = {path.stem: rows(path.read_text("utf-8")) for path in (bundled.folder("sql") / "queries").iterdir()}
    assert len(found["provenance"]) == 4
    assert [row[3:7] for row in found["conflicts"]] == [("2", "kept", "2", "b"), ("1", "outranked", "1", "a")]
    assert found["rejects_by_reason"] == [("not a number", "products", "price", 2, 1, "x")]
