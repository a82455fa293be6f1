"""One grid taken as one class: its columns, its support, and what speaks against it."""

from dataclasses import dataclass, field

from loader.match import weights
from loader.match.columns import Column, Option, Survey
from loader.match.profile import Profile
from loader.match.signs import Evidence
from loader.page.grid import Grid


@dataclass(eq=False)
class Fit:
    survey: Survey
    profile: Profile
    columns: list[Column]
    support: float = 0.0
    missing: list[str] = field(default_factory=list)  # required, and given by nothing
    objection: str | None = None
    evidence: list[Evidence] = field(default_factory=list)  # for the class, beyond its columns

    @property
    def grid(self) -> Grid:
        return self.survey.grid

    @property
    def chosen(self) -> list[tuple[Column, Option]]:
        return [(column, column.chosen) for column in self.columns if column.chosen]

    @property
    def needed(self) -> float:
        """A class with one attribute cannot show two."""
        if self.profile.broad:
            return round(
                weights.ENOUGH + weights.ONE_RECORD * self.survey.index.chance * (self.grid.shape == "record"), 2
            )
        lone = len(self.profile.slots) == 1 and not self.profile.is_lookup
        return weights.CONTAINED if lone else weights.ENOUGH

    @property
    def accepted(self) -> bool:
        return not self.missing and not self.objection and self.support >= self.needed
