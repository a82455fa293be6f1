"""Whether a media query holds in a desktop window."""

import operator
import re

WINDOW_WIDTH = 1280

_LENGTH = r"(\d*\.?\d+)\s*(px|r?em)"
_BOUND = re.compile(rf"(min|max)-width\s*:\s*{_LENGTH}")
_RANGE = re.compile(rf"\(\s*(?:{_LENGTH}\s*([<>]=?)\s*)?width\s*(?:([<>]=?)\s*{_LENGTH}\s*)?\)")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_ALWAYS = re.compile(r"\b(?:only|all|screen|and|not print)\b|[\s()]")


def on_screen(media: str) -> bool:
    return any(map(_holds, media.lower().split(",")))


def _holds(query: str) -> bool:
    query = _BOUND.sub(lambda bound: f"width {'>=' if bound[1] == 'min' else '<='} {bound[2]}{bound[3]}", query)
    for low, low_unit, before, after, high, high_unit in _RANGE.findall(query):
        if before and not _COMPARISONS[before](_pixels(low, low_unit), WINDOW_WIDTH):
            return False
        if after and not _COMPARISONS[after](WINDOW_WIDTH, _pixels(high, high_unit)):
            return False
    return not _ALWAYS.sub("", _RANGE.sub("", query))


def _pixels(amount: str, unit: str) -> float:
    return float(amount) * (1 if unit == "px" else 16)
