"""Opening the kind of database that an address names. Each driver is imported only if it is needed."""

from loader.errors import DatabaseError
from loader.store.address import postgresql_url, redact
from loader.store.database import Database, Mode


def connect(db: str, db_schema: str | None, mode: Mode) -> Database:
    if url := postgresql_url(db):
        from loader.store.postgresql import PostgreSQL

        return PostgreSQL(db, url, db_schema, mode)
    if db_schema is not None:
        raise DatabaseError("SQLite has no schemas. Leave out --db-schema, or give --db a PostgreSQL URL.", redact(db))
    from loader.store.sqlite import SQLite

    return SQLite(db, mode)
