"""Spans of times inside longer text: "5:30 - 7:00 pm". One end may take its half of the day from the other."""

import re
from datetime import time

from loader.values import words
from loader.values.cells import LATIN, same_length
from loader.values.dates import read_moment
from loader.values.regexes import either, lazy
from loader.values.spans import END, START, before
from loader.values.times import HALF, HOUR_WORD, NOON, Clock

TimeSpan = tuple[int, int, str, str]

_END_OF_SPAN = (
    rf"{NOON}|{either(words.NAMED_HOURS)}"
    rf"|\d\d?(?:[:.]\d\d(?::\d\d)?| ?h ?\d\d)?(?: ?{HOUR_WORD})?(?: ?{HALF})?"
)
_SPAN = lazy(rf"{START}(?P<first>{_END_OF_SPAN}) ?{either(words.TO)} ?(?P<second>{_END_OF_SPAN}){END}")
_ONE_END = lazy(rf"(?:{_END_OF_SPAN}){END}")
_NUMBER = lazy(r"(\d\d?)(?:\.(\d\d))?")  # it is a time only where something else shows that
_HOURS_LONG = lazy(r"\d+ ?h[a-z]*\.?", re.I)
# What makes a day, or the number of a thing, of the figure that follows: "March 9 - 6 pm", "Room 4 - 6 pm".
_OWNS_NUMBER = lazy(
    rf"(?:(?<![{LATIN}])(?:(?<!\d )(?<!\d\. )(?<!de ){either(words.MONTHS)}|{either(words.NUMBERED)})\.?|#) ?\Z"
)
_STATED_HALF = lazy(rf"(?:{HALF}|{NOON}|{either(words.NAMED_HOURS)})\Z")


def find_time_spans(text: str) -> list[TimeSpan]:
    """Where each starts and ends, and its two times as texts that read on their own."""
    folded = same_length(text)
    spans = []
    position = 0
    while found := _SPAN.search(folded, position):
        first, second = text[slice(*found.span("first"))], text[slice(*found.span("second"))]
        is_other_number = first.isdecimal() and _OWNS_NUMBER.search(before(folded, found.start()))
        times = None if is_other_number else _on_their_own(first, second)
        if times:
            spans.append((found.start(), found.end(), *times))
        position = found.end() if times else found.end("first")
    return spans


def starts_with_time(folded: str, start: int) -> bool:
    """Whether a time, or a span of times, stands at this place."""
    span = _SPAN.match(folded, start)
    if span and _on_their_own(span["first"], span["second"]):
        return True
    found = _ONE_END.match(folded, start)
    return found is not None and not found[0].isdecimal() and _clock(found[0]) is not None


def may_be_length(text: str) -> bool:
    """Among other words, "2 h" is more often a length of time than a time of day."""
    return _HOURS_LONG.fullmatch(text) is not None


def _on_their_own(first: str, second: str) -> tuple[str, str] | None:
    number = _NUMBER.fullmatch(first)
    is_offset = first.count(":") == 2 and second.count(":") < 2  # "10:00:00-05:00"
    if is_offset or _NUMBER.fullmatch(second) or (number and may_be_length(second)):
        return None
    in_full = f"{number[1]}:{number[2] or '00'}" if number else first
    opens, closes = _clock(in_full), _clock(second)
    if opens is None or closes is None:
        return None
    same_half = _on_dial(opens.time) < _on_dial(closes.time)  # else the span crosses twelve o'clock
    if opens.either_half and _states_half(second):
        return f"{first} {_half_beside(closes.time, same_half)}", second
    if closes.either_half and _states_half(first):
        return first, f"{second} {_half_beside(opens.time, same_half)}"
    # "9:00-12:00" runs up to noon. A leading nought keeps its start in the morning among times that say "pm".
    runs_to_noon = closes.time.hour == 12 and opens.either_half and in_full[1] == ":"
    return f"0{in_full}" if runs_to_noon else in_full, second


def _clock(text: str) -> Clock | None:
    moment = read_moment(text)
    return moment.clock if moment and not moment.days else None


def _states_half(text: str) -> bool:
    """By a word, and not by being on the 24-hour clock."""
    return _STATED_HALF.search(same_length(text)) is not None


def _half_beside(stated: time, same_half: bool) -> str:
    is_afternoon = stated.hour >= 12
    return "pm" if is_afternoon == same_half else "am"


def _on_dial(moment: time) -> time:
    return moment.replace(hour=moment.hour % 12)
