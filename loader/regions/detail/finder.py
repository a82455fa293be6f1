"""Put a page's own record together: its subject's name, the values near it, and its embedded data.

Each candidate is a field of one record, and the matcher ranks them as it does a table's columns.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from loader import weights
from loader.annotate.annotations import Annotation, annotate
from loader.annotate.background import another_kind, is_declared_otherwise
from loader.annotate.headers import named_slots, read_header
from loader.annotate.index import Index
from loader.annotate.profile import Profile
from loader.annotate.segments import segments_of
from loader.annotate.slots import Slot
from loader.annotate.titles import is_suggested, mentions
from loader.page.data_attributes import subjects_attributes
from loader.page.embedded import Item
from loader.page.frame import Frame
from loader.page.outline import Title
from loader.page.page import Page
from loader.page.span import Span, TextSpan, position_of
from loader.page.tree import same
from loader.regions.detail.candidates import (
    is_all_terms,
    is_close,
    is_faint,
    is_named,
    less_rival_asides,
    less_undercut,
    may_serve,
    named_lists,
    own_codes,
    own_values,
)
from loader.regions.detail.items import Shown, data_of, needs_proof, own_items, plain_items, says, typed_items
from loader.regions.detail.strangers import strangers_among
from loader.regions.detail.subject import subject_names
from loader.regions.region import Field, Record, Region
from loader.regions.structured import spans_of
from loader.regions.two_part import with_parted_ranges
from loader.text import key_form, words
from loader.values import Kind, fits
from loader.words import LISTINGS, PARTS

LABEL = "page"
_MOST_VALUES = 1000  # a page with more is not about one thing
_SHELL_LINES = 2
_BEFORE_NAME = 5  # a line there is as far as so many after it: what comes first is mostly the site's


class _Candidate(NamedTuple):
    field: Field
    span: Span
    slots: frozenset[Slot]  # those that its label or its format speaks for


def detail_regions(
    page: Page, lines: Sequence[TextSpan], index: Index, profiles: Sequence[Profile]
) -> Iterator[tuple[Profile, Region]]:
    """Each class has its own idea of where the record's values start, and so of its name."""
    every = own_values(annotate(lines, index), index) + named_lists(lines, index)
    values = [value for value in every if may_serve(value, index)]
    if len(values) > _MOST_VALUES:
        return
    unknown_labels = len({value.label for value in every} - {value.label for value in values} - {None})
    codes = own_codes(every, page.document.own_addresses)
    for profile in profiles:
        if region := _Detail(page, lines, index, profile).region(values, codes):
            region.unknown_labels = unknown_labels
            yield profile, region


