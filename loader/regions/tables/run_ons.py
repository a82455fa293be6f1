"""Join a row that only carries on the record above it.

Hotel     Services        Hotel     Services
El Vigía  Wifi       ->   El Vigía  Wifi, Pool
          Pool
"""

import re
from collections.abc import Sequence

from loader.annotate.headers import named_slots, read_header
from loader.annotate.index import Index
from loader.annotate.slots import Slot
from loader.page.span import Span, joined
from loader.regions.region import Field, Record
from loader.regions.tables.details import PART_OF_RECORD
from loader.regions.tables.groups import Openers
from loader.text import has_digit
from loader.values import Kind, guess_kind

_OPEN_ENDS = (",", "-", "&", "/")
_ASIDE = re.compile(r"[(\[][\d.,%]+[)\]]|[-−+]?[\d.,]+ ?%").fullmatch


def join_run_ons(
    fields: Sequence[Field], records: list[Record], openers: Openers, index: Index, skipped: list[str]
) -> list[Record]:
    """Each row that is joined is noted in `skipped`."""
    if all(record.cells[0].text[:1] not in "%" for record in records):  # neither blank nor a share
        return records
    headers = [read_header(field.header, index) for field in fields]
    slots = [[slot for profile in index.profiles for slot in named_slots(header, profile)] for header in headers]
    kept = records[:1]
    for record in records[1:]:
        above = kept[-1]
        if record.row not in openers and _qualifies(record.cells, above.cells):
            skipped.append(PART_OF_RECORD)
            continue
        if record.row in openers or not _runs_on(record.cells, above.cells, slots):
            kept.append(record)
            continue
        pairs = zip(above.cells, record.cells, strict=True)
        kept[-1] = above._replace(cells=[joined([upper, lower]) if lower.text else upper for upper, lower in pairs])
        skipped.append(PART_OF_RECORD)
    return kept


def _qualifies(cells: Sequence[Span], above: Sequence[Span]) -> bool:
    """Whether a row has only the shares or the errors of the figures above it: "% of total | 46%", or "| (4.1)"."""
    pairs = [(cell.text, upper.text) for cell, upper in zip(cells[1:], above[1:], strict=True) if cell.text]
    if cells[0].text[:1] not in "%" or len(pairs) < 2:
        return False
    return all(_ASIDE(text) and has_digit(upper) and not _ASIDE(upper) for text, upper in pairs)


def _runs_on(cells: Sequence[Span], above: Sequence[Span], slots: Sequence[Sequence[Slot]]) -> bool:
    """`slots` are those that each column's header names."""
    places = [place for place, cell in enumerate(cells) if cell.text]
    if not places or not all(above[place].text for place in places):
        return False
    is_indented = any(cell.text for cell in above[: places[0]])
    # A name is that of another record of the same group, however little else the row says.
    if not is_indented or any(slot.naming for place in places for slot in slots[place] if not _is_listed(slots[place])):
        return False
    if all(_is_listed(slots[place]) for place in places):
        return True
    place = places[0]
    is_free_text = all(slot.kind is Kind.STRING for slot in slots[place])
    return len(places) == 1 and len(cells) > 2 and is_free_text and _is_wrapped(above[place].text, cells[place].text)


def _is_listed(slots: Sequence[Slot]) -> bool:
    return any(slot.many for slot in slots)


def _is_wrapped(first: str, rest: str) -> bool:
    """Whether two texts are one that was broken. Two values of a single attribute would join into a wrong one."""
    opens_in_lower_case = rest[0].islower() and not first[0].islower()
    return guess_kind(rest) is Kind.STRING and (opens_in_lower_case or first.endswith(_OPEN_ENDS))
