"""The one shape that every table, list and page is turned into: records by fields, with titles. No DOM shows here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal, NamedTuple, Protocol

Shape = Literal["rows", "columns", "cross", "cards", "record"]


class Lexis(Protocol):
    """All that reading a page asks about its domain."""

    def is_term(self, text: str) -> bool:
        """Whether the text names a concept, as a header does."""

    def is_label(self, text: str) -> bool:
        """Whether the text is a term and nothing more."""

    def is_property(self, text: str) -> bool:
        """Whether the text is a term, and not a name that merely has its class's term, as "Hotel Sol" has."""

    def is_value(self, text: str) -> bool:
        """Whether the text is a known value, or has a concept's own pattern."""

    def value_and_term(self, text: str) -> tuple[str, str] | None:
        """The two parts of a header such as "Revenue 2024"."""

    def is_telling(self, text: str) -> bool:
        """Whether anything in a line shows a concept: a marker, a format, a keyword or a known value."""


class NoLexis:
    """Stands in where there is no ontology."""

    def is_term(self, text: str) -> bool:
        return False

    def value_and_term(self, text: str) -> None:
        return None

    is_label = is_property = is_value = is_telling = is_term


class Link(NamedTuple):
    text: str
    target: str


class Cell:
    """A text and where it stands. A cell that spans several slots is the same object in each."""

    __slots__ = ("column", "row", "table", "text")

    def __init__(self, text: str, table: str = "", row: int | None = None, column: int | None = None) -> None:
        self.text = text  # lines are joined by "\n"
        self.table = table
        self.row = row
        self.column = column

    @property
    def links(self) -> Sequence[Link]:
        return ()

    @property
    def pictured(self) -> bool:
        """Whether the text is only an image's alt."""
        return False

    def fragments(self, lexis: Lexis) -> Sequence["Fragment"]:
        """The cell's lines, each with what tells it from the others."""
        return [Fragment(line, self) for line in self.text.split("\n") if line]


class Fragment(Cell):
    """A line or a labelled value, not yet in any column."""

    __slots__ = ("_links", "badge", "label", "linked", "names", "path", "position", "weight")

    def __init__(
        self,
        text: str,
        place: Cell,
        *,
        label: str | None = None,
        path: str = "",
        names: tuple[str, ...] = (),
        weight: float = 0.0,
        linked: bool = False,
        links: Sequence[Link] = (),
        position: int = -1,
        badge: bool = False,
    ) -> None:
        super().__init__(text, place.table, place.row, place.column)
        self.label = label
        self.path = path  # alike for fragments that are marked up alike
        self.names = names  # its class, id and itemprop, as words
        self.weight = weight
        self.linked = linked  # all of its text is a link
        self.position = position  # in the page's flow
        self.badge = badge
        self._links = links

    @property
    def links(self) -> Sequence[Link]:
        return self._links

    def part(self, text: str, label: str | None) -> "Fragment":
        """A piece of this fragment's text. It keeps the links that lie in that piece."""
        links = [link for link in self._links if link.text in text or text in link.text]
        return Fragment(
            text, self, label=label, path=self.path, names=self.names, weight=self.weight, linked=self.linked,
            links=links, position=self.position,
        )  # fmt: skip


BLANK = Cell("")


class Title(NamedTuple):
    """A text that speaks of a whole table or section. Only a `note` is not a title by the paper's rule."""

    text: str
    kind: Literal["section", "caption", "heading", "text", "page", "note"]
    weight: float = 0.0
    row: int | None = None
    adjacent: bool = True  # no other table stands between


class Field(NamedTuple):
    number: int  # the page's own column, or its row where the headers run down the side
    header: tuple[str, ...] = ()  # its levels, top first
    role: Literal["column", "part", "axis", "measure", "name", "data"] = "column"
    names: tuple[str, ...] = ()  # what the markup calls it
    in_passing: bool = False  # its values were found among other words
    remoteness: float = 0.0  # on a single-record page: from 0 beside the record's name, to 1 far from it

    @property
    def label(self) -> str:
        return " ".join(self.header)


class Record(NamedTuple):
    table: str
    row: int | None
    cells: Sequence[Cell]  # one for each field; in a loose grid, the record's fragments
    titles: tuple[Title, ...] = ()  # its own, nearest first; they outrank the grid's
    extent: range = range(0)  # the part of the page's flow that a loose record covers


@dataclass(eq=False)
class Grid:
    """One reading of a part of a page. With no fields it is loose: its records' fragments are yet to be aligned."""

    label: str
    shape: Shape
    fields: Sequence[Field]
    records: list[Record]
    titles: Callable[[], Sequence[Title]] = tuple  # nearest first; costly, so asked only of a grid that may match
    skipped: Sequence[str] = field(default_factory=tuple)  # a reason for each row that is no record
    doubtful: bool = False  # the header could as well be the first record
    first_stands_out: bool = False  # there is no header, but the first record looks like one
    unknown_labels: int = 0  # of a single-record page: those that are no term, and so have no field
    titles_of: Callable[[Record], tuple[Title, ...]] = attrgetter("titles")  # as costly as `titles` for cards
