"""Read one end of the ranges in a column, so that "$10–20" fills both a low and a high."""

from collections.abc import Callable, Sequence
from typing import Literal

from loader.annotate.slots import Slot
from loader.build.cells import CellReader, Read
from loader.match.match import Match
from loader.page.span import Span
from loader.values import Kind, Parsed, Refused, ends_of
from loader.words import HIGHS, LOWS

# What an end makes of a cell that is no range: its value or its refusal, the value alone, or nothing.
Single = Literal["own", "copy", "none"]

_BACKWARDS = Refused("not a range", "not a range: it ends before it starts; a string attribute would keep the text")


def spare_high(match: Match, low: Slot) -> Slot | None:
    """The high end that a column of low ends fills too, since no other column does."""
    high = match.profile.high_slots.get(low)
    is_taught = match.titled is not None  # a wrapper has a field for all that it gives
    return high if high and high not in match.given and not is_taught else None


class EndReader:
    def __init__(
        self, slot: Slot, texts: Sequence[str], reader_for: Callable[[Sequence[str]], CellReader], single: Single
    ) -> None:
        self._kind, self._end, self._single = slot.kind, end_of(slot), single
        self._read = reader_for([end for text in texts for end in ends_of(text, slot.kind) or [text] if end])
        self.simple = None

    def __call__(self, cell: Span) -> Sequence[Read]:
        ends = ends_of(cell.text, self._kind)
        if ends is None:
            reads = self._read(cell) if self._single != "none" else ()
            return [read for read in reads if isinstance(read.result, Parsed) or self._single == "own"]
        low, high = both = [self._read(Span(text)) if text else () for text in ends]
        if self._kind is not Kind.TIME and _is_backwards(low, high):
            return [Read(_BACKWARDS, cell.text)]
        return [read._replace(raw=cell.text) for read in both[self._end or 0]]


def end_of(slot: Slot) -> int | None:
    """0 for a low end or a start, and 1 for a high end."""
    for is_named in (slot.is_named, slot.is_termed):
        if is_named(LOWS) != is_named(HIGHS):
            return int(is_named(HIGHS))
    return None


def has_ranges(slot: Slot, texts: Sequence[str]) -> bool:
    is_an_end = slot.kind is not Kind.STRING and not slot.many and end_of(slot) is not None
    return is_an_end and any(ends_of(text, slot.kind) for text in texts)


def _is_backwards(low: Sequence[Read], high: Sequence[Read]) -> bool:
    first, second = (reads[0].result if reads else None for reads in (low, high))
    if not (isinstance(first, Parsed) and isinstance(second, Parsed)):
        return False
    return first.unit == second.unit and first.value > second.value  # type: ignore[operator]
