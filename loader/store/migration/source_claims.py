"""One source's stored claims, restated for the new tables as a load would state them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from loader.store.cells import COLUMN, MEMBER, RAW, ROW, TARGET, VALUE, Cell, is_inverse, unpack
from loader.store.database import Database
from loader.store.hashing import content_hash, key_hash
from loader.store.layout import Layout, Member, Table
from loader.store.migration.conversion import convert
from loader.store.namesakes import HASH_BYTES, Namesakes, Spelling, numbered


class Source(NamedTuple):
    id: int
    name: str
    snapshot: str


@dataclass(frozen=True)
class Change:
    """What the new layout means for claims. Classes and members keep their ids."""

    layout: Layout
    tables: Mapping[int, Table]  # by id
    retyped: Mapping[int, Member]  # as they were, by id
    rehashed: frozenset[int]  # the classes whose objects are now known by other hashes
    namesakes: defaultdict[bytes, Namesakes] = field(default_factory=lambda: defaultdict(Namesakes))  # by new hash


@dataclass(eq=False)
class Stored:
    """A claim. `row_id` is the one from before the migration."""

    position: int
    table: Table
    row_id: int
    is_record: bool
    page_table: str
    page_row: int | None
    cells: list[Cell]  # without the references
    references: list[tuple[Cell, "Stored"]] = field(default_factory=list)
    key_hash: bytes | None = None
    lacks: Member | None = None  # the part of its identity without which it is lost


class Refusal(NamedTuple):
    claim: Stored
    member: Member
    raw: str
    row: int | None
    column: int | None
    whole: bool


class Restatement:
    def __init__(self, db: Database, change: Change, source: Source) -> None:
        self._db = db
        self._change = change
        self._source = source
        self._occurrences: Counter[bytes] = Counter()
        self._visited: set[Stored] = set()
        self.refusals: list[Refusal] = []
        self.claims = self._read()
        self._separate_owned()
        self._look_up_hashes()
        for claim in self.claims:
            self._hash(claim)
        for claim in self.claims:
            if claim.lacks:
                raw = " | ".join(cell[RAW] for cell in claim.cells)
                self.refusals.append(Refusal(claim, claim.lacks, raw, claim.page_row, None, whole=True))
        self.claims = [claim for claim in self.claims if not claim.lacks]

    def _read(self) -> list[Stored]:
        rows = self._db.execute(
            "SELECT position, class_id, row_id, is_record, page_table, page_row, cells FROM ontoload_claims"
            " WHERE source_id = ? ORDER BY position",
            self._source.id,
        )
        claims = {
            position: Stored(
                position, self._change.tables[class_id], row_id, bool(is_record), table, row, unpack(cells)
            )
            for position, class_id, row_id, is_record, table, row, cells in rows
        }
        for claim in claims.values():
            members = claim.table.by_id
            cells = [cell for cell in claim.cells if cell[MEMBER] in members]
            claim.references = [(cell, claims[cell[TARGET]]) for cell in cells if members[cell[MEMBER]].target]
            claim.cells = self._convert(claim, [cell for cell in cells if not members[cell[MEMBER]].target])
        return list(claims.values())

    def _convert(self, claim: Stored, cells: list[Cell]) -> list[Cell]:
        converted: list[Cell] = []
        refused = set()
        for cell in cells:
            value, member = cell[VALUE], claim.table.by_id[cell[MEMBER]]
            if old := self._change.retyped.get(member.id):
                value = convert(value, old, member, rounds_decimals=self._db.rounds_decimals)
            if value is None:
                self.refusals.append(Refusal(claim, member, cell[RAW], cell[ROW], cell[COLUMN], whole=False))
                refused.add(member.id)
            else:
                converted.append([member.id, value, *cell[RAW:]])
        units = {unit for amount, unit in claim.table.units if amount in refused and not claim.table.by_id[unit].in_key}
        return [cell for cell in converted if cell[MEMBER] not in units]

    def _owns(self, holder: Table, member: Member) -> bool:
        """Whether an object that is reached through the inverse of this reference belongs to its target."""
        forward = self._change.layout[str(member.target)].by_name.get(member.mirror or "")
        return not member.collection and (member.in_key or not holder.key) and not (forward and forward.in_key)

    def _owners(self, claim: Stored) -> list[tuple[Cell, Stored]]:
        return [
            (cell, target)
            for cell, target in claim.references
            if is_inverse(cell) and self._owns(claim.table, claim.table.by_id[cell[MEMBER]])
        ]

    def _separate_owned(self) -> None:
        """A related object that several records shared becomes one for each, if it now belongs to its record."""
        order = {claim: (claim.position, 0) for claim in self.claims}
        for claim in self.claims:
            owners = self._owners(claim) if claim.table.id in self._change.rehashed and not claim.is_record else []
            if len(owners) < 2:
                continue
            shared = [reference for reference in claim.references if reference not in owners]
            claim.references = [*shared, owners[0]]
            order[claim] = (owners[0][1].position, 1)
            for cell, owner in owners[1:]:
                own = replace(claim, references=[*shared, (cell, owner)])
                owner.references = [(link, own if to is claim else to) for link, to in owner.references]
                order[own] = (owner.position, 1)
        if len(order) > len(self.claims):
            # Each goes after its record, since the later claim wins.
            self.claims = sorted(order, key=order.__getitem__)
            for position, claim in enumerate(self.claims):
                claim.position = position

    def _look_up_hashes(self) -> None:
        """Those that stay as they are, and on which new ones depend."""
        wanted = defaultdict(list)
        for claim in self.claims:
            for _, target in claim.references if claim.table.id in self._change.rehashed else ():
                if target.table.id not in self._change.rehashed:
                    wanted[target.table.id].append(target)
        select = "SELECT row_id, key_hash FROM ontoload_identities WHERE class_id = ? AND row_id"
        for class_id, targets in wanted.items():
            hashes = {row[0]: row[1] for row in self._db.among(select, {to.row_id for to in targets}, class_id)}
            for target in targets:
                target.key_hash = hashes[target.row_id]

    def _hash(self, claim: Stored) -> bytes | None:
        table = claim.table
        if table.id not in self._change.rehashed or claim in self._visited:
            return claim.key_hash
        self._visited.add(claim)
        # A record that came before its owner was known without it.
        owners = [pair for pair in self._owners(claim) if not claim.is_record or pair[1].position < claim.position][:1]
        parts = [*self._identifying(claim), *owners]
        targets = [(cell[MEMBER], known[:HASH_BYTES]) for cell, target in parts if (known := self._hash(target))]
        found: bytes | Member
        if table.key:
            found = key_hash(table, {cell[MEMBER]: cell[VALUE] for cell in reversed(claim.cells)}, targets)
        elif owners and owners[0][1].lacks and not claim.is_record:
            found = table.by_id[owners[0][0][MEMBER]]
        else:
            counted = self._occurrences if claim.is_record or owners else None
            found = content_hash(table, self._source[1:], claim.cells, targets, counted)
        if table.key and isinstance(found, bytes):
            found = numbered(found, self._change.namesakes[found].place(self._spelling(claim)))
        claim.key_hash, claim.lacks = (None, found) if isinstance(found, Member) else (found, None)
        return claim.key_hash

    def _spelling(self, claim: Stored) -> Spelling:
        texts = {cell[MEMBER]: cell[VALUE] for cell in reversed(claim.cells)}
        targets = {cell[MEMBER]: target.key_hash for cell, target in reversed(claim.references)}
        key = claim.table.key
        return tuple(texts[member.id] if member.type == "text" else (targets.get(member.id),) for member in key)

    def _identifying(self, claim: Stored) -> Iterator[tuple[Cell, Stored]]:
        """Its references in the key; or with no key, those that it made itself, to objects that it does not own."""
        for cell, target in claim.references:
            member = claim.table.by_id[cell[MEMBER]]
            back = target.table.by_name.get(member.mirror or "")
            if member.in_key or not (claim.table.key or is_inverse(cell) or (back and self._owns(target.table, back))):
                yield cell, target
