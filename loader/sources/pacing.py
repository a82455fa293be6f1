"""The delay between requests to a host."""

import math
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from loader.errors import SourceError
from loader.sources.system import System

# A server that asks for a longer wait than this is left for the next run.
LONGEST_WAIT = 300.0


class Pacer:
    def __init__(self, delay: float, system: System):
        self._delay = delay
        self._system = system
        self._last: dict[str, float] = {}
        self._held: dict[str, float] = {}
        self._crawl_delays: dict[str, float] = {}

    def wait(self, host: str) -> None:
        """Sleep until it is the host's turn."""
        now, last = self._system.clock(), self._last.get(host, -math.inf)
        held = self._held.get(host, now) - now
        crawl = last + self._crawl_delays.get(host, 0) - now
        if held > LONGEST_WAIT:
            raise SourceError(f"the server asks for a wait of {held:.0f} s (Retry-After); run again later")
        if crawl > max(LONGEST_WAIT, self._delay):
            raise SourceError(f"robots.txt asks for a wait of {crawl:.0f} s; allow it with --delay, or --ignore-robots")
        if (pause := max(held, crawl, last + self._delay - now)) > 0:
            self._system.sleep(pause)
        self._last[host] = self._system.clock()

    def hold(self, host: str, seconds: float) -> None:
        self._held[host] = self._system.clock() + seconds

    def set_crawl_delay(self, host: str, seconds: float) -> None:
        self._crawl_delays[host] = seconds


def retry_after(value: str, date: str) -> float:
    """The seconds that a Retry-After header asks for. A time is measured from the server's own Date, if it gave one."""
    with suppress(ValueError):
        return seconds if 0 <= (seconds := float(value)) < math.inf else 0
    until = _moment(value)
    return max(0, (until - (_moment(date) or datetime.now(UTC))).total_seconds()) if until else 0


def _moment(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
