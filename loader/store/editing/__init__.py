"""Changing the shape of the user's tables, for a load or a migration. Each kind of database has its editor."""

from loader.store.database import Database
from loader.store.editing.editor import Editor
from loader.store.editing.postgresql import PostgreSQLEditor
from loader.store.editing.sqlite import SQLiteEditor


def editor_for(db: Database) -> Editor:
    return SQLiteEditor(db) if db.dialect == "sqlite" else PostgreSQLEditor(db)
