"""Score each field of a region against each attribute of a class, then assign them jointly."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from loader import weights
from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.match.broad.options import by_likeness
from loader.match.columns import Column, Option, Survey
from loader.match.field_features import by_cells, by_header, suits_role
from loader.match.link_features import by_link
from loader.match.pairing import best_pairing
from loader.regions.region import Region
from loader.values import Kind
from loader.words import STARTS

Pins = Mapping[int, Option | None]  # by place: what a saved rule says that a field is, if anything

_TIE_BREAK = 1e-6
_PER_UNIT = re.compile(r"/ ?[^\W\d]| per ").search


def assign(survey: Survey, profile: Profile, titled: bool = False, pins: Pins | None = None) -> list[Column]:
    """`titled` says that the nearest title names the class, which lets weak signs count under an unknown header."""
    region = survey.region
    columns = [
        Column(place, *parts, [])
        for place, parts in enumerate(zip(region.fields, survey.headers, survey.samples, strict=True))
    ]
    texts = [column for column in columns if column.field.role != "link"]
    _score(texts, survey, profile, titled)
    rivals = _pin(texts, pins) if pins else texts
    if not region.is_single:
        _drop_guesses_between_equals(rivals)
    _pair(rivals, profile)

    # What a link is depends on what its text was taken for.
    links = [column for column in columns if column.field.role == "link"]
    for column in rivals:
        if column.chosen and _is_shortened_link(column, links):
            column.chosen = None
    given = {column.chosen.slot for column in texts if column.chosen}
    for column in links:
        column.options = sorted(by_link(column, columns, profile), key=lambda option: -option.score)
        column.options = [option for option in column.options if option.slot not in given]
    links = _pin(links, pins) if pins else links
    _pair(links, profile)
    if not region.is_single:
        _add_stand_ins([*rivals, *links], region)
    return columns


def _is_shortened_link(column: Column, links: Sequence[Column]) -> bool:
    """A search result shows "example.org/a.pdf" under the link that leads there."""
    recognizer = column.chosen.slot.recognizer if column.chosen else None
    is_bare_address = recognizer is not None and recognizer.is_link and column.field.role == "part"
    if not is_bare_address or any(cell.links for cell in column.sample.cells):
        return False
    return any(link.sample.texts[0].endswith(f"//{column.sample.texts[0]}") for link in links if link.sample.texts)


def _score(columns: Sequence[Column], survey: Survey, profile: Profile, titled: bool) -> None:
    """By its header, and then by its cells where that settles nothing."""
    for column in columns:
        found = by_likeness(column, profile, survey, titled) if profile.broad else by_header(column, profile, survey)
        column.options = list(found)
    settled = {option.slot for column in columns for option in column.options if _settles(column, survey.region)}
    open_slots = [slot for slot in profile.slots if slot not in settled and _may_show_itself(slot)]
    for column in columns:
        field = column.field
        is_spoken_for = column.header.known and (column.options or field.role != "axis")
        if not is_spoken_for and field.role not in ("name", "data") and column.sample.texts:
            column.options += by_cells(column, columns, open_slots, profile, survey, titled)
        nearness = 1 - weights.REMOTE * field.remoteness
        options = [option for option in column.options if suits_role(option.slot, field)]
        options = [replace(option, score=option.score * nearness) for option in options] if nearness < 1 else options
        column.options = sorted(options, key=lambda option: -option.score)


def _settles(column: Column, region: Region) -> bool:
    """A term leaves no doubt which field holds its attribute, unless few of the records have it."""
    is_usual = region.is_tabular or region.is_single or column.sample.filled >= weights.LEAST_SHARE
    return column.header.exact and is_usual and column.field.role != "data"


def _may_show_itself(slot: Slot) -> bool:
    """With no header, a related object's attribute is told only by its name or an unmistakable sign."""
    return slot.recognizer is not None and (not slot.via or slot.names or slot.recognizer.telling)


def _pin(columns: Sequence[Column], pins: Pins) -> list[Column]:
    """Settle the pinned columns, and return the rest, which compete only for what is left."""
    taken = {option.slot for option in pins.values() if option and not option.slot.many}
    for column in columns:
        if column.place in pins:
            column.chosen = pins[column.place]
            others = [one for one in column.options if not column.chosen or one.slot is not column.chosen.slot]
            column.options = [*filter(None, [column.chosen]), *others]
        else:
            column.options = [option for option in column.options if option.slot not in taken]
    return [column for column in columns if column.place not in pins]


