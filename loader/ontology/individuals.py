"""Known values: individuals, the concepts of SKOS schemes, and enumerated literals. Each is built once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from loader.model import Value
from loader.ontology.annotations import is_naming, targets
from loader.ontology.graph import Text, is_blank, is_named, reach
from loader.ontology.hierarchy import Hierarchy, read_inclusion
from loader.ontology.labels import read_terms, tidy
from loader.ontology.names import OL, OWL, SKOS
from loader.ontology.structure import Groups, Structure


class Individuals:
    def __init__(self, structure: Structure, hierarchy: Hierarchy) -> None:
        self._structure = structure
        self._graph = graph = structure.graph
        self._parts: dict[str, set[str]] = defaultdict(set)
        self._link_schemes()
        self._built: dict[str, Value | None] = {}
        self._shared: dict[frozenset[str], tuple[Value, ...]] = {}
        self._naming = [iri for iris in structure.properties.members.values() if is_naming(graph, iris) for iri in iris]
        self._of_class: dict[str, set[str]] = defaultdict(set)
        for iri in structure.classes.members:
            members = self._stated(hierarchy.equals(iri))
            for owner in (iri, *hierarchy.parents[iri]):
                self._of_class[owner] |= members
        known = {node for members in (*self._of_class.values(), *self._parts.values()) for node in members}
        known.update(node for whole in graph.subjects(OWL + "oneOf") for node in graph.listed(whole, OWL + "oneOf"))
        known.update(node for pair in graph.links(OL + "within") for node in pair if node not in structure.classes.head)
        self.groups = Groups(graph, known - structure.properties.head.keys(), (OWL + "sameAs",))
        self._outer = read_inclusion(graph, self.groups)

    def of_class(self, iri: str) -> tuple[Value, ...]:
        return self._values(self._of_class[iri])

    def of_property(self, iris: Sequence[str], ranges: Sequence[str]) -> tuple[Value, ...]:
        """The values that a property names itself, and those of its ranges."""
        members = self._named_by(iris) | self._stated(list(filter(is_blank, ranges)))
        members.update(*(self._of_class[iri] for iri in self._structure.classes.heads(ranges)))
        lists = [head for node in ranges for head in self._graph.nodes(node, OWL + "oneOf")]
        texts = {tidy(item.text) for head in lists for item in self._graph.items(head) if isinstance(item, Text)}
        literals = tuple(Value(f"data:,{quote(text)}", text, (text,)) for text in sorted(texts) if text)
        return self._values(members) + literals

    def _link_schemes(self) -> None:
        graph = self._graph
        for concept, scheme in graph.links(SKOS + "inScheme", SKOS + "topConceptOf", SKOS + "broader"):
            self._parts[scheme].add(concept)
        for scheme, concept in graph.links(SKOS + "hasTopConcept", SKOS + "narrower", SKOS + "member"):
            self._parts[scheme].add(concept)
        for collection in graph.subjects(SKOS + "memberList"):
            self._parts[collection].update(graph.listed(collection, SKOS + "memberList"))

    def _stated(self, nodes: Sequence[str]) -> set[str]:
        members = self._named_by(nodes)
        for node in nodes:
            members.update(self._structure.instances(node), self._graph.listed(node, OWL + "oneOf"))
        return members

    def _named_by(self, iris: Sequence[str]) -> set[str]:
        members: set[str] = set()
        for scheme in targets(self._graph, iris, "values"):
            found = self._concepts(scheme)
            if not found:
                stated = next(iri for iri in iris if scheme in self._graph.objects(iri, OL + "values"))
                self._graph.warnings.append(
                    f"{self._graph.file_of(stated, OL + 'values')}: ol:values of <{stated}> names no SKOS scheme that "
                    "has concepts; check its spelling, and give each concept skos:inScheme"
                )
            members |= found
        return members

    def _concepts(self, scheme: str) -> set[str]:
        """A concept that names no scheme belongs to that of its broader concept."""
        graph, instances = self._graph, self._structure.instances
        is_scheme = scheme not in instances(SKOS + "Concept") and scheme not in instances(SKOS + "Collection")

        def belongs(part: str) -> bool:
            schemes = graph.nodes(part, SKOS + "inScheme")
            return not is_scheme or not schemes or scheme in schemes

        found = reach(scheme, lambda whole: filter(belongs, self._parts.get(whole, ())))
        return set(found) - instances(SKOS + "Collection") - instances(SKOS + "OrderedCollection")

    def _values(self, members: Iterable[str]) -> tuple[Value, ...]:
        key = frozenset(members)
        if key not in self._shared:
            found = (value for head in self.groups.heads(key) if (value := self._value(head)))
            self._shared[key] = tuple(sorted(found, key=lambda value: (value.iri, value.terms)))
        return self._shared[key]

    def _value(self, head: str) -> Value | None:
        if head not in self._built:
            terms = self._terms(head)
            outer = reach(head, lambda inner: self._outer.get(inner, ())) if head in self._outer else ()
            self._built[head] = Value(self._iri(head), terms[0], terms, tuple(map(self._iri, outer))) if terms else None
        return self._built[head]

    def _terms(self, head: str) -> tuple[str, ...]:
        return read_terms(self._graph, self.groups.members[head], self._naming)

    def _iri(self, head: str) -> str:
        """A blank node's name changes with each reading, so it goes by its terms."""
        return head if is_named(head) else "_:" + quote("|".join(self._terms(head)))
