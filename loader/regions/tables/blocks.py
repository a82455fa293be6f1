"""Records that are not one to a row: blocks side by side, and records of several rows."""

from collections.abc import Sequence
from dataclasses import replace

from loader.page.outline import Title
from loader.page.tables.table import Row, Table
from loader.regions.region import Field, Record, Region
from loader.regions.tables.totals import is_total_label
from loader.text import words
from loader.values import guess_kind


def unfold(header: Sequence[Row], fields: list[Field], records: list[Record]) -> tuple[list[Field], list[Record]]:
    """Under a run of headers that repeats, each block gives records of its own. A header over a block titles it."""
    places = [place for place, field in enumerate(fields) if field.header]
    length = _period([_wording(fields[place].header[-1]) for place in places])
    if not length or header[-1].cells[fields[places[0]].number] is header[-1].cells[fields[places[length]].number]:
        return fields, records
    unfolded = []
    for run in _runs(places, length):
        over = tuple(Title(text, "section") for text in reversed(fields[run[0]].header[:-1]))
        for record in records:
            cells = [record.cells[place] for place in run]
            if any(cell.text for cell in cells) and not is_total_label(cells[0].text):
                unfolded.append(record._replace(cells=cells, titles=over + record.titles))
    return [fields[place]._replace(header=fields[place].header[-1:]) for place in places[:length]], unfolded


def in_blocks(region: Region) -> Region | None:
    """With no header to repeat, blocks show in where the digits are."""
    first = region.records[0].cells if region.records else ()
    places = [place for place, cell in enumerate(first) if cell.text]
    digits = [any(map(str.isdigit, first[place].text)) for place in places]
    length = _period(digits, least=1 if all("\n" in first[place].text for place in places) else 2)
    if not length:
        return None
    runs = _runs(places, length)
    blocks = (
        record._replace(cells=[record.cells[place] for place in run]) for record in region.records for run in runs
    )
    records = [record for record in blocks if any(cell.text for cell in record.cells)]
    return replace(region, fields=[region.fields[place] for place in runs[0]], records=records)


def stacked(region: Region, header: Sequence[Row], table: Table) -> Region | None:
    """Records that span rows just as their header does: each row of the header then labels one of theirs."""
    height = len(header)
    shape = [[(cell.column, cell.width) for cell in row.own] for row in header]
    rows = [table.rows[record.row or 0] for record in region.records]
    if height < 2 or not rows or len(rows) % height or (shape[0] == shape[1] and not _alternate(rows, height)):
        return None
    if any([(cell.column, cell.width) for cell in row.own] != shape[at % height] for at, row in enumerate(rows)):
        return None
    fields = [
        Field(cell.column or 0, (cell.text.replace("\n", " "),) if cell.text else ())
        for row in header
        for cell in row.own
    ]
    records = [
        region.records[at]._replace(cells=[cell for row in rows[at : at + height] for cell in row.own])
        for at in range(0, len(rows), height)
    ]
    return replace(region, fields=fields, records=records)


def _alternate(rows: Sequence[Row], height: int) -> bool:
    """Whether the types of the cells repeat with every record of so many rows, and not with every row."""
    kinds = [[guess_kind(cell.text) for cell in row.own] for row in rows[: 4 * height]]
    return len(kinds) > height and _period(kinds) == height


def _wording(header: str) -> tuple[object, ...]:
    """Some signs are words: "Case #" is another header than "Case"."""
    return (*words(header), *(sign for sign in "#%" if sign in header))


def _period(items: Sequence[object], least: int = 1) -> int | None:
    lengths = (length for length in range(least, len(items) // 2 + 1) if len(items) % length == 0)
    return next((length for length in lengths if list(items) == list(items[:length]) * (len(items) // length)), None)


def _runs(places: Sequence[int], length: int) -> list[Sequence[int]]:
    return [places[start : start + length] for start in range(0, len(places), length)]
