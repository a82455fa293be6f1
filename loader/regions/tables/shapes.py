"""The ways in which a table could be read. Where its shape is in doubt there are several, and the matcher picks."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from loader.annotate.index import Index
from loader.page.outline import Title
from loader.page.span import Span
from loader.page.tables.kinds import TableKind
from loader.page.tables.table import Row, Table, TableCell
from loader.regions.region import Field, Record, Region
from loader.regions.tables.blocks import in_blocks, stacked, unfold
from loader.regions.tables.cell_labels import share_labels, without_labels
from loader.regions.tables.cross import unpivot
from loader.regions.tables.details import with_details
from loader.regions.tables.grain import runs_along, runs_down
from loader.regions.tables.groups import fill_down
from loader.regions.tables.headers import Header, fields_of, find_header, is_marked
from loader.regions.tables.mending import mend
from loader.regions.tables.rows import Test, is_banner, sort_rows
from loader.regions.tables.run_ons import join_run_ons
from loader.regions.tables.signs import join_signs
from loader.regions.tables.strays import is_ruler
from loader.regions.tables.totals import is_total_label
from loader.text import COLONS

Titles = Callable[[], Sequence[Title]]

_SIDE_ROWS = 40
_LABELLED_ROWS = 6
_GUIDED_ROWS = 50  # searched for a header that a user named


@dataclass
class Reading:
    """One way to read a whole table: a region for each run of rows under one header."""

    regions: list[Region]
    header: Sequence[Row] = ()


class Guide(NamedTuple):
    """What a user has said of a table's rows."""

    is_header: Test | None = None  # with this, the header is the first row that passes, and else there is none
    is_record: Test | None = None  # those that pass are records, whatever they look like


def guided(table: Table, guide: Guide, terms: Index, titles: Titles) -> list[Reading]:
    """Its rows as records, even if it passes for layout or a form."""
    rows = table.shown
    if not rows:
        return []
    headers: list[Header | None] = []
    if guide.is_header:
        passing = (at for at, row in enumerate(rows[:_GUIDED_ROWS]) if guide.is_header(row.texts))
        headers.append(next((Header(at, at + 1) for at in passing), None))
    else:
        header = _header_of(rows, terms)
        headers = [header]
        if header and header.doubtful:
            headers = [header, None] if header.likely else [None, header]
    return [one for header in headers for one in _by_rows(table, header, terms, titles, is_record=guide.is_record)]


def readings(
    table: Table, kind: TableKind, terms: Index, titles: Titles, borrow: Callable[[], Sequence[Row]]
) -> list[Reading]:
    """Likeliest first. A table of labels and single values has none: it is read with the page's other lines."""
    rows = table.shown
    if kind in ("form", "empty"):
        return []
    header = _header_of(rows, terms)
    if _labels_replace_header(rows, header, terms):
        return _by_rows(table, None, terms, titles)
    if kind != "data" and header and not _vouched_for(rows[header.stop - 1], terms):
        header = None
    side = _headed_down_the_side(rows, header, terms)
    found: list[Reading] = []
    if not side:
        if header:
            found += _by_rows(table, header, terms, titles)
        if not header or header.doubtful:
            borrowed = () if header and header.likely else borrow()
            plain = _by_rows(table, None, terms, titles, borrowed) if borrowed else []
            plain += _by_rows(table, None, terms, titles) if kind == "data" else []
            blocks = in_blocks(plain[-1].regions[0]) if plain and not borrowed and len(plain[-1].regions) == 1 else None
            plain += [Reading([blocks])] if blocks else []
            for reading in plain:
                reading.regions[0].first_stands_out = bool(header and header.likely)
            found = found + plain if header and header.likely else plain + found
    if kind != "data":
        return found
    if side or header is None:
        region = _by_columns(table, terms, titles, header)
        return [Reading([region]), *found] if region else found
    return found + _against_the_header(table, header, terms, titles)


def _header_of(rows: Sequence[Row], terms: Index) -> Header | None:
    """A spreadsheet's letters stand over its own header."""
    is_lettered = len(rows) > 2 and rows[0].filled[0].text == "A" and is_ruler(rows[0], rows[1])
    header = find_header(rows[1:], terms) if is_lettered else None
    if header and not header.doubtful:
        return header._replace(start=header.start + 1, stop=header.stop + 1)
    return find_header(rows, terms)


