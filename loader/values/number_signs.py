"""Whether a number is negative, where an arrow or a side of an account may stand for its minus: "▼ 0.85", "120 DR"."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from loader.text import fold
from loader.values import words
from loader.values.amounts import Amount
from loader.values.cells import ARROWS, FALLING, plain
from loader.values.currencies import is_rupee
from loader.values.number_labels import NumberLabels
from loader.values.regexes import either, lazy
from loader.values.setting import Setting
from loader.values.types import Refused, refuse

_SIDE = lazy(rf"[\d)€] ?\(?({either(words.ACCOUNT_SIDES)})\.?\)?$", re.I)
_JAPANESE = lazy("[\u3040-\u30ff円]")
# "24h" heads changes, but not "24h high", nor the French "taux de change".
_CHANGE = lazy(rf"(?<![a-z])(?!(?<=de )change){either(words.CHANGES)}(?![a-z])|\+ ?/? ?-|[±∆]|^δ|^\W*\d+ ?[hdw]\W*$")


class NumberSigns:
    """For the cells of one column."""

    def __init__(self, cells: Sequence[str], setting: Setting, labels: NumberLabels) -> None:
        self._cells, self._setting, self._labels = cells, setting, labels

    def is_negative(self, amount: Amount, text: str) -> bool | Refused:
        if (side := _SIDE.search(text)) and (side[1].lower() != "cr" or not self._counts_crores(amount)):
            return _either_sign(f"{side[1]} is a minus in some accounts and a plus in others")
        if not amount.arrow:
            return amount.negative
        if amount.arrow in FALLING:
            is_in_doubt = not self._labels.name or "%" in (amount.suffix, self._labels.stated.unit)
            return self._holds_changes or (is_in_doubt and _either_sign("the arrow may stand for a minus"))
        if amount.arrow not in self._minus_triangles:
            return False
        arrows = self._arrows | self._setting.table_shows(_leading_arrows)
        if not arrows.isdisjoint(FALLING):
            return False  # where others point down, it points up
        return len(self._arrows) < 2 or _either_sign("of two kinds of triangle, either may be the minus")

    def _counts_crores(self, amount: Amount) -> bool:
        """Whether "Cr" is a scale: beside rupees, in a column with no debits."""
        currency = amount.currency or self._labels.currency
        return (not currency or is_rupee(currency)) and not self._has_debits

    @cached_property
    def _has_debits(self) -> bool:
        return any((side := _SIDE.search(cell)) and side[1].lower() != "cr" for cell in self._cells)

    @cached_property
    def _holds_changes(self) -> bool:
        return _CHANGE.search(fold(plain(self._labels.name))) is not None

    @cached_property
    def _arrows(self) -> frozenset[str]:
        return _leading_arrows(self._cells)

    @cached_property
    def _minus_triangles(self) -> str:
        languages = ["ja"] if _JAPANESE.search(self._labels.name) else self._setting.subtags
        return "".join(words.MINUS_TRIANGLES.get(language, "") for language in languages)


def _leading_arrows(cells: Iterable[str]) -> frozenset[str]:
    return frozenset(cell[0] for cell in cells if cell and cell[0] in ARROWS)


def _either_sign(why: str) -> Refused:
    return refuse("ambiguous sign", f"{why}; a string attribute would keep the text")
