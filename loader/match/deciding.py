"""Decide what each part of a page is: first its tables, then what lies outside them."""

from collections import Counter
from collections.abc import Collection, Sequence

from loader.match.choosing import choose_reading, ranked
from loader.match.columns import Survey
from loader.match.decisions import DISCARDED, UNREAD, Decision, is_discarded
from loader.match.fitting import fit
from loader.match.index import Index
from loader.match.outside import Outside
from loader.match.profile import Profile
from loader.match.screen.labels import Labels
from loader.match.screen.needs import needs_of
from loader.match.screen.outside import Loose, screen_outside
from loader.match.screen.tables import TableScreen
from loader.match.slots import Slot
from loader.match.taught.rulebook import Rulebook, Ruled
from loader.page.page import Page
from loader.page.tables.table import Table

_ROWS_FOR_ADVICE = 6
_FEW_TABLES = 2  # with more, a table that has one term is not worth reading for advice


def decide(
    page: Page,
    index: Index,
    preset: Collection[Slot],
    book: Rulebook,
    *,
    expected: Profile | None = None,
    known: Collection[Slot] = (),
    screened: bool = True,
) -> list[Decision]:
    """The page's own record, if it has one, comes first. A link may have told its class and some of its values.

    Screening saves time and changes no object; without it, every table's reasons are worked out.
    """
    labels, needs = Labels(page, index), needs_of(index, frozenset(preset))
    tables = list(page.tables)
    decisions = _tables(page, tables, index, preset, book, TableScreen(labels, index, needs) if screened else None)
    taken = {one.table for one in decisions if one.won}
    possible = Loose(index.profiles, index.profiles) if expected else screen_outside(labels, index, needs, taken)
    outside = Outside(page, index, preset, book, possible, expected, known, screened)
    if outside.classes:
        tables += (untagged := page.untagged_tables())
        decisions += _tables(page, untagged, index, preset, book, None)
    _pass_over_hidden(tables, decisions)
    decisions = outside.added_to(decisions)
    for decision in decisions:
        if is_discarded(*decision.choices):
            decision.passed_over = DISCARDED
    _credit_tables(decisions)
    return decisions


def _tables(
    page: Page, tables: list[Table], index: Index, preset: Collection[Slot], book: Rulebook, screen: TableScreen | None
) -> list[Decision]:
    def judge(table: Table, profiles: Sequence[Profile]) -> Decision:
        choices = choose_reading((one.grids for one in page.readings(table)), index, profiles, preset)
        return Decision(table.label, page.kind(table), book.for_table(page, table, choices), table=table)

    def judge_briefly(table: Table, profiles: Sequence[Profile]) -> Decision:
        """A table that can only fall short is read just far enough to say why."""
        surveys = [
            Survey(grid, index) for one in page.first_readings(table, _ROWS_FOR_ADVICE)[:1] for grid in one.grids
        ]
        choices = [
            ranked(one.grid, (fit(one, profile, preset) for profile in profiles)) for one in surveys if one.grid.records
        ]
        fits = any(choice.winner for choice in choices)
        return judge(table, index.profiles) if fits else Decision(table.label, UNREAD, choices)

    decisions: list[Decision] = []
    terms: list[list[Profile]] = []
    for table in tables:
        able, near, termed = screen.promise(table) if screen else (index.profiles, [], [])
        if _may_go_on(decisions) or book.may_know(table):
            able = index.profiles
        if able:
            decisions.append(judge(table, [one for one in index.profiles if one in able or one in near]))
        else:
            decisions.append(judge_briefly(table, near) if near else Decision(table.label, UNREAD))
        terms.append(termed)
    if any(terms) and not any(one.fits or isinstance(one, Ruled) for each in decisions for one in each.choices):
        nearest = terms.index(max(terms, key=len))
        if len(terms[nearest]) > 1 or len(tables) <= _FEW_TABLES:
            decisions[nearest] = judge_briefly(tables[nearest], terms[nearest][:1])
        else:
            name = terms[nearest][0].entity.name
            decisions[nearest].hint = f"it has a term of {name}, but not those that it requires."
    return decisions


def _may_go_on(decisions: Sequence[Decision]) -> bool:
    """Whether the next table may stand under the header of the last."""
    before = (choice for decision in decisions[-1:] for choice in decision.choices if choice.grid.fields)
    return any(choice.winner or (choice.grid.fields[0].header and not choice.grid.records) for choice in before)


def _pass_over_hidden(tables: list[Table], decisions: list[Decision]) -> None:
    """A hidden table is a template or a copy for small screens, unless it is the only one: then a script shows it."""
    pairs = list(zip(tables, decisions, strict=True))
    visible = [choice for table, one in pairs if not table.hidden for choice in one.choices]
    shown = {choice.winner.profile.entity.name for choice in visible if choice.winner}
    shown |= {choice.rule.entity for choice in visible if isinstance(choice, Ruled) and is_discarded(choice)}
    for table, decision in pairs:
        wanted = any(isinstance(choice, Ruled) and choice.rule.action == "class" for choice in decision.choices)
        if table.hidden and not wanted and any(choice.fits[0].profile.entity.name in shown for choice in decision.won):
            decision.passed_over = "hidden"


def _credit_tables(decisions: list[Decision]) -> None:
    """Note which tables gave their cells to cards or to the page's record."""
    by_label = {decision.label: decision for decision in decisions}
    for decision in decisions:
        for choice in decision.won if decision.kind in ("cards", "record") else ():
            fit = choice.fits[0]
            used = Counter(record.cells[column.place].table for record in fit.grid.records for column, _ in fit.chosen)
            for label in used.keys() & by_label.keys():
                if not by_label[label].won:
                    by_label[label].read_with = decision.label
