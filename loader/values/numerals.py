"""The digits of a number, apart from its sign and the words around it."""

import re
import unicodedata
from decimal import MAX_PREC, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from loader.values.regexes import lazy
from loader.values.units import as_decimal
from loader.values.words import CHINESE_DIGITS, CHINESE_POWERS

EXACT = Context(prec=MAX_PREC)

VULGAR = "¼½¾⅓⅔⅛⅜⅝⅞"
CHINESE = "".join((*CHINESE_DIGITS, *CHINESE_POWERS))
DIGITS = r"[.,]?\d+(?:[.,' ٫]\d+)*"

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_FRACTION = lazy(rf"(?:(\d+)[ -])?(\d\d?)/(\d\d?)|(\d*) ?([{VULGAR}])")
# Other denominators are ratings, seasons and dates: 4/5, 7/10, 99/00.
_DENOMINATORS = (2, 3, 4, 8, 16, 32, 64)
_CHINESE_PART = lazy(r"\d+(?:\.\d+)?|.")


def _grammar(decimal: str, group: str) -> re.Pattern[str]:
    grouped = rf"(?!0)\d{{1,3}}(?P<mark>[{group}' ])\d{{3}}(?:(?P=mark)\d{{3}})*"
    indian = r"|(?!0)\d\d?(?:,\d\d)+,\d{3}" if group == "," else ""
    return lazy(rf"(?P<whole>\d*|{grouped}{indian})(?:[{decimal}](?P<part>\d+|\d{{3}}(?: \d{{3}})* \d{{1,3}}))?")


_GRAMMARS = (_grammar(".", ","), _grammar(",", "."))
_NO_MARKS = str.maketrans("", "", ".,' ")


class Numeral(NamedTuple):
    """A value under each decimal mark. None where it cannot be read so."""

    point: Decimal | None
    comma: Decimal | None

    @property
    def mark(self) -> str | None:
        """The decimal mark that the writing proves."""
        return "," if self.point is None else "." if self.comma is None else None

    def under(self, mark: str) -> Decimal:
        """The value under this mark, else the only value."""
        first, second = self if mark == "." else (self.comma, self.point)
        value = second if first is None else first
        assert value is not None
        return value

    def shifted(self, power: int) -> "Numeral":
        return Numeral(*(None if value is None else shift(value, power) for value in self))

    def plus(self, other: Decimal) -> "Numeral":
        return Numeral(*(None if value is None else EXACT.add(value, other) for value in self))


def certain(value: int | Decimal) -> Numeral:
    return Numeral(Decimal(value), Decimal(value))


def shift(value: Decimal, power: int) -> Decimal:
    """Times a power of ten, and with no exponent: 2.5 million is 2500000."""
    value = value.scaleb(power, EXACT)
    return Decimal(int(value)) if value == int(value) else value


def read_digits(text: str) -> Numeral | None:
    """Digits with group and decimal marks, whose grouping must be sound."""
    if "٫" in text:  # Arabic script's decimal mark, which is never one of groups
        pointed = read_digits(text.replace(".", ",").replace("٫", "."))
        return None if pointed is None or pointed.point is None else certain(pointed.point)
    values = []
    for grammar in _GRAMMARS:
        found = grammar.fullmatch(text)
        digits = found and f"0{found['whole'].translate(_NO_MARKS)}.{(found['part'] or '').replace(' ', '')}"
        values.append(Decimal(digits) if digits else None)
    return None if values == [None, None] else Numeral(*values)


def read_exponent(text: str) -> int:
    return int(text.translate(_SUPERSCRIPTS))


def read_fraction(text: str) -> Numeral | None:
    found = _FRACTION.fullmatch(text)
    if not found:
        return None
    if found[5]:
        part = Fraction(unicodedata.numeric(found[5])).limit_denominator(8)
    elif int(found[3]) in _DENOMINATORS and 0 < int(found[2]) < int(found[3]):
        part = Fraction(int(found[2]), int(found[3]))
    else:
        return None
    return certain(as_decimal(int(found[1] or found[4] or 0) + part))


def read_chinese(text: str) -> Decimal | None:
    """Chinese numerals, alone or among digits: 二〇二七, 三点五, 两万五, 1亿2000万."""
    whole, point, rest = text.partition("点")
    if point:
        digits = rest.rstrip("万萬亿億")
        value = read_chinese(whole)
        if value is None or not digits or not set(digits) <= CHINESE_DIGITS.keys():
            return None
        power = sum(CHINESE_POWERS[sign] for sign in rest[len(digits) :])
        return shift(Decimal(f"{int(value)}.{_spell(digits)}"), power)
    if text and set(text) <= CHINESE_DIGITS.keys():
        # Two digits in a row are a guess: 三四 is "three or four".
        return None if len(text) == 2 else Decimal(_spell(text))
    return _read_positional(_CHINESE_PART.findall(text))


def _spell(digits: str) -> str:
    return "".join(str(CHINESE_DIGITS[digit]) for digit in digits)


def _read_positional(parts: list[str]) -> Decimal | None:
    terms: list[tuple[Fraction, int]] = []  # each with its power of ten, which must fall
    digit: Fraction | None = None
    for part in parts:
        if part in CHINESE_POWERS:
            power = CHINESE_POWERS[part]
            factor = digit or Fraction(0)
            while power >= 4 and terms and terms[-1][1] < power:
                factor += terms.pop()[0]
            if (not factor and power != 1) or (terms and terms[-1][1] <= power):
                return None
            terms.append(((factor or Fraction(1)) * 10**power, power))
            digit = None
        elif digit or not (part in CHINESE_DIGITS or part[0].isdecimal()):
            return None
        else:
            digit = Fraction(CHINESE_DIGITS.get(part, part))
    if not terms:
        return None
    if digit and len(parts[-1]) == 1 and parts[-2] in CHINESE_POWERS:
        digit *= 10 ** (terms[-1][1] - 1)  # 两万五 is 25,000; 20,005 is 两万零五
    return as_decimal(sum((value for value, _ in terms), digit or Fraction(0)))
