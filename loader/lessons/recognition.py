"""Whether a region is like the one that a rule was taught on, and which field is which.

Types alone never make a likeness: that takes headers, marks in the cells, the title, or the very cells taught on.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from loader.annotate.headers import read_header
from loader.annotate.index import OTHER, Index
from loader.annotate.profile import Profile
from loader.annotate.titles import names_class
from loader.lessons.records import text_token
from loader.lessons.signatures import NearestTitle, field_signatures, nearest_title, shortened
from loader.match.columns import Survey
from loader.match.pairing import best_pairing
from loader.taught import FieldSignature, Layout, Lent
from loader.text import key_form, singulars, words
from loader.values import bare_label

# How much each thing in common tells; a header that the ontology lacks is rarer than one that it has.
_MARKS = {"concept": 1.0, "word": 1.0, "pattern": 1.0, "format": 0.5, "markup": 0.5, "unit": 0.5, "figure": 0.0}
_TERM, _OWN_HEADER = 1.0, 1.5
_TITLE, _PART_OF_TITLE = 1.5, 0.5
_SAME_CELLS = 3.0
_SAME_CLASS = 1.0  # the matcher takes it for the rule's class anyway
_WHOLE, _PARTIAL = 1.5, 2.5  # what it takes, with all the fields in common and with only most
_MOST = 0.6
_ENOUGH_FIELDS = 4  # in common, for a table that has other fields in the place of taught ones

_SURE = 0.8  # a pair's score from which it is the same field under the same header
_MARKED = 0.5  # and below which only its type speaks for it
_AS_GOOD = 0.05
_LIKE_LENGTH = 0.4


class Seen:
    """A region, as rules look at it."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.region, self.index = survey, survey.region, survey.index
        self._texts: dict[int, set[str]] = {}

    @cached_property
    def fields(self) -> tuple[FieldSignature, ...]:
        return field_signatures(self.survey)

    @cached_property
    def title(self) -> NearestTitle:
        return nearest_title(self.region, self.index)

    @cached_property
    def text(self) -> str:
        return text_token([cell.text for record in self.region.records for cell in record.cells])

    def has_cells(self, signature: FieldSignature, place: int) -> bool:
        if place not in self._texts:
            self._texts[place] = {key_form(shortened(record.cells[place].text)) for record in self.region.records}
        return 2 * sum(key_form(text) in self._texts[place] for text in signature.samples) > len(signature.samples)


class _Pair(NamedTuple):
    score: float
    telling: float = 0.0
    term: bool = False


@dataclass(frozen=True)
class Likeness:
    rule: Layout
    places: dict[int, int]  # for each of the rule's fields that was found, the region's
    telling: float
    whole: bool  # they have the same fields
    same_title: bool
    same_cells: bool
    doubts: tuple[str, ...]  # what a user should be told, since it is not quite the table taught on
    singular: bool = True  # what they have in common is more than any table of the kind might have

    @property
    def holds(self) -> bool:
        return self.singular and self.telling >= (_WHOLE if self.whole else _PARTIAL)

    @property
    def is_near(self) -> bool:
        return self.telling >= (_TERM if self.whole else _PARTIAL)

    @property
    def rank(self) -> tuple[float, ...]:
        rule = self.rule
        is_lent, discards = isinstance(rule, Lent), rule.action == "discard"
        is_bound = rule.home is not None and not rule.everywhere
        return self.holds, not is_lent, self.whole, discards, is_bound, bool(rule.needs), self.same_cells, self.telling


def likeness(rule: Layout, profile: Profile, seen: Seen, taken_for: Profile | None = None) -> Likeness | None:
    """`taken_for` is the class that the region gets with no rule."""
    if not _shapes_agree(rule.shape, seen.region.shape) or not seen.region.records:
        return None
    ours, theirs = _in_use(rule.fields), _in_use(seen.fields)
    if repeated := repeats(rule, seen):
        theirs = [place for place in theirs if place not in repeated]
    if 2 * min(len(ours), len(theirs)) < _MOST * min(len(ours) + len(theirs), 3 * len(ours)):
        return None
    pairs = {mine: {at: pair for at in theirs if (pair := _pair(rule.fields[mine], seen, at))} for mine in ours}
    places = _paired(rule, pairs, theirs)
    whole = len(places) == len(ours) == len(theirs)
    if 2 * len(places) < _MOST * (len(ours) + len(theirs)) and not len(places) == len(ours) > 2:
        return None
    same_cells = _has_same_cells(rule, seen, places, whole)
    same_title, titled = _title_agreement(rule, profile, seen)
    if (rule.needs == "title" and not same_title) or (rule.needs == "cells" and not same_cells):
        return None
    if not (same_title or same_cells) and _names_another_class(seen, profile):
        return None
    found = {mine: pairs[mine][place] for mine, place in places.items()}
    extra = [place for place in theirs if place not in places.values()]
    in_fields = sum(pair.telling for pair in found.values())
    same_class = taken_for is profile and rule.action != "discard"
    telling = in_fields + titled + _SAME_CELLS * same_cells + _SAME_CLASS * (whole and same_class)
    vouched = whole or same_cells or titled >= _TITLE or (same_title and bool(rule.title) and same_class)
    kept, doubts = _settled(rule, seen, pairs, places, same_cells)
    kept |= _links_in_place(rule, seen, kept) if whole else {}
    if extra and seen.region.shape != "record":
        doubts.append(f"it also has {', '.join(_name(seen.fields[place]) for place in extra[:5])}")
    if not (in_fields or same_cells or same_class or rule.action == "discard"):
        doubts.append("it has only the title and the types of the taught table")
    singular = vouched or _is_singular(rule, ours, found, bool(extra) and not same_class)
    # Only its title says what the figures of a cross table are, where no header does.
    if any(one.role == "measure" and one.attribute is not None and not one.header for one in rule.fields):
        singular = singular and same_title
    return Likeness(rule, kept, telling, whole, same_title, same_cells, tuple(doubts), singular)


