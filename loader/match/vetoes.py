"""Reasons why a region is not of a class, however well its columns fit. Each is a function, listed at the end."""

import re
from collections.abc import Sequence

from loader import weights
from loader.annotate.annotations import is_in_a_sentence
from loader.annotate.background import is_commonplace
from loader.annotate.profile import Profile
from loader.match.broad import support as broad
from loader.match.columns import Column, Option
from loader.match.field_features import is_a_menu
from loader.match.kinds import headed_as_another_kind
from loader.match.loose_labels import abbreviates_over_blanks, gives_a_nameless_record, repeats_another_attribute
from loader.match.match import Match
from loader.page.frame import is_cited
from loader.page.outline import Title
from loader.regions.region import Region
from loader.text import words
from loader.values import FORMATS, Kind
from loader.words import PARTS

HEADED_BY_VALUES = "its headers seem to be values of"
_NUMBERED = re.compile(r"\w+ (?:[A-Z]|[A-Z]?\d+)").fullmatch


def veto(match: Match) -> str | None:
    vetoes = (*_OF_ANY, *_BY_SHAPE.get(match.region.shape, ())) if match.chosen else ()
    return next(filter(None, (reason(match) for reason in vetoes)), None)


def veto_by_titles(match: Match, chains: Sequence[Sequence[Title]], is_named: bool) -> str | None:
    """`chains` has the titles over each of some records. `is_named` says that one of them names the class."""
    is_vouched_for = match.is_declared or any(option.key == match.profile.key for _, option in match.chosen)
    if is_vouched_for or match.profile.broad:
        return None
    doubts = () if is_named else (reason(match) for reason in _UNLESS_NAMED)
    return headed_as_another_kind(match, chains) or next(filter(None, doubts), None)


def _nothing_particular(match: Match) -> str | None:
    """News, comments and files have titles, dates and times too."""
    has_other_columns = any(not column.chosen and column.field.header for column in match.texts)
    if _required_labels(match) > 1 or (match.region.is_tabular and not has_other_columns):
        return None
    if any(_is_particular(column, option, match) for column, option in match.chosen):
        return None
    return "any list might have its fields, and no title names the class"


def _names_lack_keywords(match: Match) -> str | None:
    """Where the ontology says what the names of a class have, names that only their place shows must have it."""
    slot = match.profile.naming
    if not (slot and slot.recognizer and slot.recognizer.keywords and match.profile.needs_name):
        return None
    names = [option for _, option in match.chosen if option.slot.naming]
    labelled = sum(column.header.exact and column.field.role != "data" for column, _ in match.chosen)
    if labelled > 1 or any(option.is_by("keyword") or option.key for option in names):
        return None
    return "its names have none of the keywords, and no title names the class"


def _one_bare_label(match: Match) -> str | None:
    """A long page of any kind has an "Author" or a "Total" somewhere."""
    values = [option for _, option in match.chosen if not option.slot.naming]
    is_lone = len(values) == 1 and len(values[0].evidence) == 1 and len(match.profile.fillable) > 2
    is_lone = is_lone and match.figure_by_name is None
    if match.region.is_single and is_lone and match.region.unknown_labels and not values[0].slot.many:
        return "it gives one value among many other labels, and no title names the class"
    return None


def _only_the_sites_contacts(match: Match) -> str | None:
    """Every site shows its phone and its address on the web, beside whatever a page is about."""
    values = [option.slot.recognizer for _, option in match.chosen if not option.slot.naming]
    are_contacts = all(one and one.is_contact for one in values)
    has_more = len(match.profile.fillable) > len(values) + 1
    names = [text for column, option in match.chosen if option.slot.naming for text in column.sample.texts]
    if match.region.is_single and are_contacts and has_more and not any(map(match.profile.terms.inside, names)):
        return "it gives only a way to reach the site, and no title names the class"
    return None


