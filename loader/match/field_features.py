"""What a field could be in a class, going by its header or by its cells, and how surely."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from loader import weights
from loader.annotate.headers import HeaderMeaning, named_slots
from loader.annotate.index import Index
from loader.annotate.profile import Profile
from loader.annotate.recognizers import Evidence, either
from loader.annotate.slots import Slot
from loader.match.cell_features import Sample
from loader.match.columns import Column, Option, Survey
from loader.match.markup_features import by_markup, is_former, is_marked_as_no_name
from loader.page.span import Span
from loader.regions.region import Field
from loader.text import has_digit, words
from loader.values import FORMATS, Kind, unit_fits
from loader.values.words import BOUNDS
from loader.words import CONTACTS, DESCRIPTIONS, ENDS, SECONDARY, SUPERSEDED, TITLING, opens_with_action

_LONGEST_NAME = 150
_NEAR_TITLES = 3


def by_header(column: Column, profile: Profile, survey: Survey) -> Iterator[Option]:
    field = column.field
    if field.role == "name":
        if profile.naming:
            evidence = Evidence("title", weights.NAME_IN_TITLE, "the title over a single record is its name")
            yield Option(profile.naming, evidence.score, (evidence,))
        return
    if field.role == "data" and field.label == "name" and profile.naming and not column.header.said:
        evidence = Evidence("header", weights.NAME_WORD * weights.EMBEDDED_DATA, "embedded data calls it the name")
        yield Option(profile.naming, evidence.score, (evidence,))
    if field.in_address:
        yield from _as_identifier(profile)
    if field.role == "measure" and not column.header.said:
        yield from _by_title(column, profile, survey)
    elif not field.header and field.role in ("part", "column"):
        yield from _figure_under_term(column, profile, survey)
    for slot, said in named_slots(column.header, profile).items():
        if not _bears_out(column, slot, profile, survey) or _is_secondary(column, slot, said.phrase):
            continue
        shown = column.sample.shows(slot.recognizer) if slot.recognizer else ()
        if slot.naming and not column.header.exact and not shown and _has_few_values(column.sample):
            continue  # "Product type" says what kind each is, not which
        if slot.naming and said.key == profile.key and _only_counts(column, survey):
            continue  # "Item" over 1, 2 and 3, beside a column of names
        score = said.evidence.score * _trust(slot, column, shown, survey) - _doubt(slot, column, shown, said.length)
        if slot.naming and column.header.exact and _is_outnamed(column, profile, survey):
            score *= weights.VARIANT
        yield Option(slot, score, (said.evidence, *shown), said.key)


def _is_secondary(column: Column, slot: Slot, term: str) -> bool:
    """A deputy mayor may join a set of mayors, but is not the mayor."""
    if column.header.exact or slot.many or slot.naming:
        return False
    pairs = pairwise(words(column.field.label))
    return any(before in SECONDARY and (word,) == words(term)[:1] for before, word in pairs)


def _only_counts(column: Column, survey: Survey) -> bool:
    """Beside "Description", 1, 2 and 3 count the rows. Beside "Colour" they may be all the names that there are."""
    texts = column.sample.all_texts
    if len(texts) < 3 or any(text.rstrip(".") != str(number) for number, text in enumerate(texts, 1)):
        return False
    pairs = zip(survey.region.fields, survey.samples, strict=True)
    described = (sample for field, sample in pairs if not field.header or DESCRIPTIONS.intersection(words(field.label)))
    return any(sample.could_name for sample in described)


def _is_outnamed(column: Column, profile: Profile, survey: Survey) -> bool:
    """Beside "Product name", a column "Product" holds something else, such as a code."""
    is_by_class = all(said.key == profile.key for said in column.header.said)
    pairs = zip(survey.region.fields, survey.headers, strict=True)
    return is_by_class and any(len(header.said) > 1 and _is_own_name(one, header, profile) for one, header in pairs)


def _bears_out(column: Column, slot: Slot, profile: Profile, survey: Survey) -> bool:
    """Whether a field could be the attribute that its header names."""
    role, sample, is_exact = column.field.role, column.sample, column.header.exact
    # A cross table's corner may name its figures instead, and a key may hold anything.
    is_sure = is_exact and role not in ("axis", "data")
    if not is_sure and sample.reads_as(slot.kind, slot.many) < weights.LEAST_SHARE:
        return False
    if (role == "axis" or not is_exact) and not may_hold(slot, column):
        return False
    if role == "data" and slot.naming and not (is_exact or _is_own_name(column.field, column.header, profile)):
        return False
    if not survey.region.is_single:
        return not (slot.naming and _only_leads_to_papers(sample))
    lacks_figures = slot.recognizer in survey.index.coded and not sample.share(has_digit)
    return not lacks_figures and not is_action(sample, slot)


def _only_leads_to_papers(sample: Sample) -> bool:
    """Under "Opinion", the same link "PDF" in each row is no name."""
    if not sample.constant or not all(cell.links for cell in sample.cells):
        return False
    return opens_with_action(sample.texts[0]) or sample.index.link_concept(sample.texts[0]) is not None


def _is_own_name(field: Field, header: HeaderMeaning, profile: Profile) -> bool:
    """Whether a key is made of the class's term and that of its name, as "course title" is."""
    said = header.said
    lengths = {one.place: one.length for one in said}
    is_all_terms = sum(lengths.values()) == len(words(field.label))
    return is_all_terms and all(profile.naming and one.key in profile.naming.answers for one in said)


