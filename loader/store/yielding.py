"""Giving up the id of a withdrawn object to a row that a user has added.

SQLite gives a new row the id after the highest, which may be that of a withdrawn object. If the object kept that id, it
would overwrite the user's row when it came back.
"""

import orjson

from loader.store.database import Database, quoted
from loader.store.layout import Table
from loader.store.rows import State, read_states


def yield_ids(db: Database, table: Table) -> None:
    """Call this before a command adds rows, while the user's are still the last."""
    name = quoted(table.name)
    claim = "SELECT 1 FROM ontoload_claims WHERE class_id = ? AND row_id = mine.id"
    ours = db.value(f"SELECT id FROM {name} mine WHERE EXISTS ({claim}) ORDER BY id DESC LIMIT 1", table.id) or 0
    last = db.value("SELECT last_row_id FROM ontoload_classes WHERE id = ?", table.id)
    theirs = [row_id for (row_id,) in db.execute(f"SELECT id FROM {name} WHERE id > ? AND id <= ?", ours, last)]
    states = read_states(db, table, theirs)
    withdrawn = db.among(
        "SELECT row_id, spelling FROM ontoload_identities WHERE class_id = ? AND row_id", theirs, table.id
    )
    taken = sorted(row_id for row_id, spelling in withdrawn if not _has_key(db, table, states[row_id], spelling))
    if taken:
        last = max(last, db.value(f"SELECT max(id) FROM {name}"))
        renumbered = [(new, table.id, old) for new, old in enumerate(taken, last + 1)]
        db.execute_many("UPDATE ontoload_identities SET row_id = ? WHERE class_id = ? AND row_id = ?", renumbered)
        db.execute("UPDATE ontoload_classes SET last_row_id = ? WHERE id = ?", last + len(taken), table.id)


def _has_key(db: Database, table: Table, state: State, spelling: str) -> bool:
    """Then it is the withdrawn object, put back by hand."""
    if not (table.key and spelling):
        return False
    parts = zip(table.key, orjson.loads(spelling), strict=True)
    return all(state[member.id] == db.converters.get(member.type, str)(part) for member, part in parts)
