"""Tell a page of many things from a page of one, where it declares itself one for the sake of search engines."""

from collections.abc import Sequence

from loader import weights
from loader.annotate.recognizers import Evidence
from loader.match.match import Match
from loader.match.ranking import Choice
from loader.match.selection import explained, is_related
from loader.page.span import position_of
from loader.regions.shown_prices import amounts_in
from loader.text import words
from loader.words import SIZES

_LEAST_CARDS = 3
_DECLARED = Evidence("data", weights.DECLARED_TYPE, "the page's embedded data names the class")


def cards_of_category(own: Match, lists: Sequence[Choice]) -> Choice | None:
    """The cards that have all the values of a declared subject. Its declaration then speaks for them."""
    able = [listed for listed in lists if _may_be_members(listed, own)]
    cards = max(able, key=explained, default=None)
    if cards is None or _has_its_own_value(own, cards):
        return None
    if not cards.winner:
        cards.matches[0].add(_DECLARED)
    return cards


def _may_be_members(listed: Choice, own: Match) -> bool:
    if not listed.matches or len(listed.region.records) < _LEAST_CARDS:
        return False
    match = listed.matches[0]
    if match.profile is not own.profile or match.missing or match.objection:
        return False
    names = [text for column, option in match.chosen if option.slot.naming for text in column.sample.texts]
    sizes = sum(name[0].isdigit() or not SIZES.isdisjoint(words(name)[:1]) for name in names)
    is_supported = match.support + _DECLARED.score >= match.needed
    return is_supported and 2 * sizes < len(names) and not (listed.region.beside or is_related(listed, own))


def _has_its_own_value(own: Match, cards: Choice) -> bool:
    """One that the page shows outside the cards, or in its data a code, or a price that no card has."""
    lines = cards.region.covered()
    prices = {amount for record in cards.region.records for cell in record.cells for amount in amounts_in(cell.text)}
    if not prices:
        return True
    for column in own.columns:
        cell = own.region.records[0].cells[column.place]
        slots = [option.slot for option in column.options if option.score >= weights.STRONG and not option.slot.naming]
        if not slots:
            continue
        if column.field.role != "data":
            if position_of(cell) not in lines:
                return True
        elif any(slot.is_identifier for slot in slots) or not prices.issuperset(amounts_in(cell.text)):
            return True
    return False
