"""A source that waits to be written: its claims, those that they replace, and what it would lose."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from loader.errors import SourceError
from loader.store import checks
from loader.store.binding import Bindings
from loader.store.cells import MEMBER, RAW, VALUE, Cell, pack, unpack
from loader.store.layout import Table
from loader.store.loads import Outcome, Packed, SourceLoad
from loader.store.merge import Rank
from loader.store.packing import Packer
from loader.store.sources import Earlier, SourceKey, source_key


@dataclass(slots=True)
class NewClaim:
    """A PackedClaim, with its table and its row."""

    table: Table
    key_hash: bytes
    position: int
    is_record: bool
    page_table: str
    page_row: int | None
    packed: str
    references: Sequence[Cell]
    values: dict[int, str]
    row_id: int = 0

    @property
    def cells(self) -> list[Cell]:
        """Most claims are the only one on a new object, and are never unpacked."""
        return unpack(self.packed)

    def resolve(self, row_ids: Mapping[bytes, int]) -> None:
        """Put its references among its cells, now that their targets have row ids."""
        cells: list[Cell] = [(cell[MEMBER], str(row_ids[cell[VALUE]]), *cell[RAW:]) for cell in self.references]
        self.packed = pack([*self.cells, *cells])
        self.values = {cell[MEMBER]: cell[VALUE] for cell in reversed(cells)} | self.values


class OldClaim(NamedTuple):
    class_id: int
    row_id: int
    is_record: bool
    cells: str  # packed


@dataclass
class Pending:
    load: SourceLoad
    key: SourceKey
    packed: Packed
    outcome: Outcome
    claims: list[NewClaim]
    earlier: list[Earlier] = field(default_factory=list)
    old_claims: list[OldClaim] = field(default_factory=list)

    def rank(self, run: int) -> Rank:
        """Content that has not changed keeps its standing, whatever else has."""
        same = [load.changed_run for load in self.earlier if load.content_hash == self.load.content_hash]
        return Rank(self.load.priority, max(same, default=self.load.resumed_run or run), *self.key)

    def keeps_rank(self, run: int) -> bool:
        rank = self.rank(run)
        return all((load.priority, load.changed_run) <= rank[:2] for load in self.earlier)

    def losses(self, bindings: Bindings, row_ids: Mapping[bytes, int]) -> tuple[int, int]:
        """How many objects its records gave at the last load, and how many of those it no longer gives."""
        had = {(claim.class_id, claim.row_id) for claim in self.old_claims if claim.is_record}
        if not had:
            return 0, 0
        # With no key an edited record is a new one, so only a fall in their number is a loss.
        keyless = {binding.table.id for binding in bindings.values() if not binding.table.key}
        fall = Counter(class_id for class_id, _ in had if class_id in keyless)
        fall -= Counter(claim.table.id for claim in self.claims if claim.is_record)
        kept = {(claim.table.id, row_ids.get(claim.key_hash)) for claim in self.claims}
        gone = sum(class_id not in keyless for class_id, _ in had - kept)
        return len(had), fall.total() + max(0, gone - self.load.extraction.rekeyed)


def prepare_source(load: SourceLoad, packer: Packer, *, strict: bool) -> Pending:
    """All that needs no database."""
    packed = _packed(load, packer)
    outcome = Outcome(packed.failure or (checks.strictness(load.extraction, packed.contradicted) if strict else None))
    if not outcome.failure:
        outcome.notices = [*packed.contradicted, *packed.rounded]
    tables = {binding.table.id: binding.table for binding in packer.bindings.values()}
    claims = [
        NewClaim(tables[class_id], key_hash, position, is_record, table, row, cells, references, values)
        for class_id, key_hash, position, is_record, table, row, cells, references, values in packed.claims
    ]
    return Pending(load, source_key(load.name, load.snapshot), packed, outcome, claims)


def _packed(load: SourceLoad, packer: Packer) -> Packed:
    if load.packed and load.packed.stamp == packer.stamp:
        return load.packed
    try:
        return packer(load.name, load.snapshot, load.reread() if load.reread else load.extraction)
    except SourceError as error:
        return Packed(packer.stamp, {}, failure=error.message)
