"""Choose among the readings of a table, and among the classes of the schema."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from loader.match import weights
from loader.match.columns import Survey
from loader.match.fit import Fit
from loader.match.fitting import fit
from loader.match.index import Index
from loader.match.profile import Profile
from loader.match.slots import Slot
from loader.match.splitting import split_columns
from loader.page.grid import Grid, Record, Title


@dataclass
class Choice:
    """Every class's fit to one grid, best first."""

    grid: Grid
    fits: list[Fit] = field(default_factory=list)

    @property
    def winner(self) -> Fit | None:
        return self.fits[0] if self.fits and self.fits[0].accepted else None

    @property
    def support(self) -> float:
        return self.fits[0].support if self.fits else 0.0

    @property
    def kin(self) -> list[Fit]:
        """The related classes among which keywords choose for each record, if there are any."""
        first = self.fits[0]
        kin = [
            other
            for other in self.fits
            if other.accepted and other.survey is first.survey and first.profile.is_kin(other.profile)
        ]
        return kin if len(kin) > 1 and any(other.profile.keywords for other in kin) else []


def choose_class(grid: Grid, index: Index, profiles: Sequence[Profile], preset: Collection[Slot]) -> Choice:
    if not grid.records:
        return Choice(grid)
    surveys = [Survey(grid, index)]
    if grid.shape in ("rows", "columns", "cross") and (split := split_columns(surveys[0])):
        surveys.append(Survey(split, index))
    # A cell is split only where that explains more of it.
    best = (max((fit(survey, profile, preset) for survey in surveys), key=_rank) for profile in profiles)
    return ranked(grid, best)


def ranked(grid: Grid, fits: Iterable[Fit]) -> Choice:
    choice = Choice(grid, sorted((one for one in fits if one.chosen), key=_rank, reverse=True))
    level = [one for one in choice.fits if one.accepted and choice.support - one.support < weights.TIE]
    if len(level) > 1 and not choice.kin:
        general = next((one for one in level if all(_is_a(other, one) for other in level)), None)
        if general:
            choice.fits.sort(key=lambda one: one is not general)
        else:
            names = " and ".join(one.profile.entity.name for one in level)
            for one in level:
                one.objection = f"it fits {names} equally; a title or a keyword that names the class would settle it"
    return choice


def choose_reading(
    readings: Iterable[Sequence[Grid]], index: Index, profiles: Sequence[Profile], preset: Collection[Slot]
) -> list[Choice]:
    """The choices for the grids of the reading that fits best. Of equals, the first is the likeliest."""

    def rank(choices: Sequence[Choice]) -> tuple[bool, float]:
        won = [choice.support for choice in choices if choice.winner]
        return bool(won), round(sum(won) or max(choice.support for choice in choices), 2)

    return max(
        ([choose_class(grid, index, profiles, preset) for grid in grids] for grids in readings),
        key=rank,
        default=[],
    )


def class_of(record: Record, titles: Sequence[Title], kin: Sequence[Fit]) -> Fit | None:
    """By a column of the classes' terms, then keywords in cells or titles, then a title's term; else the plain one."""
    index = kin[0].survey.index
    stated = {hit.item for place in kin[0].survey.class_places for hit in index.terms.whole(record.cells[place].text)}
    typed = [one for one in kin if one.profile.key in stated and not all(_is_a(other, one) for other in kin)]
    if len(typed) == 1:
        return typed[0]
    for texts in ([cell.text for cell in record.cells], *([title.text] for title in titles)):
        counts = [sum(len(one.profile.keywords.inside(text)) for text in texts) for one in kin]
        if most := max(counts):
            return kin[counts.index(most)] if counts.count(most) == 1 else None
    for title in titles:
        keys = {hit.item for hit in index.terms.inside(title.text)}
        if len(named := [one for one in kin if one.profile.key in keys]) == 1:
            return named[0]
    plain = [one for one in kin if not one.profile.keywords]
    # A sibling with no keywords takes the rest before the parent does.
    plain = [one for one in plain if not all(_is_a(other, one) for other in kin)] or plain
    return plain[0] if len(plain) == 1 else None


def _rank(one: Fit) -> tuple[bool, float]:
    return one.accepted, round(one.support, 3)


def _is_a(one: Fit, other: Fit) -> bool:
    ours, theirs = one.profile.entity, other.profile.entity
    return one is other or theirs.name in ours.bases or theirs.meaning.iri in ours.meaning.parents
