"""Rule out the classes that could not be found outside a page's tables."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from loader import weights
from loader.annotate.index import Index
from loader.annotate.profile import Profile
from loader.page.tables.table import Table
from loader.prefilter.labels import Labels
from loader.prefilter.needs import Needs


class Scope(NamedTuple):
    """The classes that could be found outside tables: at all, and as several cards."""

    anywhere: list[Profile]
    in_cards: list[Profile]
    scattered: Sequence[Profile] = ()  # ruled out, though the page has their labels, since those stand far apart
    card_words: tuple[str, ...] = ()  # a card of any of the classes has one of these, if there are any
    in_data: Sequence[Profile] = ()  # those that a list in its embedded data could be of


def filter_outside(
    labels: Labels, index: Index, needed: Mapping[Profile, Needs], taken: Container[Table | None]
) -> Scope:
    """Those for which the rest of the page has a label, or a name in its markup, for all that they require."""
    if index.broad:
        return Scope(index.profiles, index.profiles, in_data=index.profiles)

    @cache
    def shown(keys: frozenset[str]) -> int:
        """In how many places, if fewer than two."""
        return len([*islice(labels.places(keys, taken), 2)]) + labels.in_data(keys)

    def recurs(keys: frozenset[str]) -> bool:
        return shown(keys) > 1 or labels.is_titled(keys)

    def are_shown(needs: Needs) -> bool:
        """Each test costs more than the one before."""
        if not all(labels.having(keys) or labels.names(keys) or labels.in_data(keys) for keys in needs):
            return False
        rarest_first = sorted(needs, key=lambda keys: len(labels.having(keys)))
        return all(map(labels.may_show, rarest_first)) and all(map(shown, rarest_first))

    single = [profile for profile, needs in needed.items() if are_shown(needs)]
    # Structured data has no place among the record's labels.
    placed = {one: [keys for keys in needed[one] if not labels.in_data(keys)] for one in single}
    near = [
        one
        for one in single
        if not placed[one][1:] or _stand_together([[*labels.places(keys, taken)] for keys in placed[one]])
    ]
    in_cards = [profile for profile in near if all(map(recurs, needed[profile]))]
    worded = ([keys for keys in placed[one] if not labels.names(keys)] for one in in_cards)
    own = [[keys for keys in needs if not labels.is_titled(keys) or shown(keys) > 1][:1] for needs in worded]
    card_words = tuple(start for needs in own for start in labels.starts(needs[0])) if all(own) else ()
    in_data = [profile for profile in single if not placed[profile]]
    scattered = [profile for profile in single if profile not in near]
    if drawn := [profile for profile, needs in needed.items() if _may_be_drawn(needs, labels)]:
        in_cards = [profile for profile in needed if profile in in_cards or profile in drawn]
        scattered, card_words = [profile for profile in scattered if profile not in drawn], ()
    return Scope(near, in_cards, scattered, card_words, in_data)


def _may_be_drawn(needs: Needs, labels: Labels) -> bool:
    """A table in preformatted text has each term only once, amid one long text."""
    lacking = [keys for keys in needs if not labels.in_preformatted(keys)]
    return len(lacking) < len(needs) and all(map(labels.is_titled, lacking))


def _stand_together(places: Sequence[Sequence[int]]) -> bool:
    """Whether one of each lies near one of the first."""
    ordered = [sorted(found) for found in places[1:]]

    def is_near(start: int, others: Sequence[int]) -> bool:
        return bisect_left(others, start - weights.APART) < bisect_right(others, start + weights.APART)

    return not ordered or any(all(is_near(start, others) for others in ordered) for start in places[0])
