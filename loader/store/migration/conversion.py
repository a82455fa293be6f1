"""A stored value in another type, where that is exact."""

import re
from datetime import date, datetime, time
from decimal import Decimal

from loader.store.cells import canonical
from loader.store.layout import Member
from loader.store.planning import INTEGER_BITS
from loader.store.sqlite import number

# Not "007", whose zeros would go, nor "1.250", which the page may have meant as 1250.
_PLAIN_NUMBER = re.compile(r"-?(?![1-9][0-9]{0,2}\.[0-9]{3}$)(0|[1-9][0-9]*)(\.[0-9]+)?")
_DAY, _CLOCK = r"[0-9]{4}-[0-9]{2}-[0-9]{2}", r"[0-9]{2}:[0-9]{2}(:[0-9]{2}(\.[0-9]{1,6})?)?"
_MOMENT = re.compile(rf"{_DAY}([T ]{_CLOCK})?")
_TRUTHS = {"true": True, "false": False, "1": True, "0": False}


def convert(text: str, old: Member, new: Member, *, rounds_decimals: bool) -> str | None:
    """From canonical text to canonical text. Text must be in a form that reads one way only, whatever the locale."""
    try:
        value = _read(text, old, new, rounds_decimals=rounds_decimals)
        return None if value is None else canonical(new)(value)
    except (ValueError, ArithmeticError):
        return None


def _read(text: str, old: Member, new: Member, *, rounds_decimals: bool) -> object:
    if new.type == "text":
        return text
    if new.type == "boolean":
        return _TRUTHS.get(text.lower().removesuffix(".0"))
    if new.type == "time":
        return time.fromisoformat(text) if re.fullmatch(_CLOCK, text) else None
    if new.type in ("date", "timestamp"):
        return _moment(text, new)
    if old.type == "text" and not _PLAIN_NUMBER.fullmatch(text):
        return None
    exact = Decimal(_TRUTHS[text] if old.type == "boolean" else text)
    kept: int | float | Decimal = exact
    if new.type in INTEGER_BITS:
        kept = int(exact)
    elif new.type == "double":
        kept = float(exact)
    elif rounds_decimals:
        kept = number(canonical(new)(exact))
    return kept if Decimal(str(kept)) == exact else None


def _moment(text: str, new: Member) -> date | None:
    if not _MOMENT.fullmatch(text):
        return None
    moment = datetime.fromisoformat(text)
    if new.type == "timestamp":
        return moment
    return moment.date() if moment.time() == time() else None
