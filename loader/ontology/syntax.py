"""Tell an ontology's syntax from its content, and parse it."""

import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from loader.errors import OntologyError
from loader.limits import ontology_limits
from loader.ontology import rdf
from loader.ontology.graph import Triple
from loader.ontology.names import OWL
from loader.ontology.xmlguard import checked_xml
from loader.textfile import read_text

_SAVE_AS = "save it as Turtle, RDF/XML or OWL/XML instead (in Protégé: File > Save as)"
_PREAMBLE = re.compile(r"(?:\s|#.*)*+")
_UNREAD = {
    "OWL Functional Syntax": re.compile(r"(?:Prefix|Ontology)\s*\("),
    "Manchester Syntax": re.compile(r"(?:Prefix|Ontology|Class|ObjectProperty|DataProperty):\s"),
    "the OBO format": re.compile(r"format-version:"),
}
_HTML = re.compile(r"<(?:!doctype\s+html|html[\s>])", re.IGNORECASE)
# Turtle may start with "<" too, but an IRI holds no space.
_XML = re.compile(r"<(?:[?!]|[\w.:-]+\s)")
_ODL = re.compile(r"(?s:\s|//[^\n]*|/\*.*?\*/)*+(?:class|interface|module|struct|enum|typedef|const)\s+\w")
_JSON = re.compile(r"\{|\[\s*(?:\{|\]\s*\Z)")


def parse_file(path: Path) -> list[Triple]:
    limits = ontology_limits()
    if path.is_file() and (size := path.stat().st_size / 1e6) > limits.ontology:
        raise OntologyError(limits.passed("ontology", f"it has {size:,.1f} MB"), str(path))
    text = read_text(path, OntologyError)
    with _quiet():
        try:
            return _parse(text, path.resolve().as_uri(), path.suffix.lower())
        except RecursionError:
            raise OntologyError("the file is nested too deeply to be read", str(path)) from None
        except OntologyError as error:
            raise OntologyError(error.message, str(path), error.line, error.column) from None


def _parse(text: str, base: str, suffix: str) -> list[Triple]:
    start = _PREAMBLE.sub("", text, count=1)
    for syntax, opening in _UNREAD.items():
        if opening.match(start):
            raise OntologyError(f"this file is in {syntax}, which cannot be read; {_SAVE_AS}")
    if _HTML.match(start):
        raise OntologyError("this is a web page, not an ontology; give the file in Turtle, RDF/XML, JSON-LD or OWL/XML")
    if _ODL.match(start):
        raise OntologyError("this is an ODL schema, not an ontology; --ontology and --schema look swapped")
    if _JSON.match(start) or (suffix in (".json", ".jsonld") and start.startswith(("[", "/", "`"))):
        return rdf.parse_json_ld(text, base)
    if not _XML.match(start):
        return rdf.parse_turtle(text, base)
    document = checked_xml(text)
    if document.root == OWL + "Ontology" and not document.is_rdf:
        from loader.ontology.owlxml import parse_owl_xml

        return parse_owl_xml(document.data, base)
    return rdf.parse_rdf_xml(document.data, base)


@contextmanager
def _quiet() -> Iterator[None]:
    """rdflib logs a traceback for each odd literal or IRI, and published ontologies have many."""
    logger = logging.getLogger("rdflib")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logger.setLevel(level)
