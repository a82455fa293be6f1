"""Read any source as documents."""

import hashlib
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Self

from loader.errors import SourceError
from loader.sources.items import STDIN, Absent, Document, Failure, Source, Unchanged
from loader.sources.locate import failure, identity, local_path, missing, shown
from loader.sources.options import FetchOptions
from loader.sources.streams import chunks, spooled
from loader.sources.system import System
from loader.sources.unpack import unpack
from loader.sources.urls import is_web, url_name

if TYPE_CHECKING:
    from loader.sources.web import Web

# Gives, for a name, the validators that its document had when it was last loaded.
Validators = Callable[[str], Mapping[str, str]]

_THIS_MACHINE = System()


def _none(_: str) -> Mapping[str, str]:
    return {}


class Reader:
    """Keeps a run's connections, cookies, robots.txt rules and pace. One thread may use it at a time."""

    def __init__(self, options: FetchOptions, system: System = _THIS_MACHINE):
        self._options = options
        self._system = system
        self._opened: Web | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._opened:
            self._opened.close()
            self._opened = None

    def read(
        self, source: Source, validators: Validators = _none, *, with_absent: bool = False
    ) -> Iterator[Document | Failure | Unchanged]:
        """One item for a page, and one for each page of an archive. A fault is an item too, and is never raised."""
        return (item for item in self._read(source, validators) if with_absent or not isinstance(item, Absent))

    def _read(self, source: Source, validators: Validators) -> Iterator[Document | Failure | Unchanged]:
        try:
            if is_web(source.location):
                yield from self._web().read(source, validators(identity(source)))
            elif source.location == STDIN:
                if sys.stdin is None or sys.stdin.isatty():
                    raise SourceError("nothing is piped to standard input; pipe a page, or name a file")
                yield from self._piped(sys.stdin.buffer, source)
            else:
                yield from self._file(source)
        except SourceError as fault:
            yield failure(source, fault.message)
        except OSError as fault:
            yield failure(source, f"it cannot be read: {fault.strerror or fault}")

    def may_follow(self, url: str, origin: Document) -> bool:
        """Whether a link and the page that has it are both on the web, and on one site."""
        if origin.network is None or origin.source is None or not is_web(url):
            return False
        return self._web().is_on_site(url, origin, origin.source)

    def follow(
        self, url: str, origin: Document, validators: Validators = _none
    ) -> Document | Failure | Unchanged | None:
        """The page behind an absolute link in `origin`; None unless both are on the web, and on one site."""
        if origin.source is None or not self.may_follow(url, origin):
            return None
        try:
            return self._web().follow(url, origin, origin.source, validators(url_name(url)))
        except SourceError as fault:
            return failure(replace(origin.source, location=url), fault.message)

    def _web(self) -> "Web":
        from loader.sources.web import Web

        self._opened = self._opened or Web(self._options, self._system)
        return self._opened

    def _file(self, source: Source) -> Iterator[Document | Failure]:
        path = Path(local_path(source.location))
        is_regular = path.is_file()
        if not (is_regular or path.exists()):
            raise SourceError(missing(str(path)))
        with path.open("rb") as file:
            if is_regular:
                whole = Document(identity(source), shown(source), b"", source=source)
                yield from unpack(file, whole, self._options.max_bytes)
            else:
                yield from self._piped(file, source)

    def _piped(self, pipe: IO[bytes], source: Source) -> Iterator[Document | Failure]:
        """A pipe has no lasting name, so its content names it."""
        with spooled(chunks(pipe), self._options.max_bytes) as file:
            digest = hashlib.sha256()
            for piece in chunks(file):
                digest.update(piece)
            whole = Document(f"stdin:{digest.hexdigest()[:16]}", shown(source), b"", source=source)
            yield from unpack(file, whole, self._options.max_bytes)
