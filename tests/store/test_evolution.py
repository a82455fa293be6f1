import pytest

from loader.errors import DatabaseError
from loader.store import Store, forget, query
from tests.store.builders import GOODS, entity, load, model, page, product, products, thing

SMALL = products("name, price decimal")
HOTELS = model(entity("Hotel", "name", key="name"))


def test_new_attributes_and_classes_are_added_in_place(db, rows):
    load(db, SMALL, page("a", product("Rope", "1")), page("b", product("Rope", "2")))
    rows("create index mine on products (price)")
    rows("create view cheap as select name from products where price < 5")
    wider = model(
        entity("Product", "code, price decimal, name, tags set string, maker Maker", key="name", extent="products"),
        entity("Maker", "name", key="name"),
    )
    again = page("a", product("Rope", "1", code="R", tags=["x"], maker=thing("Maker", name="Acme")))
    again.content_hash = page("a", product("Rope", "1")).content_hash
    load(db, wider, again)
    assert rows("select id, name, price, code, maker_id from products") == [(1, "Rope", 2, "R", 1)]
    assert rows("select * from cheap") == [("Rope",)]
    assert rows("select count(*) from ontoload_sources") == [(2,)]
    rows("drop index mine")


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        (products("name, new"), "products.price has values and is not in the schema"),
        (products("name, price string"), "products.price is numeric and would be text"),
        (products("name, price set decimal"), "would be a set of numeric"),
        (products("name, price decimal", "name price"), r"key of products is \(name text\) and would be \(name text, "),
        (products("name, price decimal", ""), "would be none"),
        (products("name integer, price decimal"), r"would be \(name bigint\)"),
    ],
)
def test_a_change_that_would_lose_data_writes_nothing(db, rows, schema, words):
    load(db, SMALL, page("a", product("Rope", "1")))
    with pytest.raises(DatabaseError, match=f"{words}.*ontoload migrate"):
        load(db, schema)
    assert rows("select * from products") == [(1, "Rope", 1)]
    assert rows("select count(*) from ontoload_runs") == [(1,)]


def test_what_holds_no_data_may_change_freely(db, rows):
    load(db, products("name, code, like Product, price string, tags set string, spare", "code like"))
    load(db, products("name, like set string, price decimal, tags string"), page("a", product("Rope", "1", tags="x")))
    load(db, products("tags, price decimal, name, spare short"), page("b", product("ROPE", spare=2)))
    assert rows("select name, price, tags, spare from products") == [("Rope", 1, "x", 2)]


def test_a_load_keeps_a_users_index_even_on_an_empty_column(db, rows):
    load(db, SMALL, page("a", product("Rope")))
    rows("create index mine on products (name, price)")
    with pytest.raises(DatabaseError, match=r"products\.price would break your own index mine"):
        load(db, products("name, price string"))
    rows("drop index mine")


def test_rows_deleted_by_hand_do_not_free_the_key(db, rows):
    load(db, SMALL, page("a", product("Rope", "1")))
    rows("delete from products")
    with pytest.raises(DatabaseError, match="ontoload migrate"):
        load(db, products("name, price decimal", "price"))


def test_forget_works_after_a_table_was_dropped_by_hand(db, rows):
    load(db, SMALL, page("a", product("Rope")), page("b", product("Hook")))
    rows("drop table products")
    forget(db, ["a"])
    assert rows("select name from products") == [("Hook",)]


def test_the_order_of_a_key_is_no_change(db, rows):
    load(db, products("name, code", "name code"), page("a", product("Rope", code="R")))
    load(db, products("code, name", "code name"), page("b", product("Rope", code="R")))
    assert rows("select count(*) from products") == [(1,)]


@pytest.mark.parametrize("name", ["products", "products_tags"])
def test_a_table_of_the_users_own_is_never_touched(db, rows, name):
    rows(f"create table {name} (mine text)")
    with pytest.raises(DatabaseError, match=f"table {name} exists already: ontoload did not create it"):
        load(db, GOODS)
    with pytest.raises(DatabaseError, match=f"The tables are: {name}\\.$"), query(db, "select * from ontoload_runs"):
        pass


def test_a_table_dropped_by_hand_is_derived_again(db, rows):
    load(db, GOODS, page("a", product("Rope", "1", tags=["x"])))
    rows("drop table products_tags")
    rows("drop table products")
    load(db, GOODS)
    assert rows("select id, name, price, value from products, products_tags") == [(1, "Rope", 1, "x")]


def test_unrelated_schemas_share_a_database_and_a_source(db, rows):
    load(db, SMALL, page("a", product("Rope")))
    assert load(db, HOTELS, page("a", thing("Hotel", name="Faro")))[0].failure is None
    with Store(db, SMALL) as store:
        assert store.known()["a", None].content_hash == page("a", product("Rope")).content_hash
        store.write([page("a", product("Rope"), product("Hook"))])
    assert rows("select count(*) from products") == [(2,)]
    assert rows("select name from hotel") == [("Faro",)]
    forget(db, ["a"])
    assert rows("select name from products union select name from hotel") == []


def test_schemas_that_share_a_class_leave_each_others_references_whole(db, rows):
    city = entity("City", "name", key="name")
    hotels, shops = (model(city, entity(name, "name, city City", key="name")) for name in ("Hotel", "Shop"))
    load(db, hotels, page("a", thing("Hotel", name="Faro", city=thing("City", name="Ash"))))
    load(db, shops, page("a", thing("Shop", name="Sol", city=thing("City", name="Elm"))))
    assert rows("select c.name from hotel h join city c on c.id = h.city_id") == [("Ash",)]


def test_a_schema_with_fewer_classes_replaces_only_its_own(db, rows):
    both = model(*SMALL.entities.values(), *HOTELS.entities.values())
    load(db, both, page("a", product("Rope"), product("Hook"), thing("Hotel", name="Faro")))
    load(db, SMALL, page("a", product("Rope")))
    assert rows("select name from products union all select name from hotel") == [("Rope",), ("Faro",)]
    with Store(db, both) as store:
        assert ("a", None) not in store.known()


def test_a_load_goes_on_after_another_has_extended_its_tables(db, rows):
    with Store(db, SMALL) as store:
        load(db, GOODS)
        store.write([page("a", product("Rope", "1"))])
        load(db, GOODS, page("b", product("Rope", stock=2)))
        store.write([page("a", product("Rope", "3"))])
    assert rows("select name, price, stock from products") == [("Rope", 3, 2)]


def test_a_newer_format_is_refused_untouched(db, rows):
    load(db, SMALL, page("a", product("Rope")))
    rows("update ontoload_format set version = 99")
    with pytest.raises(DatabaseError, match=r"format 99.*Upgrade"):
        load(db, GOODS)
    with pytest.raises(DatabaseError, match="format 99"):
        forget(db, ["a"])
    assert rows("select * from products") == [(1, "Rope", None)]
    assert rows("select count(*) from ontoload_runs") == [(1,)]


def test_db_schema_keeps_loads_apart(postgres_db):
    for schema, name in (('My "odd" 100%', "Rope"), (None, "Hook")):
        with Store(postgres_db, GOODS, db_schema=schema) as store:
            store.write([page("a", product(name))])
        with query(postgres_db, "select name from products", db_schema=schema) as result:
            assert list(result.rows) == [(name,)]
    with pytest.raises(DatabaseError, match="no schema absent"):
        forget(postgres_db, ["a"], db_schema="absent", dry_run=True)
