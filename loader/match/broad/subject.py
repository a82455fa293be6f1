"""Under a broad ontology: which column names the records, and whether the text around them names their class."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from loader import weights
from loader.annotate.index import Index
from loader.annotate.likeness import header_phrase, native_terms, phrase_of
from loader.annotate.profile import Profile
from loader.annotate.recognizers import Evidence
from loader.lexicon import Lexicon
from loader.match.cell_features import Sample
from loader.model import Neighbourhood
from loader.page.outline import Title
from loader.text import words

_MAX_QUALIFIERS = 2
_LEAST_CALLED = 3
_SHORT = 5  # letters


class Naming(NamedTuple):
    """What a header says of holding names."""

    evidence: Evidence
    of_the_class: bool  # and not of any class, as "Title" is


class _Relative(NamedTuple):
    """Terms that may head the names of a class's members, by their stems."""

    terms: dict[frozenset[str], str]
    kind: str
    score: float
    what: str
    of_the_class: bool = True


@lru_cache(maxsize=1 << 16)
def heads_names(label: str, profile: Profile, index: Index) -> Naming | None:
    header = header_phrase(label)
    if header.forms - {"name"} or len(header.about) > 1 + _MAX_QUALIFIERS:
        return None
    if not header.about:
        evidence = Evidence("likeness", weights.NAME_WORD, f"{label!r} is a word for a name")
        return Naming(evidence, False) if header.forms else None
    own, heads, *_ = relatives = _relatives(profile)
    for one in relatives:
        if term := one.terms.get(header.about):
            return Naming(Evidence(one.kind, one.score, f"{label!r} names {one.what} {term!r}"), one.of_the_class)
    # A "cited book" is a book, but a "football player" is no baseball player.
    if term := own.terms.get(frozenset({header.head})):
        return Naming(Evidence("likeness", weights.QUALIFIED_CLASS, f"{label!r} has the term {term!r}"), True)
    # "English name" may be anything's name; "Course name" is a course's.
    others = [hit for hit in index.contained(label) if phrase_of(hit.phrase) == header._replace(forms=frozenset())]
    if header.forms and not others and frozenset({header.head}) not in heads.terms:
        return Naming(Evidence("likeness", weights.QUALIFIED_NAME, f"{label!r} has a word for a name"), False)
    return None


def called_so(sample: Sample, profile: Profile) -> Evidence | None:
    share = sample.share(lambda text: is_called(text, profile))
    if share < weights.LEAST_SHARE_OF_VALUES or share * len(sample.texts) < _LEAST_CALLED:
        return None
    score = weights.CLASS_TERM_IN_CELLS * min(1.0, share / weights.LEAST_SHARE)
    return Evidence("keyword", score, f"{share:.0%} of cells have a term of the class")


def is_called(text: str, profile: Profile) -> bool:
    """As "Bony Lake" and "Cork University Hospital" are."""
    said, heads = words(text), _last_words(profile)
    if len(said) < 2 or heads.isdisjoint(said) or not text[0].isupper():
        return False
    return any(
        hit.item and not hit.inflected and hit.end - hit.start < len(said) for hit in _terms(profile).inside(text)
    )


def topic(titles: Sequence[Title], profile: Profile, listed: bool) -> Evidence | None:
    """The title just over a list has its class in the plural. Elsewhere the term is as often a word in passing."""
    nearest = next((title for title in titles if title.kind in ("caption", "heading", "page")), None)
    found = []
    for title in titles:
        for hit in _terms(profile).inside(title.text):
            score = weights.CLASS_IN_SINGULAR
            if hit.inflected and listed:
                score = weights.CLASS_IN_PLURAL if title == nearest else weights.CLASS_IN_TITLE
            where = "the text beside it" if title.kind == "note" else f"the title {title.text!r}"
            what = "the class" if hit.item else "its subclass"
            factor = weights.IN_NOTE if title.kind == "note" and not hit.inflected else 1.0
            factor *= 1.0 if hit.item else weights.SUBCLASS_IN_TITLE
            found.append(Evidence("title", score * factor, f"{where} names {what} {hit.phrase!r}"))
    return max(found, key=lambda evidence: evidence.score, default=None)


@lru_cache(maxsize=1 << 10)
def _terms(profile: Profile) -> Lexicon[bool]:
    """True for the class's own. A short translation is a word of other languages too: "See" is a lake."""
    meaning, setting = profile.entity.meaning, profile.entity.neighbourhood or Neighbourhood()
    own = [one for one in meaning.terms if one not in meaning.translations or len(one) > _SHORT or not one.isascii()]
    return Lexicon([*((term, True) for term in own), *((term, False) for term in setting.narrower)])


@lru_cache(maxsize=1 << 10)
def _last_words(profile: Profile) -> frozenset[str]:
    return frozenset(word for term in profile.entity.meaning.terms for word in words(term)[-1:])


@lru_cache(maxsize=1 << 10)
def _relatives(profile: Profile) -> list[_Relative]:
    meaning, setting = profile.entity.meaning, profile.entity.neighbourhood or Neighbourhood()

    def by_stems(terms: Iterable[str]) -> dict[frozenset[str], str]:
        return {phrase_of(term).about: term for term in terms}

    heads = {frozenset({phrase_of(term).head}): term for term in native_terms(meaning)}
    return [
        _Relative(by_stems(meaning.terms), "header", weights.REWORDED, "the class"),
        _Relative(heads, "likeness", weights.HEAD_OF_CLASS, "the class"),
        _Relative(by_stems(setting.narrower), "likeness", weights.SUBCLASS_TERM, "its subclass"),
        _Relative(by_stems(setting.broader), "likeness", weights.SUPERCLASS_TERM, "its superclass", False),
    ]