def repeats(rule: Layout, seen: Seen) -> set[int]:
    """The labels of a single-record page that stand more often than they did, as for the other editions of a book."""
    if seen.region.shape != "record":
        return set()
    allowed, count, found = Counter(one.header for one in rule.fields), Counter[str](), set()
    for place, one in enumerate(seen.fields):
        count[one.header] += 1
        if one.header and count[one.header] > max(1, allowed[one.header]):
            found.add(place)
    return found


def same_header(one: str, other: str) -> bool:
    return words(one) == words(other) and (bool(words(one)) or one == other)


def _shapes_agree(one: str, other: str) -> bool:
    return one == other or {one, other} == {"rows", "columns"}


def _in_use(fields: Sequence[FieldSignature]) -> list[int]:
    return [place for place, field in enumerate(fields) if field.header or field.kind]


def _links_in_place(rule: Layout, seen: Seen, places: dict[int, int]) -> dict[int, int]:
    """A field of links has no look of its own, so it is known only where every field stands as it did."""
    if len(rule.fields) != len(seen.fields) or any(mine != at for mine, at in places.items()):
        return {}
    return {at: at for at, field in enumerate(seen.region.fields) if field.role == "link"}


def _is_singular(rule: Layout, ours: list[int], found: dict[int, _Pair], has_others: bool) -> bool:
    """Whether a field that was taught is there, and more is in common than the terms that any such table has.

    A table of songs shares "No.", "Title" and "Year" with one of goods, but has a field of its own for the price.
    """
    taught = [mine for mine in ours if rule.fields[mine].attribute is not None]
    if has_others and not found.keys() >= set(taught) and len(found) < _ENOUGH_FIELDS:
        return False
    taught = taught if taught and rule.action == "read" else ours
    return any(found[mine].telling for mine in taught if mine in found) and any(
        pair.telling >= _TERM and not pair.term for pair in found.values()
    )


def _paired(rule: Layout, pairs: dict[int, dict[int, _Pair]], theirs: list[int]) -> dict[int, int]:
    """Of equals, a field takes the one that stands where it stood, and those of one header keep their order."""
    places = best_pairing(
        {
            mine: {place: pair.score + 0.01 / (1 + abs(order - theirs.index(place))) for place, pair in found.items()}
            for order, (mine, found) in enumerate(pairs.items())
        }
    )
    namesakes: dict[str, list[int]] = {}
    for mine in sorted(places):
        if pairs[mine][places[mine]].score == 1:
            namesakes.setdefault(rule.fields[mine].role + rule.fields[mine].header, []).append(mine)
    for group in namesakes.values():
        ordered = dict(zip(group, sorted(places[mine] for mine in group), strict=True))
        places |= ordered if all(place in pairs[mine] for mine, place in ordered.items()) else {}
    return places


def _pair(ours: FieldSignature, seen: Seen, place: int) -> _Pair | None:
    theirs, index = seen.fields[place], seen.index
    if ours.role != theirs.role:
        return None
    same_kind = ours.kind == theirs.kind or not (ours.kind and theirs.kind)
    if ours.header and theirs.header and (score := _header_score(ours.header, theirs.header, index)):
        term = index.is_label(ours.header)
        telling = _TERM if term else _OWN_HEADER
        return _Pair(score, telling, term) if same_kind else _Pair(_MARKED + 0.1, telling / 3)
    if not same_kind:
        return None
    shared = [_MARKS.get(mark.partition(" ")[0], 0.0) for mark in ours.marks if mark in theirs.marks]
    telling = max(shared, default=0.0)
    if ours.header or theirs.header:
        # Under another header only the cells can show that it is the same field, and never against a term.
        return _Pair(_MARKED, telling) if telling >= 0.5 and not index.is_label(theirs.header) else None
    if ours.role != "column":
        return _Pair(_SURE)
    if telling:
        return _Pair(_MARKED + 0.1 * min(2.5, sum(shared)), telling)
    marked = [any(mark.startswith(("concept", "format", "pattern")) for mark in one.marks) for one in (ours, theirs)]
    # A name is shorter than a description, but the length of a figure, or a letter more or less, tells nothing.
    close = ours.kind != "text" or min(ours.length, theirs.length) >= _LIKE_LENGTH * max(ours.length, theirs.length)
    known = ours.kind == "text" and seen.has_cells(ours, place)
    return None if all(marked) else _Pair(0.15 + 0.1 * (close + known + bool(shared) - any(marked)))


