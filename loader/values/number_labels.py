"""What a column's header and titles say of its numbers, and how a cell's own measure is filled out from that."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from loader.text import fold
from loader.text import words as words_of
from loader.values import words
from loader.values.amounts import is_minor, read_amount, short_scale
from loader.values.cells import is_chinese, is_missing
from loader.values.currencies import CODES, is_rupee
from loader.values.durations import is_time_unit
from loader.values.header_units import header_unit
from loader.values.labels import Measure, bare_label, read_label
from loader.values.local_numbers import label_translation
from loader.values.loose_scales import Loose, is_abbreviation, lone_scale, loose_scale
from loader.values.regexes import lazy
from loader.values.setting import Setting
from loader.values.types import Refused, refuse
from loader.values.units import Unit, common_unit

YEAR = lazy(r"\(?(?:1[5-9]|2[01])\d\d\)?")
_CRORES = frozenset(("cr", "crs"))
_LAKHS = lazy(r"[₹₨৳]|(?<![a-z])(?:rs|inr|pkr|npr|bdt|rupees?|lakhs?|lacs?|crores?)(?![a-z])", re.I)
_DEBITS = lazy(r"\(dr\.?\)|^(?:dr\.?|debits?)$", re.I)


class NumberLabels:
    """`header` is the header's measure, and `stated` is that, filled out from the titles."""

    def __init__(
        self, labels: Sequence[str], cells: Sequence[str], setting: Setting, target: Unit | None, money: bool
    ) -> None:
        self._labels, self._cells, self._setting, self._target = labels, cells, setting, target
        self.name = labels[0].strip() if labels else ""
        self.wanted_currency = target.symbol if target and target.symbol in CODES else None
        self.is_money = money or bool(self.wanted_currency)  # by the ontology
        labels = [label_translation(label.replace("_", " "), setting, unit_is_due=bool(target)) for label in labels]
        self.header = self._read_header(labels[0]) if labels else Measure()
        self.stated = self.header.over(self._read_titles(labels))
        self.holds_money = self.is_money or bool(self.header.currency)
        # A title's rupees do not make lakhs of the litres in another column.
        self.currency = (self.stated.currency or self.wanted_currency or "") if self.holds_money else ""
        self._doubtful = ""  # a word of the labels that may be a scale
        if labels and not self.header.scale:
            self._take_loose_scale(labels)

    def measure(self, said: Measure, *, is_ordinal: bool) -> Measure:
        """A cell's own, filled out. No title speaks of a rank."""
        said, stated = self._with_short_scale(said), self.header if is_ordinal else self.stated
        if said.unit and (stated.currency or self.currency) and (scale := short_scale(said.unit, self.currency)):
            return Measure((*said.scale, scale), stated.currency)
        if said.unit and (self._target or common_unit(said.unit)):
            return said
        if said.currency:
            # "$1.20" under "(cents)" names its own unit.
            return said if said.scale or is_minor(stated.scale) else said._replace(scale=stated.scale)
        return said._replace(unit="").over(stated)

    def power(self, measure: Measure, said: Measure) -> int | Refused:
        """Of ten, for a cell that `said` this much of its `measure` itself."""
        if self._doubtful and not said.scale and not (common_unit(said.unit) or said.unit in words.SCALE_LETTERS):
            return _doubt(self._doubtful)
        if not measure.scale:
            return 0
        if "mil" in measure.scale and self._setting.language not in (None, *words.LANGUAGES):
            return refuse("wrong unit", "mil may mean a thousand, a million or a mile; say which with --locale")
        is_stated = is_rupee(measure.currency) or not _CRORES.isdisjoint(self.stated.scale)
        if not _CRORES.isdisjoint(measure.scale) and not (is_stated or self._counts_in_lakhs):
            return _doubt("cr")
        return sum(map(self._power_of, measure.scale))

    def measures_target(self, unit: Unit | None) -> bool:
        return bool(unit and self._target and unit.dimension == self._target.dimension)

    def _power_of(self, word: str) -> int:
        if word.startswith("10^"):
            return int(word.removeprefix("10^"))
        if word in ("mil", "billion", "billions"):
            language = "en" if self._setting.is_english else self._setting.language
            return words.SCALES_BY_LANGUAGE.get(language or "", {}).get(word, words.SCALES[word])
        return words.SCALES.get(word) or words.SHORT_SCALES[word]

    def _read_header(self, header: str) -> Measure:
        measure = read_label(header)
        if measure.scale and is_abbreviation(measure.scale[0], bare_label(header)):
            measure = measure._replace(scale=())
        if measure == Measure(("mn",)) and self._counts_minutes(header):
            return Measure(unit="min")
        if measure.per and not self.measures_target(common_unit(measure.unit)):
            return measure._replace(unit="", per=False)
        if self._target and not (self.wanted_currency or measure.unit or measure.currency):
            return measure._replace(unit=header_unit(header, self._target))
        if measure.unit.lower() in words.SHORT_SCALES and not self._target:
            amounts = filter(None, map(read_amount, self._cells[:20]))
            if any(amount.currency for amount in amounts):
                return Measure((measure.unit.lower(),), measure.currency)
        return measure if header.isupper() and not self.is_money else self._with_short_scale(measure)

    def _counts_minutes(self, header: str) -> bool:
        """Whether its "mn" is that of "Durée (mn)", and not that of "Hours worked (mn)"."""
        names_a_time = any(is_time_unit(common_unit(word)) for word in words_of(header) if len(word) > 3)
        is_french = self._setting.language == "fr" and not (self.is_money or self._target)
        return (is_time_unit(self._target) or is_french) and not names_a_time

    def _read_titles(self, labels: Sequence[str]) -> Measure:
        """The titles' measure, where it can be meant for this column."""
        measure = Measure()
        for title in labels[1:]:
            said = self._with_short_scale(read_label(title, title=True))
            foreign = said.unit and not self.measures_target(common_unit(said.unit))
            if self._target and (foreign or (said.currency and not self.wanted_currency)):
                continue
            if any(said) and not self._stands_apart(labels[0], title):
                measure = measure.over(said)
        return Measure() if self.header.unit else measure

    def _stands_apart(self, header: str, title: str) -> bool:
        """Whether the column holds years, ranks or rates, and is not what the title names."""
        name = words_of(bare_label(header))
        if name and name == words_of(bare_label(title)):
            return False
        unspaced = (word in header for word in words.UNSCALED if is_chinese(word))
        if header.strip() == "#" or not words.UNSCALED.isdisjoint(name) or any(unspaced):
            return True
        are_years = (bool(YEAR.fullmatch(cell)) for cell in self._cells[:200] if not is_missing(cell))
        return not self.is_money and next(are_years, False) and all(are_years)

    def _with_short_scale(self, measure: Measure) -> Measure:
        """Tells whether "m", or "miles" in Spanish, is a scale or a unit."""
        letters = measure.unit.lower()
        if letters.rstrip(".") in _CRORES:
            letters = letters.rstrip(".")
        if self.measures_target(common_unit(measure.unit)):
            return measure
        if letters == "miles" and self._setting.language == "es":
            return Measure(("mil",))
        if letters not in words.SHORT_SCALES:
            return measure
        if self.is_money or (not self._target and (measure.unit in words.SCALE_LETTERS or not common_unit(letters))):
            return Measure((*measure.scale, letters), measure.currency)
        return measure

    def _take_loose_scale(self, labels: Sequence[str]) -> None:
        """It is applied where the page leaves no doubt of it. Otherwise the numbers that it bears on are rejected."""
        written, is_sure = self._loose_scale(labels)
        word = fold(written).rstrip(".")
        if not word or word in fold(self.header.unit).split() or (word, self.header.unit) == ("mn", "min"):
            return
        if word in _CRORES and self._setting.page_shows(_heads_debits):
            return  # an account's credits
        if word in words.SCALES_OF_RUPEES:
            may_be_credit = word in _CRORES and not any(map(lone_scale, labels))
            is_sure = (self.is_money and not may_be_credit) or self._shows_rupees(written)
        if is_sure:
            self.header = self.header._replace(scale=(word,))
            self.stated = self.stated._replace(scale=(word,))
        else:
            self._doubtful = written

    def _loose_scale(self, labels: Sequence[str]) -> Loose:
        header = labels[0]
        if (found := loose_scale(header, money=self.is_money)).word:
            return found
        name, _, last = header.rpartition(" ")
        if self.is_money and name and fold(last).rstrip(".") in words.SCALES_OF_RUPEES:
            return Loose("" if is_abbreviation(last, name) else last)
        for title in () if self.stated.scale or self.header.unit else labels[1:]:
            if (word := lone_scale(title)) and not self._stands_apart(header, title):
                return Loose(word)
        return Loose()

    def _shows_rupees(self, word: str) -> bool:
        """Whether more than this word of its labels shows that the page counts in lakhs."""
        if is_rupee(self.currency) or not words.COUNTING_IN_LAKHS.isdisjoint(self._setting.subtags):
            return True
        labels = (label.replace(word, "") for label in self._labels)
        return _shows_lakhs((*labels, *self._cells)) or self._setting.table_shows(_shows_lakhs)

    @cached_property
    def _counts_in_lakhs(self) -> bool:
        return self._shows_rupees("")


def _shows_lakhs(texts: Iterable[str]) -> bool:
    return any(map(_LAKHS.search, texts))


def _heads_debits(texts: Iterable[str]) -> bool:
    return any(map(_DEBITS.search, texts))


def _doubt(word: str) -> Refused:
    advice = "keep the text in a string attribute"
    if fold(word).rstrip(".") in _CRORES:
        return refuse("ambiguous number", f"cr may mean crores or credits; say crores with --locale en_IN, or {advice}")
    return refuse("ambiguous number", f"{word!r} in its header may be a scale, which cannot be applied; {advice}")
