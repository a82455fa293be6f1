"""Find how one attribute is selected, given the records and which of them are the examples."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from statistics import fmean
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.induction import costs
from loader.induction.cleanings import LONGEST_SEARCHED, Way, cleanings
from loader.induction.examples import Row
from loader.induction.places import Places, is_term
from loader.induction.rating import ODD, RIVAL, Rater
from loader.induction.sought import Sought, squeezed
from loader.page.fragments import Fragment
from loader.page.markup import classes
from loader.page.span import BLANK, Span, TextSpan
from loader.page.style import HEADINGS
from loader.page.tree import INLINE, lineage, same
from loader.text import has_word, words
from loader.values.words import MONTHS, WEEKDAYS
from loader.wrapper import Selection
from loader.wrappers.applied import reads
from loader.wrappers.cleaning import cleaned
from loader.wrappers.pairing import Owners

SAMPLE = 30  # records on which selections are compared
_MOST_TRIED = 300  # places
_MOST_PLACES = 8  # that differ in what they select
_MOST_CLEANINGS = 8  # for each of those
_POOR = costs.ABOVE + costs.ATTRIBUTE  # a way that costs more may be a coincidence
_MOST_SINGLED = 4
_CLOSE = 2.5
_DEEPEST = 2  # pieces of pieces

Wanted = Mapping[Row, Sought]


@dataclass(eq=False)
class Field:
    """Selections that give the examples' values; the first that gives anything counts."""

    slot: Slot
    ways: list[Way]
    merit: float = 0.0
    rater: Rater | None = None
    runners_up: Sequence["Field"] = ()  # those that the examples do not rule out, and that are nearly as good
    otherwise: "Field | None" = None  # if the titles do not complete what it selects

    @property
    def is_own(self) -> bool:
        return all(way.selection.is_own for way in self.ways)

    @property
    def is_plain(self) -> bool:
        """Whether it takes a whole value from the record's text, or is cheap. Else it may rest on a coincidence."""
        first = self.ways[0].selection
        is_shown = first.origin == "record" and not (first.join or first.attribute or first.json)
        return is_shown or (self.cost <= _POOR and not first.join)

    @property
    def cost(self) -> float:
        return sum(way.cost for way in self.ways)

    def select(self, row: Row) -> Span:
        spans = (row.select(way.selection, self.slot.many) for way in self.ways)
        return next((span for span in spans if span.text), BLANK)

    def gives(self, row: Row, sought: Sought) -> bool:
        span, day = self.select(row), sought.less_year()
        return sought.is_span(span) or (day is not None and day.is_span(span))

    def overlaps(self, other: "Field", row: Row) -> bool:
        """Whether its text in a record overlaps that of another field."""
        ours, theirs = self.select(row), other.select(row)
        if not (ours.text and theirs.text):
            return False
        for one, two in product(ours.text_lines, theirs.text_lines):
            is_same_line = one.line.text == two.line.text and same(one.line.runs[0].element, two.line.runs[0].element)
            if is_same_line and one.start < two.end and two.start < one.end:
                return theirs.text in ours.text or ours.text in theirs.text
        return _place_of(ours) == _place_of(theirs)

    def reads(self, row: Row) -> bool:
        text = self.select(row).text
        return bool(has_word(text)) and reads(text, self.slot)

    def doubt(self, rows: Sequence[Row]) -> tuple[str, str] | None:
        """For some record, the text that it takes and another that the examples would bear out as well."""
        for other in self.runners_up:
            for row in rows:
                ours, theirs = self.select(row), other.select(row)
                is_plausible = min(self.rate(row), other.rate(row)) > ODD and type(ours) is type(theirs)
                if is_plausible and self._differ(ours.text, theirs.text):
                    return ours.text, theirs.text
        return None

    def _differ(self, ours: str, theirs: str) -> bool:
        """In more than how much of one text they take."""
        if self.slot.numeric:
            return re.findall(r"\d+", ours) != re.findall(r"\d+", theirs)
        one, two = squeezed(ours), squeezed(theirs)
        return one not in two and two not in one

    def rate(self, row: Row) -> float:
        return self.rater.rate(row, self.select(row)) if self.rater else 0.0


