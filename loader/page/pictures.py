"""What a picture, an icon or a box that cannot be changed says. It counts only where there is no text."""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from loader.page.classes import manner_of, sign_named
from loader.page.css import Attributes
from loader.page.style import Style
from loader.page.tidying import tidy
from loader.page.tree import INLINE, lineage

BUTTON_TYPES = {"hidden", "submit", "button", "image", "reset", "checkbox"}
ICON_FONT = re.compile(r"\bmaterial-(?:icons|symbols)")  # its words are drawn as pictures
_FILES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".svg")
_MOST_WRAPPERS = 3


def picture_text(node: LexborNode, attributes: Attributes, style: Style) -> str | None:
    """None where the element is no picture. One with no name says nothing, but may still be a link."""
    tag, names = node.tag, attributes.get("class") or ""
    if "material-" in names and ICON_FONT.search(names):
        name = tidy(node.text())
        return _drawn(sign_named(name), style) or name
    if names and (sign := manner_of(names).sign) and (tag == "svg" or _is_empty(node)):
        return _own_name(node, attributes) or ("" if tag == "button" else _drawn(sign, style))
    if tag in ("img", "svg"):
        return _own_name(node, attributes) or _name_around(node)
    if node.first_child is None:  # a style sheet may draw it
        return tidy(_spoken(attributes)) or (names and _name_around(node)) or None
    return None


def alt_text(attributes: Attributes) -> str:
    """Not the name of the picture's file, which editors put there by default."""
    text = tidy(attributes.get("alt") or "")
    return "" if text.lower().endswith(_FILES) else text


def filled_in(attributes: Attributes) -> str:
    """What a box shows that cannot be changed."""
    kind = (attributes.get("type") or "").lower()
    if kind == "checkbox":
        return "✓" if "checked" in attributes else "✗"
    return "" if kind in BUTTON_TYPES or kind in ("radio", "password") else tidy(attributes.get("value") or "")


def _own_name(node: LexborNode, attributes: Attributes) -> str:
    name = alt_text(attributes) or tidy(_spoken(attributes))
    title = node.css_first("title") if not name and node.tag == "svg" else None
    return tidy(title.text()) if title else name


def _name_around(picture: LexborNode) -> str:
    """That of its link, its cell or another close wrapper."""
    for wrapper in islice(lineage(picture.parent), _MOST_WRAPPERS):
        tag = wrapper.tag
        if tag not in INLINE and tag not in ("td", "th", "div", "picture"):
            break
        if name := _spoken(wrapper.attributes):
            return tidy(name)
        if tag in ("td", "th"):
            break
    return ""


def _spoken(attributes: Attributes) -> str:
    return attributes.get("aria-label") or attributes.get("title") or ""


def _is_empty(node: LexborNode) -> bool:
    child = node.first_child
    return child is None or (child.next is None and child.is_text_node and not (child.text_content or "").strip())


def _drawn(sign: str, style: Style) -> str:
    """A tick or a cross on a button or a link is something to press."""
    return sign if style.link is None else ""
