"""Whether a text can be read as a value of some type, and which part of it then is the value."""

import re

from loader.annotate.recognizers import DAY
from loader.text import has_digit, words
from loader.values import FORMATS, Kind, find_time_spans, fits, is_partial_date
from loader.values.words import BOUNDS

DAY_IN_FIGURES = re.compile(r"\d\d?/\d\d?").fullmatch  # "1/19", which a title's year may complete
_OPEN_RANGE = re.compile(r" ?[-–—/&+](?: ?\d|$)").match
_LABELLED = re.compile(r"[^\W\d]{4,}[^\d:]{0,20}:").match
_ZONE = re.compile(r"\b[A-Z]{1,4}T\b|UTC|MESZ|MEZ|\b[Tt]ime\b|[a-z]/[A-Z]").search
_LONGEST = 300


def is_readable(text: str, kind: Kind) -> bool:
    if kind is Kind.DATE and DAY_IN_FIGURES(text):
        return True
    return fits(text, kind) or (kind in (Kind.DATE, Kind.TIME, Kind.TIMESTAMP) and moment_in(text, kind) is not None)


def moment_in(text: str, kind: Kind) -> str | None:
    """The one date or time that opens a text or a line of it, as in "5 May 2027, Town Hall" or "Tuesday, May 5".

    It may lack its year. A text that has two, or that goes on as a range does, has none.
    """
    if len(text) > _LONGEST or not has_digit(text):
        return None
    first, _, rest = text.partition("\n")
    if kind is Kind.DATE and _LABELLED(rest) and FORMATS["Date"].matches(first):
        return first  # the next line is of another date: "Revised: 5 May"
    flat = text.replace("\n", " ")
    if kind is not Kind.TIME and is_partial_date(flat):
        return flat
    if kind is Kind.TIMESTAMP:
        return _timestamp_line(text)
    if kind is Kind.TIME and find_time_spans(flat):
        return flat
    spans = (DAY if kind is Kind.DATE else FORMATS["Time"]).find(flat)
    if len(spans) != 1:
        return None
    start, end = spans[0]
    opens = not any(map(str.isalnum, text[:start].rpartition("\n")[2]))
    goes_on = _OPEN_RANGE(text, end) and not any(at >= end for at, _ in FORMATS["Time"].find(flat))
    goes_on = goes_on and not find_time_spans(flat[end:])
    is_hedged = not BOUNDS.isdisjoint(words(text[end:].partition("\n")[0])[:1]) and not find_time_spans(flat[end:])
    return flat[start:end] if opens and not goes_on and not is_hedged else None


def _timestamp_line(text: str) -> str | None:
    """A line that is one, where the others are remarks: they have no date, time or zone."""
    lines = text.split("\n")
    whole = [line for line in lines if fits(line, Kind.TIMESTAMP)]
    rest = " ".join(line for line in lines if line not in whole)
    says_more = DAY.find(rest) or FORMATS["Time"].find(rest) or _ZONE(rest)
    return whole[0] if len(whole) == 1 and not says_more else None
