"""Which keys of embedded data may be matched. Programs ship much about a value, under keys that have its term.

"brand id" is no brand, "best rating" no rating, and beside "price final", "price regular" is no price.
"""

from collections.abc import Container, Sequence
from functools import lru_cache
from typing import NamedTuple

from loader.annotate.index import Index
from loader.page.embedded import Datum
from loader.page.embedded.vocabulary import MISLEADING_KEYS
from loader.text import words
from loader.words import FORMS, IDENTIFIERS, PRICES

_CODES = IDENTIFIERS | FORMS["code"]
_REFERENCES = frozenset({"id", "ids", "uuid", "guid", "slug", "handle"})
_PARTICULARS = frozenset({"logo", "threshold", "limit", "tier", "currency", "divisor"})
_UNDISCOUNTED = frozenset({"regular", "list", "compare", "msrp"})


class _Key(NamedTuple):
    terms: frozenset[str] = frozenset()  # of attributes
    is_astray: bool = False  # it only says something about them
    is_second_best: bool = False


def matchable(data: Sequence[Datum], index: Index) -> list[Datum]:
    """A key that is itself a term is always kept."""
    named = {datum.key for datum in data if datum.address.endswith("/name") and not index.is_term(datum.key)}
    data = [datum for datum in data if not _is_anothers(datum.key, named) or index.is_label(datum.key)]
    keys = [_read_key(datum.key, index) for datum in data]
    given = {key.terms for key in keys if not (key.is_astray or key.is_second_best)}
    pairs = zip(data, keys, strict=True)
    return [datum for datum, key in pairs if not (key.is_astray or (key.is_second_best and key.terms in given))]


def _is_anothers(key: str, named: Container[str]) -> bool:
    """The code and the price of an inner object with a name, such as a category, are not its holder's."""
    holder, _, last = key.rpartition(" ")
    return holder in named and (last in PRICES or last in _CODES)


@lru_cache(maxsize=4096)
def _read_key(key: str, index: Index) -> _Key:
    hits = [hit for hit in index.contained(key) if hit.item not in index.class_keys]
    terms = frozenset(hit.item for hit in hits)
    if not hits or index.is_label(key):
        return _Key(terms)
    said = words(key)
    covered = {place for hit in hits for place in range(hit.start, hit.end)}
    others = {word for place, word in enumerate(said) if place not in covered}
    after = said[max(covered) + 1 :]
    is_of_a_code = said[max(covered)] in _CODES | FORMS["count"]
    is_astray = (
        (key in MISLEADING_KEYS and bool(others))
        or not _PARTICULARS.isdisjoint(after)
        or not (_REFERENCES.isdisjoint(after) or is_of_a_code)
    )
    return _Key(terms, is_astray, not _UNDISCOUNTED.isdisjoint(others))
