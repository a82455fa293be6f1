"""The rules by which an object's claims become its values."""

from collections import Counter
from collections.abc import Sequence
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


def merge(table: Table, claims: Sequence[Sequence[Cell]], spelling: Sequence[str]) -> Merged:
    """`claims` run from the weakest to the winner. `spelling` is the key as it was first written."""
    given: dict[int, list[Sequence[Cell]]] = {}
    for cells in claims:
        by_member: dict[int, list[Cell]] = {}
        for cell in cells:
            by_member.setdefault(cell[MEMBER], []).append(cell)
        for member_id, own in by_member.items():
            given.setdefault(member_id, []).append(own)

    values: Values = {}
    disputes = {}
    for member in table.members:
        if member.id not in given:
            continue
        if member.collection:
            values[member.id] = _collect(member, given[member.id])
            continue
        values[member.id] = given[member.id][-1][-1][VALUE]
        if can_conflict(member):
            variants = len({cell[VALUE] for cells in given[member.id] for cell in cells})
            if variants > 1:
                disputes[member.id] = variants
    values.update(zip((member.id for member in table.key), spelling, strict=True))
    for amount, unit in table.units:
        if amount in values and not table.by_id[unit].in_key:
            values[unit] = _unit_of(values[amount], amount, unit, claims)
    return Merged(values, disputes)


def can_conflict(member: Member) -> bool:
    """Collections unite, and two spellings of a key are one key."""
    return not member.collection and not (member.in_key and member.type == "text")


def _collect(member: Member, given: Sequence[Sequence[Cell]]) -> list[str]:
    if member.collection == "set":
        return list(dict.fromkeys(cell[VALUE] for cells in given for cell in cells))
    stated = [items for cells in given if (items := [cell[VALUE] for cell in cells if not is_inverse(cell)])]
    if member.collection == "list":
        whole = stated[-1] if stated else []
    else:
        most: Counter[str] = Counter()
        for items in stated:
            most |= Counter(items)
        whole = list(most.elements())
    # The inverse side of a relationship tells of one member at a time, with no order or count.
    present = set(whole)
    implied = dict.fromkeys(cell[VALUE] for cells in given for cell in cells if is_inverse(cell))
    return whole + [value for value in implied if value not in present]


def _unit_of(kept: str, amount: int, unit: int, claims: Sequence[Sequence[Cell]]) -> str | None:
    """A unit counts only from a claim that gave the amount which was kept."""
    for cells in reversed(claims):
        said = {cell[MEMBER]: cell[VALUE] for cell in cells}
        if said.get(amount) == kept and unit in said:
            found: str = said[unit]
            return found
    return None
