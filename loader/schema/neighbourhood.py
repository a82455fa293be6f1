"""What the rest of an ontology says of the schema's classes."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from loader.model import Entity, Meaning, Neighbourhood
from loader.ontology import Concept, Property, Vocabulary

# With this many concepts left out, an ontology was not written for these pages, and has a concept for most words.
BROAD = 100
_SHARED_TRANSLATIONS = 2  # one may be a word with two senses


def other_terms(entities: Mapping[str, Entity], vocabulary: Vocabulary) -> tuple[str, ...]:
    meanings = _meanings(entities)
    used = {term for meaning in meanings for term in (*meaning.terms, *meaning.range_terms, *meaning.markers)}
    parents = {parent for meaning in meanings for parent in meaning.parents}
    terms = {term for concept in _concepts(vocabulary) if concept.iri not in parents for term in concept.meaning.terms}
    return tuple(sorted(terms - used))


def families(entities: Mapping[str, Entity], vocabulary: Vocabulary) -> tuple[Meaning, ...]:
    """A column headed "Company" names a bank or a shop, though the schema has only those."""
    stored = {entity.meaning.iri for entity in entities.values()}
    counts = Counter(iri for entity in entities.values() if not entity.neighbourhood for iri in entity.meaning.parents)
    shared = sorted(iri for iri, count in counts.items() if count > 1 and iri not in stored)
    return tuple(
        Meaning(iri, kind.meaning.label, kind.meaning.terms) for iri in shared if (kind := vocabulary.classes.get(iri))
    )


def with_neighbourhoods(entities: dict[str, Entity], vocabulary: Vocabulary) -> dict[str, Entity]:
    """The entities, each with its neighbourhood if the ontology is broad."""
    used = {meaning.iri for meaning in _meanings(entities)}
    if sum(concept.declared and concept.iri not in used for concept in _concepts(vocabulary)) < BROAD:
        return entities
    whole = _Ontology(vocabulary, {entity.meaning.iri for entity in entities.values()})
    return {name: replace(entity, neighbourhood=whole.neighbourhood(entity)) for name, entity in entities.items()}


class _Ontology:
    def __init__(self, vocabulary: Vocabulary, stored: set[str]) -> None:
        self._classes, self._properties = vocabulary.classes, vocabulary.properties
        declared = [kind.meaning for kind in self._classes.values() if kind.declared]
        self._count = len(declared)
        self._sizes = Counter(iri for kind in declared for iri in (kind.iri, *kind.parents))
        self._narrower: dict[str | None, list[Meaning]] = {}
        for kind in declared:
            if kind.iri not in stored:
                nearest = next((parent for parent in kind.parents if parent in stored), None)
                self._narrower.setdefault(nearest, []).append(kind)
        self._by_domain: dict[str, list[Meaning]] = {}
        self._by_translation: dict[str, list[str]] = {}
        for role in self._properties.values():
            for domain in role.domains:
                self._by_domain.setdefault(domain, []).append(role.meaning)
            for term in _translations(role):
                self._by_translation.setdefault(term, []).append(role.iri)

    def neighbourhood(self, entity: Entity) -> Neighbourhood:
        kind = entity.meaning
        above = (self._classes[iri] for iri in kind.parents)
        meanings = {name: member.meaning for name, member in entity.members.items() if member.meaning}
        roles = {name: self._properties[one.iri] for name, one in meanings.items() if one.iri in self._properties}
        own = {role.iri for role in roles.values()}
        serving = (role for iri in (kind.iri, *kind.parents) for role in self._by_domain.get(iri, ()))
        return Neighbourhood(
            broader=tuple(parent.meaning.label for parent in above if parent.declared),
            narrower=_terms(self._narrower.get(kind.iri, ())),
            aspects=_terms(role for role in serving if role.iri not in own),
            kindred=tuple((name, term) for name, role in roles.items() for term in self._kindred(role, own)),
            rarity=tuple((name, self._rarity(role, kind)) for name, role in roles.items()),
        )

    def _kindred(self, role: Property, own: set[str]) -> tuple[str, ...]:
        """ "Height" and "elevation" are one word in German and in Dutch, and have one range."""
        shared = Counter(iri for term in _translations(role) for iri in self._by_translation[term])
        iris = {*role.alike, *(iri for iri, count in shared.items() if count >= _SHARED_TRANSLATIONS)} - own
        kin = (self._properties[iri].meaning for iri in iris)
        return _terms(one for one in kin if (one.datatype, one.ranges) == (role.meaning.datatype, role.meaning.ranges))

    def _rarity(self, role: Property, owner: Meaning) -> float:
        """Its inverse frequency among the classes. One that is mapped by hand to a stranger may be any class's."""
        lineage = (owner.iri, *owner.parents)
        if not any(iri in lineage or owner.iri in self._classes[iri].meaning.parents for iri in role.domains):
            return 0.0
        served = max(1, min(self._count, sum(self._sizes[iri] for iri in role.domains)))
        return round(1 - math.log(served) / math.log(self._count + 1), 2)


def _translations(role: Property) -> set[str]:
    return {term.partition(" (")[0].casefold() for term in role.meaning.translations}


def _meanings(entities: Mapping[str, Entity]) -> list[Meaning]:
    members = (member for entity in entities.values() for member in entity.members.values())
    return [*(entity.meaning for entity in entities.values()), *(one.meaning for one in members if one.meaning)]


def _concepts(vocabulary: Vocabulary) -> list[Concept]:
    return [*vocabulary.classes.values(), *vocabulary.properties.values()]


def _terms(meanings: Iterable[Meaning]) -> tuple[str, ...]:
    """Less translations: of thousands of words in many languages, some are bound to be on any page."""
    return tuple(sorted({term for one in meanings for term in one.terms if term not in one.translations}))
