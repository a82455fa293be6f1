"""Reads the cells of one column as numbers."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import product

from loader.text import fold
from loader.text import words as words_of
from loader.values import currencies, words
from loader.values.amounts import Amount, is_minor, read_amount
from loader.values.cells import hedges, is_chinese, is_missing, plain
from loader.values.currencies import CODES, currency_of
from loader.values.labels import Measure, bare_label, bracketed, read_label
from loader.values.numerals import shift
from loader.values.setting import Setting
from loader.values.types import Kind, Parsed, Refused, ValueType, refuse
from loader.values.units import Unit, any_unit, common_unit, convert, target_unit

# Digits that read one way only: a point before exactly three digits may be a group mark.
_PLAIN = re.compile(r"-?[0-9]{1,18}(?:\.(?:[0-9]{1,2}|[0-9]{4,18}))?").fullmatch
_DRESSED = re.compile(r"[^\d(.,]{0,6}([1-9][0-9.,' ]{0,24}(?<=[0-9]))(?: ?[%€元]| [^\d(]{1,12})?").fullmatch
_SEVENS = str.maketrans("0123456789", "7" * 10)
_TO_PLAIN = (str.maketrans("", "", ",' "), str.maketrans(",", ".", ".' "))
_MARKED = re.compile(r"[.,．，]\d").search
_YEAR = re.compile(r"\(?(?:1[5-9]|2[01])\d\d\)?").fullmatch
_DURATION = re.compile(r"^(\d{1,4}):([0-5]\d):([0-5]\d(?:[.,]\d+)?)$")
_RANGE = re.compile(r"\d[^\d-]{0,6}-\D{0,5}\d|\d[-+]$")
# "24h" heads changes, but not "24h high", nor the French "taux de change".
_CHANGE = re.compile(
    rf"(?<![a-z])(?!(?<=de )change){words.either(words.CHANGES)}(?![a-z])|\+ ?/? ?-|[±∆]|^δ|^\W*\d+ ?[hdw]\W*$"
).search
# Days and hours (03.04, 08.30), addresses and telephone numbers (192.168.100.200, 612.345.678).
_NO_EVIDENCE = re.compile(r"0\d.*|\d{3}\.\d{3}\.\d{3}|[12]?\d?\d(?:\.[12]\d\d){3}").fullmatch


class NumberColumn:
    def __init__(
        self,
        type: ValueType,
        cells: Sequence[str],
        setting: Setting,
        labels: Sequence[str],
        unit: str | None,
        money: bool,
    ) -> None:
        self._type = type
        self._cells = cells
        self._setting = setting
        self._target = target_unit(unit) if unit else None
        self._wanted_currency = self._target.symbol if self._target and self._target.symbol in CODES else None
        self._money = money or bool(self._wanted_currency)
        self._name = labels[0].strip() if labels else ""
        self._header = self._read_header(labels[0]) if labels else Measure()
        self._title = self._read_titles(labels)
        self._stated = self._header.over(self._title)
        self._make = {Kind.INTEGER: int, Kind.FLOAT: float, Kind.DECIMAL: Decimal}[type.kind]
        self._low = -math.inf if type.low is None else type.low
        self._high = math.inf if type.high is None else type.high
        # Plain digits need no more work unless the labels scale or convert them.
        one = self._read_text("1")
        self._direct = isinstance(one, Parsed) and one.value == 1
        self._unit = one.unit if isinstance(one, Parsed) else None
        self._shortcut = lru_cache(maxsize=256)(self._learn_shortcut)

    def read(self, text: str) -> Parsed | Refused | None:
        if self._direct and _PLAIN(text):
            if self._make is not int:
                return Parsed(self._make(text), self._unit)
            if "." not in text and self._low <= (value := int(text)) <= self._high:
                return Parsed(value, self._unit)
        elif self._direct and (found := _DRESSED(text)) and (shortcut := self._shortcut(text.translate(_SEVENS))):
            sign, marks, unit = shortcut
            number = self._make(sign + found[1].translate(marks))
            if self._low <= number <= self._high:
                return Parsed(number, unit)
        return self._read_text(text)

    def _learn_shortcut(self, shape: str) -> tuple[str, Mapping[int, int | None], str | None] | None:
        """Texts that differ only in their digits, as most of a column's do, read alike: sign, marks and unit."""
        found, parsed = _DRESSED(shape), self._read_text(shape)
        if found and isinstance(parsed, Parsed):
            for sign, marks in product(("", "-"), _TO_PLAIN):
                digits = sign + found[1].translate(marks)
                if (digits.count(".") < (1 if self._make is int else 2)) and self._make(digits) == parsed.value:
                    return sign, marks, parsed.unit
        return None

    def _read_text(self, text: str) -> Parsed | Refused | None:
        if self._target and self._target.dimension == "time1":
            text = _DURATION.sub(r"\1 h \2 min \3 s", text)
        amount = read_amount(text)
        if amount is None or (amount.spelt and is_missing(text)):
            return None if is_missing(text) else _not_a_number(text)
        if amount.equivalent and self._is_wanted(amount.equivalent):
            amount = amount.equivalent
        if amount.falling and self._holds_changes:
            amount = amount._replace(negative=True)
        elif amount.falling and (not self._name or "%" in (amount.suffix, self._stated.unit)):
            return refuse("ambiguous sign", "the arrow may stand for a minus; a string attribute would keep the text")
        if self._make is int and not self._money and _YEAR(text):
            amount = amount._replace(negative=False)  # "(2010)" is a year: a loss would have its group mark
        said = self._with_short_scale(Measure(amount.scale, amount.currency, amount.suffix))
        measure = self._complete(said, self._header if amount.ordinal else self._stated)
        source = self._source_unit(measure)
        if isinstance(source, Refused):
            return source
        if amount.glued and not self._target:
            return _not_a_number(text)
        power = sum(map(self._power, measure.scale))

        def value_under(mark: str) -> Decimal:
            value = amount.numeral.under(mark)
            value = value.copy_negate() if amount.negative and value else value
            value = shift(value, power) if power else value
            return convert(value, source, self._target) if source and self._target else value

        value = value_under(".")
        if not amount.numeral.mark and amount.numeral.point != amount.numeral.comma:
            values = {".": value, ",": value_under(",")}
            mark = self._mark_by_type(amount, values) or self._mark or self._mark_by_sign(amount, text)
            if mark is None:
                return refuse("ambiguous number", f"it may be {value} or {values[',']}; say which with --locale")
            value = values[mark]
        named = self._target or source
        return self._typed(value, named.symbol if named else None)

    def _typed(self, value: Decimal, unit: str | None) -> Parsed | Refused:
        if self._make is int and value != int(value):
            return refuse("not a whole number", f"{value} would need a decimal attribute")
        if not self._low <= value <= self._high or (self._make is float and math.isinf(value)):
            return refuse("out of range", f"{value} would need a wider type")
        return Parsed(self._make(value), unit)

    # What the labels say

    @cached_property
    def _holds_changes(self) -> bool:
        return _CHANGE(fold(plain(self._name))) is not None

    def _read_header(self, header: str) -> Measure:
        measure = read_label(header)
        if measure.per and not self._measures_target(common_unit(measure.unit)):
            return measure._replace(unit="", per=False)
        if self._target and not self._wanted_currency and not any(measure):
            rare = (text for text in bracketed(header) if len(text) > 1 and self._measures_target(any_unit(text)))
            return Measure(unit=next(rare, ""))
        if measure.unit.lower() in words.SHORT_SCALES and not self._target:
            amounts = filter(None, map(read_amount, self._cells[:20]))
            if any(amount.currency for amount in amounts):
                return Measure((measure.unit.lower(),), measure.currency)
        return measure if header.isupper() and not self._money else self._with_short_scale(measure)

    def _read_titles(self, labels: Sequence[str]) -> Measure:
        """The titles' measure, where it can be meant for this column."""
        measure = Measure()
        for title in labels[1:]:
            said = self._with_short_scale(read_label(title, title=True))
            foreign = said.unit and not self._measures_target(common_unit(said.unit))
            if self._target and (foreign or (said.currency and not self._wanted_currency)):
                continue
            if any(said) and not self._stands_apart(labels[0], title):
                measure = measure.over(said)
        return Measure() if self._header.unit else measure

    def _stands_apart(self, header: str, title: str) -> bool:
        """Whether the column holds years, ranks or rates, and is not what the title names."""
        name = words_of(bare_label(header))
        if name and name == words_of(bare_label(title)):
            return False
        unspaced = (word in header for word in words.UNSCALED if is_chinese(word))
        if header.strip() == "#" or not words.UNSCALED.isdisjoint(name) or any(unspaced):
            return True
        filled = [cell for cell in self._cells[:200] if not is_missing(cell)]
        return bool(filled) and all(map(_YEAR, filled)) and not self._money

    def _with_short_scale(self, measure: Measure) -> Measure:
        """Tells whether "m", or "miles" in Spanish, is a scale or a unit."""
        letters = measure.unit.lower()
        if self._measures_target(common_unit(measure.unit)):
            return measure
        if letters == "miles" and self._setting.language == "es":
            return Measure(("mil",))
        if letters not in words.SHORT_SCALES:
            return measure
        if self._money or (not self._target and (measure.unit in ("k", "K", "M", "B") or not common_unit(letters))):
            return Measure((*measure.scale, letters), measure.currency)
        return measure

    def _complete(self, said: Measure, stated: Measure) -> Measure:
        """A cell's measure, filled out from the labels."""
        if said.unit.lower() in words.SHORT_SCALES and stated.currency:
            return Measure((*said.scale, said.unit.lower()), stated.currency)
        if said.unit and (self._target or common_unit(said.unit)):
            return said
        if said.currency:
            # "$1.20" under "(cents)" names its own unit.
            return said if said.scale or is_minor(stated.scale) else said._replace(scale=stated.scale)
        return said._replace(unit="").over(stated)

    def _power(self, word: str) -> int:
        if word in ("mil", "billion", "billions"):
            local = words.SCALES_BY_LANGUAGE.get(self._setting.language or "", {})
            return local.get(word, words.SCALES[word])
        return words.SCALES.get(word) or words.SHORT_SCALES[word]

    # Units

    def _measures_target(self, unit: Unit | None) -> bool:
        return bool(unit and self._target and unit.dimension == self._target.dimension)

    def _is_wanted(self, amount: Amount) -> bool:
        unit = self._source_unit(Measure((), amount.currency, amount.suffix))
        return isinstance(unit, Unit) and self._target is not None and unit[1:] == self._target[1:]

    def _source_unit(self, measure: Measure) -> Unit | Refused | None:
        target = self._target
        unit: Unit | None
        if currency := currency_of(measure.currency):
            code = self._resolve(currency)
            unit = Unit.currency(code)
        elif not measure.unit:
            return None
        elif target is None:
            return common_unit(measure.unit)
        elif measure.unit == target.symbol:
            return target
        else:
            unit = common_unit(measure.unit) if self._wanted_currency else any_unit(measure.unit)
        if target is None or self._measures_target(unit):
            return unit
        return refuse("wrong unit", f"{unit.symbol if unit else measure.unit} cannot be converted to {target.symbol}")

    def _resolve(self, currency: str) -> str:
        if currency in CODES:
            return currency
        stated = currency_of(self._stated.currency)
        return currencies.resolve(currency, stated, self._wanted_currency, self._setting.language, self._setting.region)

    # The decimal mark, in the contract's order

    def _mark_by_type(self, amount: Amount, values: dict[str, Decimal]) -> str | None:
        if self._make is not int:
            return None
        whole = [mark for mark, value in values.items() if value == int(value)]
        if len(whole) == 1:
            return whole[0]
        # Nobody writes the integer 2 as 2,000; but 2.000 million may well be two.
        as_written = all(abs(value) == amount.numeral.under(mark) for mark, value in values.items())
        return max(values, key=amount.numeral.under) if as_written else None

    @cached_property
    def _mark(self) -> str | None:
        marks = _marks(set(self._cells)) or self._setting.table_shows(_table_marks)
        if len(marks) == 1:
            return next(iter(marks))
        return next((convention.decimal_mark for convention in self._setting.conventions), None)

    def _mark_by_sign(self, amount: Amount, text: str) -> str | None:
        """$1,250 leaves no doubt. $1.250 does: it is a price of fuel in one country and of a meal in another."""
        if is_chinese(text):
            return "."
        sign = fold(amount.currency or self._stated.currency)
        mark = "." if is_chinese(sign) else currencies.DECIMAL_MARKS.get(sign)
        return mark if mark == max(".,", key=amount.numeral.under) else None


def _marks(cells: Iterable[str]) -> frozenset[str]:
    """The decimal marks that the cells prove."""
    found = set()
    for cell in filter(_MARKED, cells):
        if _PLAIN(cell):
            found.add(".")
        elif (amount := read_amount(cell)) and amount.numeral.mark:
            found.add(amount.numeral.mark)
        if len(found) == 2:
            break
    return frozenset(found)


def _table_marks(cells: Iterable[str]) -> frozenset[str]:
    """Cells of other columns may be anything, so only those that are plainly quantities count."""

    def is_quantity(cell: str) -> bool:
        amount = None if _PLAIN(cell) else read_amount(cell)
        return not _NO_EVIDENCE(cell) and not (amount and amount.suffix and not common_unit(amount.suffix))

    return _marks(filter(is_quantity, filter(_MARKED, cells)))


def _not_a_number(text: str) -> Refused:
    text = plain(text)[:200]
    if any(map(str.isdecimal, text)) and (hedges(text) or _RANGE.search(text) or "\n" in text):
        return refuse("not one number", "a range, a bound, a guess or a list needs a string attribute")
    return refuse("not a number", "a string attribute would keep the text")
