"""Read one end of the ranges in a column, so that "$10–20" fills both a low and a high."""

from collections.abc import Callable, Sequence
from typing import Literal

from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.build.cells import CellReader, Read
from loader.match.match import Match
from loader.page.span import Span
from loader.values import Kind, Parsed, Refused, ends_of
from loader.words import ENDS, STARTS

# What an end makes of a cell that is no range: its value or its refusal, the value alone, or nothing.
Single = Literal["own", "copy", "none"]

_BACKWARDS = Refused("not a range", "not a range: it ends before it starts; a string attribute would keep the text")


def end_of(slot: Slot, profile: Profile) -> int | None:
    """0 for a low end or a start, and 1 for a high end. A number needs its fellow, since "min" is minutes too."""
    if slot in profile.high_slots or slot in profile.high_slots.values():
        return int(slot not in profile.high_slots)
    if slot.many or slot.kind not in (Kind.DATE, Kind.TIME, Kind.TIMESTAMP):
        return None
    is_start, is_end = slot.is_termed(STARTS), slot.is_termed(ENDS)
    return int(is_end) if is_start != is_end else None


def spare_high(match: Match, low: Slot) -> Slot | None:
    """The high end that a column of low ends fills too, since no other column does."""
    high = match.profile.high_slots.get(low)
    is_taught = match.titled is not None  # a wrapper has a field for all that it gives
    return high if high and high not in match.given and not is_taught else None


class EndReader:
    def __init__(
        self,
        kind: Kind,
        end: int,
        texts: Sequence[str],
        reader_for: Callable[[Sequence[str]], CellReader],
        single: Single,
    ) -> None:
        self._kind, self._end, self._single = kind, end, single
        self._read = reader_for([one for text in texts for one in ends_of(text, kind) or [text] if one])
        self.simple = None

    def __call__(self, cell: Span) -> Sequence[Read]:
        ends = ends_of(cell.text, self._kind)
        if ends is None:
            reads = self._read(cell) if self._single != "none" else ()
            return [read for read in reads if isinstance(read.result, Parsed) or self._single == "own"]
        low, high = both = [self._read(Span(text)) if text else () for text in ends]
        if self._kind is not Kind.TIME and _is_backwards(low, high):
            return [Read(_BACKWARDS, cell.text)]
        return [read._replace(raw=cell.text) for read in both[self._end]]


def _is_backwards(low: Sequence[Read], high: Sequence[Read]) -> bool:
    first, second = (reads[0].result if reads else None for reads in (low, high))
    if not (isinstance(first, Parsed) and isinstance(second, Parsed)):
        return False
    return first.unit == second.unit and first.value > second.value  # type: ignore[operator]
