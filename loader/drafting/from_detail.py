"""The one record that a page is about, found as a load finds it.

The finder knows only a model's labels, so it is given a model whose terms are the page's own labels and keys, and whose
class is the type that the page declares.
"""

from collections.abc import Sequence
from dataclasses import replace

from loader.drafting.from_embedded import declaration
from loader.drafting.from_regions import ListingMaker, is_action
from loader.drafting.listing import Column, Listing
from loader.drafting.own_labels import stated_labels
from loader.page.span import Span
from loader.page.tables.table import Table
from loader.regions.detail.finder import detail_regions
from loader.regions.region import Field
from loader.regions.tables.finder import TableFinder
from loader.text import key_form, words
from loader.values import is_blank
from loader.values.amounts import read_amount

_LONGEST_VALUE = 400
_SAME_VALUE = 3  # letters or figures: shorter values are alike by chance


def own_listing(maker: ListingMaker, taken: set[int], pairs: Sequence[Table], alone: bool) -> Listing | None:
    """`pairs` are the tables of labels beside values. The page has no list if its record is `alone`."""
    page, stock = maker.page, maker.stock
    declared, keys = declaration(page, stock)
    is_typed = bool(declared) and not stock.is_vague_type(declared)
    labels = stated_labels(maker, taken, pairs, alone)
    if not labels and not declared:
        return None
    index = stock.index_of_record([*labels, *keys], declared)
    # Its own tables stay open, though the index now takes their labels for headers.
    inside = {position for table in pairs for position in page.extent(table)} - taken
    lines = {line.position: line for line in TableFinder(page, index).lines_outside(taken, pairs=True)}
    lines |= {position: page.flow.lines[position] for position in inside if page.flow.lines[position].text}
    _, region = next(detail_regions(page, [lines[at] for at in sorted(lines)], index, index.profiles), (None, None))
    if region is None:
        return None

    values = list(zip(region.fields, region.records[0].cells, strict=True))
    names = [maker.column(field, [cell]) for field, cell in values if field.role == "name"]
    wanted = set(map(words, labels))
    stated = [
        maker.column(field, [cell])
        for field, cell in values
        if field.role == "part" and words(field.label) in wanted and _is_value(cell)
    ]
    has_data = is_typed or (bool(declared) and len(stated) < 2)
    data = [maker.column(field, [cell]) for field, cell in values if has_data and _is_datum(field, keys, bool(names))]
    columns = _each_once([*names, *data, *stated])
    if len(columns) - len(names) < 2:
        return None
    if not any("price" in (column.shown, column.called) for column in columns):
        columns += _bare_price(values, maker)
    listing = maker.of(region, columns, [()])
    return replace(listing, declared_type=declared if has_data else "", loose=has_data and not is_typed)


def _bare_price(values: Sequence[tuple[Field, Span]], maker: ListingMaker) -> list[Column]:
    """A page's price seldom has a label. It is taken where it is the only sum that stands by itself."""
    bare = [(field, cell) for field, cell in values if field.role == "part" and not field.label]
    sums = [(field, cell) for field, cell in bare if (amount := read_amount(cell.text)) and amount.currency]
    alone = [(field, cell) for field, cell in sums if all(line.text == line.line.text for line in cell.text_lines)]
    return [maker.column(field, [cell]) for field, cell in alone] if len(alone) == 1 else []


def _is_value(cell: Span) -> bool:
    return len(cell.text) <= _LONGEST_VALUE and not is_blank(cell.text) and not is_action(cell)


def _is_datum(field: Field, keys: Sequence[str], is_named: bool) -> bool:
    repeats_name = is_named and field.label in ("name", "title", "headline")
    return field.role == "data" and not repeats_name and field.label in keys


def _each_once(columns: Sequence[Column]) -> list[Column]:
    """The first of each label. A visible label over the value of an embedded key is another word for that key."""
    kept: list[Column] = []
    for column in columns:
        if column.label and any(column.term == other.term for other in kept):
            continue
        value = key_form(column.texts[0])
        twins = [at for at, other in enumerate(kept) if other.embedded and key_form(other.texts[0]) == value]
        twins = [] if column.embedded else twins
        for at in twins:
            kept[at] = replace(kept[at], aliases=(*kept[at].aliases, column.label))
        if len(twins) != 1 or len(value) < _SAME_VALUE:
            kept.append(column)
    return kept
