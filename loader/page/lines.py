"""A line as a reader sees it: its text, and the runs that it is made of, each with its element and its look."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from loader.page.classes import manner_of
from loader.page.style import BASE_SIZE, Style
from loader.page.tidying import tidy
from loader.page.tree import lineage
from loader.text import has_digit, has_word, words, words_of_name
from loader.words import FLAGS

JOINED = "joined"  # as a run's shift: it has been read as part of the number before it
_USUAL = Style()
_START, _END = itemgetter(1), itemgetter(2)  # of a placed run


class Run(NamedTuple):
    """A stretch of text in one element."""

    text: str
    style: Style
    element: LexborNode


class Line:
    __slots__ = ("_placed", "_weight", "body_size", "runs", "style", "text", "worded")

    def __init__(self, text: str, runs: list[Run], body_size: float = BASE_SIZE) -> None:
        self.text, self.runs, self.body_size = text, runs, body_size
        # The runs that hold more than spaces and punctuation.
        self.worded = runs if len(runs) < 2 else [run for run in runs if has_word(run.text)] or runs
        self.style = self.worded[0].style if runs else _USUAL
        self._weight: float | None = None
        self._placed: list[tuple[Run, int, int]] | None = None

    @property
    def linked(self) -> bool:
        return are_linked(self.worded)

    @property
    def badge(self) -> bool:
        """Whether all its words are in a badge, a tag or a chip."""
        return bool(self.runs) and all(in_badge(run.element) for run in self.worded)

    @property
    def weight(self) -> float:
        if self._weight is None:
            self._weight = _weight(self.style[:6], self.body_size)
        return self._weight

    def weight_of(self, style: Style) -> float:
        return self.weight if style is self.style else _weight(style[:6], self.body_size)

    @property
    def stands_out(self) -> bool:
        """Judged at both ends, so that "<b>Updated:</b> today" is plain text."""
        if self.style.heading or self.style.size > 1.1 * self.body_size:
            return True
        first, last = self.style, self.worded[-1].style
        return (first.bold or first.underline) and (last.bold or last.underline)

    @property
    def is_one_run(self) -> bool:
        """Whether all of its text is that of one run. Any others are spaces."""
        return len(self.runs) < 2 or len(self.placed_runs()) == 1

    def placed_runs(self) -> list[tuple[Run, int, int]]:
        """Each run that shows in the text, with where it starts and ends there."""
        if self._placed is None:
            self._placed, done = [], 0
            for run in self.runs:
                shown = " ".join(run.text.split())
                if not self.text.startswith((shown, f" {shown}"), done):
                    shown = tidy(shown)
                if shown and (start := self.text.find(shown, done)) >= 0:
                    done = start + len(shown)
                    if run.style.shift == JOINED and self._placed:
                        self._placed[-1] = (*self._placed[-1][:2], done)
                    else:
                        self._placed.append((run, start, done))
        return self._placed

    def runs_between(self, start: int, end: int) -> list[tuple[Run, int, int]]:
        """The placed runs that have some of a stretch of the text."""
        placed = self.placed_runs()
        return placed[bisect_right(placed, start, key=_END) : bisect_left(placed, end, key=_START)]

    def less_badges(self) -> "Line":
        """A heading without its "New" or "Sale". A badge with a figure may tell variants apart, and stays."""
        runs = [run for run in self.runs if not (in_badge(run.element) or _is_a_flag(run)) or has_digit(run.text)]
        text = tidy("".join(run.text for run in runs))
        return Line(text, runs, self.body_size) if len(runs) < len(self.runs) and has_word(text) else self


RULE = Line("", [])  # a horizontal rule or a box to fill in, which parts what is before it from what is after
SKIPPED = Line("", [])  # stands for blocks that were not read


@lru_cache(maxsize=256)
def _weight(face: tuple[float, bool, bool, bool, bool, int], body_size: float) -> float:
    return Style(*face).weight(body_size)


def are_linked(runs: list[Run]) -> bool:
    if len(runs) == 1:
        return runs[0].style.link is not None
    return all(run.style.link is not None for run in runs)


def _is_a_flag(run: Run) -> bool:
    """As `<span class="listing-new">New</span>` is. The "New" of "New York" has no such class."""
    said = words(run.text) if len(run.text) < 20 else ()
    return len(said) == 1 and said[0] in FLAGS and said[0] in words_of_name(run.element.attributes.get("class") or "")


def in_badge(element: LexborNode) -> bool:
    for node in islice(lineage(element), 3):
        if node.tag in ("td", "th", "body"):
            break
        if manner_of(node.attributes.get("class") or "").badge:
            return True
    return False
