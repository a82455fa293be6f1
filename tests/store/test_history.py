"""What `ontoload_history` says, and what `forget` and `prune` take out of it."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from loader import bundled
from loader.store import Store, forget, migrate, prune
from tests.store.builders import GOODS, entity, load, model, page, product, products, reject, thing

CHANGES = (
    "select run_id, row_id, change, column_name, old_value, new_value, source from ontoload_history"
    " where run_id > {} order by commit_id, table_name, row_id, column_name, position, old_value is null"
)


def ready(name):
    return (bundled.folder("sql") / "queries" / f"{name}.sql").read_text("utf-8")


def everything(db, rows):
    """All the text that the database holds."""
    if not db.startswith("postgres"):
        return b"".join(path.read_bytes() for path in Path(db).parent.iterdir()).decode(errors="replace")
    tables = rows("select tablename from pg_tables where schemaname = current_schema()")
    return str([rows(f"select * from {name}") for (name,) in tables])


def test_added_changed_and_withdrawn(db, rows):
    load(db, GOODS, page("a", product("Rope", "4.50", tags=["x", "y"]), product("Nail", "0.10", tags=["z"])))
    load(db, GOODS, page("a", product("Rope", "4.75", tags=["y", "w"], stock=3), product("Hook")))
    assert rows(CHANGES.format(0)) == [
        (1, 1, "added", None, None, None, "a"),
        (1, 2, "added", None, None, None, "a"),
        (2, 1, "changed", "price", "4.5", "4.75", "a"),
        (2, 1, "changed", "stock", None, "3", "a"),
        (2, 1, "changed", "tags", "x", None, "a"),
        (2, 1, "changed", "tags", None, "w", "a"),
        (2, 2, "withdrawn", "name", "Nail", None, "a"),
        (2, 2, "withdrawn", "price", "0.1", None, "a"),
        (2, 2, "withdrawn", "tags", "z", None, "a"),
        (2, 3, "added", None, None, None, "a"),
    ]


def test_links_lists_and_every_type_are_canonical_text(db, rows):
    members = "name, sold boolean, seen timestamp, exact decimal, steps list string, shops set Shop"
    schema = model(entity("Item", members, key="name"), entity("Shop", "name", key="name"))
    shops = [thing("Shop", name=name) for name in "pq"]
    first = {"sold": True, "seen": datetime(2027, 1, 4, 9, 30), "exact": 10**25 + 1, "steps": ["a", "b"]}
    load(db, schema, page("a", thing("Item", name="i", shops=shops, **first)))
    load(db, schema, page("a", thing("Item", name="i", shops=shops[1:], sold=False, steps=["b"])))
    changed = "select column_name, position, old_value, new_value from ontoload_history where change = 'changed'"
    assert sorted(rows(changed), key=str) == [
        ("exact", None, str(10**25 + 1), None),
        ("seen", None, "2027-01-04T09:30:00", None),
        ("shops", None, "1", None),
        ("sold", None, "true", "false"),
        ("steps", 0, "a", "b"),
        ("steps", 1, "b", None),
    ]


def test_it_takes_space_only_for_what_changes(db, rows):
    many = [product(f"item {number}", "1") for number in range(500)]
    load(db, GOODS, page("a", *many))
    load(db, GOODS, page("a", *many[::-1]), page("b", *many))
    assert rows("select count(*) from ontoload_changes") == [(1,)]
    assert rows("select count(*), min(row_id), max(row_id) from ontoload_history") == [(500, 1, 500)]


def test_a_record_that_moves_to_a_later_batch_has_only_its_net_change(db, rows):
    load(db, GOODS, page("1", product("Rope", "1"), product("Hook", "2"), product("Awl")), page("2", product("Nail")))
    with Store(db, GOODS) as store:
        store.write([page("1", product("Awl"))])
        store.write([page("2", product("Rope", "1"), product("Hook", "3"), product("Nail"))])
    assert rows(CHANGES.format(1)) == [(2, 2, "changed", "price", "2", "3", "2")]


def test_a_dry_run_and_a_table_that_is_put_back_leave_none(db, rows):
    load(db, GOODS, page("a", product("Rope", "1", tags=["x"])))
    with Store(db, GOODS, dry_run=True) as store:
        store.write([page("a", product("Rope", "2"))])
    rows("drop table products_tags")
    load(db, GOODS)
    assert rows("select value from products_tags") == [("x",)]
    assert rows(CHANGES.format(1)) == []


def test_a_value_that_was_typed_in_can_be_recovered(db, rows):
    load(db, GOODS, page("a", product("Rope", "1")))
    rows("update products set price = 9.25")
    load(db, GOODS, page("a", product("Rope", "2")))
    assert rows(CHANGES.format(1)) == [(2, 1, "changed", "price", "9.25", "2", "a")]


def test_the_ready_queries(db, rows):
    days = [
        [product("Rope", "1"), product("Hook", "2"), product("Nail")],
        [product("Rope", "3"), product("Nail", "5"), product("Awl", "6")],
        [product("Rope"), product("Hook", "7"), product("Awl", "6")],
        [product("Rope", "8"), product("Nail", "9"), product("Awl", "6")],
    ]
    tables = []
    for records in days:
        load(db, GOODS, page("a", *records))
        tables.append(rows("select id, name, cast(price as text) from products order by id"))
    as_of = ready("table_as_of_run")
    assert [rows(as_of.replace("run_id <= 1", f"run_id <= {run}")) for run in (1, 2, 3, 4)] == tables
    assert [row[4:6] for row in rows(ready("row_life"))] == [(None, None), ("1", "3"), ("3", None), (None, "8")]
    rows("update ontoload_commits set changed_at = '2020-01-01T00:00:00+00:00' where run_id < 4")
    assert {row[2:4] for row in rows(ready("changes_since_yesterday"))} == {
        (1, "changed"), (2, "withdrawn"), (3, "added"),
    }  # fmt: skip


def test_prune_drops_only_what_is_older(db, rows):
    for price in "123":
        load(db, GOODS, page("a", product("Rope", price), product("Hook")))
    rows("update ontoload_commits set changed_at = '2020-01-01T00:00:00+00:00' where run_id < 3")
    yesterday = datetime.now(UTC) - timedelta(days=1)
    assert prune(db, yesterday, dry_run=True) == prune(db, yesterday) == 3
    assert rows(CHANGES.format(0)) == [(3, 1, "changed", "price", "2", "3", "a")]
    assert prune(db, yesterday + timedelta(days=2)) == 1
    load(db, GOODS, page("a", product("Rope", "4"), product("Hook")))
    assert rows("select commit_id, new_value from ontoload_history") == [(4, "4")]


@pytest.mark.parametrize("pruned", [False, True])
def test_forget_leaves_nothing_that_only_that_source_said(db, rows, pruned):
    load(
        db, GOODS, page("secret.html", product("Maria Lopez", "7700.1"), product("Ida Voss"), product("ROPE", "7700.2"))
    )
    load(db, GOODS, page("b", product("Rope", "1"), product("Hook", "5")))
    kept = [product("Maria Lopez", "7700.3", tags=["Widow"]), product("ROPE", "7700.2"), product("Hook", "5")]
    load(db, GOODS, page("secret.html", *kept, rejects=[reject("Otto Fenn")]))
    load(db, GOODS, page("b", product("Rope", "2"), product("Hook", "6")))
    if pruned:
        prune(db, datetime.now(UTC) + timedelta(days=1))
    forget(db, ["secret.html"])
    held = everything(db, rows)
    # The point keeps a price from matching a hash, or the microseconds of a time.
    assert [word for word in ("Maria", "Ida Voss", "ROPE", "7700.", "Widow", "Otto", "secret") if word in held] == []
    assert rows("select name, price from products order by id") == [("Rope", 2), ("Hook", 6)]
    prices = rows(
        "select row_id, old_value, new_value from ontoload_history where column_name = 'price' order by commit_id, 1"
    )
    assert prices == ([] if pruned else [(3, None, "1"), (3, "1", None), (3, None, "2"), (4, "5", "6")])
    load(db, GOODS, page("c", product("MARIA LOPEZ")))
    assert rows("select id, name from products where id = 1") == [(1, "MARIA LOPEZ")]


def test_forget_reaches_a_page_that_has_vanished_from_its_list(db, rows):
    first, second = page("list", product("Rope"), product("Hook")), page("list?page=2", product("Maria Lopez"))
    second.origin = "list"
    load(db, GOODS, first, second, page("other", product("Nail")))
    with Store(db, GOODS) as store:
        assert store.withdraw(["list?page=2"], ["list"], None) is None
    assert "Maria" in everything(db, rows)
    forget(db, ["list"])
    assert "Maria" not in everything(db, rows)


def test_a_migration_records_the_rows_that_it_merges_and_not_those_that_it_refills(db, rows):
    members = "name, code, stock"
    load(db, products(members), page("a", product("Rope", code="1", stock="4"), product("Cord", code="1", stock="4")))
    migrate(db, products("name, code, stock integer", key="code"), apply=True, allow_loss=True)
    assert [row[:6] for row in rows(CHANGES.format(1))] == [
        (2, 1, "changed", "name", "Rope", "Cord"),
        (2, 2, "withdrawn", "code", "1", None),
        (2, 2, "withdrawn", "name", "Cord", None),
    ]
