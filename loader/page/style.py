"""How an element's text looks to a reader: its type face, its weight as a title, and whether it shows at all."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from loader.page.classes import manner_of
from loader.page.css import Attributes
from loader.page.declarations import Declared
from loader.page.tree import INLINE

Zone = Literal["", "banner", "aside", "margin"]

BASE_SIZE = 16.0
BUTTON = "#button"  # stands as the link of a button's text
HEADINGS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6}

# The weights of Ferreiro, Motz, Perelló and Wonsever.
_HEADING_WEIGHTS = (0, 30, 25, 20, 15, 10, 5)
_UNDERLINE, _FONT, _BOLD, _ITALIC = 3, 3, 2, 1
MOST_FACE_WEIGHT = _UNDERLINE + _FONT + _BOLD + _ITALIC
# Pixels and weight. Bold text as large as a heading weighs a little less than that heading.
_SIZE_WEIGHTS = ((0.0, -8.0), (16.0, 0.0), (18.0, 10.0), (24.0, 19.0), (32.0, 24.0), (48.0, 32.0), (480.0, 40.0))

_HEADING_SCALES = (1.0, 2.0, 1.5, 1.17, 1.0, 0.83, 0.67)
_FONT_SIZES = (10.0, 13.0, 16.0, 18.0, 24.0, 32.0, 48.0)
_NAMED_SIZES = dict(
    zip(("x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"), _FONT_SIZES, strict=True)
)
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d+)?|\.\d+)(px|pt|rem|em|%)?$")
_NO_SIZE = re.compile(r"(?:0+\.?0*|\.0+)[a-z%]*|(?:0?\.\d+|1)p[xt]").fullmatch
_FONT_SIZE = re.compile(r"\s*([+-]?)(\d{1,3})")
_BOLD_TAGS = {"b", "strong", "th", "dt", "legend", "summary", *HEADINGS}
_ZONE_TAGS = {"nav", "footer", "aside", "header", "article"}
_STYLING_TAGS = _BOLD_TAGS | _ZONE_TAGS | {"i", "em", "u", "font", "big", "small", "sub", "a", "button", "pre"}

_PLACING = {"role", "id", "class"}

_ONE_CLICK_AWAY = re.compile(r"\btabs?(?:\b|_|pane|content|\d)|collaps|accordion", re.I)
_MARGIN_NAMES = {"footer", "site-footer", "page-footer", "nav", "navbar", "navigation", "breadcrumb", "breadcrumbs"}
_ZONES: dict[str, Zone] = {
    "nav": "margin", "navigation": "margin", "footer": "margin", "contentinfo": "margin", "menubar": "margin",
    "aside": "aside", "complementary": "aside", "header": "banner", "banner": "banner",
}  # fmt: skip


class Style(NamedTuple):
    size: float = BASE_SIZE
    bold: bool = False
    italic: bool = False
    underline: bool = False
    font: bool = False
    heading: int = 0
    link: str | None = None
    preformatted: bool = False
    zone: Zone = ""
    in_article: bool = False
    shift: str = ""  # "super" or "sub"; nudged "up" or "down"; aligned to the "top"; or named as "cents"
    inkless: bool = False  # of no size, clear, or off the screen

    def weight(self, body_size: float) -> float:
        """Rank as a title. A heading's level outranks its styling, which only breaks ties."""
        size = self.size * BASE_SIZE / body_size
        if self.heading:
            restyled = (size - BASE_SIZE * _HEADING_SCALES[self.heading]) / 8
            return round(_HEADING_WEIGHTS[self.heading] + max(-2.0, min(2.0, restyled)), 1)
        face = _UNDERLINE * self.underline + _FONT * self.font + _BOLD * self.bold + _ITALIC * self.italic
        return round(face + _size_weight(size), 1)


def within(style: Style, tag: str, attributes: Attributes, declared: Declared) -> Style:
    """The look inside an element, given the look around it."""
    outer_size = style.size
    if style.shift or style.inkless:
        style = _inherited(style, tag, attributes)
    if tag in _STYLING_TAGS:
        style = _by_tag(style, tag, attributes)
    if not _PLACING.isdisjoint(attributes) and tag not in ("html", "body"):
        style = _by_role(style, attributes)
        if tag in INLINE and "class" in attributes and (shift := manner_of(attributes["class"] or "").shift):
            style = style._replace(shift=shift)
    if declared:
        style = _by_style(style, tag, tuple(declared.items()), outer_size)
    return style


def is_inkless(tag: str, declared: Declared) -> bool:
    """Whether an element's own text leaves no mark on the screen."""
    if "unseen" in declared and (declared["unseen"] == "yes" or tag in INLINE):
        return True
    return "font-size" in declared and _NO_SIZE(declared["font-size"]) is not None


def may_enlarge(tag: str, attributes: Attributes, declared: Declared, body_size: float) -> bool:
    """Whether an element makes its text a heading, or larger than the text around it or than the body's."""
    if tag in HEADINGS or tag in ("big", "font") or attributes.get("role") == "heading":
        return True
    return tag not in ("html", "body") and (_css_size(declared.get("font-size", ""), body_size) or 0) > body_size


