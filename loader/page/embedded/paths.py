"""An object of plain JSON into flat data, each value under its path as words.

    {"node": {"title": "Rope", "brand": {"name": "Acme"}, "price": {"current": {"amount": 24.5, "currency": "USD"}}}}

has the "title" Rope, the "brand" Acme and the "price current" "24.5 USD". Keys that only wrap are left out of a path.
"""

import re
from collections import deque
from typing import Any

from selectolax.lexbor import LexborNode

from loader.page.embedded.minor_units import in_major_units
from loader.page.embedded.names import LONGEST_NAME, plain_key
from loader.page.embedded.prices import with_unit
from loader.page.embedded.scripts import children, scalar_text
from loader.page.embedded.things import NAME_KEYS, Text, datum_of
from loader.page.embedded.variants import Data, as_variant
from loader.text import has_digit

WRAPPER_KEYS = frozenset({
    "value", "amount", "node", "nodes", "edges", "attributes", "fields", "properties", "data", "item", "items",
    "source", "rendered",
})  # fmt: skip

_DEEPEST = 4  # which is also how often one value can be read, so the work stays linear
VARIANT_KEYS = ("variants", "offers")
_OTHER_THINGS = re.compile(
    r"\b(?:related|similar|recommend\w*|suggest\w*|up ?sells?|cross ?sells?|recently viewed|reviews|comments"
    r"|breadcrumbs?|variants|offers)\b"
)
_UNIT_KEYS = ("currency", "currency code", "unit", "units", "uom", "unit of measure")
_LABEL_KEYS = ("name", "label", "title", "key")
# The parts of a member that stands as one text, in the order in which they are read: "200 g flour".
_MEMBER_PARTS = (("quantity", "amount"), ("unit",), (*NAME_KEYS, "text", "label"))


def is_other_things(key: str) -> bool:
    """Whether the objects under a key are neither part of their holder's data nor the page's subject."""
    return _OTHER_THINGS.search(key) is not None


def has_name(source: dict[str, Any], depth: int = 0) -> bool:
    """A quick test, to spare flattening most objects."""
    for name, value in source.items():
        key = plain_key(name[:LONGEST_NAME])
        if key in NAME_KEYS:
            return True
        if key in WRAPPER_KEYS and isinstance(value, dict) and depth < _DEEPEST and has_name(value, depth + 1):
            return True
    return False


def data_of(source: dict[str, Any], script: LexborNode, pointer: str) -> Data:
    data: Data = {}
    # Outer levels first, so that of two values under one key the object's own is kept.
    pending = deque([(source, pointer, "", 1)])
    while pending:
        holder, holder_pointer, path, depth = pending.popleft()
        for name, value, address in children(holder, holder_pointer):
            key = plain_key(name)
            is_nested = isinstance(value, dict | list)
            if not key or name.startswith(("@", "__")) or (is_nested and is_other_things(key)):
                continue
            if not isinstance(value, dict):
                # A nested thing stands as its name, and an amount as its value.
                stands_for_holder = bool(path) and (key in WRAPPER_KEYS or key == "name")
                _add_values(data, path if stands_for_holder else f"{path} {key}".strip(), value, script, address)
            elif depth < _DEEPEST and not _is_keyed_by_id(value):
                pending.append((value, address, path if key in WRAPPER_KEYS else f"{path} {key}".strip(), depth + 1))
    in_major_units(data)
    _join_units(data)
    return data


def variants_of(source: dict[str, Any], script: LexborNode, pointer: str) -> list[Data]:
    for key in VARIANT_KEYS:
        if key in source:
            members = _members(source[key], f"{pointer}/{key}")
            return [as_variant(data_of(member, script, address)) for member, address in members]
    return []


def _members(value: Any, pointer: str) -> list[tuple[dict[str, Any], str]]:
    """The objects of an array or of a GraphQL connection; a lone object is one."""
    if isinstance(value, dict):
        connection = next((key for key in ("edges", "nodes") if key in value), None)
        if connection is None and not _is_keyed_by_id(value):
            return [(value, pointer)]
        if connection:
            value, pointer = value[connection], f"{pointer}/{connection}"
    return [(member, address) for _, member, address in children(value, pointer) if isinstance(member, dict)]


def _is_keyed_by_id(source: dict[str, Any]) -> bool:
    return all(has_digit(name) and isinstance(value, dict) for name, value in source.items())


def _add_values(data: Data, key: str, value: Any, script: LexborNode, pointer: str) -> None:
    """A scalar or an array. A member such as `{"name": "Colour", "value": "red"}` is a property of its own."""
    members = children(value, pointer) if isinstance(value, list) else [("", value, pointer)]
    texts = []
    for _, member, address in members:
        if not isinstance(member, dict):
            texts.append(scalar_text(member, script, address))
        elif "value" in member and (label := _part(member, _LABEL_KEYS, script, address)):
            feature = label.text[:LONGEST_NAME].lower()
            if stated := _phrase(member, (("value",), ("unit",)), script, address):
                data.setdefault(feature, datum_of(feature, [stated]))
        else:
            texts.append(_phrase(member, _MEMBER_PARTS, script, address))
    if present := [text for text in texts if text]:
        data.setdefault(key, datum_of(key, present))


def _phrase(
    member: dict[str, Any], parts: tuple[tuple[str, ...], ...], script: LexborNode, pointer: str
) -> Text | None:
    texts = [_part(member, keys, script, pointer) for keys in parts]
    phrase = " ".join(text.text for text in texts if text)
    return Text(phrase, script, pointer) if phrase else None


def _part(member: dict[str, Any], keys: tuple[str, ...], script: LexborNode, pointer: str) -> Text | None:
    for key in keys:
        if text := scalar_text(member.get(key), script, pointer):
            return text
    return None


def _join_units(data: Data) -> None:
    """A "weight" takes the "weight unit", and a price also the object's "currency"."""
    for key, datum in data.items():
        unit_keys = [f"{key} {ending}" for ending in _UNIT_KEYS]
        if key.endswith("price"):
            unit_keys += ["currency", "currency code"]
        units = [data[unit_key].texts[0] for unit_key in unit_keys if unit_key in data]
        if units and len(units[0]) <= LONGEST_NAME:
            data[key] = datum._replace(texts=tuple(with_unit(text, units[0]) for text in datum.texts))
