"""Keys that fold alike, and are or are not one key."""

import pytest

from loader.store import Store, forget, migrate
from tests.store.builders import GOODS, entity, load, model, page, product, products, thing

PRICES = "select name, price from products order by id"


@pytest.mark.parametrize("together", ["page", "batch", "database"])
@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        ("Văn Bình", "Văn Bính", 2),
        ("Nguyên", "Nguyễn", 2),
        ("Sør", "Sör", 2),
        ("aB3x", "Ab3X", 2),
        ("Văn Bình", "van binh", 1),
        ("Văn Binh", "VAN  BÌNH", 1),
        ("Bi\u0300nh", "Bình", 1),
        ("Timiș", "Timiş", 1),
        ("aB3x", "AB3X", 1),
        ("iPhone 15", "IPhone 15", 1),
        ("McKay", "Mckay", 1),
    ],
)
def test_which_keys_are_one(sqlite_db, one, other, count, together):
    records = product(one, "1"), product(other, "2")
    pages = [page("a", *records)] if together == "page" else [page("a", records[0]), page("b", records[1])]
    with Store(sqlite_db, GOODS) as store:
        batches = [[one] for one in pages] if together == "database" else [pages]
        outcomes = [outcome for batch in batches for outcome in store.write(batch)]
        assert store.changes["products"].added == count
    assert any(outcome.notices for outcome in outcomes) == (together == "page" and count == 1)


def test_a_bare_spelling_does_not_join_two_namesakes(db, rows):
    for number, name in enumerate(["Binh", "Bình", "Bính", "BÍNH", "Bỉnh", "binh"]):
        load(db, GOODS, page(str(number), product(name, str(number))))
    assert rows(PRICES) == [("Binh", 5), ("Bính", 3), ("Bỉnh", 4)]
    forget(db, ["0", "1", "5"])
    load(db, GOODS, page("3", product("Bính", "9")))
    assert rows(PRICES) == [("Bính", 9), ("Bỉnh", 4)]


def test_what_namesakes_identify_stays_apart(db, rows):
    schema = model(entity("Team", "name", key="name"), entity("Coach", "name, team Team, age short", key="name team"))

    def coach(team, age):
        return thing("Coach", name="Lan", team=thing("Team", name=team), age=age)

    for age in (1, 2):
        [outcome] = load(db, schema, page("a", coach("Bình", age), coach("Bính", age + 10)))
        assert outcome.notices == []
    joined = "select c.id, t.name, age from coach c join team t on t.id = team_id order by 1"
    assert rows(joined) == [(1, "Bình", 2), (2, "Bính", 12)]


def test_a_new_key_keeps_namesakes_apart(db, rows):
    pages = page("a", product("Bình", "1")), page("b", product("Bính", "2"))
    load(db, products(key=""), *pages)
    assert not migrate(db, GOODS, apply=True).loses_data
    load(db, GOODS, page("b", product("Bính", "3")))
    assert rows(PRICES) == [("Bình", 1), ("Bính", 3)]
