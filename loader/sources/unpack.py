"""Open whatever a file is packed in, layer by layer, down to its pages."""

import io
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO

from loader.errors import SourceError
from loader.sources.filenames import EXTENSIONS
from loader.sources.formats import Format, sniff
from loader.sources.items import Document, Failure
from loader.sources.streams import as_file, capped, chunks, peek, spooled
from loader.sources.urls import is_web, shown_url, url_name, without_user

_DEEPEST = 6
# Pages shrink by 5 to 50 times and bombs by 1,000 or more. A few pages' worth is always allowed.
_MOST_EXPANSION = 200
_FREE_PAGES = 4
_ARCHIVE_NAME = re.compile(r"\.(zip|wacz|warc|tar|tgz|tbz2?|txz)(\.(gz|bz2|xz))?$", re.IGNORECASE)

Items = Iterator[Document | Failure]


class _Bomb(Exception):
    """Ends the whole archive, where a SourceError ends one member."""


def unpack(file: IO[bytes], whole: Document, max_bytes: int) -> Items:
    """The pages in a seekable file. `whole` names it, and is what it would be as a single page, less the content."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    unpacker = _Unpacker(max_bytes, max_bytes * _FREE_PAGES + size * _MOST_EXPANSION)
    try:
        yield from unpacker.items(chunks(file), whole, 0, file)
    except _Bomb:
        message = f"the archive expands more than {_MOST_EXPANSION} times, past the limit; raise it with --max-size"
        yield Failure(whole.name, whole.shown, message)


class _Unpacker:
    def __init__(self, max_bytes: int, budget: int):
        self._max_bytes = max_bytes
        self._budget = budget

    def items(self, pieces: Iterable[bytes], whole: Document, depth: int, file: IO[bytes] | None = None) -> Items:
        """What a stream holds, then its fault if it has one. `file` is the same bytes, where they can be sought."""
        try:
            yield from self._open(pieces, whole, depth, file)
        except SourceError as fault:
            yield Failure(whole.name, whole.shown, fault.message)
        except _damage() as fault:
            reason = getattr(fault, "strerror", None)
            message = f"it cannot be read: {reason}" if reason else "it is damaged or cut short; get it again"
            yield Failure(whole.name, whole.shown, message)

    def _open(self, pieces: Iterable[bytes], whole: Document, depth: int, file: IO[bytes] | None) -> Items:
        head, pieces = peek(pieces)
        kind = sniff(head)
        if kind is None:
            # An error page that was saved in place of a download must not pass for the archive.
            if whole.url is None and _ARCHIVE_NAME.search(whole.name):
                raise SourceError("it is named as an archive but is not one; get it again, or correct its extension")
            yield self._page(pieces, whole)
        elif depth >= _DEEPEST:
            raise SourceError(f"it is packed more than {_DEEPEST} layers deep; unpack it first")
        elif kind in ("gzip", "bzip2", "xz"):
            yield from self._open(self._metered(_decompressed(kind, as_file(pieces))), whole, depth + 1, None)
        elif kind == "mhtml":
            from loader.sources.mhtml import saved_pages

            yield from saved_pages(b"".join(capped(pieces, self._max_bytes)), whole)
        elif kind in ("zip", "tar", "warc"):
            items = self._warc(pieces, whole) if kind == "warc" else self._files(kind, pieces, whole, depth, file)
            if (first := next(items, None)) is None:
                wanted = "successful HTML response" if kind == "warc" else f"{EXTENSIONS} file"
                raise SourceError(f"this {kind} archive holds no {wanted}")
            yield first
            yield from items
        else:
            raise SourceError(f"{kind} archives are not read; unpack it and load the folder")

    def _files(
        self, kind: Format, pieces: Iterable[bytes], whole: Document, depth: int, file: IO[bytes] | None
    ) -> Items:
        from loader.sources.members import tar_members, zip_members

        if kind == "zip" and file is None:
            with spooled(pieces, self._max_bytes) as copy:
                yield from self._files(kind, (), whole, depth, copy)
            return
        seen: Counter[int] = Counter()
        for path, content in zip_members(file) if file and kind == "zip" else tar_members(as_file(pieces)):
            yield from self.items(self._metered(content), _member(whole, path, path, seen), depth + 1)

    def _warc(self, pieces: Iterable[bytes], whole: Document) -> Items:
        from loader.sources.warc import captures

        seen: Counter[int] = Counter()
        for capture in captures(as_file(pieces)):
            url = without_user(capture.url)
            page = _member(whole, url_name(url), shown_url(url), seen)
            page = replace(page, url=url if is_web(url) else None, charset=capture.charset)
            try:
                yield self._page(self._metered(capture.content), page)
            except SourceError as fault:
                yield Failure(page.name, page.shown, fault.message)

    def _page(self, pieces: Iterable[bytes], page: Document) -> Document:
        content = b"".join(capped(pieces, self._max_bytes))
        if not content or content.isspace():
            raise SourceError("it is empty; save or fetch the page again")
        return replace(page, content=content)

    def _metered(self, pieces: Iterable[bytes]) -> Iterator[bytes]:
        for piece in pieces:
            self._budget -= len(piece)
            if self._budget < 0:
                raise _Bomb
            yield piece


def _member(archive: Document, name: str, shown: str, seen: Counter[int]) -> Document:
    """A repeated name is numbered, so that no copy withdraws another and the later one sorts last."""
    seen[hash(name)] += 1
    copy = f"#{seen[hash(name)]:06}" if seen[hash(name)] > 1 else ""
    return Document(f"{archive.name}!{name}{copy}", f"{archive.shown}!{shown}{copy}", b"", source=archive.source)


def _decompressed(kind: Format, file: IO[bytes]) -> Iterator[bytes]:
    import bz2
    import gzip
    import lzma

    with gzip.open(file) if kind == "gzip" else bz2.open(file) if kind == "bzip2" else lzma.open(file) as plain:
        yield from chunks(plain)


def _damage() -> tuple[type[Exception], ...]:
    """What the standard library raises on a corrupt archive."""
    import lzma
    import struct
    import tarfile
    import zipfile

    formats = (zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, struct.error)
    return (*formats, OSError, EOFError, ValueError, OverflowError, NotImplementedError, RecursionError)
