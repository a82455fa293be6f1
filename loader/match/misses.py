"""Which of a region's fields came nearest to an attribute that it left empty, and why it was not taken.

    Product | Colr | Notes        for `colour`: "Colr", which is no term but is spelt like one

Each way of missing is a function, listed in `_WAYS`. None of them changes what is read.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from loader import weights
from loader.annotate.background import is_commonplace, is_of_another_thing
from loader.annotate.headers import named_slots
from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.match.columns import Column, Survey
from loader.match.field_features import is_action, may_hold
from loader.match.match import Match
from loader.objects import Miss, Reject
from loader.page.span import Span, position_of
from loader.regions.region import Field, Record, Region
from loader.text import words
from loader.values import Kind, fits, guess_kind, split_list

_ALIKE = 0.7  # the least likeness of spelling that is worth naming
_ONE_WORD = 0.85  # factor when only one word of a label is like one of a term
_CLOSE = 0.9  # the share of the winning score from which a column could have gone either way
_SHORTEST_WORD = 4  # shorter ones are alike by chance
_LONGEST_TEXT = 60
_MOST_LABELS = 200
_GLANCE = 3  # cells

_TEACH = "if it is the one, teach a rule"
_ADD_TERM = "if it is the one, add that wording as a term in the ontology"
_EXPLAIN = "`ontoload explain` shows more"


class Nearness(IntEnum):
    """From the farthest miss to the nearest."""

    ANOTHERS = 1  # it is rightly another attribute's, as far as anything shows
    SPELLING_ALONE = 2
    TYPE = 3
    PASSED_OVER = 4  # most regions that are not taken are rightly so
    SIGN = 5
    SPELLING = 6
    BLANK = 7
    TERM = 8
    OUTDONE = 9
    REJECTED = 10


class _Why(NamedTuple):
    nearness: Nearness
    score: float  # among misses that are as near
    reason: str
    fix: str


def nearest_misses(match: Match, slots: Sequence[Slot], labelled: Mapping[str, Span]) -> Iterator[tuple[Slot, Miss]]:
    """For those of the slots that anything came near. `labelled` has the values that a page's own record left out."""
    columns = [*match.columns, *_label_columns(match, labelled)]
    found: dict[Slot, tuple[_Why, Column]] = {}
    for slot in slots:
        for column in columns:
            _keep_nearer(found, slot, column, _by_wording_or_sign(column, slot, match))

    # A column that is nearly one attribute is not offered to the others just for its type.
    claimed = {column for why, column in found.values() if why.nearness > Nearness.TYPE}
    claimed |= {column for column in columns if column.field.role != "link" and _has_a_term(column, match)}
    spare = [column for column in columns if column not in claimed and _is_spare(column)]
    for slot in slots:
        has_better = slot in found and found[slot][0].nearness > Nearness.TYPE
        if not has_better and not slot.owners:
            for column in spare:
                _keep_nearer(found, slot, column, _has_the_type(column, slot, match))
    for slot, (why, column) in found.items():
        yield slot, _miss(why, column, match)


def rejected_miss(match: Match, slot: Slot, reject: Reject) -> Miss:
    fix = "check the attribute's type and --locale"
    if reject.code.startswith("missing "):
        fix = "give what the related object lacks, as with --set"
    why = _Why(Nearness.REJECTED, 0.0, f"every value was rejected ({reject.reason})", fix)
    column = next((column for column, option in match.chosen if option.slot is slot), None)
    if column is None:
        return Miss((int(why.nearness), why.score), reject.table, "title", None, _short(reject.raw), why.reason, fix)
    return _miss(why, column, match)._replace(table=reject.table, sample=_short(reject.raw))


def passed_over_misses(match: Match, passed_over: str | None) -> Iterator[tuple[Slot, Miss]]:
    """What the headers of a region would have given, had it been taken."""
    if passed_over:
        cause = f"it is {passed_over}"
    elif match.missing:
        cause = f"nothing gives the required {', '.join(match.missing)}"
    else:
        cause = match.objection or f"it scored too low, {match.support:.2f} of {match.needed}"
    part = "page" if match.region.is_single else "table" if match.region.is_tabular else "list"
    reason = f"that {part} was not taken for {match.profile.entity.name}, as {cause}"
    for column, option in match.chosen:
        is_termed = column.header.exact and option.slot in named_slots(column.header, match.profile)
        if is_termed and column.sample.texts:
            yield option.slot, _miss(_Why(Nearness.PASSED_OVER, option.score, reason, _EXPLAIN), column, match)


