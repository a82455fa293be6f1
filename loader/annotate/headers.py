"""What a header or a label says: which attributes of a class it names, and how surely."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from loader import weights
from loader.annotate.background import is_of_another_thing
from loader.annotate.index import OTHER, Index
from loader.annotate.likeness import like_slot
from loader.annotate.profile import Profile
from loader.annotate.recognizers import Evidence
from loader.annotate.slots import Slot, own_terms
from loader.annotate.spelling import resembling
from loader.lexicon import Hit
from loader.text import BRACKETED, words
from loader.words import BOOKKEEPING, CONJUNCTIONS, DERIVED, FILLERS, FORMER, HOLDERS, LOOKALIKES, PER, TOTALS, VARIANTS

_SHARE_OF = re.compile(r"^\s*%|%\s*(?:of|de|do|du|der)\b|[+±]/?[-−]")
_LISTED = re.compile(r"[/&+,]")


class HeaderTerm(NamedTuple):
    """A term that a header has."""

    key: str
    evidence: Evidence
    place: int = 0  # among the header's words
    length: int = 0
    phrase: str = ""


class HeaderMeaning(NamedTuple):
    said: tuple[HeaderTerm, ...] = ()
    genitive: bool = False  # its first term is the one meant, not its last
    derived: bool = False  # it names a quantity worked out from a concept, such as its change
    listed: bool = False  # it names several concepts, one after another
    exact: bool = False

    @property
    def known(self) -> bool:
        """Whether it surely names something, so that the cells need not be asked."""
        return self.derived or self.exact


@lru_cache(maxsize=1 << 14)
def read_header(levels: tuple[str, ...], index: Index) -> HeaderMeaning:
    """Levels are tried joined in either order, then the lowest alone, then the upper ones."""
    if not levels:
        return HeaderMeaning()
    label = " ".join(levels)
    orders = (reversed(levels), levels[-2:], levels[:-3:-1]) if levels[1:] else ()
    for text in dict.fromkeys((label, *map(" ".join, orders))):
        if (hits := index.exact(text)) and not (hits[0].inflected and _is_derived(text, index)):
            return HeaderMeaning(tuple(_exact(hit, label, hit.inflected) for hit in hits), exact=True)
    every = index.contained(label)
    is_former = words(label) in FORMER
    is_of_the_entry = not every and not index.broad and words(label) in BOOKKEEPING
    if (
        is_former
        or is_of_the_entry
        or (every and _is_derived(label, index))
        or (not index.broad and _is_anothers(levels, index))
    ):
        return HeaderMeaning(derived=True)
    qualifiers = ((FORMER, weights.FORMER), (VARIANTS, weights.VARIANT))
    # With one level, no term and no brackets, only a likeness is left to find.
    may_have_terms = bool(every or levels[1:] or index.exact(label) or BRACKETED.search(label))
    factor = next((weight for said, weight in qualifiers if may_have_terms and _has(words(label), said, every)), 1.0)
    if hits := index.exact(levels[-1]):
        said = [_exact(hit, label, True, factor)._replace(place=1) for hit in hits]
        # "Agent" over "Name" and "Phone" says whose they are.
        upper = (one for level in levels[-2:-1] for one in index.exact(level))
        roles = [one for one in upper if any((one.item, hit.item) in index.roles for hit in hits)]
        return HeaderMeaning(
            (*said, *(_exact(one, label, True, factor)._replace(length=0) for one in roles)), exact=True
        )
    if words(levels[-1]) in LOOKALIKES and not every:
        return HeaderMeaning(
            (HeaderTerm(OTHER, Evidence("header", weights.TERM, f"{label!r} names something else")),), exact=True
        )
    if may_have_terms and (found := _with_other_words(levels, label, factor, index)):
        return found
    near = tuple(HeaderTerm(key, evidence) for key, evidence in resembling(levels[-1], index))
    if index.broad and not near:
        # Which attribute it is like depends on the class; here it only counts as a label worth reading.
        likes = (like_slot(label, profile) for profile in index.profiles)
        return HeaderMeaning(tuple(HeaderTerm(OTHER, like[1]) for like in likes if like)[:1])
    return HeaderMeaning(near)


def _with_other_words(levels: tuple[str, ...], label: str, factor: float, index: Index) -> HeaderMeaning | None:
    """The terms that stand among other words or in brackets, in the lowest level that has any."""
    for depth, text in enumerate(reversed(levels)):
        aside = [hit for part in BRACKETED.findall(text) for hit in index.terms.whole(part)]
        main = index.terms.whole(BRACKETED.sub(" ", text)) if aside else []
        if main and {hit.item for hit in main}.isdisjoint(hit.item for hit in aside):
            # "Cases (deaths)" heads two figures.
            return _containing(text, index.contained(text), label, factor)._replace(listed=True)
        outside = {hit.item for hit in index.contained(BRACKETED.sub(" ", text))}
        # "Retail price (MSRP)" says the same thing twice.
        if hits := [hit for hit in aside if hit.item in outside]:
            return HeaderMeaning(tuple(_exact(hit, label, True, factor) for hit in hits))
        # Under a group's header, the words of the lower levels count against the term too.
        whole = " ".join(levels[-1 - depth :])
        for part in (BRACKETED.sub(" ", whole), whole):
            if hits := index.contained(part):
                return _containing(part, hits, label, factor * (weights.GROUP_HEADER if depth else 1.0))
    return None


@lru_cache(maxsize=1 << 15)
def named_slots(header: HeaderMeaning, profile: Profile) -> dict[Slot, HeaderTerm]:
    """Of several terms the longest is meant, but "name" yields to what it is the name of, and a class to its parts."""
    naming = profile.naming.attribute.meaning if profile.naming else None
    generic = own_terms(naming) if naming else None
    places = {said.place for said in header.said}
    ours = [said for said in header.said if said.key in profile.answering]
    ours = [said for said in ours if said.key not in profile.wholes] or ours  # "High price" is no range of prices
    if len(places) > 1 and not header.listed:
        about = {said.place for said in header.said if said.key == generic}
        if places != about:
            ours = [said for said in ours if said.place not in about]
        ours = [said for said in ours if said.key not in (profile.key, *profile.entity.meaning.parents)] or ours
        order = -1 if header.genitive else 1
        head = max(((said.length, order * said.place) for said in ours), default=None)
        ours = [said for said in ours if (said.length, order * said.place) == head]
    keys = {said.key for said in header.said}
    found: dict[Slot, HeaderTerm] = {}
    for said in ours:
        for slot in _meant(profile.answering[said.key], keys - {said.key}):
            evidence = said.evidence._replace(score=said.evidence.score * slot.answers[said.key])
            if slot not in found or evidence.score > found[slot].evidence.score:
                found[slot] = said._replace(evidence=evidence)
    return found


@lru_cache(maxsize=1 << 14)
def named_by_markup(name: str, index: Index) -> frozenset[str]:
    """The keys of the terms that a class or an id is made of, as "author-name" and "location-text" are."""
    if not index.is_term(name):
        return frozenset()
    least = weights.CONTAINED + weights.COVERAGE - weights.TIE
    keys = frozenset(one.key for one in read_header((name,), index).said if one.evidence.score >= least)
    bare = " ".join(word for word in words(name) if word not in HOLDERS)
    return keys or frozenset(hit.item for hit in index.terms.whole(bare) if index.is_role(bare))


@lru_cache(maxsize=1 << 14)
def named_as_a_part(name: str, index: Index) -> frozenset[str]:
    """The same for "product-card__brand": what stands between a class's term and a closing term is the template's."""
    hits = index.contained(name)
    closing = [hit for hit in hits if hit.end == len(words(name)) and not hit.inflected]
    before = {hit.item for hit in hits if hit not in closing}
    is_figure = any(index.is_of_figures(hit.item) for hit in closing)  # whatever is called a price is one
    if not (before or is_figure) or not before <= index.class_keys or is_of_another_thing(name, closing):
        return frozenset()
    return frozenset(hit.item for hit in closing)


def _meant(slots: Sequence[Slot], other_keys: set[str]) -> list[Slot]:
    """Where the record and a related object share a concept, the record's is meant unless the other is named."""
    qualified = [
        slot for slot in slots if any(step.meaning and own_terms(step.meaning) in other_keys for step in slot.owners)
    ]
    # A class's term may name the record, or another of its class that the record refers to.
    depth = min(len(slot.owners) for slot in slots)
    return qualified or [slot for slot in slots if len(slot.owners) == depth]


