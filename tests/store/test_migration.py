import sqlite3
from datetime import date, datetime, time
from decimal import Decimal

import pytest

from loader.errors import DatabaseError, UsageError
from loader.store import Store, forget, migrate
from tests.store.builders import GOODS, entity, load, model, page, product, products, reject, thing

SMALL = products("name, price decimal")
FORCE = {"apply": True, "allow_loss": True}


def said(migration):
    return [str(step) for step in migration.steps]


def reloads_unchanged(db, schema, *pages):
    """Whether the migration left the rows, and the hashes that find them, as a load would."""
    with Store(db, schema) as store:
        assert [outcome.failure for outcome in store.write(pages)] == [None] * len(pages)
        return store.changes == {}


def test_a_plan_changes_nothing_and_suggests_renames(db, rows):
    load(db, SMALL, page("a", product("Rope", "1"), product("Hook", "2")))
    found = migrate(db, products("name, cost decimal"))
    assert said(found) == [
        "Drop products.price. This loses 2 values. If it is now called cost, add --rename products.price=cost.",
        "Add products.cost (numeric).",
    ]
    assert 'ALTER TABLE "products" DROP COLUMN "price"' in found.sql
    assert (found.applied, found.loses_data) == (False, True)
    assert said(migrate(db, model(entity("Item", "name, price decimal", key="name")))) == [
        "Create the table item. If it is products under a new name, add --rename products=item."
    ]
    assert rows("select name, price from products order by id") == [("Rope", 1), ("Hook", 2)]
    assert migrate(db, SMALL, apply=True).steps == []
    assert rows("select command from ontoload_runs") == [("load",)]


def test_a_loss_needs_its_flag(db, rows):
    load(db, GOODS, page("a", product("Rope", "1", tags=["x"])), page("b", product("Rope", "2")))
    with pytest.raises(DatabaseError, match=r"products\.price\. This loses 1 value.*--allow-data-loss"):
        migrate(db, products("title", "title"), renames={"products.name": "title"}, apply=True)
    assert rows("select name, price, value from products, products_tags") == [("Rope", 2, "x")]
    assert migrate(db, products("name"), **FORCE).applied
    assert rows("select * from products") == [(1, "Rope")]
    assert rows("select distinct column_name from ontoload_provenance") == [("name",)]
    assert rows("select count(*) from ontoload_disputes") == [(0,)]
    assert rows("select command, outcome from ontoload_runs where id = 2") == [("migrate", "ok")]
    with Store(db, GOODS) as store:
        assert not store.known()


def test_renames_carry_side_tables_references_and_bookkeeping(db, rows):
    def schema(table, key, price, tags, maker):
        members = f"{key}, {price} decimal, {price}_unit, {tags} list string, {maker} Maker, like set Product"
        return model(entity("Product", members, key=key, extent=table), entity("Maker", "name, best set Product"))

    def pages(key, price, tags, maker):
        hook = thing("Product", **{key: "Hook"})
        rope = {key: "Rope", price: Decimal(1), f"{price}_unit": "USD", tags: ["y", "x"], "like": [hook]}
        rope[maker] = thing("Maker", name="Acme", best=[hook])
        return page(
            "a", thing("Product", **{key: "Rope", price: Decimal(2)}), thing("Product", **rope), rejects=[reject("?")]
        )

    old, new = ("name", "price", "tags", "maker"), ("title", "cost", "labels", "madeBy")
    load(db, schema("products", *old), pages(*old))
    renames = {f"products.{a}": b for a, b in zip(old, new, strict=True)}
    renames |= {"products": "goods", "goods.price_unit": "goods.cost_unit"}
    found = migrate(db, schema("goods", *new), renames=renames, apply=True)
    assert [step.action.split()[0] for step in found.steps] == ["Rename"] * 6
    assert rows("select title, cost, cost_unit, made_by_id from goods where id = 1") == [("Rope", 1, "USD", 1)]
    assert rows("select goods_id, value from goods_labels order by position") == [(1, "y"), (1, "x")]
    assert (
        rows("select goods_id, like_id from goods_like")
        == rows("select maker_id, goods_id from maker_best")
        == [(1, 2)]
    )
    assert rows("select table_name, column_name from ontoload_conflicts") == [("goods", "cost")]
    assert rows("select table_name, attribute from ontoload_rejects") == [("goods", "cost")]
    assert reloads_unchanged(db, schema("goods", *new), pages(*new))
    load(db, model(entity("Other", "name, tags list string, maker Other", key="name", extent="products")))


