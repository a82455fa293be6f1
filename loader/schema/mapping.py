"""Map each class, attribute and relationship onto a concept."""

from collections.abc import Callable
from functools import cached_property
from typing import NoReturn

from loader.lexicon import Lexicon
from loader.ontology import Concept, OntologyClass, Property, Vocabulary
from loader.ontology.names import local_name
from loader.schema.classes import NO_CONCEPT, Enclosure, Member, SchemaClass, one_of
from loader.schema.lookup import ConceptIndex, Unmapped, nearest_terms, only
from loader.text import split_name

_BY_HAND = "add the name as a skos:altLabel, or end the line with `// concept: <IRI>`"


class Mapper:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.classes = ConceptIndex(vocabulary.classes.values())
        self.properties = ConceptIndex(vocabulary.properties.values())

    @cached_property
    def _by_range(self) -> Lexicon[Property]:
        return Lexicon((term, role) for role in self.properties.concepts for term in role.meaning.range_terms)

    def of_class(self, declared: SchemaClass) -> OntologyClass:
        if declared.concept == NO_CONCEPT:
            raise Unmapped("needs a concept; `// concept: none` is for attributes")
        if declared.concept:
            if declared.concept not in self.classes.by_iri:
                self._no_such_iri(declared.concept, "class", self.classes.concepts)
            return self.classes.by_iri[declared.concept]
        if found := self.classes.named(declared.name):
            return only(found)
        nearest = nearest_terms(declared.name, self.classes.concepts)
        raise Unmapped(f"matches no class of the ontology{nearest}. Rename it, {_BY_HAND}")

    def by_hand(self, iri: str) -> Concept:
        found = self.properties.by_iri.get(iri) or self.classes.by_iri.get(iri)
        return found or self._no_such_iri(iri, "concept", [*self.properties.concepts, *self.classes.concepts])

    def of_attribute(self, member: Member, owner: OntologyClass | None) -> Concept:
        """A property by its own terms, else by those of its range, else a class."""
        fits = self._fits(member, owner)
        names = _names(member)
        for search in (self.properties.named, self._ranging_over):
            for name in names:
                if found := search(name, fits):
                    return only(found)
        for name in names:
            if classes := self.classes.named(name):
                return only(classes)
        if elsewhere := self.properties.named(names[-1]):
            domains = one_of(local_name(domain) for domain in elsewhere[0].domains)
            raise Unmapped(
                f"matches <{elsewhere[0].iri}>, but that is a property of {domains}. "
                f"Widen its rdfs:domain, or end the line with `// concept: <{elsewhere[0].iri}>`"
            )
        nearest = nearest_terms(names[-1], [*filter(fits, self.properties.concepts), *self.classes.concepts])
        raise Unmapped(
            f"matches no concept{nearest}. Rename it, {_BY_HAND} (`// concept: none` if only --set fills it)"
        )

    def relationship_by_name(self, member: Member, owner: OntologyClass | None) -> Property | None:
        fits = self._fits(member, owner)
        return next((only(found) for name in _names(member) if (found := self.properties.named(name, fits))), None)

    def relationship_by_target(self, owner: OntologyClass, target: OntologyClass, taken: set[str]) -> Concept:
        """The one property left that leads to the target; with none, the target itself."""
        free = [role for role in self.properties.concepts if role.iri not in taken and role.serves(owner)]
        leading = [role for role in free if target.iri in role.meaning.ranges]
        return only(leading) if leading else target

    def of_enclosure(self, enclosure: Enclosure, owner: OntologyClass | None) -> Concept | None:
        """An attribute whose type is a struct needs no concept, but may have one."""
        if enclosure.concept:
            return None if enclosure.concept == NO_CONCEPT else self.by_hand(enclosure.concept)
        found = self.properties.named(enclosure.name.rpartition(".")[2], lambda role: not owner or role.serves(owner))
        return found[0] if len(found) == 1 else None

    def _fits(self, member: Member, owner: OntologyClass | None) -> Callable[[Property], bool]:
        """A struct's field may be a property of the class that the struct stands for."""
        if owner is None:
            return lambda _: True
        owners = [owner]
        if member.enclosure:
            owners += self.classes.named(member.enclosure.struct)
            whole = self.of_enclosure(member.enclosure, owner)
            kinds = (whole.iri, *whole.meaning.ranges) if whole else ()
            owners += [self.classes.by_iri[iri] for iri in kinds if iri in self.classes.by_iri]
        return lambda role: any(map(role.serves, owners))

    def _ranging_over(self, name: str, fits: Callable[[Property], bool]) -> list[Property]:
        return list(
            {hit.item.iri: hit.item for hit in self._by_range.whole(split_name(name)) if fits(hit.item)}.values()
        )

    def _no_such_iri(self, iri: str, what: str, concepts: list[OntologyClass] | list[Concept]) -> NoReturn:
        raise Unmapped(f"names <{iri}>, which is no {what} of the ontology{nearest_terms(local_name(iri), concepts)}")


def _names(member: Member) -> list[str]:
    """What a member may be called, the fullest first: "address street", "street address", "street"."""
    *outer, name = member.name.split(".")
    if not outer:
        return [name]
    return list(dict.fromkeys((" ".join((*outer, name)), f"{outer[-1]} {name}", f"{name} {outer[-1]}", name)))
