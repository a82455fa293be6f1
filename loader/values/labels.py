"""What a header or a title says of the numbers under it: their scale, unit and currency."""

import re
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from loader.text import fold, has_digit
from loader.values import words
from loader.values.amounts import (
    PREFIXED_CURRENCY,
    is_minor,
    leading_currency,
    read_amount,
    short_scale,
    sign_of,
    take_scale,
)
from loader.values.cells import is_chinese, plain, tidy
from loader.values.currencies import CODES, currency_of, shares_sign
from loader.values.dates import read_moment
from loader.values.durations import is_duration, is_time_unit
from loader.values.regexes import either, lazy
from loader.values.units import common_unit, listed_unit, target_unit

_LONGEST_LABEL = 300
_BRACKETS = lazy(r" ?[(\[]([^()\[\]]*)[)\]]")
_LEAD_IN = lazy(rf"(?<![^\W\d]){either(words.LEAD_INS)}(?: |:|(?<![a-z])) ?|(?<=[^\x00-\x7f])单位:", re.I)
_OF = lazy(rf"{either(words.OF)}(?: |(?<='))", re.I)
_BREAK = lazy(r", | ?[;:/] ?| - ")
_ZEROS = lazy(r"(?:[x×*] ?1[,. ]?|1[,. ]?|')?(000(?:[,. ']?000){0,2})(?:'?s)?(?![\d,.]\d|\d)")
_POWER = lazy(r"[x×]? ?10(?:\^(1?\d)|(¹?[²³⁴-⁹]))(?!\d)")
# The start of "100 million yen" or "tens of thousands".
_TIMES = lazy(rf"(10|100|1,?000|tens of) (?={either(words.SCALES)}\b)", re.I)
_SHORT = lazy(r"([A-Za-z]{1,3})(?![^\W\d])\.?")
PER = lazy(rf" ?/| {either(words.PER)} ")
_SAYS_PER = lazy(rf"\b{either(words.PER)}\b", re.I)
_AS_OF = lazy(rf"(?:(?<![a-z]){either(words.AS_OF)}:? ?)$", re.I)
_OPENS_AS_OF = lazy(rf"^{either(words.AS_OF)}(?::? |(?<![a-z]))")
_ANY_BREAK = lazy(rf"{_BREAK.pattern}| |(?<=\w)(?=[$€£¥%])")
_YEAR = lazy(r"(?:1[89]|20)\d\d(?:[-/]\d\d(?:\d\d)?)?年?")
_LETTER = lazy("[A-Za-z]")
_CLAUSE_BREAK = lazy(r",(?!\d)\s*|\s*[;:|·•()\[\]]\s*|\s+[-/]\s+|(?<=\w{4})\.(?:\s+|$)")
_ENDS_IN_RATE = lazy(rf"\b{either(words.PER)}$|\d$(?<!\d{{4}})", re.I)
# Spares most titles the work.
_MAY_HAVE_SCALE = lazy(rf"{either(words.SCALES)}|000|[$€£¥₹]|eur|usd|gbp|chf|sek|nok|dkk")
_LONGEST_MONEY = 5  # words: "of constant 2015 US dollars"
_BY_ZEROS = {3: "thousand", 6: "million", 9: "milliard"}


class Measure(NamedTuple):
    scale: tuple[str, ...] = ()  # folded words, or powers such as "10^4"
    currency: str = ""  # as written
    unit: str = ""  # as written; a lone "m" may yet be a scale
    per: bool = False  # the unit follows a stroke: that of "Mass/kg", but not that of "Price/kg"

    def over(self, other: "Measure") -> "Measure":
        """This, filled out from another."""
        shared = shares_sign(currency_of(other.currency) or "", currency_of(self.currency) or "")
        currency = other.currency if shared else self.currency or other.currency
        return Measure(self.scale or other.scale, currency, *(self if self.unit else other)[2:])


@lru_cache(maxsize=4096)
def read_label(label: str, *, title: bool = False) -> Measure:
    """In a title a phrase must be set off, follow "in" or have a currency, so that "Millions" says nothing."""
    return _split(label, title)[1]


def states_measure(title: str) -> bool:
    """Whether a title gives the numbers under it a scale, a unit or a currency."""
    return read_label(title, title=True) != Measure()


def bracketed(label: str) -> list[str]:
    return [found.strip() for found in _BRACKETS.findall(plain(label))]


@lru_cache(maxsize=4096)
def bare_label(text: str) -> str:
    """A header less its unit, scale, currency, date and footnote sign. Never empty unless the header is."""
    if text.isascii() and text.isalpha():
        return text
    name = _BRACKETS.sub(lambda found: "" if _is_date(found[1]) else found[0], _split(text, False)[0])
    name = tidy(name).rstrip(" ,:;-/")
    for gap in list(re.finditer(r"[ ,]+|(?<=[^\x00-\x7f])(?=\d)", name))[-8:]:
        if _is_date(name[gap.end() :]):
            name = _AS_OF.sub("", name[: gap.start()]).rstrip(" ,:;-/")
            break
    return name or text.strip()


