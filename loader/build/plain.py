"""A short cut for the commonest record: each cell is one value of one of the class's own attributes.

It gives what `Builder` would, in a third of the time, and leaves to it any record that is more than that.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from operator import attrgetter

from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.build.cells import CellReader
from loader.build.ranges import EndReader
from loader.objects import Fact, SemanticObject
from loader.page.span import Span
from loader.regions.region import Record
from loader.values import Parsed, Refused

ColumnReader = tuple[int, Slot, str, CellReader | EndReader]  # a field's place, its slot, the evidence, its reader
Readers = Sequence[ColumnReader]

_fact = partial(tuple.__new__, Fact)  # less the cost of binding its arguments
_UNIT = attrgetter("unit")
_MORE = Fact("", "", "")  # stands for a cell that gives more than a fact
_INCLUDED = Refused("", "")  # and this for a value that gives those that include it


def is_plain(slot: Slot) -> bool:
    return not (slot.via or slot.many)


def other_table(cell: Span, table: str) -> str | None:
    """Cards and a page's own record may lie in several tables."""
    return cell.table if cell.table and cell.table != table else None


class PlainBuilder:
    def __init__(
        self, profile: Profile, readers: Readers, told: Mapping[Slot, Fact], units: dict[Slot, set[str]]
    ) -> None:
        """`told` fills what the cells leave empty. `units` gathers those of the attributes that have no `x_unit`."""
        self._profile, self._units = profile, units
        self._readers = readers
        self._told = {slot.attribute.name: fact for slot, fact in told.items()}
        self._slots = {slot.attribute.name: slot for slot in profile.slots if not slot.via}
        self._required = set(profile.required)

    def build(self, records: Sequence[Record]) -> list[SemanticObject | None]:
        """None for each record that is more than plain. It reads a column at a time, which is the quicker."""
        names = [slot.attribute.name for _, slot, _, _ in self._readers]
        tables = [record.table for record in records]
        columns = [
            _read_column([record.cells[place] for record in records], tables, evidence, read)
            for place, _, evidence, read in self._readers
        ]
        whole = all(None not in column and _MORE not in column for column in columns)
        has_units = any(fact.unit for fact in self._told.values()) or any(
            any(map(_UNIT, filter(None, column))) for column in columns
        )
        entity = self._profile.entity.name
        built: list[SemanticObject | None] = []
        for record, *facts in zip(records, *columns, strict=True):
            values: dict[str, Fact | list[Fact]] = dict(zip(names, facts, strict=True))
            if not whole:
                values = {name: fact for name, fact in values.items() if fact}
            if (not whole and _MORE in facts) or len(set(record.cells)) < len(record.cells):
                built.append(None)
                continue
            for name, fact in self._told.items():
                values.setdefault(name, fact)
            if has_units:
                self._add_units(values)
            is_plain = values and self._required <= values.keys()
            built.append(SemanticObject(entity, record.table, record.row, values) if is_plain else None)
        return built

    def _add_units(self, values: dict[str, Fact | list[Fact]]) -> None:
        for name, fact in list(values.items()):
            if isinstance(fact, Fact) and fact.unit:
                if unit := self._profile.unit_slot(self._slots[name]):
                    values[unit.attribute.name] = _fact((fact.unit, *fact[1:5], None, fact.table))
                else:
                    self._units.setdefault(self._slots[name], set()).add(fact.unit)


def _read_column(
    cells: Sequence[Span], tables: Sequence[str], evidence: str, read: CellReader | EndReader
) -> list[Fact | None]:
    texts = [cell.text for cell in cells]
    results: Iterable[Parsed | Refused | None]
    if read.simple and not any(map("".join(texts).__contains__, "\n:：")):
        results = map(read.simple, texts)
    else:
        reads = [found[0] if (found := read(cell)) else None for cell in cells]
        results = [one and (_INCLUDED if one.known and one.known.within else one.result) for one in reads]
        texts = [one.raw if one else "" for one in reads]
    return [
        _fact(
            (
                result[0],
                raw,
                evidence,
                cell.row,
                cell.column,
                result[1],
                None if cell.table == table else cell.table or None,
            )
        )
        if type(result) is Parsed
        else result and _MORE
        for result, raw, cell, table in zip(results, texts, cells, tables, strict=True)
    ]
