"""The targets of a region's links, as fields of their own. One element may so give its text and its link."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from selectolax.lexbor import LexborNode

from loader.annotate.index import Index
from loader.annotate.recognizers import DAY
from loader.page.span import BLANK, Link, Span
from loader.page.tables.table import TableCell
from loader.page.targets import targets_in
from loader.regions.region import Field, Record, Region

_MOST_ALIKE = 3  # links of one kind in a record
_MOST_FIELDS = 24
_NEAR_TITLES = 2


def with_links(region: Region, index: Index, elements: Sequence[Sequence[LexborNode]] = ()) -> Region:
    """`elements` are those of each record, where it is no row of a table."""
    if not index.links:
        return region
    columns: dict[Hashable, dict[int, Link]] = {}
    hosts: dict[Hashable, Counter[int]] = {}
    titles: dict[Hashable, str] = {}  # by concept, where a title says what its links are
    headers: dict[Hashable, str] = {}
    for number, record in enumerate(region.records):
        seen = Counter[Hashable]()
        for link, places in _links(record, elements[number] if elements else (), index):
            concept = index.link_concept(link.caption)
            if concept is None and elements and (title := _title_of_links(region, record, link, index)):
                concept = index.link_concept(title)
                titles[concept] = title
            kind = (link.address, concept, tuple(places[:1]) if not (concept and elements) else ())
            seen[kind] += 1
            if seen[kind] <= _MOST_ALIKE:
                columns.setdefault((kind, seen[kind]), {})[number] = link
                headers.setdefault((kind, seen[kind]), titles.get(concept, ""))
                hosts.setdefault((kind, seen[kind]), Counter()).update(places)

    fullest = set(sorted(columns, key=lambda key: -len(columns[key]))[:_MOST_FIELDS])
    kept = [key for key in columns if key in fullest]
    fields = [_field(region, hosts[key], len(columns[key])) for key in kept]
    fields = [
        one._replace(header=(headers[key],)) if headers[key] else one for one, key in zip(fields, kept, strict=True)
    ]
    records = [
        record._replace(cells=[*record.cells, *(columns[key].get(number, BLANK) for key in kept)])
        for number, record in enumerate(region.records)
    ]
    return replace(region, fields=[*region.fields, *fields], records=records) if kept else region


def _title_of_links(region: Region, record: Record, link: Link, index: Index) -> str:
    """Where a link says only a day, the title over it may say what it leads to: "Agendas"."""
    if not (index.has_schedules and DAY.find(link.caption)):
        return ""
    titles = (title.text for title in region.titles_of(record)[:_NEAR_TITLES] if not title.text.isdecimal())
    title = " ".join(word for word in next(titles, "").split() if not word.isdecimal())
    return title if index.is_label(title) and index.link_concept(title) else ""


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