def unit_fits(label_or_cell: str, unit: str) -> bool | None:
    """Whether the unit or currency that the text states has the dimension of `unit`. None where it states none."""
    amount = read_amount(label_or_cell)
    target = target_unit(unit)
    # "45 mn" is a length of time only where one is due.
    if (amount is None or is_time_unit(target)) and is_duration(label_or_cell):
        return is_time_unit(target)
    said = Measure((), amount.currency, amount.suffix) if amount else read_label(label_or_cell)
    if currency := currency_of(said.currency):
        return currency == target.symbol or shares_sign(target.symbol, currency)
    if target.symbol in CODES and (said.per or fold(said.unit) in words.SHORT_SCALES):
        return None
    stated = common_unit(said.unit)
    return stated.dimension == target.dimension if stated else said.unit == unit or None


def _is_date(text: str) -> bool:
    """A date or a year, perhaps after "as of"."""
    if not any(map(str.isdigit, text)) and text.isascii():
        return False
    text = _OPENS_AS_OF.sub("", fold(text).strip())
    moment = read_moment(text)
    return bool(_YEAR.fullmatch(text) or (moment and moment.days))


def _split(label: str, title: bool) -> tuple[str, Measure]:
    """A label as its name and its measure."""
    measure = Measure()
    if len(label) > _LONGEST_LABEL:
        return label, measure

    def take(found: re.Match[str]) -> str:
        nonlocal measure
        if found[0] == "(s)" and not found.string[: found.start()].lower().endswith("time"):
            return found[0]  # a plural
        before = measure
        for part in re.split(r", |; ?", found[1]):
            said = _read_phrase(part) or _read_ending(part, title=True)[1]
            # Most lone letters in brackets are footnotes, sexes or sides.
            if not _LETTER.fullmatch(said.unit) or said.unit in ("gmt" if title else "ghklmstBCFKLMW"):
                measure = measure.over(said)
        return found[0] if measure == before else ""

    name = _BRACKETS.sub(take, " ".join(plain(label).split()))
    rest = name
    name, ending = _read_ending(tidy(name), title=title)
    if not (title or measure.scale or ending.scale) and _MAY_HAVE_SCALE.search(fold(label)):
        ending = _header_scale(label).over(ending)
    if title and not (measure.scale or ending.scale) and _MAY_HAVE_SCALE.search(fold(rest)):
        ending = _title_scale(rest).over(ending)
    # In "Weight lb (kg)" the brackets give the cells' second unit.
    return name, ending.over(measure) if ending.unit and not ending.per else measure.over(ending)


def _read_ending(text: str, *, title: bool) -> tuple[str, Measure]:
    """A measure at the end of a text: "Weight in kg", "Price, USD", "Price $"."""
    for lead_in in _LEAD_IN.finditer(text):
        phrase = re.split(r", |; | - | \(", text[lead_in.end() :].rstrip(".:"))
        if said := _read_phrase(phrase[0], spanish=lead_in[0].lower() == "en "):
            return text[: lead_in.start()].rstrip(" ,"), said
    for gap in (_BREAK if title else _ANY_BREAK).finditer(text):
        name, rest = text[: gap.start()], text[gap.end() :]
        said = _read_phrase(rest)
        if not said or _SAYS_PER.search(name) or name.rpartition(" ")[2].lower().rstrip(".") in words.POWERS:
            continue
        if said.scale and ":" in gap[0] and fold(name).strip() in words.UNIT_LABELS:
            return name, said
        if title and not (said.scale and said.currency) and rest not in CODES:
            continue
        if "/" in gap[0]:
            # "Deaths/million" is a rate, but Chinese heads any measure so.
            if said.currency or is_chinese(rest) or _is_symbol(rest):
                return name, said._replace(per=bool(said.unit))
        elif _stands_alone(said, rest) or (gap[0] != " " and not rest.istitle()):
            return name, said
    whole = None if title and not (_LEAD_IN.match(text) or _ZEROS.fullmatch(text)) else _read_phrase(text)
    return text, whole if whole and _stands_alone(whole, text) else Measure()


def _title_scale(title: str) -> Measure:
    """A scale that is a clause of its own, "Revenue, millions", or stands by a currency, "Revenue $m by region"."""
    clauses = [clause for clause in _CLAUSE_BREAK.split(plain(title)) if clause]
    for before, clause in pairwise(["", *clauses]):
        said = _read_phrase(clause)
        if not said or not said.scale or is_minor(said.scale) or _ENDS_IN_RATE.search(before):
            continue
        rest = fold(take_scale(clause)[1]).split()
        counts = bool(rest) and (rest[0] in words.COUNTED or listed_unit(" ".join(rest)) is not None)
        is_plain_scale = not rest or said.unit or (_ZEROS.fullmatch(clause) and not clause.startswith("1"))
        is_a_word = clause.istitle() and not clause.endswith(("s", "en", ".")) and not said.currency
        if counts or (said.currency and len(rest) < _LONGEST_MONEY) or (is_plain_scale and before and not is_a_word):
            return said
    return next(filter(None, map(_scale_by_currency, clauses)), Measure())


