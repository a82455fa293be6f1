from decimal import Decimal

import pytest

from loader.objects import Fact
from loader.store import Changes, Store
from tests.store.builders import GOODS, load, page, product, products, thing

PRICES = "select name, price from products order by id"


def test_a_second_run_changes_nothing(db, rows):
    source = page("a", product("Rope", "4.50", tags=["long"]), product("Hook"))
    load(db, GOODS, source)
    with Store(db, GOODS) as store:
        store.write([source])
    assert store.changes == {}
    assert rows("select id, name, price from products order by id") == [(1, "Rope", 4.5), (2, "Hook", None)]
    assert rows("select * from products_tags") == [(1, "long")]
    assert rows("select count(*) from ontoload_provenance") == [(4,)]


def test_keys_match_loosely_and_keep_their_first_spelling(db, rows):
    load(db, GOODS, page("a", product("El Ñandú", "4")))
    load(db, GOODS, page("b", product("EL  ÑANDU", stock=3)))
    assert rows("select name, price, stock from products") == [("El Ñandú", 4, 3)]
    assert rows("select * from ontoload_conflicts") == []


def test_the_parts_of_a_key_do_not_run_together(db, rows):
    load(db, products("name, code", "name code"), page("a", product("ab", code="c"), product("a", code="bc")))
    assert rows("select count(*) from products") == [(2,)]


def test_priority_then_run_then_name_then_record(db, rows):
    load(db, GOODS, page("high", product("priority", "1"), priority=1), page("z", product("run", "1")))
    load(
        db,
        GOODS,
        page("a", product("priority", "2"), product("run", "2"), product("name", "2")),
        page("b", product("name", "3"), product("record", "3"), product("record", "4")),
    )
    assert rows(PRICES) == [("priority", 1), ("run", 2), ("name", 3), ("record", 4)]


def test_reloading_an_unchanged_source_changes_no_winner(db, rows):
    first = page("z", product("Rope", "4.50"))
    for source in (first, page("b", product("Rope", "4.75")), first):
        load(db, GOODS, source)
    assert rows(PRICES) == [("Rope", 4.75)]


def test_a_lowered_priority_gives_way(db, rows):
    load(db, GOODS, page("a", product("Rope", stock=1), priority=1), page("b", product("Rope", stock=2)))
    load(db, GOODS, page("a", product("Rope", stock=1), priority=-1))
    assert rows("select stock from products") == [(2,)]


def test_a_source_that_only_agrees_still_outranks_later_ones(db, rows):
    """On an object with enough claims to have a summary, and in one batch with a source that ranks lower."""
    load(db, GOODS, *(page(f"shop {number}", product("Rope", stock=1)) for number in range(10)))
    load(db, GOODS, page("a", product("Rope", stock=2), priority=1))
    load(db, GOODS, page("b", product("Rope", stock=2)), page("c", product("Rope", stock=2), priority=5))
    load(db, GOODS, page("d", product("Rope", stock=3), priority=3))
    assert rows("select stock from products") == [(2,)]


def test_conflicts_compare_values_not_their_text(db, rows):
    load(db, GOODS, page("a", product("Rope", "4.50"), product("Hook", "1.20")))
    with Store(db, GOODS) as store:
        store.write([page("b", product("Rope", "4.75"), product("Hook", "1.2"))])
        assert store.conflicts() == 1
    assert rows("select * from ontoload_conflicts") == [("products", 1, "price", "4.75", 2)]
    load(db, GOODS, page("b", product("Rope", "4.5"), product("Hook", "1.2")))
    assert rows("select * from ontoload_conflicts") == []


@pytest.mark.parametrize(
    ("later", "kept"),
    [
        ({"price": "5"}, (5, None)),
        ({"price": "5", "price_unit": "GBP"}, (5, "GBP")),
        ({"price": "4"}, (4, "EUR")),
        ({"price_unit": "GBP"}, (4, "EUR")),
    ],
)
def test_a_unit_goes_with_its_amount(db, rows, later, kept):
    load(db, GOODS, page("a", product("Rope", "4", price_unit="EUR")))
    load(db, GOODS, page("b", product("Rope", **later)))
    assert rows("select price, price_unit from products") == [kept]


