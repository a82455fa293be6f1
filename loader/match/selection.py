"""Of the regions that cover the same lines, keep the one that explains most; and drop what only stands beside it."""

from collections.abc import Container, Sequence

from loader import weights
from loader.match.match import Match
from loader.match.ranking import Choice
from loader.page.span import position_of

_MOST_SECTIONS = 3


def without_overlap(choices: Sequence[Choice]) -> list[Choice]:
    """Greedily: those that a rule knows best, then those that explain most. In the page's order."""
    kept: list[Choice] = []
    covered: set[int] = set()
    for choice in sorted(choices, key=lambda one: (one.precedence, explained(one)), reverse=True):
        lines = choice.region.covered()
        if covered.isdisjoint(lines):
            covered |= lines
            kept.append(choice)
    return sorted(kept, key=lambda one: one.region.records[0].extent.start)


def explained(choice: Choice) -> float:
    """The values that it gives, each by its score, less a little for each that it leaves over."""
    if not choice.matches:
        return len(choice.region.records)
    match = choice.matches[0]
    total = 0.0
    for column in match.columns:
        filled = sum(bool(record.cells[column.place].text) for record in match.region.records)
        if column.chosen:
            total += filled * column.chosen.score
        elif column.field.role != "link":
            total -= filled * weights.LEFT_OVER
    return round(total, 3)


def less_minor_lists(lists: Sequence[Choice], tables: Sequence[Choice]) -> list[Choice]:
    """A list that is supported far less than the page's best of its class is news in a sidebar, or a menu."""
    best: dict[object, Match] = {}
    for choice in sorted((*tables, *lists), key=explained):
        if choice.winner:
            best[choice.winner.profile] = choice.winner

    def is_minor(match: Match) -> bool:
        return match.support < weights.FAR_BELOW * best[match.profile].support

    return [choice for choice in lists if choice.rule or not (choice.winner and is_minor(choice.winner))]


def is_section_of(listed: Choice, own: Match) -> bool:
    """Whether a list is only some parts of the page's own record. Related items are links, and repeat its attributes."""
    if listed.rule or listed.matches[0].profile is not own.profile:
        return False
    match = listed.matches[0]
    names = [cell for column, option in match.chosen if option.slot.naming for cell in column.sample.cells]
    if any(cell.links for cell in names):
        return False
    theirs, ours = ({option.slot for _, option in one.chosen if not option.slot.naming} for one in (match, own))
    is_declared = bool(own.region.types) and not match.region.types
    return is_declared or (len(match.region.records) <= _MOST_SECTIONS and theirs.isdisjoint(ours))


def is_sidelight(own: Match, others: Sequence[Choice], taken: Container[int], first_taken: int) -> bool:
    """Labelled text beside a list of the same class is the site's own, or a note on the list.

    A page's own record has a heading and several values, and comes before any list of its like.
    """
    listed = {match.profile for choice in others for match in choice.kin or choice.matches[:1]}
    if own.profile not in listed or own.region.types:
        return False
    cells = own.region.records[0].cells
    names = [position_of(cells[column.place]) for column, option in own.chosen if option.slot.naming]
    clear = [
        position_of(cells[column.place])
        for column, option in own.chosen
        if not option.slot.naming and (option.headed or option.is_by("markup"))
    ]
    has_heading = not own.profile.naming or any(position >= 0 and position not in taken for position in names)
    start = min((position for position in clear if position >= 0), default=-1)
    return not has_heading or len(clear) < 2 or start > first_taken
