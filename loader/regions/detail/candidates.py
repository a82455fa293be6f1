"""The values of a page that could be its own record's: labelled, unmistakable or named by the markup."""

import re
from collections import Counter
from collections.abc import Container, Sequence

from loader import weights
from loader.annotate.annotations import Annotation
from loader.annotate.background import is_of_another_thing
from loader.annotate.former import is_superseded
from loader.annotate.headers import named_as_a_part, named_by_markup, named_slots, read_header
from loader.annotate.index import Index
from loader.annotate.labels.lists import as_list, list_name
from loader.annotate.profile import Profile
from loader.annotate.recognizers import DAY
from loader.annotate.slots import Slot
from loader.page.markup import names_of
from loader.page.span import Span, TextSpan
from loader.regions.shown_prices import amounts_in
from loader.text import words
from loader.words import FILLERS, NOT_ASKED, ON_SALE, PRESENT, TIME_ZONES, has_phrase

_BARE_FIGURE = re.compile(r"[\d., ]+").fullmatch
_NOT_ZERO = re.compile(r"[1-9]").search
_LONG_NUMBER = re.compile(r"(?<!\d)(?!(?:19|20)\d\d[01]\d[0-3]\d(?!\d))\d{6,}")  # but no date
_SHORT_LINE = 10  # words
_LISTED = 3  # from so many like items on, they are a list of other things; in a sidebar, one fewer
_UNDER_LINK = 3  # lines


def own_values(values: Sequence[Annotation], index: Index) -> list[Annotation]:
    own = [_as_labelled_link(value, index) for value in _less_rival_counts(_less_other_items(values), index)]
    termed = {value.position for value in own if value.label and index.is_label(value.label)}
    return [_with_full_label(value, termed, index) for value in own]


def less_rival_asides(values: Sequence[Annotation], index: Index) -> Sequence[Annotation]:
    """A sidebar may hold the record's facts. One that contradicts the main text is about something else."""
    stated: dict[bool, set[tuple[str, str]]] = {True: set(), False: set()}
    for value in values:
        for hit in index.exact(value.label) if value.label else ():
            stated[_is_aside(value)].add((hit.item, value.span.text))
    main_keys = {key for key, _ in stated[False]}
    contradicts = any(key in main_keys and (key, text) not in stated[False] for key, text in stated[True])
    return [value for value in values if not _is_aside(value)] if contradicts else values


def less_undercut(values: Sequence[Annotation], index: Index, profile: Profile) -> list[Annotation]:
    """Beside a lower "Sale price", the "Price" is the former one, unless the class has an attribute for each.

    So is a "List price" beside a lower one that stands alone, with no label.
    """

    def slots(value: Annotation) -> set[Slot]:
        if not value.label:
            return {slot for slot in profile.slots if slot.recognizer is value.concept and value.whole}
        return set(named_slots(read_header((value.label,), index), profile))

    def undercuts(sale: Annotation, value: Annotation) -> bool:
        distance, said = abs(sale.position - value.position), words(sale.label or value.label or "")
        if sale.label:
            is_current = distance <= weights.BY_NAME and len(said) <= 2 and not ON_SALE.isdisjoint(said)
        else:
            is_current = distance <= 1 and has_phrase(said, NOT_ASKED)
        if not is_current or slots(sale) != slots(value):
            return False
        lower, higher = (max(amounts_in(one.span.text), default=0) for one in (sale, value))
        return 0 < lower < higher and not is_superseded(sale.span)

    priced = [value for value in values if (value.label or value.sure) and slots(value)]
    priced = [value for value in priced if any(amounts_in(value.span.text))]
    former = set()
    for at, value in enumerate(priced):
        beside = priced[max(0, at - weights.BY_NAME) : at + weights.BY_NAME + 1]
        if value.label and any(undercuts(sale, value) for sale in beside):
            former.add(id(value))
    return [value for value in values if id(value) not in former]


def _is_aside(value: Annotation) -> bool:
    return any(line.style.zone == "aside" for line in value.span.text_lines[:1])


def own_codes(values: Sequence[Annotation], addresses: Sequence[str]) -> list[Annotation]:
    """A labelled number that the page's address has too identifies its subject, whatever the label's words."""
    in_address = {number for address in addresses for number in _LONG_NUMBER.findall(address)}
    return [value for value in values if value.label and value.span.text in in_address] if in_address else []


def named_lists(lines: Sequence[TextSpan], index: Index) -> list[Annotation]:
    """The lists that only their markup names, as in `<ul class="services">`. Those of one name are one list."""
    by_name: dict[str, list[TextSpan]] = {}
    for line in lines if index.has_collections else ():
        if name := list_name(line, index):
            by_name.setdefault(name, []).append(line)
    spans = ((name, as_list(listed)) for name, listed in by_name.items())
    return [Annotation(span, by_name[name][0].position, name) for name, span in spans if span]


def is_all_terms(label: str, index: Index) -> bool:
    """As "Price" and "Brand name" are. "Serving" is not "servings"."""
    hits = [hit for hit in index.contained(label) if not hit.inflected]
    covered = {at for hit in hits for at in range(hit.start, hit.end)}
    return len(covered) == len(words(label)) or (index.is_label(label) and not index.contained(label))


