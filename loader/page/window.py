"""The part of a page that a table's titles can come from, so that the rest need not be read.

That is all from the heading before the table to just after it, and farther back only what may outweigh that heading.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import dropwhile

from selectolax.lexbor import LexborHTMLParser, LexborNode

from loader.page.lines import Line
from loader.page.reader import LineReader, Step
from loader.page.style import MOST_FACE_WEIGHT, may_enlarge
from loader.page.tree import lineage

_ANCHORS = ("h1", "h2", "h3", "h4")  # heavier than any text of the usual size
_HEAVY = "h1, h2, h3, h4, h5, h6, [role=heading], big, font[size], [style*=font i]"
_LINES_AFTER = 16  # enough to tell whose the notes under a table are


class Weighty:
    """The elements of a page that may be heavy titles."""

    def __init__(self, tree: LexborHTMLParser, reader: LineReader) -> None:
        self._tree, self._reader = tree, reader
        self._ids: dict[float, set[int]] = {}

    def weight(self, node: LexborNode) -> float:
        return self._reader.style(node).weight(self._reader.body_size)

    def ids(self, least: float) -> set[int]:
        """Of those that may weigh as much, with all that is around them and in them."""
        if least not in self._ids:
            found = self._ids[least] = set()
            for node in (node for node, most in self._candidates if most >= least):
                found.update(one.mem_id for one in lineage(node))
                found.update(one.mem_id for one in node.traverse())
        return self._ids[least]

    @cached_property
    def _candidates(self) -> list[tuple[LexborNode, float]]:
        """Each with the most that a text in it can weigh."""
        reader, found = self._reader, []
        for node in (*self._tree.css(_HEAVY), *reader.styles.resized()):
            tag, attributes = node.tag or "", node.attributes
            if may_enlarge(tag, attributes, reader.styles.declared(node, tag, attributes), reader.body_size):
                found.append((node, self.weight(node) + (0 if reader.style(node).heading else MOST_FACE_WEIGHT)))
        return found


class Window:
    """Tells a reader of the page's body which blocks to read. `first` and `last` are one table, or one that goes on."""

    def __init__(self, first: LexborNode, last: LexborNode, weighty: Weighty) -> None:
        self.around = {node.mem_id for table in (first, last) for node in [*lineage(table)][1:]}
        holder, heading = next(_headings_before(_outermost(first)), (None, None))
        self.weight = weighty.weight(heading) if heading else None  # what a title in the window must reach
        self._start, self._end = holder.mem_id if holder else None, _outermost(last).mem_id
        self._weighty = weighty
        self._seen: int | None = None  # how many items had been read when the table was

    @cached_property
    def _wanted(self) -> set[int]:
        """What to read before the heading. Finding it takes a search of the whole page."""
        return self.around | self._weighty.ids(self.weight) if self.weight else set()

    def __call__(self, node: LexborNode, items: Sequence[Line | LexborNode]) -> Step:
        if self._seen is not None:
            since = dropwhile(lambda item: isinstance(item, Line) or item.mem_id != self._end, items[self._seen :])
            after = list(since)[1:]
            ended = any(not isinstance(item, Line) or item.style.heading for item in after)
            return Step.STOP if ended or len(after) > _LINES_AFTER else Step.READ
        here = node.mem_id
        if here == self._end:
            self._seen = len(items)
        if here in (self._start, self._end):
            self._start = None
        return Step.READ if self._start is None or here in self._wanted else Step.SKIP


def _outermost(table: LexborNode) -> LexborNode:
    return [node for node in lineage(table) if node.tag == "table"][-1]


def _headings_before(table: LexborNode) -> Iterator[tuple[LexborNode, LexborNode]]:
    """Nearest first, each with the element beside the table, or beside one around it, that is it or holds it."""
    for around in lineage(table):
        node = around.prev if around.tag not in ("body", "html") else None
        while node is not None:
            if node.tag in _ANCHORS:
                yield node, node
            elif node.tag in ("div", "header", "hgroup", "section") and (inner := node.css(", ".join(_ANCHORS))):
                yield node, inner[-1]
            node = node.prev
