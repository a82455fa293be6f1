"""Where pages are read, when not in the run's own process: a pool on this machine, or a cluster."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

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

    @abstractmethod
    def close(self) -> None:
        """Drop whatever is unfinished."""


class Pool(Executor):
    def __init__(self, jobs: int, limit: float) -> None:
        self._jobs, self._processes = jobs, Processes(limit)
        self._threads = ThreadPoolExecutor(jobs)
        # Only one, on a core that is idle so far: the sources may all turn out to be unchanged.
        self._processes.warm_up()

    @property
    def slots(self) -> int:
        return self._jobs

    def adopt(self, work: bytes) -> None:
        self._processes.work = work

    def submit(self, tasks: Sequence[bytes]) -> Ticket:
        return self._threads.submit(self._processes.run, tasks)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._processes.close()
        self._threads.shutdown()
