"""The shapes of a column's numbers: short cuts for reading them, and the decimal marks that they prove."""

import re
from collections.abc import Callable, Iterable
from itertools import product
from typing import NamedTuple
from weakref import WeakMethod

from loader.values.amounts import read_amount
from loader.values.regexes import lazy
from loader.values.types import Parsed, Refused
from loader.values.units import common_unit

# Digits that read one way only: a point before exactly three digits may be a group mark.
is_plain = re.compile(r"-?[0-9]{1,18}(?:\.(?:[0-9]{1,2}|[0-9]{4,18}))?").fullmatch
_DRESSED = lazy(r"[^\d(.,]{0,6}([0-9][0-9.,' ]{0,24}(?<=[0-9]))(?: ?[%€元]| [^\d(]{1,12})?")
# A text's shape keeps its zeros, since one that leads is no group of thousands.
SHAPE = str.maketrans("123456789", "7" * 9)
_MARKED = re.compile(r"[.,．，]\d").search
# Days and hours (03.04, 08.30), addresses and telephone numbers (192.168.100.200, 612.345.678).
_NO_EVIDENCE = lazy(r"0\d.*|\d{3}\.\d{3}\.\d{3}|[12]?\d?\d(?:\.[12]\d\d){3}")


class Shortcut(NamedTuple):
    """How to read the texts of one shape."""

    sign: str
    digits: slice
    group_mark: str
    decimal_mark: str
    unit: str | None


class Shortcuts(dict[str, Shortcut | None]):
    """By shape. Texts that differ only in their digits, as most of a column's do, read alike."""

    def __init__(self, read: Callable[[str], Parsed | Refused | None], make: Callable[[str], object]) -> None:
        # The column holds its shortcuts. If they held it too, all its table's cells would outlive the page.
        self._read, self._make = WeakMethod(read), make

    def __missing__(self, shape: str) -> Shortcut | None:
        found = _DRESSED.fullmatch(shape)
        if not found or "7" not in shape:
            return None
        # Later zeros would prove too little: 7.000 is whole under either mark.
        probe = shape[: found.start(1) + 1] + shape[found.start(1) + 1 :].replace("0", "7")
        self[shape] = self._learn(found) if probe == shape else self[probe]
        return self[shape]

    def _learn(self, shape: re.Match[str]) -> Shortcut | None:
        reader = self._read()
        if reader and isinstance(read := reader(shape[0]), Parsed):
            for sign, marks in product(("", "-"), (",.", ".,", " .", " ,", "'.", "',")):
                digits = shape[1].replace(marks[0], "").replace(marks[1], ".")
                points = 0 if self._make is int else 1
                if digits.replace(".", "", points).isdecimal() and self._make(sign + digits) == read.value:
                    return Shortcut(sign, slice(*shape.span(1)), marks[0], marks[1], read.unit)
        return None


def decimal_marks(cells: Iterable[str]) -> frozenset[str]:
    """The decimal marks that the cells prove."""
    found = set()
    for cell in {cell.translate(SHAPE) if _DRESSED.fullmatch(cell) else cell for cell in filter(_MARKED, cells)}:
        if is_plain(cell):
            found.add(".")
        elif (amount := read_amount(cell)) and amount.numeral.mark:
            found.add(amount.numeral.mark)
        if len(found) == 2:
            break
    return frozenset(found)


def table_marks(cells: Iterable[str]) -> frozenset[str]:
    """Cells of other columns may be anything, so only those that are plainly quantities count."""

    def is_quantity(cell: str) -> bool:
        amount = None if is_plain(cell) else read_amount(cell)
        return not _NO_EVIDENCE.fullmatch(cell) and not (amount and amount.suffix and not common_unit(amount.suffix))

    return decimal_marks(filter(is_quantity, filter(_MARKED, cells)))
