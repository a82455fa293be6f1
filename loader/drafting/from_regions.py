"""Copy a region's text into a listing, less the columns that hold no data."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from loader.annotate.index import Index
from loader.drafting.listing import Column, Listing
from loader.drafting.stock import Stock
from loader.page.frame import Frame
from loader.page.outline import Title
from loader.page.page import Page
from loader.page.span import AttributeSpan, Link, Span
from loader.page.tables.table import TableCell
from loader.regions.region import Field, Region
from loader.regions.tables.finder import TableFinder
from loader.text import words
from loader.values import is_blank
from loader.words import ACTIONS

_LONGEST_TITLE = 100
_LONGEST_HEADER = 200
_MOST_COLUMNS = 200


@dataclass(frozen=True)
class ListingMaker:
    source: str
    tables: TableFinder
    stock: Stock
    index: Index  # the stock's, perhaps with labels that only this page shows
    locale: str | None

    @property
    def page(self) -> Page:
        return self.tables.page

    @cached_property
    def frame(self) -> Frame:
        """What stands beside the page's main heading."""
        return Frame(self.page.document.tree.css_first("h1"))

    def listing(self, region: Region, places: Iterable[int] | None = None) -> Listing:
        """`places` are the fields to keep."""
        fields = [at for at, field in enumerate(region.fields) if field.role != "link"] if places is None else places
        cells = {place: [record.cells[place] for record in region.records] for place in fields}
        names = Counter(name for place in cells for name in region.fields[place].names)
        columns = [
            self.column(
                _less_banner(region.fields[place], region.fields),
                found,
                [name for name in region.fields[place].names if names[name] == 1],
            )
            for place, found in cells.items()
            if _holds_data(region.fields[place], found, cells.get(place - 1))
        ]
        shared = region.titles()
        chains = {own: _texts((*own, *shared)) for own in {region.titles_of(record) for record in region.records}}
        titles = [chains[region.titles_of(record)] for record in region.records]
        listing = self.of(region, columns[:_MOST_COLUMNS], titles)
        return replace(listing, links=tuple(_link_columns(region)), beside=self._is_beside(region))

    def _is_beside(self, region: Region) -> bool:
        """The finder of lists says so itself, but that of tables does not."""
        cell = next((cell for cell in region.records[0].cells if cell.text_lines), None)
        if not region.is_tabular or cell is None or cell.element is None:
            return region.beside
        return bool(cell.text_lines[0].style.zone) or self.frame.holds(cell.element)

    def of(self, region: Region, columns: Sequence[Column], titles: Sequence[tuple[str, ...]]) -> Listing:
        page = self.page
        label = region.label if region.shape != "record" else ""
        return Listing(
            self.source, label, region.shape, tuple(columns), tuple(titles), page.document.title, self.locale,
            page.language(label),
        )  # fmt: skip

    def column(self, field: Field, cells: Sequence[Span], names: Sequence[str] = ()) -> Column:
        texts = tuple("" if is_blank(cell.text) else cell.text for cell in cells)
        label = " ".join(field.label.split())
        wordy = [name for name in names if name.replace(" ", "").isalpha() and len(name) > 2]
        markup = next((name for name in wordy if self.stock.starter_called(name)), next(iter(wordy), ""))
        unheaded = field.role == "name" or (not label and field.role in ("axis", "measure"))
        shown = self.stock.shown_by([text for text in texts if text])
        return Column(
            label,
            texts,
            called=self.stock.starter_called(label or markup) if label or markup else None,
            shown=shown,
            like=self.stock.starter_like(shown),
            markup="" if label else markup,
            levels=field.header,
            role=field.role if unheaded else "column",
            in_passing=field.in_passing,
            embedded=field.role == "data",
            machine=any(isinstance(cell, AttributeSpan) and cell.machine for cell in cells),
            many=field.role == "data" and any(map(_has_members, cells)),
        )


def is_action(cell: Span) -> bool:
    """A link such as "Read more" or "Buy"."""
    said = words(cell.text)
    return bool(cell.links) and len(said) <= 4 and not ACTIONS.isdisjoint(said[:1])


def _has_members(cell: Span) -> bool:
    """ "4" and "4 people" are one value written twice."""
    return any(not member.startswith(cell.members[0]) for member in cell.members)


def _link_columns(region: Region) -> Iterator[Column]:
    """Links on a record's own words have no label. The others have the words that most of their captions share."""
    for place, field in enumerate(region.fields):
        cells = [record.cells[place] for record in region.records]
        captions = [cell.caption for cell in cells if isinstance(cell, Link)]
        if field.role == "link" and 3 * len(captions) >= len(cells):
            counts = Counter(word for caption in captions for word in dict.fromkeys(words(caption)))
            usual = [word for word, count in counts.items() if 2 * count > len(captions) > 1 and word.isalpha()]
            yield Column(" ".join(usual), tuple(cell.text for cell in cells), role="link")


def _less_banner(field: Field, fields: Sequence[Field]) -> Field:
    """A long upper level is a title that will differ on the next page. The lowest is enough, if no other has it."""
    upper = words(" ".join(field.header[:-1]))
    alone = sum(other.header[-1:] == field.header[-1:] for other in fields) == 1
    return (
        field._replace(header=field.header[-1:])
        if alone and (len(upper) > 3 or (len(upper) > 1 and upper[0].isdigit()))
        else field
    )


def _holds_data(field: Field, cells: Sequence[Span], before: Sequence[Span] | None) -> bool:
    filled = [cell for cell in cells if not is_blank(cell.text)]
    if len(field.label) > _LONGEST_HEADER or (
        before and filled and all(a is b for a, b in zip(cells, before, strict=True))
    ):
        return False
    # The rows of a table inside a cell are records of their own.
    if 2 * sum(isinstance(cell, TableCell) and cell.nests and "\n" in cell.text for cell in filled) > len(filled):
        return False
    if field.label or field.role in ("name", "axis", "measure"):
        return True
    constant = len(filled) > 1 and len({cell.text for cell in filled}) == 1
    unworded = not any(map(str.isalnum, "".join(cell.text for cell in filled[:20])))
    if unworded or (constant and not any(map(str.isdigit, filled[0].text)) and "@" not in filled[0].text):
        return False
    return not all(cell.pictured or is_action(cell) for cell in filled[:20])


def _texts(titles: Iterable[Title]) -> tuple[str, ...]:
    kept = (title for title in titles if title.kind not in ("note", "page") and title.adjacent)
    return tuple(dict.fromkeys(title.text for title in kept if len(title.text) <= _LONGEST_TITLE and words(title.text)))