def _only_cited(match: Match) -> str | None:
    """An article's references have titles, dates, codes and links."""
    cells = match.chosen[0][0].sample.cells if match.region.shape == "cards" and match.chosen else []
    if cells and all(cell.element is not None and is_cited(cell.element) for cell in (cells[0], cells[-1])):
        return "it is the page's footnotes or references, and no title names the class"
    return None


def _required_labels(match: Match) -> int:
    return sum(column.header.exact and option.slot.name in match.profile.required for column, option in match.chosen)


def _is_particular(column: Column, option: Option, match: Match) -> bool:
    recognizer, sample = option.slot.recognizer, column.sample
    if option.slot.naming and match.profile.is_dated:
        # The titles of news mention a "board" or a "council" too. A name is short, or says what its record is.
        is_called_so = sample.share(match.profile.terms.inside) >= weights.LEAST_SHARE
        is_proper = len(sample.texts) > 2 and sample.share(FORMATS["ProperName"].matches) >= weights.DISTINCT
        if option.is_by("keyword") and (is_called_so or is_proper):
            return True
    elif any(evidence.kind in ("values", "pattern", "keyword", "unit", "rule") for evidence in option.evidence):
        return True
    if recognizer and option.is_by("link") and recognizer.keywords:
        return True
    if recognizer and option.is_by("format") and recognizer.strong_formats.keys() - {"Date", "Time", "Url"}:
        return True
    called = [column.field.label] if option.headed else column.field.names if option.is_by("markup") else []
    hits = (hit for text in called for hit in sample.index.exact(text) or sample.index.contained(text))
    return any(not is_commonplace(hit.phrase) for hit in hits) or option.is_by("spelling")


def _under_a_broad_ontology(match: Match) -> str | None:
    return broad.objection(match.columns, match.survey, match.profile) if match.profile.broad else None


def _no_sign_of_its_own(match: Match) -> str | None:
    guesses = ("spelling", "title", "place", "emphasis", "link", "code")
    if all(option.evidence[0].kind in guesses for _, option in match.chosen):
        return "no column has a term or a sign of its own"
    return None


def _all_related(match: Match) -> str | None:
    return "its columns are all of related classes" if all(option.slot.via for _, option in match.chosen) else None


def _only_mentions(match: Match) -> str | None:
    """A timetable is full of cities, but it is no table of cities."""
    headed = [column for column in match.columns if column.field.header and column.field.role == "column"]
    has_other_columns = len(headed) > len(match.chosen) or len(match.texts) > 2 * len(match.chosen)
    if has_other_columns and all(option.evidence[0].kind == "values" for _, option in match.chosen):
        return "none of its headers is a term, and its cells only mention known values"
    return None


def _only_a_name(match: Match) -> str | None:
    is_bare = all(option.slot.naming or option.slot.via for _, option in match.chosen)
    return "it gives nothing but a name" if is_bare else None


def _one_of_many(match: Match) -> str | None:
    """A page with many dates, and no label for any, is not about the first of them."""
    for column, option in match.chosen:
        if option.slot.name in match.profile.required and not (option.headed or option.is_by("markup")):
            rivals = {
                one.sample.texts[0] for one in match.columns if any(other.slot is option.slot for other in one.options)
            }
            if column.field.role == "part" and len(rivals) > weights.MOST_RIVALS:
                return f"it has many values that could be its {option.slot.name}"
    return None


def _given_by_a_menu(match: Match) -> str | None:
    """A box of links has terms over its groups, but a group is no single value."""
    for column, option in match.chosen:
        if option.slot.name in match.profile.required and not option.slot.many:
            cell = match.region.records[0].cells[column.place]
            if is_a_menu(cell):
                return f"only a list of links gives the required {option.slot.name}"
    return None


def _declared_otherwise(match: Match) -> str | None:
    """A page lists its authors, pictures and menus in embedded data too."""
    types = match.region.types
    if types and not match.is_declared and sum(column.header.exact for column, _ in match.chosen) < weights.OWN_KEYS:
        return f"its embedded data says that its records are of the type {types[0]!r}"
    return None


