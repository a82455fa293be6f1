"""A load: skip what is unchanged, read the rest, and store it in batches."""

import time
from collections.abc import Callable, Collection, Iterable
from contextlib import closing
from functools import partial
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple, NoReturn

from loader.collector import collector_paused
from loader.errors import DatabaseError, SourceError
from loader.model import Model
from loader.objects import DRIFT, Extraction, Notice
from loader.options import Options, Policy
from loader.run import frontier
from loader.run.crawl import Crawl, Done, crawl_on
from loader.run.dispatch import with_content
from loader.run.groups import Group, group_of
from loader.run.inputs import Planned
from loader.run.jobs import executor_for
from loader.run.memory import StoredMemory
from loader.run.moves import Moves
from loader.run.origins import Origins
from loader.run.summary import Report, Summary
from loader.run.visits import DeadEnd, Route, Task, Visit, extract_task, read_task
from loader.sources import Failure, Source, Unchanged, canonical_name, identity
from loader.store import MOVED, Packed, Packer, Ruling, Siblings, SourceLoad, Store
from loader.taught import TaughtModel

# A batch is one transaction: large enough to be quick, and small enough that little is redone after a crash.
_BATCH_OBJECTS = 5000
_BATCH_SOURCES = 100
_BATCH_SECONDS = 2.0

_SUPERSEDED = Notice("superseded", "another load has stored a later reading of it, which stands")


Reading = tuple[Extraction, Packed]


@collector_paused()
def _pack_task(model: Model, packer: Packer, snapshot: str | None, task: Task) -> Reading:
    extraction = read_task(model, task)
    packed = packer(task.name, snapshot, extraction)
    extraction.objects = []
    return extraction, packed


def _reread(model: Model, task: Task) -> Extraction:
    return extract_task(model, with_content(task))


def _cannot_reread() -> NoReturn:
    raise SourceError("another process changed the tables during this load; load it again")


class _Page(NamedTuple):
    route: Route
    shown: str
    group: Group | None
    load: SourceLoad


def run_load(
    planned: Iterable[Planned],
    model: Model,
    db: str,
    db_schema: str | None,
    options: Options,
    policy: Policy,
    report: Callable[[Report], None],
) -> Summary:
    if isinstance(planned, list):
        # In name order, ids and first spellings do not depend on the order in which sources were named.
        planned = sorted(planned, key=lambda one: identity(one) if isinstance(one, Source) else one.name)
    with (
        executor_for(planned, options) as executor,
        Store(db, model, db_schema=db_schema, dry_run=policy.dry_run, canonical_name=canonical_name) as store,
    ):
        load = _Load(store, model, options, policy, report)
        work: Callable[[Task], Extraction | Reading] = partial(_pack_task, model, store.packer, policy.snapshot)
        if options.follow:  # the frontier looks at the objects
            work = partial(extract_task, model)
        load.take_all(crawl_on(executor, planned, work, options, model, load.memory))
        if again := load.overtaken():
            load.take_all(crawl_on(executor, again, work, options, model, load.memory))
        load.settle_groups()
        load.settle_origins()
        load.credit_stored()
        load.summary.conflicts = store.conflicts()
    load.summary.changes = store.changes
    return load.summary


