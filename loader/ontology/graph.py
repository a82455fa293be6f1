"""The triples of several files as plain Python values, with the file that each came from."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from unicodedata import normalize

from loader.ontology.names import BUILT_IN, RDF


class Text(NamedTuple):
    """A literal. Its datatype does not count: each annotation knows what it expects."""

    text: str
    language: str = ""


class Typed(Text):
    """A literal that keeps its datatype for the reasoner."""

    datatype: str


def literal(text: str, language: str, datatype: str | None) -> Text:
    text = normalize("NFC", text)  # some systems save accents apart from their letters
    if language or not datatype or datatype == RDF + "PlainLiteral":
        return Text(text, language.lower())
    typed = Typed(text)
    typed.datatype = str(datatype)
    return typed


Node = str | Text  # a string is an IRI, or a blank node if it starts with "_:"
Triple = tuple[str, str, Node]


def is_blank(node: str) -> bool:
    return node.startswith("_:")


def is_named(node: str) -> bool:
    """Whether it is an IRI of the user's, and not a blank node or a word of OWL itself."""
    return not is_blank(node) and not node.startswith(BUILT_IN)


def reach(start: str, step: Callable[[str], Iterable[str]]) -> tuple[str, ...]:
    """All that steps lead to from `start`, nearest first and then by name. Safe on cycles."""
    found = {start: None}
    level = [start]
    while level:
        level = sorted({after for node in level for after in step(node) if after not in found})
        found.update(dict.fromkeys(level))
    return tuple(found)[1:]


class Graph:
    def __init__(self) -> None:
        self.files: list[str] = []
        self.warnings: list[str] = []
        self._triples: dict[str, dict[str, dict[Node, str]]] = {}  # predicate, subject, object: file

    def add(self, triples: Iterable[Triple], file: str) -> None:
        self.files.append(file)
        for subject, predicate, value in triples:
            self._triples.setdefault(predicate, {}).setdefault(subject, {}).setdefault(value, file)

    def predicates(self) -> list[str]:
        return sorted(self._triples)

    def subjects(self, predicate: str) -> Iterable[str]:
        return self._triples.get(predicate, {}).keys()

    def objects(self, subject: str, predicate: str) -> dict[Node, str]:
        """Each object, with the file that states it."""
        return self._triples.get(predicate, {}).get(subject, {})

    def nodes(self, subject: str, predicate: str) -> list[str]:
        return [node for node in self.objects(subject, predicate) if isinstance(node, str)]

    def texts(self, subject: str, predicate: str) -> list[Text]:
        return [node for node in self.objects(subject, predicate) if isinstance(node, Text)]

    def links(self, *predicates: str) -> Iterator[tuple[str, str]]:
        """Subject and object of each triple whose object is no literal."""
        for predicate in predicates:
            for subject, found in self._triples.get(predicate, {}).items():
                yield from ((subject, node) for node in found if isinstance(node, str))

    def items(self, head: str) -> list[Node]:
        """The members of an RDF list."""
        cells = (head, *reach(head, lambda cell: self.nodes(cell, RDF + "rest")))
        return [item for cell in cells for item in self.objects(cell, RDF + "first")]

    def listed(self, subject: str, predicate: str) -> list[str]:
        """The members, literals aside, of the lists that the subject has."""
        return [item for head in self.nodes(subject, predicate) for item in self.items(head) if isinstance(item, str)]

    def file_of(self, subject: str, predicate: str) -> str:
        return next(iter(self.objects(subject, predicate).values()))
