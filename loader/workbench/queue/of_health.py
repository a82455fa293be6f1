"""The sources that are not well: those that the database has as failed or degraded, and those that a load would."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

import loader
from loader.workbench.project import Project
from loader.workbench.queue.items import Finding, Json
from loader.workbench.queue.of_pages import ReadPage, place

_LOSSES = ("drift", "wrapper broken", "lost column")  # the codes of warnings
_OF_A_WRAPPER = re.compile(r"\b[Ii]ts wrapper no longer|^wrapper ").search
_FIGURES = re.compile(r"\d{4,}|(?<=its )\d+|(?<=lose )\d+")  # of counts and times, which differ between loads


class Checkup:
    """`read` has the pages as they are now, and `rehearsed` what a load of them would report."""

    def __init__(
        self,
        project: Project,
        model: loader.Model,
        read: Mapping[str, ReadPage],
        rehearsed: Mapping[str, loader.Report],
    ) -> None:
        self._project, self._model, self._read, self._rehearsed = project, model, read, rehearsed

    def findings(self, sources: Iterable[loader.Health]) -> Iterator[Finding]:
        for health in sources:
            report = self._rehearsed.get(health.source)
            if health.state in ("failed", "degraded"):
                yield self._unwell(health, report)
            elif report and (troubles := _troubles(report)):
                yield self._finding("drift", health, troubles)

    def _unwell(self, health: loader.Health, report: loader.Report | None) -> Finding:
        warnings = [message for code, message in health.warnings if code in _LOSSES]
        stored = list(dict.fromkeys([health.reason or health.state, *warnings]))
        finding = self._finding(health.state, health, stored)
        page = self._read.get(health.source)
        # A load with no snapshot may be compared with nothing, so the page must be seen to give what was lost.
        is_whole = page and page.records and {name for _, name in page.given}.issuperset(self._lost(stored))
        if is_whole and report and not (report.failure or report.degraded):
            finding.about += ", mended"
            finding.detail = "the page reads well now, and the database has not had it yet"
            finding.fixes = [{"text": "Load it under Data", "action": "load"}]
        return finding

    def _finding(self, kind: str, health: loader.Health, troubles: Sequence[str]) -> Finding:
        lost, is_of_wrapper = self._lost(troubles), any(map(_OF_A_WRAPPER, troubles))
        if lost:
            title = f"No record has {', '.join(lost)} any more"
        elif is_of_wrapper:
            title = "The wrapper no longer fits"
        else:
            title = "The next load would fail" if kind == "drift" else "The last load failed"
        about = title if lost or is_of_wrapper else _FIGURES.sub("N", troubles[0].partition(". ")[0])
        finding = Finding(kind, about, title, troubles[0], health.source, health.records)
        finding.places.append(place(self._project, health.source))
        finding.fixes = [{"text": "Repair the wrapper", "action": "repair"}] if is_of_wrapper else []
        finding.fixes += self._heirs(health.source, lost)
        return finding

    def _heirs(self, source: str, lost: Sequence[str]) -> list[Json]:
        page = self._read.get(source)
        return [fix for name in lost for fix in page.heirs(name)] if page else []

    def _lost(self, troubles: Sequence[str]) -> list[str]:
        """The database keeps only the messages, which name each as "Hotel.price any more"."""
        members = ((entity.name, name) for entity in self._model.entities.values() for name in entity.members)
        told = " ".join(troubles)
        return list(dict.fromkeys(name for entity, name in members if f" {entity}.{name} any more" in told))


def _troubles(report: loader.Report) -> list[str]:
    losses = (notice.message for notice in report.notices if notice.code in _LOSSES)
    return list(dict.fromkeys(filter(None, (report.failure, report.degraded, *losses))))
