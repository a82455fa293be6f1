"""Files that several processes read: one lists a file's pages, and any can then read its share of them."""

import hashlib
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from loader.sources.filenames import is_archive, is_compressed
from loader.sources.formats import HEAD_BYTES, sniff
from loader.sources.items import STDIN, Absent, Document, Failure, Source
from loader.sources.locate import identity, local_path, shown
from loader.sources.unpack import Place, Unpacker
from loader.sources.urls import is_web

_EXPANSION = 5  # of compressed pages, at least


class SharedFile(NamedTuple):
    """A file as the run's own machine sees it. Another machine may have another file at that path."""

    path: str
    size: int
    modified: int
    name: str
    shown: str
    max_bytes: int


class Share(NamedTuple):
    """One page of a file."""

    file: SharedFile
    place: Place
    digest: str | None  # None for a plain file that nobody has read yet
    size: int


Listing = tuple[Document, Share] | tuple[Failure, None]  # the document has no content


def shared_file(source: Source, max_bytes: int) -> SharedFile | None:
    """None for all but a regular file."""
    if source.location != STDIN and not is_web(source.location):
        with suppress(OSError):
            path = os.path.realpath(local_path(source.location))
            if stat.S_ISREG((status := Path(path).stat()).st_mode):
                return SharedFile(path, status.st_size, status.st_mtime_ns, identity(source), shown(source), max_bytes)
    return None


def local_size(source: Source) -> tuple[int, bool]:
    """A guess at the bytes of a file's pages, and at whether it has several."""
    file = shared_file(source, 0)
    return (file.size * (_EXPANSION if is_compressed(file.path) else 1), is_archive(file.path)) if file else (0, False)


def plain_page(file: SharedFile) -> Listing | None:
    """The listing of a file whose first bytes show it to be one page, without reading the rest."""
    with suppress(OSError), Path(file.path).open("rb", buffering=0) as opened:
        head = opened.read(HEAD_BYTES)
        if head.strip() and not sniff(head) and not is_archive(file.name) and file.size <= file.max_bytes:
            return _whole(file), Share(file, Place(), None, file.size)
    return None


def survey(file: SharedFile, *, with_absent: bool = False) -> Iterator[Listing]:
    """What a Reader would give. Nothing, if this machine does not see the file."""
    with ExitStack() as stack:
        try:
            status = Path(file.path).stat()
            if (status.st_size, status.st_mtime_ns) != (file.size, file.modified):
                return
            opened = stack.enter_context(Path(file.path).open("rb"))
        except OSError:
            return
        for place, item in Unpacker(opened, file.max_bytes).pages(_whole(file)):
            if isinstance(item, Document):
                yield replace(item, content=b""), Share(file, place, _digest(item), len(item.content))
            elif with_absent or not isinstance(item, Absent):
                yield item, None


class Cursor:
    """Reads shares. It keeps its place, since a compressed stream can only be read from its start."""

    def __init__(self, passed: Callable[[], None] = lambda: None) -> None:
        self._passed = passed  # called for each page on the way
        self._stack = ExitStack()
        self._last: Share | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def read(self, share: Share) -> bytes | None:
        """None if this machine does not see the file, or sees another page there."""
        last, self._last = self._last, None
        with suppress(OSError):
            if not (last and last.file == share.file and last.place.leads_to(share.place)):
                self._stack.close()
                opened = self._stack.enter_context(Path(share.file.path).open("rb"))  # noqa: SIM115
                self._unpacker = Unpacker(opened, share.file.max_bytes, share.place.offset)
                self._pages = self._unpacker.pages(_whole(share.file))
            self._unpacker.first_member = share.place.member
            item = self._item_at(share.place)
            if isinstance(item, Document) and (
                _digest(item) == share.digest if share.digest else item.name == share.file.name
            ):
                self._last = share
                return item.content
        return None

    def _item_at(self, wanted: Place) -> Document | Failure | None:
        for place, item in self._pages:
            if place >= wanted:
                return item
            self._passed()
        return None


def _whole(file: SharedFile) -> Document:
    return Document(file.name, file.shown, b"")


def _digest(page: Document) -> str:
    return hashlib.sha256(page.content).hexdigest()
