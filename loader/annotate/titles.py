"""The concepts and values that a title or a note speaks of."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from loader.annotate.background import is_commonplace
from loader.annotate.headers import named_slots, read_header
from loader.annotate.index import Index
from loader.annotate.known_values import CLAUSE, denied_slots, known_values
from loader.annotate.labels.in_text import EDGES
from loader.annotate.profile import Profile
from loader.annotate.segments import MAX_LINE, segments_of
from loader.annotate.slots import Slot, nearest
from loader.lexicon import span
from loader.page.outline import Title
from loader.text import has_colon, words
from loader.values import FORMATS, MOMENT_FORMATS, Kind, fits
from loader.values.words import MONTHS, WEEKDAYS
from loader.words import (
    ALSO,
    GENITIVES,
    LISTINGS,
    OWN_TO_A_RECORD,
    PARTS,
    PLACES_AND_PAPERS,
    has_phrase,
)

_PART_OF_TITLE = re.compile(r" [|·•»] | \(\d+[ )]")
_QUALIFIER = re.compile(r", | [-–—] | \(")
_NUMBERED = re.compile(r"(\d+)(?: ?\(.*\)|: .*| [-–—] \D.*)").fullmatch  # "1 (2021–2022)", "1: The Ferry"
_NUMBER_AFTER = re.compile(r"\.? ?(?:#|[Nn]o\. ?)?(\d{1,3}|[A-Z])").fullmatch
_NUMBER_BEFORE = re.compile(r"(\d{1,3})(?:st|nd|rd|th|e|[.ºª])").fullmatch
_AFTER_SMALL_WORD = re.compile(r"\b(?:in|for|en|em|im) ")
_YEARS = re.compile(r"\b(?:19|20)\d\d(?:[-–/]\d{2,4})?\b")
_FULL_STOP = re.compile(r"(?<=\w{4})\.$")


class Mention(NamedTuple):
    slot: Slot
    text: str | None  # None where the title has several values for one attribute, and so settles none
    title: Title


@lru_cache(maxsize=1 << 15)  # all of a page's titles are matched before any is asked for again, to build
def mentions(title: Title, profile: Profile, index: Index, single: bool = False) -> tuple[Mention, ...]:
    """`single` says that the title is over one record, which an address or a telephone there may then belong to."""
    text = title.text
    found: dict[Slot, list[str]] = {}
    if len(text) > MAX_LINE:
        return ()
    if title.adjacent:
        for slot, value, start, end in _labelled(title, profile, index, single):
            found.setdefault(slot, []).append(value)
            text = text[:start] + " " * (end - start) + text[end:]
    unlabelled = list(_formatted(title._replace(text=text), profile, index, single)) if title.adjacent else []
    if title.kind != "note":
        unlabelled += (
            known_values(text, profile, index)
            or _whole_pattern(text, title, profile)
            or _named(text, title, profile, index)
        )
        unlabelled += _shared_name(title, profile, index)
    marked = set(found)
    for slot, value in unlabelled:
        if slot not in marked:
            found.setdefault(slot, []).append(value)
    denied = denied_slots(text, profile, index) if title.kind != "note" else ()
    return (
        *(_settled(slot, values, title, index) for slot, values in found.items()),
        *(Mention(slot, None, title) for slot in denied if slot not in found),
    )


def is_day(text: str) -> bool:
    """Such as "Saturday 7 March", which lacks its year."""
    said = [word for word in words(text) if word not in GENITIVES and word not in ("st", "nd", "rd", "th")]
    said = said[1:] if len(said) == 3 and said[0] in WEEKDAYS else said
    return len(said) == 2 and any(
        day.isdigit() and len(day) < 3 and month in MONTHS for day, month in (said, said[::-1])
    )


def names_class(title: Title, profile: Profile, index: Index) -> bool:
    """Where records need no name, even a longer term ("Meeting agendas") or a remark beside them is enough.

    So is a heading with the term of a paper that each record has: under "2027 Agendas", days are sittings.
    """
    if profile.is_nameless and profile.naming and not profile.broad:
        return bool(profile.terms.inside(title.text)) or _names_its_papers(title, profile, index)
    return title.kind != "note" and any(hit.item == profile.key for hit in index.terms.inside(title.text))


def is_suggested(titles: Sequence[Title]) -> bool:
    """Whether the nearest of a record's titles is such as "Customers also bought"."""
    nearest = next((title for title in titles if title.kind != "note"), None)
    return nearest is not None and nearest.level != 1 and has_phrase(words(nearest.text), ALSO)


def _names_its_papers(title: Title, profile: Profile, index: Index) -> bool:
    plurals = (hit for hit in index.terms.inside(title.text) if hit.inflected and not is_commonplace(hit.phrase))
    slots = (slot for hit in plurals for slot in profile.answering.get(hit.item, ()))
    return title.kind != "note" and any(slot.recognizer and slot.recognizer.is_link for slot in slots)


