"""The known values that a title gives, as "Hotels in Kent" does, and those that it denies, as "Outside Kent" does."""

import re
from collections.abc import Sequence

from loader.annotate.index import Index
from loader.annotate.profile import Profile
from loader.annotate.slots import Slot, nearest
from loader.lexicon import Hit, span
from loader.model import Value
from loader.text import fold, words
from loader.words import AWAY, BEARINGS, FILLERS, FIRMS, NAMESAKES, TOTALS

CLAUSE = re.compile(r"[,:;|(]| [-–—] ")


def known_values(text: str, profile: Profile, index: Index) -> list[tuple[Slot, str]]:
    hits = index.values.inside(text) if index.values else []
    terms = index.terms.inside(text) if hits else []
    by_place: dict[int, list[tuple[Slot, str]]] = {}
    for hit in hits:
        if _is_shouted_word(text, hit) or _is_of_another(text, hit) or any(_is_inside(hit, term) for term in terms):
            continue
        able = [
            slot
            for slot in profile.slots
            if slot.recognizer and hit.item.iri in slot.recognizer.values and not slot.naming
        ]
        by_place.setdefault(hit.start, []).extend((slot, text[slice(*span(text, hit))]) for slot in nearest(able))
    found = []
    for start, claims in by_place.items():
        claims = list(dict.fromkeys(claims))
        if len(claims) > 1:
            # A city and a region may share a name: the term before it tells which, and else the wider is surely true.
            near = {term.item for term in terms if 0 <= start - term.end <= 1}
            claims = [claim for claim in claims if near & claim[0].answers.keys()] or _widest(claims, profile, index)
        found += claims if len(claims) == 1 else []
    return found


def denied_slots(text: str, profile: Profile, index: Index) -> list[Slot]:
    """What a title says is not so, a farther one does not give."""
    hits = [hit for hit in index.values.inside(text) if _is_of_another(text, hit)] if index.values else []
    return [
        slot
        for slot in profile.slots
        if slot.recognizer and any(hit.item.iri in slot.recognizer.values for hit in hits)
    ]


def _is_inside(hit: Hit[Value], term: Hit[str]) -> bool:
    return term.start <= hit.start and hit.end <= term.end and term.end - term.start > hit.end - hit.start


def _is_of_another(text: str, hit: Hit[Value]) -> bool:
    """What stands under "Outside Kent" or "Homes in New Plymouth" is not in Kent or in Plymouth."""
    start, end = span(text, hit)
    before = words(CLAUSE.split(text[:start])[-1])
    if before[1:] and before[-1] in NAMESAKES and before[-2] in FILLERS:
        return not text[end:].lstrip()[:1].isalpha()
    after = CLAUSE.split(text[end:])[0].split()
    if _makes_a_longer_name(text[:start].split()[-1:], after, hit):
        return True
    before = before[:-1] if before[1:] and before[-1] in FILLERS else before
    return not AWAY.isdisjoint(before[-1:])


def _makes_a_longer_name(before: Sequence[str], after: Sequence[str], hit: Hit[Value]) -> bool:
    """As the words beside "North" do in "North East", and those after "Norway" in "Norway Trading Company"."""
    is_bearing = not BEARINGS.isdisjoint(words(hit.phrase))
    beside = [word for word in (*before, *after[:1]) if word.istitle()]
    is_a_firm = bool(after) and all(word[0].isupper() for word in after) and not FIRMS.isdisjoint(words(after[-1]))
    return is_a_firm or any(fold(word) in BEARINGS for word in beside if is_bearing)


def _is_shouted_word(text: str, hit: Hit[Value]) -> bool:
    """In "NO RETURNS" or "ALL RATES", capitals do not make a code."""
    start, end = span(text, hit)
    is_word = len(hit.phrase) <= 2 or words(hit.phrase) in TOTALS
    return is_word and text.isupper() and (text[end:].lstrip()[:1].isalpha() or text[:start].rstrip()[-1:].isalpha())


def _widest(claims: list[tuple[Slot, str]], profile: Profile, index: Index) -> list[tuple[Slot, str]]:
    values = [(slot, slot.recognizer and index.value_in(text, slot.recognizer)) for slot, text in claims]
    wider = {outer for slot, value in values if value for outer, _ in profile.including(slot, value)}
    return [claim for claim in claims if claim[0] in wider]
