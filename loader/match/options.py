"""What a field could be in a class, going by its header or by its cells, and how surely."""

from collections.abc import Iterator, Sequence

from loader.match import weights
from loader.match.columns import Column, Option, Survey
from loader.match.evidence import Sample
from loader.match.headings import named_by_markup, named_slots
from loader.match.index import Index
from loader.match.profile import Profile
from loader.match.signs import Evidence, either
from loader.match.slots import Slot
from loader.page.grid import Fragment
from loader.text import words
from loader.values import FORMATS, Kind, unit_fits
from loader.words import ACTIONS


def by_header(column: Column, profile: Profile, survey: Survey) -> Iterator[Option]:
    field, sample = column.field, column.sample
    if field.role == "name":
        if profile.naming:
            evidence = Evidence("title", weights.NAME_IN_TITLE, "the title over a single record is its name")
            yield Option(profile.naming, evidence.score, (evidence,))
        return
    if field.role == "measure" and not column.heading.said:
        yield from _by_title(column, profile, survey)
    for slot, said in named_slots(column.heading, profile).items():
        readable = sample.reads_as(slot.kind, slot.many)
        sure = column.heading.exact and field.role != "axis"  # a cross table's corner may name its figures instead
        if not sure and (readable < weights.LEAST_SHARE or not may_hold(slot, column)):
            continue
        if survey.grid.shape == "record" and is_action(sample, slot):
            continue
        shown = sample.shows(slot.signs) if slot.signs else ()
        fitness = readable + either(one.score for one in shown) + sample.filled + _has_words(slot, sample)
        fitness += min(said.length, 3) / 10  # the longer term is the more telling
        factor = weights.STRUCTURED_DATA if field.role == "data" else 1.0
        if (
            slot.signs
            and slot.signs.values
            and not any(one.kind == "values" and one.score > weights.TIGHT_PATTERN for one in shown)
        ):
            factor *= weights.UNKNOWN_VALUES
        if survey.grid.shape == "record":
            # A page may label several values alike: the one that reads is better than the one labelled best.
            factor *= (
                (1 + readable) / 2 * (1 if shown or not (slot.signs and slot.signs.strong_formats) else weights.VARIANT)
            )
        score = said.evidence.score * factor - weights.CELLS_BEHIND_HEADER * (1 - fitness / 4.3)
        yield Option(slot, score, (said.evidence, *shown), said.key)


def is_action(sample: Sample, slot: Slot) -> bool:
    """A link such as "more" states no value, unless the value wanted is where it leads."""
    if slot.signs and not slot.signs.formats.keys().isdisjoint(("Url", "Email")):
        return False
    cells = [cell for cell in sample.cells if isinstance(cell, Fragment) and cell.linked]
    return any(len(said := words(cell.text)) <= 3 and not ACTIONS.isdisjoint(said[:1]) for cell in cells)


def _has_words(slot: Slot, sample: Sample) -> bool:
    """Of a flag and a name under one header, or a team and its score, the words are the string."""
    shaped = slot.kind is not Kind.STRING or bool(slot.signs and slot.signs.strong_formats)
    return shaped or (sample.worded and not sample.cells[0].pictured)


def may_hold(slot: Slot, column: Column) -> bool:
    """A header that only resembles a term needs cells that do not speak against it."""
    sample, signs = column.sample, slot.signs
    if not sample.texts or signs is None:
        return bool(sample.texts)
    if signs.meaning.unit and unit_fits(column.field.label, signs.meaning.unit) is False:
        return False
    if slot.names and not sample.worded and not signs.patterns:
        return False
    if (
        slot.kind is Kind.STRING
        and (signs.strong_formats or signs.tight)
        and not signs.keywords
        and not sample.shows(signs)
    ):
        return any(cell.links or signs.find(cell.text) for cell in sample.cells)
    return True


