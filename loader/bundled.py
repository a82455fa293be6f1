"""The ontologies, schemas and SQL that ship with the product, and the file that a name or a path stands for."""

from pathlib import Path
from typing import Literal

from loader.errors import OntoloadError

_PACKAGE = Path(__file__).resolve().parent
_SUFFIXES = {"ontologies": ".ttl", "schemas": ".odl"}


def folder(name: Literal["ontologies", "schemas", "sql"]) -> Path:
    """A wheel holds these inside the package; a checkout, beside it."""
    installed = _PACKAGE / "_data" / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def locate(source: str | Path, kind: Literal["ontologies", "schemas"], error: type[OntoloadError]) -> Path:
    """A file of that name outranks a bundled one; a folder of that name, which may hold the pages, does not."""
    name = str(source)
    if "://" in name:
        # The address is not repeated, since it may hold a password.
        raise error(f"{kind} are not fetched from a URL; save the file and give its path")
    path = Path(source)
    bundled = {file.stem: file for file in sorted(folder(kind).glob("*" + _SUFFIXES[kind]))}
    try:
        if name in bundled and not path.is_file():
            return bundled[name]
        if path.exists():
            return path
    except OSError as fault:
        raise error(f"the file cannot be read: {fault.strerror}", name) from None
    names = ", ".join(stem for stem in bundled if stem != "ol")
    raise error(f"there is no such file; check the path, or name one of the bundled {kind}: {names}", name)
