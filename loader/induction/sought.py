"""An example's value, and how to know it again in a page's text.

It may be written as the page writes it or as SQL does: "2,50 €" and 2.5 are both found in "ab 2,50 €".
"""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, time
from decimal import Decimal, InvalidOperation
from functools import cached_property, lru_cache
from urllib.parse import unquote

from loader.annotate.calendars import is_bare_day
from loader.annotate.index import Index
from loader.annotate.readable import DAY_IN_FIGURES
from loader.annotate.slots import Slot
from loader.build.members import Members
from loader.objects import Fact
from loader.page.span import Link, Span, TextSpan
from loader.text import fold, has_digit, words
from loader.values import Kind, Parsed, Scalar, Setting, ValueType, column_reader, fits
from loader.values.partial_dates import read_partial_date
from loader.values.words import MONTHS
from loader.wrappers.cleaning import FINDERS

Stretch = tuple[int, int]
Pieces = tuple[list["Sought"], tuple[str, ...]]  # with what may stand between them

_LOCALES = ("en_US", "de_DE")  # between them they have both decimal marks and both orders of day and month
_FORMATS = {Kind.DATE: ("Date",), Kind.TIME: ("Time",), Kind.TIMESTAMP: ("Timestamp",), Kind.BOOLEAN: ()}
_LONGEST_TYPED = 80
_SHORT_MOMENT = 4  # characters. "10 h" may be a length of time
_MOST_WORDS = 14  # of a text that is looked for in pieces
_QUOTES = str.maketrans("“”„«»‘’–—", '"""""\'\'--')
_NUMBERS = re.compile(r"\d+")
_UNIT = re.compile(r" ?[^\s\d,;|()/]+")


@lru_cache(maxsize=1 << 16)
def squeezed(text: str) -> str:
    """Its letters and digits alone."""
    return "".join(filter(str.isalnum, fold(text)))


def _spelling(text: str) -> str:
    return " ".join(text.translate(_QUOTES).casefold().split())


class Sought:
    """A text. The other kinds of value are its subclasses."""

    formats: tuple[str, ...] = ()  # the finders that may cut it out of a longer text

    def __init__(self, written: str) -> None:
        self.written = " ".join(written.split())
        self._holders: dict[str, bool] = {}  # whether each text has it
        self.key: tuple[object, ...] = (type(self), self.written)  # alike for those that are found in the same places

    def is_text(self, text: str) -> bool:
        """Whether all of a text is the value, punctuation aside."""
        return squeezed(text) == squeezed(self.written) if squeezed(self.written) else text == self.written

    def is_span(self, span: Span) -> bool:
        return bool(span.text) and self.is_text(span.text)

    def is_read_as(self, fact: Fact) -> bool:
        """Whether a value of an object is this one."""
        return self.is_text(str(fact.value))

    def is_given_by(self, facts: Sequence[Fact], exactly: bool = False) -> bool:
        """With `exactly`, a text must have the same punctuation too, but for any at the example's ends."""
        if not facts or not self.is_read_as(facts[0]):
            return False
        text = str(facts[0].value)
        is_within = _spelling(text) in _spelling(self.written)
        return not exactly or is_within or squeezed(text) != squeezed(self.written) or self.is_exact(Span(text))

    def less_year(self) -> "Sought | None":
        """Of a date: its day and month, which the titles over a record may complete."""
        return None

    def is_in(self, span: Span) -> bool:
        if span.text not in self._holders:
            self._holders[span.text] = self.is_text(span.text) or bool(self.stretches(span.text))
        return self._holders[span.text] or (isinstance(span, Link) and self.is_span(span))

    def is_exact(self, span: Span) -> bool:
        return _spelling(span.text) == _spelling(self.written)

    def may_start_in(self, text: str) -> bool:
        """A quick test of one text node."""
        return any(word in squeezed(text) for word in self._telling_words) or self.written in text

    @cached_property
    def _telling_words(self) -> list[str]:
        said = words(self.written)
        return [said[0], max(said, key=len)] if said else []

    def stretches(self, text: str) -> list[Stretch]:
        """Where it stands in a longer text."""
        wanted = squeezed(self.written)
        if not wanted or wanted not in squeezed(text):
            return [(at, at + len(self.written)) for at in [text.find(self.written)] if at >= 0]
        offsets = [at for at, letter in enumerate(text) for _ in squeezed(letter)]
        letters = "".join(squeezed(letter) for letter in text)
        found = [(offsets[one.start()], offsets[one.end() - 1] + 1) for one in re.finditer(re.escape(wanted), letters)]
        return [self._with_signs(text, start, end) for start, end in found if _stands_apart(text, start, end)]

    def _with_signs(self, text: str, start: int, end: int) -> Stretch:
        """With the punctuation at its ends, as in "Acme Inc."."""
        opening, closing = re.match(r"\W*", self.written), re.search(r"\W*$", self.written)
        start -= len(opening[0]) if opening and text[:start].endswith(opening[0]) else 0
        return start, end + (len(closing[0]) if closing and text.startswith(closing[0], end) else 0)

    def in_pieces(self, is_whole: Callable[["Sought"], bool]) -> Iterator[Pieces]:
        """The ways in which a page may have it in several places. `is_whole` tells which pieces are texts there."""
        gaps = list(re.finditer(r"[^\w]*\s[^\w]*|[/-]", self.written))
        for gap in reversed(gaps if len(gaps) < _MOST_WORDS else []):
            head, tail = Sought(self.written[: gap.start()]), Sought(self.written[gap.end() :])
            has_head = bool(head.written and tail.written) and is_whole(head)
            if has_head and (is_whole(tail) or next(tail.in_pieces(is_whole), None)):
                yield [head, tail], (gap[0],)
                return


