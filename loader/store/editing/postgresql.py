"""Altering tables in PostgreSQL, whose catalogue tells what depends on them."""

import re
from collections.abc import Mapping, Sequence

from loader.store.database import quoted
from loader.store.editing.editor import Editor, Harm, Settings
from loader.store.layout import Member, Table
from loader.store.names import moves

_OURS = "SELECT to_regclass(quote_ident(name)) FROM unnest(?::text[]) name"
# Less our own indexes and keys. A view depends through its rule.
_DEPENDENTS = f"""
    WITH ours AS ({_OURS})
    SELECT d.classid IN ('pg_class'::regclass, 'pg_constraint'::regclass, 'pg_statistic_ext'::regclass),
           CASE WHEN r.rulename = '_RETURN' THEN pg_describe_object('pg_class'::regclass, r.ev_class, 0)
                ELSE pg_describe_object(d.classid, d.objid, d.objsubid) END
    FROM pg_depend d
    LEFT JOIN pg_attribute a ON (a.attrelid, a.attnum) = (d.refobjid, d.refobjsubid)
    LEFT JOIN pg_rewrite r ON d.classid = 'pg_rewrite'::regclass AND r.oid = d.objid
    LEFT JOIN pg_class i ON d.classid = 'pg_class'::regclass AND i.oid = d.objid
    LEFT JOIN pg_constraint c ON d.classid = 'pg_constraint'::regclass AND c.oid = d.objid
    WHERE d.refclassid = 'pg_class'::regclass AND d.refobjid = to_regclass(?) AND d.deptype IN ('n', 'a')
      AND coalesce(a.attname::text = ?, ?)
      AND NOT coalesce(r.rulename = '_RETURN' AND r.ev_class = d.refobjid, false)
      AND NOT coalesce(starts_with(i.relname, 'ontoload_'), false)
      AND NOT coalesce(c.contype IN ('p', 'f', 'n') AND c.conrelid IN (SELECT * FROM ours)
                       AND (c.confrelid = 0 OR c.confrelid IN (SELECT * FROM ours) AND c.confkey = '{{1}}'), false)
"""
_TRIGGERS = """
    SELECT pg_describe_object('pg_trigger'::regclass, t.oid, 0), t.tgrelid = to_regclass(?), p.prosrc
    FROM pg_trigger t JOIN pg_proc p ON p.oid = t.tgfoid JOIN pg_class c ON c.oid = t.tgrelid
    WHERE NOT t.tgisinternal AND c.relnamespace = to_regnamespace(quote_ident(current_schema()))
"""
_REFERRERS = f"""
    SELECT c.conrelid::regclass::text, a.attname::text
    FROM pg_constraint c JOIN pg_attribute a ON (a.attrelid, a.attnum) = (c.conrelid, c.conkey[1])
    WHERE c.confrelid = to_regclass(?) AND c.confkey = '{{1}}' AND c.conrelid NOT IN ({_OURS})
"""
_KEY_REFERRERS = """
    SELECT conrelid::regclass::text FROM pg_constraint WHERE confrelid = to_regclass(?) AND conindid = to_regclass(?)
"""
_COLUMNS = """
    SELECT attname::text, format_type(atttypid, atttypmod) FROM pg_attribute
    WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped ORDER BY attnum
"""
_GRANTEE = "CASE grantee WHEN 0 THEN 'PUBLIC' ELSE quote_ident(pg_get_userbyid(grantee)) END"
_OPTION = "CASE WHEN is_grantable THEN ' WITH GRANT OPTION' ELSE '' END"
# What an administrator has set on a table or a view, as statements, each with the column that it needs.
_SETTINGS = f"""
    WITH relation AS (SELECT *, ?::text AS name FROM pg_class WHERE oid = to_regclass(?)),
    columns AS (SELECT *, attname::text AS own FROM relation JOIN pg_attribute ON attrelid = oid AND NOT attisdropped)
    SELECT NULL, format('GRANT %s ON %s TO %s%s', privilege_type, name, {_GRANTEE}, {_OPTION})
    FROM relation, aclexplode(relacl) WHERE grantee <> relowner
    UNION ALL SELECT own, format('GRANT %s (%I) ON %s TO %s%s', privilege_type, own, name, {_GRANTEE}, {_OPTION})
    FROM columns, aclexplode(attacl)
    UNION ALL SELECT NULL, format(
        'COMMENT ON %s %s IS %L', CASE relkind WHEN 'v' THEN 'VIEW' ELSE 'TABLE' END, name,
        obj_description(oid, 'pg_class')
    ) FROM relation WHERE obj_description(oid, 'pg_class') IS NOT NULL
    UNION ALL SELECT own, format('COMMENT ON COLUMN %s.%I IS %L', name, own, col_description(oid, attnum))
    FROM columns WHERE col_description(oid, attnum) IS NOT NULL
    UNION ALL SELECT NULL, format('ALTER TABLE %s SET (%s)', name, array_to_string(reloptions, ', '))
    FROM relation WHERE reloptions IS NOT NULL
    UNION ALL SELECT NULL, format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', name) FROM relation WHERE relrowsecurity
    UNION ALL SELECT NULL, format('ALTER TABLE %s FORCE ROW LEVEL SECURITY', name)
    FROM relation WHERE relforcerowsecurity
    UNION ALL SELECT NULL, format('ALTER TABLE %s OWNER TO %I', name, pg_get_userbyid(relowner))
    FROM relation WHERE pg_get_userbyid(relowner) <> current_user
"""
_GRANTEES = (
    f"SELECT DISTINCT {_GRANTEE} FROM pg_class, aclexplode(relacl) WHERE oid = to_regclass(?) AND grantee <> relowner"
)
_PROBE = "ontoload_probe"


