"""The changes to a schema that need no text editor."""

from collections.abc import Sequence
from dataclasses import dataclass

from loader.model import Collection


@dataclass(frozen=True)
class Rename:
    """Of the class `name`, or of its `member`. The concept stays the same."""

    name: str
    to: str
    member: str | None = None


@dataclass(frozen=True)
class CardinalityIs:
    """A `collection` of None is a single value."""

    name: str
    member: str
    collection: Collection | None


@dataclass(frozen=True)
class KeyIs:
    name: str
    members: Sequence[str]


SchemaEdit = Rename | CardinalityIs | KeyIs
