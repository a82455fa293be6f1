"""Whether two columns of different tables hold the same thing."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from rapidfuzz import fuzz

from loader.drafting.listing import Column, Listing
from loader.drafting.stock import Stock
from loader.text import singulars, words
from loader.words import DERIVED, FILLERS, FORMER, PER, VARIANTS

SAME, SURE = 0.9, 0.65  # the least scores of one term, and of a match that may join two tables by itself

_QUALIFIERS = {phrase[0] for phrase in (*DERIVED, *FORMER, *VARIANTS)} | PER
_NEAR_SPELLING = 88


class Likeness(NamedTuple):
    score: float
    reason: str = ""


UNLIKE = Likeness(0.0)


class Comparer:
    def __init__(self, listings: Iterable[Listing], stock: Stock) -> None:
        self._stock = stock
        # Two headers of one table are no synonyms, in any table.
        layouts = {tuple(column.term for column in listing.columns) for listing in listings}
        self._apart = {pair for terms in layouts for pair in permutations(filter(None, terms), 2)}

    def likeness(self, one: Column, other: Column, subjects: bool) -> Likeness:
        """`subjects` says that each is the subject of its table."""
        if one.label and one.term == other.term:
            return Likeness(1.0 if one.label == other.label else 0.95)
        if one.label and other.label and stems(" ".join(one.term)) == stems(" ".join(other.term)) != frozenset():
            return Likeness(SAME) if self.may_be_synonyms(one, other) else UNLIKE
        if not self.may_be_synonyms(one, other):
            return UNLIKE
        if one.called and one.called == other.called:
            return Likeness(0.8, "they are known to be synonyms")
        if self._given(one) & self._given(other):
            return Likeness(0.85, "your ontology has both")
        if not (one.label and other.label):
            return self._unlabelled(one, other, subjects)
        shared = len(one.distinct & other.distinct)
        if one.face == "text" and shared > 1 and 2 * shared >= min(len(one.distinct), len(other.distinct)):
            return Likeness(0.7, "their cells have the same values")
        if _rewords(one, other):
            return Likeness(SURE, "their words are alike")
        # Two dates or two sums of money may mean anything; two telephone numbers seldom do.
        if one.shown and one.shown == other.shown and one.face == "text":
            return Likeness(SURE, "their cells have the same format")
        if subjects and "name" in (one.called, other.called):
            return Likeness(0.5, "both name their table's records")
        return UNLIKE

    def may_be_synonyms(self, one: Column, other: Column) -> bool:
        if (one.term, other.term) in self._apart or (one.face and other.face and one.face != other.face):
            return False
        # A price per night is a price, but cases per head are not cases.
        qualifiers = _QUALIFIERS - PER if one.shown == other.shown == "price" else _QUALIFIERS
        if one.label and other.label and qualifiers & (set(one.term) ^ set(other.term)) - FILLERS:
            return False
        return not (one.called and other.called) or one.called == other.called

    def _unlabelled(self, one: Column, other: Column, subjects: bool) -> Likeness:
        if subjects:
            return Likeness(0.5)
        if one.shown and one.shown in (other.shown, other.called):
            return Likeness(0.7)
        if one.markup and one.markup == other.markup:
            return Likeness(0.7)
        return Likeness(0.3) if not (one.label or other.label or one.shown or other.shown) else UNLIKE

    def _given(self, column: Column) -> set[str]:
        return (
            {one.iri for one in self._stock.properties_called(*column.levels)}
            if self._stock.given.properties
            else set()
        )


@lru_cache(maxsize=1 << 14)
def stems(text: str) -> frozenset[str]:
    """The words that carry a text's meaning, each the same in its singular and its plural."""
    return frozenset(_stem(word) for word in words(text) if word not in FILLERS)


def _stem(word: str) -> str:
    shortest = min((word, *singulars(word)), key=len)
    return shortest.rstrip("eiy") if len(shortest) > 3 else shortest


def _rewords(one: Column, other: Column) -> bool:
    """One header is the other with a word or two more, or is nearly spelt as it is."""
    short, long = sorted((stems(" ".join(column.term)) for column in (one, other)), key=len)
    if any(map(str.isdigit, short ^ long)):
        return False
    if short and short <= long:
        return len(long) - len(short) <= 2
    return fuzz.ratio(" ".join(one.term), " ".join(other.term)) >= _NEAR_SPELLING and len(short) == len(long) == 1
