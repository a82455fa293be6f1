"""Finding the way in a page's tree."""

from collections.abc import Container, Iterator
from itertools import islice, takewhile
from typing import Literal

from selectolax.lexbor import LexborHTMLParser, LexborNode

# For the hottest loops, since an element's `tag_id` costs a third of its `tag`.
TR, TD, TH = (node.tag_id for node in LexborHTMLParser("<table><tr><td><th>").css("tr, td, th"))
INLINE = {"a", "span", "img", "b", "i", "em", "strong", "small", "big", "u", "font", "abbr", "time", "-comment"}


def same(one: LexborNode | None, other: LexborNode | None) -> bool:
    """`==` compares their markup, which is slow, and true of two that are only alike."""
    return one is not None and other is not None and one.mem_id == other.mem_id


def lineage(node: LexborNode | None) -> Iterator[LexborNode]:
    """An element and all those around it, innermost first."""
    while node is not None and node.is_element_node:
        yield node
        node = node.parent


def common_ancestor(one: LexborNode | None, other: LexborNode | None) -> LexborNode | None:
    """The innermost node that is or holds each of two."""
    seen: set[int] = set()
    while one is not None or other is not None:
        for node in (one, other):
            if node is not None:
                if node.mem_id in seen:
                    return node
                seen.add(node.mem_id)
        one, other = one and one.parent, other and other.parent
    return None


def inside(limit: LexborNode | None, node: LexborNode | None) -> Iterator[LexborNode]:
    """An element and those around it that are inside `limit`, or else inside the body."""
    return takewhile(lambda element: not same(element, limit) and element.tag != "body", lineage(node))


def element_beside(node: LexborNode, side: Literal["prev", "next"]) -> LexborNode | None:
    beside: LexborNode | None = getattr(node, side)
    while beside is not None and not beside.is_element_node:
        beside = getattr(beside, side)
    return beside


def has_more_children(element: LexborNode, count: int) -> bool:
    """Worth asking before its text is, where it may be the one that holds all the records."""
    return next(islice(element.iter(), count, None), None) is not None


def way_up(element: LexborNode | None, known: Container[int]) -> tuple[list[LexborNode], int | None]:
    """The elements from this one up to the first whose `mem_id` is known, and that id."""
    unknown: list[LexborNode] = []
    while element is not None and element.is_element_node:
        if (here := element.mem_id) in known:
            return unknown, here
        unknown.append(element)
        element = element.parent
    return unknown, None


def block_of(element: LexborNode) -> LexborNode:
    """The element, or the nearest around it that is not inline."""
    return next((node for node in lineage(element) if node.tag not in INLINE), element)