def absent(attributes: Attributes, declared: Declared) -> bool:
    """Not shown, and taking up no room. A tab or a folded panel is only a click away, so it counts as shown."""
    names = attributes.get("class") or ""
    manner = manner_of(names)
    if manner.responsive:
        return manner.hidden
    display = declared.get("display")
    if not (display == "none" if display else "hidden" in attributes or manner.hidden):
        return False
    return not _ONE_CLICK_AWAY.search(f"{names} {attributes.get('id') or ''} {attributes.get('role') or ''}")


def unseen(attributes: Attributes, declared: Declared) -> bool:
    """Keeping its place, with nothing in it that counts: invisible, struck out, or meant for sorting."""
    if declared and (
        declared.get("visibility") in ("hidden", "collapse") or "line-through" in declared.get("text-decoration", "")
    ):
        return True
    return manner_of(attributes.get("class") or "").unseen


def _inherited(style: Style, tag: str, attributes: Attributes) -> Style:
    """A row of boxes is often given no size, and each box its own again by a style sheet that was not saved."""
    is_inline = tag in INLINE or tag == "sub"
    is_bare = is_inline and tag != "a" and not attributes
    return style._replace(shift=style.shift if is_inline else "", inkless=style.inkless and is_bare)


def _by_tag(style: Style, tag: str, attributes: Attributes) -> Style:
    if tag == "a":
        # Most elements are links, and `_replace` is slow.
        return (
            tuple.__new__(Style, (*style[:6], attributes["href"] or "", *style[7:])) if "href" in attributes else style
        )
    if tag == "font":
        return style._replace(font=True, size=_font_size(attributes.get("size") or "") or style.size)
    return _by_name(style, tag)


@lru_cache(maxsize=1024)
def _by_name(style: Style, tag: str) -> Style:
    if tag in HEADINGS:
        return style._replace(bold=True, heading=HEADINGS[tag], size=style.size * _HEADING_SCALES[HEADINGS[tag]])
    if tag in _BOLD_TAGS:
        return style._replace(bold=True)
    match tag:
        case "i" | "em":
            return style._replace(italic=True)
        case "u":
            return style._replace(underline=True)
        case "big" | "small":
            return style._replace(size=style.size * 1.2 if tag == "big" else style.size / 1.2)
        case "sub":
            return style._replace(shift="sub")
        case "button":
            return style._replace(link=BUTTON)
        case "pre":
            return style._replace(preformatted=True)
        case "article":
            return style._replace(in_article=True)
    # An article's own header and footer are part of it.
    return style if style.in_article and tag in ("header", "footer") else style._replace(zone=style.zone or _ZONES[tag])


def _by_role(style: Style, attributes: Attributes) -> Style:
    role = attributes.get("role")
    if role == "heading":
        level = HEADINGS.get(f"h{attributes.get('aria-level')}", 2)
        return style._replace(bold=True, heading=level, size=style.size * _HEADING_SCALES[level])
    if role in _ZONES:
        return style._replace(zone=_ZONES[role])
    if attributes.get("id") in _MARGIN_NAMES or attributes.get("class") in _MARGIN_NAMES:
        return style if style.in_article else style._replace(zone="margin")
    return style


@lru_cache(maxsize=1024)
def _by_style(style: Style, tag: str, declarations: tuple[tuple[str, str], ...], outer_size: float) -> Style:
    declared = dict(declarations)
    if "shift" in declared and tag in INLINE and declared.get("display", "inline").startswith("inline"):
        style = style._replace(shift=declared["shift"])
    if is_inkless(tag, declared):
        style = style._replace(inkless=True)
    elif size := _css_size(declared.get("font-size", ""), outer_size):
        style = style._replace(size=size, inkless=False)
    if weight := declared.get("font-weight"):
        style = style._replace(
            bold=weight in ("bold", "bolder", "600", "700", "800", "900") or (style.bold and weight == "inherit")
        )
    if slant := declared.get("font-style"):
        style = style._replace(italic=slant in ("italic", "oblique"))
    if "underline" in declared.get("text-decoration", "") and style.link is None:
        style = style._replace(underline=True)
    return style


def _font_size(text: str) -> float | None:
    found = _FONT_SIZE.match(text)
    if not found:
        return None
    step = 3 + int(found[0]) if found[1] else int(found[2])
    return _FONT_SIZES[max(1, min(7, step)) - 1]


def _css_size(text: str, outer: float) -> float | None:
    if found := _LENGTH.match(text):
        return float(found[1]) * {"pt": 4 / 3, "rem": BASE_SIZE, "em": outer, "%": outer / 100}.get(found[2], 1.0)
    return {"larger": outer * 1.2, "smaller": outer / 1.2, "xx-small": 9.0, **_NAMED_SIZES}.get(text)


def _size_weight(size: float) -> float:
    for (low, low_weight), (high, high_weight) in pairwise(_SIZE_WEIGHTS):
        if size <= high:
            return low_weight + (high_weight - low_weight) * (size - low) / (high - low)
    return _SIZE_WEIGHTS[-1][1]
