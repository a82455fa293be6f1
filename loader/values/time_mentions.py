"""Single times of day inside longer text."""

from loader.values import words
from loader.values.cells import LATIN, same_length
from loader.values.date_spans import find_dates
from loader.values.dates import read_moment
from loader.values.partial_dates import find_partial_dates
from loader.values.regexes import either, lazy
from loader.values.spans import END, START, Spans, apart_from, before, finder
from loader.values.time_spans import find_time_spans, may_be_length
from loader.values.times import NOON, TIME

_NOON = lazy(f"{START}{NOON}{END}")
_LEAD_IN = lazy(rf"(?<![{LATIN}]){either(words.TIME_LEAD_INS - {'a', 'as'})} ?\Z")  # not "a noon meal"
_GAP = lazy(r"[-\s,|]+(?:on )?")  # between a date and its time


def is_time(text: str) -> bool:
    moment = read_moment(text)
    # "4.50" is a time only to an attribute that is known to hold one.
    return bool(moment and not moment.days and not text.replace(".", "").isdecimal())


def find_times(text: str) -> Spans:
    """Neither end of a span of times is one: the "5:30" of "5:30 - 7:00 pm" would read as a morning's."""
    noons = _find_noons(text)
    times = sorted([*noons, *apart_from(_find_in_figures(text), noons)])
    if not times:
        return []
    return apart_from(times, [(start, end) for start, end, _, _ in find_time_spans(text)])


def _find_noons(text: str) -> Spans:
    """The word alone is as often a part of a name, so it needs its "12", an "at" or a date."""
    folded = same_length(text)
    candidates = [found.span() for found in _NOON.finditer(folded)]
    if not candidates:
        return []
    dates = [*find_dates(text), *find_partial_dates(text)]
    date_starts = {start for start, _ in dates}
    after_dates = {_past_gap(folded, end) for _, end in dates}
    noons = []
    for start, end in candidates:
        is_introduced = folded[start].isdecimal() or _LEAD_IN.search(before(folded, start))
        is_beside_date = start in after_dates or _past_gap(folded, end) in date_starts
        if is_introduced or is_beside_date:
            noons.append((start, end))
    return noons


def _past_gap(folded: str, place: int) -> int:
    gap = _GAP.match(folded, place)
    return gap.end() if gap else place


_find_in_figures = finder(lambda: TIME, lambda text: is_time(text) and not may_be_length(text))
