"""Getting pages to the workers: as bytes, or as their places in files that the workers open themselves."""

import logging
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from loader.errors import SourceError
from loader.options import Options
from loader.run.chunks import TaskQueue
from loader.run.inputs import Planned
from loader.run.visits import Arrival, Memory, Route, Task, Visit
from loader.run.worker import heartbeat
from loader.sources import Cursor, Listing, SharedFile, Source, identity, plain_page, shared_file, survey

if TYPE_CHECKING:
    from loader.run.executors import Executor

Result = TypeVar("Result")

_log = logging.getLogger("loader")
_CHANGED = "it changed while it was being read; load it again"


class _Unseen:
    """A worker's answer when it does not find a page where it should be."""


class _Hashed(NamedTuple):
    """The result for a page that the worker was the first to read."""

    digest: str
    result: Any


class _Runner:
    """What a worker does."""

    def __init__(self, work: Callable[[Task], object]) -> None:
        self._work = work
        self._cursor: Cursor | None = None

    def __call__(self, job: Task | SharedFile) -> Any:
        if isinstance(job, SharedFile):
            return list(_with_heartbeats(survey(job, with_absent=True)))
        if job.share is None:
            return self._work(job)
        self._cursor = self._cursor or Cursor(heartbeat)
        if (task := filled(job, self._cursor)) is None:
            return _Unseen()
        return self._work(task) if job.share.digest else _Hashed(task.html.digest, self._work(task))


def _with_heartbeats(listings: Iterable[Listing]) -> Iterator[Listing]:
    for listing in listings:
        heartbeat()
        yield listing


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


class Dispatcher(Generic[Result]):
    def __init__(self, work: Callable[[Task], Result], executor: "Executor | None", options: Options) -> None:
        self._queue = TaskQueue(_Runner(work), executor)
        self._max_bytes = options.fetch.max_bytes
        self._remote = self._sharing = executor is not None and executor.is_remote
        self._pooled = executor is not None and not self._remote
        self._warned = False

    def listed(self, planned: Iterable[Planned], memory: Memory) -> Iterator[tuple[Planned, list[Listing] | None]]:
        """Each with its pages, which the workers will read; or with None if this process has to read it."""
        if not isinstance(planned, list):  # a caller's iterator may change or delete a file once it has moved on
            return ((one, None) for one in planned)
        if self._sharing:
            return self._surveyed(planned)
        return ((one, self._new_page(one, memory) if self._pooled else None) for one in planned)

    def _new_page(self, one: Planned, memory: Memory) -> list[Listing] | None:
        """A page that may be unchanged is hashed here, so that a reload needs no worker."""
        if isinstance(one, Source) and not memory.knows(Route(one), identity(one)):
            file = shared_file(one, self._max_bytes)
            if file and (page := plain_page(file)):
                return [page]
        return None

    def _surveyed(self, planned: Iterable[Planned]) -> Iterator[tuple[Planned, list[Listing] | None]]:
        files = ((one, self._shared(one)) for one in planned)
        surveys = (((one, file), file) for one, file in files)
        # An archive's listing may be long, so few are held at once.
        for (one, file), listed in self._queue.map(surveys, lambda tag: tag[1].size if tag[1] else 0, ahead=1):
            if file and not listed:
                self._warn()
            yield one, listed if listed and isinstance(listed, list) else None

    def results(
        self, tasks: Iterable[tuple[Arrival, Task | None]]
    ) -> Iterator[tuple[Arrival, Result | SourceError | None]]:
        with Cursor() as ahead, Cursor() as behind:
            outgoing = ((tag, task and self._outgoing(task, ahead)) for tag, task in tasks)
            for (route, item), result in self._queue.map(outgoing, _size):
                if isinstance(result, _Unseen) and isinstance(item, Visit):
                    result = self._again(item.task, behind)
                if isinstance(result, _Hashed) and isinstance(item, Visit) and item.task.share:
                    task = item.task._replace(share=item.task.share._replace(digest=result.digest))
                    item, result = replace(item, task=task), result.result
                yield (route, item), result

    def _shared(self, one: Planned) -> SharedFile | None:
        return shared_file(one, self._max_bytes) if self._sharing and isinstance(one, Source) else None

    def _outgoing(self, task: Task, cursor: Cursor) -> Task:
        fetch = task.options.fetch
        if self._remote and (fetch.headers or fetch.host_headers):  # they may be credentials
            task = task._replace(options=replace(task.options, fetch=replace(fetch, headers={}, host_headers={})))
        if self._remote and not self._sharing:
            return filled(task, cursor) or task
        return task

    def _again(self, task: Task, cursor: Cursor) -> Any:
        if (whole := filled(task, cursor)) is None:
            return SourceError(_CHANGED)
        self._sharing = False  # only some workers see the files, and any may be given any page
        self._warn()
        return _Hashed(whole.html.digest, next(self._queue.map([(None, self._outgoing(whole, cursor))]))[1])

    def _warn(self) -> None:
        if self._remote and not self._warned:
            self._warned = True
            _log.warning("a worker does not see a file as this machine does, so pages are sent from here")


def _size(arrival: Arrival) -> float:
    item = arrival[1]
    if not isinstance(item, Visit):
        return 0
    if item.document and item.document.network:
        return math.inf  # it goes at once: the next may be long in coming
    return item.task.share.size if item.task.share else len(item.task.html.content)
