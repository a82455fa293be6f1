"""What each page offers as its main records, and what those could be known by on another site.

A page of many tables with one header makes one offer. Menus, sidebars and lists far smaller than the page's best make
none.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from loader.annotate.background import is_commonplace
from loader.drafting.listing import Column, Listing, Sketch
from loader.drafting.sites import Site
from loader.drafting.stock import Stock
from loader.drafting.synonyms import stems
from loader.text import words
from loader.values.words import MONTHS, WEEKDAYS
from loader.words import ACTIONS, FILLERS

_FAR_SMALLER = 4  # times
_MOST_COUNTED = 5  # columns: more make a list no likelier to be the main one
_RECORD_WORTH = 8  # the record that a page is about counts as a list of so many
_USUAL = 0.4  # the share of a column's cells that make a word its keyword
_PROBED = 200
_CONTACT = ("phone", "fax", "email", "address", "website")


@dataclass(eq=False)
class Offer:
    listings: list[Listing]  # of one page, and laid out alike
    site: Site
    stock: Stock

    @property
    def first(self) -> Listing:
        return self.listings[0]

    @property
    def is_single(self) -> bool:
        return self.first.shape == "record"

    @cached_property
    def weight(self) -> int:
        """About how many values it gives."""
        size = _RECORD_WORTH if self.is_single else sum(listing.size for listing in self.listings)
        return size * min(_MOST_COUNTED, len(self.first.columns))

    @cached_property
    def shapes(self) -> frozenset[str]:
        """What its columns look like, whatever their labels: "date", "code", "price"."""
        return frozenset(filter(None, (column.shape for listing in self.listings for column in listing.columns)))

    @cached_property
    def topics(self) -> frozenset[str]:
        """The stems that could say what its records are: those of its titles, and those that recur in its values."""
        columns = (column for listing in self.listings for column in listing.columns if not column.shape)
        keywords = [word for column in columns for word in usual_words(column, self.stock)]
        titled = [word for listing in self.listings for word in title_words(listing, self.stock)]
        return stems(" ".join([*titled, *keywords]))

    @cached_property
    def labels(self) -> frozenset[str]:
        """The stems of its labels, less those that any page has, such as "Date" and "Phone"."""
        columns = (column for listing in self.listings for column in (*listing.columns, *listing.links))
        said = [word for column in columns if column.called not in _CONTACT for word in column.term]
        return stems(" ".join(word for word in telling(said, self.stock) if len(word) > 2))


def offers_of(sketch: Sketch, site: Site, stock: Stock) -> list[Offer]:
    """The weightiest first."""
    layouts: dict[object, list[Listing]] = {}
    for listing in sketch.listings:
        is_box_of_links = len(listing.columns) == 1 and not listing.columns[0].shape
        if not listing.beside and not is_box_of_links:
            columns = tuple(column.term or column.shape for column in listing.columns)
            layouts.setdefault((listing.shape, listing.declared_type, columns), []).append(listing)
    offers = sorted((Offer(listings, site, stock) for listings in layouts.values()), key=lambda offer: -offer.weight)
    return [offer for offer in offers if offer.is_single or _FAR_SMALLER * offer.weight >= offers[0].weight]


def site_count(offers: Iterable[Offer]) -> int:
    return len({offer.site for offer in offers})


def title_words(listing: Listing, stock: Stock) -> list[str]:
    """Those of its nearest titles and of its page's. A place after "in", or a record's own name, names no kind."""
    own_name = words(listing.subject.texts[0]) if listing.shape == "record" and listing.subject else ()
    said = Counter[str]()
    for title in (*listing.titles[0][:2], listing.page_title):
        said.update(word for before, word in pairwise(("", *words(title))) if not stock.led_by(before))
    return telling([word for word in said - Counter(own_name) if len(word) > 2], stock)


def usual_words(column: Column, stock: Stock, least: float = _USUAL) -> list[str]:
    """The words that many of its cells have among others, as "Lake" in "Lake Orta" and "Lake Iseo"."""
    cells = [words(text) for text in column.filled[:_PROBED]]
    counts = Counter(word for said in cells if len(said) > 1 for word in dict.fromkeys(said))
    return telling([word for word, count in counts.most_common() if count >= max(2, least * len(cells))], stock)


def telling(said: Sequence[str], stock: Stock) -> list[str]:
    """Less the words that pages of any domain have."""
    common = (FILLERS, ACTIONS, MONTHS, WEEKDAYS, stock.site_words)
    return [
        word
        for word in said
        if word.isalpha() and not is_commonplace(word) and not any(word in listed for listed in common)
    ]
