"""Of the regions that cover the same lines, keep the one that explains most; and drop what only stands beside it."""

from collections.abc import Container, Iterator, Sequence, Set
from itertools import pairwise

from loader import weights
from loader.annotate.recognizers import Evidence
from loader.annotate.titles import is_suggested
from loader.match.columns import Column, Option
from loader.match.decisions import Decision
from loader.match.match import Match
from loader.match.ranking import Choice
from loader.page.outline import Title
from loader.page.span import position_of
from loader.regions.region import Region
from loader.text import words
from loader.values import Kind
from loader.words import SUGGESTED

RELATED = "it only points from the page's subject to related things"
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


def runners_up(choices: Sequence[Choice], taken: Set[int]) -> list[Choice]:
    """Those that fell short of a class, in lines that nothing else has taken."""
    return [one for one in choices if one.matches and not one.winner and taken.isdisjoint(one.region.covered())]


def with_their_twins(choices: Sequence[Choice]) -> Sequence[Choice]:
    """A cut that adds some emptier records to an accepted one is as well supported, so that none of them is lost."""
    won = [(choice.winner, {one.extent for one in choice.region.records}) for choice in choices if choice.winner]
    for match in (choice.matches[0] for choice in choices if choice.matches and not choice.winner):
        extents = (
            {record.extent for record in match.region.records} if not (match.missing or match.objection) else set()
        )
        for part, own in won:
            if part.profile is match.profile and own < extents and 2 * len(own) >= len(extents) and not match.accepted:
                match.add(Evidence("twins", part.support - match.support, "most of its records fit by themselves"))
    return choices


def explained(choice: Choice) -> float:
    """The values that it gives, each by its score, less a little for each that it leaves over.

    A record that lacks a required value gives nothing, and counts against the region unless it is among the others.
    """
    if not choice.matches:
        return len(choice.region.records)
    match = choice.matches[0]
    worth = [(column.place, _worth(column, match)) for column in match.columns]
    from_titles = weights.TOLD * sum(
        slot.name in match.profile.required or slot.kind is Kind.DATE for slot in match.told - match.given
    )
    whole = _whole_records(match)
    total = 0.0
    for number, record in enumerate(match.region.records):
        if whole[number]:
            total += from_titles + sum(score for place, score in worth if record.cells[place].text)
        else:
            total += weights.LEFT_OVER if _touches_another(match.region, number) else -weights.STRAY_RECORD
    return round(total, 3)


def _worth(column: Column, match: Match) -> float:
    if column.chosen:
        return column.chosen.score
    if column.field.role == "link":
        return 0.0
    return -weights.SWALLOWED if _repeats_a_key(column, match) else -weights.LEFT_OVER


def _repeats_a_key(spare: Column, match: Match) -> bool:
    """A second name or code in the markup of the first is another record's, which the cut has swallowed."""
    slots = {option.slot for option in spare.options if option.score >= weights.STRONG}
    return any(
        option.slot in slots and option.slot.name in match.profile.required and _markup(column) == _markup(spare)
        for column, option in match.chosen
    )


def _markup(column: Column) -> set[str]:
    return {cell.path for cell in column.sample.cells[:1]}


def _whole_records(match: Match) -> list[bool]:
    """Whether each has the required values that the region's fields give."""
    places: dict[str, list[int]] = {}
    for column, option in match.chosen:
        if option.slot.name in match.profile.required and column.sample.filled >= weights.LEAST_SHARE_OF_VALUES:
            places.setdefault(option.slot.name, []).append(column.place)
    # A name with nothing else may as well be an entry of a menu.
    values = [one.place for one, option in match.chosen if not option.slot.naming and one.field.role != "link"]
    needed = [*places.values(), *([values] if values else [])]
    cells = (record.cells for record in match.region.records)
    return [all(any(row[place].text for place in own) for own in needed) for row in cells]


def _touches_another(region: Region, number: int) -> bool:
    extents = [record.extent for record in region.records[max(0, number - 1) : number + 2]]
    return any(later.start - earlier.stop < 2 for earlier, later in pairwise(extents)) and number > 0


def pass_over_minor_lists(lists: Sequence[Choice], tables: Sequence[Choice]) -> None:
    """A list in a sidebar yields to the page's best of its class. So does one that is supported far less."""
    best: dict[object, Match] = {}
    for choice in sorted((*tables, *lists), key=lambda one: (not one.region.beside, explained(one))):
        if choice.winner:
            best[choice.winner.profile] = choice.winner
    told = [choice.region for choice in lists if choice.winner and choice.winner.told]
    titles = {title.text for region in told for title in _titles(region)}

    for choice in lists:
        if (match := choice.winner) is None or choice.rule:
            continue
        main = best[match.profile]
        if match.region.beside and not main.region.beside:
            choice.pass_over("it stands beside the page's main list")
        elif match.support < weights.FAR_BELOW * main.support:
            choice.pass_over("another list of its class is supported far better")
        elif any(_repeats(match, table.matches[0]) for table in tables):
            choice.pass_over("it only repeats a table, as a copy for small screens does")
        elif _is_of_titles(choice.region, titles):
            choice.pass_over("its records only head the groups of another list")


