"""Find the kinds of record that several sites have, however unlike their pages are.

A kind starts from the type that most pages declare, or else from the word that most sites have in their titles or
values: "Concerts this week" here, "Concert calendar" there. Of the offers with that word, those that have the usual
shapes of value are its members. Pages that lack the word then join by the members' other words.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from loader.drafting.listing import Listing
from loader.drafting.offers import Offer, site_count

Pages = dict[str, list[Offer]]  # by source

_LEAST_SITES = 3
_LEAST_PAGES = 3
_LEAST_OF_SITES = 0.125  # the share of the remaining sites that a kind must have: fewer share a word by chance
_MOST = 0.7  # the share of a kind's sites that make a shape usual
_SOME = 0.25  # and that make a word its own
_OF_A_SITE = 0.33  # the share of a site's pages that must have a word
_TWO_SITES_SHARE = 3  # words, where there is no third site to bear them out
_MOST_SEEDS = 12


@dataclass(eq=False)
class Kind:
    offers: list[Offer]  # one for each page
    declared_type: str = ""

    @property
    def listings(self) -> list[Listing]:
        return [listing for offer in self.offers for listing in offer.listings]

    @property
    def sites(self) -> int:
        return site_count(self.offers)

    @property
    def is_single(self) -> bool:
        return 2 * sum(offer.is_single for offer in self.offers) > len(self.offers)

    def shared(self, clues_of: Callable[[Offer], Iterable[str]], share: float) -> set[str]:
        """The clues that this share of its sites have, and two at least."""
        counts = _sites_by_clue(self.offers, clues_of)
        return {clue for clue, count in counts.items() if count >= max(2, share * self.sites)}


def kinds_of(pages: Pages) -> list[Kind]:
    left = {source: offers for source, offers in pages.items() if offers}
    kinds: list[Kind] = []
    while kind := _by_type(left, vague=False) or _by_word(left):
        kinds.append(kind)
        left = _joined(kind, left, least_words=2)
    if not kinds and (kind := _by_type(left, vague=True)):
        return [kind]
    # A page with one word in common waits until now, in case it is of a later kind.
    for kind in kinds:
        left = _joined(kind, left, least_words=1)
    return kinds


def _least_sites(pages: Pages) -> float:
    return _LEAST_OF_SITES * site_count(offers[0] for offers in pages.values())


def _by_type(pages: Pages, *, vague: bool) -> Kind | None:
    """The pages' own records come first, since the lists beside them are declared too."""
    typed: dict[str, dict[str, Offer]] = {}
    for source, offers in pages.items():
        own = [offer for offer in offers if offer.is_single and offer.first.declared_type]
        for offer in own or offers[:1]:
            name = offer.first.declared_type
            if name and offer.stock.is_vague_type(name) == vague:
                typed.setdefault(name, {})[source] = offer
    kinds = [Kind(list(offers.values()), name) for name, offers in typed.items() if len(offers) >= _LEAST_PAGES]
    return max((kind for kind in kinds if kind.sites >= _least_sites(pages)), key=lambda kind: kind.sites, default=None)


def _by_word(pages: Pages) -> Kind | None:
    every = [offer for offers in pages.values() for offer in offers]
    counts = _sites_by_clue(every, _seeds)
    seeds = [word for word in sorted(counts, key=lambda word: (-counts[word], word)) if counts[word] > 1]
    kinds = [_around(word, pages, single) for word in seeds[:_MOST_SEEDS] for single in (False, True)]
    sound = [kind for kind in kinds if kind.sites >= _least_sites(pages) and _is_borne_out(kind)]
    return max(sound, key=lambda kind: (kind.sites, _leading(kind, pages)), default=None)


def _seeds(offer: Offer) -> frozenset[str]:
    """The title of a single record is its name, so its labels must say what it is."""
    return offer.topics | offer.labels if offer.is_single else offer.topics


def _around(word: str, pages: Pages, single: bool) -> Kind:
    """Of each page, the offer that has the word and is most like those of the other pages."""
    having = [
        [offer for offer in offers if offer.is_single == single and word in _seeds(offer)] for offers in pages.values()
    ]
    rough = _Likeness(Kind([offers[0] for offers in having if offers]))
    best = (rough.best(offers, least_words=1) for offers in having)
    return Kind([offer for offer in best if offer])


def _is_borne_out(kind: Kind) -> bool:
    if kind.sites >= _LEAST_SITES and kind.shared(_seeds, _MOST):
        return True
    return len(kind.offers) > _LEAST_PAGES and len(kind.shared(_words, 1)) >= _TWO_SITES_SHARE


def _leading(kind: Kind, pages: Pages) -> int:
    """How many of its offers are the weightiest of their page."""
    return sum(offer is pages[offer.first.source][0] for offer in kind.offers)


def _joined(kind: Kind, pages: Pages, least_words: int) -> Pages:
    """Adds to the kind the pages that are like it, and returns the others."""
    likeness = _Likeness(kind)
    members = {offer.first.source for offer in kind.offers}
    left = {}
    for source, offers in pages.items():
        if source in members:
            continue
        if offer := likeness.best([offer for offer in offers if not _is_declared_otherwise(offer, kind)], least_words):
            kind.offers.append(offer)
        else:
            left[source] = offers
    return left


def _is_declared_otherwise(offer: Offer, kind: Kind) -> bool:
    name = offer.first.declared_type
    return offer.is_single and name not in ("", kind.declared_type) and not offer.stock.is_vague_type(name)


class _Likeness:
    """What the members of a kind have in common."""

    def __init__(self, kind: Kind) -> None:
        self._is_single = kind.is_single
        self._shapes = set() if kind.is_single else kind.shared(lambda offer: offer.shapes, _MOST)
        self._topics = kind.shared(lambda offer: offer.topics, _SOME)
        self._labels = kind.shared(lambda offer: offer.labels, _SOME)

    def best(self, offers: Sequence[Offer], least_words: int) -> Offer | None:
        fitting = [offer for offer in offers if self._fits(offer, least_words)]
        return max(fitting, key=lambda offer: (len(self._shapes & offer.shapes), self._words(offer)), default=None)

    def _words(self, offer: Offer) -> int:
        return len(_words(offer) & (self._topics | self._labels))

    def _fits(self, offer: Offer, least_words: int) -> bool:
        if offer.is_single != self._is_single or self._words(offer) < least_words:
            return False
        labels = len(self._labels & offer.labels)
        if not self._shapes:
            # Names and plain figures look alike in every domain, so their labels must agree.
            is_enough = 3 * labels >= min(len(self._labels), len(offer.labels))
            return is_enough and labels >= (2 if self._is_single else 1)
        lacking = len(self._shapes - offer.shapes)
        return lacking == 0 or (lacking < len(self._shapes) and self._words(offer) > 1)


def _words(offer: Offer) -> frozenset[str]:
    return offer.topics | offer.labels


def _sites_by_clue(offers: Iterable[Offer], clues_of: Callable[[Offer], Iterable[str]]) -> Counter[str]:
    """Among a site's many pages, a few have any word by chance."""
    uses = {(clue, offer.site, offer.first.source) for offer in offers for clue in clues_of(offer)}
    pages = Counter((clue, site) for clue, site, _ in uses)
    return Counter(clue for (clue, site), count in pages.items() if count >= _OF_A_SITE * site.pages)
