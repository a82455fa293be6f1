"""Renames that take each other's names, or concern what has no column of its own."""

from dataclasses import replace
from decimal import Decimal

import pytest

from loader.errors import DatabaseError, UsageError
from loader.store import Store, migrate
from tests.store.builders import entity, load, model, page, product, products, thing
from tests.store.test_migration import FORCE, reloads_unchanged


def test_tables_swap_names_with_their_collections_and_references(db, rows):
    def schema(first, second):
        return model(
            entity("Cat", "name, tags set string, friend Dog", key="name", extent=first),
            entity("Dog", "name, tags set string, friend Cat", key="name", extent=second),
        )

    pets = page("a", thing("Cat", name="Tom", tags=["grey"], friend=thing("Dog", name="Rex", tags=["big"])))
    load(db, schema("left", "right"), pets)
    renames = {"left": "right", "right": "left", "Cat.name": "name"}
    assert not migrate(db, schema("right", "left"), renames=renames, apply=True).loses_data
    assert rows('select c.name, d.name from "right" c join "left" d on d.id = c.friend_id') == [("Tom", "Rex")]
    assert rows("select right_id, value from right_tags") == [(1, "grey")]
    assert reloads_unchanged(db, schema("right", "left"), pets)
    migrate(db, model(entity("Dog", "name", key="name", extent="left")), drop=["right"], **FORCE)


def test_a_class_names_its_own_table_when_the_names_are_swapped(db, rows):
    def schema(first, second, member):
        return model(entity("Cat", f"name, {member}", extent=first), entity("Dog", "name, age", extent=second))

    load(db, schema("a", "b", "age"), page("a", thing("Cat", name="Tom", age="3"), thing("Dog", name="Rex", age="9")))
    migrate(db, schema("b", "a", "years"), renames={"a": "b", "b": "a", "Cat.age": "years"}, apply=True)
    assert rows("select years, age from a, b") == [("3", "9")]


def test_a_freed_table_name_goes_to_a_new_class(db, rows):
    load(db, products(), page("a", product("Rope", tags=["x"])))
    goods = replace(products().entities["Product"], extent="goods")
    schema = model(entity("Offer", "name, tags set string", key="name", extent="products"), goods)
    migrate(db, schema, renames={"products": "goods"}, apply=True)
    load(db, schema, page("b", thing("Offer", name="Sale", tags=["y"])))
    assert rows("select name, value from goods, goods_tags") == [("Rope", "x")]
    assert rows("select name, value from products, products_tags") == [("Sale", "y")]


PRICED = "name, price decimal, price_unit, cost decimal, cost_unit"
ROPE = product("Rope", "1", price_unit="USD", cost=Decimal(2), cost_unit="EUR")


@pytest.mark.parametrize(
    ("members", "renames", "drop", "expected"),
    [
        (PRICED, {"price": "cost", "cost": "price"}, [], (2, "EUR", 1, "USD")),
        (f"{PRICED}, old decimal, old_unit", {"price": "cost", "cost": "old"}, [], (None, None, 1, "USD")),
        (PRICED, {"price": "cost"}, ["products.cost"], (None, None, 1, "USD")),
    ],
    ids=["swap", "chain", "drop"],
)
def test_a_column_takes_a_freed_name_and_its_unit_follows(db, rows, members, renames, drop, expected):
    load(db, products(PRICED), page("a", ROPE))
    renames = {f"products.{old}": new for old, new in renames.items()}
    assert migrate(db, products(members), renames=renames, drop=drop, **FORCE).loses_data == bool(drop)
    assert rows("select price, price_unit, cost, cost_unit from products") == [expected]
    assert rows("select value from ontoload_provenance where column_name = 'cost_unit'") == [("USD",)]
    assert migrate(db, products(members)).steps == []


def test_a_name_that_is_not_free_says_how_to_free_it(db):
    load(db, products(PRICED))
    with pytest.raises(UsageError, match=r"add --drop products\.cost"):
        migrate(db, products(PRICED), renames={"products.price": "cost"})


def test_swapped_references_keep_their_own_indexes(db, rows):
    def schema(members):
        return model(entity("Game", members), entity("Team", "name", key="name"))

    both = schema("home Team, away Team")
    load(db, both, page("a", thing("Game", home=thing("Team", name="Ash"), away=thing("Team", name="Elm"))))
    migrate(db, both, renames={"game.home": "away", "game.away": "home"}, apply=True)
    migrate(db, schema("home Team"), **FORCE)
    assert rows("select name from game join team on team.id = home_id") == [("Elm",)]


def conference(speakers, talks, room, hosted, order):
    classes = [
        entity("Talk", f"name, {speakers} set Speaker {talks}, {room} Room {hosted}", key="name"),
        entity("Speaker", f"name, {talks} set Talk {speakers}", key="name"),
        entity("Room", f"name, {hosted} set Talk {room}", key="name"),
    ]
    links = {speakers: [thing("Speaker", name="Ada")], room: thing("Room", name="Hall")}
    return model(*classes[::order]), page("a", thing("Talk", name="Ropes", **links))


