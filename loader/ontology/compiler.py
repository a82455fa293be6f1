"""Compile a graph into a vocabulary."""

from dataclasses import replace

from loader.errors import OntologyError
from loader.model import Meaning
from loader.ontology.annotations import annotated, is_heading, is_naming
from loader.ontology.graph import Graph, reach
from loader.ontology.hierarchy import Hierarchy, read_inclusion
from loader.ontology.individuals import Individuals
from loader.ontology.labels import read_terms, read_translations
from loader.ontology.lint import doubts, idle_labels, idle_statements, misspelt_terms
from loader.ontology.names import OWL, RDFS, TYPE
from loader.ontology.structure import DOMAINS, RANGES, Structure
from loader.ontology.vocabulary import OntologyClass, Property, Vocabulary

_ANY_CLASS = {OWL + "Thing", RDFS + "Resource"}


def compile_graph(graph: Graph) -> Vocabulary:
    structure = Structure(graph)
    if not structure.classes.members and not structure.properties.members:
        message = "the ontology has no classes or properties; declare some, as in: :Product a owl:Class ."
        raise OntologyError("\n".join((message, *graph.warnings)), graph.files[0])
    compiler = _Compiler(structure)
    properties = {iri: compiler.property(iri) for iri in structure.properties.members}
    values = compiler.individuals.groups
    faults = [
        *graph.warnings,
        *misspelt_terms(graph),
        *idle_statements(structure, values),
        *idle_labels(structure, values),
    ]
    return Vocabulary(
        compiler.classes,
        properties,
        faults=tuple(sorted(set(faults))),
        doubts=doubts(structure, compiler.classes, properties),
        files=tuple(graph.files),
    )


class _Compiler:
    def __init__(self, structure: Structure) -> None:
        self._structure = structure
        self._graph = structure.graph
        self._hierarchy = Hierarchy(structure)
        self._outer = read_inclusion(self._graph, structure.classes)
        self._outer_properties = read_inclusion(self._graph, structure.properties)
        self.individuals = Individuals(structure, self._hierarchy)
        self.classes = {iri: self._class(iri) for iri in structure.classes.members}
        self._stated = {iri: self._meaning(iris) for iri, iris in structure.properties.members.items()}

    def property(self, iri: str) -> Property:
        structure, members = self._structure, self._structure.properties.members
        parents = reach(iri, self._superproperties)
        lineage = [members[ancestor] for ancestor in (iri, *parents)]
        domains = self._inherited(lineage, DOMAINS)
        ranges = self._inherited(lineage, RANGES) or self._hierarchy.fillers(members[iri])
        classes = [self.classes[head].meaning for head in structure.classes.heads(ranges)]
        datatypes = {datatype for node in ranges for datatype in structure.datatypes(node)}
        meaning = self._stated[iri]
        for source in (*(self._stated[parent] for parent in parents), *classes):
            meaning = _with_form(meaning, source)
        # `hasPrice` is the custom in Protégé; pages and schemas say "price".
        bare = [term[4:] for term in meaning.terms if term.startswith("has ") and term[4].isupper()]
        outer_properties = reach(iri, lambda inner: self._outer_properties.get(inner, ()))
        outer_classes = [outer for kind in classes for outer in kind.within]
        meaning = replace(
            meaning,
            terms=tuple(dict.fromkeys((*meaning.terms, *bare))),
            range_terms=tuple(dict.fromkeys(term for kind in classes for term in kind.terms)),
            values=next(filter(None, (self.individuals.of_property(iris, ranges) for iris in lineage)), ()),
            datatype=datatypes.pop() if len(datatypes) == 1 else None,
            ranges=tuple(kind.iri for kind in classes),
            within=tuple(dict.fromkeys((*outer_properties, *outer_classes))),
            heading=is_heading(self._graph, members[iri]),
        )
        return Property(
            meaning,
            members[iri],
            self._declared(members[iri]),
            domains=() if _ANY_CLASS.intersection(domains) else tuple(structure.classes.heads(domains)),
            parents=parents,
            naming=is_naming(self._graph, members[iri]),
            alike=structure.properties.alike(iri),
        )

    def _class(self, iri: str) -> OntologyClass:
        iris, hierarchy = self._structure.classes.members[iri], self._hierarchy
        meaning = replace(
            self._meaning(iris),
            values=self.individuals.of_class(iri),
            parents=hierarchy.parents[iri],
            within=reach(iri, self._includers),
        )
        return OntologyClass(meaning, iris, self._declared(iris), hierarchy.keys(iri), hierarchy.required(iri))

    def _meaning(self, iris: tuple[str, ...]) -> Meaning:
        terms = read_terms(self._graph, iris) or iris[:1]
        translations = read_translations(self._graph, iris, terms)
        return annotated(self._graph, iris, Meaning(iris[0], terms[0], terms, translations=translations))

    def _declared(self, iris: tuple[str, ...]) -> bool:
        return any(self._graph.objects(iri, TYPE) for iri in iris)

    def _includers(self, iri: str) -> list[str]:
        return [outer for owner in (iri, *self._hierarchy.parents[iri]) for outer in self._outer.get(owner, ())]

    def _superproperties(self, iri: str) -> list[str]:
        properties = self._structure.properties
        return properties.heads(self._structure.mentioned(properties.members[iri], (RDFS + "subPropertyOf",)))

    def _inherited(self, lineage: list[tuple[str, ...]], predicates: tuple[str, ...]) -> list[str]:
        """The domains or ranges of a property, else those of the nearest superproperty that has any."""
        return next(filter(None, (self._structure.mentioned(iris, predicates) for iris in lineage)), [])


def _with_form(meaning: Meaning, source: Meaning) -> Meaning:
    """A property's values look like those of its superproperty or its range, where it says nothing itself."""
    shaped = meaning if meaning.patterns or meaning.formats else source
    sized = source if meaning.min_length is None and meaning.max_length is None else meaning
    return replace(
        meaning,
        patterns=shaped.patterns,
        formats=shaped.formats,
        min_length=sized.min_length,
        max_length=sized.max_length,
        unit=meaning.unit or source.unit,
    )