def _stands_apart(text: str, start: int, end: int) -> bool:
    """Not 7 in 17 or in 7.50, nor "Ash" in "Ashford". Two elements' texts may touch, as in "RopeNew"."""

    def runs_on(inner: str, outer: str, beyond: str, is_end: bool = False) -> bool:
        if inner.isdigit():
            return outer.isdigit() or (outer in (".", ",") and beyond.isdigit())
        return outer.isalpha() and not (
            inner.islower() and outer.isupper() if is_end else outer.islower() and inner.isupper()
        )

    before = runs_on(text[start], text[start - 1 : start] if start else "", text[max(0, start - 2) : start][:1])
    return not before and not runs_on(text[end - 1], text[end : end + 1], text[end + 1 : end + 2], True)


class Worded(Sought):
    """The value of a string attribute. It may be a link, or a known value under another of its names."""

    def __init__(self, written: str, slot: Slot, index: Index, absolute: Callable[[str], str]) -> None:
        super().__init__(written)
        self._index, self._absolute, self.key = index, absolute, (*self.key, slot)
        self._valued = slot.recognizer if slot.recognizer and slot.recognizer.values else None
        self._known = index.value_in(self.written, self._valued) if self._valued else None
        self._address = unquote(absolute(self.written))
        self.formats = tuple(name for name in ("Email", "Phone", "Date", "Time", "Money") if self._is_a(name))

    def _is_a(self, format: str) -> bool:
        return FINDERS[format](self.written) == [self.written]

    def is_text(self, text: str) -> bool:
        return super().is_text(text) or self._is_known_as(text)

    def _is_known_as(self, text: str) -> bool:
        is_short = self._known is not None and len(text) < _LONGEST_TYPED
        return is_short and self._valued is not None and self._index.value_in(text, self._valued) is self._known

    def is_read_as(self, fact: Fact) -> bool:
        return self.is_text(str(fact.value)) or self.is_link(str(fact.value))

    def is_link(self, target: str) -> bool:
        return unquote(self._absolute(target)) == self._address

    def is_span(self, span: Span) -> bool:
        return self.is_link(span.text) if isinstance(span, Link) else super().is_span(span)

    def is_exact(self, span: Span) -> bool:
        return isinstance(span, Link) or super().is_exact(span) or self._is_known_as(span.text)

    def may_start_in(self, text: str) -> bool:
        return super().may_start_in(text) or self._is_known_as(text.strip())