def may_serve(value: Annotation, index: Index) -> bool:
    span = value.span
    if value.label:
        said = read_header((value.label,), index).said
        # "Hotels" heads a list; it is not the label of a name.
        heads_a_list = any(hit.inflected and hit.item in index.class_keys for hit in index.exact(value.label))
        if not said and words(value.label) in TIME_ZONES:
            return True  # it tells how to read a timestamp
        return not heads_a_list if said else value.sure and not value.is_roleless
    is_figure = value.concept is not None and "Money" in value.concept.formats and value.sure
    if is_figure and not _NOT_ZERO(span.text):
        return False  # an empty cart
    if is_figure and (span.text.lstrip("(").startswith(("+", "-", "−")) or _BARE_FIGURE(span.text)):
        return span.text[0].isdigit() and is_named(value, index)  # a surcharge, a saving or a size
    if value.concept and (value.sure or (value.whole and not span.linked and len(span.text) < 100)):
        return value.whole or not value.is_roleless or is_named(value, index) or _is_nearly_whole(value)
    # A heading inside `<div class="author">` only introduces the value.
    heads_its_wrapper = span.weight >= weights.HEADING and not span.linked and not _has_own_name(span, index)
    return len(span.text) < 200 and is_named(value, index) and not heads_its_wrapper


def _has_own_name(span: Span, index: Index) -> bool:
    return span.element is not None and any(named_by_markup(name, index) for name in names_of(span.element))


def is_named(value: Annotation, index: Index) -> bool:
    """Whether its markup calls it by a term."""
    return any(named_by_markup(name, index) or named_as_a_part(name, index) for name in value.span.names)


def is_faint(value: Annotation, index: Index) -> bool:
    """A keyword, a loose pattern or a marker such as "by" is met all over any long page."""
    if value.label:
        return not value.sure and not is_clearly_labelled(value, index)
    return not value.sure and not is_named(value, index)


def is_clearly_labelled(value: Annotation, index: Index) -> bool:
    """By a term, or by a marker that is more than a word that any sentence may have."""
    label = value.label or ""
    is_marker = bool(index.markers.whole(label)) and not FILLERS.issuperset(words(label))
    return is_marker or bool(index.contained(label)) or (index.is_label(label) and not index.markers.whole(label))


def is_close(value: Annotation, name: int, labels: Sequence[int], index: Index) -> bool:
    """A value with no term for a label is the record's only near its name or its labelled values."""
    position = value.position
    if value.label == value.span.text:
        return position >= name  # a link that its own words label, as those of a menu do too
    if is_clearly_labelled(value, index):
        return True
    if is_faint(value, index):
        return -1 <= position - name <= weights.BESIDE or any(abs(position - at) <= 2 for at in labels)
    centres = [name] if value.is_roleless else [name, *labels]
    return any(-weights.BESIDE <= position - at <= weights.NEAR for at in centres)


def _is_nearly_whole(value: Annotation) -> bool:
    """As the price is in "Now $12.00" and "$12.00 each", and not in "Free delivery over $50"."""
    text = value.line.text if value.line else ""
    lead = words(text.partition(value.span.text)[0])
    if has_phrase(lead, NOT_ASKED) or (lead and is_of_another_thing(" ".join(lead), ())):
        return False  # "Save $20", "Shipping $5"
    is_a_day = value.concept is not None and "Money" not in value.concept.formats
    if is_a_day and value.line and value.span.weight > value.line.weight:
        return True  # it alone is bold: "The board will meet on <b>5 May</b>."
    follows_its_day = "Time" in (value.concept.formats if value.concept else ()) and any(
        not at for at, _ in DAY.find(text)
    )
    if follows_its_day or (lead[-1:] in PRESENT and len(words(text)) <= _SHORT_LINE):
        return True
    return text.startswith(value.span.text) or len(words(text)) - len(words(value.span.text)) < 2


def _less_other_items(values: Sequence[Annotation]) -> list[Annotation]:
    """A value that recurs, marked up alike and each time just under a link, is that of the items linked to."""
    linked = {value.position for value in values if not value.label and value.span.linked}
    kinds = {
        number: (value.label or value.concept, value.span.path)
        for number, value in enumerate(values)
        if value.label or value.sure
        if not linked.isdisjoint(range(value.position - _UNDER_LINK, value.position + value.span.linked))
    }
    counts = Counter(kinds.values())
    listed = {number for number, kind in kinds.items() if counts[kind] >= _LISTED - _is_aside(values[number])}
    return [value for number, value in enumerate(values) if number not in listed]


def _less_rival_counts(values: Sequence[Annotation], index: Index) -> list[Annotation]:
    """A count such as "2 beds" is the page's own only where nothing else gives its term another value."""
    keys = [{hit.item for hit in index.exact(value.label)} if value.label else set() for value in values]
    texts: dict[str, set[str]] = {}
    for value, own in zip(values, keys, strict=True):
        for key in own:
            texts.setdefault(key, set()).add(value.span.text)
    return [
        value
        for value, own in zip(values, keys, strict=True)
        if not value.is_count or all(len(texts[key]) == 1 for key in own)
    ]


def _with_full_label(value: Annotation, termed: Container[int], index: Index) -> Annotation:
    """Among a record's other labels, a bare "Date" is that of its one date: "publication date"."""
    is_among_terms = value.position - 1 in termed or value.position + 1 in termed
    if value.label and is_among_terms and not index.is_term(value.label):
        return value._replace(label=index.term_ending_in(value.label) or value.label)
    return value


def _as_labelled_link(value: Annotation, index: Index) -> Annotation:
    """The words of a link such as "Visit website" label its target."""
    text = value.span.text
    if index.links and not value.label and len(text) < 30 and value.span.linked and index.link_concept(text):
        return Annotation(value.span, value.position, text)
    return value
