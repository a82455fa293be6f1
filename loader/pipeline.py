"""The way from a page to its records.

    page -> prefilter -> annotations -> regions -> match -> select -> objects
                                           ^
                                        wrappers

Tables come first, since a header says most. Lists take the lines that they leave, and the page's own record the rest.
"""

from loader.match.decisions import Decision, credit_tables, pass_over_hidden
from loader.match.selection import pass_over_related
from loader.steps.detail import own_record
from loader.steps.embedded import embedded_lists
from loader.steps.lists import near_lists, numbered, repeated_lists, select_lists
from loader.steps.tables import html_tables, other_tables
from loader.steps.task import Task


def decide(task: Task) -> list[Decision]:
    """What each part of the page is. The page's own record, if it has one, comes first."""
    tables = html_tables(task)
    scope = task.scope_outside(tables)
    tables += other_tables(task, scope)
    pass_over_hidden(tables)

    candidates = repeated_lists(task, scope, tables)
    tables, lists = select_lists(task, tables, candidates)
    own, lists = own_record(task, scope, tables, lists)
    pass_over_related(own, lists)
    lists += embedded_lists(task, scope, [*own, *tables], lists)
    lists += near_lists(task, candidates, [*own, *tables], lists)

    decisions = [*own, *tables, *numbered(lists)]
    credit_tables(decisions)
    return decisions
