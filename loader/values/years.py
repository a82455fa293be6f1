"""The years that a title states, apart from the other figures that look like years."""

import re
from datetime import date

from loader.text import has_digit
from loader.values import words
from loader.values.cells import LATIN, same_length
from loader.values.date_spans import find_dates
from loader.values.dates import read_moment
from loader.values.eras import BUDDHIST, MARK, take_era
from loader.values.formats import FORMATS
from loader.values.regexes import either, lazy
from loader.values.spans import END, START, apart_from, before

_YEAR = r"(?:19|20)\d\d"
_PLAUSIBLE = range(1900, 2100)
_LONGEST_SHORT_RANGE = 5  # years. "2026-28" is a range, and "2026-45" a code.
_WORD_START = rf"(?<![{LATIN}])"
_YEARS = lazy(
    rf"{START}(?<![{LATIN}][-_/])(?:(?P<fiscal>{either(words.FISCAL_YEAR)}) ?|(?:0?[1-9]|1[0-2])/)?"
    rf"(?P<first>{_YEAR})(?: ?[-/] ?(?P<last>{_YEAR})|[-/](?P<short>\d\d))?{END}(?![-_][{LATIN}]+[-_]?\d| ?%)"
)
_COPYRIGHT = lazy(
    rf"(?:©|\(c\)|copyright(?=:? ?[\d©(]))[^|\n]{{0,80}}|{_YEAR} ?©(?! ?\d)"
    rf"|(?:{_YEAR} ?- ?)?{_YEAR}[^|\n\d©]{{0,60}}{either(words.RIGHTS_RESERVED)}"
)
_NAME_WORD = rf"(?!{either(words.NAME_PARTICLES)} )[\w'.]+ "
# "2020 North Main Street", "Calle Mayor 2020" and "Suite 2020".
_STREET_AFTER = lazy(rf" (?:{_NAME_WORD}){{1,3}}{either(words.STREETS_LAST)}(?![{LATIN}])")
_STREET_BEFORE = lazy(rf"(?:{_WORD_START}{either(words.STREETS_FIRST)}\.? [^\d,|:-]+,?|stra(?:ss|ß)e|str\.) \Z")
_NUMBERED = lazy(rf"(?:{_WORD_START}{either(words.NUMBER_LABELS)}\.?:?|#) ?\Z")
_MONTH_BEFORE = lazy(rf"{_WORD_START}{either(words.MONTHS)}\.?,? (?:de )?\Z")
_FOUNDED = lazy(rf"{_WORD_START}{either(words.FOUNDED)}[.,:]? (?:in )?\Z")
# "令和8年", "民國115年" and, among Thai words, "2570".
_ERA_YEAR = lazy(rf"{MARK} ?(?:\d{{1,4}}|元(?=年))(?P<fiscal>年度)?|(?<=[\u0e01-\u0e4f]) ?(?P<thai>25\d\d){END}")


def years_in(text: str) -> list[int]:
    """In the order of the text, each once. Of a range such as "2026-27", both ends."""
    if not has_digit(text):
        return []
    folded = same_length(text)
    notices = [found.span() for found in _COPYRIGHT.finditer(folded)]
    dates = apart_from(find_dates(text), notices)
    stated = {span: _years_of_date(text[slice(*span)]) for span in dates}
    candidates = {found.span(): found for found in _YEARS.finditer(folded)}
    if candidates:
        others = [*notices, *dates, *FORMATS["Phone"].find(text), *FORMATS["Money"].find(text)]
        for span in apart_from(candidates, others):
            if not _numbers_something(folded, *span):
                stated[span] = _years_of(candidates[span])
    if not text.isascii():
        stated |= {
            found.span(): _years_of_era(found) for found in _ERA_YEAR.finditer(folded) if found.span() not in stated
        }
    return list(dict.fromkeys(year for span in sorted(stated) for year in stated[span] if year in _PLAUSIBLE))


def _years_of_date(text: str) -> list[int]:
    moment = read_moment(text)
    return sorted({day.year for day in moment.days.values()}) if moment else []


def _years_of_era(found: re.Match[str]) -> list[int]:
    bare, era = (found["thai"], BUDDHIST) if found["thai"] else take_era(re.sub("元$", "1", found[0]))
    day = era.day(int(bare.rstrip("年度")), 1, 1) if era and not era.own_months else None
    if not isinstance(day, date):
        return []
    return [day.year, day.year + 1] if found["fiscal"] else [day.year]


def _years_of(found: re.Match[str]) -> list[int]:
    first = int(found["first"])
    if found["last"]:
        return [first, int(found["last"])]
    if found["short"]:
        later_by = (int(found["short"]) - first) % 100
        return [first, first + later_by] if 0 < later_by <= _LONGEST_SHORT_RANGE else []
    # A fiscal year mostly starts in the calendar year before.
    return [first - 1, first] if found["fiscal"] else [first]


def _numbers_something(folded: str, start: int, end: int) -> bool:
    """Whether the figures are those of a house, a room or the like."""
    lead = before(folded, start)
    if _MONTH_BEFORE.search(lead):
        return False
    if folded.startswith("19", start) and _FOUNDED.search(lead):
        return True
    return bool(_NUMBERED.search(lead) or _STREET_BEFORE.search(lead) or _STREET_AFTER.match(folded, end))
