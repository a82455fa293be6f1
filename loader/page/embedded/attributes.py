"""Microdata and RDFa Lite into things. The two differ only in what they call their attributes.

    <div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Rope</h1></div>
    <div vocab="https://schema.org/" typeof="Product"><h1 property="name">Rope</h1></div>

An element that opens a scope is a thing, and owns the properties under it, down to the next scope.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from loader.page.embedded.budget import Budget
from loader.page.embedded.items import Syntax
from loader.page.embedded.names import enumeration_member, property_key, type_names
from loader.page.embedded.things import Text, Thing
from loader.page.embedded.visible import element_text, is_struck, pay_for_reading, string_text
from loader.page.embedded.vocabulary import LINK_KEYS, OTHER_THINGS
from loader.page.reader import LineReader


class Dialect(NamedTuple):
    syntax: Syntax
    scope: str
    type: str
    property: str


MICRODATA = Dialect("microdata", scope="itemscope", type="itemtype", property="itemprop")
RDFA = Dialect("rdfa", scope="typeof", type="typeof", property="property")

_VALUE_ATTRIBUTES = {
    "time": "datetime", "data": "value", "meter": "value", "input": "value", "link": "href", "area": "href",
    "img": "src", "audio": "src", "video": "src", "source": "src", "embed": "src", "iframe": "src", "object": "data",
}  # fmt: skip
_PAGE_PREFIXES = ("og:", "fb:", "twitter:")  # these speak of the page, whatever scope they stand in


def read_attributes(reader: LineReader, dialect: Dialect, budget: Budget) -> list[Thing]:
    """The things that are no property of another."""
    return _Reader(reader, dialect, budget).tops()


class _Reader:
    def __init__(self, reader: LineReader, dialect: Dialect, budget: Budget) -> None:
        self._tree, self._reader, self._dialect, self._budget = reader.tree, reader, dialect, budget
        self._scopes: dict[int, Thing] = {}
        self._owned: set[Thing] = set()
        for element in self._tree.css(f"[{dialect.scope}]"):
            types = type_names((element.attributes.get(dialect.type) or "").split())
            self._scopes[element.mem_id] = Thing(dialect.syntax, types, element)

    def tops(self) -> list[Thing]:
        # Inner scopes first, so that their holders can tell which of them are empty.
        for thing in reversed(self._scopes.values()):
            for element in self._property_elements(thing.node):
                self._add_property(thing, element)
        unowned = [thing for thing in self._scopes.values() if thing not in self._owned]
        return [thing for thing in unowned if OTHER_THINGS.isdisjoint(self._keys(thing.node))]

    def _add_property(self, thing: Thing, element: LexborNode) -> None:
        inner = self._scopes.get(element.mem_id)
        for key in self._keys(element):
            value: Text | Thing | None
            if inner is not None and (inner.properties or "itemref" in element.attributes):
                value = inner
                self._owned.add(inner)
            else:
                value = self._text(element, key)
            if value is not None:
                thing.add(key, value)

    def _property_elements(self, scope: LexborNode) -> Iterator[LexborNode]:
        names = (scope.attributes.get("itemref") or "").split()
        referred = [self._elements_by_id[name] for name in names if name in self._elements_by_id]
        pending = [*scope.iter(), *referred][::-1]
        seen = {scope.mem_id}
        while pending:
            element = pending.pop()
            self._budget.spend()
            if element.mem_id in seen or not element.is_element_node or is_struck(element, self._budget):
                continue
            seen.add(element.mem_id)
            if self._dialect.property in element.attributes:
                yield element
            if element.mem_id not in self._scopes:
                pending += reversed(list(element.iter()))

    @cached_property
    def _elements_by_id(self) -> dict[str | None, LexborNode]:
        """Of two with one id, the first."""
        return {element.id: element for element in reversed(self._tree.css("[id]"))}

    def _keys(self, element: LexborNode) -> list[str]:
        names = (element.attributes.get(self._dialect.property) or "").split()
        keys = [property_key(name) for name in names if not name.startswith(_PAGE_PREFIXES)]
        return [key for key in keys if key]

    def _text(self, element: LexborNode, key: str) -> Text | None:
        attributes = element.attributes
        pay_for_reading(attributes, self._budget)
        sources = ["content", _VALUE_ATTRIBUTES.get(element.tag or "", "content")]
        # By the standards a link's value is always its target, but `<a itemprop="brand">` means its words.
        if key in LINK_KEYS or enumeration_member(attributes.get("href") or attributes.get("resource") or ""):
            sources += ["resource", "href"]
        for source in sources:
            if text := string_text(attributes.get(source) or ""):
                return Text(text, element, source)
        if text := element_text(element, self._reader, self._budget):
            return Text(text, element, "", machine=False)
        picture = element.css_first("img[alt]")
        if picture is not None and (text := string_text(picture.attributes["alt"] or "")):
            return Text(text, picture, "alt", machine=False)
        target = string_text(attributes.get("href") or "")
        return Text(target, element, "href") if target else None
