"""Reads the cells of one column as dates, times or timestamps."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from functools import cached_property

from loader.values.cells import is_missing
from loader.values.dates import FIGURES, Moment, read_moment, written_day
from loader.values.partial_dates import read_partial_date
from loader.values.regexes import lazy
from loader.values.setting import Setting
from loader.values.times import stated_half
from loader.values.types import Kind, Parsed, Refused, parsed_pair, refuse

_ANY_ORDER = frozenset(("DMY", "MDY", "YMD"))
_NUMERIC = lazy(r"(?<!\d)\d\d? ?([-/.－／．]) ?\d\d? ?\1 ?\d\d")
_ISO_TIME = "[0-9]{2}:[0-9]{2}(?::[0-9]{2})?"
_ISO: dict[Kind, tuple[re.Pattern[str], Callable[[str], date | time]]] = {
    Kind.TIME: (lazy(_ISO_TIME), time.fromisoformat),
    Kind.TIMESTAMP: (lazy("[0-9]{4}-[0-9]{2}-[0-9]{2}[ T]" + _ISO_TIME), datetime.fromisoformat),
}
_VERSION = lazy(r"\d\.\d\d?\.\d\d|\d\d\.\d\.\d\d")
# "dd/mm/yyyy", "TT.MM.JJJJ", "jj/mm/aaaa"
_STATED_ORDERS = {
    "DMY": lazy(r"\b(?:dd?|tt|jj)[-/.]mm?[-/.][yaj]{2}", re.I),
    "MDY": lazy(r"\bmm?[-/.](?:dd?|jj)[-/.][ya]{2}", re.I),
    "YMD": lazy(r"\b[ya]{2}[-/.]mm?[-/.](?:dd?|jj)\b", re.I),
}
_ADVICE = {
    Kind.DATE: "it needs one day, month and year that the calendar has; a string attribute would keep the text",
    Kind.TIME: "it needs one time of day; a string attribute would keep the text",
    Kind.TIMESTAMP: "it needs one whole date and a time of day; a date or string attribute may suit",
}


class DateColumn:
    def __init__(
        self, kind: Kind, cells: Sequence[str], setting: Setting, labels: Sequence[str], years: Sequence[Sequence[int]]
    ) -> None:
        self._kind = kind
        self._is_date = kind is Kind.DATE
        self._cells = cells
        self._setting = setting
        self._labels = labels
        self._years = years
        self._half = stated_half(labels[0]) if labels and not self._is_date else None

    def read(self, text: str) -> Parsed | Refused | None:
        try:
            if (value := self._shortcut(text)) is not None:
                return parsed_pair((value, None))
        except ValueError:
            pass
        moment = read_moment(text)
        if moment is None:
            if is_missing(text):
                return None
            translated = (read_moment(text, one.language) for one in self._setting.conventions)
            moment = next(filter(None, translated), None)
        if moment is None and self._kind is not Kind.TIME:
            completed = self._completed(text)
            if isinstance(completed, Refused):
                return completed
            moment = completed
        return (moment and self._value(moment, text)) or refuse(f"not a {self._kind}", _ADVICE[self._kind])

    def _completed(self, text: str) -> Moment | Refused | None:
        """A date that lacks its year, with that of its context."""
        for language in (None, *(convention.language for convention in self._setting.conventions)):
            if partial := read_partial_date(text, language):
                return partial.completed(self._years)
        return None

    def _shortcut(self, text: str) -> date | time | None:
        """For the commonest forms. None, or a ValueError, leaves the text to the long way."""
        if not self._is_date:
            form, read = _ISO[self._kind]
            return read(text) if not self._half and form.fullmatch(text) else None
        if len(text) == 10 and text[4] == text[7] == "-":
            return date.fromisoformat(text)
        found = FIGURES.fullmatch(text)
        if not found:
            return written_day(text)
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        day_first = first > 12 or (second <= 12 and (first == second or self._day_first))
        if day_first is None:
            return None
        return date(year, second, first) if day_first else date(year, first, second)

    @cached_property
    def _day_first(self) -> bool | None:
        """Of a date in figures that reads both ways. None where nothing tells."""
        day = self._settle({"DMY": date(2000, 2, 1), "MDY": date(2000, 1, 2)}, "")
        return None if isinstance(day, Refused) else day.day == 1

    def _value(self, moment: Moment, text: str) -> Parsed | Refused | None:
        clock = moment.clock.in_half(self._half) if moment.clock and self._half else moment.clock
        if self._kind is Kind.TIME:
            return clock and Parsed(clock.time)
        if not moment.days or not (clock or self._is_date):
            return None
        day = self._settle(moment.days, text)
        if isinstance(day, Refused):
            return day
        if self._is_date or clock is None:
            return Parsed(day)
        if clock.offset is None:
            return refuse(
                "ambiguous time zone", "its name stands for several offsets; a string attribute would keep it"
            )
        try:
            return Parsed(datetime.combine(day, clock.time) + timedelta(days=clock.next_day) - clock.offset)
        except OverflowError:
            return None

    def _settle(self, days: Mapping[str, date], text: str) -> date | Refused:
        if "YMD" in days and len(days) > 1 and "-" not in text and not self._year_may_lead:
            days = {order: day for order, day in days.items() if order != "YMD"}
        evidence = self._evidence()
        while len(set(days.values())) > 1:
            orders = next(evidence, None)
            if orders is None:
                readings = " or ".join(sorted({day.isoformat() for day in days.values()}))
                return refuse("ambiguous date", f"it may be {readings}; say which with --locale")
            days = {order: day for order, day in days.items() if order in orders} or days
        return next(iter(days.values()))

    def _evidence(self) -> Iterator[frozenset[str]]:
        """The orders that each witness allows, the weightiest first. One that allows none is passed over."""
        yield self._column_orders
        yield self._stated_orders
        if self._column_orders:
            yield self._setting.table_shows(_table_orders)
        for convention in self._setting.conventions:
            yield frozenset((convention.date_order,))
            if convention.date_order != "YMD":
                yield _ANY_ORDER - {"YMD"}

    @cached_property
    def _column_orders(self) -> frozenset[str]:
        return _orders(set(self._cells))

    @cached_property
    def _stated_orders(self) -> frozenset[str]:
        return frozenset(order for order, form in _STATED_ORDERS.items() if any(map(form.search, self._labels)))

    @cached_property
    def _year_may_lead(self) -> bool:
        """25/04/27 starts with its year only where something says that dates do."""
        local = (convention.date_order for convention in self._setting.conventions[:1])
        return "YMD" in self._stated_orders or self._column_orders == {"YMD"} or "YMD" in local


def _orders(cells: Iterable[str]) -> frozenset[str]:
    """The orders under which every date among the cells is one."""
    orders = _ANY_ORDER
    heard = set()  # days and months that have had their say, whatever the year
    for cell in cells:
        if (figures := FIGURES.fullmatch(cell)) and cell[:-4] in heard:
            continue
        moment = read_moment(cell) if _NUMERIC.search(cell) else None
        if moment and figures:
            heard.add(cell[:-4])
        if moment and moment.days and "" not in moment.days:
            orders = orders.intersection(moment.days)
    return orders


def _table_orders(cells: Iterable[str]) -> frozenset[str]:
    return _orders(cell for cell in cells if not _VERSION.fullmatch(cell))
