"""Some lines of a page under the tree of the elements that hold them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

from selectolax.lexbor import LexborNode

from loader.page.markup import classes
from loader.page.span import TextSpan
from loader.page.tree import common_ancestor, way_up


@dataclass(eq=False, slots=True)
class Box:
    """An element that holds whole lines, or with no `node`, one line. `start` and `stop` are places in the flow."""

    node: LexborNode | None
    start: int
    stop: int
    parent: "Box | None"
    depth: int = 0
    order: int = 0  # among its parent's children
    tag: str = ""
    classes: tuple[str, ...] = ()
    children: list["Box"] = field(default_factory=list)

    @property
    def extent(self) -> range:
        return range(self.start, self.stop)

    @property
    def siblings(self) -> list["Box"]:
        """Itself among them."""
        return self.parent.children if self.parent else [self]

    def lineage(self) -> Iterator["Box"]:
        """Itself and all those around it, innermost first."""
        box: Box | None = self
        while box is not None:
            yield box
            box = box.parent


def line_boxes(lines: Iterable[TextSpan]) -> dict[int, Box]:
    """The box of each line, by its position. The rest of the tree is reached through their parents."""
    elements: dict[int, Box] = {}
    leaves: dict[int, Box] = {}
    for line in lines:
        unknown, known = way_up(common_ancestor(line.runs[0].element, line.runs[-1].element), elements)
        box = elements[known] if known else None
        for node in reversed(unknown):
            box = elements[node.mem_id] = _open(node, line.position, box)
        leaves[line.position] = _open(None, line.position, box)
        if box:
            box.stop = line.position + 1
    for box in reversed(elements.values()):
        if box.parent:
            box.parent.stop = max(box.parent.stop, box.stop)
    return leaves


def release(leaves: Mapping[int, Box]) -> None:
    """Boxes refer to their parents and back, and Python frees them sooner once they do not."""
    pending = [box for leaf in islice(leaves.values(), 1) for box in leaf.lineage()][-1:]
    for box in pending:
        pending += box.children
        box.children = []


def _open(node: LexborNode | None, position: int, parent: Box | None) -> Box:
    box = Box(node, position, position + 1, parent)
    if node is not None:
        box.tag, box.classes = node.tag or "", tuple(classes(node))
    if parent:
        box.depth, box.order = parent.depth + 1, len(parent.children)
        parent.children.append(box)
    return box
