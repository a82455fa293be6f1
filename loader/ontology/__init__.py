"""OWL and SKOS, in any RDF syntax or OWL/XML, compiled into a vocabulary."""

from collections.abc import Sequence
from pathlib import Path

from loader.bundled import locate
from loader.errors import OntologyError
from loader.ontology import cache
from loader.ontology.footprint import Footprint
from loader.ontology.reasoner import Reasoning, reason_over
from loader.ontology.vocabulary import Concept, OntologyClass, Property, Vocabulary

__all__ = ["Concept", "OntologyClass", "Property", "Reasoning", "Vocabulary", "read_ontology", "reason_about"]


def read_ontology(sources: Sequence[str | Path]) -> Vocabulary:
    """Read and merge ontologies, each a path or the name of a bundled one. Never touches the network."""
    paths = _located(sources)
    entry = cache.entry_for(paths)
    if entry and (vocabulary := cache.recall(entry)):
        return vocabulary
    # Only a compilation should pay for importing rdflib.
    from loader.ontology.compiler import compile_graph
    from loader.ontology.files import read_graph

    footprint = Footprint()
    vocabulary = compile_graph(read_graph(paths, footprint))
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
