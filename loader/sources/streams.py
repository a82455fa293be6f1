"""Streams of bytes that keep to the limits on size."""

import io
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO, TYPE_CHECKING

from loader.errors import SourceError
from loader.sources.formats import HEAD_BYTES, sniff
from loader.sources.options import MEGABYTE

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

CHUNK = 1 << 16
# An archive that is downloaded or piped waits on disk, and may be this many times the size of a page.
_ARCHIVE_PAGES = 20
_IN_MEMORY = 8 * MEGABYTE


class _Pieces(io.RawIOBase):
    def __init__(self, pieces: Iterable[bytes]):
        self._pieces = filter(None, pieces)
        self._rest = memoryview(b"")
        self._given = 0

    def tell(self) -> int:
        return self._given

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        rest = self._rest or memoryview(next(self._pieces, b""))
        target = memoryview(buffer)
        size = min(len(rest), len(target))
        target[:size], self._rest = rest[:size], rest[size:]
        self._given += size
        return size


def as_file(pieces: Iterable[bytes]) -> IO[bytes]:
    return io.BufferedReader(_Pieces(pieces), CHUNK)


def chunks(file: IO[bytes] | io.BufferedIOBase) -> Iterator[bytes]:
    # `read` would drop the good bytes that come just before a fault.
    read: Callable[[int], bytes] = getattr(file, "read1", file.read)
    return iter(lambda: read(CHUNK), b"")


def peek(pieces: Iterable[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The start of a stream, and the whole of it."""
    rest, start = iter(pieces), b""
    try:
        while len(start) < HEAD_BYTES and (piece := next(rest, None)) is not None:
            start += piece
    except Exception as fault:
        if not sniff(start):
            raise
        rest = failing(fault)  # An archive may hold whole pages before its fault.
    return start[:HEAD_BYTES], chain([start], rest)


def failing(fault: Exception) -> Iterator[bytes]:
    """A stream that raises once it is read."""
    yield b""
    raise fault


def capped(pieces: Iterable[bytes], limit: int, what: str = "the page") -> Iterator[bytes]:
    size = 0
    for piece in pieces:
        size += len(piece)
        if size > limit:
            raise SourceError(f"{what} is over the size limit of {limit / MEGABYTE:g} MB; raise it with --max-size")
        yield piece


@contextmanager
def spooled(pieces: Iterable[bytes], max_bytes: int) -> Iterator[IO[bytes]]:
    """A stream as a file that can be read twice and in any order."""
    head, whole = peek(pieces)
    limited = capped(whole, max_bytes * _ARCHIVE_PAGES, "the archive") if sniff(head) else capped(whole, max_bytes)
    with tempfile.SpooledTemporaryFile(_IN_MEMORY) as file:
        for piece in limited:
            file.write(piece)
        file.seek(0)
        yield file
