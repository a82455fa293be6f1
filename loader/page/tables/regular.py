"""A short cut for the commonest long tables, in which no row or cell spans or hides. All their cells are read at once.

It only saves time: any other table is laid out a cell at a time, and gives the same.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from loader.page.css import Attributes
from loader.page.reader import is_special
from loader.page.tidying import tidy_all
from loader.page.tree import TD, TH, TR

_NEUTRAL = frozenset({"align", "valign", "width", "height", "bgcolor", "scope", "nowrap", "title", "class"})
_ATTRIBUTES, _TAG_ID = attrgetter("attributes"), attrgetter("tag_id")


class Cells(NamedTuple):
    """Those of some rows, one row after another."""

    widths: list[int]  # of the rows
    nodes: list[LexborNode]
    are_headers: list[bool]
    texts: Sequence[str | None]  # None for a cell with elements in it, which has to be read by itself


def regular_cells(group: LexborNode) -> Cells | None:
    """Of a `<tbody>` or its like, on a page with no style sheet. None where it has to be laid out."""
    rows = list(group.iter())
    if not (are_neutral([group, *rows]) and set(map(_TAG_ID, rows)) <= {TR}):
        return None
    by_row = [list(row.iter()) for row in rows]
    nodes = list(chain.from_iterable(by_row))
    tags = list(map(_TAG_ID, nodes))
    if not (are_neutral(nodes) and set(tags) <= {TD, TH}):
        return None
    texts: Sequence[str | None] = tidy_all(list(map(LexborNode.text_lexbor, nodes)))
    if marked_up := {inner.parent.mem_id for inner in group.css("td > *, th > *") if inner.parent}:
        texts = [None if node.mem_id in marked_up else text for node, text in zip(nodes, texts, strict=True)]
    return Cells(list(map(len, by_row)), nodes, [tag == TH for tag in tags], texts)


def are_neutral(nodes: Iterable[LexborNode]) -> bool:
    """Whether none has an attribute that could make it span, hide or read as something else than its text."""
    return all(map(_is_neutral, filter(None, map(_ATTRIBUTES, nodes))))


def _is_neutral(attributes: Attributes) -> bool:
    return _NEUTRAL.issuperset(attributes) and not is_special(attributes.get("class") or "")
