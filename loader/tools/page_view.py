"""One page as a person looks at it: its tables, its records and its objects."""

import threading
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from loader.analysis import analyse
from loader.api.common import DEFAULTS
from loader.errors import UsageError
from loader.lessons.records import numbered
from loader.lessons.rulebook import Ruled
from loader.match.decisions import Decision
from loader.match.explanation import explanation
from loader.match.ranking import Choice
from loader.model import Model
from loader.objects import Extraction
from loader.options import Html, Options
from loader.reading import check_options, guarded
from loader.regions.tables.finder import TableFinder
from loader.rules.records import rows_of
from loader.tools.drawing import Drawing, Drawn, Spot, is_discarded, region_of, shown_choices
from loader.tools.pointing import HiddenValue, Pointable, hidden_values, naming_texts, pointable
from loader.typecheck import expect
from loader.values import FORMATS, PatternTimeout, compile_pattern

_NO_MODEL = Model({})
_MOST_TRIED = 20_000  # lines


class RecordView(NamedTuple):
    number: int  # what Discard, Restore and ClassIs take
    texts: list[str]
    state: Literal["loaded", "rejected", "discarded", "skipped"]


class PageView:
    """What was understood of one page. With no model, no table has a class. Threads may share it."""

    def __init__(self, html: Html, model: Model | None, *, options: Options = DEFAULTS) -> None:
        expect(Html, html=html)
        expect(Model | None, model=model)
        expect(Options, options=options)
        check_options(options, model)
        options = options if model else replace(options, values={})
        with guarded():
            self._found = found = analyse(html, model or _NO_MODEL, options, prefiltered=False)
            decisions = found.decisions if model else list(_unmatched(found.tables))
            self.tables = explanation(decisions)
        self.text, self.encoding, self.title = found.decoded.text, found.decoded.encoding, found.page.document.title
        self._decisions = {decision.label: decision for decision in decisions}
        self._lock = threading.Lock()

    @property
    def extraction(self) -> Extraction:
        """Built when first asked for, since on a long table it takes most of the time."""
        with self._lock, guarded():
            return self._found.extraction

    def records(self, table: str) -> list[RecordView]:
        """A table's records, and its rows that are none."""
        decision = self._decisions.get(table)
        if decision is None:
            return []
        loaded = {(one.table, one.row) for one in self.extraction.objects}
        rejected = {(one.table, one.row) for one in self.extraction.rejects if one.whole}
        found: dict[int, RecordView] = {}
        choices = shown_choices(decision)
        for choice in choices:
            region = region_of(choice)
            for position, (number, record) in enumerate(numbered(region)):
                places = {(label, record.row) for label in (table, record.table, *(one.table for one in record.cells))}
                view = RecordView(number, [cell.text for cell in record.cells], "skipped")
                if is_discarded(choice, position):
                    view = view._replace(state="discarded")
                elif decision.won and not loaded.isdisjoint(places):
                    view = view._replace(state="loaded")
                elif decision.won and not rejected.isdisjoint(places):
                    view = view._replace(state="rejected")
                found.setdefault(number, view)
        for row in rows_of(decision.table, map(region_of, choices)):
            found.setdefault(row.number, RecordView(row.number, list(row.texts), "skipped"))
        return [found[number] for number in sorted(found)]

    def attributes(self, name: str) -> list[str]:
        """What a field of a class can be said to be."""
        profiles = (one for one in self._found.model.index.profiles if one.entity.name == name)
        return list(dict.fromkeys(slot.name for profile in profiles for slot in profile.slots))

    def pointable(self, name: str) -> list[Pointable]:
        """What a value of the page can be said to be, in an example of a class."""
        return pointable(self._found.model.index, name)

    def hidden_values(self) -> list[HiddenValue]:
        """Those of its embedded data, its meta tags, its hidden fields and its data attributes."""
        with self._lock, guarded():
            return hidden_values(self._found.page)

    def example(self, table: str, record: int) -> dict[str, list[str]]:
        """The texts that name one of its loaded records, by attribute. An example of that record starts from them."""
        decision = self._decisions.get(table)
        with self._lock, guarded():
            return naming_texts(decision, record, self._found.built()) if decision else {}

    def labels(self) -> dict[str, str]:
        """The labels outside tables of records that are no term, each with its value."""
        with self._lock, guarded():
            index, found = self._found.model.index, self._found.labelled_values()
        return {label: value.text for label, value in found.items() if not index.is_term(label)}

    def taught_locale(self, table: str) -> str | None:
        """That of a table's wrapper, else of its site, else of its rule where the page names no site."""
        found, decision = self._found, self._decisions.get(table)
        choice = decision.won[0] if decision and decision.won else None
        if choice and choice.wrapper and choice.wrapper.locale:
            return choice.wrapper.locale
        if isinstance(choice, Ruled) and choice.likeness.whole and not found.host:
            return choice.rule.locale
        return found.model.rules.locales.get(found.host)

    def language(self, table: str) -> str | None:
        """The one that the page declares for a table, else for itself."""
        with self._lock:
            return self._found.page.language(table)

    def matches(self, *, pattern: str | None = None, format: str | None = None) -> dict[str, bool]:
        """For each distinct line of its cells, whether an `ol:pattern`, or else an `ol:format`, matches it whole."""
        lines = list(dict.fromkeys(line for text in self._cells() for line in text.split("\n")))[:_MOST_TRIED]
        if pattern is None and format not in FORMATS:
            raise UsageError(f"there is no format {format!r}; there are {', '.join(sorted(FORMATS))}")
        try:
            test = FORMATS[format or ""].matches if pattern is None else compile_pattern(pattern).matches
            return {line: bool(test(line)) for line in lines}
        except ValueError as error:
            raise UsageError(f"this is no regular expression: {error}") from None
        except PatternTimeout as error:
            raise UsageError(error.message) from None

    def _cells(self) -> Iterator[str]:
        """The text of every cell and labelled value that a class could be given."""
        for decision in self._decisions.values():
            regions = (region_of(choice) for choice in shown_choices(decision) if not decision.read_with)
            yield from (
                cell.text for region in regions for record in region.records for cell in record.cells if cell.text
            )

    def draw(self, *, spot: Spot | None = None, addresses: bool = False) -> Drawn:
        """A copy with no script that fetches nothing. What was understood is in `data-ol-` attributes.

        With `addresses`, so are the targets of its links and pictures, as text.
        """
        with self._lock, guarded():
            return Drawing(self._found.page, self._decisions).draw(self.tables, spot, addresses)


def _unmatched(finder: TableFinder) -> Iterator[Decision]:
    """Each table in its likeliest reading."""
    page = finder.page
    for table in page.tables:
        choices = [Choice(region) for reading in finder.layouts(table)[:1] for region in reading.regions]
        yield Decision(table.label, page.kind(table), choices, table=table)
