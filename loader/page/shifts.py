"""What raised, sunk and smaller text adds to its line: cents, a fraction, an exponent, or as a footnote mark nothing.

In `1<sup>1</sup>/<sub>2</sub>` the runs "1", "1", "/" and "2" become "1", " 1", "/" and "2".
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from loader.page.lines import JOINED, Run
from loader.page.prices import is_price
from loader.page.style import BUTTON
from loader.page.tidying import cents, superscript
from loader.text import has_digit
from loader.values.currencies import currency_of

_Setting = Literal["raised", "sunk", "small", "plain"]

_SMALLER = 0.9  # of the size of the text before
_NEARBY = 6  # runs
_LONGEST_AMOUNT = 80  # with the spaces around it
_FRACTION = re.compile(r"(\d{1,3}) ?([/⁄∕]) ?(\d{1,4})(?!\d|[/.,]\d)").match
_USUAL_PARTS = {"2", "3", "4", "8", "16", "32"}
_CENTS = re.compile(r"([$€£]?) ?([.,]?)(\d\d) ?([^\d\s*]{0,4})\*?").fullmatch  # "50", ",50", "50 €", "€50"
_WHOLE_NUMBER = re.compile(r"(?<![\d.,])\d+(?:[.,' \xa0\u202f]\d{3})*[.,]?\s*$").search
_SUNK = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def read_shifts(runs: Sequence[Run]) -> list[Run]:
    """The same runs, each with the text that it adds."""
    read: list[Run] = []
    for _, alike in groupby(runs, key=_look):
        group = list(alike)
        text, end = _text(group), len(read) + len(group)
        if text.strip() and (group[0].style.shift or text.strip(" .,$€£")[:1].isdigit()):
            group = _as_read(group, read, runs[end : end + _NEARBY])
        read += group
    return read


def _as_read(group: list[Run], read: list[Run], later: Sequence[Run]) -> list[Run]:
    run, earlier = group[0], read[-_NEARBY:]
    text, before, after = _text(group), _text(earlier), _text(later)
    setting = _setting(run, earlier, later, is_glued=bool(before[-1:].strip() and text[0].strip()))
    if setting == "plain":
        return group
    if said := _as_cents(text.strip(), before, after, run):
        _close_up(read)
    elif not (said := _as_fraction(text, before, later)):
        if setting == "small":
            return group
        said = _as_mark(text, setting, before, after, run)
    # A space that is raised with a mark still parts the words around it.
    said = said.rstrip() + " " * text[-1].isspace()
    is_joined = has_digit(said) and (before.rstrip()[-1:].isdigit() or before.endswith((".", ",", "/", "⁄")))
    first = run._replace(text=said, style=run.style._replace(shift=JOINED) if is_joined else run.style)
    return [first, *(other._replace(text="") for other in group[1:])]


def _look(run: Run) -> tuple[str, float, int]:
    """Each `<sup>` is read by itself, since a footnote mark may follow an exponent."""
    style = run.style
    return style.shift, style.size, run.element.mem_id if style.shift and run.element.tag == "sup" else 0


def _text(runs: Sequence[Run]) -> str:
    return "".join([run.text for run in runs])


def _setting(run: Run, earlier: Sequence[Run], later: Sequence[Run], is_glued: bool) -> _Setting:
    """Style also shifts text just to line it up, so that counts only where it is smaller than its neighbour."""
    shift = run.style.shift
    if shift == "cents":
        return "small"
    if run.element.tag == "sup" or (shift == "super" and is_glued):
        return "raised"
    neighbours = (*reversed(earlier), *later) if shift == "super" else reversed(earlier)
    neighbour = next((other for other in neighbours if other.text.strip() and not other.style.shift), None)
    is_smaller = neighbour is not None and run.style.size <= _SMALLER * neighbour.style.size
    if (shift == "sub" and is_glued) or (shift in ("sub", "down") and is_smaller):
        return "sunk"
    if not is_smaller:
        return "plain"
    return "raised" if shift in ("super", "up") or (shift == "top" and is_glued) else "small"


def _as_cents(text: str, before: str, after: str, run: Run) -> str:
    """Two figures after a whole number, where that is a price."""
    found = _CENTS(text)
    before = before[-_LONGEST_AMOUNT:]
    if not found or not (whole := _WHOLE_NUMBER(before)) or _FRACTION(text + after):
        return ""
    sign, mark, figures, closing = found.groups()
    if (closing and not currency_of(closing)) or _leads_within_page(run):
        return ""
    is_set_apart = whole[0][-1].isspace() and not (mark or run.style.shift)  # as "12" is in "$5 <small>12</small>"
    has_mark = mark or whole[0].rstrip()[-1] in ".,"
    is_no_note = has_mark or sign or closing or figures[0] == "0" or run.style.shift == "cents"
    if is_set_apart or not (is_no_note or is_price(run.element, before[: whole.start()], after)):
        return ""
    decimals = mark + figures if mark and not whole[0].rstrip().endswith((".", ",")) else cents(figures, before)
    return f"{decimals} {sign or closing}" if sign or closing else decimals


def _close_up(runs: list[Run]) -> None:
    """Take the spaces off the end, so that cents join their amount."""
    for at in reversed(range(len(runs))):
        runs[at] = runs[at]._replace(text=runs[at].text.rstrip())
        if runs[at].text:
            break


def _as_fraction(text: str, before: str, later: Sequence[Run]) -> str:
    """A numerator, or a whole fraction, set apart from the number before it."""
    found = _FRACTION(text.strip() + _text(later))
    if not found or int(found[1]) >= int(found[3]):
        return ""
    is_set_as_one = found[2] != "/" or found.end() <= len(text.strip()) or any(run.style.shift for run in later[:2])
    if not (is_set_as_one or found[3] in _USUAL_PARTS):
        return ""
    return f" {text}" if before[-1:].isdigit() else text


def _as_mark(text: str, setting: _Setting, before: str, after: str, run: Run) -> str:
    if setting == "raised":
        said = "" if _leads_within_page(run) else superscript(text, before)
        return text if said == text.strip() else said
    if not before[-1:].isdigit():
        return text  # as in "H<sub>2</sub>O", and a fraction's denominator
    # Within a number it counts zeros, as in "0.0<sub>5</sub>12", and must not pass for a plain figure.
    if after[:1].isdigit():
        return text.translate(_SUNK)
    return "" if text.strip().isdigit() else text


def _leads_within_page(run: Run) -> bool:
    link = run.style.link
    return link is not None and link is not BUTTON and link.startswith("#")
