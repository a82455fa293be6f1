"""Renaming tables and members, with the side tables, columns and indexes that are named after them."""

from dataclasses import replace

from loader.store.database import Dialect, quoted
from loader.store.editing.editor import Editor
from loader.store.editing.steps import Step
from loader.store.layout import Layout, Table, erase_members, read_layout, record_members
from loader.store.migration.options import Request
from loader.store.names import moves
from loader.store.planning import with_side_table


def rename(editor: Editor, request: Request) -> None:
    layout = read_layout(editor.db)
    pairs = [(table, _renamed(table, layout, request, editor.db.dialect)) for table in layout.values()]
    pairs = [(old, new) for old, new in pairs if (old.name, old.members) != (new.name, new.members)]
    tables = {a: b for old, new in pairs for a, b in zip(old.table_names, new.table_names, strict=True) if a != b}
    if taken := sorted((editor.db.tables() - tables.keys()).intersection(tables.values())):
        raise editor.db.error(f"nothing was changed: the table {taken[0]} exists already. Choose another name.")

    for old, new in pairs:
        if old.name != new.name:
            editor.steps.append(Step(f"Rename the table {old.name} to {new.name}."))
        _rename_members(editor, old, new)
    for name in tables:
        editor.protect("rename", name)
    editor.run(f"ALTER TABLE {quoted(old)} RENAME TO {quoted(new)}" for old, new in moves(tables))
    before, after = (_indexes(editor, [pair[side] for pair in pairs]) for side in (0, 1))
    editor.rename_indexes(dict(zip(before, after, strict=True)), after)

    classes = moves({old.name: new.name for old, new in pairs})
    editor.db.execute_many(
        "UPDATE ontoload_classes SET table_name = ? WHERE table_name = ?", [m[::-1] for m in classes]
    )
    for old, new in pairs:
        erase_members(editor.db, old.members)
        record_members(editor.db, old.id, list(new.members))


def _renamed(table: Table, layout: Layout, request: Request, dialect: Dialect) -> Table:
    def member_name(holder: Table | None, name: str | None) -> str | None:
        found = holder.by_name.get(name or "") if holder else None
        return request.members.get(found.id, name) if found else name

    name, members = request.tables.get(table.name, table.name), []
    for old in table.members:
        new = replace(
            old,
            name=request.members.get(old.id, old.name),
            target=old.target and request.tables.get(old.target, old.target),
            unit_of=member_name(table, old.unit_of),
            mirror=member_name(layout.get(old.target or ""), old.mirror),
        )
        moved = old.collection and (name, new) != (table.name, old)
        members.append(with_side_table(name, new, dialect) if moved else new)
    return Table(name, tuple(members), table.id)


def _rename_members(editor: Editor, table: Table, renamed: Table) -> None:
    columns: dict[str, dict[str, str]] = {table.name: {}}
    for old, new in zip(table.members, renamed.members, strict=True):
        if old.name != new.name:
            editor.steps.append(Step(f"Rename {renamed.name}.{old.name} to {new.name}."))
        if old.side_table:
            columns[old.side_table] = dict(zip(old.side[1:], new.side[1:], strict=True))
        else:
            columns[table.name][old.name] = new.name
    for holder, names in columns.items():
        for before, after in moves(names):
            editor.protect("rename", holder, before)
            editor.run([f"ALTER TABLE {quoted(holder)} RENAME COLUMN {quoted(before)} TO {quoted(after)}"])


def _indexes(editor: Editor, tables: list[Table]) -> dict[str, str]:
    """Their SQL by name, in an order that no rename changes."""
    found: dict[str, str] = {}
    for table in tables:
        if table.key:
            [found[table.key_index]] = editor.statements.key_index(table)
        for member in table.members:
            found |= editor.statements.indexes(table, member)
    return found
