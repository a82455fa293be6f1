"""Score each field of a grid against each attribute of a class, then assign them jointly."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from loader.match import weights
from loader.match.assignment import best_pairing
from loader.match.evidence import Sample
from loader.match.headings import Heading, named_by_markup, named_slots, read_heading
from loader.match.index import Index
from loader.match.likeness import header_phrase, like_slot, suits
from loader.match.profile import Profile
from loader.match.signs import Evidence, either
from loader.match.slots import Slot
from loader.match.subject import Naming, called_so, heads_names
from loader.page.grid import Field, Fragment, Grid
from loader.text import split_name, words
from loader.values import FORMATS, Kind, unit_fits
from loader.words import ACTIONS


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


Pins = Mapping[int, Option | None]  # by place: what a saved rule says that a field is, if anything


def assign(survey: Survey, profile: Profile, titled: bool = False, pins: Pins | None = None) -> list[Column]:
    """`titled` says that the nearest title names the class, which lets weak signs count under an unknown header."""
    grid = survey.grid
    columns = [
        Column(place, *parts, [])
        for place, parts in enumerate(zip(grid.fields, survey.headings, survey.samples, strict=True))
    ]
    for column in columns:
        found = _by_likeness(column, profile, survey, titled) if profile.broad else _by_header(column, profile, survey)
        column.options = list(found)
    settled = {option.slot for column in columns for option in column.options if column.heading.exact}
    open_slots = [
        slot
        for slot in profile.slots
        if slot.signs and slot not in settled and not (slot.via and not slot.names and not slot.signs.telling)
    ]
    for column in columns:
        spoken_for = column.heading.known and (column.options or column.field.role != "axis")
        if not spoken_for and column.field.role != "name" and column.sample.texts:
            column.options += _by_cells(column, columns, open_slots, profile, survey, titled)
        if column.field.remoteness:
            nearness = 1 - weights.REMOTE * column.field.remoteness
            column.options = [replace(option, score=option.score * nearness) for option in column.options]
        column.options.sort(key=lambda option: -option.score)
    open_columns = _pin(columns, pins) if pins else columns
    _drop_guesses_between_equals(open_columns, grid)
    # Squared, one sure column outweighs two doubtful ones. Of equals, the earlier column takes the earlier attribute.
    order = {slot: place for place, slot in enumerate(profile.slots)}
    scores = {
        column: {
            option.slot: option.score**2 + 1e-6 / (1 + column.place) * (1 + 1 / (1 + order[option.slot]))
            for option in column.options[::-1]
        }
        for column in open_columns
    }
    for column, slot in best_pairing(scores).items():
        column.chosen = next(option for option in column.options if option.slot is slot)
    for column in open_columns:
        # "Phone 1" and "Phone 2" both feed a set.
        if not column.chosen and column.options and grid.shape != "record":
            best = column.options[0]
            if best.slot.many and (best.headed or column.field.role == "part"):
                column.chosen = best
    return columns


def _pin(columns: Sequence[Column], pins: Pins) -> list[Column]:
    """Settle the pinned columns, and return the rest, which compete only for what is left."""
    taken = {option.slot for option in pins.values() if option and not option.slot.many}
    for column in columns:
        if column.place in pins:
            column.chosen = pins[column.place]
            others = [one for one in column.options if not column.chosen or one.slot is not column.chosen.slot]
            column.options = [*filter(None, [column.chosen]), *others]
        else:
            column.options = [option for option in column.options if option.slot not in taken]
    return [column for column in columns if column.place not in pins]


def _by_header(column: Column, profile: Profile, survey: Survey) -> Iterator[Option]:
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
        if not sure and (readable < weights.LEAST_SHARE or not _may_hold(slot, column)):
            continue
        if survey.grid.shape == "record" and _is_action(sample, slot):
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


def _by_likeness(column: Column, profile: Profile, survey: Survey, titled: bool) -> Iterator[Option]:
    """A broad ontology has a term in most headers, so one with other concepts' terms is weighed word by word."""
    heading, sample, single = column.heading, column.sample, survey.grid.shape == "record"
    ours = {said.place for said in heading.said if said.key in profile.answering or said.key == profile.key}
    plain = ours.issuperset(said.place for said in heading.said) or (heading.listed and not single)
    options = [
        _as_spelt(option, column)
        for option in _by_header(column, profile, survey)
        if heading.exact or plain or len(option.evidence) > 1
        if (heading.exact and not single) or suits(option.slot, sample)
    ]
    yield from (option for option in options if single or not option.slot.naming)
    if not single and (option := _as_subject(column, options, profile, survey, titled)):
        yield option
    if heading.derived or (options and heading.exact) or not sample.texts:
        return
    like = like_slot(column.field.label, profile)
    if like and not any(option.slot is like[0] and option.evidence[0].kind == "header" for option in options):
        slot, evidence = like
        readable = sample.reads_as(slot.kind, slot.many) >= weights.LEAST_SHARE
        if readable and suits(slot, sample) and _may_hold(slot, column) and not (single and _is_action(sample, slot)):
            yield Option(slot, evidence.score, (evidence, *(sample.shows(slot.signs) if slot.signs else ())))


