"""Undo what is done to columns only for their looks."""

from collections.abc import Sequence

from loader.page.span import Excerpt, Span
from loader.page.tables.cell import TableCell
from loader.regions.region import Field, Record
from loader.values import Kind, guess_kind

_SIGNS = frozenset({"", "$", "€", "£", "¥", "R$", "US$", "%", ")", ")%", "%)", "("})


def mend(fields: list[Field], records: list[Record]) -> tuple[list[Field], list[Record]]:
    """Join the columns that are one under one header."""
    if not records:
        return fields, records
    if any("\n" in record.cells[0].text or "\n" in record.cells[-1].text for record in records):
        records = [row for record in records for row in _by_lines(record)]
    groups: list[list[Field]] = []
    for field in fields:
        if groups and field.header == groups[-1][-1].header and _belongs(field, groups[-1], records):
            groups[-1].append(field)
        else:
            groups.append([field])
    if len(groups) == len(fields):
        return fields, records

    def cell_of(group: Sequence[Field], record: Record) -> Span:
        cells = [cell for cell in dict.fromkeys(record.cells[field.number] for field in group) if cell.text]
        text = "".join(cell.text for cell in cells)
        if len(cells) == 1:
            return cells[0]
        return Excerpt(text, cells) if cells else record.cells[group[0].number]

    return [group[0] for group in groups], [
        one._replace(cells=[cell_of(group, one) for group in groups]) for one in records
    ]


def _by_lines(record: Record) -> list[Record]:
    """Rows made with line breaks: every cell has as many lines, and one has a figure on each."""
    if "\n" not in record.cells[0].text and "\n" not in record.cells[-1].text:
        return [record]
    lines = [cell.text.split("\n") for cell in record.cells]
    filled = [texts for texts in lines if texts != [""]]
    if len(filled) < 2 or len({len(texts) for texts in filled}) > 1:
        return [record]
    kinds = [{guess_kind(text) is Kind.STRING for text in texts} for texts in filled]
    if {False} not in kinds or any(len(kind) > 1 for kind in kinds):
        return [record]
    if any(line.badge for cell in record.cells if isinstance(cell, TableCell) for line in cell.lines):
        return [record]
    return [
        record._replace(
            cells=[
                cell.narrowed(texts[at]) if cell.text else cell for cell, texts in zip(record.cells, lines, strict=True)
            ]
        )
        for at in range(len(filled[0]))
    ]


def _belongs(field: Field, group: Sequence[Field], records: Sequence[Record]) -> bool:
    """A column that only widens its neighbour, or where one of the two has only signs, as financial tables do."""
    at = field.number
    if all(record.cells[at] is record.cells[at - 1] for record in records):
        return True

    def only_signs(number: int) -> bool:
        cells = (record.cells for record in records)
        return all(
            row[number].text in _SIGNS or (number + 1 < len(row) and row[number] is row[number + 1]) for row in cells
        )

    return bool(field.header) and (only_signs(at) or all(only_signs(other.number) for other in group))
