"""What a run did to the user's tables, counted from its start to its end, whatever its batches were."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from loader.store.history.authors import Author
from loader.store.history.journal import Journal, Move, Said
from loader.store.layout import Table


class Changes(NamedTuple):
    """Rows of a class's table. A row whose collections changed has changed."""

    added: int = 0
    changed: int = 0
    withdrawn: int = 0


@dataclass
class Delta:
    """One transaction's work. A state is a digest of a row and its collections, or None where there is no row."""

    journal: Journal | None = None  # None where rows are only put back as they were, which is no history
    fresh: list[tuple[str, range]] = field(default_factory=list)  # table, ids
    moves: list[tuple[str, int, int | None, int | None]] = field(default_factory=list)  # table, id, states

    def add_new(self, table: Table, spans: Sequence[tuple[Author, range]]) -> None:
        self.fresh.append((table.name, range(spans[0][1].start, spans[-1][1].stop)))
        if self.journal:
            self.journal.add_new(table, spans)

    def retract(self, claimed: tuple[int, int], said: Said) -> None:
        if self.journal:
            self.journal.retract(*claimed, said)

    def add_moves(self, table: Table, moves: Sequence[Move], claims: Mapping[int, Sequence[Said]]) -> None:
        self.moves += [(table.name, row_id, _digest(old), _digest(new)) for row_id, old, new in moves]
        if self.journal and moves:
            self.journal.record(table, moves, claims)

    def is_new(self, table: str, row_id: int) -> bool:
        return any(name == table and row_id in ids for name, ids in self.fresh)


class Ledger:
    def __init__(self) -> None:
        self._counts: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
        # New rows are kept as ranges, so that memory does not grow with a first load.
        self._fresh: defaultdict[str, list[range]] = defaultdict(list)
        self._origins: defaultdict[str, dict[int, int | None]] = defaultdict(dict)

    def add(self, delta: Delta) -> None:
        for table, ids in delta.fresh:
            self._counts[table]["added"] += len(ids)
            ranges = self._fresh[table]
            start = ranges.pop().start if ranges and ranges[-1].stop == ids.start else ids.start
            ranges.append(range(start, ids.stop))
        for table, row_id, old, new in delta.moves:
            origin = None if self.is_new(table, row_id) else self._origins[table].setdefault(row_id, old)
            self._counts[table][_change(origin, old)] -= 1
            self._counts[table][_change(origin, new)] += 1

    def is_new(self, table: str, row_id: int) -> bool:
        return any(row_id in ids for ids in self._fresh[table])

    def totals(self) -> dict[str, Changes]:
        found = {table: Changes(*(counts[name] for name in Changes._fields)) for table, counts in self._counts.items()}
        return {table: changes for table, changes in sorted(found.items()) if any(changes)}


def _digest(state: object) -> int | None:
    return None if state is None else hash(repr(state))


def _change(origin: int | None, state: int | None) -> str | None:
    if origin == state:
        return None
    if origin is None:
        return "added"
    return "withdrawn" if state is None else "changed"
