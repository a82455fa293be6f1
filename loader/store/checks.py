"""The warnings and refusals of a load: contradictions, lost columns, rounding, withdrawal and --strict."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal

from loader.objects import BROKEN_WRAPPER, REPAIR, Extraction, Notice
from loader.store.binding import Bindings
from loader.store.cells import EVIDENCE, MEMBER, RAW, VALUE, Cell
from loader.store.claims import Claim, place
from loader.store.loads import SourceLoad
from loader.store.merge import can_conflict
from loader.store.names import snake
from loader.store.namesakes import Namesakes
from loader.store.sqlite import number

_MANY = 10  # from this many objects on, losing more than half is refused
_NAMED = 3  # unmapped columns in one notice
_EXACT_DIGITS = 15  # what a double always keeps

Headers = Mapping[str, Mapping[str, str]]  # by class and attribute
_PRESET = "--set"  # in place of a class, which cannot have this name
WRAPPER = "--wrapper "  # likewise, before the name of a wrapper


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
        origin = " from titles" if cells[0][EVIDENCE] == "title" else f" in column {header!r}" if header else ""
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


def lost_columns(
    before: Sequence[Headers], load: SourceLoad, bindings: Bindings, told: Collection[str | None]
) -> list[Notice]:
    """The columns and the --set values that have gone, but that too few records had for a drift."""
    given = {_bare(name) for names in (load.preset, *load.extraction.columns.values()) for name in names}
    given |= {_bare(name) for name in told if name}
    unset = dict.fromkeys(name for headers in before for name in headers.get(_PRESET, ()) if _bare(name) not in given)
    message = (
        "its last load had --set {0}, and this one does not, so that value is withdrawn. To keep it, set {0} again."
    )
    notices = [Notice("unset", message.format(name)) for name in unset]
    lost = {
        (entity, name): header
        for headers in before
        for entity, columns in headers.items()
        for name, header in columns.items()
        if entity in bindings
        and name in bindings[entity].entity.members
        and name not in load.extraction.columns.get(entity, {})
        and name not in told
    }
    for (entity, name), header in lost.items():
        message = (
            f"no column gives {entity}.{name} any more; at the last load {repr(header) if header else 'one'} did."
            " If the site renamed it, add the new header to the ontology, or `ontoload teach` it."
        )
        notices.append(Notice("lost column", message, attribute=name))
    return notices


def remembered(load: SourceLoad, before: Iterable[Headers]) -> Headers:
    """What the next load is compared with. A degraded source goes on remembering what it had `before`."""
    read = load.extraction.wrappers
    wrappers = {WRAPPER + name: dict.fromkeys(one.usual, one.entity) for name, one in read.items()}
    found = load.extraction.columns | wrappers | ({_PRESET: dict.fromkeys(load.preset, "")} if load.preset else {})
    for headers in before:
        found |= {kind: {**names, **found.get(kind, {})} for kind, names in headers.items()}
    return found


def lost_fields(before: Iterable[Headers], load: SourceLoad) -> list[Notice]:
    """What a wrapper gave at the last load and no wrapper gives now. Only this tells a new design from another page."""
    if any(notice.code == BROKEN_WRAPPER for notice in load.extraction.notices):
        return []
    given = {(one.entity, name) for one in load.extraction.wrappers.values() for name in one.given}
    notices = []
    for key, usual in (pair for headers in before for pair in headers.items()):
        wrapper = key.removeprefix(WRAPPER)
        fields = load.wrappers.get(wrapper, ()) if key != wrapper else ()
        if lost := [name for name, entity in usual.items() if name in fields and (entity, name) not in given]:
            what = f"the field {lost[0]}, which it" if len(lost) == 1 else f"the fields {', '.join(lost)}, which it"
            message = f"wrapper {wrapper} no longer finds {what} gave at the last load. {REPAIR}"
            notices.append(Notice(BROKEN_WRAPPER, message, attribute=lost[0]))
    return notices


def _bare(name: str) -> str:
    return snake(name.rpartition(".")[2])


def rounding(claims: Sequence[Claim], bindings: Bindings) -> list[Notice]:
    """Decimals that SQLite cannot keep exactly: one notice for each attribute."""
    decimals = {m.id for binding in bindings.values() for m in binding.table.members if m.type == "numeric"}
    rounded = {
        cell[MEMBER]: (claim, cell[VALUE])
        for claim in (claims if decimals else ())
        for cell in claim.cells
        if cell[MEMBER] in decimals
        and len(cell[VALUE]) > _EXACT_DIGITS
        and Decimal(repr(number(cell[VALUE]))) != Decimal(cell[VALUE])
    }
    return [
        Notice(
            "rounded",
            f"SQLite rounds {claim.binding.entity.name}.{claim.binding.names[member_id]} = {value[:60]} to about"
            f" {_EXACT_DIGITS} digits. ontoload_provenance keeps the exact value, and so would PostgreSQL.",
            claim.page_table,
        )
        for member_id, (claim, value) in rounded.items()
    ]


def withdrawal(had: int, lost: int, *, is_snapshot: bool = False) -> str | None:
    """Why a load must not withdraw this many of its source's objects, if it must not."""
    if lost == 0 or (lost < had and (had < _MANY or lost * 2 <= had)):
        return None
    share = (
        f"{lost} of its {had} objects" if lost < had else "its only object" if had == 1 else f"all its {had} objects"
    )
    if is_snapshot:
        return (
            f"it lacks {share} of its last load. `ontoload explain` shows how it reads now."
            " Use --allow-withdrawal if the objects are really gone."
        )
    return (
        f"it would lose {share}, so nothing of it was changed. `ontoload explain` shows how it reads now."
        " Use --snapshot LABEL to keep both loads, or --allow-withdrawal if the objects are really gone."
    )


def strictness(extraction: Extraction, contradicted: Sequence[Notice]) -> str | None:
    if extraction.rejects:
        first, count = extraction.rejects[0], len(extraction.rejects)
        return (
            f"--strict stores no source that has a reject, and this has {count}. The first is at"
            f" {place(first.table, first.row)}, {first.raw[:60]!r}: {first.reason}"
        )
    if contradicted:
        return f"--strict stores no source that contradicts itself: {contradicted[0].message}"
    return None
