"""Tell a former price, a saving or a date of posting from the value that a record is about."""

import re
from functools import lru_cache
from itertools import islice

from loader.page.markup import names_of
from loader.page.span import Span, TextSpan, remembered
from loader.page.tree import has_more_children, lineage
from loader.text import words
from loader.words import BESIDE_A_PRICE, FORMER, NOT_ASKED, SUPERSEDED, has_phrase

_NOT_PRESENT = FORMER | NOT_ASKED
_PRICE = re.compile(
    r"(?=.*[$€£¥₹])(?P<before>[^\d\s-]{0,4}) ?"
    r"(?P<figures>(?P<whole>[0-9]{1,9}(?:[., ][0-9]{3}){0,3})(?:[.,][0-9]{2})?) ?(?P<after>[$€£¥₹]?)"
).fullmatch
_LONGEST_LEAD = 30  # characters
_MOST_WRAPPERS = 5
_MOST_CHILDREN = 100
_LONGEST_WRAPPER = 400  # characters


@remembered
def is_superseded(value: Span) -> bool:
    """By the words just before it, as "Posted on", or by its markup, as "price--compare"."""
    if isinstance(value, TextSpan) and value.start:
        lead = words(value.line.text[max(0, value.start - _LONGEST_LEAD) : value.start])
        if any(lead[-length:] in SUPERSEDED for length in (1, 2, 3)):
            return True
    if isinstance(value, TextSpan) and _is_undercut(value):
        return True
    wrappers = list(islice(lineage(value.element), _MOST_WRAPPERS))
    for height, element in enumerate(wrappers):
        if any(map(_is_of_a_former, names_of(element))):
            return all(
                not has_more_children(inner, _MOST_CHILDREN) and _is_only_around(inner.text(), value)
                for inner in wrappers[: height + 1]
            )
    return False


def _is_undercut(value: TextSpan) -> bool:
    """Whether a lower price follows it directly, as in "$30.00 $24.50", where a style sheet strikes the first out."""
    ours, theirs = _PRICE(value.text), _PRICE(value.line.text[value.end :].strip())
    if not (ours and theirs) or ours.group("before", "after") != theirs.group("before", "after"):
        return False
    if _is_an_extra(value.stretch(value.end, len(value.line.text)), value):
        return False
    has_cents = [len(price["whole"]) < len(price["figures"]) for price in (ours, theirs)]
    amounts = [int("".join(filter(str.isdigit, price["figures"]))) for price in (ours, theirs)]
    return has_cents[0] == has_cents[1] and amounts[0] > amounts[1]


def _is_an_extra(lower: TextSpan, value: TextSpan) -> bool:
    """A price that replaces another is set no less boldly, and its markup does not call it postage or the like."""
    is_fainter = lower.style.size < value.style.size or (value.style.bold and not lower.style.bold)
    return is_fainter or any(not BESIDE_A_PRICE.isdisjoint(words(name)) for name in names_of(lower.element))


@lru_cache(maxsize=4096)
def _is_of_a_former(name: str) -> bool:
    return has_phrase(words(name), _NOT_PRESENT)


def _is_only_around(text: str, value: Span) -> bool:
    """Whether an element's text is short, and has no other figure."""
    return len(text.strip()) <= _LONGEST_WRAPPER and sum(map(str.isdigit, text)) <= sum(map(str.isdigit, value.text))
