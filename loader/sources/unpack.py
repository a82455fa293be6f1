"""Open whatever a file is packed in, layer by layer, down to its pages."""

import io
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO, NamedTuple

from loader.errors import SourceError
from loader.sources.filenames import EXTENSIONS, is_archive
from loader.sources.formats import Format, sniff
from loader.sources.gzipped import Gunzip
from loader.sources.items import Absent, Document, Failure
from loader.sources.streams import as_file, capped, chunks, peek, spooled
from loader.sources.urls import is_web, shown_url, url_name, without_user

_DEEPEST = 6
# Pages shrink by 5 to 50 times and bombs by 1,000 or more. A few pages' worth is always allowed.
_MOST_EXPANSION = 200
_FREE_PAGES = 4

Items = Iterator[Document | Failure]


class _Bomb(Exception):
    """Ends the whole archive, where a SourceError ends one member."""


class Place(NamedTuple):
    """Where an item is in its file: a point at which reading can start, and the items to pass from there."""

    offset: int = 0  # of a WARC record
    member: int = 0  # of a zip file
    skip: int = 0

    def leads_to(self, other: "Place") -> bool:
        """Whether to read on from here, rather than start again."""
        return self.offset == other.offset and self < other


def unpack(file: IO[bytes], whole: Document, max_bytes: int) -> Items:
    """The pages in a seekable file. `whole` names it, and is what it would be as a single page, less the content."""
    return (item for _, item in Unpacker(file, max_bytes).pages(whole))


class Unpacker:
    """From an `offset`, or once `first_member` is raised, contents and places are right but names may not be."""

    def __init__(self, file: IO[bytes], max_bytes: int, offset: int = 0):
        self._file, self._max_bytes, self._offset = file, max_bytes, offset
        self._budget = max_bytes * _FREE_PAGES + file.seek(0, io.SEEK_END) * _MOST_EXPANSION
        self._next = Place(offset)
        self._outer: Gunzip | None = None  # of the file itself
        self.first_member = 0

    def pages(self, whole: Document) -> Iterator[tuple[Place, Document | Failure]]:
        self._file.seek(self._offset)
        try:
            for item in self.items(chunks(self._file), whole, 0, self._file):
                place = self._next
                self._next = Place(place.offset, place.member, place.skip + 1)
                yield place, item
        except _Bomb:
            message = f"the archive expands more than {_MOST_EXPANSION} times, past the limit; raise it with --max-size"
            yield self._next, Failure(whole.name, whole.shown, message)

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
            if whole.url is None and is_archive(whole.name):
                raise SourceError("it is named as an archive but is not one; get it again, or correct its extension")
            yield self._page(pieces, whole)
        elif depth >= _DEEPEST:
            raise SourceError(f"it is packed more than {_DEEPEST} layers deep; unpack it first")
        elif kind == "gzip":
            gunzip = Gunzip()
            self._outer = self._outer if depth else gunzip
            yield from self._open(self._metered(gunzip(pieces)), whole, depth + 1, None)
        elif kind in ("bzip2", "xz"):
            yield from self._open(self._metered(_decompressed(kind, as_file(pieces))), whole, depth + 1, None)
        elif kind == "mhtml":
            from loader.sources.mhtml import saved_pages

            yield from saved_pages(b"".join(capped(pieces, self._max_bytes)), whole)
        elif kind in ("zip", "tar", "warc"):
            items = (
                self._warc(pieces, whole, depth) if kind == "warc" else self._files(kind, pieces, whole, depth, file)
            )
            if (first := next(items, None)) is None:
                wanted = "successful HTML or JSON response" if kind == "warc" else f"{EXTENSIONS} file"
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
        members = zip_members(file) if file and kind == "zip" else tar_members(as_file(pieces), self._metered)
        for number, (path, content) in enumerate(members):
            if kind == "zip" and not depth:
                if number < self.first_member:
                    continue
                self._next = Place(member=number)
            yield from self.items(self._metered(content), _member(whole, path, path, seen), depth + 1)

    def _warc(self, pieces: Iterable[bytes], whole: Document, depth: int) -> Items:
        from loader.sources.warc import Gap, captures

        seen: Counter[int] = Counter()
        gaps: dict[str, Gap] = {}
        for capture in captures(as_file(pieces)):
            if isinstance(capture, Gap):
                gaps[url_name(capture.url)] = capture
                continue
            if (offset := self._in_file(capture.offset, depth)) is not None:
                self._next = Place(self._offset + offset)
            url = without_user(capture.url)
            page = _member(whole, url_name(url), shown_url(url), seen)
            page = replace(page, url=url if is_web(url) else None, charset=capture.charset)
            try:
                yield self._page(self._metered(capture.content), page)
            except SourceError as fault:
                yield Failure(page.name, page.shown, fault.message)
        if not seen and not any(gap.unchanged for gap in gaps.values()):
            return
        # Last, so that a try that failed does not take its name from one that then succeeded.
        for name, gap in gaps.items():
            page = _member(whole, name, shown_url(gap.url), seen)
            yield Absent(page.name, page.shown, gap.reason, gap.unchanged)

    def _in_file(self, offset: int, depth: int) -> int | None:
        """Where to start reading the file so as to begin at this offset of a stream in it, if that can be done."""
        if depth == 1 and self._outer:
            return self._outer.start_of(offset)
        return None if depth else offset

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
    import lzma

    with bz2.open(file) if kind == "bzip2" else lzma.open(file) as plain:
        yield from chunks(plain)


def _damage() -> tuple[type[Exception], ...]:
    """What the standard library raises on a corrupt archive."""
    import lzma
    import struct
    import tarfile
    import zipfile

    formats = (zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, struct.error)
    return (*formats, OSError, EOFError, ValueError, OverflowError, NotImplementedError, RecursionError)
