"""How well a grid fits a class, and why it falls short where it does."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from loader.match import broad, weights
from loader.match.columns import Column, Option, Pins, Survey, assign
from loader.match.mentions import mentions, names_class
from loader.match.profile import Profile
from loader.match.signs import Evidence
from loader.match.slots import Slot
from loader.match.subject import topic
from loader.page.grid import Grid, Title
from loader.values import Kind

_TITLED_RECORDS = 50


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


def fit(
    survey: Survey,
    profile: Profile,
    preset: Collection[Slot],
    vouched: Evidence | None = None,
    pins: Pins | None = None,
) -> Fit:
    """Titles are read only where they could make the difference.

    Structured data or a saved rule may have `vouched` for the class, and a rule may pin some columns.
    """

    def scored(titled: bool) -> Fit:
        found = _scored(survey, profile, preset, assign(survey, profile, titled, pins))
        if vouched:
            found.evidence.append(vouched)
            found.support += vouched.score
        return found

    result = scored(titled=False)
    most = weights.CLASS_IN_PLURAL if profile.broad else weights.CLASS_IN_TITLE
    if not result.chosen or result.support + most + weights.FILLED_BY_TITLE < result.needed:
        return result
    if len(result.missing) > max(1, len(result.chosen)):
        return result
    grid, index = survey.grid, survey.index
    own = [grid.titles_of(record) for record in grid.records[:: max(1, len(grid.records) // _TITLED_RECORDS)]]
    titles = list(dict.fromkeys([*(title for chain in own for title in chain), *grid.titles()]))
    # Any page of a site may name the class somewhere, so that alone does not vouch for cards.
    vouching = [title for title in titles if grid.shape != "cards" or title.kind == "heading"]
    naming = next((title for title in vouching if names_class(title, profile, index)), None)
    if naming and profile.naming and profile.naming not in (option.slot for _, option in result.chosen):
        nearest = next((title for title in [*grid.titles(), naming] if title.kind in ("caption", "heading")), naming)
        if names_class(nearest, profile, index):
            result = scored(titled=True)
    if profile.broad:
        result.evidence += filter(None, [topic(vouching, profile, listed=grid.shape != "record")])
    elif naming:
        result.evidence.append(Evidence("title", weights.CLASS_IN_TITLE, f"the title {naming.text!r} names the class"))
    given = {option.slot for _, option in result.chosen}
    told = _told(titles, result, single=len(grid.records) == 1) - given
    if told:
        names = ", ".join(sorted(slot.name for slot in told))
        result.evidence.append(Evidence("title", weights.FILLED_BY_TITLE, f"titles or inclusion give {names}"))
    result.support += sum(evidence.score for evidence in result.evidence if evidence.kind == "title")
    result.missing = profile.missing({*given, *told, *preset})
    return result


def _scored(survey: Survey, profile: Profile, preset: Collection[Slot], columns: list[Column]) -> Fit:
    result = Fit(survey, profile, columns)
    given = {option.slot: (column, option) for column, option in reversed(result.chosen)}
    result.missing = profile.missing({*given, *preset})
    result.evidence = list(_for_the_class(result))
    result.support = sum(_worth(column, option, result) for column, option in given.values())
    if profile.broad:
        result.evidence += broad.for_being_common(columns, result.support, profile, survey.index.chance)
    result.support += sum(evidence.score for evidence in result.evidence)
    result.objection = _objection(result)
    return result


def _worth(column: Column, option: Option, result: Fit) -> float:
    """What one column says for the class, which is less than it says for its attribute if any table might have it."""
    slot, shape, score = option.slot, result.grid.shape, option.score
    if result.profile.broad:
        if slot.naming:
            return broad.name_worth(column, option, result.profile)
        score *= broad.rarity(column, option, result.profile)
    shown = any(evidence.kind == "values" for evidence in option.evidence)
    generic = (
        option.key is not None and option.key != result.profile.key and (slot.naming or slot.answers[option.key] < 1)
    )
    if generic and not (shown if slot.naming else slot.name in result.profile.required):
        score *= weights.GENERIC
    if option.key and not _is_borne_out(column, option):
        score *= weights.UNCONFIRMED
    if shape == "record" and not option.headed and not any(evidence.kind == "markup" for evidence in option.evidence):
        score *= weights.UNLABELLED
    # A value that few records have says little for the class, but never nothing.
    return score * max(weights.LEAST_FILLED, column.sample.filled) if column.field.role == "part" else score


def _for_the_class(result: Fit) -> Iterator[Evidence]:
    profile, columns = result.profile, result.columns
    if profile.broad and not profile.is_lookup and result.chosen and result.grid.shape != "record":
        yield from broad.for_the_class(columns, result.survey, profile)
        return
    subject = next((column for column in columns if column.sample.worded), None) if result.chosen else None
    for column, option in result.chosen:
        leads = column is subject or (
            subject is not None and subject.chosen is not None and not subject.chosen.slot.via
        )
        if option.key == profile.key and option.slot.naming and leads and result.grid.shape != "record":
            yield Evidence("header", weights.CLASS_IN_HEADER, f"the header {column.field.label!r} names the class")
    if result.grid.shape == "record":
        count = result.grid.unknown_labels
        covered = sum(not option.slot.naming for _, option in result.chosen) / max(1, len(profile.fillable) - 1)
        if cost := min(weights.MOST_UNEXPLAINED, weights.UNEXPLAINED * count / 2) * max(
            0.0, 1 - covered / weights.COVERED
        ):
            yield Evidence("labels", -cost, f"it has few of the class's attributes, and {count} other labels")
        return
    count = sum(
        not column.options and column.field.role == "column" and bool(column.sample.texts) for column in columns
    )
    demanded = sum(
        option.slot.name in profile.required and _is_borne_out(column, option) for column, option in result.chosen
    )
    if count and result.chosen and (demanded < 2 or profile.is_lookup):
        cost = min(weights.MOST_UNEXPLAINED, weights.UNEXPLAINED * count)
        if count >= len(result.chosen) and all(len(option.evidence) == 1 for _, option in result.chosen):
            cost = min(weights.MOST_UNEXPLAINED, 2 * cost)  # and no cell bears the headers out
        if profile.is_lookup:
            cost = weights.MOST_UNEXPLAINED * count / len(result.chosen)
        elif any(option.key == profile.key for column, option in result.chosen if column is subject):
            cost = min(cost, weights.CLASS_IN_HEADER / 3)
        yield Evidence("columns", -cost, f"{count} of its columns fit nothing")


def _is_borne_out(column: Column, option: Option) -> bool:
    """Whether the cells look as the ontology says they would, where it says."""
    signs = option.slot.signs
    described = signs is not None and option.slot.kind is Kind.STRING and bool(signs.keywords or signs.patterns)
    return not described or len(option.evidence) > 1 or not column.field.header or option.slot.naming


def _objection(result: Fit) -> str | None:
    chosen, grid = result.chosen, result.grid
    if not chosen:
        return None
    if result.profile.broad and (fault := broad.objection(result.columns, result.survey, result.profile)):
        return fault
    if all(option.evidence[0].kind in ("spelling", "title", "place", "emphasis") for _, option in chosen):
        return "no column has a term or a sign of its own"
    if all(option.slot.via for _, option in chosen):
        return "its columns are all of related classes"
    if grid.shape == "record" and all(option.slot.naming or option.slot.via for _, option in chosen):
        return "it gives nothing but a name"
    if _only_mentions(result):
        return "none of its headers is a term, and its cells only mention known values"
    if grid.shape == "cards" and (fault := _unlike_records(result)):
        return fault
    if grid.shape == "rows" and _holds_several_records(result):
        return "each of its rows holds several records"
    if grid.doubtful and _header_is_data(chosen, result):
        return "its first row is a record, not a header"
    if _first_record_is_header(chosen, result):
        return "its first row is a header, not a record"
    if grid.shape == "cross" and not [column for column in result.columns if column.field.role == "axis"][-1].chosen:
        return "its column headers are values of no attribute"
    if grid.shape == "cross" and not any(column.field.role == "measure" for column, _ in chosen):
        return "nothing says what its figures are"
    return None


def _only_mentions(result: Fit) -> bool:
    """A timetable is full of cities, but it is no table of cities."""
    headed = [column for column in result.columns if column.field.header and column.field.role == "column"]
    by_values = all(option.evidence[0].kind == "values" for _, option in result.chosen)
    return by_values and (len(headed) > len(result.chosen) or len(result.columns) > 2 * len(result.chosen))


def _unlike_records(result: Fit) -> str | None:
    """With no header to vouch for them, cards must be alike, and most must have a name and a value."""
    records, chosen = result.grid.records, result.chosen
    filled = [sum(bool(record.cells[place].text) for record in records) for place in range(len(result.columns))]
    if 2 * sum(count for count in filled if count > 1 and 2 * count >= len(records)) <= sum(filled):
        return "its records are not alike"
    idle = (
        count
        for count, column in zip(filled, result.columns, strict=True)
        if not (column.chosen or column.field.header)
    )
    if sum(idle) > weights.MOST_IDLE_FIELDS * len(records):
        return "most of what its records hold fits nothing"
    names = [column for column, option in chosen if option.slot.naming]
    if result.profile.naming and (not names or _lists_class(names[0], result)):
        return "its records have no names"
    values = [column for column, option in chosen if option.score >= weights.STRONG and not option.slot.naming]
    whole = sum(
        all(record.cells[column.place].text for column in names)
        and any(record.cells[column.place].text for column in values)
        for record in records
    )
    return None if whole >= max(2, len(records) / 2) else "few of its records have both a name and a value"


def _holds_several_records(result: Fit) -> bool:
    """With no header, whatever one column shows, another shows again."""
    shown = [option for _, option in result.chosen if option.score >= weights.STRONG and not option.slot.naming]
    spare = [column for column in result.columns if not column.chosen and column.sample.filled >= weights.LEAST_SHARE]
    again = {option.slot for column in spare for option in column.options if option.score >= weights.STRONG}
    names_again = any(option.slot.naming for column in spare for option in column.options)
    headed = any(column.field.header and column.field.role == "column" for column in result.columns)
    return not headed and names_again and bool(shown) and all(option.slot in again for option in shown)


def _lists_class(column: Column, result: Fit) -> bool:
    """ "Hotels:" leads a list of names, not one."""
    return any(
        hit.inflected and hit.item == result.profile.key for hit in result.survey.index.exact(column.field.label)
    )


def _header_is_data(chosen: Sequence[tuple[Column, Option]], result: Fit) -> bool:
    unsure = [(column, option) for column, option in chosen if column.field.role != "axis" and not column.heading.exact]
    return any(_shows(column.field.label, option, result) for column, option in unsure if column.field.header)


def _first_record_is_header(chosen: Sequence[tuple[Column, Option]], result: Fit) -> bool:
    """It shows nothing in the columns where the other records do."""
    grid = result.grid
    if grid.shape != "rows" or len(grid.records) < 2 or any(one.header for one in grid.fields if one.role == "column"):
        return False
    firsts = [(grid.records[0].cells[column.place].text, option) for column, option in chosen if not option.slot.naming]
    shown = [
        _shows(text, option, result)
        for text, option in firsts
        if text and option.score >= weights.STRONG and not option.headed
    ]
    return not any(shown) and len(shown) >= (1 if grid.first_stands_out else 2)


def _shows(text: str, option: Option, result: Fit) -> bool:
    signs = option.slot.signs
    return bool(
        signs and (result.survey.index.value_in(text, signs) or signs.shape_score(text) or signs.has_keyword(text))
    )


def _told(titles: Sequence[Title], result: Fit, single: bool) -> set[Slot]:
    profile, index = result.profile, result.survey.index
    texts = [(one.slot, one.text) for title in titles for one in mentions(title, profile, index, single) if one.text]
    told = {slot for slot, _ in texts}
    texts += [(option.slot, text) for column, option in result.chosen for text in column.sample.texts]
    for slot, text in texts:
        if slot.signs and (value := index.value_in(text, slot.signs)):
            told.update(outer for outer, _ in profile.including(slot, value))
    return told
