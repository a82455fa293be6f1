"""The hash by which an object is known. It is stored, so a change here or in `key_form` is a change of format."""

from collections import Counter
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from itertools import repeat

from loader.store.cells import MEMBER, VALUE, Cell, to_json
from loader.store.layout import Member, Table
from loader.text import key_form

Targets = Sequence[tuple[int, bytes]]  # for each reference, its member's id and its target's hash


def key_hash(table: Table, values: Mapping[int, str], targets: Targets) -> bytes | Member:
    """Or else the part of the key that is missing. `values` are by member id, and hold no references."""
    text = str(table.id)
    for member in table.key:
        if (value := values.get(member.id)) is not None:
            part = key_form(value) if member.type == "text" else value
        elif target := next((found for member_id, found in targets if member_id == member.id), None):
            part = target.hex()
        else:
            return member
        text = f"{text}\0{part}"
    return _digest(text)


def key_hashes(table: Table, values: Mapping[int, Sequence[str]]) -> list[bytes]:
    """`key_hash` for columns of keys that are whole, and hold no references."""
    parts = [map(key_form, values[member.id]) if member.type == "text" else values[member.id] for member in table.key]
    return list(map(_digest, map("\0".join, zip(repeat(str(table.id)), *parts))))


def content_hash(
    table: Table, source: tuple[str, str], cells: Sequence[Cell], targets: Targets, occurrences: Counter[bytes] | None
) -> bytes:
    """With no key, an object is its source, its content and its place among those just like it.

    Without `occurrences`, objects that are alike are one.
    """
    content = [(cell[MEMBER], cell[VALUE]) for cell in cells]
    content += [(member_id, target.hex()) for member_id, target in targets]
    alike = _digest(to_json([table.id, source, sorted(content)]))
    occurrence = 0
    if occurrences is not None:
        occurrence = occurrences[alike]
        occurrences[alike] += 1
    return _digest(f"{alike.hex()} {occurrence}")


def _digest(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=16).digest()
