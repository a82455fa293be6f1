"""What an administrator has set on a table or a view, carried over to the one that takes its place."""

from loader.store.database import Database, quoted
from loader.store.editing.editor import Settings

_GRANTEE = "CASE grantee WHEN 0 THEN 'PUBLIC' ELSE quote_ident(pg_get_userbyid(grantee)) END"
_OPTION = "CASE WHEN is_grantable THEN ' WITH GRANT OPTION' ELSE '' END"
# Statements, each with the column that it needs.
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


def read_settings(db: Database, name: str) -> Settings:
    return [(column, sql) for column, sql in db.execute(_SETTINGS, quoted(name), quoted(name))]


def revoking(db: Database, name: str) -> list[str]:
    return [f"REVOKE ALL ON {quoted(name)} FROM {grantee}" for (grantee,) in db.execute(_GRANTEES, quoted(name))]
