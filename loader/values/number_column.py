"""Reads the cells of one column as numbers."""

import math
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property

from loader.text import fold, has_digit
from loader.text import words as words_of
from loader.values import cldr, currencies, words
from loader.values.amounts import Amount, is_letter, is_minor, read_amount, short_scale
from loader.values.cells import ARROWS, FALLING, LONGEST_VALUE, hedges, is_chinese, is_missing, plain, tidy
from loader.values.currencies import CODES, currency_of, is_rupee
from loader.values.durations import is_duration, is_time_unit, read_duration
from loader.values.header_units import header_unit
from loader.values.labels import Measure, bare_label, money_scale, read_label
from loader.values.local_numbers import cell_translations, label_translation
from loader.values.number_shapes import SHAPE, Shortcuts, decimal_marks, is_plain, table_marks
from loader.values.numerals import shift
from loader.values.regexes import either, lazy
from loader.values.setting import Setting
from loader.values.types import Kind, Parsed, Refused, ValueType, parsed_pair, refuse
from loader.values.units import Unit, common_unit, convert, meant_unit, target_unit

_YEAR = lazy(r"\(?(?:1[5-9]|2[01])\d\d\)?")
_DURATION = lazy(r"^(\d{1,4}):([0-5]\d):([0-5]\d(?:[.,]\d+)?)$")
_SHORT_DURATION = lazy(r"(\d{1,4}):([0-5]\d) ?([^\W\d]*\.?)")
_RANGE = lazy(r"\d[^\d-]{0,6}-\D{0,5}\d|\d[-+]$")
_WORDED = lazy(r"[^\s\d.,'()%$€£¥+−-]")
_LONG_WORD = lazy(r"[^\W\dA-Z]{2}")
_SIDE = lazy(rf"[\d)€] ?\(?({either(words.ACCOUNT_SIDES)})\.?\)?$", re.I)
_CRORES = frozenset(("cr", "crs"))
_LAKHS = lazy(r"[₹₨৳]|(?<![a-z])(?:rs|inr|pkr|npr|bdt|rupees?|lakhs?|lacs?|crores?)(?![a-z])", re.I)
_YEAR_AND_LETTER = lazy(r"\d{4} ?[^\W\d]\.")
_STROKE = lazy(r"\d/\d")
_JAPANESE = lazy("[\u3040-\u30ff円]")
# "24h" heads changes, but not "24h high", nor the French "taux de change".
_CHANGE = lazy(rf"(?<![a-z])(?!(?<=de )change){either(words.CHANGES)}(?![a-z])|\+ ?/? ?-|[±∆]|^δ|^\W*\d+ ?[hdw]\W*$")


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
        self._cells, self._labels = cells, labels
        self._setting = setting
        self._target = target_unit(unit) if unit else None
        self._wanted_currency = self._target.symbol if self._target and self._target.symbol in CODES else None
        self._money = money or bool(self._wanted_currency)
        self._name = labels[0].strip() if labels else ""
        labels = [label_translation(label, setting, unit_is_due=bool(unit)) for label in labels]
        self._header = self._read_header(labels[0]) if labels else Measure()
        self._title = self._read_titles(labels)
        self._stated = self._header.over(self._title)
        self._holds_money = self._money or bool(self._header.currency)
        # A title's rupees do not make lakhs of the litres in another column.
        self._currency = (self._stated.currency or self._wanted_currency or "") if self._holds_money else ""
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
        negative = self._is_negative(amount, text)
        if isinstance(negative, Refused):
            return negative
        if self._make is int and not self._money and _YEAR.fullmatch(text):
            negative = False  # "(2010)" is a year: a loss would have its group mark
        said = self._with_short_scale(Measure(amount.scale, amount.currency, amount.suffix))
        measure = self._complete(said, self._header if amount.ordinal else self._stated)
        if is_letter(amount.suffix) and self._holds_money and not short_scale(amount.suffix, self._currency):
            return refuse("not a number", f"{amount.suffix} may be a scale; a string attribute would keep the text")
        source = self._source_unit(measure)
        if isinstance(source, Refused):
            return source
        if amount.glued and not self._target:
            return _not_a_number(text)
        if measure.scale and (doubt := self._doubt_of_scale(measure)):
            return doubt
        power = sum(map(self._power, measure.scale))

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
        if is_known or is_a_year or self._measures_target(unit):
            return amount
        translations = cell_translations(tidy(text), setting, money=self._holds_money)
        local = {one for one in map(read_amount, translations) if one and _is_understood(one)}
        if amount and len(local) > 1 and all(one[:4] == amount[:4] for one in local):
            return amount  # only its unit is in doubt, and that is kept as written
        if len(local) > 1:
            return refuse("ambiguous number", "a word in it has two meanings; a string attribute would keep the text")
        return local.pop() if local else amount

    def _is_negative(self, amount: Amount, text: str) -> bool | Refused:
        if (side := _SIDE.search(text)) and (side[1].lower() != "cr" or not self._counts_crores(amount)):
            return _either_sign(f"{side[1]} is a minus in some accounts and a plus in others")
        if not amount.arrow:
            return amount.negative
        if amount.arrow in FALLING:
            is_in_doubt = not self._name or "%" in (amount.suffix, self._stated.unit)
            return self._holds_changes or (is_in_doubt and _either_sign("the arrow may stand for a minus"))
        if amount.arrow not in self._minus_triangles:
            return False
        arrows = self._arrows | self._setting.table_shows(_leading_arrows)
        if not arrows.isdisjoint(FALLING):
            return False  # where others point down, it points up
        return len(self._arrows) < 2 or _either_sign("of two kinds of triangle, either may be the minus")

    def _counts_crores(self, amount: Amount) -> bool:
        """Whether "Cr" is a scale: beside rupees, in a column with no debits."""
        currency = amount.currency or self._currency
        return (not currency or is_rupee(currency)) and not self._has_debits

    @cached_property
    def _has_debits(self) -> bool:
        return any((side := _SIDE.search(cell)) and side[1].lower() != "cr" for cell in self._cells)

    @cached_property
    def _arrows(self) -> frozenset[str]:
        return _leading_arrows(self._cells)

    @cached_property
    def _minus_triangles(self) -> str:
        languages = ["ja"] if _JAPANESE.search(self._name) else self._setting.subtags
        return "".join(words.MINUS_TRIANGLES.get(language, "") for language in languages)

    def _read_short_duration(self, first: str, second: str, written: str) -> Parsed | Refused | None:
        """Only the page's unit tells whether 3:30 is hours and minutes, or minutes and seconds."""
        unit = common_unit(written or self._stated.unit)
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

    # What the labels say

    @cached_property
    def _holds_changes(self) -> bool:
        return _CHANGE.search(fold(plain(self._name))) is not None

    def _read_header(self, header: str) -> Measure:
        measure = read_label(header)
        if self._money and not measure.scale:
            measure = measure._replace(scale=money_scale(header))
        if measure.per and not self._measures_target(common_unit(measure.unit)):
            return measure._replace(unit="", per=False)
        if self._target and not (self._wanted_currency or measure.unit or measure.currency):
            return measure._replace(unit=header_unit(header, self._target))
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
        are_years = (bool(_YEAR.fullmatch(cell)) for cell in self._cells[:200] if not is_missing(cell))
        return not self._money and next(are_years, False) and all(are_years)

    def _with_short_scale(self, measure: Measure) -> Measure:
        """Tells whether "m", or "miles" in Spanish, is a scale or a unit."""
        letters = measure.unit.lower()
        if letters.rstrip(".") in _CRORES:
            letters = letters.rstrip(".")
        if self._measures_target(common_unit(measure.unit)):
            return measure
        if letters == "miles" and self._setting.language == "es":
            return Measure(("mil",))
        if letters not in words.SHORT_SCALES:
            return measure
        if self._money or (not self._target and (measure.unit in words.SCALE_LETTERS or not common_unit(letters))):
            return Measure((*measure.scale, letters), measure.currency)
        return measure

    def _complete(self, said: Measure, stated: Measure) -> Measure:
        """A cell's measure, filled out from the labels."""
        if said.unit and (stated.currency or self._currency) and (scale := short_scale(said.unit, self._currency)):
            return Measure((*said.scale, scale), stated.currency)
        if said.unit and (self._target or common_unit(said.unit)):
            return said
        if said.currency:
            # "$1.20" under "(cents)" names its own unit.
            return said if said.scale or is_minor(stated.scale) else said._replace(scale=stated.scale)
        return said._replace(unit="").over(stated)

    def _doubt_of_scale(self, measure: Measure) -> Refused | None:
        if "mil" in measure.scale and self._setting.language not in (None, *words.LANGUAGES):
            return refuse("wrong unit", "mil may mean a thousand, a million or a mile; say which with --locale")
        if not _CRORES.isdisjoint(measure.scale) and not (is_rupee(measure.currency) or self._counts_in_lakhs):
            return refuse(
                "ambiguous number",
                "cr may mean crores or credits; say crores with --locale en_IN, or keep the text in a string attribute",
            )
        return None

    @cached_property
    def _counts_in_lakhs(self) -> bool:
        """Whether anything around a bare "cr" shows it to be a crore."""
        is_stated = is_rupee(self._currency) or not _CRORES.isdisjoint(self._stated.scale)
        if is_stated or not words.COUNTING_IN_LAKHS.isdisjoint(self._setting.subtags):
            return True
        return _shows_lakhs((*self._labels, *self._cells)) or self._setting.table_shows(_shows_lakhs)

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
            code = self._resolve(currency, measure.currency)
            unit = Unit.currency(code)
        elif not measure.unit:
            return None
        elif self._counts_pieces(measure.unit):
            unit = None
        elif target is None:
            return common_unit(measure.unit)
        elif measure.unit == target.symbol:
            return target
        else:
            meant = common_unit(measure.unit) if self._wanted_currency else meant_unit(measure.unit, target)
            if isinstance(meant, str):
                return refuse("wrong unit", f"{measure.unit} may mean {meant}; with no ol:unit, nothing is converted")
            unit = meant
        if target is None or self._measures_target(unit):
            return unit
        return refuse("wrong unit", f"{unit.symbol if unit else measure.unit} cannot be converted to {target.symbol}")

    def _counts_pieces(self, unit: str) -> bool:
        """In English, "5 st" is a weight."""
        return unit.lower().rstrip(".") == "st" and self._setting.language in words.ST_IS_PIECES

    def _resolve(self, currency: str, written: str) -> str:
        if currency in CODES and "$" not in written:
            return currency
        stated, setting = currency_of(self._stated.currency), self._setting
        # "C$" is a córdoba in Nicaragua.
        own = setting.region and cldr.own_currencies(setting.conventions[0].locale, setting.region).get(written)
        if own and not currencies.shares_sign(stated or "", currency):
            return own
        return currencies.resolve(currency, stated, self._wanted_currency, setting.language, setting.region)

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
        sign = fold(amount.currency or self._stated.currency)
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


def _shows_lakhs(texts: Iterable[str]) -> bool:
    return any(map(_LAKHS.search, texts))


def _leading_arrows(cells: Iterable[str]) -> frozenset[str]:
    return frozenset(cell[0] for cell in cells if cell and cell[0] in ARROWS)


def _either_sign(why: str) -> Refused:
    return refuse("ambiguous sign", f"{why}; a string attribute would keep the text")


def _not_a_number(text: str) -> Refused:
    text = plain(text)[:200]
    if is_duration(text):
        return refuse("not a number", 'a length of time needs a property with a unit of time, such as ol:unit "min"')
    if any(map(str.isdecimal, text)) and (hedges(text) or _RANGE.search(text) or "\n" in text):
        return refuse("not one number", "a range, a bound, a guess or a list needs a string attribute")
    return refuse("not a number", "a string attribute would keep the text")
