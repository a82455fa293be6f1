"""Notice that a site has been redesigned, so that its wrapper gives no wrong value and loses none in silence."""

import re
from collections.abc import Sequence
from functools import lru_cache

from loader.page.fragments import Fragment
from loader.page.span import BLANK, Span
from loader.text import has_digit
from loader.values import Kind, guess_kind, is_blank
from loader.wrapper import Selection
from loader.wrappers.applied import Applied, Selected
from loader.wrappers.cutting import Scope
from loader.wrappers.selecting import Selector

SEVERAL = 3  # records, from which it means something that all of them lack a value
NOTHING = "selects nothing"
_FIGURES = {Kind.INTEGER: "a number", Kind.DECIMAL: "a number", Kind.DATE: "a date", Kind.TIMESTAMP: "a date"}
_FIGURES_ONLY = re.compile(r"[-+−\d.,'’ ]+").fullmatch  # with no currency or unit
_PLACE = re.compile(r":(?:nth-[a-z-]+\(\d+\)|(?:first|last)-(?:child|of-type))")
_LONGEST_CODE = 3  # words for each that has a figure


def check(applied: Applied, selector: Selector) -> None:
    """Note its faults, and withhold each value that is in doubt."""
    wrapper, count = applied.wrapper, len(applied.records)
    for one in applied.columns:
        was_there = any(map(one.reads, range(count))) and not _unlike(one.selection, one.cells)
        if fault := _check_places(one, applied.records, selector) or _unreadable(one):
            applied.faults.setdefault(one.slot.name, fault)
            if was_there:
                applied.shifted.add(one.slot.name)

    placed = [one for one in applied.columns if one.selection.is_by_place]
    has_moved = any(
        one.slot.name in applied.faults and 2 * sum(map(one.reads, range(count))) <= count for one in placed
    )
    # Where one value has left its place, another has taken it, and may look right.
    for one in placed if has_moved and not wrapper.is_single else ():
        one.cells[:] = [BLANK] * count
        applied.faults.setdefault(one.slot.name, "is known only by its place, and other fields have moved")

    for name in (name for name in wrapper.fields if not applied.filled(name)):
        is_needed = name in applied.profile.required or (wrapper.is_single and name in wrapper.expect)
        is_expected = name in wrapper.expect and count >= SEVERAL
        if is_expected or (is_needed and name not in (wrapper.discover or ())):
            applied.faults.setdefault(name, NOTHING)


def _check_places(column: Selected, records: Sequence[Scope], selector: Selector) -> str | None:
    """A value that may have left its place is found by its form if that tells it, and else withheld."""
    selection, cells = column.selection, column.cells
    if not (selection.like or selection.among or selection.of):
        return None
    unlike = _unlike(selection, cells)
    doubtful = 0
    for at, record in enumerate(records):
        if unlike or _is_misplaced(selection, record, selector):
            found = of_its_form(selection, record, selector) if selection.by_form else None
            doubtful += found is None or len(found) > 1
            cells[at] = found[0] if found and len(found) == 1 else BLANK
    if not doubtful:
        return None
    return unlike or f"is known only by its place, and {doubtful} of the records have other parts than they had"


def _is_misplaced(selection: Selection, record: Scope, selector: Selector) -> bool:
    """Whether a record has more or fewer elements, lines or parts than those among which the value was counted."""
    if selection.of and selector.count(selection, record) not in (0, selection.of):
        return True
    return isinstance(record, Fragment) and any(
        len(record.select(css)) not in (0, count) for css, count in selection.among
    )


def _unlike(selection: Selection, cells: Sequence[Span]) -> str | None:
    texts = [cell.text for cell in cells if not is_blank(cell.text)]
    others = [text for text in texts if selection.like and form_of(text) != form_of(selection.like)]
    if 2 * len(others) <= len(texts):
        return None
    return f"selects {form_of(others[0])}, such as {others[0][:40]!r}, where it was taught {selection.like[:40]!r}"


def _unreadable(column: Selected) -> str | None:
    filled = [at for at, cell in enumerate(column.cells) if not is_blank(cell.text)]
    if len(filled) < SEVERAL or any(map(column.reads, filled)):
        return None
    return f"selects no {column.slot.kind}, but texts such as {column.cells[filled[0]].text[:40]!r}"


def of_its_form(selection: Selection, record: Scope, selector: Selector) -> list[Span]:
    """All that a selection would give with no regard to place, and that has the form of its sample."""
    anywhere = selection._replace(css=less_places(selection.css))
    numbers = range(1, selector.count(selection, record) + 1) if selection.of else ()
    ways = [selection._replace(**{"line" if selection.line else "part": number}) for number in numbers]  # type: ignore[arg-type]
    spans = [selector.select(way, record) for way in ways] if selection.of else selector.each(anywhere, record)
    return [span for span in spans if span.text and form_of(span.text) == form_of(selection.like)]


def less_places(css: str) -> str:
    return _PLACE.sub("", css)


@lru_cache(maxsize=1 << 12)
def form_of(text: str) -> str:
    """Roughly what a text is. Two values of one field seldom differ in this, and two fields often do."""
    if not has_digit(text):
        return "words"
    kind = guess_kind(text)
    if kind in (Kind.INTEGER, Kind.DECIMAL) and not _FIGURES_ONLY(text):
        return "an amount"
    if kind is not Kind.STRING:
        return _FIGURES.get(kind, "a time")
    tokens = text.split()
    figures = sum(bool(has_digit(token)) for token in tokens)
    return "a code" if len(tokens) <= _LONGEST_CODE * figures and has_digit(" ".join(tokens[:2])) else "words"
