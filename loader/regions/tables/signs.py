"""Join to a column of figures the narrow columns beside it that hold only their signs, whichever of them are headed."""

import re
from bisect import bisect
from collections.abc import Sequence
from typing import Literal

from loader.page.span import Excerpt, Span
from loader.page.tables.signs import SIGNS, Sign, is_figure, joined_text, sign_in
from loader.regions.region import Field, Record

_Kind = Sign | Literal["empty", "other"]

_SPLIT_FIGURE = re.compile(r"\W{0,2}\d+(?:(?:,\d{3})*\|\.|(?:\.\d{3})*\|,)\d+\W{0,2}").fullmatch


def join_signs(fields: list[Field], records: list[Record]) -> tuple[list[Field], list[Record]]:
    """Also joins the columns that are one cell in every record, under one header."""
    kinds = [_kind(field.number, records) for field in fields]
    figures = [field for field, kind in zip(fields, kinds, strict=True) if kind == "other"]
    owners: dict[int, int] = {}  # by the number of each column, that of the one that it is part of
    groups: dict[int, list[Field]] = {}
    for place, field in enumerate(fields):
        owner = field
        if place and _goes_on(field, fields[place - 1], records):
            owner = fields[place - 1]
        elif kinds[place] != "other":
            at = bisect(figures, field.number, key=lambda other: other.number)
            before, after = figures[at - 1] if at else None, figures[at] if at < len(figures) else None
            owner = _owner(kinds[place], field, before, after, records) or field
        owners[field.number] = owners.get(owner.number, owner.number)
        groups.setdefault(owners[field.number], []).append(field)
    if len(groups) == len(fields):
        return fields, records
    joined = [record._replace(cells=[_cell_of(group, record) for group in groups.values()]) for record in records]
    return [next((field for field in group if field.header), group[0]) for group in groups.values()], joined


def _goes_on(field: Field, last: Field, records: Sequence[Record]) -> bool:
    """Under one header, its cells are those of the column before, or their decimals: `120 | .5`."""
    if field.header != last.header:
        return False
    pairs = [(record.cells[field.number - 1], record.cells[field.number]) for record in records]
    if all(cell is before for before, cell in pairs):
        return True
    filled = [(before.text, cell.text) for before, cell in pairs if cell.text and cell is not before]
    return bool(filled) and all(_SPLIT_FIGURE(f"{whole}|{rest}") for whole, rest in filled) and bool(field.header)


def _kind(at: int, records: Sequence[Record]) -> _Kind:
    """Of a column's cells, less those that reach into it from a figure's column."""
    kinds: set[_Kind] = set()
    for record in records:
        cell = record.cells[at]
        kind = sign_in(cell.text) if cell.text else "empty"
        if kind is None and not _reaches_over(record.cells, at):
            return "other"
        kinds.add(kind or "other")
    if signs := kinds - {"empty", "other"}:
        is_mixed = "closing" in signs and not signs.isdisjoint(("opening", "dash"))
        return "other" if is_mixed else next(kind for kind in SIGNS if kind in signs)
    return "other" if "other" in kinds else "empty"


def _reaches_over(cells: Sequence[Span], at: int) -> bool:
    return any(cells[at] is beside for beside in (*cells[max(at - 1, 0) : at], *cells[at + 1 : at + 2]))


def _owner(
    kind: _Kind, field: Field, before: Field | None, after: Field | None, records: Sequence[Record]
) -> Field | None:
    """Of the columns on either side, the one whose signs these are. One under the same header comes first."""
    sides = {"opening": [after], "dash": [after], "closing": [before]}.get(kind, [after, before])
    others = [other for other in sides if other is not None]
    if headed := [other for other in others if field.header and other.header == field.header]:
        # Between two figures under one header, a dash makes a range or a score of them.
        is_between = kind == "dash" and before is not None and before.header == field.header
        return None if is_between else headed[0]
    for other in others if kind != "empty" else ():
        rows = [record.cells for record in records if is_figure(record.cells[other.number].text)]
        signed = sum(bool(cells[field.number].text) for cells in rows)
        is_beside_figures = 2 * signed > sum(bool(record.cells[field.number].text) for record in records)
        # A dash before every figure is a blank, or stands between two, as in "2 | - | 1".
        is_no_minus = kind == "dash" and signed == len(rows)
        if is_beside_figures and not (is_no_minus or (field.header and other.header)):
            return other
    return None


def _cell_of(group: Sequence[Field], record: Record) -> Span:
    cells = [cell for cell in dict.fromkeys(record.cells[field.number] for field in group) if cell.text]
    if len(cells) == 1:
        return cells[0]
    text = joined_text([cell.text for cell in cells])
    return Excerpt(text, cells) if cells else record.cells[group[0].number]
