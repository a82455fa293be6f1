"""A rating that is drawn as a row of one sign, of which those that are greyed out do not count.

Three gold stars and two grey ones read "★★★☆☆", and a black "$$" before a grey "$$" reads "$$".
"""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from loader.page.css import StyleSheet
from loader.page.lines import Run
from loader.page.tree import lineage
from loader.text import split_name, words

_STARS = "★⭐✭✮✯"
_UNLIT_FORMS = {
    **dict.fromkeys(_STARS, "☆"), "●": "○", "⬤": "○", "♥": "♡", "❤": "♡", "■": "□", "$": "", "€": "", "£": "",
}  # fmt: skip
_SIGN = f"[{''.join(_UNLIT_FORMS)}]"
_REPEATED = re.compile(rf"({_SIGN})[\s\ufe0f]*\1").search
_ROW = re.compile(rf"[\s\ufe0f]*(?:{_SIGN}[\s\ufe0f]*)+").fullmatch
_SHARE = re.compile(r"(?<![\w-])width\s*:\s*(\d{1,3}(?:\.\d+)?)%").search

_MOST_SIGNS = 20  # two layers of ten
_MOST_WRAPPERS = 4
_GREY, _PLAIN, _LIT = range(3)
_UNLIT_NAMES = {
    "off", "empty", "unlit", "unfilled", "unchecked", "inactive", "disabled", "muted", "dim", "dimmed", "faded", "grey",
    "gray", "slate", "zinc", "neutral", "secondary",
}  # fmt: skip
_LIT_NAMES = {
    "on", "lit", "full", "fill", "filled", "checked", "active", "selected", "gold", "yellow", "amber", "warning",
}  # fmt: skip
_LEAST_CHROMA, _LEAST_OPACITY = 0.2, 0.6
_GREYS = (0.55, 0.97)  # of lightness; paler is white on a dark page


class _Ink(NamedTuple):
    strength: int
    colour: str = ""


def may_be_rating(text: str) -> bool:
    return ("$" in text or not text.isascii()) and _REPEATED(text) is not None


def read_rating(runs: Sequence[Run], colours: StyleSheet) -> list[Run]:
    """The same runs, with the signs that are greyed out in their hollow form."""
    read = list(runs)
    places = [at for at, run in enumerate(runs) if _ROW(run.text)]
    signs = "".join(sign for at in places for sign in runs[at].text if sign in _UNLIT_FORMS)
    if len(set(signs)) != 1 or not 2 <= len(signs) <= _MOST_SIGNS:
        return read
    sign, inks = signs[0], [_ink(runs[at].element, colours) for at in places]
    if sign not in _STARS and len(set(inks)) == 1:
        return read
    lit = [at for at, is_lit in zip(places, _which_are_lit(inks), strict=True) if is_lit]
    halves = [at for at in places if sign in _STARS and "half" in _names(runs[at].element)][:1]
    count = sum(runs[at].text.count(sign) for at in lit if at not in halves)
    text = sign * count + "½" * len(halves) + _UNLIT_FORMS[sign] * (len(signs) - count - len(halves))
    is_layered = sign in _STARS and len(places) == 2 and runs[places[0]].text.strip() == runs[places[1]].text.strip()
    for at in places if is_layered else ():
        if (share := _share(runs[at].element)) is not None and (share < 100 or at in lit):
            text = f"{len(signs) / 2 * share / 100:g} {sign}"  # a lit row, cut to a width, lies over a grey one
    for at in range(places[0], places[-1] + 1):
        if at in places or not runs[at].text.strip():
            read[at] = runs[at]._replace(text="")
    first, last = runs[places[0]].text, runs[places[-1]].text
    read[places[0]] = runs[places[0]]._replace(text=" " * first[0].isspace() + text + " " * last[-1].isspace())
    return read


def _which_are_lit(inks: Sequence[_Ink]) -> list[bool]:
    strongest = max(ink.strength for ink in inks)
    if all(ink.strength == strongest for ink in inks) and len(set(inks)) == 2:
        return [ink == inks[0] for ink in inks]  # a row fills from its start
    return [ink.strength == strongest > _GREY for ink in inks]


def _ink(element: LexborNode, colours: StyleSheet) -> _Ink:
    """By the nearest element that has a colour or, for want of its style sheet, a telling class."""
    for node in islice(lineage(element), _MOST_WRAPPERS):
        attributes = node.attributes
        declared = colours.declared(node, node.tag or "", attributes)
        if _is_faint(declared.get("opacity", "")):
            return _Ink(_GREY)
        colour = declared.get("color") or attributes.get("color") or ""
        if (strength := _strength(colour) if colour else None) is not None:
            return _Ink(strength, colour)
        names = _names(node)
        if not _UNLIT_NAMES.isdisjoint(names):
            return _Ink(_GREY)
        if not _LIT_NAMES.isdisjoint(names):
            return _Ink(_LIT)
        if colour:
            return _Ink(_PLAIN, colour)
    return _Ink(_PLAIN)


def _names(element: LexborNode) -> Sequence[str]:
    return words(split_name(element.attributes.get("class") or "").replace("-", " "))


def _is_faint(opacity: str) -> bool:
    found = re.fullmatch(r"(\d*\.?\d+)(%?)", opacity)
    return found is not None and float(found[1]) < _LEAST_OPACITY * (100 if found[2] else 1)


def _strength(colour: str) -> int | None:
    """None for one that cannot be worked out, such as a variable."""
    from tinycss2.color3 import parse_color

    parsed = parse_color(colour)
    if parsed is None or isinstance(parsed, str):
        return None
    *channels, alpha = parsed
    if alpha < _LEAST_OPACITY:
        return _GREY
    if max(channels) - min(channels) >= _LEAST_CHROMA:
        return _LIT
    return _GREY if _GREYS[0] < sum(channels) / 3 < _GREYS[1] else _PLAIN


def _share(element: LexborNode) -> float | None:
    found = (_SHARE(node.attributes.get("style") or "") for node in islice(lineage(element), 2) if node.tag != "td")
    return next((float(width[1]) for width in found if width), None)
