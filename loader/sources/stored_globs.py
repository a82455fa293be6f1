"""Globs over the names that sources are stored under, whose files may be gone."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from loader.sources.filenames import is_archive, is_hidden
from loader.sources.items import Source
from loader.sources.locate import archive_of, fits, identity, is_magic, is_remote, local_path


def stored_matches(location: str, names: Iterable[str]) -> set[str] | None:
    """The files and archives that a glob matches, or that lie in a folder that it matches. None if it is no glob."""
    path = local_path(location)
    if is_remote(location) or not is_magic(path) or os.path.lexists(path) or archive_of(path):
        return None
    # A folder that exists is taken as it is, so that `[2024]` in its name is no set.
    whole = Path(path)
    base = next((up for up in whole.parents if not is_magic(str(up)) or os.path.lexists(up)), Path())
    start, pattern = Path(identity(Source(str(base.absolute())))).parts, whole.parts[len(base.parts) :]
    if path.endswith(("/", os.sep)):  # only folders, as in a shell
        pattern += ("**",)
    files = ((name, Path(name).parts) for name in set(map(_file_of, names)))
    return {name for name, parts in files if parts[: len(start)] == start and _leads_to(pattern, parts[len(start) :])}


def _file_of(name: str) -> str:
    """A member stands for its archive, or `*.html` would reach into every archive in the folder."""
    starts = (name[: mark.start()] for mark in re.finditer("!", name))
    return next(filter(is_archive, starts), name)


def _leads_to(pattern: Sequence[str], parts: Sequence[str]) -> bool:
    if not pattern or not parts:
        return not pattern
    if pattern[0] == "**":
        return _leads_to(pattern[1:], parts) or (not is_hidden(parts[0]) and _leads_to(pattern, parts[1:]))
    same = pattern[0] == parts[0] or (is_magic(pattern[0]) and fits(parts[0], pattern[0]))
    return same and _leads_to(pattern[1:], parts[1:])