def _as_identifier(profile: Profile) -> Iterator[Option]:
    slots = [slot for slot in profile.fillable if slot.is_identifier]
    if len(slots) == 1:
        evidence = Evidence("code", weights.CODE, "the page's own address has this number too")
        yield Option(slots[0], evidence.score, (evidence,))


def _has_few_values(sample: Sample) -> bool:
    return len(sample.texts) >= weights.FEW_VALUES * len(set(sample.texts)) > 0


def _trust(slot: Slot, column: Column, shown: Sequence[Evidence], survey: Survey) -> float:
    """The factor for a header's score."""
    recognizer, trust = slot.recognizer, 1.0
    if column.field.role == "data":
        trust *= weights.CONFIRMED_DATA if column.field.confirmed else weights.EMBEDDED_DATA
    has_known_values = any(one.kind == "values" and one.score > weights.TIGHT_PATTERN for one in shown)
    if recognizer and recognizer.values and not has_known_values:
        trust *= weights.UNKNOWN_VALUES
    if survey.region.is_single:
        # A page may label several values alike: the one that reads is better than the one labelled best.
        trust *= (1 + column.sample.reads_as(slot.kind, slot.many)) / 2
        if recognizer and recognizer.strong_formats and not shown and column.field.role != "data":
            trust *= weights.VARIANT
        if slot.many and not any(map(survey.index.collection_in, column.field.names)):
            trust *= weights.UNMARKED_LIST
        cell = column.sample.spread[0]
        lacks_unit = recognizer and recognizer.meaning.unit and cell.text.isdigit()
        if lacks_unit or (slot.many and "\n" not in cell.text):
            trust *= weights.UNCONFIRMED_ALONE
    elif slot.naming and column.field.role == "part" and not shown and recognizer and recognizer.keywords:
        trust *= weights.UNCONFIRMED
    return trust


def _doubt(slot: Slot, column: Column, shown: Sequence[Evidence], term_length: int) -> float:
    """Of columns that are headed equally well, the one with the better cells and the longer term comes first."""
    sample = column.sample
    merits = (
        sample.reads_as(slot.kind, slot.many),
        either(evidence.score for evidence in shown),
        sample.filled,
        float(_has_words(slot, sample)),
    )
    term_merit = min(term_length, 3) / 10
    return weights.CELLS_BEHIND_HEADER * (1 - (sum(merits) + term_merit) / (len(merits) + 0.3))


def suits_role(slot: Slot, field: Field) -> bool:
    """Of "6 pm - 8 pm", the second is only ever an end, and an end is never the first."""
    if field.role == "end":
        return slot.is_termed(ENDS)
    return bool(field.header) or slot.kind is not Kind.TIME or not slot.is_termed(ENDS)


def is_action(sample: Sample, slot: Slot) -> bool:
    """A link such as "more" states no value, unless the value wanted is where it leads."""
    if slot.recognizer and not slot.recognizer.formats.keys().isdisjoint(("Url", "Email")):
        return False
    cells = [cell for cell in sample.cells if cell.linked]
    return any(len(words(cell.text)) <= 3 and opens_with_action(cell.text) for cell in cells)


