"""The two ends of a range, each as a text that reads on its own: "7–11 October 2008" opens on "7 October 2008"."""

from functools import lru_cache
from typing import NamedTuple

from loader.text import has_digit
from loader.values import words
from loader.values.amounts import read_amount, take_scale
from loader.values.cells import LATIN, LONGEST_VALUE, same_length, tidy
from loader.values.date_spans import is_date
from loader.values.dates import read_moment
from loader.values.partial_dates import is_partial_date
from loader.values.readers import fits
from loader.values.regexes import either, lazy
from loader.values.time_mentions import find_times
from loader.values.time_spans import find_time_spans
from loader.values.types import Kind

_TO = either(words.TO | {"à", "..", "...", "…"})
_JOINT = lazy(rf" ?(?<![{LATIN}]){_TO}(?![{LATIN}]) ?|(?<=[{LATIN}])-")
_AND = lazy(rf" {either(words.AND)} ")
_BETWEEN = lazy(rf"{either(words.BETWEEN)} ")
_FROM = lazy(rf"{either(words.FROM)}:? ")
_UP_TO = lazy(rf"{either(words.UP_TO)}:? ")
_ONWARDS = lazy(rf" ?(?:\+|-|(?:{_TO} ?)?(?<![{LATIN}]){either(words.ONWARDS)})\Z")
_DRESSED = lazy(r"(?P<sign>[-+]?)(?P<before>[^\d+-]*)[-+]?(?P<digits>\d[\d.,' /]*(?<=\d))(?P<after>.*)")
_TOKEN = lazy(r"\d+[年月日]?(?:st|nd|rd|th)?|[^\W\d]+")
_PLAIN = lazy(r"[\d,:/]+(?:\.\d+)*|\d{4}-\d\d-\d\d(?:[ T][\d:]+Z?)?")  # spares most cells the work
_YEAR = lazy(r"(?<!\d)\d{4}(?!\d)")


class Ends(NamedTuple):
    """One is empty where the range is open."""

    low: str
    high: str


@lru_cache(maxsize=1 << 12)
def ends_of(text: str, kind: Kind) -> Ends | None:
    """None where the text is one value of the kind, or is no range of such values."""
    if (
        len(text) > LONGEST_VALUE
        or _PLAIN.fullmatch(text)
        or kind in (Kind.STRING, Kind.BOOLEAN)
        or not has_digit(text)
        or _is_one(text, kind)
    ):
        return None
    text = " ".join(tidy(text).split())
    if text.startswith("-"):
        text = text.replace("--", " - -")
    if kind in (Kind.TIME, Kind.TIMESTAMP) and (ends := _of_one_day(text, kind)):
        return ends
    folded = same_length(text)
    between = _BETWEEN.match(folded)
    lead = between or _FROM.match(folded)
    start = lead.end() if lead else 0
    for joint in (_AND if between else _JOINT).finditer(folded, start + 1):
        first, second = text[start : joint.start()], text[joint.end() :]
        ends = _of_days(first, second) if kind is Kind.DATE else _of_figures(first, second)
        if ends and all(_is_one(end, kind) for end in ends):
            return ends
    return None if between else _open_range(text, folded, start, kind)


def _is_one(text: str, kind: Kind) -> bool:
    if kind in (Kind.DATE, Kind.TIME, Kind.TIMESTAMP):
        lacks_year = kind is not Kind.TIME and is_partial_date(text)
        return fits(text, kind) or (lacks_year and (kind is Kind.DATE or bool(find_times(text))))
    return fits(text, Kind.DECIMAL)


def _open_range(text: str, folded: str, start: int, kind: Kind) -> Ends | None:
    if up_to := _UP_TO.match(folded):
        ends = Ends("", text[up_to.end() :])
    elif onwards := _ONWARDS.search(folded):
        ends = Ends(text[start : onwards.start()], "")
    elif start:
        ends = Ends(text[start:], "")
    else:
        return None
    return ends if _is_one(ends.low or ends.high, kind) else None


def _of_one_day(text: str, kind: Kind) -> Ends | None:
    """A span of times, with the date beside it where that is wanted."""
    spans = find_time_spans(text)
    if len(spans) != 1:
        return None
    start, end, first, second = spans[0]
    if kind is Kind.TIME:
        return Ends(first, second)
    head, tail = " ".join(word for word in text[:start].split() if word.lower() not in words.FROM), text[end:]
    ends = Ends(f"{head} {first}{tail}".strip(), f"{head} {second}{tail}".strip())
    return ends if all(_is_one(one, kind) for one in ends) else None


def _of_figures(first: str, second: str) -> Ends | None:
    """A currency before the first is the second's too, and a unit or a scale after the second is the first's."""
    low, high = _DRESSED.fullmatch(first), _DRESSED.fullmatch(second)
    opening, closing = read_amount(first), read_amount(second)
    if not (low and high and opening and closing):
        return Ends(first, second)
    if opening.currency and not closing.currency and not high["before"]:
        second = f"{high['sign']}{low['before']}{second.removeprefix(high['sign'])}"
    if low["after"]:
        is_scale_alone = bool(opening.scale or opening.suffix.lower() in words.SHORT_SCALES) and not opening.currency
        return Ends(f"{first} {closing.currency}" if is_scale_alone and closing.currency else first, second)
    is_scaled = closing.scale or closing.suffix in words.SCALE_LETTERS or take_scale(high["after"].strip())[0]
    if is_scaled and opening.numeral.under(".") > closing.numeral.under("."):
        # "$800 - $1.2k" starts at 800, but "800 - 1.2 million" may start at 800,000.
        return Ends(first, second) if low["before"] and high["before"] else None
    return Ends(first + high["after"], second)


def _of_days(first: str, second: str) -> Ends | None:
    """The first takes what it lacks from the end of the second, and the second from the start of the first."""
    tails = [second[token.end() :] for token in _TOKEN.finditer(second)][::-1]
    heads = [first[: token.start()] for token in _TOKEN.finditer(first)]
    openings = [first, *(first.rstrip(".") + tail for tail in tails if tail)]
    closings = [head + second for head in heads]
    if not (is_date(second) or _YEAR.search(f"{first} {second}")):
        openings, closings = (list(filter(is_partial_date, texts)) for texts in (openings, closings))
        return Ends(openings[0], closings[0]) if openings and closings and not is_date(first) else None
    low, high = _first_date(openings), _first_date(closings)
    if is_date(first) and is_partial_date(second) and (year := _YEAR.search(first)):
        high = high or f"{second} {year[0]}"  # "5 March 2027 - 9 April"
    if not (low and high):
        return None
    # In "28 December - 3 January 2027" the year turns.
    if low != first and _is_later(low, high):
        return Ends(_years_on(low, -1), high)
    return Ends(low, _years_on(high, 1) if high != second and _is_later(low, high) else high)


def _years_on(text: str, years: int) -> str:
    return _YEAR.sub(lambda year: str(int(year[0]) + years), text)


def _first_date(texts: list[str]) -> str:
    return next(filter(is_date, texts), "")


def _is_later(one: str, other: str) -> bool:
    """By its month, and in whatever order their figures are taken."""
    first, second = read_moment(one), read_moment(other)
    if first is None or second is None:
        return False
    orders = first.days.keys() & second.days.keys()
    return bool(orders) and all(first.days[order].month > second.days[order].month for order in orders)
