"""How the markup has parted a cell: into list items, badges or links, or only into lines."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from loader.page.span import Span, TextSpan
from loader.page.tables.table import TableCell
from loader.page.tree import lineage
from loader.text import COLONS
from loader.words import CONJUNCTIONS

_BETWEEN = re.compile(rf"(?:[\s,;/|·•&、，；]|\b(?:{'|'.join(sorted(CONJUNCTIONS))})\b)*").fullmatch
_MOST_WRAPPERS = 4


class Piece(NamedTuple):
    text: str
    is_item: bool = False  # the markup says that it is one value
    is_link: bool = False  # the only one in its line


def pieces_of(text: str, cell: Span) -> Iterator[Piece]:
    """`text` is the cell's, perhaps less a label."""
    if isinstance(cell, TableCell) and not cell.has_markup:
        yield Piece(text)
        return
    lines = {line.text: line for line in cell.text_lines}
    items = {written: _item_of(line) for written, line in lines.items()}
    lines_of_item = Counter(items.values())
    own_items = {written for written, item in items.items() if item and lines_of_item[item] == 1}
    for written in text.split("\n"):
        line = lines.get(written) or _after_label(written, lines.values())
        if not isinstance(line, TextSpan):
            yield Piece(written)
        elif len(values := _in_own_elements(line)) > 1:
            yield from (Piece(value, is_item=True) for value in values)
        else:
            is_listed = written in own_items and (len(lines) > 1 or _is_inside(cell, line))
            yield Piece(written, is_item=is_listed or line.badge, is_link=line.linked and len(line.links) == 1)


def _after_label(text: str, lines: Iterable[TextSpan]) -> Span | None:
    return next((line.narrowed(text) for line in islice(lines, 1) if text and line.text.endswith(text)), None)


def labels_in(cell: Span) -> set[str]:
    """The texts before a colon that have an element to themselves, as in `<i>Story:</i> Edda Marsh`."""
    labels = set()
    for line in cell.text_lines:
        parts = line.by_run()
        for part in parts if len(parts) > 1 else ():
            if part.text.endswith(COLONS) or line.line.text[part.end :].lstrip().startswith(COLONS):
                labels.add(part.text.rstrip(" :："))
    return labels


def _item_of(line: TextSpan) -> int:
    """The `mem_id` of the list item that it is a whole line of, or 0."""
    if line.text != line.line.text:
        return 0
    around = (node for node in islice(lineage(line.element), _MOST_WRAPPERS) if node.tag in ("li", "td", "th"))
    holder = next(around, None)
    return holder.mem_id if holder is not None and holder.tag == "li" else 0


def _is_inside(cell: Span, line: TextSpan) -> bool:
    """A lone item is part of a cell's value. Elsewhere it may be just where the record keeps the whole list."""
    return cell is not line and line.cell is cell


def _in_own_elements(line: TextSpan) -> list[str]:
    """Its values, where each is in an element and only separators stand between them."""
    parts = line.by_run()
    if len(parts) < 2:
        return []
    holders = {part.element.mem_id for part in parts if not _kind(part)[0]}  # those of the separators
    values: list[str] = []
    is_apart, last_link = True, None
    for (is_value, link), group in groupby(parts, key=_kind):
        run = list(group)
        text = line.line.text[run[0].start : run[-1].end]
        if not is_value:
            is_apart = True
            continue
        is_wrapped = link is not None or (len(run) == 1 and run[0].element.mem_id not in holders)
        is_own_link = bool(link and last_link) and line.line.text[run[0].start - 1] == " "
        if not is_wrapped or not (is_apart or is_own_link):
            return []
        values.append(text.strip(" ,;"))
        is_apart, last_link = False, link
    return values


def _kind(part: TextSpan) -> tuple[bool, str | None]:
    link = part.style.link
    return link is not None or _BETWEEN(part.text) is None, link
