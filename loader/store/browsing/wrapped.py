"""What a database holds of the sources that wrappers have read, from which a wrapper can be learnt again."""

import json
from typing import NamedTuple

from loader.errors import UsageError
from loader.model import Model, Relationship
from loader.store.address import redact
from loader.store.browsing import Browser
from loader.store.cells import MEMBER, RAW, VALUE, unpack
from loader.store.checks import WRAPPER
from loader.store.database import dialect_of
from loader.store.planning import plan
from loader.store.queries import all_rows

StoredRecord = dict[str, list[str]]  # by attribute. A related object stands as the text that named it.


class WrappedSource(NamedTuple):
    id: int
    name: str
    wrappers: tuple[str, ...]  # that read it at its last good load
    failed: bool  # its latest load did, or drifted


def wrapped_sources(db: str, *, db_schema: str | None = None) -> list[WrappedSource]:
    """Each once, as of its latest snapshot."""
    if not Browser(db, db_schema).sources():
        raise UsageError("no source is loaded in this database; check --db", redact(db))
    # Only a failure or a drift leaves a message.
    select = "SELECT id, name, column_headers, message, loaded_run FROM ontoload_sources ORDER BY last_run"
    rows = all_rows(db, db_schema, select)
    failed = {name: message is not None for _, name, _, message, _ in rows}
    latest: dict[str, WrappedSource] = {}
    for source_id, name, headers, _, _ in sorted((row for row in rows if row[4] is not None), key=lambda row: row[4]):
        keys = json.loads(headers or "{}")
        wrappers = tuple(key.removeprefix(WRAPPER) for key in keys if key.startswith(WRAPPER))
        latest[name] = WrappedSource(source_id, name, wrappers, failed[name])
    return sorted(latest.values(), key=lambda source: source.name)


def stored_records(
    db: str, source: WrappedSource, model: Model, entity: str, *, db_schema: str | None = None
) -> list[StoredRecord]:
    """What one source said of the records of one class, in its order."""
    part = plan(model, dialect_of(db), {})[entity]
    by_column = {member.name: name for name, member in part.members.items()}
    classes = {
        name: int(class_id) for name, class_id in all_rows(db, db_schema, "SELECT table_name, id FROM ontoload_classes")
    }
    if part.table.name not in classes:
        return []
    of_class = f"class_id = {classes[part.table.name]}"
    columns = {
        row[0]: row[1] for row in all_rows(db, db_schema, f"SELECT id, name FROM ontoload_members WHERE {of_class}")
    }
    where = f"source_id = {int(source.id)} AND {of_class} ORDER BY position"
    rows = all_rows(db, db_schema, f"SELECT cells, is_record FROM ontoload_claims WHERE {where}")
    claims = [cells for cells, is_record in rows if is_record]
    records = []
    for cells in claims:
        record: StoredRecord = {}
        for cell in unpack(cells):
            if name := by_column.get(columns.get(cell[MEMBER], "")):
                is_reference = isinstance(part.entity.members[name], Relationship)
                record.setdefault(name, []).append(cell[RAW if is_reference else VALUE])
        records.append(record)
    return records