def test_a_unit_follows_its_renamed_attribute(db, rows):
    load(db, products("name, a, a_unit"), page("a", product("Rope", a="1", a_unit="kg")))
    migrate(db, products("name, b, b_unit"), renames={"products.a": "b"}, apply=True)
    assert rows("select b, b_unit from products") == [("1", "kg")]


def test_names_can_be_swapped(db, rows):
    schema = products("name, a, b")
    load(db, schema, page("a", product("Rope", a="1", b="2")))
    migrate(db, schema, renames={"products.a": "b", "products.b": "a"}, apply=True)
    assert rows("select a, b from products") == [("2", "1")]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"drop": ["mine"]}, "mine is not among the tables that ontoload created for a class: products"),
        ({"renames": {"mine": "products"}}, "mine is not among the tables"),
        ({"drop": ["products"]}, "the schema still has this table"),
        ({"renames": {"products": "goods"}}, "goods is not among the schema's tables: products"),
        ({"renames": {"price": "cost"}}, "as in --rename products.price=cost"),
        ({"renames": {"products.prize": "name"}}, "prize is not among the columns of products: name, price"),
        ({"renames": {"products.price": "name"}}, "two things the name products.name"),
    ],
)
def test_a_wrong_name_is_explained(db, rows, options, words):
    load(db, SMALL)
    rows("create table mine (a text)")
    with pytest.raises(UsageError, match=words):
        migrate(db, SMALL, **options, **FORCE)


def test_values_are_converted_where_exact_and_recorded_where_not(db, rows):
    cases = [
        ("string", "integer", "12", 12, "007"),
        ("string", "decimal", "1.50", 1.5, "1.250"),
        ("string", "date", "2020-01-02", "2020-01-02", "02/01/2020"),
        ("string", "time", "09:30", "09:30:00", "25:00"),
        ("string", "string5", "short", "short", "longer"),
        ("decimal", "integer", Decimal("2.0"), 2, Decimal("2.5")),
        ("decimal", "float", Decimal("0.1"), 0.1, Decimal("0.10000000000000000001")),
        ("integer", "short", 7, 7, 70_000),
        ("integer", "boolean", 1, True, 2),
        ("timestamp", "date", datetime(2020, 1, 2), "2020-01-02", datetime(2020, 1, 2, 3)),
        ("date", "timestamp", date(2020, 1, 2), "2020-01-02T00:00:00", None),
        ("float", "decimal", 1e-7, 1e-7, None),
        ("boolean", "integer", True, 1, None),
        ("decimal", "string", Decimal("1.50"), "1.5", None),
        ("time", "integer", None, None, time(9)),
    ]
    old, new = (products("name, " + ", ".join(f"c{n} {case[side]}" for n, case in enumerate(cases))) for side in (0, 1))
    good, bad = ({f"c{n}": case[side] for n, case in enumerate(cases)} for side in (2, 4))
    load(db, old, page("a", product("Good", **good), product("Bad", **bad)))
    found = migrate(db, new, **FORCE)
    assert [bool(step.loss) for step in found.steps] == [case[4] is not None for case in cases]
    assert rows("select * from products order by id") == [
        (1, "Good", *(case[3] for case in cases)),
        (2, "Bad", *[None] * len(cases)),
    ]
    lost = rows("select attribute, raw from ontoload_rejects where code = 'lost in migration'")
    assert dict(lost) == {name: str(value) for name, value in bad.items() if value is not None}
    assert rows("select column_name from ontoload_provenance where row_id = 2") == [("name",)]


def test_a_retyped_key_merges_and_ends_conflicts(db, rows):
    load(db, products("name, price"), page("a", *(thing("Product", name=n, price=n) for n in ("1.5", "1.50", "x"))))
    schema = products("name decimal, price decimal")
    assert migrate(db, schema, **FORCE).steps[-1].loss == (
        "1 record with no name, left only in ontoload_rejects and 1 row, merged into others"
    )
    assert rows("select * from products") == [(1, 1.5, 1.5)]
    assert rows("select * from ontoload_conflicts") == []
    assert reloads_unchanged(db, schema, page("a", product(Decimal("1.5"), "1.5")))


def test_collections_change_kind(db, rows):
    load(db, products("name, tags"), page("a", product("Rope", tags="1")), page("b", product("Rope", tags="2")))
    assert not migrate(db, products("name, tags set integer"), apply=True).loses_data
    assert rows("select value from products_tags order by value") == [(1,), (2,)]
    assert [step.loss for step in migrate(db, products("name, tags list integer")).steps] == [None, "1 value"]
    assert migrate(db, products("name, tags integer"), **FORCE).steps[0].loss == "1 value, left only as conflicts"
    assert rows("select tags, variants from products, ontoload_conflicts") == [(2, 2)]


