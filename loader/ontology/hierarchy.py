"""What classes inherit: parents, keys and restrictions, through equivalences too; and what lies within what."""

from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from loader.errors import OntologyError
from loader.ontology.annotations import targets
from loader.ontology.graph import Graph, is_blank, reach
from loader.ontology.names import OL, OWL, RDFS
from loader.ontology.structure import Groups, Structure

_AT_LEAST = ("minCardinality", "minQualifiedCardinality", "cardinality", "qualifiedCardinality")
_FILLERS = (OWL + "someValuesFrom", OWL + "allValuesFrom", OWL + "onClass", OWL + "onDataRange")


class Hierarchy:
    def __init__(self, structure: Structure) -> None:
        self._structure = structure
        self._graph = graph = structure.graph
        self._above: dict[str, set[str]] = defaultdict(set)
        for lower, upper in self._steps():
            self._above[self._head(lower)].add(self._head(upper))
        self._restrictions: dict[str, list[str]] = defaultdict(list)
        for restriction, subject in graph.links(OWL + "onProperty"):
            self._restrictions[subject].append(restriction)
        classes = structure.classes.members
        self._stated = {iri: self._nearest(iri) for iri in classes}
        direct = {iri: [node for node in above if node in classes] for iri, above in self._stated.items()}
        self.parents = {iri: reach(iri, direct.__getitem__) for iri in classes}

    def equals(self, iri: str) -> list[str]:
        """The class by each of its IRIs, and the unnamed classes, such as enumerations, that define it."""
        defining = [node for node in self._stated[iri] if is_blank(node) and iri in self._above.get(node, ())]
        parts = [part for node in defining for part in self._structure.alternatives(node)]
        return [*self._structure.classes.members[iri], *filter(is_blank, parts)]

    def keys(self, iri: str) -> tuple[tuple[str, ...], ...]:
        graph, properties = self._graph, self._structure.properties
        found: list[tuple[str, ...]] = []
        for owner in (iri, *self.parents[iri]):
            lists = [head for node in self._expressions(owner) for head in graph.nodes(node, OWL + "hasKey")]
            members = ([item for item in graph.items(head) if isinstance(item, str)] for head in lists)
            found += sorted(tuple(properties.heads(key)) for key in members)
        return tuple(dict.fromkeys(filter(None, found)))

    def required(self, iri: str) -> tuple[str, ...]:
        nodes = [node for owner in (iri, *self.parents[iri]) for node in self._expressions(owner)]
        demanded = (self._graph.nodes(node, OWL + "onProperty") for node in nodes if self._demands(node))
        return tuple(self._structure.properties.heads(subject for subjects in demanded for subject in subjects))

    def fillers(self, iris: tuple[str, ...]) -> list[str]:
        """What the restrictions on a property say that its values are."""
        restrictions = [restriction for iri in iris for restriction in self._restrictions.get(iri, ())]
        return self._structure.mentioned(restrictions, _FILLERS)

    def _expressions(self, iri: str) -> list[str]:
        return [*self._structure.classes.members[iri], *filter(is_blank, self._stated[iri])]

    def _demands(self, restriction: str) -> bool:
        counts = [count.text.strip() for name in _AT_LEAST for count in self._graph.texts(restriction, OWL + name)]
        some = self._graph.objects(restriction, OWL + "someValuesFrom")
        return bool(some) or any(count.strip("+0.") for count in counts)

    def _head(self, node: str) -> str:
        return self._structure.classes.head.get(node, node)

    def _nearest(self, iri: str) -> tuple[str, ...]:
        """What is above a class, as far as the first named class on each path."""
        return reach(iri, lambda node: self._above.get(node, ()) if node == iri or is_blank(node) else ())

    def _steps(self) -> Iterator[tuple[str, str]]:
        graph = self._graph
        yield from graph.links(RDFS + "subClassOf")
        for one, other in graph.links(OWL + "equivalentClass"):
            yield from ((one, other), (other, one))
        for whole in graph.subjects(OWL + "intersectionOf"):
            yield from ((whole, part) for part in graph.listed(whole, OWL + "intersectionOf"))
        for union in (OWL + "unionOf", OWL + "disjointUnionOf"):
            yield from ((part, whole) for whole in graph.subjects(union) for part in graph.listed(whole, union))


def read_inclusion(graph: Graph, groups: Groups) -> dict[str, list[str]]:
    """For each member of `groups` that is within others of them, those that directly include it."""
    outer = {
        head: groups.heads(targets(graph, groups.members[head], "within"))
        for head in groups.heads(graph.subjects(OL + "within"))
    }
    try:
        TopologicalSorter(outer).prepare()
    except CycleError as fault:
        cycle = fault.args[1][::-1]
        stated = next(iri for iri in groups.members[cycle[0]] if graph.objects(iri, OL + "within"))
        raise OntologyError(
            f"ol:within goes in a circle: {' within '.join(f'<{iri}>' for iri in cycle)}; remove one of these links",
            graph.file_of(stated, OL + "within"),
        ) from None
    return outer