def _against_the_header(table: Table, header: Header, terms: Index, titles: Titles) -> list[Reading]:
    """Its columns as records, unless a term down its side is only a record's name, as a song may be called "Time"."""
    rows = table.shown
    top, body = rows[header.stop - 1], rows[header.stop :]
    if _is_declared(top, rows[-1], terms) and not runs_along(body):
        return []
    region = _by_columns(table, terms, titles, header)
    return [Reading([region])] if region and not (is_marked(top) and runs_down(body)) else []


def _is_declared(header: Row, last: Row, terms: Index) -> bool:
    """Whether the markup says that the headers run along the top only, and a term bears that out."""
    is_top_only = header.group == "thead" and not any(cell.header for cell in last.filled)
    return is_top_only and terms.is_label(header.filled[0].text) and not terms.is_label(last.filled[0].text)


def _labels_replace_header(rows: Sequence[Row], header: Header | None, terms: Index) -> bool:
    """Whether its cells carry their own labels from the first full row on, so that this row is a record."""
    full = [row for row in rows[:_LABELLED_ROWS] if len(row.filled) > 1]
    if len(full) < 2 or (header and is_marked(rows[header.start])):
        return False
    return share_labels(full[0], full[1], terms)


def _vouched_for(row: Row, terms: Index) -> bool:
    """What looks like layout or a menu is data all the same under a row of terms."""
    termed = [cell for cell in row.filled if terms.is_term(cell.text) and not cell.nests]
    return len(termed) > 1 or (
        len(termed) == len(row.filled) and not termed[0].linked and terms.is_label(termed[0].text)
    )


def _by_rows(
    table: Table,
    header: Header | None,
    terms: Index,
    titles: Titles,
    borrowed: Sequence[Row] = (),
    is_record: Test | None = None,
) -> list[Reading]:
    body = sort_rows(table, header, terms, borrowed, is_record)

    def all_titles() -> list[Title]:
        return [*body.titles, *titles()]

    regions: list[Region] = []
    for block in body.blocks:
        fields, records = mend(*without_labels(fields_of(block.header, table.width), block.records, terms))
        if not is_record:
            records = join_run_ons(fields, records, block.openers, terms, body.skipped)
        records = fill_down(fields, records, block.openers, terms)
        fields, records = unfold(block.header, *with_details(fields, records, body.details, table.width))
        region = Region(table.label, "rows", fields, records, all_titles, () if regions else body.skipped)
        regions.append(replace(region, doubtful=bool(header and header.doubtful and not regions)))
    crossed = [
        unpivot(region, block.header, terms) or region for region, block in zip(regions, body.blocks, strict=True)
    ]
    last_header = body.blocks[-1].header
    if len(regions) == 1 and (joined := stacked(regions[0], last_header, table)):
        return [Reading([joined], last_header)]
    return [Reading(regions, last_header)] + ([Reading(crossed, last_header)] if crossed != regions else [])


