"""The DDL of the user's tables, written by SQLAlchemy. Imported only when a table has to change: it is slow to load."""

from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.schema import CreateColumn, CreateIndex, CreateTable, ExecutableDDLElement

from loader.store.database import Dialect, quoted
from loader.store.layout import Member, Table
from loader.store.names import index_name

# In SQLite only INTEGER makes a primary key the row's own id, and it has 64 bits anyway.
_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_TYPES: dict[str, sa.types.TypeEngine[Any]] = {
    "text": sa.Text(),
    "smallint": sa.SmallInteger(),
    "integer": sa.Integer(),
    "bigint": sa.BigInteger(),
    "numeric": sa.Numeric(),
    "double": sa.Double(),
    "boolean": sa.Boolean(),
    "date": sa.Date(),
    "time": sa.Time(),
    "timestamp": sa.TIMESTAMP(),
    "reference": _ID,
}


class Statements:
    def __init__(self, dialect: Dialect) -> None:
        self._dialect = sa.make_url(f"{dialect}://").get_dialect()(paramstyle="named")  # type: ignore[call-arg]

    def create(self, tables: Sequence[Table], extended: Iterable[tuple[Table, Sequence[Member]]] = ()) -> list[str]:
        """New tables, and new members of old ones. References come after all tables, since they may form cycles."""
        statements = [self._create_table(table) for table in tables]
        additions = [(table, [m for m in table.members if m.target or m.collection]) for table in tables]
        for table, members in (*additions, *extended):
            for member in members:
                statements += self._side_table(table, member) if member.collection else self._add_column(table, member)
                statements += self.indexes(table, member).values()
        return statements + [statement for table in tables for statement in self.key_index(table)]

    def key_index(self, table: Table) -> list[str]:
        if not table.key:
            return []
        unique = all(self._is_exact(member) for member in table.key)
        return [self._index(table.key_index, table.name, [member.name for member in table.key], unique=unique)]

    def indexes(self, table: Table, member: Member) -> dict[str, str]:
        """Those that serve one member, by name."""
        if member.collection:
            holder, owner, value = member.side
            columns = [value] * bool(member.target) + [owner] * (not self._primary_key(member))
        else:
            holder, columns = table.name, [member.name] * bool(member.target)
        names = {index_name(holder, column): column for column in columns}
        return {name: self._index(name, holder, [column]) for name, column in names.items()}

    def create_view(self, name: str, select: str) -> str:
        return f"CREATE VIEW {quoted(name)} AS\n{select}"

    def view_options(self, name: str) -> list[str]:
        """Without this, which came with PostgreSQL 15, a view shows the rows that policies hide from its reader."""
        return [f"ALTER VIEW {quoted(name)} SET (security_invoker = true)"] * (self._dialect.name == "postgresql")

    def type_of(self, member: Member) -> str:
        return _column(member.name, member).type.compile(dialect=self._dialect)

    def drop(self, table: Table, member: Member) -> str:
        if member.side_table:
            return f"DROP TABLE {quoted(member.side_table)}"
        return f"ALTER TABLE {quoted(table.name)} DROP COLUMN {quoted(member.name)}"

    def _create_table(self, table: Table) -> str:
        columns = [_column(member.name, member) for member in table.columns if not member.target]
        row_id = sa.Column("id", _ID, primary_key=True, autoincrement=False)
        return self._text(CreateTable(sa.Table(table.name, sa.MetaData(), row_id, *columns, quote=True)))

    def _add_column(self, table: Table, member: Member) -> list[str]:
        column = _column(member.name, member)
        sa.Table(table.name, sa.MetaData(), column)
        add = f"ALTER TABLE {quoted(table.name)} ADD COLUMN {CreateColumn(column).compile(dialect=self._dialect)}"
        return [
            f"{add} REFERENCES {quoted(member.target)} (id) DEFERRABLE INITIALLY DEFERRED" if member.target else add
        ]

    def _side_table(self, table: Table, member: Member) -> list[str]:
        name, owner, value = member.side
        metadata = sa.MetaData()
        parts: list[sa.schema.SchemaItem] = [
            sa.Column(owner, _ID, nullable=False, quote=True),
            _column(value, member),
            _foreign_key(metadata, owner, table.name),
        ]
        if member.target:
            parts.append(_foreign_key(metadata, value, member.target))
        if member.collection == "list":
            parts.append(sa.Column("position", sa.Integer(), quote=True))
        if primary_key := self._primary_key(member):
            parts.append(sa.PrimaryKeyConstraint(*primary_key))
        return [self._text(CreateTable(sa.Table(name, metadata, *parts, quote=True)))]

    def _primary_key(self, collection: Member) -> tuple[str, ...]:
        _, owner, value = collection.side
        if collection.collection == "list":
            return owner, "position"
        too_long = collection.type == "text" and self._dialect.name == "postgresql"
        return (owner, value) if collection.collection == "set" and self._is_exact(collection) and not too_long else ()

    def _is_exact(self, member: Member) -> bool:
        """SQLite may round two long decimals to one number."""
        return member.type != "numeric" or self._dialect.name != "sqlite"

    def _index(self, name: str, table: str, columns: Sequence[str], *, unique: bool = False) -> str:
        indexed = sa.Table(table, sa.MetaData(), *(sa.Column(column, quote=True) for column in columns), quote=True)
        return self._text(CreateIndex(sa.Index(name, *indexed.columns, unique=unique, quote=True)))

    def _text(self, statement: ExecutableDDLElement) -> str:
        return str(statement.compile(dialect=self._dialect)).strip().replace(" \n", "\n").replace("\t", "    ")


def _column(name: str, member: Member) -> sa.Column[Any]:
    kind = sa.String(member.length) if member.length else _TYPES[member.type]
    # Every name is quoted: SQLAlchemy's lists of reserved words trail the databases' own.
    return sa.Column(name, kind, nullable=not (member.in_key or member.collection), quote=True)


def _foreign_key(metadata: sa.MetaData, column: str, target: str) -> sa.ForeignKeyConstraint:
    table = sa.Table(target, metadata, sa.Column("id", _ID), quote=True, keep_existing=True)
    return sa.ForeignKeyConstraint([column], [table.c.id], deferrable=True, initially="DEFERRED")
