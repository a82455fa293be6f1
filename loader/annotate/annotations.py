"""Mark what the ontology recognises in some lines. The finders look for records in these marks."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loader import weights
from loader.annotate.index import Index
from loader.annotate.labels.in_markup import Labelled, with_labels
from loader.annotate.recognizers import Recognizer
from loader.annotate.segments import Segment, segments_of, segments_under
from loader.page.span import Span, TextSpan
from loader.text import words
from loader.values import FORMATS
from loader.words import CONJUNCTIONS, PRESENT

_AND = {(word,) for word in CONJUNCTIONS}
_SENTENCE_LEAD = 5  # words
_BEFORE_DATE = re.compile(r"(?: on)?[ ,|·•–—-]*$")
_BOLD = 2  # the weight of bold text


class Annotation(NamedTuple):
    """A value, with its label if it has one, and the concept that it shows by itself if any."""

    span: Span
    position: int  # in the page's flow
    label: str | None = None
    concept: Recognizer | None = None
    sure: bool = False  # by a format or a tight pattern, which are seldom met by chance
    whole: bool = True  # it is all of its line, less any label that the markup sets apart
    closing: bool = False  # it is the second of a span of times
    line: Span | None = None  # what it was cut from, unless it is whole

    @property
    def is_roleless(self) -> bool:
        """It is a date, a price or the like, of which a page has many."""
        return self.concept is not None and self.concept.roleless

    @property
    def is_count(self) -> bool:
        return self.sure and self.concept is None


def annotate(lines: Sequence[TextSpan], index: Index) -> list[Annotation]:
    values = with_labels(lines, index)
    return [annotation for value in values for annotation in annotate_value(value, index)]


def annotate_value(value: Labelled, index: Index, *, labelled: bool = True) -> Iterator[Annotation]:
    """Unless it may be `labelled`, its colons are part of its words."""
    span, label, position = value
    if label is not None and _only_says_now(label, span.text, index):
        label = None
    if label is not None:
        segments: Sequence[Segment] = segments_under(label, span.text, index)
    else:
        segments = segments_of(span.text, index, labelled=labelled)
        if len(segments) == 1 and _is_a_title(segments[0], span, index):
            segments = [Segment(span.text, 0, len(span.text))]
        segments = [
            one._replace(label=None) if one.label and _only_says_now(one.label, one.text, index) else one
            for one in segments
        ]
    first = segments[0]
    if len(segments) == 1 and first.label == label:
        concept = first.concept or (None if label else _stated_concept(span, index))
        own = span.narrowed(first.text) if first.sure and not label else span
        own = _own_element(own) if label and index.markers.whole(label) and not first.sure else own
        yield Annotation(own, position, label, concept, first.sure or concept is not first.concept)
        return
    for segment in segments:
        part = span.narrowed(segment.text, segment.start)
        if segment.label and index.markers.whole(segment.label):
            part = _own_element(part)
        is_marked_up = label is not None and segment is first
        yield Annotation(
            part, position, segment.label, segment.concept, segment.sure, is_marked_up, segment.closing, span
        )


def _only_says_now(label: str, text: str, index: Index) -> bool:
    """ "Now:" before a price says which it is, and names nothing else."""
    return words(label) in PRESENT and not index.is_label(label) and FORMATS["Money"].matches(text)


def is_in_a_sentence(value: Span) -> bool:
    """Whether several plain words lead up to it, as in "The board was set up on 4 June 1962"."""
    if not isinstance(value, TextSpan) or not value.line.text.endswith("."):
        return False
    lead = value.line.text[: value.start].split()[-_SENTENCE_LEAD:]
    return sum(word.islower() for word in lead) > _SENTENCE_LEAD / 2


def _own_element(value: Span) -> Span:
    """After a marker such as "by", a name in an element of its own ends with it, unless another name follows.

    A date ends it too.
    """
    runs = value.by_run() if isinstance(value, TextSpan) else []
    is_followed = len(runs) > 1 and runs[1].text[0] not in ",&" and words(runs[1].text)[:1] not in _AND
    if is_followed and runs[0].linked and runs[1].style.link != runs[0].style.link:
        return runs[0]
    for start, _ in FORMATS["Date"].find(value.text)[:1]:
        if name := _BEFORE_DATE.sub("", value.text[:start]):
            return value.narrowed(name)
    return value


def _is_a_title(segment: Segment, span: Span, index: Index) -> bool:
    """A hotel may be called "7 Stars", and a book's title may have a colon."""
    if segment.label is None:
        return False
    if segment.is_count:
        return span.weight >= weights.HEADING
    return not segment.sure and not index.is_term(segment.label) and (span.weight >= _BOLD or span.linked)


def _stated_concept(span: Span, index: Index) -> Recognizer | None:
    """ "Yesterday" is a date where its `<time>` says which."""
    element = span.element if index.dates else None
    if element is None or element.tag != "time" or not (stated := span.stated):
        return None
    return index.dates[0] if FORMATS["Date"].matches(stated.text) else None
