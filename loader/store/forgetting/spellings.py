"""Taking out of `ontoload_identities` the spellings that only forgotten sources had."""

from collections.abc import Collection, Iterable

import orjson

from loader.store.cells import MEMBER, VALUE, to_json
from loader.store.database import Database
from loader.store.derive import read_claims
from loader.store.history.journal import Said
from loader.store.identities import FORGOTTEN
from loader.store.layout import Table

_OWN = "row_id = ontoload_identities.row_id AND class_id = ontoload_identities.class_id"


def respell(db: Database, table: Table, ids: Collection[int]) -> set[int]:
    """An object that other sources still give is spelt as they spell it. Returns the ids of those."""
    claims = read_claims(db, table, ids) if table.key else {}
    select = "SELECT row_id, spelling, variants FROM ontoload_identities WHERE class_id = ? AND row_id"
    updates = []
    for row_id, spelling, variants in db.among(select, claims, table.id):
        said = _keys(table, claims[row_id], orjson.loads(spelling))
        standing = [key for key in (orjson.loads(spelling), *orjson.loads(variants or "[]")) if key in said]
        first, *later = standing or said
        updates.append((to_json(first), variants and to_json(later), table.id, row_id))
    update = "UPDATE ontoload_identities SET spelling = ?, variants = ? WHERE class_id = ? AND row_id = ?"
    db.execute_many(update, updates)
    return set(claims)


def blank_withdrawn(db: Database, table: Table, ids: Collection[int]) -> None:
    """Those of these objects that no source gives now, and of any that history does not say who had given."""
    blank = (
        "UPDATE ontoload_identities SET spelling = ?, variants = CASE WHEN variants IS NOT NULL THEN '[]' END"
        f" WHERE class_id = ? AND spelling <> '' AND NOT EXISTS (SELECT 1 FROM ontoload_claims WHERE {_OWN})"
    )
    if table.key:
        db.among(f"{blank} AND row_id", ids, FORGOTTEN, table.id)
        in_history = f"SELECT 1 FROM ontoload_changes WHERE {_OWN} AND change = 'withdrawn'"
        db.execute(f"{blank} AND NOT EXISTS ({in_history})", FORGOTTEN, table.id)


def _keys(table: Table, claims: Iterable[Said], stored: list[str]) -> list[list[str]]:
    keys = []
    for _, cells in claims:
        values = {cell[MEMBER]: cell[VALUE] for cell in reversed(cells)}
        if all(member.id in values for member in table.key if not member.target):
            keys.append([part if m.target else values[m.id] for m, part in zip(table.key, stored, strict=True)])
    return keys or [stored]
