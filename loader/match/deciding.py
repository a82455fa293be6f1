"""Decide what each part of a page is: first its tables, then its cards, then the record that it is about."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from loader.match.choosing import Choice, choose_class, choose_reading
from loader.match.fitting import Fit
from loader.match.index import Index
from loader.match.profile import Profile
from loader.match.regular import regular
from loader.match.screening import Screen
from loader.match.single import LABEL, page_record, position_of
from loader.match.slots import Slot
from loader.page.page import Page
from loader.page.table import Table

UNREAD = "no class fits"  # the kind of a table that was ruled out at a glance

_MOST_SECTIONS = 3


@dataclass
class Decision:
    """What became of one table, or of records found outside tables."""

    label: str
    kind: str
    choices: list[Choice] = field(default_factory=list)
    passed_over: str | None = None  # a reason that is no matter of fit
    read_with: str | None = None  # the label of the cards or page record that its cells went to

    @property
    def won(self) -> list[Choice]:
        return [] if self.passed_over else [choice for choice in self.choices if choice.winner]


def decide(
    page: Page,
    index: Index,
    preset: Collection[Slot],
    *,
    expected: Profile | None = None,
    known: Collection[Slot] = (),
    screened: bool = True,
) -> list[Decision]:
    """The page's own record, if it has one, comes first. A link may have told its class and some of its values.

    Screening saves time and changes no object; without it, every table's reasons are worked out.
    """
    screen = Screen(page, index, preset)
    loose = screen.loose_classes() if screened and not expected else index.profiles
    tables = [*page.tables, *(page.untagged_tables() if loose else ())]
    decisions = _tables(page, tables, index, preset, screen if screened else None)
    _pass_over_hidden(tables, decisions)
    if not loose:
        return decisions
    loaded: dict[Profile, set[int]] = {}
    for table, decision in zip(tables, decisions, strict=True):
        for choice in decision.won:
            loaded.setdefault(choice.fits[0].profile, set()).update(page.extent(table))
    taken = set[int]().union(*loaded.values())
    # A heading with a table of the class under it, and a note, is a section and no card.
    cards = [
        one
        for one in _cards(page, index, loose, preset, taken)
        if _lines(one).isdisjoint(loaded.get(one.fits[0].profile, ()))
    ]

    def own_record() -> Choice | None:
        listed = taken.union(*map(_lines, cards))
        return page_record(page, listed, index, [expected] if expected else loose, {*preset, *known})

    own = own_record()
    if own and own.winner and (sections := [one for one in cards if _is_part_of(one, own.winner)]):
        cards = [one for one in cards if one not in sections]
        own = own_record()
    decisions += (Decision(f"list-{number}", "cards", [choice]) for number, choice in enumerate(cards, 1))
    taken.update(*map(_lines, cards))
    if own and own.fits and (expected or not _is_sidelight(own, decisions, taken)):
        if expected and not own.fits[0].missing:
            own.fits[0].support = max(own.fits[0].support, own.fits[0].needed)
        decisions.insert(0, Decision(LABEL, "record", [own]))
    _credit_tables(decisions)
    return decisions


def _tables(
    page: Page, tables: list[Table], index: Index, preset: Collection[Slot], screen: Screen | None
) -> list[Decision]:
    def judge(table: Table) -> Decision:
        choices = choose_reading((one.grids for one in page.readings(table)), index, preset)
        return Decision(table.label, page.kind(table), choices)

    decisions: list[Decision] = []
    terms: list[int] = []
    for table in tables:
        passes, count = screen.promise(page.glance(table)) if screen and table.node.tag == "table" else (True, 0)
        # A table may go on under the header of the one before it.
        before = decisions[-1].choices if decisions else ()
        continues = any(
            choice.winner or (choice.grid.fields[0].header and not choice.grid.records)
            for choice in before
            if choice.grid.fields
        )
        decisions.append(judge(table) if passes or continues else Decision(table.label, UNREAD))
        terms.append(count)
    if any(terms) and not any(choice.fits for decision in decisions for choice in decision.choices):
        nearest = terms.index(max(terms))
        decisions[nearest] = judge(tables[nearest])
    return decisions


def _pass_over_hidden(tables: list[Table], decisions: list[Decision]) -> None:
    """A hidden table is a template or a copy for small screens, unless it is the only one: then a script shows it."""
    pairs = list(zip(tables, decisions, strict=True))
    shown = {choice.fits[0].profile for table, one in pairs if not table.hidden for choice in one.won}
    for table, decision in pairs:
        if table.hidden and any(choice.fits[0].profile in shown for choice in decision.won):
            decision.passed_over = "hidden"


def _cards(
    page: Page, index: Index, profiles: Sequence[Profile], preset: Collection[Slot], taken: set[int]
) -> list[Choice]:
    """Of the ways to cut the same lines, the one that explains most is kept."""
    choices = [choose_class(regular(grid, index), index, profiles, preset) for grid in page.cards(taken)]
    kept: list[Choice] = []
    covered: set[int] = set()
    for choice in sorted((one for one in choices if one.winner), key=_explained, reverse=True):
        if covered.isdisjoint(_lines(choice)):
            covered |= _lines(choice)
            kept.append(choice)
    return sorted(kept, key=lambda one: one.grid.records[0].extent.start)


def _lines(cards: Choice) -> set[int]:
    return {position for record in cards.grid.records for position in record.extent}


def _is_part_of(cards: Choice, own: Fit) -> bool:
    """A few headed blocks that give just what the page's record lacks are sections of it. Related items are links."""
    fit = cards.fits[0]
    names = [cell for column, option in fit.chosen if option.slot.naming for cell in column.sample.cells]
    theirs, ours = ({option.slot for _, option in one.chosen if not option.slot.naming} for one in (fit, own))
    few = len(fit.grid.records) <= _MOST_SECTIONS and not any(cell.links for cell in names)
    return fit.profile is own.profile and few and theirs.isdisjoint(ours)


def _explained(choice: Choice) -> float:
    """The values that it gives, less a little for each fragment that it leaves over."""
    fit = choice.fits[0]
    places = {column.place: option.score for column, option in fit.chosen}
    cells = ((place, cell) for record in fit.grid.records for place, cell in enumerate(record.cells))
    return sum(places.get(place, -0.01) for place, cell in cells if cell.text)


def _is_sidelight(own: Choice, decisions: list[Decision], taken: set[int]) -> bool:
    """Labelled text beside a list of the same class is the site's own, or a note on the list.

    A page's own record has several values, and comes before any list of its like.
    """
    fit = own.fits[0]
    listed = {one.profile for decision in decisions for choice in decision.won for one in choice.kin or choice.fits[:1]}
    if fit.profile not in listed:
        return False
    values = sum(option.headed and not option.slot.naming for _, option in fit.chosen)
    return values < 2 or position_of(fit) > min(taken, default=0)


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
