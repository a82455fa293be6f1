"""The editor for each kind of database."""

from loader.store.database import Database
from loader.store.migration.editor import Editor
from loader.store.migration.postgresql import PostgreSQLEditor
from loader.store.migration.sqlite import SQLiteEditor


def editor_for(db: Database) -> Editor:
    return SQLiteEditor(db) if db.dialect == "sqlite" else PostgreSQLEditor(db)
