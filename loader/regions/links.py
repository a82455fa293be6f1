"""The targets of a region's links, as fields of their own. One element may so give its text and its link."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from selectolax.lexbor import LexborNode

from loader.annotate.index import Index
from loader.page.span import BLANK, Link, Span
from loader.page.tables.cell import TableCell
from loader.page.targets import targets_in
from loader.regions.region import Field, Record, Region

_MOST_ALIKE = 3  # links of one kind in a record
_MOST_FIELDS = 24


def with_links(region: Region, index: Index, elements: Sequence[Sequence[LexborNode]] = ()) -> Region:
    """`elements` are those of each record, where it is no row of a table."""
    if not index.links:
        return region
    columns: dict[Hashable, dict[int, Link]] = {}
    hosts: dict[Hashable, Counter[int]] = {}
    for number, record in enumerate(region.records):
        seen = Counter[Hashable]()
        for link, places in _links(record, elements[number] if elements else (), index):
            concept = index.link_concept(link.caption)
            kind = (link.address, concept, tuple(places[:1]) if not (concept and elements) else ())
            seen[kind] += 1
            if seen[kind] <= _MOST_ALIKE:
                columns.setdefault((kind, seen[kind]), {})[number] = link
                hosts.setdefault((kind, seen[kind]), Counter()).update(places)

    fullest = set(sorted(columns, key=lambda key: -len(columns[key]))[:_MOST_FIELDS])
    kept = [key for key in columns if key in fullest]
    fields = [_field(region, hosts[key], len(columns[key])) for key in kept]
    records = [
        record._replace(cells=[*record.cells, *(columns[key].get(number, BLANK) for key in kept)])
        for number, record in enumerate(region.records)
    ]
    return replace(region, fields=[*region.fields, *fields], records=records) if kept else region


def _links(record: Record, elements: Sequence[LexborNode], index: Index) -> Iterator[tuple[Link, list[int]]]:
    """Each link of a record, with the places of the fields that it is on."""
    links: dict[int, Link] = {}
    places: dict[int, list[int]] = {}
    for place, cell in enumerate(record.cells):
        for link in _own_links(cell, index):
            links.setdefault(link.element.mem_id, link)
            places.setdefault(link.element.mem_id, []).append(place)
    for element in elements:
        for link in targets_in(element, BLANK, pictures=index.wants_pictures):
            links.setdefault(link.element.mem_id, link)
    for key, link in links.items():
        if link.leads_to_a_page:
            yield link, places.get(key, [])


def _own_links(cell: Span, index: Index) -> Sequence[Link]:
    if isinstance(cell, TableCell) and cell.node is not None:
        return () if cell.nests else targets_in(cell.node, cell, pictures=index.wants_pictures)
    return cell.links


def _field(region: Region, hosts: Counter[int], size: int) -> Field:
    usual = tuple(place for place, count in hosts.items() if 2 * count >= size)
    if not usual:
        return Field(len(region.fields), role="link")
    host = region.fields[usual[0]]
    return Field(host.number, host.header, "link", hosts=usual)
