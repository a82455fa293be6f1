"""The attributes that stayed empty over all the pages of a run."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from loader.objects import AttributeName, Gaps, Miss


@dataclass
class EmptyAttributes:
    _filled: set[AttributeName] = field(default_factory=set)
    _empty: dict[AttributeName, None] = field(default_factory=dict)  # in the schema's order, within a class
    _nearest: dict[AttributeName, tuple[str, Miss]] = field(default_factory=dict)  # with its source

    def add(self, source: str, gaps: Gaps) -> None:
        """Of misses that are as near the first is kept, and sources come in one order wherever they are read."""
        self._filled |= gaps.filled
        self._empty |= dict.fromkeys(gaps.empty)
        for name, miss in gaps.misses.items():
            if name not in self._nearest or miss.nearness > self._nearest[name][1].nearness:
                self._nearest[name] = source, miss

    def mark_filled(self, names: Iterable[AttributeName]) -> None:
        self._filled.update(names)

    def names(self) -> list[AttributeName]:
        return [name for name in self._empty if name not in self._filled]

    def as_list(self) -> list[dict[str, Any]]:
        """The nearest misses come first, since they are the likeliest to be put right."""
        entries = []
        for name in sorted(self.names(), key=self._order):
            nearest = None
            if name in self._nearest:
                source, miss = self._nearest[name]
                nearest = {"source": source, **miss._asdict()}
                del nearest["nearness"]
            entries.append({"class": name[0], "attribute": name[1], "nearest": nearest})
        return entries

    def _order(self, name: AttributeName) -> tuple[int, str]:
        return -self._nearest[name][1].nearness[0] if name in self._nearest else 0, name[0]
