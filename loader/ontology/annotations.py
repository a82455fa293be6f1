"""The `ol:` annotations of a concept, read and checked."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from typing import TypeVar

from loader import values
from loader.errors import OntologyError
from loader.model import Meaning
from loader.ontology.graph import Graph, Node, Text
from loader.ontology.labels import tidy
from loader.ontology.names import OL, local_name, nearest
from loader.values.units import target_unit

T = TypeVar("T", str, int, bool)


def annotated(graph: Graph, iris: Sequence[str], meaning: Meaning) -> Meaning:
    """The meaning, with what the annotations of a group of equivalents add to it."""
    shortest = _one(graph, iris, "minLength", _length)
    longest = _one(graph, iris, "maxLength", _length)
    if shortest is not None and longest is not None and shortest > longest:
        raise _fault(graph, iris, "minLength", f"{shortest} is more than its ol:maxLength, {longest}; swap them")
    return replace(
        meaning,
        patterns=_all(graph, iris, "pattern", _pattern),
        formats=_all(graph, iris, "format", _format),
        keywords=_all(graph, iris, "keyword", _phrase),
        markers=_all(graph, iris, "marker", _phrase),
        min_length=shortest,
        max_length=longest,
        unit=_one(graph, iris, "unit", _unit),
    )


def is_naming(graph: Graph, iris: Sequence[str]) -> bool:
    return bool(_one(graph, iris, "naming", _boolean))


def is_heading(graph: Graph, iris: Sequence[str]) -> bool:
    return bool(_one(graph, iris, "heading", _boolean))


def targets(graph: Graph, iris: Sequence[str], term: str) -> tuple[str, ...]:
    """What `ol:values` or `ol:within` points to."""
    return _all(graph, iris, term, _scheme if term == "values" else _resource)


def _all(graph: Graph, iris: Sequence[str], term: str, read: Callable[[Node], T]) -> tuple[T, ...]:
    found = set()
    for iri in iris:
        for node, file in graph.objects(iri, OL + term).items():
            try:
                found.add(read(node))
            except ValueError as fault:
                raise OntologyError(f"ol:{term} of <{iri}>: {fault}", file) from None
    return tuple(sorted(found))


def _one(graph: Graph, iris: Sequence[str], term: str, read: Callable[[Node], T]) -> T | None:
    found = _all(graph, iris, term, read)
    if len(found) > 1:
        raise _fault(graph, iris, term, f"it is given as {' and as '.join(map(str, found))}; keep one")
    return found[0] if found else None


def _fault(graph: Graph, iris: Sequence[str], term: str, why: str) -> OntologyError:
    iri = next(iri for iri in iris if graph.objects(iri, OL + term))
    return OntologyError(f"ol:{term} of <{iri}>: {why}", graph.file_of(iri, OL + term))


def _text(node: Node) -> str:
    if not isinstance(node, Text):
        raise ValueError("it must be a literal, such as a text in quotes; give several with commas, not as a list")
    if not node.text.strip():
        raise ValueError("it is empty; fill it in or remove it")
    return node.text


def _resource(node: Node) -> str:
    if isinstance(node, Text):
        raise ValueError(f'"{node.text}" is a text; name the resource itself, without quotes')
    return node


def _scheme(node: Node) -> str:
    if isinstance(node, Text):
        raise ValueError(
            f'"{node.text}" is a text; name a scheme without quotes, as in ol:values :Sizes, and put each value in '
            'it, as in :small skos:inScheme :Sizes ; skos:prefLabel "small" .'
        )
    return node


def _phrase(node: Node) -> str:
    return tidy(_text(node))


def _pattern(node: Node) -> str:
    source = _text(node)
    if "\b" in source:
        raise ValueError(r"it holds a backspace, which is what \b means in Turtle and JSON; write \\b")
    try:
        values.compile_pattern(source)
    except ValueError as fault:
        raise ValueError(f'"{source}" cannot be used ({fault}); write a regular expression as Python does') from None
    return source


def _format(node: Node) -> str:
    name = node.text.strip().removeprefix("ol:") if isinstance(node, Text) else local_name(node)
    if name not in values.FORMATS:
        guess = nearest(name, values.FORMATS)
        advice = f"did you mean ol:{guess}? The" if guess else "write an ol:pattern instead. The"
        raise ValueError(f"{name} is not a built-in format; {advice} formats are {', '.join(sorted(values.FORMATS))}")
    return name


def _unit(node: Node) -> str:
    target_unit(unit := _phrase(node))
    return unit


def _length(node: Node) -> int:
    text = _phrase(node)
    try:
        number = Decimal(text)
        if 0 <= number < 2**31 and number == int(number):
            return int(number)
    except InvalidOperation:
        pass
    raise ValueError(f'"{text}" is no length; write a whole number, such as 40')


def _boolean(node: Node) -> bool:
    text = _phrase(node)
    if text.lower() not in ("true", "false", "1", "0"):
        raise ValueError(f'"{text}" is neither true nor false; write true')
    return text.lower() in ("true", "1")
