"""Units of measure and exact conversion. Common units come from a table; Pint, slow to start, knows the rest."""

import re
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

from loader.text import fold
from loader.values.currencies import CODES, currency_of
from loader.values.regexes import lazy
from loader.values.unit_table import ABBREVIATIONS, OFFSETS, OTHER_CASES, TWO_MEANINGS, UNITS
from loader.values.words import COUNTERS

_DIGITS = Context(prec=28)
_ONE = Fraction(1)
_ONE_PREFIX = 1000
# Pint evaluates arithmetic, so it is shown only names with small powers.
_NAME = r"°?[^\W\d]{1,30}(?:(?:\^|\*\*)-?[1-9]|[²³])?"
_EXPRESSION = lazy(rf"(?:1/)?{_NAME}(?:(?: ?[/*·] ?| ){_NAME}){{0,3}}")


class Unit(NamedTuple):
    symbol: str
    dimension: str
    size: Fraction
    offset: Fraction = Fraction(0)

    @classmethod
    def currency(cls, code: str) -> "Unit":
        """Each currency is a dimension of its own, since no rate is known."""
        return cls(code, code, _ONE)


def _spelling(text: str) -> str:
    return " ".join(fold(text).replace("**", "").replace("^", "").replace(".", " ").split())


@cache
def _table() -> tuple[dict[str, Unit], dict[str, Unit]]:
    """Units by their exact symbols, and by every folded spelling."""
    symbols: dict[str, Unit] = {}
    names: dict[str, Unit] = {}
    for dimension, units in UNITS.items():
        for symbol, size, spellings in units:
            unit = symbols[symbol] = Unit(symbol, dimension, Fraction(size), Fraction(OFFSETS.get(symbol, 0)))
            names.update((_spelling(name), unit) for name in (symbol, *spellings.split("|")) if name)
    for symbol, (_, common, size) in OTHER_CASES.items():
        symbols[symbol] = Unit(symbol, symbols[common].dimension, symbols[common].size * Fraction(size))
    return symbols, names


@lru_cache(maxsize=4096)
def common_unit(text: str) -> Unit | None:
    symbols, names = _table()
    name = _spelling(text)
    return symbols.get(text) or names.get(name) or (names.get(name.removesuffix("s")) if len(name) > 2 else None)


def listed_unit(text: str) -> Unit | None:
    """A common unit, else an abbreviation that is one only where a unit is due."""
    return common_unit(text) or common_unit(ABBREVIATIONS.get(_spelling(text), ""))


@lru_cache(maxsize=1024)
def any_unit(text: str) -> Unit | None:
    """A listed unit, else one that Pint knows."""
    if unit := listed_unit(text):
        return unit
    expression = re.sub(r"(?<=[^\W\d])([23])\b", r"^\1", text)
    # To Pint, "pcs" are parsecs.
    if not _EXPRESSION.fullmatch(expression) or fold(text) in COUNTERS:
        return None
    import pint

    try:
        found = _registry().parse_units(expression)
        zero, one = (Fraction(_registry().Quantity(Fraction(n), found).to_base_units().magnitude) for n in (0, 1))
    except (pint.PintError, ArithmeticError, AssertionError, LookupError, SyntaxError, TypeError, ValueError):
        return None  # Pint's parser has no one error for text that is not a unit.
    # Angles, bits and counts all have no dimension, yet none is another.
    powers = found.dimensionality or dict(_registry().Quantity(1, found).to_base_units().unit_items())
    dimension = " ".join(f"{name.strip('[]')}{power}" for name, power in sorted(powers.items()))
    return Unit(text, dimension, one - zero, zero)


def meant_unit(text: str, target: Unit) -> Unit | str | None:
    """The unit that a page means where `target` is due. A text says what it may mean, where that is two things."""
    if text in OTHER_CASES:
        return _by_case(text, target)
    meanings = TWO_MEANINGS.get(text) or (None if text == "Mt" else TWO_MEANINGS.get(text.lower()))
    return meanings if meanings and not (text == "nm" and target.size < 1) else any_unit(text)


def _by_case(text: str, target: Unit) -> Unit | str:
    """Reservoirs are measured in ML, and shops write "750 ML" too. The size of the unit that is due may tell which."""
    name, common, _ = OTHER_CASES[text]
    written, usual = (_table()[0][symbol] for symbol in (text, common))
    written_gap, usual_gap = (max(unit.size / target.size, target.size / unit.size) for unit in (written, usual))
    could_be_written, could_be_usual = written_gap <= _ONE_PREFIX, usual_gap < _ONE_PREFIX
    if could_be_written == could_be_usual and written.dimension == target.dimension:
        return f"{name} or {common}"
    return usual if could_be_usual else written


def is_unit_name(text: str) -> bool:
    """Whether Pint has a unit of this very name. With its prefixes it also reads "fat" and "cat" as units."""
    return text.isalpha() and any(not prefix for prefix, *_ in _registry().parse_unit_name(text))


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry(non_int_type=Fraction)


def target_unit(text: str) -> Unit:
    """What an `ol:unit` names. Raises ValueError where that is nothing."""
    text = text.strip()
    if text in CODES or (common_unit(text) is None and currency_of(text) in CODES):
        return Unit.currency(str(currency_of(text)))
    if unit := any_unit(text):
        return unit._replace(symbol=text)
    raise ValueError(f'{text!r} is not a unit: write one such as "kg", "km/h" or "%", or an ISO currency such as "EUR"')


def convert(value: Decimal, source: Unit, target: Unit) -> Decimal:
    """Exact where the result ends, else to 28 digits. The units are of one dimension."""
    if source[2:] == target[2:]:
        return value
    return as_decimal((Fraction(value) * source.size + source.offset - target.offset) / target.size)


def as_decimal(value: Fraction) -> Decimal:
    return _DIGITS.divide(value.numerator, value.denominator)
