"""What a page declares for machines: the type of its subject, and lists of typed items."""

from dataclasses import replace

from loader.drafting.from_regions import ListingMaker
from loader.drafting.listing import Listing
from loader.drafting.stock import Stock
from loader.page.embedded import Item
from loader.page.page import Page
from loader.regions.detail.subject import subject_names
from loader.regions.structured import list_region
from loader.text import words

_LEAST_LISTED = 3


def declaration(page: Page, stock: Stock) -> tuple[str, list[str]]:
    """The type and the keys of the fullest item that is named as the page's subject is.

    An article about a thing yields to the thing.
    """
    typed = [item for item in page.document.embedded.items if _type_of(item, stock)]
    names = [name.text for name in subject_names(page, len(page.flow.lines))[:2]] if typed else []
    own = [item for item in typed if any(_overlap(item.name, name) for name in names)]
    if not own:
        return "", []
    best = max(own, key=lambda item: (not stock.is_vague_type(_type_of(item, stock)), len(item.data)))
    keys = dict.fromkeys(datum.key for data in (best.data, *best.variants) for datum in data)
    return _type_of(best, stock), [key for key in keys if not stock.is_page_key(key)]


def embedded_listings(maker: ListingMaker) -> list[Listing]:
    """They are loose, since a page lists its related things for machines too."""
    listings = []
    for listed in maker.page.document.embedded.lists:
        name = _type_of(listed.items[0], maker.stock)
        if name and len(listed.items) >= _LEAST_LISTED and not maker.stock.is_vague_type(name):
            listing = maker.listing(list_region(listed, maker.index))
            if len(listing.columns) > 2:
                beside = maker.frame.holds(listed.items[0].node)
                listings.append(replace(listing, declared_type=name, loose=True, beside=beside))
    return listings


def _type_of(item: Item, stock: Stock) -> str:
    """OpenGraph's types are too few to tell a class, and some others are those of the page itself."""
    if item.syntax == "opengraph":
        return ""
    return next((name.title() for name in item.types if not stock.is_page_type(name)), "")


def _overlap(one: str, other: str) -> bool:
    """Whether half of the shorter name's words are in the longer."""
    short, long = sorted((set(words(one)), set(words(other))), key=len)
    return 2 * len(short & long) >= len(short) > 0
