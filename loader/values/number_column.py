"""Reads the cells of one column as numbers."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

from loader.text import fold, has_digit
from loader.values import cldr, currencies, words
from loader.values.amounts import Amount, is_letter, read_amount, short_scale
from loader.values.cells import LONGEST_VALUE, hedges, is_chinese, is_missing, plain, tidy
from loader.values.currencies import CODES, currency_of
from loader.values.durations import is_duration, is_time_unit, read_duration
from loader.values.labels import Measure
from loader.values.local_numbers import cell_translations
from loader.values.number_labels import YEAR, NumberLabels
from loader.values.number_shapes import SHAPE, Shortcuts, decimal_marks, is_plain, table_marks
from loader.values.number_signs import NumberSigns
from loader.values.numerals import shift
from loader.values.regexes import lazy
from loader.values.setting import Setting
from loader.values.types import Kind, Parsed, Refused, ValueType, Whole, parsed_pair, refuse
from loader.values.units import Unit, common_unit, convert, meant_unit, target_unit

_DURATION = lazy(r"^(\d{1,4}):([0-5]\d):([0-5]\d(?:[.,]\d+)?)$")
_SHORT_DURATION = lazy(r"(\d{1,4}):([0-5]\d) ?([^\W\d]*\.?)")
_RANGE = lazy(r"\d[^\d-]{0,6}-\D{0,5}\d|\d[-+]$")
_WORDED = lazy(r"[^\s\d.,'()%$€£¥+−-]")
_LONG_WORD = lazy(r"[^\W\dA-Z]{2}")
_YEAR_AND_LETTER = lazy(r"\d{4} ?[^\W\d]\.")
_STROKE = lazy(r"\d/\d")
_POUNDS = lazy(r"\d ?(?:lbs?|pounds?|stones?)\b", re.I)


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
        self._cells, self._setting = cells, setting
        self._target = target_unit(unit) if unit else None
        self._labels = NumberLabels(labels, cells, setting, self._target, money)
        self._signs = NumberSigns(cells, setting, self._labels)
        self._make = {Kind.INTEGER: int, Kind.FLOAT: float, Kind.DECIMAL: Decimal}[type.kind]
        self._low = -math.inf if type.low is None else type.low
        self._high = math.inf if type.high is None else type.high
        # Plain digits need no more work unless the labels scale or convert them.
        one = self._read_text("1")
        self._direct = isinstance(one, Parsed) and one.value == 1
        self._unit = one.unit if isinstance(one, Parsed) else None
        self._shortcuts = Shortcuts(self._read_text, self._make)

    def read(self, text: str) -> Parsed | Refused | None:
        if not self._direct:
            return self._read_text(text)
        make = self._make
        if make is not int:
            if is_plain(text):
                return parsed_pair((make(text), self._unit))
        elif text.isdecimal() and len(text) < 19 and self._low <= (value := int(text)) <= self._high:
            return parsed_pair((value, self._unit))
        if shortcut := self._shortcuts[text.translate(SHAPE)]:
            sign, span, group, point, unit = shortcut
            number = make(sign + text[span].replace(group, "").replace(point, "."))
            if self._low <= number <= self._high:
                return parsed_pair((number, unit))
        return self._read_text(text)

    def read_whole(self, texts: Sequence[str]) -> Whole | None:
        """Where all are plain digits."""
        if not self._direct:
            return None
        if self._make is not int:
            return (list(map(self._make, texts)), self._unit) if all(map(is_plain, texts)) else None
        if not all(map(str.isdecimal, texts)) or max(map(len, texts)) >= 19:
            return None
        values = list(map(int, texts))
        return (values, self._unit) if self._low <= min(values) and max(values) <= self._high else None

    def _read_text(self, text: str) -> Parsed | Refused | None:
        duration = None
        if is_time_unit(self._target):
            text = _DURATION.sub(r"\1 h \2 min \3 s", text)
            if short := _SHORT_DURATION.fullmatch(text):
                return self._read_short_duration(*short.groups())
            duration = read_duration(text, self._setting, self._target)
        amount = duration or self._read_amount(text)
        if isinstance(amount, Refused):
            return amount
        if amount is None or (amount.spelt and is_missing(text)):
            return None if is_missing(text) else _not_a_number(text)
        return self._evaluate(amount, text)

    def _evaluate(self, amount: Amount, text: str) -> Parsed | Refused:
        """What the amount comes to, under the column's signs, scale, unit and decimal mark."""
        if amount.equivalent and self._is_wanted(amount.equivalent):
            amount = amount.equivalent
        negative = self._signs.is_negative(amount, text)
        if isinstance(negative, Refused):
            return negative
        if self._make is int and not self._labels.is_money and YEAR.fullmatch(text):
            negative = False  # "(2010)" is a year: a loss would have its group mark
        said = Measure(amount.scale, amount.currency, amount.suffix)
        measure = self._labels.measure(said, is_ordinal=amount.ordinal)
        if (
            is_letter(amount.suffix)
            and self._labels.holds_money
            and not short_scale(amount.suffix, self._labels.currency)
        ):
            return refuse("not a number", f"{amount.suffix} may be a scale; a string attribute would keep the text")
        source = self._source_unit(measure)
        if isinstance(source, Refused):
            return source
        if amount.glued and not self._target:
            return _not_a_number(text)
        power = self._labels.power(measure, said)
        if isinstance(power, Refused):
            return power

        def value_under(mark: str) -> Decimal:
            value = amount.numeral.under(mark)
            value = value.copy_negate() if negative and value else value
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

    def _read_amount(self, text: str) -> Amount | Refused | None:
        """In the page's own words, where it has any that the readers may not know."""
        amount, setting = read_amount(text), self._setting
        if amount and (doubt := _read_otherwise(text, amount, setting)):
            return refuse("ambiguous number", f"{doubt}; a string attribute would keep the text")
        if not _WORDED.search(text) or not has_digit(text) or len(text) > LONGEST_VALUE:
            return amount
        unit = common_unit(amount.suffix) if amount else None
        is_known = amount and (unit or not (amount.suffix or _LONG_WORD.search(text))) and not setting.is_foreign
        is_a_year = not self._target and _YEAR_AND_LETTER.fullmatch(text)  # "2027 г." is no weight
        if is_known or is_a_year or self._labels.measures_target(unit):
            return amount
        translations = cell_translations(tidy(text), setting, money=self._labels.holds_money)
        local = {one for one in map(read_amount, translations) if one and _is_understood(one)}
        if amount and len(local) > 1 and all(one[:4] == amount[:4] for one in local):
            return amount  # only its unit is in doubt, and that is kept as written
        if len(local) > 1:
            return refuse("ambiguous number", "a word in it has two meanings; a string attribute would keep the text")
        return local.pop() if local else amount

    def _read_short_duration(self, first: str, second: str, written: str) -> Parsed | Refused | None:
        """Only the page's unit tells whether 3:30 is hours and minutes, or minutes and seconds."""
        unit = common_unit(written or self._labels.stated.unit)
        if unit and (smaller := {"h": "min", "min": "s"}.get(unit.symbol)):
            return self._read_text(f"{first} {unit.symbol} {second} {smaller}")
        return refuse("ambiguous number", "it may start with hours or with minutes; a string attribute would keep it")

    def _typed(self, value: Decimal, unit: str | None) -> Parsed | Refused:
        if self._make is int and value != int(value):
            return refuse("not a whole number", f"{value} would need a decimal attribute")
        beyond_float = self._make is float and value and not 0 < abs(float(value)) < math.inf
        if beyond_float or not self._low <= value <= self._high:
            return refuse("out of range", f"{value} would need a wider type")
        return Parsed(self._make(value), unit)

    # Units

    def _is_wanted(self, amount: Amount) -> bool:
        unit = self._source_unit(Measure((), amount.currency, amount.suffix))
        return isinstance(unit, Unit) and self._target is not None and unit[1:] == self._target[1:]

    def _source_unit(self, measure: Measure) -> Unit | Refused | None:
        target = self._target
        unit: Unit | None
        if currency := currency_of(measure.currency):
            code = self._resolve(currency, measure.currency)
            unit = Unit.currency(code)
        elif not measure.unit:
            return None
        elif measure.unit.lower().rstrip(".") == "st" and not self._weighs_in_stones:
            if self._labels.measures_target(common_unit("st")) and not self._setting.language:
                return refuse("wrong unit", "st may mean stones or pieces; say stones with --locale en_GB")
            unit = None
        elif target is None:
            return common_unit(measure.unit)
        elif measure.unit == target.symbol:
            return target
        else:
            meant = common_unit(measure.unit) if self._labels.wanted_currency else meant_unit(measure.unit, target)
            if isinstance(meant, str):
                return refuse("wrong unit", f"{measure.unit} may mean {meant}; with no ol:unit, nothing is converted")
            unit = meant
        if target is None or self._labels.measures_target(unit):
            return unit
        return refuse("wrong unit", f"{unit.symbol if unit else measure.unit} cannot be converted to {target.symbol}")

    @cached_property
    def _weighs_in_stones(self) -> bool:
        """Elsewhere "5 st" is five pieces."""
        if self._setting.language in words.ST_IS_PIECES:
            return False
        wants_pounds = self._target is not None and common_unit(self._target.symbol) in map(
            common_unit, ("lb", "stone")
        )
        return wants_pounds or self._setting.is_english or any(map(_POUNDS.search, self._cells))

    def _resolve(self, currency: str, written: str) -> str:
        if currency in CODES and "$" not in written:
            return currency
        stated, setting = currency_of(self._labels.stated.currency), self._setting
        # "C$" is a córdoba in Nicaragua.
        own = setting.region and cldr.own_currencies(setting.conventions[0].locale, setting.region).get(written)
        if own and not currencies.shares_sign(stated or "", currency):
            return own
        return currencies.resolve(currency, stated, self._labels.wanted_currency, setting.language, setting.region)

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
        marks = decimal_marks(set(self._cells)) or self._setting.table_shows(table_marks)
        if len(marks) == 1:
            return next(iter(marks))
        return next((convention.decimal_mark for convention in self._setting.conventions), None)

    def _mark_by_sign(self, amount: Amount, text: str) -> str | None:
        """$1,250 leaves no doubt. $1.250 does: it is a price of fuel in one country and of a meal in another."""
        if is_chinese(text):
            return "."
        sign = fold(amount.currency or self._labels.stated.currency)
        mark = "." if is_chinese(sign) else currencies.DECIMAL_MARKS.get(sign)
        return mark if mark == max(".,", key=amount.numeral.under) else None


def _is_understood(amount: Amount) -> bool:
    return bool(amount.currency or amount.scale or common_unit(amount.suffix))


def _read_otherwise(text: str, amount: Amount, setting: Setting) -> str:
    """How the page's language takes marks that elsewhere read one way only."""
    if "fa" in setting.subtags and _STROKE.search(text):
        return "in Persian a stroke is a decimal mark too"
    is_paired = amount.numeral.mark == "," and not words.GROUPED_IN_PAIRS.isdisjoint(setting.subtags)
    return "its language groups digits in pairs" if is_paired else ""


def _not_a_number(text: str) -> Refused:
    text = plain(text)[:200]
    if is_duration(text):
        return refuse("not a number", 'a length of time needs a property with a unit of time, such as ol:unit "min"')
    if any(map(str.isdecimal, text)) and (hedges(text) or _RANGE.search(text) or "\n" in text):
        return refuse("not one number", "a range, a bound, a guess or a list needs a string attribute")
    return refuse("not a number", "a string attribute would keep the text")
