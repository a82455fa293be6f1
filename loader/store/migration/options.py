"""The names in --rename and --drop, checked against the database and the schema."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from loader.errors import UsageError
from loader.model import Model
from loader.store.database import Database
from loader.store.layout import Layout, Table
from loader.store.names import column_name, fitted, snake
from loader.store.planning import plan


@dataclass
class Request:
    drop: list[str]  # tables
    tables: dict[str, str] = field(default_factory=dict)  # new names, by old ones
    members: dict[int, str] = field(default_factory=dict)  # new names, by id


def resolve(db: Database, model: Model, layout: Layout, renames: Mapping[str, str], drop: Sequence[str]) -> Request:
    wanted = {part.table.name: part.table for part in plan(model, db.dialect, layout).values()}
    ours = "tables that ontoload created for a class"
    request = Request(list(dict.fromkeys(_find(db, f"--drop {name}", name, layout, ours) for name in drop)))
    kept = [name for name in layout if name not in request.drop]
    for old, new in renames.items():
        if "." not in old:
            option = f"--rename {old}={new}"
            holders = (name for name in kept if snake(old) not in layout and column_name(old) in layout[name].by_name)
            if holder := next(holders, None):
                raise UsageError(
                    f"{option}: a column goes with its table, as in --rename {holder}.{old}={new}.", db.name
                )
            request.tables[_find(db, option, old, kept, ours)] = _find(db, option, new, wanted, "schema's tables")
    final = {name: request.tables.get(name, name) for name in kept}
    _refuse_clash(db, list(final.values()), "Add --drop for the one that you do not want.")
    for name in request.drop:
        if name in wanted and name not in final.values():
            raise UsageError(f"--drop {name}: the schema still has this table. Remove its class first.", db.name)

    # A column's table goes by its old name or its new one.
    tables = {new: layout[old] for old, new in final.items()} | {name: layout[name] for name in kept}
    for old, new in renames.items():
        if "." in old:
            option = f"--rename {old}={new}"
            holder, _, column = old.partition(".")
            table = tables[_find(db, option, holder, tables, ours)]
            target = wanted[_find(db, option, final[table.name], wanted, "schema's tables")]
            member = table.by_name[_find(db, option, column, table.by_name, f"columns of {table.name}")]
            request.members[member.id] = _new_column(db, option, new, table, target)
            # `x_unit` follows `x`, unless it stays or is renamed itself.
            unit, heir = table.by_name.get(f"{member.name}_unit"), f"{request.members[member.id]}_unit"
            if unit and unit.name not in target.by_name and heir in target.by_name and heir not in table.by_name:
                request.members.setdefault(unit.id, heir)
    for table in map(layout.__getitem__, kept):
        columns = [f"{table.name}.{request.members.get(member.id, member.name)}" for member in table.members]
        _refuse_clash(db, columns, "Rename the other too, or first migrate to a schema without it.")
    return request


def _new_column(db: Database, option: str, name: str, table: Table, target: Table) -> str:
    holder, _, rest = name.partition(".")
    column = rest if rest and snake(holder) in (table.name, target.name) else name
    return _find(db, option, column, target.by_name, f"schema's columns for {target.name}")


def _find(db: Database, option: str, name: str, choices: Collection[str], kind: str) -> str:
    """A name may be spelt as in SQL or as in the schema."""
    for form in (name, fitted(column_name(name), db.dialect), fitted(f"{snake(name)}_id", db.dialect)):
        if form in choices:
            return form
    raise UsageError(f"{option}: {name} is not among the {kind}: {', '.join(sorted(choices)) or 'none'}.", db.name)


def _refuse_clash(db: Database, names: list[str], advice: str) -> None:
    if clash := next((name for name in names if names.count(name) > 1), None):
        raise UsageError(f"--rename would give two things the name {clash}. {advice}", db.name)
