"""A source's objects as packed claims. It needs no database, so it runs wherever the page is read."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from loader.errors import SourceError
from loader.objects import Extraction, Notice
from loader.sheets import sheets_of
from loader.store import checks
from loader.store.binding import Bindings, bind
from loader.store.cells import pack
from loader.store.claims import make_claims
from loader.store.contradictions import contradictions
from loader.store.layout import Layout
from loader.store.loads import Packed, PackedClaim
from loader.store.planning import Plan
from loader.store.sheets import pack_sheets
from loader.store.sources import source_key


@dataclass(frozen=True)
class Packer:
    """Picklable, so that workers can hold one."""

    planned: Plan = field(repr=False)
    layout: Layout
    rounds_decimals: bool

    def __reduce__(self) -> tuple[type["Packer"], tuple[Plan, Layout, bool]]:
        return Packer, (self.planned, self.layout, self.rounds_decimals)

    @cached_property
    def bindings(self) -> Bindings:
        return bind(self.planned, self.layout)

    @cached_property
    def stamp(self) -> str:
        """What packed claims depend on, besides the model."""
        return repr([(one.table.id, [m.id for m in one.table.key], one.names) for one in self.bindings.values()])

    def __call__(self, name: str, snapshot: str | None, extraction: Extraction) -> Packed:
        source, sheets = source_key(name, snapshot), sheets_of(extraction.objects)
        if sheet := pack_sheets(self.bindings, source, sheets, rounds_decimals=self.rounds_decimals):
            counts = {sheets[0].entity: len(sheet.cells)}
            return Packed(self.stamp, counts, rejected=self._rejected(extraction), sheet=sheet)
        objects = Counter([found.entity for found in extraction.objects])
        try:
            claims = make_claims(self.bindings, source, extraction.objects)
        except SourceError as error:
            return Packed(self.stamp, objects, failure=error.message)
        disputed, contradicted = contradictions(claims, extraction.columns)
        rounded: Sequence[Notice] = checks.rounding(claims, self.bindings) if self.rounds_decimals else ()
        rows: list[PackedClaim] = [
            (
                c.binding.table.id,
                c.key_hash,
                c.position,
                c.is_record,
                c.page_table,
                c.page_row,
                pack(c.cells),
                c.reference_cells() if c.references else (),
                c.values,
            )
            for c in claims
        ]
        return Packed(self.stamp, objects, rows, disputed, contradicted, rounded, rejected=self._rejected(extraction))

    def _rejected(self, extraction: Extraction) -> list[tuple[int, bytes]]:
        keys = []
        for record in extraction.rejected:
            table = self.bindings[record.entity].table
            with suppress(SourceError):  # its key is what it lacks
                claims = make_claims(self.bindings, ("", ""), [record])
                keys += [(table.id, claim.key_hash) for claim in claims if claim.is_record and table.key]
        return keys
