"""JSON-LD into things, with references followed across the page's blocks.

In `{"@graph": [{"@id": "#ann", "name": "Ann"}, {"name": "Stew", "author": {"@id": "#ann"}}]}` there are two things, and
the second one's author is the first. Contexts are not fetched: a key stands for its last part.
"""

from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from loader.page.embedded.names import enumeration_member, property_key, type_names
from loader.page.embedded.scripts import DEEPEST, children, json_values, scalar_text
from loader.page.embedded.things import Text, Thing

_CONTAINERS = ("@list", "@set", "@value")


def read_json_ld(tree: LexborHTMLParser) -> list[Thing]:
    """The things at the top of each block or in a `@graph`."""
    graph = _Graph()
    for script in tree.css('script[type*="ld+json" i]'):
        for block in json_values(script.text()):
            graph.add_top(block, script, "", 0)
    graph.follow_references()
    return graph.tops


class _Graph:
    def __init__(self) -> None:
        self.tops: list[Thing] = []
        self._things: list[Thing] = []
        self._by_id: dict[str, Thing] = {}
        self._tops_by_id: dict[str, Thing] = {}
        self._references: dict[Thing, str] = {}  # an empty thing stands in until every block has been read

    def add_top(self, value: Any, script: LexborNode, pointer: str, depth: int) -> None:
        if depth > DEEPEST:
            return
        if isinstance(value, list):
            for _, member, address in children(value, pointer):
                self.add_top(member, script, address, depth + 1)
        elif isinstance(value, dict):
            self._keep_top(self._thing(value, script, pointer, depth), _id_of(value, script))
            self.add_top(value.get("@graph"), script, f"{pointer}/@graph", depth + 1)

    def follow_references(self) -> None:
        for thing in self._things:
            for key, values in thing.properties.items():
                targets = [self._target(value) for value in values]
                thing.properties[key] = [target for target in targets if target is not None]

    def _target(self, value: Text | Thing) -> Text | Thing | None:
        if isinstance(value, Thing) and value in self._references:
            return self._by_id.get(self._references[value])
        return value

    def _keep_top(self, thing: Thing, identifier: str) -> None:
        """A later block may add to a thing. But sites also give one id, the page's address, to unlike things."""
        if not thing.properties:
            return
        earlier = self._tops_by_id.setdefault(identifier, thing) if identifier else thing
        if earlier is thing or not _may_be_same(earlier, thing):
            self.tops.append(thing)
            return
        earlier.types = earlier.types or thing.types
        for key, values in thing.properties.items():
            earlier.properties.setdefault(key, values)
        self._by_id[identifier] = earlier

    def _thing(self, source: dict[str, Any], script: LexborNode, pointer: str, depth: int) -> Thing:
        stated = source.get("@type")
        names = stated if isinstance(stated, list) else [stated]
        thing = Thing("json-ld", type_names([name for name in names if isinstance(name, str)]), script)
        for name, member, address in children(source, pointer):
            if not name.startswith("@") and (key := property_key(name)):
                for value in self._values(member, script, address, depth + 1):
                    thing.add(key, value)
        self._things.append(thing)
        if identifier := _id_of(source, script):
            self._register(thing, identifier)
        return thing

    def _register(self, thing: Thing, identifier: str) -> None:
        """An id leads to the fullest account of its thing."""
        known = self._by_id.get(identifier)
        if not thing.properties:
            self._references[thing] = identifier
        elif known is None or len(thing.properties) > len(known.properties):
            self._by_id[identifier] = thing

    def _values(self, value: Any, script: LexborNode, pointer: str, depth: int) -> list[Text | Thing]:
        if depth > DEEPEST:
            return []
        if isinstance(value, list):
            values = []
            for _, member, address in children(value, pointer):
                if _language(member) in (None, _language(value[0])):  # the others are translations
                    values += self._values(member, script, address, depth + 1)
            return values
        if not isinstance(value, dict):
            text = scalar_text(value, script, pointer)
            return [text] if text else []
        for keyword in _CONTAINERS:
            if keyword in value:
                return self._values(value[keyword], script, f"{pointer}/{keyword}", depth + 1)
        if member_name := enumeration_member(_id_of(value, script)):
            return [Text(member_name, script, f"{pointer}/@id")]
        return [self._thing(value, script, pointer, depth)]


def _language(value: Any) -> Any:
    return value.get("@language") if isinstance(value, dict) else None


def _id_of(source: dict[str, Any], script: LexborNode) -> str:
    identifier = source.get("@id")
    if not isinstance(identifier, str):
        return ""
    holds_in_its_block_only = identifier.startswith("_:")
    return f"{script.mem_id}{identifier}" if holds_in_its_block_only else identifier


def _may_be_same(earlier: Thing, later: Thing) -> bool:
    types_differ = earlier.types and later.types and earlier.types != later.types
    earlier_name, later_name = earlier.first("name"), later.first("name")
    names_differ = earlier_name and later_name and earlier_name.text != later_name.text
    return not types_differ and not names_differ
