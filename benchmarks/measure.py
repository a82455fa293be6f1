"""What a whole process costs, and the machine that it ran on. POSIX only."""

import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
# A child's peak memory starts from its parent's, so a bare interpreter starts the command and reports on it.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "w") as report:
    print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=report)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    wall: float  # seconds
    cpu: float  # seconds, with its workers' and the database server's
    memory: float  # MB: the peak of its largest process
    output: str = ""


def least(rounds: Sequence[Sequence[Cost]]) -> list[Cost]:
    """For each trial, the least of each figure."""
    return [Cost(*map(min, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def measure(command: Sequence[object], folder: Path, server: psutil.Process | None = None) -> Cost:
    environment = os.environ | {"ONTOLOAD_CACHE": str(folder / "cache"), "PYTHONPATH": str(Path(__file__).parents[1])}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled
    before = _cpu_of(server)
    with tempfile.NamedTemporaryFile("r") as report:
        launch = [sys.executable, "-S", "-c", _LAUNCHER, report.name, sys.executable, *map(str, command)]
        done = subprocess.run(launch, cwd=folder, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"a measured command exited with {done.returncode}:\n{done.stderr[-2000:]}")
        wall, cpu, memory = map(float, report.read().split())
    return Cost(wall, cpu + _cpu_of(server) - before, memory * _RSS_UNIT / 1e6, done.stdout)


def _cpu_of(server: psutil.Process | None) -> float:
    if server is None:
        return 0.0
    time.sleep(0.2)  # for the last backend to end and be counted
    total = sum(server.cpu_times()[:4])
    for child in server.children():
        try:
            total += sum(child.cpu_times()[:2])
        except psutil.NoSuchProcess:
            return _cpu_of(server)
    return total


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"{cores} cores of {named[1] if named else platform.machine()}, {memory:.0f} GB, {platform.system()},"
        f" Python {platform.python_version()}"
    )
