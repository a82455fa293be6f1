"""Titles that vary over like records hold a value of each: the city over its hotels."""

import re
from collections.abc import Mapping, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from loader.drafting.groups import Cluster, Group
from loader.drafting.listing import Column, Listing
from loader.drafting.stock import Stock
from loader.text import WORD, key_form, words
from loader.values import FORMATS
from loader.words import FILLERS

Chain = tuple[str, ...]

_MOST_LEVELS = 2
_MOST_VALUES = 300
_LONGEST_VALUE = 60
_YEAR = re.compile(r"(?<!\d)(?:18|19|20)\d\d(?![\d/–-])")
_EDGES = " ,;:：-–—|"


class TitleLevel(NamedTuple):
    cluster: Cluster
    lead: str  # the words that every title has before its value, with any colon


def title_levels(group: Group, stock: Stock) -> list[TitleLevel]:
    """The outermost first."""
    listings = [listing for listing in group.listings if listing.shape != "record"]
    varying = _varying(listings)
    levels = []
    for depth in range(_MOST_LEVELS):
        titles = {
            listing: [chain[depth] if depth < len(chain) else "" for chain in chains]
            for listing, chains in varying.items()
        }
        if level := _level(titles, group, stock):
            levels.append(level)
    return levels


def _varying(listings: Sequence[Listing]) -> dict[Listing, list[Chain]]:
    """For each record, its titles from the outermost in, less those that its whole page shares."""
    pages: dict[str, list[Listing]] = {}
    for listing in listings:
        pages.setdefault(listing.source, []).append(listing)
    found: dict[Listing, list[Chain]] = {}
    for page in pages.values():
        chains = {chain[::-1] for listing in page for chain in listing.titles}
        if len(chains) > 1:
            shared = set.intersection(*map(set, chains))
            own = {chain[::-1]: tuple(title for title in chain if title not in shared) for chain in chains}
            found |= {listing: [own[chain] for chain in listing.titles] for listing in page}
    # A page with one title is one of a series only beside pages with its very headers.
    layouts = [tuple(column.term for column in listing.columns) for listing in listings]
    usual = max(layouts, key=layouts.count, default=())
    series = [one for one, layout in zip(listings, layouts, strict=True) if layout == usual and one not in found]
    depth = max((len(chain) for chains in found.values() for chain in chains), default=0)
    if not depth:
        shared = set.intersection(*(set(one.titles[0]) for one in series)) if series else set()
        nearest = {one: [title for title in one.titles[0] if title not in shared][:1] for one in series}
        texts = [title for titles in nearest.values() for title in titles]
        if len(set(texts)) < 2 or not (any(_affixes(texts)) or all(len(words(text)) <= 3 for text in texts)):
            return {}
        return {listing: [tuple(titles)] * listing.size for listing, titles in nearest.items()}
    return found | {one: [one.titles[0][:depth][::-1]] * one.size for one in series if len(one.titles[0]) >= depth}


def _level(titles: Mapping[Listing, Sequence[str]], group: Group, stock: Stock) -> TitleLevel | None:
    every = [title for found in titles.values() for title in found]
    distinct = list(dict.fromkeys(filter(None, every)))
    of_cards = any(listing.shape == "cards" for listing in titles)
    if not 1 < len(distinct) <= _MOST_VALUES or 2 * every.count("") > len(every):
        return None
    if of_cards and len(distinct) == len(every):
        return None
    lead, values, shown = _values(distinct)
    kept = set(map(key_form, values.values()))
    if len(kept) < 2 or any(len(value) > _LONGEST_VALUE or not words(value) for value in values.values()):
        return None
    if any(kept <= set(map(key_form, cluster.texts)) for cluster in group.clusters):
        return None  # a column says it already
    shown = shown or stock.shown_by(list(values.values()))
    said = lead.strip(_EDGES).split()
    label = " ".join(reversed(list(dropwhile(lambda word: FILLERS.issuperset(words(word)), reversed(said)))))
    columns = {
        listing: Column(
            label,
            tuple(values.get(title, "") for title in found),
            shown=shown,
            levels=(label,) if label else (),
            role="title",
        )
        for listing, found in titles.items()
    }
    return TitleLevel(Cluster(columns), lead)


def _values(titles: Sequence[str]) -> tuple[str, dict[str, str], str | None]:
    """The words before the values; each title's value; and the starter concept, if they are dates or years."""
    dates = {title: [title[start:end] for start, end in FORMATS["Date"].find(title)] for title in titles}
    for key, found in (("date", dates), ("year", {title: _YEAR.findall(title) for title in titles})):
        if all(len(one) == 1 for one in found.values()) and len({one[0] for one in found.values()}) == len(titles):
            return "", {title: one[0] for title, one in found.items()}, key
    before, after = _affixes(titles)
    values, lead = {}, ""
    for title in titles:
        spans = [found.span() for found in WORD.finditer(title)]
        start = spans[before][0] if before else 0
        end = spans[-after - 1][1] if after else len(title)
        value = title[start:end].strip(_EDGES)
        # A bracket is not cut in two.
        whole = value.count("(") != value.count(")")
        values[title], lead = title if whole else value, lead or ("" if whole else title[:start].strip())
    return lead, values, None


def _affixes(titles: Sequence[str]) -> tuple[int, int]:
    """How many words all of the titles start with, and end with. Each keeps a word of its own."""
    said = [words(title) for title in titles]
    spare = min(map(len, said)) - 1
    before = min(spare, _common(said))
    # The first word of "San José" and "San Luis" is part of each name.
    proper = all(FORMATS["ProperName"].matches(title) for title in titles) and ":" not in titles[0]
    if proper and before == 1 and not said[0][0].endswith("s") and len(said[0][0]) < 6:
        before = 0
    return before, min(spare - before, _common([one[::-1] for one in said]))


def _common(said: Sequence[Sequence[str]]) -> int:
    return len(list(takewhile(lambda column: len(set(column)) == 1, zip(*said, strict=False))))
