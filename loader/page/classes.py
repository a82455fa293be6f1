"""What the class names of widely used CSS frameworks say of an element, in a desktop window and with no style sheet."""

import re
from functools import lru_cache
from typing import NamedTuple

from loader.page.media import WINDOW_WIDTH

_BLOCK_DISPLAYS = {"block", "flex", "grid"}
_DISPLAY = r"none|hidden|block|flex|grid|contents|inline(?:-\w+)?|table(?:-cell|-row|-\w+-group)?"
_DIRECTION = r"row|col(?:umn)?"

# The least width of each breakpoint.
_BOOTSTRAP = {"sm": 576, "md": 768, "lg": 992, "xl": 1200, "xxl": 1400}
_TAILWIND = {"xs": 480, "sm": 640, "md": 768, "lg": 1024, "xl": 1280, "2xl": 1536}
_DEVICES = {"laptop": 1024, "wide": 1280}  # beside Bulma's, the names that sites give their own
_BULMA = {"tablet": 769, "desktop": 1024, "widescreen": 1216, "widescreen-only": 1216, "fullhd": 1408}

_BOOTSTRAP_UTILITY = re.compile(
    rf"(?:d|flex)-(?:({'|'.join(_BOOTSTRAP)})-)?(?:({_DISPLAY})|({_DIRECTION})(?:-reverse)?)"
)
_TAILWIND_UTILITY = re.compile(
    rf"(?:tw:)?((?:[@\w-]+:)*)!?(?:tw-)?(?:(?!none)({_DISPLAY})|flex-({_DIRECTION})(?:-reverse)?|((?:not-)?sr-only))!?"
)
_BULMA_UTILITY = re.compile(rf"is-({_DISPLAY})(?:-({'|'.join(_BULMA)}))?")
# Bootstrap 2 and 3, and Foundation, name the windows in which an element alone shows, or does not.
_ONLY_FOR = re.compile(
    r"(visible|show-for|hidden|hide-for)-(?:(lg|desktop|large(?:-only|-up)?|(?:small|medium)-up|(?:xs|sm|md|lg|xl)-up)"
    r"|(xs|sm|md|phone|tablet|print|(?:small|medium)-(?:only|down)))(?:-(block|inline|inline-block))?"
)
_SHIFTS = {
    **dict.fromkeys(("align-super", "superscript", "footnote", "footnote-ref", "noteref"), "super"),
    **dict.fromkeys(("align-sub", "subscript"), "sub"),
}
_HIDING = {"hide", "hide-for-medium", "hidden-xl-down"}

_UNSEEN = re.compile(
    r"(?:text-(?:decoration-)?)?(?:line-through|strike-?through)|sortkey|(?:is-|element-)?invisible|show-for-sr"
    r"|(?:[\w-]+[-_])?(?:visually-?hidden|off-?screen|sr-only|screen-?reader-(?:text|only))(?:-focusable)?",
    re.I,
)
_BADGE = re.compile(
    r"(?:[\w-]+[-_])?(?<!rounded-)(?<!has-)(?<!with-)(?:badge|tag|chip|pill)|MuiChip-root"
    r"|label-(?:default|primary|success|info|warning|danger)"
)

_ICON_SET = (
    r"fa|bi|glyphicon|icon|mdi|zmdi|ti|ri|la|lucide|feather|bxs?|pi|ph|oi|uil|ion(?:-md|-ios)?|dashicons|octicon"
)
_ICON = re.compile(rf"(?:{_ICON_SET})[-_]+([\w-]+)|([\w-]+)[-_]icon")
_ICON_STYLES = {
    "circle", "square", "o", "lg", "fill", "filled", "line", "outline", "outlined", "alt", "bold", "thick", "sign",
    "solid", "round", "small", "mark", "green", "red",
}  # fmt: skip
_SIGNS = {
    **dict.fromkeys(("check", "check2", "checkmark", "tick", "ok", "done", "yes"), "✓"),
    **dict.fromkeys(("times", "xmark", "x", "cross", "close", "clear", "remove", "cancel", "no"), "✗"),
}
_OTHER_PICTURES = {"fa-cross", "mdi-cross", "fa-x"}  # two Latin crosses and a letter