def _keep_nearer(found: dict[Slot, tuple[_Why, Column]], slot: Slot, column: Column, why: _Why | None) -> None:
    if why and (slot not in found or why[:2] > found[slot][0][:2]):
        found[slot] = why, column


def _by_wording_or_sign(column: Column, slot: Slot, match: Match) -> _Why | None:
    for way in _WAYS:
        if why := way(column, slot, match):
            return why
    return None


def _taken_in_vain(column: Column, slot: Slot, match: Match) -> _Why | None:
    if not column.chosen or column.chosen.slot is not slot:
        return None
    if column.sample.texts:
        return _Why(Nearness.BLANK, 1.0, "it was taken, but gave no value to a record that was kept", _EXPLAIN)
    return _Why(Nearness.BLANK, 0.0, "it was taken, but is blank", "check that the page's HTML has the values")


def _outdone(column: Column, slot: Slot, match: Match) -> _Why | None:
    """It scored for the attribute, and the assignment went another way."""
    if column.withheld is slot:
        reason = "only its format speaks for it, and another column or attribute fits as well"
        return _Why(Nearness.OUTDONE, 0.0, reason, _fix(column))
    option = next((option for option in column.options if option.slot is slot), None)
    if option is None or not column.sample.texts:
        return None
    if column.chosen:
        is_rightly_taken = column.chosen.headed and option.score < _CLOSE * column.chosen.score
        nearness = Nearness.ANOTHERS if is_rightly_taken else Nearness.OUTDONE
        return _Why(nearness, option.score, f"it was taken for {column.chosen.slot.name}", _TEACH)
    if slot in match.given:
        return _Why(Nearness.OUTDONE, option.score, "another that gave no value was taken instead", _TEACH)
    return _Why(Nearness.OUTDONE, option.score, "a rule leaves it out", "if it is the one, teach that rule again")


def _has_the_term(column: Column, slot: Slot, match: Match) -> _Why | None:
    """Its wording speaks for the attribute, and something else against."""
    label, index = column.field.label, match.survey.index
    if not label or column.field.role == "link" or not column.sample.texts:
        return None
    said = named_slots(column.header, match.profile).get(slot)
    hits = index.contained(label)
    # "Product code" has the term of a class, but does not name one.
    if not said and not any(hit.item in slot.answers and hit.item not in index.class_keys for hit in hits):
        return None
    if column.chosen:
        return _Why(Nearness.ANOTHERS, 0.0, f"it was taken for {column.chosen.slot.name}", _TEACH)
    if said and not _could_hold(column, slot):
        return _Why(Nearness.TERM, 0.5, "its wording fits, but its values do not", _fix(column))
    if said:
        return _Why(Nearness.TERM, 1.0, "its wording fits, but it does not seem to be the record's own", _TEACH)
    if slot.owners:
        return None  # the term is that of the record's own attribute
    is_derived = column.header.derived and not is_of_another_thing(label, hits)
    meaning = "a former or derived figure" if is_derived else "another thing"
    return _Why(Nearness.TERM, 0.0, f"it has the term, but seems to name {meaning}", _fix(column))


def _spelt_alike(column: Column, slot: Slot, match: Match) -> _Why | None:
    if not column.field.header or column.field.role == "link" or not _is_spare(column):
        return None
    likeness, term = _likeness(column.field.label, slot, match.profile)
    if likeness < _ALIKE:
        return None
    nearness = Nearness.SPELLING if _could_hold(column, slot) else Nearness.SPELLING_ALONE
    return _Why(nearness, likeness, f"it is no term, though it is spelt like {term!r}", _ADD_TERM)


def _shows_a_sign(column: Column, slot: Slot, match: Match) -> _Why | None:
    if column.chosen or column.field.role == "link" or slot.owners or not slot.recognizer:
        return None
    shown = column.sample.shows(slot.recognizer)
    if not shown or not _could_hold(column, slot):
        return None
    score = max(evidence.score for evidence in shown) * (1 - column.field.remoteness)
    if column.header.known:
        return _Why(Nearness.SIGN, score / 2, "its values look right, but its wording names another thing", _TEACH)
    return _Why(Nearness.SIGN, score, "its values look right, but that alone scored too low", _fix(column))


_WAYS = (_taken_in_vain, _outdone, _has_the_term, _spelt_alike, _shows_a_sign)


