"""The links and pictures inside an element, also those that have no words."""

from selectolax.lexbor import LexborNode

from loader.page.span import Link, Span
from loader.page.tidying import tidy

_MOST = 60  # an element with more is a menu


def targets_in(element: LexborNode, within: Span, *, pictures: bool = False) -> list[Link]:
    links = []
    for node in element.css("a[href], img[src]" if pictures else "a[href]")[:_MOST]:
        address = "href" if node.tag == "a" else "src"
        links.append(Link(node.attributes[address] or "", _caption(node), node, within, address))
    return links


def _caption(node: LexborNode) -> str:
    """Its words, else what a screen reader would say of it or of its picture."""
    if text := tidy(node.text(separator=" ")):
        return text
    for described in node.css("[alt], [aria-label], [title]"):
        for attribute in ("alt", "aria-label", "title"):
            if text := tidy(described.attributes.get(attribute) or ""):
                return text
    return ""
