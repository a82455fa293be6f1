"""A tile shows a value and then its label, alone in one element or with other such pairs. Put each label first."""

from collections.abc import Sequence
from itertools import islice

from selectolax.lexbor import LexborNode

from loader.annotate.index import Index
from loader.page.span import TextSpan
from loader.page.tree import has_more_children, lineage, same
from loader.text import COLONS, has_word

_TILES = ("div", "li", "p")
_MAX_TILES = 6
_MAX_CHILDREN = 30
_MAX_FIGURE = 16


def labels_first(lines: Sequence[TextSpan], index: Index) -> list[TextSpan]:
    ordered = list(lines)
    at = len(ordered) - 1
    while at > 0:
        count = _tile_pairs(ordered, at, index)
        for label in range(at, at - 2 * count, -2):
            ordered[label - 1 : label + 1] = [ordered[label], ordered[label - 1]]
        at -= max(1, 2 * count)
    return [part for line in ordered for part in _split_tile(line, index)]


def _split_tile(line: TextSpan, index: Index) -> list[TextSpan]:
    """A value and its label that are two elements in one line, as two lines with the label first."""
    runs = [run for run in line.by_run() if has_word(run.text)] if len(line.runs) == 2 else []
    if len(runs) != 2:
        return [line]
    value, label = runs
    tile = label.element.parent
    are_siblings = same(value.element.parent, tile) and not same(value.element, label.element)
    if not are_siblings or tile is None or tile.tag not in ("div", "li"):
        return [line]
    if label.style.link is not None or not index.is_label(label.text) or index.is_label(value.text):
        return [line]
    return [label, value]


def _tile_pairs(lines: Sequence[TextSpan], end: int, index: Index) -> int:
    """How many pairs of a value and its label end at a line and are all that their element holds."""
    text = ""
    for count, at in enumerate(range(end, max(0, end - 2 * _MAX_TILES), -2), 1):
        value, label = lines[at - 1], lines[at]
        if len(label.runs) > 2 or label.runs[-1].style.link is not None or label.text.endswith(COLONS):
            break
        if not index.is_label(label.text) or index.is_label(value.text):
            break
        is_figure = value.text[0].isdigit() and len(value.text) < _MAX_FIGURE
        if not is_figure and (value.style.heading or count > 1):
            break
        text = "".join((value.text + label.text).split()) + text
        around = islice(lineage(lines[end].runs[-1].element), 2)
        if any(node.tag in _TILES and _wraps_only(node, text) for node in around):
            return count
    return 0


def _wraps_only(node: LexborNode, text: str) -> bool:
    return not has_more_children(node, _MAX_CHILDREN) and "".join(node.text().split()) == text
