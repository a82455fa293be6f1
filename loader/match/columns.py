"""A region's fields as the matcher sees them: their headers, their cells, and what each could be."""

from dataclasses import dataclass
from functools import cached_property

from loader import weights
from loader.annotate.headers import HeaderMeaning, named_slots, read_header
from loader.annotate.index import Index
from loader.annotate.profile import Profile
from loader.annotate.recognizers import Evidence
from loader.annotate.slots import Slot
from loader.match.cell_features import Sample
from loader.regions.region import Field, Region
from loader.values import Kind


@dataclass(frozen=True)
class Option:
    slot: Slot
    score: float
    evidence: tuple[Evidence, ...]
    key: str | None = None  # of the term that heads the field

    @property
    def headed(self) -> bool:
        return self.evidence[0].kind in ("header", "spelling", "likeness", "title", "rule")

    def is_by(self, kind: str) -> bool:
        return any(evidence.kind == kind for evidence in self.evidence)


@dataclass(eq=False)
class Column:
    """A field with what it could be, best first, and what it was taken for."""

    place: int
    field: Field
    header: HeaderMeaning
    sample: Sample
    options: list[Option]
    chosen: Option | None = None
    withheld: Slot | None = None  # what it would be taken for, did another column not fit as well
    stands_in: bool = False  # it serves only the records that lack its attribute's own column


class Survey:
    """What is known of a region whatever the class."""

    def __init__(self, region: Region, index: Index) -> None:
        self.region, self.index = region, index
        self.headers = [read_header(one.header, index) for one in region.fields]
        self._labelled: dict[Profile, frozenset[Slot]] = {}
        self.samples = [Sample(region, place, index) for place in range(len(region.fields))]

    def labelled(self, profile: Profile) -> frozenset[Slot]:
        """The attributes that a visible label names, with at least half of its words."""
        if profile not in self._labelled:
            pairs = zip(self.region.fields, self.headers, strict=True)
            visible = (header for field, header in pairs if field.role != "data")
            self._labelled[profile] = frozenset(
                slot
                for header in visible
                for slot, said in named_slots(header, profile).items()
                if header.exact or said.evidence.score >= weights.CONTAINED + weights.COVERAGE / 2 - weights.TIE
            )
        return self._labelled[profile]

    @cached_property
    def subject(self) -> int | None:
        """The place of the first column that could hold names."""
        return next((place for place, sample in enumerate(self.samples) if sample.could_name), None)

    @cached_property
    def figures(self) -> list[int]:
        """The places of the columns of numbers."""
        samples = enumerate(self.samples)
        return [
            place for place, one in samples if one.texts and one.reads_as(Kind.DECIMAL, False) >= weights.LEAST_SHARE
        ]

    @cached_property
    def class_places(self) -> list[int]:
        """Of the columns whose cells are mostly the terms of classes."""

        def is_class(text: str) -> bool:
            return len(text) < 40 and any(hit.item in self.index.class_keys for hit in self.index.terms.whole(text))

        return [place for place, sample in enumerate(self.samples) if sample.share(is_class) > 0.5]
