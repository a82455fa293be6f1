"""Fill down the leading columns that name each group only on its first row.

    Region  Year        Region  Year
    North   2022   ->   North   2022
            2023        North   2023

A blank may as well be a value that is missing, so a column must first show that it names groups.
"""

from collections.abc import Container, Sequence
from itertools import pairwise

from loader.annotate.headers import named_slots, read_header
from loader.annotate.index import Index
from loader.annotate.slots import Slot
from loader.page.outline import is_prose
from loader.page.span import Span
from loader.regions.region import Field, Record
from loader.text import has_digit, has_word, words
from loader.values import Kind, guess_kind, is_blank
from loader.values.dates import read_moment
from loader.words import NOTES, RANKS, REMARKS

Openers = Container[int | None]  # the rows of the records that come first, or after a section or a total

_LEAST_BLANK = 0.25  # the share of a column; with fewer blanks, they are values that are missing
_LEAST_DISTINCT = 0.75  # the share of its names; a flag such as "New" recurs
_YEARS = range(1000, 2200)


def fill_down(fields: Sequence[Field], records: list[Record], openers: Openers, index: Index) -> list[Record]:
    """A filled cell is the span of the one above, so its provenance points there."""
    places = _group_places(fields, records, openers, index)
    if not places:
        return records
    filled = records[:1]
    for record in records[1:]:
        # A row that lacks the next column too is a subtotal or a remark, and no member of the group.
        if record.row not in openers and record.cells[places[-1] + 1].text:
            cells = list(record.cells)
            for place in places:
                if cells[place].text:
                    break
                cells[place] = filled[-1].cells[place]
            record = record._replace(cells=cells)
        filled.append(record)
    return filled


def _group_places(fields: Sequence[Field], records: Sequence[Record], openers: Openers, index: Index) -> list[int]:
    """Outermost first."""
    places: list[int] = []
    outer = {0}  # the numbers of the records at which the column before names a group
    for place, field in enumerate(fields[:-1]):
        cells = [record.cells[place] for record in records]
        named = {number for number, cell in enumerate(cells) if cell.text}
        if not named and not places:
            continue  # a column of pictures, or an indent
        if len(named) == len(cells) or not outer <= named:
            break
        starts = outer | {number for number, record in enumerate(records) if record.row in openers}
        if not _names_groups(field, cells, starts, index):
            break
        places.append(place)
        outer = named
    return places


def _are_in_order(dates: Sequence[str]) -> bool:
    """Dates that head groups rise or fall, in at least one way of reading them."""
    moments = [moment.days for text in dates if (moment := read_moment(text)) and moment.days]
    orders = {order for days in moments for order in days}
    readings = ([days.get(order) or min(days.values()) for days in moments] for order in orders)
    return not moments or any(days in (sorted(days), sorted(days, reverse=True)) for days in readings)


def _names_groups(field: Field, cells: Sequence[Span], starts: Container[int], index: Index) -> bool:
    """`starts` are the numbers of the cells at which a section or an outer group begins."""
    names = [cell.text for cell in dict.fromkeys(cells) if cell.text]
    if _is_remark(field, names) or not _names_each_once(cells, starts):
        return False
    header = read_header(field.header, index)
    slots = [(slot, profile.entity.key) for profile in index.profiles for slot in named_slots(header, profile)]
    # Records that share a part of their key are a group. Sharing all of it would make them one record.
    if slots and all(key == (_member(slot),) for slot, key in slots):
        return False
    if any(_member(slot) in key and not slot.naming for slot, key in slots):
        return True
    if len(names) < 2:
        return False
    if _are_ranks(cells):
        # A stock of 1, none and 3 only looks like ranks.
        is_measure = any(slot.numeric for slot, _ in slots) and RANKS.isdisjoint(words(field.label))
        return bool(field.header) and not is_measure
    blanks = sum(not cell.text for cell in cells)
    may_lack_dates = any(slot.kind is Kind.DATE for slot, _ in slots) and not index.has_schedules
    if may_lack_dates and (blanks < 2 or not _are_in_order(names)):
        return False
    is_required = any(_member(slot) in profile.required for slot, _ in slots for profile in index.profiles)
    is_often_blank = blanks >= _LEAST_BLANK * len(cells) or (is_required and index.has_schedules)
    is_vouched_for = bool(field.header) or all(map(index.is_value, names))
    return is_often_blank and is_vouched_for and all(map(_may_name_group, names))


def _member(slot: Slot) -> str:
    """The attribute or relationship of the record's own class that it fills."""
    return slot.via[0].name if slot.via else slot.name


def _is_remark(field: Field, names: Sequence[str]) -> bool:
    is_headed_so = not (NOTES | REMARKS).isdisjoint(words(field.label))
    return is_headed_so or any(is_prose(name) or is_blank(name) or not has_word(name) for name in names)


def _names_each_once(cells: Sequence[Span], starts: Container[int]) -> bool:
    outer = 0
    names: dict[Span, tuple[int, str]] = {}
    for number, cell in enumerate(cells):
        outer += number in starts
        if cell.text:
            names.setdefault(cell, (outer, cell.text))
    return len(set(names.values())) >= _LEAST_DISTINCT * len(names)


def _are_ranks(cells: Sequence[Span]) -> bool:
    """Each is the one before it and 1 more, or as many more as were tied."""
    ranks = [(number, cell.text.strip(".=")) for number, cell in enumerate(cells) if cell.text]
    if not all(text.isdecimal() and len(text) < 4 for _, text in ranks):
        return False
    return all(int(later) - int(rank) in (1, stop - start) for (start, rank), (stop, later) in pairwise(ranks))


def _may_name_group(text: str) -> bool:
    """Words, a day, a time or a year may. An amount or a code belongs to one record."""
    if not has_digit(text):
        return True
    if text.isdecimal():
        return len(text) == 4 and int(text) in _YEARS
    kind = guess_kind(text)
    if kind is Kind.STRING:
        return " " in text and any(word.isalpha() and len(word) > 2 for word in words(text))
    return kind in (Kind.DATE, Kind.TIME, Kind.TIMESTAMP)
