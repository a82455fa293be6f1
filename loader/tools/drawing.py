"""Mark what was understood of a page in a safe copy of it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from loader.lessons.records import numbered
from loader.lessons.rulebook import Ruled
from loader.match.decisions import Decision
from loader.match.ranking import Choice
from loader.page.marking import SHOWN_ROWS, Marker
from loader.page.page import Page
from loader.page.span import Span
from loader.regions.region import Region


@dataclass(frozen=True)
class Spot:
    """A place in a page, as provenance gives it. With `raw`, it is found only if that text is still there."""

    table: str
    _: KW_ONLY
    row: int | None = None
    column: int | None = None
    raw: str = ""
    record: int | None = None  # the `row` of the object, which tells one card from another


class Drawn(NamedTuple):
    html: str
    found: bool  # whether the spot that was asked for is marked


class Drawing:
    def __init__(self, page: Page, decisions: Mapping[str, Decision]) -> None:
        self._page, self._decisions = page, decisions
        self._marker = Marker(page, (one.table for one in decisions.values() if one.table))

    def draw(self, tables: Iterable[dict[str, Any]], spot: Spot | None, addresses: bool) -> Drawn:
        """`tables` is as in `explain`."""
        if addresses:
            self._marker.addresses()
        for entry in tables:
            self._mark(entry, spot)
        found = spot is not None and self._mark_spot(spot)
        return Drawn(self._marker.html(), found)

    def _mark(self, entry: dict[str, Any], spot: Spot | None) -> None:
        label, decision = entry["number"], self._decisions[entry["number"]]
        table, unseen = decision.table, set[int]()
        if table:
            unseen = self._marker.shorten(table, spot.row if spot and spot.table == label else None)
            state = "read" if decision.won else "discarded" if decision.passed_over else decision.kind
            said = f"{label} · {entry['class']}" if decision.won else label
            self._marker.table(table, {"table": label, "state": state, "class": entry["class"] or "", "number": said})
        for choice in shown_choices(decision) if not decision.read_with else ():
            self._mark_fields(decision, choice, unseen)
        titles = [title for title in entry.get("titles", ()) if title["text"] and title["kind"] != "page"]
        nearest = next((title for title in titles if title["kind"] in ("caption", "heading")), None)
        in_columns = {column["attribute"] for column in entry["columns"]}
        for title in titles[:SHOWN_ROWS]:
            given = [name for name in title["gives"] if name not in in_columns]
            # A wrapper's field may be the heading, which is then marked as that.
            is_a_value = entry.get("wrapper") and any(title["text"] in one["sample"] for one in entry["columns"])
            if not given and (title is not nearest or decision.kind == "record" or is_a_value):
                continue
            mark = {"of": label, "title": "", "class": entry["class"], "tag": ", ".join(given) or title["kind"]}
            mark |= {"attribute": given[0]} if given else {}
            self._marker.title(title["text"], self._extent(decision), table, mark)

    def _mark_fields(self, decision: Decision, choice: Choice, unseen: set[int]) -> None:
        region, match = region_of(choice), choice.winner if decision.won else None
        if region.shape in ("cards", "record") and match is None:
            # Such lists may overlap each other and what was read, so each has a mark of its own.
            for cell in (cell for record in region.records[:SHOWN_ROWS] for cell in record.cells if cell.text):
                self._marker.element(cell, {f"in-{decision.label}": ""})
            return
        given = {column.place: option.slot.name for column, option in match.chosen} if match else {}
        names, untagged = region.field_names(), set(given)
        for position, (number, record) in enumerate(numbered(region)):
            if record.row in unseen:
                continue
            common = {"of": decision.label, "record": str(number)}
            common |= {"discarded": ""} if is_discarded(choice, position) else {}
            for place, (name, cell) in enumerate(zip(names, record.cells, strict=False)):
                mark = common | {"field": name}
                if match and place in given:
                    mark |= {"class": match.profile.entity.name, "attribute": given[place]}
                    mark |= {"tag": given[place]} if place in untagged else {}
                if self._marker.cell(cell, mark):
                    untagged.discard(place)

    def _mark_spot(self, spot: Spot) -> bool:
        mark, decision = {"spot": ""}, self._decisions.get(spot.table)
        reader = self._decisions[decision.read_with or decision.label] if decision else None
        regions = [
            region
            for region in map(region_of, shown_choices(reader) if reader else ())
            if region.shape in ("cards", "record")
        ]
        records = [one for region in regions for one in region.records if spot.record in (None, one.row)]
        # Such a record may lie in several tables, or in none.
        cells = [
            one
            for record in records
            for one in record.cells
            if (one.row, one.column) == (spot.row, spot.column) and one.table in ("", spot.table)
        ]
        if spot.raw and any(self._marker.cell(cell, mark) for cell in cells if cell.text == spot.raw):
            return True
        whole = self._marker.cell_at(spot.table, spot.row, spot.column if spot.raw else spot.column or 0)
        if whole is not None and _holds(whole, spot.raw):
            return self._marker.cell(whole, mark)
        if reader and spot.raw and spot.column is None:
            extent = records[0].extent if records and records[0].extent else self._extent(reader)
            if self._marker.title(spot.raw, extent, reader.table, mark):
                return True
        return bool(spot.raw) and any(self._marker.cell(cell, mark) for cell in cells if _holds(cell, spot.raw))

    def _extent(self, decision: Decision) -> range:
        if decision.table:
            return self._page.extent(decision.table)
        records = [record for choice in decision.choices for record in choice.region.records]
        return range(records[0].extent.start, records[-1].extent.stop) if records else range(0)


def shown_choices(decision: Decision) -> Sequence[Choice]:
    """Those that `explain` shows."""
    return decision.won or [choice for choice in decision.choices if choice.region.records]


def region_of(choice: Choice) -> Region:
    return choice.matches[0].region if choice.matches else choice.region


def is_discarded(choice: Choice, position: int) -> bool:
    if not isinstance(choice, Ruled):
        return False
    return choice.rule.action == "discard" or any(one.action == "discard" for one in choice.said.get(position, ()))


def _holds(cell: Span, raw: str) -> bool:
    """`raw` may be a part of the cell, its link's target, or the cell with a sign or unit from the next."""
    text, raw = " ".join(cell.text.split()), " ".join(raw.split())
    joined = bool(text) and text in raw and not any(map(str.isdigit, raw.replace(text, "", 1)))
    # 7 is not in 17 or in 7.50.
    before, after = r"(?<!\d)(?<!\d[.,])" * raw[:1].isdigit(), r"(?![.,]?\d)" * raw[-1:].isdigit()
    within = re.search(before + re.escape(raw) + after, text) is not None
    return within or joined or any(raw in link.text for link in cell.links)