@lru_cache(maxsize=1 << 16)
def readings(text: str, slot: Slot, kind: Kind, locale: str | None) -> Scalar | None:
    meaning = slot.attribute.meaning
    type = slot.attribute.type if kind is slot.kind else ValueType(kind)
    unit, formats = (meaning.unit, meaning.formats) if meaning else (None, ())
    result = column_reader(type, [text], Setting(locale=locale), unit=unit, formats=formats)(text)
    return _comparable(result.value) if isinstance(result, Parsed) else None


@lru_cache(maxsize=1 << 12)
def _is_day_less_year(text: str, day: date, language: str | None) -> bool:
    if partial := read_partial_date(text):
        written = partial.in_year(day.year)
        return written is not None and any(one[1:] == (day.month, day.day) for one in written.orders.values())
    setting = Setting(language=language)
    if not setting.is_foreign or fits(text, Kind.DATE):
        return False
    return column_reader(ValueType(Kind.DATE), [text], setting, years=[[day.year]])(text) == Parsed(day)


def _comparable(value: Scalar) -> Scalar:
    return Decimal(str(value)) if isinstance(value, int | float) and not isinstance(value, bool) else value


def as_sql_writes(text: str, kind: Kind) -> Scalar | None:
    try:
        if kind is Kind.BOOLEAN:
            return {"true": True, "false": False, "1": True, "0": False}.get(text.lower())
        if kind in (Kind.DATE, Kind.TIME, Kind.TIMESTAMP):
            if not re.match(r"\d{4}-\d\d-|\d\d:\d\d", text):
                return None
            if kind is Kind.TIMESTAMP:
                return datetime.fromisoformat(text)
            return date.fromisoformat(text[:10]) if kind is Kind.DATE else time.fromisoformat(text)
        return Decimal(text) if re.fullmatch(r"-?\d+(\.\d+)?([eE][-+]?\d+)?", text) else None
    except (ValueError, InvalidOperation):
        return None


@lru_cache(maxsize=1 << 12)
def _less_moments(text: str) -> str:
    for moment in (*FINDERS["Date"](text), *FINDERS["Time"](text)):
        text = text.replace(moment, "_" * len(moment)) if len(moment) > _SHORT_MOMENT else text
    return text


def is_in_moment(span: Span) -> bool:
    """Whether it was cut out of a date or a time of day."""
    if not isinstance(span, TextSpan) or span.text == span.line.text:
        return False
    return _less_moments(span.line.text)[span.start : span.end] == "_" * len(span.text)


