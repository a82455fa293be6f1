"""A digest of all that bears on a result, and of nothing else."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from operator import attrgetter

from loader.model import Entity, Meaning, Value

_VALUE_PARTS = attrgetter(*(field.name for field in fields(Value)))


def fingerprint(parts: Iterable[Entity | Meaning], other_terms: tuple[str, ...]) -> str:
    stocks: dict[int, str] = {}  # many attributes may share one long tuple of values

    def spell(item: object) -> str:
        if isinstance(item, tuple) and item and isinstance(item[0], Value):
            if id(item) not in stocks:
                stocks[id(item)] = _digest(json.dumps(list(map(_VALUE_PARTS, item))))
            return stocks[id(item)]
        if isinstance(item, tuple) and not all(type(part) is str for part in item):
            return f"({','.join(map(spell, item))})"
        if is_dataclass(item):
            return spell(tuple(getattr(item, field.name) for field in fields(item) if field.compare))
        return repr(sorted(item) if isinstance(item, frozenset) else item)

    return _digest(spell((*parts, other_terms)))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()
