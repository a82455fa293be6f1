"""XML: an element for each object and each attribute, nested by struct and by relationship."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, TextIO
from xml.parsers import expat

from loader.export.records import Sourced, by_struct, relationships
from loader.export.text import LAYOUT, plain, visible_escape
from loader.model import Model
from loader.objects import SemanticObject

# XML 1.0 has no way to write these, not even by number.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SPECIAL = re.compile(f'[&<>"\t\n\r\x7f-\x9f{LAYOUT}]')
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}


def write_xml(objects: Sourced, model: Model, out: TextIO) -> None:
    out.write('<?xml version="1.0" encoding="UTF-8"?>\n<objects>\n')
    for source, obj in objects:
        place = f' source="{_text(source)}" table="{_text(obj.table)}"'
        out.write("".join([f"  {line}\n" for line in _object(obj, model, place)]))
    out.write("</objects>\n")


def _object(obj: SemanticObject, model: Model, place: str = "") -> list[str]:
    lines = list(_fields(by_struct(obj, model, lambda _, facts: facts)))
    for relationship, targets in relationships(obj, model):
        lines += _element(relationship.name, [line for target in targets for line in _object(target, model)])
    return _element(obj.entity, lines, place)


def _fields(tree: dict[str, Any]) -> Iterator[str]:
    for name, held in tree.items():
        if isinstance(held, dict):
            yield from _element(name, list(_fields(held)))
            continue
        for fact in held:
            unit = f' unit="{_text(fact.unit)}"' if fact.unit else ""
            yield f"<{_tag(name)}{unit}>{_text(plain(fact.value))}</{_tag(name)}>"


def _element(name: str, lines: list[str], place: str = "") -> list[str]:
    return [f"<{_tag(name)}{place}>", *(f"  {line}" for line in lines), f"</{_tag(name)}>"]


def _text(text: str) -> str:
    allowed = _FORBIDDEN.sub(visible_escape, text)
    return _SPECIAL.sub(lambda found: _ENTITIES.get(found[0]) or f"&#{ord(found[0])};", allowed)


@cache
def _tag(name: str) -> str:
    """A letter that XML does not allow in a name is written as in SQL/XML: `_x00BA_`."""
    return "".join(
        letter if _is_name("_" * bool(index) + letter) else f"_x{ord(letter):04X}_" for index, letter in enumerate(name)
    )


def _is_name(name: str) -> bool:
    # Expat keeps to the older and narrower list of letters, so what it takes, every parser takes.
    try:
        expat.ParserCreate(namespace_separator=" ").Parse(f"<{name}/>", True)
    except expat.ExpatError:
        return False
    return True
