"""Records of one source that share a key and yet differ, and what could tell them apart."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from loader.objects import Notice
from loader.store.cells import EVIDENCE, MEMBER, RAW, VALUE, Cell
from loader.store.checks import Headers
from loader.store.claims import Claim, place
from loader.store.merge import can_conflict
from loader.store.namesakes import Namesakes

_NAMED = 3  # unmapped columns in one notice


def contradictions(claims: Sequence[Claim], headers: Headers) -> tuple[int, list[Notice]]:
    """How many objects the source's own records disagree on, and a notice for each class and set of attributes."""
    counts = Counter([claim.key_hash for claim in claims])
    by_object = defaultdict(list)
    for claim in claims:
        if counts[claim.key_hash] > 1 or len(claim.references) > 1:
            by_object[claim.key_hash].append(claim)
    kinds = defaultdict(list)
    for same in (part for alike in by_object.values() for part in _by_object(alike)):
        if disputed := _disputed(same):
            kinds[same[0].binding.entity.name, tuple(sorted(disputed))].append((same, disputed))
    notices = [_contradiction(*cases[0], len(cases) - 1, headers) for cases in kinds.values()]
    return sum(map(len, kinds.values())), notices


def _by_object(alike: Sequence[Claim]) -> Iterable[list[Claim]]:
    """Claims whose keys have one hash may yet be on namesakes."""
    namesakes, groups = Namesakes(), defaultdict(list)
    for claim in alike:
        groups[namesakes.place(claim.key_texts())].append(claim)
    return groups.values()


def _disputed(claims: Sequence[Claim]) -> dict[int, list[Cell]]:
    """For each single member with several values, a cell for each."""
    said: defaultdict[int, dict[object, Cell]] = defaultdict(dict)
    for claim in claims:
        for cell in claim.cells:
            said[cell[MEMBER]][cell[VALUE]] = cell
        for member, target, _ in claim.references:
            said[member.id][target.key_hash] = target.label()
    members = claims[0].binding.table.by_id
    return {m: list(cells.values()) for m, cells in said.items() if len(cells) > 1 and can_conflict(members[m])}


def _contradiction(claims: Sequence[Claim], disputed: Mapping[int, list[Cell]], more: int, headers: Headers) -> Notice:
    first, last = claims[0], claims[-1]
    entity = first.binding.entity.name
    differences = []
    for member_id, cells in disputed.items():
        name = first.binding.names[member_id]
        header = headers.get(entity, {}).get(name)
        origin = f" in column {header!r}" if header else ""
        if cells[0][EVIDENCE] == "title":
            origin = " from titles"
        differences.append(f"{name}{origin} ({cells[0][RAW][:40]!r} and {cells[1][RAW][:40]!r})")
    advice = "add what tells them apart to the key."
    if apart := _unmapped_differences(claims):
        advice = f"they are told apart by {' or '.join(apart)}: give that an attribute, and add it to the key."
    places = " and ".join(dict.fromkeys(place(claim.page_table, claim.page_row) for claim in (first, last)))
    message = (
        f"records of {entity} {first.label()[RAW][:60]!r} ({places}) share a key but differ in {', '.join(differences)}"
        + (f", and so do those of {more} more" if more else "")
        + f". The later record wins. If they are different things, {advice}"
    )
    return Notice("contradiction", message, last.page_table)


def _unmapped_differences(claims: Sequence[Claim]) -> list[str]:
    """The columns and titles that no attribute holds and that differ, those with the most different texts first."""
    records = [dict(claim.unmapped) for claim in claims if claim.is_record]
    places = dict.fromkeys(where for record in records for where in record)
    texts = {where: list(dict.fromkeys(record.get(where, "") for record in records)) for where in places}
    differing = sorted((where for where in places if len(texts[where]) > 1), key=lambda where: -len(texts[where]))
    return [f"{where} ({texts[where][0][:40]!r} and {texts[where][1][:40]!r})" for where in differing[:_NAMED]]