def _settled(slot: Slot, texts: list[str], title: Title, index: Index) -> Mention:
    if slot.many:
        return Mention(slot, "\n".join(texts), title)
    distinct = {(slot.recognizer and index.value_in(text, slot.recognizer)) or text for text in texts}
    return Mention(slot, texts[0] if len(distinct) == 1 else None, title)


def _labelled(title: Title, profile: Profile, index: Index, single: bool) -> Iterator[tuple[Slot, str, int, int]]:
    text = title.text
    for segment in segments_of(text, index):
        heading = read_header((segment.label,) if segment.label else (), index)
        slots = [slot for slot in named_slots(heading, profile) if not slot.naming]
        # "60 credits" over a table may be those of all its records together.
        if len(slots) != 1 or not heading.said or segment.is_count:
            continue
        slot, written = slots[0], _PART_OF_TITLE.split(segment.text)[0]
        lacks_colon = text[segment.start + len(segment.label or "") :].lstrip()[:1] not in ":："
        is_loose = not (single or heading.exact)
        if (title.kind == "page" and lacks_colon) or (is_loose and _is_figure_in_remark(title, slot)):
            continue
        if not has_colon(text) and _only_follows_term(written, title, slot, profile):
            continue
        if (value := _value_in(written, slot, heading.exact, index)) is not None:
            yield slot, _FULL_STOP.sub("", value), segment.start, text.index(value, segment.start) + len(value)


def _is_figure_in_remark(title: Title, slot: Slot) -> bool:
    """A note such as "Delivery price: 5" does not give each record's price."""
    is_remark = title.kind in ("note", "text") and title.row is None
    return is_remark and slot.numeric and not (slot.recognizer and slot.recognizer.patterns)


def _only_follows_term(text: str, title: Title, slot: Slot, profile: Profile) -> bool:
    """As the year does in "Price 2027"."""
    if title.kind != "note" and _is_anothers(text, slot, profile):
        return True
    return slot.numeric and _YEARS.fullmatch(text) is not None and not _holds_years(slot)


def _value_in(text: str, slot: Slot, is_exact: bool, index: Index) -> str | None:
    """The part of a label's text that is the value. After the very term, it need not be known or readable."""
    recognizer = slot.recognizer
    if recognizer and recognizer.values and not index.value_in(text, recognizer):
        head, *tail = _QUALIFIER.split(text, 1)
        text = head if tail and index.values.whole(tail[0]) else text
    if slot.kind is Kind.STRING:
        return text if is_exact or (recognizer and index.value_in(text, recognizer)) else None
    if fits(text, slot.kind):
        return text
    if slot.numeric and (numbered := _NUMBERED(text)):
        return numbered[1]
    moments = FORMATS[MOMENT_FORMATS[slot.kind]].find(text) if slot.kind in MOMENT_FORMATS else []
    if len(moments) == 1:
        return text[slice(*moments[0])]
    return text if is_exact and any(map(str.isdigit, text)) else None


def _holds_years(slot: Slot) -> bool:
    return slot.kind is Kind.INTEGER and not (
        slot.recognizer and (slot.recognizer.roleless or slot.recognizer.meaning.unit)
    )


def _is_anothers(value: str, slot: Slot, profile: Profile) -> bool:
    """The figure in "Revenue in 2024" is the year."""
    able = [
        one
        for one in profile.slots
        if one.recognizer and any(pattern.matches(value) for pattern in one.recognizer.tight)
    ]
    return bool(able) and slot not in able


def _formatted(title: Title, profile: Profile, index: Index, single: bool) -> Iterator[tuple[Slot, str]]:
    """A value whose format only one attribute has, or a date that directly follows its attribute's term."""
    text = title.text
    if not any(map(str.isdigit, text)) and not single:
        return
    claims: dict[str, set[Slot]] = {}
    for slot in profile.slots:
        if slot.recognizer is None or slot.naming:
            continue
        if moments := _moments_after_term(text, slot, index):
            yield from ((slot, moment) for moment in moments)
            continue
        spans = []
        if single or slot.kind in MOMENT_FORMATS or "Date" in slot.recognizer.formats:
            spans += slot.recognizer.find(text)
        if title.kind in ("section", "caption", "heading") or text.strip().isalnum():
            dates = FORMATS["Date"].find(text)
            patterned = (one for pattern in slot.recognizer.tight for one in pattern.find(text))
            spans += [one for one in patterned if not any(at <= one[0] < to for at, to in dates)]
        for start, end in dict.fromkeys(spans):
            claims.setdefault(text[start:end], set()).add(slot)
    for value, slots in claims.items() if title.kind != "page" else ():
        # A format tells the concept, which the record may share with a related object.
        if len({slot.recognizer for slot in slots}) == 1 and len(own := nearest(list(slots))) == 1:
            yield own[0], value