def _has_words(slot: Slot, sample: Sample) -> bool:
    """Of a flag and a name under one header, or a team and its score, the words are the string."""
    shaped = slot.kind is not Kind.STRING or bool(slot.recognizer and slot.recognizer.strong_formats)
    return shaped or (sample.worded and not sample.cells[0].pictured)


def is_a_menu(cell: Span) -> bool:
    """Whether it has several lines, and as many links."""
    return min(cell.text.count("\n") + 1, len(cell.links)) >= weights.MENU_LINKS


def may_hold(slot: Slot, column: Column) -> bool:
    """A header that only resembles a term needs cells that do not speak against it."""
    sample, recognizer = column.sample, slot.recognizer
    if not sample.texts or recognizer is None:
        return bool(sample.texts)
    if not slot.many and len(sample.cells) == 1 and is_a_menu(sample.cells[0]):
        return False  # "Former clubs" in a box of links
    unit = recognizer.meaning.unit
    if unit and unit_fits(column.field.label, unit) is False:
        return False
    if unit and sample.share(lambda text: unit_fits(text, unit) is False) > weights.LEAST_SHARE:
        return False
    is_a_contact = not CONTACTS.isdisjoint(words(column.field.label)[-1:])
    if is_a_contact and not recognizer.formats and not slot.is_termed(CONTACTS):
        return False  # "Room phone" is no room
    if (recognizer.is_link or slot.naming) and any(sample.shows(date) for date in sample.index.dates):
        return False  # "Agenda posted on", "Finance Committee" over its days
    if slot.names and not sample.worded and not recognizer.patterns:
        return False
    must_show = slot.kind is Kind.STRING and (recognizer.strong_formats or recognizer.tight) and not recognizer.keywords
    if not must_show or sample.shows(recognizer):
        return True
    if recognizer.is_link and column.field.role == "data":
        return all(text.startswith("/") for text in sample.texts)
    return any((cell.links and recognizer.formats) or recognizer.find(cell.text) for cell in sample.cells)


def _by_title(column: Column, profile: Profile, survey: Survey) -> Iterator[Option]:
    """A cross table's title says what its figures are, or, as in a timetable, its words."""
    numeric = [
        slot
        for slot in profile.slots
        if slot.kind is not Kind.STRING and slot.recognizer and not slot.recognizer.patterns
    ]
    readable = [slot for slot in numeric if column.sample.reads_as(slot.kind, slot.many) >= weights.LEAST_SHARE]
    corner = [one.label for one in survey.region.fields if one.role == "axis" and one.header]
    for text in [*corner, *(title.text for title in survey.region.titles())]:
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


def _figure_under_term(column: Column, profile: Profile, survey: Survey) -> Iterator[Option]:
    """Rows of a name and a figure, under a title that is the figure's term: "Free spaces"."""
    region = survey.region
    is_narrow_list = not region.is_single and 1 < len(region.fields) <= 4
    if not is_narrow_list or survey.subject is None or survey.figures != [column.place]:
        return
    for title in (*region.titles_of(region.records[0]), *region.titles())[:_NEAR_TITLES]:
        slots = [slot for hit in survey.index.exact(title.text) for slot in profile.answering.get(hit.item, ())]
        if len(slots) == 1 and slots[0].numeric and column.sample.reads_as(slots[0].kind, False) >= weights.LEAST_SHARE:
            evidence = Evidence("header", weights.MEASURE_IN_TITLE, f"the title {title.text!r} is a term")
            yield Option(slots[0], evidence.score, (evidence,))
            return


def _alone_could_name(column: Column, survey: Survey) -> bool:
    """Words down the side of a cross table are likelier to be its records' names than its cells are."""
    side = [sample for one, sample in zip(survey.region.fields, survey.samples, strict=True) if one.role != "measure"]
    return column.sample.could_name and not any(sample.worded for sample in side[:-1])


