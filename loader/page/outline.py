"""The titles over a place in the page, pruned to their hierarchy, and the notes just above and below it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Container, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from selectolax.lexbor import LexborNode

from loader.page.flow import Flow
from loader.page.lines import SKIPPED, Line
from loader.page.style import Zone
from loader.page.tables.table import Table, TableCell
from loader.page.tree import lineage
from loader.text import words
from loader.values.words import MONTHS, WEEKDAYS

MAX_TITLE = 120
_TAIL = re.compile(r" ?(?:\[[^\[\]]{1,40}\]|[¶#§🔗]|(?<=[a-z\d])Edit)$")
_MAX_NOTE = 300
_NOTES_A_SIDE = 3
_MAX_EQUALS = 3


class Title(NamedTuple):
    """A text that speaks of a whole table or section. Only a `note` is not a title by the paper's rule."""

    text: str
    kind: Literal["section", "caption", "heading", "text", "page", "note"]
    weight: float = 0.0
    row: int | None = None
    adjacent: bool = True  # no other table stands between
    level: int = 0  # of an `<h1>` to an `<h6>`


def title_of(line: Line, adjacent: bool = True) -> Title:
    if not line.stands_out:
        return Title(line.text, "text", line.weight, adjacent=adjacent)
    return Title(_less_edit_link(line), "heading", line.weight, level=line.style.heading)


def _less_edit_link(line: Line) -> str:
    """A heading less a closing "[edit]", or the "¶" that links to it."""
    tail = _TAIL.search(line.text)
    if tail is None or not tail.start():
        return line.text
    runs = (run for run, _, end in line.placed_runs() if end > tail.start())
    return line.text[: tail.start()] if any(run.style.link is not None for run in runs) else line.text


def is_prose(text: str) -> bool:
    """A sentence mentions things in passing; a title names what follows."""
    return len(text) > MAX_TITLE or (text.endswith((".", "!", "。")) and len(words(text)) > 6)


