"""What a reload keeps where related objects, whole classes or keyless records drift."""

from loader.store import forget, migrate
from tests.store.builders import GOODS, entity, load, model, page, product, products, thing

NAMES = ("Rope", "Hook", "Nail")
SHOP = model(
    entity("Product", "name, price short, maker Maker products, reviews set Review product", key="name"),
    entity("Maker", "name, country, products set Product maker", key="name"),
    entity("Review", "text, product Product reviews"),
)
KEYED_REVIEW = entity("Review", "text, product Product reviews", key="text product")
JOINED = "select p.name, price, m.name, country from product p left join maker m on m.id = maker_id order by p.id"


def goods(price, names=NAMES, reviewed=True, **maker):
    made_by = thing("Maker", **maker) if maker else None
    reviews = {name: [thing("Review", text=f"On {name}")] * reviewed for name in names}
    return page("a", *(thing("Product", name=n, price=price, maker=made_by, reviews=reviews[n]) for n in names))


def lost(outcome):
    return [notice.attribute for notice in outcome.notices if notice.code == "drift"]


def test_a_related_objects_attribute_and_then_the_reference_are_kept(db, rows):
    load(db, SHOP, goods(1, name="Acme", country="Peru"))
    assert lost(*load(db, SHOP, goods(2, name="Acme"))) == ["country"]
    assert rows(JOINED) == [(name, 2, "Acme", "Peru") for name in NAMES]
    for price in (3, 4):
        assert lost(*load(db, SHOP, goods(price))) == ["maker"]
        assert rows(JOINED) == [(name, price, "Acme", "Peru") for name in NAMES]
    assert lost(*load(db, SHOP, goods(5), allow_withdrawal=True)) == []
    assert rows("select * from maker") == []


def test_owned_objects_are_kept_while_their_record_stays_and_can_be_migrated(db, rows):
    load(db, SHOP, goods(1))
    for _ in range(2):
        assert load(db, SHOP, goods(2, NAMES[:2], reviewed=False))[0].degraded
        assert rows("select id, text, product_id from review order by id") == [(1, "On Rope", 1), (2, "On Hook", 2)]
    keyed = model(*(one for one in SHOP.entities.values() if one.name != "Review"), KEYED_REVIEW)
    assert not migrate(db, keyed, apply=True).loses_data
    assert rows("select text, product_id from review order by id") == [("On Rope", 1), ("On Hook", 2)]
    forget(db, ["a"])
    assert rows("select * from review") == []


def test_a_class_that_is_no_longer_found_keeps_its_rows(db, rows):
    schema = model(entity("Book", "name", key="name"), entity("Disc", "name, tracks short", key="name"))
    books = [thing("Book", name=str(number)) for number in range(5)]
    load(db, schema, page("a", *books, *(thing("Disc", name=name, tracks=9) for name in NAMES)))
    for count in (4, 3):
        assert lost(*load(db, schema, page("a", *books[:count]))) == ["name", "tracks"]
        assert rows("select (select count(*) from book), count(tracks) from disc") == [(count, 3)]


def test_a_kept_value_does_not_displace_a_later_one(db, rows):
    load(db, GOODS, page("a", *(product(name, "1", stock=1) for name in NAMES)))
    load(db, GOODS, page("b", product("Rope", "2", stock=2)))
    load(db, GOODS, page("a", *(product(name, "3") for name in NAMES)))
    assert rows("select price, stock from products order by id") == [(3, 2), (3, 1), (3, 1)]


def test_it_stays_degraded_when_few_of_the_old_records_are_left(db):
    load(db, GOODS, page("a", *(product(name, "1") for name in NAMES)))
    for names in (NAMES, ("Rope", "Awl", "Saw"), ("Awl", "Saw")):
        assert lost(*load(db, GOODS, page("a", *map(product, names)))) == ["price"]
    assert lost(*load(db, GOODS, page("a", product("Awl", "2"), product("Saw", "3")))) == []


def test_records_with_no_key_keep_their_values_and_ids(db, rows):
    schema, stored = products(key=""), "select id, name, price, stock from products order by id"
    whole = page("a", *(product(name, "1", stock=number) for number, name in enumerate(NAMES)))
    load(db, schema, whole)
    for _ in range(2):
        assert lost(*load(db, schema, page("a", product("Rope", "1"), product("Hook", "2"), product("Nail", "1")))) == [
            "stock"
        ]
        assert rows(stored) == [(1, "Rope", 1, 0), (3, "Nail", 1, 2), (4, "Hook", 2, 1)]
    assert lost(*load(db, schema, whole)) == []
    assert rows(stored) == [(1, "Rope", 1, 0), (2, "Hook", 1, 1), (3, "Nail", 1, 2)]


def test_an_error_page_does_not_replace_a_single_record_with_no_key(db, rows):
    schema = products(key="")
    load(db, schema, page("a", product("Rope", "1", stock=3)))
    assert "its only object" in load(db, schema, page("a", product("Service Unavailable")))[0].failure
    assert load(db, schema, page("a", product("Deck Rope", "2")))[0].failure is None
    assert rows("select name from products") == [("Deck Rope",)]


def test_records_that_share_a_key_each_count(db):
    names = ("Rope", "Rope", "Hook")
    load(db, GOODS, page("a", *(product(name, "1") for name in names)))
    assert lost(*load(db, GOODS, page("a", *map(product, names)))) == ["price"]
