"""Match each table's readings, and keep the best of them."""

from collections.abc import Sequence

from loader.annotate.profile import Profile
from loader.match.decisions import UNREAD, Decision
from loader.match.ranking import choose_class, choose_reading
from loader.page.tables.kinds import is_headed
from loader.page.tables.table import Table
from loader.prefilter.outside import Scope
from loader.regions.tables.continuation import follows_text
from loader.steps.task import Task

_ROWS_FOR_ADVICE = 6
_FEW_TABLES = 2  # with more, a table that has one term is not worth reading for advice


def html_tables(task: Task) -> list[Decision]:
    every = task.index.profiles
    decisions: list[Decision] = []
    terms: list[list[Profile]] = []
    for table in task.page.tables:
        able, near, termed = task.table_filter.promise(table) if task.table_filter else (every, [], [])
        if (decisions and _may_go_on(decisions[-1], table)) or task.rules.may_know(table):
            able = every
        if able:
            decisions.append(_judge(task, table, [profile for profile in every if profile in able or profile in near]))
        else:
            decisions.append(_judge_briefly(task, table, near) if near else Decision(table.label, UNREAD))
        terms.append(termed)

    has_reasons = any(choice.matches or choice.rule for decision in decisions for choice in decision.choices)
    if any(terms) and not has_reasons:
        nearest = terms.index(max(terms, key=len))
        if len(terms[nearest]) > 1 or len(decisions) <= _FEW_TABLES:
            decisions[nearest] = _judge_briefly(task, task.page.tables[nearest], terms[nearest][:1])
        else:
            name = terms[nearest][0].entity.name
            decisions[nearest].hint = f"it has a term of {name}, but not those that it requires."
    return decisions


def unread_tables(task: Task) -> list[Decision]:
    return [Decision(table.label, UNREAD) for table in task.page.tables]


def other_tables(task: Task, scope: Scope) -> list[Decision]:
    """Those with no `<table>` tag."""
    return [_judge(task, table, task.index.profiles) for table in task.tables.untagged()] if scope.anywhere else []


def _judge(task: Task, table: Table, profiles: Sequence[Profile]) -> Decision:
    readings = [reading.regions for reading in task.tables.readings(table)]
    choices = choose_reading(readings, task.index, profiles, task.preset)
    return Decision(table.label, task.page.kind(table), task.rules.for_table(task.tables, table, choices), table=table)


def _judge_briefly(task: Task, table: Table, profiles: Sequence[Profile]) -> Decision:
    """A table that can only fall short is read just far enough to say why."""
    regions = [region for region in task.tables.first_rows(table, _ROWS_FOR_ADVICE) if region.records]
    choices = [choose_class(region, task.index, profiles, task.preset) for region in regions]
    if any(choice.winner for choice in choices):
        return _judge(task, table, task.index.profiles)
    return Decision(table.label, UNREAD, choices)


def _may_go_on(last: Decision, table: Table) -> bool:
    """Whether a table may stand under the header of the last."""
    for choice in last.choices:
        fields, records = choice.region.fields, choice.region.records
        if fields and (choice.winner or (fields[0].header and not records)):
            return not is_headed(table.node) and not follows_text(table)
    return False
