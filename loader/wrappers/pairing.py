"""Which of a wrapper's records each record of the ordinary reading is."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from loader.match.match import Match
from loader.page.fragments import Fragment
from loader.page.lookup import Lookup
from loader.page.span import Span
from loader.regions.region import Record
from loader.wrappers.cutting import Scope


class Owners:
    """Tells in which of some records a span stands."""

    def __init__(self, records: Sequence[Scope], lookup: Lookup) -> None:
        self._lookup = lookup
        fragments = [(at, record) for at, record in enumerate(records) if isinstance(record, Fragment)]
        self._extents = sorted(((lookup.extent(record), at) for at, record in fragments), key=lambda one: one[0].start)
        self._starts = [extent.start for extent, _ in self._extents]

    @property
    def are_nested(self) -> bool:
        """Whether a record holds another."""
        return any(inner.start < outer.stop for (outer, _), (inner, _) in pairwise(self._extents))

    def at(self, place: int | None) -> int | None:
        if place is None:
            return None
        nearest = bisect_right(self._starts, place) - 1
        return self._extents[nearest][1] if nearest >= 0 and place in self._extents[nearest][0] else None

    def of(self, span: Span) -> int | None:
        return self.at(self._lookup.place_of(span))

    def of_most(self, places: Iterable[int | None]) -> int | None:
        """Of equals the last, since a cell that spans several rows stands in the first of them."""
        votes = Counter(owner for owner in map(self.at, places) if owner is not None)
        return max(votes, key=lambda owner: (votes[owner], owner), default=None)

    def pairs(self, match: Match) -> dict[int, int]:
        """For the places of a match's records, those of the records that hold most of their values."""
        pairs = {}
        for at, record in enumerate(match.region.records):
            if (owner := self.of_most(places_of(record, match, self._lookup))) is not None:
                pairs[at] = owner
        return pairs


def places_of(record: Record, match: Match, lookup: Lookup) -> list[int | None]:
    cells = (record.cells[column.place] for column, _ in match.chosen)
    return [lookup.place_of(cell) for cell in cells if cell.text]


def pairs_by_name(match: Match, places: Mapping[str, int]) -> dict[int, int]:
    """For a copy of the same records elsewhere on the page, as in embedded data or for small screens."""
    theirs = match.names()[: len(match.region.records)]
    pairs = {at: places[name] for at, name in enumerate(theirs) if name in places}
    return pairs if 2 * len(pairs) > len(match.region.records) else {}
