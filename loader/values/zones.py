"""Time zones: the one that a label or a cell names, and the UTC of a time in it."""

import re
from collections import Counter
from datetime import datetime, timedelta
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from loader.values import cldr, words
from loader.values.cells import LATIN, same_length
from loader.values.glossary import normal
from loader.values.regexes import either, lazy
from loader.values.setting import Setting
from loader.values.times import TIME, Zone, zone_of
from loader.values.types import Refused, refuse

if TYPE_CHECKING:
    from zoneinfo import ZoneInfo

_PLACE = lazy(r"\b(?:Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)(?:/[A-Za-z_-]+){1,2}")
_ABBREVIATION = lazy(
    rf"(?<![{LATIN}])(?:(?:utc|gmt) ?(?P<sign>[-+]) ?(?P<east>\d\d?)(?:[:.]?(?P<east_minutes>\d\d))?(?!\d)"
    rf"|(?P<zone>{either(words.ZONES.keys() - {'z'})})(?![{LATIN}]))"
)
# With nothing before it, only these forms are an offset and not the end of a span.
_OFFSET = lazy(r"(?:^|(?<=[(\[])|(?<=\s)(?=\+|-0\d00))(?<!GMT )(?<!UTC )[-+][01]\d:?[034][05](?![\d:])")
_EMPTY_BRACKETS = lazy(r"[(\[] *[)\]]")
_BRACKETED = lazy(r"[(\[]([^()\[\]]{1,40})[)\]]")
_WORD_FOR_TIME = lazy(r" [Tt]ime$")
_OF_TIMES = lazy(rf"(?<![a-z]){either(words.TIMES)}")
_TIME = lazy(TIME)
_SHORTEST_NAME = 4
_MOST_PLACES = 2 / 3
_AMBIGUOUS = refuse("ambiguous time zone", "its name stands for several offsets; give the country with --locale")


def stated_zone(label: str, setting: Setting, *, title: bool) -> Zone | None:
    """That of "Starts (EST)", or of "All times are Central European Time". That of "Updated 10:00 EST" is its own."""
    label = normal(label)
    folded = same_length(label)
    speaks_of_times = _OF_TIMES.search(folded) is not None
    if (speaks_of_times or "(" in label or "/" in label) and (named := _take_name(label, setting)[1]):
        return None if _has_a_time(folded) else named
    if not title and (bracketed := _in_brackets(label, setting, speaks_of_times)) is not None:
        return bracketed
    found = [one for one in _ABBREVIATION.finditer(folded) if _is_in_capitals(label[one.start() : one.end()])]
    if len(found) != 1 or _has_a_time(folded[: found[0].start()]):
        return None
    zone, after = zone_of(found[0]), label[found[0].end() :]
    if not title:
        # Not "EST. ARRIVAL".
        closes = after.lstrip()[:1] in ("", ")", "]", "*", ",") or _OF_TIMES.match(after.lower().lstrip())
        return zone if closes or found[0]["zone"] in ("utc", "gmt") else None
    is_bracketed = after.startswith(")") and isinstance(zone, timedelta)  # "(CT)" may be a state
    return zone if speaks_of_times or is_bracketed else None


def zone_named(text: str, setting: Setting) -> Zone | None:
    """That of a text which is known to be a zone's name and no more, so that "Eastern" or "Berlin time" will do."""
    name = _WORD_FOR_TIME.sub("", text)
    for wording in (text, f"{name} Time"):
        rest, zone = take_zone(wording, setting)
        if zone is not None and not rest.strip():
            return zone
    return _cities().get(name.lower())


def _in_brackets(header: str, setting: Setting, speaks_of_times: bool) -> Zone | None:
    """Of "Starts (+02:00)" and "Starts (Berlin time)". In "Departs (Central)" the name may be a station's."""
    found = _BRACKETED.search(header)
    return zone_named(found[1], setting) if found and (speaks_of_times or found[1][0] in "+-") else None


@cache
def _cities() -> dict[str, str]:
    """The places that zones are named for."""
    from babel.core import get_global

    return {key.rpartition("/")[2].replace("_", " ").lower(): key for key in get_global("zone_territories")}


def names_zone(title: str, setting: Setting) -> bool:
    """Whether a title gives the times under it a zone."""
    return stated_zone(title, setting, title=True) is not None


