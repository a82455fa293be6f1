"""Lengths of time: "PT1H10M", as ISO 8601 writes them, and "1 hour and 10 minutes"."""

import re
from collections.abc import Mapping
from decimal import Decimal

from loader.text import fold
from loader.values import cldr, words
from loader.values.amounts import Amount, read_amount
from loader.values.cells import LONGEST_VALUE, tidy
from loader.values.local_numbers import cell_translations
from loader.values.numerals import CHINESE, EXACT, VULGAR, certain, read_chinese
from loader.values.regexes import either, lazy
from loader.values.setting import Setting
from loader.values.types import Refused, refuse
from loader.values.units import Unit, common_unit

_LIKELY = lazy(rf"\s*(?:[Pp][Tt\d]|[\d{VULGAR}])")  # spares most text the work
_COUNTS = {word: count for count, phrases in words.FRACTIONS.items() for word in phrases} | {
    word: str(count) for word, count in (words.SMALL_NUMBERS | words.TENS).items()
}
_OPENS_IN_WORDS = lazy(rf"{either(_COUNTS)}|hora |[{CHINESE}]")
_IN_WORDS = lazy(
    rf"(?<![a-z])(?:(?P<tens>{either(words.TENS)})[- ](?:[ye] )?(?P<ones>{either(words.SMALL_NUMBERS)})(?![a-z])"
    rf"|(?P<count>{either(_COUNTS)})(?:(?![a-z])|(?<=')|(?=stunde))-?)|(?P<chinese>[{CHINESE}]+)"
)
_AND_A_HALF = lazy(rf"(?<=.)(?<![a-z]){either(words.AND_A_HALF)}(?![a-z])")
_HALF_MORE = lazy(r"(?:(?P<whole>\d+) ?|^(?=hora ))(?P<unit>[^\W\d½]+)? ½")
_COUNT = r"\d+(?:[.,]\d+)?"
_ISO = lazy(
    rf"P(?=.)(?:(?P<years>{_COUNT})Y)?(?:(?P<months>{_COUNT})M)?(?:(?P<weeks>{_COUNT})W)?(?:(?P<days>{_COUNT})D)?"
    rf"(?:T(?=.)(?:(?P<hours>{_COUNT})H)?(?:(?P<minutes>{_COUNT})M)?(?:(?P<seconds>{_COUNT})S)?)?"
)
_SECONDS_IN = {"weeks": 604800, "days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}
_UNIT_FIRST = lazy(rf"\b(week|day|h|min|s) ({_COUNT})")
_MONTH = 2629800  # seconds, as the table of units has it
# A number, its unit, and perhaps a word that joins it to the next part.
_PART = lazy(
    rf"(?P<number>\d* ?[{VULGAR}]|(?:\d+ )?\d/\d|{_COUNT}) ?"
    rf"(?P<unit>[^\W\d{VULGAR}]*)\.?,? ?(?:(?P<joint>[^\W\d]+|&) (?=\d))?"
)


def is_time_unit(unit: Unit | None) -> bool:
    return unit is not None and unit.dimension == "time1"


def read_duration(text: str, setting: Setting | None = None, target: Unit | None = None) -> Amount | Refused | None:
    """None where the whole text is no length of time. The `setting` adds the words of the page's language."""
    if len(text) > LONGEST_VALUE:
        return None
    found = _read(text, target) if _LIKELY.match(text) or _OPENS_IN_WORDS.match(fold(text[:25])) else None
    if found or setting is None or text.isdecimal():
        return found
    joints = {fold(cldr.conjunction(convention.locale)) for convention in setting.conventions}
    for translation in cell_translations(tidy(text), setting, money=False):
        parts = " ".join(word for word in translation.split() if fold(word) not in joints)
        if not parts[:1].isdecimal():
            parts = _UNIT_FIRST.sub(r"\2 \1", parts)  # Swahili has "saa 2 dakika 5"
        if translation != text and (found := _read(parts)):
            return found
    return None


def is_duration(text: str) -> bool:
    return isinstance(read_duration(text), Amount)


def _read(text: str, target: Unit | None = None) -> Amount | Refused | None:
    text = " ".join(tidy(text).split())
    if iso := _ISO.fullmatch(text.upper()):
        return _read_iso(iso.groupdict("0"), target)
    in_symbols = _in_symbols(text) or _in_symbols(_in_figures(fold(text)))
    return read_amount(in_symbols) if in_symbols else None


def _read_iso(written: Mapping[str, str], target: Unit | None) -> Amount | Refused:
    counts = {unit: Decimal(count.replace(",", ".")) for unit, count in written.items()}
    total = Decimal(0)
    for unit, seconds in _SECONDS_IN.items():
        total = EXACT.fma(counts[unit], seconds, total)
    months = EXACT.fma(counts["years"], 12, counts["months"])
    if months and (total or target is None or target.size % _MONTH):
        return refuse("wrong unit", "months and years have no fixed length; a string attribute would keep the text")
    return Amount(certain(months), suffix="month") if months else Amount(certain(total), suffix="s")


def _in_figures(folded: str) -> str:
    """ "An hour and a half" gives "1.5 hour"."""

    def figures(found: re.Match[str]) -> str:
        if found["tens"]:
            return str(words.TENS[found["tens"]] + words.SMALL_NUMBERS[found["ones"]])
        return f"{_COUNTS[found['count']] if found['count'] else read_chinese(found['chinese'])} "

    def with_half(found: re.Match[str]) -> str:
        return f"{found['whole'] or 1}.5 {found['unit'] or ''}"

    # The "a half" of "and a half" is no count of its own.
    text = _IN_WORDS.sub(figures, _AND_A_HALF.sub(" ½ ", folded))
    return " ".join(_HALF_MORE.sub(with_half, " ".join(text.split())).split())


def _in_symbols(text: str) -> str | None:
    """The parts as `read_amount` sums them: "1 hora y 10 minutos" gives "1 h 10 min"."""
    parts: list[str] = []
    position = 0
    while position < len(text):
        part = _PART.match(text, position)
        if part is None or (part["joint"] and fold(part["joint"]) not in words.AND):
            return None
        # Only a larger unit before them shows "30m", or a bare "30", to be minutes.
        takes_sense_from_before = bool(parts) and part["unit"] in ("", "m", "分")
        symbol = part["unit"] if takes_sense_from_before else _symbol(part["unit"])
        if symbol is None:
            return None
        parts.append(f"{part['number']} {symbol}".strip())
        position = part.end()
    return " ".join(parts)


def _symbol(name: str) -> str | None:
    unit = common_unit(name) if name else None
    return unit.symbol if unit and is_time_unit(unit) else words.TIME_UNITS.get(fold(name))
