"""What a run did to the user's tables, counted from its start to its end, whatever its batches were."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple


class Changes(NamedTuple):
    """Rows of a class's table. A row whose collections changed has changed."""

    added: int = 0
    changed: int = 0
    withdrawn: int = 0


@dataclass
class Delta:
    """One transaction's work. A state is a digest of a row and its collections, or None where there is no row."""

    fresh: list[tuple[str, range]] = field(default_factory=list)  # table, ids
    moves: list[tuple[str, int, int | None, int | None]] = field(default_factory=list)  # table, id, states

    def move(self, table: str, row_id: int, old: object, new: object) -> None:
        self.moves.append((table, row_id, _digest(old), _digest(new)))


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
            is_fresh = any(row_id in ids for ids in self._fresh[table])
            origin = None if is_fresh else self._origins[table].setdefault(row_id, old)
            self._counts[table][_change(origin, old)] -= 1
            self._counts[table][_change(origin, new)] += 1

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
