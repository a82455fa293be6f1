"""A vocabulary as JSON data, which unlike a pickle runs nothing when it is read."""

from dataclasses import fields
from itertools import starmap
from typing import Any

from loader.model import Meaning, Value
from loader.ontology.vocabulary import Concept, OntologyClass, Property, Vocabulary


def pack(vocabulary: Vocabulary) -> list[Any]:
    stocks: dict[tuple[Value, ...], int] = {}  # many concepts may share one long tuple of values

    def packed(concept: Concept) -> list[Any]:
        meaning = concept.meaning
        stated = {name: part for name, part in vars(meaning).items() if part not in (None, ()) or name == "terms"}
        stated["values"] = stocks.setdefault(meaning.values, len(stocks))
        return [stated, *_parts(concept)[1:]]

    classes, properties = (list(map(packed, kind.values())) for kind in (vocabulary.classes, vocabulary.properties))
    return [[list(map(_parts, stock)) for stock in stocks], classes, properties, *_parts(vocabulary)[2:]]


def unpack(data: list[Any]) -> Vocabulary:
    values, classes, properties, *notes = data
    stocks = [tuple(starmap(_value, stock)) for stock in values]

    def meaning(stated: dict[str, Any]) -> Meaning:
        parts: dict[str, Any] = {name: tuple(part) if type(part) is list else part for name, part in stated.items()}
        parts["values"] = stocks[stated["values"]]
        return Meaning(**parts)

    return Vocabulary(
        {stated["iri"]: OntologyClass(meaning(stated), *_frozen(rest)) for stated, *rest in classes},
        {stated["iri"]: Property(meaning(stated), *_frozen(rest)) for stated, *rest in properties},
        *_frozen(notes),
    )


def _value(iri: str, label: str, terms: list[str], within: list[str]) -> Value:
    return Value(iri, label, tuple(terms), tuple(within))


def _parts(item: Concept | Value | Vocabulary) -> list[Any]:
    return [getattr(item, field.name) for field in fields(item)]


def _frozen(parts: list[Any]) -> tuple[Any, ...]:
    return tuple([_frozen(part) if type(part) is list else part for part in parts])
