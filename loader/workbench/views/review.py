"""The Review view: one queue of all that wants a look, over the open pages and the database."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import loader
from loader import tools
from loader.workbench.bench import Bench
from loader.workbench.jobs import Job
from loader.workbench.steps import as_json
from loader.workbench.views.texts import spot_of, text_of

_KINDS = {"column": "column", "label": "column", "guess": "guess", "near miss": "near miss", "table": "near miss"}
_SUGGESTED = ("near miss", "taken by its cells", "near spelling", "like a term")  # warnings that are suggestions too
_EXAMPLES, _MOST_ITEMS, _MOST_ROWS = 3, 500, 100_000


@dataclass
class Item:
    kind: str
    title: str
    detail: str
    count: int = 1
    unit: str = "page"  # of the count
    samples: list[str] = field(default_factory=list)
    places: list[dict[str, Any]] = field(default_factory=list)  # each a link into the Page view
    fixes: list[dict[str, Any]] = field(default_factory=list)  # each a button


def review(bench: Bench) -> dict[str, Any]:
    model = bench.changes.model()
    return bench.jobs.start(lambda job: _Review(bench, model, job).queue()).as_json()


class _Review:
    def __init__(self, bench: Bench, model: loader.Model, job: Job) -> None:
        self._bench, self._model, self._job, self._project = bench, model, job, bench.project
        self._db = bench.project.database()
        self._items: dict[object, Item] = {}
        # Results name a page as it was typed, and the views know it by the name that it is stored under.
        self._names = {one.origin.shown: one.origin.name for one in bench.pages.entries()}
        self._read: set[str] = set()

    def queue(self) -> dict[str, Any]:
        stored: list[str] = []
        self._of_database(lambda: stored.extend(self._db.sources()))
        pages = self._bench.pages.readable(stored)
        self._suggestions(pages.values())
        self._findings(pages.values())
        if stored:
            for part in (self._stored_rejects, self._conflicts, self._duplicates, lambda: self._drift(pages.values())):
                self._of_database(part)
        items = sorted(self._items.values(), key=lambda one: -one.count)
        return {
            "items": list(map(asdict, items[:_MOST_ITEMS])),
            "total": len(items),
            "read": len(self._read),
            "unread": len(set(stored) - self._read),
        }

    def _of_database(self, part: Callable[[], None]) -> None:
        try:
            part()
        except loader.DatabaseError as error:
            self._items.setdefault(
                "database", Item("warning", "The database was not fully reviewed", str(error), 1, "")
            )

    def _suggestions(self, pages: Iterable[loader.Source | loader.Html]) -> None:
        sources = self._job.through("Looking for unmatched columns", pages)
        for one in tools.suggest(sources, self._model, options=self._project.options, failed=lambda _: None):
            title = one.text or (f"Column {one.field}, with no header" if one.field else f"Table {one.table}")
            place = self._place(one.source or "", table=one.table, field=one.field)
            detail = f"In {one.entity}, {one.reason}" if one.entity and one.field else one.reason
            unit = "page" if one.kind == "label" else "table"
            item = Item(_KINDS[one.kind], title, detail, one.count, unit, list(one.samples), [place])
            item.fixes = [_fix(text, fix, place["page"], one.text) for text, fix in _fixes(one)]
            self._items[len(self._items)] = item

    def _findings(self, pages: Iterable[loader.Source | loader.Html]) -> None:
        sources = self._job.through("Looking for rejects", pages)

        def failed(error: loader.SourceError) -> None:
            self._count(Item("warning", "The page cannot be read", error.message), self._place(error.file or ""))

        for page in tools.read_pages(sources, self._model, options=self._project.options, failed=failed):
            self._read.add(self._name(page.source))
            for one in page.rejects:
                self._reject(page.source, one.code, one.attribute, one.reason, one.raw, one.table, one.row, one.column)
            for notice in (one for one in page.notices if one.code not in _SUGGESTED):
                item = Item("warning", notice.code.capitalize(), notice.message, unit="time")
                self._count(item, self._place(page.source, table=notice.table))

    def _stored_rejects(self) -> None:
        """Of the pages that were not read just now."""
        sql = "SELECT source, code, attribute, reason, raw, page_table, page_row, page_column FROM ontoload_rejects"
        for row in self._db.select(sql, limit=_MOST_ROWS).rows:
            if row[0] not in self._read:
                self._reject(*row)

    def _reject(self, source: str, code: str, attribute: str | None, reason: str, raw: str, *where: Any) -> None:
        table, row, column = where
        item = Item(
            "reject", f"{attribute}: {code}" if attribute and attribute not in code else code, reason, unit="reject"
        )
        spot = {"table": table, "row": row, "column": column}
        self._count(item, self._place(source, table=table, spot=spot, text=text_of(raw)[:80]))

    def _conflicts(self) -> None:
        sql = (
            "SELECT table_name, column_name, count(*), min(row_id) FROM ontoload_conflicts GROUP BY 1, 2 ORDER BY 1, 2"
        )
        for table, column, count, row_id in self._db.select(sql).rows:
            detail = (
                f"Records disagree, as on row {row_id}. Discard the wrong record, or load the better page with a higher"
                " priority. If they are different things, the class needs a longer key."
            )
            item = self._items["conflict", table, column] = Item("conflict", f"{table}.{column}", detail, count, "row")
            for one in {one.value: one for one in self._db.origins(table, row_id, column)}.values():
                item.places.append(
                    self._place(one.source, table=one.table, spot=spot_of(one), text=text_of(one.raw)[:80])
                )

    def _duplicates(self) -> None:
        changes = self._bench.changes
        # A pair stays in the database until the next load.
        said = (one for step in (*changes.saved, *changes.steps) for one in step.corrections)
        settled = {_pair(one) for one in said if isinstance(one, tools.SameObject)}
        for one in self._db.duplicates(self._model):
            same = one.correction
            assert isinstance(same, tools.SameObject)
            if _pair(same) not in settled:
                item = Item("duplicate", " ≈ ".join(one.samples), f"{one.entity}: {one.reason}", unit="pair")
                ways = (same, replace(same, key=same.same_as, same_as=same.key))
                item.fixes = [_fix(f"Keep as “{', '.join(way.same_as)}”", way) for way in ways]
                self._items[len(self._items)] = item

    def _drift(self, pages: Iterable[loader.Source | loader.Html]) -> None:
        """What a load would warn of, and what the workbench's own last load did."""
        project, found = self._project, dict(self._bench.loaded)

        def report(one: loader.Report) -> None:
            if one.outcome == "loaded":
                found[one.source] = one

        policy = loader.Policy(dry_run=True, allow_withdrawal=True)
        sources = self._job.through("Comparing with the last load", pages)
        project.load(sources, self._model, policy, report)
        columns = [one for one in self._items.values() if one.kind in ("column", "guess")]
        for source, loaded in found.items():
            # An unmatched column of the same page is likely the one that was renamed.
            heirs = [
                one.places[0] | {"text": one.title} for one in columns if one.places[0]["page"] == self._name(source)
            ]
            for notice in (one for one in loaded.notices if one.code == "drift"):
                attribute = notice.attribute
                item = Item("drift", f"The column of {attribute} is gone", notice.message)
                for heir in heirs[:_EXAMPLES]:
                    fix = tools.FieldIs(heir["table"], heir["field"], attribute)
                    item.fixes.append(_fix(f"“{heir['text']}” is {attribute}", fix, heir["page"], heir["text"]))
                self._count(item, *(heirs or [self._place(source)]))

    def _count(self, item: Item, *places: dict[str, Any]) -> None:
        known = self._items.setdefault((item.kind, item.title), item)
        known.count += known is not item
        known.places = [*known.places, *(one for one in places if one not in known.places)][:_EXAMPLES]

    def _name(self, shown: str) -> str:
        if shown in self._names:
            return self._names[shown]
        archive = next((one for one in self._names if shown.startswith(f"{one}!")), None) if "!" in shown else None
        return self._names[archive] + shown.removeprefix(archive) if archive else shown

    def _place(self, source: str, **where: Any) -> dict[str, Any]:
        return {"page": self._name(source), "shown": self._project.shown(source), **where}


def _pair(same: tools.SameObject) -> object:
    return same.name, frozenset((tuple(same.key), tuple(same.same_as)))


def _fix(text: str, correction: tools.Correction, page: str = "", header: str = "") -> dict[str, Any]:
    return {"text": text, "changes": [as_json(correction)], "page": page, "header": header}


def _fixes(one: tools.Suggestion) -> Iterator[tuple[str, tools.Correction]]:
    if isinstance(one.correction, tools.ClassIs):
        yield f"It is {one.correction.name}", one.correction
    elif one.table and one.field:
        prefix = f"{one.entity}." if one.kind == "label" else ""
        yield from ((f"It is {name}", tools.FieldIs(one.table, one.field, prefix + name)) for name, _ in one.likely)
        if one.kind != "label":
            yield "Leave it out", tools.FieldIs(one.table, one.field, None)