def _header_scale(header: str) -> Measure:
    """One by a currency among other words: "GDP (nominal $bn)". The letters of "USD MM funds" are none."""
    for said in filter(None, map(_scale_by_currency, _CLAUSE_BREAK.split(plain(header)))):
        if not is_minor(said.scale) and (said.scale[0] in words.SCALES or said.currency not in CODES):
            return said
    return Measure()


def _scale_by_currency(clause: str) -> Measure | None:
    """The currency is a sign or a code: not the words of "Million Dollar Hotels" or "Save thousands of dollars"."""
    tokens = clause.split()
    for place, size in product(range(len(tokens)), (3, 2, 1)):
        previous = tokens[place - 1] if place else ""
        is_of_a_figure = has_digit(previous) and not _YEAR.fullmatch(previous)
        if is_of_a_figure or _SAYS_PER.search(" ".join(tokens[:place])):
            continue
        said = _read_phrase(" ".join(tokens[place : place + size]))
        if said and said.scale and said.currency:
            is_spelt_out = said.currency.replace(" ", "").isalpha() and said.currency not in CODES
            if not is_spelt_out:
                return said
    return None


def _stands_alone(said: Measure, text: str) -> bool:
    """Whether a phrase is a measure with nothing to set it off. That of "Top 1000" is not."""
    if is_minor(said.scale) and text.istitle() and not text.endswith("s"):
        return False  # "Pence" may be a name, and "Cent." a century
    if said.scale:
        return bool(said.currency) or not text.startswith("1")
    return bool(said.currency) or _is_symbol(text)


def _is_symbol(text: str) -> bool:
    """Whether a unit is plain to see with nothing to set it off. "Group B" and "Opening hours" are names."""
    unit = common_unit(text)
    if unit is None or text in ("in", "s") or unit.symbol in ("day", "week", "month", "year"):
        return False
    if len(text) == 1:
        return text == unit.symbol and not text.isupper()
    named = unit.dimension.startswith(("mass", "length")) and (text.endswith("s") or " " in text or not text.istitle())
    return named or (len(text) < 5 and fold(text).rstrip(".").removesuffix("s") == fold(unit.symbol).removesuffix("s"))


def _read_phrase(text: str, *, spanish: bool = False) -> Measure | None:
    """A text that is a measure and nothing else: "in thousands of US$", "$m", "000s", "万元", "kg"."""
    text = text.strip()
    if lead_in := _LEAD_IN.match(text):
        spanish, text = lead_in[0].lower() == "en ", text[lead_in.end() :]
    if spanish and fold(text) == "miles":
        return Measure(("mil",))
    measure = Measure()
    while text:
        if not measure.currency and common_unit(text) and text not in CODES:  # SEK is no second
            return measure._replace(unit=text)
        if (measure.currency or is_minor(measure.scale)) and PER.match(f" {text}"):
            break  # "$/kg", "元/吨"
        said, rest = _take_part(text, measure.currency)
        if said is None:
            return _with_noun(measure, text)
        measure = measure.over(said)._replace(scale=measure.scale + said.scale)
        text = rest.lstrip(" .")
        if link := _OF.match(text) or (said.currency and _LEAD_IN.match(text)):  # "Rs in Cr"
            text = text[link.end() :]
    return measure if any(measure) else None


def _with_noun(measure: Measure, text: str) -> Measure | None:
    """Measures: "millions of current dollars" and "万人". No measures: "Thousand Oaks", "million dollar views"."""
    if not measure.scale:
        return None
    plural = measure.scale[-1].endswith(("s", "en", "miles de"))
    noun = (text.isalpha() and (text.islower() or is_chinese(text))) or listed_unit(text)
    if not plural and (measure.currency or not noun):
        return None
    return measure.over(Measure(currency=next(filter(currency_of, text.split()), "")))


def _take_part(text: str, money: str) -> tuple[Measure | None, str]:
    scale, rest = take_scale(text)
    if scale:
        return Measure(scale, sign_of(scale)), rest
    if zeros := _ZEROS.match(text):
        return Measure((_BY_ZEROS[zeros[1].count("0")],)), text[zeros.end() :]
    if power := _POWER.match(text):
        return Measure((f"10^{fold(power[1] or power[2])}",)), text[power.end() :]
    if times := _TIMES.match(text):
        rest = text[times.end() :]
        # With no currency, "100 thousand people" may be what a rate is reckoned by.
        if money or not has_digit(times[0]) or leading_currency(take_scale(rest)[1]):
            return Measure((f"10^{times[0].count('0') or 1}",)), rest
    if currency := leading_currency(text):
        return Measure(currency=currency), text[len(currency) :]
    if prefixed := PREFIXED_CURRENCY.match(text):
        return Measure((words.CURRENCY_PREFIXES[prefixed[0].lower()],)), text[prefixed.end() :]
    if short := _SHORT.match(text):
        letters, rest = short_scale(short[1], money), text[short.end() :]
        if letters and (money or leading_currency(rest.strip())):
            # German accounts write "T €" for thousands.
            return Measure(("k" if letters == "t" and not money else letters,)), rest
    return None, text
