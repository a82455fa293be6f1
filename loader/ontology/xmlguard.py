"""Check an XML file before a library sees it: well formed, nothing external, and no entity that blows up."""

import re
from typing import NamedTuple
from xml.parsers import expat

from loader.errors import OntologyError
from loader.ontology.names import RDF

_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*\?>")
# Protégé declares an entity for each namespace, so they cannot simply be refused. Expat's own limit starts at 8 MB,
# and rdflib is very slow over text that comes in many small pieces. Sizes are in characters.
_SIZE_OF_PIECE = 5
_MOST_GROWTH = 10
_ALWAYS_ALLOWED = 100_000
_TOO_MUCH = "the XML entities expand to too much text; write them out, or save the ontology as Turtle"
_BLOWN_UP = (expat.errors.XML_ERROR_AMPLIFICATION_LIMIT_BREACH, expat.errors.XML_ERROR_RECURSIVE_ENTITY_REF)


class Document(NamedTuple):
    data: bytes  # in UTF-8, with its lines where they were
    root: str  # the IRI of the root element
    is_rdf: bool  # whether anything in it has a name in the RDF namespace


def checked_xml(text: str) -> Document:
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text)
    parser = expat.ParserCreate(namespace_separator="")
    left = _ALWAYS_ALLOWED + _MOST_GROWTH * len(text)
    names: dict[str, object] = {}

    def declare(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or is_parameter:
            raise OntologyError(f"the XML entity {name} is external or a parameter; write its text in its place")

    def count(*texts: str | None) -> None:
        nonlocal left
        left -= _SIZE_OF_PIECE + sum(map(len, filter(None, texts)))
        if left < 0:
            raise OntologyError(_TOO_MUCH)

    def start(name: str, attributes: dict[str, str]) -> None:
        names[name] = None
        names.update(attributes)
        count(*attributes.values())

    parser.EntityDeclHandler = declare
    parser.CharacterDataHandler = parser.StartNamespaceDeclHandler = count
    parser.StartElementHandler = start
    data = text.encode()
    try:
        parser.Parse(data, True)
    except expat.ExpatError as fault:
        cause = expat.ErrorString(fault.code)
        message = _TOO_MUCH if cause in _BLOWN_UP else f"this is not well-formed XML: {cause}"
        raise OntologyError(message, line=fault.lineno, column=fault.offset + 1) from None
    except OntologyError as error:
        raise OntologyError(error.message, line=parser.CurrentLineNumber) from None
    return Document(data, next(iter(names)), any(name.startswith(RDF) for name in names))
