"""Before a command writes: putting right what a user has done to the loader's tables by hand."""

from dataclasses import replace

import orjson

from loader.store.changes import Delta
from loader.store.database import Database, quoted
from loader.store.derive import rebuild
from loader.store.layout import Layout, Table
from loader.store.rows import State, read_states
from loader.store.statements import Statements


def restore(db: Database, layout: Layout, tables: list[Table], delta: Delta) -> None:
    """Make way for rows that were added by hand, and create again from the claims what was dropped."""
    db.require_all_rows([name for table in tables for name in table.table_names])
    present = db.tables()
    damaged = [table for table in tables if not present.issuperset(table.table_names)]
    if damaged:
        bare = [Table(table.name, table.columns) for table in damaged if table.name not in present]
        sides = [(table, [m for m in table.collections if m.side_table not in present]) for table in damaged]
        for statement in Statements(db.dialect).create(bare, sides):
            db.execute(statement)
    for table in tables:
        _yield_ids(db, table)
    rebuild(db, layout, [table.name for table in damaged], replace(delta, journal=None))


def _yield_ids(db: Database, table: Table) -> None:
    """Give up the ids of withdrawn objects to the rows that a user has added, while those are still the last.

    SQLite gives a new row the id after the highest, which may be that of a withdrawn object. If the object kept that
    id, it would overwrite the user's row when it came back.
    """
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
