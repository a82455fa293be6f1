"""Cut a record around each pivot.

Its core is the pivot's highest ancestor that holds no other pivot. Where a record has no element of its own, as in
`<b>Name</b><br>Street<br>Phone`, the core then grows over the siblings between it and the next.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import groupby, islice, pairwise

from loader.page.boxes import Box
from loader.regions.repeats.pivots import Marks, Pivots, outermost_inline

Cut = list[list[Box]]  # each record's boxes, which are siblings

_MOST_HEIGHTS = 3
_MOST_FAMILIES = 12
_LONGEST_LEAD_IN = 6  # siblings
_LONGEST_TAIL = 40
_USUAL = 0.7  # the share of records that make a habit
_ITEMS = ("li", "article", "tr")


def cuts_around(pivots: Pivots, marks: Mapping[int, Marks]) -> Iterator[Cut]:
    """Of equally good cuts, the first is the likelier."""
    for cores in _cores(pivots.boxes):
        for cut in (_with_twins(cores), *_grown(cores, marks)):
            yield cut
            if lead := _lead_record(cut, pivots.mark, marks):
                yield [[lead], *cut]
            yield from _families(cut)


def _cores(lines: Sequence[Box]) -> Iterator[list[Box]]:
    """At each height above the pivots at which neighbours commonly part: that of a card, and that of a row of cards."""
    starts = [outermost_inline(line) for line in lines]
    heights = Counter(_height_below(one, other) for one, other in pairwise(starts))
    for height in sorted(height for height, _ in heights.most_common(_MOST_HEIGHTS)):
        cores: list[Box] = []
        for start in starts:
            core = next(islice(start.lineage(), height, None), None)
            if core is not None and (not cores or core.start >= cores[-1].stop):
                cores.append(core)
        if len(cores) > 1:
            yield cores


def _height_below(one: Box, later: Box) -> int:
    """How far above a box its highest ancestor is that does not hold a later one."""
    height = 0
    while one.parent is not None and one.parent.stop <= later.start:
        one, height = one.parent, height + 1
    return height


def _with_twins(cores: Sequence[Box]) -> Cut:
    """A card that lacks the pivot is still a card."""
    boxes = dict.fromkeys(cores)
    for parent, core in {core.parent: core for core in cores}.items():
        if parent is not None and (core.tag in _ITEMS or core.classes):
            boxes.update((other, None) for other in parent.children if _are_twins(core, other))
    cut: Cut = []
    for box in sorted(boxes, key=lambda box: (box.start, box.stop)):
        if not cut or box.start >= cut[-1][0].stop:
            cut.append([box])
    return cut


def _are_twins(one: Box, other: Box) -> bool:
    return one.node is not None and one.tag == other.tag and one.classes[:1] == other.classes[:1]


def _grown(cores: Sequence[Box], marks: Mapping[int, Marks]) -> Iterator[Cut]:
    """Each core with the siblings that lead into it, as most do, and with those that follow it."""
    before, after = _gaps(cores, marks)
    if not any(before) and not any(after):
        return
    lead_in = _lead_in(before, marks)
    # What stands before the first record may only look like what ends each of the others.
    could_be_tail = bool(lead_in) and any(_kind(box, marks) == lead_in[0] for box in after[-1][:_LONGEST_LEAD_IN])
    if lead_in and could_be_tail and marks[cores[0].start].face:
        options = [[], lead_in]
    else:
        options = [lead_in, []] if lead_in and (could_be_tail or marks[cores[0].start].face) else [lead_in]
    for kinds in options:
        leads = [_leading(gap, kinds, marks) for gap in before]
        tails = _tails(cores, after, {box for lead in leads for box in lead}, marks)
        yield [[*lead, core, *tail] for lead, core, tail in zip(leads, cores, tails, strict=True)]


def _gaps(cores: Sequence[Box], marks: Mapping[int, Marks]) -> tuple[list[list[Box]], list[list[Box]]]:
    """For each core, the siblings before it and those after it, nearest first, up to another core or a rule."""
    starts = [core.start for core in cores]
    before, after = [], []
    for number, core in enumerate(cores):
        floor = cores[number - 1].stop if number else 0
        ceiling = starts[number + 1] if number + 1 < len(cores) else float("inf")
        earlier: list[Box] = []
        for box in reversed(core.siblings[max(0, core.order - _LONGEST_LEAD_IN) : core.order]):
            if box.start < floor or marks[(earlier[-1] if earlier else core).start].after_break:
                break
            earlier.append(box)
        later: list[Box] = []
        for box in core.siblings[core.order + 1 : core.order + 1 + _LONGEST_TAIL]:
            if box.stop > ceiling or marks[box.start].after_break:
                break
            later.append(box)
        before.append(earlier)
        after.append(later)
    return before, after


def _kind(box: Box, marks: Mapping[int, Marks]) -> Hashable:
    return box.tag, box.classes[:1], marks[box.start].gist


def _lead_in(before: Sequence[Sequence[Box]], marks: Mapping[int, Marks]) -> list[Hashable]:
    """The kinds of sibling that stand before the first core, nearest first, for as long as most cores have them too."""
    kinds: list[Hashable] = []
    for box in before[0]:
        kind = _kind(box, marks)
        count = sum(any(_kind(other, marks) == kind for other in gap[: len(kinds) + 2]) for gap in before)
        if count < max(2, _USUAL * len(before)):
            break
        kinds.append(kind)
        if box.tag[:1] == "h" and box.tag[1:].isdigit():
            break
    return kinds


def _leading(gap: Sequence[Box], kinds: Sequence[Hashable], marks: Mapping[int, Marks]) -> list[Box]:
    """In the page's order. It reaches back to the farthest of the kinds, with room for one line more."""
    near = [_kind(box, marks) for box in gap[: len(kinds) + 1]]
    if not kinds:
        return []
    if near[: len(kinds)] == kinds or kinds[-1] not in near:
        count = next((at for at, kind in enumerate(near[: len(kinds)]) if kind not in kinds), len(kinds))
    else:
        count = near.index(kinds[-1]) + 1
    return list(gap[:count][::-1])


