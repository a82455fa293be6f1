"""Match the lists of a page, visible or embedded, and keep the best of those that overlap."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from loader import weights
from loader.annotate.headers import named_slots, read_header
from loader.annotate.profile import Profile
from loader.match.decisions import Decision
from loader.match.match import Match
from loader.match.ranking import Choice, choose_class
from loader.match.selection import RELATED, explained, is_related, less_minor_lists, with_their_twins, without_overlap
from loader.page.embedded import Datum, Item, ItemList
from loader.page.frame import Frame
from loader.prefilter.outside import Scope
from loader.regions.detail.items import agree
from loader.regions.preformatted import preformatted_regions
from loader.regions.region import Region
from loader.regions.repeats.finder import repeat_regions
from loader.regions.structured import has_terms, list_region, variant_list, with_items
from loader.steps.task import Task, held_together
from loader.text import key_form
from loader.values import Kind

# Each takes the page, its free lines, the index, and words of which most records must have one.
_FINDERS = (preformatted_regions, repeat_regions)
_NEAR_LISTS = 3
_MOST_COMPARED = 300


def repeated_lists(task: Task, scope: Scope, tables: Sequence[Decision]) -> list[Choice]:
    """Every cut of the lines that no header has spoken for, with its best class."""
    if not scope.in_cards:
        return []
    lines = task.tables.lines_outside(task.lines_of([one for one in tables if not _is_open(one)]))
    regions = (region for finder in _FINDERS for region in finder(task.page, lines, task.index, scope.card_words))
    choices = (
        held_together(choose_class(region, task.index, scope.in_cards, task.preset), scope) for region in regions
    )
    return [task.rules.for_region(choice.region, choice) for choice in with_their_twins(list(choices))]


def select_lists(
    task: Task, tables: Sequence[Decision], candidates: Sequence[Choice]
) -> tuple[list[Decision], list[Choice]]:
    """The tables and the lists that are kept. A table with no header yields to a list that explains far more of it."""
    able = [choice for choice in candidates if choice.winner or choice.rule]
    if not able:
        return list(tables), []
    kept_tables = []
    lists = without_overlap(able)
    for decision in tables:
        if decision.won and decision.table:
            extent = task.page.extent(decision.table)
            rivals = [choice for choice in lists if not choice.region.covered().isdisjoint(extent)]
            if _is_open(decision) and _outdoes(rivals, decision, extent):
                decision = Decision(decision.label, decision.kind, table=decision.table)
            else:
                able = [choice for choice in able if not _clashes(choice, decision, extent)]
        kept_tables.append(decision)
    taken = [choice for decision in kept_tables for choice in decision.won]
    return kept_tables, [_enriched(task, choice) for choice in less_minor_lists(without_overlap(able), taken)]


def pass_over_related(own: Sequence[Decision], lists: Sequence[Choice]) -> None:
    """They stay among the decisions, so that a user can see why, and teach them."""
    subject = next((choice.winner for decision in own for choice in decision.won), None)
    for listed in lists:
        if listed.winner and is_related(listed, subject):
            for match in listed.matches:
                match.objection = RELATED


def embedded_lists(task: Task, scope: Scope, decisions: Sequence[Decision], lists: Sequence[Choice]) -> list[Choice]:
    """The records that only embedded data has. Plain JSON and variants are read only where the page gives nothing else."""
    if not scope.in_data:
        return []
    document = task.page.document
    seen = [choice for decision in decisions for choice in decision.won] + [one for one in lists if one.winner]
    found = _new_lists(task, document.embedded.lists, scope.in_data, seen)
    if found or seen:
        return found
    variants = [variant_list(item) for item in document.embedded.items if len(item.variants) > 1]
    return _new_lists(task, [*variants, *document.plain_json.lists], scope.in_data, [])


def near_lists(
    task: Task, candidates: Sequence[Choice], decisions: Sequence[Decision], lists: Sequence[Choice]
) -> list[Choice]:
    """Lists that fell short are named too, so that a user can see why, and teach them."""
    if task.prefiltered or any(decision.kind == "record" and decision.won for decision in decisions):
        return []
    taken = task.lines_of(decisions, lists)
    near = [one for one in candidates if one.matches and not one.winner and taken.isdisjoint(one.region.covered())]
    return sorted(without_overlap(near), key=explained, reverse=True)[:_NEAR_LISTS]


def numbered(lists: Sequence[Choice]) -> list[Decision]:
    return [Decision(f"list-{number}", "cards", [choice]) for number, choice in enumerate(lists, 1)]


def _is_open(table: Decision) -> bool:
    """Whether its rows are only one more way to cut its lines, since no rule, and no header in a `<table>`, vouches for them."""
    if any(choice.rule for choice in table.choices):
        return False
    is_guessed = table.table is not None and table.table.node.tag != "table"
    return is_guessed or not any(field.header for choice in table.choices for field in choice.region.fields)


def _outdoes(rivals: Sequence[Choice], table: Decision, extent: range) -> bool:
    inside = [choice for choice in rivals if choice.winner and choice.region.covered() <= set(extent)]
    return sum(map(explained, inside)) > weights.OUTDONE * sum(explained(one) * _named_share(one) for one in table.won)


def _named_share(rows: Choice) -> float:
    """Where a record takes two rows, the second has values but no name, and would only be rejected."""
    match = rows.matches[0]
    names = list(_names(match))
    return sum(map(bool, names)) / len(names) if names and match.profile.needs_name else 1.0


def _clashes(listed: Choice, table: Decision, extent: range) -> bool:
    """A card may hold a table of another class. A heading with a table of its own class under it is no card."""
    if listed.region.covered().isdisjoint(extent):
        return False
    is_same_class = any(one.matches[0].profile is match.profile for one in table.won for match in listed.matches[:1])
    return _is_open(table) or (is_same_class and not listed.rule)


def _enriched(task: Task, listed: Choice) -> Choice:
    """With what embedded data adds to its records."""
    match = listed.winner
    place = _name_place(match) if match and not listed.rule else None
    if match is None or place is None:
        return listed
    items = [item for found in task.page.document.embedded.lists for item in found.items]
    region = with_items(match.region, place, [_less_shown(one, match) for one in items], task.index) if items else None
    richer = choose_class(region, task.index, [one.profile for one in listed.matches], task.preset) if region else None
    return richer if richer and richer.winner and richer.winner.profile is match.profile else listed


def _less_shown(item: Item, match: Match) -> Item:
    """What a reader sees of every record stands. A date may lack its year there."""
    shown = {one.slot for column, one in match.chosen if column.sample.filled == 1 and one.slot.kind is not Kind.DATE}

    def is_new(datum: Datum) -> bool:
        slots = named_slots(read_header((datum.key,), match.survey.index), match.profile)
        return shown.isdisjoint(slots) and not any(slot.naming for slot in slots)

    return replace(item, data=list(filter(is_new, item.data)))


def _new_lists(
    task: Task, found: Sequence[ItemList], profiles: Sequence[Profile], seen: Sequence[Choice]
) -> list[Choice]:
    """The fullest first, each less the records that the page or an earlier list has given."""
    frame = Frame(None)
    regions = [
        list_region(listed, task.index, task.page.own_titles)
        for listed in found
        if has_terms(listed, task.index) and not frame.holds(listed.items[0].node)
    ]
    choices = [choose_class(region, task.index, profiles, task.preset) for region in regions]
    given = [choice.matches[0] for choice in seen]
    kept = []
    for choice in sorted((one for one in choices if one.winner), key=explained, reverse=True):
        if region := _less_given(choice.matches[0], given):
            rest = choose_class(region, task.index, profiles, task.preset)
            if (rest := task.rules.for_region(region, rest)).winner or rest.rule:
                kept.append(rest)
                given += rest.matches[:1]
    return kept


def _less_given(match: Match, given: Sequence[Match]) -> Region | None:
    """Records are told apart by name. Where they have none, the visible page's stand for them all."""
    alike = [other for other in given if other.profile is match.profile]
    place = _name_place(match)
    if alike and (place is None or any(_name_place(other) is None for other in alike)):
        return None
    names = {name for other in alike for name in _names(other)}
    records = [one for one in match.region.records if place is None or not _is_among(one.cells[place].text, names)]
    return replace(match.region, records=records) if records else None


def _is_among(name: str, names: Collection[str]) -> bool:
    """A page may show a name shorter or longer than its data has it."""
    form = key_form(name)
    return form in names or (len(names) <= _MOST_COMPARED and any(agree(form, other) for other in names))


def _name_place(match: Match) -> int | None:
    return next((column.place for column, option in match.chosen if option.slot.naming), None)


def _names(match: Match) -> Iterator[str]:
    for column, option in match.chosen:
        if option.slot.naming:
            yield from (key_form(record.cells[column.place].text) for record in match.region.records)
