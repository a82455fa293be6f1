"""The warnings and refusals of a load: lost columns and fields, rounding, withdrawal and --strict."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal

from loader.objects import BROKEN_WRAPPER, REPAIR, Extraction, Notice
from loader.store.binding import Bindings
from loader.store.cells import MEMBER, VALUE
from loader.store.claims import Claim, place
from loader.store.loads import SourceLoad
from loader.store.names import snake
from loader.store.sqlite import number

_MANY = 10  # from this many objects on, losing more than half is refused
EXACT_DIGITS = 15  # what a double always keeps

Headers = Mapping[str, Mapping[str, str]]  # by class and attribute
_PRESET = "--set"  # in place of a class, which cannot have this name
WRAPPER = "--wrapper "  # likewise, before the name of a wrapper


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
        and len(cell[VALUE]) > EXACT_DIGITS
        and Decimal(repr(number(cell[VALUE]))) != Decimal(cell[VALUE])
    }
    return [
        Notice(
            "rounded",
            f"SQLite rounds {claim.binding.entity.name}.{claim.binding.names[member_id]} = {value[:60]} to about"
            f" {EXACT_DIGITS} digits. ontoload_provenance keeps the exact value, and so would PostgreSQL.",
            claim.page_table,
        )
        for member_id, (claim, value) in rounded.items()
    ]


def withdrawal(had: int, lost: int, *, is_snapshot: bool = False) -> str | None:
    """Why a load must not withdraw this many of its source's objects, if it must not."""
    loses_all, loses_most = lost >= had, had >= _MANY and 2 * lost > had
    if lost == 0 or not (loses_all or loses_most):
        return None
    share = f"{lost} of its {had} objects"
    if loses_all:
        share = "its only object" if had == 1 else f"all its {had} objects"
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
