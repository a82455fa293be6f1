"""A short cut for the commonest records: each cell is one value of one of the class's own attributes.

They are read a column at a time, into a sheet. It holds what `Builder` would give, and any record that is more than
plain is left to that.
"""

from collections.abc import Mapping, Sequence
from operator import itemgetter

from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.build.cells import CellReader
from loader.build.ranges import EndReader
from loader.objects import Fact
from loader.page.span import Span
from loader.regions.region import Record
from loader.sheets import FactColumn, Sheet
from loader.values import Parsed, Refused

FieldReader = tuple[int, Slot, str, CellReader | EndReader]  # a field's place, its slot, the evidence, its reader
Readers = Sequence[FieldReader]

_INCLUDED = Refused("", "")  # stands for a value that gives those that include it
_NOTHING = (None, None)  # in place of a value and its unit


def is_plain(slot: Slot) -> bool:
    return not (slot.via or slot.many)


def other_table(cell: Span, table: str) -> str | None:
    """Cards and a page's own record may lie in several tables."""
    return cell.table if cell.table and cell.table != table else None


class PlainBuilder:
    def __init__(
        self, profile: Profile, readers: Readers, told: Mapping[Slot, Fact], units: dict[Slot, set[str]]
    ) -> None:
        """`told` is what titles give. `units` gathers those of the attributes that have no `x_unit`."""
        self._profile, self._readers, self._told, self._units = profile, readers, told, units

    def build(self, records: Sequence[Record]) -> tuple[Sheet, set[int]]:
        """With the numbers of the records that are more than plain, of which the sheet says nothing true."""
        rows, tables = [record.cells for record in records], [record.table for record in records]
        special = {number for number, cells in enumerate(rows) if len(set(cells)) < len(cells)}
        read: dict[Slot, FactColumn] = {}
        for place, slot, evidence, reader in self._readers:
            column, unread = _read_column([cells[place] for cells in rows], tables, evidence, reader)
            special.update(unread)
            if len(column.gaps) < len(records):
                read[slot] = column
        for slot, fact in self._told.items():
            if slot in read:
                special.update(read[slot].gaps)
            else:
                read[slot] = FactColumn.repeating(fact, len(records))
        columns = {slot.attribute.name: column for slot, column in read.items()}
        for slot, column in read.items():
            if any(column.units):
                self._add_units(slot, column, columns, special)
        special.update(self._incomplete(columns, len(records)))
        return Sheet(self._profile.entity.name, tables, [record.row for record in records], columns), special

    def _add_units(self, slot: Slot, amounts: FactColumn, columns: dict[str, FactColumn], special: set[int]) -> None:
        units = {number: unit for number, unit in enumerate(amounts.units) if unit}
        holder = self._profile.unit_slot(slot)
        if holder is None:
            self._units.setdefault(slot, set()).update(unit for number, unit in units.items() if number not in special)
        elif holder.attribute.name in columns:
            special.update(units)
        else:
            count = len(amounts.units)
            gaps = [number for number in range(count) if number not in units]
            values = list(map(units.get, range(count)))
            columns[holder.attribute.name] = amounts._replace(values=values, units=[None] * count, gaps=gaps)

    def _incomplete(self, columns: Mapping[str, FactColumn], count: int) -> set[int]:
        """The records that lack something required, or have no value at all."""
        required = self._profile.required
        if not columns or any(name not in columns for name in required):
            return set(range(count))
        empty = set.intersection(*(set(column.gaps) for column in columns.values()))
        return empty.union(*(columns[name].gaps for name in required))


def _read_column(
    cells: Sequence[Span], tables: Sequence[str], evidence: str, read: CellReader | EndReader
) -> tuple[FactColumn, list[int]]:
    """With the numbers of the cells that are refused, or give more than one fact."""
    count, texts = len(cells), [cell.text for cell in cells]
    simple = None if any(map("".join(texts).__contains__, "\n:：")) else read.simple
    rows, columns = [cell.row for cell in cells], [cell.column for cell in cells]
    is_in_place = [cell.table for cell in cells] == tables
    others: Sequence[str | None] = [None] * count if is_in_place else list(map(other_table, cells, tables))
    if simple and (whole := simple.read_whole(texts)):
        values, unit = whole
        return FactColumn(values, texts, [evidence] * count, rows, columns, [unit] * count, others), []
    results, raws = (list(map(simple.read, texts)), texts) if simple else _read_each(cells, read)
    pairs = [result if type(result) is Parsed else _NOTHING for result in results]
    gaps = [number for number, pair in enumerate(pairs) if pair is _NOTHING]
    values, units = list(map(itemgetter(0), pairs)), list(map(itemgetter(1), pairs))
    column = FactColumn(values, raws, [evidence] * count, rows, columns, units, others, gaps)
    return column, [number for number in gaps if results[number] is not None]


def _read_each(cells: Sequence[Span], read: CellReader | EndReader) -> tuple[list[Parsed | Refused | None], list[str]]:
    """What each gives, and the text that it was read from."""
    reads = [found[0] if found else None for found in map(read, cells)]
    results = [one and (_INCLUDED if one.known and one.known.within else one.result) for one in reads]
    return results, [one.raw if one else "" for one in reads]