class _Load:
    def __init__(
        self, store: Store, model: Model, options: Options, policy: Policy, report: Callable[[Report], None]
    ) -> None:
        self._store, self._model, self._options, self._policy, self._report = store, model, options, policy, report
        self.memory = StoredMemory(store, model, options, policy)
        self._origins, self._moves = Origins(following=options.follow is not None), Moves(store.loaded)
        self._failing = store.failing()  # before this run
        self._changed_origins: set[str] = set()
        self._is_second_pass = False
        self._untold = tuple(store.notices)  # they go with the first source's
        wrappers = model.rules.wrappers if isinstance(model, TaughtModel) else ()
        self._wrappers = {wrapper.name: wrapper.fields for wrapper in wrappers}
        self._batch: list[_Page] = []
        self._groups: dict[Group, Siblings] = {}
        self._waiting: dict[str, _Page] = {}
        self._objects, self._opened = 0, 0.0
        self.summary = Summary(dry_run=policy.dry_run)

    def take_all(self, pages: Crawl[Extraction | Reading]) -> None:
        try:
            with closing(pages):
                for route, item in pages:
                    self._take(route, item)
        except BaseException as error:
            # After Ctrl-C, or a fault in the caller's iterator, the pages already read are still good.
            if not isinstance(error, DatabaseError):
                self.flush()
            raise
        self.flush()

    def overtaken(self) -> list[Source]:
        """Those that looked unchanged, while a slower load stored an older reading of them. They are read again."""
        again = [source for name in self._store.overtaken() if (source := self._origins.source_of(name))]
        if again:
            self.memory = StoredMemory(self._store, self._model, self._options, self._policy)
            self.summary.sources["unchanged"] -= len(again)
            self._is_second_pass = True
        return list(dict.fromkeys(again))

    def _take(self, route: Route, item: Done[Extraction | Reading] | Failure | Unchanged | DeadEnd) -> None:
        if isinstance(item, DeadEnd):
            self._origins.note_dead_end(route, f"{item.shown} only repeats an earlier page")
        elif isinstance(item, Failure):
            origin = self._origins.reach(route, item.name)
            self._origins.fall_short(route)
            self._store.fail(item.name, self._policy.snapshot, item.message, origin, route.read_at)
            self._tell(Report(item.shown, "failed", item.message))
        elif isinstance(item, Unchanged):
            self._skip(route, item, ())
        else:
            extraction, packed = item.result if isinstance(item.result, tuple) else (item.result, None)
            following = tuple(notice for notice in extraction.notices if notice.code in frontier.NOTICES)
            if self.memory.is_unchanged(route, item.visit):  # a list that was read only for its links
                self._skip(route, item.visit, following)
            else:
                self._add(route, item.visit, extraction, packed)
            # A page that has had records answers to the guards instead.
            is_next_page, name = route.depth and not route.referrer, item.visit.name
            if is_next_page and not extraction.objects and not self.memory.has_objects(name):
                self._origins.note_dead_end(route, f"{item.visit.shown} has no record", name)
        self._flush_if_due()

    def _flush_if_due(self) -> None:
        full = self._objects >= _BATCH_OBJECTS or len(self._batch) >= _BATCH_SOURCES
        if full or time.monotonic() - self._opened > _BATCH_SECONDS:
            self.flush()

    def flush(self) -> None:
        batch, policy = self._batch, self._policy
        if not batch:
            return
        self._batch, self._objects = [], 0
        outcomes = []
        for allowed, part in groupby(batch, key=lambda page: policy.allows_withdrawal(page.shown)):
            loads = [page.load for page in part]
            outcomes += self._store.write(loads, allow_withdrawal=allowed, strict=policy.strict)
        for page, outcome in zip(batch, outcomes, strict=True):
            route, shown, group, load = page
            if group and load.ruling is None and not outcome.failure:
                self._siblings(group).add(load.name, outcome.comparison)
            if outcome.waits:
                load.extraction.notices += [notice for notice in outcome.notices if notice.code == MOVED]
                load.reread = load.reread and _cannot_reread  # so that its content need not be held
                self._waiting[load.name] = page
                continue
            if outcome.failure or outcome.superseded:
                self._origins.fall_short(route)
            if outcome.superseded:
                self._tell(Report(shown, "unchanged", notices=(_SUPERSEDED,)))
            else:
                notices = (*load.extraction.notices, *outcome.notices)
                failure, loss = outcome.failure, _digest(outcome.lacking)
                report = Report(shown, "failed" if failure else "loaded", failure, notices, outcome.degraded, loss)
                self._tell(report, load)

    def settle_groups(self) -> None:
        """Store the pages that have waited for those beside them."""
        rulings: dict[str, Ruling] = {}
        for group, siblings in self._groups.items():
            if siblings.waiting:
                is_whole = group.name not in self._origins.partial
                rulings |= self._store.rulings(siblings, self._policy.snapshot, is_whole=is_whole)
        for name, page in self._waiting.items():
            page.load.ruling = rulings[name]
            self._queue(page)
            self._flush_if_due()
        self.flush()

    def _siblings(self, group: Group) -> Siblings:
        if group not in self._groups:
            self._groups[group] = Siblings(is_list=group.kind == "list")
        return self._groups[group]

    def _group(self, route: Route, name: str, origin: str | None) -> Group | None:
        return group_of(route, name, origin, following=self._options.follow is not None)

    def settle_origins(self) -> None:
        """Judge each archive and followed list as a whole, now that all its pages are in."""
        store, origins = self._store, self._origins
        snapshot = self._policy.snapshot

        def is_allowed(origin: str) -> bool:
            return self._policy.allows_withdrawal(origins.shown(origin))

        for origin, gone, kept in origins.vanished(store.pages_by_origin(snapshot)):
            lost = f"it no longer leads to {gone[0]}" + (f" and {len(gone) - 1} more" if gone[1:] else "")
            doubt = None if is_allowed(origin) else self._why_cut_short(origin, gone)
            if refusal := doubt or store.withdraw(gone, kept, snapshot, allow_withdrawal=is_allowed(origin)):
                self._fail_origin(origin, f"{lost}: {refusal}", _digest(gone))
            else:
                notice = Notice("vanished", f"{lost}, so what was only there is withdrawn")
                self._tell(Report(origins.shown(origin), "withdrawn", notices=(notice,)))
        for origin in sorted(origins.whole & (self._changed_origins | self._failing)):
            if snapshot and not is_allowed(origin) and (refusal := store.shortfall(origin, snapshot)):
                self._fail_origin(origin, f"with all its pages, {refusal}")
        if self._failing:
            store.drop_failures(origins.has_led_on)

    def _why_cut_short(self, origin: str, gone: Iterable[str]) -> str | None:
        """A list that stops at a dead end may have its stored pages behind that, unless it has as many new ones."""
        if (dead_end := self._origins.dead_ends.get(origin)) is None:
            return None
        new = sum(self.memory.stored(name) is None for name in self._origins.next_pages[origin])
        if sum(self._was_list(self._origins.source_of(origin), name) for name in gone) <= new:
            return None
        return (
            f"{dead_end}, so the list may be cut short, and nothing was withdrawn."
            " Use --allow-withdrawal if it really ends there."
        )

    def _was_list(self, source: Source | None, name: str) -> bool:
        """Whether a stored page was more of a list. One of details has one record, and was read for that record."""
        known = self.memory.stored(name)
        if known is None:  # it was never loaded, or only under an earlier schema
            return name not in self._failing
        if known.objects == 1:
            return known.settings_hash == self.memory.settings_hash(Route(source))
        return known.objects > 1

    def _fail_origin(self, origin: str, reason: str, loss: str = "") -> None:
        self._origins.refuse(origin)
        self._store.fail(origin, self._policy.snapshot, reason)
        self._tell(Report(self._origins.shown(origin), "failed", reason, loss=loss))

    def credit_stored(self) -> None:
        """Pages that were skipped, or failed and kept their rows, may give what those that were read do not."""
        empty, sources = self.summary.empty_attributes, self.summary.sources
        if (sources["unchanged"] or sources["failed"]) and (names := empty.names()):
            empty.mark_filled(self._store.with_values(names))

    def _skip(self, route: Route, page: Visit | Unchanged, notices: tuple[Notice, ...]) -> None:
        self.memory.resumed_run(page.name)
        origin, known = self._origins.reach(route, page.name), self.memory.stored(page.name)
        digest, degraded = (known.content_hash, known.degraded) if known else (None, None)
        if degraded:  # an archive says that it is as it was
            notices += (Notice(DRIFT, degraded),)
        if not self._is_second_pass:
            if group := self._group(route, page.name, origin):
                self._siblings(group).add(page.name)
            self._store.skip(page.name, self._policy.snapshot, page.validators, origin, digest, route.read_at)
            self._tell(Report(page.shown, "unchanged", notices=notices, degraded=degraded))

    def _add(self, route: Route, visit: Visit, extraction: Extraction, packed: Packed | None) -> None:
        memory, digest, origin = self.memory, visit.digest, self._origins.reach(route, visit.name)
        self._changed_origins.add(origin or visit.name)
        group = self._group(route, visit.name, origin)
        load = SourceLoad(
            visit.name,
            self._policy.snapshot,
            digest,
            memory.settings_hash(route),
            memory.priority(route),
            extraction,
            dict(visit.validators),
            origin,
            memory.resumed_run(visit.name, digest),
            packed,
            partial(_reread, self._model, visit.task) if packed else None,
            tuple(visit.task.options.values),
            self._wrappers,
            read_at=route.read_at,
            former=self._moves.former(visit.name, origin, digest, visit.shown) if route.source else None,
            is_back=memory.is_back(visit.name),
            ruling=None if group else Ruling(),
        )
        self._queue(_Page(route, visit.shown, group, load))

    def _queue(self, page: _Page) -> None:
        if not self._batch:
            self._opened = time.monotonic()
        self._batch.append(page)
        self._objects += page.load.packed.size if page.load.packed else len(page.load.extraction.objects)

    def _tell(self, report: Report, load: SourceLoad | None = None) -> None:
        report, self._untold = report._replace(notices=(*self._untold, *report.notices)), ()
        self.summary.count(
            report, load.extraction if load else None, load.packed.objects if load and load.packed else None
        )
        self._report(report)


def _digest(lost: Collection[object]) -> str:
    return sha256(repr(sorted(map(repr, lost))).encode()).hexdigest()[:16] if lost else ""
