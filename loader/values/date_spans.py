"""Whole dates inside longer text, each with the weekday that leads it."""

from typing import NamedTuple

from loader.values import words
from loader.values.cells import LATIN, same_length
from loader.values.dates import DAY_ENDING, read_moment
from loader.values.regexes import either, lazy
from loader.values.spans import Spans, before, finder

_WEEKDAY_BEFORE = lazy(
    rf"(?<![\d{LATIN}])(?P<name>{either(words.WEEKDAYS)})(?:-feira)?(?P<mark>\.?,?)(?: -)?\s*"
    r"(?:(?:the|den|der|le|el|dia) )?\Z"
)
_LONGEST_ABBREVIATION = 4


class Weekday(NamedTuple):
    start: int
    number: int  # Monday is 0
    is_abbreviated: bool


def is_date(text: str) -> bool:
    moment = None if text.isdecimal() else read_moment(text)
    return bool(moment and moment.days)


def find_dates(text: str) -> Spans:
    return [(_start_with_weekday(text, start, end), end) for start, end in _find_bare_dates(text)]


def weekday_before(text: str, start: int) -> Weekday | None:
    """The weekday that leads up to this place."""
    lead = before(text, start)
    found = _WEEKDAY_BEFORE.search(same_length(lead))
    if found is None:
        return None
    is_abbreviated = len(found["name"]) <= _LONGEST_ABBREVIATION
    if is_abbreviated and lead[found.start()].islower() and not found["mark"]:
        return None  # "sat", "so" and "do" are plain words too
    return Weekday(start - len(lead) + found.start(), words.WEEKDAYS[found["name"]], is_abbreviated)


def _start_with_weekday(text: str, start: int, end: int) -> int:
    weekday = weekday_before(text, start)
    moment = weekday and read_moment(text[weekday.start : end])
    if not weekday or not moment:
        return start
    # In "The Sun, 9 March 2027", which is a Tuesday, the short word is a name.
    agrees = any(day.weekday() == weekday.number for day in moment.days.values())
    return weekday.start if agrees or not weekday.is_abbreviated else start


def _forms() -> str:
    month, day, gap = rf"{either(words.MONTHS)}\.?", rf"\d\d?{DAY_ENDING}?", r"(?: del? | (?:day )?of |[-/., ]{1,2})"
    return "|".join(
        (
            r"\d{4}[-/.]\d\d?[-/.]\d\d?(?:t\d\d:\d\d(?::\d\d)?z?)?",
            r"\d\d?[-/.]\d\d?[-/.]\d{4}",
            r"\d\d?/\d\d?/\d\d",
            r"\d\d\.\d\d\.\d\d",
            r"(?<![a-z\d]-)(?:\d\d-\d\d|[0-3]?\d-[0-3]?\d)-\d\d(?!-[a-z\d])",  # not a part of "CV-03-09-27"
            r"\d{4} ?年 ?\d\d? ?月 ?\d\d? ?[日号]?",
            rf"(?<!\d-)(?<!\d - ){day}{gap}{month}{gap}\d{{4}}",
            rf"\d\d?-{month}-\d\d",
            rf"{month}(?:\s|(?<=\.)){day}(?: ?,\s?|\s)\d{{4}}",
        )
    )


_find_bare_dates = finder(_forms, is_date)
