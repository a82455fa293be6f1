"""What anyone knows and no ontology says: that a shipping price is no price, and that restaurants are no hotels.

The words are in the starter stock, `ontologies/starter.toml`. A model's own terms always outrank them.
"""

import tomllib
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from loader.annotate.profile import Profile
from loader.bundled import folder
from loader.lexicon import Hit, Lexicon
from loader.text import singulars, words
from loader.words import CONJUNCTIONS, FILLERS, GENITIVES

_LONGEST_TITLE = 8  # words


class _Background(NamedTuple):
    kinds: Lexicon[str]  # each term with the name of its kind
    declared_kinds: Lexicon[str]  # those, and the kinds that only a declared type tells apart
    other_things: Lexicon[None]
    news: Lexicon[None]
    commonplace: frozenset[str]
    translations: list[tuple[Lexicon[None], list[str]]]


@cache
def _background() -> _Background:
    data = tomllib.loads((folder("ontologies") / "starter.toml").read_text(encoding="utf-8"))["background"]
    kinds = Lexicon((term, kind) for kind, terms in data["kinds"].items() for term in terms.split(", "))
    every_kind = data["kinds"] | data["declared_kinds"]
    declared = Lexicon((term, kind) for kind, terms in every_kind.items() for term in terms.split(", "))
    things = Lexicon((term, None) for listed in data["other_things"].values() for term in listed.split(", "))
    news = Lexicon((term, None) for listed in data["news"].values() for term in listed.split(", "))
    translations = [
        (Lexicon((term, None) for term in entry["of"].split(", ")), entry["terms"].split(", "))
        for entry in data["translations"]
    ]
    return _Background(
        kinds, declared, things, news, frozenset(words(" ".join(data["commonplace"].values()))), translations
    )


def translations_of(terms: Sequence[str]) -> list[str]:
    """The labels in other languages of a common concept that has one of these terms."""
    return [word for of, listed in _background().translations if any(map(of.whole, terms)) for word in listed]


def is_commonplace(label: str) -> bool:
    """Whether records of any domain have this label, as they have "Title" and "Date"."""
    common = _background().commonplace | FILLERS
    return all(not common.isdisjoint((word, *singulars(word))) for word in words(label))


def is_of_another_thing(label: str, terms: Sequence[Hit[str]]) -> bool:
    """ "Shipping price" and "Precio del envío" are; "Price with shipping" is still the price."""
    said = words(label)
    for thing in _background().other_things.inside(label) if len(said) <= _LONGEST_TITLE else ():
        if any(term.start < thing.end and thing.start < term.end and term.end - term.start > 1 for term in terms):
            continue
        if not terms:
            return thing.end - thing.start == len(said)
        for term in terms:
            between = said[term.end : thing.start]
            follows = term.end <= thing.start and GENITIVES.issuperset(between) and (between or not label.isascii())
            is_whole_of_term = thing.start <= term.start and term.end <= thing.end and thing.end - thing.start > 1
            if thing.end == term.start or follows or is_whole_of_term:
                return True
    return False


def is_declared_otherwise(types: Sequence[str], profile: Profile) -> bool:
    """Whether embedded data's types are of a known kind that the class is known not to be: a film is no book."""
    kinds = _background().declared_kinds
    ours = {hit.item for term in profile.entity.meaning.terms for hit in kinds.whole(term)}
    theirs = {hit.item for name in types for hit in kinds.whole(name)}
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def is_news(title: str, profile: Profile) -> bool:
    """Whether a title says no more than "Latest news". News has titles and dates, as any dated class has."""
    news = _background().news
    return (
        bool(news.whole(title))
        and not profile.terms.inside(title)
        and not any(map(news.whole, profile.entity.meaning.terms))
    )


def another_kind(title: str, profile: Profile) -> str | None:
    """The kind of thing that a title lists, where the class is known to be of another."""
    if len(words(title)) > _LONGEST_TITLE:
        return None
    kinds = _background().kinds
    ours = {hit.item for term in profile.entity.meaning.terms for hit in kinds.whole(term)}
    hits = kinds.inside(title) if ours else []
    if not hits or any(hit.item in ours for hit in hits) or profile.keywords.inside(title):
        return None
    # "Restaurants in town" lists them. "Near the museums" does not.
    before = words(title)[: hits[0].start]
    is_head = len(before) <= 2 and FILLERS.isdisjoint(before[1:]) and CONJUNCTIONS.isdisjoint(before)
    is_a_term = any(slot.is_termed(frozenset(words(hits[0].phrase))) for slot in profile.slots)
    return hits[0].phrase if is_head and hits[0].inflected and not is_a_term else None
