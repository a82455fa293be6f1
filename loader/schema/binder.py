"""Join a schema to a vocabulary, giving the model that pages are matched against and stored by."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from loader.collector import collector_paused
from loader.errors import SchemaError
from loader.model import Attribute, Entity, Meaning, Model, Relationship
from loader.ontology import Concept, OntologyClass, Property, Vocabulary
from loader.schema.classes import NO_CONCEPT, Member, Place, Schema, SchemaClass
from loader.schema.fingerprint import fingerprint
from loader.schema.identity import Identity
from loader.schema.lookup import Unmapped
from loader.schema.mapping import Mapper
from loader.schema.neighbourhood import families, other_terms, with_neighbourhoods
from loader.text import split_name
from loader.values import Kind, Parsed, Setting, column_reader


@collector_paused()
def bind(schema: Schema, vocabulary: Vocabulary) -> Model:
    """Raises one SchemaError that lists every name with no concept, or with two."""
    binder = _Binder(schema, Mapper(vocabulary))
    concepts = [binder.concepts(declared) for declared in schema.classes]
    binder.raise_faults()
    entities = {
        declared.name: binder.entity(declared, found) for declared, found in zip(schema.classes, concepts, strict=True)
    }
    _check_keys(schema, entities)
    warnings = dict.fromkeys((*vocabulary.faults, *schema.warnings, *binder.warnings))
    entities, others = with_neighbourhoods(entities, vocabulary), other_terms(entities, vocabulary)
    shared = families(entities, vocabulary)
    digest = fingerprint([*entities.values(), *shared], others)
    return Model(entities, digest, tuple(warnings), others, shared, schema.renamings)


class _Binder:
    def __init__(self, schema: Schema, mapper: Mapper) -> None:
        self.warnings: list[str] = []
        self._file = schema.file
        self._mapper = mapper
        self._faults: dict[Place, str] = {}
        self._owners: dict[str, OntologyClass] = {}
        for declared in schema.classes:
            with self._noting(f"class {declared.name}", declared.place):
                self._owners[declared.name] = mapper.of_class(declared)

    def concepts(self, declared: SchemaClass) -> dict[str, Concept]:
        """By member, and by attribute whose type is a struct."""
        mapper, owner = self._mapper, self._owners.get(declared.name)
        found: dict[str, Concept] = {}
        by_target = []
        for member in declared.members:
            with self._noting(f"{declared.name}.{member.name}", member.place):
                if member.enclosure and (whole := mapper.of_enclosure(member.enclosure, owner)):
                    found[member.enclosure.name] = whole
                if member.concept == NO_CONCEPT or _unit_of(member, declared):
                    continue
                if member.concept:
                    found[member.name] = mapper.by_hand(member.concept)
                elif member.type:
                    found[member.name] = mapper.of_attribute(member, owner)
                elif role := mapper.relationship_by_name(member, owner):
                    found[member.name] = role
                else:
                    by_target.append(member)
        taken = {concept.iri for concept in found.values()}
        for member in by_target:
            if owner and (target := self._owners.get(str(member.target))):
                with self._noting(f"{declared.name}.{member.name}", member.place):
                    found[member.name] = mapper.relationship_by_target(owner, target, taken)
        return found

    def raise_faults(self) -> None:
        if self._faults:
            (place, first), *rest = sorted(self._faults.items())
            others = [str(SchemaError(message, self._file, *at)) for at, message in rest]
            raise SchemaError("\n".join((first, *others)), self._file, *place)

    def entity(self, declared: SchemaClass, concepts: dict[str, Concept]) -> Entity:
        owner = self._owners[declared.name]
        meanings = self._meanings(declared, concepts)
        identity = Identity(declared, owner, concepts, lambda message: self._warn(declared.place, message))
        key = identity.key()
        attributes = tuple(
            Attribute(
                member.name,
                member.type,
                meanings.get(member.name),
                member.collection,
                _unit_of(member, declared),
                _whole(member, owner, concepts),
            )
            for member in declared.members
            if member.type
        )
        relationships = tuple(
            Relationship(member.name, member.target, meanings.get(member.name), member.collection, member.inverse)
            for member in declared.members
            if member.target
        )
        required = identity.required().union(key)
        return Entity(
            declared.name,
            owner.meaning,
            attributes,
            relationships,
            declared.extent,
            key,
            required,
            identity.naming(),
            declared.bases,
        )

    def _meanings(self, declared: SchemaClass, concepts: dict[str, Concept]) -> dict[str, Meaning]:
        mapped = [(member, concepts[member.name]) for member in declared.members if member.name in concepts]
        uses = Counter(concept.iri for _, concept in mapped)
        first: dict[str, str] = {}
        meanings = {}
        for member, concept in mapped:
            meaning = self._leading_to(member, concept) if member.target else concept.meaning
            if uses[concept.iri] > 1 and member.enclosure:
                # Only their whole names tell `home.street` from `work.street`.
                meaning = replace(meaning, terms=(*meaning.terms, split_name(member.name.replace(".", " "))))
            elif first.setdefault(concept.iri, member.name) != member.name:
                self._warn(
                    member.place,
                    f"{first[concept.iri]} and {member.name} of {declared.name} both map to <{concept.iri}>, so a page "
                    "cannot tell them apart; give each a property of its own",
                )
            meanings[member.name] = meaning
            self._check_enum(member, meaning)
        return meanings

    def _check_enum(self, member: Member, meaning: Meaning) -> None:
        """An enum may be narrower or wider than the known values. Where it is both, the two are likely at odds."""
        if not member.type or not member.type.choices:
            return
        read = column_reader(member.type, (), Setting())
        given = {
            value.label: {one.value for one in map(read.read, value.terms) if isinstance(one, Parsed)}
            for value in meaning.values
        }
        lost = [label for label, members in given.items() if not members]
        unused = [choice for choice in member.type.choices if all(choice not in members for members in given.values())]
        if lost and unused:
            self._warn(
                member.place,
                f'the known value "{lost[0]}" is not in the enum of {member.name}, so it will be rejected, and the '
                f"member {unused[0]} is no known value; if they are one, rename the member or make it a skos:altLabel",
            )

    def _leading_to(self, member: Member, concept: Concept) -> Meaning:
        """A relationship's property answers to its target's terms and values, even if it has no range."""
        meaning, target = concept.meaning, self._owners[str(member.target)].meaning
        if not isinstance(concept, Property):
            return meaning
        if not meaning.ranges:
            values = meaning.values or target.values
            within = (*meaning.within, *target.within)
            return replace(meaning, ranges=(target.iri,), range_terms=target.terms, values=values, within=within)
        ranges = [self._mapper.classes.by_iri[iri].meaning for iri in meaning.ranges]
        related = any(kind.iri in (target.iri, *target.parents) or target.iri in kind.parents for kind in ranges)
        if not related and not member.concept:
            self._warn(
                member.place,
                f"{member.name} leads to {member.target}, but the range of <{meaning.iri}> is <{ranges[0].iri}>; "
                "mend one, or confirm it with `// concept: <IRI>`",
            )
        return meaning

    def _warn(self, place: Place, message: str) -> None:
        self.warnings.append(f"{self._file}:{place.line}: {message}")

    @contextmanager
    def _noting(self, subject: str, place: Place) -> Iterator[None]:
        try:
            yield
        except Unmapped as reason:
            self._faults.setdefault(place, f"{subject} {reason}")


def _whole(member: Member, owner: OntologyClass, concepts: dict[str, Concept]) -> Meaning | None:
    if member.enclosure is None:
        return None
    name = member.enclosure.name
    term = split_name(name.rpartition(".")[2])
    return concepts[name].meaning if name in concepts else Meaning(f"{owner.iri}#{name}", term, (term,))


def _unit_of(member: Member, declared: SchemaClass) -> str | None:
    measured = declared.measured_by(member)
    if measured is None or member.type is None:
        return None
    if member.type.kind is not Kind.STRING or member.collection or measured.collection:
        raise Unmapped(f"receives the unit of {measured.name}; make it a string, and neither of them a collection")
    return measured.name


def _check_keys(schema: Schema, entities: dict[str, Entity]) -> None:
    """No object can be the first to be stored if identities depend on one another."""
    needs = {
        name: [link.target for link in entity.relationships if link.name in entity.key]
        for name, entity in entities.items()
    }
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        place = next(declared.place for declared in schema.classes if declared.name == cycle[0])
        message = f"the keys go in a circle ({' needs '.join(cycle)}); declare a key without that relationship"
        raise SchemaError(message, schema.file, *place) from None
