"""Undo what is done to columns only for their looks."""

from loader.page.tables.table import TableCell
from loader.regions.region import Field, Record
from loader.regions.tables.signs import join_signs
from loader.regions.tables.trimming import trim
from loader.values import Kind, guess_kind


def mend(fields: list[Field], records: list[Record]) -> tuple[list[Field], list[Record]]:
    """Part the rows that are made with line breaks, trim the names, and join the columns that are one."""
    if not records:
        return fields, records
    if any("\n" in record.cells[0].text or "\n" in record.cells[-1].text for record in records):
        records = [row for record in records for row in _by_lines(record)]
    fields, records = join_signs(fields, trim(records))
    return [_unless_borrowed(field, place, fields, records) for place, field in enumerate(fields)], records


def _unless_borrowed(field: Field, place: int, fields: list[Field], records: list[Record]) -> Field:
    """A header that spans a column of values and one of links that all say "Select" is not that of the links."""
    is_shared = any(other.header == field.header for other in fields[place + 1 : place + 2])
    if not (is_shared and field.header and len(records) > 1 and records[0].cells[place].linked):
        return field
    return field._replace(header=()) if len({record.cells[place].text for record in records}) == 1 else field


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