def _as_spelt(option: Option, column: Column) -> Option:
    """Of two properties with one label, the one that the schema names so comes first."""
    same = words(split_name(option.slot.name)) == words(column.field.label)
    return replace(option, score=option.score + weights.TIE / 4) if same else option


def _as_subject(
    column: Column, headed: Sequence[Option], profile: Profile, survey: Survey, titled: bool
) -> Option | None:
    """`headed` is what its header's terms make of the column."""
    sample, label, exact = column.sample, column.field.label, column.heading.exact
    if profile.naming is None or not sample.texts:
        return None
    term = next((option for option in headed if option.slot.naming), None)
    said = None if term and exact else heads_names(label, profile, survey.index)
    if term and not said and (exact or header_phrase(label).forms <= {"name"}):
        said = Naming(term.evidence[0], term.key == profile.key and exact)
    sure = said is not None and said.evidence.score >= weights.NAME_WORD
    if not (sample.could_name or (sure and sample.worded and not sample.constant)):
        return None
    found = [said.evidence] if said else []
    if sample.could_name and (term or not (headed and exact)):
        found += filter(None, [called_so(sample, profile)])
        free = bool(label) and titled and not column.heading.said
        if column.place == survey.subject and survey.grid.shape != "cards" and (found or free):
            found.append(Evidence("place", weights.SUBJECT, "it is the first column of distinct words"))
    found += sample.shows(profile.naming.signs) if found and profile.naming.signs else ()
    key = profile.key if said and said.of_the_class else None
    return Option(profile.naming, either(one.score for one in found), tuple(found), key) if found else None


def _is_action(sample: Sample, slot: Slot) -> bool:
    """A link such as "more" states no value, unless the value wanted is where it leads."""
    if slot.signs and not slot.signs.formats.keys().isdisjoint(("Url", "Email")):
        return False
    cells = [cell for cell in sample.cells if isinstance(cell, Fragment) and cell.linked]
    return any(len(said := words(cell.text)) <= 3 and not ACTIONS.isdisjoint(said[:1]) for cell in cells)


def _has_words(slot: Slot, sample: Sample) -> bool:
    """Of a flag and a name under one header, or a team and its score, the words are the string."""
    shaped = slot.kind is not Kind.STRING or bool(slot.signs and slot.signs.strong_formats)
    return shaped or (sample.worded and not sample.cells[0].pictured)


def _may_hold(slot: Slot, column: Column) -> bool:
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
    """A cross table's title says what its figures are."""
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


def _by_cells(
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
        if keys and not column.field.header and _may_hold(slot, column):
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


def _drop_guesses_between_equals(columns: Sequence[Column], grid: Grid) -> None:
    """Of two columns of prices that nothing else tells apart, neither is taken for the price."""
    if grid.shape == "record":
        return
    rivals: dict[Slot, list[Column]] = {}
    for column in columns:
        for option in column.options:
            by_type_alone = all(one.kind in ("format", "unit") for one in option.evidence)
            if by_type_alone and option.slot.kind is not Kind.STRING and column.sample.filled >= weights.LEAST_SHARE:
                rivals.setdefault(option.slot, []).append(column)
    for slot, able in rivals.items():
        peers = sum(others == able for others in rivals.values())
        plain = [column for column in able if not column.field.in_passing and not column.field.header]
        for column in able if len(able) > 1 or peers > 1 else ():
            if plain == [column] and peers == 1:
                continue
            column.withheld = slot if len(plain) != 1 or peers > 1 else None
            column.options = [option for option in column.options if option.slot is not slot]
