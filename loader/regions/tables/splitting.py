"""Split the columns of a table whose cells hold several values.

Under a header that names one concept, only what plainly belongs to a concept with no column is drawn out. Any other
column of mixed cells is broken up, and its parts are lined up as those of cards are.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from loader import weights
from loader.annotate.annotations import Annotation, annotate, annotate_value
from loader.annotate.headers import HeaderMeaning, read_header
from loader.annotate.index import Index
from loader.annotate.labels.in_markup import Labelled, leading_label
from loader.annotate.labels.in_text import EDGES
from loader.annotate.segments import Segment, segments_of
from loader.page.span import BLANK, Excerpt, Span
from loader.regions.alignment import align
from loader.regions.region import Field, Region
from loader.regions.two_part import parted
from loader.text import has_colon, has_digit
from loader.values import is_blank

Columns = tuple[list[Field], list[list[Span]]]

_PROBED = 8
_MOST_ALONE = 3
_LONGEST = 10_000  # a longer cell is an article, not a few values
_ONE_PIECE = re.compile(r"(?:[^\W\d]|[ '])+|[\d.,]+%?").fullmatch  # plain words, or one figure
_SEPARATED = re.compile(r"[-–—|·•/;；,，.]").search


class _Headed(NamedTuple):
    """A column whose header names one concept."""

    own: set[str]  # the keys of its header's terms
    served: set[str]  # those and all that have a column
    is_worded: bool  # it holds names or links, so that a date in it is never its own value


def split_columns(region: Region, index: Index) -> list[Region]:
    """Other views of the region: with every column split that holds more than one concept, then with each alone."""
    headers = [read_header(field.header, index) for field in region.fields]
    served = {said.key for header in headers if header.exact for said in header.said}
    splits = {}
    for place, (field, header) in enumerate(zip(region.fields, headers, strict=True)):
        if field.role != "measure" and (field.role != "axis" or header.said):
            cells = [record.cells[place] for record in region.records]
            if split := _split(field, header, cells, served, index):
                splits[place] = split
    alone = [{place: split} for place, split in splits.items()] if 1 < len(splits) <= _MOST_ALONE else []
    return [_with_splits(region, some) for some in (splits, *alone) if some]


def _with_splits(region: Region, splits: Mapping[int, Columns]) -> Region:
    fields: list[Field] = []
    rows: list[list[Span]] = [[] for _ in region.records]
    for place, field in enumerate(region.fields):
        parts, cells_by_row = splits.get(place) or ([field], [[record.cells[place]] for record in region.records])
        fields += (part._replace(number=field.number) for part in parts)
        for row, more in zip(rows, cells_by_row, strict=True):
            row += more
    records = [record._replace(cells=row) for record, row in zip(region.records, rows, strict=True)]
    return replace(region, fields=fields, records=records)


def _split(
    field: Field, header: HeaderMeaning, cells: Sequence[Span], served: set[str], index: Index
) -> Columns | None:
    if ranges := parted(field, cells, index):
        return ranges
    whole = "\0".join([cell.text for cell in cells])  # most columns have no break and no colon, and one search shows it
    has_lines = "\n" in whole or ": " in whole
    lined = [cell for cell in cells if "\n" in cell.text or ": " in cell.text] if has_lines else []
    if any(len(cell.text) > _LONGEST for cell in lined):
        return None
    spread = [cell for cell in cells[:: max(1, len(cells) // weights.SAMPLE)] if cell.text and not is_blank(cell.text)]
    probe = lined[:_PROBED] + [cell for cell in spread[:_PROBED] if not cell.text.isalnum()]
    if not header.said or header.listed:
        is_mixed = not header.derived and _is_mixed(probe, header, index)
        return _break_up(field, header, cells, index) if is_mixed else None

    # A few cells of a column of words may have a figure too, as "100 JPY" has.
    if has_digit(whole) and 2 * sum(not has_digit(cell.text) for cell in spread) > len(spread):
        probe += [cell for cell in cells if has_digit(cell.text)][:_PROBED]
    own = {said.key for said in header.said}
    column = _Headed(own, own | served, all(map(index.is_of_words, own)))
    suspects = (cell for cell in dict.fromkeys(probe) if _may_hold_more(cell.text, column, index))
    holds_more = any(_foreign(cell, column, index)[1] for cell in suspects)
    return _draw_out(field, cells, column, index) if holds_more else None


def _may_hold_more(text: str, column: _Headed, index: Index) -> bool:
    """A quick test, which `_foreign` would only bear out."""
    if "\n" in text or has_colon(text) or index.markers.inside(text):
        return True
    others = [recognizer for recognizer in index.telling if recognizer.meaning.iri not in column.served]
    if not others or (text.isalnum() and text.isascii()):
        return False
    return _SEPARATED(text) is not None or any(one.find(text) or (index.values and one.patterns) for one in others)


def _draw_out(field: Field, cells: Sequence[Span], column: _Headed, index: Index) -> Columns:
    split = [_foreign(cell, column, index) for cell in cells]
    fields, rows = align([values for _, values in split], index)
    rests = [Excerpt(text, [cell]) if values else cell for cell, (text, values) in zip(cells, split, strict=True)]
    return [field, *fields], [[rest, *row] for rest, row in zip(rests, rows, strict=True)]


def _foreign(cell: Span, column: _Headed, index: Index) -> tuple[str, list[Annotation]]:
    """A cell's own text, and the values in it that plainly belong to a concept with no column."""
    kept: list[str] = []
    values: list[Annotation] = []
    marked_up = {line.text: leading_label(line, index) for line in cell.text_lines[1:]} if "\n" in cell.text else {}
    for number, text in enumerate(cell.text.split("\n")):
        lead = marked_up.get(text) if number and not has_colon(text) else None
        if lead and _labels_another(lead[0], column, index):
            values.append(Annotation(lead[1], -1, lead[0]))
            continue
        segments = segments_of(text, index)
        foreign = [segment for segment in segments if _is_foreign(segment, segments, number, column, index)]
        kept.append(_without(text, foreign))
        line = cell.narrowed(text) if foreign else cell
        for one in foreign:
            span = line.narrowed(one.text, one.start)
            values.append(Annotation(span, -1, one.label, one.concept, True, len(segments) == 1, one.closing, line))
    rest = "\n".join(filter(None, kept))
    # A cell that is only a value of another concept contradicts its header; that is reported, not mended.
    may_be_emptied = any(value.label or (column.is_worded and value.is_roleless) for value in values)
    return (rest, values) if rest or may_be_emptied else (cell.text, [])


