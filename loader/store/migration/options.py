"""The names in --rename and --drop, checked against the database and the schema."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from loader.errors import UsageError
from loader.model import Model
from loader.store.database import Database
from loader.store.layout import Layout
from loader.store.names import column_name, fitted, snake
from loader.store.planning import plan

_REVERSED = "this looks reversed. It takes OLD=NEW, the stored name and then the schema's:"


@dataclass
class Request:
    drop: list[str]  # tables
    tables: dict[str, str] = field(default_factory=dict)  # new names, by old ones
    members: dict[int, str] = field(default_factory=dict)  # new names, by id


@dataclass
class _Names:
    """A name may be spelt as in SQL or as in the schema, where a table also goes by its class."""

    db: Database
    classes: Mapping[str, str] = field(default_factory=dict)  # tables, by their classes' names in snake case

    def among(self, name: str, choices: Collection[str]) -> str | None:
        spelt = (fitted(form, self.db.dialect) for form in (column_name(name), f"{snake(name)}_id"))
        return next((form for form in (name, self.classes.get(snake(name)), *spelt) if form in choices), None)

    def find(self, option: str, name: str, choices: Collection[str], kind: str) -> str:
        if found := self.among(name, choices):
            return found
        listed = ", ".join(sorted(choices)) or "none"
        raise UsageError(f"{option}: {name} is not among the {kind}: {listed}.", self.db.name)

    def reversed(self, old: str, new: str, stored: Collection[str], wanted: Collection[str]) -> bool:
        """Whether the two names fit only the other way round."""
        as_given = self.among(old, stored) and self.among(new, wanted)
        return not as_given and bool(self.among(new, stored) and self.among(old, wanted))


def resolve(db: Database, model: Model, layout: Layout, renames: Mapping[str, str], drop: Sequence[str]) -> Request:
    planned = plan(model, db.dialect, layout)
    wanted = {part.table.name: part.table for part in planned.values()}
    plain, names = _Names(db), _Names(db, {snake(name): part.table.name for name, part in planned.items()})
    ours = "tables that ontoload created for a class"
    # What is dropped has no class any more, so a class of that name is another table's.
    request = Request(list(dict.fromkeys(plain.find(f"--drop {name}", name, layout, ours) for name in drop)))
    kept = [name for name in layout if name not in request.drop]
    for old, new in renames.items():
        if "." not in old:
            option = f"--rename {old}={new}"
            holders = (name for name in kept if snake(old) not in layout and column_name(old) in layout[name].by_name)
            if holder := next(holders, None):
                raise UsageError(
                    f"{option}: a column goes with its table, as in --rename {holder}.{old}={new}.", db.name
                )
            if names.reversed(old, new, kept, wanted):
                raise UsageError(f"{option}: {_REVERSED} --rename {new}={old}.", db.name)
            request.tables[names.find(option, old, kept, ours)] = names.find(option, new, wanted, "schema's tables")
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
            table = tables[names.find(option, holder, tables, ours)]
            target = wanted[names.find(option, final[table.name], wanted, "schema's tables")]
            prefix, _, rest = new.partition(".")
            successor = rest if rest and names.among(prefix, (table.name, target.name)) else new
            if plain.reversed(column, successor, table.by_name, target.by_name):
                raise UsageError(f"{option}: {_REVERSED} --rename {holder}.{successor}={column}.", db.name)
            member = table.by_name[plain.find(option, column, table.by_name, f"columns of {table.name}")]
            request.members[member.id] = plain.find(
                option, successor, target.by_name, f"schema's columns for {target.name}"
            )
            # `x_unit` follows `x`, unless it stays or is renamed itself.
            unit, heir = table.by_name.get(f"{member.name}_unit"), f"{request.members[member.id]}_unit"
            if unit and unit.name not in target.by_name and heir in target.by_name and heir not in table.by_name:
                request.members.setdefault(unit.id, heir)
    for table in map(layout.__getitem__, kept):
        columns = [f"{table.name}.{request.members.get(member.id, member.name)}" for member in table.members]
        _refuse_clash(db, columns, "Rename the other too, or first migrate to a schema without it.")
    return request


def _refuse_clash(db: Database, names: list[str], advice: str) -> None:
    if clash := next((name for name in names if names.count(name) > 1), None):
        raise UsageError(f"--rename would give two things the name {clash}. {advice}", db.name)
