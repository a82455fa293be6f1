"""The scales, currency signs and units of the page's own locale: "1,2 млн ₴", "(tys. zł)", "1時間30分"."""

from collections.abc import Iterator
from functools import lru_cache

from loader.text import UNSPACED, fold
from loader.values import cldr, words, world
from loader.values.currencies import CODES, SIGNS, currency_of
from loader.values.glossary import LETTER, Glossary, normal
from loader.values.regexes import lazy
from loader.values.setting import Setting
from loader.values.units import common_unit

_WORD = lazy(f"{LETTER}+")
_SET_OFF = lazy(r"(?<=[(\[,:;/])[^()\[\],:;/]+")
_UNSPACED = lazy(f"[{UNSPACED}가-힣]")
_STEM = 5  # letters
_LONGEST_ENDING = 3
_LONGEST_LABEL = 300


def cell_translations(text: str, setting: Setting, *, money: bool) -> list[str]:
    """The ways to take its words, by the first vocabulary that knows any."""
    text = normal(text)
    for convention in setting.conventions:
        found = _glossary(convention.locale, money or _has_currency(text, convention.locale)).translations(text)
        if found and found != [text]:
            return found
    return world.scale_translations(text, fold(text))


def label_translation(label: str, setting: Setting, *, unit_is_due: bool) -> str:
    """With each phrase that is set off, and that is only a measure, in words that `read_label` knows."""
    if len(label) > _LONGEST_LABEL or (label.isascii() and not setting.is_foreign):
        return label
    label = normal(label)
    phrases = dict.fromkeys([*map(str.strip, _SET_OFF.findall(label)), *_after_lead_ins(label, setting)])
    for phrase in filter(None, phrases):
        measure = _measure(phrase, setting)
        # A letter alone is as often a group or a year: "Выпуск (г.)". `read_label` would take B and M for English.
        is_due = bool(common_unit(measure)) if unit_is_due else phrase in ("B", "M")
        if measure and (len(phrase.rstrip(".")) > 1 or is_due):
            head, _, tail = label.rpartition(phrase)
            label = f"{head}{measure}{tail}" if head.rstrip().endswith(("(", "[")) else f"{head} ({measure}){tail}"
    return label


def _after_lead_ins(label: str, setting: Setting) -> list[str]:
    """From "w" on in "Przychody w tys. zł"."""
    starts = (found.start() for found in _WORD.finditer(label) if fold(found[0]) in words.OTHER_LEAD_INS)
    return [label[start:] for start in starts if label[start - 1 : start] in ("", " ")] if setting.is_foreign else []


def _measure(phrase: str, setting: Setting) -> str:
    lead_in, _, rest = phrase.partition(" ")
    phrase = rest if rest and fold(lead_in) in words.OTHER_LEAD_INS else phrase
    if not setting.is_foreign:
        found = world.scale_translations(phrase, fold(phrase))
    else:
        stemmed = _WORD.sub(lambda word: _uninflected(word[0], setting), phrase)
        found = cell_translations(stemmed, setting, money=False)
    if len(found) != 1 or found[0] == phrase:
        return ""
    first, *others = found[0].split()
    if first in words.SCALES or (others and currency_of(first) and others[0] in words.SCALES):
        known = [word for word in (first, *others) if word in words.SCALES or currency_of(word) or common_unit(word)]
        return " ".join(known) if len(others) + 1 - len(known) <= 1 else ""  # it may name what it counts
    return first if not others and (first in CODES or common_unit(first)) else ""


def _uninflected(word: str, setting: Setting) -> str:
    """Labels say "in thousands" in a case that no number takes: "в тысячах"."""
    for name in (name for convention in setting.conventions for name in _scale_names(convention.locale)):
        stem = name[: max(_STEM, len(name) - 1)]
        if word.startswith(stem) and len(word) <= len(stem) + _LONGEST_ENDING:
            return name
    return word


@lru_cache(maxsize=cldr.KEPT_LOCALES)
def _scale_names(locale: str) -> list[str]:
    names = {normal(name) for name, _ in cldr.scales(locale, ["long"])}
    return sorted((name for name in names if len(name) >= _STEM and " " not in name), key=lambda one: (-len(one), one))


def _has_currency(text: str, locale: str) -> bool:
    found = _glossary(locale, False).translations(text)
    return any(currency_of(word) for one in found[:1] for word in _WORD.findall(one))


@lru_cache(maxsize=2 * cldr.KEPT_LOCALES)
def _glossary(locale: str, money: bool) -> Glossary:
    return Glossary(_entries(locale, money), strict=True)


def _entries(locale: str, money: bool) -> Iterator[tuple[str, str]]:
    yield from ((word, word) for word in (*words.COUNTERS, *SIGNS) if _UNSPACED.match(word))
    taken = set()
    in_full = {normal(name) for name, _ in cldr.scales(locale, ["long"])}
    for name, gloss in ((normal(name).rstrip("."), gloss) for name, gloss in cldr.scales(locale)):
        is_english = name == "G" or (len(name) == 1 and words.SHORT_SCALES.get(name.lower()) == words.SCALES.get(gloss))
        # Danish "5 t" is five thousand only beside money, and Azerbaijani "5 min" may be either.
        may_be_unit = not money and name.islower() and common_unit(name)
        if not is_english and (name in in_full or not may_be_unit):
            taken.add(name)
            yield from ((name, one) for one in ((gloss, name) if may_be_unit else (gloss,)))
    for sign, code in cldr.currencies(locale):
        if code in CODES:
            taken.add(normal(sign).rstrip("."))
            # A sign that the readers know is resolved as everywhere: "$" stays open where it is in doubt.
            yield sign, normal(sign) if currency_of(normal(sign)) else code
    yield from ((name, unit) for name, unit in cldr.units(locale) if normal(name).rstrip(".") not in taken)