def inns(town_key, room_key="inn number", inn_key="name town"):
    return model(
        entity("Town", "name, state", key=town_key),
        entity("Inn", "name, town Town, near set Town, rooms set Room inn", key=inn_key),
        entity("Room", "number, inn Inn rooms", key=room_key),
        entity("Review", "text, inn Inn"),
    )


def guide(source, town, state):
    place, room = thing("Town", name=town, state=state), thing("Room", number="1")
    faro, sol = (thing("Inn", name=name, town=place, near=[place], rooms=[room]) for name in ("Faro", "Sol"))
    return page(source, faro, sol, *(thing("Review", text="Good", inn=faro) for _ in range(2)))


GUIDES = guide("a", "Ash", "N"), guide("b", "ASH", "S")


def test_a_wider_key_splits_rows_and_references_follow(db, rows):
    load(db, inns("name"), *GUIDES)
    assert said(migrate(db, inns("name state"), apply=True)) == [
        "Change the key of town from (name text) to (name text, state text), which splits off 1 row.",
        "Identify the rows of inn again, which splits off 2 rows.",
        "Identify the rows of room again, which splits off 2 rows.",
    ]
    assert rows("select * from town order by id") == [(1, "Ash", "S"), (2, "Ash", "N")]
    assert rows("select r.id, i.town_id from review r join inn i on i.id = r.inn_id order by 1") == [
        *((1, 2), (2, 2), (3, 1), (4, 1))
    ]
    assert rows("select source from ontoload_provenance where table_name = 'town' and row_id = 2") == [("a",)] * 2
    assert rows("select * from ontoload_conflicts") == []
    assert reloads_unchanged(db, inns("name state"), *GUIDES)
    forget(db, ["b"])
    assert rows("select distinct town_id from inn_near") == [(2,)]


@pytest.mark.parametrize(
    "keys",
    [
        (("name state",), ("name",)),
        (("name",), ("",)),
        (("",), ("state",)),
        (("name", "number"), ("name", "inn number")),
        (("name", "number"), ("name", "")),
        (("name", ""), ("name", "number", "")),
        (("name", "", ""), ("name state", "", "name")),
    ],
    ids=str,
)
def test_any_change_of_key_gives_what_a_load_would(db, rows, keys):
    old, new = (inns(*parts) for parts in keys)
    load(db, old, *GUIDES)
    migrate(db, new, **FORCE)
    conflicts = sorted(rows("select * from ontoload_conflicts"))
    assert migrate(db, new).steps == []
    assert reloads_unchanged(db, new, *GUIDES)
    assert sorted(rows("select * from ontoload_conflicts")) == conflicts


def test_a_key_part_that_was_never_loaded_loses_the_records(db, rows):
    load(db, SMALL, page("a", product("Rope", "1")))
    found = migrate(db, products("name, price decimal, shop", "name shop"), **FORCE)
    assert "1 record with no shop" in found.steps[-1].loss
    assert "first load with shop in the schema but not in the key" in found.steps[-1].hint
    assert rows("select raw from ontoload_rejects where whole") == [("Rope | 1",)]
    assert rows("select * from products") == []


def test_the_new_key_is_enforced_and_may_be_long(db, rows):
    import psycopg

    long = "".join(str(number**3) for number in range(1500))
    load(db, products("name, code"), page("a", product("Rope", code=long), product("Hook", code="H")))
    migrate(db, products("name, code", "code"), apply=True)
    rows("insert into products (id, code) values (8, 'new')")
    for code in ("'H'", "null"):
        with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError)):
            rows(f"insert into products (id, name, code) values (9, 'x', {code})")


def test_dropping_a_table_takes_its_references_and_claims(db, rows):
    load(db, inns("name"), *GUIDES)
    schema = model(entity("Inn", "name", key="name"))
    found = migrate(db, schema, drop=["town", "room", "review"], **FORCE)
    assert "Drop the table review. This loses 4 rows." in said(found)
    assert rows("select * from inn order by id") == [(1, "Faro"), (2, "Sol")]
    assert rows("select distinct table_name, column_name from ontoload_provenance") == [("inn", "name")]
    assert reloads_unchanged(db, schema, page("a", thing("Inn", name="Faro"), thing("Inn", name="Sol")))
    assert rows("select count(*) from ontoload_sources") == [(2,)]
    migrate(db, SMALL, drop=["inn"], **FORCE)
    assert rows("select count(*) from ontoload_sources") == [(0,)]


