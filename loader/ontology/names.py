"""The namespaces that the compiler knows, and the names inside IRIs."""

from collections.abc import Iterable
from urllib.parse import unquote

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
HOME = "https://ontoload.example/"
OL = HOME + "vocab#"
SCHEMA_ORG = ("http://schema.org/", "https://schema.org/")
BUILT_IN = (RDF, RDFS, OWL, XSD, SKOS, OL)

TYPE = RDF + "type"
# Marks a file that holds logic which its triples lack. A vocabulary needs none of it, but a reasoner does.
UNREAD = HOME + "unread"

# The annotations of ontologies/ol.ttl.
OL_TERMS = (
    "format", "heading", "keyword", "marker", "maxLength", "minLength", "naming", "pattern", "unit", "values", "within",
)  # fmt: skip
OL_PROPERTY_TERMS = ("heading", "naming")  # those that mean nothing on a class


def local_name(iri: str) -> str:
    iri = iri.rstrip("/#")
    return unquote(iri[max(map(iri.rfind, "#/:")) + 1 :])


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that a misspelt word most likely stands for."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(word, sorted(choices), scorer=fuzz.ratio, processor=str.lower, score_cutoff=70)
    return found[0] if found else None
