"""Records that share a related object: the later one still wins, in a load and in a migration."""

import pytest

from loader.store import Store, migrate
from tests.store.builders import entity, load, model, page, thing

SMALL, LARGE = (thing("Room", number="1", size=size) for size in "SL")


def inns(room_key):
    inn = entity("Inn", "name, rooms set Room inn", key="name")
    return model(inn, entity("Room", "number, size, inn Inn rooms", key=room_key))


def guide(names, rooms):
    return page("a", *(thing("Inn", name=name, rooms=[room]) for name, room in zip(names, rooms, strict=True)))


def test_a_load(db, rows):
    load(db, inns("number"), guide("ABC", [SMALL, LARGE, SMALL]))
    assert rows("select size, name from room join inn on inn.id = inn_id") == [("S", "C")]


@pytest.mark.parametrize("keys", [("number", "inn number"), ("inn number", "number")], ids=str)
def test_a_reload_after_a_change_of_key_changes_nothing(db, keys):
    source = guide("ABBCC", [SMALL, SMALL, LARGE, LARGE, SMALL])
    load(db, inns(keys[0]), source)
    migrate(db, inns(keys[1]), apply=True, allow_loss=True)
    with Store(db, inns(keys[1])) as store:
        store.write([source])
        assert store.changes == {}