class Typed(Sought):
    """A number, a truth, a date or a time."""

    def __init__(self, written: str, slot: Slot, kind: Kind, language: str | None) -> None:
        super().__init__(written)
        self.slot, self.kind, self._language = slot, kind, language
        self.key += (slot, kind)
        self.formats = _FORMATS.get(kind, ("Money", "Percent", "Number"))
        self.stated = as_sql_writes(self.written, kind)  # None where it is written as the page writes it
        self.values = {self.stated} if self.stated is not None else set(self._readings(self.written))

    def _readings(self, text: str) -> Iterator[Scalar]:
        for locale in dict.fromkeys([self._language or _LOCALES[0], *_LOCALES]):
            if (value := readings(text, self.slot, self.kind, locale)) is not None:
                yield value

    def is_read_as(self, fact: Fact) -> bool:
        return _comparable(fact.value) in self.values or " ".join(fact.raw.split()) == self.written

    def less_year(self) -> Sought | None:
        days = [value for value in self.values if type(value) is date]
        return DatePart(days[0], "day and month", self._language, self) if days else None

    def is_text(self, text: str) -> bool:
        text = text.replace("\n", " ")
        if len(text) > _LONGEST_TYPED:
            return False
        return text == self.written or not self.values.isdisjoint(self._readings(text))

    def is_span(self, span: Span) -> bool:
        return super().is_span(span) and not (self.slot.numeric and is_in_moment(span))

    def is_exact(self, span: Span) -> bool:
        return True

    def may_start_in(self, text: str) -> bool:
        if self.kind is Kind.BOOLEAN or self.written in text:
            return True
        if self.kind is Kind.TIME or self.slot.numeric:
            return bool(has_digit(text)) or (len(text) < 20 and self.is_text(text.strip()))
        days = {str(value.day) for value in self.values if isinstance(value, date)}
        return any(number.lstrip("0") in days or len(number) == 8 for number in _NUMBERS.findall(text))

    def stretches(self, text: str) -> list[Stretch]:
        # The 3 of "3 May" is no number.
        flat = _less_moments(text) if self.slot.numeric else text.replace("\n", " ")
        found: list[Stretch] = []
        for format in self.formats:
            position = 0
            for part in FINDERS[format](flat):
                # An end of "6 - 8 pm" is given with more than the text has.
                start = flat.find(part if part in flat[position:] else part.partition(" ")[0].split(":")[0], position)
                position = end = min(len(flat), max(start, 0) + len(part))
                unit = _UNIT.match(flat, end) if format == "Number" else None
                ends = (end, unit.end()) if unit else (end,)
                found += ((start, last) for last in ends if self.is_text(part + flat[end:last]) and start >= 0)
        if not found and (self.stated is None or self.kind is Kind.BOOLEAN):
            return super().stretches(text)
        return list(dict.fromkeys(found))

    def in_pieces(self, is_whole: Callable[[Sought], bool]) -> Iterator[Pieces]:
        for value in sorted(self.values, key=str)[:1]:
            if isinstance(value, datetime):
                day = Typed(value.date().isoformat(), self.slot, Kind.DATE, self._language)
                yield [day, Typed(value.time().isoformat(), self.slot, Kind.TIME, self._language)], (" ",)
            elif isinstance(value, date):
                year = DatePart(value, "year", self._language)
                yield [DatePart(value, "day and month", self._language), year], (" ", "", "/", ".")
                yield (
                    [DatePart(value, "day", self._language), DatePart(value, "month and year", self._language)],
                    (" ",),
                )
                yield [DatePart(value, "day", self._language), DatePart(value, "month", self._language), year], (" ",)
            elif isinstance(value, Decimal) and value == round(value, 2):
                pieces = [Sought(piece) for piece in f"{value:.2f}".split(".")]
                yield from [(pieces, (".",))] if all(map(is_whole, pieces)) else []


class DatePart(Sought):
    """What a page has of a date in one place, where it has the rest in another."""

    def __init__(self, day: date, part: str, language: str | None, whole: Sought | None = None) -> None:
        """With `whole`, all of the date will do too."""
        super().__init__(day.isoformat())
        self._whole = whole
        self.day, self.part, self._language = day, part, (language or "")[:2].lower() or None
        self.formats = ("Date",) if part == "day and month" else ()
        self.key += (part, bool(whole))
        self.pattern = _DATE_PARTS[part]

    def is_text(self, text: str) -> bool:
        text, day = text.replace("\n", " "), self.day
        said = words(text) if len(text) < _LONGEST_TYPED else ()
        if self.part == "day and month":
            if self._whole and self._whole.is_text(text):
                return True
            if DAY_IN_FIGURES(text) or re.fullmatch(r"\d\d?\.\d\d?\.?", text):
                return sorted(map(int, said)) == sorted((day.day, day.month))
            return bool(said) and _is_day_less_year(text, day, self._language)
        if self.part == "day":
            return is_bare_day(text) and day.day in map(int, filter(str.isdecimal, said))
        wanted = {"year": [str(day.year)], "month": [day.month], "month and year": [day.month, str(day.year)]}
        return [MONTHS.get(word, word) for word in said if word != "de"] == wanted[self.part]

    def is_exact(self, span: Span) -> bool:
        return True

    def may_start_in(self, text: str) -> bool:
        if self.part.startswith("day"):
            return str(self.day.day) in (number.lstrip("0") for number in _NUMBERS.findall(text))
        if self.part == "year":
            return str(self.day.year) in text
        return len(text) < 4 * _LONGEST_TYPED and any(MONTHS.get(word) == self.day.month for word in words(text))

    def stretches(self, text: str) -> list[Stretch]:
        flat = text.replace("\n", " ")
        parts = [
            *(found for format in self.formats for found in FINDERS[format](flat)),
            *re.findall(self.pattern, flat),
        ]
        return [(at, at + len(part)) for part in parts if self.is_text(part) for at in [flat.find(part)]]

    def in_pieces(self, is_whole: Callable[[Sought], bool]) -> Iterator[Pieces]:
        return iter(())


