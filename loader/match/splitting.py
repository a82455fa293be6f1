"""Split the columns of a table whose cells hold several values."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from loader.match import weights
from loader.match.alignment import Part, align, parts_of
from loader.match.columns import Survey
from loader.match.headings import Heading, read_heading
from loader.match.index import Index
from loader.match.pieces import EDGES, Piece, cut
from loader.match.signs import Signs
from loader.page.grid import BLANK, Cell, Field, Fragment, Grid
from loader.text import has_colon, has_digit

Columns = tuple[list[Field], list[list[Cell]]]

_PROBED = 8
_LONGEST = 10_000  # a longer cell is an article, not a few values
_SEPARATED = re.compile(r"[-–—|·•/;；,，.]").search


def split_columns(survey: Survey) -> Grid | None:
    """Another reading of the grid, if any of its columns holds more than one concept."""
    grid, index = survey.grid, survey.index
    headed = {said.key for heading in survey.headings if heading.exact for said in heading.said}
    fields: list[Field] = []
    rows: list[list[Cell]] = [[] for _ in grid.records]
    splits = {}
    for place, (field, heading) in enumerate(zip(grid.fields, survey.headings, strict=True)):
        cells = [record.cells[place] for record in grid.records]
        whole = "\0".join([cell.text for cell in cells])  # most columns have neither, and one search shows it
        lined = (
            [cell for cell in cells if "\n" in cell.text or ": " in cell.text] if "\n" in whole or ": " in whole else []
        )
        probe = lined[:_PROBED] + [cell for cell in survey.samples[place].cells[:_PROBED] if not cell.text.isalnum()]
        # A few cells of a column of words may have a figure too, as "100 JPY" has.
        rare = (
            [cell for cell in cells if has_digit(cell.text)][:_PROBED]
            if heading.said and has_digit(whole) and survey.samples[place].worded
            else []
        )
        if (
            any(len(cell.text) > _LONGEST for cell in lined)
            or field.role == "measure"
            or (field.role == "axis" and not heading.said)
        ):
            continue
        if heading.said and not heading.listed:
            own = headed | {said.key for said in heading.said}
            others = [signs for signs in index.telling if signs.meaning.iri not in own]
            suspect = (cell for cell in dict.fromkeys((*probe, *rare)) if _may_hold_more(cell.text, others, index))
            if any(_foreign(cell, own, index)[1] for cell in suspect):
                splits[place] = _draw_out(field, cells, own, index)
        elif _is_mixed(probe, heading, index) and not heading.derived:
            splits[place] = _break_up(field, heading, cells, index)
    if not splits:
        return None
    for place, field in enumerate(grid.fields):
        found, cells_by_row = splits.get(place) or ([field], [[record.cells[place]] for record in grid.records])
        fields += (one._replace(number=field.number) for one in found)
        for row, more in zip(rows, cells_by_row, strict=True):
            row += more
    return replace(
        grid,
        fields=fields,
        records=[record._replace(cells=row) for record, row in zip(grid.records, rows, strict=True)],
    )


def _may_hold_more(text: str, others: Sequence[Signs], index: Index) -> bool:
    """A quick test, which `_foreign` would only bear out."""
    if "\n" in text or has_colon(text) or index.markers.inside(text):
        return True
    return (
        bool(others)
        and (not text.isalnum() or not text.isascii())
        and (
            _SEPARATED(text) is not None
            or any(signs.find(text) or (index.values and signs.patterns) for signs in others)
        )
    )


def _foreign(cell: Cell, own: set[str], index: Index) -> tuple[str, list[Part]]:
    """A cell's own text, and the values in it that plainly belong to a concept with no column."""
    kept: list[str] = []
    parts: list[Part] = []
    lines = cell.text.split("\n")
    for number, line in enumerate(lines):
        pieces = cut(line, index)
        foreign = [piece for piece in pieces if _is_foreign(piece, pieces, number, own, index)]
        kept.append(_without(line, foreign))
        place = Fragment(cell.text, cell, links=cell.links if foreign else ())
        parts += (Part(place.part(piece.text, piece.label), piece.signs, True) for piece in foreign)
    text = "\n".join(filter(None, kept))
    # A cell that is only a value of another concept contradicts its header; that is reported, not mended.
    return (text, parts) if text or any(part.fragment.label for part in parts) else (cell.text, [])


