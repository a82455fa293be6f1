"""Turtle, N-Triples, RDF/XML and JSON-LD into triples, through rdflib."""

import json
import re
from io import BytesIO
from typing import Any
from xml.sax.xmlreader import InputSource

import rdflib
from rdflib.plugins.parsers.notation3 import BadSyntax, RDFSink, SinkParser
from rdflib.store import Store

from loader.errors import OntologyError
from loader.ontology.graph import Node, Triple, literal
from loader.ontology.names import OL, OWL, RDF, RDFS, SKOS, XSD

# rdflib meets much bad input with whatever Python raises where it trips.
_FAULTS = (rdflib.exceptions.Error, AssertionError, AttributeError, LookupError, TypeError, ValueError)
_UNBOUND = re.compile(r'Prefix "(.*):" not bound')
_CURLY_QUOTE = re.compile(r'(?:[ \t,]|"[^"\n]*"(?:@[\w-]+)?)*+[“”„‘’«]')
_USUAL_PREFIXES = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD, "skos": SKOS, "ol": OL}


class _Collector(Store):
    """Takes the parser's triples, of every named graph, without the cost of rdflib's indexes."""

    context_aware = True
    graph_aware = True

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Triple] = []

    def add(self, triple: Any, context: Any, quoted: bool = False) -> None:
        subject, predicate, value = map(_plain, triple)
        if isinstance(subject, str) and isinstance(predicate, str):
            self.found.append((subject, predicate, value))

    def add_graph(self, graph: rdflib.Graph) -> None:
        """Graphs are not told apart."""


def _plain(term: rdflib.term.Node) -> Node:
    if type(term) is rdflib.Literal:
        return literal(str(term), term.language or "", term.datatype)
    return f"_:{term}" if type(term) is rdflib.BNode else str(term)


def parse_turtle(text: str, base: str) -> list[Triple]:
    """N-Triples is a part of Turtle, whose parser is the one that tells where a fault is."""
    collector = _Collector()
    parser = SinkParser(RDFSink(rdflib.Graph(collector)), baseURI=base, turtle=True)
    try:
        parser.loadBuf(text + "\n")
    except BadSyntax as fault:
        # Its own count of lines runs ahead whenever the parser backs up; -1 is the end of the text.
        offset = fault._i if fault._i >= 0 else len(text)
        raise OntologyError(_turtle_advice(fault._why, text[offset:]), line=_line_at(text, offset)) from None
    except _FAULTS as fault:
        why = str(fault) if isinstance(fault, ValueError) else "look for a missing quote, bracket or full stop"
        raise OntologyError(f"this is not valid Turtle: {why}", line=_line_at(text, parser.startOfLine)) from None
    return collector.found


def _line_at(text: str, offset: int) -> int:
    return text.rstrip().count("\n", 0, offset) + 1


def _turtle_advice(why: str, rest: str) -> str:
    """`rest` is the text from the fault on."""
    if unbound := _UNBOUND.match(why):
        iri = _USUAL_PREFIXES.get(unbound[1], "https://example.org/terms#")
        return f"the prefix {unbound[1]}: is not declared; add a line such as: @prefix {unbound[1]}: <{iri}> ."
    if _CURLY_QUOTE.match(rest):
        return 'this is not valid Turtle: a text needs straight quotes, as in "inn"'
    if why.startswith("expected '.'") and rest.lstrip().startswith('"'):
        return """this is not valid Turtle: a ',' is missing between two texts, as in "inn", "lodge\""""
    if why == "objectList expected":
        return "this is not valid Turtle: a value is missing; write a text in quotes, or a name with its prefix"
    if why == "bad escape":
        return r'a string has a bad escape; in Turtle each backslash of a pattern is doubled, as in "\\d+"'
    if why.startswith(("expected '.'", "EOF found")):
        return "this is not valid Turtle: a ';' or a '.' is missing here or at the end of the line before"
    return f"this is not valid Turtle: {why}"


def parse_rdf_xml(data: bytes, base: str) -> list[Triple]:
    from rdflib.plugins.parsers.rdfxml import create_parser

    collector = _Collector()
    source: Any = InputSource()
    source.setPublicId(base)
    source.setByteStream(BytesIO(data))
    parser: Any = create_parser(source, rdflib.Graph(collector))
    try:
        parser.parse(source)
    except _FAULTS as fault:
        why = re.sub(r"\A\S*:\d+:\d+: ", "", str(fault))
        raise OntologyError(f"this is not valid RDF/XML: {why}", line=parser.getLineNumber()) from None
    return collector.found


def parse_json_ld(text: str, base: str) -> list[Triple]:
    from rdflib.plugins.parsers.jsonld import to_rdf

    try:
        document = json.loads(text, object_pairs_hook=lambda pairs: _without_remote_context(pairs, text))
    except json.JSONDecodeError as fault:
        raise OntologyError(f"this is not valid JSON: {fault.msg}", line=fault.lineno, column=fault.colno) from None
    collector = _Collector()
    try:
        to_rdf(document, rdflib.Dataset(collector), base=base, version=1.1)
    except _FAULTS as fault:
        raise OntologyError(f"this is JSON but not valid JSON-LD ({fault}); check its @context and @id") from None
    return collector.found


def _without_remote_context(pairs: list[tuple[str, Any]], text: str) -> dict[str, Any]:
    """rdflib would fetch any context that is given by its address."""
    waiting = [value for key, value in pairs if key in ("@context", "@import")]
    for context in waiting:
        if isinstance(context, list):
            waiting.extend(context)
        elif isinstance(context, str):
            offset = text.find(f'"{context}"')
            raise OntologyError(
                "a JSON-LD context is given by its address, and an ontology is read without fetching anything; "
                "put the context itself in its place, or save the ontology as Turtle",
                line=_line_at(text, offset) if offset >= 0 else None,
            )
    # rdflib silently drops a label whose language has a space.
    return {key: value.strip() if key == "@language" and isinstance(value, str) else value for key, value in pairs}
