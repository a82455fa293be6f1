"""A compiled ontology: plain, immutable and picklable, and the same whatever syntax it was written in."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from loader.model import Meaning


@dataclass(frozen=True)
class Concept:
    """A class or a property, with its equivalents folded in."""

    meaning: Meaning
    iris: tuple[str, ...]  # its own, then those of its equivalents
    declared: bool  # False for one that is only mentioned, such as a superclass from another ontology

    @property
    def iri(self) -> str:
        return self.meaning.iri


@dataclass(frozen=True)
class OntologyClass(Concept):
    keys: tuple[tuple[str, ...], ...] = ()  # each the sorted IRIs of its properties; its own first, then inherited
    required: tuple[str, ...] = ()  # the properties that its restrictions, or inherited ones, demand


@dataclass(frozen=True)
class Property(Concept):
    domains: tuple[str, ...] = ()  # none: it serves any class
    parents: tuple[str, ...] = ()  # its superproperties, nearest first
    naming: bool = False
    alike: tuple[str, ...] = ()  # the properties that are equated with the same one of another ontology

    def serves(self, owner: OntologyClass) -> bool:
        if not self.domains or self.iri in owner.required or any(self.iri in key for key in owner.keys):
            return True
        return owner.iri in self.domains or any(parent in self.domains for parent in owner.meaning.parents)


@dataclass(frozen=True)
class Vocabulary:
    classes: Mapping[str, OntologyClass]  # by IRI, sorted
    properties: Mapping[str, Property]
    faults: tuple[str, ...] = field(default=(), compare=False)  # what was written and had no effect
    doubts: tuple[str, ...] = field(default=(), compare=False)  # what may be meant, such as a term with two meanings
    files: tuple[str, ...] = field(default=(), compare=False)  # every file read, imports included

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.faults + self.doubts
