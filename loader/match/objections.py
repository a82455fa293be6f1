"""Reasons why a grid is not of a class, however well its columns fit."""

import re
from collections.abc import Sequence

from loader.match import weights
from loader.match.broad import support as broad
from loader.match.columns import Column, Option
from loader.match.fit import Fit

HEADED_BY_VALUES = "its headers seem to be values of"
_NUMBERED = re.compile(r"\w+ (?:[A-Z]|[A-Z]?\d+)").fullmatch


def objection(result: Fit) -> str | None:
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
    if grid.shape == "record" and (name := _given_by_menu(result)):
        return f"only a list of links gives the required {name}"
    if _only_mentions(result):
        return "none of its headers is a term, and its cells only mention known values"
    if grid.shape == "cards" and (fault := _unlike_records(result)):
        return fault
    if grid.shape == "rows" and _holds_several_records(result):
        return "each of its rows holds several records"
    if grid.doubtful and _header_is_data(chosen, result):
        return "its first row is a record, not a header"
    if grid.shape == "rows" and (name := _heads_by_value(result)):
        return (
            f"{HEADED_BY_VALUES} {name}; give the ontology those values or their pattern, to read it as a cross table"
        )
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


def _given_by_menu(result: Fit) -> str | None:
    """A box of links has terms over its groups, but a group is no single value."""
    for column, option in result.chosen:
        if option.slot.name in result.profile.required and not option.slot.many:
            cell = result.grid.records[0].cells[column.place]
            if min(cell.text.count("\n") + 1, len(cell.links)) >= weights.MENU_LINKS:
                return option.slot.name
    return None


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


def _heads_by_value(result: Fit) -> str | None:
    """A timetable's "Room 1" and "Room 2" have the keyword that the cells under them lack."""
    labels = {one.label for one in result.grid.fields if one.role == "column" and _NUMBERED(one.label)}
    for column, option in result.chosen:
        signs = option.slot.signs
        if (
            signs is None
            or option.slot.many
            or column.field.label not in labels
            or not signs.has_keyword(column.field.label)
        ):
            continue
        if sum(map(signs.has_keyword, labels)) > 1 and column.sample.worded and not column.sample.shows(signs):
            return option.slot.name
    return None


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
