"""Cells that carry their own labels, as those of a table that folds up on telephones do.

`<td><b>Price:</b> 4.50` and `<td data-label="Price">4.50` both give "4.50", under the header "Price" if the column has
no other. A label with nothing after it is no value.
"""

from collections.abc import Sequence

from loader.annotate.headers import read_header
from loader.annotate.index import Index
from loader.annotate.labels.in_markup import MAX_LABEL
from loader.page.span import Excerpt, Span
from loader.page.tables.table import Row, TableCell
from loader.regions.region import Field, Record
from loader.text import COLONS, has_digit, words

_SAMPLE = 5
_AFTER_LABEL = " :：\n"


def share_labels(one: Row, other: Row, index: Index) -> bool:
    """Whether two rows are records that have the same labels in most of their cells."""
    pairs = [pair for pair in dict.fromkeys(zip(one.cells, other.cells, strict=True)) if pair[0].text or pair[1].text]
    labels = [_written_label(pair, index) or _stated_label(pair) for pair in pairs]
    return _are_headers(labels, pairs)


def without_labels(fields: list[Field], records: list[Record], index: Index) -> tuple[list[Field], list[Record]]:
    """The records less the labels that only repeat a header, or that become the headers."""
    samples = [[record.cells[place] for record in records[:_SAMPLE]] for place in range(len(fields))]
    written = [_written_label(sample, index) for sample in samples]
    if not any(field.header for field in fields):
        labels = [label or _stated_label(sample) for label, sample in zip(written, samples, strict=True)]
        if len(records) > 1 and _are_headers(labels, samples):
            fields = [_headed(field, label, records) for field, label in zip(fields, labels, strict=True)]
    is_usual = any(written) and _are_headers(written, samples)
    echoes = {
        place: label
        for place, label in enumerate(written)
        if label and _echoes(label, fields[place], samples[place], index, is_usual)
    }
    if not echoes:
        return fields, records
    bare = []
    for record in records:
        cells = [_less(echoes[place], cell) if place in echoes else cell for place, cell in enumerate(record.cells)]
        bare.append(record._replace(cells=cells))
    return fields, bare


def _written_label(cells: Sequence[Span], index: Index) -> str:
    """The one that all the cells open with, if they have text."""
    filled = [cell for cell in cells if cell.text]
    if len({cell.text[:2] for cell in filled}) != 1:
        return ""  # as for nearly every column
    labels = {_opening_label(cell, index) for cell in filled}
    return labels.pop() if len(labels) == 1 else ""


def _opening_label(cell: Span, index: Index) -> str:
    """The words before a colon, or in an element of their own."""
    label, colon, rest = cell.text.partition("\n")[0].replace("：", ":").partition(":")
    if not colon or rest.startswith("//") or has_digit(label):
        label = _marked_up_label(cell, index)
    return label.strip() if len(label) <= MAX_LABEL and any(map(str.isalpha, label)) else ""


def _marked_up_label(cell: Span, index: Index) -> str:
    if not isinstance(cell, TableCell) or not cell.has_markup or not cell.lines:
        return ""
    run = cell.lines[0].worded[0]
    label = " ".join(run.text.split())
    if run.style.link is not None or not cell.text.startswith(label):
        return ""
    return label if label != cell.text or index.is_label(label) else ""


def _stated_label(cells: Sequence[Span]) -> str:
    labels = {cell.stated_label if isinstance(cell, TableCell) else "" for cell in cells}
    return labels.pop() if len(labels) == 1 else ""


def _are_headers(labels: Sequence[str], columns: Sequence[Sequence[Span]]) -> bool:
    """Cards side by side have one label in all columns, and a label that fills its cell is that of the next."""
    used = [(label, cells) for label, cells in zip(labels, columns, strict=True) if any(cell.text for cell in cells)]
    given = [label for label, _ in used if label]
    valued = [label for label, cells in used if label and any(_less(label, cell).text for cell in cells)]
    return len(valued) > 1 and 2 * len(given) >= len(used) and len(set(given)) == len(given)


def _headed(field: Field, label: str, records: Sequence[Record]) -> Field:
    """Where a row lacks a cell, the others move over, and then the label is not the whole column's."""
    for record in records:
        cell = record.cells[field.number]
        if cell.text and not cell.text.startswith(label) and _stated_label([cell]) != label:
            return field
    return field._replace(header=(label,)) if label else field


def _echoes(label: str, field: Field, sample: Sequence[Span], index: Index, is_usual: bool) -> bool:
    """ "Due date:" says no more than the header "Due". "Tel:" says more than "Contact", and "Price (EUR):" too.

    Where labels are usual in the table, any part of the header is one.
    """
    if not field.header:
        return False
    if words(label) == words(field.header[-1]) or (is_usual and set(words(label)) <= set(words(field.label))):
        return True
    header = read_header(field.header, index)
    is_synonym = any(hit.item == said.key for hit in index.terms.whole(label) for said in header.said)
    # Without a colon, the word may be a part of each name, as in "<b>Hostel</b> Sol" under "Hotel".
    has_colons = all(cell.text[len(label) :].lstrip().startswith(COLONS) for cell in sample if cell.text)
    return header.exact and is_synonym and has_colons


def _less(label: str, cell: Span) -> Span:
    if not cell.text.startswith(label):
        return cell
    return Excerpt(cell.text[len(label) :].lstrip(_AFTER_LABEL), [cell])
