"""What every finder gives: records by fields, with the titles over them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal, NamedTuple

from loader.page.outline import Title
from loader.page.span import Span

# Rule files store these names.
Shape = Literal["rows", "columns", "cross", "cards", "record"]

Role = Literal[
    "column",  # of a table
    "part",  # of a card, a page or a cell
    "axis",  # what runs along a side of a cross table
    "measure",  # its figures
    "name",  # the heading of a single record
    "data",  # embedded data
    "link",  # the targets of links
    "end",  # the second of a span of times
]


class Field(NamedTuple):
    number: int  # the page's own column, or its row where the headers run down the side
    header: tuple[str, ...] = ()  # its levels, top first
    role: Role = "column"
    names: tuple[str, ...] = ()  # what the markup calls it
    in_passing: bool = False  # its values were found among other words
    remoteness: float = 0.0  # on a single-record page: from 0 beside the record's name, to 1 far from it
    confirmed: bool = False  # the visible page and its embedded data agree on it
    in_address: bool = False  # it is a number that the page's own address has too
    hosts: tuple[int, ...] = ()  # of links: the places of the fields whose text they are on

    @property
    def label(self) -> str:
        return " ".join(self.header)


class Record(NamedTuple):
    table: str
    row: int | None
    cells: Sequence[Span]  # one for each field
    titles: tuple[Title, ...] = ()  # its own, nearest first; they outrank the region's
    extent: range = range(0)  # the part of the page's flow that it covers, where it is no row of a table


@dataclass(eq=False)
class Region:
    """One reading of a part of a page."""

    label: str
    shape: Shape
    fields: Sequence[Field]
    records: list[Record]
    titles: Callable[[], Sequence[Title]] = tuple  # nearest first; costly, so asked only of a region that may match
    skipped: Sequence[str] = field(default_factory=tuple)  # a reason for each row that is no record
    doubtful: bool = False  # the header could as well be the first record
    first_stands_out: bool = False  # there is no header, but the first record looks like one
    unknown_labels: int = 0  # of a single-record page: those that are no term, and so have no field
    titles_of: Callable[[Record], tuple[Title, ...]] = attrgetter("titles")  # as costly as `titles` for cards
    types: tuple[str, ...] = ()  # what embedded data says that its records are
    beside: bool = False  # it stands in a sidebar, among comments or in the site's frame
    splits: Sequence["Region"] = ()  # the same records, with cells that hold several values parted

    @property
    def is_single(self) -> bool:
        """Whether it is the one record that a page is about."""
        return self.shape == "record"

    @property
    def is_tabular(self) -> bool:
        return self.shape in ("rows", "columns", "cross")

    @property
    def views(self) -> list["Region"]:
        return [self, *self.splits]

    def covered(self) -> set[int]:
        """The lines of its records, where they are no rows of a table."""
        return {position for record in self.records for position in record.extent}

    def field_names(self) -> list[str]:
        """What a user calls each field: its column's number, "2.1" and "2.2" for its parts, "2.link" for its links."""
        counts = Counter((one.number, one.role == "link") for one in self.fields)
        seen = Counter[tuple[int, bool]]()
        names = []
        for one in self.fields:
            key = (one.number, one.role == "link")
            seen[key] += 1
            name = f"{one.number}.link" if one.role == "link" else str(one.number)
            names.append(f"{name}.{seen[key]}" if counts[key] > 1 else name)
        return names
