"""Altering tables in SQLite, which must make one again to change a column. Foreign keys are off meanwhile."""

import re
from collections.abc import Mapping, Sequence

from loader.store.database import quoted
from loader.store.editing.editor import Editor, Harm, Settings
from loader.store.layout import Member, Table
from loader.store.sqlite_references import foreign_keys_to

_PROBE = "ontoload_probe"


class SQLiteEditor(Editor):
    def set_view_aside(self, name: str) -> None:
        """A table, since SQLite can rename no view, nor a column of one."""
        triggers = self.db.execute("SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ?", name)
        self._refuse(f"remake {name}", [f"trigger {trigger}" for (trigger,) in triggers])
        columns = ", ".join(map(quoted, self.columns(name)))
        self.run([f"DROP VIEW {quoted(name)}", f"CREATE TABLE {quoted(name)} ({columns})"], is_shown=False)

    def replace_view(self, name: str, select: str, *, is_shown: bool) -> None:
        self.db.execute(f"DROP TABLE {quoted(name)}")
        self.sql += [f"DROP VIEW {quoted(name)}"] * is_shown
        self.run([self.statements.create_view(name, select)], is_shown=is_shown)

    def drop_view(self, name: str) -> None:
        self.db.execute(f"DROP TABLE {quoted(name)}")
        self.sql.append(f"DROP VIEW {quoted(name)}")

    def columns(self, name: str) -> list[str]:
        return [column for (column,) in self.db.execute("SELECT name FROM pragma_table_xinfo(?)", name)]

    def rename_indexes(self, names: Mapping[str, str], definitions: Mapping[str, str]) -> None:
        present = {old: new for old, new in names.items() if old != new and self.db.has_index(old)}
        for old in present:
            self.drop_index(old)
        self.run(definitions[new] for new in present.values())

    def _read_settings(self, name: str) -> Settings:
        """SQLite has no grants and no comments."""
        return []

    def _clearing(self, name: str) -> list[str]:
        return []

    def _key_referrers(self, table: Table) -> list[str]:
        columns = {member.name for member in table.key}
        keys = foreign_keys_to(self.db, table.name)
        return [key.holder for key in keys if {column.lower() for column in key.target_columns} == columns]

    def drop_tables(self, names: Sequence[str]) -> None:
        self.run(f"DROP TABLE {quoted(name)}" for name in names)

    def loosen(self, table: Table, columns: Sequence[tuple[Member, Member]]) -> None:
        self._remake(table.name, {new.name: self.statements.type_of(new) for _, new in columns})

    def require(self, table: Table, columns: Sequence[Member]) -> None:
        self._remake(table.name, {member.name: f"{self.statements.type_of(member)} NOT NULL" for member in columns})

    def _remake(self, table: str, definitions: Mapping[str, str]) -> None:
        """From its own SQL, so that the columns, indexes and triggers that a user added come back too."""
        found = self.db.execute(
            "SELECT sql FROM sqlite_master WHERE tbl_name = ? COLLATE NOCASE AND sql IS NOT NULL"
            " ORDER BY type <> 'table', rowid",
            table,
        )
        create, *attached = (sql for (sql,) in found)
        for column, definition in definitions.items():
            written = re.search(rf"[(,]\s*{re.escape(quoted(column))} (\w+(\(\d+\))?( NOT NULL)?)", create)
            if not written:
                raise self.db.error(
                    f"nothing was changed: {table}.{column} is no longer as ontoload created it. Drop the table, which"
                    " is then derived again, and run this again."
                )
            create = create[: written.start(1)] + definition + create[written.end(1) :]
        columns = ", ".join(quoted(name) for (name,) in self.db.execute("SELECT name FROM pragma_table_info(?)", table))
        self.run(
            [
                f"CREATE TABLE ontoload_copy AS SELECT {columns} FROM {quoted(table)}",
                f"DROP TABLE {quoted(table)}",
                create,
                f"INSERT INTO {quoted(table)} ({columns}) SELECT * FROM ontoload_copy",
                "DROP TABLE ontoload_copy",
                *attached,
            ]
        )

    def _dependents(self, harm: Harm, table: str, column: str | None, ours: list[str]) -> list[str]:
        """SQLite keeps no list of them, but a rename rewrites the SQL of each: try one, and see where it shows."""
        if harm != "drop":
            return []
        self.db.execute("SAVEPOINT probe")
        self.db.execute(f"ALTER TABLE {quoted(table)} RENAME {quoted(column) if column else ''} TO {_PROBE}")
        found = self.db.execute("SELECT type, name FROM sqlite_master WHERE instr(sql, ?)", _PROBE)
        self.db.execute("ROLLBACK TO probe")
        self.db.execute("RELEASE probe")
        ours = [*ours, table]
        return [f"{kind} {name}" for kind, name in found if name not in ours and not name.startswith("ontoload_")]

    def _referrers(self, table: str, ours: list[str]) -> list[tuple[str, str]]:
        keys = foreign_keys_to(self.db, table)
        theirs = [key for key in keys if key.holder not in ours and key.target_columns[0].lower() == "id"]
        return [(quoted(key.holder), key.columns[0]) for key in theirs]
