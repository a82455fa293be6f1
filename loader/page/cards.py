"""Records that are not rows: repeated elements, the text under repeated headings, and runs of repeated labels."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from loader.page.boxes import repeated
from loader.page.flow import Flow
from loader.page.grid import Grid, Lexis, Record, Title
from loader.page.markup import names_of
from loader.page.pairs import MAX_LABEL, Entry, fragments
from loader.page.titles import MAX_TITLE, Outline
from loader.text import COLONS, fold, words
from loader.values import Kind, guess_kind

_MAX_LINES = 60


class Cards:
    """Every way to cut the free lines of a page into like records. Most are wrong: the matcher picks."""

    def __init__(
        self, flow: Flow, free: Sequence[Entry], lexis: Lexis, page_titles: Sequence[Title], wanted: Sequence[str]
    ) -> None:
        self._flow, self._free, self._lexis, self._page_titles = flow, free, lexis, page_titles
        self._positions = [entry.position for entry in free]
        self._telling = [
            entry.position for entry in free if (_has_any(entry, wanted) if wanted else self._is_telling(entry))
        ]

    def grids(self) -> Iterator[Grid]:
        if len(self._telling) < 2:
            return
        seen: set[tuple[range, ...]] = set()
        boxes = [[box.extent for box in group] for group in repeated(self._free)]
        headed = [_within(extents, boxes) for extents in self._under_headings()]
        for extents in map(tuple, (*boxes, *headed, *self._between_labels(boxes))):
            if extents not in seen and self._promising(extents):
                seen.add(extents)
                yield self._grid(extents)

    def _is_telling(self, entry: Entry) -> bool:
        line, lexis = entry.line, self._lexis
        if lexis.is_telling(line.text) or (
            len(line.text) <= MAX_LABEL and not line.linked and lexis.is_label(line.text)
        ):
            return True
        runs = line.worded[:4]
        if len(runs) > 1 and runs[0].look.link is None and lexis.is_label(runs[0].text):
            return True
        return any(lexis.is_label(name) for run in runs for name in names_of(run.element))

    def _promising(self, extents: Sequence[range]) -> bool:
        telling = sum(bisect_left(self._telling, one.start) < bisect_left(self._telling, one.stop) for one in extents)
        short = sum(len(one) <= _MAX_LINES for one in extents)
        return min(telling, short) >= max(2, len(extents) / 2)

    def _entries(self, extent: range) -> Sequence[Entry]:
        return self._free[bisect_left(self._positions, extent.start) : bisect_left(self._positions, extent.stop)]

    def _under_headings(self) -> Iterator[list[range]]:
        reader = self._flow.reader
        headings = [
            (entry.position, reader.weight(entry.line))
            for entry in self._free
            if len(entry.line.text) <= MAX_TITLE and reader.stands_out(entry.line) and not self._is_prompt(entry)
        ]
        for weight, count in Counter(weight for _, weight in headings).items():
            if count > 1:
                bounds = [*((at, other) for at, other in headings if other >= weight), (len(self._flow.entries), 0.0)]
                extents = [range(at, end) for (at, other), (end, _) in pairwise(bounds) if other == weight]
                yield _trimmed(extents)

    def _is_prompt(self, entry: Entry) -> bool:
        in_row = entry.cell is not None and len(entry.cell.owner.rows[entry.cell.row or 0].filled) > 1
        text = entry.line.text
        return text.endswith(COLONS) or self._lexis.is_label(text) or (in_row and not entry.line.look.heading)

    def _between_labels(self, boxes: Sequence[Sequence[range]]) -> Iterator[list[range]]:
        starts: dict[tuple[str, ...], list[int]] = {}
        for line, _, position in self._free:
            label = line.text.replace("：", ":").partition(":")[0]
            if len(label) <= MAX_LABEL and not line.linked and self._lexis.is_label(label):
                starts.setdefault(words(label), []).append(position)
        # Only the first label to recur opens each record.
        if opening := next((positions for positions in starts.values() if len(positions) > 1), None):
            labels = sorted(position for positions in starts.values() for position in positions)
            breaks = self._breaks(opening, boxes)
            extents = []
            for start, stop in pairwise([*opening, len(self._flow.entries)]):
                # A heading or a box that opens after a record's last label is the next record's.
                later = bisect_right(breaks, labels[bisect_left(labels, stop) - 1])
                extents.append(range(start, min([stop, *breaks[later : later + 1]])))
            yield _trimmed(extents)

    def _breaks(self, opening: Sequence[int], boxes: Sequence[Sequence[range]]) -> list[int]:
        """Where the headings of words are, and where the boxes start that hold one of the `opening` lines."""
        headings = (entry for entry in self._free if entry.line.look.heading)
        found = {position for line, _, position in headings if guess_kind(line.text) is Kind.STRING}
        for box in (box for group in boxes for box in group):
            if bisect_left(opening, box.start) < bisect_left(opening, box.stop):
                found.add(box.start)
        return sorted(found)

    def _grid(self, extents: Sequence[range]) -> Grid:
        flow = self._flow
        zone = self._entries(extents[0])[0].line.look.zone

        @cache
        def outline() -> Outline:
            return Outline(flow, zone, {position for extent in extents for position in extent})

        records = []
        for number, extent in enumerate(extents):
            entries = self._entries(extent)
            cell = entries[0].cell or entries[-1].cell
            parts = fragments(entries, flow.reader, self._lexis)
            records.append(Record(cell.table if cell else "", cell.row if cell else number, parts, (), extent))

        def titles_of(record: Record) -> tuple[Title, ...]:
            return tuple(outline().chain(record.extent.start))

        whole = range(extents[0].start, extents[-1].stop)
        return Grid(
            "", "cards", (), records, lambda: [*outline().notes(whole), *self._page_titles], titles_of=titles_of
        )


def _has_any(entry: Entry, wanted: Sequence[str]) -> bool:
    return any(map(fold(entry.line.text).__contains__, wanted))


def _within(extents: list[range], boxes: Sequence[Sequence[range]]) -> list[range]:
    """Where each heading has a box of its own, what stands above it in that box is not of the record before."""
    for group in boxes:
        if len(group) == len(extents) and all(one.start in box for one, box in zip(extents, group, strict=True)):
            ends = [*(box.start for box in group[1:]), extents[-1].stop]
            return [range(box.start, min(one.stop, end)) for box, one, end in zip(group, extents, ends, strict=True)]
    return extents


def _trimmed(extents: list[range]) -> list[range]:
    """Nothing closes the last record, so it is held to about the length of the others."""
    longest = max(map(len, extents[:-1]), default=0) + 2
    return [*extents[:-1], extents[-1][:longest]]
