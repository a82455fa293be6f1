"""Giving each table the columns and side tables that the schema calls for."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from loader.store.claimed import claimed_values, count_claimed
from loader.store.editing.editor import Editor
from loader.store.editing.steps import Step, counted
from loader.store.evolve import Difference, refuse_foreign
from loader.store.layout import Member, Table, read_layout, record_class, record_members
from loader.store.migration.dropping import drop_member, remove_storage
from loader.store.migration.hand_rows import losses_in_moving, values_converted

_ALIKE = 0.6  # from this likeness on, a drop and an add may be a rename


def reshape(editor: Editor, wanted: list[Table]) -> None:
    db, layout = editor.db, read_layout(editor.db)
    refuse_foreign(db, wanted, layout)
    differences = [Difference(layout[table.name], table) for table in wanted if table.name in layout]
    # Old storage goes first, since what is new may take its names.
    additions = [(found.stored, _alter(editor, found)) for found in differences]
    new = [table for table in wanted if table.name not in layout]
    unwanted = [table for name, table in layout.items() if all(name != other.name for other in wanted)]
    for table in new:
        editor.steps.append(Step(f"Create the table {table.name}.", hint=_table_hint(table, unwanted)))
        record_members(db, record_class(db, table.name), list(table.members))
    nullable = [(table, [replace(member, in_key=False) for member in added]) for table, added in additions]
    editor.run(editor.statements.create(new, nullable))
    editor.restore_settings()
    for table, added in additions:
        record_members(db, table.id, added)
    layout = read_layout(db)
    editor.loose |= {layout[table.name].by_name[member.name].id for table, added in additions for member in added}


def _alter(editor: Editor, difference: Difference) -> list[Member]:
    """Returns the members that need new storage. One that has an id keeps its cells."""
    table, added = difference.stored, difference.added
    if difference.rekeyed:
        editor.protect_key(table)
        editor.open_key(table)
    for member in difference.missing:
        drop_member(editor, table, member, _member_hint(difference, member))
    moved, altered = [], []
    for old, wanted in difference.reshaped:
        new = replace(wanted, id=old.id)
        if old.target != new.target:  # no value can be carried over
            hint = old.target and new.target and f"If the table was renamed, add --rename {old.target}={new.target}."
            drop_member(editor, table, old, hint)
            added.append(wanted)
        elif old.collection or new.collection:
            if old.collection != new.collection:
                action = f"Make {table.name}.{old.name} a {new.collection or 'single value'}."
                editor.steps.append(Step(action, _collection_loss(editor, table, old, new)))
            if old.collection in ("set", "bag") and new.collection == "list":
                editor.listed[new.id] = count_claimed(editor.db, table, old)
            editor.steps += losses_in_moving(editor, table, old)
            remove_storage(editor, table, old)
            moved.append(new)
        else:
            altered.append((old, new))
    editor.steps += [Step(f"Add {table.name}.{member.name} ({member.description}).") for member in added]
    editor.steps += [Step(f"Merge {table.name}.{member.name} by its new pairing.") for member in difference.rewired]
    if loosened := [(old, new) for old, new in altered if old.in_key or old.description != new.description]:
        with values_converted(editor, table, loosened):
            editor.loosen(table, loosened)
    if in_place := [new for _, new in altered] + difference.rewired:
        record_members(editor.db, table.id, in_place)
        editor.loose |= {new.id for _, new in altered}
        editor.stale.add(table.id)
    return moved + added


def _collection_loss(editor: Editor, table: Table, old: Member, new: Member) -> str | None:
    if not old.collection:
        return None
    collections = claimed_values(editor.db, table, old)
    if not new.collection:
        extra = counted(sum(len(items) - 1 for items in collections), "value")
        return extra and f"{extra}, left only as conflicts"
    if old.collection == "list":
        lists = counted(sum(len(items) > 1 for items in collections), "list")
        return lists and f"the order{' and any repeats' * (new.collection == 'set')} of {lists}"
    if new.collection == "set":
        return counted(sum(len(items) - len(set(items)) for items in collections), "repeated value")
    return None


def _member_hint(difference: Difference, old: Member) -> str | None:
    def likeness(new: Member) -> float:
        spelling = SequenceMatcher(None, old.name, new.name).ratio()
        alone = all(
            sum(m.description == old.description for m in side) == 1 for side in (difference.missing, difference.added)
        )
        return spelling + _ALIKE * (alone and new.description == old.description)

    best = max(difference.added, key=likeness, default=None)
    if best is None or likeness(best) < _ALIKE:
        return None
    return f"If it is now called {best.name}, add --rename {difference.stored.name}.{old.name}={best.name}."


def _table_hint(new: Table, unwanted: Sequence[Table]) -> str | None:
    def likeness(old: Table) -> float:
        columns = SequenceMatcher(None, sorted(old.by_name), sorted(new.by_name)).ratio()
        return max(columns, SequenceMatcher(None, old.name, new.name).ratio())

    best = max(unwanted, key=likeness, default=None)
    if best is None or likeness(best) < _ALIKE:
        return None
    return f"If it is {best.name} under a new name, add --rename {best.name}={new.name}."
