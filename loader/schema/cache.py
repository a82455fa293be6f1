"""Schemas as read, kept on the disk beside the vocabularies: building the parser is a third of a command's start."""

from dataclasses import astuple
from pathlib import Path
from typing import Any

from loader.model import Renaming
from loader.ontology import disk_cache
from loader.schema.classes import Enclosure, Member, Place, Schema, SchemaClass
from loader.values.types import Kind, ValueType


def entry_for(file: str, text: str) -> Path | None:
    """Warnings name the file as it was given."""
    return disk_cache.entry_named((file, text), ("schema", "values"), ("lark",))


def keep(entry: Path, schema: Schema) -> None:
    disk_cache.write(entry, astuple(schema))


def recall(entry: Path) -> Schema | None:
    if (data := disk_cache.read(entry)) is None:
        return None
    file, classes, warnings, noted = data
    renamings = tuple(Renaming(time, tuple(map(tuple, names))) for time, names in noted)
    return Schema(file, tuple(_class(*parts) for parts in classes), tuple(warnings), renamings)


def _class(name: str, place: Any, members: Any, extent: Any, key: Any, bases: Any, concept: Any) -> SchemaClass:
    return SchemaClass(name, Place(*place), tuple(map(_member, members)), extent, tuple(key), tuple(bases), concept)


def _member(parts: list[Any]) -> Member:
    name, place, typed, target, collection, inverse, concept, enclosure = parts
    if typed:
        kind, low, high, length, choices, declared = typed
        typed = ValueType(Kind(kind), low, high, length, tuple(choices), declared)
    return Member(name, Place(*place), typed, target, collection, inverse, concept, enclosure and Enclosure(*enclosure))