def _unlike_records(match: Match) -> str | None:
    """With no header to vouch for them, cards must be alike."""
    size = len(match.region.records)
    # A record's lines of remarks vary freely, so only its first few fields are asked to recur.
    filled = [sum(bool(record.cells[column.place].text) for record in match.region.records) for column in match.texts]
    taken = max((count for count, column in zip(filled, match.texts, strict=True) if column.chosen), default=0)
    usual = sum(count for count in filled if count > 1 and 2 * count >= size)
    is_led_by_required = not match.profile.needs_name and 2 * taken > size
    if size > 1 and 2 * usual <= sum(filled) and not is_led_by_required:
        return "its records are not alike"
    idle = sum(count for count, one in zip(filled, match.texts, strict=True) if not (one.chosen or one.field.header))
    return "most of what its records hold fits nothing" if idle > weights.MOST_IDLE_FIELDS * size else None


def is_overfull(region: Region, profiles: Sequence[Profile]) -> bool:
    """Whether most of what its cards hold would fit nothing even if they gave every attribute, and each twice.

    That needs no matching, and is so where the sections of a page were cut as if they were records.
    """
    places = [place for place, field in enumerate(region.fields) if not field.header and field.role != "link"]
    most = weights.MOST_IDLE_FIELDS + 2 * max(len(profile.slots) for profile in profiles)
    filled = sum(bool(record.cells[place].text) for record in region.records for place in places)
    return filled > most * len(region.records)


def _in_sentences(match: Match) -> str | None:
    """The paragraphs of a notice each mention some date."""
    required = [column for column, option in match.chosen if option.slot.name in match.profile.required]
    if required and all(column.sample.share_of_cells(is_in_a_sentence) >= weights.LEAST_SHARE for column in required):
        return "its values are only mentioned in sentences"
    return None


def _several_records_a_card(match: Match) -> str | None:
    """Most of its cards have several labels twice over, as the sections of a list do."""
    given = {option.slot for _, option in match.chosen if not option.slot.many}
    spare = [
        one for one in match.texts if not one.chosen and one.header.exact and one.sample.filled >= weights.LEAST_SHARE
    ]
    labels = {column.field.label for column, _ in match.chosen}
    again = {one.options[0].slot for one in spare if one.options and one.field.label in labels} & given
    return "each of its cards holds several records" if len(again) > 1 else None


def _nameless(match: Match) -> str | None:
    names = [column for column, option in match.chosen if option.slot.naming]
    if not match.profile.needs_name or (names and not _leads_a_list(names[0], match)):
        return None
    return "its records have no names"


def _sections_of_a_page(match: Match) -> str | None:
    names = [text for column, option in match.chosen if option.slot.naming for text in column.sample.texts]
    headings = [name for name in dict.fromkeys(names) if words(name) in PARTS]
    say_the_same = all(column.sample.constant for column, option in match.chosen if not option.slot.naming)
    are_sections = headings and (say_the_same or 2 * len(headings) >= max(len(names), 3))
    return f"its names are the headings of a page's sections, such as {headings[0]!r}" if are_sections else None


def _leads_a_list(column: Column, match: Match) -> bool:
    """ "Hotels:" leads a list of names, not one."""
    return any(hit.inflected and hit.item == match.profile.key for hit in match.survey.index.exact(column.field.label))


def _few_whole_records(match: Match) -> str | None:
    records = match.region.records
    names = [column.place for column, option in match.chosen if option.slot.naming]
    values = [
        column.place
        for column, option in match.chosen
        if option.score >= weights.STRONG and not option.slot.naming and column.field.role != "link"
    ]
    whole = 0
    for record in records:
        is_named = not match.profile.needs_name or any(record.cells[place].text for place in names)
        whole += is_named and any(record.cells[place].text for place in values)
    if whole >= max(min(2, len(records)), len(records) / 2):
        return None
    return f"few of its records have {'both a name and ' * match.profile.needs_name}a value"


