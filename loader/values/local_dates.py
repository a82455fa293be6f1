"""Dates and times in the words and forms of the page's own locale: "2027년 12월 5일 오후 3:30"."""

import re
from collections.abc import Iterator
from functools import lru_cache

from loader.values import cldr, words
from loader.values.cells import same_length, tidy
from loader.values.eras import REIGN_INITIALS, month_words
from loader.values.glossary import LETTER, Glossary, normal
from loader.values.regexes import either, lazy
from loader.values.setting import Convention

_HALVES = (range(12), range(12, 24))
_FIGURES = {"h": "hour", "H": "hour", "K": "hour", "k": "hour", "m": "minute", "s": "second"}
_REIGN = lazy(rf"^([{''.join(REIGN_INITIALS)}])\.? ?(?=(?:\d\d?|元)[-./年])", re.I)
_SHORT_DAY = lazy(r"(?<![\d./:-])(\d\d([-./]) ?\d\d?\2 ?)(\d)(?![\d:])")
_ALL_SHORT = lazy(rf"^(\d\d)[-/., ]+({either(words.MONTH_NAMES.values())})[-/., ]+(\d\d)(?![\d:])")
_BRACKETED_TIME = lazy(r"\(([^()]*\d:\d\d[^()]*)\)")


def translations(text: str, convention: Convention) -> Iterator[list[str]]:
    """For each place that a time may have in the text, the likeliest first, the ways to take its words."""
    local = _local(convention.locale)
    text = normal(tidy(text))
    if convention.language == "ja":
        text = _REIGN.sub(lambda found: REIGN_INITIALS[found[1].lower()], text)
    if convention.date_order == "YMD":
        text = _SHORT_DAY.sub(r"\g<1>0\3", text)  # elsewhere 27.3.5 is a version
    text = _BRACKETED_TIME.sub(r" \1", text)
    times = sorted(local.times(same_length(text)), key=lambda found: (-found[1], found[0]))
    if not any(":" in text[start:end] for start, end, _ in times):
        yield local.glossed(text)
    for start, end, time in times:
        yield local.glossed(f"{text[:start]} {time}{text[end:]}")
    yield local.glossed(text)


class _Local:
    def __init__(self, locale: str) -> None:
        self._glossary = Glossary((*cldr.date_words(locale), *month_words()))
        self._year_leads = cldr.year_leads(locale)
        self._periods = {
            name: {hours}
            for names, hours in zip((words.MORNING, words.AFTERNOON), _HALVES, strict=True)
            for name in names
        }
        own: dict[str, set[range]] = {}
        for phrase, hours in cldr.day_periods(locale):
            own.setdefault(same_length(normal(phrase)).rstrip("."), set()).add(hours)
        # A name for half of the day may be that of a shorter part too.
        self._periods |= {name: {hours for hours in found if hours in _HALVES} or found for name, found in own.items()}
        self._forms = _forms(locale, either(self._periods))

    def glossed(self, text: str) -> list[str]:
        """Where the year comes first, "27. dec. 15." reads two ways."""
        found = self._glossary.translations(text)
        swapped = (_ALL_SHORT.sub(r"\3 \2 \1", one) for one in found if self._year_leads and one != text)
        return list(dict.fromkeys((*found, *swapped)))

    def times(self, folded: str) -> Iterator[tuple[int, int, str]]:
        """Where each may stand, and the time on the 24-hour clock, or with its half of the day."""
        for found in (found for form in self._forms for found in form.finditer(folded)):
            parts = found.groupdict()
            period = parts.get("early") or parts["late"]
            if not period and not parts.get("minute"):
                continue
            hours = {_hour_in(int(found["hour"]), one) for one in self._periods[period]} if period else set()
            if len(hours) > 1:
                continue
            rest = "".join(f":{int(part):02}" for part in (parts.get("minute") or "0", parts.get("second")) if part)
            hour = hours.pop() if hours else int(found["hour"])
            half = "am " if period and 0 < hour < 12 else "pm " if period and hour == 12 else ""
            yield *found.span(), f"{hour}{rest} {half}"


@lru_cache(maxsize=cldr.KEPT_LOCALES)
def _local(locale: str) -> _Local:
    return _Local(locale)


def _forms(locale: str, period: str) -> list[re.Pattern[str]]:
    """An expression for each way in which the locale writes hours, minutes and seconds."""
    sources = {r"(?P<hour>\d\d?)(?::(?P<minute>\d\d)(?::(?P<second>\d\d))?)?"}
    leads = set()
    for pattern in cldr.patterns(locale):
        places = [place for place, (field, _) in enumerate(pattern) if field in _FIGURES]
        if not places:
            continue
        if any(field in ("a", "b", "B") for field, _ in pattern[: places[0]]):
            leads.add(_literal(pattern[places[0] - 1][1]))
        for last in places:  # a time may stop at its hour or its minute
            core = pattern[places[0] : last + 1]
            closing = "".join(text for _, text in pattern[last + 1 :][:1]).strip(" ,.:([")
            if closing or any(text not in ("", ":") for _, text in core):
                source = "".join(_figure(field, core) if field else _literal(text) for field, text in core)
                sources.add(source + (f"(?:{_literal(closing)}\\.?)?" if closing else ""))
            if closing and last > places[0]:  # a closing word shows "14.30" to be a time too
                pointed = "".join(_figure(field, core) if field else r"\." for field, _ in core)
                sources.add(rf"{pointed}{_literal(closing)}\.?")
    early = rf"(?:(?<![a-z])(?P<early>{period})\.?(?:{'|'.join(sorted(leads))}) ?)?" if leads else ""
    late = rf"(?: ?(?P<late>{period})(?![a-z])\.?)?"
    return [re.compile(rf"{early}(?<![\d:/+])(?<!\d\.){one}(?![\d:/]|\.\d){late}") for one in sorted(sources)]


def _figure(field: str, core: list[cldr.Token]) -> str:
    is_worded = any(re.search(LETTER, text) for _, text in core)
    return rf"(?P<{_FIGURES[field]}>\d\d{'?' if is_worded or _FIGURES[field] == 'hour' else ''})"


def _literal(text: str) -> str:
    """Spaces may be left out or put in, but not about a point: "5. 12" is a day."""
    return r"\." if text == "." else " ?".join(["", *map(re.escape, same_length(text).split()), ""])


def _hour_in(hour: int, period: range) -> int:
    """Of the two hours that a figure on the dial may be, the one that is nearer to a part of the day."""
    if not 0 < hour <= 12:
        return hour

    def distance(candidate: int) -> int:
        return min(min((candidate - one) % 24, (one - candidate) % 24) for one in period)

    return min(hour % 12, hour % 12 + 12, key=distance)
