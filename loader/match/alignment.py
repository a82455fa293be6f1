"""Line up the fragments of like records, so that each field holds one concept down all of them."""

from collections import Counter
from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from loader.match import weights
from loader.match.headings import read_heading
from loader.match.index import Index
from loader.match.pieces import cut
from loader.match.signs import Signs
from loader.page.grid import BLANK, Cell, Field, Fragment, Grid
from loader.text import has_colon, words

_STRAY = 100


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
    # A price on a line of its own comes before those that a sentence mentions, or that a badge shows.
    rows = [sorted(row, key=_is_aside) for row in _by_majority(rows)]
    labelled = {_label_key(part.fragment.label, index) for row in rows for part in row if part.fragment.label}
    keys = [_numbered(_key(part, labelled, index) for part in row) for row in rows]
    counts = Counter(key for row in keys for key in row)
    lead = Counter(row[0] for row in keys if row).most_common(1)
    columns: dict[Hashable, dict[int, Part]] = {}
    for number, (row, row_keys) in enumerate(zip(rows, keys, strict=True)):
        # A record whose opening text is marked up unlike the others' still opens with the same field.
        if row and not (row[0].signs or row[0].fragment.label) and lead[0][0] not in row_keys:
            row_keys[0] = lead[0][0] if counts[row_keys[0]] < counts[lead[0][0]] else row_keys[0]
        for key, part in zip(row_keys, row, strict=True):
            columns.setdefault(key, {})[number] = part
    # In a long list, a field that is no term and that a few stray records have would only make the grid vast.
    columns = {
        key: found for key, found in columns.items() if len(found) * _STRAY > len(rows) or _is_wanted(found, index)
    }
    fields = [_field(place, list(found.values())) for place, found in enumerate(columns.values())]
    return fields, [
        [found[number].fragment if number in found else BLANK for found in columns.values()]
        for number in range(len(rows))
    ]


def _parts(fragment: Fragment, index: Index) -> Iterator[Part]:
    if fragment.label is not None and ("\n" in fragment.text or not has_colon(fragment.text)):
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
    elif pieces[0].is_count and not pieces[1:] and fragment.weight >= weights.HEADING:
        yield Part(fragment)  # a hotel may be called "7 Stars"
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


def _is_wanted(found: dict[int, Part], index: Index) -> bool:
    part = next(iter(found.values()))
    return index.is_label(part.fragment.label) if part.fragment.label else part.signs is not None


def _is_mentioned(part: Part) -> bool:
    return not part.whole and part.signs is not None and part.signs.roleless


def _is_aside(part: Part) -> bool:
    return _is_mentioned(part) or (part.fragment.badge and part.signs is not None)


def _numbered(keys: Iterable[Hashable]) -> list[Hashable]:
    seen: Counter[Hashable] = Counter()
    numbered: list[Hashable] = []
    for key in keys:
        seen[key] += 1
        numbered.append((key, seen[key]))
    return numbered


def _key(part: Part, labelled: Container[Hashable], index: Index) -> Hashable:
    if part.fragment.label:
        return _label_key(part.fragment.label, index)
    if part.signs:
        return part.signs.meaning.iri if part.signs.meaning.iri in labelled else part.signs
    return _markup(part)


def _markup(part: Part) -> Hashable:
    return part.fragment.label or (part.fragment.path if part.whole else None,)


def _by_majority(rows: Sequence[Sequence[Part]]) -> list[list[Part]]:
    """What the same place holds in most records outranks a weak sign, or the lack of one, in this record."""
    places = [_numbered(map(_markup, row)) for row in rows]
    votes: dict[Hashable, Counter[Signs | None]] = {}
    for row, row_places in zip(rows, places, strict=True):
        for part, place in zip(row, row_places, strict=True):
            votes.setdefault(place, Counter())[part.signs] += 1
    settled = []
    for row, row_places in zip(rows, places, strict=True):
        ballots = [votes[place] for place in row_places]
        parts = [
            part._replace(signs=None) if _by_chance(part, vote, row) else part
            for part, vote in zip(row, ballots, strict=True)
        ]
        for at, vote in enumerate(ballots):
            usual = max(filter(None, vote), key=vote.__getitem__, default=None)
            if (
                usual
                and 2 * vote[usual] >= vote.total()
                and _may_be(parts[at], usual, parts)
                and (at or vote[usual] > 1)
            ):
                parts[at] = parts[at]._replace(signs=usual)
        settled.append(parts)
    return settled


def _by_chance(part: Part, votes: Counter[Signs | None], row: Sequence[Part]) -> bool:
    """As in a hotel's name that has the word "Rambla"."""
    if part.sure or part.signs is None or part is not row[0]:
        return False
    return votes[None] >= votes[part.signs] or any(other.signs is part.signs for other in row[1:])


def _may_be(part: Part, signs: Signs, row: Sequence[Part]) -> bool:
    fragment = part.fragment
    if part.signs or fragment.label or any(other.signs is signs for other in row):
        return False
    if "." in fragment.path or any(map(str.isdigit, fragment.text)):
        return True  # its class says so, or it is a figure that will be read or rejected
    return not (signs.strong_formats or signs.tight) and not fragment.text.endswith(".")


def _label_key(label: str, index: Index) -> Hashable:
    heading = read_heading((label,), index)
    return heading.said[0].key or words(label) if heading.exact else words(label)


def _field(place: int, parts: Sequence[Part]) -> Field:
    fragments = [part.fragment for part in parts]
    label = next((fragment.label for fragment in fragments if fragment.label), None)
    counts = Counter(name for fragment in fragments for name in dict.fromkeys(fragment.names))
    names = tuple(name for name, count in counts.items() if 2 * count > len(fragments))
    return Field(place, (label,) if label else (), "part", names, in_passing=all(map(_is_mentioned, parts)))
