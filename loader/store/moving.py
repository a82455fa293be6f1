"""Giving stored sources the names that they have now."""

from collections import Counter
from collections.abc import Callable

from loader.store.database import Database
from loader.store.sources import FAMILY, erase, family


def move(db: Database, old: str, new: str) -> list[int]:
    """A file, or an archive and its members, in every snapshot and scope. Returns the ids of those that moved.

    Nothing moves if a source of the new name has objects of its own.
    """
    select = f"SELECT id, name, objects FROM ontoload_sources WHERE {FAMILY}"
    in_the_way = db.execute(select, *family(new))
    if any(objects for _, _, objects in in_the_way):
        return []
    erase(db, [row[0] for row in in_the_way])
    moved = [row[0] for row in db.execute(select, *family(old))]
    for table in ("ontoload_sources", "ontoload_authors"):
        rows = db.execute(f"SELECT id, name, origin FROM {table} WHERE {FAMILY}", *family(old))
        renamed = [(new + name.removeprefix(old), origin and new, row_id) for row_id, name, origin in rows]
        db.execute_many(f"UPDATE {table} SET name = ?, origin = ? WHERE id = ?", renamed)
    return moved


def update_names(db: Database, canonical_name: Callable[[str], str]) -> None:
    """Format 1 kept session ids and some secrets in names. Its sources are those that have no `read_at`.

    Where several come to share a name, the latest has it. The others are numbered, and keep their rows.
    """
    rows = db.execute(
        "SELECT id, name, snapshot, scope_id, origin, last_run FROM ontoload_sources WHERE read_at = 0"
        " ORDER BY last_run DESC, id"
    )
    stored = {name for row in rows for name in (row[1], row[4]) if name}
    names = {name: new for name in stored if (new := canonical_name(name)) != name}
    # URLs that one run read side by side are told apart by their tokens.
    together = Counter(
        (names[name], snapshot, scope, run) for _, name, snapshot, scope, _, run in rows if name in names
    )
    distinct = {new for (new, *_), count in together.items() if count > 1}
    names = {name: new for name, new in names.items() if new not in distinct}
    select = "SELECT name, snapshot, scope_id FROM ontoload_sources WHERE name"
    taken = set(map(tuple, db.among(select, set(names.values()))))
    for source_id, name, snapshot, scope, origin, _ in rows:
        new = str(names.get(name, name))
        if name in names and (new, snapshot, scope) in taken:
            # As a page that the latest no longer leads to, it is withdrawn when that is next read.
            new, origin = f"{new}!{source_id}", origin or name
        taken.add((new, snapshot, scope))
        if name in names or origin in names:
            update = "UPDATE ontoload_sources SET name = ?, origin = ? WHERE id = ?"
            db.execute(update, new, names.get(origin, origin), source_id)
    db.execute("UPDATE ontoload_sources SET read_at = 1 WHERE read_at = 0")
