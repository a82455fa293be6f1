"""Changing stored collections. A member that stays keeps its row, and so whatever a user has added to that."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from loader.store.database import Database, Row, quoted
from loader.store.layout import Member

Collections = Mapping[int, Sequence[Any]]  # by the owner's id, as the driver gives them


def change_items(db: Database, member: Member, wanted: Collections) -> None:
    (_change_lists if member.collection == "list" else _change_unordered)(db, member, wanted)


def _change_unordered(db: Database, member: Member, wanted: Collections) -> None:
    side, owner, value = map(quoted, member.side)
    stored = Counter(map(tuple, db.among(f"SELECT {owner}, {value} FROM {side} WHERE {owner}", wanted)))
    needed = Counter((row_id, item) for row_id, items in wanted.items() for item in items)
    # Nothing tells a bag's repeats apart, so they go together.
    going = list(stored - needed)
    db.change_each("delete", member.side[0], f"DELETE FROM {side} WHERE {owner} = ? AND {value} = ?", going)
    for pair in going:
        del stored[pair]
    db.insert(member.side[0], member.side[1:], (needed - stored).elements())


def _change_lists(db: Database, member: Member, wanted: Collections) -> None:
    name, (side, owner, value) = member.side[0], map(quoted, member.side)
    places = defaultdict(list)  # the last first
    found = db.among(f'SELECT "position", {owner}, {value} FROM {side} WHERE {owner}', wanted)
    for position, row_id, item in sorted(found, key=lambda row: -row[0]):
        places[row_id, item].append(position)
    added: list[Row] = []
    moved = []
    for row_id, items in wanted.items():
        for position, item in enumerate(items):
            if not places[row_id, item]:
                added.append((row_id, item, position))
            elif (former := places[row_id, item].pop()) != position:
                moved.append((row_id, former, position))
    at = f'WHERE {owner} = ? AND "position" = ?'
    going = [(row_id, position) for (row_id, _), left in places.items() for position in left]
    db.change_each("delete", name, f"DELETE FROM {side} {at}", going)
    # By way of places past the end, since no two members may share one even for a moment.
    spare = len(found) + sum(map(len, wanted.values())) + max((row[0] for row in found), default=0)
    steps = [(spare + new, row_id, old) for row_id, old, new in moved]
    steps += [(new, row_id, spare + new) for row_id, _, new in moved]
    db.change_each("update", name, f'UPDATE {side} SET "position" = ? {at}', steps)
    db.insert(name, [*member.side[1:], "position"], added)
