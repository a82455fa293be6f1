"""Reading and writing the user's tables."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from operator import itemgetter
from typing import Any

from loader.store.database import Database, Row, quoted
from loader.store.history.journal import Move
from loader.store.items import change_items
from loader.store.layout import Member, Table
from loader.store.merge import Values

# An object as the driver gives it, by member id. A collection is a tuple, sorted unless it is a list.
State = dict[int, Any]


def read_states(db: Database, table: Table, ids: Collection[int]) -> dict[int, State]:
    names = ", ".join(["id", *(quoted(member.name) for member in table.columns)])
    member_ids = [member.id for member in table.columns]
    rows = db.among(f"SELECT {names} FROM {quoted(table.name)} WHERE id", ids)
    states = {row[0]: dict(zip(member_ids, row[1:], strict=True)) for row in rows}
    for member in table.collections:
        side, owner, value = map(quoted, member.side)
        position = '"position"' if member.collection == "list" else "0"
        items = defaultdict(list)
        found = db.among(f"SELECT {owner}, {position}, {value} FROM {side} WHERE {owner}", states)
        for row_id, _, item in sorted(found, key=lambda row: row[1]):
            items[row_id].append(item)
        for row_id, state in states.items():
            state[member.id] = _ordered(member, items[row_id])
    return states


def _state_of(db: Database, table: Table, values: Values) -> State:
    """What `read_states` would give once these values were written."""
    state: State = {}
    for member in table.columns:
        value = values.get(member.id)
        state[member.id] = None if value is None else db.converters.get(member.type, str)(value)
    for member in table.collections:
        state[member.id] = _ordered(member, list(map(db.converters.get(member.type, str), values.get(member.id, ()))))
    return state


def fit_keys(db: Database, table: Table, objects: Collection[Values]) -> bool:
    """Call this before a transaction writes any of the user's rows. Tells whether the key needs a special index."""
    return fit_key_columns(db, table, {member.id: map(itemgetter(member.id), objects) for member in table.key})


def fit_key_columns(db: Database, table: Table, columns: Mapping[int, Iterable[Any]]) -> bool:
    texts = {member.name: columns[member.id] for member in table.key if member.type == "text"}
    return db.fit_key(table.name, table.key_index, [member.name for member in table.key], texts)


def insert_rows(db: Database, table: Table, objects: Mapping[int, Values]) -> None:
    columns = {member.id: [values.get(member.id) for values in objects.values()] for member in table.columns}
    insert_columns(db, table, objects, columns)
    for member in table.collections:
        _insert_items(db, member, objects)


def insert_columns(db: Database, table: Table, ids: Iterable[int], columns: Mapping[int, list[Any]]) -> None:
    """`columns` has the texts of each of the table's, by member id."""
    sendable = [_sendable(db, member, columns[member.id]) for member in table.columns]
    db.insert(table.name, ["id", *(member.name for member in table.columns)], zip(ids, *sendable, strict=True))


def write_rows(db: Database, table: Table, ids: Collection[int], objects: Mapping[int, Values]) -> list[Move]:
    """Make the rows with these ids hold `objects`, touching only what differs. An id with no object loses its row."""
    stored = read_states(db, table, ids)
    gone = stored.keys() - objects.keys()
    added: dict[int, Values] = {}
    updates: list[Row] = []
    moves = []
    changed: dict[int, dict[int, tuple[Any, ...]]] = {member.id: {} for member in table.collections}
    for row_id, values in sorted(objects.items()):
        old, new = stored.get(row_id), _state_of(db, table, values)
        if old == new:
            continue
        moves.append(Move(row_id, old, new))
        if old is None:
            added[row_id] = values
            continue
        if any(old[member.id] != new[member.id] for member in table.columns):
            updates.append([*(new[member.id] for member in table.columns), row_id])
        for member in table.collections:
            if old[member.id] != new[member.id]:
                changed[member.id][row_id] = new[member.id]
    moves += [Move(row_id, stored[row_id], None) for row_id in sorted(gone)]

    for member in table.collections:
        side, owner, _ = member.side
        # Those of an added row too: it may have been deleted by hand, with foreign keys off.
        db.delete(side, owner, {*gone, *added})
        change_items(db, member, changed[member.id])
    db.delete(table.name, "id", gone)
    db.update(table.name, [member.name for member in table.columns], updates)
    insert_rows(db, table, added)
    return moves


def _insert_items(db: Database, member: Member, objects: Mapping[int, Values]) -> None:
    side, *names = member.side
    if member.collection == "list":
        names.append("position")
    rows = [
        (row_id, item, position)[: len(names)]
        for row_id, values in objects.items()
        for position, item in enumerate(_sendable(db, member, values.get(member.id, [])))
    ]
    db.insert(side, names, rows)


def _sendable(db: Database, member: Member, texts: list[Any]) -> list[Any]:
    convert = None if db.inserts_text else db.converters.get(member.type)
    return [None if text is None else convert(text) for text in texts] if convert else texts


def _ordered(member: Member, items: list[Any]) -> tuple[Any, ...]:
    return tuple(items if member.collection == "list" else sorted(items, key=repr))
