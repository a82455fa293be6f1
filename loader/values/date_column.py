"""Reads the cells of one column as dates, times or timestamps."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import cache, cached_property, partial

from loader.text import fold
from loader.values import local_dates
from loader.values.cells import LONGEST_VALUE, is_missing
from loader.values.date_order import DateOrder
from loader.values.date_spans import dates_in
from loader.values.date_years import DateYears
from loader.values.dates import FIGURES, Written, on_weekday, parse_moment, usual_day, written_day
from loader.values.halves import in_either_half, may_state_halves
from loader.values.partial_dates import read_partial_date
from loader.values.regexes import lazy
from loader.values.setting import Setting
from loader.values.times import Zone, is_half, stated_half
from loader.values.types import Kind, Parsed, Refused, Whole, parsed_pair, refuse
from loader.values.zones import in_utc, stated_zone, take_zone

_ISO_TIME = "[0-9]{2}:[0-9]{2}(?::[0-9]{2})?"
_ISO: dict[Kind, tuple[re.Pattern[str], Callable[[str], date | time]]] = {
    Kind.TIME: (lazy(_ISO_TIME), time.fromisoformat),
    Kind.TIMESTAMP: (lazy("(?:19[0-9]|20[0-4])[0-9]-[0-9]{2}-[0-9]{2}[ T]" + _ISO_TIME), datetime.fromisoformat),
}
_MARK = lazy(r"\d ?([-/.－／．]) ?\d\d? ?\1")
_WORDED = lazy(r"[A-Za-z]{2}|[^\x00-\x7f]")
_MAY_HAVE_ZONE = lazy(r"\d\D{1,8}\d.*[^\W\d]|[^\W\d].*\d[:.]\d")
_ADVICE = {
    Kind.DATE: "it needs one day, month and year that the calendar has; a string attribute would keep the text",
    Kind.TIME: "it needs one time of day; a string attribute would keep the text",
    Kind.TIMESTAMP: "it needs one whole date and a time of day; a date or string attribute may suit",
}
_EITHER_HALF = refuse(
    "ambiguous time",
    "its column goes by the 12-hour clock, and it says neither am nor pm; a string attribute would keep it",
)


class DateColumn:
    def __init__(
        self, kind: Kind, cells: Sequence[str], setting: Setting, labels: Sequence[str], years: Sequence[Sequence[int]]
    ) -> None:
        self._kind = kind
        self._is_date = kind is Kind.DATE
        self._setting = setting
        self._title_years = years
        header = labels[0] if labels else ""
        self._order = order = DateOrder(cells, setting, labels)
        dates = cache(partial(_column_dates, cells, setting))
        self._years = DateYears(dates, setting, header, years, lambda: order.year_may_lead)
        self._first_year, self._last_year = self._years.plain.start, self._years.plain.stop - 1
        halves = (fold(title).strip() for title in labels[1:] if is_half(title))
        self._half = None if self._is_date else stated_half(header) or next(halves, None)
        self._zone = _labels_zone(labels, setting) if kind is Kind.TIMESTAMP else None
        self._cells = cells
        self._is_as_written = not self._half and self._zone is None and bool(self._years.plain)

    def read(self, text: str) -> Parsed | Refused | None:
        try:
            if (value := self._shortcut(text)) is not None:
                return parsed_pair((value, None))
        except ValueError:
            pass
        if not text[:1].isdecimal() and is_missing(text):
            return None
        refusal = None
        for texts, zone in _wordings(text, self._setting):
            results = [result for one in texts if (result := self._read_wording(one, zone, text))]
            if len(results) == 1 and isinstance(results[0], Parsed):
                return results[0]
            values = {result for result in results if isinstance(result, Parsed)}
            if len(values) > 1:
                readings = " or ".join(sorted(str(one.value) for one in values))
                return refuse("ambiguous date", f"it may be {readings}; say which with --locale")
            if values:
                return values.pop()
            refusal = refusal or min(results, default=None)
            if refusal and refusal[0] != "not a date":
                break
        return refusal or refuse(f"not a {self._kind}", _ADVICE[self._kind])

    def read_whole(self, texts: Sequence[str]) -> Whole | None:
        """Where all are in the commonest forms."""
        try:
            values = [value for value in map(self._shortcut, texts) if value is not None]
        except ValueError:
            return None
        return (values, None) if len(values) == len(texts) else None

    def _shortcut(self, text: str) -> date | time | None:
        """For the commonest forms. None, or a ValueError, leaves the text to the long way."""
        if not self._is_date:
            form, read = _ISO[self._kind]
            return read(text) if self._is_as_written and form.fullmatch(text) and not self._has_doubts else None
        if len(text) == 10 and text[4] == text[7] == "-":
            day: date | None = date.fromisoformat(text)
        elif found := FIGURES.fullmatch(text):
            first, second, year = int(found[1]), int(found[3]), int(found[4])
            day_first = first > 12 or (second <= 12 and (first == second or self._is_day_first(found[2])))
            if day_first is None:
                return None
            day = date(year, second, first) if day_first else date(year, first, second)
        else:
            day = None if self._setting.is_foreign else written_day(text)
        return day if day and self._first_year <= day.year <= self._last_year else None

    @cached_property
    def _in_either_half(self) -> set[str]:
        return set() if self._half else in_either_half(self._cells)

    @cached_property
    def _has_doubts(self) -> bool:
        return may_state_halves(self._cells) and bool(self._in_either_half)

    @cached_property
    def _is_day_first(self) -> Callable[[str], bool | None]:
        """Of a date that reads both ways, by the mark between its figures. None where nothing tells."""
        settle = partial(self._order.settle, {"DMY": date(2000, 2, 1), "MDY": date(2000, 1, 2)})
        return cache(lambda mark: None if isinstance(order := settle(mark), Refused) else order == "DMY")

    def _read_wording(self, text: str, zone: Zone | None, raw: str) -> Parsed | Refused | None:
        """None where it is not of the column's kind."""
        written = parse_moment(text)
        result = written and self._value(written, zone, raw)
        if result or self._kind is Kind.TIME or not (partial_date := read_partial_date(text)):
            return result
        completed = partial_date.completed(self._title_years)
        return completed if isinstance(completed, Refused) else self._value(completed, zone, raw)

    def _value(self, written: Written, zone: Zone | None, raw: str) -> Parsed | Refused | None:
        clock = written.clock.in_half(self._half) if written.clock and self._half else written.clock
        if clock and clock.either_half and not self._is_date and raw in self._in_either_half:
            return _EITHER_HALF
        if self._kind is Kind.TIME:
            return clock and Parsed(clock.time)
        if not (clock or self._is_date):
            return None
        day = self._day(written, raw)
        if not isinstance(day, date):
            return day
        if self._is_date or clock is None:
            return Parsed(day)
        zone = next((one for one in (clock.zone, zone, self._zone) if one is not None), None)
        moment = datetime.combine(day, clock.time) + timedelta(days=clock.next_day)
        if zone is None:
            return Parsed(moment)
        turned = in_utc(moment, zone, self._setting)
        return turned if isinstance(turned, Refused) else Parsed(turned, "UTC")

    def _day(self, written: Written, raw: str) -> date | Refused | None:
        days: dict[str, date] = {}
        refusals: dict[str, Refused] = {}
        for reading, figures in written.orders.items():
            result = self._years.day(figures, written)
            if isinstance(result, Refused):
                refusals[reading] = result
                # It still competes, in some leap year, so that another order does not win by default.
                result = usual_day(figures._replace(year="0004"))
            if isinstance(result, date):
                days[reading] = result
        if not days:
            return next(iter(refusals.values()), None)
        mark = _MARK.search(raw)
        order = self._order.settle(on_weekday(days, written.weekday), mark[1] if mark else "")
        if isinstance(order, Refused):
            return next(iter(refusals.values()), order)
        return refusals.get(order) or self._years.doubt(days[order], written.orders[order], written, raw) or days[order]


