"""A cell's text as a date, a time, or both."""

import re
from collections.abc import Mapping
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from loader.text import fold
from loader.values import words
from loader.values.cells import LONGEST_VALUE, hedges, tidy
from loader.values.regexes import either, lazy
from loader.values.times import TIME, Clock, clock_of, read_clock, with_digits, with_noon_in_figures

# With no clock to ask, 49 is 2049 and 50 is 1950.
_PIVOT = 50

CHINESE_WEEKDAY = f"(?:星期|周|週|礼拜)([{''.join(words.CHINESE_WEEKDAYS)}])"
DAY_ENDING = r"(?:st|nd|rd|th|er|ro|\.?[o°º])"

_TIME = lazy(rf"(?:(?<![a-z]){either(words.TIME_LEAD_INS)} |(?<=\d)t)?(?<![\d.+]){TIME}")
# Spares most text the work: a date has two numbers, and a time with one has a word after it.
_LIKELY = lazy(r"\d\D+\d|\d{8}|\d ?(?:[hu]|[ap][. m]|d[aeu] |o'|mo|ab|na)|noon|[年点點时時午]", re.I)
_BRACKETS = lazy(r"\(([^()]*)\)")
_NOISE = lazy(rf"{CHINESE_WEEKDAY}|(?<=\d){DAY_ENDING}(?![a-z])")
_WORD = lazy(r"([^\W\d_年月日号號]+)\.?")
_NUMERIC = lazy(r"(\d{1,4}) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{1,4})")
_IN_FIGURES = lazy(r"\d([-/.])\d\d?\1\d")
_YEAR_FIRST = lazy(r"(\d{4}|\d\d) ?年 ?(\d\d?) ?月 ?(\d\d?) ?[日号號]?|(19\d\d|20\d\d)(\d\d)(\d\d)")
# The month's name has become its number between < and >.
_GAP = r"[-/., ]{0,3}"
_NAMED = tuple(
    lazy(form.replace("MONTH", r"<(?P<month>\d+)>").replace("DAY", r"(?P<day>\d\d?)"))
    for form in (
        rf"DAY{_GAP}MONTH{_GAP}(?P<year>\d{{4}})",
        r"DAY\.?(?P<gap>[-/ ]?)MONTH(?P=gap)'?(?P<year>\d\d)",
        r"MONTH[-/ ]?DAY(?:[-/.,] ?| ,? ?)(?P<year>\d{4})",
        # Not "Oct 7-11", which is a range.
        r"MONTH(?P<gap>[-/])DAY(?P=gap)(?P<year>\d\d)",
        r"MONTH DAY,? '(?P<year>\d\d)",
        rf"(?P<year>\d{{4}}){_GAP}MONTH{_GAP}DAY",
    )
)
# The commonest forms, which take short cuts.
_DAY_FIRST = lazy(r"([0-9]{1,2})(?: de |\.? |-)([A-Za-z]{3,10})(?: de |\.?,? |-)([0-9]{4})")
_MONTH_FIRST = lazy(r"([A-Za-z]{3,10})\.? ([0-9]{1,2}),? ([0-9]{4})")
FIGURES = lazy(r"([0-9]{1,2})([-/.])([0-9]{1,2})\2([0-9]{4})")


class Moment(NamedTuple):
    """`days` has the date under each order of day, month and year that gives one, or under "" where none is needed."""

    days: Mapping[str, date]
    clock: Clock | None = None


def written_day(text: str) -> date | None:
    """A short cut for "5 March 2027" and "Mar 5, 2027". None says nothing of the text."""
    if found := _DAY_FIRST.fullmatch(text):
        day, month, year = found.groups()
    elif found := _MONTH_FIRST.fullmatch(text):
        month, day, year = found.groups()
    else:
        return None
    try:
        return date(int(year), words.MONTHS[month.lower()], int(day))
    except (KeyError, ValueError):
        return None


