"""Match the lists that a reader sees, and keep the best of those that overlap."""

from collections.abc import Sequence

from loader import weights
from loader.match.decisions import Decision
from loader.match.kinds import OF_ANOTHER_KIND
from loader.match.ranking import Choice, choose_class
from loader.match.selection import (
    explained,
    pass_over_minor_lists,
    runners_up,
    with_their_twins,
    without_overlap,
)
from loader.match.vetoes import is_overfull
from loader.prefilter.outside import Scope
from loader.regions.preformatted import preformatted_regions
from loader.regions.repeats.finder import repeat_regions
from loader.steps.embedded import enriched
from loader.steps.task import Task, held_together

# Each takes the page, its free lines, the index, and words of which most records must have one.
_FINDERS = (preformatted_regions, repeat_regions)
_NEAR_LISTS = 3


def repeated_lists(task: Task, scope: Scope, tables: Sequence[Decision]) -> list[Choice]:
    """Every cut of the lines that no header has spoken for, with its best class."""
    if not scope.in_cards:
        return []
    lines = task.tables.lines_outside(task.lines_of([one for one in tables if not _is_open(one)]))
    regions = (region for finder in _FINDERS for region in finder(task.page, lines, task.index, scope.card_words))
    if task.prefiltered and not (task.rules.profiles or task.index.has_collections):
        regions = (region for region in regions if not is_overfull(region, scope.in_cards))
    choices = (
        held_together(choose_class(region, task.index, scope.in_cards, task.preset), scope) for region in regions
    )
    return [task.rules.for_region(choice.region, choice) for choice in with_their_twins(list(choices))]


def select_lists(
    task: Task, tables: Sequence[Decision], candidates: Sequence[Choice]
) -> tuple[list[Decision], list[Choice]]:
    """The tables and the lists that are kept. A table with no header yields to a list that explains far more of it."""
    if not any(choice.winner or choice.rule or _is_of_another_kind(choice) for choice in candidates):
        return list(tables), []
    able = [choice for choice in candidates if choice.winner or choice.rule]
    kept_tables = []
    lists = without_overlap(able)
    lines = {choice.region: choice.region.covered() for choice in able}
    for decision in tables:
        if decision.won and decision.table:
            own = set(task.page.extent(decision.table))
            if _is_open(decision) and _outdoes([one for one in lists if lines[one.region] <= own], decision):
                decision = Decision(decision.label, decision.kind, table=decision.table)
            else:
                able = [
                    choice for choice in able if own.isdisjoint(lines[choice.region]) or not _clashes(choice, decision)
                ]
        kept_tables.append(decision)
    taken = [choice for decision in kept_tables for choice in decision.won]
    lists = without_overlap(able)
    pass_over_minor_lists(lists, taken)
    covered = task.lines_of(kept_tables, lists)
    # The records of another kind must not be taken for the page's own either.
    strangers = [
        one
        for one in without_overlap(candidates)
        if _is_of_another_kind(one) and covered.isdisjoint(one.region.covered())
    ]
    return kept_tables, [*(enriched(task, choice) for choice in lists), *strangers]


def near_lists(
    task: Task, candidates: Sequence[Choice], decisions: Sequence[Decision], lists: Sequence[Choice]
) -> list[Choice]:
    """Lists that fell short are named too, so that a user can see why, and teach them."""
    if task.prefiltered or any(decision.kind == "record" and decision.won for decision in decisions):
        return []
    near = runners_up(candidates, task.lines_of(decisions, lists))
    return sorted(without_overlap(near), key=explained, reverse=True)[:_NEAR_LISTS]


def numbered(lists: Sequence[Choice]) -> list[Decision]:
    return [Decision(f"list-{number}", "cards", [choice]) for number, choice in enumerate(lists, 1)]


def _is_of_another_kind(listed: Choice) -> bool:
    return any((match.objection or "").endswith(OF_ANOTHER_KIND) for match in listed.matches[:1])


def _is_open(table: Decision) -> bool:
    """Whether its rows are only one more way to cut its lines: no rule, and no header in a `<table>`, vouches."""
    if any(choice.rule for choice in table.choices):
        return False
    is_guessed = table.table is not None and table.table.node.tag != "table"
    return is_guessed or not any(field.header for choice in table.choices for field in choice.region.fields)


def _outdoes(inside: Sequence[Choice], table: Decision) -> bool:
    by_lists = sum(explained(choice) for choice in inside if choice.winner)
    return by_lists > weights.OUTDONE * sum(explained(one) * _named_share(one) for one in table.won)


def _named_share(rows: Choice) -> float:
    """Where a record takes two rows, the second has values but no name, and would only be rejected."""
    match = rows.matches[0]
    names = match.names()
    return sum(map(bool, names)) / len(names) if names and match.profile.needs_name else 1.0


def _clashes(listed: Choice, table: Decision) -> bool:
    """A card may hold a table of another class. A heading with a table of its own class under it is no card."""
    is_same_class = any(one.matches[0].profile is match.profile for one in table.won for match in listed.matches[:1])
    return _is_open(table) or (is_same_class and not listed.rule)