def test_sets_unite_and_a_list_comes_whole(db, rows):
    schema = products("name, tags set string, steps list string, sizes bag integer")
    load(db, schema, page("a", product("Rope", tags=["x", "y"], steps=["a", "b", "c"], sizes=[1, 1, 2])))
    load(db, schema, page("b", product("Rope", tags=["y", "z", "z"], steps=["c", "a"], sizes=[1, 3])))
    assert rows("select value from products_tags order by 1") == [("x",), ("y",), ("z",)]
    assert rows("select products_id, position, value from products_steps order by 2") == [(1, 0, "c"), (1, 1, "a")]
    assert rows("select value from products_sizes order by 1") == [(1,), (1,), (2,), (3,)]
    load(db, schema, page("b", product("Rope")))
    assert rows("select value from products_tags order by 1") == [("x",), ("y",)]
    assert rows("select value from products_steps order by position") == [("a",), ("b",), ("c",)]


def test_a_class_with_no_key_has_a_row_for_each_record_of_each_source(db, rows):
    schema = products(key="")
    load(db, schema, page("a", product("Rope"), product("Rope"), product("Hook")), page("b", product("Rope")))
    load(db, schema, page("a", product("Nail"), product("Hook"), product("Rope")))
    assert rows("select id, name from products order by id") == [(1, "Rope"), (3, "Hook"), (4, "Rope"), (5, "Nail")]


def test_snapshots_of_one_source_stand_side_by_side(db, rows):
    schema = products("name, day, price decimal", "name day")
    for day in ("mon", "tue"):
        load(db, schema, page("a", product("Rope", "1", day=day), snapshot=day))
    assert rows("select day from products order by id") == [("mon",), ("tue",)]


@pytest.mark.parametrize("size", [1, 2, 4])
def test_nothing_depends_on_where_batches_end(db, rows, size):
    load(db, GOODS, page("a", product("Old", "1"), product("Moved", "1")))
    pages = [
        page("a", product("Old", "2"), product("rope", "1")),
        page("b", product("ROPE", "2", stock=5), product("Old", "3")),
        page("c", product("Hook", "3"), product("Moved", "1")),
        page("d", product("Rope", "4")),
    ]
    with Store(db, GOODS) as store:
        for start in range(0, len(pages), size):
            store.write(pages[start : start + size])
    assert rows(PRICES) == [("Old", 3), ("Moved", 1), ("rope", 4), ("Hook", 3)]
    assert store.changes == {"products": Changes(added=2, changed=1)}


def test_a_source_given_twice_in_a_batch_keeps_its_second_load(db, rows):
    load(db, GOODS, page("a", product("Rope", "1"), product("Hook")), page("a", product("Rope", "2")))
    assert rows(PRICES) == [("Rope", 2)]


def test_provenance_leads_each_value_to_its_cell(db, rows):
    price = Fact(Decimal("4.50"), "$ 4.50", "format", 3, 2, "USD")
    tags = [Fact("long", "Long", "title"), Fact("thin", "thin", "header", 3, 4)]
    load(db, GOODS, page("a", thing("Product", name="Rope", price=price, tags=tags), snapshot="mon"))
    assert rows("select * from ontoload_provenance where column_name <> 'name' order by column_name, value") == [
        ("products", 1, "price", "4.5", "a", "mon", "1", 3, 2, "$ 4.50", "USD", "format", 1),
        ("products", 1, "tags", "long", "a", "mon", "1", None, None, "Long", None, "title", 1),
        ("products", 1, "tags", "thin", "a", "mon", "1", 3, 4, "thin", None, "header", 1),
    ]


def test_a_contradiction_names_the_unmapped_column_that_tells_records_apart(db):
    records = product("Rope", "1"), product("Rope", "2")
    for record, kind in zip(records, ("retail", "wholesale"), strict=True):
        record.unmapped = (("the title", "Prices"), ("column 'Tipo'", kind))
    (notice,) = load(db, GOODS, page("a", *records))[0].notices
    assert "told apart by column 'Tipo' ('retail' and 'wholesale'): give that an attribute" in notice.message
