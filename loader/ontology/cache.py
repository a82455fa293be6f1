"""Compiled vocabularies, kept on the disk as JSON, which unlike a pickle runs nothing when it is read."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from itertools import starmap
from pathlib import Path
from typing import Any

from loader.collector import collector_paused
from loader.model import Meaning, Value
from loader.ontology import disk_cache
from loader.ontology.footprint import Footprint
from loader.ontology.vocabulary import Concept, OntologyClass, Property, Vocabulary


def entry_for(paths: Sequence[Path], more: object = None) -> Path | None:
    """Where the vocabulary of these files and `more` is kept. None if there is no safe place, or a file is a pipe."""
    with suppress(OSError, RuntimeError):
        if all(path.is_file() for path in paths):
            # Warnings name the files as they were given.
            names = [(str(path), str(path.resolve())) for path in paths]
            return disk_cache.entry_named((names, more), ("ontology", "values"), ("rdflib", "owlready2"))
    return None


@collector_paused()
def recall(entry: Path) -> Vocabulary | None:
    """What was kept, if every file behind it is as it was."""
    with suppress(OSError):
        if (data := disk_cache.read(entry)) and Footprint(**data[0]).unchanged():
            return _unpack(data[1])
    return None


def keep(entry: Path, vocabulary: Vocabulary, footprint: Footprint) -> None:
    with suppress(OSError):
        if footprint.unchanged():  # a file may have been saved while it was read
            disk_cache.write(entry, [vars(footprint), _pack(vocabulary)])


def _pack(vocabulary: Vocabulary) -> list[Any]:
    stocks: dict[tuple[Value, ...], int] = {}  # many concepts may share one long tuple of values

    def packed(concept: Concept) -> list[Any]:
        meaning = concept.meaning
        stated = {name: part for name, part in vars(meaning).items() if part not in (None, ()) or name == "terms"}
        stated["values"] = stocks.setdefault(meaning.values, len(stocks))
        return [stated, *_parts(concept)[1:]]

    classes, properties = (list(map(packed, kind.values())) for kind in (vocabulary.classes, vocabulary.properties))
    return [[list(map(_parts, stock)) for stock in stocks], classes, properties, *_parts(vocabulary)[2:]]


def _unpack(data: list[Any]) -> Vocabulary:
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
