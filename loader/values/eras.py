"""Calendars and eras: the years that each has, the marks that name it, and where its dates need no mark."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from loader.text import fold
from loader.values import words
from loader.values.regexes import either, lazy
from loader.values.types import Refused, refuse


class Era(NamedTuple):
    name: str
    years: range
    marks: str  # parted by "|"
    convert: Callable[[int, int, int], date] | None = None
    why_not: str = ""  # where it does not convert
    usual: range = range(0)  # the years that need no mark,
    usual_in: str = ""  # in these languages and countries
    shortened_in: str = ""  # where two digits may be one of its years
    own_months: bool = False  # so that a date that names a common month is not of it

    def day(self, year: int, month: int, day: int) -> date | Refused | None:
        """None where it has no such day."""
        if self.convert is None:
            return refuse("not a date", f"it is {self.name}, {self.why_not}; a string attribute would keep the text")
        try:
            return self.convert(year, month, day) if year in self.years else None
        except ValueError:
            return None


def _shifted(offset: int, year: int, month: int, day: int) -> date:
    return date(year + offset, month, day)


def _persian(year: int, month: int, day: int) -> date:
    """Eight leap years in 33 follow the equinox through all the years that the era lists. Six months have 31 days."""
    first, following = (date.fromordinal(226_895 + 365 * (one - 1) + (8 * one + 21) // 33) for one in (year, year + 1))
    found = first + timedelta(30 * (month - 1) + min(month - 1, 6) + day - 1)
    if not (1 <= month <= 12 and 1 <= day <= 30 + (month <= 6) and found < following):
        raise ValueError("no such day")
    return found


def _reign(name: str, first_year: int, years: range, marks: str) -> Era:
    return Era(f"of the {name} era", years, marks, partial(_shifted, first_year - 1))


COMMON = Era("of the common era", range(1, 10_000), "ad|a.d|ce|c.e|d.c|n. chr|公元|西元|西暦|ค.ศ|میلادی|ميلادي", date)
PERSIAN = Era(
    "of the Persian calendar", range(1200, 1500),
    "sh|s.h|shamsi|jalali|ه.ش|ه. ش|هـ.ش|ش|شمسی|هجری شمسی|خورشیدی", _persian,
    usual=range(1250, 1425), usual_in="fa ps prs mzn lrc IR AF", shortened_in="fa ps", own_months=True,
)  # fmt: skip
HIJRI = Era(
    "of the Hijri calendar", range(1, 1600), "ah|a.h|hijri|hijriah|هـ|ه|هجري|هجری|ه.ق|هـ.ق|قمری|هجری قمری",
    why_not="whose months start when the moon is seen, which differs by country",
    usual=range(1300, 1500), usual_in="ar fa ps ur ms id SA AE KW QA BH OM YE IR AF", own_months=True,
)  # fmt: skip
BUDDHIST = Era(
    "of the Buddhist era", range(2300, 2700), "be|b.e|พ.ศ|พุทธศักราช|ພ.ສ", partial(_shifted, -543),
    usual=range(2300, 2700), usual_in="th lo km TH LA KH", shortened_in="th",
)  # fmt: skip
_OWN_MONTHS = "whose months are not the common ones"
ERAS = (
    COMMON,
    Era(
        "before the common era", range(1, 1700),
        "bc|b.c|bce|b.c.e|a.c|a. c|a. de c|av. j.-c|v. chr|v.chr|公元前|西元前|紀元前",
        why_not="which a date column cannot hold",
    ),
    BUDDHIST,
    PERSIAN,
    HIJRI,
    Era(
        "of the Minguo era", range(1, 200), "民國|民国|中華民國|中华民国|roc|minguo", partial(_shifted, 1911),
        usual=range(100, 200), usual_in="zh TW", shortened_in="TW",
    ),
    _reign("Reiwa", 2019, range(1, 100), "令和|reiwa"),
    # Papers that were written in a reign count on past its end.
    _reign("Heisei", 1989, range(1, 100), "平成|heisei"),
    _reign("Showa", 1926, range(1, 100), "昭和|showa"),
    _reign("Taisho", 1912, range(1, 16), "大正|taisho"),
    _reign("Meiji", 1868, range(6, 46), "明治|meiji"),  # its first five years were lunar
    Era(
        "of the Vikram calendar", range(1900, 2200), "b.s|bs|वि.सं|वि. सं", why_not=_OWN_MONTHS,
        usual=range(2050, 2200), usual_in="ne NP", own_months=True,
    ),
    Era("of the Ethiopian calendar", range(1900, 2100), "e.c|ዓ.ም|ዓ/ም", why_not=_OWN_MONTHS, own_months=True),
    Era("of the lunar calendar", range(1, 10_000), "农历|農曆|阴历|陰曆|旧暦|음력", why_not=_OWN_MONTHS),
)  # fmt: skip
# Japanese pages write "R8.5.25".
REIGN_INITIALS = {"r": "令和", "h": "平成", "s": "昭和", "t": "大正", "m": "明治"}

_BY_MARK = {fold(mark): era for era in ERAS for mark in era.marks.split("|")}
_LETTER = "a-z\u0620-\u06ff"
MARK = rf"(?<![{_LETTER}])(?<![a-z]\.)({either(_BY_MARK)})(?![{_LETTER}]|\.[a-z])\.?"
_MARK = lazy(MARK)
_FIRST_YEAR = lazy("元(?=年)")


def take_era(folded: str) -> tuple[str, Era | None]:
    """A text less the mark of its era, if it has one alone."""
    eras = {_BY_MARK[mark] for mark in _MARK.findall(folded)}
    return (_FIRST_YEAR.sub("1", _MARK.sub(" ", folded)).strip(), eras.pop()) if len(eras) == 1 else (folded, None)


def month_words() -> Iterator[tuple[str, str]]:
    """The months of other calendars, each glossed as the common month of its number and the mark of its era."""
    for mark, months in (("shamsi", words.PERSIAN_MONTHS), ("hijri", words.HIJRI_MONTHS)):
        yield from ((name, f"{words.MONTH_NAMES[number]} {mark}") for name, number in months.items())