def _pair(columns: Sequence[Column], profile: Profile) -> None:
    order = {slot: place for place, slot in enumerate(sorted(profile.slots, key=lambda one: len(one.via)))}

    def gain(column: Column, option: Option) -> float:
        # Squared, one sure column outweighs two doubtful ones. A part that few records have counts for less.
        coverage = 1.0 if column.field.role in ("column", "axis", "measure") else column.sample.filled**0.5
        # Of equals, the earlier column takes the earlier attribute.
        earliness = (1 + 1 / (1 + order[option.slot])) / (1 + column.place)
        return option.score**2 * coverage + _TIE_BREAK * earliness

    gains = {column: {option.slot: gain(column, option) for option in column.options[::-1]} for column in columns}
    for column, slot in best_pairing(gains).items():
        column.chosen = next(option for option in column.options if option.slot is slot)


def _add_stand_ins(columns: Sequence[Column], region: Region) -> None:
    """Each record takes the best field that it has: a spare one serves the records that lack the chosen one."""
    holders = {column.chosen.slot: column for column in columns if column.chosen}
    for column in columns:
        best = column.options[0] if column.options and not column.chosen else None
        if best is None:
            continue
        # "Phone 1" and "Phone 2" both feed a set.
        if best.slot.many and (best.headed or column.field.role == "part"):
            column.chosen = best
        elif best.slot in holders and _stands_in(column, best, holders[best.slot], region):
            column.chosen = best
            column.stands_in = True


def _stands_in(column: Column, option: Option, holder: Column, region: Region) -> bool:
    role = column.field.role
    if role not in ("part", "link", "data") or option.score < weights.STRONG:
        return False
    if column.field.header and not column.header.exact and role != "link":
        return False  # its label says that it is something else
    own = [record.cells for record in region.records if record.cells[column.place].text]
    alone = sum(not cells[holder.place].text for cells in own)
    return alone > 0 and (role != "part" or 2 * alone >= len(own))


def _drop_guesses_between_equals(columns: Sequence[Column]) -> None:
    """Of two columns of prices that nothing else tells apart, neither is taken for the price."""
    rivals: dict[Slot, list[Column]] = {}
    for column in columns:
        for option in column.options:
            by_type_alone = all(one.kind in ("format", "unit") for one in option.evidence)
            if by_type_alone and option.slot.kind is not Kind.STRING and column.sample.filled >= weights.LEAST_SHARE:
                rivals.setdefault(option.slot, []).append(column)
    for slot, able in rivals.items():
        has_peer = sum(others == able for others in rivals.values()) > 1
        if len(able) == 1 and not has_peer:
            continue
        plain = None if has_peer else _plainest(able) or _first_time(slot, able)
        for column in able:
            if column is not plain:
                column.withheld = None if plain else slot
                column.options = [option for option in column.options if option.slot is not slot]


def _first_time(slot: Slot, able: Sequence[Column]) -> Column | None:
    """Of the times on a card, the first is when it starts."""
    is_a_span = slot.kind is Kind.TIME and len(able) > 1 and not any(column.field.header for column in able)
    return able[0] if is_a_span and able[0].field.role == "part" and slot.is_termed(STARTS) else None


def _is_a_rate(column: Column) -> bool:
    return column.sample.share(_PER_UNIT) > weights.LEAST_SHARE


def _plainest(able: Sequence[Column]) -> Column | None:
    """The only one with no label that is not mentioned in passing; or the first, if the others say the same."""
    unlabelled = [column for column in able if not column.field.header]
    plain = [column for column in unlabelled if not column.field.in_passing and not _is_a_rate(column)] or unlabelled
    if plain and all(column.field.role == "part" for column in plain):
        fullest = max(column.sample.filled for column in plain)
        plain = [column for column in plain if column.sample.filled > weights.CLEARLY_FEWER * fullest]
    if len(plain) > 1 and all(plain[0].sample.says_the_same(other.sample) for other in plain[1:]):
        return max(plain, key=lambda column: len(column.sample.texts[0]))
    return plain[0] if len(plain) == 1 else None
