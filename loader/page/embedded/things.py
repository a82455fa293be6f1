"""What every reader gives: things whose properties hold texts or other things, perhaps in a cycle.

Thing(types=("Product",), properties={"name": [Text("Rope")], "offers": [Thing(types=("Offer",), ...)]})
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from loader.page.embedded.items import Datum, Syntax

NAME_KEYS = ("name", "title", "headline")
_LONGEST_LABEL = 500

is_zero = re.compile(r"\D*+(?:0\D*+)++").fullmatch  # "0.00 USD", "PT0M"


class Text(NamedTuple):
    """One value, never blank, and where it stands. See `Datum`."""

    text: str
    node: LexborNode
    address: str
    machine: bool = True


@dataclass(eq=False)
class Thing:
    syntax: Syntax
    types: tuple[str, ...]
    node: LexborNode
    properties: dict[str, list["Text | Thing"]] = field(default_factory=dict, repr=False)

    def add(self, key: str, value: "Text | Thing") -> None:
        self.properties.setdefault(key, []).append(value)

    def values(self, key: str) -> list["Text | Thing"]:
        return self.properties.get(key, [])

    def things(self, key: str) -> list["Thing"]:
        return [value for value in self.values(key) if isinstance(value, Thing)]

    def first(self, *keys: str) -> Text | None:
        """The first value of the first of these properties that starts with a text."""
        for key in keys:
            values = self.values(key)
            if values and isinstance(values[0], Text):
                return values[0]
        return None

    def text(self, *keys: str) -> str:
        """For what is short by nature, such as a name or a unit."""
        value = self.first(*keys)
        return one_line(value.text[:_LONGEST_LABEL]) if value else ""

    def is_a(self, types: frozenset[str]) -> bool:
        return not types.isdisjoint(self.types)


def one_line(text: str) -> str:
    return text.replace("\n", " ")


def datum_of(key: str, values: list[Text]) -> Datum:
    """One or more values under a key. A value that is only repeated counts once."""
    first = values[0]
    if all(value.text == first.text for value in values):
        return Datum(key, (first.text,), first.node, first.address, first.machine)
    texts = tuple(one_line(value.text) for value in values)
    return Datum(key, texts, first.node, _shared_address(values), all(value.machine for value in values))


def _shared_address(values: list[Text]) -> str:
    """The pointer of the array that holds them all, or the attribute in which they all stand."""
    shared = []
    for steps in zip(*(value.address.split("/") for value in values), strict=False):
        if len(set(steps)) > 1:
            break
        shared.append(steps[0])
    return "/".join(shared)
