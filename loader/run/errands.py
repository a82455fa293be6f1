"""Getting pages to the workers: as bytes, or on a cluster as their places in files that the workers open themselves."""

import logging
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from loader.errors import SourceError
from loader.options import Options
from loader.run.planning import Planned
from loader.run.visits import Arrival, Task, Visit
from loader.run.workers import Workers
from loader.sources import Cursor, Listing, SharedFile, Source, shared_file, survey

if TYPE_CHECKING:
    from loader.run.executors import Executor

Result = TypeVar("Result")

_log = logging.getLogger("loader")
_CHANGED = "it changed while it was being read; load it again"


class _Unseen:
    """A worker's answer when it does not find a page where it should be."""


class _Runner:
    """What a worker does."""

    def __init__(self, work: Callable[[Task], object]) -> None:
        self._work = work
        self._cursor: Cursor | None = None

    def __call__(self, errand: Task | SharedFile) -> Any:
        if isinstance(errand, SharedFile):
            return survey(errand)
        if errand.share is None:
            return self._work(errand)
        self._cursor = self._cursor or Cursor()
        task = filled(errand, self._cursor)
        return _Unseen() if task is None else self._work(task)


def filled(task: Task, cursor: Cursor) -> Task | None:
    """The task with its page's content. None if that is no longer, or not on this machine, where it was."""
    if task.share is None:
        return task
    content = cursor.read(task.share)
    return None if content is None else task._replace(html=replace(task.html, content=content), share=None)


def with_content(task: Task) -> Task:
    with Cursor() as cursor:
        if found := filled(task, cursor):
            return found
    raise SourceError(_CHANGED)


class Errands(Generic[Result]):
    def __init__(self, work: Callable[[Task], Result], executor: "Executor | None", options: Options) -> None:
        self._workers = Workers(_Runner(work), executor)
        self._max_bytes = options.fetch.max_bytes
        self._remote = self._sharing = executor is not None and executor.reads_files
        self._warned = False

    def surveyed(self, planned: Iterable[Planned]) -> Iterator[tuple[Planned, list[Listing] | None]]:
        """Each with its pages as a worker listed them, or with None if this process has to read it."""
        if not self._sharing:
            yield from ((one, None) for one in planned)
            return
        files = ((one, self._shared(one)) for one in planned)
        errands = (((one, file), file) for one, file in files)
        # An archive's listing may be long, so few are held at once.
        for (one, file), listed in self._workers.map(errands, lambda tag: tag[1].size if tag[1] else 0, ahead=1):
            if file and not listed:
                self._warn()
            yield one, listed if listed and isinstance(listed, list) else None

    def results(
        self, tasks: Iterable[tuple[Arrival, Task | None]]
    ) -> Iterator[tuple[Arrival, Result | SourceError | None]]:
        with Cursor() as ahead, Cursor() as behind:
            outgoing = ((tag, task and self._outgoing(task, ahead)) for tag, task in tasks)
            for (route, item), result in self._workers.map(outgoing, _size):
                if isinstance(result, _Unseen) and isinstance(item, Visit):
                    yield (route, item), self._again(item.task, behind)
                else:
                    yield (route, item), result

    def _shared(self, one: Planned) -> SharedFile | None:
        return shared_file(one, self._max_bytes) if self._sharing and isinstance(one, Source) else None

    def _outgoing(self, task: Task, cursor: Cursor) -> Task:
        if self._remote and task.options.fetch.headers:  # they may be credentials
            task = task._replace(options=replace(task.options, fetch=replace(task.options.fetch, headers={})))
        return task if self._sharing else filled(task, cursor) or task

    def _again(self, task: Task, cursor: Cursor) -> Any:
        if (whole := filled(task, cursor)) is None:
            return SourceError(_CHANGED)
        self._sharing = False  # only some workers see the files, and any may be given any page
        self._warn()
        return next(self._workers.map([(None, self._outgoing(whole, cursor))]))[1]

    def _warn(self) -> None:
        if not self._warned:
            self._warned = True
            _log.warning("a worker does not see a file as this machine does, so pages are sent from here")


def _size(arrival: Arrival) -> float:
    item = arrival[1]
    if not isinstance(item, Visit):
        return 0
    if item.document and item.document.network:
        return math.inf  # it goes at once: the next may be long in coming
    return item.task.share.size if item.task.share else len(item.task.html.content)
