"""The pages and archives inside zip and tar files."""

import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import IO

from loader.errors import SourceError
from loader.sources.filenames import is_hidden, is_wanted, printable, saved_page
from loader.sources.streams import CHUNK, chunks

Member = tuple[str, Iterable[bytes]]

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def zip_members(file: IO[bytes]) -> Iterator[Member]:
    with zipfile.ZipFile(file) as archive:
        entries = [(_zip_path(entry), entry) for entry in archive.infolist() if not entry.is_dir()]
        stems = {path.rpartition(".")[0] for path, _ in entries if is_wanted(path)}
        for path, entry in sorted(entries, key=lambda pair: pair[0]):
            if _is_read(path, stems):
                yield path, _zip_content(archive, entry)


def tar_members(file: IO[bytes], metered: Callable[[Iterable[bytes]], Iterable[bytes]]) -> Iterator[Member]:
    """A page may come after the folder of its assets, so what lies in such a folder waits on disk until the end."""
    stems: set[str] = set()
    waiting: list[tuple[str, int, int]] = []
    with tempfile.SpooledTemporaryFile(CHUNK) as spool:
        for path, content in _tar_files(file):
            if not _is_read(path, stems):
                continue
            stems.add(path.rpartition(".")[0])
            if any(map(saved_page, path.split("/")[:-1])):
                waiting.append((path, spool.tell(), sum(map(spool.write, metered(content)))))
            else:
                yield path, content
        for path, start, size in waiting:
            if _is_read(path, stems):
                spool.seek(start)
                yield path, (spool.read(min(CHUNK, left)) for left in range(size, 0, -CHUNK))


def _tar_files(file: IO[bytes]) -> Iterator[Member]:
    blocks = _Blocks(file)
    with tarfile.open(fileobj=blocks, mode="r|", bufsize=tarfile.BLOCKSIZE, encoding="utf-8") as archive:  # type: ignore[call-overload]
        while entry := archive.next():
            archive.members.clear()  # Or memory grows with the archive.
            if entry.isfile():
                yield _clean(entry.name), chunks(archive.extractfile(entry))
    # tarfile takes a broken or missing header for the end of the archive.
    if blocks.last != bytes(tarfile.BLOCKSIZE):
        raise tarfile.ReadError
    for _ in chunks(file):  # A compressed file's checksum comes last.
        pass


class _Blocks:
    """A file that remembers what was last read from it."""

    def __init__(self, file: IO[bytes]):
        self._file = file
        self.last = b""

    def read(self, size: int) -> bytes:
        self.last = self._file.read(size)
        return self.last


def _zip_content(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise SourceError("this member is encrypted; unpack the archive with its password and load the folder")
    # zipfile expands the rarer methods with no bound on memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise SourceError("this member's compression is not read; unpack the archive and load the folder")
    with archive.open(entry) as member:
        yield from chunks(member)


def _zip_path(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return _clean(name.replace("\\", "/"))


def _clean(path: str) -> str:
    return printable("/".join(part for part in path.split("/") if part not in ("", ".")))


def _is_read(path: str, stems: set[str]) -> bool:
    """As in a folder: no hidden files, and no assets of a saved page."""
    parts = path.split("/")
    folders = ("/".join(parts[:depth]) for depth in range(1, len(parts)))
    return is_wanted(path) and not any(map(is_hidden, parts)) and not any(saved_page(f) in stems for f in folders)
