"""Complete the days of a schedule that only its titles make whole: "Tue 4" under "March 2027", "3/4" under "2027"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from loader.annotate.calendars import in_month, is_bare_day
from loader.annotate.readable import DAY_IN_FIGURES, moment_in
from loader.page.page import Page
from loader.values import Kind, is_partial_date
from loader.values.partial_dates import read_partial_date

_LEAP_YEAR = 2000


def whole_days(texts: Sequence[str], month: str, years: Sequence[int]) -> dict[str, str]:
    """What to read in place of some of a column's texts. `years` are those of the nearest title that has any."""
    distinct = set(texts)  # few, though a long schedule is gone over for each of its months
    whole = {text: in_month(text, month) for text in distinct if is_bare_day(text)} if month else {}
    if len(years) == 1:
        whole |= {text: f"{text}/{years[0]}" for text in distinct if DAY_IN_FIGURES(text)}
    if len(years) == 2 and years[1] == years[0] + 1:
        whole |= _across_new_year(texts, years)
    return whole


def shown_texts(page: Page) -> Iterator[str]:
    """The page's lines and cells, whose dates show how it writes them."""
    yield from (line.text for line in page.flow.lines)
    yield from (cell.text for table in page.tables for row in table.rows for cell in row.own)


def _across_new_year(texts: Sequence[str], years: Sequence[int]) -> dict[str, str]:
    """Under "2026–2027", days that are in order but for one turn of the year show where that turn is."""
    days = [(text, day) for text in texts if (day := moment_in(text, Kind.DATE)) and is_partial_date(day)]
    dates = [read_partial_date(day) for _, day in days]
    moments = [date and date._replace(weekday=None).in_year(_LEAP_YEAR) for date in dates]
    places = [min(figures[1:] for figures in moment.orders.values()) for moment in moments if moment]
    turns = [at for at, (earlier, later) in enumerate(pairwise(places), 1) if later < earlier]
    is_one_round = len(places) == len(days) > 2 and len(turns) == 1 and places[-1] < places[0]
    if not is_one_round or any(date and date.weekday is not None for date in dates):
        return {}  # weekdays tell the year by themselves
    pairs = enumerate(zip(days, dates, strict=True))
    return {text: f"{date.head}{years[at >= turns[0]]}{date.tail}" for at, ((text, _), date) in pairs if date}
