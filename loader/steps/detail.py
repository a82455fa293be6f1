"""Match the page's own record, and tell it from the lists around it."""

from collections.abc import Sequence

from loader.match.category import cards_of_category
from loader.match.class_features import match_class
from loader.match.columns import Survey
from loader.match.decisions import Decision
from loader.match.ranking import Choice, ranked
from loader.match.selection import is_related, is_section_of, is_sidelight, runners_up, without_overlap
from loader.prefilter.outside import Scope
from loader.regions.detail.finder import LABEL, detail_regions
from loader.steps.task import SCATTERED, Task, held_together


def own_record(
    task: Task, scope: Scope, tables: Sequence[Decision], lists: Sequence[Choice], candidates: Sequence[Choice]
) -> tuple[list[Decision], list[Choice]]:
    """The record, if there is one, and the lists that are not just its sections."""
    lists = list(lists)
    own = _best(task, scope, tables, lists)
    if own and own.matches and own.matches[0].is_declared and not (own.rule or task.expected):
        near = runners_up(candidates, task.lines_of(tables, lists))
        if cards := cards_of_category(own.matches[0], task.page.document.embedded.items, [*lists, *near]):
            return [], without_overlap([*lists, cards])
    subject = own.winner if own else None
    sections = [listed for listed in lists if subject and is_section_of(listed, subject) and not listed.region.beside]
    if sections:
        rest = [listed for listed in lists if listed not in sections]
        whole = _best(task, scope, tables, rest)
        own, lists = (whole, rest) if whole and whole.winner else (None, lists)
    if own is None or not (own.matches or own.rule):
        unread = scope.scattered[:1] if task.prefiltered else []
        return [Decision(LABEL, "record", hint=f"as {one.entity.name}, {SCATTERED}.") for one in unread], lists

    match = next(iter(own.matches), None)
    if match and task.expected and not match.missing:
        match.support = max(match.support, match.needed)  # the link to the page has said what it is
    elif not own.rule and not task.expected:
        main = [one for one in lists if one.winner and not is_related(one, match)]
        others = [choice for table in tables for choice in table.won] + main
        taken = task.lines_of(tables, lists)
        if match is None or is_sidelight(match, others, taken, min(taken, default=0)):
            return [], lists
    return [Decision(LABEL, "record", [own])], lists


def _best(task: Task, scope: Scope, tables: Sequence[Decision], lists: Sequence[Choice]) -> Choice | None:
    if not scope.anywhere:
        return None
    lines = task.tables.lines_outside(task.lines_of(tables, lists), pairs=True)
    regions = detail_regions(task.page, lines, task.index, [task.expected] if task.expected else scope.anywhere)
    given = {*task.preset, *task.known}
    matches = [match_class(Survey(region, task.index), profile, given) for profile, region in regions]
    if not matches:
        return None
    unruled = held_together(ranked(matches[0].region, matches), scope)
    for region in dict.fromkeys([*(match.region for match in unruled.matches), unruled.region]):
        if (ruled := task.rules.for_region(region, unruled)) is not unruled:
            return ruled
    return unruled
