"""Where a page has a word in a place that a label could have. Cheap, and good only for ruling things out."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import compress, count, islice
from operator import attrgetter, not_
from typing import Literal

from selectolax.lexbor import LexborNode

from loader.page.lines import INLINE
from loader.page.pairs import MAX_LABEL
from loader.text import fold

Standing = Literal["none", "exact", "any"]  # no label; one only if it is a term and no more; one with other words too

_BREAK = "\0"  # no parser leaves it in a text
_COLON = re.compile("[:：]")
_WORDED = re.compile(r"[^\W_]").search
_REWORDED = re.compile(r"[()]| of ").search
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_IN_LINE = {"-text", *INLINE, "sup", "sub", "cite", "q", "code"}
_WRAPPERS = 6


class Spots:
    """A page's text nodes, by number."""

    def __init__(self, body: LexborNode | None) -> None:
        self._body = body
        self._text = body.text(separator=_BREAK) if body else ""
        self.texts = self._text.split(_BREAK)
        self._lower = self._text.lower()

    def having(self, starts: Iterable[str]) -> set[int]:
        """The texts that have any of these folded strings."""
        numbers, folded = self._folded
        found = {number for start in starts for number in _places(start, self._lower)}
        return found.union(numbers[place] for start in starts for place in _places(start, folded))

    def before_colons(self, number: int) -> list[str]:
        """What may be a label in a text, since a colon follows in it or just after it."""
        text, sequel = self.texts[number], self.with_sequel(number)
        if ":" not in sequel and "：" not in sequel:
            return []
        after = sequel[len(text) :][:MAX_LABEL].partition("\n")[0]
        return _COLON.split(text + after)[:-1][: len(_COLON.findall(text)) + 1]

    def with_sequel(self, number: int) -> str:
        return "".join(self.texts[number : number + 4])

    def opens_line(self, number: int) -> bool:
        """Whether a text has no words before it in its line, or starts one of a row of elements."""
        node = self._nodes[number]
        for _ in range(_WRAPPERS):
            before = node.prev
            while before is not None and before.tag in _IN_LINE and not _WORDED(before.text()):
                before = before.prev
            if before is not None and before.tag in _IN_LINE:
                return node.is_element_node and _is_cell(node)
            if before is not None or node.parent is None or node.parent.tag not in _IN_LINE:
                break
            node = node.parent
        return True

    def standing(self, number: int) -> Standing:
        """Of a short text. Among other words, a term labels something only from a cell, a `<dt>` or their like."""
        holder = self._nodes[number].parent
        linked = in_row = False
        for _ in range(_WRAPPERS):
            if holder is None:
                break
            tag = holder.tag
            linked = linked or (tag == "a" and "href" in holder.attributes)
            if len(text := holder.text().strip()) > MAX_LABEL:
                break
            if tag in ("dt", "th", "td") or holder.attributes.get("role") == "columnheader":
                return "any" if tag == "dt" or _has_neighbour(holder) else "exact"
            if tag in _HEADINGS:
                return "any" if _REWORDED(text) else "exact"
            if linked and tag in ("div", "span") and _is_cell(holder):
                return "any"  # a header that sorts its column
            in_row = in_row or (tag != "a" and _is_cell(holder))
            if tag in ("p", "li", "caption"):
                break
            holder = holder.parent
        if linked or not self.opens_line(number):
            return "none"
        return "any" if in_row else "exact"

    def heading_of(self, number: int) -> LexborNode | None:
        node = self._nodes[number].parent
        while node is not None and node.tag in _IN_LINE:
            node = node.parent
        return node if node is not None and node.tag in _HEADINGS else None

    def after_heading(self, number: int) -> int | None:
        """The first text after the heading that this one is, if it is one."""
        heading = self.heading_of(number)
        later = range(number + 1, min(number + 4 * MAX_LABEL, len(self.texts)))
        if heading is None or heading.text().strip() != self.texts[number].strip():
            return None
        return next((other for other in later if self.texts[other].strip()), None)

    def table_of(self, number: int) -> LexborNode | None:
        """The innermost that has the text in a cell."""
        node = self._nodes[number].parent
        while node is not None and node.tag not in ("table", "caption"):
            node = node.parent
        return node if node is not None and node.tag == "table" else None

    @cached_property
    def _nodes(self) -> list[LexborNode]:
        nodes = self._body.traverse(include_text=True) if self._body else ()
        return list(filter(attrgetter("is_text_node"), nodes))

    @cached_property
    def _folded(self) -> tuple[list[int], str]:
        """Folding is slow, and only texts that are not ASCII need it."""
        texts = self.texts if not self._text.isascii() else ()
        others = compress(count(), map(not_, map(str.isascii, texts)))
        numbers = [at for at in others if len(texts[at]) <= 2 * MAX_LABEL or _COLON.search(texts[at])]
        return numbers, fold(_BREAK.join([texts[number] for number in numbers]))


def _places(sought: str, text: str) -> Iterator[int]:
    number, counted, at = 0, 0, text.find(sought)
    while at >= 0:
        number += text.count(_BREAK, counted, at)
        yield number
        counted, at = at, text.find(sought, at + len(sought))


def _has_neighbour(cell: LexborNode) -> bool:
    return cell.parent is not None and len(list(islice(cell.parent.iter(), 2))) > 1


def _is_cell(element: LexborNode) -> bool:
    """One of several elements with no words between them, as in a row that is made of `<div>`s."""
    parent = element.parent
    if parent is None or parent.tag in ("p", "td", "th", *_HEADINGS) or not _has_neighbour(element):
        return False
    return not _WORDED(parent.text(deep=False)) and element.tag not in ("p", "dd")
