"""Values in canonical text, so that 1.20 and 1.2 are one, and a record's cells packed as JSON."""

import math
import re
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, time
from decimal import Decimal
from typing import Any

import orjson

from loader.store.layout import Member
from loader.store.planning import INTEGER_BITS

# member id, value, raw text, evidence, row, column, unit, and the page's table if it is not the record's. A reference's
# value is a row id; it has the table, then the position of the target's claim in the same source, and whether it was
# said from the inverse side. A value that is kept from an earlier load ends with the run and position that it ranks by.
Cell = Sequence[Any]
MEMBER, VALUE, RAW, EVIDENCE, ROW, COLUMN, UNIT, TABLE, TARGET, INVERSE, KEPT = range(11)

_MOST_DIGITS = 16_000  # PostgreSQL keeps 16,383 after the point
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def to_json(value: object) -> str:
    return orjson.dumps(value).decode()


def clean(text: str) -> str:
    """NUL and lone surrogates become U+FFFD, as in a browser. PostgreSQL takes neither."""
    return text if text.isprintable() else _UNSTORABLE.sub("\ufffd", text)


def pack(cells: Sequence[Cell]) -> str:
    try:
        packed = orjson.dumps(cells).decode()
        if "\\u0000" not in packed:
            return packed
    except orjson.JSONEncodeError:  # a lone surrogate
        pass
    return to_json([[clean(part) if isinstance(part, str) else part for part in cell] for cell in cells])


def unpack(packed: str) -> list[Cell]:
    cells: list[Cell] = orjson.loads(packed)
    return cells


def is_reference(cell: Cell) -> bool:
    return len(cell) > TARGET and cell[TARGET] is not None


def is_inverse(cell: Cell) -> bool:
    return len(cell) > INVERSE and bool(cell[INVERSE])


def canonical(member: Member) -> Callable[[Any], str]:
    """The function that gives a member's values their text. It raises ValueError for what the column cannot hold."""
    if member.type in INTEGER_BITS:
        return _integer(INTEGER_BITS[member.type])
    return _limited(member.length) if member.length else _CANONICAL[member.type]


def _integer(bits: int) -> Callable[[int], str]:
    limit = 2 ** (bits - 1)

    def text(value: int) -> str:
        if not -limit <= value < limit:
            raise ValueError(f"it does not fit in {bits} bits")
        return str(value)

    return text


def _limited(length: int) -> Callable[[str], str]:
    def text(value: str) -> str:
        if len(value) > length:
            raise ValueError(f"it is longer than {length} characters")
        return clean(value)

    return text


def _decimal(value: Decimal | int) -> str:
    text = str(value)
    if not text.replace(".", "").isdigit() or len(text) > _MOST_DIGITS:
        number = Decimal(text)
        if not number.is_finite() or abs(number.adjusted()) + len(text) > _MOST_DIGITS:
            raise ValueError(f"it is not a number of at most {_MOST_DIGITS:,} digits")
        # Not `normalize`, which rounds to the context's precision.
        text = format(number, "f") if number else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text


def _double(value: float) -> str:
    if not math.isfinite(value):
        raise ValueError("it is not a finite number")
    return repr(float(value) + 0.0)  # the sum turns -0.0 into 0.0


def _time(value: time) -> str:
    return value.replace(tzinfo=None).isoformat()


def _timestamp(value: datetime) -> str:
    return (value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value).isoformat()


_CANONICAL: dict[str, Callable[[Any], str]] = {
    "text": clean,
    "numeric": _decimal,
    "double": _double,
    "boolean": {True: "true", False: "false"}.__getitem__,
    "date": date.isoformat,
    "time": _time,
    "timestamp": _timestamp,
}
