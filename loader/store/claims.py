"""From one source's objects to its claims: one for each record, and one for each object that a record refers to.

Nothing here touches the database, so it runs before the write lock is taken.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from loader.errors import SourceError
from loader.objects import SemanticObject
from loader.store.binding import Binding, Bindings, Link
from loader.store.cells import COLUMN, MEMBER, RAW, TABLE, Cell
from loader.store.hashing import content_hash, key_hash
from loader.store.layout import Member


class Reference(NamedTuple):
    member: Member
    target: "Claim"
    inverse: bool  # the page said it from the target's side


@dataclass(slots=True, eq=False)
class Claim:
    binding: Binding
    is_record: bool  # or else only referred to
    page_table: str
    page_row: int | None
    cells: list[Cell]
    values: dict[int, str]  # by member id; of a collection, its last
    unmapped: tuple[tuple[str, str], ...]
    references: list[Reference]
    key_hash: bytes = b""
    position: int = 0  # within its source, the greater wins

    def label(self) -> Cell:
        """The cell that best stands for the object."""
        naming = self.binding.attributes.get(self.binding.entity.naming or "")
        wanted = [*(naming[:1] if naming else ()), *(member.id for member in self.binding.table.key)]
        named = (cell for member_id in wanted for cell in self.cells if cell[MEMBER] == member_id)
        return next(named, self.cells[0] if self.cells else (0, "", "", "relationship", self.page_row, None))

    def key_texts(self) -> tuple[str, ...]:
        """The texts in its key, and in the keys of the objects that identify it."""
        texts: list[str] = []
        for member in self.binding.table.key:
            if member.target:
                texts += next(to for own, to, _ in self.references if own.id == member.id).key_texts()
            elif member.type == "text":
                texts.append(self.values[member.id])
        return tuple(texts)

    def label_table(self) -> str:
        return next(iter(self.label()[TABLE:]), self.page_table)

    def reference_cells(self) -> list[Cell]:
        """With each target's key hash, until it has a row id. A reference was read where its target's name was."""
        return [
            (member.id, to.key_hash, *to.label()[RAW : COLUMN + 1], None, to.label_table(), to.position, inverse)
            for member, to, inverse in self.references
        ]


def make_claims(bindings: Bindings, source: tuple[str, str], objects: Sequence[SemanticObject]) -> list[Claim]:
    """Raises SourceError if an object cannot be stored."""
    if any(record.links for record in objects):
        maker = _Maker(bindings, source, {id(record) for record in objects})
        for record in objects:
            maker.claim(record, bindings[record.entity])
        return maker.claims
    # Where no record refers to anything, nothing need be remembered.
    hash_of = _Maker(bindings, source, set()).hash
    claims = [_claim(record, bindings[record.entity], True) for record in objects]
    for position, claim in enumerate(claims):
        claim.key_hash, claim.position = hash_of(claim, None), position
    return claims


@dataclass
class _Maker:
    bindings: Bindings
    source: tuple[str, str]
    records: set[int]
    claims: list[Claim] = field(default_factory=list)
    made: dict[tuple[int, int, Claim | None], Claim] = field(default_factory=dict)
    positions: Iterator[int] = field(default_factory=count)
    occurrences: Counter[bytes] = field(default_factory=Counter)

    def claim(self, found: SemanticObject, binding: Binding, owner: Reference | None = None) -> Claim:
        """An object of a subclass counts as one of the relationship's own target, whose table the link leads to."""
        is_record = id(found) in self.records and found.entity == binding.entity.name
        memo = (id(found), binding.table.id, owner.target if owner and not is_record else None)
        if made := self.made.get(memo):
            if not is_record:
                self._renew(found, made)
            return made
        claim = _claim(found, binding, is_record)
        self.made[memo] = claim
        if found.links:
            self._follow(found, claim, owned=False)
        claim.key_hash = self.hash(claim, owner)
        claim.position = next(self.positions)
        self.claims.append(claim)
        if found.links:
            self._follow(found, claim, owned=True)
        return claim

    def _renew(self, found: SemanticObject, claim: Claim) -> None:
        """A related object that records share ranks with the last of them, and so do those that it refers to."""
        for name, targets in found.links.items():
            if (link := claim.binding.links.get(name)) and not link.owns:
                for target in targets:
                    self.claim(target, self.bindings[link.target])
        claim.position = next(self.positions)

    def _follow(self, found: SemanticObject, claim: Claim, *, owned: bool) -> None:
        for name, targets in found.links.items():
            link = claim.binding.links.get(name)
            if link and link.owns == owned:
                for target in targets:
                    self._link(claim, link, target)

    def _link(self, claim: Claim, link: Link, found: SemanticObject) -> None:
        back = Reference(link.back, claim, inverse=True) if link.back else None
        target = self.claim(found, self.bindings[link.target], back if link.owns else None)
        if link.forward:
            claim.references.append(Reference(link.forward, target, inverse=False))
        if back:
            target.references.append(back)

    def hash(self, claim: Claim, owner: Reference | None) -> bytes:
        table = claim.binding.table
        references = [*claim.references, owner] if owner else claim.references
        targets = [(member.id, target.key_hash) for member, target, _ in references] if references else ()
        if not table.key:
            counted = self.occurrences if claim.is_record or owner else None
            return content_hash(table, self.source, claim.cells, targets, counted)
        found = key_hash(table, claim.values, targets)
        if isinstance(found, Member):
            raise SourceError(
                f"{place(claim.page_table, claim.page_row)}: a {claim.binding.entity.name} lacks"
                f" {claim.binding.names[found.id]}, which is part of its key. Give it with --set, or change the key."
            )
        return found


def _claim(found: SemanticObject, binding: Binding, is_record: bool) -> Claim:
    cells: list[Cell] = []
    values = {}
    attributes = binding.attributes
    for name, given in found.values.items():
        if name not in attributes:
            continue  # a subclass's own
        member_id, canonical = attributes[name]
        for value, raw, evidence, row, column, unit, table in given if isinstance(given, list) else (given,):
            try:
                text = values[member_id] = canonical(value)
            except (ValueError, OverflowError) as error:
                raise SourceError(
                    f"{place(found.table, found.row)}: {found.entity}.{name} cannot hold {raw[:60]!r}: {error}."
                    " Give it a wider type in the schema."
                ) from None
            cell = (member_id, text, raw, evidence, row, column, unit)
            cells.append((*cell, table) if table else cell)
    return Claim(binding, is_record, found.table, found.row, cells, values, found.unmapped, [])


def place(table: str, row: int | None) -> str:
    return f"table {table}" if row is None else f"table {table}, row {row}"
