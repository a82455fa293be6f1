"""OWL and SKOS, in any RDF syntax or OWL/XML, compiled into a vocabulary."""

from collections.abc import Sequence
from pathlib import Path

from loader.bundled import locate
from loader.errors import OntologyError
from loader.ontology import cache
from loader.ontology.footprint import Footprint
from loader.ontology.graph import Graph, Triple
from loader.ontology.reasoner import Reasoning, reason_over
from loader.ontology.vocabulary import Concept, OntologyClass, Property, Vocabulary

__all__ = [
    "Concept",
    "OntologyClass",
    "Property",
    "Reasoning",
    "Vocabulary",
    "read_ontology",
    "read_statements",
    "reason_about",
]


def read_ontology(sources: Sequence[str | Path]) -> Vocabulary:
    """Read and merge ontologies, each a path or the name of a bundled one. Never touches the network."""
    return _compiled(_located(sources))


def read_statements(statements: Sequence[Triple], file: str, overlays: Sequence[Path]) -> Vocabulary:
    """An ontology that was made from a `file` of another kind, merged with the files that add to it."""
    return _compiled(overlays, statements, file)


def _compiled(paths: Sequence[Path], statements: Sequence[Triple] = (), file: str = "") -> Vocabulary:
    entry = cache.entry_for(paths, (file, statements) if statements else None)
    if entry and (vocabulary := cache.recall(entry)):
        return vocabulary
    # Only a compilation should pay for importing rdflib.
    from loader.ontology.compiler import compile_graph
    from loader.ontology.files import read_graph

    footprint = Footprint()
    graph = read_graph(paths, footprint) if paths else Graph()
    if statements:
        graph.add(statements, file)
    vocabulary = compile_graph(graph)
    if entry:
        cache.keep(entry, vocabulary, footprint)
    return vocabulary


def reason_about(sources: Sequence[str | Path]) -> Reasoning:
    """Run HermiT over the merged ontologies. Needs Java, and never touches the network."""
    from loader.ontology.files import read_graph

    return reason_over(read_graph(_located(sources), Footprint()))


def _located(sources: Sequence[str | Path]) -> list[Path]:
    if not sources:
        raise OntologyError("no ontology was given; name one with --ontology")
    return [locate(source, "ontologies", OntologyError) for source in sources]
