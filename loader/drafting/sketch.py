"""Sketch a page: first its tables, then its cards, then the record that it is about."""

from dataclasses import replace

from loader.analysis import decoded_text, open_page
from loader.drafting.from_cards import card_listings
from loader.drafting.from_detail import own_listing
from loader.drafting.from_embedded import embedded_listings
from loader.drafting.from_regions import ListingMaker
from loader.drafting.from_tables import is_navigation, is_pairs, table_listings
from loader.drafting.listing import Listing, Sketch
from loader.drafting.own_labels import recurring_labels
from loader.drafting.sites import template_of
from loader.drafting.stock import stock_of
from loader.options import Html, Options
from loader.reading import guarded
from loader.regions.tables.finder import TableFinder


def sketch(html: Html, options: Options, ontology: tuple[str, ...]) -> Sketch:
    stock = stock_of(ontology)
    with guarded():
        decoded = decoded_text(html, options)
        page = open_page(html, decoded, options)
        listings = _listings(
            ListingMaker(html.name, TableFinder(page, stock.index), stock, stock.index, options.locale)
        )
        # Outside tables, a label with no colon is told only by being a term, and a draft has few terms yet.
        untabled = all(one.shape in ("cards", "record") for one in listings)
        if untabled and (labels := recurring_labels(page, stock.index)):
            index = stock.index_with(labels)
            maker = ListingMaker(html.name, TableFinder(page, index), stock, index, options.locale)
            listings = max(listings, _listings(maker), key=_labelled)
        tag = page.language() or options.locale
        language = tag[:2].lower() if tag else stock.language_of(_texts(listings))
        named = tuple(_in_language(one, language) for one in listings)
        hint = page.document.why_empty() if all(listing.loose for listing in listings) else None
        return Sketch(html.name, named, html, options, hint, page.document.host, template_of(page.document))


def _listings(maker: ListingMaker) -> list[Listing]:
    page = maker.page
    tables = [*page.tables, *maker.tables.untagged()]
    menus = [table for table in tables if is_navigation(table)]
    pairs = [table for table in tables if table not in menus and is_pairs(table, maker)]
    headers: set[str] = set()
    found = {table: table_listings(table, maker, headers) for table in tables if table not in (*menus, *pairs)}
    # A hidden table beside one like it is a template, and a lone column beside wider tables is a legend.
    shown = {_headers(one) for table, listed in found.items() if not table.hidden for one in listed}
    wide = any(len(one.columns) > 1 for listed in found.values() for one in listed)
    found = {
        table: listed
        for table, listed in found.items()
        if listed and not (table.hidden and _headers(listed[0]) in shown) and not (wide and len(listed[0].columns) == 1)
    }
    headless = [table for table, listed in found.items() if not listed[0].headed]
    taken = {position for table in (*menus, *found) if table not in headless for position in page.extent(table)}
    before = set(taken)
    cards = card_listings(maker, taken, headless)
    displaced = [table for table in headless if not (taken - before).isdisjoint(page.extent(table))]
    listings = [one for table, listed in found.items() if table not in displaced for one in listed] + cards
    taken.update(position for table in headless for position in page.extent(table))
    record = own_listing(maker, taken, pairs, alone=all(listing.loose for listing in listings))
    listings += embedded_listings(maker)
    return [record, *listings] if record else listings


def _labelled(listings: list[Listing]) -> int:
    """The labelled values of cards. A label that recurs says nothing of the page's own record."""
    cards = [listing for listing in listings if listing.shape == "cards" and not listing.loose]
    return sum(len(column.filled) for listing in cards for column in listing.columns if column.label)


def _headers(listing: Listing) -> tuple[str, ...]:
    return tuple(column.label for column in listing.columns)


def _texts(listings: list[Listing]) -> list[str]:
    texts = [text for one in listings for text in (one.page_title, *one.titles[0], *_headers(one))]
    return texts + [text for one in listings for column in one.columns for text in column.filled[:20]]


def _in_language(listing: Listing, language: str) -> Listing:
    fallback = listing.fallback and _in_language(listing.fallback, language)
    return replace(listing, language=language, fallback=fallback)
