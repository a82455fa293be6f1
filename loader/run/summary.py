"""The counts of a load."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from loader.objects import Extraction, Notice, Tally
from loader.run.gaps import EmptyAttributes

if TYPE_CHECKING:
    from loader.store import Changes

_KEPT = 3  # of the sources that gave nothing


class Report(NamedTuple):
    """What became of one source. `withdrawn` comes last, for an archive or a list that has lost some of its pages."""

    source: str
    outcome: Literal["loaded", "unchanged", "failed", "withdrawn"]
    failure: str | None = None
    notices: tuple[Notice, ...] = ()
    degraded: str | None = None  # of one that was loaded: what has drifted
    loss: str = ""  # of one whose withdrawal was refused: a digest of the records or pages that it would lose


@dataclass
class Summary:
    sources: Counter[str] = field(default_factory=Counter)  # by outcome
    tally: Tally = field(default_factory=Tally)  # of the sources that were loaded
    objects: Counter[str] = field(default_factory=Counter)  # records, by class
    changes: Mapping[str, "Changes"] = field(default_factory=dict)  # rows, by table
    conflicts: int = 0  # in the model's tables, from any run
    warnings: Counter[str] = field(default_factory=Counter)  # by code
    failures: list[Report] = field(default_factory=list)
    degraded: list[Report] = field(default_factory=list)
    nearest: list[tuple[float, str]] = field(default_factory=list)  # of the sources that gave nothing
    empty: int = 0  # loaded sources with no object
    first_empty: list[str] = field(default_factory=list)
    empty_attributes: EmptyAttributes = field(default_factory=EmptyAttributes)
    dry_run: bool = False

    def count(
        self, report: Report, extraction: Extraction | None = None, objects: Mapping[str, int] | None = None
    ) -> None:
        """`objects` counts those that the extraction no longer holds."""
        if report.outcome != "withdrawn":
            self.sources[report.outcome] += 1
        self.warnings.update(notice.code for notice in report.notices)
        if report.degraded:
            self.degraded.append(report)
        if report.failure:
            self.failures.append(report)
        elif extraction:
            self.tally.add(extraction.tally)
            self.empty_attributes.add(report.source, extraction.gaps)
            self.objects.update(objects or [found.entity for found in extraction.objects])
            if not (objects or extraction.objects):
                self.empty += 1
                self.first_empty = [*self.first_empty, report.source][:_KEPT]
            if extraction.nearest:
                support, why = extraction.nearest
                nearest = [*self.nearest, (support, f"{report.source}, {why}")]
                self.nearest = sorted(nearest, key=lambda pair: -pair[0])[:_KEPT]

    def as_dict(self) -> dict[str, Any]:
        tally, sources = self.tally, self.sources
        return {
            "sources": {"seen": sources.total(), **{name: sources[name] for name in ("loaded", "unchanged", "failed")}},
            "tables": {
                "seen": tally.tables_seen,
                "loaded": tally.tables_loaded,
                "skipped": tally.tables_skipped.total(),
            },
            "rows": {
                "seen": tally.rows_seen,
                "loaded": tally.rows_loaded,
                "skipped": tally.rows_skipped.total(),
                "rejected": tally.rows_rejected.total(),
            },
            "cells": {"rejected": tally.cells_rejected.total()},
            "reasons": {
                name: dict(sorted(getattr(tally, name).items(), key=lambda pair: (-pair[1], pair[0])))
                for name in ("tables_skipped", "rows_skipped", "rows_rejected", "cells_rejected")
            },
            "objects": dict(sorted(self.objects.items())),
            "changes": {table: changes._asdict() for table, changes in sorted(self.changes.items())},
            "conflicts": self.conflicts,
            "warnings": dict(sorted(self.warnings.items())),
            "failures": [{"source": report.source, "reason": report.failure} for report in self.failures],
            "degraded": [{"source": report.source, "reason": report.degraded} for report in self.degraded],
            "empty": {"sources": self.empty, "first": self.first_empty},
            "empty_attributes": self.empty_attributes.as_list(),
            "nearest": [] if self.objects else [why for _, why in self.nearest],
            "dry_run": self.dry_run,
        }
