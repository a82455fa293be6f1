"""Tell a former price, a saving or a date of posting from the value that a record is about."""

from collections.abc import Iterator
from itertools import islice

from loader.page.markup import names_of
from loader.page.span import Span, TextSpan
from loader.page.tree import has_more_children, lineage
from loader.text import words
from loader.words import FORMER, NOT_ASKED, SUPERSEDED, has_phrase

_NOT_PRESENT = FORMER | NOT_ASKED
_LONGEST_LEAD = 30  # characters
_MOST_WRAPPERS = 5
_MOST_CHILDREN = 100
_LONGEST_WRAPPER = 400  # characters


def is_superseded(value: Span) -> bool:
    """By the words just before it, as "Posted on", or by its markup, as "price--compare"."""
    if isinstance(value, TextSpan):
        lead = words(value.line.text[max(0, value.start - _LONGEST_LEAD) : value.start])
        if any(lead[-length:] in SUPERSEDED for length in (1, 2, 3)):
            return True
    return any(has_phrase(words(name), _NOT_PRESENT) for name in _names_around_figure(value))


def _names_around_figure(cell: Span) -> Iterator[str]:
    """Those of each element around it that holds no other figure."""
    figures = sum(map(str.isdigit, cell.text))
    for element in islice(lineage(cell.element), _MOST_WRAPPERS):
        if has_more_children(element, _MOST_CHILDREN):
            return
        text = element.text()
        if sum(map(str.isdigit, text)) > figures or len(text.strip()) > _LONGEST_WRAPPER:
            return
        yield from names_of(element)
