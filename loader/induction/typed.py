"""An example's number, date or time, which its page may write in any way that reads as that value, or in parts."""

import re
from collections.abc import Callable, Iterator
from datetime import date, datetime, time
from decimal import Decimal, InvalidOperation
from functools import lru_cache

from loader.annotate.calendars import is_bare_day
from loader.annotate.readable import DAY_IN_FIGURES
from loader.annotate.slots import Slot
from loader.induction.sought import LONGEST_VALUE, Pieces, Sought, Stretch
from loader.objects import Fact
from loader.page.span import Span, TextSpan
from loader.text import has_digit, words
from loader.values import Kind, Parsed, Scalar, Setting, ValueType, column_reader, fits
from loader.values.partial_dates import read_partial_date
from loader.values.words import MONTHS
from loader.wrappers.cleaning import FINDERS

_LOCALES = ("en_US", "de_DE")  # between them they have both decimal marks and both orders of day and month
_FORMATS = {Kind.DATE: ("Date",), Kind.TIME: ("Time",), Kind.TIMESTAMP: ("Timestamp",), Kind.BOOLEAN: ()}
_SHORT_MOMENT = 4  # characters. "10 h" may be a length of time
_NUMBERS = re.compile(r"\d+")
_UNIT = re.compile(r" ?[^\s\d,;|()/]+")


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
        self._stretches: dict[str, list[Stretch]] = {}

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
        if len(text) > LONGEST_VALUE:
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
        """Each figure of a list leads to the text of the whole list, which is searched only once."""
        if text not in self._stretches:
            self._stretches[text] = self._search(text)
        return self._stretches[text]

    def _search(self, text: str) -> list[Stretch]:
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
                for parts, joiners in _DATE_PIECES:
                    yield [DatePart(value, part, self._language) for part in parts], joiners
            elif isinstance(value, Decimal) and value == round(value, 2):
                pieces = [Sought(piece) for piece in f"{value:.2f}".split(".")]
                if all(map(is_whole, pieces)):
                    yield pieces, (".",)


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
        said = words(text) if len(text) < LONGEST_VALUE else ()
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
        return len(text) < 4 * LONGEST_VALUE and any(MONTHS.get(word) == self.day.month for word in words(text))

    def stretches(self, text: str) -> list[Stretch]:
        flat = text.replace("\n", " ")
        parts = [
            *(found for format in self.formats for found in FINDERS[format](flat)),
            *re.findall(self.pattern, flat),
        ]
        return [(at, at + len(part)) for part in parts if self.is_text(part) for at in [flat.find(part)]]

    def in_pieces(self, is_whole: Callable[[Sought], bool]) -> Iterator[Pieces]:
        return iter(())


# The parts that a page may have a date in, with what joins them to a text that reads.
_DATE_PIECES = (
    (("day and month", "year"), (" ", "", "/", ".")),
    (("day", "month and year"), (" ",)),
    (("day", "month", "year"), (" ",)),
)
_DATE_PARTS = {
    "day and month": r"\b\d\d?[./]\d\d?\b\.?",
    "day": r"\b\d\d?\b",
    "month": r"[^\W\d]{3,}",
    "month and year": r"[^\W\d]{3,}\.?,? (?:de )?\d{4}",
    "year": r"\b\d{4}\b",
}
