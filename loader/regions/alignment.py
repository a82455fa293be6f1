"""Line up the values of like records, so that each field holds one concept down all of them.

A value's field is told by its label, else by the concept that it shows, else by its markup and order. So a field may
move or be missing. What the same place holds in most records outvotes a weak sign in one of them.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable, Sequence

from loader import weights
from loader.annotate.annotations import Annotation, annotate_value, is_in_a_sentence
from loader.annotate.former import is_superseded
from loader.annotate.headers import read_header
from loader.annotate.index import Index
from loader.annotate.labels.in_markup import Labelled
from loader.annotate.recognizers import Recognizer
from loader.page.span import BLANK, Span, TextSpan
from loader.regions.numbered import without_numbering
from loader.regions.region import Field
from loader.regions.shared_labels import with_shared_label
from loader.text import has_colon, has_digit, words

Row = Sequence[Annotation]  # the values of one record

_STRAY = 100  # a field that fewer than one record in so many has is left out, unless it shows a concept
_RECURRING = 5  # a label that is no term must stand in one record of so many
_NAMES_SAMPLED = 12


def align(rows: Sequence[Row], index: Index) -> tuple[list[Field], list[list[Span]]]:
    rows = _less_chance_labels(rows, index)
    if any(value.concept for row in rows for value in row):  # else it is a menu, as most lists of a page are
        rows = _by_majority(rows)
        # A price on a line of its own comes before those that a sentence mentions, or that a badge shows.
        rows = _less_mentions(list(map(_plainest_first, rows)))
    labelled = {_label_key(value.label, index) for row in rows for value in row if value.label}
    keys = [_numbered(_key(value, labelled, index) for value in row) for row in rows]
    _align_openings(rows, keys)

    columns: dict[Hashable, dict[int, Annotation]] = {}
    for number, (row, row_keys) in enumerate(zip(rows, keys, strict=True)):
        for key, value in zip(row_keys, row, strict=True):
            columns.setdefault(key, {})[number] = value
    kept = [column for column in columns.values() if len(column) * _STRAY > len(rows) or _is_wanted(column, index)]
    kept = [
        dict(zip(one, without_numbering(with_shared_label(list(one.values()), index)), strict=True)) for one in kept
    ]
    fields = [_field(place, list(column.values())) for place, column in enumerate(kept)]
    cells = [[column[number].span if number in column else BLANK for column in kept] for number in range(len(rows))]
    return fields, cells


def _less_chance_labels(rows: Sequence[Row], index: Index) -> list[Row]:
    """Words before a colon are a label only if they are a term, recur, or stand before an unmistakable value."""
    counts = Counter(words(value.label) for row in rows for value in row if value.label)

    def is_in_a_title(value: Annotation) -> bool:
        """A book may be called "Price: A History", where the other records' headings have no such label."""
        is_heading = not value.whole and not value.sure and value.span.weight >= weights.HEADING
        return is_heading and 2 * counts[words(value.label or "")] <= len(rows) and len(rows) > 1

    def is_a_name(first: Annotation) -> bool:
        """So may one be called "Code - A Novel" or "Code V-22", where not all records open with that term."""
        if not first.label or first.line is None or first.sure or has_colon(first.line.text):
            return False
        return counts[words(first.label)] < len(rows) and index.is_of_plain_text(first.label)

    def is_chance(value: Annotation) -> bool:
        if not value.label or value.whole or len(rows) == 1:
            return False
        if counts[words(value.label)] > max(1, len(rows) // _RECURRING):
            return False
        is_term = index.is_label(value.label) or index.is_telling_label(value.label)
        return not is_term and not (value.sure and len(words(value.label)) < 3)

    settled: list[Row] = []
    for row in rows:
        doubted = {value.line for value in row if is_chance(value)}
        doubted -= {value.line for value in row if value.label and index.is_label(value.label)}
        doubted |= {value.line for value in row if value.label and is_in_a_title(value)}
        doubted |= {first.line for first in row[:1] if is_a_name(first)}
        values: list[Annotation] = []
        redone: set[Span] = set()
        for value in row:
            if value.line is None or value.line not in doubted:
                values.append(value)
            elif value.line not in redone:
                redone.add(value.line)
                values += annotate_value(Labelled(value.line, None, value.position), index, labelled=False)
        settled.append(values)
    return settled


def _less_mentions(rows: Sequence[Row]) -> Sequence[Row]:
    """Where the records state their dates or prices plainly, one in a sentence is no value of theirs."""
    plain = Counter(value.concept for row in rows for value in row if value.is_roleless and not _is_mentioned(value))

    def is_stray(value: Annotation) -> bool:
        return (
            _is_mentioned(value)
            and 2 * plain[value.concept] > len(rows)
            and (is_in_a_sentence(value.span) or is_superseded(value.span))
        )

    return [[value for value in row if not is_stray(value)] for row in rows]


def _by_majority(rows: Sequence[Row]) -> list[Row]:
    places = [_numbered(map(_markup, row)) for row in rows]
    votes: dict[Hashable, Counter[Recognizer | None]] = defaultdict(Counter)
    for row, row_places in zip(rows, places, strict=True):
        for value, place in zip(row, row_places, strict=True):
            votes[place][value.concept] += 1

    settled: list[Row] = []
    for row, row_places in zip(rows, places, strict=True):
        ballots = [votes[place] for place in row_places]
        values = [
            value._replace(concept=None) if _is_chance_sign(value, ballot, row) else value
            for value, ballot in zip(row, ballots, strict=True)
        ]
        for at, ballot in enumerate(ballots):
            usual = max(filter(None, ballot), key=ballot.__getitem__, default=None)
            is_majority = usual is not None and 2 * ballot[usual] >= ballot.total() and (at or ballot[usual] > 1)
            if usual and is_majority and _may_be(values[at], usual, values):
                values[at] = values[at]._replace(concept=usual)
        settled.append(values)
    return settled


def _is_chance_sign(value: Annotation, votes: Counter[Recognizer | None], row: Row) -> bool:
    """As the keyword of addresses is in a hotel's name that has the word "Rambla"."""
    if value.sure or value.concept is None:
        return False
    if value.concept.naming and value.concept.unnamed_class and _is_cut_from_a_sentence(value):
        return True
    if value.concept.naming:
        return value.whole and votes[None] > votes[value.concept]
    is_shown_again = any(other.concept is value.concept for other in row[1:])
    return value is row[0] and (votes[None] >= votes[value.concept] or is_shown_again)


def _is_cut_from_a_sentence(value: Annotation) -> bool:
    """As "The Board will meet" is from "The Board will meet at 9:30 by phone." """
    last = value.span.text.split()[-2:]
    return (
        value.line is not None
        and value.line.text[-1:] != value.span.text[-1:]
        and len(last) == 2
        and all(map(str.islower, last))
    )


def _may_be(value: Annotation, concept: Recognizer, row: Row) -> bool:
    if value.concept or value.label or any(other.concept is concept for other in row):
        return False
    if concept.is_link or (not value.whole and (concept.roleless or value.span.text.startswith("("))):
        return False
    if "." in value.span.path or has_digit(value.span.text):
        return True  # its class says so, or it is a figure that will be read or rejected
    is_sentence = value.span.text.endswith(".") and not concept.naming
    return not (concept.strong_formats or concept.tight or is_sentence)


def _align_openings(rows: Sequence[Row], keys: Sequence[list[Hashable]]) -> None:
    """A record whose opening text is marked up unlike the others' still opens with the same field."""
    counts = Counter(key for row_keys in keys for key in row_keys)
    openings = Counter(row_keys[0] for row_keys in keys if row_keys)
    for usual, _ in openings.most_common(1):
        for row, row_keys in zip(rows, keys, strict=True):
            is_plain = bool(row) and not (row[0].concept or row[0].label)
            if is_plain and usual not in row_keys and counts[row_keys[0]] <= counts[usual]:
                row_keys[0] = usual


def _key(value: Annotation, labelled: Container[Hashable], index: Index) -> Hashable:
    if value.closing:
        return "closing"
    if value.label:
        return _label_key(value.label, index)
    if value.concept is None:
        return _markup(value)
    if value.concept.naming and value.whole:
        return value.concept, _markup(value)  # a record's other lines often have the keywords of its name too
    # A date among other words may be any date, but a postcode there is the one that other records label.
    is_the_labelled = value.concept.meaning.iri in labelled and (value.whole or (value.sure and not value.is_roleless))
    return value.concept.meaning.iri if is_the_labelled else value.concept


def _label_key(label: str, index: Index) -> Hashable:
    """Synonyms are one field. "Case" and "Appellant" are one only where no record has both, and then one is second."""
    header = read_header((label,), index)
    return header.said[0].key or words(label) if header.exact else words(label)


def _markup(value: Annotation) -> Hashable:
    return value.label or (value.span.path if value.whole else None,)


def _numbered(keys: Iterable[Hashable]) -> list[Hashable]:
    seen: dict[Hashable, int] = {}
    numbered: list[Hashable] = []
    for key in keys:
        seen[key] = seen.get(key, 0) + 1
        numbered.append((key, seen[key]))
    return numbered


def _is_wanted(column: dict[int, Annotation], index: Index) -> bool:
    value = next(iter(column.values()))
    return index.is_label(value.label) if value.label else value.concept is not None


def _is_mentioned(value: Annotation) -> bool:
    """It is a date or a price among other words, and does not open its line."""
    opens_line = value.line is not None and value.line.text.startswith(value.span.text)
    return not value.whole and value.is_roleless and not value.label and not opens_line


def _plainest_first(row: Row) -> Row:
    counts = Counter(value.concept for value in row if value.is_roleless and not value.label)

    def is_former(value: Annotation) -> bool:
        return counts[value.concept] > 1 and is_superseded(value.span)

    return sorted(row, key=lambda value: (is_former(value), _is_aside(value)))


def _is_aside(value: Annotation) -> bool:
    is_badge = value.concept is not None and isinstance(value.span, TextSpan) and value.span.badge
    return _is_mentioned(value) or is_badge


def _field(place: int, values: Sequence[Annotation]) -> Field:
    label = next((value.label for value in values if value.label), None)
    sample = values[:: max(1, len(values) // _NAMES_SAMPLED)]
    counts = Counter(name for value in sample for name in dict.fromkeys(value.span.names))
    names = tuple(name for name, count in counts.items() if 2 * count > len(sample))
    in_passing = 2 * sum(map(_is_mentioned, values)) > len(values)
    return Field(place, (label,) if label else (), "end" if values[0].closing else "part", names, in_passing)
