"""Choosing the executor of a run, and its number of jobs."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from loader.errors import UsageError
from loader.options import PAGE_TIMEOUT, Html, Options
from loader.run.inputs import Planned
from loader.sources import Source, local_size

if TYPE_CHECKING:
    from loader.run.executors import Executor

_BYTES_A_JOB = 1_500_000  # of pages: about what is read while a process starts
_QUOTA = Path("/sys/fs/cgroup/cpu.max")


@contextmanager
def executor_for(planned: Iterable[Planned], options: Options) -> Iterator["Executor | None"]:
    """None for this process."""
    limit = options.page_timeout or PAGE_TIMEOUT
    if options.scheduler:
        try:
            from loader.run.cluster import Cluster
        except ImportError as error:
            raise UsageError(f"--scheduler needs Dask: pip install 'ontoload[dask]' ({error})") from None
        with closing(Cluster(options.scheduler, limit)) as cluster:
            yield cluster
    elif (jobs := options.jobs or jobs_for(planned, cores())) > 1 or options.page_timeout:
        from loader.run.executors import Pool

        with closing(Pool(jobs, limit)) as pool:
            yield pool
    else:
        yield None


def jobs_for(planned: Iterable[Planned], most: int) -> int:
    """As many as the input pays for. URLs pay for none, since they are fetched one at a time."""
    size = pages = 0
    for one in planned if isinstance(planned, list) else ():
        if isinstance(one, Html):
            size, pages = size + len(one.content), pages + 1
        elif isinstance(one, Source):
            unpacked, is_archive = local_size(one)
            size, pages = size + unpacked, pages + (most if is_archive else bool(unpacked))
        if min(size // _BYTES_A_JOB, pages) >= most:
            break
    return max(1, min(most, size // _BYTES_A_JOB, pages))


def cores() -> int:
    """Those that this process may use, which in a container are fewer than the machine has."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # no such file, or no quota in it
        quota, period = map(int, _QUOTA.read_text(encoding="ascii").split())
        count = min(count, -(-quota // period))
    return count
