"""The names in --rename and --drop, checked against the database and the schema."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from loader.errors import UsageError
from loader.model import Model
from loader.store.database import Database
from loader.store.layout import Layout, Table
from loader.store.lineage import read_lineage, successors
from loader.store.names import column_name, snake, stored_forms
from loader.store.planning import ClassPlan, plan

_REVERSED = "this looks reversed. It takes OLD=NEW, the stored name and then the schema's:"
_OURS = "tables that ontoload created for a class"


@dataclass
class Request:
    drop: list[str] = field(default_factory=list)  # tables
    drop_members: set[int] = field(default_factory=set)
    tables: dict[str, str] = field(default_factory=dict)  # new names, by old ones
    members: dict[int, str] = field(default_factory=dict)  # new names, by id


@dataclass
class _Names:
    """A name may be spelt as in SQL or as in the schema, where a table also goes by its class."""

    db: Database
    classes: Mapping[str, str] = field(default_factory=dict)  # tables, by their classes' names in snake case

    def among(self, name: str, choices: Collection[str]) -> str | None:
        spelt = stored_forms(name, self.db.dialect)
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
    resolver = _Resolver(db, model, layout)
    resolver.drop_tables([name for name in drop if "." not in name])
    resolver.rename_tables({old: new for old, new in renames.items() if "." not in old})
    resolver.drop_members([name for name in drop if "." in name])
    resolver.rename_members({old: new for old, new in renames.items() if "." in old})
    return resolver.request


class _Resolver:
    def __init__(self, db: Database, model: Model, layout: Layout) -> None:
        self.request = Request()
        self._db = db
        self._kept = dict(layout)
        self._wanted = {part.table.name: part for part in plan(model, db.dialect, layout).values()}
        self._plain = _Names(db)
        lineage = read_lineage(db)
        self._old = _Names(db, {snake(one.class_name): name for name, one in lineage.items() if one.class_name})
        self._new = _Names(db, {snake(part.entity.name): name for name, part in self._wanted.items()})

    def drop_tables(self, names: Sequence[str]) -> None:
        # What is dropped has no class any more, so the schema's class of that name is another table's.
        found = (self._old.find(f"--drop {name}", name, self._kept, _OURS) for name in names)
        self.request.drop = list(dict.fromkeys(found))
        for name in self.request.drop:
            del self._kept[name]

    def rename_tables(self, renames: Mapping[str, str]) -> None:
        kept, names = self._kept, self._new
        for old, new in renames.items():
            option = f"--rename {old}={new}"
            stored = self._old.among(old, kept) or names.among(old, kept)
            holder = next((name for name, table in kept.items() if column_name(old) in table.by_name), None)
            if holder and not stored:
                raise self._error(f"{option}: a column goes with its table, as in --rename {holder}.{old}={new}.")
            if names.reversed(stored or old, new, kept, self._wanted):
                raise self._error(f"{option}: {_REVERSED} --rename {new}={old}.")
            stored = stored or names.find(option, old, kept, _OURS)
            self.request.tables[stored] = names.find(option, new, self._wanted, "schema's tables")
        for old, new in successors(self._db).items():
            # A load has made the new table already. The old one has the ids, and the sources that are not read again.
            if self.request.tables.get(old) == new and new in kept and new not in self.request.tables:
                self.request.drop.append(new)
                del kept[new]
        final = [self._final(table) for table in kept.values()]
        self._refuse_clash(final, "Add --drop {} if you do not want the table that has it now.")
        for name in self.request.drop:
            if name in self._wanted and name not in final:
                raise self._error(f"--drop {name}: the schema still has this table. Remove its class first.")

    def drop_members(self, names: Sequence[str]) -> None:
        for name in names:
            option, (holder, _, column) = f"--drop {name}", name.partition(".")
            table = self._holder(option, holder)
            found = self._plain.find(option, column, table.by_name, f"columns of {table.name}")
            self.request.drop_members.add(table.by_name[found].id)

    def rename_members(self, renames: Mapping[str, str]) -> None:
        for old, new in renames.items():
            self._rename_member(old, new)
        tables = [table for table in self._kept.values() if self._final(table) in self._wanted]
        for table in tables:
            self._rename_units(table)
        for table in tables:
            self._rename_inherited(table, tables)
        for table in self._kept.values():
            staying = [member for member in table.members if member.id not in self.request.drop_members]
            columns = [f"{table.name}.{self.request.members.get(member.id, member.name)}" for member in staying]
            self._refuse_clash(columns, "Rename the one that has it now too, or add --drop {}.")

    def _rename_member(self, old: str, new: str) -> None:
        option, (holder, _, column) = f"--rename {old}={new}", old.partition(".")
        table, plain = self._holder(option, holder), self._plain
        part = self._wanted[self._new.find(option, self._final(table), self._wanted, "schema's tables")]
        prefix, _, rest = new.partition(".")
        successor = rest if rest and self._new.among(prefix, (table.name, part.table.name)) else new
        # Of two inverses only one may be stored, and which it is depends on the names.
        inverses = [
            snake(one.name) for one in part.entity.relationships if one.collection and one.name in part.inverses
        ]
        stored = plain.among(column, table.by_name)
        if not stored and (snake(successor) in inverses or self._rename_struct(table, part, column, successor)):
            return
        choices = {*part.table.by_name, *(inverses if stored and table.by_name[stored].collection else ())}
        if plain.reversed(column, successor, table.by_name, choices):
            raise self._error(f"{option}: {_REVERSED} --rename {holder}.{successor}={column}.")
        member = table.by_name[plain.find(option, column, table.by_name, f"columns of {table.name}")]
        self.request.members[member.id] = plain.find(
            option, successor, choices, f"schema's columns for {part.table.name}"
        )

    def _rename_struct(self, table: Table, part: ClassPlan, old: str, new: str) -> bool:
        """Each of its fields is a column. Tells whether there was any."""
        found = False
        for name, wanted in part.members.items():
            struct, _, rest = name.partition(".")
            stored = self._plain.among(f"{old}.{rest}", table.by_name)
            if rest and stored and snake(struct) == snake(new):
                self.request.members.setdefault(table.by_name[stored].id, wanted.name)
                found = True
        return found

    def _rename_units(self, table: Table) -> None:
        """`x_unit` follows `x`, unless it is renamed itself."""
        units = {member.unit_of: member.name for member in self._part(table).table.members if member.unit_of}
        for amount, unit in table.units:
            if amount in self.request.drop_members:
                self.request.drop_members.add(unit)
            elif heir := units.get(self.request.members.get(amount, "")):
                self.request.members.setdefault(unit, heir)

    def _rename_inherited(self, table: Table, tables: Sequence[Table]) -> None:
        """A subclass has a copy of each of its base's columns."""
        part, request = self._part(table), self.request
        for base in tables:
            for theirs in base.members if self._part(base).entity.name in part.entity.bases else ():
                if own := table.by_name.get(theirs.name):
                    if theirs.id in request.drop_members:
                        request.drop_members.add(own.id)
                    elif theirs.id in request.members:
                        request.members.setdefault(own.id, request.members[theirs.id])

    def _holder(self, option: str, name: str) -> Table:
        """A column's table goes by its old name, else by its class or its new name."""
        by_new_name = {self._final(table): table for table in self._kept.values()}
        if name not in self._kept and (found := self._new.among(name, by_new_name)):
            return by_new_name[found]
        return self._kept[self._old.find(option, name, self._kept, _OURS)]

    def _final(self, table: Table) -> str:
        return self.request.tables.get(table.name, table.name)

    def _part(self, table: Table) -> ClassPlan:
        return self._wanted[self._final(table)]

    def _refuse_clash(self, names: list[str], advice: str) -> None:
        if clash := next((name for name in names if names.count(name) > 1), None):
            raise self._error(f"--rename would give two things the name {clash}. {advice.format(clash)}")

    def _error(self, message: str) -> UsageError:
        return UsageError(message, self._db.name)
