"""Part a field whose header names two things and whose cells are ranges: "Borrowed - Due" over "14 May - 13 June"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from loader import weights
from loader.annotate.headers import read_header
from loader.annotate.index import Index
from loader.page.span import BLANK, Excerpt, Span
from loader.regions.region import Field, Region
from loader.text import has_digit
from loader.values import Kind, ends_of
from loader.values.regexes import either, lazy
from loader.values.words import AND, TO

_JOINT = lazy(rf"\s*[-–—~/]\s*|\s+{either(TO | AND)}\s+", re.I)
_REMARK = lazy(r"\s*\([^()]*\)$")
_KINDS = (Kind.TIMESTAMP, Kind.DATE, Kind.TIME, Kind.DECIMAL)  # of equals, the first keeps the most
_LONGEST_HEADER = 60


def with_parted_ranges(region: Region, index: Index) -> list[Region]:
    """Another view of the region, if it has such fields."""
    fields: list[Field] = []
    columns: list[Sequence[Span]] = []
    if not any(_JOINT.search(field.label) for field in region.fields):
        return []
    for field, cells in zip(region.fields, zip(*(one.cells for one in region.records), strict=True), strict=False):
        parts, rows = parted(field, cells, index) or ([field], [[cell] for cell in cells])
        fields += parts
        columns += zip(*rows, strict=True)
    if len(fields) <= len(region.fields):
        return []
    records = [one._replace(cells=cells) for one, cells in zip(region.records, zip(*columns, strict=True), strict=True)]
    return [replace(region, fields=fields, records=records)]


def parted(field: Field, cells: Sequence[Span], index: Index) -> tuple[list[Field], list[list[Span]]] | None:
    """The two fields, and each record's two cells."""
    if not field.header or len(field.label) > _LONGEST_HEADER or not _JOINT.search(field.header[-1]):
        return None
    headers = next(_two_headers(field.header, index), None)
    texts = [cell.text for cell in cells if has_digit(cell.text)][: weights.SAMPLE] if headers else []
    counts = {kind: sum(ends_of(text, kind) is not None for text in texts) for kind in _KINDS}
    kind = max(_KINDS, key=counts.__getitem__)
    if headers is None or not counts[kind] or counts[kind] < weights.LEAST_SHARE * len(texts):
        return None
    rows = []
    for cell in cells:
        ends = ends_of(cell.text, kind)
        rows.append([Excerpt(end, [cell]) if end else BLANK for end in ends] if ends else [cell, BLANK])
    return [field._replace(header=header) for header in headers], rows


def _two_headers(levels: tuple[str, ...], index: Index) -> Iterator[list[tuple[str, ...]]]:
    """Each way to part it between two concepts. They share a unit, and may share a word: "Min–max price"."""
    *upper, label = levels
    remark = _REMARK.search(label)
    if remark and _JOINT.search(remark[0]) and remark.start():  # "Price (min–max)"
        upper, label, remark = [*upper, label[: remark.start()]], remark[0].strip(" ()"), None
    name, unit = (label[: remark.start()], remark[0]) if remark else (label, "")
    for joint in _JOINT.finditer(name):
        first, second = name[: joint.start()], name[joint.end() :]
        shared_start, shared_end = first.rpartition(" ")[0], second.partition(" ")[2]
        for pair in ((f"{first} {shared_end}", second), (first, f"{shared_start} {second}"), (first, second)):
            headers = [(*upper, part.strip() + unit) for part in pair]
            meanings = [read_header(header, index) for header in headers]
            keys = [{said.key for said in meaning.said} for meaning in meanings]
            if all(meaning.exact for meaning in meanings) and keys[0] != keys[1] and not _are_parts(keys, index):
                yield headers


def _are_parts(keys: Sequence[set[str]], index: Index) -> bool:
    """ "Date/Time" names the parts of one moment, and not the ends of a range."""
    first, second = (
        {slot.kind for profile in index.profiles for key in own for slot in profile.answering.get(key, ())}
        for own in keys
    )
    return first != second and first | second == {Kind.DATE, Kind.TIME}
