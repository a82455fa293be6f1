"""How well a region fits a class: what each of its columns is worth, and what else speaks for or against it."""

from collections.abc import Collection, Sequence

from loader import weights
from loader.annotate.profile import Profile
from loader.annotate.recognizers import Evidence
from loader.annotate.slots import Slot
from loader.annotate.titles import mentions, names_class
from loader.match.assignment import Pins, assign
from loader.match.broad import support as broad
from loader.match.broad.subject import topic
from loader.match.columns import Column, Option, Survey
from loader.match.markup_features import class_in_markup
from loader.match.match import Match
from loader.match.vetoes import veto, veto_by_titles
from loader.page.outline import Title
from loader.values import Kind

_TITLED_RECORDS = 50


def match_class(
    survey: Survey,
    profile: Profile,
    preset: Collection[Slot],
    vouched: Evidence | None = None,
    pins: Pins | None = None,
) -> Match:
    """A saved rule may have `vouched` for the class, and may pin some columns."""

    def by_columns(titled: bool, unused: Sequence[int] = ()) -> Match:
        settled = {**dict.fromkeys(unused), **(pins or {})}
        match = _by_columns(Match(survey, profile, assign(survey, profile, titled, settled)), preset)
        match.add(vouched)
        return match

    match = by_columns(titled=False)
    if not _may_gain_by_titles(match) or (_is_past_help(match) and not vouched):
        return match
    region, index = survey.region, survey.index
    own = [region.titles_of(record) for record in region.records[:: max(1, len(region.records) // _TITLED_RECORDS)]]
    titles = list(dict.fromkeys([*(title for chain in own for title in chain), *region.titles()]))
    chains = [(*chain, *region.titles()) for chain in dict.fromkeys(own)]
    vouching = [title for title in titles if _may_vouch(title, match)]
    naming = next((title for title in vouching if names_class(title, profile, index)), None)
    if naming and profile.naming and profile.naming not in match.given:
        nearest = next((title for title in region.titles() if title.kind in ("caption", "heading")), naming)
        if names_class(nearest, profile, index):
            match = by_columns(titled=True)

    if guessed := _outranked_by_titles(match, titles):
        match = by_columns(titled=False, unused=guessed)
    told = match.told = _told(titles, match) - match.usual
    match.missing = profile.missing({*match.usual, *told, *preset})
    if profile.broad:
        match.add(topic(vouching, profile, listed=not region.is_single))
    elif naming:
        match.add(Evidence("title", weights.CLASS_IN_TITLE, f"the title {naming.text!r} names the class"))
        match.add(_needs_no_name(match))
    if told:
        names = ", ".join(sorted(slot.name for slot in told))
        match.add(Evidence("title", weights.FILLED_BY_TITLE, f"titles or inclusion give {names}"))
    match.objection = match.objection or veto_by_titles(match, chains, is_named=naming is not None)
    return match


def _may_gain_by_titles(match: Match) -> bool:
    """Titles are costly, and are read only where they could make the difference."""
    most = weights.CLASS_IN_PLURAL if match.profile.broad else weights.CLASS_IN_TITLE + weights.NEEDS_NO_NAME
    is_near = match.support + most + weights.FILLED_BY_TITLE >= match.needed
    return bool(match.chosen) and is_near and len(match.missing) <= max(1, len(match.chosen))


def _is_past_help(match: Match) -> bool:
    """Of cards that are refused though they have all that a title could give, as most cuts of a page are."""
    is_named = match.profile.naming in match.given
    return match.region.shape == "cards" and match.objection is not None and is_named and not match.missing


def _outranked_by_titles(match: Match, titles: Sequence[Title]) -> list[int]:
    """The columns that were only guessed to hold what a heading states: "Season 7" over a column "Disc"."""
    guessed = []
    for column, option in match.chosen if not match.region.is_single else ():
        is_sparse = column.field.role == "part" and column.sample.filled < weights.LEAST_SHARE_OF_VALUES
        is_headed_otherwise = (
            column.field.role == "column" and column.field.header and option.evidence[0].kind == "pattern"
        )
        if not option.headed and not option.slot.naming and (is_sparse or is_headed_otherwise):
            stating = (title for title in titles if title.kind not in ("note", "page"))
            said = (one for title in stating for one in mentions(title, match.profile, match.survey.index))
            if any(mention.slot is option.slot and mention.text for mention in said):
                guessed.append(column.place)
    return guessed


def _may_vouch(title: Title, match: Match) -> bool:
    """Any page of a site may name the class somewhere, so that alone does not vouch for cards of names and values."""
    if match.region.shape != "cards" or title.kind in ("heading", "caption"):
        return True
    return not match.profile.needs_name


def _by_columns(match: Match, preset: Collection[Slot]) -> Match:
    profile = match.profile
    holders = {option.slot: (column, option) for column, option in reversed(match.chosen) if not column.stands_in}
    match.missing = profile.missing({*match.usual, *preset})
    match.support = sum(_worth(column, option, match) for column, option in holders.values())
    if profile.broad:
        for evidence in broad.for_being_common(match.columns, match.support, profile, match.survey.index.chance):
            match.add(evidence)
    if profile.broad and not profile.is_lookup and match.chosen and not match.region.is_single:
        for evidence in broad.for_the_class(match.columns, match.survey, profile):
            match.add(evidence)
    elif match.chosen:
        for feature in _FEATURES:
            match.add(feature(match))
    match.objection = veto(match)
    return match


def _worth(column: Column, option: Option, match: Match) -> float:
    """What one column says for the class, which is less than it says for its attribute if any table might have it."""
    profile, role, worth = match.profile, column.field.role, option.score
    if profile.broad:
        if option.slot.naming:
            return broad.name_worth(column, option, profile)
        worth *= broad.rarity(column, option, profile)
    if _is_generic(option, profile):
        worth *= weights.GENERIC
    if option.key and not _is_borne_out(column, option):
        worth *= weights.UNCONFIRMED
    if match.region.is_single and not option.headed and not option.is_by("markup") and not column.field.in_address:
        worth *= weights.UNLABELLED
    if role == "data" and match.region.is_single and not match.is_declared:
        worth *= weights.UNDECLARED
    if role == "part" and option.headed and not match.region.is_single:
        worth *= column.sample.reads_as(option.slot.kind, option.slot.many)  # a form has the labels, and no values
    if role == "link":
        worth *= weights.LINK
    if role in ("part", "link", "end"):
        # A value that few records have says little for the class, but never nothing.
        stand_ins = [other for other, one in match.chosen if one.slot is option.slot]
        worth *= min(1.0, max(weights.LEAST_FILLED, sum(other.sample.filled for other in stand_ins)))
    return worth


def _is_generic(option: Option, profile: Profile) -> bool:
    """Tables of any domain are headed "Name", or by the term of a related class."""
    slot = option.slot
    if option.key is None or option.key == profile.key:
        return False
    if slot.naming:
        return not option.is_by("values")
    return slot.answers[option.key] < 1 and slot.name not in profile.required


def _is_borne_out(column: Column, option: Option) -> bool:
    """Whether the cells look as the ontology says they would, where it says."""
    recognizer = option.slot.recognizer
    if recognizer is None or option.slot.kind is not Kind.STRING or not (recognizer.keywords or recognizer.patterns):
        return True
    return len(option.evidence) > 1 or not column.field.header or option.slot.naming


def _class_in_header(match: Match) -> Evidence | None:
    subject = _subject(match)
    follows_own_value = subject is not None and subject.chosen is not None and not subject.chosen.slot.via
    for column, option in match.chosen if not match.region.is_single else ():
        if option.key == match.profile.key and option.slot.naming and (column is subject or follows_own_value):
            return Evidence("header", weights.CLASS_IN_HEADER, f"the header {column.field.label!r} names the class")
    return None


def _declared_type(match: Match) -> Evidence | None:
    return Evidence("data", weights.DECLARED_TYPE, "its embedded data names the class") if match.is_declared else None


def _class_in_markup(match: Match) -> Evidence | None:
    is_loose = not match.region.is_tabular and not match.is_declared and match.profile.needs_name
    return class_in_markup([column for column, _ in match.chosen], match.profile) if is_loose else None


def _figure_by_name(match: Match) -> Evidence | None:
    if match.figure_by_name is None:
        return None
    return Evidence("markup", weights.FIGURE_BY_NAME, "a figure that its markup names stands right by its name")


def _unknown_labels(match: Match) -> Evidence | None:
    """A page with many labels of its own, and few of the class's, is about something else."""
    count = match.region.unknown_labels
    covered = sum(not option.slot.naming for _, option in match.chosen) / max(1, len(match.profile.fillable) - 1)
    cost = min(weights.MOST_UNEXPLAINED, weights.UNEXPLAINED * count / 2) * max(0.0, 1 - covered / weights.COVERED)
    if not cost or match.is_declared:
        return None
    return Evidence("labels", -cost, f"it has few of the class's attributes, and {count} other labels")


def _unexplained_columns(match: Match) -> Evidence | None:
    profile, chosen = match.profile, match.chosen
    idle = [one for one in match.columns if not one.options and one.field.role == "column" and one.sample.texts]
    count = sum(not _is_of_buttons(one) for one in idle)
    demanded = sum(option.slot.name in profile.required and _is_borne_out(column, option) for column, option in chosen)
    if not count or (demanded > 1 and not profile.is_lookup):
        return None
    cost = weights.UNEXPLAINED * count
    if count >= len(chosen) and all(len(option.evidence) == 1 for _, option in chosen):
        cost *= 2  # and no cell bears the headers out
    cost = min(weights.MOST_UNEXPLAINED, cost)
    if profile.is_lookup:
        cost = weights.MOST_UNEXPLAINED * count / len(chosen)
    elif any(option.key == profile.key for column, option in chosen if column is _subject(match)):
        cost = min(cost, weights.CLASS_IN_HEADER / 3)
    return Evidence("columns", -cost, f"{count} of its columns fit nothing")


def _is_of_buttons(column: Column) -> bool:
    """The same link in every row, such as "Download", says nothing of what the rows are."""
    return column.sample.constant and all(cell.links for cell in column.sample.cells)


def _needs_no_name(match: Match) -> Evidence | None:
    """Under a title that names the class, a list of days is a list of sittings."""
    if not match.profile.is_nameless or match.missing or match.region.is_single:
        return None
    return Evidence("title", weights.NEEDS_NO_NAME, "it has all that the class requires")


def _subject(match: Match) -> Column | None:
    usual = (one for one in match.columns if one.field.role != "part" or one.sample.filled >= weights.LEAST_SHARE)
    return next((column for column in usual if column.sample.worded), None)


def _told(titles: Sequence[Title], match: Match) -> set[Slot]:
    """What the titles give, and what the known values include."""
    profile, index = match.profile, match.survey.index
    single = len(match.region.records) == 1
    # A date in a remark beside some lines does not make records of them.
    titles = [title for title in titles if title.kind != "note" or match.region.shape != "cards"]
    texts = [(one.slot, one.text) for title in titles for one in mentions(title, profile, index, single) if one.text]
    told = {slot for slot, _ in texts}
    if any(title.kind in ("heading", "section", "caption") for title in titles):
        told.update(slot for slot in profile.headed_slots if slot.name in profile.required)
    texts += [(option.slot, text) for column, option in match.chosen for text in column.sample.texts]
    for slot, text in texts:
        if slot.recognizer and (value := index.value_in(text, slot.recognizer)):
            told.update(outer for outer, _ in profile.including(slot, value))
    return told


_FEATURES = (_class_in_header, _declared_type, _class_in_markup, _figure_by_name, _unknown_labels, _unexplained_columns)
