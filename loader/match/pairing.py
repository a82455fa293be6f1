"""The one-to-one pairing with the highest total score."""

from collections.abc import Hashable, Mapping
from typing import TypeVar

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)


def best_pairing(scores: Mapping[A, Mapping[B, float]]) -> dict[A, B]:
    """Grows the pairing along the most gainful alternating path until none gains. The graphs are small and sparse."""
    favourites = {left: max(options, key=options.__getitem__) for left, options in scores.items() if options}
    if len(set(favourites.values())) == len(favourites):
        return favourites
    holder: dict[B, A] = {}
    paired: dict[A, B] = {}
    while True:
        gain = {left: 0.0 for left in favourites if left not in paired}
        reached: dict[B, tuple[float, A]] = {}
        pending = list(gain)
        for left in pending:
            for right, score in scores[left].items():
                total = gain[left] + score
                if paired.get(left) != right and (right not in reached or total > reached[right][0] + 1e-12):
                    reached[right] = total, left
                    if right in holder:
                        gain[holder[right]] = total - scores[holder[right]][right]
                        pending.append(holder[right])
        ends = [right for right in reached if right not in holder and reached[right][0] > 1e-12]
        if not ends:
            return paired
        end: B | None = max(ends, key=lambda right: reached[right][0])
        while end is not None:
            left = reached[end][1]
            holder[end] = left
            paired[left], end = end, paired.get(left)
