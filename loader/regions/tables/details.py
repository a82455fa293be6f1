"""A row of labelled details under a record is one more cell of that record.

    Deck Rope   24.50
    SKU: R-120 | Stock: 12

The cell's labels are then parted as those of any cell with several values are.
"""

from collections.abc import Container, Iterator, Mapping, Sequence

from loader.annotate.index import Index
from loader.annotate.labels.in_markup import leading_label
from loader.annotate.segments import segments_of
from loader.page.span import BLANK, Span, joined
from loader.page.tables.table import Row
from loader.regions.region import Field, Record
from loader.regions.tables.cell_labels import share_labels
from loader.text import has_colon

PART_OF_RECORD = "part of the record above"  # why a row is skipped

_LINES_SEARCHED = 4


def detail_rows(rows: Sequence[Row], index: Index, records: Container[Row]) -> dict[Row, Row]:
    """Each with the row of its record. `records` are those that a user has said to be records."""
    labelled = {row for row in rows if _may_be_details(row) and row not in records and any(_labels(row, index))}
    if len(labelled) < 2:
        return {}
    details: dict[Row, Row] = {}
    record = None
    for row in rows:
        if row not in labelled:
            record = None if _is_title(row) else row
        elif record is None or share_labels(row, record, index):
            return {}  # they are sections, as "City: Castillos" is, or records with a label in each cell
        else:
            details[row] = record
    full = [row for row in rows if row not in labelled and not _is_title(row)]
    described = set(details.values())
    # Sections of a record or two alternate with records as well, but none follows the last.
    closes = full[-1] in described or all(sum(map(len, _labels(row, index))) > 1 for row in details)
    return details if closes and len(described) >= max(2, len(full) / 2) else {}


def with_details(
    fields: list[Field], records: list[Record], details: Mapping[int | None, Sequence[Span]], width: int
) -> tuple[list[Field], list[Record]]:
    """`details` are by the row of their record. They are numbered as a column after the table's last."""
    if not details:
        return fields, records
    extended = []
    for record in records:
        cell = joined(details[record.row]) if record.row in details else BLANK
        extended.append(record._replace(cells=[*record.cells, cell]))
    return [*fields, Field(width)], extended


def _may_be_details(row: Row) -> bool:
    """A quick test: it has one text, or a colon in each."""
    first, last = row.own[0].text, row.own[-1].text
    if first and last and len(row.own) > 1 and ":" not in last and "：" not in last:
        return False  # as for nearly every row
    texts = [cell.text for cell in row.own if cell.text]
    return len(texts) == 1 or all(has_colon(text.rstrip(":：")) for text in texts)


def _is_title(row: Row) -> bool:
    return len(row.filled) == 1 and row.filled[0].width > 1


def _labels(row: Row, index: Index) -> Iterator[list[str]]:
    """For each line, the labels that are terms."""
    for cell in row.own:
        for line in () if cell.holds_records else cell.text_lines[:_LINES_SEARCHED]:
            labels = [segment.label for segment in segments_of(line.text, index) if segment.label]
            if not labels and (lead := leading_label(line, index)):
                labels = [lead[0]]
            yield list(filter(index.is_label, labels))