@pytest.mark.parametrize("order", [1, -1])
def test_both_sides_of_relationships_are_renamed_at_once(db, rows, order):
    load(db, *conference("speakers", "talks", "room", "hosted", 1))
    schema, again = conference("hosts", "shows", "place", "held", order)
    renames = {"Speaker.talks": "shows", "Talk.speakers": "hosts", "Room.hosted": "held", "Talk.room": "place"}
    assert not migrate(db, schema, renames=renames, apply=True).loses_data
    assert rows("select speaker_id, place_id from talk_hosts, talk") == [(1, 1)]
    assert reloads_unchanged(db, schema, again)


def test_a_relationship_swaps_names_with_its_own_inverse(db, rows):
    schema = model(entity("Person", "name, follows set Person fans, fans set Person follows", key="name"))
    load(db, schema, page("a", thing("Person", name="Ann", follows=[thing("Person", name="Bo")])))
    migrate(db, schema, renames={"person.follows": "fans", "person.fans": "follows"}, apply=True)
    assert reloads_unchanged(db, schema, page("a", thing("Person", name="Ann", fans=[thing("Person", name="Bo")])))


def test_a_struct_is_renamed_whole(db, rows):
    load(db, products("name, size.wide, size.tall"), page("a", product("Rope", **{"size.wide": "1", "size.tall": "2"})))
    migrate(db, products("name, box.wide, box.tall"), renames={"products.size": "box"}, apply=True)
    assert rows("select box_wide, box_tall from products") == [("1", "2")]


def test_subclasses_follow_a_rename_in_their_base(db, rows):
    def schema(member):
        book = replace(entity("Book", f"name, {member}, pages"), bases=("Good",))
        return model(entity("Good", f"name, {member}"), book)

    load(db, schema("price"), page("a", thing("Book", name="Tides", price="9")))
    migrate(db, schema("cost"), renames={"Good.price": "cost"}, apply=True)
    assert rows("select cost from book") == [("9",)]


def warnings(db, schema, *pages):
    with Store(db, schema) as store:
        store.write(pages)
        return [notice.message for notice in store.notices]


ITEMS = model(entity("Item", "name, price decimal, stock integer", key="name"))


@pytest.mark.parametrize(
    ("schema", "kind", "table"),
    [(ITEMS, "Item", "item"), (model(entity("Product", "name", extent="wares")), "Product", "wares")],
)
def test_a_load_warns_of_a_renamed_classs_rows_until_they_are_migrated(db, rows, schema, kind, table):
    load(db, products("name, price decimal"), page("a", product("Rope")), page("b", product("Hook")))
    again = page("b", thing(kind, name="Hook"))
    for _ in range(2):
        [warning] = warnings(db, schema, again)
        assert f"migrate --rename products={table}" in warning
        assert rows("select source, code, message from ontoload_warnings") == [("b", "left behind", warning)]
    migrate(db, schema, renames={"products": table}, **FORCE)
    assert rows("select * from ontoload_warnings") == []
    assert warnings(db, schema, again) == []
    assert rows(f"select id, name from {table} order by id") == [(1, "Rope"), (2, "Hook")]


def test_the_warning_ends_once_the_old_table_is_known_to_be_another_classs(db, rows):
    old = products("name, price decimal")
    load(db, old, page("a", product("Rope")))
    assert warnings(db, model(entity("Hotel", "name, stars", key="name"))) == []
    assert warnings(db, ITEMS)
    load(db, old)
    assert warnings(db, ITEMS) == []
    offers = model(entity("Offer", "name, price decimal", key="name"))
    assert warnings(db, offers)
    assert migrate(db, offers, apply=True).steps[0].action == "Keep the table products apart from offer."
    assert warnings(db, offers) == []
    assert rows("select name from products") == [("Rope",)]


def test_a_table_does_not_pass_to_another_class_unasked(db, rows):
    def schema(first, second):
        return model(entity("Cat", "name", key="name", extent=first), entity("Dog", "name", key="name", extent=second))

    load(db, schema("a", "b"), page("a", thing("Cat", name="Tom"), thing("Dog", name="Rex")))
    for change in (load, migrate):
        with pytest.raises(DatabaseError, match=r"b holds the rows of Dog.*--rename b=a --rename a=b"):
            change(db, schema("b", "a"))
        with pytest.raises(DatabaseError, match=r"a holds the rows of Cat.*--rename a=c"):
            change(db, schema("c", "a"))
    assert migrate(db, schema("b", "a"), renames={"a": "a", "b": "b"}, apply=True).applied
    load(db, schema("b", "a"))
    assert rows("select name from a") == [("Tom",)]
