"""The types that a value can have, and what reading a text as one gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from decimal import Decimal
from enum import StrEnum
from functools import partial
from typing import NamedTuple

Scalar = str | int | float | Decimal | bool | date | time | datetime


class Kind(StrEnum):
    STRING = "string"
    INTEGER = "integer"
    FLOAT = "float"
    DECIMAL = "decimal"
    BOOLEAN = "boolean"
    DATE = "date"
    TIME = "time"
    TIMESTAMP = "timestamp"


NUMBERS = (Kind.INTEGER, Kind.FLOAT, Kind.DECIMAL)
MOMENT_FORMATS = {Kind.DATE: "Date", Kind.TIMESTAMP: "Date", Kind.TIME: "Time"}  # the format that shows each


@dataclass(frozen=True)
class ValueType:
    """A declared type. What falls outside its bounds is refused, never cut or rounded."""

    kind: Kind
    low: int | None = None  # integers: `short` is -32768 to 32767
    high: int | None = None
    length: int | None = None  # strings: `string<20>`
    choices: tuple[str, ...] = ()  # strings: the members of an `enum`
    declared: str = field(default="", compare=False)  # as the schema names it, only to be shown: "short"


class Parsed(NamedTuple):
    value: Scalar
    unit: str | None = None  # the unit that `value` is in, or its ISO currency


Whole = tuple[Sequence[Scalar], str | None]  # a value for each text of a column, and the unit of them all

# Parsed from a pair, less the cost of binding its arguments: one is made for every cell.
parsed_pair = partial(tuple.__new__, Parsed)


class Refused(NamedTuple):
    code: str  # one of a few short phrases, to count by: "not a number"
    reason: str  # starts with the code, then says what would mend it


def refuse(code: str, advice: str) -> Refused:
    return Refused(code, f"{code}: {advice}")
