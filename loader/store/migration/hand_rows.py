"""Rows that a user added to the loader's tables. They have no claims from which their values could be derived again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, time

from loader.store.claimed import unclaimed
from loader.store.database import quoted
from loader.store.editing.editor import Editor
from loader.store.editing.steps import Step, counted
from loader.store.layout import Member, Table
from loader.store.migration.conversion import convert


@contextmanager
def values_converted(editor: Editor, table: Table, columns: Sequence[tuple[Member, Member]]) -> Iterator[None]:
    """Around a change of the columns' types."""
    db, converted = editor.db, {}
    for old, new in columns:
        if old.description == new.description:
            continue
        select = f"SELECT id, {quoted(old.name)} {unclaimed(table, table.name, 'id')}"
        rows = []
        for row_id, value in db.execute(f"{select} AND {quoted(old.name)} IS NOT NULL"):
            text = convert(_text(value, old), old, new, rounds_decimals=db.rounds_decimals)
            rows.append((None if text is None else db.converters.get(new.type, str)(text), row_id))
        editor.steps += _loss(table, old, sum(value is None for value, _ in rows))
        converted[new.name] = rows
    yield
    for name, rows in converted.items():
        db.update(table.name, [name], rows)


def losses_in_moving(editor: Editor, table: Table, member: Member) -> list[Step]:
    """Before a member's values move to another table."""
    holder, owner, column = table.place_of(member)
    return _loss(table, member, editor.db.value(f"SELECT count({quoted(column)}) {unclaimed(table, holder, owner)}"))


def _text(value: object, member: Member) -> str:
    if member.type == "boolean":
        return "true" if value else "false"
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _loss(table: Table, member: Member, count: int) -> list[Step]:
    action = f"Clear {table.name}.{member.name} in rows that were added by hand."
    return [Step(action, counted(count, "value"))] if count else []
