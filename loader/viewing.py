"""One page as a person looks at it: its tables and records, and a safe copy in which they are marked."""

import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Literal, NamedTuple

from loader.errors import UsageError
from loader.match.choosing import Choice
from loader.match.decisions import Decision
from loader.match.explaining import explanation
from loader.match.looks import field_names
from loader.match.ruling import Ruled
from loader.model import Model
from loader.objects import Extraction
from loader.options import Html, Options
from loader.page.grid import Cell, Grid, Record
from loader.page.marking import SHOWN_ROWS, Marker
from loader.page.page import Page
from loader.reading import check_options, guarded
from loader.understanding import understand
from loader.values import FORMATS, PatternTimeout, compile_pattern

_NO_MODEL, _DEFAULTS = Model({}), Options()
_MOST_TRIED = 20_000  # lines


@dataclass(frozen=True)
class Spot:
    """A place in a page, as provenance gives it. With `raw`, it is found only if that text is still there."""

    table: str
    _: KW_ONLY
    row: int | None = None
    column: int | None = None
    raw: str = ""
    record: int | None = None  # the `row` of the object, which tells one card from another


class RecordView(NamedTuple):
    number: int  # what Discard, Restore and ClassIs take
    texts: list[str]
    state: Literal["loaded", "rejected", "discarded", "skipped"]


class Drawn(NamedTuple):
    html: str
    found: bool  # whether the spot that was asked for is marked


class PageView:
    """What was understood of one page. With no model, no table has a class. Threads may share it."""

    def __init__(self, html: Html, model: Model | None, *, options: Options = _DEFAULTS) -> None:
        check_options(options, model)
        options = options if model else replace(options, values={})
        with guarded():
            self._found = found = understand(html, model or _NO_MODEL, options, screened=False)
            decisions = found.decisions if model else list(_unmatched(found.page))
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
        choices = _shown(decision)
        for choice in choices:
            grid = _grid(choice)
            for number, record in _numbered(grid):
                places = {(label, record.row) for label in (table, record.table, *(one.table for one in record.cells))}
                view = RecordView(number, [cell.text for cell in record.cells], "skipped")
                if _is_discarded(choice, record):
                    view = view._replace(state="discarded")
                elif decision.won and not loaded.isdisjoint(places):
                    view = view._replace(state="loaded")
                elif decision.won and not rejected.isdisjoint(places):
                    view = view._replace(state="rejected")
                found.setdefault(number, view)
        if decision.table and all(_grid(choice).shape in ("rows", "cross") for choice in choices):
            for row in decision.table.shown:
                found.setdefault(row.index, RecordView(row.index, row.texts, "skipped"))
        return [found[number] for number in sorted(found)]

    def attributes(self, name: str) -> list[str]:
        """What a field of a class can be said to be."""
        profiles = (one for one in self._found.model.index.profiles if one.entity.name == name)
        return list(dict.fromkeys(slot.name for profile in profiles for slot in profile.slots))

    def labels(self) -> dict[str, str]:
        """The labels outside tables of records that are no term, each with its value."""
        with self._lock, guarded():
            index, found = self._found.model.index, self._found.page.fragments(())
        return {one.label: one.text for one in found if one.label and not index.is_term(one.label)}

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
            grids = (_grid(choice) for choice in _shown(decision) if not decision.read_with)
            yield from (cell.text for grid in grids for record in grid.records for cell in record.cells if cell.text)

    def draw(self, *, spot: Spot | None = None) -> Drawn:
        """A copy with no script that fetches nothing. What was understood is in `data-ol-` attributes."""
        with self._lock, guarded():
            marker = Marker(self._found.page, (one.table for one in self._decisions.values() if one.table))
            for entry in self.tables:
                self._mark(marker, entry, spot)
            found = spot is not None and self._mark_spot(marker, spot)
            return Drawn(marker.html(), found)

    def _mark(self, marker: Marker, entry: dict[str, Any], spot: Spot | None) -> None:
        label, decision = entry["number"], self._decisions[entry["number"]]
        table, unseen = decision.table, set[int]()
        if table:
            unseen = marker.shorten(table, spot.row if spot and spot.table == label else None)
            state = "read" if decision.won else "discarded" if decision.passed_over else decision.kind
            said = f"{label} · {entry['class']}" if decision.won else label
            marker.table(table, {"table": label, "state": state, "class": entry["class"] or "", "number": said})
        for choice in _shown(decision) if not decision.read_with else ():
            self._mark_fields(marker, decision, choice, unseen)
        titles = [title for title in entry.get("titles", ()) if title["text"] and title["kind"] != "page"]
        nearest = next((title for title in titles if title["kind"] in ("caption", "heading")), None)
        in_columns = {column["attribute"] for column in entry["columns"]}
        for title in titles[:SHOWN_ROWS]:
            given = [name for name in title["gives"] if name not in in_columns]
            if not given and (title is not nearest or decision.kind == "record"):
                continue
            mark = {"of": label, "title": "", "class": entry["class"], "tag": ", ".join(given) or title["kind"]}
            mark |= {"attribute": given[0]} if given else {}
            marker.title(title["text"], self._extent(decision), table, mark)

    def _mark_fields(self, marker: Marker, decision: Decision, choice: Choice, unseen: set[int]) -> None:
        grid, fit = _grid(choice), choice.winner if decision.won else None
        if grid.shape in ("cards", "record") and fit is None:
            return
        given = {column.place: option.slot.name for column, option in fit.chosen} if fit else {}
        names, untagged = field_names(grid), set(given)
        for number, record in _numbered(grid):
            if record.row in unseen:
                continue
            common = {"of": decision.label, "record": str(number)}
            common |= {"discarded": ""} if _is_discarded(choice, record) else {}
            for place, (name, cell) in enumerate(zip(names, record.cells, strict=False)):
                mark = common | {"field": name}
                if fit and place in given:
                    mark |= {"class": fit.profile.entity.name, "attribute": given[place]}
                    mark |= {"tag": given[place]} if place in untagged else {}
                if marker.cell(cell, mark):
                    untagged.discard(place)

    def _mark_spot(self, marker: Marker, spot: Spot) -> bool:
        mark, decision = {"spot": ""}, self._decisions.get(spot.table)
        reader = self._decisions[decision.read_with or decision.label] if decision else None
        grids = [grid for grid in map(_grid, _shown(reader) if reader else ()) if grid.shape in ("cards", "record")]
        records = [one for grid in grids for one in grid.records if spot.record in (None, one.row)]
        # Such a record may lie in several tables, or in none.
        cells = [
            one
            for record in records
            for one in record.cells
            if (one.row, one.column) == (spot.row, spot.column) and one.table in ("", spot.table)
        ]
        if spot.raw and any(marker.cell(cell, mark) for cell in cells if cell.text == spot.raw):
            return True
        whole = marker.cell_at(spot.table, spot.row, spot.column if spot.raw else spot.column or 0)
        if whole is not None and _holds(whole, spot.raw):
            return marker.cell(whole, mark)
        if reader and spot.raw and spot.column is None:
            extent = records[0].extent if records and records[0].extent else self._extent(reader)
            if marker.title(spot.raw, extent, reader.table, mark):
                return True
        return bool(spot.raw) and any(marker.cell(cell, mark) for cell in cells if _holds(cell, spot.raw))

    def _extent(self, decision: Decision) -> range:
        if decision.table:
            return self._found.page.extent(decision.table)
        records = [record for choice in decision.choices for record in choice.grid.records]
        return range(records[0].extent.start, records[-1].extent.stop) if records else range(0)


