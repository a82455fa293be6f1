"""Worker processes that can each be killed and replaced. The local pool has a set, and so has each Dask worker.

The standard library's pools cannot end one hung task, break whole when a process dies, and import the caller's script
again; and a Dask worker may not start one.
"""

import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from loader.errors import OntoloadError, SourceError
from loader.run.worker import GREETING, receive, send

_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from loader.run.worker import serve; serve()"
_START_SECONDS = 300.0
_LOST = (EOFError, OSError, ValueError)  # the last for a pipe that we have closed


class WorkerError(OntoloadError):
    """The workers cannot be started or reached, so no more pages can be read."""


class Answer(NamedTuple):
    results: list[bytes]  # pickled, one for each task
    seconds: float


class Processes:
    """Each thread that calls `run` has a process to itself."""

    def __init__(self, limit: float) -> None:
        self.work = b""  # pickled; set it before the first `run`
        self._limit = limit
        self._idle: list[_Process] = []
        self._all: set[_Process] = set()
        self._lock = threading.Lock()
        self._closed = False

    def warm_up(self, count: int) -> None:
        """Start processes until there is work. One at a time, since the sources may all turn out to be unchanged."""
        with suppress(WorkerError, *_LOST):  # `run` meets the same fault, and reports it
            for _ in range(count):
                if self.work:
                    return
                process = self._start()
                process.await_greeting()
                self._idle.append(process)

    def run(self, tasks: Sequence[bytes]) -> Answer:
        """A task that kills or hangs its process is tried once more in another, and then fails alone."""
        results: list[bytes] = []
        seconds, blamed = 0.0, None
        while len(results) < len(tasks):
            process, began = self._ready(), time.perf_counter()
            try:
                for result in process.run(tasks[len(results) :], self._limit):
                    results.append(result)
            except _LOST:
                self._end(process)
                if blamed == len(results):
                    results.append(pickle.dumps(SourceError(self._why_lost(process))))
                else:
                    blamed = len(results)
            else:
                self._idle.append(process)
                seconds = time.perf_counter() - began
        return Answer(results, seconds)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for process in list(self._all):
            self._end(process)

    def _ready(self) -> "_Process":
        deaths = 0
        while deaths < 2:
            try:
                process = self._idle.pop()
            except IndexError:
                process = self._start()
            if process.is_alive():
                with suppress(*_LOST):
                    process.adopt(self.work)
                    return process
            deaths += not process.adopted
            self._end(process)
        raise WorkerError("the worker processes die as they start, perhaps for lack of memory; try --jobs 1")

    def _start(self) -> "_Process":
        with self._lock:
            if self._closed:
                raise WorkerError("the run has ended")
            try:
                process = _Process()
            except OSError as error:
                raise WorkerError(f"a worker process cannot be started: {error.strerror}; try --jobs 1") from None
            self._all.add(process)
        return process

    def _end(self, process: "_Process") -> None:
        process.end()
        self._all.discard(process)

    def _why_lost(self, process: "_Process") -> str:
        if process.overdue:
            return f"reading it took more than {self._limit:g} seconds, twice; raise --page-timeout"
        return "the process that read it died twice, perhaps for lack of memory"


class _Process:
    def __init__(self) -> None:
        # In a group of its own, since Ctrl-C is the parent's to report. Each system ignores the other's argument.
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._in, self._out = self._process.stdin, self._process.stdout
        self._wait: tuple[object, float] | None = None  # what we are waiting for, and for how long we will
        self._ended = threading.Event()
        self.adopted = self.overdue = self._greeted = False
        threading.Thread(target=self._watch, daemon=True).start()

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def await_greeting(self) -> None:
        if not self._greeted:
            self._wait = object(), _START_SECONDS
            # Whatever the interpreter printed as it started comes first.
            next((line for line in self._out if line.endswith(GREETING)), None)
            self._wait, self._greeted = None, True

    def adopt(self, work: bytes) -> None:
        if self.adopted:
            return
        self.await_greeting()
        self._wait = object(), _START_SECONDS
        send(self._in, work)
        if fault := receive(self._out):
            raise WorkerError(f"a worker process cannot start its work: {fault[0].decode()}")
        self._wait, self.adopted = None, True

    def run(self, tasks: Sequence[bytes], limit: float) -> Iterator[bytes]:
        self._wait = object(), limit
        send(self._in, *tasks)
        left = len(tasks)
        while left:
            self._wait = object(), limit
            for frame in receive(self._out):
                left -= 1
                yield frame
        self._wait = None

    def end(self) -> None:
        self._ended.set()
        self._process.kill()
        self._process.wait()
        for pipe in (self._in, self._out):
            with suppress(OSError):
                pipe.close()

    def _watch(self) -> None:
        """Counts its own ticks, so that time spent suspended is not held against a page."""
        tick, seen, waited = 0.25, None, 0.0
        while not self._ended.wait(tick):
            wait = self._wait
            seen, waited = wait, waited + tick if wait is seen else 0.0
            if wait and waited >= wait[1]:
                self.overdue = True
                self._process.kill()
