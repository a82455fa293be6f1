"""Finding values inside longer text. A span is where one starts and ends."""

from collections.abc import Callable, Iterable
from functools import cache

from loader.text import has_digit
from loader.values.cells import LATIN, same_length
from loader.values.regexes import lazy

Span = tuple[int, int]
Spans = list[Span]

# A value is no part of a longer word, number or code.
START = rf"(?<![\d{LATIN}])(?<!\d[-/.,:])"
END = rf"(?![\d{LATIN}]|[-/.,:]\d)"
# How far back the words that lead up to a value are looked for, so that a long text is not searched again for each.
REACH = 40


def finder(source: Callable[[], str], accept: Callable[[str], bool]) -> Callable[[str], Spans]:
    """Finds candidates in the folded text with an expression compiled at first use, and keeps the accepted ones."""
    pattern = cache(lambda: lazy(f"{START}(?:{source()}){END}"))

    def find(text: str) -> Spans:
        if not has_digit(text):
            return []
        spans = (found.span() for found in pattern().finditer(same_length(text)))
        return [(start, end) for start, end in spans if accept(text[start:end])]

    return find


def before(text: str, start: int) -> str:
    """What leads up to a place in the text."""
    return text[max(0, start - REACH) : start]


def apart_from(spans: Iterable[Span], others: Iterable[Span]) -> Spans:
    """The spans that overlap none of the others."""
    taken = {place for start, end in others for place in range(start, end)}
    return [span for span in spans if taken.isdisjoint(range(*span))]