class _Partial(NamedTuple):
    """A field that gives only some of the examples' values."""

    field: Field
    given: Wanted
    is_harmless: bool  # it gives nothing for the others


class FieldLearner:
    """For one attribute, under one way of cutting records."""

    def __init__(
        self, slot: Slot, profile: Profile, rows: Sequence[Row], hinted: bool, others: Sequence[Field], thorough: bool
    ) -> None:
        """`others` are the fields that were learnt before it. If `thorough`, it makes do with several ways."""
        self._thorough = thorough
        self._slot, self._profile, self._hinted, self._others = slot, profile, hinted, others
        self._rows = rows
        alike = _under_like_headers(rows)
        step = max(1, len(alike) // SAMPLE)
        self._sample = [row for at, row in enumerate(alike) if at % step == 0 or row.example]

    def learn(self, wanted: Wanted, depth: int = 0) -> Field | None:
        """A value that the record has itself is taken from there. What stands outside would seem to serve every one."""
        own = self._best(self._fitting(wanted, outside=False), wanted, rated=not depth)
        if own and own.is_plain and own.merit > 0:
            return own
        outside = self._best(self._fitting(wanted, outside=True), wanted, rated=not depth)
        if own and outside and own.is_plain:
            outside.merit -= costs.COVERAGE / 2
        found = list(filter(None, [own, outside]))
        if not any(field.is_plain for field in found) and depth < _DEEPEST:
            found += filter(None, [self._in_pieces(wanted, depth)])
        if not depth and (yearless := self._less_year(wanted, found)):
            return yearless
        if not found and len(wanted) > 1 and self._thorough:
            return self._for_some(wanted, depth)
        return max(found, key=lambda field: field.merit, default=None)

    def _less_year(self, wanted: Wanted, found: Sequence[Field]) -> Field | None:
        """A date's year is best left to the titles, which know "2026–2027". If they fail, `found` may do."""
        best = max(found, key=lambda field: field.merit, default=None)
        days = {row: day for row, sought in wanted.items() if (day := sought.less_year())}
        if len(days) < len(wanted) or (best and best.is_plain):
            return None
        field = self.learn(days, _DEEPEST)
        field = self._rated(field, days) if field else None
        if field is None or (best and field.merit < best.merit):
            return None
        return replace(field, otherwise=best)

    def _fitting(self, wanted: Wanted, outside: bool) -> Iterator[list[Way]]:
        """Each way that gives all the values. Of those that do the same on all the records, the cheapest."""
        seen: set[tuple[str, ...]] = set()
        passing = []
        for place in self._places(wanted, outside):
            row, sought = next(iter(wanted.items()))
            texts = self._texts_at(place, row, sought)
            ways = (place.then(cleaning) for text in texts[:2] for cleaning in cleanings(text, sought))
            fitting = (way for way in ways if self._gives(way, wanted))
            most = _MOST_CLEANINGS * (6 if self._thorough and len(self._sample) > len(wanted) else 1)
            priced = (self._priced(way, wanted) for way in islice(fitting, 3 * most))
            passing += sorted(priced, key=lambda way: way.cost)[:most]
        for way in sorted(passing, key=lambda way: way.cost):
            outcome = tuple(row.select(way.selection, self._slot.many).text for row in self._sample)
            if outcome not in seen and way.cost <= costs.MOST:
                seen.add(outcome)
                yield from self._completed(way)

    def _places(self, wanted: Wanted, outside: bool) -> list[Way]:
        """Those at which every example has its value."""
        proposed = []
        for row, sought in list(wanted.items())[:2]:
            proposed += Places(row, self._slot, sought, self._profile).ways(row.page.locator.hits(sought), outside)
        kept: dict[object, Way] = {}
        tried: set[Selection] = set()
        for place in sorted(proposed, key=lambda way: way.cost):
            if place.selection in tried:
                continue
            tried.add(place.selection)
            if all(self._texts_at(place, row, sought) for row, sought in wanted.items()):
                outcome = tuple(tuple(self._texts(place, row)) for row in self._sample)
                kept.setdefault((outcome, place.selection.origin), place)
            if len(kept) >= _MOST_PLACES or len(tried) >= _MOST_TRIED * (1 + (not kept)):
                break
        return list(kept.values())

    def _texts(self, place: Way, row: Row) -> list[str]:
        return [span.text for span in row.page.uncleaned(place.selection, row.scope)]

    def _texts_at(self, place: Way, row: Row, sought: Sought) -> list[str]:
        """Those that have the value."""
        spans = row.page.uncleaned(place.selection, row.scope)
        return [span.text for span in spans if len(span.text) < 2000 + len(sought.written) and sought.is_in(span)]

    def _gives(self, way: Way, wanted: Wanted) -> bool:
        return all(sought.is_span(row.select(way.selection, self._slot.many)) for row, sought in wanted.items())

    def _priced(self, way: Way, wanted: Wanted) -> Way:
        selection, cost, counted = way
        spans = {row: row.select(selection, self._slot.many) for row in wanted}
        if inexact := [row for row, span in spans.items() if not wanted[row].is_exact(span)]:
            cost += costs.INEXACT
            cost += costs.STRAY_SIGNS * (not all(wanted[row].has_the_signs_of(spans[row]) for row in inexact))
        cost += costs.RUN_TOGETHER * any(map(_touches_a_neighbour, spans.values()))
        cost += costs.CHANGING_MARKER * any(_has_changing_marker(selection, row) for row in wanted)
        index = next(iter(wanted)).page.index
        if any(is_term(text, self._slot, self._profile, index) for text in _markers(selection)):
            cost += costs.TERM * (3 if self._slot.numeric else 0.5)  # nothing else tells one small number from another
        cost += costs.SHARED * any(self._is_taken(row, span) for row, span in spans.items())
        # The first of several that differ is taken by its position, though no selector says so.
        if not (self._slot.many or counted) and any(len(_choices(selection, row)) > 1 for row in wanted):
            cost, counted = cost + costs.POSITION - 0.5, selection.css
        return Way(selection, cost, counted)

    def _is_taken(self, row: Row, span: Span) -> bool:
        return any(_place_of(other.select(row)) == _place_of(span) for other in self._others)

    def _completed(self, way: Way) -> Iterator[list[Way]]:
        """What stands above may be in an earlier record only if that is the first of a group, and so has its own."""
        if way.selection.origin in ("record", "column"):
            yield [way]
            return
        own = Way(way.selection._replace(origin="record"), costs.ABOVE)
        inside = [row for row in self._sample if has_word(row.select(own.selection, self._slot.many).text)]
        if any(_has_a_nearer_twin(row.select(way.selection), row) for row in self._sample if row.example):
            return
        if not self._is_of_other_records(way.selection):
            yield [way]
            return
        opens_groups = way.selection.origin == "above" and 0 < len(inside) < len(self._sample)
        if opens_groups and all(_opens(row, own.selection) for row in inside):
            yield [own, way]

    def _is_of_other_records(self, selection: Selection) -> bool:
        for page in dict.fromkeys(row.page for row in self._rows):
            rows = [row for row in self._rows if row.page is page]
            owners = Owners([row.scope for row in rows], page.lookup)
            for span in dict.fromkeys(row.select(selection, self._slot.many) for row in rows):
                if (at := owners.of(span)) is not None and not _is_heading(span, rows[at]):
                    return True
        return False

    def _best(self, candidates: Iterator[list[Way]], wanted: Wanted, rated: bool = True) -> Field | None:
        fields = [self._rated(Field(self._slot, ways), wanted, rated) for ways in candidates]
        giving = [field for field in fields if all(one.is_span(field.select(row)) for row, one in wanted.items())]
        if not giving:
            return None
        best, *others = sorted(giving, key=lambda field: field.merit, reverse=True)
        best.runners_up = [field for field in others if field.merit > best.merit - _CLOSE]
        return best

    def _rated(self, field: Field, wanted: Wanted, rated: bool = True) -> Field:
        """A piece of a value is rated only by whether records have one of the examples' form."""
        spans = [field.select(row) for row in wanted]
        field.rater = Rater(self._slot, spans, self._sample, self._hinted and rated, is_piece=not rated)
        others = [row for row in self._sample if row not in wanted]
        # Such as the title again, where the maker's name is missing from "Title / Maker".
        apart = [other for other in self._others if not any(field.overlaps(other, row) for row in wanted)]
        ratings = [RIVAL if any(field.overlaps(other, row) for other in apart) else field.rate(row) for row in others]
        field.merit = costs.COVERAGE * fmean(ratings or [1.0]) - field.cost
        return field

    def _in_pieces(self, wanted: Wanted, depth: int) -> Field | None:
        each = [list(sought.in_pieces(row.page.locator.is_whole)) for row, sought in wanted.items()]
        for ways in zip(*each, strict=False):
            parts = [dict(zip(wanted, pieces, strict=True)) for pieces in zip(*(way[0] for way in ways), strict=False)]
            fields = [self.learn(part, depth + 1) for part in parts]
            pieces = [field.ways[-1] for field in fields if field and len(field.ways) == 1]
            if len(pieces) < len(parts):
                continue
            cost = costs.JOIN + sum(piece.cost for piece in pieces)
            selections = tuple(piece.selection for piece in pieces)
            joined = ([Way(Selection(join=selections, joiner=joiner), cost)] for joiner in ways[0][1])
            if field := self._best(joined, wanted, rated=not depth):
                return field
        return None

    def _for_some(self, wanted: Wanted, depth: int) -> Field | None:
        """Examples may have the value in different places, as a price and a price on offer. Or one may be wrong."""
        partial = sorted(self._partial(wanted, depth), key=lambda one: (len(one.given), one.field.merit), reverse=True)
        harmless = next((one for one in partial if one.is_harmless), None)
        if harmless and (both := self._with_alternative(harmless, wanted, depth)):
            return both
        if depth or not partial:
            return None
        best = partial[0]
        return best.field if 2 * len(best.given) > len(wanted) and best.field.is_plain else None

    def _partial(self, wanted: Wanted, depth: int) -> Iterator[_Partial]:
        for first in list(wanted)[:_MOST_SINGLED]:
            alone = {first: wanted[first]}
            for ways in list(self._fitting(alone, outside=False)) or self._fitting(alone, outside=True):
                if ways[0].selection.origin == "page":
                    continue  # a value that stands once on the page would fill every gap
                field = Field(self._slot, ways)
                if given := {row: sought for row, sought in wanted.items() if sought.is_span(field.select(row))}:
                    is_harmless = not any(field.select(row).text for row in wanted if row not in given)
                    yield _Partial(self._rated(field, given, not depth), given, is_harmless)

    def _with_alternative(self, first: _Partial, wanted: Wanted, depth: int) -> Field | None:
        """Its ways, and after them those that give the other examples."""
        rest = {row: sought for row, sought in wanted.items() if row not in first.given}
        other = self.learn(rest, depth) if rest else Field(self._slot, [])
        if other is None or any(way.selection.origin == "page" for way in other.ways):
            return None
        added = [way._replace(cost=way.cost + costs.ALTERNATIVE) for way in other.ways]
        both = Field(self._slot, list({way.selection: way for way in (*first.field.ways, *added)}.values()))
        return self._rated(both, {row: one for row, one in wanted.items() if both.select(row).text}, not depth)


def _under_like_headers(rows: Sequence[Row]) -> list[Row]:
    """A table that shares no header with an example's holds other things, and is no reason to go by position."""
    over = {row: row.page.lookup.headers_over(row.scope) for row in rows if isinstance(row.scope, Fragment)}
    known = {header for row, headers in over.items() if row.example for header in headers}
    return [row for row in rows if not (known and over.get(row)) or over[row] & known]


def _touches_a_neighbour(span: Span) -> bool:
    """Whether a figure starts right after another element's word. With that one missing, two numbers may meet."""
    if not isinstance(span, TextSpan) or not span.start or not span.text[:1].isdecimal():
        return False
    is_own_run = any(start == span.start for _, start, _ in span.line.runs_between(span.start, span.end))
    return is_own_run and span.line.text[span.start - 1].isalnum()


def _opens(row: Row, selection: Selection) -> bool:
    """Whether a record's text starts with about what is selected."""
    return isinstance(row.scope, Fragment) and row.select(selection).text[:10] in row.scope.raw_text()[:60]


def _has_a_nearer_twin(span: Span, row: Row) -> bool:
    """Whether a like element stands with the record and the selected one does not, so that it is another record's."""
    if span.element is None or not isinstance(row.scope, Fragment) or span.element.tag in HEADINGS:
        return False
    own = next(
        (node for node in lineage(span.element) if node.attrs.get("class") or node.tag not in INLINE), span.element
    )
    shared = {node.mem_id for node in lineage(own)} & {node.mem_id for node in lineage(row.scope.element)}
    ours = [node for node in lineage(row.scope.element) if node.mem_id not in shared]
    theirs = [node for node in lineage(own) if node.mem_id not in shared]
    if not ours or not theirs or _make(ours[-1]) != _make(theirs[-1]):
        return False
    return any(_make(node) == _make(own) for node in ours[-1].css(own.tag or "*"))


def _make(element: LexborNode) -> tuple[str | None, tuple[str, ...]]:
    return element.tag, classes(element)


def _is_heading(span: Span, row: Row) -> bool:
    """Whether a text only heads a group, though it was cut as a record, or fell to the end of the one before it."""
    lookup, lines = row.page.lookup, span.text_lines
    if not isinstance(row.scope, Fragment) or not lines:
        return False
    own = lookup.lines(row.scope)
    return bool(own) and own[-1].text == lines[-1].line.text and (len(own) == 1 or bool(row.scope.run))


def _markers(selection: Selection) -> list[str]:
    """The words beside a value by which it is cut out."""
    following = re.search(r"\\s\*([^\W\d]+)$", selection.pattern)
    return [text for text in (selection.after, selection.before, following[1] if following else "") if has_word(text)]


def _has_changing_marker(selection: Selection, row: Row) -> bool:
    """Whether it goes by words that examples share by chance: a month, a weekday, or another of their values."""
    said = {
        word
        for marker in (*_markers(selection), selection.label, selection.matching.removeprefix("(?i)"))
        for word in words(marker)
        if len(word) > 2
    }
    values = row.example.values.values() if row.example else ()
    taken = {word for sought in values if "/" not in sought.written for word in words(sought.written)}
    return any(word in taken or (len(word) > 3 and (word in MONTHS or word in WEEKDAYS)) for word in said)


def _choices(selection: Selection, row: Row) -> set[str]:
    spans = row.page.uncleaned(selection, row.scope)
    return {text for span in spans if len(span.text) < LONGEST_SEARCHED for text in cleaned(span.text, selection)[:1]}


def _place_of(span: Span) -> object:
    lines = span.text_lines
    element = span.element
    return element.mem_id if element else 0, span.text, lines[0].start if lines else getattr(span, "address", "")
