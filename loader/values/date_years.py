"""The year that a date's figures stand for: its calendar, its century, and whether it can be meant at all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property

from loader.text import fold
from loader.values.date_spans import dates_in
from loader.values.dates import PIVOT_YEARS, Figures, Written, parse_moment, usual_day
from loader.values.eras import BUDDHIST, COMMON, ERAS, Era, take_era
from loader.values.regexes import lazy
from loader.values.setting import Setting
from loader.values.types import Refused, refuse

PLAIN_YEARS = range(1700, 2050)  # no calendar has them without its mark, and none is a slip on its face
_LIKELY_YEARS = range(1700, 2150)
_POSSIBLE_YEARS = range(2, 2300)  # 0001 and 9999 stand for "none"
_PERSIAN_OR_HIJRI = range(1330, 1470)
_ONE_AGE = 150  # years between dates that belong together
_FAR = 300
# How near to a full year a short one must lie to follow it. Further from the column, a year may be there by chance.
_IN_COLUMN, _IN_TABLE, _ON_PAGE = 50, 25, 10
_ISO_DAY = lazy("[0-9]{4}-[0-9]{2}-[0-9]{2}")
_FULL_YEAR = lazy(r"\d{3}|年")
_KEEP = "a string attribute would keep the text"


class DateYears:
    """`column` gives the dates of the column's cells, and `titles` has the years of each title, nearest first."""

    def __init__(
        self,
        column: Callable[[], Iterable[Written]],
        setting: Setting,
        header: str,
        titles: Sequence[Sequence[int]],
        year_may_lead: Callable[[], bool],
    ) -> None:
        self._column, self._setting, self._titles, self._year_may_lead = column, setting, titles, year_may_lead
        # In "To be paid by", "be" is a word.
        is_set_off = "(" in header or not header.isascii()
        self._headed = take_era(fold(header).rpartition("(")[2])[1] if is_set_off else None
        self.plain = range(0) if self._headed else PLAIN_YEARS

    def day(self, figures: Figures, written: Written) -> date | Refused | None:
        """None where there is no such day."""
        if era := self._era_of(figures, written):
            return usual_day(figures, era)
        return self._in_century(figures, written) if len(figures.year) == 2 else usual_day(figures)

    def doubt(self, day: date, figures: Figures, written: Written, text: str) -> Refused | None:
        """Why a year that was taken as written cannot be trusted."""
        year = day.year
        if year in _LIKELY_YEARS or len(figures.year) == 2 or self._era_of(figures, written):
            return None
        if year in BUDDHIST.usual:
            return refuse("implausible year", f"{year} may be of the Buddhist era; if so, say so with --locale th")
        years = self._column_years or [year]
        is_iso = _ISO_DAY.match(text) is not None
        if all(one in _PERSIAN_OR_HIJRI for one in years) and not (written.named or is_iso):
            return refuse("implausible year", f"{year} may be a Persian or a Hijri year; say which with --locale")
        middle = sorted(years)[len(years) // 2]
        crowd = [one for one in years if abs(one - middle) <= _ONE_AGE // 3]
        is_stray = 2 * len(crowd) > len(years) and middle >= _LIKELY_YEARS.start and abs(year - middle) > _FAR
        has_company = len({one for one in years if abs(one - year) <= _ONE_AGE}) > 2
        needs_company = year >= _LIKELY_YEARS.stop or (year < 1000 and not is_iso) or is_stray
        if year not in _POSSIBLE_YEARS or (needs_company and not has_company):
            return refuse("implausible year", f"{year} is a slip or a placeholder; {_KEEP}")
        return None

    def _era_of(self, figures: Figures, written: Written) -> Era | None:
        if written.era:
            return written.era
        if not (written.remarked_era or self._headed or self._local_eras):
            return None
        year, is_short = int(figures.year), len(figures.year) == 2
        for era in (written.remarked_era, self._headed):
            if era and era is not COMMON and (year in era.years or (is_short and era.shortened_in)):
                return None if written.named and era.own_months else era
        if is_short or COMMON in (written.remarked_era, self._headed):
            return None
        usual = (era for era in self._local_eras if year in era.usual and not (written.named and era.own_months))
        return next(usual, None)

    @cached_property
    def _local_eras(self) -> list[Era]:
        return [era for era in ERAS if not set(era.usual_in.split()).isdisjoint(self._setting.subtags)]

    @cached_property
    def _shortened_eras(self) -> list[Era]:
        return [era for era in ERAS if not set(era.shortened_in.split()).isdisjoint(self._setting.subtags)]

    def _in_century(self, figures: Figures, written: Written) -> date | Refused | None:
        reach, full_years = self._witness
        if not full_years and not self._shortened_eras:
            return usual_day(figures)
        usual, local = usual_day(figures), self._local_days(figures, written)
        if full_years:
            centuries = (usual_day(figures._replace(year=f"{century}{figures.year}")) for century in range(15, 22))
            distances = {
                day: min(abs(day.year - year) for year in full_years)
                for day in (*centuries, *local)
                if isinstance(day, date)
            }
            # A page's years say little of a date long after them: its people were born in '62, not in 2062.
            able = [day for day, far in distances.items() if day.year < PIVOT_YEARS.stop or far <= reach // 2]
            near = [day for day in able if distances[day] <= _ON_PAGE]
            return _ambiguous(near) if len(near) > 1 else min(able, key=distances.__getitem__, default=None)
        if local and written.named:
            return local[0]  # who names the month in Thai counts as Thais do
        return _ambiguous([usual, *local]) if local and isinstance(usual, date) else usual

    def _local_days(self, figures: Figures, written: Written) -> list[date]:
        """What a date with a short year is in the page's own calendars."""
        days = [usual_day(figures, era) for era in self._shortened_eras if not (written.named and era.own_months)]
        return [day for day in days if isinstance(day, date) and day.year in PIVOT_YEARS]

    @cached_property
    def _witness(self) -> tuple[int, Sequence[int]]:
        """The nearest full years that most of the column's short ones lie near, and how near that is."""
        short = []
        for written in self._column():
            orders = written.orders
            figures = orders["YMD"] if "YMD" in orders and self._year_may_lead() else next(iter(orders.values()))
            if len(figures.year) == 2 and not self._era_of(figures, written):
                short.append({int(figures.year), *(day.year % 100 for day in self._local_days(figures, written))})
        for reach, years in self._full_years():
            near = {(year + step) % 100 for year in years for step in range(-reach, reach + 1)}
            if 2 * sum(not near.isdisjoint(readings) for readings in short) > len(short):
                return reach, years
        return 0, ()

    def _full_years(self) -> Iterator[tuple[int, Sequence[int]]]:
        yield _IN_COLUMN, sorted({year for year in self._column_years if year in _LIKELY_YEARS})
        yield _IN_TABLE, sorted(set(self._years_of(self._setting.table_shows(_whole_dates))))
        yield from ((_ON_PAGE, years) for years in self._titles)
        on_page = list(self._years_of(self._setting.page_shows(_whole_dates)))
        # One old date may be that of a founding, on a page about today.
        yield _ON_PAGE, sorted(set(on_page)) if len(on_page) > 1 or any(map(PIVOT_YEARS.count, on_page)) else ()

    @cached_property
    def _column_years(self) -> list[int]:
        return list(self._years_of(self._column()))

    def _years_of(self, dates: Iterable[Written]) -> Iterator[int]:
        """Of the dates that leave no doubt of their century."""
        for written in dates:
            for figures in written.orders.values():
                era = self._era_of(figures, written)
                if (era or len(figures.year) == 4) and isinstance(day := usual_day(figures, era), date):
                    yield day.year
                    break


def _whole_dates(texts: Iterable[str]) -> list[Written]:
    found = (one for text in texts if _FULL_YEAR.search(text) for one in dates_in(text))
    return list(filter(None, map(parse_moment, found)))


def _ambiguous(days: Sequence[date]) -> Refused:
    years = " or ".join(sorted({str(day.year) for day in days}))
    return refuse("ambiguous year", f"its two digits may stand for {years}; {_KEEP}")
