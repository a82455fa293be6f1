"""A short cut from sheets to claims, by columns. It gives what `make_claims` would, or leaves the page to that."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat
from typing import Any

from loader.sheets import Sheet
from loader.store.binding import Binding, Bindings
from loader.store.cells import VALUE, Cell, pack, unpack
from loader.store.checks import EXACT_DIGITS
from loader.store.hashing import content_hash, key_hashes
from loader.store.layout import Table
from loader.store.loads import PackedSheet

Texts = dict[int, list[Any]]  # by member id: each record's value in canonical text, or None


def pack_sheets(
    bindings: Bindings, source: tuple[str, str], sheets: Sequence[Sheet], *, rounds_decimals: bool
) -> PackedSheet | None:
    """None where there is more to do or to say: several classes, a value that does not fit, a key that recurs."""
    if len({sheet.entity for sheet in sheets}) != 1 or not all(map(_is_in_place, sheets)):
        return None
    binding = bindings[sheets[0].entity]
    table = binding.table
    if table.collections or table.mirrored:
        return None
    values: Texts = {member.id: [] for member in table.columns}
    packed: list[str] = []
    for sheet in sheets:
        try:
            texts = _texts(binding, sheet)
        except (ValueError, OverflowError):
            return None
        packed += map(pack, _cells(sheet, texts))
        for member_id, column in values.items():
            column += texts.get(member_id) or [None] * len(sheet)
    lacks_key = not all(all(values[member.id]) for member in table.key)
    if lacks_key or (rounds_decimals and _may_round(table, values)):
        return None
    hashes = key_hashes(table, values) if table.key else _content_hashes(table, source, packed)
    if len(set(hashes)) < len(hashes):
        return None
    page_tables = list(chain.from_iterable(sheet.tables for sheet in sheets))
    page_rows = list(chain.from_iterable(sheet.rows for sheet in sheets))
    return PackedSheet(table.id, hashes, page_tables, page_rows, packed, values)


def _is_in_place(sheet: Sheet) -> bool:
    """Whether each value is in its record's own table of the page."""
    return not any(any(column.tables) for column in sheet.columns.values())


def _texts(binding: Binding, sheet: Sheet) -> Texts:
    texts = {}
    for name, column in sheet.columns.items():
        member_id, canonical = binding.attributes[name]
        texts[member_id] = [None if value is None else canonical(value) for value in column.values]
    return texts


def _cells(sheet: Sheet, texts: Texts) -> Iterator[Sequence[Cell]]:
    """Those of each record."""
    columns = [
        zip(repeat(member_id), own, facts.raws, facts.evidence, facts.rows, facts.columns, facts.units)
        for (member_id, own), facts in zip(texts.items(), sheet.columns.values(), strict=True)
    ]
    records = zip(*columns, strict=True)
    if any(column.gaps for column in sheet.columns.values()):
        return ([cell for cell in cells if cell[VALUE] is not None] for cells in records)
    return records


def _may_round(table: Table, values: Mapping[int, list[str | None]]) -> bool:
    decimals = (values[member.id] for member in table.columns if member.type == "numeric")
    return max(map(len, filter(None, chain.from_iterable(decimals))), default=0) > EXACT_DIGITS


def _content_hashes(table: Table, source: tuple[str, str], packed: Sequence[str]) -> list[bytes]:
    occurrences: Counter[bytes] = Counter()
    return [content_hash(table, source, unpack(cells), (), occurrences) for cells in packed]