def _several_records_a_row(match: Match) -> str | None:
    """With no header, whatever one column shows, another shows again."""
    shown = [option for _, option in match.chosen if option.score >= weights.STRONG and not option.slot.naming]
    spare = [column for column in match.texts if not column.chosen and column.sample.filled >= weights.LEAST_SHARE]
    again = {option.slot for column in spare for option in column.options if option.score >= weights.STRONG}
    names_again = any(option.slot.naming for column in spare for option in column.options)
    headed = any(column.field.header and column.field.role == "column" for column in match.columns)
    if not headed and names_again and shown and all(option.slot in again for option in shown):
        return "each of its rows holds several records"
    return None


def _header_is_a_record(match: Match) -> str | None:
    is_dated = any(
        one.slot.kind is Kind.DATE and FORMATS["Date"].matches(column.field.label) for column, one in match.chosen
    )
    for column, option in match.chosen if match.region.doubtful or is_dated else ():
        is_unsure = column.field.header and column.field.role != "axis" and not column.header.exact
        if is_unsure and column.field.role != "link" and _shows(column.field.label, option, match):
            return "its first row is a record, not a header"
    return None


def _headed_by_values(match: Match) -> str | None:
    """A timetable's "Room 1" and "Room 2" have the keyword that the cells under them lack."""
    labels = {one.label for one in match.region.fields if one.role == "column" and _NUMBERED(one.label)}
    for column, option in match.chosen:
        recognizer, label = option.slot.recognizer, column.field.label
        if recognizer is None or option.slot.many or label not in labels or not recognizer.has_keyword(label):
            continue
        has_fellows = sum(map(recognizer.has_keyword, labels)) > 1
        if has_fellows and column.sample.worded and not column.sample.shows(recognizer):
            advice = "give the ontology those values or their pattern, to read it as a cross table"
            return f"{HEADED_BY_VALUES} {option.slot.name}; {advice}"
    return None


def _first_record_is_a_header(match: Match) -> str | None:
    """It shows nothing in the columns where the other records do."""
    region = match.region
    if len(region.records) < 2 or any(one.header for one in region.fields if one.role == "column"):
        return None
    shown = []
    for column, option in match.chosen:
        text = region.records[0].cells[column.place].text
        is_by_cells = option.score >= weights.STRONG and not option.headed and column.field.role != "link"
        if text and is_by_cells and not option.slot.naming:
            shown.append(_shows(text, option, match))
    if not any(shown) and len(shown) >= (1 if region.first_stands_out else 2):
        return "its first row is a header, not a record"
    return None


def _axis_of_nothing(match: Match) -> str | None:
    axis = [column for column in match.columns if column.field.role == "axis"][-1]
    return None if axis.chosen else "its column headers are values of no attribute"


def _figures_of_nothing(match: Match) -> str | None:
    has_measure = any(column.field.role == "measure" for column, _ in match.chosen)
    return None if has_measure else "nothing says what its figures are"


def _shows(text: str, option: Option, match: Match) -> bool:
    recognizer = option.slot.recognizer
    if recognizer is None:
        return False
    is_known = match.survey.index.value_in(text, recognizer) is not None
    return (
        is_known or bool(recognizer.shape_score(text)) or recognizer.has_keyword(text) or recognizer.is_like_code(text)
    )


_UNLESS_NAMED = (
    _nothing_particular,
    _names_lack_keywords,
    _one_bare_label,
    _only_the_sites_contacts,
    _only_cited,
    gives_a_nameless_record,
)
_OF_ANY = (_under_a_broad_ontology, _no_sign_of_its_own, _all_related, _only_mentions)
_BY_SHAPE = {
    "record": (_only_a_name, _one_of_many, _given_by_a_menu),
    "cards": (
        _declared_otherwise,
        _unlike_records,
        _in_sentences,
        _several_records_a_card,
        _nameless,
        _sections_of_a_page,
        _few_whole_records,
    ),
    "rows": (
        _several_records_a_row,
        _header_is_a_record,
        _headed_by_values,
        _first_record_is_a_header,
        repeats_another_attribute,
        abbreviates_over_blanks,
    ),
    "cross": (_axis_of_nothing, _figures_of_nothing),
}
