"""JSON entries in the user's cache folder. Whatever goes wrong here costs time and changes no result."""

import hashlib
import json
import os
import re
import stat
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from loader.version import __version__

VARIABLE = "ONTOLOAD_CACHE"
MOST_ENTRIES = 100
MOST_BYTES = 100_000_000

_OURS = re.compile(r"[0-9a-f]{64}\.\w+")
_PACKAGE = Path(__file__).parents[1]


def entry_named(key: object, parts: tuple[str, ...], libraries: tuple[str, ...]) -> Path | None:
    """Where to keep what these folders of ours, and these libraries, make of `key`."""
    with suppress(OSError, RuntimeError):  # the latter where the user has no home
        if folder := _folder():
            made_of = ascii((__version__, _compiler(parts, libraries), key))
            return folder / f"{_digest(made_of.encode()).decode()}.entry"
    return None


def read(entry: Path) -> Any:
    """None unless it is there, and whole."""
    with suppress(OSError):
        checksum, _, body = entry.read_bytes().partition(b"\n")
        if checksum == _digest(body):
            with suppress(OSError):
                os.utime(entry)  # the least recently used go first
            return json.loads(body)
    return None


def write(entry: Path, data: object) -> None:
    body = json.dumps(data, separators=(",", ":")).encode()
    draft = entry.with_suffix("." + os.urandom(8).hex())
    with suppress(OSError):
        if len(body) < MOST_BYTES:
            try:
                draft.write_bytes(_digest(body) + b"\n" + body)
                draft.replace(entry)
            finally:
                draft.unlink(missing_ok=True)
            _trim(entry.parent)


def _folder() -> Path | None:
    root = os.environ.get(VARIABLE)
    if root is None:
        from platformdirs import user_cache_dir

        root = user_cache_dir("ontoload", appauthor=False)
    if not root or root.startswith("~"):
        return None
    folder = Path(root, "compiled")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    status = folder.lstat()
    # Whoever can write here can change what is loaded. Windows keeps a user's own folders private by itself.
    shared = sys.platform != "win32" and (status.st_uid != os.getuid() or status.st_mode & 0o022)
    return folder if stat.S_ISDIR(status.st_mode) and not shared else None


@cache  # a process keeps the code that it has imported
def _compiler(parts: tuple[str, ...], libraries: tuple[str, ...]) -> object:
    """The code that compiles. The version alone would miss an edit in a checkout, or a new parser."""
    ours = sorted(path for part in ("", *parts) for path in (_PACKAGE / part).glob("*.*"))
    theirs = [Path(spec.origin) for spec in map(find_spec, libraries) if spec and spec.origin]
    stamps = [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, ours + theirs)]
    return sys.version, str(_PACKAGE), stamps


def _trim(folder: Path) -> None:
    with os.scandir(folder) as listed:
        files = [(file.stat(), file.name) for file in listed if _OURS.fullmatch(file.name)]
    total = 0
    for count, (status, name) in enumerate(sorted(files, key=lambda file: -file[0].st_mtime_ns), 1):
        total += status.st_size
        if count > MOST_ENTRIES or total > MOST_BYTES:
            (folder / name).unlink(missing_ok=True)


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()
