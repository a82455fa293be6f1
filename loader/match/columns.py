"""A grid's fields as the matcher sees them: their headers, their cells, and what each could be."""

from dataclasses import dataclass
from functools import cached_property

from loader.match.evidence import Sample
from loader.match.headings import Heading, read_heading
from loader.match.index import Index
from loader.match.signs import Evidence
from loader.match.slots import Slot
from loader.page.grid import Field, Grid


@dataclass(frozen=True)
class Option:
    slot: Slot
    score: float
    evidence: tuple[Evidence, ...]
    key: str | None = None  # of the term that heads the field

    @property
    def headed(self) -> bool:
        return self.evidence[0].kind in ("header", "spelling", "likeness", "title", "rule")


@dataclass(eq=False)
class Column:
    """A field with what it could be, best first, and what it was taken for."""

    place: int
    field: Field
    heading: Heading
    sample: Sample
    options: list[Option]
    chosen: Option | None = None
    withheld: Slot | None = None  # what it would be taken for, did another column not fit as well


class Survey:
    """What is known of a grid whatever the class."""

    def __init__(self, grid: Grid, index: Index) -> None:
        self.grid, self.index = grid, index
        self.headings = [read_heading(one.header, index) for one in grid.fields]
        self.samples = [Sample(grid, place, index) for place in range(len(grid.fields))]

    @cached_property
    def subject(self) -> int | None:
        """The place of the first column that could hold names."""
        return next((place for place, sample in enumerate(self.samples) if sample.could_name), None)

    @cached_property
    def class_places(self) -> list[int]:
        """Of the columns whose cells are mostly the terms of classes."""

        def is_class(text: str) -> bool:
            return len(text) < 40 and any(hit.item in self.index.class_keys for hit in self.index.terms.whole(text))

        return [place for place, sample in enumerate(self.samples) if sample.share(is_class) > 0.5]
