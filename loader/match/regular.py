"""Line up the fragments of like records, so that each field holds one concept down all of them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from loader.match.headings import read_heading
from loader.match.index import Index
from loader.match.pieces import cut
from loader.match.signs import Signs
from loader.page.grid import BLANK, Cell, Field, Fragment, Grid
from loader.text import words


class Part(NamedTuple):
    fragment: Fragment
    signs: Signs | None = None
    sure: bool = False
    whole: bool = True  # it is all of its line


def parts_of(fragments: Sequence[Fragment], index: Index) -> list[Part]:
    return [part for fragment in fragments for part in _parts(fragment, index)]


def regular(grid: Grid, index: Index) -> Grid:
    """A loose grid with its fields worked out."""
    rows = [parts_of([cell for cell in record.cells if isinstance(cell, Fragment)], index) for record in grid.records]
    fields, cells = align(rows, index)
    return replace(
        grid,
        fields=fields,
        records=[record._replace(cells=row) for record, row in zip(grid.records, cells, strict=True)],
    )


def align(rows: Sequence[Sequence[Part]], index: Index) -> tuple[list[Field], list[list[Cell]]]:
    """Fields are told by label, else by the concept that they show, else by their markup and order."""
    labels = Counter(words(part.fragment.label) for row in rows for part in row if part.fragment.label)
    rows = [[_without_chance_label(part, labels, len(rows), index) for part in row] for row in rows]
    votes: dict[Hashable, Counter[Signs | None]] = {}
    for row in rows:
        for place, part in _placed(row):
            votes.setdefault(place, Counter())[part.signs] += 1
    labelled = {
        key: key
        for row in rows
        for part in row
        if part.fragment.label
        for key in [_label_key(part.fragment.label, index)]
    }
    columns: dict[Hashable, dict[int, Fragment]] = {}
    for number, row in enumerate(rows):
        seen: Counter[Hashable] = Counter()
        usual = {id(part): _usual(part, votes[place], row) for place, part in _placed(row)}
        for part in row:
            key: Hashable
            if part.fragment.label:
                key = _label_key(part.fragment.label, index)
            elif signs := usual[id(part)]:
                key = labelled.get(signs.meaning.iri, signs)
            else:
                key = (part.fragment.path, part.whole)
            seen[key] += 1
            columns.setdefault((key, seen[key]), {})[number] = part.fragment
    fields = [_field(place, list(found.values())) for place, found in enumerate(columns.values())]
    return fields, [[found.get(number, BLANK) for found in columns.values()] for number in range(len(rows))]


def _parts(fragment: Fragment, index: Index) -> Iterator[Part]:
    if fragment.label is not None and ("\n" in fragment.text or not any(mark in fragment.text for mark in ":：")):
        yield Part(fragment)
        return
    pieces = cut(fragment.text, index)
    if len(pieces) == 1 and pieces[0].label is None:
        yield Part(fragment, pieces[0].signs, pieces[0].sure)
    elif fragment.label is not None:
        # What the markup labelled runs up to the next known label.
        others = [piece for piece in pieces if piece.start and piece.label and index.is_label(piece.label)]
        yield Part(
            fragment.part(fragment.text[: others[0].start].rstrip(" ,;|-"), fragment.label) if others else fragment
        )
        yield from (Part(fragment.part(piece.text, piece.label)) for piece in others)
    elif len(pieces) == 1 and not index.is_term(pieces[0].label or "") and not pieces[0].sure and fragment.weight >= 2:
        yield Part(fragment)  # a title with a colon in it
    else:
        yield from (Part(fragment.part(piece.text, piece.label), piece.signs, piece.sure, False) for piece in pieces)


def _without_chance_label(part: Part, labels: Counter[tuple[str, ...]], records: int, index: Index) -> Part:
    """Words before a colon are a label only if they are a term, recur, or stand before an unmistakable value."""
    label = part.fragment.label
    if not label or part.whole or part.sure or labels[words(label)] > 1 or records == 1 or index.is_term(label):
        return part
    return Part(part.fragment.part(f"{label}: {part.fragment.text}", None))


def _placed(row: Sequence[Part]) -> Iterator[tuple[Hashable, Part]]:
    seen: Counter[str] = Counter()
    for part in row:
        if not part.fragment.label:
            seen[part.fragment.path] += 1
            yield (part.fragment.path, seen[part.fragment.path]), part


def _usual(part: Part, votes: Counter[Signs | None], row: Sequence[Part]) -> Signs | None:
    """What the same place holds in most records outranks a weak sign, or the lack of one, in this record."""
    if part.sure:
        return part.signs
    count, signs = max(
        ((count, signs) for signs, count in votes.items() if signs), key=lambda vote: vote[0], default=(0, None)
    )
    held = [other.signs for other in row if other is not part]
    if (
        signs
        and 2 * count >= votes.total()
        and signs not in held
        and (part.signs is None or part.signs in held or 2 * count > votes.total())
    ):
        is_shaped = signs.strong_formats or signs.tight
        if not is_shaped or any(map(str.isdigit, part.fragment.text)):
            return signs
    by_chance = votes[None] >= votes[part.signs] and (part.signs in held or part is row[0])
    return (
        None
        if part.signs and by_chance and not (part.signs in held and part is not row[0] and _is_first(part, row))
        else part.signs
    )


def _is_first(part: Part, row: Sequence[Part]) -> bool:
    """Whether no earlier part than this, bar the record's opening one, shows its concept."""
    return next(other for other in row[1:] if other.signs is part.signs) is part


def _label_key(label: str, index: Index) -> Hashable:
    heading = read_heading((label,), index)
    return heading.said[0].key or words(label) if heading.exact else words(label)


def _field(place: int, fragments: Sequence[Fragment]) -> Field:
    label = next((fragment.label for fragment in fragments if fragment.label), None)
    counts = Counter(name for fragment in fragments for name in dict.fromkeys(fragment.names))
    names = tuple(name for name, count in counts.items() if 2 * count > len(fragments))
    return Field(place, (label,) if label else (), "part", names)
