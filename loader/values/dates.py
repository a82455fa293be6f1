"""A cell's text as a date, a time, or both."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from loader.text import fold
from loader.values import words, world
from loader.values.cells import LONGEST_VALUE, hedges, tidy
from loader.values.eras import Era, take_era
from loader.values.regexes import either, lazy
from loader.values.times import TIME, Clock, clock_of, read_clock, with_digits, with_noon_in_figures
from loader.values.types import Refused

# With no clock to ask and no full year to follow, 49 is 2049 and 50 is 1950.
PIVOT_YEARS = range(1950, 2050)

CHINESE_WEEKDAY = f"(?:星期|周|週|礼拜)([{''.join(words.CHINESE_WEEKDAYS)}])"
DAY_ENDING = r"(?:st|nd|rd|th|er|ro|\.?[o°º])"

_TIME = lazy(rf"(?:(?<![a-z]){either(words.TIME_LEAD_INS)} |(?<=\d)t)?(?<![\d.+]){TIME}")
# Spares most text the work: a date has two numbers, and a time with one has a word after it.
_LIKELY = lazy(r"\d\D+\d|\d{8}|\d ?(?:[hu]|[ap][. m]|d[aeu] |o'|mo|ab|na)|noon|[年点點时時午]", re.I)
_BRACKETS = lazy(r"\(([^()]*)\)")
_NOISE = lazy(rf"{CHINESE_WEEKDAY}|(?<=\d){DAY_ENDING}(?![a-z])")
_WORD = lazy(r"([^\W\d_年月日号號]+)\.?")
# Scandinavians write "5/12 2027" and "5/12-2027".
_NUMERIC = lazy(r"(\d{1,4}) ?([-/. ]) ?(\d\d?)(?: ?\2 ?|(?:(?<=/\d)|(?<=/\d\d))[- ](?=\d{4}))(\d{1,4})")
_KOREAN = lazy(r"(?<=\d) ?([년월일])")
_LONG_YEAR = lazy(r"\d{4}")
_IN_FIGURES = lazy(r"\d([-/.])\d\d?\1\d")
_YEAR_FIRST = lazy(r"(\d{1,4}) ?年 ?(\d\d?) ?月 ?(\d\d?) ?[日号號]?|(19\d\d|20\d\d)(\d\d)(\d\d)")
# The month's name has become its number between < and >.
_GAP = r"[-/., ]{0,3}"
_NAMED = tuple(
    lazy(form.replace("MONTH", r"<(?P<month>\d+)>").replace("DAY", r"(?P<day>\d\d?)"))
    for form in (
        rf"DAY{_GAP}MONTH{_GAP}(?P<year>\d{{3,4}})",
        r"DAY\.?(?P<gap>[-/ ]?)MONTH(?P=gap)'?(?P<year>\d\d)",
        r"MONTH[-/ ]?DAY(?:[-/.,] ?| ,? ?)(?P<year>\d{3,4})",
        # Not "Oct 7-11", which is a range.
        r"MONTH(?P<gap>[-/])DAY(?P=gap)(?P<year>\d\d)",
        r"MONTH DAY,? '(?P<year>\d\d)",
        rf"(?P<year>\d{{4}})[-/., ]{{0,6}}MONTH{_GAP}DAY",
        r"(?P<year>\d{4})[-/., ]{1,6}DAY[-. ]{1,2}MONTH",
    )
)
# The commonest forms, which take short cuts.
_ISO_DAY = lazy(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_DAY_FIRST = lazy(r"([0-9]{1,2})(?: de |\.? |-)([A-Za-z]{3,10})(?: de |\.?,? |-)([0-9]{4})")
_MONTH_FIRST = lazy(r"([A-Za-z]{3,10})\.? ([0-9]{1,2}),? ([0-9]{4})")
FIGURES = lazy(r"([0-9]{1,2})([-/.])([0-9]{1,2})\2([0-9]{4})")


class Moment(NamedTuple):
    """`days` has the date under each order of day, month and year that gives one, or under "" where none is needed."""

    days: Mapping[str, date]
    clock: Clock | None = None


class Figures(NamedTuple):
    year: str  # as written, since its length matters
    month: int
    day: int


class Written(NamedTuple):
    """A date and a time as a text has them. `orders` is keyed as `Moment.days` is, and may have days that are none."""

    orders: Mapping[str, Figures]
    clock: Clock | None = None
    weekday: int | None = None
    named: bool = False  # the month is a word
    era: Era | None = None
    remarked_era: Era | None = None  # in brackets, where "BE" may as well be Belgium


def written_day(text: str) -> date | None:
    """A short cut for "2027-03-05", "5 March 2027" and "Mar 5, 2027". None says nothing of the text."""
    if _ISO_DAY.fullmatch(text):
        with suppress(ValueError):
            return date.fromisoformat(text)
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
def read_moment(text: str) -> Moment | None:
    """As a text reads with nothing around it. None where it is not one whole date or time."""
    if day := written_day(text):
        return Moment({"": day})
    written = _parse(text)
    if written is None:
        return None
    days = on_weekday(_usual_days(written), written.weekday)
    return Moment(days, written.clock) if days or not written.orders else None


def _parse(text: str) -> Written | None:
    if len(text) > LONGEST_VALUE or not (_LIKELY.search(text) or fold(text) in words.NAMED_HOURS):
        return None
    text = with_digits(" ".join(fold(tidy(text)).split()))
    text = text if text.isascii() else _KOREAN.sub(lambda found: words.COUNTED_PARTS[found[1]], text)
    written = _parse_folded(text)
    if written or not _LONG_YEAR.search(text):
        return written
    # Of "listopada", which is October in Croatian and November in Polish, the day is a date but its month is not known.
    found = [one for one in map(_parse_folded, world.date_translations(text)) if one and one.named]
    readings = dict.fromkeys(one.orders[""] for one in found)
    if len(readings) > 1:
        return found[0]._replace(orders={f"month {figures.month}": figures for figures in readings})
    return found[0] if found else None


parse_moment = lru_cache(maxsize=1 << 14)(_parse)


def usual_day(figures: Figures, era: Era | None = None) -> date | Refused | None:
    """In the common calendar unless an era is given. None where there is no such day."""
    year, is_short = int(figures.year), len(figures.year) == 2
    if era and is_short and year not in era.years:
        days = (era.day(full, *figures[1:]) for full in era.years[(year - era.years.start) % 100 :: 100])
        return next((day for day in days if not isinstance(day, date) or day.year in PIVOT_YEARS), None)
    if era:
        return era.day(year, *figures[1:])
    if not is_short and len(figures.year) != 4:
        return None
    try:
        return date(PIVOT_YEARS[(year - PIVOT_YEARS.start) % 100] if is_short else year, *figures[1:])
    except ValueError:
        return None


def on_weekday(days: Mapping[str, date], weekday: int | None) -> Mapping[str, date]:
    """A weekday that suits no reading is a slip, and tells nothing."""
    return {order: day for order, day in days.items() if day.weekday() == weekday} or days


def named_weekday(text: str) -> int | None:
    """The day of the week that a text names, if it names one alone."""
    named = {words.WEEKDAYS[word] for word in _WORD.findall(text) if word in words.WEEKDAYS}
    named.update(words.CHINESE_WEEKDAYS[day] for day in re.findall(CHINESE_WEEKDAY, text))
    return named.pop() if len(named) == 1 else None


def _usual_days(written: Written) -> dict[str, date]:
    days = {order: usual_day(figures, written.era) for order, figures in written.orders.items()}
    return {order: day for order, day in days.items() if isinstance(day, date)}


def _parse_folded(text: str) -> Written | None:
    if clock := read_clock(text):
        return Written({}, clock)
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
        return None if timed and timed["sign"] else Written({}, clock)
    written = _read_date(outside or "".join(remarks[:1]))
    if written is None:
        return None
    others = [day for other in map(_read_date, remarks) if other for day in _usual_days(other).values()]
    if others and not set(others) <= set(_usual_days(written).values()):
        return None
    short_remarks = [remark for remark in remarks if " " not in remark]
    weekday = named_weekday(" ".join([outside, *short_remarks]))
    remarked = take_era(" ".join(short_remarks))[1] if remarks else None
    return Written(written.orders, clock, weekday, written.named, written.era, remarked)


def _read_date(text: str) -> Written | None:
    if written := _read_figures(text):
        return written
    bare, era = take_era(text)
    # An era that opens a date is followed by its year: 令和8.5.25.
    written = _read_figures(bare, year_leads=not text[:1].isdecimal() and not bare[-3:].isdecimal()) if era else None
    return written._replace(era=era) if written else None


def _read_figures(text: str, *, year_leads: bool = False) -> Written | None:
    text = _without_words(_NOISE.sub("", text))
    if found := _NUMERIC.fullmatch(text):
        first, mark, second, third = found.groups()
        if len(first) > 2 or year_leads:
            return _written({"": (first, second, third)})
        if mark == " " and len(third) != 4:
            return None
        orders = {"DMY": (third, second, first), "MDY": (third, first, second)}
        return _written(orders | {"YMD": (first, second, third)} if len(third) == 2 else orders)
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = filter(None, found.groups())
        return _written({"": (year, month, day)})
    for form in _NAMED:
        if found := form.fullmatch(text):
            return _written({"": (found["year"], found["month"], found["day"])}, named=True)
    return None


def _without_words(text: str) -> str:
    """Drops weekdays and small words, and puts <3> for March."""
    months, weekdays = words.MONTHS, words.WEEKDAYS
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


def _written(readings: Mapping[str, tuple[str, str, str]], *, named: bool = False) -> Written | None:
    orders = {
        order: Figures(year, int(month), int(day))
        for order, (year, month, day) in readings.items()
        if len(day) <= 2 and 1 <= int(month) <= 12 and 1 <= int(day) <= 32
    }
    return Written(orders, named=named) if orders else None
