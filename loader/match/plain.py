"""A short cut for the commonest record: each cell is one value of one of the class's own attributes.

It gives what `Builder` would, in a third of the time, and leaves to it any record that is more than that.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from loader.match.cells import CellReader
from loader.match.profile import Profile
from loader.match.slots import Slot
from loader.objects import Fact, SemanticObject
from loader.page.grid import Cell, Record
from loader.values import Parsed

Readers = Sequence[tuple[int, Slot, str, CellReader]]  # a field's place, its slot, the evidence for that, its reader

_fact = partial(tuple.__new__, Fact)  # less the cost of binding its arguments


def is_plain(slot: Slot) -> bool:
    return not (slot.via or slot.many)


def other_table(cell: Cell, table: str) -> str | None:
    """Cards and a page's own record may lie in several tables."""
    return cell.table if cell.table and cell.table != table else None


class PlainBuilder:
    def __init__(
        self, profile: Profile, readers: Readers, told: Mapping[Slot, Fact], units: dict[Slot, set[str]]
    ) -> None:
        """`told` fills what the cells leave empty. `units` gathers those of the attributes that have no `x_unit`."""
        self._profile, self._units = profile, units
        self._readers = [(place, slot.attribute.name, why, read, read.simple) for place, slot, why, read in readers]
        self._told = [(slot.attribute.name, fact) for slot, fact in told.items()]
        self._slots = {slot.attribute.name: slot for slot in profile.slots if not slot.via}
        self._required = set(profile.required)
        self._has_units = any(fact.unit for fact in told.values())

    def build(self, record: Record) -> SemanticObject | None:
        cells, table = record.cells, record.table
        if len(set(cells)) < len(cells):
            return None  # one spans several columns
        values: dict[str, Fact | list[Fact]] = {}
        has_units = self._has_units
        for place, name, evidence, read, simple in self._readers:
            cell = cells[place]
            raw = cell.text
            if simple and raw and ":" not in raw and "\n" not in raw and "：" not in raw:
                result = simple(raw)
            elif reads := read(cell):
                result, raw, known = reads[0]
                if known and known.within:
                    return None
            else:
                continue
            if isinstance(result, Parsed):
                elsewhere = None if cell.table == table else other_table(cell, table)
                values[name] = _fact((result[0], raw, evidence, cell.row, cell.column, result[1], elsewhere))
                has_units = has_units or result[1] is not None
            elif result is not None:
                return None
        for name, fact in self._told:
            values.setdefault(name, fact)
        if has_units:
            self._add_units(values)
        if not values or not self._required.issubset(values):
            return None
        return SemanticObject(self._profile.entity.name, record.table, record.row, values)

    def _add_units(self, values: dict[str, Fact | list[Fact]]) -> None:
        for name, fact in list(values.items()):
            if isinstance(fact, Fact) and fact.unit:
                if unit := self._profile.unit_slot(self._slots[name]):
                    values[unit.attribute.name] = _fact((fact.unit, *fact[1:5], None, fact.table))
                else:
                    self._units.setdefault(self._slots[name], set()).add(fact.unit)