class Manner(NamedTuple):
    hidden: bool = False
    responsive: bool = False  # a class for wide windows settles whether it shows
    unseen: bool = False  # struck out, or for screen readers or for sorting
    block: bool = False
    stacks: bool = False  # each element in it is a line
    badge: bool = False
    sign: str = ""  # the tick or cross that it draws
    shift: str = ""  # "super" or "sub"


PLAIN = Manner()


@lru_cache(maxsize=4096)
def manner_of(classes: str) -> Manner:
    """`PLAIN` itself where the classes say nothing."""
    names = classes.split()
    utilities = sorted(filter(None, map(_utility, names)), key=lambda one: (one.width, one.value == "none"))
    settled = {one.property: one for one in utilities if one.width <= WINDOW_WIDTH}
    display, direction, reader = (settled.get(name, _UNSET) for name in ("display", "direction", "reader"))
    manner = Manner(
        hidden=display.value == "none",
        responsive=display.width > 0,
        unseen=reader.value == "sr-only" if reader.value else any(map(_is_unseen, names)),
        block=display.value in _BLOCK_DISPLAYS,
        stacks=display.value.endswith("flex") and direction.value.startswith("col"),
        badge=any(map(_BADGE.fullmatch, names)),
        sign=_sign(names),
        shift=next((_SHIFTS[name] for name in names if name in _SHIFTS), ""),
    )
    return manner if any(manner) else PLAIN


def icon_names(classes: str) -> list[str]:
    """What the classes of an icon say that it draws: "bed" of "fa fa-bed"."""
    return [(found[1] or found[2]).replace("-", " ") for name in classes.split() if (found := _ICON.fullmatch(name))]


def sign_named(name: str) -> str:
    """The tick or cross that an icon of this name draws, as with "check_circle". Empty for any other."""
    said = [word for word in re.split("[-_]", name) if word not in _ICON_STYLES]
    return _SIGNS.get(said[0], "") if len(said) == 1 else ""


class _Utility(NamedTuple):
    """A class that sets one property in windows of at least some width."""

    property: str
    value: str
    width: int = 0


_UNSET = _Utility("", "")


@lru_cache(maxsize=4096)
def _utility(name: str) -> _Utility | None:
    if name in _HIDING:
        return _Utility("display", "none", 0 if name == "hide" else WINDOW_WIDTH)
    if found := _TAILWIND_UTILITY.fullmatch(name):
        widths = [_variant_width(variant) for variant in found[1].split(":")[:-1]]
        kind = "display" if found[2] else "direction" if found[3] else "reader"
        return _Utility(kind, (found[2] or found[3] or found[4]).replace("hidden", "none"), max(widths, default=0))
    if found := _BOOTSTRAP_UTILITY.fullmatch(name):
        return _Utility("display" if found[2] else "direction", found[2] or found[3], _BOOTSTRAP.get(found[1], 0))
    if found := _BULMA_UTILITY.fullmatch(name):
        return _Utility("display", found[1].replace("hidden", "none"), _BULMA.get(found[2], 0))
    if not (found := _ONLY_FOR.fullmatch(name)):
        return None
    shows = found[1] in ("visible", "show-for")
    if found[2]:
        return _Utility("display", (found[4] or "shown") if shows else "none", WINDOW_WIDTH)
    # Outranked by a class for wide windows beside it, as in "visible-md visible-lg".
    return _Utility("display", "none", 1) if shows else None


def _variant_width(variant: str) -> int:
    """Wider than the window for one that does not hold in it, such as "max-md", "hover" or "print"."""
    if variant.startswith("max-") and _TAILWIND.get(variant[4:], 0) > WINDOW_WIDTH:
        return 1
    return (_TAILWIND | _BULMA | _DEVICES).get(variant.removeprefix("@"), WINDOW_WIDTH + 1)


def _is_unseen(name: str) -> bool:
    return _UNSEEN.fullmatch(name) is not None


def _sign(names: list[str]) -> str:
    icons = [found[1] or found[2] for name in names if name not in _OTHER_PICTURES and (found := _ICON.fullmatch(name))]
    # Some sets write "check icon".
    return next(filter(None, map(sign_named, icons or (names if "icon" in names else ()))), "")
