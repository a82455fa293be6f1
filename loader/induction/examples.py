"""What a wrapper is learnt from: pages, the example records on them, and what is known of their other records."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import urljoin

from loader.annotate.index import Index
from loader.annotate.slots import Slot
from loader.build.members import Members
from loader.induction.locating import Hit, Locator
from loader.induction.sought import Several, Sought, Worded
from loader.induction.typed import Typed
from loader.page.drawn_lines import mark_drawn_lines
from loader.page.fragments import Fragment
from loader.page.lookup import Lookup
from loader.page.page import Page
from loader.page.span import BLANK, Span
from loader.page.template import features_of
from loader.values import Kind
from loader.values.patterns import PatternTimeout, renew_allowance
from loader.wrapper import Selection
from loader.wrappers.cutting import Scope
from loader.wrappers.selecting import Selector

_MOST_SELECTED = 40
_WORDS = re.compile(r"[\w\u0300-\u036f]+").findall
Written = str | Sequence[str]  # a value, or a collection's members


class Hint(NamedTuple):
    """A record that is probably right: one that the page gave before it was taught, or that the database holds."""

    places: Sequence[int | None]  # of its values in the page
    values: Mapping[str, Sought]


class TaughtPage:
    def __init__(self, name: str, page: Page, index: Index) -> None:
        self.name, self.page, self.index = name, page, index
        self.features = features_of(page.document.tree)
        self.is_redrawn = mark_drawn_lines(page.document.tree)  # so its places are not those of other readings
        self.lookup = Lookup(page)
        self.locator, self.selector = Locator(self.lookup), Selector(self.lookup)
        self.hints: list[Hint] = []
        self.examples = 0  # how many it has
        self._uncleaned: dict[tuple[Selection, object], list[Span]] = {}
        self._selected: dict[tuple[Selection, object], Span] = {}

    def sought(self, written: Written, slot: Slot) -> Sought:
        if not slot.many:
            return self._one_sought(self._as_on_page(written if isinstance(written, str) else written[0]), slot)
        members = Members(slot, [written], self.index).of(written) if isinstance(written, str) else written
        return Several(
            [self._one_sought(self._as_on_page(text), slot) for text in members or [str(written)]], slot, self.index
        )

    def _as_on_page(self, text: str) -> str:
        """An accent may be a part of its letter or a mark after it, and an editor may save either."""
        forms = (text, normalize("NFC", text), normalize("NFD", text))
        if len(set(forms)) == 1:
            return text
        return max(forms, key=lambda form: sum(word in self._words for word in _WORDS(form)))

    @cached_property
    def _words(self) -> set[str]:
        return set(_WORDS(self.page.document.tree.html or ""))

    def _one_sought(self, text: str, slot: Slot) -> Sought:
        if slot.kind is Kind.STRING:
            return Worded(text, slot, self.index, self._absolute)
        return Typed(text, slot, slot.kind, self.page.language())

    def _absolute(self, target: str) -> str:
        """A saved page keeps its links relative, but a user copies them from the browser."""
        document = self.page.document
        try:
            return urljoin("".join(document.own_addresses[:1]), document.absolute(target))
        except ValueError:
            return target

    def select(self, selection: Selection, record: Scope, many: bool) -> Span:
        key = selection, (selection.origin == "page" or key_of(record), many)
        if key not in self._selected:
            try:
                self._selected[key] = self.selector.select(selection, record, many)
            except PatternTimeout:  # a pattern on trial has met a whole page, and so is not the one
                self._selected[key] = BLANK
                renew_allowance(self.page.reader.limits)
        return self._selected[key]

    def uncleaned(self, selection: Selection, record: Scope) -> list[Span]:
        """Nothing where it selects so much that no value could be told from the rest."""
        key = selection, selection.origin == "page" or key_of(record)
        if key not in self._uncleaned:
            self._uncleaned[key] = self.selector.uncleaned(selection, record, _MOST_SELECTED)
        return self._uncleaned[key]


def key_of(record: Scope) -> tuple[object, ...]:
    """The same for the same record, however it was cut."""
    if isinstance(record, tuple):
        return record.element.mem_id, record.pointer
    return record.holder.mem_id, record.first.mem_id, len(record.run)


def extents_of(record: Fragment, lookup: Lookup) -> list[range]:
    """Its own, and those of the cells that it may own besides: those that span its row, or the rest of its column."""
    cell = lookup.cell_around(record.element) if record.element.tag in ("tr", "td", "th") else None
    if cell is None:
        return [lookup.extent(record)]
    rows = cell.owner.rows
    if record.element.tag == "tr":
        cells = [one for one in rows[cell.row or 0].cells if one.row != cell.row]
    else:
        cells = [row.cells[cell.column or 0] for row in rows[(cell.row or 0) + 1 :]] if (cell.row or 0) < 2 else []
    return [lookup.extent(record), *(lookup.extent(Fragment(one.node)) for one in cells if one.node)]


@dataclass(eq=False)
class Located:
    """An example record on its page."""

    page: TaughtPage
    values: dict[Slot, Sought]

    @cached_property
    def hits(self) -> dict[Slot, list[Hit]]:
        return {slot: self.page.locator.traces(sought) for slot, sought in self.values.items()}


@dataclass(eq=False)
class Row:
    """A record as one way of cutting has it."""

    page: TaughtPage
    scope: Scope
    example: Located | None = None
    hint: Hint | None = None

    def select(self, selection: Selection, many: bool = False) -> Span:
        return self.page.select(selection, self.scope, many)
