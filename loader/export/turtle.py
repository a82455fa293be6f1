"""Turtle, in the ontology's own IRIs."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping
from datetime import date, datetime, time
from decimal import Decimal
from itertools import count, groupby
from operator import itemgetter
from typing import NamedTuple, TextIO
from urllib.parse import quote

from loader.export.records import Sourced, attributes, identity, relationships
from loader.export.text import CONTROLS, LAYOUT, plain, to_json
from loader.model import Entity, Meaning, Model, Relationship
from loader.objects import SemanticObject
from loader.values.types import Scalar

_SCHEMA = "https://ontoload.example/schema#"  # for what the ontology has no property for
_PREFIXES = """\
@prefix dcterms: <http://purl.org/dc/terms/> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
_DATATYPES = {
    bool: "boolean", int: "integer", float: "double", Decimal: "decimal", date: "date", time: "time",
    datetime: "dateTime",
}  # fmt: skip
_NOT_IN_IRI = re.compile(rf'[\t\n <>"{{}}|^`\\{CONTROLS}{LAYOUT}]')


class _Terms(NamedTuple):
    """A class's IRIs, written out."""

    type: str
    predicates: Mapping[str, list[str]]  # by member
    known: Mapping[str, Mapping[Scalar, str]]  # by member: individuals, by label
    individuals: Mapping[Scalar, str]  # the class's own, where a name is enough to identify one


def write_turtle(objects: Sourced, model: Model, out: TextIO) -> None:
    out.write(_PREFIXES)
    writer = _Writer(model, out)
    for source, pairs in groupby(objects, itemgetter(0)):
        writer.write_source(source, [record for _, record in pairs])


class _Writer:
    def __init__(self, model: Model, out: TextIO) -> None:
        self._model = model
        self._out = out
        self._terms = {name: _terms(entity, model) for name, entity in model.entities.items()}
        self._numbers = count(1)
        self._nodes: dict[Hashable, str] = {}

    def write_source(self, source: str, records: list[SemanticObject]) -> None:
        self._nodes = {id(record): self._new_node(record) for record in records}
        origin = f"dcterms:source {_string(source)}"
        for record in records:
            self._describe(self._nodes[id(record)], record, origin)

    def _describe(self, node: str, obj: SemanticObject, origin: str) -> None:
        terms = self._terms[obj.entity]
        given = {
            attribute.name: [
                terms.known[attribute.name].get(fact.value) or _literal(fact.value, attribute.meaning) for fact in facts
            ]
            for attribute, facts in attributes(obj, self._model)
        }
        for relationship, targets in relationships(obj, self._model):
            given[relationship.name] = [self._related(target, obj, relationship, origin) for target in targets]
        said = [f"{verb} {', '.join(values)}" for name, values in given.items() for verb in terms.predicates[name]]
        self._out.write(f"\n{node} " + " ;\n    ".join([f"a {terms.type}", *said, origin]) + " .\n")

    def _related(self, found: SemanticObject, owner: SemanticObject, relationship: Relationship, origin: str) -> str:
        key = id(found) if id(found) in self._nodes else identity(found, owner, relationship, self._model)
        if key not in self._nodes:
            self._nodes[key] = self._new_node(found)
            self._describe(self._nodes[key], found, origin)
        return self._nodes[key]

    def _new_node(self, obj: SemanticObject) -> str:
        name = obj.values.get(self._model.entities[obj.entity].naming or "")
        known = None if name is None or isinstance(name, list) else self._terms[obj.entity].individuals.get(name.value)
        return known or f"_:o{next(self._numbers)}"


def _terms(entity: Entity, model: Model) -> _Terms:
    concepts = {name: member.meaning.iri for name, member in entity.members.items() if member.meaning}
    for relationship in entity.relationships:
        if concepts.get(relationship.name) == model.entities[relationship.target].meaning.iri:
            del concepts[relationship.name]  # it has only its target's class, which is no property
    uses = Counter(concepts.values())
    predicates: dict[str, list[str]] = {}
    for name in entity.members:
        predicates[name] = [_iri(concepts[name])] if name in concepts else []
        # Two members with one concept, as home.phone and work.phone, could not be told apart by it.
        if name not in concepts or uses[concepts[name]] > 1:
            predicates[name].append(_iri(f"{_SCHEMA}{entity.name}.{name}"))
    known = {a.name: {} if a.name == entity.naming else _individuals(a.meaning) for a in entity.attributes}
    individuals = _individuals(entity.meaning) if set(entity.key) <= {entity.naming} else {}
    return _Terms(_iri(entity.meaning.iri), predicates, known, individuals)


def _individuals(meaning: Meaning | None) -> dict[Scalar, str]:
    """A label that two individuals share names neither."""
    values = meaning.values if meaning else ()
    uses = Counter(value.label for value in values)
    return {value.label: _iri(value.iri) for value in values if uses[value.label] == 1}


def _literal(value: Scalar, meaning: Meaning | None) -> str:
    if not isinstance(value, str):
        return f'"{plain(value)}"^^xsd:{_DATATYPES[type(value)]}'
    return _string(value) + ("^^xsd:anyURI" if meaning and meaning.datatype == "anyURI" else "")


def _string(text: str) -> str:
    """Turtle reads all of JSON's escapes, but RDF has no lone surrogates."""
    return to_json(text.encode(errors="backslashreplace").decode())


def _iri(iri: str) -> str:
    return "<" + _NOT_IN_IRI.sub(lambda found: quote(found[0], errors="surrogatepass"), iri) + ">"