def _header_score(ours: str, theirs: str, index: Index) -> float:
    from rapidfuzz import fuzz

    if same_header(ours, theirs):
        return 1.0
    one, other = (read_header((text,), index) for text in (ours, theirs))
    if one.exact and other.exact:
        keys = {said.key for said in one.said} & {said.key for said in other.said}
        return 0.9 if keys - {OTHER} else 0.0
    bare, other_bare = (" ".join(words(bare_label(text))) for text in (ours, theirs))
    if bare == other_bare and any(map(str.isalpha, bare)):
        return 0.85  # its date or unit has changed
    return 0.7 if min(len(bare), len(other_bare)) > 4 and not other.exact and fuzz.ratio(bare, other_bare) > 87 else 0.0


def _has_same_cells(rule: Layout, seen: Seen, places: dict[int, int], whole: bool) -> bool:
    """Two tables may list the same names, so another field must have the same cells too, or all be headed alike."""
    worded = [mine for mine in places if rule.fields[mine].kind == "text"] or list(places)
    lead = max(worded, key=lambda mine: len(rule.fields[mine].samples))
    needed = worded if rule.shape == "record" else [lead]
    if not all(seen.has_cells(rule.fields[mine], places[mine]) for mine in needed):
        return False
    if 0 < 2 * rule.rows < len(seen.region.records):  # a catalogue has the cells of its "best sellers"
        return False
    others = [(rule.fields[mine], place) for mine, place in places.items() if mine != lead]
    headed = whole and all(
        signature.header and same_header(signature.header, seen.fields[at].header) for signature, at in others
    )
    return headed or any(seen.has_cells(signature, place) for signature, place in others)


def _title_agreement(rule: Layout, profile: Profile, seen: Seen) -> tuple[bool, float]:
    theirs, title, text = seen.title
    if rule.titles:
        return words(text) in map(words, rule.titles), _TITLE
    forms = {form for word in theirs for form in (word, *singulars(word))}
    found = sum(not forms.isdisjoint((word, *singulars(word))) for word in rule.title)
    same = found == len(rule.title) and bool(rule.title) == bool(theirs)
    if title and rule.action != "discard" and names_class(title, profile, seen.index):
        return same, _TITLE
    if title and same and title.kind != "page":  # all of a site's pages may share that
        return same, _TITLE
    return same, _PART_OF_TITLE * (0 < len(rule.title) <= 2 * found)


def _names_another_class(seen: Seen, profile: Profile) -> bool:
    title, index = seen.title.title, seen.index
    if title is None or title.kind == "page" or names_class(title, profile, index):
        return False
    others = (one for one in index.profiles if not one.is_lookup and not one.is_kin(profile))
    return any(names_class(title, one, index) for one in others)


def _settled(
    rule: Layout, seen: Seen, pairs: dict[int, dict[int, _Pair]], places: dict[int, int], same_cells: bool
) -> tuple[dict[int, int], list[str]]:
    """The pairs that can be relied on, and what is in doubt."""
    in_order = len(places) == len(pairs) and [places[mine] for mine in pairs] == sorted(places.values())
    kept, doubts = dict(places), []
    for mine, found in pairs.items():
        signature = rule.fields[mine]
        if mine not in places:
            expected = signature.attribute or (signature.attribute is None and seen.region.shape != "record")
            doubts += [f"it lacks {_name(signature)}"] if expected else []
            continue
        score, name = found[places[mine]].score, _name(seen.fields[places[mine]])
        if signature.attribute is None or (same_cells and seen.has_cells(signature, places[mine])):
            continue
        if score >= _SURE:
            # "Price 2025" was the later of two; beside "Price 2026" it may be meant no more.
            known = [one.header for one in rule.fields]
            kin = [seen.fields[place] for place, pair in found.items() if pair.score >= _SURE]
            new = [one for one in kin if not any(same_header(one.header, header) for header in known)]
            if new and kin[1:] and seen.region.shape != "record":
                others = " and ".join(_name(one) for one in kin if one is not seen.fields[places[mine]])
                doubts.append(f"{name} was taken for {signature.attribute or 'nothing'}, beside {others}, headed alike")
            continue
        alike = [place for place, pair in found.items() if abs(pair.score - score) <= _AS_GOOD]
        if len(alike) > 1 and not in_order:
            del kept[mine]
            doubts.append(f"several of its fields look like {_name(signature)}, so none was taken for it")
        elif len(alike) > 1:
            doubts.append(f"{name} was taken for {_name(signature)} only by its place")
        elif signature.header and name == _name(signature):
            doubts.append(f"{name} holds another kind of value than it did")
        elif signature.header or seen.fields[places[mine]].header:
            doubts.append(f"{name} was taken for {_name(signature)}")
    return kept, doubts


def _name(signature: FieldSignature) -> str:
    return repr(signature.header) if signature.header else f"the field with {''.join(signature.samples[:1])[:30]!r}"