def _wordings(text: str, setting: Setting) -> Iterator[tuple[list[str], Zone | None]]:
    """The ways to word a cell, the likeliest first, each with the zone that was taken out of it."""
    if len(text) > 2 * LONGEST_VALUE:
        return
    # A word that the readers know may be another month in the page's language, and brackets may hold a zone.
    may_mislead = (setting.is_foreign and _WORDED.search(text)) or (":" in text and ("(" in text or "[" in text))
    if not may_mislead:
        yield [text], None
    rest, zone = take_zone(text, setting) if _MAY_HAVE_ZONE.search(text) else (text, None)
    if not setting.is_foreign:
        yield [rest], zone
    for convention in setting.conventions:
        yield from ((texts, zone) for texts in local_dates.translations(rest, convention))
    yield [rest], zone


def _column_dates(cells: Sequence[str], setting: Setting) -> list[Written]:
    dates: list[Written] = []
    for cell in set(cells):
        worded = (parse_moment(text) for texts, _ in _wordings(cell, setting) for text in texts)
        whole = next((written for written in worded if written and written.orders), None)
        dates += [whole] if whole else filter(None, map(parse_moment, dates_in(cell)))
    return dates


def _labels_zone(labels: Sequence[str], setting: Setting) -> Zone | None:
    zones = (stated_zone(label, setting, title=place > 0) for place, label in enumerate(labels))
    return next((zone for zone in zones if zone is not None), None)
