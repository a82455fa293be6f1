"""From one source's objects to its claims: one for each record, and one for each object that a record refers to.

Nothing here touches the database, so it runs before the write lock is taken.
"""

from collections import Counter
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from loader.errors import SourceError
from loader.objects import SemanticObject
from loader.store.binding import Binding, Bindings, Link
from loader.store.cells import COLUMN, MEMBER, RAW, VALUE, Cell, to_json
from loader.store.layout import Member
from loader.text import key_form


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
    references: list[Reference] = field(default_factory=list)
    key_hash: bytes = b""
    position: int = 0
    row_id: int = 0

    def label(self) -> Cell:
        """The cell that best stands for the object."""
        naming = self.binding.attributes.get(self.binding.entity.naming or "")
        wanted = [*(naming[:1] if naming else ()), *(member.id for member in self.binding.table.key)]
        named = (cell for member_id in wanted for cell in self.cells if cell[MEMBER] == member_id)
        return next(named, self.cells[0] if self.cells else (0, "", "", "relationship", self.page_row, None))

    def reference_cells(self) -> list[Cell]:
        """Once the targets have their row ids. A reference was read where its target's name was."""
        return [
            (member.id, str(to.row_id), *to.label()[RAW : COLUMN + 1], None, to.page_table, to.position, inverse)
            for member, to, inverse in self.references
        ]


def make_claims(bindings: Bindings, source: tuple[str, str], objects: list[SemanticObject]) -> list[Claim]:
    """Raises SourceError if an object cannot be stored."""
    maker = _Maker(bindings, source, {id(record) for record in objects})
    for record in objects:
        maker.claim(record, bindings[record.entity])
    return maker.claims


@dataclass
class _Maker:
    bindings: Bindings
    source: tuple[str, str]
    records: set[int]
    claims: list[Claim] = field(default_factory=list)
    made: dict[tuple[int, int, Claim | None], Claim] = field(default_factory=dict)
    occurrences: Counter[bytes] = field(default_factory=Counter)

    def claim(self, found: SemanticObject, binding: Binding, owner: Reference | None = None) -> Claim:
        """An object of a subclass counts as one of the relationship's own target, whose table the link leads to."""
        is_record = id(found) in self.records and found.entity == binding.entity.name
        memo = (id(found), binding.table.id, owner.target if owner and not is_record else None)
        if memo in self.made:
            return self.made[memo]
        claim = self.made[memo] = Claim(binding, is_record, found.table, found.row, _cells(found, binding))
        if found.links:
            self._follow(found, claim, owned=False)
        claim.key_hash = self._key_hash(claim, owner) if binding.table.key else self._content_hash(claim, owner)
        claim.position = len(self.claims)
        self.claims.append(claim)
        if found.links:
            self._follow(found, claim, owned=True)
        return claim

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

    def _key_hash(self, claim: Claim, owner: Reference | None) -> bytes:
        table = claim.binding.table
        parts = [str(table.id)]
        for member in table.key:
            for cell in claim.cells:
                if cell[MEMBER] == member.id:
                    parts.append(key_form(cell[VALUE]) if member.type == "text" else cell[VALUE])
                    break
            else:
                parts.append(_key_target(claim, member, owner).key_hash.hex())
        return _digest("\0".join(parts))

    def _content_hash(self, claim: Claim, owner: Reference | None) -> bytes:
        """With no key, a record is its source, its content and its place among records just like it.

        Related objects that are alike are one, unless each belongs to one record.
        """
        references = [*claim.references, owner] if owner else claim.references
        content = [(cell[MEMBER], cell[VALUE]) for cell in claim.cells]
        content += [(member.id, target.key_hash.hex()) for member, target, _ in references]
        alike = _digest(to_json([claim.binding.table.id, self.source, sorted(content)]))
        occurrence = 0
        if claim.is_record or owner:
            occurrence = self.occurrences[alike]
            self.occurrences[alike] += 1
        return _digest(f"{alike.hex()} {occurrence}")


def _cells(found: SemanticObject, binding: Binding) -> list[Cell]:
    cells: list[Cell] = []
    attributes = binding.attributes
    for name, given in found.values.items():
        if name not in attributes:
            continue  # a subclass's own
        member_id, canonical = attributes[name]
        for value, raw, evidence, row, column, unit in given if isinstance(given, list) else (given,):
            try:
                cells.append((member_id, canonical(value), raw, evidence, row, column, unit))
            except (ValueError, OverflowError) as error:
                raise SourceError(
                    f"{place(found.table, found.row)}: {found.entity}.{name} cannot hold {raw[:60]!r}: {error}."
                    " Give it a wider type in the schema."
                ) from None
    return cells


def _key_target(claim: Claim, member: Member, owner: Reference | None) -> Claim:
    for reference in (*claim.references, owner):
        if reference and reference.member.id == member.id:
            return reference.target
    raise SourceError(
        f"{place(claim.page_table, claim.page_row)}: a {claim.binding.entity.name} lacks"
        f" {claim.binding.names[member.id]}, which is part of its key. Give it with --set, or change the key."
    )


def place(table: str, row: int | None) -> str:
    return f"table {table}" if row is None else f"table {table}, row {row}"


def _digest(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=16).digest()
