"""A schema as read: its classes, with types resolved, inheritance applied and structs flattened."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from loader.errors import SchemaError
from loader.model import Collection, Renaming
from loader.values.types import ValueType

NO_CONCEPT = "none"
_UNIT = "_unit"


class Place(NamedTuple):
    line: int
    column: int


class Enclosure(NamedTuple):
    """An attribute whose type is a struct, as its fields remember it."""

    name: str  # its whole path: "address"
    struct: str
    concept: str | None


@dataclass(frozen=True)
class Member:
    """An attribute, which has a `type`, or a relationship, which has a `target`."""

    name: str  # a struct's field is "address.street"
    place: Place
    type: ValueType | None = None
    target: str | None = None
    collection: Collection | None = None
    inverse: str | None = None
    concept: str | None = None  # from a `// concept:` comment: an IRI, or NO_CONCEPT
    enclosure: Enclosure | None = None


@dataclass(frozen=True)
class SchemaClass:
    name: str
    place: Place
    members: tuple[Member, ...]  # the inherited ones first
    extent: str | None = None
    key: tuple[str, ...] = ()  # its own, else the nearest inherited one
    bases: tuple[str, ...] = ()  # nearest first
    concept: str | None = None

    def measured_by(self, member: Member) -> Member | None:
        """For the attribute `x_unit`, the attribute `x`."""
        if member.concept or not member.type or not member.name.endswith(_UNIT):
            return None
        return next((other for other in self.members if other.name + _UNIT == member.name and other.type), None)


@dataclass(frozen=True)
class Schema:
    file: str
    classes: tuple[SchemaClass, ...]  # interfaces are not among them
    warnings: tuple[str, ...] = field(default=(), compare=False)
    renamings: tuple[Renaming, ...] = ()


def fault(message: str, place: Place) -> SchemaError:
    """An error at a place; whoever knows the file adds it."""
    return SchemaError(message, None, *place)


def one_of(choices: Iterable[str]) -> str:
    *first, last = choices
    return f"{', '.join(first)} or {last}" if first else last
