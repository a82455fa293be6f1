"""The Review view: one queue of all that wants a look, over the open pages and the database."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import loader
from loader import tools
from loader.workbench.bench import Bench
from loader.workbench.jobs import Job
from loader.workbench.queue import of_database
from loader.workbench.queue.dismissals import Dismissals
from loader.workbench.queue.items import Finding, Sites, queue_of
from loader.workbench.queue.of_health import Checkup
from loader.workbench.queue.of_pages import ReadPage, lacks, place

_MOST_ITEMS = 500

Readable = Mapping[str, loader.Source | loader.Html]


def review(bench: Bench) -> dict[str, Any]:
    model = bench.changes.model()
    return bench.jobs.start(lambda job: _Review(bench, model, job).queue()).as_json()


def dismiss(bench: Bench, items: list[Any], dismissed: bool) -> dict[str, Any]:
    """It is written at once, since it changes nothing of how pages are read."""
    Dismissals.change(bench.project.folder, items, dismissed)
    return {}


class _Review:
    def __init__(self, bench: Bench, model: loader.Model, job: Job) -> None:
        self._bench, self._model, self._job, self._project = bench, model, job, bench.project
        self._findings: list[Finding] = []
        self._sites = Sites(bench.project)
        self._read: dict[str, ReadPage] = {}
        self._unreadable: dict[str, str] = {}  # why, by page
        self._health: dict[str, loader.Health] = {}
        # Errors name a page as it was typed, and the views know it by the name that it is stored under.
        self._names = {one.origin.shown: one.origin.name for one in bench.pages.entries()}

    def queue(self) -> dict[str, Any]:
        bench = self._bench
        self._of_database(self._read_health)
        pages = bench.pages.readable(self._health)
        self._read_pages(pages)
        rehearsed = self._rehearse(pages)
        unwell = list(Checkup(self._project, self._model, self._read, rehearsed).findings(self._health.values()))
        self._findings += (*unwell, *self._of_pages({one.page: one for one in unwell}))
        if self._health:
            self._of_database(lambda: self._findings.extend(of_database.stored_rejects(bench, self._read)))
            self._of_database(lambda: self._findings.extend(of_database.conflicts(bench)))
            self._of_database(lambda: self._findings.extend(of_database.duplicates(bench, self._model)))
        items = queue_of(self._findings, self._sites, Dismissals(self._project.folder))
        waiting, dismissed = ([one for one in items if one["dismissed"] == state] for state in (False, True))
        return {
            "items": [*waiting[:_MOST_ITEMS], *dismissed],
            "more": len(waiting[_MOST_ITEMS:]),
            "read": len(self._read),
            "unread": len(self._health.keys() - self._read.keys()),
        }

    def _of_database(self, part: Callable[[], object]) -> None:
        try:
            part()
        except loader.DatabaseError as error:
            self._findings.append(Finding("warning", error.message, "The database was not fully reviewed", str(error)))

    def _read_health(self) -> None:
        if self._project.database().tables():
            sources = loader.status(self._project.db, db_schema=self._project.db_schema)
            self._health = {one.source: one for one in sources}

    def _read_pages(self, pages: Readable) -> None:
        def failed(error: loader.SourceError) -> None:
            self._unreadable[self._stored_name(error.file or "")] = error.message

        sources = self._job.through("Reading the pages", pages.values())
        for page in tools.review_pages(sources, self._model, options=self._project.options, failed=failed):
            self._sites.add(page)
            self._read[page.name] = ReadPage(page, self._project)

    def _of_pages(self, unwell: Mapping[str, Finding]) -> Iterator[Finding]:
        sound: defaultdict[str, list[ReadPage]] = defaultdict(list)  # by site
        for name, page in self._read.items():
            yield from page.findings(unwell.get(name))
            if name not in unwell:
                sound[self._sites.of(name)].append(page)
        yield from lacks(list(sound.values()))
        for name, reason in self._unreadable.items():
            if name not in unwell:
                places = [place(self._project, name)]
                yield Finding("failed", reason, "The page cannot be read", reason, name, places=places)

    def _rehearse(self, pages: Readable) -> dict[str, loader.Report]:
        """A dry run of the loaded pages that are open or not well. The others may have been loaded otherwise."""
        reports: dict[str, loader.Report] = {}

        def report(one: loader.Report) -> None:
            reports[self._stored_name(one.source)] = one

        unwell = (name for name, one in self._health.items() if one.state in ("failed", "degraded"))
        wanted = {*unwell, *self._names.values(), *(one.name for one in self._bench.pages.entries())}
        chosen: Iterable[loader.Source | loader.Html] = [page for name, page in pages.items() if name in wanted]
        if self._health and chosen:
            chosen = self._job.through("Comparing with the last load", chosen)
            self._of_database(lambda: self._project.load(chosen, self._model, loader.Policy(dry_run=True), report))
        return reports

    def _stored_name(self, shown: str) -> str:
        if shown in self._names:
            return self._names[shown]
        archive = next((one for one in self._names if shown.startswith(f"{one}!")), None) if "!" in shown else None
        return self._names[archive] + shown.removeprefix(archive) if archive else shown
