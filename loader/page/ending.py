"""How a page's markup ends, which tells whether all of it arrived."""

import re
from typing import Literal

from selectolax.lexbor import LexborHTMLParser

from loader.page.source import Source
from loader.page.span import Span
from loader.page.tree import same

# "open" has no closing tags, which HTML allows. "cut" also stops in a tag, or in an element that it closes elsewhere.
Ending = Literal["closed", "open", "cut"]

_CLOSING = re.compile(r"</(?:body|html)\s*>", re.I)
_LAST_TAG = re.compile(r"<([a-z][\w-]*)[^<>]*>[^<]*|</?[a-z][^<>]*|</?", re.I)
_TAIL = 2000  # characters, in which the closing tags nearly always are


def ending_of(markup: str, source: Source) -> Ending:
    is_fragment = source.rare_tags.isdisjoint(("html", "body"))  # which is not searched all through in vain
    if _CLOSING.search(markup, max(0, len(markup) - _TAIL)) or (not is_fragment and _CLOSING.search(markup)):
        return "closed"
    last = _LAST_TAG.fullmatch(markup, max(0, markup.rfind("<")))
    is_cut = last is not None and (last[1] is None or f"</{last[1]}>" in markup)
    return "cut" if is_cut else "open"


def stops_in_text(markup: str) -> bool:
    """Of a page that is cut: whether that is in the text of an element which it closes every other time."""
    last = _LAST_TAG.fullmatch(markup, max(0, markup.rfind("<")))
    if last is None or last[1] is None:
        return False
    return len(re.findall(rf"<{last[1]}[\s>]", markup)) == markup.count(f"</{last[1]}>") + 1


def breaks_off_in(span: Span, tree: LexborHTMLParser) -> bool:
    """Of a page that is cut: whether a value runs up to its very end, and so may lack some of its letters or digits."""
    last = tree.body
    while last is not None and last.last_child is not None:
        last = last.last_child
    text, lines = (last.text_content if last else None) or "", span.text_lines
    if last is None or not lines or text.rstrip(" ").endswith("\n"):
        return False
    return same(lines[-1].runs[-1].element, last.parent) and lines[-1].end == len(lines[-1].line.text)
