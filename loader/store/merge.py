"""The rules by which an object's claims become its values."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from loader.store.cells import MEMBER, VALUE, Cell, is_inverse
from loader.store.layout import Member, Table

Values = dict[int, Any]  # by member id: canonical text, or for a collection a list of them


class Rank(NamedTuple):
    """Of two sources the greater wins; within one, the later record."""

    priority: int
    changed_run: int
    name: str
    snapshot: str


class Merged(NamedTuple):
    values: Values
    disputes: dict[int, int]  # by member id, how many different values were given, where there are several


@dataclass(slots=True)
class Merger:
    """Takes an object's claims one by one, from the weakest to the winner. Each field is by member id."""

    table: Table
    latest: Values = field(default_factory=dict)  # the winning value or list; of a bag, the most of each member
    # The different values that were given, with the unit of each amount. Of a list or a bag, only those that the
    # inverse side of a relationship told of, one at a time and with no order or count.
    seen: dict[int, dict[str, str | None]] = field(default_factory=dict)

    def add(self, cells: Sequence[Cell]) -> None:
        members, singles = self.table.by_id, {}
        stated: dict[int, list[str]] = {}
        for cell in cells:
            member_id, value = cell[MEMBER], cell[VALUE]
            if (member := members.get(member_id)) is None:
                continue
            if member.collection in ("list", "bag") and not is_inverse(cell):
                stated.setdefault(member_id, []).append(value)
                continue
            self.seen.setdefault(member_id, {}).setdefault(value)
            if not member.collection:
                singles[member_id] = value
        self.latest |= singles
        for member_id, items in stated.items():
            earlier: Counter[str] = Counter(self.latest.get(member_id, ()))
            is_bag = members[member_id].collection == "bag"
            self.latest[member_id] = list((earlier | Counter(items)).elements()) if is_bag else items
        for amount, unit in self.table.units:
            if amount in singles and unit in singles:
                self.seen[amount][singles[amount]] = singles[unit]

    def merged(self, spelling: Sequence[str]) -> Merged:
        """`spelling` is the key as it was first written."""
        table, values, disputes = self.table, dict(self.latest), {}
        for member_id, seen in self.seen.items():
            member = table.by_id[member_id]
            if member.collection:
                whole = values.get(member_id, [])
                present = set(whole)
                values[member_id] = whole + [value for value in seen if value not in present]
            elif len(seen) > 1 and can_conflict(member):
                disputes[member_id] = len(seen)
        values.update(zip((member.id for member in table.key), spelling, strict=True))
        # A unit counts only from a claim that gave the amount which was kept.
        for amount, unit in table.units:
            if amount in self.latest and not table.by_id[unit].in_key:
                values[unit] = self.seen[amount].get(values[amount])
        return Merged(values, disputes)


def merger_of(table: Table, claims: Iterable[Sequence[Cell]]) -> Merger:
    merger = Merger(table)
    for cells in claims:
        merger.add(cells)
    return merger


def merge(table: Table, claims: Iterable[Sequence[Cell]], spelling: Sequence[str]) -> Merged:
    return merger_of(table, claims).merged(spelling)


def can_conflict(member: Member) -> bool:
    """Collections unite, and two spellings of a key are one key."""
    return not member.collection and not (member.in_key and member.type == "text")
