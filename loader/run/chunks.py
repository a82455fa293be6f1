"""Tasks sent to an executor in chunks, or run here. Results come in the order of the tasks."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from loader.collector import collector_paused
from loader.errors import SourceError
from loader.run.worker import guarded

if TYPE_CHECKING:
    from loader.run.executors import Executor, Ticket

Tag = TypeVar("Tag")
Task = TypeVar("Task")
Result = TypeVar("Result")

# A chunk is long enough to make its overhead small, and short enough that the workers end together.
_CHUNK_SECONDS = 0.1
_CHUNK_BYTES = 4_000_000
_CHUNK_TASKS = 200
_TASK_BYTES = 5000  # what any task costs, as a size
_AHEAD = 4  # chunks in flight for each worker: enough to keep them busy while a batch is written


class TaskQueue(Generic[Task, Result]):
    """With no executor, `work` runs here and need not be picklable."""

    def __init__(self, work: Callable[[Task], Result], executor: "Executor | None") -> None:
        self._work, self._executor = work, executor
        self._adopted = False

    def map(
        self, tasks: Iterable[tuple[Tag, Task | None]], size: Callable[[Tag], float] = lambda _: 0, ahead: int = _AHEAD
    ) -> Iterator[tuple[Tag, Result | SourceError | None]]:
        """A tag with no task keeps its place in the order, and has no result. `size` gives a task's bytes."""
        if self._executor is None:
            yield from ((tag, None if task is None else guarded(self._work, task)) for tag, task in tasks)
            return
        faults: list[Exception] = []
        flying: deque[_Chunk[Tag]] = deque()
        chunk: _Chunk[Tag] = _Chunk()
        pace = _Pace()
        for tag, task in _until_fault(tasks, faults):
            if task is None and not chunk.tags and not flying:
                yield tag, None
                continue
            chunk.add(tag, task, size(tag))
            if chunk.size >= pace.chunk_size or len(chunk.tags) >= _CHUNK_TASKS:
                flying.append(self._sent(chunk, self._executor))
                chunk = _Chunk()
            while flying and (flying[0].is_done() or _is_full(flying, self._executor, ahead)):
                yield from flying.popleft().results(pace)
        flying.append(self._sent(chunk, self._executor))
        while flying:
            yield from flying.popleft().results(pace)
        if faults:
            raise faults[0]

    def _sent(self, chunk: "_Chunk[Tag]", executor: "Executor") -> "_Chunk[Tag]":
        if chunk.tasks:
            if not self._adopted:
                with collector_paused():
                    work = pickle.dumps(self._work, pickle.HIGHEST_PROTOCOL)
                executor.adopt(work)
                self._adopted = True
            chunk.ticket, chunk.tasks = executor.submit(chunk.tasks), []
        return chunk


class _Pace:
    """How fast the latest chunks were read. Until one is back, each holds one task."""

    def __init__(self) -> None:
        self._size = self._seconds = 0.0
        self.chunk_size = 1.0

    def note(self, size: float, seconds: float) -> None:
        self._size = self._size * 0.7 + min(size, _CHUNK_BYTES)
        self._seconds = self._seconds * 0.7 + seconds + 1e-6
        self.chunk_size = min(_CHUNK_BYTES, _CHUNK_SECONDS * self._size / self._seconds)


class _Chunk(Generic[Tag]):
    def __init__(self) -> None:
        self.tags: list[tuple[Tag, bool]] = []  # and whether each has a task
        self.tasks: list[bytes] = []
        self.size = 0.0
        self.ticket: Ticket | None = None

    def add(self, tag: Tag, task: object, size: float) -> None:
        self.tags.append((tag, task is not None))
        if task is not None:
            self.tasks.append(pickle.dumps(task, pickle.HIGHEST_PROTOCOL))
            self.size += size + _TASK_BYTES

    def is_done(self) -> bool:
        return self.ticket is None or self.ticket.done()

    def results(self, pace: _Pace) -> Iterator[tuple[Tag, Any]]:
        results: Iterator[bytes] = iter(())
        if self.ticket:
            answer = self.ticket.result()
            pace.note(self.size, answer.seconds)
            results = iter(answer.results)
        for tag, has_task in self.tags:
            with collector_paused():
                result = pickle.loads(next(results)) if has_task else None
            yield tag, result


def _is_full(flying: "deque[_Chunk[Tag]]", executor: "Executor", ahead: int) -> bool:
    """Whether to wait for the oldest chunk before sending another."""
    usual = ahead * executor.slots
    if len(flying) <= usual:
        return False
    # Behind a slow page more may finish and wait, within what the usual number could hold at their largest.
    size, tasks = sum(chunk.size for chunk in flying), sum(len(chunk.tags) for chunk in flying)
    if size > usual * _CHUNK_BYTES or tasks > usual * _CHUNK_TASKS:
        return True
    return not executor.runs_dry([chunk.ticket for chunk in flying if chunk.ticket])


def _until_fault(items: Iterable[Result], faults: list[Exception]) -> Iterator[Result]:
    """What came before a fault is still read, as it would have been in one process."""
    try:
        yield from items
    except Exception as fault:
        faults.append(fault)
