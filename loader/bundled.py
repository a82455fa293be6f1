"""Where the ontologies, schemas and SQL that ship with the product are."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent


def folder(name: Literal["ontologies", "schemas", "sql"]) -> Path:
    """A wheel holds these inside the package; a checkout, beside it."""
    installed = _PACKAGE / "_data" / name
    return installed if installed.is_dir() else _PACKAGE.parent / name
