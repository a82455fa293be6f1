"""Every promising way to cut some lines of a page into like records."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from loader.annotate.annotations import Annotation, annotate
from loader.annotate.calendars import with_whole_dates
from loader.annotate.index import Index
from loader.annotate.labels.splitting import unwrapped
from loader.page.boxes import line_boxes, release
from loader.page.frame import Frame
from loader.page.outline import Outline, Title
from loader.page.page import Page
from loader.page.span import TextSpan
from loader.regions.alignment import align
from loader.regions.dated import days_alone
from loader.regions.links import with_links
from loader.regions.pictured import with_picture_names
from loader.regions.region import Record, Region
from loader.regions.repeats.cuts import Cut, cuts_around
from loader.regions.repeats.pivots import marks_of, pivot_sets
from loader.regions.structured import with_data_attributes
from loader.regions.two_part import with_parted_ranges
from loader.text import fold

_MOST_LINES = 80  # of a record


def repeat_regions(page: Page, lines: Sequence[TextSpan], index: Index, wanted: Sequence[str] = ()) -> Iterator[Region]:
    """With folded words `wanted`, most records must have one."""
    having = [line.position for line in lines if any(map(fold(line.text).__contains__, wanted))] if wanted else []
    if wanted:
        lines = [
            line for line in lines if _has_any(range(line.position - _MOST_LINES, line.position + _MOST_LINES), having)
        ]
        if len(having) < 2:
            return
    breaks = set(_after_breaks(page, lines))
    lines = unwrapped(lines, index)
    lines = with_whole_dates(lines) if index.dates else lines
    marks = {line.position: marks_of(line, index)._replace(after_break=line.position in breaks) for line in lines}
    telling = [position for position, found in marks.items() if found.concepts]
    if len(telling) < 2:
        return
    maker = _RegionMaker(page, lines, index)
    headlines = [line.position for line in lines if line.style.heading == 1]
    subject = headlines[0] if len(headlines) == 1 else -1
    seen: set[tuple[range, ...]] = set()
    boxes = line_boxes(lines)
    for pivots in pivot_sets(boxes, marks):
        for cut in cuts_around(pivots, marks):
            # The page's subject may be marked up as the items that are related to it.
            cut = [record for record in cut if not record[0].start <= subject < record[-1].stop]
            cut = maker.on_one_side(cut)
            extents = tuple(range(record[0].start, record[-1].stop) for record in cut)
            if extents not in seen and _is_promising(extents, telling) and _is_promising(extents, having or telling):
                yield maker.region(cut, extents)
            seen.add(extents)
    release(boxes)


def _after_breaks(page: Page, lines: Sequence[TextSpan]) -> Iterator[int]:
    """The lines that follow a rule, or something that is spoken for. The start of their own table is no break."""
    for before, line in pairwise(lines):
        gap = line.position - before.position - 1
        opens_table = gap == 1 and line.cell is not None and page.flow.kind_at(before.position + 1) == "data"
        if gap and not opens_table:
            yield line.position


def _is_promising(extents: Sequence[range], telling: Sequence[int]) -> bool:
    """Most of the records show a concept, and are no longer than a record is."""
    showing = sum(_has_any(extent, telling) for extent in extents)
    short = sum(len(extent) <= _MOST_LINES for extent in extents)
    return min(showing, short) >= max(2, len(extents) / 2)


def _has_any(extent: range, positions: Sequence[int]) -> bool:
    return bisect_left(positions, extent.start) < bisect_left(positions, extent.stop)


class _RegionMaker:
    def __init__(self, page: Page, lines: Sequence[TextSpan], index: Index) -> None:
        self._page, self._lines, self._index = page, lines, index
        self._positions = [line.position for line in lines]
        self._frame = Frame(page.document.tree.css_first("h1"))
        self._annotated: dict[range, list[Annotation]] = {}  # many cuts share records

    def region(self, cut: Cut, extents: Sequence[range]) -> Region:
        page = self._page
        # A record is the whole of its boxes, unless they hold several.
        parted = [
            (extent, values, boxes if len(parts) == 1 else [])
            for extent, boxes in zip(extents, cut, strict=True)
            for parts in [self._records_in(extent)]
            for values in parts
        ]
        fields, rows = align([values for _, values, _ in parted], self._index)
        nodes = [[box.node for box in boxes if box.node] for _, _, boxes in parted]
        records = []
        for number, ((extent, _, _), row) in enumerate(zip(parted, rows, strict=True)):
            cell = page.flow.lines[extent.start].cell or page.flow.lines[extent.stop - 1].cell
            records.append(Record(cell.table if cell else "", cell.row if cell else number, row, (), extent))

        elements = {record[0].start: record[0].node for record in cut}
        first = page.flow.lines[extents[0].start]
        is_beside = self._is_beside(extents[0].start)

        @cache
        def outline() -> Outline:
            return Outline(
                page.flow, first.style.zone, excluded={position for extent in extents for position in extent}
            )

        def titles() -> list[Title]:
            notes = outline().notes(range(extents[0].start, extents[-1].stop))
            return [*notes] if is_beside else [*notes, *page.own_titles]

        def titles_of(record: Record) -> tuple[Title, ...]:
            chain, element = outline().chain(record.extent.start), elements[record.extent.start]
            if is_beside:
                return tuple(title for title in chain if title.level != 1)  # the page's headline is not about a sidebar
            return tuple(page.with_group_heads(chain, element) if element else chain)

        region = Region("", "cards", fields, records, titles, titles_of=titles_of, beside=is_beside)
        firsts = [own[0] if own else None for own in nodes]
        region = region if self._index.has_schedules else with_picture_names(region, firsts)
        region = with_data_attributes(region, firsts, self._index)
        region = with_links(region, self._index, nodes)
        return replace(region, splits=with_parted_ranges(region, self._index))

    def on_one_side(self, cut: Cut) -> Cut:
        """Less the records in a sidebar or a box of related items, which may be marked up as the page's own are."""
        return [record for record in cut if not self._is_beside(record[0].start)] or cut

    def _is_beside(self, position: int) -> bool:
        line = self._page.flow.lines[position]
        return line.style.zone == "aside" or self._frame.holds(line.element)

    def _records_in(self, extent: range) -> Sequence[Sequence[Annotation]]:
        values = self._annotations(extent)
        return days_alone(values) if self._index.has_schedules and len(values) > 1 else [values]

    def _annotations(self, extent: range) -> list[Annotation]:
        if extent not in self._annotated:
            lines = self._lines[bisect_left(self._positions, extent.start) : bisect_left(self._positions, extent.stop)]
            self._annotated[extent] = annotate(lines[: 4 * _MOST_LINES], self._index)
        return self._annotated[extent]
