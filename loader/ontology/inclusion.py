"""`ol:within`, between classes or between values."""

from graphlib import CycleError, TopologicalSorter

from loader.errors import OntologyError
from loader.ontology.annotations import targets
from loader.ontology.graph import Graph
from loader.ontology.names import OL
from loader.ontology.structure import Groups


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
