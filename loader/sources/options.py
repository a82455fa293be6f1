"""The options for fetching and reading sources."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from loader.errors import UsageError
from loader.sources.headers import check_headers, check_host
from loader.typecheck import check_fields, check_texts, expect

MEGABYTE = 1_000_000


@dataclass(frozen=True, kw_only=True)
class FetchOptions:
    """Times are in seconds. `max_bytes` caps every page, local or not, after decompression."""

    timeout: float = 30.0
    retries: int = 3
    delay: float = 1.0
    max_bytes: int = 100 * MEGABYTE
    headers: Mapping[str, str] = field(default_factory=dict, hash=False, repr=False)
    robots: bool = True
    host_headers: Mapping[str, Mapping[str, str]] = field(default_factory=dict, hash=False, repr=False)

    def __post_init__(self) -> None:
        check_fields(self)
        check_texts("headers", self.headers)
        if not 0 < self.timeout < math.inf:
            raise UsageError(f"--timeout must be more than 0 seconds, not {self.timeout:g}")
        if self.retries < 0:
            raise UsageError(f"--retries must be 0 or more, not {self.retries}")
        if not 0 <= self.delay < math.inf:
            raise UsageError(f"--delay must be 0 seconds or more, not {self.delay:g}")
        if self.max_bytes <= 0:
            raise UsageError("--max-size must be more than 0")
        check_headers(self.headers)
        for host, headers in self.host_headers.items():
            expect(str, "hosts as keys", host_headers=host)
            expect(Mapping, "a dict of headers for each host", host_headers=headers)
            check_texts("host_headers", headers)
            check_host(host)
            check_headers(headers)
