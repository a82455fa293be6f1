"""Gathers runs of text into lines, and reads each line once it is whole."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from selectolax.lexbor import LexborNode

from loader.page.badges import BREAK, is_filler, joints
from loader.page.cents import may_have_cents, with_cents_marked
from loader.page.changes import change_in, may_end_in_change
from loader.page.css import StyleSheet
from loader.page.lines import SKIPPED, Line, Run
from loader.page.ratings import may_be_rating, read_rating
from loader.page.shifts import read_shifts
from loader.page.style import BASE_SIZE, BUTTON
from loader.page.tidying import tidy
from loader.text import has_word


@dataclass(slots=True)
class Content:
    """What an element holds. A table stands in `items` as its own node, unread."""

    items: list[Line | LexborNode] = field(default_factory=list)
    pictures: list[Run] = field(default_factory=list)  # each with its alt text, which may be empty
    controls: int = 0
    runs: list[Run] = field(default_factory=list)  # of the line that is being read
    badges: list[int] = field(default_factory=list)  # where each starts and ends in `runs`
    in_cell: bool = False  # there a line more does no harm; elsewhere it may pass for a heading or a record
    body_size: float = BASE_SIZE
    colours: Callable[[], StyleSheet] | None = None
    uneven: bool = False  # the line that is being read may have text that is raised, sunk or smaller

    def add(self, item: Line | LexborNode) -> None:
        self.end_line()
        self.items.append(item)

    def skip(self) -> None:
        self.end_line()
        if not self.items or self.items[-1] is not SKIPPED:
            self.items.append(SKIPPED)

    def add_preformatted(self, run: Run) -> None:
        for index, part in enumerate(run.text.split("\n")):
            if index:
                self.end_line()
            self.runs.append(run._replace(text=part))

    def open_badge(self) -> None:
        """Of a badge within another, the inner one counts."""
        self.badges[len(self.badges) // 2 * 2 :] = [len(self.runs)]

    def close_badge(self) -> None:
        if len(self.badges) % 2:
            self.badges.append(len(self.runs))

    def _part_at_badges(self) -> None:
        runs, edges = self.runs.copy(), [0, *self.badges, len(self.runs)]
        self.badges.clear()
        self.runs.clear()
        spans = [(start, stop, bool(at % 2)) for at, (start, stop) in enumerate(pairwise(edges))]
        texts = ["".join([run.text for run in runs[start:stop]]) for start, stop, _ in spans]
        kept = [at for at, text in enumerate(texts) if not is_filler(text)]
        done = 0
        pieces = [(texts[at].strip(), spans[at][2]) for at in kept]
        for (left, right), joint in zip(pairwise(kept), joints(pieces, self.in_cell), strict=True):
            if joint:
                self.runs += runs[done : spans[left][1]]
                done = spans[right][0]
                if joint == BREAK:
                    self.end_line()
                else:
                    self.runs.append(runs[done]._replace(text=joint))
        self.runs += runs[done:]

    def end_line(self) -> None:
        runs = self.runs
        if len(runs) == 1 and not self.badges and runs[0].text.isspace():  # as between most blocks
            runs.clear()
        if self.uneven:
            runs[:], self.uneven = read_shifts(runs), False
        if self.badges:
            self._part_at_badges()
        if len(runs) == 1:
            said, text = runs.copy(), runs[0].text
        elif runs:
            # A button beside other text is something to press, not something said.
            said = [run for run in runs if run.style.link is not BUTTON]
            said = said if len(said) == len(runs) or any(has_word(run.text) for run in said) else runs.copy()
            text = "".join([run.text for run in said])
        else:
            return
        runs.clear()
        if len(said) > 1 and (marked := _with_unstyled_shifts(said, text)):
            said = read_shifts(marked)
            text = "".join([run.text for run in said])
        elif len(said) > 1 and may_end_in_change(text) and (at := change_in(said)):
            said = self._less_change(said, at)
            text = "".join([run.text for run in said])
        if text := tidy(text):
            if may_be_rating(text) and self.colours:
                said = read_rating(said, self.colours())
                text = tidy("".join([run.text for run in said]))
            self.items.append(Line(text, said, self.body_size))

    def _less_change(self, runs: list[Run], at: int) -> list[Run]:
        """In a cell the change becomes a remark, in brackets. Elsewhere it is the next line, and may be a field."""
        if self.in_cell:
            change = runs[at].text.strip()
            return [*runs[:at], runs[at]._replace(text=f" (Δ{change})" if change[0].isdigit() else f" ({change})")]
        self.items.append(Line(tidy("".join([run.text for run in runs[:at]])), runs[:at], self.body_size))
        return runs[at:]


def _with_unstyled_shifts(runs: list[Run], text: str) -> list[Run] | None:
    """With the cents or the footnote mark that only a style sheet would raise. None where there are neither."""
    *earlier, last = runs[:-1] if runs[-1].text.isspace() else runs
    link = last.style.link
    leads_to_a_note = link is not None and link is not BUTTON and link.startswith("#") and len(link) > 1
    if leads_to_a_note and earlier and last.text.isdecimal() and len(last.text) < 3 and not last.style.shift:
        is_on_a_figure = earlier[-1].text[-1:].isdigit() and earlier[-1].style.link is None
        return [*earlier, last._replace(style=last.style._replace(shift="super"))] if is_on_a_figure else None
    return with_cents_marked(runs) if may_have_cents(text) else None
