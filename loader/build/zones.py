"""Fields that hold the time zone of the timestamps beside them."""

from collections.abc import Sequence
from datetime import datetime

from loader.build.cells import Read
from loader.match.columns import Column
from loader.match.match import Match
from loader.text import words
from loader.values import Kind, Parsed, Refused, Setting, is_blank
from loader.values.zones import in_utc, take_zone, zone_named
from loader.words import TIME_ZONES, ZONES, has_phrase

_UNKNOWN = Refused("unknown time zone", "in a time zone that is not known; a string attribute would keep the text")


def zone_columns(match: Match, setting: Setting) -> dict[int, int]:
    """By the place of a field of timestamps, that of its zones. An attribute for the zone keeps both as written."""
    moments = [column.place for column, option in match.chosen if option.slot.kind is Kind.TIMESTAMP]
    zones = [one.place for one in match.texts if not one.chosen and _holds_zones(one, setting)] if moments else []
    if len(zones) == 1:
        return dict.fromkeys(moments, zones[0])
    # Of several, each follows its timestamp.
    return {place: place + 1 for place in moments if place + 1 in zones}


def in_zone(reads: Sequence[Read], name: str, setting: Setting) -> Sequence[Read]:
    """A zone in a timestamp's own cell or labels outranks that of its record."""
    return reads if is_blank(name) else [read._replace(result=_turned(read.result, name, setting)) for read in reads]


def _turned(result: Parsed | Refused, name: str, setting: Setting) -> Parsed | Refused:
    if isinstance(result, Refused) or result.unit or not isinstance(result.value, datetime):
        return result
    zone = zone_named(name, setting)
    turned = _UNKNOWN if zone is None else in_utc(result.value, zone, setting)
    return turned if isinstance(turned, Refused) else Parsed(turned, "UTC")


def _holds_zones(column: Column, setting: Setting) -> bool:
    """A bare "Zone" may be one of fares or of sales, and "CT" a state."""
    said = words(column.field.label)
    if has_phrase(said, TIME_ZONES):
        return True
    is_open = said in ZONES or (not said and column.field.role == "column")
    return is_open and column.sample.share(lambda text: _is_surely_a_zone(text, setting)) == 1


def _is_surely_a_zone(text: str, setting: Setting) -> bool:
    rest, zone = take_zone(text, setting)
    return len(text) > len("CT") and zone is not None and not rest.strip()
