"""The DDL of the user's tables. Every name is quoted, since each database has its own reserved words."""

from collections.abc import Iterable, Sequence

from loader.store.database import Dialect, quoted
from loader.store.layout import Member, Table
from loader.store.names import index_name

# The column types that SQL spells otherwise. In SQLite only INTEGER makes a primary key the row's own id.
_SPELLINGS: dict[Dialect, dict[str, str]] = {
    "sqlite": {"reference": "INTEGER"},
    "postgresql": {
        "reference": "BIGINT",
        "double": "DOUBLE PRECISION",
        "time": "TIME WITHOUT TIME ZONE",
        "timestamp": "TIMESTAMP WITHOUT TIME ZONE",
    },
}


class Statements:
    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._id_type = _SPELLINGS[dialect]["reference"]

    def create(self, tables: Sequence[Table], extended: Iterable[tuple[Table, Sequence[Member]]] = ()) -> list[str]:
        """New tables, and new members of old ones. References come after all tables, since they may form cycles."""
        statements = [self._own_table(table) for table in tables]
        additions = [(table, [m for m in table.members if m.target or m.collection]) for table in tables]
        for table, members in (*additions, *extended):
            for member in members:
                add = self._side_table if member.collection else self._add_column
                statements += [add(table, member), *self.indexes(table, member).values()]
        return statements + [statement for table in tables for statement in self.key_index(table)]

    def key_index(self, table: Table) -> list[str]:
        if not table.key:
            return []
        unique = all(self._is_exact(member) for member in table.key)
        return [_index(table.key_index, table.name, [member.name for member in table.key], unique=unique)]

    def indexes(self, table: Table, member: Member) -> dict[str, str]:
        """Those that serve one member, by name."""
        holder, owner, value = table.place_of(member)
        columns = [value] if member.target else []
        if member.collection and not self._primary_key(member):
            columns.append(owner)
        names = {index_name(holder, column): column for column in columns}
        return {name: _index(name, holder, [column]) for name, column in names.items()}

    def create_view(self, name: str, select: str) -> str:
        return f"CREATE VIEW {quoted(name)} AS\n{select}"

    def view_options(self, name: str) -> list[str]:
        """Without this, which came with PostgreSQL 15, a view shows the rows that policies hide from its reader."""
        return [f"ALTER VIEW {quoted(name)} SET (security_invoker = true)"] if self._dialect == "postgresql" else []

    def type_of(self, member: Member) -> str:
        if member.length:
            return f"VARCHAR({member.length})"
        return _SPELLINGS[self._dialect].get(member.type, member.type.upper())

    def drop(self, table: Table, member: Member) -> str:
        if member.side_table:
            return f"DROP TABLE {quoted(member.side_table)}"
        return f"ALTER TABLE {quoted(table.name)} DROP COLUMN {quoted(member.name)}"

    def _own_table(self, table: Table) -> str:
        columns = [self._column(member.name, member) for member in table.columns if not member.target]
        return _table(table.name, [f"id {self._id_type} NOT NULL", *columns, "PRIMARY KEY (id)"])

    def _add_column(self, table: Table, member: Member) -> str:
        add = f"ALTER TABLE {quoted(table.name)} ADD COLUMN {self._column(member.name, member)}"
        return f"{add} {_references(member.target)}" if member.target else add

    def _side_table(self, table: Table, member: Member) -> str:
        name, owner, value = member.side
        parts = [f"{quoted(owner)} {self._id_type} NOT NULL", self._column(value, member)]
        if member.collection == "list":
            parts.append('"position" INTEGER NOT NULL')
        if primary_key := self._primary_key(member):
            parts.append(f"PRIMARY KEY ({_listed(primary_key)})")
        parts.append(f"FOREIGN KEY({quoted(owner)}) {_references(table.name)}")
        if member.target:
            parts.append(f"FOREIGN KEY({quoted(value)}) {_references(member.target)}")
        return _table(name, parts)

    def _column(self, name: str, member: Member) -> str:
        column = f"{quoted(name)} {self.type_of(member)}"
        return f"{column} NOT NULL" if member.in_key or member.collection else column

    def _primary_key(self, collection: Member) -> tuple[str, ...]:
        _, owner, value = collection.side
        if collection.collection == "list":
            return owner, "position"
        too_long = collection.type == "text" and self._dialect == "postgresql"
        return (owner, value) if collection.collection == "set" and self._is_exact(collection) and not too_long else ()

    def _is_exact(self, member: Member) -> bool:
        """SQLite may round two long decimals to one number."""
        return member.type != "numeric" or self._dialect != "sqlite"


def _table(name: str, parts: Iterable[str]) -> str:
    return f"CREATE TABLE {quoted(name)} (\n    " + ",\n    ".join(parts) + "\n)"


def _index(name: str, table: str, columns: Iterable[str], *, unique: bool = False) -> str:
    return f"CREATE {'UNIQUE INDEX' if unique else 'INDEX'} {quoted(name)} ON {quoted(table)} ({_listed(columns)})"


def _references(table: str) -> str:
    return f"REFERENCES {quoted(table)} (id) DEFERRABLE INITIALLY DEFERRED"


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(map(quoted, columns))
