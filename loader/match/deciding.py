"""Decide what each part of a page is: first its tables, then its cards, then the record that it is about."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from loader.match.choosing import Choice, choose_class, choose_reading, ranked
from loader.match.columns import Survey
from loader.match.fitting import Fit, fit
from loader.match.index import Index
from loader.match.profile import Profile
from loader.match.regular import regular
from loader.match.ruling import Rulebook, Ruled
from loader.match.screening import Loose, Screen
from loader.match.single import LABEL, page_record, position_of
from loader.match.slots import Slot
from loader.page.page import Page
from loader.page.table import Table

UNREAD = "no class fits"  # the kind of a table that was ruled out at a glance

DISCARDED = "discarded by a rule"

_SCATTERED = "the labels of what it requires stand too far apart to be of one record"
_MOST_SECTIONS = 3
_NEAR_LISTS = 3
_ROWS_FOR_ADVICE = 6
_FEW_TABLES = 2  # with more, a table that has one term is not worth reading for advice


@dataclass
class Decision:
    """What became of one table, or of records found outside tables."""

    label: str
    kind: str
    choices: list[Choice] = field(default_factory=list)
    passed_over: str | None = None  # a reason that is no matter of fit
    read_with: str | None = None  # the label of the cards or page record that its cells went to
    table: Table | None = None
    hint: str | None = None  # why it fell short, where no fit was worked out

    @property
    def won(self) -> list[Choice]:
        return [] if self.passed_over else [choice for choice in self.choices if choice.winner]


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
    screen = Screen(page, index, preset)
    tables = list(page.tables)
    decisions = _tables(page, tables, index, preset, book, screen if screened else None)
    everything = Loose(index.profiles, index.profiles)
    possible = everything if expected else screen.loose_classes({one.table for one in decisions if one.won})
    scattered = [one for one in possible.scattered if one not in book.profiles]
    possible = possible if screened else everything
    loose, in_cards = (
        [one for one in index.profiles if one in found or one in book.profiles] for found in possible[:2]
    )
    unread = scattered[:1] if screened else []
    hints = [Decision(LABEL, "record", hint=f"as {one.entity.name}, {_SCATTERED}.") for one in unread]
    if loose:
        tables += (untagged := page.untagged_tables())
        decisions += _tables(page, untagged, index, preset, book, None)
    _pass_over_hidden(tables, decisions)
    if not loose:
        return [*decisions, *hints]
    loaded: dict[Profile, set[int]] = {}
    for table, decision in zip(tables, decisions, strict=True):
        for choice in decision.won:
            loaded.setdefault(choice.fits[0].profile, set()).update(page.extent(table))
    discarded = (
        page.extent(table) for table, one in zip(tables, decisions, strict=True) if _is_discarded(*one.choices)
    )
    taken = set[int]().union(*loaded.values(), *discarded)

    def held_together(choice: Choice) -> Choice:
        apart = [one for one in choice.fits if one.profile in scattered]
        for one in apart:
            one.objection = _SCATTERED
        return ranked(choice.grid, choice.fits) if apart else choice

    uncut = page.cards(taken, () if book.profiles else possible.card_words) if in_cards else ()
    grids = (regular(grid, index) for grid in uncut)
    cuts = [book.for_grid(grid, held_together(choose_class(grid, index, in_cards, preset))) for grid in grids]
    # A heading with a table of the class under it, and a note, is a section and no card.
    cards = [
        one
        for one in _best_cuts([one for one in cuts if one.winner or isinstance(one, Ruled)])
        if isinstance(one, Ruled) or lines_covered(one).isdisjoint(loaded.get(one.fits[0].profile, ()))
    ]

    def own_record() -> Choice | None:
        listed = taken.union(*map(lines_covered, cards))
        found = page_record(page, listed, index, [expected] if expected else loose, {*preset, *known})
        found = found and held_together(found)
        if not found or not book.profiles:
            return found
        # Each class has its own idea of which labels are the record's.
        views = (book.for_grid(grid, found) for grid in dict.fromkeys([*(one.grid for one in found.fits), found.grid]))
        return next((one for one in views if one is not found), found)

    own = own_record()
    if own and own.winner and (sections := [one for one in cards if _is_part_of(one, own.winner)]):
        cards = [one for one in cards if one not in sections]
        own = own_record()
    decisions += (Decision(f"list-{number}", "cards", [choice]) for number, choice in enumerate(cards, 1))
    taken.update(*map(lines_covered, cards))
    if own and (isinstance(own, Ruled) or (own.fits and (expected or not _is_sidelight(own, decisions, taken)))):
        if expected and own.fits and not own.fits[0].missing:
            own.fits[0].support = max(own.fits[0].support, own.fits[0].needed)
        decisions.insert(0, Decision(LABEL, "record", [own]))
    if not screened and not (own and own.winner):
        # Lists that fell short are named too, so that a user can see why, and teach them.
        near = _best_cuts([one for one in cuts if one.fits and not one.winner and taken.isdisjoint(lines_covered(one))])
        near = sorted(near, key=_explained, reverse=True)[:_NEAR_LISTS]
        decisions += (Decision(f"list-{number}", "cards", [one]) for number, one in enumerate(near, len(cards) + 1))
    for decision in decisions:
        if _is_discarded(*decision.choices):
            decision.passed_over = DISCARDED
    _credit_tables(decisions)
    return decisions if own else [*decisions, *hints]


def _is_discarded(*choices: Choice) -> bool:
    return any(isinstance(choice, Ruled) and choice.rule.action == "discard" for choice in choices)


def _tables(
    page: Page, tables: list[Table], index: Index, preset: Collection[Slot], book: Rulebook, screen: Screen | None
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
    shown |= {choice.rule.entity for choice in visible if isinstance(choice, Ruled) and _is_discarded(choice)}
    for table, decision in pairs:
        wanted = any(isinstance(choice, Ruled) and choice.rule.action == "class" for choice in decision.choices)
        if table.hidden and not wanted and any(choice.fits[0].profile.entity.name in shown for choice in decision.won):
            decision.passed_over = "hidden"


def _best_cuts(choices: Sequence[Choice]) -> list[Choice]:
    """Of the ways to cut the same lines, the one that a rule knows best is kept, else the one that explains most."""

    def rank(choice: Choice) -> tuple[tuple[float, ...], float]:
        return choice.likeness.rank if isinstance(choice, Ruled) else (), _explained(choice)

    kept: list[Choice] = []
    covered: set[int] = set()
    for choice in sorted(choices, key=rank, reverse=True):
        if covered.isdisjoint(lines_covered(choice)):
            covered |= lines_covered(choice)
            kept.append(choice)
    return sorted(kept, key=lambda one: one.grid.records[0].extent.start)


def lines_covered(cards: Choice) -> set[int]:
    return {position for record in cards.grid.records for position in record.extent}


def _is_part_of(cards: Choice, own: Fit) -> bool:
    """A few headed blocks that give just what the page's record lacks are sections of it. Related items are links."""
    if isinstance(cards, Ruled):
        return False
    fit = cards.fits[0]
    names = [cell for column, option in fit.chosen if option.slot.naming for cell in column.sample.cells]
    theirs, ours = ({option.slot for _, option in one.chosen if not option.slot.naming} for one in (fit, own))
    few = len(fit.grid.records) <= _MOST_SECTIONS and not any(cell.links for cell in names)
    return fit.profile is own.profile and few and theirs.isdisjoint(ours)


def _explained(choice: Choice) -> float:
    """The values that it gives, less a little for each fragment that it leaves over."""
    if not choice.fits:
        return len(choice.grid.records)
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