class _Detail:
    """The page as one record of one class."""

    def __init__(self, page: Page, lines: Sequence[TextSpan], index: Index, profile: Profile) -> None:
        self._page, self._lines, self._index, self._profile = page, lines, index, profile
        self._is_shell = len(lines) <= _SHELL_LINES  # scripts have yet to fill it
        self._plain: list[Item] = []  # those of its plain JSON that are held under the class's name
        declared = typed_items(page.document, profile, index)
        self._strangers = strangers_among(declared, page.document, lines)  # they still say what kind of page it is
        self._typed = [item for item in declared if item not in self._strangers]

    def region(self, values: Sequence[Annotation], codes: Sequence[Annotation]) -> Region | None:
        page, index = self._page, self._index
        headline = Frame(page.document.tree.css_first("h1"))
        values = [value for value in less_rival_asides(values, index) if not _is_framed(value, headline)]
        anchor = self._anchor(values)
        title = self._title(anchor)
        labelled_name = None if self._typed and title else self._labelled_name(values, anchor)
        name = labelled_name.span if labelled_name else title
        start = position_of(name) if name else -1

        about = own_items(page.document, self._typed, name, self._strangers)
        if not self._typed and any(is_declared_otherwise(item.types, self._profile) for item in about):
            return None  # a recipe has an author and a date, as a book has

        frame = Frame(name.element if name and start >= 0 else None)
        values = [
            value
            for value in values
            if value.span.members or not (value.span.element and frame.holds(value.span.element))
        ]
        values = less_undercut(values, index, self._profile)
        labels = [
            value.position for value in values if value.label and self._slots(value) and not is_faint(value, index)
        ]
        visible = [
            self._candidate(value, start)
            for value in values
            if value is labelled_name or not (self._is_a_name(value) or _is_in(value, name))
            if is_close(value, start if start >= 0 else anchor, labels, index)
            if not any(is_suggested([title]) for title in page.titles_at(value.position))
        ]
        if title and not labelled_name and self._profile.naming:
            shown_name = frozenset([self._profile.naming] if start >= 0 else [])
            visible.append(_Candidate(Field(0, role="name", names=title.names), title, shown_name))
        candidates = self._with_embedded(visible, title, frame, start)
        if all(candidate.field.role == "name" for candidate in candidates):
            return None
        if codes and any(slot.is_identifier for slot in self._lacking(candidates)):
            candidates.append(_Candidate(Field(0, role="part", in_address=True), codes[0].span, frozenset()))

        titles = [_without(title, name) for title in page.titles_at(anchor) if title.kind != "text"]
        titles = [title for title in titles if title.text.strip()]
        fields = [candidate.field._replace(number=number) for number, candidate in enumerate(candidates)]
        record = Record(LABEL, None, [candidate.span for candidate in candidates])
        types = tuple(name for item in (*self._typed, *self._strangers, *self._plain) for name in item.types)
        region = Region(LABEL, "record", fields, [record], lambda: titles, types=types)
        return replace(region, splits=with_parted_ranges(region, self._index))

    def _slots(self, value: Annotation) -> frozenset[Slot]:
        if value.label:
            return frozenset(named_slots(read_header((value.label,), self._index), self._profile))
        return frozenset(slot for slot in self._profile.slots if value.concept and slot.recognizer is value.concept)

    def _anchor(self, values: Sequence[Annotation]) -> int:
        """Where the record's values start: at the first that a term labels, else at the first that shows a concept."""
        index = self._index
        ours = [value for value in values if self._slots(value) or (not value.label and is_named(value, index))]
        labelled = [value for value in ours if value.label and not is_faint(value, index)]
        clear = [value for value in ours if not is_faint(value, index)]
        return min((value.position for value in labelled or clear or ours), default=0)

    def _labelled_name(self, values: Sequence[Annotation], anchor: int) -> Annotation | None:
        """Among a page's many labels, "Name" is the record's only where it is exact and among its other values."""
        for value in values:
            is_exact = self._index.is_label(value.label or "") and self._profile.naming in self._slots(value)
            is_near = abs(value.position - anchor) < weights.NEAR
            if (
                is_exact
                and is_near
                and words(value.span.text) not in PARTS
                and self._headings(value.position) == self._headings(anchor)
            ):
                return value
        return None

    def _headings(self, position: int) -> list[str]:
        return [title.text for title in self._page.titles_at(position) if title.weight >= weights.HEADING]

    def _title(self, anchor: int) -> Span | None:
        declared = [item.name for item in self._typed if item.name and item.syntax != "opengraph"]
        names = subject_names(self._page, anchor, declared) if self._profile.naming else []
        return next((name for name in names if name.text in declared or self._may_name(name.text)), None)

    def _may_name(self, text: str) -> bool:
        """A title over a list, a bare term, or one that only gives another attribute, is no record's name."""
        index, profile = self._index, self._profile
        if index.is_label(text) or any(hit.item == profile.key and hit.inflected for hit in index.terms.inside(text)):
            return False
        if another_kind(text, profile) or _is_a_moment(text, index):
            return False
        own = {at for hit in profile.terms.inside(text) for at in range(hit.start, hit.end)}
        if own and LISTINGS.issuperset(word for at, word in enumerate(words(text)) if at not in own):
            return False  # "College Search"
        given = [mention.text for mention in mentions(Title(text, "heading"), profile, index) if mention.text]
        return not any(value == text or (text.endswith(value) and ":" in text) for value in given)

    def _is_a_name(self, value: Annotation) -> bool:
        """Whether its label or its markup says "name" and no more. Only the subject's is the record's."""
        answers = self._profile.naming.answers if self._profile.naming else {}
        texts = [value.label] if value.label else value.span.names
        keys = {said.key for text in texts for said in read_header((text,), self._index).said}
        return bool(keys) and keys <= answers.keys()

    def _candidate(self, value: Annotation, start: int) -> _Candidate:
        distance = value.position - start if start >= 0 else 0
        remoteness = min(1.0, (distance if distance >= 0 else -_BEFORE_NAME * distance) / weights.FAR)
        header = (value.label,) if value.label else ()
        field = Field(0, header, "end" if value.closing else "part", value.span.names, remoteness=remoteness)
        if value.label:
            is_clear = is_all_terms(value.label, self._index)
        else:
            is_clear = distance <= weights.NEAR and (value.whole or is_named(value, self._index))
        return _Candidate(field, value.span, self._slots(value) if is_clear else frozenset())

    def _with_embedded(
        self, visible: Sequence[_Candidate], name: Span | None, frame: Frame, start: int
    ) -> list[_Candidate]:
        """A datum that the page shows too is confirmed. One that it does not show yields to what it does."""
        document, index = self._page.document, self._index
        shown = Shown(self._lines, frame, start)
        data = self._data(own_items(document, self._typed, name, self._strangers), shown)
        # Plain JSON is large and untidy, so it is opened only for an attribute that nothing else gives.
        if self._lacking([*visible, *data]) and (name or self._is_shell):
            items = plain_items(document, name, index)
            self._plain = [item for item in items if self._is_shell and index.names_class(item.types, self._profile)]
            data += self._data(items, shown)
        if (lacking := self._lacking([*visible, *data])) and name and name.element and start >= 0:
            wanted = {key for slot in lacking if slot.kind is Kind.STRING for key in slot.answers}
            found = subjects_attributes(
                document, name.element, frame, lambda key: any(hit.item in wanted for hit in index.terms.whole(key))
            )
            data += (_Candidate(Field(0, (key,), "data", remoteness=1.0), span, frozenset()) for key, span in found)

        stated = {slot for candidate in visible for slot in candidate.slots if slot.is_comparable}
        labelled = [
            one for one in visible if index.is_label(one.field.label) and not index.markers.whole(one.field.label)
        ]
        data = [datum for datum in data if datum.field.confirmed or datum.slots.isdisjoint(stated)]
        data = [datum for datum in data if not (_is_gainsaid(datum, labelled) or _is_untrimmed(datum, name))]
        return [*(candidate for candidate in visible if not any(_is_tidier(one, candidate) for one in data)), *data]

    def _data(self, items: Sequence[Item], shown: Shown) -> list[_Candidate]:
        data = []
        for rank, item in enumerate(items):
            for key, span in spans_of(data_of(item, shown, self._profile), self._index):
                header = read_header((key,), self._index)
                slots = frozenset(named_slots(header, self._profile))
                confirmed = bool(slots) and shown.has(span.text)
                is_borne_out = confirmed and (
                    header.exact or (self._profile.naming not in slots and shown.has_near(span.text))
                )
                is_all_there_is = header.exact and self._is_shell and item.syntax == "json"
                if slots and (is_borne_out or is_all_there_is or not needs_proof(item, self._typed)):
                    field = Field(
                        0, (key,), "data", remoteness=min(1.0, rank * weights.LATER_ITEM), confirmed=confirmed
                    )
                    data.append(_Candidate(field, span, slots if header.exact else frozenset()))
        return data

    def _lacking(self, candidates: Sequence[_Candidate]) -> list[Slot]:
        given = {slot for candidate in candidates for slot in candidate.slots}
        return [slot for slot in self._profile.fillable if slot not in given and not slot.naming]


