"""Where pages are read, when not in the run's own process: a pool on this machine, or a cluster."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Protocol, cast

from loader.run.processes import Answer, Processes


class Ticket(Protocol):
    def done(self) -> bool: ...

    def result(self) -> Answer: ...


class Executor(ABC):
    """Work, tasks and results are all pickled."""

    is_remote = False  # whether its workers may be on other machines

    @property
    @abstractmethod
    def slots(self) -> int:
        """How many chunks it can work on at once."""

    @abstractmethod
    def adopt(self, work: bytes) -> None:
        """Give the function, which holds the model. Each worker receives it once."""

    @abstractmethod
    def submit(self, tasks: Sequence[bytes]) -> Ticket: ...

    def runs_dry(self, tickets: Sequence[Ticket]) -> bool:
        """Wait for the first ticket, but give True as soon as the workers have nearly finished all the others."""
        return False

    @abstractmethod
    def close(self) -> None:
        """Drop whatever is unfinished."""


class Pool(Executor):
    def __init__(self, jobs: int, limit: float) -> None:
        self._jobs, self._processes = jobs, Processes(limit)
        self._threads = ThreadPoolExecutor(jobs)
        self._threads.submit(self._processes.warm_up, jobs)

    @property
    def slots(self) -> int:
        return self._jobs

    def adopt(self, work: bytes) -> None:
        self._processes.work = work

    def submit(self, tasks: Sequence[bytes]) -> Ticket:
        return self._threads.submit(self._processes.run, tasks)

    def runs_dry(self, tickets: Sequence[Ticket]) -> bool:
        futures = cast("Sequence[Future[Answer]]", tickets)
        while not futures[0].done():
            unfinished = [future for future in futures if not future.done()]
            if len(unfinished) < 2 * self._jobs:
                return not futures[0].done()
            wait(unfinished, return_when=FIRST_COMPLETED)
        return False

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._processes.close()
        self._threads.shutdown()
