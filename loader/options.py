"""What a caller says about the pages to read, and about storing them."""

import hashlib
import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

from loader.errors import UsageError
from loader.limits import Limits
from loader.sources import FetchOptions, Source, check_priority, url_name
from loader.typecheck import check_fields, check_texts, expect

PAGE_TIMEOUT = 300.0


@dataclass(frozen=True)
class Html:
    """A page that is already in memory. `url` is the base of its links; `charset`, what an HTTP header said."""

    content: str | bytes = field(repr=False)
    _: KW_ONLY
    source: str | None = None
    url: str | None = field(default=None, repr=False)
    charset: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.content, str | bytes):
            raise UsageError(f"Html takes a page as str or bytes, not {type(self.content).__name__}")
        if isinstance(self.source, os.PathLike):
            object.__setattr__(self, "source", os.fspath(self.source))
        check_fields(self)

    @property
    def digest(self) -> str:
        content = self.content if isinstance(self.content, bytes) else self.content.encode(errors="surrogatepass")
        return hashlib.sha256(content).hexdigest()

    @property
    def name(self) -> str:
        """With no source or URL its content names it, so that one page never withdraws another's rows."""
        if self.source:
            return self.source
        return url_name(self.url) if self.url and "://" in self.url else f"html:{self.digest[:16]}"


@dataclass(frozen=True, kw_only=True)
class Follow:
    """Bounds on following links to next pages and detail pages."""

    depth: int = 50  # links from a list, whose own next pages do not count
    pages: int = 1000  # in the whole run

    def __post_init__(self) -> None:
        check_fields(self)
        if self.depth < 0 or self.pages < 1:
            raise UsageError("--max-depth must be 0 or more, and --max-pages 1 or more")


@dataclass(frozen=True, kw_only=True)
class Options:
    """How pages are fetched and read."""

    locale: str | None = None
    encoding: str | None = None
    parser: Literal["lexbor", "html5lib"] = "lexbor"
    values: Mapping[str, str] = field(default_factory=dict)  # by attribute: what the pages do not state
    jobs: int | None = 1  # None: as many as the cores and the input's size allow
    scheduler: str | None = None  # the address of a Dask cluster, which then reads the pages
    page_timeout: float | None = None  # seconds, in a worker process. Given, it calls for one even with one job
    follow: Follow | None = None
    limits: Limits = field(default_factory=Limits)
    fetch: FetchOptions = field(default_factory=FetchOptions)

    def __post_init__(self) -> None:
        check_fields(self)
        check_texts("values", self.values)
        if self.parser not in ("lexbor", "html5lib"):
            raise UsageError(f"there is no parser {self.parser!r}; choose lexbor or html5lib")
        if self.jobs is not None and self.jobs < 1:
            raise UsageError(f"--jobs must be 1 or more, not {self.jobs}")
        if self.scheduler is not None and not self.scheduler.strip():
            raise UsageError("--scheduler takes an address, such as tcp://HOST:8786; this one is empty")
        if self.page_timeout is not None and not 0 < self.page_timeout < math.inf:
            raise UsageError(f"--page-timeout must be more than 0 seconds, not {self.page_timeout:g}")

    def for_source(self, source: Source | None) -> "Options":
        """A source's own settings outrank the run's."""
        if source is None or not (source.locale or source.encoding or source.values):
            return self
        values = {**self.values, **source.values}
        return replace(
            self, locale=source.locale or self.locale, encoding=source.encoding or self.encoding, values=values
        )


@dataclass(frozen=True, kw_only=True)
class Policy:
    """How a load treats the database."""

    snapshot: str | None = None
    priority: int = 0
    force: bool = False
    strict: bool = False
    dry_run: bool = False
    allow_withdrawal: bool | frozenset[str] = False  # for all sources, or for these, as their reports name them

    def __post_init__(self) -> None:
        object.__setattr__(self, "snapshot", snapshot_label(self.snapshot))
        check_fields(self)
        check_priority(self.priority)

    def allows_withdrawal(self, source: str) -> bool:
        allowed = self.allow_withdrawal
        return allowed if isinstance(allowed, bool) else source in allowed


def snapshot_label(given: str | date | None) -> str | None:
    expect(str | date | None, snapshot=given)
    # An unset shell variable would otherwise make each day's load replace the last.
    if given is not None and not str(given).strip():
        raise UsageError("--snapshot takes a label, such as the day; this one is empty")
    return None if given is None else str(given)


class Files(NamedTuple):
    """Those that a model is read from."""

    ontology: Sequence[str | Path]  # none where the schema stands alone
    schema: str | Path
