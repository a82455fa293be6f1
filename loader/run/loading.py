"""A load: skip what is unchanged, read the rest, and store it in batches."""

import hashlib
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from loader.model import Model
from loader.objects import Extraction, Referrer
from loader.options import Html, Options
from loader.run.crawl import Done, Memory, Task, Visit, crawl, unchanged
from loader.run.summary import Report, Summary
from loader.sources import Failure, Source, Unchanged, identity
from loader.store import KnownSource, SourceLoad, Store
from loader.version import __version__

# A batch is one transaction: large enough to be quick, and small enough that little is redone after a crash.
_BATCH_OBJECTS = 20_000
_BATCH_SOURCES = 100
_BATCH_SECONDS = 2.0


@dataclass(frozen=True, kw_only=True)
class Policy:
    """How a load treats the database."""

    snapshot: str | None = None
    priority: int = 0
    force: bool = False
    strict: bool = False
    dry_run: bool = False
    allow_withdrawal: bool = False
    db_schema: str | None = None


def extract_task(model: Model, task: Task) -> Extraction:
    from loader.reading import extract_page

    return extract_page(task.html, model, task.options, referrer=task.referrer, links=task.options.follow is not None)


def run_load(
    planned: Iterable[Source | Html | Failure],
    model: Model,
    db: str,
    options: Options,
    policy: Policy,
    report: Callable[[Report], None],
) -> Summary:
    if isinstance(planned, list):
        # In name order, a run that is resumed picks the same winners as one that was not broken.
        planned = sorted(planned, key=lambda one: identity(one) if isinstance(one, Source) else one.name)
    with Store(db, model, db_schema=policy.db_schema, dry_run=policy.dry_run) as store:
        load = _Load(store, model, options, policy, report)
        for item in crawl(planned, partial(extract_task, model), options, load):
            load.take(item)
        load.flush()
        load.summary.conflicts = store.conflicts()
    load.summary.changes = store.changes
    return load.summary


class _Load(Memory):
    def __init__(
        self, store: Store, model: Model, options: Options, policy: Policy, report: Callable[[Report], None]
    ) -> None:
        self._store, self._model, self._options, self._policy, self._report = store, model, options, policy, report
        self._known = store.known()
        self._batch: list[tuple[str, SourceLoad]] = []
        self._objects, self._opened = 0, 0.0
        self.summary = Summary(dry_run=policy.dry_run)

    def validators(self, name: str, source: Source, referrer: Referrer | None) -> Mapping[str, str]:
        known = self._still_valid(name, self._options.for_source(source), source, referrer)
        return known.validators if known else {}

    def is_unchanged(self, visit: Visit) -> bool:
        known = self._still_valid(visit.name, visit.task.options, visit.source, visit.task.referrer)
        return known is not None and known.content_hash == visit.task.html.digest

    def take(self, item: Done[Extraction] | Failure | Unchanged) -> None:
        snapshot = self._policy.snapshot
        if isinstance(item, Done) and self._options.follow and self.is_unchanged(item.visit):
            self._store.skip(item.visit.name, snapshot, dict(unchanged(item.visit).validators))
            notices = tuple(notice for notice in item.result.notices if notice.code == "links not followed")
            self._tell(Report(item.visit.task.html.name, "unchanged", notices=notices))
        elif isinstance(item, Done):
            self._add(item.visit, item.result)
        elif isinstance(item, Unchanged):
            self._store.skip(item.name, snapshot, dict(item.validators))
            self._tell(Report(item.shown, "unchanged"))
        else:
            self._store.fail(item.name, snapshot, item.message)
            self._tell(Report(item.shown, "failed", item.message))
        full = self._objects >= _BATCH_OBJECTS or len(self._batch) >= _BATCH_SOURCES
        if self._batch and (full or time.monotonic() - self._opened > _BATCH_SECONDS):
            self.flush()

    def flush(self) -> None:
        batch, policy = self._batch, self._policy
        self._batch, self._objects = [], 0
        loads = [load for _, load in batch]
        outcomes = (
            self._store.write(loads, allow_withdrawal=policy.allow_withdrawal, strict=policy.strict) if batch else []
        )
        for (shown, load), outcome in zip(batch, outcomes, strict=True):
            notices = (*load.extraction.notices, *outcome.notices)
            self._tell(
                Report(shown, "failed" if outcome.failure else "loaded", outcome.failure, notices), load.extraction
            )

    def _add(self, visit: Visit, extraction: Extraction) -> None:
        html, options, referrer = visit.task
        validators = dict(visit.document.validators) if visit.document else {}
        settings, priority = self._settings_hash(options, referrer), self._priority(visit.source)
        if not self._batch:
            self._opened = time.monotonic()
        load = SourceLoad(visit.name, self._policy.snapshot, html.digest, settings, priority, extraction, validators)
        self._batch.append((html.name, load))
        self._objects += len(extraction.objects)

    def _tell(self, report: Report, extraction: Extraction | None = None) -> None:
        self.summary.count(report, extraction)
        self._report(report)

    def _still_valid(
        self, name: str, options: Options, source: Source | None, referrer: Referrer | None
    ) -> KnownSource | None:
        """A source's last load, if reading the same bytes again would give the same outcome."""
        known = self._known.get((name, self._policy.snapshot))
        if known is None or self._policy.force or (self._policy.strict and (known.rejects or known.contradictions)):
            return None
        same = known.settings_hash == self._settings_hash(options, referrer) and known.priority == self._priority(
            source
        )
        return known if same else None

    def _priority(self, source: Source | None) -> int:
        return self._policy.priority if source is None or source.priority is None else source.priority

    def _settings_hash(self, options: Options, referrer: Referrer | None) -> str:
        reading = (options.locale, options.encoding, options.parser, sorted(options.values.items()), referrer)
        return hashlib.sha256(ascii((__version__, self._model.fingerprint, reading)).encode()).hexdigest()
