"""The list under the label of a collection, with or without subheadings.

Under "Ingredients", the items of the lists "For the crust" and "For the filling" are all members; those two are not.
"""

import re
from collections.abc import Sequence
from itertools import groupby, islice
from typing import NamedTuple

from loader.annotate.index import Index
from loader.page.markup import names_of
from loader.page.span import Excerpt, Span, TextSpan
from loader.page.style import BUTTON
from loader.page.tree import block_of, has_more_children, lineage
from loader.text import COLONS, has_word

_ITEMS = ("li", "tr")
_MOST_BEFORE = 12  # lines between a label and its list, such as buttons that scale it
_MOST_BETWEEN = 3  # and between two of its lists
_MOST_LINES = 600
_LONGEST_MEMBER = 400
_MOST_CHILDREN = 200  # of an element in an item. One with more is not worth reading again for each of its lines
_BULLETS = re.compile(r"^(?:[ ▢☐□•·*]|[-–—] )+")


class Listed(NamedTuple):
    span: Span
    stop: int  # the number of the line after it


def list_under(number: int, lines: Sequence[TextSpan], index: Index) -> Listed | None:
    label = lines[number]
    if not index.heads_list(label.text) or _item_of(label) is not None:
        return None
    section = _section(label, lines[number + 1 : number + 1 + _MOST_LINES], index)
    kept = _list_items(label, section) or (
        _like_lines(section, index.is_label(label.text)) if label.line.stands_out else []
    )
    span = as_list([section[at] for at in kept])
    return Listed(span, number + kept[-1] + 2) if span else None


def as_list(lines: Sequence[TextSpan]) -> Span | None:
    """A member for each item, or for each line that is in none; None where there are fewer than two."""
    members = []
    is_one_item = len({_item_of(line) for line in lines}) == 1  # such as a row that lays the lines out
    for _, item in groupby(lines, key=lambda line: (not is_one_item and _item_of(line)) or -id(line)):
        text = _BULLETS.sub("", " ".join(line.text for line in item))
        if has_word(text) and not text.endswith(COLONS):
            members.append(text)
    return Excerpt("\n".join(members), lines, members) if len(members) > 1 else None


def list_name(line: TextSpan, index: Index) -> str | None:
    """The term of a collection that the markup calls a line's item by, or the list around it, or what wraps that."""
    item = next((node for node in islice(lineage(line.element), 6) if node.tag in _ITEMS), None)
    if line.style.heading or item is None or _item_of(line) is None:
        return None
    for node in islice(lineage(item), 4):
        for name in names_of(node):
            if term := index.collection_in(name):
                return term
    return None


def _section(label: TextSpan, following: Sequence[TextSpan], index: Index) -> Sequence[TextSpan]:
    """Up to the next heading of the label's rank, or the label of something else."""
    has_items = False
    for count, line in enumerate(following):
        if _item_of(line) is not None and not line.style.heading:
            has_items = True
        elif not has_items and count < _MOST_BEFORE and not line.style.heading and label.style.heading:
            continue
        elif (line.line.stands_out and line.weight >= label.weight) or (
            index.is_label(line.text.partition(":")[0]) and not index.heads_list(line.text)
        ):
            return following[:count]
    return following


def _list_items(label: TextSpan, section: Sequence[TextSpan]) -> list[int]:
    """The lines of the first list, and of those marked up like it that follow under subheadings."""
    kept: list[int] = []
    for at, line in enumerate(section):
        gap = section[kept[-1] + 1 : at] if kept else section[:at]
        if len(gap) > (_MOST_BETWEEN if kept else _MOST_BEFORE if label.line.stands_out else 0):
            break
        if _item_of(line) is None or line.style.heading or (not kept and line.style.link is BUTTON):
            continue
        if kept and _list_of(line) != _list_of(section[kept[-1]]):
            is_subheaded = any(other.line.stands_out or other.text.endswith(COLONS) for other in gap)
            is_classed = "." in _markup(line)
            if _markup(line) != _markup(section[kept[0]]) or not (is_subheaded or is_classed):
                break
        kept.append(at)
    return kept


def _like_lines(section: Sequence[TextSpan], is_exact: bool) -> list[int]:
    """With no list in the markup: the short plain lines that open the section and are marked up alike."""
    plain = [at for at, line in enumerate(section) if not line.line.stands_out]
    kept = []
    for at in plain:
        line = section[at]
        is_alike = _block_path(line) == _block_path(section[plain[0]])
        if not is_alike or len(line.text) > _LONGEST_MEMBER or line.badge:
            break
        kept.append(at)
    # Sentences under a heading that only opens with the term are remarks on the list.
    is_prose = 2 * sum(section[at].text.endswith(".") for at in kept) > len(kept)
    return [] if is_prose and not is_exact else kept


def _item_of(line: TextSpan) -> int | None:
    """The id of the item of a list, or the row, that a line is in. A row that lays the page out is none."""
    passed = []
    for node in islice(lineage(line.element), 6):
        passed.append(node)
        if node.tag not in _ITEMS:
            continue
        if any(has_more_children(inner, _MOST_CHILDREN) for inner in passed):
            return None
        holds_more = node.css_first("ul, ol, h2, h3, h4" if node.tag == "tr" else "ul, ol")
        return node.mem_id if not holds_more and len(node.text()) < 10 * _LONGEST_MEMBER else None
    return None


def _list_of(line: TextSpan) -> int:
    item = next(node for node in lineage(line.element) if node.tag in _ITEMS)
    return item.parent.mem_id if item.parent else 0


def _markup(line: TextSpan) -> str:
    item = next(node for node in lineage(line.element) if node.tag in _ITEMS)
    holder = item.parent or item
    return ".".join([holder.tag or "", *(holder.attributes.get("class") or "").split()[:1]])


def _block_path(line: TextSpan) -> tuple[str | None, str | None]:
    block = block_of(line.element)
    return block.tag, block.attributes.get("class")
