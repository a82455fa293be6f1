"""Times of day."""

import re
from datetime import time, timedelta
from typing import NamedTuple

from loader.text import fold
from loader.values import words
from loader.values.numerals import read_chinese
from loader.values.regexes import either, lazy

_HALVES = words.MORNING | words.AFTERNOON | words.NIGHT | words.MIDDAY
HALF = either(half for half in _HALVES if half.isascii())
_CHINESE_HALF = either(half for half in _HALVES if not half.isascii())
HOUR_WORD = either(words.HOUR_WORDS)
_ZONE = rf"(?:(?:utc|gmt)? ?(?P<sign>[-+])(?P<east>\d\d?)(?::?(?P<east_minutes>\d\d))?|(?P<zone>{either(words.ZONES)}))"

# For folded text. A bare hour, or one with a point, needs a word that shows it to be a time.
TIME = (
    rf"(?:(?P<early>{_CHINESE_HALF}) ?)?(?<![\d:])(?P<hour>\d\d?)"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d{1,9}))?)?"
    r"| ?(?:h|uhr|heures) ?(?P<minute_h>\d\d)(?: ?m(?:in)?(?: ?(?P<second_h>\d\d) ?s)?)?"
    r"|[点時时點](?:(?P<half_past>半)|(?P<minute_zh>\d\d?)分?(?:(?P<second_zh>\d\d?)秒)?|整|钟)?"
    rf"|(?:\.(?P<minute_dot>\d\d))?(?= ?(?:{HOUR_WORD}|{HALF})(?![a-z])))"
    rf"(?: ?{HOUR_WORD}\.?)?(?: ?(?P<late>{HALF}))?(?!:?\d)"
    rf"(?: ?\(?{_ZONE}\)?)?(?![a-z]|:?\d)"
)
_NOON_WORD = either(name for name, hour in words.NAMED_HOURS.items() if hour == 12 and "a" <= name[0] <= "z")
NOON = rf"(?:(?<![\d:.])12(?:[:.]00)? ?)?(?<![a-z])(?<!apres-){_NOON_WORD}(?![a-z])"
_NOON = lazy(NOON)
_WHOLE = lazy(rf"(?:{either(words.TIME_LEAD_INS)} )?{TIME}")
_STATED_HALF = lazy(rf"(?<![a-z])(?<!\d)(?<!\d )(?:{HALF}(?![a-z\d])|{_CHINESE_HALF})")
_POINTED = lazy(r"\d\d?\.\d\d")
_CHINESE_NUMBER = lazy("[〇零一二两三四五六七八九十]+(?=[年月日号點点时時分秒])")


Zone = timedelta | str  # east of Greenwich; or a name, whose offset depends on the day or the country


class Clock(NamedTuple):
    time: time
    next_day: bool = False  # 24:00
    zone: Zone | None = None
    either_half: bool = False  # nothing in the text tells morning from afternoon

    def in_half(self, half: str) -> "Clock":
        """As if the text had said "pm", or the like."""
        # A morning's column ends at 12:00 more often than it starts there.
        hour = _hour(self.time.hour, half) if self.either_half and self.time != time(12) else None
        return self if hour is None else Clock(self.time.replace(hour=hour % 24), hour == 24, self.zone)


def stated_half(header: str) -> str | None:
    """The half of the day that a header gives its times: "Closes (pm)". None for "Time (am/pm)"."""
    text = fold(header)
    found = list(_STATED_HALF.finditer(text))
    if len(found) != 1 or text[found[0].end() :].lstrip()[:1].isalpha():  # "PM in bold" is not of every cell
        return None
    # In "Geöffnet am" it is a German word.
    set_off = "(am)" in text or "[am]" in text or text == "am" or ("AM" in header and not header.isupper())
    return found[0][0] if found[0][0] != "am" or set_off else None


def is_half(title: str) -> bool:
    """Whether a title says no more than "PM", as a section of a timetable does."""
    return _STATED_HALF.fullmatch(fold(title).strip()) is not None


def with_digits(text: str) -> str:
    """With digits for the Chinese numerals of a date or a time."""

    def digits(found: re.Match[str]) -> str:
        value = read_chinese(found[0].removeprefix("零") or "零")
        return found[0] if value is None else str(value)

    return text if text.isascii() else _CHINESE_NUMBER.sub(digits, text)


def with_noon_in_figures(text: str) -> str:
    """Not midnight, which beside a date may be either end of that day."""
    return _NOON.sub("12:00 pm", text)


def read_clock(text: str) -> Clock | None:
    """A folded text that is a time and nothing else."""
    if text in words.NAMED_HOURS:
        return Clock(time(words.NAMED_HOURS[text]))
    found = _WHOLE.fullmatch(text.replace(".", ":") if _POINTED.fullmatch(text) else text)
    # "10:00-12:00" is a range, not an offset, which follows seconds or a zone's name.
    if not found or (found["sign"] == "-" and not (found["second"] or "utc" in text or "gmt" in text)):
        return None
    return clock_of(found)


def clock_of(found: re.Match[str]) -> Clock | None:
    """The time that TIME matched, if there is such a time."""
    half = found["early"] or found["late"]
    hour = _hour(int(found["hour"]), half)
    minutes = found["minute"] or found["minute_h"] or found["minute_zh"] or found["minute_dot"]
    minute = 30 if found["half_past"] else int(minutes or 0)
    second = int(found["second"] or found["second_h"] or found["second_zh"] or 0)
    microsecond = int((found["fraction"] or "").ljust(6, "0")[:6])
    if hour is None or minute > 59 or second > 59 or (hour, minute, second, microsecond) > (24, 0, 0, 0):
        return None
    zone = zone_of(found)
    # In "9am-5" the figure is the end of a span.
    if found["sign"] and (zone is None or (found["late"] and "t" not in found[0] and not found["second"])):
        return None
    return Clock(time(hour % 24, minute, second, microsecond), hour == 24, zone, not half and 0 < hour <= 12)


def zone_of(found: re.Match[str]) -> Zone | None:
    """From the groups of a zone in TIME. None where it has none, or there is no such offset."""
    if not found["sign"]:
        hours = words.ZONES.get(found["zone"])
        return found["zone"] if hours is None else timedelta(hours=hours)
    east, east_minutes = int(found["east"]), int(found["east_minutes"] or 0)
    if east > 14 or east_minutes not in (0, 30, 45):
        return None
    return timedelta(hours=east, minutes=east_minutes) * (-1 if found["sign"] == "-" else 1)


def _hour(hour: int, half: str | None) -> int | None:
    if half is None:
        return hour
    if half in words.MORNING:
        return hour % 12 if hour <= 12 else None
    if half in words.MIDDAY:
        return hour + 12 if hour < 3 else hour
    if half in words.NIGHT and (hour == 12 or hour < 5):
        return 24 if hour == 12 else hour
    return hour + 12 if hour < 12 else hour