@lru_cache(maxsize=1 << 14)
def read_moment(text: str, language: str | None = None) -> Moment | None:
    """None where the text is not one whole date or time. `language` adds its own names of months and days."""
    if day := written_day(text):
        return Moment({"": day})
    if len(text) > LONGEST_VALUE or not (_LIKELY.search(text) or fold(text) in words.NAMED_HOURS):
        return None
    text = with_digits(" ".join(fold(tidy(text)).split()))
    if clock := read_clock(text):
        return Moment({}, clock)
    if " out of " in text:
        return None  # a rank, though "out" is October in Portuguese
    text = with_noon_in_figures(text).replace(" day of ", " of ")
    if timed := _TIME.search(text):
        clock = clock_of(timed)
        # "5 March 2027 10:00-12:00" is a range.
        if clock is None or (timed["sign"] == "-" and not (timed["second"] or "t" in timed[0].removeprefix("at"))):
            return None
        text = f"{text[: timed.start()]} {text[timed.end() :]}"
    remarks = _BRACKETS.findall(text)
    if any(map(hedges, remarks)):
        return None
    outside = _BRACKETS.sub(" ", text).strip(" ,-|")
    if not timed and text.endswith("-"):
        return None  # an open range
    if clock and not outside:
        return None if timed and timed["sign"] else Moment({}, clock)
    days = _read_days(outside or "".join(remarks[:1]), language)
    others = (day for remark in remarks for day in _read_days(remark, language).values())
    if not days or not all(day in days.values() for day in others):
        return None
    if len(days) > 1:
        # A weekday that suits no reading is a slip, and tells nothing.
        weekday = named_weekday(" ".join([outside, *(remark for remark in remarks if " " not in remark)]), language)
        days = {order: day for order, day in days.items() if day.weekday() == weekday} or days
    return Moment(days, clock)


def named_weekday(text: str, language: str | None) -> int | None:
    """The day of the week that a text names, if it names one alone."""
    names = calendar_names(language)[1]
    named = {names[word] for word in _WORD.findall(text) if word in names}
    named.update(words.CHINESE_WEEKDAYS[day] for day in re.findall(CHINESE_WEEKDAY, text))
    return named.pop() if len(named) == 1 else None


def _read_days(text: str, language: str | None) -> dict[str, date]:
    text = _without_words(_NOISE.sub("", text), language)
    if found := _NUMERIC.fullmatch(text):
        first, mark, second, third = found.groups()
        if len(first) == 4:
            return _valid({"": (first, second, third)})
        if mark == " " and len(third) != 4:
            return {}
        orders = {"DMY": (third, second, first), "MDY": (third, first, second)}
        return _valid(orders | {"YMD": (first, second, third)} if len(third) == 2 else orders)
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = filter(None, found.groups())
        return _valid({"": (year, month, day)})
    for form in _NAMED:
        if found := form.fullmatch(text):
            return _valid({"": (found["year"], found["month"], found["day"])})
    return {}


def _without_words(text: str, language: str | None) -> str:
    """Drops weekdays and small words, and puts <3> for March."""
    months, weekdays = calendar_names(language)
    # "mar" is a Tuesday only where another word or a figure is the month.
    spare = sum(word in months for word in _WORD.findall(text)) - (not _IN_FIGURES.search(text))

    def replace(found: re.Match[str]) -> str:
        nonlocal spare
        word = found[1]
        if word in months and not (spare > 0 and word in weekdays):
            return f"<{months[word]}>"
        spare -= word in months
        return "" if word in weekdays or word in words.DATE_FILLERS else found[0]

    return "" if "<" in text or ">" in text else " ".join(_WORD.sub(replace, text).split()).strip(" ,.-")


@cache
def calendar_names(language: str | None) -> tuple[Mapping[str, int], Mapping[str, int]]:
    """The numbers of months and of weekdays, by name."""
    if language is None:
        return words.MONTHS, words.WEEKDAYS
    from babel import Locale

    locale = Locale(language)

    def listed(names: Mapping[str, Mapping[str, Mapping[int, str]]]) -> dict[str, int]:
        tables = (names[use][width] for use in ("format", "stand-alone") for width in ("wide", "abbreviated"))
        return {fold(name).rstrip("."): number for table in tables for number, name in table.items()}

    return words.MONTHS | listed(locale.months), words.WEEKDAYS | listed(locale.days)


def _valid(readings: Mapping[str, tuple[str, str, str]]) -> dict[str, date]:
    days = {}
    for order, (year, month, day) in readings.items():
        if len(year) not in (2, 4) or len(day) > 2:
            continue
        century = 0 if len(year) == 4 else 2000 if int(year) < _PIVOT else 1900
        try:
            days[order] = date(century + int(year), int(month), int(day))
        except ValueError:
            continue
    return days
