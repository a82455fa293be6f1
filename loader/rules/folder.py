"""The folder of a rule repository. Changes are staged, so that a correction that fails leaves nothing behind."""

import hashlib
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from loader.errors import RuleError
from loader.text import fold, split_name
from loader.textfile import read_text, toml_fault

FORMAT = 2
_MARKER = "repository.toml"
_WRAPPERS = "wrappers"  # a folder that has only these is a repository too
_LOCK = ".lock"
_LOCK_SECONDS = 60


class RuleFolder:
    """Files are named by their path within it, with "/"."""

    def __init__(self, folder: Path, scratch: Path | None = None) -> None:
        self.folder, self._scratch = folder, scratch
        self._staged: dict[str, bytes | None] = {}
        self.revision = 0  # grows with each change that is staged
        self._format = 0
        if (folder / _MARKER).exists():
            self._format = self._stored_format()
        elif scratch is not None or (folder / _WRAPPERS).is_dir():
            pass
        elif not folder.is_dir():
            raise RuleError("there is no such rule repository; check the path. `ontoload teach` makes one", str(folder))
        elif any(not path.name.startswith(".") for path in folder.iterdir()):
            raise RuleError(f"this is no rule repository, since it has no {_MARKER}; check the path", str(folder))

    def as_stored(self) -> "RuleFolder":
        """Without what is staged."""
        return RuleFolder(self.folder, self._scratch)

    def changed(self) -> list[str]:
        """The files that are staged to be other than they are."""
        return [name for name, content in self._staged.items() if content != self._stored(name)]

    def names(self, pattern: str) -> list[str]:
        """Less the hidden files that editors and file managers leave."""
        stored = {path.relative_to(self.folder).as_posix() for path in self.folder.glob(pattern) if path.is_file()}
        stored |= {name for name in self._staged if Path(name).match(pattern)}
        return sorted(name for name in stored if self.has(name) and not Path(name).name.startswith("."))

    def has(self, name: str) -> bool:
        return self._staged[name] is not None if name in self._staged else (self.folder / name).is_file()

    def path(self, name: str) -> Path:
        """Where the file can be read as it now stands."""
        return self._scratch / name if self._scratch and name in self._staged else self.folder / name

    def text(self, name: str) -> str:
        return read_text(self.path(name), RuleError) if self.has(name) else ""

    def toml(self, name: str) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text(name))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise self.fault(name, toml_fault(self.text(name), error)) from None

    def fault(self, name: str, message: str) -> RuleError:
        return RuleError(f"{message}; mend the file, or delete it and teach again", str(self.folder / name))

    def put(self, name: str, content: bytes) -> None:
        assert self._scratch is not None, "only an edited repository changes"
        self._staged[name] = content
        self.revision += 1
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_bytes(content)

    def put_toml(self, name: str, data: Mapping[str, Any], comment: str) -> None:
        import tomli_w

        self.put(name, f"# {comment}\n{tomli_w.dumps(data)}".encode(errors="replace"))

    def drop(self, name: str) -> None:
        self._staged[name] = None
        self.revision += 1

    def _stored(self, name: str) -> bytes | None:
        return (self.folder / name).read_bytes() if (self.folder / name).is_file() else None

    def _commit(self) -> None:
        """Every file is written in full before any takes its place, and old ones go last."""
        if self._format < FORMAT and (self.changed() or not self._format):
            self.put_toml(_MARKER, {"format": FORMAT}, "Rules for ontoload, written by `ontoload teach`.")
            if not self.has(".gitignore"):
                self.put(".gitignore", f"{_LOCK}\n".encode())
        kept = {name: content for name, content in self._staged.items() if content is not None}
        # The marker goes first, so that no older version meets keys that it does not know.
        names = sorted(kept.keys() & self.changed(), key=lambda name: (name != _MARKER, name))
        changed = {self.folder / name: kept[name] for name in names}
        partial = {path: path.with_name(f".{path.name}.partial") for path in changed}
        try:
            for path, content in changed.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                with partial[path].open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
            for path in changed:
                partial[path].replace(path)
        finally:
            for path in partial.values():
                with suppress(OSError):
                    path.unlink()
        for path in (self.folder / name for name in self._staged if name not in kept):
            path.unlink(missing_ok=True)
            with suppress(OSError):
                path.parent.rmdir()  # only if it is empty

    def _stored_format(self) -> int:
        found = self.toml(_MARKER).get("format")
        if type(found) is not int or found < 1:
            raise RuleError(f"this must say `format = {FORMAT}`", str(self.folder / _MARKER))
        if found > FORMAT:
            message = f"the repository has format {found}, and this version knows only {FORMAT}; upgrade ontoload"
            raise RuleError(message, str(self.folder))
        return found


@contextmanager
def staging(folder: Path) -> Iterator[RuleFolder]:
    """A repository whose changes are never written. The folder need not exist."""
    from tempfile import TemporaryDirectory

    if folder.is_file():
        raise RuleError("the repository cannot be read: it is a file, not a folder", str(folder))
    with TemporaryDirectory(prefix="ontoload-") as scratch:
        yield RuleFolder(folder, Path(scratch))


@contextmanager
def editing(folder: Path) -> Iterator[RuleFolder]:
    """Makes the repository if need be. One process edits it at a time, and nothing is written if the block raises."""
    from filelock import FileLock, Timeout

    is_new = not folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / _LOCK, timeout=_LOCK_SECONDS), staging(folder) as repository:
            yield repository
            repository._commit()
    except Timeout:
        raise RuleError("another process has been teaching it for a minute; try again", str(folder)) from None
    except OSError as fault:
        reason = "it is a file, not a folder" if folder.is_file() else fault.strerror
        raise RuleError(f"the repository cannot be written: {reason}", str(folder)) from None
    finally:
        if is_new and not (folder / _MARKER).exists():
            with suppress(OSError):
                (folder / _LOCK).unlink(missing_ok=True)
                folder.rmdir()


def slug(name: str, otherwise: str) -> str:
    """Safe in a file's name on any system."""
    return "-".join(re.findall("[a-z0-9]+", fold(split_name(name))))[:40].strip("-") or otherwise


def numbered(stem: str) -> Iterator[str]:
    """The names to try in turn: shop, shop-2, shop-3."""
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def digest(*parts: object, length: int = 8) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:length]
