"""Schedules that put several days in one place, or one day in two cells."""

from collections.abc import Sequence
from dataclasses import replace

from loader.annotate.annotations import Annotation
from loader.annotate.calendars import days_listed, in_month, is_bare_day, month_in
from loader.annotate.recognizers import DAY
from loader.page.span import Excerpt, Span
from loader.regions.region import Region


def days_alone(values: Sequence[Annotation]) -> list[Sequence[Annotation]]:
    """A line that is nothing but days, as "21 January | 18 February" is, holds a record for each."""
    is_one_line = len({value.position for value in values}) == 1
    are_days = all(value.sure and not value.label and DAY.matches(value.span.text) for value in values)
    return [[value._replace(whole=True)] for value in values] if is_one_line and are_days else [values]


def with_whole_days(region: Region) -> Region:
    """Each row with one whole day: joined from a month's cell and a day's, or repeated for each day in its cell."""
    columns = [[record.cells[place] for record in region.records] for place in range(len(region.fields))]
    for place, cells in enumerate(columns):
        texts = [cell.text for cell in cells if cell.text]
        if place and _are_days(texts) and all(month_in(cell.text) == cell.text for cell in columns[place - 1]):
            return _joined(region, place)
        has_several = any("\n" in text or days_listed(text) for text in texts)
        if has_several and 2 * sum(map(_are_whole_days, cells)) > len(texts):
            return _repeated(region, place)
    return region


def _are_days(texts: Sequence[str]) -> bool:
    return 2 * sum(map(is_bare_day, texts)) > len(texts)


def _are_whole_days(cell: Span) -> bool:
    return bool(cell.text_lines) and all(DAY.matches(line.text) or days_listed(line.text) for line in cell.text_lines)


def _days_in(cell: Span) -> Sequence[Span]:
    days: list[Span] = []
    for line in cell.text_lines if _are_whole_days(cell) else ():
        days += [Excerpt(day, [cell]) for day in days_listed(line.text)] or [line]
    return days or [cell]


def _joined(region: Region, place: int) -> Region:
    records = []
    for record in region.records:
        month, day = record.cells[place - 1 : place + 1]
        whole = Excerpt(in_month(day.text, month.text), [day]) if month.text and is_bare_day(day.text) else day
        records.append(record._replace(cells=[*record.cells[:place], whole, *record.cells[place + 1 :]]))
    return replace(region, records=records)


def _repeated(region: Region, place: int) -> Region:
    records = [
        record._replace(cells=[*record.cells[:place], line, *record.cells[place + 1 :]])
        for record in region.records
        for line in _days_in(record.cells[place])
    ]
    return replace(region, records=records)