class Outline:
    """A page's title candidates, as seen from one zone. `excluded` lines belong to records and title nothing."""

    def __init__(
        self, flow: Flow, zone: Zone = "", excluded: Container[int] = (), whole: "Callable[[], Outline] | None" = None
    ) -> None:
        """`whole` gives the outline of all the page, where the flow is of a part."""
        self._whole = whole
        self._flow, self._zones, self._excluded = flow, ("", "banner", zone), excluded
        if zone not in flow.candidates:
            flow.candidates[zone] = [position for position in range(len(flow.lines)) if self._is_candidate(position)]
        self._positions = [position for position in flow.candidates[zone] if position not in excluded]
        self._weights = [flow.lines[position].line.weight for position in self._positions]
        # For each candidate, the nearest heavier one before it: going back then costs no more than the titles kept.
        self._heavier: list[int] = []
        for index, weight in enumerate(self._weights):
            before = index - 1
            while before >= 0 and self._weights[before] <= weight:
                before = self._heavier[before]
            self._heavier.append(before)
        self._leaps: dict[tuple[Table, int | None, int], dict[int, int]] = {}  # by a layout's column; see `_past`

    def around(self, extent: range) -> list[Title]:
        """All that may speak of what stands at `extent`, nearest first."""
        above, below = self._plain_run(extent.start - 1, -1), self._plain_run(extent.stop, 1)
        not_ours = {position for position in above if self._closes_table_before(position)}
        contested = bool(below) and self._is_data(below[-1] + 1)
        below = [position for position in below if not contested or self._closes_table_before(position)]
        kept = {position: weight for position, weight in self.over(extent.start) if position not in not_ours}
        near = [position for position in above[:_NOTES_A_SIDE] if position not in not_ours] + below[:_NOTES_A_SIDE]
        holders = {cell.owner: cell for cell in self._flow.cells_around(extent.start)}
        titles = [
            title for cell in holders.values() if self._flow.kind(cell.owner) == "data" for title in _of_row(cell)
        ]
        for position in dict.fromkeys([*near, *kept]):
            line = self._flow.lines[position].line
            if position in kept:
                titles.append(title_of(line, adjacent=position in above))
            elif len(line.text) <= _MAX_NOTE and "©" not in line.text and not self._in_other_column(position, holders):
                titles.append(Title(line.text, "note"))
        return titles

    def reaches(self, start: int, weight: float) -> bool:
        """Whether a title over a position weighs as much, with nothing unread between."""
        nearest = next((position for position, kept in self.over(start) if kept >= weight), None)
        return nearest is not None and not any(entry.line is SKIPPED for entry in self._flow.lines[nearest:start])

    def chain(self, start: int) -> list[Title]:
        """The titles over one of several records."""
        return [title_of(self._line(position)) for position, _ in self.over(start)]

    def notes(self, extent: range) -> list[Title]:
        """The plain text just above and below."""
        return [
            title._replace(kind="note") for title in self.around(extent) if title.kind != "heading" and title.adjacent
        ]

    def over(self, start: int) -> list[tuple[int, float]]:
        """Positions and weights: each candidate heavier than the last one kept, or as heavy and directly before it."""
        kept: list[tuple[int, float]] = []
        holders = {cell.owner: cell for cell in self._flow.cells_around(start)}
        index, equals = bisect_left(self._positions, start) - 1, 0
        while index >= 0:
            position, weight = self._positions[index], self._weights[index]
            together = bool(kept) and kept[-1] == (position + 1, weight) and equals < _MAX_EQUALS
            if kept and weight <= kept[-1][1] and not together:
                index = self._heavier[index]
                continue
            if cell := self._in_other_column(position, holders):
                held = holders[cell.owner]
                index = index - 1 if cell.row == held.row else self._past(index, held)
                continue
            kept.append((position, weight))
            equals = equals + 1 if together else 0
            if not together and index in self._elders:
                index = self._elders[index]
                kept.append((self._positions[index], weight))
            index -= 1
        return kept

    @cached_property
    def _elders(self) -> dict[int, int]:
        """For a candidate, one of its own weight that is over it from afar. Both are by their index.

        In "Region X / City: A / ... / City: B", the region stands directly over the first of the like titles, and so
        holds for them all.
        """
        elders: dict[int, int] = {}
        latest: dict[float, int] = {}  # by weight
        outer: dict[int, int] = {}  # the elders, and those that are directly before
        for index, (position, weight) in enumerate(zip(self._positions, self._weights, strict=True)):
            if not self._line(position).stands_out:
                continue
            before, latest[weight] = latest.get(weight, -1), index
            if before <= self._heavier[index]:
                continue
            is_alike = _opening(self._line(position).text) == _opening(self._line(self._positions[before]).text)
            is_directly_under = self._positions[before] == position - 1
            if is_directly_under and not is_alike:
                outer[index] = before
            elif is_alike and not is_directly_under and before in outer:
                elders[index] = outer[index] = outer[before]
        return elders

    def _past(self, index: int, held: TableCell) -> int:
        """The nearest candidate from `index` back that is in no other column. Each row would pass the same again."""
        leaps = self._leaps.setdefault((held.owner, held.column, held.width), {})
        passed = []
        while index >= 0 and index not in leaps and self._in_other_column(self._positions[index], {held.owner: held}):
            passed.append(index)
            index -= 1
        index = leaps.get(index, index)
        leaps.update(dict.fromkeys(passed, index))
        return index

    def _in_other_column(self, position: int, holders: Mapping[Table, TableCell]) -> TableCell | None:
        """The cell of a layout table, such as a sidebar, that has a line which comes before the holders, not over."""
        around = self._flow.cells_around(position) if holders else ()
        cell = next((cell for cell in around if cell.owner in holders), None)
        if cell is None or cell is (held := holders[cell.owner]):
            return None
        row = cell.owner.rows[cell.row or 0]
        over_held = row.cells[held.column or 0 :][: held.width]
        if cell in over_held or len(row.filled) == 1:
            return None
        return cell if cell.row != held.row or "\n" in cell.text else None

    def _is_text(self, position: int) -> bool:
        if not 0 <= position < len(self._flow.lines) or not self._line(position).text:
            return False
        return self._flow.kind_at(position) in (None, "layout") and self._line(position).style.zone in self._zones

    def _is_candidate(self, position: int) -> bool:
        if not self._is_text(position):
            return False
        line = self._line(position)
        if line.style.heading:
            return len(line.text) <= 2 * MAX_TITLE
        return not is_prose(line.text) and not self._in_menu(position)

    def _in_menu(self, position: int) -> bool:
        line = self._line(position)
        if len({run.style.link for run in line.worded} - {None}) > 1:
            return True
        beside = [entry.line for entry in self._flow.lines[max(0, position - 1) : position + 2] if entry.line.text]
        return line.linked and sum(other.linked and other.style[:3] == line.style[:3] for other in beside) > 1

    def _line(self, position: int) -> Line:
        return self._flow.lines[position].line

    def _is_data(self, position: int) -> bool:
        return 0 <= position < len(self._flow.lines) and self._flow.kind_at(position) == "data"

    def _plain_run(self, position: int, step: int) -> list[int]:
        run: list[int] = []
        while len(run) <= 2 * _NOTES_A_SIDE and self._is_text(position) and position not in self._excluded:
            if self._line(position).stands_out:
                break
            run.append(position)
            position += step
        return run

    def _closes_table_before(self, position: int) -> bool:
        """Whether a plain line between two tables belongs to the first."""
        start = position - len(self._plain_run(position - 1, -1))
        stop = position + len(self._plain_run(position, 1))
        if not (self._is_data(start - 1) and self._is_data(stop)):
            return False
        line = self._line(position)
        first, second = self._flow.table_at(start - 1), self._flow.table_at(stop)
        element = line.worded[0].element
        if nearer := _shared_depth(element, first.node) - _shared_depth(element, second.node):
            return nearer > 0
        # A date or a figure reads as a footnote and a bare name as a heading, unless the page shows its habit.
        return self._habits.get(_opening(line.text), any(map(str.isdigit, line.text)))

    @cached_property
    def _habits(self) -> dict[str, bool]:
        """By first word, for the lines that touch only one table: whether such a line stands below its table."""
        if self._whole:
            return self._whole()._habits
        habits: dict[str, bool] = {}
        for position in range(len(self._flow.lines)):
            for step in (-1, 1):
                run = self._plain_run(position + step, step) if self._is_data(position) else []
                if run and not self._is_data(run[-1] + step):
                    for other in run:
                        habits.setdefault(_opening(self._line(other).text), step > 0)
        return habits


def _opening(text: str) -> str:
    """Its first word. Any number or month is like another, so that dates open alike."""
    return next(("0" if word.isdigit() or word in MONTHS or word in WEEKDAYS else word for word in words(text)), "")


def _of_row(holder: TableCell) -> list[Title]:
    """A table inside a record is titled by the record's first text. One with a row to itself follows its record."""
    own = holder.row or 0
    rows = reversed(holder.owner.rows[max(0, own - 1) : own + 1])
    firsts = (cell for row in rows for cell in row.filled if not cell.nests)
    cell = next(firsts, None)
    heads_table = cell is not None and cell.header and cell.row != holder.row
    return [Title(cell.text.partition("\n")[0], "caption")] if cell and not heads_table else []


def _shared_depth(one: LexborNode, other: LexborNode) -> int:
    return len({node.mem_id for node in lineage(one)} & {node.mem_id for node in lineage(other)})
