"""A cell's text as the members of a collection."""

import re

from loader.values.cells import is_blank
from loader.values.regexes import either, lazy
from loader.values.words import HONOURS, NAME_PARTICLES, NAME_SUFFIXES

_LIST_MARK = lazy(r"[(\[（【]|[)\]）】]|[\n;；、，•●▪‣]| [|/·] |,")
# Commas that part no members: in a number, in a date, before "Jr.".
_INNER_COMMA = lazy(
    r"(?<![\d,.])(?:\d{1,3}(?:,\d{2,3}){0,8},\d{3}(?:\.\d+)?|(?!\d{4},\d{4})\d[\d.]{0,30},\d+)(?!,?\d)"
    rf"|(?<=[a-z.] )\d\d?, (?:19|20)\d\d\b|, {either(NAME_SUFFIXES)}\b",
    re.I,
)
_HONOUR = "(?:" + "|".join(r"\.?".join(word) for word in sorted(HONOURS)) + r")\.?(?![\w-])"
# They end the name, or "and" follows: in "Ann Lee, MA Jones" they are initials.
_HONOURS = lazy(rf" ?{_HONOUR}(?:[ /]{_HONOUR})*(?! ?[A-Z\d])")
_WORD = lazy(r"[^\s,]+")
_LONGEST_NAME = 100


def split_list(text: str) -> list[str]:
    """The members of a collection that one cell holds."""
    inner = {at for found in _INNER_COMMA.finditer(text) for at in range(*found.span())}
    closed = max(map(text.rfind, ")]）】"))
    members, start, depth = [], 0, 0
    for mark in _LIST_MARK.finditer(text):
        if mark[0] in "([（【":
            depth += mark.start() < closed
        elif mark[0] in ")]）】":
            depth = max(depth - 1, 0)
        elif (not depth or mark.start() > closed) and mark.start() not in inner:
            if mark[0] == "," and _HONOURS.match(text, mark.end()) and _is_name(text, start, mark.start()):
                continue
            members.append(text[start : mark.start()])
            start = mark.end()
    members.append(text[start:])
    members = [" ".join(member.split()).removeprefix("- ").removeprefix("* ").lstrip("· ") for member in members]
    return [member for member in members if not is_blank(member)]


def is_honour(text: str) -> bool:
    """Whether a text is only degrees and honours, which name nobody."""
    return _HONOURS.fullmatch(text) is not None


def _is_name(text: str, start: int, end: int) -> bool:
    """Whether a span ends in a full name, as those before the commas of "Diploma, MSc" and "VA, MD" do not."""
    said = _WORD.findall(text, start, end) if end - start <= _LONGEST_NAME else []
    named = [word for word in said if word not in NAME_PARTICLES]
    return len(named) > 1 and all(word[0].isupper() for word in named[-2:]) and not _HONOURS.match(named[0])
