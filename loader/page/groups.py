"""The text that opens a group, where the markup makes the groups: the date over each day's tables, however plain."""

from collections.abc import Iterator
from itertools import islice, pairwise

from selectolax.lexbor import LexborNode

from loader.page.lines import Line
from loader.page.outline import Title, is_prose
from loader.page.reader import LineReader
from loader.page.tree import element_beside, lineage, same

_LEVELS = 6
_GROUPS = ("div", "section", "li", "details", "fieldset")
_LONGEST = 1000  # characters of an opening element's text, with its spaces


class GroupHeads:
    def __init__(self, reader: LineReader) -> None:
        self._reader = reader
        self._heads: dict[int, tuple[LexborNode, Title] | None] = {}

    def over(self, element: LexborNode) -> Iterator[Title]:
        """Nearest first."""
        for inner, group in islice(pairwise(lineage(element)), _LEVELS):
            if group.mem_id not in self._heads:
                self._heads[group.mem_id] = self._head(group)
            if (head := self._heads[group.mem_id]) and not same(head[0], inner):
                yield head[1]

    def _head(self, group: LexborNode) -> tuple[LexborNode, Title] | None:
        first = next(group.iter(), None)
        if first is None or group.tag not in _GROUPS or not _has_twin(group, first) or len(first.text()) > _LONGEST:
            return None
        items = self._reader.content(first).items
        line = items[0] if len(items) == 1 else None
        # One that stands out is a title anyway.
        if not isinstance(line, Line) or not line.text or line.stands_out or line.linked or is_prose(line.text):
            return None
        return first, Title(line.text, "section")


def _has_twin(group: LexborNode, first: LexborNode) -> bool:
    """Whether a neighbour is marked up as it is, and opens as it does, with something else than what follows."""
    second = next(islice(group.iter(), 1, None), None)
    if second is None or _markup(second) == _markup(first):
        return False
    for neighbour in (element_beside(group, "prev"), element_beside(group, "next")):
        opening = next(neighbour.iter(), None) if neighbour is not None else None
        if neighbour and opening and _markup(neighbour) == _markup(group) and _markup(opening) == _markup(first):
            return True
    return False


def _markup(element: LexborNode) -> tuple[str | None, list[str]]:
    return element.tag, (element.attributes.get("class") or "").split()[:1]
