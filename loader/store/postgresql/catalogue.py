"""What an administrator has set up around the loader's tables in PostgreSQL: publications, policies, other schemas."""

from collections.abc import Collection

from loader.store.database import Database, quoted

IN_SCHEMA = "relnamespace = to_regnamespace(quote_ident(current_schema()))"
_UNIDENTIFIED = f"""
    SELECT relname::text FROM pg_class c
    WHERE {IN_SCHEMA} AND relkind = 'r' AND relreplident = 'd' AND pg_has_role(relowner, 'USAGE')
      AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisprimary) AND relname
"""
# For each table, the commands that reach every row: a policy allows all, and none restricts.
_POLICED = f"""
    SELECT relname::text, array(
        SELECT command FROM unnest(ARRAY['r', 'w', 'd']) command
        JOIN pg_policy ON polrelid = c.oid AND polcmd::text IN (command, '*')
        CROSS JOIN LATERAL (SELECT pg_get_expr(polqual, polrelid) = 'true') AS policy (allows_all)
        WHERE EXISTS (SELECT FROM unnest(polroles) role WHERE role = 0 OR pg_has_role(role, 'USAGE'))
        GROUP BY command
        HAVING bool_or(polpermissive AND allows_all) AND bool_and(polpermissive OR allows_all IS NOT false)
    )
    FROM pg_class c WHERE {IN_SCHEMA} AND relrowsecurity AND row_security_active(oid)
"""
_NEIGHBOURS = """
    SELECT relname::text FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
    WHERE relkind = 'r' AND relname >= 'ontoload_' AND relname < 'ontoload`' AND nspname::text = ANY(?)
      AND to_regclass(quote_ident(nspname) || '.ontoload_format') IS NOT NULL
"""


def give_replica_identity(db: Database, tables: Collection[str]) -> None:
    """A published table with no primary key refuses updates and deletes, unless whole rows identify its rows."""
    for (table,) in db.among(_UNIDENTIFIED, tables):
        db.execute(f"ALTER TABLE {quoted(table)} REPLICA IDENTITY FULL")


def policed_tables(db: Database) -> dict[str, set[str]]:
    """Those whose row-level security binds this role, and which of r(ead), w(rite) and d(elete) reach every row."""
    return {table: set(commands) for table, commands in db.execute(_POLICED)}


def neighbouring_bookkeeping(db: Database, schemas: list[str]) -> set[str]:
    """The names of the loader's bookkeeping tables in other schemas."""
    return {name for (name,) in db.execute(_NEIGHBOURS, schemas)}


def found_elsewhere(db: Database, names: Collection[str]) -> bool:
    """Whether the search path takes any of these names to a table outside the current schema."""
    return bool(
        db.value(
            "SELECT 1 FROM unnest(?::text[]) name JOIN pg_class ON oid = to_regclass(quote_ident(name))"
            f" WHERE NOT {IN_SCHEMA} LIMIT 1",
            list(names),
        )
    )
