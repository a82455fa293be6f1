"""Lengths of time: "PT1H10M", as ISO 8601 writes them, and "1 hour and 10 minutes"."""

from collections.abc import Mapping
from decimal import Decimal
from functools import cache

from loader.text import fold
from loader.values import words
from loader.values.amounts import Amount, read_amount
from loader.values.cells import LONGEST_VALUE, tidy
from loader.values.numerals import EXACT, VULGAR, certain
from loader.values.regexes import lazy
from loader.values.setting import Setting
from loader.values.types import Refused, refuse
from loader.values.units import Unit, common_unit

_LIKELY = lazy(rf"\s*(?:P[T\d]|[\d{VULGAR}])")  # spares most text the work
_COUNT = r"\d+(?:[.,]\d+)?"
_ISO = lazy(
    rf"P(?=.)(?:(?P<years>{_COUNT})Y)?(?:(?P<months>{_COUNT})M)?(?:(?P<weeks>{_COUNT})W)?(?:(?P<days>{_COUNT})D)?"
    rf"(?:T(?=.)(?:(?P<hours>{_COUNT})H)?(?:(?P<minutes>{_COUNT})M)?(?:(?P<seconds>{_COUNT})S)?)?"
)
_SECONDS_IN = {"weeks": 604800, "days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}
# A number, its unit, and perhaps a word that joins it to the next part.
_PART = lazy(
    rf"(?P<number>\d* ?[{VULGAR}]|(?:\d+ )?\d/\d|{_COUNT}) ?"
    rf"(?P<unit>[^\W\d{VULGAR}]*)\.?,? ?(?:(?P<joint>[^\W\d]+|&) (?=\d))?"
)
_CLDR_UNITS = {"week": "week", "day": "day", "hour": "h", "minute": "min", "second": "s"}


def is_time_unit(unit: Unit | None) -> bool:
    return unit is not None and unit.dimension == "time1"


def read_duration(text: str, setting: Setting | None = None) -> Amount | Refused | None:
    """None where the whole text is no length of time. The `setting` adds the words of the page's language."""
    if len(text) > LONGEST_VALUE or not _LIKELY.match(text):
        return None
    text = tidy(text)
    if iso := _ISO.fullmatch(text):
        return _read_iso(iso.groupdict("0"))
    in_symbols = _in_symbols(" ".join(text.split()), setting)
    return read_amount(in_symbols) if in_symbols else None


def is_duration(text: str) -> bool:
    return isinstance(read_duration(text), Amount)


def _read_iso(written: Mapping[str, str]) -> Amount | Refused:
    counts = {unit: Decimal(count.replace(",", ".")) for unit, count in written.items()}
    if counts["years"] or counts["months"]:
        return refuse("wrong unit", "months and years have no fixed length; a string attribute would keep the text")
    total = Decimal(0)
    for unit, seconds in _SECONDS_IN.items():
        total = EXACT.fma(counts[unit], seconds, total)
    return Amount(certain(total), suffix="s")


def _in_symbols(text: str, setting: Setting | None) -> str | None:
    """The parts as `read_amount` sums them: "1 hora y 10 minutos" gives "1 h 10 min"."""
    parts: list[str] = []
    position = 0
    while position < len(text):
        part = _PART.match(text, position)
        if part is None or (part["joint"] and not _is_and(fold(part["joint"]), setting)):
            return None
        # Only a larger unit before them shows "30m", or a bare "30", to be minutes.
        takes_sense_from_before = bool(parts) and part["unit"] in ("", "m")
        symbol = part["unit"] if takes_sense_from_before else _symbol(part["unit"], setting)
        if symbol is None:
            return None
        parts.append(f"{part['number']} {symbol}".strip())
        position = part.end()
    return " ".join(parts)


def _symbol(name: str, setting: Setting | None) -> str | None:
    if not name:
        return None
    unit = common_unit(name)
    if unit and is_time_unit(unit):
        return unit.symbol
    if fold(name) in words.TIME_UNITS:
        return words.TIME_UNITS[fold(name)]
    for language in _languages(setting):
        if symbol := _local_units(language).get(fold(name)):
            return symbol
    return None


def _is_and(word: str, setting: Setting | None) -> bool:
    return word in words.AND or word in map(_local_and, _languages(setting))


def _languages(setting: Setting | None) -> list[str]:
    return [convention.language for convention in setting.conventions] if setting else []


@cache
def _local_units(language: str) -> dict[str, str]:
    """Symbols by CLDR's names for them, in each plural form."""
    from babel.units import format_unit

    symbols = {}
    for unit, symbol in _CLDR_UNITS.items():
        for count in (1, 2, 5, 1.5):
            for written in (
                format_unit(count, f"duration-{unit}", "long", locale=language),
                format_unit(count, f"duration-{unit}", "short", locale=language),
            ):
                symbols["".join(filter(str.isalpha, fold(written)))] = symbol
    return symbols


@cache
def _local_and(language: str) -> str:
    from babel.lists import format_list

    return fold(format_list(["", ""], locale=language)).strip()
