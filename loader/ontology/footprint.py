"""What a reading of ontologies saw on the disk, so that a later one can tell whether it would see the same."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Footprint:
    """What was looked for and not found counts too: a missing import or catalog may turn up."""

    files: dict[str, str | None] = field(default_factory=dict)
    searches: list[tuple[str, list[str], list[str]]] = field(default_factory=list)  # folder, names sought, names found

    def has_file(self, path: Path) -> bool:
        """Whether it is a regular file. Ask before reading it."""
        if str(path) not in self.files:
            self.files[str(path)] = _state(path)
        return self.files[str(path)] is not None

    def search(self, folder: Path, names: Iterable[str]) -> list[Path]:
        """The files of a folder that have one of these lower-case names, in any case."""
        sought = sorted(names)
        found = _named(folder, sought)
        self.searches.append((str(folder), sought, found))
        return [folder / name for name in found if self.has_file(folder / name)]

    def unchanged(self) -> bool:
        return all(_state(Path(path)) == state for path, state in self.files.items()) and all(
            _named(Path(folder), sought) == found for folder, sought, found in self.searches
        )


def _state(path: Path) -> str | None:
    """Where a link leads matters, since relative IRIs start from there."""
    if not path.is_file():
        return None
    try:
        return f"{hashlib.sha256(path.read_bytes()).hexdigest()} {path.resolve()}"
    except OSError:
        return "unreadable"  # whoever reads it says why


def _named(folder: Path, names: list[str]) -> list[str]:
    return sorted(path.name for path in folder.iterdir() if path.name.lower() in names)
