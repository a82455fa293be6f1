"""Unpivot a table whose column headers are values: each of its figures becomes a record."""

import re
from collections.abc import Sequence
from dataclasses import replace

from loader.annotate.headers import read_header
from loader.annotate.index import Index
from loader.page.span import BLANK, Excerpt, Span
from loader.page.tables.table import Row
from loader.regions.region import Field, Record, Region
from loader.regions.tables.totals import is_total_label
from loader.text import words
from loader.words import DERIVED, TOWARDS, has_phrase

_AFFIXES = re.compile(r"^FY ?(?=\d)|(?<=\d)\*+$|(?<=\d{4}) ?(?:\([a-z\d]\)|[pre]|\d/)$")
_CORNER = re.compile(r"\s*[\\/→↓]\s*")


def unpivot(region: Region, header: Sequence[Row], terms: Index) -> Region | None:
    split = _split_headers(region.fields, terms)
    # "Price (USD)" alone states a unit, not a value of an axis.
    if len({value for value, _ in split.values()}) < 2 and not all(
        rest and not terms.is_label(label) and TOWARDS.isdisjoint(words(label.partition(value)[0])[-1:])
        for place, (value, rest) in split.items()
        for label in [region.fields[place].label]
    ):
        return None
    measures = list(dict.fromkeys(rest for _, rest in split.values()))
    totals = {place for place, field in enumerate(region.fields) if any(map(is_total_label, field.header))}
    split = {place: parts for place, parts in split.items() if place not in totals}
    fixed = [place for place in range(len(region.fields)) if place not in split and place not in totals]
    if not split:
        return None
    groups: dict[str, dict[tuple[str, ...], int]] = {}
    for place, (value, rest) in split.items():
        groups.setdefault(value, {}).setdefault(rest, place)
    first = region.fields[min(split)].number
    fields = [region.fields[place] for place in fixed]
    axis_header: tuple[str, ...] = ()
    if fields and len(corner := [part for part in _CORNER.split(fields[0].label) if part]) == 2:
        fields[0], axis_header = fields[0]._replace(header=(corner[0],)), (corner[1],)
    fields = [field._replace(role="axis") if field.number < first else field for field in fields]
    fields += [Field(first, axis_header, "axis"), *(Field(first, rest, "measure") for rest in measures)]
    axis_cells = {
        value: _axis_cell(value, header[-1], region.fields[min(places.values())].number)
        for value, places in groups.items()
    }
    records: list[Record] = []
    skipped = list(region.skipped)
    derived = _derived_rows(region.records, terms)
    for record in region.records:
        if record.row in derived:
            skipped.append("worked out from other rows")
            continue
        for value, places in groups.items():
            figures = [record.cells[places[rest]] if rest in places else BLANK for rest in measures]
            if any(character.isalnum() for cell in figures for character in cell.text):
                records.append(
                    record._replace(cells=[*(record.cells[at] for at in fixed), axis_cells[value], *figures])
                )
            else:
                skipped.append("blank")
    return replace(region, shape="cross", fields=fields, records=records, skipped=skipped, doubtful=False)


def _derived_rows(records: Sequence[Record], terms: Index) -> set[int | None]:
    """Those that name earlier rows again under a section such as "Percent change", which no attribute tells apart."""
    if any(profile.headed_slots for profile in terms.profiles):
        return set()
    names: set[str] = set()
    derived: set[int | None] = set()
    for record in records:
        section = record.titles[0].text if record.titles else ""
        if not (section and _is_derived(section, terms)):
            names.add(record.cells[0].text)
        elif record.cells[0].text in names:
            derived.add(record.row)
    return derived


def _is_derived(title: str, terms: Index) -> bool:
    if terms.is_term(title):
        return read_header((title,), terms).derived
    return not terms.is_telling(title) and ("%" in title or has_phrase(words(title), DERIVED))


def _axis_cell(value: str, header: Row, column: int) -> Span:
    cell = Excerpt(value, header.cells[column : column + 1] or header.own)
    cell.row, cell.column = header.index, column
    return cell


def _split_headers(fields: Sequence[Field], terms: Index) -> dict[int, tuple[str, tuple[str, ...]]]:
    """For each column that is headed by a value: that value, and the rest of its header."""
    split = {place: parts for place, field in enumerate(fields) if place and (parts := _split(field.header, terms))}
    if not split:
        return split
    # A column among them that is headed alike is one of them, though the ontology lacks its value.
    level = next(
        (fields[at].header.index(value) for at, (value, _) in split.items() if value in fields[at].header), None
    )
    rests = {rest for _, rest in split.values()}
    start = min(split) if level is None or len(fields[0].header) > 1 else 1
    others = {
        place: (field.header[level], rest)
        for place, field in enumerate(fields)
        if level is not None and place >= start and place not in split and level < len(field.header)
        if (rest := field.header[:level] + field.header[level + 1 :]) in rests
        if not terms.is_term(field.header[level]) and _alike(field.header[level], next(iter(split.values()))[0])
    }
    # Beside "Cash price", a bare "Price" is the same measure with no value on the axis.
    bare = {place: ("", field.header) for place, field in enumerate(fields) if field.header and field.header in rests}
    return dict(sorted((bare | split | (others if len(others) <= len(split) else {})).items()))


def _split(header: tuple[str, ...], terms: Index) -> tuple[str, tuple[str, ...]] | None:
    for level, text in enumerate(header):
        value = _AFFIXES.sub("", text)
        if terms.is_value(value) and not terms.is_label(text):
            return value, header[:level] + header[level + 1 :]
    for level, text in enumerate(header):
        if parts := terms.value_and_term(text):
            return parts[0], (*header[:level], parts[1], *header[level + 1 :])
    return None


def _alike(text: str, known: str) -> bool:
    return text[0].isdigit() == known[0].isdigit() and text[0].isalnum()