def _headed_down_the_side(rows: Sequence[Row], header: Header | None, terms: Index) -> bool:
    """Whether there are more labels down the first column, or every other one, than along the top."""
    top = rows[header.stop - 1].filled if header else []
    below = [row for row in rows[header.stop if header else 0 :][:_SIDE_ROWS] if len(row.filled) > 1]
    repeats = {cell.text for cell in top}
    found = [
        cell
        for row in below
        for cell in row.filled[::2]
        if cell.text not in repeats and _is_side_label(cell.text, terms)
    ]
    # A label stands once; a term that recurs down a column is a value there.
    counts = Counter(cell.text for cell in found)
    labels = [cell for cell in found if counts[cell.text] == 1 or len(counts) > 2]
    columns = {cell.column for cell in labels}
    along = sum(terms.is_term(cell.text) for cell in top[1:] if cell.column not in columns)
    if top and any(top[0].text == row.filled[0].text and not _same_texts(row, top) for row in below):
        return terms.is_label(top[0].text) and not along
    if top and not along and _has_reworded_labels(top, below, terms):
        return True
    if len(labels) <= along:
        return False
    unmarked = header is not None and not all(cell.header for cell in top)
    return unmarked or 2 * len(labels) >= len(below) or (len(labels) > 1 and len(below) < _SIDE_ROWS // 2)


def _has_reworded_labels(top: Sequence[TableCell], below: Sequence[Row], terms: Index) -> bool:
    """Under "Product | Deck Rope", the rows "Price today" and "Stock level" each name another attribute."""
    if terms.broad or all(cell.header for cell in top):  # under a broad ontology, any name has a term in it
        return False
    side = [row.filled[0].text for row in below]
    concepts = {terms.contained(text)[0].item for text in side if terms.is_property(text) and terms.contained(text)}
    is_marked_pair = top[0].header and len(top) == 2
    return terms.is_term(top[0].text) and len(concepts) >= max(1 if is_marked_pair else 2, len(side) / 2)


def _same_texts(row: Row, cells: Sequence[TableCell]) -> bool:
    return [cell.text for cell in row.filled] == [cell.text for cell in cells]


def _is_side_label(text: str, terms: Index) -> bool:
    """A figure is no label here, even if it is a term: a column of ranks or years has many."""
    return (text.endswith(COLONS) or (not text.isdigit() and terms.is_label(text))) and not is_total_label(text)


def _by_columns(table: Table, terms: Index, titles: Titles, header: Header | None) -> Region | None:
    """Each column is a record."""
    rows = [row for row in table.shown[: 5 * _SIDE_ROWS] if not is_banner(row, table.width)]
    if table.width < 3 or len(rows) < 2 or len(table.shown) > 5 * _SIDE_ROWS:
        return None
    first = next(column for column in range(table.width) if any(row.cells[column].text for row in rows))
    side = [row.cells[first] for row in rows if row.cells[first].text]
    second = [row.cells[first + 1] for row in rows] if first + 1 < table.width else []
    start = first + 1 + (len(set(side)) < len(side) or all(cell.header for cell in second))
    labels = [
        tuple(dict.fromkeys(cell.text.replace("\n", " ") for cell in row.cells[first:start] if cell.text))
        for row in rows
    ]
    termed = [any(terms.is_term(" ".join(order)) for order in (levels, levels[::-1])) for levels in labels]
    along = sum(terms.is_term(cell.text) for cell in dict.fromkeys(rows[0].cells[start:]))
    marked = header is None and all(cell.header for cell in side)
    if not marked and (sum(termed[1:]) <= along or (2 * sum(termed) < len(side) and sum(termed) < 2)):
        return None
    columns = [
        column
        for column in range(start, table.width)
        if any(row.cells[column].text and row.cells[column] is not row.cells[column - 1] for row in rows)
    ]
    paired = any(_is_side_label(row.cells[column].text, terms) for row in rows for column in columns[1::2])
    # Rows of a label and one wide value are of one record, whatever small table stands among them.
    wide = [row.cells[start] is row.cells[-1] for row, is_termed in zip(rows, termed, strict=True) if is_termed]
    is_one_record = rows[0].cells[start] is rows[0].cells[-1] and 2 * sum(wide) > len(wide)
    if len(columns) < 2 or paired or is_one_record:
        return None
    fields = [Field(row.index, levels) for row, levels in zip(rows, labels, strict=True)]
    joined = _with_signs(rows, columns)
    kept = [cells for cells in joined if not is_total_label(cells[0].text)]
    records = [Record(table.label, None, cells) for cells in kept]
    banners = [row for row in table.shown if row.index < rows[0].index]
    own = [Title(row.filled[0].text.replace("\n", " "), "caption", row=row.index) for row in reversed(banners)]
    skipped = ["header"] * (start - first) + ["total"] * (len(joined) - len(kept))
    return Region(table.label, "columns", fields, records, lambda: [*own, *titles()], skipped)


def _with_signs(rows: Sequence[Row], columns: Sequence[int]) -> list[list[Span]]:
    """The cells of each column, with any columns of signs joined to it."""
    top = rows[0].cells
    fields = [Field(place, (top[column].text,) if top[column].text else ()) for place, column in enumerate(columns)]
    heads, below = join_signs(fields, [Record("", None, [row.cells[at] for at in columns]) for row in rows[1:]])
    return [[top[columns[head.number]], *(row.cells[place] for row in below)] for place, head in enumerate(heads)]
