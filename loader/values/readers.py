"""A reader for each column, and quick tests of what a text could be."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from loader.text import fold, has_digit
from loader.values import words
from loader.values.amounts import read_amount
from loader.values.cells import is_blank, is_placeholder, split_remark, tidy
from loader.values.date_column import DateColumn
from loader.values.dates import read_moment
from loader.values.durations import is_duration
from loader.values.formats import FORMATS
from loader.values.number_column import NumberColumn
from loader.values.setting import Setting
from loader.values.types import NUMBERS, Kind, Parsed, Refused, ValueType, Whole, parsed_pair, refuse
from loader.values.units import common_unit

Reader = Callable[[str], Parsed | Refused | None]


class ColumnReader(NamedTuple):
    """Call it to read one text of its column: a value, a refusal, or None for an empty cell."""

    read: Reader
    # A short cut for many texts of one line: what `read` gives for each, or None unless all are plain values.
    read_whole: Callable[[Sequence[str]], Whole | None] = lambda _: None

    def __call__(self, text: str) -> Parsed | Refused | None:
        return self.read(text)


_IS_DECIMAL = re.compile(r"[$€£]?[1-9][0-9]{0,17}\.[0-9]{1,2}").fullmatch  # the commonest, which need no reading
_CROSSES = ("x", "☒")
_NO_TEXTS = words.UNSET | words.FAILURES
_TICKS = frozenset("✓✔☑✅")


def column_reader(
    type: ValueType,
    cells: Sequence[str],
    setting: Setting,
    *,
    labels: Sequence[str] = (),
    unit: str | None = None,
    formats: Sequence[str] = (),
    years: Sequence[Sequence[int]] = (),
) -> ColumnReader:
    """`labels` are the header ("" if there is none), then the caption and titles, nearest first.

    `unit` is what numbers are converted to. Of the `formats`, only failed check digits refuse a value.
    `years` are those that each piece of context states, nearest first. They complete a date that has none.
    """
    if type.kind in NUMBERS:
        numbers = NumberColumn(type, cells, setting, labels, unit, "Money" in formats)
        reader = ColumnReader(numbers.read, numbers.read_whole)
    elif type.kind is Kind.BOOLEAN:
        reader = ColumnReader(_boolean_reader(cells, setting))
    elif type.kind is not Kind.STRING:
        dates = DateColumn(type.kind, cells, setting, labels, years)
        reader = ColumnReader(dates.read, dates.read_whole)
    else:
        reader = ColumnReader(_choice_reader(type.choices)) if type.choices else _string_reader(type.length)
    has_check_digits = any(FORMATS[name].has_check_digits for name in formats)
    return ColumnReader(_checked(reader.read, formats)) if has_check_digits else reader


def _string_reader(length: int | None) -> ColumnReader:
    def read(text: str) -> Parsed | Refused | None:
        if is_blank(text):
            return None
        if text in _NO_TEXTS:
            return None if text in words.UNSET else refuse("not a value", "the program that made the page failed here")
        if is_placeholder(text):
            return refuse("not a value", "a script has yet to fill it in; save the page from a browser")
        if length is not None and len(text) > length:
            return refuse("too long", f"it has {len(text)} characters and the attribute holds {length}")
        return parsed_pair((text.replace("\n", " "), None))

    def read_whole(texts: Sequence[str]) -> Whole | None:
        is_too_long = length is not None and max(map(len, texts)) > length
        may_be_unfilled = any(map("".join(texts).__contains__, "{%"))
        are_values = not (may_be_unfilled or any(map(is_blank, texts))) and _NO_TEXTS.isdisjoint(texts)
        return (texts, None) if are_values and not is_too_long else None

    return ColumnReader(read, read_whole)


def _choice_reader(choices: Sequence[str]) -> Reader:
    def key(text: str) -> str:
        return re.sub(r"[\s_.'-]", "", fold(text))

    members = {key(choice): choice for choice in reversed(choices)}

    def read(text: str) -> Parsed | Refused | None:
        if text in choices:
            return Parsed(text)
        # "A-" is not the grade A.
        if not text.endswith("-") and (member := members.get(key(tidy(text)))):
            return Parsed(member)
        return None if is_blank(text) else refuse("not in the enum", f"its members are {', '.join(choices)}")

    return read


def _boolean_reader(cells: Sequence[str], setting: Setting) -> Reader:
    @cache
    def cross_means_yes() -> bool:
        """An X is a tick, unless the column has ticks of another kind, or is all X in a table that has them."""
        texts = set(cells)
        if any(map(_truth, texts)):
            return False
        return not (all(fold(tidy(text)) in _CROSSES for text in texts) and setting.table_shows(_ticks))

    @lru_cache(maxsize=64)
    def read(text: str) -> Parsed | Refused | None:
        truth = cross_means_yes() if fold(tidy(text)) in _CROSSES else _truth(text)
        if truth is not None:
            return Parsed(truth)
        if is_blank(tidy(text)) or text == "NA":
            return None
        return refuse("not a boolean", "it needs yes or no, true or false, or a tick or a cross")

    return read


def _ticks(cells: Iterable[str]) -> frozenset[str]:
    return _TICKS.intersection(cell[:1] for cell in cells)


@lru_cache(maxsize=1024)
def _truth(text: str) -> bool | None:
    if len(text) > 60:
        return None
    text = fold(tidy(text))
    said = (split_remark(text) or (text,))[0].rstrip(".!").strip()
    # "✓ Yes" says it twice.
    for parts in ([said], said.split(), [said[:1], said[1:]] if not said[:1].isalnum() else []):
        if parts and (words.YES.issuperset(parts) or words.NO.issuperset(parts)):
            return parts[0] in words.YES
    return None


def _checked(read: Reader, formats: Sequence[str]) -> Reader:
    def checked(text: str) -> Parsed | Refused | None:
        failed = [name for name in formats if FORMATS[name].fails_check(text)]
        # An attribute may take a CPF or a PIS, which look alike.
        if failed and not any(FORMATS[name].matches(text) for name in formats if name not in failed and name != "Text"):
            return refuse("wrong check digits", f"it is not a valid {failed[0]}; the page has a slip")
        return read(text)

    return checked


def fits(text: str, kind: Kind) -> bool:
    """Whether the text could be read as that kind under some convention. A blank fits none."""
    if kind is Kind.STRING:
        return not is_blank(text)
    if kind is Kind.BOOLEAN:
        return _truth(text) is not None or fold(text) in _CROSSES
    if kind in NUMBERS:
        if text.isdecimal() or (kind is not Kind.INTEGER and _IS_DECIMAL(text)):
            return True
        # A length of time is whole in some unit: "1½ hours" is 90 minutes.
        return _fits_number(text, kind) or is_duration(text)
    moment = read_moment(text)
    if moment is None:
        return False
    return bool((moment.days or kind is Kind.TIME) and (moment.clock or kind is Kind.DATE))


def _fits_number(text: str, kind: Kind) -> bool:
    amount = read_amount(text)
    if amount is None or kind is not Kind.INTEGER or amount.scale or amount.suffix in words.SCALE_LETTERS:
        return amount is not None
    return any(value is not None and value == int(value) for value in amount.numeral)


@lru_cache(maxsize=1 << 14)
def guess_kind(text: str) -> Kind:
    """What a text is on its face. Wary, so that a header is not taken for data: "No." and "2 Bedrooms" are strings."""
    if text.isdecimal():
        return Kind.INTEGER
    if not has_digit(text):
        plain_answer = (
            len(text) <= 10 and fold(text) not in words.HEADER_LIKE and "º" not in text and _truth(text) is not None
        )
        return Kind.BOOLEAN if plain_answer and not (len(text) == 1 and text.isascii()) else Kind.STRING
    amount = read_amount(text)
    # "8h30" is a time of day sooner than a length of time.
    if (amount is None or amount.suffix not in ("", "%", "h")) and (moment := read_moment(text)):
        return Kind.TIME if not moment.days else Kind.TIMESTAMP if moment.clock else Kind.DATE
    if amount and (not amount.suffix or common_unit(amount.suffix)):
        return Kind.INTEGER if _fits_number(text, Kind.INTEGER) and not _shows_fraction(text) else Kind.DECIMAL
    return Kind.STRING


def _shows_fraction(text: str) -> bool:
    return re.search(r"[.,]\d\d?(?![\d,])", text) is not None
