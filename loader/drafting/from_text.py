"""Records outside tables: cards that repeat, and the labelled values of a page about one thing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from loader.drafting.from_grids import ListingMaker, is_action
from loader.drafting.listing import Column, Listing, face_of
from loader.match.alignment import parts_of, regular
from loader.page.grid import Field, Fragment, Grid
from loader.page.tables.table import Table
from loader.text import words
from loader.values import is_blank

_MOST_UNNAMED = 4  # fields of a card that have no label and show no concept
_LONGEST_NAME = 120
_LONGEST_VALUE = 400
_MOST_LABEL_WORDS = 6
_GAP = 8  # lines between two labelled values of one record
_LEAST_LABELS = 3
_BRIEF = 60


def card_listings(maker: ListingMaker, taken: set[int], headless: Sequence[Table]) -> list[Listing]:
    """Of the ways to cut the same lines, the one that gives most values. The lines used are added to `taken`.

    Cards displace a table with no header only where they reach beyond it.
    """
    tables = [set(maker.page.extent(table)) for table in headless]
    found = []
    for loose in maker.page.cards(taken):
        grid = regular(loose, maker.stock.index)
        if rated := _rated_cards(grid, maker):
            found.append((*rated, {position for record in grid.records for position in record.extent}))
    kept = []
    for _, listing, lines in sorted(found, key=lambda one: -one[0]):
        if taken.isdisjoint(lines) and not any(lines <= table for table in tables):
            taken |= lines
            kept.append((min(lines), listing))
    return [listing for _, listing in sorted(kept, key=lambda one: one[0])]


def _rated_cards(grid: Grid, maker: ListingMaker) -> tuple[float, Listing] | None:
    """Cards need a name and a value that shows what it is, and little else."""
    size = len(grid.records)
    counts = [sum(bool(record.cells[place].text) for record in grid.records) for place in range(len(grid.fields))]
    usual = [
        place
        for place, count in enumerate(counts)
        if count > 1 and not grid.fields[place].in_passing
        if 2 * count >= size or (grid.fields[place].header and 5 * count >= size)
    ]
    stray = sum(counts) - sum(counts[place] for place in usual)
    if len(usual) < 2 or 3 * stray > sum(counts):
        return None
    listing = maker.listing(grid, usual)
    name = listing.subject
    sure = [column for column in listing.columns if column is not name and (column.label or column.shown)]
    others = [column for column in listing.columns if column is not name and column not in sure]
    if not name or not sure or len(others) > _MOST_UNNAMED or size + len(sure) < 4:
        return None
    if max(map(len, name.filled)) > _LONGEST_NAME or 3 * len(name.distinct) < 2 * size:
        return None
    if all(len(column.distinct) == 1 for column in sure):
        return None
    worth = sum(len(column.filled) for column in (name, *sure)) + 0.3 * sum(len(column.filled) for column in others)
    return worth - 0.5 * stray, listing


def page_listing(maker: ListingMaker, taken: set[int], tables: Sequence[Table], alone: bool) -> Listing | None:
    """`tables` are those of labels beside values. Other labels count where several stand close together.

    Unless they are `alone` on a page with no list, they must look like facts, and not like notes on the list.
    """
    page = maker.page
    tabled = [
        Fragment(value.text, value, label=label.text, position=page.extent(table).start)
        for table in tables
        if not table.hidden and taken.isdisjoint(page.extent(table))
        for row in table.shown
        if len(row.filled) % 2 == 0
        for label, value in zip(row.filled[::2], row.filled[1::2], strict=True)
    ]
    inside = {position for table in tables for position in page.extent(table)}
    loose = [one for one in _labelled(page.fragments(taken | inside), maker) if _is_stated(one)]
    found = [one for run in _runs(loose) if _are_facts(run, maker, alone) for one in run]
    found = sorted([*filter(_is_stated, tabled), *found], key=lambda one: one.position)
    by_label = {words(one.label or ""): one for one in reversed(found)}
    found = [one for one in found if by_label[words(one.label or "")] is one]
    if len(found) < 2:
        return None
    columns: list[Column] = [maker.column(Field(0, ((one.label or "").strip(" :："),)), [one]) for one in found]
    if names := page.names(found[0].position)[:1]:
        labelled = any(maker.stock.is_plain_name(column.label) for column in columns)
        columns[:0] = [] if labelled else [maker.column(Field(0, role="name"), names)]
    called = [words(text) for column in columns[:1] for text in column.filled]
    types = (name for thing in page.document.things if words(thing.name or "") in called for name in thing.types)
    return replace(maker.of(Grid("", "record", (), []), columns, [()]), declared_type=next(types, ""))


def _labelled(fragments: Sequence[Fragment], maker: ListingMaker) -> Iterator[Fragment]:
    yield from (part.fragment for part in parts_of(fragments, maker.stock.index) if part.fragment.label)
    for term, definition in pairwise(fragments):
        if not (term.label or definition.label) and [one.path.partition(".")[0] for one in (term, definition)] == [
            "dt",
            "dd",
        ]:
            yield definition.part(definition.text, term.text)


def _is_stated(fragment: Fragment) -> bool:
    label = fragment.label or ""
    if not 0 < len(words(label)) <= _MOST_LABEL_WORDS + 6 * (not label.isascii()) or not any(map(str.isalpha, label)):
        return False
    return len(fragment.text) <= _LONGEST_VALUE and not is_blank(fragment.text) and not is_action(fragment)


def _are_facts(run: Sequence[Fragment], maker: ListingMaker, alone: bool) -> bool:
    labels = {one.label or "" for one in run}
    if len(labels) < _LEAST_LABELS - alone or 2 * len(labels) <= len(run):
        return False
    known = sum(map(maker.stock.index.is_label, labels))
    brief = sum(len(one.text) <= _BRIEF for one in run)
    return 2 * brief > len(run) and (alone or known > 1 or any(face_of(one.text) != "text" for one in run))


def _runs(fragments: Sequence[Fragment]) -> list[list[Fragment]]:
    runs: list[list[Fragment]] = []
    for fragment in sorted(fragments, key=lambda one: one.position):
        if not runs or fragment.position - runs[-1][-1].position > _GAP:
            runs.append([])
        runs[-1].append(fragment)
    return runs
