"""The types of sources: what a user names, and what reading it gives."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from loader.errors import UsageError
from loader.sources.headers import check_headers
from loader.typecheck import check_fields, check_texts, path_text

STDIN = "-"

Network = Literal["public", "private"]


@dataclass(frozen=True)
class Source:
    """A path, folder, glob, URL or "-", with its own settings. The location may hold a password: never print it."""

    location: str
    _: KW_ONLY
    locale: str | None = None
    encoding: str | None = None
    priority: int | None = None
    values: Mapping[str, str] = field(default_factory=dict, hash=False)
    headers: Mapping[str, str] = field(default_factory=dict, hash=False, repr=False)  # for its own host
    # A location and its identity, where that is slow to work out or depends on the run's other sources.
    resolved: tuple[str, str] | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "location", path_text("location", self.location))  # callers give a Path too
        check_fields(self)
        check_texts("values", self.values)
        check_texts("headers", self.headers)
        check_headers(self.headers)
        check_priority(self.priority or 0)


def check_priority(priority: int) -> None:
    if abs(priority) >= 10**9:
        raise UsageError("--priority takes a whole number of up to nine digits")


@dataclass(frozen=True)
class Document:
    """One page, undecoded."""

    name: str  # Its identity in the database.
    shown: str  # Its name as the user typed it, for output.
    content: bytes = field(repr=False)
    url: str | None = None  # The base for its links.
    charset: str | None = None  # From the HTTP or MIME header.
    validators: Mapping[str, str] = field(default_factory=dict, hash=False)  # To ask next time whether it changed.
    source: Source | None = field(default=None, repr=False)
    network: Network | None = None  # Where it was fetched from; None for a file or an archive's member.


@dataclass(frozen=True)
class Failure:
    """A source or a member that cannot be read. The message does not repeat its name."""

    name: str
    shown: str
    message: str


@dataclass(frozen=True)
class Absent(Failure):
    """A page that was not there to read. That is a failure only if an earlier load stored it."""

    unchanged: bool = False  # The crawler left it out because it had not changed, which is no failure at all.


@dataclass(frozen=True)
class Unchanged:
    """A page that the server says is as it was when it gave these validators."""

    name: str
    shown: str
    validators: Mapping[str, str] = field(hash=False)