_DATE_PARTS = {
    "day and month": r"\b\d\d?[./]\d\d?\b\.?",
    "day": r"\b\d\d?\b",
    "month": r"[^\W\d]{3,}",
    "month and year": r"[^\W\d]{3,}\.?,? (?:de )?\d{4}",
    "year": r"\b\d{4}\b",
}


class Several(Sought):
    """The members of a collection. It is looked for by its first."""

    def __init__(self, members: Sequence[Sought], slot: Slot, index: Index) -> None:
        super().__init__(", ".join(member.written for member in members))
        self.members, self._slot, self._index = members, slot, index
        self.formats, self.key = members[0].formats, (*self.key, slot)

    def _parts(self, span: Span) -> Sequence[Span]:
        if isinstance(span, Link):
            return [span]
        texts = span.members or Members(self._slot, [span.text], self._index).of(span.text, span)
        return [Span(text) for text in dict.fromkeys(texts)]

    def is_text(self, text: str) -> bool:
        return self.members[0].is_text(text)

    def is_span(self, span: Span) -> bool:
        parts = self._parts(span) if span.text else ()
        is_given = all(any(_is_member(member, part) for part in parts) for member in self.members)
        return is_given and all(any(_is_member(member, part) for member in self.members) for part in parts)

    def is_given_by(self, facts: Sequence[Fact], exactly: bool = False) -> bool:
        is_given = all(any(map(member.is_read_as, facts)) for member in self.members)
        return is_given and all(any(member.is_read_as(fact) for member in self.members) for fact in facts)

    def is_in(self, span: Span) -> bool:
        return self.members[0].is_in(span)

    def is_exact(self, span: Span) -> bool:
        return all(any(member.is_exact(part) for member in self.members) for part in self._parts(span))

    def may_start_in(self, text: str) -> bool:
        return self.members[0].may_start_in(text)

    def stretches(self, text: str) -> list[Stretch]:
        """From its first member to its last, and the first alone."""
        found = [stretch for member in self.members for stretch in member.stretches(text)[:1]]
        first = self.members[0].stretches(text)
        return list(dict.fromkeys([(min(found)[0], max(found)[1]), *first])) if first else []

    def in_pieces(self, is_whole: Callable[[Sought], bool]) -> Iterator[Pieces]:
        return iter(())


def _is_member(member: Sought, part: Span) -> bool:
    return member.is_span(part) or (isinstance(member, Worded) and member.is_link(part.text))


def sought_for(
    written: str | Sequence[str], slot: Slot, index: Index, absolute: Callable[[str], str], language: str | None
) -> Sought:
    def one(text: str) -> Sought:
        is_worded = slot.kind is Kind.STRING
        return Worded(text, slot, index, absolute) if is_worded else Typed(text, slot, slot.kind, language)

    if not slot.many:
        return one(written if isinstance(written, str) else written[0])
    members = Members(slot, [written], index).of(written) if isinstance(written, str) else written
    return Several([one(text) for text in members or [str(written)]], slot, index)
