"""Files that have moved: which stored source a file with a new name may be.

This only proposes. The store agrees if the file has most of that source's records.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from itertools import chain
from os.path import lexists
from pathlib import PurePath
from typing import Any, NamedTuple


def is_deleted(name: str) -> bool:
    """Where its folder is missing too, this may just be another machine."""
    path = PurePath(name)
    return path.is_absolute() and not lexists(path) and lexists(path.parent)


class _File(NamedTuple):
    path: PurePath
    member: str  # "!name" in an archive, else empty

    @property
    def name(self) -> str:
        return f"{self.path}{self.member}"

    def endings(self) -> list[tuple[str, ...]]:
        """The longest first."""
        parts = self.path.parts
        return [(*parts[start:], self.member) for start in range(len(parts))]


def _file(name: str, origin: str | None) -> _File | None:
    path = PurePath(origin or name)
    return _File(path, name.removeprefix(origin or name)) if path.is_absolute() else None


class Moves:
    def __init__(self, stored: Callable[[], Iterable[Sequence[Any]]]) -> None:
        """`stored` gives each loaded source's name, origin, hash and number of objects."""
        self._stored = cache(stored)
        self._proposed: set[_File] = set()
        self._copies = cache(self._gone_copies)

    def former(self, name: str, origin: str | None, content_hash: str, typed: str) -> str | None:
        """A file that has gone, and had the same name in a folder that has gone too, or else the same content."""
        new = _file(name, origin) if self._stored() and name not in self._settled else None
        if new is None:
            return None
        likest = next((own for ending in new.endings() if (own := self._by_ending.get(ending, set()) - {new})), ())
        # The same relative path names the same file, whether or not the old folder is still there.
        is_typed_alike = not PurePath(typed).is_absolute() and all(old.name.endswith(os.sep + typed) for old in likest)
        gone = [
            old for old in likest if len(likest) == 1 and not lexists(old.path if is_typed_alike else old.path.parent)
        ]
        for old in chain(gone, self._copies(content_hash, new.member)):
            if old not in self._proposed:
                self._proposed.add(old)
                return old.name
        return None

    def _gone_copies(self, content_hash: str, member: str) -> list[_File]:
        return sorted(
            old for old in self._by_hash.get(content_hash, ()) if old.member == member and not lexists(old.path)
        )

    @cached_property
    def _settled(self) -> set[str]:
        return {name for name, _, _, objects in self._stored() if objects}

    @cached_property
    def _by_hash(self) -> dict[str, set[_File]]:
        files = defaultdict(set)
        for name, origin, content_hash, _ in self._stored():
            if file := _file(name, origin):
                files[content_hash].add(file)
        return files

    @cached_property
    def _by_ending(self) -> dict[tuple[str, ...], set[_File]]:
        """Three files of each are enough to tell that an ending is not one file's."""
        files: defaultdict[tuple[str, ...], set[_File]] = defaultdict(set)
        for file in set[_File]().union(*self._by_hash.values()):
            for ending in file.endings():
                if len(files[ending]) < 3:
                    files[ending].add(file)
        return files
