"""Match the lists in a page's embedded data, and add what it says to the lists that a reader sees."""

import re
from collections import defaultdict
from collections.abc import Container, Hashable, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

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
from loader.regions.detail.items import agree, figures_in
from loader.regions.region import Record, Region
from loader.regions.shown_prices import listed_in_units_shown
from loader.regions.structured import has_terms, list_region, variant_list, with_items
from loader.steps.task import Task
from loader.text import key_form
from loader.values import Kind

_MOST_COMPARED = 300
_VISIBLE = "visible"  # the family of all that a reader sees
_NAMED_ALIKE = "named like another record"  # why an item is skipped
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
    found = [listed for listed in found if has_terms(listed, task.index) and not frame.holds(listed.items[0].node)]
    if not found:
        return []
    found = [listed_in_units_shown(listed, task.page) for listed in found]
    regions = (list_region(listed, task.index, task.page.own_titles) for listed in found)
    choices = _less_variants(found, [choose_class(region, task.index, profiles, task.preset) for region in regions])
    given: dict[Profile, _Given] = defaultdict(_Given)
    for choice in seen:
        given[choice.matches[0].profile].add(choice, _VISIBLE)
    kept: list[Choice] = []
    for choice in sorted(choices, key=explained, reverse=True):
        match = choice.matches[0]
        if region := given[match.profile].rest_of(match, _family(choice.region)):
            rest = choose_class(region, task.index, profiles, task.preset)
            if (rest := task.rules.for_region(region, rest)).winner or rest.rule:
                kept.append(rest)
                if rest.matches:
                    given[rest.matches[0].profile].add(rest, _family(rest.region))
    return kept


def _less_variants(found: Sequence[ItemList], choices: Sequence[Choice]) -> list[Choice]:
    """The sizes of products are no products, though they may be records of a class of their own."""
    won = [(listed, choice) for listed, choice in zip(found, choices, strict=True) if choice.winner]
    wholes = {choice.matches[0].profile for listed, choice in won if not listed.are_variants}
    return [choice for listed, choice in won if not (listed.are_variants and choice.matches[0].profile in wholes)]


def _family(region: Region) -> Hashable:
    """The same for the lists under one key in like members of one array, such as the "tracks" of all albums."""
    cell = next((cell for cell in region.records[0].cells if cell.text), None)
    if isinstance(cell, AttributeSpan) and cell.address.startswith("/"):
        return cell.element.mem_id, _INDEX.sub("/", cell.address)
    return region


class _Named(NamedTuple):
    """A record that is given."""

    record: Record
    choice: Choice


class _Given:
    """The names of one class's records so far. The lists of one family have different records, whatever their names."""

    def __init__(self) -> None:
        self._names: dict[Hashable, dict[str, _Named]] = {}  # by family
        self._families: dict[str, set[Hashable]] = {}  # by name
        self._nameless: set[Hashable] = set()

    def add(self, choice: Choice, family: Hashable) -> None:
        match = choice.matches[0]
        named = self._names.setdefault(family, {})
        for name, record in zip(match.names(), match.region.records, strict=False):
            named[name] = _Named(record, choice)
            self._families.setdefault(name, set()).add(family)
        if _name_place(match) is None:
            self._nameless.add(family)

    def rest_of(self, match: Match, family: Hashable) -> Region | None:
        """A list less the records that are given. Where either side has no names, those stand for them all.

        One that is only named like a given record is counted as skipped, with that record's list.
        """
        place = _name_place(match)
        if any(other != family for other in (self._names if place is None else self._nameless)):
            return None
        if place is None:
            return replace(match.region, records=list(match.region.records))
        names = [key_form(record.cells[place].text) for record in match.region.records]
        unpaired = self._unpaired(set(names), family)
        records = []
        for record, name in zip(match.region.records, names, strict=True):
            if any(other != family for other in self._families.get(name, ())):
                continue
            alike = (given for other, given in unpaired if _is_same(name, record, match, other, given))
            if twin := next(alike, None):
                twin.choice.region.skipped = [*twin.choice.region.skipped, _NAMED_ALIKE]
            else:
                records.append(record)
        return replace(match.region, records=records) if records else None

    def _unpaired(self, listed: Container[str], family: Hashable) -> list[tuple[str, _Named]]:
        """The names that a list may have shorter or longer. One that has "Tow Rope" means another thing by "Rope"."""
        others = (pair for other, names in self._names.items() if other != family for pair in names.items())
        unpaired = list(islice((pair for pair in others if pair[0] not in listed), _MOST_COMPARED + 1))
        return unpaired if len(unpaired) <= _MOST_COMPARED else []


def _is_same(name: str, record: Record, match: Match, given_name: str, given: _Named) -> bool:
    """A page shortens names, so a much longer one needs a figure in common, and a shorter one none that differs."""
    given_name = given_name.rstrip(".…")
    is_longer = bool(given_name) and given_name in name
    if not (is_longer or agree(name, given_name)):
        return False
    ours, theirs = _figures(record, match), _figures(given.record, given.choice.matches[0])
    if not ours.isdisjoint(theirs):
        return True
    return agree(name, given_name) and (is_longer or not (ours and theirs))


def _figures(record: Record, match: Match) -> set[str]:
    cells = (record.cells[column.place] for column, option in match.chosen if option.slot.numeric)
    return {figure for cell in cells for figure in figures_in(cell.text)}


def _name_place(match: Match) -> int | None:
    return next((column.place for column, option in match.chosen if option.slot.naming), None)
