"""Tell a page of many things from a page of one, where it declares itself one for the sake of search engines."""

from collections.abc import Sequence

from loader import weights
from loader.annotate.recognizers import Evidence
from loader.annotate.titles import names_class
from loader.match.match import Match
from loader.match.ranking import Choice
from loader.match.selection import explained, is_related
from loader.page.embedded import Item
from loader.page.span import position_of
from loader.regions.detail.items import figures_in
from loader.regions.shown_prices import amounts_in
from loader.text import words
from loader.words import SIZES

_LEAST_CARDS = 3
_CODES = ("sku", "gtin", "mpn", "isbn", "product id")
_DECLARED = Evidence("data", weights.DECLARED_TYPE, "the page's embedded data names the class")


def cards_of_category(own: Match, items: Sequence[Item], lists: Sequence[Choice]) -> Choice | None:
    """The cards that have all the values of a declared subject. Its declaration then speaks for them."""
    able = [listed for listed in lists if _may_be_members(listed, own)]
    cards = max(able, key=explained, default=None)
    declared = [item for item in items if own.survey.index.names_class(item.types, own.profile)]
    if cards is None or _shows_its_own_value(own, cards) or any(_is_one_thing(item, cards) for item in declared):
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
    return is_supported and 2 * sizes < len(names) and _is_the_pages_own(listed, own)


def _is_the_pages_own(listed: Choice, own: Match) -> bool:
    """Cards under a heading of their own are a section, such as "Extras", unless it names their class."""
    region = listed.region
    heading = next((title for title in region.titles_of(region.records[0]) if title.kind == "heading"), None)
    if heading is None or region.beside or is_related(listed, own):
        return False
    return heading.level == 1 or names_class(heading, own.profile, own.survey.index)


def _shows_its_own_value(own: Match, cards: Choice) -> bool:
    lines, cells = cards.region.covered(), own.region.records[0].cells
    return any(
        option.score >= weights.STRONG and not option.slot.naming
        for column in own.columns
        if column.field.role != "data" and position_of(cells[column.place]) not in lines
        for option in column.options
    )


def _is_one_thing(item: Item, cards: Choice) -> bool:
    """It has a code, variants, or another price than that of the cheapest card."""
    texts = (cell.text for record in cards.region.records for cell in record.cells)
    prices = {amount: text for text in texts for amount in amounts_in(text)}
    if not prices or item.variants or any(datum.key.startswith(_CODES) for datum in item.data):
        return True
    lowest = figures_in(prices[min(prices)])
    return any(lowest.isdisjoint(figures_in(datum.texts[0])) for datum in item.data if datum.key == "price")
