"""Read sources as documents."""

import hashlib
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Self

from loader.sources.items import STDIN, Document, Failure, Source, Unchanged
from loader.sources.locate import failure, identity, local_path, shown
from loader.sources.options import FetchOptions

Validators = Callable[[str], Mapping[str, str]]


class Reader:
    """Reads files and standard input."""

    def __init__(self, options: FetchOptions):
        self._options = options

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def read(self, source: Source, validators: Validators = lambda _: {}) -> Iterator[Document | Failure | Unchanged]:
        if source.location == STDIN:
            content = sys.stdin.buffer.read()
            yield Document(f"stdin:{hashlib.sha256(content).hexdigest()[:16]}", "stdin", content, source=source)
            return
        try:
            content = Path(local_path(source.location)).read_bytes()
        except OSError as fault:
            yield failure(source, f"the file cannot be read: {fault.strerror}")
        else:
            yield Document(identity(source), shown(source), content, source=source)