def _labels_another(label: str, column: _Headed, index: Index) -> bool:
    header = read_header((label,), index)
    return header.exact and column.served.isdisjoint(said.key for said in header.said)


def _is_foreign(segment: Segment, line: Sequence[Segment], number: int, column: _Headed, index: Index) -> bool:
    concept = segment.concept
    if segment.is_count:
        return False
    if segment.label:
        return _labels_another(segment.label, column, index) and bool(number or segment.start)
    if concept is None or concept.meaning.iri in column.served or (concept.is_link and not segment.sure):
        return False
    if concept.roleless and segment.sure:
        has_dated_header = any(recognizer.meaning.iri in column.own for recognizer in index.dates + index.times)
        is_other_half = has_dated_header and concept in index.dates + index.times
        if is_other_half or (column.is_worded and concept in index.required):
            return True
    if len(line) == 1:
        return number > 0 or (concept.naming and any(link.meaning.iri in column.own for link in index.links))
    beside_known = all(other is segment or (other.concept and other.concept.values) for other in line)
    is_distinct = not concept.roleless and (concept.is_code or not segment.text.isalnum())
    is_name_beside_date = concept.naming and any(other.has_format("Date") for other in line)
    return is_name_beside_date or (segment.sure and (beside_known or is_distinct))


def _without(line: str, segments: Sequence[Segment]) -> str:
    """What a separator parted stays parted."""
    bounds = [0, *(at for segment in segments for at in (segment.start, segment.end)), len(line)]
    text = line[: bounds[1]]
    for start, end in zip(bounds[2::2], bounds[3::2], strict=True):
        if rest := line[start:end].lstrip(EDGES + ")"):
            bare = text.rstrip(EDGES + "(")
            joint = ", " if text[len(bare) :].strip() in (",", ";") else " "
            text = f"{bare}{joint}{rest}" if bare else rest
    ends_with_own_text = not segments or line[bounds[-2] :].strip(EDGES + ")")
    return (text if ends_with_own_text else text.rstrip(EDGES + "(")).strip()


def _is_mixed(probe: Sequence[Span], header: HeaderMeaning, index: Index) -> bool:
    """Most cells are made of values. A remark that happens to mention one is not."""
    if header.listed:
        return True
    plain = 0
    for cell in probe:
        plain += not _is_made_of_values(cell, index)
        if plain > (1 - weights.LEAST_SHARE) * len(probe):
            return False
    return bool(probe)


def _is_made_of_values(cell: Span, index: Index) -> bool:
    if _ONE_PIECE(cell.text) and not index.markers.inside(cell.text):
        return False
    lines = cell.text.split("\n")
    segments = [segment for line in lines for segment in segments_of(line, index)]
    if any(index.is_label(segment.label) for segment in segments if segment.label):
        return True
    for segment in segments if len(segments) > 1 else ():
        concept = segment.concept
        is_incidental = concept is not None and (concept.roleless or segment.text.isdigit())
        if concept and (segment.text in lines or not is_incidental or concept in index.required):
            return True
    return False


def _break_up(field: Field, header: HeaderMeaning, cells: Sequence[Span], index: Index) -> Columns:
    named = list({said.place: said for said in header.said}.values()) if header.listed else []
    rows = [_values_in(cell, len(named), index) for cell in cells]
    if named and all(len(row) <= 1 for row in rows):
        return [field], [[cell] for cell in cells]
    fields, aligned = align(rows, index)
    if named:
        # What shows no concept takes the header's terms that are left, in their order.
        shown = {value.concept.meaning.iri for row in rows for value in row if value.concept}
        shown |= {said.key for part in fields for said in read_header(part.header, index).said}
        places = {said.place for said in header.said if said.key in shown}
        left = [said for said in named if said.place not in places]
        plain = [
            at
            for at, part in enumerate(fields)
            if not part.header and not any(index.shown(row[at].text) for row in aligned if row[at] is not BLANK)
        ]
        for at, said in zip(plain, left, strict=False):
            fields[at] = fields[at]._replace(header=(said.phrase,))
    return fields, aligned


def _values_in(cell: Span, wanted: int, index: Index) -> list[Annotation]:
    """Under "City / Region", a cell of one line is parted as its header is."""
    lines = cell.text_lines
    values = annotate(lines, index) if "\n".join(line.text for line in lines) == cell.text else []
    texts = [] if values else cell.text.split("\n")
    segments = segments_of(cell.text, index) if wanted > 1 else ()
    if len(values or texts) == 1 and len(segments) == 1 and not segments[0].has_format("Date"):
        for separator in (" / ", " - ", " – ", "/", ", ", " (") if not (values and values[0].label) else ():
            if len(parts := cell.text.removesuffix(")" * (separator == " (")).split(separator)) == wanted:
                values, texts = [], parts
                break
    for text in filter(None, map(str.strip, texts)):
        values += annotate_value(Labelled(cell.narrowed(text), None, -1), index)
    return values
