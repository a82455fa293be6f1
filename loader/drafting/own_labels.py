"""The labels that a page shows by itself. The finders take them for terms, since a draft has few terms yet."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from loader.annotate.annotations import Annotation, annotate
from loader.annotate.index import Index
from loader.drafting.from_regions import ListingMaker, is_action
from loader.drafting.listing import face_of
from loader.page.page import Page
from loader.page.tables.table import Table
from loader.text import has_colon, words

_MOST_WORDS = 3  # of a label with no colon
_MOST_STATED_WORDS = 6
_LEAST_USES = 3
_LEAST_LABELS = 3
_GAP = 8  # lines between two labelled values of one record
_BRIEF = 60


def recurring_labels(page: Page, known: Index) -> frozenset[str]:
    """Words in an element of their own that open several lines, as in `<span>Distance</span> <b>9 km</b>`.

    The lines must go on differently, and one such label alone may be chance.
    """
    lines: dict[str, list[str]] = defaultdict(list)
    for line in (entry.line for entry in page.flow.lines):
        if len(line.worded) > 1 and line.style.link is None and not line.style.heading:
            lines[" ".join(line.worded[0].text.split())].append(line.text)
    found = [
        label
        for label, texts in lines.items()
        if len(texts) >= _LEAST_USES and len(set(texts)) > 1
        if len(words(label)) <= _MOST_WORDS and not any(map(str.isdigit, label))
    ]
    return frozenset(one for one in found if len(found) > 1 and not (has_colon(one) or known.is_label(one)))


def stated_labels(maker: ListingMaker, taken: set[int], pairs: Sequence[Table], alone: bool) -> list[str]:
    """Those of the tables of `pairs`, and others where several stand close together.

    Unless they are `alone` on a page with no list, those must look like facts, and not like notes on the list.
    """
    page = maker.page
    labels = []
    for table in pairs:
        if not table.hidden and taken.isdisjoint(page.extent(table)):
            labels += [cell.text for row in table.shown if len(row.filled) % 2 == 0 for cell in row.filled[::2]]
    inside = {position for table in pairs for position in page.extent(table)}
    values = annotate(maker.tables.lines_outside(taken | inside, pairs=True), maker.index)
    for run in _runs([value for value in _labelled(values) if not is_action(value.span)]):
        if _are_facts(run, maker, alone):
            # A label with many values is that of the items of some list.
            uses = Counter(label for label, _ in dict.fromkeys((value.label or "", value.span.text) for value in run))
            labels += [label for label, count in uses.items() if count < _LEAST_USES]
    return list(dict.fromkeys(label.strip(" :：") for label in labels if _may_be_label(label)))


def _labelled(values: Sequence[Annotation]) -> Iterator[Annotation]:
    yield from (value for value in values if value.label and _may_be_label(value.label))
    for term, definition in pairwise(values):
        tags = [value.span.path.partition(".")[0] for value in (term, definition)]
        if not (term.label or definition.label) and tags == ["dt", "dd"]:
            yield definition._replace(label=term.span.text)


def _may_be_label(text: str) -> bool:
    most = _MOST_STATED_WORDS if text.isascii() else 2 * _MOST_STATED_WORDS
    return 0 < len(words(text)) <= most and any(map(str.isalpha, text))


def _runs(values: Sequence[Annotation]) -> list[list[Annotation]]:
    runs: list[list[Annotation]] = []
    for value in sorted(values, key=lambda value: value.position):
        if not runs or value.position - runs[-1][-1].position > _GAP:
            runs.append([])
        runs[-1].append(value)
    return runs


def _are_facts(run: Sequence[Annotation], maker: ListingMaker, alone: bool) -> bool:
    labels = {value.label or "" for value in run}
    if len(labels) < _LEAST_LABELS - alone or 2 * len(labels) <= len(run):
        return False
    known = sum(map(maker.stock.index.is_label, labels))
    brief = sum(len(value.span.text) <= _BRIEF for value in run)
    has_figure = any(face_of(value.span.text) != "text" for value in run)
    return 2 * brief > len(run) and (alone or known > 1 or has_figure)
