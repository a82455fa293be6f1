"""ODL as it is written: declarations, before any name is resolved."""

from dataclasses import dataclass, field
from typing import NamedTuple

from loader.schema.classes import Place

Scope = tuple[str, ...]


class Name(NamedTuple):
    text: str  # may be scoped: "Shop::Product"
    place: Place


@dataclass(eq=False)
class Declaration:
    """Something that can be named as a type, or a constant."""

    name: Name
    scope: Scope = field(default=(), kw_only=True)

    @property
    def path(self) -> Scope:
        return (*self.scope, self.name.text)


@dataclass
class TypeUse:
    name: Name  # a number too, as the bound in `string<20>`
    arguments: list["TypeUse | Declaration"] = field(default_factory=list)


@dataclass
class Field:
    """An attribute, a relationship or a field of a struct."""

    name: Name
    type: TypeUse | Declaration
    is_relationship: bool = False
    inverse: Name | None = None
    concept: str | None = None


@dataclass(eq=False)
class Struct(Declaration):
    fields: list[Field]


@dataclass(eq=False)
class Enum(Declaration):
    choices: list[Name]


@dataclass(eq=False)
class Typedef(Declaration):
    type: TypeUse | Declaration


@dataclass(eq=False)
class Constant(Declaration):
    value: str


@dataclass(eq=False)
class Class(Declaration):
    is_interface: bool
    bases: list[Name] = field(default_factory=list)
    extent: Name | None = None
    keys: list[list[Name]] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    concept: str | None = None
