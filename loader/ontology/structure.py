"""What is a class, a property or an individual in a graph, and which of them are one and the same."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from loader.ontology.graph import Graph, is_blank, is_named, reach
from loader.ontology.labels import PREFERRED
from loader.ontology.names import OL, OL_PROPERTY_TERMS, OWL, RDF, RDFS, SCHEMA_ORG, TYPE, XSD, local_name

DOMAINS = (RDFS + "domain", *(site + "domainIncludes" for site in SCHEMA_ORG))
RANGES = (RDFS + "range", *(site + "rangeIncludes" for site in SCHEMA_ORG))
_PROPERTY_KINDS = ("Datatype", "Object", "Functional", "InverseFunctional", "Transitive", "Symmetric")
_SCHEMA_TYPES = {
    site + name: datatype
    for site in SCHEMA_ORG
    for name, datatype in (
        ("Text", "string"), ("URL", "anyURI"), ("Number", "decimal"), ("Integer", "integer"), ("Float", "double"),
        ("Boolean", "boolean"), ("Date", "date"), ("Time", "time"), ("DateTime", "dateTime"),
    )
}  # fmt: skip


class Groups:
    """IRIs joined by equivalence. A group goes by the IRI that says most about itself, else the first."""

    def __init__(self, graph: Graph, iris: set[str], equivalences: Iterable[str]) -> None:
        equals: dict[str, set[str]] = defaultdict(set)
        for one, other in graph.links(*equivalences):
            if is_named(one) and is_named(other):
                equals[one].add(other)
                equals[other].add(one)

        self._aligned = _part_alignments(graph, equals)

        def rank(iri: str) -> tuple[bool, bool, str]:
            return not any(graph.objects(iri, label) for label in PREFERRED), not graph.objects(iri, TYPE), iri

        groups: dict[str, tuple[str, ...]] = {}
        self.head: dict[str, str] = {}
        for iri in iris:
            if iri not in self.head:
                group = tuple(sorted((iri, *reach(iri, equals.__getitem__)), key=rank)) if iri in equals else (iri,)
                groups[group[0]] = group
                self.head.update(dict.fromkeys(group, group[0]))
        self.members = dict(sorted(groups.items()))

    def alike(self, head: str) -> tuple[str, ...]:
        """The groups that were kept apart from this one, though equated with the same outsider."""
        peers = (peer for iri in self.members[head] for peer in self._aligned.get(iri, ()))
        return tuple(peer for peer in self.heads(peers) if peer != head)

    def heads(self, iris: Iterable[str]) -> list[str]:
        return sorted({self.head[iri] for iri in iris if iri in self.head})


def _part_alignments(graph: Graph, equals: dict[str, set[str]]) -> dict[str, set[str]]:
    """An ontology that equates several of its own concepts with one from elsewhere only says what they are like.

    DBpedia's city, district and province all equal one property of Wikidata. The namesake, if any, keeps the link.
    Returns, for each such concept, all that share the outsider.
    """
    aligned: dict[str, set[str]] = defaultdict(set)
    for outside in [iri for iri, others in equals.items() if len(others) > 1 and not graph.objects(iri, TYPE)]:
        spaces = Counter(map(_namespace, equals[outside]))
        peers = [iri for iri in equals[outside] if spaces[_namespace(iri)] > 1]
        for iri in peers:
            aligned[iri].update(peers)
            if _namespace(iri) != _namespace(outside) and local_name(iri) != local_name(outside):
                equals[outside].remove(iri)
                equals[iri].remove(outside)
    return aligned


def _namespace(iri: str) -> str:
    return iri.removesuffix(local_name(iri))


class Structure:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._instances: dict[str, set[str]] = defaultdict(set)
        for subject, kind in graph.links(TYPE):
            self._instances[kind].add(subject)
        self.properties = Groups(graph, self._properties(), (OWL + "equivalentProperty", OWL + "sameAs"))
        self.classes = Groups(graph, self._classes(), (OWL + "equivalentClass", OWL + "sameAs"))

    def instances(self, kind: str) -> set[str]:
        return self._instances.get(kind, set())

    def alternatives(self, node: str) -> list[str]:
        """The node, and what a union, an intersection or a datatype of the user's is made of, at any depth."""

        def parts(whole: str) -> list[str]:
            if not is_blank(whole):
                named_type = whole in self.instances(RDFS + "Datatype")
                return self.graph.nodes(whole, OWL + "equivalentClass") if named_type else []
            return self.graph.listed(whole, OWL + "unionOf") + self.graph.listed(whole, OWL + "intersectionOf")

        return [node, *reach(node, parts)]

    def mentioned(self, iris: Iterable[str], predicates: Iterable[str]) -> list[str]:
        """The alternatives of all that the IRIs have for the predicates."""
        nodes = [node for predicate in predicates for iri in iris for node in self.graph.nodes(iri, predicate)]
        return [part for node in nodes for part in self.alternatives(node)]

    def datatypes(self, node: str) -> set[str]:
        """The XSD types that a range stands for."""
        graph = self.graph
        bases = reach(node, lambda kind: graph.nodes(kind, OWL + "onDatatype"))
        found = {local_name(kind) for kind in (node, *bases) if kind.startswith(XSD)}
        return found | ({_SCHEMA_TYPES[node]} if node in _SCHEMA_TYPES else set())

    def _properties(self) -> set[str]:
        graph = self.graph
        used = {node for pair in graph.links(RDFS + "subPropertyOf", OWL + "equivalentProperty") for node in pair}
        used.update(subject for predicate in (*DOMAINS, *RANGES) for subject in graph.subjects(predicate))
        used.update(subject for term in OL_PROPERTY_TERMS for subject in graph.subjects(OL + term))
        used.update(node for _, node in graph.links(OWL + "onProperty"))
        used.update(node for owner in graph.subjects(OWL + "hasKey") for node in graph.listed(owner, OWL + "hasKey"))
        used |= self.instances(RDF + "Property")
        used -= self.instances(OWL + "AnnotationProperty") | self.instances(OWL + "Class")
        used.update(*(self.instances(f"{OWL}{kind}Property") for kind in _PROPERTY_KINDS))
        return set(filter(is_named, used))

    def _classes(self) -> set[str]:
        declared = self.instances(OWL + "Class") | self.instances(RDFS + "Class")
        used = set(self._used_as_classes()) - self.instances(RDFS + "Datatype") - self.properties.head.keys()
        return {iri for iri in declared | used if is_named(iri) and iri not in _SCHEMA_TYPES}

    def _used_as_classes(self) -> Iterator[str]:
        graph = self.graph
        yield from (kind for kind, members in self._instances.items() if members - self.instances(OWL + "Ontology"))
        yield from graph.subjects(OWL + "hasKey")
        for pair in graph.links(RDFS + "subClassOf", OWL + "equivalentClass"):
            yield from (part for node in pair for part in self.alternatives(node))
        yield from self.mentioned(self.properties.head, DOMAINS)
        yield from self.mentioned(self.properties.head.keys() - self.instances(OWL + "DatatypeProperty"), RANGES)
