"""The records outside a page's tables: its cards, and then the record that it is about."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from loader.match.alignment import regular
from loader.match.choosing import Choice, choose_class, ranked
from loader.match.decisions import Decision, is_discarded, lines_covered
from loader.match.fit import Fit
from loader.match.index import Index
from loader.match.page_record import LABEL, page_record, position_of
from loader.match.profile import Profile
from loader.match.screen.outside import Loose
from loader.match.slots import Slot
from loader.match.taught.rulebook import Rulebook, Ruled
from loader.page.page import Page

_SCATTERED = "the labels of what it requires stand too far apart to be of one record"
_MOST_SECTIONS = 3
_NEAR_LISTS = 3


@dataclass
class Outside:
    """A link may have told the page's class, which is then `expected`, and some `known` values."""

    page: Page
    index: Index
    preset: Collection[Slot]
    book: Rulebook
    possible: Loose
    expected: Profile | None
    known: Collection[Slot]
    screened: bool

    def __post_init__(self) -> None:
        every, taught = self.index.profiles, self.book.profiles
        self.classes, self._in_cards = (
            [one for one in every if one in found or one in taught or not self.screened]
            for found in (self.possible.anywhere, self.possible.in_cards)
        )
        self._scattered = [one for one in self.possible.scattered if one not in taught]

    def added_to(self, tables: list[Decision]) -> list[Decision]:
        """The page's own record, if it has one, comes first."""
        if not self.classes:
            return [*tables, *self._hints()]
        taken, loaded = self._lines_of(tables)
        cuts = self._cuts(taken)
        # A heading with a table of the class under it, and a note, is a section and no card.
        cards = [
            one
            for one in _best_cuts([one for one in cuts if one.winner or isinstance(one, Ruled)])
            if isinstance(one, Ruled) or lines_covered(one).isdisjoint(loaded.get(one.fits[0].profile, ()))
        ]
        own = self._own_record(taken, cards)
        if own and own.winner and (sections := [one for one in cards if _is_part_of(one, own.winner)]):
            cards = [one for one in cards if one not in sections]
            own = self._own_record(taken, cards)
        decisions = [*tables, *_lists(cards, 1)]
        taken.update(*map(lines_covered, cards))
        if own and (
            isinstance(own, Ruled) or (own.fits and (self.expected or not _is_sidelight(own, decisions, taken)))
        ):
            if self.expected and own.fits and not own.fits[0].missing:
                own.fits[0].support = max(own.fits[0].support, own.fits[0].needed)
            decisions.insert(0, Decision(LABEL, "record", [own]))
        if not self.screened and not (own and own.winner):
            # Lists that fell short are named too, so that a user can see why, and teach them.
            near = [one for one in cuts if one.fits and not one.winner and taken.isdisjoint(lines_covered(one))]
            decisions += _lists(sorted(_best_cuts(near), key=_explained, reverse=True)[:_NEAR_LISTS], len(cards) + 1)
        return decisions if own else [*decisions, *self._hints()]

    def _lines_of(self, tables: list[Decision]) -> tuple[set[int], dict[Profile, set[int]]]:
        """Those that tables have taken, and those of each class's tables."""
        taken: set[int] = set()
        loaded: dict[Profile, set[int]] = {}
        for decision in tables:
            if decision.table and (decision.won or is_discarded(*decision.choices)):
                taken.update(extent := self.page.extent(decision.table))
                for choice in decision.won:
                    loaded.setdefault(choice.fits[0].profile, set()).update(extent)
        return taken, loaded

    def _cuts(self, taken: set[int]) -> list[Choice]:
        wanted = self.possible.card_words if self.screened and not self.book.profiles else ()
        grids = [regular(grid, self.index) for grid in self.page.cards(taken, wanted)] if self._in_cards else []
        choices = (self._held_together(choose_class(grid, self.index, self._in_cards, self.preset)) for grid in grids)
        return [self.book.for_grid(choice.grid, choice) for choice in choices]

    def _own_record(self, taken: set[int], cards: Sequence[Choice]) -> Choice | None:
        listed, classes = taken.union(*map(lines_covered, cards)), [self.expected] if self.expected else self.classes
        found = page_record(self.page, listed, self.index, classes, {*self.preset, *self.known})
        found = found and self._held_together(found)
        if not found or not self.book.profiles:
            return found
        # Each class has its own idea of which labels are the record's.
        grids = dict.fromkeys([*(one.grid for one in found.fits), found.grid])
        return next((one for grid in grids if (one := self.book.for_grid(grid, found)) is not found), found)

    def _held_together(self, choice: Choice) -> Choice:
        apart = [one for one in choice.fits if one.profile in self._scattered]
        for one in apart:
            one.objection = _SCATTERED
        return ranked(choice.grid, choice.fits) if apart else choice

    def _hints(self) -> list[Decision]:
        unread = self._scattered[:1] if self.screened else []
        return [Decision(LABEL, "record", hint=f"as {one.entity.name}, {_SCATTERED}.") for one in unread]


def _lists(cards: Sequence[Choice], first: int) -> list[Decision]:
    return [Decision(f"list-{number}", "cards", [choice]) for number, choice in enumerate(cards, first)]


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
