"""Settle which listings make the main classes of a draft over several sites, and which others are worth a class.

The main classes are tried alone. A page that they read needs no class of its own; a table that they miss gets one.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from loader.drafting.blueprint import Caution
from loader.drafting.grouping import grouped
from loader.drafting.kinds import Kind, Pages, kinds_of
from loader.drafting.listing import Listing, Sketch
from loader.drafting.offers import Offer, offers_of
from loader.drafting.sites import sites_of
from loader.drafting.stock import Stock
from loader.drafting.synonyms import Comparer
from loader.drafting.trial import Trial
from loader.regions.detail.finder import LABEL

TryAlone = Callable[[Sequence[Kind], Caution], Trial]

_WORTH_LAXITY = 0.08  # the share of pages to be gained, since a class that requires less also takes more junk
_ONE_DOMAIN = 2 / 3  # the share of pages that the main classes must have, for a lone stray page to be passed over


class Selection(NamedTuple):
    kinds: list[Kind]
    caution: Caution
    others: list[Listing]  # that are grouped by their headers
    passed_over: list[Listing]  # that stand beside the main records
    served: set[str]  # the pages that the main classes come from, or read


def select(sketches: Sequence[Sketch], stock: Stock, try_alone: TryAlone) -> Selection:
    sites = sites_of(sketches)
    pages = {sketch.source: offers_of(sketch, sites[sketch.source], stock) for sketch in sketches}
    tidy = [listing for sketch in sketches for listing in _tidy(sketch)]
    kinds = [kind for kind in kinds_of(pages) if not _is_one_layout(kind, stock)]
    if not kinds:
        return Selection([], Caution(), tidy, [], set())

    caution, trial = _best_caution(kinds, try_alone)
    for kind in kinds:
        kind.offers = [offer for offer in kind.offers if not _is_missed_table(offer, trial)]
    kinds = [kind for kind in kinds if any(_share_read(offer, trial) for offer in kind.offers)]
    if not kinds:
        return Selection([], Caution(), tidy, [], set())
    members = {listing for kind in kinds for listing in kind.listings}
    rest = [listing for listing in tidy if listing not in members]
    wanted = _worth_a_class(rest, kinds, pages, trial)
    others = [listing for listing in rest if listing in wanted]
    unread = [listing for listing in rest if not trial.values[listing.source, listing.label]]
    passed_over = [listing for listing in unread if listing not in wanted]
    return Selection(kinds, caution, others, passed_over, set(trial.records) | {listing.source for listing in members})


def _tidy(sketch: Sketch) -> list[Listing]:
    """Those that could be a class by themselves. Comments and sidebars are none, unless the page has nothing else."""
    listings = [listing for listing in sketch.listings if not listing.loose]
    return [listing for listing in listings if _is_table(listing) or not listing.beside] or listings


def _is_one_layout(kind: Kind, stock: Stock) -> bool:
    """Tables whose headers agree are one class already, and their titles may give attributes."""
    listings = kind.listings
    return all(map(_is_table, listings)) and len(grouped(listings, Comparer(listings, stock))) == 1


def _best_caution(kinds: Sequence[Kind], try_alone: TryAlone) -> tuple[Caution, Trial]:
    """The kinds require less if that reads clearly more of the pages."""
    caution = Caution(lax=frozenset(listing for kind in kinds for listing in kind.listings))
    strict, lax = try_alone(kinds, Caution()), try_alone(kinds, caution)
    gain = (_pages_read(kinds, lax) - _pages_read(kinds, strict)) / sum(len(kind.offers) for kind in kinds)
    return (caution, lax) if gain > _WORTH_LAXITY else (Caution(), strict)


def _pages_read(kinds: Sequence[Kind], trial: Trial) -> float:
    """A page about one thing is read the worse, the more records it gives."""
    offers = {offer.first.source: offer for kind in kinds for offer in kind.offers}
    total = 0.0
    for source, records in trial.records.items():
        offer = offers.get(source)
        if offer and not offer.is_single:
            total += _share_read(offer, trial)
        elif offer or trial.values[source, LABEL]:
            total += 1 / records
    return total


def _share_read(offer: Offer, trial: Trial) -> float:
    """All, if its page was not tried."""
    tried = [listing for listing in offer.listings if listing in trial.outcomes]
    size = sum(listing.size for listing in tried)
    return sum(trial.outcomes[listing].rows for listing in tried) / size if tried else 1.0


def _is_missed_table(offer: Offer, trial: Trial) -> bool:
    return _is_table(offer.first) and _share_read(offer, trial) < 0.5


def _worth_a_class(listings: Sequence[Listing], kinds: Sequence[Kind], pages: Pages, trial: Trial) -> set[Listing]:
    """The tables of data on pages of lists, and the main records of the pages that no main class reads."""
    main = {offer.first.source: offer for kind in kinds for offer in kind.offers}
    is_one_domain = len(main) >= _ONE_DOMAIN * sum(map(bool, pages.values()))
    is_of_single_records = is_one_domain and all(kind.is_single for kind in kinds)
    wanted = set()
    for listing in listings:
        source = listing.source
        leads = any(listing in offer.listings for offer in pages[source][:1])
        if _is_table(listing):
            is_about_one_thing = main[source].is_single if source in main else is_of_single_records
            is_read = 2 * trial.values[source, listing.label] > sum(len(column.filled) for column in listing.columns)
            is_worthy = not (listing.beside or is_about_one_thing or (is_read and leads and source not in main))
        else:
            is_worthy = leads and source not in main and not trial.records[source] and not is_one_domain
        if is_worthy:
            wanted.add(listing)
    return wanted


def _is_table(listing: Listing) -> bool:
    """One of data, under a header."""
    return bool(listing.label) and listing.headed and len(listing.columns) > 1
