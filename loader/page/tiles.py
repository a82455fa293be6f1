"""A tile shows a value and then its label, alone in one element or with other such pairs. Put each label first."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from selectolax.lexbor import LexborNode

from loader.page.grid import Lexis
from loader.page.lines import Line
from loader.page.tidying import tidy
from loader.page.tree import lineage, same
from loader.text import COLONS

if TYPE_CHECKING:
    from loader.page.pairs import Entry

_TILES = ("div", "li", "p")
_MAX_TILES = 6
_MAX_CHILDREN = 30
_MAX_FIGURE = 16


def labels_first(entries: Sequence["Entry"], lexis: Lexis) -> list["Entry"]:
    found = list(entries)
    at = len(found) - 1
    while at > 0:
        count = _tile_pairs(found, at, lexis)
        for label in range(at, at - 2 * count, -2):
            value = found[label - 1]
            found[label - 1 : label + 1] = [found[label]._replace(position=value.position), value]
        at -= max(1, 2 * count)
    return [one for entry in found for one in _split_tile(entry, lexis)]


def _split_tile(entry: "Entry", lexis: Lexis) -> list["Entry"]:
    """A value and its label that are two elements in one line, as two lines with the label first."""
    if len(entry.line.worded) != 2:
        return [entry]
    first, last = entry.line.worded
    tile = last.element.parent
    if (
        not same(first.element.parent, tile)
        or same(first.element, last.element)
        or tile is None
        or tile.tag not in _TILES[:2]
    ):
        return [entry]
    if last.look.link is not None or not lexis.is_label(last.text) or lexis.is_label(first.text):
        return [entry]
    return [entry._replace(line=Line(tidy(run.text), [run])) for run in (last, first)]


def _tile_pairs(entries: Sequence["Entry"], end: int, lexis: Lexis) -> int:
    """How many pairs of a value and its label end at an entry and are all that their element holds."""
    text = ""
    for count, at in enumerate(range(end, max(0, end - 2 * _MAX_TILES), -2), 1):
        value, label = entries[at - 1].line, entries[at].line
        if len(label.worded) > 2 or label.worded[-1].look.link is not None or label.text.endswith(COLONS):
            break
        if not lexis.is_label(label.text) or lexis.is_label(value.text):
            break
        figure = value.text[0].isdigit() and len(value.text) < _MAX_FIGURE
        if not figure and (value.look.heading or count > 1):
            break
        text = "".join((value.text + label.text).split()) + text
        around = islice(lineage(entries[end].line.worded[-1].element), 2)
        if any(node.tag in _TILES and _wraps_only(node, text) for node in around):
            return count
    return 0


def _wraps_only(node: LexborNode, text: str) -> bool:
    return next(islice(node.iter(), _MAX_CHILDREN, None), None) is None and "".join(node.text().split()) == text