def _without(line: str, pieces: Sequence[Piece]) -> str:
    """What a separator parted stays parted."""
    bounds = [0, *(at for piece in pieces for at in (piece.start, piece.end)), len(line)]
    text = line[: bounds[1]]
    for start, end in zip(bounds[2::2], bounds[3::2], strict=True):
        if rest := line[start:end].lstrip(EDGES + ")"):
            bare = text.rstrip(EDGES + "(")
            text = f"{bare}{', ' if text[len(bare) :].strip() in (',', ';') else ' '}{rest}" if bare else rest
    return (text if not pieces or line[bounds[-2] :].strip(EDGES + ")") else text.rstrip(EDGES + "(")).strip()


def _is_foreign(piece: Piece, line: Sequence[Piece], number: int, own: set[str], index: Index) -> bool:
    if piece.is_count:
        return False
    if piece.label:
        heading = read_heading((piece.label,), index)
        return heading.exact and own.isdisjoint(said.key for said in heading.said) and bool(number or piece.start)
    signs = piece.signs
    if signs is None or signs.meaning.iri in own:
        return False
    if len(line) == 1:
        return number > 0
    beside_known = all(other is piece or (other.signs and other.signs.values) for other in line)
    return piece.sure and (beside_known or not (signs.roleless or piece.text.isalnum()))


def _draw_out(field: Field, cells: Sequence[Cell], own: set[str], index: Index) -> Columns:
    split = [_foreign(cell, own, index) for cell in cells]
    fields, rows = align([parts for _, parts in split], index)
    rests = [
        Fragment(text, cell, links=cell.links) if parts else cell
        for cell, (text, parts) in zip(cells, split, strict=True)
    ]
    return [field, *fields], [[rest, *row] for rest, row in zip(rests, rows, strict=True)]


def _is_mixed(probe: Sequence[Cell], heading: Heading, index: Index) -> bool:
    """Most cells are made of values. A remark that happens to mention one is not."""
    if heading.listed:
        return True

    def mixed(cell: Cell) -> bool:
        pieces = [piece for line in cell.text.split("\n") for piece in cut(line, index)]
        marked = [piece for piece in pieces if piece.label and index.is_label(piece.label)]
        alone = set(cell.text.split("\n"))
        shown = [
            piece
            for piece in pieces
            if piece.signs and (piece.text in alone or not (piece.signs.roleless or piece.text.isdigit()))
        ]
        return bool(marked) or (len(pieces) > 1 and bool(shown))

    plain = (cell for cell in probe if not mixed(cell))
    return bool(probe) and next(islice(plain, int((1 - weights.LEAST_SHARE) * len(probe)), None), None) is None


def _break_up(field: Field, heading: Heading, cells: Sequence[Cell], index: Index) -> Columns:
    named = list({said.place: said for said in heading.said}.values()) if heading.listed else []
    rows = [parts_of(_fragments(cell, len(named), index), index) for cell in cells]
    if named and all(len(row) <= 1 for row in rows):
        return [field], [[cell] for cell in cells]
    fields, aligned = align(rows, index)
    if named:
        # What shows no concept takes the header's terms that are left, in their order.
        shown = {part.signs.meaning.iri for row in rows for part in row if part.signs}
        shown |= {said.key for one in fields for said in read_heading(one.header, index).said}
        places = {said.place for said in heading.said if said.key in shown}
        left = [said for said in named if said.place not in places]
        plain = [
            at
            for at, one in enumerate(fields)
            if not one.header and not any(index.shown(row[at].text) for row in aligned if row[at] is not BLANK)
        ]
        for at, said in zip(plain, left, strict=False):
            fields[at] = fields[at]._replace(header=(said.phrase,))
    return fields, aligned


def _fragments(cell: Cell, wanted: int, index: Index) -> Sequence[Fragment]:
    """Under "City / Region", a cell of one line is parted as its header is."""
    found = cell.fragments(index)
    if len(found) == 1 and wanted > 1 and not found[0].label and len(cut(cell.text, index)) == 1:
        for separator in (" / ", " - ", " – ", "/", ", ", " ("):
            if len(texts := cell.text.removesuffix(")" * (separator == " (")).split(separator)) == wanted:
                return [found[0].part(text.strip(), None) for text in texts]
    return found
