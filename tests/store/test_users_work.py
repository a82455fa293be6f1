"""A user's own columns, rows, keys, grants and edits, through a change of schema."""

import uuid

import pytest

from loader.errors import DatabaseError
from loader.store import Store, forget, migrate
from tests.store.builders import GOODS, entity, load, model, page, product, products, thing
from tests.store.test_migration import FORCE

TAGGED = products("name, price decimal, tags list string")
ROPE = page("a", product("Rope", "1", tags=["x", "y"]))
postgres_only = pytest.mark.parametrize("db", ["postgres"], indirect=True)


@pytest.mark.parametrize(
    "members",
    ["name, tags list string", "name, price, tags list string", "name, price decimal", "name, price decimal, tags"],
)
def test_emptying_the_tables_by_hand_does_not_free_what_the_claims_hold(db, rows, members):
    load(db, TAGGED, ROPE)
    losses = [step.loss for step in migrate(db, products(members)).steps]
    rows("delete from products_tags")
    rows("update products set price = null")
    with pytest.raises(DatabaseError, match="ontoload migrate"):
        load(db, products(members))
    assert [step.loss for step in migrate(db, products(members)).steps] == losses


def test_an_emptied_table_still_has_rows_to_lose_and_values_to_show(db, rows):
    load(db, GOODS, page("a", product("Rope", "1")))
    rows("delete from products")
    assert migrate(db, model(entity("Other", "name")), drop=["products"]).steps[0].loss == "1 row"
    with Store(db, GOODS) as store:
        assert store.with_values([("Product", "price"), ("Product", "stock")]) == [("Product", "price")]


def test_rows_that_were_deleted_by_hand_come_back_with_what_they_refer_to(db, rows):
    def schema(kind):
        return model(entity("Inn", f"name, beds {kind}, town Town", key="name"), entity("Town", "name", key="name"))

    load(db, schema("string"), page("a", thing("Inn", name="Faro", beds="3", town=thing("Town", name="Ash"))))
    rows("delete from inn")
    rows("delete from town")
    migrate(db, schema("integer"), apply=True)
    assert rows("select beds, t.name from inn join town t on t.id = town_id") == [(3, "Ash")]


@pytest.mark.parametrize(
    ("table", "schema", "drop"),
    [
        ("products_tags", products("name, price decimal, tags bag string"), []),
        ("products_tags", products("name, price decimal"), []),
        ("products_tags", model(entity("Other", "name")), ["products"]),
        ("products", model(entity("Other", "name")), ["products"]),
    ],
)
def test_a_users_column_is_never_dropped_with_its_table(db, rows, table, schema, drop):
    load(db, TAGGED, ROPE)
    rows(f"alter table {table} add column note text")
    with pytest.raises(DatabaseError, match=rf"your own column {table}\.note"):
        migrate(db, schema, drop=drop, **FORCE)


def test_a_users_rows_keep_their_values_or_count_as_a_loss(db, rows):
    load(db, products("name, code, tags set string"), page("a", product("Rope", code="1")))
    rows("insert into products (id, name, code) values (7, 'Mine', '12'), (8, 'Odd', 'twelve')")
    rows("insert into products_tags values (7, 'x')")
    found = migrate(db, products("name, code integer, tags bag string"), **FORCE)
    assert [str(step) for step in found.steps if step.loss] == [
        f"Clear products.{name} in rows that were added by hand. This loses 1 value." for name in ("tags", "code")
    ]
    assert rows("select name, code from products order by id") == [("Rope", 1), ("Mine", 12), ("Odd", None)]


def test_a_row_that_splits_off_does_not_take_the_id_of_a_users(db, rows):
    load(db, products("name, code"), page("a", product("Rope", code="A"), product("Rope", code="B")))
    rows("insert into products (id, name, code) values (2, 'Mine', 'M')")
    migrate(db, products("name, code", "name code"), apply=True)
    assert rows("select id, code from products order by id") == [(1, "B"), (2, "M"), (3, "A")]


def test_a_foreign_key_to_the_key_survives_a_rename_and_stops_a_change(db, rows):
    load(db, products("name, code"), page("a", product("Rope", code="R")))
    rows("create table notes (product text references products (name))")
    rows("insert into notes values ('Rope')")

    def schema(key):
        return model(entity("Product", "title, code", key=key, extent="goods"))

    migrate(db, schema("title"), renames={"products": "goods", "products.name": "title"}, apply=True)
    load(db, schema("title"), page("b", thing("Product", title="Hook", code="H")))
    with pytest.raises(DatabaseError, match="key of goods would break your own foreign key in notes"):
        migrate(db, schema("code"), **FORCE)


