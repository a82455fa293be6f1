"""The plugins that a run installs on a Dask cluster. Imported by its scheduler and its workers."""

import pickle
from contextlib import suppress
from typing import Any

from distributed import Scheduler, SchedulerPlugin, Worker, WorkerPlugin, get_worker

from loader.run.processes import Answer, Processes, WorkerError
from loader.version import __version__


class WorkPlugin(WorkerPlugin):
    """Holds the model. Dask gives it to each worker once, also to those that join or restart.

    Pages are read in child processes, one for each of the worker's threads. So threads use all the cores, and a page
    that hangs or crashes never takes a worker of the cluster with it.
    """

    def __init__(self, work: bytes, limit: float) -> None:
        self._work, self._limit, self.version = work, limit, __version__

    def setup(self, worker: Worker) -> None:
        self.processes = Processes(self._limit)
        self.processes.work = self._work

    def teardown(self, worker: Worker) -> None:
        self.processes.close()


class CleanupPlugin(SchedulerPlugin):
    """Takes a run's plugin off the workers when its client goes, even if that was killed."""

    def __init__(self, run: str, client: str) -> None:
        self._run, self._client = run, client

    def remove_client(self, scheduler: Scheduler, client: str) -> None:
        if client == self._client:
            scheduler.remove_plugin(self._run)
            scheduler.loop.add_callback(self._clean_up, scheduler)

    async def _clean_up(self, scheduler: Scheduler) -> None:
        with suppress(ValueError, OSError):  # it had no work to install, or a worker has just died
            await scheduler.unregister_worker_plugin(None, self._run)


def read_chunk(run: str, tasks: bytes) -> Answer:
    worker = get_worker()
    plugin: Any = worker.plugins[run]
    if plugin.version != __version__:
        raise WorkerError(f"{worker.address} has ontoload {__version__}; install {plugin.version} on every worker")
    processes: Processes = plugin.processes
    return processes.run(pickle.loads(tasks))