def by_cells(
    column: Column, columns: Sequence[Column], slots: Sequence[Slot], profile: Profile, survey: Survey, titled: bool
) -> Iterator[Option]:
    sample, is_single = column.sample, survey.region.is_single
    offered = {option.slot for option in column.options}
    labelled = survey.labelled(profile) if is_single else frozenset()
    under_header = bool(column.field.header) and column.field.role != "axis"
    for slot in slots:
        recognizer = slot.recognizer
        if slot in offered or not recognizer or not (recognizer.visible or slot.naming or column.field.names):
            continue
        found = [one for one in by_markup(column, slot, survey.index) if may_hold(slot, column)]
        found += sample.shows(recognizer)
        if slot.naming and not is_single and sample.worded and not (profile.broad and column.field.header):
            found += _as_name(column, columns, profile, survey, found)
        if not found or sample.reads_as(slot.kind, slot.many) < weights.LEAST_SHARE:
            continue
        is_faint = max(evidence.score for evidence in found) < weights.STRONG
        if is_faint and (is_single or sample.constant or (under_header and not (titled and slot.naming))):
            continue
        has_another_role = under_header and (column.header.said or is_single)
        if recognizer.roleless and (slot in labelled or has_another_role or is_former(column, columns, slot)):
            continue
        score = min(either(evidence.score for evidence in found), weights.CELLS_AT_MOST)
        if score >= weights.LEAST_SCORE:
            is_outranked = offered or slot in labelled
            scale = weights.OUTRANKED if is_outranked else weights.UNKNOWN_HEADER if under_header else 1.0
            yield Option(slot, score * scale, tuple(sorted(found, key=lambda one: -one.score)))


def _as_name(
    column: Column, columns: Sequence[Column], profile: Profile, survey: Survey, shown: Sequence[Evidence]
) -> list[Evidence]:
    sample, found = column.sample, []
    is_short = sample.share(lambda text: len(text) <= _LONGEST_NAME) >= (weights.DISTINCT if shown else 1)
    only_qualifies = sample.share(_qualifies_a_figure) >= weights.LEAST_SHARE
    if sample.constant or sample.filled < weights.LEAST_SHARE or not is_short or only_qualifies:
        return []
    share = sample.share(lambda text: _is_called(text, profile, survey.index))
    if share >= weights.LEAST_SHARE:
        reason = f"{share:.0%} of cells have a term of the class"
        found.append(Evidence("keyword", weights.CLASS_TERM_IN_CELLS * share, reason))
    worded = [other for other in columns if other.sample.could_lead]
    # A brand may be set heavier than the name, and its markup says what it is.
    worded = [other for other in worded if not is_marked_as_no_name(other, profile)] or worded
    rivals = [other.sample.emphasis for other in worded if not other.field.header and other is not column]
    # Where records are known by their date, their first words are as often a place or a remark.
    may_be_guessed = not profile.is_dated or bool(shown or found)
    if sample.emphasis > max(rivals, default=0.0) and (may_be_guessed or sample.emphasis >= weights.HEADING):
        found.append(Evidence("emphasis", weights.EMPHASIS, "it is the text that stands out most"))
    elif worded and _leading(worded) is column and may_be_guessed:
        found.append(Evidence("place", weights.LEADING_TEXT, "it is the first text of each record"))
    return found


def _leading(worded: Sequence[Column]) -> Column:
    """The first text of a card, unless that is only plain words, such as a brand, over a link to the record's page."""
    first = worded[0]
    if first.field.role != "part" or first.sample.share_of_cells(attrgetter("linked")):
        return first
    if any(TITLING.intersection(words(name)) for name in first.field.names):
        return first
    texts = first.sample.texts
    open_alike = len({words(text)[:1] for text in texts}) < weights.DISTINCT * len(texts)
    for column in worded[1:2]:
        is_longer = sum(map(len, column.sample.texts)) > sum(map(len, texts))
        is_the_name = open_alike or column.sample.share_of_cells(_is_spelt_by_its_link) >= weights.DISTINCT
        if is_longer and is_the_name and not column.field.header and column.sample.links_to_own_pages:
            return column
    return first


def _is_spelt_by_its_link(cell: Span) -> bool:
    """As "Deck Rope" is by "/p/deck-rope-10"."""
    return any(set(words(cell.text)[:2]) <= set(words(link.text)) for link in cell.links[:1])


def _qualifies_a_figure(text: str) -> bool:
    """As "Under" and "Was" do before a price."""
    said = words(text)
    return said in SUPERSEDED or (len(said) == 1 and said[0] in BOUNDS)


def _is_called(text: str, profile: Profile, index: Index) -> bool:
    """As "Hotel Sol" and "Grand Hotel" are."""
    ends = (hit for hit in index.contained(text) if hit.start == 0 or hit.end == len(words(text)))
    return any(hit.item == profile.key and not hit.inflected for hit in ends) and FORMATS["ProperName"].matches(text)
