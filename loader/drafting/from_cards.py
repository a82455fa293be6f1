"""Cards and other lists. The finder offers many ways to cut the same lines; the one that gives most values is kept."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from loader.drafting.from_regions import ListingMaker
from loader.drafting.listing import Listing
from loader.page.tables.table import Table
from loader.regions.region import Region
from loader.regions.repeats.finder import repeat_regions
from loader.values import FORMATS

_MOST_UNNAMED = 4  # fields of a card that have no label and show no concept
_LONGEST_NAME = 120
_LEAST_LOOSE = 3  # records
_PLAIN_TEXT = 0.3  # what a value with no label and no concept is worth
_STRAY = 0.2  # what one costs that most of the records lack


def card_listings(maker: ListingMaker, taken: set[int], headless: Sequence[Table]) -> list[Listing]:
    """The lines of all but the loose ones are added to `taken`.

    Cards displace a table with no header only where they reach beyond it.
    """
    tables = [set(maker.page.extent(table)) for table in headless]
    rated = []
    for region in repeat_regions(maker.page, maker.tables.lines_outside(taken), maker.index):
        if rating := _rated(region, maker):
            rated.append((*rating, region.covered()))
    kept = []
    covered = set(taken)
    for _, listing, lines in sorted(rated, key=lambda cut: -cut[0]):
        if covered.isdisjoint(lines) and not any(lines <= table for table in tables):
            covered |= lines
            kept.append((min(lines), listing))
            if not listing.loose:
                taken |= lines
    return [listing for _, listing in sorted(kept, key=lambda placed: placed[0])]


def _rated(region: Region, maker: ListingMaker) -> tuple[float, Listing] | None:
    """Cards need a value that shows what it is, and that varies."""
    size = len(region.records)
    texts = [place for place, field in enumerate(region.fields) if field.role != "link"]
    counts = {place: sum(bool(record.cells[place].text) for record in region.records) for place in texts}
    usual = [place for place in texts if _is_usual(region, place, counts[place])]
    stray = sum(counts[place] for place in texts if place not in usual)
    if not usual:
        return None
    listing = maker.listing(region, usual)
    # A day or an hour among other words is often the record's own; a price or a phone there seldom is.
    columns = (column for column in listing.columns if not column.in_passing or column.shown in ("date", "time"))
    listing = replace(listing, columns=tuple(columns))
    sure = [column for column in listing.columns if column.label or column.shown or column.is_code]
    if all(len(column.distinct) == 1 for column in sure):
        return None
    is_tidy = 3 * stray <= sum(counts.values()) and _has_name_and_values(listing)
    if not is_tidy and size < _LEAST_LOOSE:
        return None
    return _worth(listing) - _STRAY * stray, replace(listing, loose=not is_tidy)


def _worth(listing: Listing) -> float:
    """A second date or code with no label adds nothing: it is as likely that of a second record in one card."""
    worth = 0.0
    seen = Counter[object]()
    for column in listing.columns:
        sign = column.term or column.is_code or column.shown
        seen[sign] += 1
        if sign:
            worth += len(column.filled) * (seen[sign] == 1)
        elif seen[sign] <= _MOST_UNNAMED:
            worth += len(column.filled) * (1 if column is listing.subject else _PLAIN_TEXT)
    return worth


def _is_usual(region: Region, place: int, count: int) -> bool:
    size = len(region.records)
    return count > 1 and (2 * count >= size or (bool(region.fields[place].header) and 5 * count >= size))


def _has_name_and_values(listing: Listing) -> bool:
    """And little else. Such cards are a class by themselves."""
    name = listing.subject
    if name is None or max(map(len, name.filled)) > _LONGEST_NAME or 3 * len(name.distinct) < 2 * listing.size:
        return False
    if all(FORMATS["Money"].find(text) for text in name.filled):
        return False  # "Now $7.25" is a price with its label
    values = [column for column in listing.columns if column is not name]
    sure = [column for column in values if (column.label or column.shown) and not column.in_passing]
    varies = any(len(column.distinct) > 1 for column in sure)
    return varies and len(values) - len(sure) <= _MOST_UNNAMED and listing.size + len(sure) >= 4
