"""Whole dates inside longer text, each with the weekday that leads it."""

from typing import NamedTuple

from loader.values import words
from loader.values.cells import LATIN, same_length
from loader.values.dates import DAY_ENDING, read_moment
from loader.values.eras import COMMON, MARK, take_era
from loader.values.glossary import LETTER
from loader.values.regexes import either, lazy
from loader.values.spans import REACH, Span, Spans, apart_from, before, finder

_WEEKDAY_BEFORE = lazy(
    rf"(?<![\d{LATIN}])(?P<name>{either(words.WEEKDAYS)})(?:-feira)?(?P<mark>\.?,?)(?: -)?\s*"
    r"(?:(?:the|den|der|le|el|dia) )?\Z"
)
_LONGEST_ABBREVIATION = 4
_HAS_A_YEAR = lazy(r"\d{4}|年")
_OUR_YEAR = lazy(r"(?:19|20)\d\d")
_ERA_BEFORE = lazy(rf"{MARK} ?\Z")
_ERA_AFTER = lazy(rf" ?\(?{MARK}")


class Weekday(NamedTuple):
    start: int
    number: int  # Monday is 0
    is_abbreviated: bool


def is_date(text: str) -> bool:
    moment = None if text.isdecimal() else read_moment(text)
    return bool(moment and moment.days)


def find_dates(text: str) -> Spans:
    spans = _find_bare_dates(text)
    if _HAS_A_YEAR.search(text) and (others := _find_other_dates(text)):
        spans = sorted([*others, *apart_from(spans, others)])
    spans = [span for found in spans if (span := _with_era(text, *found))]
    return [(_start_with_weekday(text, start, end), end) for start, end in spans]


def dates_in(text: str) -> list[str]:
    """The text, if it is a date; else those that it has among other words."""
    return [text] if is_date(text) else [text[start:end] for start, end in find_dates(text)]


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


def _with_era(text: str, start: int, end: int) -> Span | None:
    """None where its era makes it no date."""
    lead = _ERA_BEFORE.search(same_length(before(text, start)))
    close = _ERA_AFTER.match(same_length(text[end : end + REACH]))
    if not (mark := lead or close):
        return start, end
    year, era = _OUR_YEAR.search(text, start, end), take_era(mark[1])[1]
    if year and era and (era is COMMON or int(year[0]) not in era.years):
        return start, end  # after a year of ours, "BC" is a province
    start, end = start - len(lead[0]) if lead else start, end + len(close[0]) if close else end
    return (start, end) if is_date(text[start:end]) and "(" not in mark[0] else None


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


def _other_forms() -> str:
    """Those of other languages and eras. Any word may be the month, since the reader has the last say."""
    word, short = rf"{LETTER}{{2,20}}\.?", rf"(?: ?(?:[rгр]|года|року|roku)(?!{LETTER})\.?)?"
    return "|".join(
        (
            rf"\d\d?\.? (?!{either(words.MONTHS)}\.?,? ){word}(?: \d\d?)?,? (?:del? |nam |[พค]\.ศ\. ?)?\d{{4}}{short}",
            r"\d{4} ?년 ?\d\d? ?월 ?\d\d? ?일",
            rf"\d{{4}}\. (?:gada \d\d?\. {word}|{word} \d\d?\.|\d\d?\. \d\d?\.)",
            r"(?:中華民國|[^\x00-\x7f]{2}) ?(?:\d{1,3}|元) ?年 ?\d\d? ?月 ?\d\d? ?日",
        )
    )


_find_bare_dates = finder(_forms, is_date)
_find_other_dates = finder(_other_forms, is_date)
