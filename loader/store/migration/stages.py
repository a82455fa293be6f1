"""The stages of a migration, in order. First the tables change shape; then claims, ids and rows follow."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from loader.model import Model
from loader.store.bookkeeping import next_id
from loader.store.changes import Delta
from loader.store.claimed import claimed_ids
from loader.store.database import Database, quoted
from loader.store.derive import Touched, read_keys, recompute
from loader.store.editing import editor_for
from loader.store.editing.editor import Editor
from loader.store.editing.steps import Step, counted
from loader.store.editing.views import ViewKeeper
from loader.store.history.journal import Journal
from loader.store.layout import Layout, read_layout
from loader.store.lineage import keep_apart, read_lineage, record_lineage, refuse_takeover, successors
from loader.store.migration.claims import rewrite_claims
from loader.store.migration.dropping import drop_members, drop_tables
from loader.store.migration.options import resolve
from loader.store.migration.renaming import rename
from loader.store.migration.reshaping import reshape
from loader.store.migration.sources import expire_sources, rename_rejects
from loader.store.planning import Plan, plan
from loader.store.renamings import displaced_members, due_renames, record_renamings
from loader.store.restoring import restore


def run_stages(
    db: Database, model: Model, renames: Mapping[str, str], drop: Sequence[str]
) -> tuple[list[Step], list[str]]:
    editor = editor_for(db)
    before = read_layout(db)
    due = due_renames(db, model, before)
    request = resolve(db, model, before, {**due, **renames}, [*displaced_members(due, before), *drop])
    record_renamings(db, model)
    restore(db, before, list(before.values()), Delta())
    db.check_constraints()
    views = ViewKeeper(editor)

    drop_tables(editor, request.drop)
    drop_members(editor, request.drop_members)
    rename(editor, request)
    planned = plan(model, db.dialect, read_layout(db))
    refuse_takeover(db, planned, read_layout(db), settled=request.tables.values())
    _settle_successors(editor, planned)
    reshape(editor, [part.table for part in planned.values()])
    _name_classes(editor, planned)

    after = read_layout(db)
    rename_rejects(db, before, after, planned)
    editor.stale |= rewrite_claims(editor, before, after)
    # The run is recorded once it is known to have done something.
    _derive(editor, after, Journal(db, next_id(db, "ontoload_runs"), refilled=_refilled(before, after)))
    _count_lists(editor, after)
    editor.close_keys(after)
    views.refit()
    expire_sources(db, before, after)
    return editor.steps, editor.sql


def _refilled(before: Layout, after: Layout) -> set[int]:
    """The members whose storage is new or has another form, and so starts empty."""
    old = _forms(before)
    return {member_id for member_id, form in _forms(after).items() if old.get(member_id) != form}


def _forms(layout: Layout) -> dict[int, tuple[object, ...]]:
    members = (member for table in layout.values() for member in table.members)
    return {member.id: (member.type, member.length, member.collection) for member in members}


def _settle_successors(editor: Editor, planned: Plan) -> None:
    """To migrate without renaming a table that a load left behind is to say that it is another class's."""
    wanted = {part.table.name for part in planned.values()}
    for old, new in successors(editor.db).items():
        if new in wanted:
            hint = f"If it is the same class under a new name, add --rename {old}={new}."
            editor.steps.append(Step(f"Keep the table {old} apart from {new}.", hint=hint))
            keep_apart(editor.db, [old])


def _name_classes(editor: Editor, planned: Plan) -> None:
    before = read_lineage(editor.db)
    for name, part in planned.items():
        if (former := before[part.table.name].class_name) not in (None, name):
            editor.steps.append(
                Step(f"Take the rows of {part.table.name} as those of {name}, and no longer of {former}.")
            )
    record_lineage(editor.db, planned)


def _derive(editor: Editor, layout: Layout, journal: Journal) -> None:
    touched: Touched = defaultdict(set)
    for table in layout.values():
        if table.id in editor.stale:
            touched[table.name] = set(read_keys(editor.db, table)) | editor.retired[table.id]
            editor.protect_rows(table, editor.retired[table.id])
    # The rows that these refer to may have been deleted by hand.
    waiting = [layout[name] for name in touched]
    for table in waiting:
        for target in {member.target for member in table.members if member.target} - touched.keys():
            present = {row_id for (row_id,) in editor.db.execute(f"SELECT id FROM {quoted(target)}")}
            touched[target] = claimed_ids(editor.db, layout[target]) - present
            waiting.append(layout[target])
    recompute(editor.db, layout, touched, Delta(journal))
    editor.db.check_constraints()


def _count_lists(editor: Editor, layout: Layout) -> None:
    """A list comes whole from one record, so it may hold less than the set that it was."""
    for table in layout.values():
        for member in table.collections:
            if member.id in editor.listed and (lost := editor.listed[member.id] - editor.count(member.side[0])) > 0:
                action = f"Take each list of {table.name}.{member.name} from the winning record alone."
                editor.steps.append(Step(action, counted(lost, "value")))