def _unmatched(page: Page) -> Iterator[Decision]:
    """Each table in its likeliest reading."""
    for table in page.tables:
        choices = [Choice(grid) for reading in page.readings(table)[:1] for grid in reading.grids]
        yield Decision(table.label, page.kind(table), choices, table=table)


def _shown(decision: Decision) -> Sequence[Choice]:
    """Those that `explain` shows."""
    return decision.won or [choice for choice in decision.choices if choice.grid.records]


def _grid(choice: Choice) -> Grid:
    return choice.fits[0].grid if choice.fits else choice.grid


def _numbered(grid: Grid) -> Iterator[tuple[int, Record]]:
    for place, record in enumerate(grid.records):
        yield record.row if grid.shape in ("rows", "cross") and record.row is not None else place, record


def _is_discarded(choice: Choice, record: Record) -> bool:
    if not isinstance(choice, Ruled):
        return False
    return choice.rule.action == "discard" or any(one.action == "discard" for one in choice.record_rules(record))


def _holds(cell: Cell, raw: str) -> bool:
    """`raw` may be a part of the cell, its link's target, or the cell with a sign or unit from the next."""
    text, raw = " ".join(cell.text.split()), " ".join(raw.split())
    joined = bool(text) and text in raw and not any(map(str.isdigit, raw.replace(text, "", 1)))
    # 7 is not in 17 or in 7.50.
    before, after = r"(?<!\d)(?<!\d[.,])" * raw[:1].isdigit(), r"(?![.,]?\d)" * raw[-1:].isdigit()
    within = re.search(before + re.escape(raw) + after, text) is not None
    return within or joined or any(raw in link.target for link in cell.links)
