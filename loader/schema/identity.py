"""What the ontology demands of a class, in the schema's names: its key, what is required, and its name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from loader.ontology import Concept, OntologyClass, Property
from loader.ontology.names import local_name
from loader.schema.classes import SchemaClass


@dataclass
class Identity:
    declared: SchemaClass
    owner: OntologyClass
    concepts: Mapping[str, Concept]  # by member, or by attribute whose type is a struct
    warn: Callable[[str], None]

    def key(self) -> tuple[str, ...]:
        """The schema's, else the nearest of the ontology's that the class has whole: a part would merge too much."""
        if self.declared.key or not self.owner.keys:
            return self.declared.key
        single = [member.name for member in self.declared.members if not member.collection]
        for key in self.owner.keys:
            holders = [self._holder(iri) for iri in key]
            parts = [[name for name in single if f"{name}.".startswith(f"{holder}.")] for holder in holders if holder]
            if len(parts) == len(key) and all(parts):
                return tuple(name for name in single if any(name in part for part in parts))
        names = ", ".join(map(local_name, self.owner.keys[0]))
        self.warn(
            f"{self.declared.name} has no key, so its objects will not merge: the ontology's key is ({names}), and "
            "the class lacks one single attribute for each. Add what is missing, or declare a key in the schema"
        )
        return ()

    def required(self) -> frozenset[str]:
        members = {member.name for member in self.declared.members}
        found = set()
        for iri in self.owner.required:
            if (holder := self._holder(iri)) and holder in members:
                found.add(holder)
            else:
                self.warn(
                    f"the ontology requires <{iri}> of {self.declared.name}, but no one attribute maps to it, so "
                    "records are loaded without it. Add the attribute, or drop the restriction"
                )
        return frozenset(found)

    def naming(self) -> str | None:
        single = [member.name for member in self.declared.members if member.type and not member.collection]
        roles = {name: role for name in single if isinstance(role := self.concepts.get(name), Property)}
        # The name of a struct, such as an owner's, is not the name of the thing.
        marked = sorted((name for name, role in roles.items() if role.naming), key=lambda name: "." in name)
        rivals = [name for name in marked if "." not in name]
        if len(rivals) > 1:
            self.warn(f"{' and '.join(rivals)} of {self.declared.name} are each marked ol:naming; the first is used")
        called = [name for name in single if name.casefold() == "name"]
        called += [name for name, role in roles.items() if "name" in map(local_name, role.iris) and "." not in name]
        return next(iter(rivals or called or marked), None)

    def _holder(self, iri: str) -> str | None:
        """The one member that maps to a property, else to a subproperty of it."""
        found = [name for name, concept in self.concepts.items() if concept.iri == iri]
        found = [name for name in found if "." not in name] or found
        narrower = [name for name, role in self.concepts.items() if isinstance(role, Property) and iri in role.parents]
        holders = found or narrower
        return holders[0] if len(holders) == 1 else None
