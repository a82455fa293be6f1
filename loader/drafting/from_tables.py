"""Which tables hold records, and which way they run, told with no model of their domain."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from loader.drafting.from_regions import ListingMaker
from loader.drafting.listing import Column, Listing, face_of
from loader.page.span import Span
from loader.page.tables.table import Table, TableCell
from loader.regions.links import with_links
from loader.regions.region import Field, Region
from loader.regions.tables.shapes import Reading
from loader.regions.tables.splitting import split_columns
from loader.text import COLONS, words

_SHORT = 60
_MOST_LABELS = 60
_LEAST_YEARS = 3
_MIXED = 0.8  # a line of cells is of one type if more than this share of them are


def table_listings(table: Table, maker: ListingMaker, headers: set[str]) -> list[Listing]:
    """`headers` are those of the page's earlier tables, and gain this one's."""
    readings = [one for one in maker.tables.layouts(table) if not _has_wordy_side(one.regions[0])]
    if not readings or not (maker.page.kind(table) == "data" or readings[0].header):
        return []
    reading = next((one for one in readings[:2] if _is_headed(one, maker, headers)), readings[0])
    headers.update(field.label for region in reading.regions for field in region.fields if field.header)
    found = [_listing(region, maker) for region in reading.regions if region.records]
    found = [one for one in found if _has_records(one)]
    if len(found) == 1 and found[0].shape == "rows":
        other = _by_years(found[0], readings, maker) or _turned(found[0], table, maker)
        return [replace(other, fallback=found[0])] if other else found
    return found


def is_pairs(table: Table, maker: ListingMaker) -> bool:
    """Whether a table is labels beside single values, and so tells of one thing."""
    rows = [row.filled for row in table.shown[: _MOST_LABELS + 1] if len(row.filled) > 1]
    if maker.page.kind(table) not in ("data", "layout") or not 1 < len(rows) <= _MOST_LABELS:
        return False
    if all(map(_is_marked_pairs, rows)) and any(len(row) > 2 for row in rows):
        return True
    if any(len(row) != 2 for row in rows) or all(cell.header for cell in rows[0]):
        return False
    labels = [row[0] for row in rows]
    if len({cell.text for cell in labels}) < len(labels) or not all(map(_may_label, labels)):
        return False
    if 2 * sum(cell.text.endswith(COLONS) for cell in labels) > len(labels):
        return True
    terms = [sum(maker.stock.index.is_label(row[side].text) for row in rows) for side in (0, 1)]
    if maker.stock.index.is_label(rows[0][1].text) and terms[0] < 2:
        return False
    values = [row[1].text for row in rows[0 if labels[-1].bold else 1 :]]
    return (
        terms[0] > 1
        or _sameness([values]) <= _MIXED
        or (all(cell.header for cell in labels) and "text" in map(face_of, values))
    )


def _is_marked_pairs(row: Sequence[TableCell]) -> bool:
    """Label, value, label, value."""
    marks = [cell.header or cell.text.endswith(COLONS) for cell in row]
    return marks == [True, False] * (len(row) // 2)


def _has_wordy_side(region: Region) -> bool:
    """Descriptions down the first column are no headers, though each has a term among its words."""
    wordy = sum(len(field.label.split()) > 6 for field in region.fields)
    return region.shape == "columns" and 2 * wordy >= len(region.fields)


def _is_headed(reading: Reading, maker: ListingMaker, headers: set[str]) -> bool:
    """A first row that nothing marks is a header where it has known terms, or lacks the form of the cells below."""
    region, stock = reading.regions[0], maker.stock
    labels = [field.label for field in region.fields]
    if not region.doubtful or not region.records:
        return bool(reading.header) or region.shape == "columns"
    if len(set(labels)) < 2 or any(len(words(label)) > 4 or stock.shown_by([label]) for label in labels):
        return False
    columns = ([record.cells[place].text for record in region.records[:20]] for place in range(len(labels)))
    shown = any(label and stock.shown_by(texts) for label, texts in zip(labels, columns, strict=True))
    return shown or any(map(stock.index.is_label, labels)) or 2 * len(headers.intersection(labels)) >= len(labels)


def is_navigation(table: Table) -> bool:
    """A box of links under a few labels."""
    cells = [row.filled[-1] for row in table.shown[:20] if 0 < len(row.filled) <= 2]
    lists = sum(
        len(links := cell.links) > 2 and 3 * sum(len(one.text) for one in links) > 2 * len(cell.text) for cell in cells
    )
    return 2 * lists >= len(table.shown[:20]) > 0


def _may_label(cell: Span) -> bool:
    return len(cell.text) <= _SHORT and "\n" not in cell.text and face_of(cell.text) == "text"


def _listing(region: Region, maker: ListingMaker) -> Listing:
    if region.shape == "rows" and not any(field.header for field in region.fields):
        region = next(iter(split_columns(region, maker.stock.index)), region)
    return maker.listing(with_links(region, maker.index))


def _has_records(listing: Listing) -> bool:
    """Not a box of prose, a breadcrumb or a calendar."""
    columns = [column for column in listing.columns if column.filled]
    figures = any(column.face != "text" or column.shown for column in columns)
    texts = [text for column in columns for text in column.filled[:20]]
    brief = 4 * sum(len(text) <= _SHORT and "\n" not in text for text in texts) >= 3 * len(texts)
    if not columns or _is_calendar(columns):
        return False
    if len(columns) == 1:
        return listing.headed and listing.size > 2 and brief
    if listing.headed:
        return figures or brief or listing.size > 2
    return (figures and listing.size > 1) or (brief and listing.size > 3)


def _is_calendar(columns: Sequence[Column]) -> bool:
    days = [text for row in zip(*(column.texts[:7] for column in columns), strict=True) for text in row if text]
    return len(columns) == 7 and " ".join(map(str, range(1, 29))) in " ".join(days)


def _by_years(wide: Listing, readings: Sequence[Reading], maker: ListingMaker) -> Listing | None:
    """Years over columns are values of one attribute, where something says what the figures under them are."""
    region = next(
        (one.regions[0] for one in readings if len(one.regions) == 1 and one.regions[0].shape == "cross"), None
    )
    if region is None or not region.records:
        return None
    listing = maker.listing(region)
    years = [column for column in listing.columns if column.role == "axis" and column.shown == "year"]
    unnamed = [column for column in listing.columns if column.role == "measure"]
    if len(years) != 1 or len(years[0].distinct) < _LEAST_YEARS:
        return None
    return None if unnamed and not (unnamed[0].face == "number" and (wide.titles[0] or wide.page_title)) else listing


def _turned(listing: Listing, table: Table, maker: ListingMaker) -> Listing | None:
    """A comparison has its things along the top. Its `<th>` run down the side alone, or only its rows keep a type."""
    side, *rest = listing.columns
    if len(rest) < 2 or listing.size > _MOST_LABELS or not all(column.label for column in rest):
        return None
    if side.face != "text" or len(side.distinct) < listing.size or any(column.called for column in rest):
        return None
    rows = list(zip(*(column.texts for column in rest), strict=True))
    full = [row.filled for row in table.shown if len(row.filled) > 1]
    marked = len(full) > 2 and all(row[0].header and not row[-1].header for row in full)
    by_type = listing.size > 2 and _sameness(column.texts for column in rest) <= _MIXED and _sameness(rows) >= 0.95
    # Holes or rounds numbered along the top are records; as terms, bare numbers would be met in any table.
    numbered = listing.size < len(rest) and sum(one.label.isdigit() and len(one.label) < 4 for one in rest) > 2
    if not (marked or by_type or numbered):
        return None
    columns = [
        maker.column(Field(0, (label,) if label else ()), [Span(text) for text in texts])
        for label, texts in zip((side.label, *side.texts), ([one.label for one in rest], *rows), strict=True)
    ]
    return replace(listing, shape="columns", columns=tuple(columns), titles=(listing.titles[0],) * len(rest))


def _sameness(lines: Iterable[Sequence[str]]) -> float:
    """The share of cells that look like most of the others in their line."""
    counts = [Counter(face_of(text) for text in line if text) for line in lines]
    return sum(max(one.values(), default=0) for one in counts) / max(1, sum(one.total() for one in counts))
