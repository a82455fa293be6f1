"""Cut a line that holds several values, at its labels, its separators and the formats found inside it.

"Las Dunas - Calle Ocho 120 - Tel. 482-11-20" gives a name, an address by its keyword, and a phone by its marker.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from loader import weights
from loader.annotate.index import Index
from loader.annotate.labels.in_text import BAR, EDGES, SEPARATOR, labels_in, trimmed
from loader.annotate.recognizers import Recognizer, find_codes
from loader.text import has_digit, has_word, words
from loader.values import find_time_spans
from loader.words import FILLERS, FORMER, JOINERS, MOVED, PRESENT, is_sentence

MAX_LINE = 400
_NUMBER = re.compile(r"\d+(?:[,. ]\d{3})*")
_PROSE_WORDS = 12
_LEAD_WORDS = 3
_ROLE = re.compile(r"(.{1,60}) \(([^\W\d]+)\)").fullmatch  # "Anne Vidal (Author)"
_PLAIN_WORDS = re.compile(r"[A-Za-z' ]+").fullmatch  # nothing in them parts one value from another
_LAST_WORD = re.compile(r"\s+(\w+)$")


class Segment(NamedTuple):
    text: str
    start: int  # in the line, with its label
    end: int
    label: str | None = None
    concept: Recognizer | None = None  # the one that the text shows by itself
    sure: bool = False  # by a format or a tight pattern, which are seldom met by chance
    closing: bool = False  # it is the second of a span of times

    @property
    def is_count(self) -> bool:
        """A figure with its term after it: "3 beds"."""
        return self.sure and self.concept is None

    def has_format(self, name: str) -> bool:
        return self.sure and self.concept is not None and name in self.concept.formats


@lru_cache(maxsize=1 << 14)
def segments_of(line: str, index: Index, *, labelled: bool = True) -> tuple[Segment, ...]:
    """Unless it may be `labelled`, its colons are part of its words."""
    if len(line) > MAX_LINE:
        return (Segment(line, 0, len(line)),)
    labels = labels_in(line, index) if labelled else []
    if labelled and not labels and (role := _ROLE(line)) and index.is_role(role[2]):
        return (Segment(role[1], 0, len(line), role[2]),)
    if not labels:
        return tuple(_unlabelled(line, 0, len(line), index)) or (Segment(line, 0, len(line)),)
    bounds = [start for start, _ in labels] + [len(line)]
    segments = _unlabelled(line, 0, bounds[0], index)
    for (start, end), stop in zip(labels, bounds[1:], strict=True):
        label = line[start:end].strip(EDGES).removeprefix("(")
        reach = _reach(line, label, end, stop, index)
        segments += _under_label(line, label, start, end, reach, index) + _unlabelled(line, reach, stop, index)
    return tuple(segments) or (Segment(line, 0, len(line)),)


def _reach(line: str, label: str, end: int, stop: int, index: Index) -> int:
    """A figure ends at a bar: "Time: 15 minutes | Vegan". An address or a list may go on after one."""
    bar = BAR.search(line, end, stop)
    keys = [hit.item for hit in index.exact(label)] if bar and has_digit(line[end : bar.start()]) else []
    return bar.start() if bar and keys and all(map(index.is_of_figures, keys)) else stop


def segments_under(label: str, text: str, index: Index) -> list[Segment]:
    """Of a value that the markup has labelled. It runs up to the next known label, and only a time leaves a date."""
    if "\n" in text or len(text) > MAX_LINE:
        return [Segment(text, 0, len(text), label)]
    later = [
        segment
        for segment in (segments_of(text, index) if ":" in text or "：" in text else ())
        if segment.start and segment.label and index.is_label(segment.label)
    ]
    own = text[: later[0].start].rstrip(" ,;|-") if later else text
    if index.times and has_digit(own):
        parts = _under_label(own, label, 0, 0, len(own), index)
        if len(parts) > 1 and any(part.has_format("Time") for part in parts):
            return [*parts, *later]
    return [Segment(own, 0, len(own), label), *later]


def _under_label(line: str, label: str, start: int, end: int, stop: int, index: Index) -> list[Segment]:
    """The label stands from `start` to `end`, and speaks at most up to `stop`."""
    parts = _unlabelled(line, end, stop, index)
    if not parts:
        return []
    own = _own_parts(line, label, parts, index)
    stop = parts[own].start if own < len(parts) else stop
    is_bracketed = start < end and line[start] == "("
    text = trimmed(line[end:stop].rstrip().removesuffix(")") if is_bracketed else line[end:stop])
    if own > 1 or parts[0].label:
        return [Segment(text, start, stop, label), *parts[own:]]
    is_moment = parts[1:] and (parts[0].has_format("Date") or parts[0].has_format("Time"))
    return [
        parts[0]._replace(text=parts[0].text if is_moment else text, start=start, end=stop, label=label),
        *parts[1:],
    ]


def _own_parts(line: str, label: str, parts: Sequence[Segment], index: Index) -> int:
    """A label holds up to an unmistakable value of another kind, or up to the words that a list has after its own."""
    first = parts[0].concept if parts[0].sure else None
    is_own = first is not None and any(hit.item == first.meaning.iri for hit in index.exact(label))
    is_moment = parts[0].has_format("Date") or parts[0].has_format("Time")
    for count, (before, part) in enumerate(pairwise(parts), 1):
        if part.sure and part.concept and part.concept is not parts[0].concept and not part.concept.roleless:
            return count
        if part.label and words(part.label) in FORMER:
            return count
        if is_moment and index.is_label(label) and part.has_format("Time"):
            return count
        follows_comma = "," in line[before.end : part.start]
        if first and is_own and not first.roleless and follows_comma and not has_digit(part.text) and not part.sure:
            return count
    return len(parts)


def _unlabelled(line: str, start: int, end: int, index: Index) -> list[Segment]:
    text = trimmed(line[start:end])
    if not has_word(text):
        return [Segment(text, start, end)] if text else []
    whole = _segment(line, start, end, index)
    may_have_time = bool(index.times) and whole.has_format("Date")
    if _PLAIN_WORDS(text) or (whole.sure and whole.concept and whole.concept.strong_formats and not may_have_time):
        return [whole]
    parts = _parts(line, start, end, index)
    # A count among other words, as in "56 laps, 306 km", is part of a remark.
    shows_something = any(part.concept for part in parts) or sum(bool(part.label) for part in parts) > 1
    is_only_a_name = all(not part.sure and (not part.concept or part.concept.naming) for part in parts)
    if len(parts) < 2 or not shows_something or (is_only_a_name and not _has_remark(text, parts)):
        return [whole]
    return _less_joiners(_rejoined(line, _with_leads(line, parts, index), index))


def _has_remark(text: str, parts: Sequence[Segment]) -> bool:
    """A name has commas and dashes of its own, but a place after "@" or a clause after ";" is no part of it."""
    return " @ " in text or ("; " in text and parts[0].concept is not None and parts[-1].concept is None)


def _segment(line: str, start: int, end: int, index: Index) -> Segment:
    text = trimmed(line[start:end])
    shown = index.shown(text)
    sure = shown is not None and shown[0].shape_score(text) > weights.LOOSE_PATTERN
    if not sure and (counted := index.counted(text)):
        return Segment(counted[0], start, end, counted[1], None, True)
    if not sure and index.coded and find_codes(text) == [(0, len(text))]:
        return Segment(text, start, end, None, index.coded[0], True)
    return Segment(text, start, end, None, shown[0] if shown else None, sure)


def _parts(line: str, start: int, end: int, index: Index) -> list[Segment]:
    text = line[start:end]
    if counted := _counted(text, index):
        return [segment._replace(start=start + segment.start, end=start + segment.end) for segment in counted]
    parts: list[Segment] = []
    done = start
    for instance in sorted(_instances(text, index), key=lambda one: (one.start, -one.end)):
        if start + instance.start >= done:
            parts += _between_separators(line, done, start + instance.start, index)
            done = start + instance.end
            parts.append(instance._replace(start=start + instance.start, end=done))
    return parts + _between_separators(line, done, end, index)


def _instances(text: str, index: Index) -> Iterator[Segment]:
    """The unmistakable values inside a text. They may overlap; of two that start together, the first is the surer."""
    is_prose = len(words(text)) > _PROSE_WORDS and is_sentence(text)
    for clock in index.times[:1]:
        for start, end, first, second in () if is_prose else find_time_spans(text):
            middle = (start + end) // 2
            yield Segment(first, start, middle, None, clock, True)
            yield Segment(second, middle, end, None, clock, True, closing=True)
    for recognizer in index.telling:
        for start, end in recognizer.find(text):
            # A sentence mentions dates and prices in passing, unless it opens with one.
            if not (is_prose and recognizer.roleless and start):
                yield Segment(text[start:end], start, end, None, recognizer, True)
    for start, end in find_codes(text) if index.coded else ():
        yield Segment(text[start:end], start, end, None, index.coded[0], True)


def _counted(text: str, index: Index) -> list[Segment]:
    """A number beside a known value is a value of its own, if a pattern takes it: "100 JPY", "Yen (per 100)"."""
    numbers = list(_NUMBER.finditer(text)) if index.values and len(text) <= 80 else []
    if len(numbers) != 1:
        return []
    number = numbers[0]
    start, end = number.span()
    opening, closing = text.rfind("(", 0, start), text.find(")", end)
    # In brackets it may have a word or two of its own.
    bracketed = text[opening:closing] if opening >= 0 and closing >= 0 else ""
    if bracketed and len(words(bracketed)) <= 3 and not index.values.inside(bracketed):
        start, end = opening, closing + 1
    rest = trimmed(f"{text[:start].strip()} {text[end:].strip()}")
    taker = next((one for one in index.telling if any(pattern.matches(number[0]) for pattern in one.patterns)), None)
    known = next((one for one in index.telling if index.value_in(rest, one)), None) if taker else None
    if known is None:
        return []
    return [Segment(rest, 0, len(text), None, known), Segment(number[0], start, end, None, taker, True)]


def _between_separators(line: str, start: int, end: int, index: Index) -> list[Segment]:
    cuts = [start, *(found.end() for found in SEPARATOR.finditer(line, start, end)), end]
    return [_segment(line, at, to, index) for at, to in pairwise(cuts) if has_word(line[at:to])]


def _with_leads(line: str, parts: Sequence[Segment], index: Index) -> list[Segment]:
    """The word or two before a value may say what it is: "Was $18.00 Now $12.00", "5 May — Posted 2 May 9:00"."""
    led = [parts[0]]
    for part in parts[1:]:
        last = led[-1]
        is_led = part.sure and not part.label and not last.sure
        is_repeat = any(other.concept is part.concept for other in led[:-1])
        is_lead = len(words(last.text)) <= _LEAD_WORDS and not SEPARATOR.search(line, last.start + 1, part.start)
        if is_led and words(last.text) in PRESENT and part.has_format("Money"):
            led[-1] = part._replace(start=last.start)
            # In "De 25 por 19" the first price has no word of its own.
            led[:-1] = [one._replace(label=one.label or "was") if one.has_format("Money") else one for one in led[:-1]]
        elif is_led and is_repeat and words(last.text)[-2:] in MOVED and part.has_format("Date"):
            led[-1] = part._replace(start=last.start)
            led[:-1] = [one._replace(label="was") if one.has_format("Date") else one for one in led[:-1]]
        elif (
            is_led and (index.is_label(last.text) or words(last.text) in FORMER) and _may_label(last, part, index)
        ) or (is_led and is_repeat and is_lead and not last.concept and not FILLERS.issuperset(words(last.text))):
            led[-1] = part._replace(start=last.start, label=last.text)
        elif last.label and not index.is_label(last.label) and last.has_format("Date") and part.has_format("Time"):
            led[-1] = last._replace(end=part.end)  # the time of some other date
        else:
            led.append(part)
    return led


def _may_label(lead: Segment, value: Segment, index: Index) -> bool:
    """In "Hearing - 5 May" the term is what happens then. The term of a name labels no date and no code."""
    keys = {hit.item for hit in index.exact(lead.text)}
    return (value.concept is not None and value.concept.meaning.iri in keys) or not any(map(index.is_of_words, keys))


def _rejoined(line: str, parts: Sequence[Segment], index: Index) -> list[Segment]:
    """An address or a name has commas of its own: what shows nothing goes back with the part that it continues."""
    joined = [parts[0]]
    for part in parts[1:]:
        last = joined[-1]
        is_open_ended = not last.sure and not (last.concept and last.concept.values)
        if is_open_ended and not part.sure and _continues(line, last, part):
            whole = _segment(line, last.start, part.end, index)
            joined[-1] = whole._replace(concept=last.concept or part.concept or whole.concept, sure=False)
        else:
            joined.append(part)
    return joined


def _continues(line: str, last: Segment, part: Segment) -> bool:
    is_weakly_parted = line[last.start : part.start].rstrip()[-1] in ",.，"
    concepts = {last.concept, part.concept} - {None}
    if all(concept and concept.naming for concept in concepts):
        return is_weakly_parted or last.concept is part.concept is not None
    if part.concept is None or part.concept is last.concept:
        return True
    return last.text.isdigit() and not part.concept.values


def _less_joiners(parts: Sequence[Segment]) -> list[Segment]:
    """The "at" of "5 May at 6 pm" and the bracket before a value belong to neither side."""
    kept = []
    for part, following in zip(parts, [*parts[1:], None], strict=True):
        if not part.sure:
            if words(part.text) and JOINERS.issuperset(words(part.text)):
                continue
            text = part.text.removeprefix(". ").lstrip(EDGES + ")]").rstrip(EDGES + "([@")
            last = _LAST_WORD.search(text) if following and following.sure else None
            part = part._replace(text=trimmed(text[: last.start()]) if last and last[1] in JOINERS else text)
        kept.append(part)
    return kept
