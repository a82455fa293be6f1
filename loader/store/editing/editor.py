"""What the editors share: the DDL that they run, and their care for what the user has built on the tables."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Literal

from loader.store.database import Database, quoted
from loader.store.derive import read_keys
from loader.store.editing.steps import Step
from loader.store.layout import Layout, Member, Table, read_layout
from loader.store.names import index_name
from loader.store.rows import fit_keys
from loader.store.statements import Statements

Harm = Literal["drop", "rename", "retype", "remake"]
Settings = list[tuple[str | None, str]]  # statements, each with the column that it needs, if any

_FIX = "Drop or change what is named, then run this again."
_RETYPE_FIX = (
    "PostgreSQL cannot change a column that is in use: save the SQL of what is named (pg_get_viewdef gives a view's),"
    " drop it, run this again, and create it again."
)


class Editor(ABC):
    """One migration's DDL, and its account of what it did. SQLite and PostgreSQL each fill this in."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self.statements = Statements(db.dialect)
        self.steps: list[Step] = []
        self.sql: list[str] = []
        self.stale: set[int] = set()  # classes whose rows must be derived again
        self.retired: defaultdict[int, set[int]] = defaultdict(set)  # by class, the row ids that no object has now
        self.loose: set[int] = set()  # members of a key that take NULL until their rows are derived
        self.listed: dict[int, int] = {}  # for each set or bag that becomes a list, how many values it had
        self.clear_the_way: Callable[[], None] | None = None  # of our own views, which must not pass for a user's
        self._unindexed: set[int] = set()
        self._settings: dict[str, Settings] = {}  # of what was dropped, by name

    def run(self, statements: Iterable[str], *, is_shown: bool = True) -> None:
        for statement in statements:
            self.db.execute(statement)
            if is_shown:
                self.sql.append(statement)

    def count(self, table: str, what: str = "*") -> int:
        return int(self.db.value(f"SELECT count({what}) FROM {quoted(table)}"))

    def drop_index(self, name: str) -> None:
        """Not with IF EXISTS, which would find its namesake in another schema."""
        if self.db.has_index(name):
            self.run([f"DROP INDEX {quoted(name)}"])

    def drop_storage(self, table: Table, member: Member) -> None:
        """Its column or its side table."""
        if member.side_table:
            self.keep_settings(member.side_table)
        else:
            self.drop_index(index_name(table.name, member.name))
        self.run([self.statements.drop(table, member)])

    def keep_settings(self, name: str) -> None:
        """Before a table or a view is dropped that may be made again: its grants, comments and the like."""
        self._settings[name] = self._read_settings(name)

    def restore_settings(self) -> None:
        present = self.db.tables()
        for name, settings in self._settings.items():
            if name in present:
                columns = self.columns(name)
                self.run(self._clearing(name))
                self.run(sql for column, sql in settings if column is None or column in columns)
        self._settings.clear()

    def open_key(self, table: Table) -> None:
        """Do without the key's index until `close_keys`, since rows may collide on their way to their new values."""
        if table.key and table.id not in self._unindexed:
            self.drop_index(table.key_index)
        self._unindexed.add(table.id)

    def close_keys(self, layout: Layout) -> None:
        for table in layout.values():
            if loose := [member for member in table.key if member.id in self.loose]:
                self.require(table, loose)
            if table.id in self._unindexed and not fit_keys(self.db, table, read_keys(self.db, table).values()):
                self.run(self.statements.key_index(table))

    def create_view(self, name: str, select: str) -> None:
        self.run([self.statements.create_view(name, select)])

    def rename_view(self, name: str, new_name: str) -> None:
        """One that is set aside, as are those of the next methods."""
        self.protect("rename", name)
        self.db.execute(f"ALTER TABLE {quoted(name)} RENAME TO {quoted(new_name)}")

    def rename_view_column(self, name: str, column: str, new_name: str) -> None:
        self.db.execute(f"ALTER TABLE {quoted(name)} RENAME COLUMN {quoted(column)} TO {quoted(new_name)}")

    def protect(self, harm: Harm, table: str, column: str | None = None) -> None:
        if self.clear_the_way:
            self.clear_the_way()
        names = self._dependents(harm, table, column, self._own_tables())
        subject = f"{table}.{column}" if column else table
        self._refuse(f"{harm} {subject}", names, _RETYPE_FIX if harm in ("retype", "remake") else _FIX)

    def protect_table(self, name: str, own_columns: Collection[str]) -> None:
        """Before it is dropped, with whatever columns a user has added."""
        self.protect("drop", name)
        self._refuse(f"drop {name}", [f"column {name}.{one}" for one in self.columns(name) if one not in own_columns])

    def protect_key(self, table: Table) -> None:
        """A foreign key to the key's columns needs their unique index, and their values as they are."""
        self._refuse(f"change the key of {table.name}", [f"foreign key in {one}" for one in self._key_referrers(table)])

    def _refuse(self, action: str, names: Collection[str], fix: str = _FIX) -> None:
        if names:
            listed = ", ".join(sorted(set(names)))
            raise self.db.error(f"nothing was changed: to {action} would break your own {listed}. {fix}")

    def protect_storage(self, table: Table, member: Member) -> None:
        """Before its column or its side table is dropped."""
        if member.side_table:
            self.protect_table(member.side_table, [*member.side[1:], *["position"] * (member.collection == "list")])
        else:
            self.protect("drop", table.name, member.name)

    def protect_rows(self, table: Table, ids: Collection[int]) -> None:
        """Deleting a row that a user's table refers to would fail, or cascade into that table."""
        for holder, column in self._referrers(table.name, self._own_tables()) if ids else ():
            if found := self.db.among(f"SELECT {quoted(column)} FROM {holder} WHERE {quoted(column)}", ids):
                raise self.db.error(
                    f"nothing was changed: your own table {holder} refers to rows of {table.name} that would merge or"
                    f" go, such as id {min(row[0] for row in found)}. Change or delete those references first."
                )

    def _own_tables(self) -> list[str]:
        return [name for table in read_layout(self.db).values() for name in table.table_names]

    @abstractmethod
    def set_view_aside(self, name: str) -> None:
        """Put in its place something that has its columns and reads no table."""

    @abstractmethod
    def replace_view(self, name: str, select: str, *, is_shown: bool) -> None:
        """Bring back one that is set aside. The plan shows the SQL only if it has changed."""

    @abstractmethod
    def drop_view(self, name: str) -> None:
        """One that is set aside."""

    @abstractmethod
    def columns(self, name: str) -> list[str]:
        """Those of a table or a view."""

    @abstractmethod
    def rename_indexes(self, names: Mapping[str, str], definitions: Mapping[str, str]) -> None:
        """Once their tables and columns are renamed. `definitions` has the SQL of each, by its new name."""

    @abstractmethod
    def _read_settings(self, name: str) -> Settings: ...

    @abstractmethod
    def _clearing(self, name: str) -> list[str]:
        """The statements that take from a new table or view what it was granted by default."""

    @abstractmethod
    def _key_referrers(self, table: Table) -> list[str]:
        """The tables with a foreign key to the columns of this one's key."""

    @abstractmethod
    def drop_tables(self, names: Sequence[str]) -> None:
        """They may refer to each other."""

    @abstractmethod
    def loosen(self, table: Table, columns: Sequence[tuple[Member, Member]]) -> None:
        """Give columns their new types and let them take NULL. Their values are derived afterwards."""

    @abstractmethod
    def require(self, table: Table, columns: Sequence[Member]) -> None:
        """Make columns NOT NULL."""

    @abstractmethod
    def _dependents(self, harm: Harm, table: str, column: str | None, ours: list[str]) -> list[str]:
        """The user's objects that would not survive, as in "view cheap"."""

    @abstractmethod
    def _referrers(self, table: str, ours: list[str]) -> list[tuple[str, str]]:
        """The user's foreign keys to a table's `id`: each one's table, as SQL, and its column."""