def _tails(cores: Sequence[Box], after: Sequence[Sequence[Box]], leads: set[Box], marks: Mapping[int, Marks]) -> Cut:
    """A record ends at the next one, at another card, or at a heading that few records have."""
    gaps = [[box for box in gap if box not in leads] for gap in after]
    counts = Counter(kind for gap in gaps for kind in {_kind(box, marks) for box in gap})
    usual = {kind for kind, count in counts.items() if count >= _USUAL * len(cores)}
    # What heads the first group of records heads the later ones, however plain it looks.
    heads = {_kind(box, marks) for box in cores[0].siblings[max(0, cores[0].order - 1) : cores[0].order]}

    def ends_record(box: Box, core: Box) -> bool:
        line, kind = marks[box.start], _kind(box, marks)
        is_card = _are_twins(core, box) and (len(core.extent) > 1 or core.tag in _ITEMS)
        is_heavier = line.weight > marks[core.start].weight and not line.is_labelled
        is_heading = line.face is not None and line.weight > 0 and line.weight >= marks[core.start].weight
        return kind not in usual and (is_card or is_heavier or is_heading or (kind in heads and bool(line.gist)))

    tails = []
    for core, gap in zip(cores, gaps, strict=True):
        tails.append(gap[: next((at for at, box in enumerate(gap) if ends_record(box, core)), len(gap))])
    return _with_last_trimmed(cores, tails, marks)


def _with_last_trimmed(cores: Sequence[Box], tails: Cut, marks: Mapping[int, Marks]) -> Cut:
    """Nothing closes the last record of a family, so it is held to the markup and about the length of the others."""
    is_last = [one.parent is not other.parent for one, other in pairwise(cores)] + [True]
    closed = [tail for tail, last in zip(tails, is_last, strict=True) if not last]
    if not closed:
        return tails
    longest = max(map(len, closed))
    markup = {(box.tag, box.classes[:1]) for tail in closed for box in tail}
    tags = {tag for tag, classes in markup if classes}
    trimmed = []
    for tail, last in zip(tails, is_last, strict=True):
        kept = 0
        for box in tail:
            is_followed = any((later.tag, later.classes[:1]) in markup for later in tail[kept + 1 : kept + 2])
            is_new_field = bool(box.classes) and box.tag in tags and (is_followed or bool(marks[box.start].concepts))
            is_like_others = (box.tag, box.classes[:1]) in markup or is_new_field
            shows_more = kept < longest + 2 and bool(marks[box.start].concepts or box.classes)
            if last and not (is_like_others and (kept < longest or shows_more)):
                break
            kept += 1
        trimmed.append(tail[:kept])
    return trimmed


def _lead_record(cut: Cut, mark: Hashable, marks: Mapping[int, Marks]) -> Box | None:
    """A box just before the list that opens with a heading and has the pivot's mark once: a record set larger."""
    first = cut[0][0]
    around = next((box for box in islice(first.lineage(), 4) if box.order), None)
    if around is None or around.start != first.start:
        return None
    box = around.siblings[around.order - 1]
    longest = max(record[-1].stop - record[0].start for record in cut)
    if marks[first.start].after_break or not 1 < len(box.extent) <= 2 * longest + 1:
        return None
    lines = [marks[position] for position in box.extent if position in marks]
    has_heading = any(line.weight > 0 and line.face for line in lines[:2])
    return box if has_heading and sum(mark in line.concepts for line in lines) == 1 else None


def _families(cut: Cut) -> list[Cut]:
    """Cousins may be unrelated lists, so the largest runs of siblings come again alone."""
    families = [list(family) for _, family in groupby(cut, key=lambda record: record[0].parent)]
    partial = [family for family in families if 1 < len(family) < len(cut)]
    return sorted(partial, key=len, reverse=True)[:_MOST_FAMILIES]
