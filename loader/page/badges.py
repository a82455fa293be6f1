"""Where a line parts at its badges. One that stands in a figure or a sentence parts nothing."""

import re
from collections.abc import Sequence

from loader.text import COLONS, fold, has_word
from loader.values.words import BOUNDS, NAME_PARTICLES

BREAK = "\n"

_FIGURE = re.compile(r"\W*(?:[A-Z]{1,3}\W{0,2})?\d[^a-zA-Z]*")
# What may stand after a figure, or before one: "kg", "%", ".99", "USD", "£".
_UNIT = re.compile(r"[a-z].*|[.,]\d+|[^\w\s]{1,2}[A-Z]?|[A-Z]{1,3}\$?")
_FILLER = re.compile(r"[\s\u200b,;|·•]*")
_LONGEST_FIGURE = 30


def joints(pieces: Sequence[tuple[str, bool]], in_cell: bool) -> list[str]:
    """What goes between each two pieces of a line: `BREAK`, a comma or nothing. A piece is a text, and if a badge.

    Outside a table's cell, only a line that is all badges is broken.
    """
    texts = [at for at, (_, badge) in enumerate(pieces) if not badge]
    first, last = (texts[0], texts[-1]) if texts else (len(pieces), -1)
    found: list[str] = []
    running = False  # these badges go on from the words before them
    for at in range(1, len(pieces)):
        (left, left_badge), (right, right_badge) = pieces[at - 1 : at + 1]
        if not (left_badge or right_badge):
            joint = ""  # an empty badge stood between them
        elif not left_badge:
            running = at < last or _leads_into(left, right)
            joint = "" if running else BREAK
        elif not right_badge:
            joint = BREAK if at == first and _opens_anew(left, right) else ""
        elif _is_unit_of(right, left) or (not has_word(left) and _is_unit_of(left, right)):
            joint = ""
        else:
            joint = ", " if running and (at < last or not _is_figure(left)) else BREAK
        found.append("" if joint == BREAK and texts and not in_cell else joint)
    return found


def is_filler(text: str) -> bool:
    """Spaces and marks that only stand between badges."""
    return _FILLER.fullmatch(text) is not None


def _leads_into(text: str, badge: str) -> bool:
    """As with "Status:", "Open until" or "£" before any badge, and "12" before "kg"."""
    text = text[-2 * _LONGEST_FIGURE :]
    if text.endswith(COLONS) or not has_word(text) or text[-1] in "$€£¥₹(/-–+×<>~":
        return True
    if _is_figure(text.rpartition(":")[2].strip()):
        return _UNIT.fullmatch(badge) is not None
    word = text.split()[-1]
    small = fold(word) in BOUNDS or fold(word) in NAME_PARTICLES
    return (small and (word.islower() or word == text)) or _is_unit_of(text, badge)


def _opens_anew(badge: str, text: str) -> bool:
    """As "12 Mill Lane" does after "New", but not "Bedrooms" after "3", nor "until noon" after "Open"."""
    if badge.endswith(COLONS) or _is_figure(badge) or _is_unit_of(badge, text):
        return False
    return not text[0].islower() and (text[0].isalnum() or _is_figure(text))


def _is_unit_of(unit: str, figure: str) -> bool:
    return len(unit) <= 3 and _UNIT.fullmatch(unit) is not None and figure[0].isdigit() and _is_figure(figure)


def _is_figure(text: str) -> bool:
    return len(text) <= _LONGEST_FIGURE and _FIGURE.fullmatch(text) is not None
