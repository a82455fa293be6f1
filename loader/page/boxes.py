"""Elements that repeat: those marked up alike in alike parents, as the cards of a list are."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from selectolax.lexbor import LexborNode

from loader.page.lines import Line
from loader.page.markup import classes
from loader.page.pairs import Entry
from loader.page.tree import way_up

_MOST_FAMILIES = 100


@dataclass(eq=False, slots=True)
class Box:
    """An element that holds whole lines, and which of the flow's lines those are."""

    node: LexborNode
    start: int
    stop: int
    parent: "Box | None"
    children: list["Box"] = field(default_factory=list)

    @property
    def extent(self) -> range:
        return range(self.start, self.stop)


def repeated(entries: Iterable[Entry]) -> Iterator[list[Box]]:
    """Outermost first. Where cousins repeat, so that a group may mix unrelated parts, each family comes again alone."""
    levels = [_roots(entries)]
    for level in levels:
        for group in _alike([child for box in level for child in box.children]):
            levels.append(group)
            if len(group) > 1:
                yield group
                families: dict[Box | None, list[Box]] = {}
                for box in group:
                    families.setdefault(box.parent, []).append(box)
                partial = [family for family in families.values() if 1 < len(family) < len(group)]
                # Each is matched against all of the page, and a long list has one in every card.
                least = sorted(map(len, partial))[-_MOST_FAMILIES - 1] if len(partial) > _MOST_FAMILIES else 0
                yield from (family for family in partial if len(family) > least)


def _roots(entries: Iterable[Entry]) -> list[Box]:
    boxes: dict[int, Box] = {}
    for line, _, position in entries:
        unknown, known = way_up(_holder(line), boxes)
        box = boxes[known] if known else None
        for node in reversed(unknown):
            box = boxes[node.mem_id] = Box(node, position, position, box)
            if box.parent:
                box.parent.children.append(box)
        if box:
            box.stop = position + 1
    for box in reversed(boxes.values()):
        if box.parent:
            box.parent.stop = max(box.parent.stop, box.stop)
    return [box for box in boxes.values() if box.parent is None]


def _holder(line: Line) -> LexborNode | None:
    """The innermost element that holds all of a line."""
    worded = line.worded
    one: LexborNode | None = worded[0].element
    other: LexborNode | None = worded[-1].element
    seen: set[int] = set()
    while one is not None or other is not None:
        for node in (one, other):
            if node is not None:
                if node.mem_id in seen:
                    return node
                seen.add(node.mem_id)
        one, other = one and one.parent, other and other.parent
    return None


def _alike(boxes: list[Box]) -> Iterable[list[Box]]:
    """By tag, and by the class that each shares with most of the others."""
    named = [(box, box.node.tag, classes(box.node)) for box in boxes]
    counts = Counter((tag, name) for _, tag, names in named for name in names)
    groups: dict[tuple[str | None, str], list[Box]] = {}
    for box, tag, names in named:
        count, name = max(((counts[tag, name], name) for name in names), default=(0, ""))
        groups.setdefault((tag, name if count > 1 else ""), []).append(box)
    return groups.values()
