"""The words of one locale, from the CLDR data in Babel, each with its gloss in words that the readers know."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from loader.values import words
from loader.values.glossary import LETTER, normal
from loader.values.regexes import lazy

if TYPE_CHECKING:
    from babel import Locale

Entries = Iterator[tuple[str, str]]
Token = tuple[str, str]  # a pattern's field by its letter, as ("M", ""), or its own text, as ("", " de ")

KEPT_LOCALES = 32
_WORDS = lazy(f"{LETTER}+")
_SKELETON = lazy(r"y?M+E*d|[hH]m?s?|Bhm?s?")  # the forms of a day and of a time, and not those of a week or a quarter
_LONE_DIGIT = lazy(r"(?<!\d)(?=\d(?!\d))")
_UNITS = {
    "duration-week": "week", "duration-day": "day", "duration-hour": "h", "duration-minute": "min",
    "duration-second": "s", "mass-tonne": "t", "mass-kilogram": "kg", "mass-gram": "g", "mass-milligram": "mg",
    "length-kilometer": "km", "length-meter": "m", "length-centimeter": "cm", "length-millimeter": "mm",
    "area-square-kilometer": "km²", "area-square-meter": "m²", "area-hectare": "ha", "volume-cubic-meter": "m³",
    "volume-liter": "l", "volume-milliliter": "ml",
}  # fmt: skip


@lru_cache(maxsize=KEPT_LOCALES)
def locale_of(name: str) -> "Locale":
    from babel import Locale

    return Locale.parse(name)


@lru_cache(maxsize=KEPT_LOCALES)
def patterns(name: str) -> list[list[Token]]:
    """Those of its dates and times."""
    from babel.dates import tokenize_pattern

    locale = locale_of(name)
    skeletons = (pattern for key, pattern in locale.datetime_skeletons.items() if _SKELETON.fullmatch(key))
    sources = {str(one.pattern) for one in (*locale.date_formats.values(), *locale.time_formats.values(), *skeletons)}
    # Babel has the words that join a date to its time, such as "klo", in a table that it does not publish.
    joints = (*locale.datetime_formats.values(), *locale._data.get("datetime_formats_relative", {}).values())
    sources |= {re.sub(r"\{\d\}", " ", str(joint)) for joint in joints}
    return [
        [("", normal(f"|{value}|")[1:-1]) if kind == "chars" else (value[0], "") for kind, value in tokens]
        for tokens in map(tokenize_pattern, sorted(sources))
    ]


def months(name: str, widths: Iterable[str] = ("wide", "abbreviated")) -> Entries:
    for month, number in _names(locale_of(name).months, widths):
        if month[-1] in words.COUNTED_PARTS:
            continue  # "12月" is a figure with its counter, which shows the order of the date's parts
        yield from ((spelling, words.MONTH_NAMES[number]) for spelling in {month, _LONE_DIGIT.sub("0", month)})


def weekdays(name: str, widths: Iterable[str] = ("wide", "abbreviated", "short")) -> Entries:
    return ((day, words.WEEKDAY_NAMES[number]) for day, number in _names(locale_of(name).days, widths))


def fillers(name: str) -> Entries:
    """The words that only dress a date or a time: "r.", "klo", "ngày"."""
    texts = [text for pattern in patterns(name) for _, text in pattern]
    texts += [*_unit_names(name, "duration-year", "long", "narrow"), *_unit_names(name, "duration-day", "long")]
    found = sorted({word for text in texts for word in _WORDS.findall(text)})
    return ((word, words.COUNTED_PARTS.get(word, "")) for word in found)


def year_leads(name: str) -> bool:
    """In a date that names its month."""
    fields = re.sub("'[^']*'", "", locale_of(name).date_formats["long"].pattern)
    return fields.find("y") < fields.find("d")


def date_words(name: str) -> Entries:
    eras = locale_of(name).eras
    named = {
        "ML": list(months(name)),
        "Ec": list(weekdays(name)),
        "G": [(eras[width][era], gloss) for width in ("wide", "abbreviated") for era, gloss in enumerate(("bc", "ad"))],
    }
    for fields, entries in named.items():
        for prefix, suffix in _affixes(name, fields):
            yield from ((f"{prefix}{phrase}{suffix}", gloss) for phrase, gloss in entries)
    yield from fillers(name)
    yield from words.COUNTED_PARTS.items()


def day_periods(name: str) -> Iterator[tuple[str, range]]:
    """Each name for a part of the day, with its hours. Those of a night run past 24."""
    locale = locale_of(name)
    hours = {"am": range(12), "pm": range(12, 24)}
    for period, (rule, *_) in locale.day_period_rules.get(None, {}).items():
        start, end = (rule.get(key, rule.get("at", 0)) // 3600 for key in ("from", "before"))
        hours[period] = range(start, start + ((end - start) % 24 or 1))
    for phrase, period in _names(locale.day_periods, ("wide", "abbreviated")):
        if period in hours:
            yield phrase, hours[period]


def zone_names(name: str, width: str) -> Entries:
    """Each with the zone or group of zones that it stands for, and "standard", "daylight" or "generic"."""
    locale = locale_of(name)
    for zones in (locale.meta_zones, locale.time_zones):
        for zone, names in zones.items():
            yield from ((phrase, f"{zone} {season}") for season, phrase in names.get(width, {}).items())


def greenwich(name: str) -> str:
    """What it writes before an offset."""
    return normal(str(locale_of(name).zone_formats["gmt"]).partition("%s")[0])


def scales(name: str, widths: Iterable[str] = ("long", "short")) -> Entries:
    """From the compact forms of numbers: "00 тыс." for ten thousand makes "тыс" a thousand."""
    locale = locale_of(name)
    tables = [*locale.compact_decimal_formats.items(), *locale.compact_currency_formats.items()]
    found = set()
    for plural_forms in (table for width, table in tables if width in widths):
        for size, pattern in (entry for sizes in plural_forms.values() for entry in sizes.items()):
            source = pattern.pattern.partition(";")[0].replace("'", "").replace("¤", "")
            if zeros := source.count("0"):
                found.add((source.replace("0", ""), len(size) - zeros))
    return ((phrase, words.scale_words(power)) for phrase, power in sorted(found) if power > 1)


def currencies(name: str) -> Entries:
    return ((symbol, code) for code, symbol in locale_of(name).currency_symbols.items() if symbol != code)


def own_currencies(name: str, region: str) -> dict[str, str]:
    """The codes of a country's currencies, by their signs in the locale."""
    from babel.core import get_global

    current = (code for code, _, end, _ in get_global("territory_currencies").get(region, ()) if end is None)
    return {normal(locale_of(name).currency_symbols.get(code, code)): code for code in current}


