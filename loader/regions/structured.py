"""Embedded data as regions. Its keys are fields, and are matched as a table's headers are."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from selectolax.lexbor import LexborNode

from loader.annotate.index import Index
from loader.page.data_attributes import own_attributes
from loader.page.embedded import Datum, Item, ItemList
from loader.page.outline import Title
from loader.page.span import BLANK, AttributeSpan, Span
from loader.regions.keys import matchable
from loader.regions.region import Field, Record, Region
from loader.regions.shown_prices import is_nought, less_placeholder
from loader.text import key_form
from loader.values import Kind, guess_kind

_MOST_FIELDS = 80
_ALL_DAY = re.compile(r"[T ]00:00(?!:[1-9])").search  # as programs write a day that has no time
_STOPS = (".", ",", "!", "。")


def list_region(listed: ItemList, index: Index, titles: Sequence[Title] = ()) -> Region:
    fields, rows = _columns(list(map(_less_placeholder, listed.items)), index)
    records = [Record("", number, row) for number, row in enumerate(rows)]
    own = [Title(listed.title, "caption")] if listed.title else []
    types = Counter(name for item in listed.items for name in item.types)
    usual = tuple(name for name, count in types.items() if 2 * count > len(listed.items))
    return Region("", "cards", fields, records, lambda: [*own, *titles], types=usual)


def variant_list(item: Item) -> ItemList:
    """Each variant as a record of its own, with what they all share."""
    return ItemList("", [replace(item, data=[*own, *item.data], variants=[]) for own in item.variants])


def with_data_attributes(region: Region, elements: Sequence[LexborNode | None], index: Index) -> Region:
    """`<li data-sku="A1">` gives its record a field. `elements` has the first of each record."""
    rows = [dict(own_attributes(element, index.is_of_plain_text)) if element else {} for element in elements]
    keys = list(dict.fromkeys(key for row in rows for key in row))
    fields = [Field(len(region.fields) + number, (key,), "data", remoteness=1.0) for number, key in enumerate(keys)]
    records = [
        record._replace(cells=[*record.cells, *(row.get(key, BLANK) for key in keys)])
        for record, row in zip(region.records, rows, strict=True)
    ]
    return replace(region, fields=[*region.fields, *fields], records=records) if keys else region


def has_terms(listed: ItemList, index: Index) -> bool:
    """A page ships many arrays, and few are worth matching."""
    keys = {datum.key for item in listed.items[:20] for datum in item.data}
    is_declared = any(index.names_class(listed.items[0].types, profile) for profile in index.profiles)
    return is_declared or sum(map(index.is_term, keys)) >= min(
        2, max(len(profile.fillable) for profile in index.profiles)
    )


def with_items(region: Region, name_place: int, items: Sequence[Item], index: Index) -> Region | None:
    """A visible list, with what embedded data adds of the records that it names."""
    own = _namesakes([key_form(record.cells[name_place].text) for record in region.records], items)
    if not any(own):
        return None
    own = [item and _less_placeholder(item, record) for item, record in zip(own, region.records, strict=True)]
    fields, rows = _columns(own, index)
    fields = [field._replace(number=len(region.fields) + field.number) for field in fields]
    records = [record._replace(cells=[*record.cells, *row]) for record, row in zip(region.records, rows, strict=True)]
    return replace(region, fields=[*region.fields, *fields], records=records, splits=())


def _less_placeholder(item: Item, record: Record | None = None) -> Item:
    if not any(map(is_nought, item.data)):
        return item
    return replace(item, data=less_placeholder(item.data, [cell.text for cell in record.cells] if record else ()))


def _namesakes(names: Sequence[str], items: Sequence[Item]) -> list[Item | None]:
    """The item of each name. Records that share a name take its items in order, if there are as many."""
    by_name: dict[str, list[Item]] = {}
    for item in items:
        by_name.setdefault(key_form(item.name), []).append(item)
    counts = Counter(names)
    queues = {name: iter(alike) for name, alike in by_name.items() if name and len(alike) == counts[name]}
    return [next(queues[name]) if name in queues else None for name in names]


def spans_of(data: Sequence[Datum], index: Index) -> Iterator[tuple[str, AttributeSpan]]:
    """Each value with its key. A moment gives its time too, where the schema keeps that apart from the day."""
    for datum in matchable(data, index):
        members = datum.texts if len(datum.texts) > 1 else ()
        are_names = not any(text.endswith(_STOPS) or "/" in text for text in members)
        text = (",\n" if are_names else "\n").join(datum.texts)
        span = AttributeSpan(text, datum.node, datum.address, members=members, machine=datum.machine)
        yield datum.key, span
        has_a_time = index.times and "date" in datum.key.lower() and not _ALL_DAY(span.text)
        if has_a_time and guess_kind(span.text) is Kind.TIMESTAMP:
            yield datum.key.lower().replace("date", "time"), span


def _columns(items: Sequence[Item | None], index: Index) -> tuple[list[Field], list[list[Span]]]:
    rows = [dict(reversed(list(spans_of(item.data, index)))) if item else {} for item in items]
    counts = Counter(key for row in rows for key in reversed(row))
    kept = set(sorted(counts, key=lambda key: (not index.is_term(key), -counts[key]))[:_MOST_FIELDS])
    keys = [key for key in counts if key in kept]
    fields = [Field(number, (key,), "data") for number, key in enumerate(keys)]
    return fields, [[row.get(key, BLANK) for key in keys] for row in rows]
