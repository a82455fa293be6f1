"""Run a page function here or in other processes. Results come in the order of the tasks, whatever the workers."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from loader.errors import OntoloadError, SourceError

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

Tag = TypeVar("Tag")
Task = TypeVar("Task")
Result = TypeVar("Result")

_AHEAD = 4  # tasks in flight for each worker
_adopted: list[Callable[[Any], Any]] = []


class Workers(Generic[Task, Result]):
    """`work` holds the model, and is sent to each process once."""

    def __init__(self, work: Callable[[Task], Result], jobs: int) -> None:
        self._work, self._jobs = work, jobs
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def map(self, tasks: Iterable[tuple[Tag, Task | None]]) -> Iterator[tuple[Tag, Result | SourceError | None]]:
        """A tag with no task keeps its place in the order, and has no result."""
        if self._jobs == 1:
            yield from ((tag, None if task is None else _guarded(self._work, task)) for tag, task in tasks)
            return
        flying: deque[tuple[Tag, Task | None, Future[Result | SourceError] | None]] = deque()
        for tag, task in tasks:
            flying.append((tag, task, None if task is None else self._submit(task)))
            while flying and (len(flying) > _AHEAD * self._jobs or flying[0][2] is None or flying[0][2].done()):
                yield self._land(*flying.popleft())
        while flying:
            yield self._land(*flying.popleft())

    def _land(
        self, tag: Tag, task: Task | None, future: "Future[Result | SourceError] | None"
    ) -> tuple[Tag, Result | SourceError | None]:
        from concurrent.futures import BrokenExecutor, CancelledError

        if task is None or future is None:
            return tag, None
        try:
            return tag, future.result()
        except (BrokenExecutor, CancelledError):
            pass
        # One dead worker breaks every task in flight, so each is tried again before it is blamed.
        try:
            return tag, self._submit(task).result()
        except BrokenExecutor:
            return tag, SourceError("the process that read it died twice, perhaps for lack of memory")

    def _submit(self, task: Task) -> "Future[Result | SourceError]":
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
        from multiprocessing import get_context

        if self._pool is not None:
            try:
                with _interrupts_held():
                    return self._pool.submit(_run_adopted, task)
            except BrokenExecutor:
                self._stop()
        # A forked process would share the database connection, and Windows cannot fork.
        self._pool = ProcessPoolExecutor(self._jobs, get_context("spawn"), _adopt, (self._work,))
        with _interrupts_held():
            return self._pool.submit(_run_adopted, task)

    def _stop(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, or Ctrl-C during its imports would print a traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _adopt(work: Callable[[Any], Any]) -> None:
    import os
    import threading
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    threading.Thread(target=end_with_parent, daemon=True).start()
    _adopted.append(work)


def _run_adopted(task: object) -> Any:
    return _guarded(_adopted[0], task)


def _guarded(work: Callable[[Task], Result], task: Task) -> Result | SourceError:
    """No page may cost the run its other pages."""
    try:
        return work(task)
    except OntoloadError as error:
        return SourceError(error.message)
    except MemoryError:
        return SourceError("there is not enough memory to read it")
    except Exception as error:
        return SourceError(f"a fault in ontoload stopped it being read; please report it ({error!r})")