def units(name: str) -> Entries:
    for unit, symbol in _UNITS.items():
        yield from ((phrase, symbol) for phrase in _unit_names(name, unit, "long", "short"))


def conjunction(name: str) -> str:
    """Its word for "and"."""
    return str(locale_of(name).list_patterns["standard"]["end"]).format("", "").strip()


def _names(table: Mapping[str, Any], widths: Iterable[str]) -> list[tuple[str, Any]]:
    tables = (table[use].get(width, {}) for use in ("format", "stand-alone") for width in widths)
    return list(dict.fromkeys((phrase, key) for names in tables for key, phrase in names.items()))


def _unit_names(name: str, unit: str, *widths: str) -> list[str]:
    forms = locale_of(name)._data["unit_patterns"].get(unit, {})
    found = {pattern for width in widths for count, pattern in forms.get(width, {}).items() if count != "per"}
    return sorted(pattern.replace("{0}", "") for pattern in found if "{0}" in pattern)


def _affixes(name: str, fields: str) -> list[tuple[str, str]]:
    """What the patterns join to the names of a field, as Basque joins "ren" to a month."""
    found = {("", "")}
    for pattern in patterns(name):
        texts = ["", *(text for _, text in pattern), ""]
        for place, (field, _) in enumerate(pattern):
            if field and field in fields:
                prefix, suffix = _WORDS.match(texts[place][::-1]), _WORDS.match(texts[place + 2])
                found.add((prefix[0][::-1] if prefix else "", suffix[0] if suffix else ""))
    return sorted(found)
