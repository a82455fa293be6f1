"""Where a page has a word in a place that a label could have. Cheap, and good only for ruling things out."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count, islice
from operator import attrgetter
from typing import Literal

from selectolax.lexbor import LexborNode

from loader import weights
from loader.annotate.labels.in_markup import MAX_LABEL
from loader.page.classes import manner_of
from loader.page.style import HEADINGS
from loader.page.tree import INLINE, element_beside, has_more_children, lineage
from loader.text import fold, has_colon, has_word, latin

Standing = Literal["none", "exact", "any"]  # no label; one only if it is a term and no more; one with other words too

_BREAK = "\0"  # no parser leaves it in a text
_COLON = re.compile("[:：]")
_LOOSE_COLON = re.compile(r"\s{1,200}+:")
_REWORDED = re.compile(r"[()]| of ").search
_IN_LINE = {"-text", *INLINE, "sup", "sub", "cite", "q", "code"}
_WRAPPERS = 6
_MOST_PIECES = 8  # of a label that tags split


class _Run:
    """All of a page's texts, folded and run together."""

    def __init__(self, parted: bytes) -> None:
        self._parted, self._joined = parted, parted.translate(None, _BREAK.encode())

    def numbers(self, sought: bytes) -> Iterator[int]:
        """Of the texts in which a string begins."""
        number = counted = 0
        at = self._joined.find(sought)
        while at >= 0:
            # Each break before it moves it one place on in the parted text, and maybe past more breaks.
            while counted <= at + number:
                start, counted = counted, at + number + 1
                number += self._parted.count(ord(_BREAK), start, counted)
            yield number
            at = self._joined.find(sought, at + len(sought))


