"""Which of a date's figures is the day, where they read more ways than one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property

from loader.values.date_spans import dates_in
from loader.values.dates import FIGURES, read_moment
from loader.values.regexes import lazy
from loader.values.setting import Setting
from loader.values.types import Refused, refuse

_ANY_ORDER = frozenset(("DMY", "MDY", "YMD"))
_NUMERIC = lazy(r"(?<!\d)\d\d? ?([-/.－／．]) ?\d\d? ?\1 ?\d\d")
# Versions, and times such as 10.21.00, are dates only as the whole cell of a column of dates.
_NO_EVIDENCE = lazy(r"\d\.\d\d?\.\d\d|\d\d\.(?:\d|1[3-9]|[2-5]\d)\.\d\d")
# "dd/mm/yyyy", "TT.MM.JJJJ", "jj/mm/aaaa"
_STATED_ORDERS = {
    "DMY": lazy(r"\b(?:dd?|tt|jj|gg|дд)[-/.](?:mm?|мм)[-/.][yajг]{2}", re.I),
    "MDY": lazy(r"\bmm?[-/.](?:dd?|jj)[-/.][ya]{2}", re.I),
    "YMD": lazy(r"\b[ya]{2}[-/.]mm?[-/.](?:dd?|jj)\b", re.I),
}
_AGAINST_A_COUNTRY = 2  # dates. One alone may be a stray, as in a footer.


class DateOrder:
    def __init__(self, cells: Sequence[str], setting: Setting, labels: Sequence[str]) -> None:
        self._cells, self._setting, self._labels = cells, setting, labels

    def settle(self, days: Mapping[str, date], mark: str) -> str | Refused:
        """`days` has the date under each order. `mark` parts the figures."""
        if len(days) == 1:
            return next(iter(days))
        if "YMD" in days and mark != "-" and not self.year_may_lead:
            days = {order: day for order, day in days.items() if order != "YMD"}
        evidence = self._evidence(mark)
        while len(set(days.values())) > 1:
            orders = next(evidence, None)
            if orders is None:
                readings = " or ".join(sorted({day.isoformat() for day in days.values()}))
                return refuse("ambiguous date", f"it may be {readings}; say which with --locale")
            days = {order: day for order, day in days.items() if order in orders} or days
        return next(iter(days))

    @cached_property
    def year_may_lead(self) -> bool:
        """25/04/27 starts with its year only where something says that dates do."""
        local = (convention.date_order for convention in self._setting.conventions[:1])
        return "YMD" in self._stated_orders or self._column_orders == {"YMD"} or "YMD" in local

    def _evidence(self, mark: str) -> Iterator[frozenset[str]]:
        """The orders that each witness allows, the weightiest first. One that allows none is passed over."""
        yield self._column_orders
        yield self._stated_orders
        is_consistent = bool(self._column_orders)
        if is_consistent:
            yield self._setting.table_shows(_table_orders)
        for convention in self._setting.conventions:
            if is_consistent and not convention.is_given:
                yield self._page_orders(mark, _AGAINST_A_COUNTRY if convention.region else 1)
            yield frozenset((convention.date_order,))
            if convention.date_order != "YMD":
                yield _ANY_ORDER - {"YMD"}
        if is_consistent:
            yield self._page_orders(mark, 1)

    def _page_orders(self, mark: str, least: int) -> frozenset[str]:
        """The marks must agree: a page may write its own dates with points, and its software's with strokes."""
        proofs = self._setting.page_shows(_proofs)
        orders = {order for order in _ANY_ORDER if proofs[mark, order]}
        return frozenset(orders if len(orders) == 1 and proofs[mark, min(orders)] >= least else ())

    @cached_property
    def _column_orders(self) -> frozenset[str]:
        return _orders(set(self._cells))

    @cached_property
    def _stated_orders(self) -> frozenset[str]:
        return _stated(self._labels)


def _stated(texts: Sequence[str]) -> frozenset[str]:
    return frozenset(order for order, form in _STATED_ORDERS.items() if any(map(form.search, texts)))


def _in_figures(texts: Iterable[str]) -> Iterator[tuple[str, frozenset[str]]]:
    """The mark of each date in figures, and the orders that it allows. It may have a label or a remark."""
    heard = set()  # days and months that have had their say, whatever the year
    for text in texts:
        figures = FIGURES.fullmatch(text)
        if (figures and text[:-4] in heard) or not _NUMERIC.search(text):
            continue
        for written in dates_in(text):
            moment, numeric = read_moment(written), _NUMERIC.search(written)
            is_by_chance = written != text and _NO_EVIDENCE.fullmatch(written)
            if moment and numeric and _ANY_ORDER.issuperset(moment.days) and not is_by_chance:
                heard.update([text[:-4]] if figures else [])
                yield numeric[1], frozenset(moment.days)


def _orders(cells: Iterable[str]) -> frozenset[str]:
    """The orders under which every date among the cells is one."""
    return _ANY_ORDER.intersection(*{orders for _, orders in _in_figures(cells)})


def _table_orders(cells: Iterable[str]) -> frozenset[str]:
    return _orders(cell for cell in cells if not _NO_EVIDENCE.fullmatch(cell))


def _proofs(texts: Iterable[str]) -> Counter[tuple[str, str]]:
    """By mark and order, the number of dates that read in that order alone, their year last."""
    found = _in_figures(text for text in texts if not _NO_EVIDENCE.fullmatch(text))
    narrowed = ((mark, orders - {"YMD"}) for mark, orders in found)
    return Counter((mark, min(orders)) for mark, orders in narrowed if len(orders) == 1)