class PostgreSQLEditor(Editor):
    def create_view(self, name: str, select: str) -> None:
        super().create_view(name, select)
        if self.db.value("SELECT current_setting('server_version_num')::integer >= 150000"):
            self.run(self.statements.view_options(name))

    def set_view_aside(self, name: str) -> None:
        nulls = ", ".join(
            f"NULL::{kind} AS {quoted(column)}" for column, kind in self.db.execute(_COLUMNS, quoted(name))
        )
        self.db.execute(self._replacing(name, f"SELECT {nulls}"))

    def replace_view(self, name: str, select: str, *, is_shown: bool) -> None:
        """In place if columns are only added at its end. PostgreSQL can change no others."""
        self.db.execute(self.statements.create_view(_PROBE, select))
        old, new = (self.db.execute(_COLUMNS, quoted(view)) for view in (name, _PROBE))
        self.db.execute(f"DROP VIEW {_PROBE}")
        if new[: len(old)] == old:
            self.run([self._replacing(name, select)], is_shown=is_shown)
        else:
            self.protect("remake", name)
            self.keep_settings(name)
            self.drop_view(name)
            self.run([self.statements.create_view(name, select)])
            self.restore_settings()

    def drop_view(self, name: str) -> None:
        self.run([f"DROP VIEW {quoted(name)}"])

    def _replacing(self, name: str, select: str) -> str:
        """Options that the statement does not repeat would be lost."""
        options = self.db.value("SELECT reloptions FROM pg_class WHERE oid = to_regclass(?)", quoted(name))
        repeated = f" WITH ({', '.join(options)})" if options else ""
        return f"CREATE OR REPLACE VIEW {quoted(name)}{repeated} AS\n{select}"

    def columns(self, name: str) -> list[str]:
        return [column for column, _ in self.db.execute(_COLUMNS, quoted(name))]

    def rename_indexes(self, names: Mapping[str, str], definitions: Mapping[str, str]) -> None:
        present = {old: new for old, new in names.items() if self.db.has_index(old)}
        self.run(f"ALTER INDEX {quoted(old)} RENAME TO {quoted(new)}" for old, new in moves(present))

    def _read_settings(self, name: str) -> Settings:
        return [(column, sql) for column, sql in self.db.execute(_SETTINGS, quoted(name), quoted(name))]

    def _clearing(self, name: str) -> list[str]:
        grantees = self.db.execute(_GRANTEES, quoted(name))
        return [f"REVOKE ALL ON {quoted(name)} FROM {grantee}" for (grantee,) in grantees]

    def _key_referrers(self, table: Table) -> list[str]:
        return [holder for (holder,) in self.db.execute(_KEY_REFERRERS, quoted(table.name), quoted(table.key_index))]

    def drop_tables(self, names: Sequence[str]) -> None:
        self.run([f"DROP TABLE {', '.join(map(quoted, names))}"])

    def loosen(self, table: Table, columns: Sequence[tuple[Member, Member]]) -> None:
        changes = [f"{quoted(old.name)} DROP NOT NULL" for old, _ in columns if old.in_key]
        for old, new in columns:
            if (old.type, old.length) != (new.type, new.length):
                self.protect("retype", table.name, new.name)
                changes.append(f"{quoted(new.name)} TYPE {self.statements.type_of(new)} USING NULL")
        self._alter_columns(table, changes)

    def require(self, table: Table, columns: Sequence[Member]) -> None:
        self._alter_columns(table, [f"{quoted(member.name)} SET NOT NULL" for member in columns])

    def _alter_columns(self, table: Table, changes: Sequence[str]) -> None:
        self.run([f"ALTER TABLE {quoted(table.name)} " + ", ".join(f"ALTER COLUMN {change}" for change in changes)])

    def _dependents(self, harm: Harm, table: str, column: str | None, ours: list[str]) -> list[str]:
        names = []
        if harm != "rename":
            found = self.db.execute(_DEPENDENTS, ours, quoted(table), column, column is None)
            names += [name for is_rebuilt, name in found if harm != "retype" or not is_rebuilt]
        if harm in ("drop", "rename"):
            # The catalogue does not look inside a trigger's function, which would fail at the next load.
            names += [
                name
                for name, is_on_table, body in self.db.execute(_TRIGGERS, quoted(table))
                if (_mentions(body, table) or (column and is_on_table)) and _mentions(body, column or table)
            ]
        return names

    def _referrers(self, table: str, ours: list[str]) -> list[tuple[str, str]]:
        return [(holder, column) for holder, column in self.db.execute(_REFERRERS, quoted(table), ours)]


def _mentions(body: str, name: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", body, re.IGNORECASE) is not None
