import pytest

from loader.store import forget
from tests.store.builders import entity, load, model, page, thing


def places(city_key="name"):
    return model(
        entity("Region", "name, cities set City region", key="name"),
        entity("City", "name, region Region cities", key=city_key),
    )


def named(kind):
    return lambda name, **members: thing(kind, name=name, **members)


region, city, person, desk, book = map(named, ("Region", "City", "Person", "Desk", "Book"))
CITIES = "select c.name, r.name from city c left join region r on r.id = c.region_id order by c.id"


@pytest.mark.parametrize("key", ["name", "name region", ""])
def test_one_to_many_from_either_side(db, rows, key):
    north = region("North")
    load(db, places(key), page("a", city("Ash", region=north), city("Elm", region=north)))
    load(db, places(key), page("b", region("NORTH", cities=[city("Oak")]), region("South", cities=[city("Yew")])))
    assert rows(CITIES) == [("Ash", "North"), ("Elm", "North"), ("Oak", "North"), ("Yew", "South")]
    forget(db, ["b"])
    assert rows("select name from region") == [("North",)]
    assert rows(CITIES) == [("Ash", "North"), ("Elm", "North")]


@pytest.mark.parametrize("key", ["name region", ""])
def test_namesakes_under_different_owners_stay_apart(db, rows, key):
    shared = city("Ash")
    load(db, places(key), page("a", region("North", cities=[shared]), region("South", cities=[shared])))
    assert rows(CITIES) == [("Ash", "North"), ("Ash", "South")]


def test_a_key_with_a_relationship_matches_from_both_sides(db, rows):
    schema = places("name region")
    load(db, schema, page("a", city("Ash", region=region("North"))), page("b", region("north", cities=[city("ASH")])))
    assert rows(CITIES) == [("Ash", "North")]
    assert "lacks region" in load(db, schema, page("c", city("Elm")))[0].failure


def test_a_reference_keeps_its_target_alive_and_is_traced(db, rows):
    load(db, places(), page("a", region("North")), page("b", city("Ash", region=region("north"))))
    forget(db, ["a"])
    assert rows(CITIES) == [("Ash", "north")]
    assert rows("select table_name, value, raw, source from ontoload_provenance where column_name = 'region_id'") == [
        ("city", "1", "north", "b")
    ]


def test_two_owners_of_one_object_conflict(db, rows):
    shared = city("Ash")
    (outcome,) = load(db, places(), page("a", region("North", cities=[shared]), region("South", cities=[shared])))
    assert "region ('North' and 'South')" in outcome.notices[0].message
    assert rows(CITIES) == [("Ash", "South")]
    assert rows("select table_name, column_name from ontoload_conflicts") == [("city", "region_id")]


def test_related_objects_with_no_key_are_one_for_each_source_where_alike(db, rows):
    schema = model(entity("Region", "name"), entity("City", "name, region Region", key="name"))
    load(db, schema, page("a", city("Ash", region=region("North")), city("Elm", region=region("North"))))
    load(db, schema, page("b", city("Oak", region=region("North"))))
    assert rows("select name, region_id from city order by id") == [("Ash", 1), ("Elm", 1), ("Oak", 2)]


def test_a_record_that_others_refer_to_is_one_row(db, rows):
    schema = model(entity("Region", "name"), entity("City", "name, region Region"))
    north = region("North")
    load(db, schema, page("a", north, city("Ash", region=north)))
    assert rows("select count(*) from region") == [(1,)]
    assert rows(CITIES) == [("Ash", "North")]


def test_one_to_one_stays_mutual(db, rows):
    schema = model(
        entity("Person", "name, desk Desk owner", key="name"), entity("Desk", "name, owner Person desk", key="name")
    )
    load(db, schema, page("a", person("Ann", desk=desk("d1"))))
    load(db, schema, page("b", desk("d1", owner=person("Bob"))))
    assert rows("select name, desk_id from person order by id") == [("Ann", None), ("Bob", 1)]
    assert rows("select owner_id from desk") == [(2,)]
    load(db, schema, page("c", person("Bob", desk=desk("d2"))))
    assert rows("select owner_id from desk order by id") == [(None,), (2,)]
    forget(db, ["b", "c"])
    assert rows("select name, desk_id from person") == [("Ann", 1)]
    assert rows("select owner_id from desk") == [(1,)]


def test_many_to_many_has_one_link_table_whatever_the_order_of_classes(db, rows):
    people = entity("Person", "name, books set Book readers", key="name")
    books = entity("Book", "name, readers set Person books", key="name")
    load(db, model(people, books), page("a", person("Ann", books=[book("x"), book("y")])))
    load(db, model(books, people), page("b", book("x", readers=[person("Ann"), person("Bob")])))
    links = "select person_id, book_id from person_books order by 1, 2"
    assert rows(links) == [(1, 1), (1, 2), (2, 1)]
    forget(db, ["a"])
    assert rows(links) == [(1, 1), (2, 1)]


def test_a_list_of_links_keeps_its_order(db, rows):
    schema = model(
        entity("Person", "name, books set Book authors", key="name"),
        entity("Book", "name, authors list Person books", key="name"),
    )
    load(db, schema, page("a", person("Ann"), book("x", authors=[person("Bob"), person("Ann")])))
    load(db, schema, page("b", person("Cy", books=[book("x")]), person("Ann", books=[book("x")])))
    assert rows("select person_id, position from book_authors order by 2") == [(2, 0), (1, 1), (3, 2)]


def test_relationships_of_a_class_with_itself(db, rows):
    members = "name, boss Person staff, staff set Person boss, spouse Person spouse, friends set Person friends"
    schema = model(entity("Person", members, key="name"))
    ann = person("Ann")
    load(db, schema, page("a", ann, person("Bob", boss=ann, spouse=person("Cy"), friends=[ann], staff=[person("Di")])))
    pairs = "select p.name, o.name from person p join person o on o.id = p.{}_id order by 1"
    assert rows(pairs.format("boss")) == [("Bob", "Ann"), ("Di", "Bob")]
    assert rows(pairs.format("spouse")) == [("Bob", "Cy"), ("Cy", "Bob")]
    assert sorted(rows("select person_id, friends_id from person_friends")) == sorted(
        rows("select friends_id, person_id from person_friends")
    )
    assert rows("select count(*) from person_friends") == [(2,)]
    forget(db, ["a"])
    assert rows("select * from person") == []


def test_a_subclass_stores_its_inherited_relationship_itself(db, rows):
    schema = model(*places().entities.values(), entity("State", "name, cities set City region", key="name"))
    load(db, schema, page("a", thing("State", name="West", cities=[city("Ash")])))
    assert rows("select state_id, city_id from state_cities") == [(1, 1)]
    assert rows(CITIES) == [("Ash", None)]
