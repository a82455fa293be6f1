"""Dates that lack their year: "Tuesday, March 9".

Such a date is read by writing a year into it, so that it may have all that a whole date has around it, such as a time.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from loader.text import has_digit
from loader.values import words
from loader.values.cells import LATIN, LONGEST_VALUE, same_length
from loader.values.date_spans import find_dates, weekday_before
from loader.values.dates import CHINESE_WEEKDAY, DAY_ENDING, Written, named_weekday, parse_moment, read_moment
from loader.values.regexes import either, lazy
from loader.values.spans import END, START, Span, Spans, apart_from, before
from loader.values.time_spans import starts_with_time
from loader.values.types import Refused, refuse

_LEAP_YEAR = 2000  # every day of the calendar is in it
_DAY = rf"\d\d?{DAY_ENDING}?"
_TO = either(words.TO)
_JOINT = rf" ?(?:{_TO}|{either(words.AND)}|/) ?"
_RANGE = lazy(rf"\.? ?{_TO} ?")
# "7-11 October"; and "October 7-11", "March 9, 16 and 23" or "9 March 27".
_DAY_BEFORE = lazy(rf"{START}{_DAY}\.?{_JOINT}\Z")
_FIGURES_AFTER = lazy(rf"(?:\.?{_JOINT}|\.?,? ?'?| del? )(?=(?:\d\d?|\d{{4}})(?!\d))")
_WEEKDAY_AFTER = lazy(rf" ?\((?:{either(words.WEEKDAYS)}\.?|{CHINESE_WEEKDAY})\)| ?{CHINESE_WEEKDAY}")
_MONTH = either(words.MONTHS)
_DAY_AND_MONTH = lazy(
    rf"{START}(?:{_DAY}(?P<gap> de | of |\.? |[-./])(?P<month_last>{_MONTH})"
    rf"|(?P<month_first>{_MONTH})(?:\.? |\.){_DAY}"
    rf"|(?P<figures>\d\d?/\d\d?|\d\d?\.\d\d?\.)){END}"
    rf"|(?<![\d{LATIN}年])(?P<chinese>\d\d? ?月 ?\d\d? ?[日号號])"
)


class PartialDate(NamedTuple):
    head: str  # the text before the place of the year
    tail: str
    weekday: int | None

    def in_year(self, year: int) -> Written | None:
        """None where that year lacks the day, or has it on another weekday."""
        text = f"{self.head}{year}{self.tail}"
        written, moment = parse_moment(text), read_moment(text)
        if written is None or moment is None:
            return None
        orders = [order for order, day in moment.days.items() if self.weekday in (None, day.weekday())]
        return written._replace(orders={order: written.orders[order] for order in orders}) if orders else None

    def completed(self, years: Sequence[Sequence[int]]) -> Written | Refused:
        """`years` are those of each piece of context, nearest first. The nearest that has any decides."""
        stated = sorted(set(next(filter(None, years), ())))
        if not stated:
            return refuse("not a date", "it has no year, and no title gives one; a string attribute would keep it")
        listed = " or ".join(map(str, stated))
        moments = [moment for year in stated if (moment := self.in_year(year))]
        if not moments and self.weekday is not None:
            return refuse("wrong weekday", f"it has no year, and the day is not on that weekday in {listed}")
        if not moments:
            return refuse("not a date", f"it has no year, and there is no such day in {listed}")
        if len(moments) > 1 or (len(stated) > 1 and self.weekday is None):
            return refuse("ambiguous year", f"it may be in {listed}, and no weekday tells which")
        return moments[0]


def is_partial_date(text: str) -> bool:
    """Whether the whole text is a day and a month with no year, perhaps with a weekday and a time."""
    return read_partial_date(text) is not None


@lru_cache(maxsize=1 << 12)
def read_partial_date(text: str) -> PartialDate | None:
    if len(text) > LONGEST_VALUE or not has_digit(text):
        return None
    text = " ".join(text.split())
    folded = same_length(text)
    position = 0
    # In "mar. 9 mars" the first candidate is no date, and the second is.
    while found := _DAY_AND_MONTH.search(folded, position):
        position = found.start() + 1
        if found["figures"] and not weekday_before(text, found.start()):
            continue
        head, tail = _around_year(text, found)
        moment = read_moment(f"{head}{_LEAP_YEAR}{tail}")
        if moment and moment.days and not read_moment(text):
            weekday = named_weekday(f"{folded[: found.start()]} {folded[found.end() :]}")
            return PartialDate(head, tail, weekday)
    return None


def find_partial_dates(text: str) -> Spans:
    """Each with its weekday. No part of a whole date is one, nor is an end of a range."""
    if not has_digit(text):
        return []
    folded = same_length(text)
    candidates = list(_DAY_AND_MONTH.finditer(folded))
    if not candidates:
        return []
    dates = find_dates(text)
    partial = {found: span for found in candidates if (span := _span_of_date(text, found))}
    every_date = sorted([*partial.values(), *dates])
    starts = {start for start, _ in every_date}
    alone = []
    for found, (start, end) in partial.items():
        follows_a_day = found["month_last"] and _DAY_BEFORE.search(before(folded, start))
        if not follows_a_day and not _has_figures_after(folded, found.end(), starts):
            alone.append((start, end))
    return apart_from(alone, [*dates, *_ranges(folded, every_date)])


def _around_year(text: str, found: re.Match[str]) -> tuple[str, str]:
    """The text, parted where its year would stand."""
    if found["chinese"]:
        return text[: found.start()], "年" + text[found.start() :]
    mark = " " if not found["figures"] else "/" if "/" in found[0] else ""
    return text[: found.end()] + mark, text[found.end() :].removeprefix(".")


def _span_of_date(text: str, found: re.Match[str]) -> Span | None:
    """With its weekday. None where the words are likelier prose: "you may 5 times", "3 out of 4"."""
    weekday = weekday_before(text, found.start())
    group = "month_last" if found["month_last"] else "month_first"
    month, written = found[group], text[found.start(group) : found.end(group)]
    is_plain_word = month in words.MONTHS_IN_CONTEXT or (month in words.MONTHS_IN_CAPITALS and written.islower())
    if is_plain_word and not weekday and found["gap"] != " de ":
        return None
    trailing = _WEEKDAY_AFTER.match(found.string, found.end())
    start, end = weekday.start if weekday else found.start(), trailing.end() if trailing else found.end()
    return (start, end) if is_partial_date(text[start:end]) else None


def _has_figures_after(folded: str, end: int, starts_of_dates: set[int]) -> bool:
    """Whether another day, or a year, is joined to it. A time or the next date may follow."""
    after = _FIGURES_AFTER.match(folded, end)
    return after is not None and after.end() not in starts_of_dates and not starts_with_time(folded, after.end())


def _ranges(folded: str, dates: Spans) -> Spans:
    """Each pair such as "March 9 to March 11"."""
    return [(first[0], last[1]) for first, last in pairwise(dates) if _RANGE.fullmatch(folded, first[1], last[0])]