def _moments_after_term(text: str, slot: Slot, index: Index) -> list[str]:
    """The dates or times that follow a term of the attribute, with one word between at most."""
    moments = []
    for start, end in FORMATS[MOMENT_FORMATS[slot.kind]].find(text) if slot.kind in MOMENT_FORMATS else ():
        last = len(words(text[:start])) - 1
        if any(hit.item in slot.answers and hit.end >= last for hit in index.terms.inside(text[:start])):
            moments.append(text[start:end])
    return moments


def _named(text: str, title: Title, profile: Profile, index: Index) -> list[tuple[Slot, str]]:
    """A value that the ontology lacks, beside its concept's term: "Departamento de Flores", "Season 2"."""
    for hit in (*index.terms.inside(text), *index.markers.inside(text)):
        answering = profile.answering.get(hit.item, ())
        slots = nearest([slot for slot in answering if slot.recognizer and not slot.naming])
        if len(slots) != 1 or hit.inflected:
            continue
        slot = slots[0]
        is_listed = bool(slot.recognizer and slot.recognizer.values)
        if not is_listed and (title.kind in ("text", "page") or not _may_group(slot)):
            continue
        start, end = span(text, hit)
        before, after = CLAUSE.split(text[:start])[-1].strip(), CLAUSE.split(text[end:])[0].rstrip()
        if (number := _NUMBER_AFTER(after)) and not is_listed and not before:
            return [(slot, number[1])]
        if slot.numeric and (number := _NUMBER_BEFORE(before)) and not after:
            return [(slot, number[1])]
        # Where the ontology lists the values, "Ciudad Vieja" is more likely a name of its own than a city "Vieja".
        is_bare = title.kind not in ("text", "page") and not (is_listed and after)
        for name in _names_beside(before, after, is_bare):
            is_a_name = FORMATS["ProperName"].matches(name) and not index.is_term(name) and words(name) not in PARTS
            if slot.kind is Kind.STRING and is_a_name and not is_commonplace(name) and not _is_a_paper(name):
                return [(slot, name)]
    return []


def _names_beside(before: str, after: str, may_be_bare: bool) -> Iterator[str]:
    """After "of" or an abbreviation's dot; or, in a heading that has nothing else, on either side."""
    opening = re.match(r"\.\s*|\s+(\w+)\s+", after)
    if opening and (opening[1] is None or opening[1].lower() in GENITIVES):
        yield after[opening.end() :].strip(EDGES)
    elif may_be_bare and bool(before) != bool(after.strip()):
        # "Mills in Kent County"
        yield _AFTER_SMALL_WORD.split(before)[-1] if before else after.strip(EDGES)


def _may_group(slot: Slot) -> bool:
    """A code or an address is each record's own, so "Code of Conduct" gives none. Nor does "Price 2027"."""
    recognizer = slot.recognizer
    if recognizer is None or recognizer.strong_formats or recognizer.meaning.unit or slot.is_termed(OWN_TO_A_RECORD):
        return False
    return slot.kind in (Kind.STRING, Kind.INTEGER)


def _is_a_paper(name: str) -> bool:
    return not (PLACES_AND_PAPERS | LISTINGS).isdisjoint(words(name)[-1:])


def _whole_pattern(text: str, title: Title, profile: Profile) -> list[tuple[Slot, str]]:
    """A heading that matches a pattern from end to end needs no figure: "First round"."""
    able = [
        slot
        for slot in (profile.slots if title.kind in ("section", "caption", "heading") else ())
        if slot.recognizer and not slot.naming and any(pattern.matches(text) for pattern in slot.recognizer.tight)
    ]
    return [(slot, text) for slot in nearest(able)] if len(nearest(able)) == 1 else []


def _shared_name(title: Title, profile: Profile, index: Index) -> list[tuple[Slot, str]]:
    """Records that need no name may share their heading's, as under "2027 Finance Committee Meetings"."""
    slot = profile.naming
    if (
        slot is None
        or profile.needs_name
        or slot.recognizer is None
        or title.kind not in ("section", "caption", "heading")
    ):
        return []
    name = _YEARS.sub("", title.text).strip(EDGES)
    for hit in reversed(index.terms.inside(name)):
        if hit.item == profile.key and hit.start and (hit.inflected or _is_a_paper(name)):
            name = name[: span(name, hit)[0]].strip(EDGES)
    said = set(words(name))
    has_own_words = len(said) > 1 and not is_commonplace(name) and said.isdisjoint(LISTINGS)
    is_a_name = has_own_words and FORMATS["ProperName"].matches(name) and slot.recognizer.has_keyword(name)
    return [(slot, name)] if is_a_name and not any(hit.inflected for hit in index.terms.inside(name)) else []
