"""Updating the record of sources, and their rejects, after a migration."""

import json

from loader.store.cells import to_json
from loader.store.database import Database
from loader.store.layout import Layout
from loader.store.names import column_name, fitted, snake
from loader.store.planning import Plan
from loader.store.sources import erase


def expire_sources(db: Database, before: Layout, after: Layout) -> None:
    """A source of a changed class must be read again by its next load, even under the schema that it last had."""
    members = {table.id: table.members for table in after.values()}
    changed = {table.id for table in before.values() if table.members != members.get(table.id)}
    for scope, listed in db.execute("SELECT id, classes FROM ontoload_scopes"):
        if changed.isdisjoint(classes := json.loads(listed)):
            continue
        if left := [class_id for class_id in classes if class_id in members]:
            db.execute("UPDATE ontoload_scopes SET classes = ? WHERE id = ?", to_json(left), scope)
            db.execute("UPDATE ontoload_sources SET settings_hash = NULL WHERE scope_id = ?", scope)
        else:
            erase(db, [row[0] for row in db.execute("SELECT id FROM ontoload_sources WHERE scope_id = ?", scope)])
            db.execute("DELETE FROM ontoload_scopes WHERE id = ?", scope)


def rename_rejects(db: Database, before: Layout, after: Layout, planned: Plan) -> None:
    """Rejects name their attribute as the schema does. Call this before the migration adds its own."""
    names = {
        after[part.table.name].by_name[member.name].id: name
        for part in planned.values()
        for name, member in part.members.items()
    }
    tables = {table.id: table for table in before.values()}
    updates = []
    for source, position, class_id, attribute in db.execute(
        "SELECT source_id, position, class_id, attribute FROM ontoload_refusals"
        " WHERE class_id IS NOT NULL AND attribute IS NOT NULL"
    ):
        forms = (fitted(form, db.dialect) for form in (column_name(attribute), f"{snake(attribute)}_id"))
        member = next(filter(None, map(tables[class_id].by_name.get, forms)), None)
        if member and names.get(member.id, attribute) != attribute:
            updates.append((names[member.id], source, position))
    db.execute_many("UPDATE ontoload_refusals SET attribute = ? WHERE source_id = ? AND position = ?", updates)