def _is_a_moment(text: str, index: Index) -> bool:
    """As the subheading "5 May, 6 pm - 8 pm" is."""
    return all(part.has_format("Date") or part.has_format("Time") for part in segments_of(text, index))


def _is_framed(value: Annotation, frame: Frame) -> bool:
    """A labelled value in the site's frame, such as the visitor's own name, must not pass for the subject's."""
    return bool(value.label and value.span.element and not value.span.members and frame.holds(value.span.element))


def _is_gainsaid(datum: _Candidate, labelled: Sequence[_Candidate]) -> bool:
    """Under "Stock: 12", the 5 of "5 reviews" confirms no other stock."""
    slots = {slot for slot in datum.slots if slot.is_comparable and not (slot.many or slot.naming)}
    rivals = [one for one in labelled if any(fits(one.span.text, slot.kind) for slot in slots & one.slots)]
    is_by_the_name = any(one.field.remoteness * weights.FAR <= weights.NEAR for one in rivals)
    return is_by_the_name and not any(says(one.span.text, datum.span.text) for one in rivals)


def _is_untrimmed(datum: _Candidate, name: Span | None) -> bool:
    """Microdata on a heading has all its text, even a lead-in that the page's title shows to be no part of the name."""
    is_on_heading = name is not None and same(datum.span.element, name.element)
    return bool(name and is_on_heading and datum.span.text.find(name.text) > 0)


def _is_tidier(datum: _Candidate, visible: _Candidate) -> bool:
    """Whether a datum is the same list or text as the page shows, less the units, links and dates around it there."""
    shared = [slot for slot in datum.slots & visible.slots if slot.kind is Kind.STRING and not slot.naming]
    if not shared or not datum.field.confirmed or datum.span.text == visible.span.text:
        return False
    return shared[0].many or key_form(visible.span.text).startswith(key_form(datum.span.text))


def _is_in(value: Annotation, name: Span | None) -> bool:
    return name is not None and value.position == position_of(name) and value.span.text in name.text


def _without(title: Title, name: Span | None) -> Title:
    """A hotel called "Villa Rocha" is not in Rocha."""
    return title._replace(text=title.text.replace(name.text, " ")) if name and words(name.text) else title
