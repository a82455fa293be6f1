"""Dropping tables and members."""

from collections.abc import Collection

from loader.store.claimed import claimed_ids, count_claimed, unclaimed
from loader.store.database import quoted
from loader.store.editing.editor import Editor
from loader.store.editing.steps import Step, counted
from loader.store.layout import Member, Table, erase_members, read_layout


def drop_tables(editor: Editor, names: Collection[str]) -> None:
    """With their collections, and every reference to them."""
    layout = read_layout(editor.db)
    for table in layout.values():
        for member in table.members:
            if member.target in names and table.name not in names:
                drop_member(editor, table, member)
    tables = [layout[name] for name in names]
    doomed = [name for table in tables for name in table.table_names]
    for table in tables:
        editor.protect_table(table.name, ["id", *(member.name for member in table.columns)])
        for member in table.collections:
            editor.protect_storage(table, member)
    for table in tables:
        added_by_hand = editor.db.value(f"SELECT count(*) {unclaimed(table, table.name, 'id')}")
        rows = len(claimed_ids(editor.db, table)) + added_by_hand
        editor.steps.append(Step(f"Drop the table {table.name}.", counted(rows, "row")))
        for kind in ("claims", "identities", "disputes", "refusals", "changes", "summaries", "members"):
            editor.db.execute(f"DELETE FROM ontoload_{kind} WHERE class_id = ?", table.id)
        editor.db.execute("DELETE FROM ontoload_classes WHERE id = ?", table.id)
    if doomed:
        editor.drop_tables(doomed)


def drop_members(editor: Editor, ids: Collection[int]) -> None:
    for table in read_layout(editor.db).values():
        for member in table.members:
            if member.id in ids:
                drop_member(editor, table, member)


def drop_member(editor: Editor, table: Table, member: Member, hint: str | None = None) -> None:
    stored = editor.count(member.side_table) if member.side_table else editor.count(table.name, quoted(member.name))
    values = max(stored, count_claimed(editor.db, table, member))
    editor.steps.append(Step(f"Drop {table.name}.{member.name}.", counted(values, "value"), hint))
    remove_storage(editor, table, member)
    erase_members(editor.db, [member])


def remove_storage(editor: Editor, table: Table, member: Member) -> None:
    """Its column or its side table. Its cells stay in the claims."""
    editor.protect_storage(table, member)
    if member.in_key:
        editor.protect_key(table)
        editor.open_key(table)
    editor.drop_storage(table, member)
    editor.stale.add(table.id)
