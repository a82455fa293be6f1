"""A schema joined to its ontology: all that matching and storing know of a domain. Immutable and picklable."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from loader.values.types import ValueType

Collection = Literal["set", "list", "bag"]


@dataclass(frozen=True)
class Value:
    """A known value: an individual, or a concept of a SKOS scheme."""

    iri: str
    label: str  # the preferred label, which is what is stored
    terms: tuple[str, ...]  # every way of writing it, the label included
    within: tuple[str, ...] = ()  # the values that include it, at any distance, nearest first


@dataclass(frozen=True)
class Meaning:
    """What the ontology says of a concept, with its equivalents folded in.

    A property whose range is a class has that class's values, and its terms in `range_terms`.
    """

    iri: str
    label: str
    terms: tuple[str, ...]
    range_terms: tuple[str, ...] = ()
    values: tuple[Value, ...] = ()
    patterns: tuple[str, ...] = ()
    formats: tuple[str, ...] = ()  # local names of built-in formats: "Email"
    keywords: tuple[str, ...] = ()
    markers: tuple[str, ...] = ()
    min_length: int | None = None
    max_length: int | None = None
    unit: str | None = None
    datatype: str | None = None  # local name of an XSD range: "integer", "anyURI"
    ranges: tuple[str, ...] = ()  # IRIs of a property's range classes
    parents: tuple[str, ...] = ()  # IRIs of a class's named superclasses, nearest first
    within: tuple[str, ...] = ()  # IRIs, nearest first: outer properties, then classes that include it or its range
    translations: tuple[str, ...] = ()  # the terms that are only in other languages than the label's
    heading: bool = False  # a property whose value may be the heading over a record's group


@dataclass(frozen=True)
class Attribute:
    name: str  # as the schema spells it; a struct's field is "address.street"
    type: ValueType
    meaning: Meaning | None  # None for `x_unit`, and for what only --set fills
    collection: Collection | None = None
    unit_of: str | None = None  # on `x_unit`, the name of `x`
    whole: Meaning | None = None  # on a struct's field, what the struct stands for, if only by its name


@dataclass(frozen=True)
class Relationship:
    name: str
    target: str  # the name of an entity
    meaning: Meaning | None  # the property; its target's class where it has none
    collection: Collection | None = None  # None: to one
    inverse: str | None = None  # the name of a relationship of the target


@dataclass(frozen=True)
class Neighbourhood:
    """Where a class stands in a broad ontology, such as a published one. It makes up for the lack of synonyms."""

    broader: tuple[str, ...] = ()  # the terms of its superclasses
    narrower: tuple[str, ...] = ()  # of its subclasses that the schema leaves out
    aspects: tuple[str, ...] = ()  # of its properties that the schema leaves out
    kindred: tuple[tuple[str, str], ...] = ()  # a member's name, and a term of a property that means nearly the same
    rarity: tuple[tuple[str, float], ...] = ()  # by member: from 0 if any class has its property, to 1 if no other has


@dataclass(frozen=True)
class Entity:
    """A class of the schema, with all that it inherits. Interfaces are not entities."""

    name: str
    meaning: Meaning
    attributes: tuple[Attribute, ...]
    relationships: tuple[Relationship, ...] = ()
    extent: str | None = None
    key: tuple[str, ...] = ()  # names of single attributes and relationships to one
    required: frozenset[str] = frozenset()  # names; the key is among them
    naming: str | None = None  # the attribute that holds a thing's name
    bases: tuple[str, ...] = ()  # the classes and interfaces that it inherits from, nearest first
    neighbourhood: Neighbourhood | None = None  # None unless the ontology is broad

    @cached_property
    def members(self) -> Mapping[str, Attribute | Relationship]:
        found: tuple[Attribute | Relationship, ...] = (*self.attributes, *self.relationships)
        return {member.name: member for member in found}


class Renaming(NamedTuple):
    """Names that changed together, as the schema notes it."""

    time: str  # which a database knows it by
    names: tuple[tuple[str, str], ...]  # old and new: ("Product", "Item") or ("Product.price", "cost")


@dataclass(frozen=True)
class Model:
    entities: Mapping[str, Entity]  # by name, in the schema's order
    fingerprint: str = ""  # changes when anything that bears on a result does, and not with a file's syntax or path
    warnings: tuple[str, ...] = field(default=(), compare=False)  # faults that do not stop a load
    other_terms: tuple[str, ...] = ()  # of the concepts that the schema leaves out: a "Fax" column is then no phone
    families: tuple[Meaning, ...] = ()  # superclasses that the schema leaves out, and that several of its classes share
    renamings: tuple[Renaming, ...] = field(default=(), compare=False)  # earliest first