def _repeats(listed: Match, table: Match) -> bool:
    """With no key to merge them, its records would be stored twice."""
    if listed.profile is not table.profile or listed.profile.entity.key or not listed.given <= table.given:
        return False
    return (
        len(listed.region.records) == len(table.region.records)
        and bool(listed.names())
        and listed.names() == table.names()
    )


def _titles(region: Region) -> Iterator[Title]:
    return (title for record in region.records for title in region.titles_of(record))


def _is_of_titles(region: Region, titles: Container[str]) -> bool:
    """The days that head another list's groups are no list of their own."""
    lone = (record for record in region.records if len(record.extent) == 1)
    return 2 * sum(any(cell.text in titles for cell in record.cells) for record in lone) > len(region.records)


def is_section_of(listed: Choice, own: Match) -> bool:
    """Whether a list is only some parts of the page's own record. Related items are links, and are like it."""
    if listed.rule or listed.matches[0].profile is not own.profile:
        return False
    match = listed.matches[0]
    names = [cell for column, option in match.chosen if option.slot.naming for cell in column.sample.cells]
    if any(cell.links for cell in names):
        return False
    theirs, ours = ({option.slot for _, option in one.chosen if not option.slot.naming} for one in (match, own))
    is_declared = bool(own.region.types) and not match.region.types
    return is_declared or (len(match.region.records) <= _MOST_SECTIONS and theirs.isdisjoint(ours))


def pass_over_related(own: Sequence[Decision], lists: Sequence[Choice]) -> None:
    subject = next((choice.winner for decision in own for choice in decision.won), None)
    for listed in lists:
        if listed.winner and (is_related(listed, subject) or _are_teasers(listed, subject)):
            listed.pass_over(RELATED)


def _are_teasers(listed: Choice, own: Match | None) -> bool:
    """Beside the page's own record, cards of its class that show far less, and whose names lead to other pages."""
    match = listed.matches[0]
    if own is None or listed.rule or match.profile is not own.profile or not own.profile.needs_name:
        return False
    names = [column for column, option in match.chosen if option.slot.naming]
    lead_away = any(not column.header.exact and all(cell.links for cell in column.sample.cells) for column in names)
    return lead_away and match.support < weights.FAR_BELOW * own.support


def is_related(listed: Choice, own: Match | None) -> bool:
    """Whether a list only points from the page's subject to others of its class: "You may also like".

    Some headings say so even where the subject itself was not read.
    """
    if listed.rule:
        return False
    region = listed.region
    captions = (title for title in region.titles() if title.kind == "caption")
    titles = [*region.titles_of(region.records[0]), *captions]
    said = words(next((title.text for title in titles if title.kind != "note"), ""))
    if all(is_suggested([*region.titles_of(record), *titles[-1:]]) for record in region.records):
        return True
    is_of_its_class = own is not None and listed.matches[0].profile is own.profile
    is_outweighed = own is not None and not own.is_declared and own.support < weights.FAR_BELOW * listed.support
    return is_of_its_class and not is_outweighed and (region.beside or not SUGGESTED.isdisjoint(said))


def _is_its_day(option: Option, own: Match) -> bool:
    """Records that have no name open with their day, as a box for the next meeting does."""
    return own.profile.is_dated and not own.profile.needs_name and option.slot.name in own.profile.required


def is_sidelight(own: Match, others: Sequence[Choice], taken: Container[int], first_taken: int) -> bool:
    """Labelled text beside a list of the same class is the site's own, or a note on the list.

    A page's own record has a heading and several values, and comes before any list of its like.
    """
    listed = {match.profile for choice in others for match in choice.kin or choice.matches[:1]}
    if own.profile not in listed or own.region.types:
        return False
    cells = own.region.records[0].cells
    names = [position_of(cells[column.place]) for column, option in own.chosen if option.slot.naming]
    values = [(position_of(cells[column.place]), option) for column, option in own.chosen if not option.slot.naming]
    clear = [at for at, option in values if option.headed or option.is_by("markup") or _is_its_day(option, own)]
    # A price just under the name and a labelled value is plainly the record's too.
    by_name = [
        at for at, one in values if one.is_by("format") and any(0 < at - name <= weights.BY_NAME for name in names)
    ]
    clear = list({*clear, *by_name}) if clear and by_name else clear
    has_heading = not own.profile.naming or any(position >= 0 and position not in taken for position in names)
    start = min((position for position in clear if position >= 0), default=-1)
    return not has_heading or (len(clear) < 2 and own.figure_by_name is None) or start > first_taken