def _exact(hit: Hit[str], label: str, reworded: bool, factor: float = 1.0) -> HeaderTerm:
    score = factor * (weights.REWORDED if reworded else weights.TERM)
    return HeaderTerm(
        hit.item, Evidence("header", score, f"{label!r} is the term {hit.phrase!r}"), 0, hit.end - hit.start, hit.phrase
    )


def _containing(text: str, hits: Sequence[Hit[str]], label: str, factor: float) -> HeaderMeaning:
    said = words(text)
    covered = {place for hit in hits for place in range(hit.start, hit.end)}
    rest = [
        word
        for place, word in enumerate(said)
        if place not in covered and word not in FILLERS and (word,) not in TOTALS
    ]
    score = factor * (weights.CONTAINED + weights.COVERAGE * len(covered) / (len(covered) + len(rest)))
    between = set(said[hits[0].end : hits[-1].start])
    several = hits[0].start != hits[-1].start
    return HeaderMeaning(
        tuple(
            HeaderTerm(
                hit.item,
                Evidence("header", score, f"{label!r} has the term {hit.phrase!r}"),
                hit.start,
                hit.end - hit.start,
                hit.phrase,
            )
            for hit in hits
        ),
        genitive=bool(between & (FILLERS | PER)),
        listed=several
        and len(rest) <= len(covered)
        and (not CONJUNCTIONS.isdisjoint(between) or bool(_LISTED.search(text))),
    )


def _is_anothers(levels: Sequence[str], index: Index) -> bool:
    """Under "Shipping", a level "Price" is that of the shipping."""
    label = " ".join(levels)
    return len(label) <= 60 and is_of_another_thing(label, index.contained(label))


def _is_derived(text: str, index: Index) -> bool:
    said = words(text)
    per_many = any(word in PER and after.isdigit() and after != "1" for word, after in pairwise(said))
    per_many = per_many and not index.heads_list(text)  # "Ingrédients pour 4"
    opens_with_per = said[:1] == ("per",)
    return per_many or opens_with_per or bool(_SHARE_OF.search(text)) or _has(said, DERIVED, index.contained(text))


def _has(said: tuple[str, ...], phrases: frozenset[tuple[str, ...]], hits: Sequence[Hit[str]]) -> bool:
    """Whether one of the phrases stands outside the terms."""
    covered = {place for hit in hits for place in range(hit.start, hit.end)}
    starts = (place for place in range(len(said)) if place not in covered)
    return any(said[start : start + length] in phrases for start in starts for length in (1, 2, 3))
