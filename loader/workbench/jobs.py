"""Work that takes long runs beside the server, one job at a time, and the browser asks how far it is."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count
from typing import Any, TypeVar

import loader
from loader.workbench.errors import Refusal, Stale

Item = TypeVar("Item")

_KEPT = 5


class _Stopped(Exception):
    pass


@dataclass
class Load:
    """A load or a preview: what was asked for, and what of its outcome a later request needs."""

    sources: list[loader.Source]
    policy: loader.Policy
    revision: int  # of the model
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    refusals: dict[str, str] = field(default_factory=dict)  # by source: the loss that was held back
    migrated: list[str] = field(default_factory=list)  # the steps that came first

    def as_json(self) -> dict[str, Any]:
        policy = self.policy
        options = {"force": policy.force, "priority": policy.priority, "snapshot": policy.snapshot or ""}
        said = {"dry_run": policy.dry_run, "options": options, "revision": self.revision, "migrated": self.migrated}
        return said | {"started": self.started.isoformat()}


class Job:
    def __init__(self, number: int, writes: bool, load: Load | None) -> None:
        self.number, self.writes, self.load = number, writes, load
        self.doing, self.done, self.total = "Starting", 0, 0
        self.result: Any = None
        self.error = ""
        self.stopping, self.over = threading.Event(), threading.Event()

    def begin(self, doing: str, total: int) -> None:
        self.doing, self.done, self.total = doing, 0, total

    def advance(self) -> None:
        self.done += 1
        if self.stopping.is_set():
            self.stopping.clear()
            raise _Stopped

    def through(self, doing: str, items: Iterable[Item]) -> Iterator[Item]:
        every = list(items)
        self.begin(doing, len(every))
        for item in every:
            yield item
            self.advance()

    def as_json(self) -> dict[str, Any]:
        over = self.over.is_set()
        said = {"job": self.number, "doing": self.doing, "done": self.done, "total": max(self.total, self.done)}
        outcome = {"over": over, "result": self.result if over else None, "failure": self.error}
        return said | outcome | {"load": self.load.as_json() if self.load else None}


class Jobs:
    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self.last_load: Job | None = None
        self._numbers, self._lock = count(1), threading.Lock()

    def start(self, work: Callable[[Job], Any], *, writes: bool = False, load: Load | None = None) -> Job:
        """A job that only reads gives way to the next. A preview is waited for, unless the next is a load too."""
        with self._lock:
            running = [one for one in self._jobs if not one.over.is_set()]
            if any(one.writes for one in running):
                raise Stale("a load is running; wait until it is over")
            for one in running:
                if load or not one.load:
                    one.stopping.set()
            job = Job(next(self._numbers), writes, load)
            self._jobs = [*dict.fromkeys([*running, *self._jobs[-_KEPT:]]), job]
            self.last_load = job if load else self.last_load
        threading.Thread(target=_run, args=(job, work, running), daemon=True).start()
        return job

    def find(self, number: int) -> Job:
        for job in (*self._jobs, self.last_load):
            if job and job.number == number:
                return job
        raise Refusal("there is no such job")


def _run(job: Job, work: Callable[[Job], Any], earlier: list[Job]) -> None:
    try:
        for other in earlier:
            other.over.wait()
        job.result = work(job)
    except _Stopped:
        job.error = "Stopped." + " Each page is stored whole or not at all; load again for the rest." * job.writes
    except (loader.OntoloadError, OSError) as error:
        job.error = str(error)
    except Exception as error:
        logging.getLogger("loader").debug("a job failed", exc_info=True)
        job.error = f"a fault in ontoload; please report it ({error!r})"
    finally:
        job.over.set()
