"""Records outside tables: cards that repeat, and the labelled values of a page about one thing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from loader.annotate.annotations import Annotation, annotate
from loader.drafting.from_grids import ListingMaker, is_action
from loader.drafting.listing import Column, Listing, face_of
from loader.page.tables.table import Table
from loader.regions.detail.subject import subject_names
from loader.regions.region import Field, Region
from loader.regions.repeats.finder import repeat_regions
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
    for region in repeat_regions(maker.page, maker.tables.lines_outside(taken), maker.index):
        if rated := _rated_cards(region, maker):
            found.append((*rated, region.covered()))
    kept = []
    for _, listing, lines in sorted(found, key=lambda one: -one[0]):
        if taken.isdisjoint(lines) and not any(lines <= table for table in tables):
            taken |= lines
            kept.append((min(lines), listing))
    return [listing for _, listing in sorted(kept, key=lambda one: one[0])]


def _rated_cards(region: Region, maker: ListingMaker) -> tuple[float, Listing] | None:
    """Cards need a name and a value that shows what it is, and little else."""
    size = len(region.records)
    texts = [place for place, field in enumerate(region.fields) if field.role != "link"]
    counts = [sum(bool(record.cells[place].text) for record in region.records) for place in texts]
    usual = [
        place
        for place, count in enumerate(counts)
        if count > 1 and not region.fields[place].in_passing
        if 2 * count >= size or (region.fields[place].header and 5 * count >= size)
    ]
    stray = sum(counts) - sum(counts[place] for place in usual)
    if len(usual) < 2 or 3 * stray > sum(counts):
        return None
    listing = maker.listing(region, usual)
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
        Annotation(value, page.extent(table).start, label.text)
        for table in tables
        if not table.hidden and taken.isdisjoint(page.extent(table))
        for row in table.shown
        if len(row.filled) % 2 == 0
        for label, value in zip(row.filled[::2], row.filled[1::2], strict=True)
    ]
    inside = {position for table in tables for position in page.extent(table)}
    loose = [
        one
        for one in _labelled(annotate(maker.tables.lines_outside(taken | inside, pairs=True), maker.index))
        if _is_stated(one)
    ]
    found = [one for run in _runs(loose) if _are_facts(run, maker, alone) for one in run]
    found = sorted([*filter(_is_stated, tabled), *found], key=lambda one: one.position)
    by_label = {words(one.label or ""): one for one in reversed(found)}
    found = [one for one in found if by_label[words(one.label or "")] is one]
    if len(found) < 2:
        return None
    columns: list[Column] = [maker.column(Field(0, ((one.label or "").strip(" :："),)), [one.span]) for one in found]
    if names := subject_names(page, found[0].position)[:1]:
        labelled = any(maker.stock.is_plain_name(column.label) for column in columns)
        columns[:0] = [] if labelled else [maker.column(Field(0, role="name"), names)]
    called = [words(text) for column in columns[:1] for text in column.filled]
    types = (
        name
        for item in page.document.embedded.items
        if words(item.name) in called and item.syntax != "opengraph"
        for name in item.types
    )
    return replace(maker.of(Region("", "record", (), []), columns, [()]), declared_type=next(types, ""))


def _labelled(values: Sequence[Annotation]) -> Iterator[Annotation]:
    yield from (value for value in values if value.label)
    for term, definition in pairwise(values):
        tags = [value.span.path.partition(".")[0] for value in (term, definition)]
        if not (term.label or definition.label) and tags == ["dt", "dd"]:
            yield definition._replace(label=term.span.text)


def _is_stated(value: Annotation) -> bool:
    label = value.label or ""
    if not 0 < len(words(label)) <= _MOST_LABEL_WORDS + 6 * (not label.isascii()) or not any(map(str.isalpha, label)):
        return False
    return len(value.span.text) <= _LONGEST_VALUE and not is_blank(value.span.text) and not is_action(value.span)


def _are_facts(run: Sequence[Annotation], maker: ListingMaker, alone: bool) -> bool:
    labels = {one.label or "" for one in run}
    if len(labels) < _LEAST_LABELS - alone or 2 * len(labels) <= len(run):
        return False
    known = sum(map(maker.stock.index.is_label, labels))
    brief = sum(len(one.span.text) <= _BRIEF for one in run)
    return 2 * brief > len(run) and (alone or known > 1 or any(face_of(one.span.text) != "text" for one in run))


def _runs(values: Sequence[Annotation]) -> list[list[Annotation]]:
    runs: list[list[Annotation]] = []
    for value in sorted(values, key=lambda one: one.position):
        if not runs or value.position - runs[-1][-1].position > _GAP:
            runs.append([])
        runs[-1].append(value)
    return runs
