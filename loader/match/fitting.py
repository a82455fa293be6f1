"""Work out how well a grid fits a class, from its columns and then its titles."""

from collections.abc import Collection, Iterator, Sequence

from loader.match import weights
from loader.match.assignment import Pins, assign
from loader.match.broad import support as broad
from loader.match.broad.subject import topic
from loader.match.columns import Column, Option, Survey
from loader.match.fit import Fit
from loader.match.mentions import mentions, names_class
from loader.match.objections import objection
from loader.match.profile import Profile
from loader.match.signs import Evidence
from loader.match.slots import Slot
from loader.page.grid import Title
from loader.values import Kind

_TITLED_RECORDS = 50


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
    result.objection = objection(result)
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


def _told(titles: Sequence[Title], result: Fit, single: bool) -> set[Slot]:
    profile, index = result.profile, result.survey.index
    texts = [(one.slot, one.text) for title in titles for one in mentions(title, profile, index, single) if one.text]
    told = {slot for slot, _ in texts}
    texts += [(option.slot, text) for column, option in result.chosen for text in column.sample.texts]
    for slot, text in texts:
        if slot.signs and (value := index.value_in(text, slot.signs)):
            told.update(outer for outer, _ in profile.including(slot, value))
    return told
