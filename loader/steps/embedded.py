"""Match the lists in a page's embedded data, and add what it says to the lists that a reader sees."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from loader.annotate.headers import named_slots, read_header
from loader.annotate.profile import Profile
from loader.match.decisions import Decision
from loader.match.match import Match
from loader.match.ranking import Choice, choose_class
from loader.match.selection import explained, pass_over_minor_lists, pass_over_related
from loader.page.embedded import Datum, Item, ItemList
from loader.page.frame import Frame
from loader.page.span import AttributeSpan
from loader.prefilter.outside import Scope
from loader.regions.detail.items import agree
from loader.regions.region import Region
from loader.regions.structured import has_terms, list_region, variant_list, with_items
from loader.steps.task import Task
from loader.text import key_form
from loader.values import Kind

_MOST_COMPARED = 300
_INDEX = re.compile(r"/\d+")


def embedded_lists(task: Task, scope: Scope, decisions: Sequence[Decision], lists: Sequence[Choice]) -> list[Choice]:
    """The records that only embedded data has. Plain JSON and variants are read only if nothing else is."""
    if not scope.in_data:
        return []
    document = task.page.document
    seen = [choice for decision in decisions for choice in decision.won] + [one for one in lists if one.winner]
    main = [choice for choice in seen if not choice.region.beside]
    found = _new_lists(task, document.embedded.lists, scope.in_data, main)
    if not found and not seen:
        variants = [variant_list(item) for item in document.embedded.items if len(item.variants) > 1]
        found = _new_lists(task, [*variants, *document.plain_json.lists], scope.in_data, [])
    pass_over_related([one for one in decisions if one.kind == "record"], found)
    pass_over_minor_lists([choice for choice in lists if choice.region.beside], found)
    return found


def enriched(task: Task, listed: Choice) -> Choice:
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
    kept: list[Choice] = []
    for choice in sorted((one for one in choices if one.winner), key=explained, reverse=True):
        # The "tracks" of two albums are different records, whatever their names.
        siblings = [one.matches[0] for one in kept if one.matches and _are_siblings(one.region, choice.region)]
        if region := _less_given(choice.matches[0], [one for one in given if one not in siblings]):
            rest = choose_class(region, task.index, profiles, task.preset)
            if (rest := task.rules.for_region(region, rest)).winner or rest.rule:
                kept.append(rest)
                given += rest.matches[:1]
    return kept


def _are_siblings(one: Region, other: Region) -> bool:
    """Whether two lists stand under the same key in like members of one array."""
    places = [
        (cell.element.mem_id, _INDEX.sub("/", cell.address))
        for region in (one, other)
        for cell in [next((cell for cell in region.records[0].cells if cell.text), None)]
        if isinstance(cell, AttributeSpan) and cell.address.startswith("/")
    ]
    return len(places) == 2 and places[0] == places[1]


def _less_given(match: Match, given: Sequence[Match]) -> Region | None:
    """Records are told apart by name. Where they have none, the visible page's stand for them all."""
    alike = [other for other in given if other.profile is match.profile]
    place = _name_place(match)
    if alike and (place is None or any(_name_place(other) is None for other in alike)):
        return None
    names = {name for other in alike for name in other.names()}
    records = [one for one in match.region.records if place is None or not _is_among(one.cells[place].text, names)]
    return replace(match.region, records=records) if records else None


def _is_among(name: str, names: Collection[str]) -> bool:
    """A page may show a name shorter or longer than its data has it."""
    form = key_form(name)
    return form in names or (len(names) <= _MOST_COMPARED and any(agree(form, other) for other in names))


def _name_place(match: Match) -> int | None:
    return next((column.place for column, option in match.chosen if option.slot.naming), None)
