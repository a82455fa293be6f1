"""What a repository has been taught about layouts, sites and keys, as the matcher needs it. Immutable and picklable.

The fields' names are the keys of the rule files, which are a released format.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from loader.model import Model

NOTHING = ""  # the attribute of a field that is to be left out


@dataclass(frozen=True)
class FieldSignature:
    """What a field looks like, and what it was said to be."""

    header: str = ""
    role: Literal["column", "part", "axis", "measure", "name", "data"] = "column"
    kind: str = ""  # of most of its cells; none where they are empty
    marks: tuple[str, ...] = ()  # what sets its cells apart from others of that kind: "word street", "pattern A-9"
    length: int = 0  # of its median cell
    samples: tuple[str, ...] = ()
    attribute: str | None = None  # None where the matcher decides
    concept: str = ""  # the attribute's IRI, by which it is found under another name


@dataclass(frozen=True)
class RecordRule:
    has: tuple[str, ...]  # the texts of the cells that tell the record from the others
    action: Literal["discard", "keep", "class"]
    entity: str = ""
    concept: str = ""
    under: tuple[str, ...] = ()  # the attribute that each of those cells filled, if any


@dataclass(frozen=True)
class Layout:
    """A rule for the tables that look like the one that it was taught on."""

    id: str
    entity: str
    concept: str  # of the class; the rule sleeps under a model that lacks it
    shape: Literal["rows", "columns", "cross", "cards", "record"]
    fields: tuple[FieldSignature, ...]
    action: Literal["read", "class", "discard"] = "read"  # "read" lets keywords choose among kindred classes
    taught_on: str = ""
    title: tuple[str, ...] = ()  # the telling words of the nearest title
    needs: Literal["", "title", "cells"] = ""  # besides its look, where tables that look the same are something else
    titles: tuple[str, ...] = ()  # of a discard that needs its title: each that it was taught under, in full
    rows: int = 0  # of a discard that needs its cells: how many records it had
    header: Literal["found", "taught", "none"] = "found"
    untidy: bool = False  # its table passes for layout, a menu or a form
    locale: str = ""
    records: tuple[RecordRule, ...] = ()


@dataclass(frozen=True)
class Alias:
    """Two keys of one object. Each has a text for each part of the class's key."""

    entity: str
    concept: str
    key: tuple[str, ...]
    same_as: tuple[str, ...]


@dataclass(frozen=True)
class Rules:
    layouts: tuple[Layout, ...] = ()
    aliases: tuple[Alias, ...] = ()
    locales: Mapping[str, str] = field(default_factory=dict)  # by host


@dataclass(frozen=True)
class TaughtModel(Model):
    """A model with its rules. With `parts` it is the union of several, and each page is read with the best of them."""

    rules: Rules = field(default_factory=Rules)
    parts: Mapping[str, Model] = field(default_factory=dict)
