"""The declarations of one CSS rule or `style` attribute that bear on what a text says."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

Declared = Mapping[str, str]
Block = tuple[Declared, Declared]  # the ordinary declarations, and the important ones
Sieve = Callable[[dict[str, str]], Declared]

NOTHING: Declared = {}

_TEXT = {"display", "visibility", "font-size", "font-weight", "font-style", "text-decoration"}
_RELEVANT = re.compile(
    r"display|visibility|font|text-decoration|vertical-align|position|opacity|transparent", re.I
).search
_READ = (*_TEXT, "font", "vertical-align", "position", "top", "bottom", "left", "clip", "color", "opacity")
_INTRICATE = re.compile(r"""["'\\{}\[!@]|/\*|\([^)]*(?:;|$)""").search
_SIZE_IN_FONT = re.compile(r"(?<![\w/.])(?:[\d.]+(?:px|pt|r?em|%)|(?:x+-)?(?:small|large)|medium|0(?=[/ ]))")
_OFFSET = re.compile(r"(-?\d*\.?\d+)(px|pt|r?em|ex|%)").fullmatch
_PIXELS = {"px": 1.0, "pt": 4 / 3, "em": 16.0, "rem": 16.0, "ex": 8.0, "%": 0.16}
_LEAST_SHIFT, _OFF_SCREEN = 2, 900  # pixels
_NO_AREA = re.compile(r"rect\((?:[01](?:px)?[, ]*){4}\)|inset\((?:50|100)%\)").fullmatch
_REVEALING = ("transform", "transition", "animation", "filter", "background", "-webkit-background", "will-change")


def of_text(written: dict[str, str]) -> Declared:
    """Type face and display, and two properties of our own that each stand for many ways to one effect.

    `shift` is how the text leaves its baseline, and `unseen` is there if it is put out of sight.
    """
    declared = {name: value for name, value in written.items() if name in _TEXT}
    if shift := _shift(written):
        declared["shift"] = shift
    if _is_out_of_sight(written):
        declared["unseen"] = "yes"
    return declared


def of_colour(written: dict[str, str]) -> Declared:
    return {name: written[name] for name in ("color", "opacity") if name in written}


# For each sieve, whether some written declarations may have a property that it keeps.
MAY_SET: Mapping[Sieve, Callable[[str], object]] = {
    of_text: re.compile(r"display|visibility|font|text-decoration|vertical-align|position", re.I).search,
    of_colour: re.compile(r"color|opacity", re.I).search,
}


@lru_cache(maxsize=4096)
def inline(style: str, sieve: Sieve) -> Block:
    if sieve is not of_text:
        return block(style, sieve)
    return block(style, _of_inline_text) if _RELEVANT(style) else (NOTHING, NOTHING)


def block(content: Any, sieve: Sieve) -> Block:
    """`content` is a text, or tinycss2's tokens."""
    groups: tuple[dict[str, str], dict[str, str]] = ({}, {})
    for name, value, important in _listed(content):
        group = groups[important]
        group[name.removesuffix("-line")] = value
        if name == "font" and (size := _SIZE_IN_FONT.search(value)):
            group["font-size"] = size[0]
            group["font-weight"] = "bold" if re.search(r"bold|[6-9]00", value[: size.start()]) else "normal"
            group["font-style"] = "italic" if "italic" in value else "normal"
    return sieve(groups[0]), sieve(groups[1]) if groups[1] else NOTHING


def _of_inline_text(written: dict[str, str]) -> Declared:
    """Clear ink pads figures. In a style sheet, or beside a transition, it more often waits to be faded in."""
    is_clear = written.get("opacity") == "0" or written.get("color") == "transparent"
    stays_clear = is_clear and not any(name.startswith(_REVEALING) for name in written)
    return {**of_text(written), "unseen": "if inline"} if stays_clear else of_text(written)


def _shift(written: Declared) -> str:
    align = written.get("font-variant-position") or written.get("vertical-align", "")
    if align in ("super", "sub"):
        return align
    rise = _pixels(align)
    if written.get("position") == "relative":
        rise += _pixels(written.get("bottom", "")) - _pixels(written.get("top", ""))
    if abs(rise) >= _LEAST_SHIFT:
        return "up" if rise > 0 else "down"
    # Cells and pictures are aligned so too, so this counts only beside a size of type.
    return "top" if align in ("top", "text-top") and "font-size" in written else ""


def _is_out_of_sight(written: Declared) -> bool:
    if written.get("position") not in ("absolute", "fixed"):
        return False
    is_far = min(_pixels(written.get("left", "")), _pixels(written.get("top", ""))) < -_OFF_SCREEN
    return is_far or _NO_AREA(written.get("clip") or written.get("clip-path", "")) is not None


def _pixels(length: str) -> float:
    found = _OFFSET(length) if length else None
    return float(found[1]) * _PIXELS[found[2]] if found else 0.0


def _listed(content: Any) -> Iterator[tuple[str, str, bool]]:
    """Each declaration's name, value and importance. Most `style` attributes are too plain to need the parser."""
    if isinstance(content, str) and not _INTRICATE(content):
        pairs = (item.lower().partition(":") for item in content.split(";"))
        yield from ((name.strip(), value.strip(), False) for name, _, value in pairs)
        return
    import tinycss2

    for item in tinycss2.parse_blocks_contents(content, True, True):
        if item.type == "declaration":
            is_read = item.lower_name.startswith(_READ)
            value = tinycss2.serialize([token for token in item.value if token.type != "error"]) if is_read else ""
            yield item.lower_name, value.strip().lower(), item.important
