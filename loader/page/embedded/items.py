"""What this package gives: items, each a flat list of keys with their texts.

Item("json-ld", ("Product",), "Rope", data=[Datum("price", ("24.50 USD",), script, "/offers/price", True)], ...)
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from selectolax.lexbor import LexborNode

Syntax = Literal["json-ld", "microdata", "rdfa", "opengraph", "json"]


class Datum(NamedTuple):
    key: str  # the property's name as words in lower case: "recipe ingredient"
    texts: tuple[str, ...]  # never empty; a lone text keeps its line breaks, a member of several is one line
    node: LexborNode  # the script or element that says it
    address: str  # a JSON pointer within the script, or an attribute's name; "" for an element's visible text
    machine: bool  # dot decimals and ISO dates; otherwise visible text, to be read in the page's locale


# Items are compared by identity, since `==` on their nodes would compare markup.
@dataclass(eq=False)
class Item:
    syntax: Syntax
    types: tuple[str, ...]  # as words: "Music Event"
    name: str
    data: list[Datum]  # no key comes twice
    variants: list[list[Datum]]  # what sets each of several offers or variants apart; none of these keys is in `data`
    node: LexborNode


@dataclass(eq=False)
class ItemList:
    title: str  # the list's name, or the key that holds it
    items: list[Item]
    are_variants: bool = False  # of the object that holds them, whose name they lack


class Embedded(NamedTuple):
    items: list[Item]  # those that could be the page's subject
    lists: list[ItemList]

    def every_item(self) -> list[Item]:
        return [*self.items, *(item for listed in self.lists for item in listed.items)]
