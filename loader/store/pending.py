"""A source that waits to be written: its claims, and those that they replace."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from loader.errors import SourceError
from loader.store import checks
from loader.store.cells import MEMBER, RAW, TARGET, VALUE, Cell, pack, unpack
from loader.store.history.authors import Author
from loader.store.layout import Table
from loader.store.loads import Outcome, Packed, SourceLoad
from loader.store.merge import Rank
from loader.store.packing import Packer
from loader.store.sources import Earlier, OldClaim, SourceKey, source_key, storable


@dataclass(slots=True, eq=False)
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

    def key(self, by_position: Mapping[int, "NewClaim"]) -> list[str]:
        """As `ontoload_identities` spells it. The objects that identify another come before it, so they have ids."""
        for cell in self.references:
            if cell[MEMBER] not in self.values and self.table.by_id[cell[MEMBER]].in_key:
                self.values[cell[MEMBER]] = str(by_position[cell[TARGET]].row_id)
        return [self.values[member.id] for member in self.table.key]

    def resolve(self, by_position: Mapping[int, "NewClaim"]) -> None:
        """Put its references among its cells, now that their targets have row ids."""
        self.add([(cell[MEMBER], str(by_position[cell[TARGET]].row_id), *cell[RAW:]) for cell in self.references])

    def add(self, cells: Sequence[Cell]) -> None:
        self.packed = pack([*self.cells, *cells])
        self.values = {cell[MEMBER]: cell[VALUE] for cell in reversed(cells)} | self.values


@dataclass(eq=False)
class Pending:
    load: SourceLoad
    key: SourceKey
    packed: Packed
    outcome: Outcome
    tables: Mapping[int, Table]  # by id
    earlier: list[Earlier] = field(default_factory=list)  # the loads that this one replaces
    old_claims: list[OldClaim] = field(default_factory=list)
    # What the guards compare it with: the same, or else its latest other snapshot.
    baseline: list[Earlier] = field(default_factory=list)
    baseline_claims: list[OldClaim] = field(default_factory=list)
    lost: frozenset[int] = frozenset()  # the members that have drifted
    usual_ending: str | None = None  # of its last load, where this one ends early and yet lacks nothing

    @cached_property
    def claims(self) -> list[NewClaim]:
        """A sheet of new objects is stored without them."""
        tables, packed = self.tables, self.packed.sheet.claims() if self.packed.sheet else self.packed.claims
        return [
            # A reference's value joins the others later, and a batch that is refused is prepared again.
            NewClaim(
                tables[class_id], key, position, is_record, table, row, cells, links, dict(values) if links else values
            )
            for class_id, key, position, is_record, table, row, cells, links, values in packed
        ]

    @property
    def key_hashes(self) -> list[bytes]:
        """Of the claims as they came."""
        return self.packed.sheet.key_hashes if self.packed.sheet else [claim.key_hash for claim in self.claims]

    @property
    def author(self) -> Author:
        return Author(*self.key, self.load.origin and storable(self.load.origin))

    @property
    def is_replacing(self) -> bool:
        """Whether it is compared with the load that it replaces, rather than with another snapshot."""
        return all(load.snapshot == self.key[1] for load in self.baseline)

    def rank(self, run: int) -> Rank:
        """Content that has not changed keeps its standing, whatever else has. New content never stands lower."""
        load = self.load
        same = [one.changed_run for one in self.earlier if one.content_hash == load.content_hash and not load.is_back]
        runs = same or [load.resumed_run or run, *(one.changed_run for one in self.earlier)]
        return Rank(load.priority, max(runs), *self.key)

    def keeps_rank(self, run: int) -> bool:
        rank = self.rank(run)
        return all((load.priority, load.changed_run) <= rank[:2] for load in self.earlier)


def prepare_source(load: SourceLoad, packer: Packer, *, strict: bool) -> Pending:
    """All that needs no database."""
    packed = _packed(load, packer)
    outcome = Outcome(packed.failure or (checks.strictness(load.extraction, packed.contradicted) if strict else None))
    if not outcome.failure:
        outcome.notices = [*packed.contradicted, *packed.rounded]
    tables = {binding.table.id: binding.table for binding in packer.bindings.values()}
    return Pending(load, source_key(load.name, load.snapshot), packed, outcome, tables)


def _packed(load: SourceLoad, packer: Packer) -> Packed:
    if load.packed and load.packed.stamp == packer.stamp:
        return load.packed
    try:
        return packer(load.name, load.snapshot, load.reread() if load.reread else load.extraction)
    except SourceError as error:
        return Packed(packer.stamp, {}, failure=error.message)
