"""Fitting the stored tables to a model, wherever that loses nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from loader.objects import Notice
from loader.store import bookkeeping
from loader.store.changes import Delta
from loader.store.claimed import has_claims, is_claimed
from loader.store.database import Database, quoted
from loader.store.derive import rebuild
from loader.store.editing import editor_for
from loader.store.editing.views import ViewKeeper
from loader.store.layout import Layout, Member, Table, erase_members, read_layout, record_class, record_members
from loader.store.lineage import (
    keep_apart,
    left_behind,
    note_successors,
    planned_lineage,
    read_lineage,
    record_lineage,
    refuse_takeover,
)
from loader.store.planning import Plan
from loader.store.restoring import restore
from loader.store.views import View, displaced, views_of


@dataclass(frozen=True)
class Difference:
    """How a stored table differs from the one that a model calls for. Members match by their SQL names."""

    stored: Table
    wanted: Table

    @property
    def added(self) -> list[Member]:
        return [member for member in self.wanted.members if member.name not in self.stored.by_name]

    @property
    def missing(self) -> list[Member]:
        return [member for member in self.stored.members if member.name not in self.wanted.by_name]

    @property
    def reshaped(self) -> list[tuple[Member, Member]]:
        return [(old, new) for old, new in self._pairs() if old.storage != new.storage]

    @property
    def rewired(self) -> list[Member]:
        """Members that are stored as before but merge by other rules, as they should now be."""
        same = ((old, replace(new, id=old.id)) for old, new in self._pairs() if old.storage == new.storage)
        return [new for old, new in same if old != new]

    @property
    def rekeyed(self) -> bool:
        return {member.storage for member in self.stored.key} != {member.storage for member in self.wanted.key}

    @property
    def to_drop(self) -> list[Member]:
        """Any other empty column that the model lacks may stay, for the schema that has it."""
        return [old for old, _ in self.reshaped] + [member for member in self.missing if member.in_key]

    @property
    def to_add(self) -> list[Member]:
        return [new for _, new in self.reshaped] + self.added

    def _pairs(self) -> list[tuple[Member, Member]]:
        return [(self.stored.by_name[m.name], m) for m in self.wanted.members if m.name in self.stored.by_name]


def evolve(db: Database, planned: Plan, layout: Layout, delta: Delta) -> Layout:
    """Create and extend tables. Classes that the model lacks are left alone: they may be another schema's."""
    wanted = [part.table for part in planned.values()]
    refuse_foreign(db, wanted, layout)
    refuse_takeover(db, planned, layout)
    restore(db, layout, [layout[table.name] for table in wanted if table.name in layout], delta)
    differences = [Difference(layout[table.name], table) for table in wanted if table.name in layout]
    if losses := [loss for difference in differences for loss in _losses(db, difference)]:
        raise db.error(
            f"this schema would lose or retype stored data: {'; '.join(losses)}. Nothing was written."
            " Run `ontoload migrate` with it, or load into another database."
        )
    new = [table for table in wanted if table.name not in layout]
    changed = [found for found in differences if found.to_add or found.to_drop or found.rewired]
    lineage = read_lineage(db)
    keep_apart(db, [table.name for table in wanted])
    tables_fit = not new and not changed and lineage == planned_lineage(planned, lineage)
    if tables_fit and not _lacks_view(db, planned, layout):
        return layout
    _alter(db, planned, new, changed)
    bookkeeping.revise(db)
    layout = read_layout(db)
    note_successors(db, planned, layout, [table.name for table in new])
    rebuild(db, layout, [found.stored.name for found in changed if found.rewired], delta)
    return layout


def loose_ends(db: Database, planned: Plan, layout: Layout) -> list[Notice]:
    """What a user should know of the tables once they are fitted, and only a user can settle."""
    return left_behind(db, planned) + displaced(db, _views(db, planned, layout))


def _views(db: Database, planned: Plan, layout: Layout) -> list[View]:
    views = views_of(layout, read_lineage(db), db.dialect).values()
    return [view for view in views if any(part.table.name in view.tables for part in planned.values())]


def _lacks_view(db: Database, planned: Plan, layout: Layout) -> bool:
    return any(view.name not in db.tables() for view in _views(db, planned, layout))


def refuse_foreign(db: Database, wanted: list[Table], layout: Layout) -> None:
    present = db.tables()
    # For each table of ours, the class that it serves, and whether it is that class's own.
    ours = {name: (table.name, name == table.name) for table in layout.values() for name in table.table_names}
    for table in wanted:
        for name in table.table_names:
            if name in present and name not in ours:
                holder = "ontoload did not create it, and will not touch it"
            elif name in ours and ours[name] != (table.name, name == table.name):
                holder = f"it belongs to {ours[name][0]}"
            else:
                continue
            raise db.error(
                f"the table {name} exists already: {holder}. Give the class another extent, or use another database"
                " or --db-schema."
            )


def _losses(db: Database, difference: Difference) -> Iterator[str]:
    table = difference.stored
    if difference.rekeyed and _holds_objects(db, table):
        yield f"the key of {table.name} is {table.key_description} and would be {difference.wanted.key_description}"
    for member in difference.missing:
        if not member.in_key and _holds_data(db, table, member):
            yield f"{table.name}.{member.name} has values and is not in the schema"
    for old, new in difference.reshaped:
        if not (old.in_key or new.in_key) and _holds_data(db, table, old):
            yield f"{table.name}.{old.name} is {old.description} and would be {new.description}"


def _holds_objects(db: Database, table: Table) -> bool:
    """Rows that were deleted by hand still have their claims, and those added by hand have none."""
    return bool(db.value(f"SELECT 1 FROM {quoted(table.name)} LIMIT 1")) or has_claims(db, table)


def _holds_data(db: Database, table: Table, member: Member) -> bool:
    holder, _, column = table.place_of(member)
    in_table = db.value(f"SELECT 1 FROM {quoted(holder)} WHERE {quoted(column)} IS NOT NULL LIMIT 1")
    return bool(in_table) or is_claimed(db, table, member)


def _alter(db: Database, planned: Plan, new: list[Table], changed: list[Difference]) -> None:
    editor = editor_for(db)
    views = ViewKeeper(editor)
    for found in changed:
        for member in found.to_drop:
            editor.protect_storage(found.stored, member)
    writer = editor.statements
    rekeyed = [found for found in changed if found.rekeyed]
    db.check_constraints()
    for found in rekeyed:
        editor.protect_key(found.stored)
        editor.drop_index(found.stored.key_index)
    for found in changed:
        for member in found.to_drop:
            editor.drop_storage(found.stored, member)
    editor.run(writer.create(new, [(found.wanted, found.to_add) for found in changed]))
    editor.run(sql for found in rekeyed for sql in writer.key_index(found.wanted))
    editor.restore_settings()

    for table in new:
        record_members(db, record_class(db, table.name), list(table.members))
    for found in changed:
        erase_members(db, found.to_drop)
        record_members(db, found.stored.id, found.to_add + found.rewired)
    for found in rekeyed:
        db.execute("DELETE FROM ontoload_identities WHERE class_id = ?", found.stored.id)
    record_lineage(db, planned)
    views.refit()
