"""What schemas have said of each table's class: its name, its base, and whether it seems to have been renamed."""

from collections.abc import Collection, Iterable, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from loader.objects import Notice
from loader.store.claimed import has_claims
from loader.store.database import Database
from loader.store.layout import Layout, Table
from loader.store.names import snake
from loader.store.planning import Plan

_ALIKE = 0.6  # from this likeness of their columns on, a new table may be an old one under a new name


class Descent(NamedTuple):
    class_name: str | None  # None in a table of format 1, until a schema names it
    base: str | None  # a table


Lineage = Mapping[str, Descent]  # by table


def read_lineage(db: Database) -> Lineage:
    rows = db.execute(
        "SELECT own.table_name, own.class_name, base.table_name FROM ontoload_classes own"
        " LEFT JOIN ontoload_classes base ON base.id = own.base_id"
    )
    return {table: Descent(class_name, base) for table, class_name, base in rows}


def planned_lineage(planned: Plan, stored: Lineage) -> Lineage:
    """A class keeps a base of which this schema knows nothing: that is another schema's to say."""
    lineage = dict(stored)
    tables = {part.table.name for part in planned.values()}
    for name, part in planned.items():
        base = next((planned[one].table.name for one in part.entity.bases if one in planned), None)
        earlier = stored[part.table.name].base if part.table.name in stored else None
        lineage[part.table.name] = Descent(name, base or (None if earlier in tables else earlier))
    return lineage


def record_lineage(db: Database, planned: Plan) -> None:
    """Once the schema's tables exist."""
    stored = read_lineage(db)
    db.execute_many(
        "UPDATE ontoload_classes SET class_name = ?, base_id = (SELECT id FROM ontoload_classes WHERE table_name = ?)"
        " WHERE table_name = ?",
        [(*new, table) for table, new in planned_lineage(planned, stored).items() if new != stored[table]],
    )


def refuse_takeover(db: Database, planned: Plan, layout: Layout, settled: Collection[str] = ()) -> None:
    """A table must not pass, with its rows, to another class while its own class goes to another table."""
    lineage = read_lineage(db)
    taken = []
    for name, part in planned.items():
        table = part.table.name
        former = lineage[table].class_name if table in lineage and table not in settled else None
        if former in planned and former != name and has_claims(db, layout[table]):
            taken.append((table, str(former), name))
    if taken:
        table, former, name = taken[0]
        renames = " ".join(f"--rename {table}={planned[former].table.name}" for table, former, _ in taken)
        raise db.error(
            f"the table {table} holds the rows of {former}, and this schema gives it to {name}. Nothing was written."
            f" To move the rows with their class, run `ontoload migrate {renames}`; to leave them to {name},"
            f" --rename {table}={table}."
        )


def note_successors(db: Database, planned: Plan, layout: Layout, created: Iterable[str]) -> None:
    """Mark the tables that this schema lacks, and that one which it has just created seems to replace."""
    lineage, wanted = read_lineage(db), {part.table.name for part in planned.values()}
    absent = [table for name, table in layout.items() if name not in wanted]
    for new in map(layout.__getitem__, created):
        scores = {old: _likeness(old, new, lineage) for old in absent}
        for old in absent:
            if scores[old] >= _ALIKE and scores[old] == max(scores.values()):
                db.execute("UPDATE ontoload_classes SET successor_id = ? WHERE id = ?", new.id, old.id)


def _likeness(old: Table, new: Table, lineage: Lineage) -> float:
    class_name = str(lineage[new.name].class_name)
    if lineage[old.name].class_name == class_name or old.name == snake(class_name):
        return 2.0  # above any likeness of columns
    return SequenceMatcher(None, sorted(old.by_name), sorted(new.by_name)).ratio()


def successors(db: Database) -> dict[str, str]:
    """By each table that seems to have been left behind, the one that took its place."""
    rows = db.execute(
        "SELECT old.table_name, new.table_name FROM ontoload_classes old"
        " JOIN ontoload_classes new ON new.id = old.successor_id"
        " WHERE EXISTS (SELECT 1 FROM ontoload_claims WHERE class_id = old.id) ORDER BY 1"
    )
    return {row[0]: row[1] for row in rows}


def keep_apart(db: Database, tables: Collection[str]) -> None:
    """These were not renamed after all: a schema still has them, or a user says so."""
    db.among("UPDATE ontoload_classes SET successor_id = NULL WHERE successor_id IS NOT NULL AND table_name", tables)


def left_behind(db: Database, planned: Plan) -> list[Notice]:
    wanted = {part.table.name for part in planned.values()}
    return [
        Notice(
            "left behind",
            f"the schema has no table {old}, and its rows are not in {new}, which is like it. If the class was renamed,"
            f" run `ontoload migrate --rename {old}={new}` and load again; if not, `ontoload migrate --apply`",
        )
        for old, new in successors(db).items()
        if new in wanted
    ]
