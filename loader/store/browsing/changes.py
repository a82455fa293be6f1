"""History as a person reads it: rows and references by their names, also where those have been withdrawn."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Literal, NamedTuple

from loader.store.browsing.reader import Reader, literal, naming, numbers
from loader.store.health import moment


class Run(NamedTuple):
    id: int
    command: str
    started: datetime
    outcome: str


class Change(NamedTuple):
    """A row of `ontoload_history`. `old` and `new` give a reference by its name, if it has one."""

    run: int
    at: datetime
    table: str
    row_id: int
    name: str | None
    change: Literal["added", "changed", "withdrawn"]
    column: str | None
    old: str | None
    new: str | None
    source: str | None
    snapshot: str | None


def runs(reader: Reader, limit: int) -> list[Run]:
    select = f"SELECT id, command, started, outcome FROM ontoload_runs ORDER BY id DESC LIMIT {int(limit)}"
    rows = reader.execute(select) if reader.has_history else []
    return [Run(run, command, moment(started), outcome) for run, command, started, outcome in rows]


def changes(
    reader: Reader, run: int | None, table: str | None, row_id: int | None, offset: int, limit: int
) -> list[Change]:
    if not reader.has_history:
        return []
    tests = ["true"]
    tests += [f"run_id = {int(run)}"] if run is not None else []
    tests += [f"table_name = {literal(table)}"] if table is not None else []
    tests += [f"row_id = {int(row_id)}"] if row_id is not None else []
    rows = reader.execute(
        "SELECT run_id, changed_at, table_name, row_id, change, column_name, old_value, new_value, source, snapshot"
        f" FROM ontoload_history WHERE {' AND '.join(tests)} ORDER BY run_id DESC, change DESC, table_name, row_id,"
        f" column_name, position, old_value NULLS FIRST, new_value LIMIT {int(limit)} OFFSET {int(offset)}"
    )
    found = [Change(run, moment(at), table, row_id, None, *rest) for run, at, table, row_id, *rest in rows]
    return _with_names(reader, found)


def _with_names(reader: Reader, found: list[Change]) -> list[Change]:
    def target(change: Change) -> str | None:
        return reader.layout[change.table].by_name[change.column].target if change.column else None

    wanted = defaultdict(set)
    for change in found:
        wanted[change.table].add(change.row_id)
        if table := target(change):
            wanted[table].update(int(value) for value in (change.old, change.new) if value and value.isdecimal())
    names = {table: _names(reader, table, ids) for table, ids in wanted.items()}

    def shown(change: Change, value: str | None) -> str | None:
        table = target(change)
        return names[table].get(int(value), value) if table and value and value.isdecimal() else value

    return [
        one._replace(name=names[one.table].get(one.row_id), old=shown(one, one.old), new=shown(one, one.new))
        for one in found
    ]


def _names(reader: Reader, table: str, ids: Collection[int]) -> dict[int, str]:
    """A withdrawn row goes by the last name that it had."""
    names = reader.names(reader.named_by(table), ids)
    member = naming(reader.layout[table]) if table in reader.layout else None
    if member and (gone := set(ids) - names.keys()):
        names.update(
            reader.execute(
                f"SELECT row_id, old_value FROM ontoload_history WHERE table_name = {literal(table)}"
                f" AND column_name = {literal(member.name)} AND change = 'withdrawn' AND row_id IN ({numbers(gone)})"
                " ORDER BY commit_id"
            )
        )
    return names
