"""The unit in a header that is plain to see only once the ontology says that one is due."""

import re
from collections.abc import Iterator

from loader.text import fold
from loader.values import words
from loader.values.amounts import take_scale
from loader.values.cells import plain
from loader.values.labels import PER, bracketed
from loader.values.regexes import either, lazy
from loader.values.units import Unit, any_unit, common_unit, is_unit_name, listed_unit

_LONGEST_HEADER = 120
_REMARK = either(words.BOUNDS | words.UNIT_QUALIFIERS | words.LEAD_INS | words.OF)
_REMARKS = lazy(rf"^(?:{_REMARK}\.? )+|(?<!sq)(?<!sq\.)(?: {_REMARK}\.?)+$", re.I)
_LEAD_IN = lazy(rf" {either(words.LEAD_INS)} |, ")
_POWERED = lazy(rf"{either(words.POWERS)}\.? \w+|[^\W\d]+[²³]", re.I)
_PERIODS = ("day", "week", "month", "year")


def header_unit(header: str, target: Unit) -> str:
    """The unit as written, whether or not it converts to `target`. Empty where the header has only remarks."""
    if len(header) > _LONGEST_HEADER:
        return ""
    name = re.split(r"[(\[]", plain(header))[0].strip()
    set_off = [part.strip() for text in bracketed(header) for part in re.split("[,;]", text)]
    # `read_label` has judged the letters that stand alone.
    said = [text for text in (*set_off, *_LEAD_IN.split(name)[1:]) if len(text) > 1]
    phrases = [take_scale(_REMARKS.sub("", text).removeprefix("'").removeprefix("000 "))[1] for text in said]
    phrases = [text for text in phrases if text and text.lower() not in words.NO_UNITS]
    for text in phrases:
        if _measures(any_unit(text), target):
            return text
    listed = (*(start for text in phrases for start in _starts(text)), *_endings(name))
    if found := next((text for text in listed if _measures(listed_unit(text), target)), ""):
        return found
    return next(filter(_is_unit, phrases), "")


def _measures(unit: Unit | None, target: Unit) -> bool:
    return unit is not None and unit.dimension == target.dimension


def _starts(phrase: str) -> Iterator[str]:
    """What may be the unit of "miles from the centre", "g/piece" or "min per day", but not of "g/m²"."""
    first, *rest = PER.split(phrase, 1)
    if rest:
        per = common_unit(rest[0].strip())
        if per is None or per.symbol in _PERIODS:
            yield first
        return
    said = phrase.split()
    yield from filter(_is_no_other_word, (" ".join(said[:count]) for count in (2, 1)))


def _endings(name: str) -> Iterator[str]:
    """What may be the unit of "Size SF", "Sq Ft" or "Minutes per day", but not of "Last 7 days"."""
    said = PER.split(name.lower(), 1)[0].split()
    # The short word in "Size under AC" is no unit of the size.
    if not any(word[0].isdecimal() for word in said) and words.BOUNDS.isdisjoint(said[-2:-1]):
        yield from filter(_is_no_other_word, (" ".join(said[-count:]) for count in (2, 1)))


def _is_no_other_word(text: str) -> bool:
    """The singular of "first year" or "last mile" is no unit, nor is a short word such as "in"."""
    return " " in text or (len(text) > 3 and text.endswith(("s", "en"))) or common_unit(text) is None


def _is_unit(phrase: str) -> bool:
    """Whether a phrase is plainly a unit, and no remark."""
    first, *rest = (part.strip() for part in PER.split(phrase, 1))
    folded = fold(first)
    if folded in words.UNCONVERTED or _POWERED.fullmatch(first):
        return True
    if rest:
        return len("".join((first, *rest))) > 2 and listed_unit(first) is not None  # "M/F" is none
    if folded in words.BOUNDS or folded in words.UNIT_QUALIFIERS or first.isupper() or first.istitle():
        return False
    if " " in first:
        return any(map(listed_unit, _starts(first)))  # "minutes walk"
    # A capital inside a word marks a symbol: "mAh", "kPa".
    return bool(common_unit(first) or is_unit_name(first) or (not first.islower() and any_unit(first)))