def take_zone(text: str, setting: Setting) -> tuple[str, Zone | None]:
    """A cell less its zone, wherever that stands."""
    rest = normal(text)
    for convention in setting.conventions:
        if own := cldr.greenwich(convention.locale):
            rest = re.sub(rf"{re.escape(own)} ?(?=[-+]\d)", "GMT", rest)
    rest = _OFFSET.sub(r"GMT\g<0>", rest)
    folded = same_length(rest)
    found = [one for one in _ABBREVIATION.finditer(folded) if _is_in_capitals(rest[one.start() : one.end()])]
    is_exact = len(found) == 1 and found[0]["sign"]
    rest_of_name, zone = (rest, None) if is_exact else _take_name(rest, setting)
    if zone:
        return _less_brackets(rest_of_name), zone
    if len(found) == 1 and (abbreviated := zone_of(found[0])) is not None:
        return _less_brackets(f"{rest[: found[0].start()]} {rest[found[0].end() :]}"), abbreviated
    for convention in setting.conventions:
        for name, meant in _abbreviations(convention.locale).items():
            if name in rest and (shorter := re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", " ", rest)) != rest:
                return _less_brackets(shorter), meant
    return text, None


def _less_brackets(text: str) -> str:
    return _EMPTY_BRACKETS.sub("", text).strip(" ,")


def in_utc(moment: datetime, zone: Zone, setting: Setting) -> datetime | Refused:
    if isinstance(zone, timedelta):
        return moment - zone
    meanings = words.ZONES_BY_COUNTRY.get(zone)
    meant = zone if meanings is None else next(filter(None, map(meanings.get, setting.subtags)), None)
    if meant is None:
        return _AMBIGUOUS
    name, _, season = meant.partition(" ")
    offsets = Counter(_offset(moment, place, season) for place in _places(name))
    offset, count = offsets.most_common(1)[0] if offsets else (None, 0)
    if not offsets or count < _MOST_PLACES * offsets.total():
        return _AMBIGUOUS
    if offset is None:
        return refuse("ambiguous time zone", "the clocks change in that hour; a string attribute would keep the text")
    return moment - offset


def _has_a_time(folded: str) -> bool:
    return _TIME.search(_ABBREVIATION.sub("", folded)) is not None


def _is_in_capitals(text: str) -> bool:
    return text == text.upper() or text[:3].lower() in ("utc", "gmt")


def _take_name(text: str, setting: Setting) -> tuple[str, str | None]:
    if (place := _PLACE.search(text)) and _places(place[0]):
        return text.replace(place[0], " "), place[0]
    folded = same_length(text)
    for locale in (*(convention.locale for convention in setting.conventions), "en"):
        names = _names(locale)
        if name := max((name for name in names if name in folded), key=len, default=""):
            start = folded.index(name)
            return f"{text[:start]} {text[start + len(name) :]}", names[name]
    return text, None


@lru_cache(maxsize=cldr.KEPT_LOCALES)
def _names(locale: str) -> dict[str, str]:
    """A name that two zones have stands for no place. One for summer and winter alike is for the whole year."""
    names: dict[str, str] = {}
    for phrase, meant in cldr.zone_names(locale, "long"):
        name, zone = same_length(normal(phrase)), meant.partition(" ")[0]
        if len(name) >= _SHORTEST_NAME and names.setdefault(name, meant) != meant:
            names[name] = zone if names[name].partition(" ")[0] == zone else "several"
    return names


@lru_cache(maxsize=cldr.KEPT_LOCALES)
def _abbreviations(locale: str) -> dict[str, str]:
    """The locale's own: "HAE" in Canadian French."""
    names = ((normal(phrase), meant) for phrase, meant in cldr.zone_names(locale, "short"))
    return {name: meant for name, meant in names if len(name) > 2 and name.lower() not in words.ZONES}


@cache
def _places(name: str) -> list["ZoneInfo"]:
    """Those that keep one of CLDR's groups of zones, or the one of this name."""
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

    from babel.core import get_global

    places = []
    for key in [key for key, group in get_global("meta_zones").items() if group == name] or [name]:
        try:
            places.append(ZoneInfo(key))
        except (ZoneInfoNotFoundError, OSError):
            continue
    return places


def _offset(moment: datetime, place: "ZoneInfo", season: str) -> timedelta | None:
    """None in the hour that a change of the clocks skips or repeats."""
    offset, saving = place.utcoffset(moment) or timedelta(0), place.dst(moment) or timedelta(0)
    standard = offset - max(saving, timedelta(0))  # Ireland's winter is a negative saving
    if season == "standard":
        return standard
    if season == "daylight":
        keeps_summer = saving > timedelta(0) or place.key == "Europe/Dublin"
        return offset if keeps_summer else standard + timedelta(hours=1)
    return offset if offset == place.utcoffset(moment.replace(fold=1)) else None
