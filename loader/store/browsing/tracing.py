"""From a stored value back to the records that gave it."""

from collections.abc import Sequence
from datetime import date, time
from decimal import Decimal
from typing import NamedTuple

from loader.store.browsing.reader import Reader
from loader.store.cells import COLUMN, EVIDENCE, KEPT, MEMBER, RAW, ROW, TABLE, VALUE, Cell, unpack
from loader.store.database import quoted
from loader.store.layout import Member, Table
from loader.store.merge import Rank


class Origin(NamedTuple):
    """What one record said of a value. `digest` is that of the page as it was last loaded."""

    value: str
    raw: str
    evidence: str
    source: str
    snapshot: str | None
    table: str
    row: int | None
    column: int | None
    record: int | None
    digest: str | None
    stored: bool  # whether the row holds this value
    kept: bool  # from an earlier load, since the last one could not read it


class StoredClaim(NamedTuple):
    rank: Rank
    source_id: int
    position: int
    page_table: str
    page_row: int | None
    digest: str | None
    cells: list[Cell]


def traced(reader: Reader, table: Table, member: Member, row_id: int) -> list[tuple[Origin, StoredClaim]]:
    """The winner first, then those that agree with it, then the others; each by rank, as `merge` has them."""
    held, claims = _held(reader, table, member, row_id), _claims(reader, table, row_id)
    # A unit counts only from a record that gave the amount which was kept.
    amount = table.by_name.get(member.unit_of or "")
    amounts = _held(reader, table, amount, row_id) if amount else []
    ranked = []
    for claim in claims:
        has_amount = any(
            cell[MEMBER] == amount.id and _is_among(amount, cell[VALUE], amounts) for cell in claim.cells if amount
        )
        for cell in (one for one in claim.cells if one[MEMBER] == member.id):
            is_kept = len(cell) > KEPT
            run, position = cell[KEPT] if is_kept else (claim.rank.changed_run, claim.position)
            origin = origin_of(claim, cell, stored=_is_among(member, cell[VALUE], held))
            rank = origin.stored, has_amount, claim.rank._replace(changed_run=run), claim.source_id, position
            ranked.append((rank, origin, claim))
    ranked.sort(key=lambda one: one[0], reverse=True)
    return [(origin, claim) for _, origin, claim in ranked]


def origin_of(claim: StoredClaim, cell: Cell, *, stored: bool) -> Origin:
    return Origin(
        value=cell[VALUE],
        raw=cell[RAW],
        evidence=cell[EVIDENCE],
        source=claim.rank.name,
        snapshot=claim.rank.snapshot or None,
        table=(len(cell) > TABLE and cell[TABLE]) or claim.page_table,
        row=cell[ROW],
        column=cell[COLUMN],
        record=claim.page_row,
        digest=claim.digest,
        stored=stored,
        kept=len(cell) > KEPT,
    )


def _claims(reader: Reader, table: Table, row_id: int) -> list[StoredClaim]:
    rows = reader.execute(
        "SELECT c.cells, c.source_id, c.position, c.page_table, c.page_row, s.content_hash,"
        f" {', '.join(f's.{name}' for name in Rank._fields)}"
        " FROM ontoload_claims c JOIN ontoload_sources s ON s.id = c.source_id"
        f" WHERE c.row_id = {int(row_id)} AND c.class_id = {table.id}"
    )
    return [
        StoredClaim(Rank(*rank), source_id, position, page_table, page_row, digest, unpack(cells))
        for cells, source_id, position, page_table, page_row, digest, *rank in rows
    ]


def _held(reader: Reader, table: Table, member: Member, row_id: int) -> list[object]:
    name, owner, column = table.place_of(member)
    rows = reader.execute(f"SELECT {quoted(column)} FROM {quoted(name)} WHERE {quoted(owner)} = {int(row_id)}")
    return [value for (value,) in rows]


def _is_among(member: Member, canonical: str, held: Sequence[object]) -> bool:
    return any(_is_same(member, canonical, value) for value in held)


def _is_same(member: Member, canonical: str, value: object) -> bool:
    """`value` is as either database gives it."""
    if member.type == "boolean":
        return value == (canonical == "true")
    if isinstance(value, float):
        return value == float(canonical)
    if isinstance(value, int | Decimal):
        return value == Decimal(canonical)
    return canonical == (value.isoformat() if isinstance(value, date | time) else value)
