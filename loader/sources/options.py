"""The options for fetching and reading sources."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from loader.errors import UsageError
from loader.typecheck import check_fields, check_texts

MEGABYTE = 1_000_000

_HEADER_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


@dataclass(frozen=True, kw_only=True)
class FetchOptions:
    """Times are in seconds. `max_bytes` caps every page, local or not, after decompression."""

    timeout: float = 30.0
    retries: int = 3
    delay: float = 1.0
    max_bytes: int = 100 * MEGABYTE
    headers: Mapping[str, str] = field(default_factory=dict, hash=False, repr=False)
    robots: bool = True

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
        for name, value in self.headers.items():
            _check_header(name, value)


def parse_header(text: str) -> tuple[str, str]:
    """The name and value of "Name: value"."""
    name, colon, value = (part.strip() for part in text.partition(":"))
    _check_header(name if colon else "", value)
    return name, value


def _check_header(name: str, value: str) -> None:
    # No message quotes the header, which may be a credential.
    if not _HEADER_NAME.fullmatch(name):
        raise UsageError('--header takes a name, a colon and a value, as in --header "Accept-Language: es"')
    if _CONTROL.search(value):
        raise UsageError(f"the value of the header {name} has a line break or a control character; remove it")
