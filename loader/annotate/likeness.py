"""Headers that are like a term. A broad ontology has no synonyms: it says "population total" for "Population"."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from loader import weights
from loader.annotate.profile import Profile
from loader.annotate.recognizers import Evidence
from loader.annotate.slots import Slot
from loader.model import Meaning, Neighbourhood
from loader.text import BRACKETED, stem, words
from loader.values import bare_label
from loader.words import DERIVED, FILLERS, FORMER, FORMS, GENITIVES, PER

_MAX_WORDS = 12
_MAX_QUALIFIERS = 2
_LEAST_INITIALS = 3
_FORM_OF = {stem(word): form for form, listed in FORMS.items() for word in listed}
_FORM_OF_TYPE = {
    **dict.fromkeys(("date", "dateTime", "gYear", "gYearMonth"), "date"),
    **dict.fromkeys(("integer", "int", "long", "nonNegativeInteger", "positiveInteger"), "count"),
    **dict.fromkeys(("decimal", "double", "float"), "count"),
}
_DERIVED = frozenset(stem(phrase[-1]) for phrase in DERIVED)


class Phrase(NamedTuple):
    """A header or a term, as the stems of what it is about and the forms that its value takes: "bed" and a count."""

    about: frozenset[str]
    head: str  # the stem that the others qualify
    forms: frozenset[str]


class _Term(NamedTuple):
    phrase: Phrase
    text: str
    source: Literal["own", "translation", "kindred"]


@lru_cache(maxsize=1 << 14)
def phrase_of(text: str) -> Phrase:
    about: list[str] = []
    forms = set()
    head = last = ""
    for word in words(BRACKETED.sub(" ", text)):
        if form := _FORM_OF.get(stem(word)):
            # A "telephone number" counts nothing.
            forms.add("numbered" if form == "count" and about and word in FILLERS else form)
        elif word in GENITIVES or word in PER:
            head = head or last
        elif word.isdigit():
            about += [word] if len(word) != 4 else []  # "ISBN-13" is an ISBN, and a year says nothing
        elif word not in FILLERS:
            about.append(last := "former" if (word,) in FORMER else stem(word))
    return Phrase(frozenset(about), head or last, frozenset(forms))


@lru_cache(maxsize=1 << 14)
def header_phrase(label: str) -> Phrase:
    return phrase_of(bare_label(label) if 0 < len(words(label)) <= _MAX_WORDS else "")


def native_terms(meaning: Meaning) -> list[str]:
    return [term for term in meaning.terms if term not in meaning.translations]


@lru_cache(maxsize=1 << 16)
def like_slot(label: str, profile: Profile) -> tuple[Slot, Evidence] | None:
    """The attribute that a header is most like. Of two that it is as like, it is neither."""
    header = header_phrase(label)
    if not (header.about or header.forms):
        return None
    readings = {header, _less_class(header, profile)}
    found: dict[Slot, Evidence] = {}
    for slot, terms in _terms_of(profile):
        score, term = max((_likeness(reading, term), term.text) for term in terms for reading in readings)
        if score:
            found[slot] = Evidence("likeness", score, f"{label!r} is like the term {term!r}")
    best = max((evidence.score for evidence in found.values()), default=0.0)
    level = [pair for pair in found.items() if pair[1].score == best]
    # What the ontology has a property for, in this class, is not what it only faintly resembles.
    if len(level) != 1 or (best < weights.KINDRED_TERM and header.about and is_aspect(label, profile)):
        return None
    return level[0]


@lru_cache(maxsize=1 << 16)
def is_aspect(label: str, profile: Profile) -> bool:
    """Whether a header is the term of a property that the class has and the schema leaves out."""
    return bool(label) and words(bare_label(label)) in _aspects(profile)


def form_of(slot: Slot) -> str | None:
    """What the property's range, or else a word of form in its label, says that its values are."""
    if slot.recognizer is None:
        return None
    meaning = slot.recognizer.meaning
    return _FORM_OF_TYPE.get(meaning.datatype or "") or ("code" if "code" in phrase_of(meaning.label).forms else None)


def _likeness(header: Phrase, term: _Term) -> float:
    ours = term.phrase
    dated = {"date", "year"} if ours.forms & {"date", "year"} else set()
    # "Currency code" is no currency, though "Publisher name" is a publisher; and "French" is no French name.
    if header.forms - ours.forms - dated - {"name", "total", "numbered"} or "name" in ours.forms - header.forms:
        return 0.0
    if header.about == ours.about and (header.about or header.forms & ours.forms - {"count"}):
        same = weights.SAME_WORDS - weights.TIE * len(ours.forms ^ header.forms)
        return weights.KINDRED_TERM if term.source == "kindred" else same
    if term.source != "own":
        return 0.0
    if not header.about:
        # Not a bare "Date", which is as often that of the row itself.
        alone = "code" in header.forms or ("year" in header.forms and len(ours.about) == 1)
        return weights.FORM_ALONE if alone else 0.0
    if header.head != ours.head:
        return 0.0
    if header.about < ours.about:
        return weights.HEAD_OF_TERM if _DERIVED.isdisjoint(ours.about) else 0.0
    extra = header.about - ours.about
    if ours.about < header.about and len(extra) <= _MAX_QUALIFIERS and _DERIVED.isdisjoint(extra):
        return (weights.TERM_AT_HEAD - weights.TIE * len(extra)) * (weights.FORMER if "former" in extra else 1.0)
    return 0.0


@lru_cache(maxsize=1 << 10)
def _terms_of(profile: Profile) -> list[tuple[Slot, list[_Term]]]:
    able = (slot for slot in profile.slots if not slot.naming and (slot.names or not slot.via))
    return [(slot, list(_terms(slot.recognizer.meaning, slot, profile))) for slot in able if slot.recognizer]


def _terms(meaning: Meaning, slot: Slot, profile: Profile) -> Iterator[_Term]:
    implied = frozenset(filter(None, [_FORM_OF_TYPE.get(meaning.datatype or "")]))

    def read(text: str) -> Phrase:
        phrase = phrase_of(text)
        return phrase._replace(forms=phrase.forms | implied)

    for name, text in (profile.entity.neighbourhood or Neighbourhood()).kindred:
        if name == slot.name:
            yield _Term(read(text), text, "kindred")
    yield from (_Term(read(text), text, "translation") for text in meaning.translations)
    for text in native_terms(meaning):
        yield from (_Term(phrase, text, "own") for phrase in {read(text), _less_class(read(text), profile)})
        if len(read(text).about) >= _LEAST_INITIALS:
            said = words(BRACKETED.sub(" ", text))
            yield _Term(read("".join(word[0] for word in said if word not in FILLERS)), text, "own")


def _less_class(phrase: Phrase, profile: Profile) -> Phrase:
    """Among cities, "City population" is the population, and "City code" the code."""
    rest = phrase.about - _class_stems(profile)
    if rest and phrase.head in rest:
        return phrase._replace(about=rest)
    return Phrase(rest, "", phrase.forms) if phrase.forms and not rest else phrase


@lru_cache(maxsize=1 << 10)
def _class_stems(profile: Profile) -> frozenset[str]:
    return frozenset(phrase_of(term).head for term in native_terms(profile.entity.meaning))


@lru_cache(maxsize=1 << 10)
def _aspects(profile: Profile) -> frozenset[tuple[str, ...]]:
    return frozenset(
        words(BRACKETED.sub(" ", term)) for term in (profile.entity.neighbourhood or Neighbourhood()).aspects
    )
