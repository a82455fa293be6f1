"""Score each field of a grid against each attribute of a class, then assign them jointly."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from loader.match import weights
from loader.match.broad.options import by_likeness
from loader.match.columns import Column, Option, Survey
from loader.match.options import by_cells, by_header
from loader.match.pairing import best_pairing
from loader.match.profile import Profile
from loader.match.slots import Slot
from loader.page.grid import Grid
from loader.values import Kind

Pins = Mapping[int, Option | None]  # by place: what a saved rule says that a field is, if anything


def assign(survey: Survey, profile: Profile, titled: bool = False, pins: Pins | None = None) -> list[Column]:
    """`titled` says that the nearest title names the class, which lets weak signs count under an unknown header."""
    grid = survey.grid
    columns = [
        Column(place, *parts, [])
        for place, parts in enumerate(zip(grid.fields, survey.headings, survey.samples, strict=True))
    ]
    for column in columns:
        found = by_likeness(column, profile, survey, titled) if profile.broad else by_header(column, profile, survey)
        column.options = list(found)
    settled = {option.slot for column in columns for option in column.options if column.heading.exact}
    open_slots = [
        slot
        for slot in profile.slots
        if slot.signs and slot not in settled and not (slot.via and not slot.names and not slot.signs.telling)
    ]
    for column in columns:
        spoken_for = column.heading.known and (column.options or column.field.role != "axis")
        if not spoken_for and column.field.role != "name" and column.sample.texts:
            column.options += by_cells(column, columns, open_slots, profile, survey, titled)
        if column.field.remoteness:
            nearness = 1 - weights.REMOTE * column.field.remoteness
            column.options = [replace(option, score=option.score * nearness) for option in column.options]
        column.options.sort(key=lambda option: -option.score)
    open_columns = _pin(columns, pins) if pins else columns
    _drop_guesses_between_equals(open_columns, grid)
    # Squared, one sure column outweighs two doubtful ones. Of equals, the earlier column takes the earlier attribute.
    order = {slot: place for place, slot in enumerate(sorted(profile.slots, key=lambda one: len(one.via)))}
    scores = {
        column: {
            option.slot: option.score**2 + 1e-6 / (1 + column.place) * (1 + 1 / (1 + order[option.slot]))
            for option in column.options[::-1]
        }
        for column in open_columns
    }
    for column, slot in best_pairing(scores).items():
        column.chosen = next(option for option in column.options if option.slot is slot)
    for column in open_columns:
        # "Phone 1" and "Phone 2" both feed a set.
        if not column.chosen and column.options and grid.shape != "record":
            best = column.options[0]
            if best.slot.many and (best.headed or column.field.role == "part"):
                column.chosen = best
    return columns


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


def _drop_guesses_between_equals(columns: Sequence[Column], grid: Grid) -> None:
    """Of two columns of prices that nothing else tells apart, neither is taken for the price."""
    if grid.shape == "record":
        return
    rivals: dict[Slot, list[Column]] = {}
    for column in columns:
        for option in column.options:
            by_type_alone = all(one.kind in ("format", "unit") for one in option.evidence)
            if by_type_alone and option.slot.kind is not Kind.STRING and column.sample.filled >= weights.LEAST_SHARE:
                rivals.setdefault(option.slot, []).append(column)
    for slot, able in rivals.items():
        peers = sum(others == able for others in rivals.values())
        plain = [column for column in able if not column.field.in_passing and not column.field.header]
        for column in able if len(able) > 1 or peers > 1 else ():
            if plain == [column] and peers == 1:
                continue
            column.withheld = slot if len(plain) != 1 or peers > 1 else None
            column.options = [option for option in column.options if option.slot is not slot]
