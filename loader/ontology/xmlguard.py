"""Check an XML file before a library sees it: well formed, nothing external, and no entity that blows up."""

import re
from collections import Counter
from typing import NamedTuple
from xml.parsers import expat

from loader.errors import OntologyError
from loader.ontology.names import RDF

_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*\?>")
_REFERENCE = re.compile(r"&([^\s&;#<>]+);")
# Protégé declares an entity for each namespace, so they cannot simply be refused. Costs are in characters.
_COST_OF_REFERENCE = 10
_MOST_FOR_ENTITY = 10_000
_MOST_GROWTH = 10


class Document(NamedTuple):
    data: bytes  # in UTF-8, with its lines where they were
    root: str  # the IRI of the root element
    is_rdf: bool  # whether anything in it has a name in the RDF namespace


def checked_xml(text: str) -> Document:
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text)
    parser = expat.ParserCreate(namespace_separator="")
    entities: dict[str, str] = {}
    names: dict[str, object] = {}

    def declare(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or is_parameter:
            raise OntologyError(f"the XML entity {name} is external or a parameter; write its text in its place")
        entities.setdefault(name, value)

    def start(name: str, attributes: dict[str, str]) -> None:
        names[name] = None
        names.update(attributes)

    parser.EntityDeclHandler = declare
    parser.EndDoctypeDeclHandler = lambda: _check_growth(entities, text)
    parser.StartElementHandler = start
    data = text.encode()
    try:
        parser.Parse(data, True)
    except expat.ExpatError as fault:
        message = f"this is not well-formed XML: {expat.ErrorString(fault.code)}"
        raise OntologyError(message, line=fault.lineno, column=fault.offset + 1) from None
    except OntologyError as error:
        raise OntologyError(error.message, line=parser.CurrentLineNumber) from None
    return Document(data, next(iter(names)), any(name.startswith(RDF) for name in names))


def _check_growth(entities: dict[str, str], text: str) -> None:
    costs: dict[str, int] = {}

    def added(body: str) -> int:
        counts = Counter(_REFERENCE.findall(body))
        return sum(cost(name) * count for name, count in counts.items() if name in entities)

    def cost(name: str) -> int:
        if name not in costs:
            costs[name] = _MOST_FOR_ENTITY  # what it costs if it refers to itself
            costs[name] = _COST_OF_REFERENCE + len(entities[name]) + added(entities[name])
        return costs[name]

    largest = max(map(cost, entities), default=0)
    if largest > _MOST_FOR_ENTITY or added(text) > _MOST_GROWTH * (len(text) + _MOST_FOR_ENTITY):
        raise OntologyError("the XML entities expand to too much text; write them out, or save the ontology as Turtle")