@postgres_only
def test_a_users_foreign_key_from_a_side_table_is_named(db, rows):
    load(db, TAGGED)
    rows("create table known (tag text primary key)")
    rows("alter table products_tags add constraint is_known foreign key (value) references known")
    with pytest.raises(DatabaseError, match="your own constraint is_known"):
        migrate(db, products("name, price decimal, tags bag string"), **FORCE)


@pytest.fixture
def role(rows):
    name = f"Reader {uuid.uuid4().hex}"
    rows(f'create role "{name}"')
    yield name
    rows(f'drop owned by "{name}" cascade; drop role "{name}"')


@postgres_only
@pytest.mark.parametrize("pages", [[ROPE], []], ids=["migrate", "load"])
def test_a_side_table_that_is_made_again_has_its_grants_and_comments(db, rows, role, pages):
    load(db, TAGGED, *pages)
    rows(
        f'grant select, update (value, position) on products_tags to "{role}" with grant option;'
        " comment on table products_tags is 'It''s ours'; comment on column products_tags.value is 'A tag';"
        " alter table products_tags enable row level security, set (fillfactor = 70);"
        f' alter default privileges grant delete on tables to "{role}"'
    )
    schema = products("name, price decimal, tags bag string")
    if pages:
        migrate(db, schema, **FORCE)
    load(db, schema)
    assert rows(
        f"select has_table_privilege('{role}', oid, 'select with grant option'),"
        f" has_column_privilege('{role}', oid, 'value', 'update'), has_table_privilege('{role}', oid, 'delete'),"
        " obj_description(oid), col_description(oid, 2), relrowsecurity, reloptions"
        " from pg_class where relname = 'products_tags'"
    ) == [(True, True, False, "It's ours", "A tag", True, ["fillfactor=70"])]


@pytest.mark.parametrize("kind", ["set", "bag", "list"])
def test_a_users_column_in_a_side_table_stays_with_the_members_that_stay(db, rows, kind):
    schema = products(f"name, tags {kind} string")
    load(db, schema, page("a", product("Rope", tags=["x", "y", "z", "w", "w"])))
    rows("alter table products_tags add column note text")
    rows("update products_tags set note = value")
    tags = ["new", "z", "y", "w"]
    load(db, schema, page("a", product("Rope", tags=tags)))
    assert rows("select value, note from products_tags where value <> 'w' order by value") == [
        ("new", None), ("y", "y"), ("z", "z"),
    ]  # fmt: skip
    stored = rows(f"select value from products_tags order by {'position' if kind == 'list' else 'value'}")
    assert [tag for (tag,) in stored] == (tags if kind == "list" else sorted(tags))


@pytest.mark.parametrize("then", ["load", "migrate", "forget"])
def test_a_users_row_may_take_the_id_of_a_withdrawn_object(db, rows, then):
    def schema(kind="string"):
        part = entity("Part", "code, product Product parts", key="product code")
        return model(entity("Product", f"name, stock {kind}, parts set Part product", key="name"), part)

    def listing(*names):
        return page("a", *(thing("Product", name=name, stock="1", parts=[thing("Part", code="x")]) for name in names))

    load(db, schema(), listing("Rope", "Hook"), listing("Rope"))
    rows("insert into product (id, name) select max(id) + 1, 'Mine' from product")
    if then == "load":
        load(db, schema(), listing("Rope", "Hook"))
        assert rows("select p.id, name from part join product p on p.id = product_id order by 1") == [
            (1, "Rope"),
            (3, "Hook"),
        ]
    elif then == "migrate":
        migrate(db, schema("integer"), apply=True)
    else:
        forget(db, ["a"])
    assert rows("select id from product where name = 'Mine'") == [(2,)]


def test_a_withdrawn_row_that_was_put_back_by_hand_is_its_object(db, rows):
    both = page("a", product("Rope", "1"), product("Hook", "2"))
    load(db, GOODS, both, page("a", product("Rope", "1")))
    rows("insert into products (id, name) values (2, 'Hook')")
    load(db, GOODS, both)
    assert rows("select id, price from products order by id") == [(1, 1), (2, 2)]