def _has_the_type(column: Column, slot: Slot, match: Match) -> _Why | None:
    field, sample = column.field, column.sample
    wants_link = slot.recognizer is not None and slot.recognizer.is_link
    is_far = field.remoteness > weights.NEAR / weights.FAR
    if is_far or wants_link != (field.role == "link") or not (wants_link or _could_hold(column, slot)):
        return None
    if slot.kind is Kind.STRING and not wants_link:
        is_stray = not field.header and (match.region.is_single or sample.constant)
        if is_stray or not any(map(_is_words, sample.texts[:_GLANCE])) or is_action(sample, slot):
            return None
    kind = "link" if wants_link else "text" if slot.kind is Kind.STRING else str(slot.kind)
    likeness = _likeness(field.label, slot, match.profile)[0] if field.header else 0.0
    # Any words are text, so a narrower type says more. Spelling only settles a tie.
    score = (slot.kind is not Kind.STRING) + bool(field.header) + sample.filled - field.remoteness + likeness / 100
    return _Why(Nearness.TYPE, score, f"only its type fits ({kind})", _fix(column))


def _is_spare(column: Column) -> bool:
    return not column.chosen and not column.header.known and bool(column.sample.texts)


def _has_a_term(column: Column, match: Match) -> bool:
    """Of some attribute. A key of embedded data is a field only if it has one."""
    return column.field.role == "data" or any(not slot.naming for slot in named_slots(column.header, match.profile))


def _could_hold(column: Column, slot: Slot) -> bool:
    """By its first few cells: the matcher has not read an unused column as this type, and it is only advice."""
    texts = column.sample.texts[:_GLANCE]
    if slot.many:
        texts = [member for text in texts for member in split_list(text)[:1]]
    readable = sum(fits(text, slot.kind) for text in texts)
    return readable >= weights.LEAST_SHARE * len(texts) and may_hold(slot, column)


def _is_words(text: str) -> bool:
    return any(map(str.isalpha, text)) and guess_kind(text) is Kind.STRING


def _fix(column: Column) -> str:
    """A term helps only a wording that is none yet."""
    can_be_termed = column.field.header and column.field.role != "link" and not column.header.exact
    return _ADD_TERM if can_be_termed else _TEACH


@lru_cache(maxsize=1 << 14)
def _likeness(label: str, slot: Slot, profile: Profile) -> tuple[float, str]:
    """From 0 to 1, with the attribute's term that the label is most like."""
    from rapidfuzz.distance.Indel import normalized_similarity

    said = _own_words(label[:_LONGEST_TEXT], profile)
    best, nearest = 0.0, ""
    for term in slot.recognizer.meaning.terms if slot.recognizer and said else ():
        termed = _own_words(term, profile)
        likeness = normalized_similarity(" ".join(said), " ".join(termed))
        for word in termed:
            # "Phone number" is not like "item number", but a bare "Number" is.
            if len(word) >= _SHORTEST_WORD and (len(said) == 1 or not is_commonplace(word)):
                likeness = max(likeness, *(_ONE_WORD * normalized_similarity(word, other) for other in said))
        if likeness > best:
            best, nearest = likeness, term
    return best, nearest


@lru_cache(maxsize=1 << 14)
def _own_words(text: str, profile: Profile) -> list[str]:
    """Less those of the class, which "recipe yield" shares with "recipe category"."""
    return [word for word in words(text) if not profile.terms.whole(word)]


def _label_columns(match: Match, labelled: Mapping[str, Span]) -> list[Column]:
    """A page's own record has no field for a label that is no term. Those beside its values are likeliest its own."""
    if not labelled:
        return []
    seen = {column.field.label for column in match.columns}
    positions = [position_of(column.sample.spread[0]) for column, _ in match.chosen]
    taken = [position for position in positions if position >= 0]
    fields, spans = [], []
    for label, span in list(labelled.items())[:_MOST_LABELS]:
        if label not in seen:
            distance = min((abs(position_of(span) - position) for position in taken), default=weights.FAR)
            fields.append(Field(0, (label,), "part", remoteness=min(1.0, distance / weights.FAR)))
            spans.append(span)
    name = match.region.label
    survey = Survey(Region(name, "record", fields, [Record(name, None, spans)]), match.survey.index)
    parts = zip(fields, survey.headers, survey.samples, strict=True)
    return [Column(place, field, header, sample, []) for place, (field, header, sample) in enumerate(parts)]


def _miss(why: _Why, column: Column, match: Match) -> Miss:
    field, texts = column.field, column.sample.texts
    if field.role in ("data", "link"):
        kind = "key" if field.role == "data" else "link"
    elif match.region.is_tabular:
        kind = "column"
    else:
        kind = "label" if field.header else "text"
    label, sample = _short(field.label) or None, _short(texts[0]) if texts else None
    return Miss((int(why.nearness), why.score), match.region.label, kind, label, sample, why.reason, why.fix)


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"
