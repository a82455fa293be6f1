"""Headers that are nearly a term: a slip of spelling, an abbreviation, or a compound that ends in it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from loader import weights
from loader.annotate.index import OTHER, Index
from loader.annotate.recognizers import Evidence
from loader.text import words
from loader.values import bare_label

_INNER_BRACKET = re.compile(r"[(\[（].*[)\]）].*\w", re.S).search
_VOWEL = re.compile("[aeiou]")


def resembling(header: str, index: Index) -> Iterator[tuple[str, Evidence]]:
    """Each term's key with its evidence."""
    if len(header) > 40:
        return
    # Taking a unit or a date off the end is slow, so first see whether anything that it could leave is like a term.
    # Brackets amid its words may go too, and then what is left is no start of it.
    said = words(header)
    if not _INNER_BRACKET(header) and not any(_may_be_like(said[: end + 1], index) for end in range(len(said))):
        return
    bare = bare_label(header)
    yield from _like(words(bare), header, "." in bare, index)


@lru_cache(maxsize=1 << 13)
def _may_be_like(said: tuple[str, ...], index: Index) -> bool:
    """Many headers open with the same words."""
    return any(_like(said, "", True, index))


def _like(said: tuple[str, ...], header: str, dotted: bool, index: Index) -> Iterator[tuple[str, Evidence]]:
    spelt = "".join(said)
    if len(spelt) < 2 or not spelt.isalpha():
        return
    for term, key, phrase in _comparable(spelt[0], len(spelt), index):
        if _is_slip(spelt, "".join(term)):
            yield key, Evidence("spelling", weights.NEAR_SPELLING, f"{header!r} is spelt nearly as {phrase!r}")
        elif _abbreviates(said, term, dotted):
            yield key, Evidence("spelling", weights.ABBREVIATION, f"{header!r} is short for {phrase!r}")
    # German writes "Verkaufspreis"; the first part must be long enough to be a word.
    for cut in range(4, len(said[-1]) - 4):
        for hit in index.terms.whole(said[-1][cut:]):
            yield hit.item, Evidence("spelling", weights.ABBREVIATION, f"{header!r} ends in the term {hit.phrase!r}")


@lru_cache(maxsize=4096)
def _comparable(initial: str, length: int, index: Index) -> list[tuple[tuple[str, ...], str, str]]:
    """A slip adds two letters at most, and an abbreviation none."""
    return [entry for entry in _by_initial(index).get(initial, ()) if len("".join(entry[0])) >= length - 2]


@lru_cache(maxsize=4)
def _by_initial(index: Index) -> dict[str, list[tuple[tuple[str, ...], str, str]]]:
    terms: dict[str, list[tuple[tuple[str, ...], str, str]]] = {}
    for phrase, key in index.terms.phrases():
        if key != OTHER and (said := words(phrase)):
            terms.setdefault(said[0][0], []).append((said, key, phrase))
    return terms


def _is_slip(spelt: str, term: str) -> bool:
    """In a short word a changed letter makes another word ("price", "prize"); a doubled or swapped one does not."""
    if min(len(spelt), len(term)) < 5 or abs(len(spelt) - len(term)) > 2:
        return False
    if len(term) < 7:
        return _undoubled(spelt) == _undoubled(term) or (sorted(spelt) == sorted(term) and _distance(spelt, term) == 1)
    derived = spelt.startswith(term) or spelt[-2:] == "er" or (spelt[-2:], term[-2:]) == ("ed", "er")
    return not derived and _distance(spelt, term) <= (1 if len(term) < 11 else 2)


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)


def _distance(one: str, other: str) -> int:
    from rapidfuzz.distance import OSA

    return OSA.distance(one, other)


def _abbreviates(said: tuple[str, ...], term: tuple[str, ...], dotted: bool) -> bool:
    return len(said) == len(term) and all(_shortens(word, full, dotted) for word, full in zip(said, term, strict=True))


def _shortens(word: str, full: str, dotted: bool) -> bool:
    """ "Quant." keeps the start of a word and "Qty" its consonants. With no dot, the start must be much shorter."""
    if full.startswith(word):
        return word == full or (len(word) >= 3 and (dotted or (len(word) <= 5 and len(full) >= len(word) + 4)))
    letters = iter(full)
    skeleton = (
        word[0] == full[0] and not _VOWEL.search(word, 1, len(word) - dotted) and all(one in letters for one in word)
    )
    return skeleton and (len(word) >= 3 or word[-1] == full[-1]) and len(full) >= len(word) + 3
