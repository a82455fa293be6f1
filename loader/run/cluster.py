"""An existing Dask cluster as an executor."""

import logging
import pickle
import time
import uuid
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from typing import Any

from distributed import Client, KilledWorker
from distributed.utils import silence_logging_cmgr

from loader.errors import SourceError
from loader.run.dask_plugins import CleanupPlugin, WorkPlugin, read_chunk
from loader.run.executors import Executor, Ticket
from loader.run.processes import Answer, WorkerError
from loader.version import __version__

CONNECT_SECONDS = 10.0
_POLL_SECONDS = 2.0
_TRANSFER_SECONDS = 120.0
_TRIES = 3

_log = logging.getLogger("loader")


class Cluster(Executor):
    is_remote = True

    def __init__(self, address: str, limit: float) -> None:
        self._address, self._limit = address, limit
        self._run = f"ontoload-{uuid.uuid4().hex}"
        self._numbers = count()
        self._threads, self._counted = 0, -_POLL_SECONDS
        with ExitStack() as stack:
            stack.enter_context(silence_logging_cmgr(logging.CRITICAL))  # it logs tracebacks of what it recovers from
            with self._failing("no Dask scheduler answers here", "Check the address, as in tcp://HOST:8786."):
                self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False, name="ontoload")  # type: ignore[no-untyped-call]
            stack.callback(self._disconnect)
            with self._failing("the scheduler cannot run ontoload", f"Install ontoload {__version__} there."):
                self._client.register_plugin(CleanupPlugin(self._run, self._client.id), name=self._run)
            self._stack = stack.pop_all()

    @property
    def slots(self) -> int:
        return max(1, self._thread_count())

    def adopt(self, work: bytes) -> None:
        with self._failing("a worker cannot run ontoload", f"Install ontoload {__version__} on every worker."):
            for attempt in range(1, _TRIES + 1):
                try:
                    self._client.register_plugin(WorkPlugin(work, self._limit), name=self._run)
                    return
                except OSError:  # a worker died meanwhile
                    if attempt == _TRIES:
                        raise

    def submit(self, tasks: Sequence[bytes]) -> Ticket:
        return _Ticket(self, tasks)

    def close(self) -> None:
        self._stack.close()

    def send(self, tasks: Sequence[bytes]) -> Any:
        number, chunk = next(self._numbers), pickle.dumps(tasks, pickle.HIGHEST_PROTOCOL)
        with self._failing(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(read_chunk, self._run, chunk, key=(self._run, number), priority=-number)

    def wait(self, future: Any) -> Answer | None:
        """None if Dask has given up on it. Dask itself moves a dead or silent worker's chunks to the others."""
        without_workers = 0.0
        with self._failing(), suppress(KilledWorker):
            while True:
                with suppress(TimeoutError):
                    future.exception(timeout=_POLL_SECONDS)
                    answer: Answer = future.result(timeout=_TRANSFER_SECONDS)
                    return answer
                without_workers = 0.0 if self._thread_count() else without_workers + _POLL_SECONDS
                if without_workers >= self._limit:
                    message = f"the cluster has had no worker for {self._limit:g} seconds. Start one: dask worker"
                    raise WorkerError(message, self._address)
                if without_workers == 3 * _POLL_SECONDS:
                    _log.warning("the cluster has no worker; waiting up to %g seconds for one", self._limit)
        return None

    def _thread_count(self) -> int:
        if time.monotonic() - self._counted >= _POLL_SECONDS:
            with self._failing():
                self._threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
        return self._threads

    def _disconnect(self) -> None:
        with suppress(Exception):  # the scheduler may be gone
            self._client.close(timeout=CONNECT_SECONDS)

    @contextmanager
    def _failing(
        self, what: str = "the cluster failed", fix: str = "Check the scheduler and its workers."
    ) -> Iterator[None]:
        try:
            yield
        except WorkerError:
            raise
        except Exception as error:
            said = str(error).strip().partition("\n")[0].rstrip(".")[:300] or type(error).__name__
            raise WorkerError(f"{what} ({said}). {fix}", self._address) from None


class _Ticket:
    def __init__(self, cluster: Cluster, tasks: Sequence[bytes]) -> None:
        self._cluster, self._tasks = cluster, tasks
        self._future = cluster.send(tasks)

    def done(self) -> bool:
        return bool(self._future.done())

    def result(self) -> Answer:
        if answer := self._cluster.wait(self._future) or self._cluster.wait(self._cluster.send(self._tasks)):
            return answer
        lost = SourceError("the cluster's workers kept dying while they held it; look at their logs")
        return Answer([pickle.dumps(lost)] * len(self._tasks), 0.0)