class TextNodes:
    """A page's text nodes, by number."""

    def __init__(self, body: LexborNode | None) -> None:
        self._nodes: list[LexborNode] = []
        self._unseen = filter(attrgetter("is_text_node"), body.traverse(include_text=True) if body else ())
        self._text = body.text(separator=_BREAK) if body else ""
        self.texts = self._text.split(_BREAK)

    def having(self, starts: Iterable[str]) -> set[int]:
        """The texts in which any of these folded strings begins. Tags may split it."""
        found: set[int] = set()
        for start in starts:
            found.update((self._latin if start.isascii() else self._folded).numbers(start.encode()))
        return found

    def spellings(self, number: int) -> Iterator[str]:
        """A text, and then that with more and more of its line, since tags may split a label."""
        text = self.texts[number]
        yield text.strip()
        for later in range(number + 1, min(number + _MOST_PIECES, len(self.texts))):
            text += self.texts[later]
            if len(" ".join(text.split())) > MAX_LABEL or not self._in_one_line(number, later):
                return
            yield text.strip()

    def within(self, element: LexborNode) -> int | None:
        """The first text in an element."""
        texts = (
            node for node in element.traverse(include_text=True) if node.is_text_node and not node.is_empty_text_node
        )
        return next((self._numbers.get(node.mem_id) for node in texts), None)

    def before_colons(self, number: int) -> list[str]:
        """What may be a label in a text, since a colon follows in it or just after it."""
        text, sequel = self.texts[number], self.with_sequel(number)
        if not has_colon(sequel):
            return []
        after = _LOOSE_COLON.sub(":", sequel[len(text) :])[:MAX_LABEL].partition("\n")[0]
        return _COLON.split(text + after)[:-1][: len(_COLON.findall(text)) + 1]

    def with_sequel(self, number: int) -> str:
        return "".join(self.texts[number : number + _MOST_PIECES])

    def opens_line(self, number: int) -> bool:
        """Whether a text has no words before it in its line, or starts one of a row of elements."""
        node = self._node(number)
        for _ in range(_WRAPPERS):
            before = node.prev
            while before is not None and before.tag in _IN_LINE and not has_word(before.text()):
                before = before.prev
            if before is not None and before.tag in _IN_LINE:
                return _is_block(node) or _is_block(before) or (node.is_element_node and _is_cell(node))
            if before is not None or _is_block(node) or node.parent is None or node.parent.tag not in _IN_LINE:
                break
            node = node.parent
        return True

    def standing(self, number: int) -> Standing:
        """Of a short text. Among other words, a term labels something only from a cell, a `<dt>` or their like."""
        linked = in_row = False
        for holder in islice(self._around(number), _WRAPPERS):
            tag = holder.tag
            linked = linked or (tag == "a" and "href" in holder.attributes)
            if has_more_children(holder, MAX_LABEL) or len(text := holder.text().strip()) > MAX_LABEL:
                break
            if tag in ("dt", "th", "td") or holder.attributes.get("role") == "columnheader":
                return "any" if tag == "dt" or _heads_cell(holder) else "exact"
            if tag in HEADINGS:
                return "any" if _REWORDED(text) else "exact"
            if linked and tag in ("div", "span") and _is_cell(holder):
                return "any"  # a header that sorts its column
            in_row = in_row or (tag != "a" and _is_cell(holder))
            if tag in ("p", "li", "caption"):
                break
        if linked or not (in_row or self.opens_line(number)):
            return "none"
        return "any" if in_row else "exact"

    def heads_menu(self, number: int) -> bool:
        """Whether a text is in the `<th>` beside a list of links."""
        holder = self._block_of(number)
        cell = next((one for one in islice(lineage(holder), 2) if one.tag == "th"), None)
        beside = element_beside(cell, "next") if cell else None
        return beside is not None and len(beside.css("li > a[href], li > * > a[href]")) >= weights.MENU_LINKS

    def heading_of(self, number: int) -> LexborNode | None:
        node = self._block_of(number)
        return node if node is not None and node.tag in HEADINGS else None

    def after_heading(self, number: int) -> int | None:
        """The first text after the heading that this one is, if it is one."""
        heading = self.heading_of(number)
        later = range(number + 1, min(number + 4 * MAX_LABEL, len(self.texts)))
        if heading is None or heading.text().strip() != self.texts[number].strip():
            return None
        return next((other for other in later if self.texts[other].strip()), None)

    def table_of(self, number: int) -> LexborNode | None:
        """The innermost that has the text in a cell."""
        node = next((one for one in self._around(number) if one.tag in ("table", "caption")), None)
        return node if node is not None and node.tag == "table" else None

    def _around(self, number: int) -> Iterator[LexborNode]:
        return lineage(self._node(number).parent)

    def _block_of(self, number: int) -> LexborNode | None:
        return next((one for one in self._around(number) if one.tag not in _IN_LINE), None)

    def _in_one_line(self, one: int, other: int) -> bool:
        blocks = self._block_of(one), self._block_of(other)
        return len({block.mem_id for block in blocks if block}) == 1

    def _node(self, number: int) -> LexborNode:
        """The page is walked only as far as it is asked about."""
        if number >= len(self._nodes):
            self._nodes += islice(self._unseen, number + 1 - len(self._nodes))
        return self._nodes[number]

    @cached_property
    def _numbers(self) -> dict[int, int]:
        self._nodes += self._unseen
        return dict(zip(map(attrgetter("mem_id"), self._nodes), count()))

    @cached_property
    def _latin(self) -> _Run:
        return _Run(latin(self._text))

    @cached_property
    def _folded(self) -> _Run:
        return _Run(fold(self._text).encode())


def _is_block(node: LexborNode) -> bool:
    """An inline element that a class or its own style may put on a line of its own."""
    if not node.is_element_node:
        return False
    attributes, around = node.attributes, node.parent.attributes if node.parent else {}
    manner = manner_of(attributes.get("class") or "")
    stacked = manner_of(around.get("class") or "").stacks
    return manner.block or manner.badge or stacked or "display" in (attributes.get("style") or "")


def _heads_cell(cell: LexborNode) -> bool:
    """The last cell of a row has nothing to label."""
    if cell.tag not in ("td", "th"):
        return _has_neighbour(cell)
    return element_beside(cell, "next") is not None


def _has_neighbour(cell: LexborNode) -> bool:
    return cell.parent is not None and len(list(islice(cell.parent.iter(), 2))) > 1


def _is_cell(element: LexborNode) -> bool:
    """One of several elements with no words between them, as in a row that is made of `<div>`s."""
    parent = element.parent
    if parent is None or parent.tag in ("p", "td", "th", *HEADINGS) or not _has_neighbour(element):
        return False
    return not has_word(parent.text(deep=False)) and element.tag not in ("p", "dd")