def _by_title(column: Column, profile: Profile, survey: Survey) -> Iterator[Option]:
    """A cross table's title says what its figures are, or, as in a timetable, its words."""
    numeric = [
        slot for slot in profile.slots if slot.kind is not Kind.STRING and slot.signs and not slot.signs.patterns
    ]
    readable = [slot for slot in numeric if column.sample.reads_as(slot.kind, slot.many) >= weights.LEAST_SHARE]
    corner = [one.label for one in survey.grid.fields if one.role == "axis" and one.header]
    for text in [*corner, *(title.text for title in survey.grid.titles())]:
        hits = survey.index.terms.inside(text)
        named = {slot: hit for hit in hits for slot in profile.answering.get(hit.item, ()) if slot in readable}
        if len(named) == 1:
            for slot, hit in named.items():
                evidence = Evidence(
                    "title", weights.MEASURE_IN_TITLE, f"the title {text!r} has the term {hit.phrase!r}"
                )
                yield Option(slot, evidence.score, (evidence,))
            return
        if not named and len(readable) == 1 and any(hit.item == profile.key for hit in hits):
            evidence = Evidence("title", weights.SOLE_MEASURE, f"the title {text!r} names a class with one measure")
            yield Option(readable[0], evidence.score, (evidence,))
            return
        if profile.naming and _alone_could_name(column, survey) and any(hit.item == profile.key for hit in hits):
            evidence = Evidence("title", weights.SOLE_MEASURE, f"the title {text!r} says what its cells are names of")
            yield Option(profile.naming, evidence.score, (evidence,))
            return


def _alone_could_name(column: Column, survey: Survey) -> bool:
    """Words down the side of a cross table are likelier to be its records' names than its cells are."""
    side = [sample for one, sample in zip(survey.grid.fields, survey.samples, strict=True) if one.role != "measure"]
    return column.sample.could_name and not any(sample.worded for sample in side[:-1])


def by_cells(
    column: Column, columns: Sequence[Column], slots: Sequence[Slot], profile: Profile, survey: Survey, titled: bool
) -> Iterator[Option]:
    sample, shape = column.sample, survey.grid.shape
    offered = {option.slot for option in column.options}
    headed = {slot for other in columns for slot in named_slots(other.heading, profile)} if shape == "record" else set()
    for slot in slots:
        if slot in offered or not slot.signs or not (slot.signs.visible or slot.naming or column.field.names):
            continue
        found = [*_by_markup(column, slot, survey.index), *sample.shows(slot.signs)]
        if slot.naming and shape != "record" and sample.worded and not (profile.broad and column.field.header):
            found += _as_name(column, columns, profile, survey)
        if not found or sample.reads_as(slot.kind, slot.many) < weights.LEAST_SHARE:
            continue
        score = either(one.score for one in found)
        under_header = bool(column.field.header) and column.field.role != "axis"
        if max(one.score for one in found) < weights.STRONG and (
            shape == "record" or sample.constant or (under_header and not (titled and slot.naming))
        ):
            continue
        if slot.signs.roleless and (slot in headed or (under_header and (column.heading.said or shape == "record"))):
            continue
        if score >= weights.LEAST_SCORE:
            outranked = offered or slot in headed
            scale = weights.OUTRANKED if outranked else weights.UNKNOWN_HEADER if under_header else 1.0
            yield Option(
                slot, min(score, weights.CELLS_AT_MOST) * scale, tuple(sorted(found, key=lambda one: -one.score))
            )


def _by_markup(column: Column, slot: Slot, index: Index) -> Iterator[Evidence]:
    for name in column.field.names:
        named = named_by_markup(name, index)
        keys = named & slot.answers.keys() - index.class_keys
        if slot.naming and not named <= slot.answers.keys():
            continue  # "author-name" is the name of something else
        if keys and not column.field.header and may_hold(slot, column):
            yield Evidence("markup", weights.MARKUP_NAME, f"the markup calls it {name!r}")
            return


def _as_name(column: Column, columns: Sequence[Column], profile: Profile, survey: Survey) -> Iterator[Evidence]:
    sample = column.sample
    if sample.constant or sample.filled < weights.LEAST_SHARE or sample.share(lambda text: len(text) <= 120) < 1:
        return
    share = sample.share(lambda text: _is_called(text, profile, survey.index))
    if share >= weights.LEAST_SHARE:
        yield Evidence("keyword", weights.CLASS_TERM_IN_CELLS * share, f"{share:.0%} of cells have a term of the class")
    usual = (other for other in columns if other.sample.filled >= weights.LEAST_SHARE)
    worded = [other for other in usual if other.sample.worded and not other.sample.constant]
    plain = [other for other in worded if not other.field.header or other is column]
    if sample.emphasis > max((other.sample.emphasis for other in plain if other is not column), default=0.0):
        yield Evidence("emphasis", weights.EMPHASIS, "it is the text that stands out most")
    elif worded and worded[0] is column:
        yield Evidence("place", weights.LEADING_TEXT, "it is the first text of each record")


def _is_called(text: str, profile: Profile, index: Index) -> bool:
    """As "Hotel Sol" and "Grand Hotel" are."""
    ends = (hit for hit in index.contained(text) if hit.start == 0 or hit.end == len(words(text)))
    return any(hit.item == profile.key and not hit.inflected for hit in ends) and FORMATS["ProperName"].matches(text)
