"""OWL and SKOS, in any RDF syntax or OWL/XML, compiled into a vocabulary."""

from collections.abc import Sequence
from pathlib import Path

from loader.ontology.vocabulary import Concept, OntologyClass, Property, Vocabulary

__all__ = ["Concept", "OntologyClass", "Property", "Vocabulary", "read_ontology"]


def read_ontology(sources: Sequence[str | Path]) -> Vocabulary:
    """Read and merge ontologies, each a path or the name of a bundled one. Never touches the network."""
    # Unpickling a vocabulary imports this package, and should not pay for rdflib.
    from loader.ontology.compiler import compile_graph
    from loader.ontology.files import read_graph

    return compile_graph(read_graph(sources))