def add_trigger(db, rows, column):
    rows("create table log (said text)")
    body = f"insert into log values (new.{column});"
    if db.startswith("postgres"):
        rows(f"create function note() returns trigger language plpgsql as $$ begin {body} return new; end $$")
        rows("create trigger noting after insert on products for each row execute function note()")
    else:
        rows(f"create trigger noting after insert on products begin {body} end")


def test_what_a_user_built_survives(db, rows):
    load(db, products("name, code, price integer"), page("a", product("Rope", 1, code="R")))
    rows("create index mine on products (lower(name), price)")
    rows("create view named as select name from products")
    rows("alter table products add column note text")
    rows("update products set note = 'kept'")
    rows("create table orders (product bigint references products (id) on delete cascade)")
    rows("insert into orders values (1)")
    add_trigger(db, rows, "code")
    schema = model(entity("Product", "title, code, price decimal", key="title code", extent="goods"))
    migrate(db, schema, renames={"products": "goods", "products.name": "title"}, apply=True)
    load(db, schema, page("b", thing("Product", title="Hook", code="H")))
    assert rows("select * from named order by 1") == [("Hook",), ("Rope",)]
    assert rows("select note, price from goods join orders on product = id") == [("kept", 1)]
    assert rows("select * from log") == [("H",)]
    rows("drop index mine")


@pytest.mark.parametrize(("schema", "drop"), [(products("name"), []), (model(entity("Hotel", "name")), ["products"])])
def test_what_would_not_survive_is_named(db, rows, schema, drop):
    load(db, SMALL, page("a", product("Rope", "1")))
    rows("create index mine on products (price)")
    rows("create view cheap as select name from products where price < 5")
    add_trigger(db, rows, "price")
    with pytest.raises(DatabaseError, match=r"your own index mine, trigger noting.*, view cheap\."):
        migrate(db, schema, drop=drop, **FORCE)
    assert rows("select * from cheap") == [("Rope",)]


def test_a_view_on_a_retyped_column_survives_or_is_named(db, rows):
    load(db, SMALL, page("a", product("Rope", "1")))
    rows("create view prices as select price from products")
    if db.startswith("postgres"):
        with pytest.raises(DatabaseError, match=r"retype products\.price .* view prices.* drop it, .* create it again"):
            migrate(db, products("name, price integer"), apply=True)
        [(saved,)] = rows("select pg_get_viewdef('prices')")
        rows("drop view prices")
    assert migrate(db, products("name, price integer"), apply=True).applied
    if db.startswith("postgres"):
        rows(f"create view prices as {saved}")
    assert rows("select * from prices") == [(1,)]


def test_a_users_table_is_never_changed(db, rows):
    load(db, SMALL, page("a", product("Rope", "1"), product("Hook", "1")))
    rows("create table orders (product bigint references products (id) on delete cascade)")
    rows("insert into orders values (2)")
    with pytest.raises(DatabaseError, match=r"orders.* refers to rows of products .* id 2"):
        migrate(db, products("name, price decimal", "price"), **FORCE)
    orders = model(entity("Orders", "name, price decimal", key="name"))
    with pytest.raises(DatabaseError, match="the table orders exists already"):
        migrate(db, orders, renames={"products": "orders"}, **FORCE)
    with pytest.raises(DatabaseError, match=r"your own .*table orders"):
        migrate(db, orders, drop=["products"], **FORCE)
    assert rows("select * from orders") == [(2,)]


@pytest.mark.parametrize(
    ("extent", "renames"),
    [
        ("products", {"Product.price": "unitCost"}),
        ("products", {"Product.price": "Product.unitCost"}),
        ("products", {"products.price": "unit_cost"}),
        ("goods", {"products": "Product", "Product.price": "unitCost"}),
    ],
)
def test_a_table_also_goes_by_its_class(db, rows, extent, renames):
    load(db, SMALL, page("a", product("Rope", "1")))
    changed = model(entity("Product", "name, unitCost decimal", key="name", extent=extent))
    migrate(db, changed, renames=renames, apply=True)
    assert rows(f"select unit_cost from {extent}") == [(1,)]


@pytest.mark.parametrize(
    ("renames", "mended"),
    [
        ({"goods": "products"}, "products=goods"),
        ({"products": "goods", "Product.cost": "price"}, "Product.price=cost"),
        ({"products": "goods", "goods.cost": "products.price"}, "goods.price=cost"),
    ],
)
def test_a_reversed_rename_is_shown_the_right_way_round(db, renames, mended):
    load(db, SMALL)
    with pytest.raises(UsageError, match=f"looks reversed.*OLD=NEW.*--rename {mended}"):
        migrate(db, model(entity("Product", "name, cost decimal", key="name", extent="goods")), renames=renames)
