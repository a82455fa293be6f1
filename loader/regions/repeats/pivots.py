"""A pivot is a mark that each record has once: a label, a concept or a type face, at the same path in the page.

In a list of hotels the lines with a phone are one set of pivots, and the bold names are another.
"""

from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from loader.annotate.annotations import annotate
from loader.annotate.headers import named_as_a_part, named_by_markup
from loader.annotate.index import Index
from loader.page.boxes import Box
from loader.page.markup import names_of
from loader.page.outline import MAX_TITLE
from loader.page.span import TextSpan
from loader.page.tree import INLINE
from loader.text import COLONS, words

_LONGEST_LINE = 400
_NEAR_LEVELS = 3  # of a path: groups of like cards may stand anywhere in the page
_MOST_SETS = 60


class Marks(NamedTuple):
    """What one line shows."""

    concepts: tuple[Hashable, ...] = ()  # its terms, concepts and names in the markup
    labels: tuple[Hashable, ...] = ()  # those that are no term
    face: Hashable = None  # how it stands out, if it does
    weight: float = 0.0
    gist: Hashable = None  # the surest of these, which like lines of other records have too
    is_labelled: bool = False  # it is a term, or has a label with its value, and so heads nothing
    after_break: bool = False  # a rule, or something that is spoken for, stands just before it


class Pivots(NamedTuple):
    mark: Hashable
    boxes: list[Box]  # of the lines


def marks_of(line: TextSpan, index: Index) -> Marks:
    text = line.text
    is_prompt = text.endswith(COLONS) or (index.is_label(text) and not line.linked)
    face: Hashable = None
    if line.line.stands_out and len(text) <= 2 * MAX_TITLE and not is_prompt:
        face = ("heading", line.weight)
    elif line.style.link is not None:
        face = "link"
    weight = line.weight if line.line.stands_out else 0.0
    if len(text) > _LONGEST_LINE:
        return Marks(face=face, weight=weight, gist=face)

    annotations = annotate([line], index)
    labels = [annotation.label for annotation in annotations if annotation.label]
    is_labelled = bool(labels) or index.is_label(text)
    if is_prompt and index.may_be_label(text):
        labels.append(text)
    concepts: list[Hashable] = [words(label) for label in labels if index.is_telling_label(label)]
    concepts += (annotation.concept for annotation in annotations if annotation.concept)
    for run in line.runs[:4]:
        concepts += (name for name in names_of(run.element) if _names_a_concept(name, index))
    sure = next((annotation.concept for annotation in annotations if annotation.sure), None)
    gist = words(labels[0]) if labels else face or sure
    unknown = tuple(words(label) for label in labels if not index.is_telling_label(label))
    return Marks(tuple(dict.fromkeys(concepts)), unknown, face, weight, gist, is_labelled)


@lru_cache(maxsize=1 << 14)
def _names_a_concept(name: str, index: Index) -> bool:
    """As "price" does, and "company-name" and "job-card__location"."""
    return index.is_label(name) or bool(
        (named_by_markup(name, index) or named_as_a_part(name, index)) - index.class_keys
    )


def pivot_sets(boxes: Mapping[int, Box], marks: Mapping[int, Marks]) -> Iterator[Pivots]:
    """The largest first. Paths are tried with classes and without, whole and only near the line."""
    paths = _Paths()
    groups: dict[tuple[Hashable, Hashable], list[Box]] = {}
    for position, line in marks.items():
        for mark in (*line.concepts, *line.labels, *filter(None, [line.face])):
            for path in paths.of(outermost_inline(boxes[position]).parent):
                groups.setdefault((mark, path), []).append(boxes[position])
    distinct = {tuple(group): mark for (mark, _), group in reversed(groups.items()) if len(group) > 1}
    telling = {group: sum(bool(marks[box.start].concepts) for box in group) for group in distinct}
    # A page's menus are its longest lists, so lines that show a concept count for more.
    largest = sorted(distinct, key=lambda group: (-telling[group] - len(group) / 100, group[0].start))
    for group in largest[:_MOST_SETS]:
        yield Pivots(distinct[group], list(group))


def outermost_inline(line: Box) -> Box:
    """A line with the links and type faces around it, which vary from record to record."""
    box = line
    while box.parent and box.parent.tag in INLINE and len(box.parent.extent) == 1:
        box = box.parent
    return box


class _Paths:
    """Numbers each path from the root, so that a deep page costs no more than a flat one."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._known: dict[Box | None, tuple[Hashable, Hashable, Hashable]] = {None: (-1, -2, ())}

    def of(self, box: Box | None) -> tuple[Hashable, Hashable, Hashable]:
        """Its path by tags and classes, by tags alone, and by the tags and classes nearest to it."""
        unknown = []
        around = box
        while around is not None and around not in self._known:
            unknown.append(around)
            around = around.parent
        for step in reversed(unknown):
            classed, plain, _ = self._known[step.parent]
            near = tuple((one.tag, one.classes[:1]) for one in islice(step.lineage(), _NEAR_LEVELS))
            self._known[step] = self._number((classed, near[0])), self._number((plain, step.tag)), near
        return self._known[box]

    def _number(self, path: Hashable) -> int:
        return self._numbers.setdefault(path, len(self._numbers))
