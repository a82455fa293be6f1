"""The way from a page to its records.

    page -> prefilter -> annotations -> regions -> match -> select -> objects
                                           ^
                                        wrappers

Tables come first, since a header says most. Lists take the lines that they leave, and the page's own record the rest.
Where a wrapper holds, its records take the place of those, which are then looked for only if it leaves something.
"""

from loader.match.decisions import Decision, credit_tables, pass_over_hidden
from loader.match.ranking import Choice
from loader.match.selection import pass_over_related
from loader.steps.detail import own_record
from loader.steps.embedded import embedded_lists
from loader.steps.lists import near_lists, numbered, repeated_lists, select_lists
from loader.steps.tables import html_tables, other_tables, unread_tables
from loader.steps.task import Task
from loader.steps.wrapped import leaves_more, with_wrappers


def decide(task: Task) -> list[Decision]:
    """What each part of the page is. The page's own record, if it has one, comes first."""
    own, tables, lists = _discovered(task) if leaves_more(task) else ([], unread_tables(task), [])
    if task.wrappers.held:
        own, lists = with_wrappers(task, own, tables, lists)

    decisions = [*own, *tables, *numbered(lists)]
    credit_tables(decisions)
    return decisions


def _discovered(task: Task) -> tuple[list[Decision], list[Decision], list[Choice]]:
    """The page's own record, its tables and its lists, as the ontology shows them."""
    tables = html_tables(task)
    scope = task.scope_outside(tables)
    tables += other_tables(task, scope)
    pass_over_hidden(tables)

    candidates = repeated_lists(task, scope, tables)
    tables, lists = select_lists(task, tables, candidates)
    own, lists = own_record(task, scope, tables, lists, candidates)
    pass_over_related(own, lists)
    lists += embedded_lists(task, scope, [*own, *tables], lists)
    lists += near_lists(task, candidates, [*own, *tables], lists)
    return own, tables, lists
