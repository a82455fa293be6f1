"""What the claims hold of a class or a member. Its table may say otherwise, since a user can edit or empty that."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from loader.store.binding import Bindings
from loader.store.cells import unpack
from loader.store.database import Database, quoted
from loader.store.layout import Member, Table
from loader.store.merge import Rank, merge

_CHUNK = 10_000  # objects in memory at once


def has_claims(db: Database, table: Table) -> bool:
    return bool(db.value("SELECT 1 FROM ontoload_claims WHERE class_id = ? LIMIT 1", table.id))


def claimed_ids(db: Database, table: Table) -> set[int]:
    return {row[0] for row in db.execute("SELECT DISTINCT row_id FROM ontoload_claims WHERE class_id = ?", table.id)}


def is_claimed(db: Database, table: Table, member: Member) -> bool:
    """Whether any source gives a value of it. The packed text tells, far sooner than unpacking would."""
    first, later = f'[[{member.id},"%', f'%],[{member.id},"%'
    select = "SELECT 1 FROM ontoload_claims WHERE class_id = ? AND (cells LIKE ? OR cells LIKE ?) LIMIT 1"
    return bool(db.value(select, table.id, first, later))


def claimed_values(db: Database, table: Table, member: Member) -> Iterator[Any]:
    """For each object that has one, the member's value. A collection's is a list."""
    alone = Table(table.name, (replace(member, in_key=False),))
    ids = sorted(claimed_ids(db, table))
    select = (
        f"SELECT row_id, cells, {', '.join(f's.{field}' for field in Rank._fields)}, position"
        " FROM ontoload_claims JOIN ontoload_sources s ON s.id = source_id WHERE class_id = ? AND row_id"
    )
    for start in range(0, len(ids), _CHUNK):
        claims = defaultdict(list)
        for row in sorted(db.among(select, ids[start : start + _CHUNK], table.id), key=lambda row: tuple(row[2:])):
            claims[row[0]].append(unpack(row[1]))
        for own in claims.values():
            if (value := merge(alone, own, ()).values.get(member.id)) is not None:
                yield value


def count_claimed(db: Database, table: Table, member: Member) -> int:
    return sum(len(value) if member.collection else 1 for value in claimed_values(db, table, member))


def unclaimed(table: Table, holder: str, column: str) -> str:
    """SQL for the rows of `holder` whose `column` has the id of a row that a user added to the table by hand."""
    claim = f"SELECT 1 FROM ontoload_claims WHERE class_id = {table.id} AND row_id = mine.{quoted(column)}"
    return f"FROM {quoted(holder)} mine WHERE NOT EXISTS ({claim})"


def has_values(db: Database, bindings: Bindings, entity: str, name: str) -> bool:
    """Whether any source gives a value of what the schema calls so, on whichever side it is stored."""
    binding = bindings[entity]
    if name in binding.attributes:
        table, member = binding.table, binding.table.by_id[binding.attributes[name][0]]
    elif (link := binding.links[name]).forward:
        table, member = binding.table, link.forward
    elif link.back:
        table, member = bindings[link.target].table, link.back
    else:
        return False
    return is_claimed(db, table, member)
