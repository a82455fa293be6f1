"""The records in plain JSON, which script-built pages ship and APIs send. Only its shape can tell them.

    {"props": {"products": [{"name": "Rope", "price": 24.5}, {"name": "Cord", "price": 3.2}]}}

has one list, "products". Like objects in an array, or in a map by id, are a list; an object with a name is an item.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from loader.page.embedded.flattening import name_in
from loader.page.embedded.items import Datum, Embedded, Item, ItemList
from loader.page.embedded.minor_units import as_cents
from loader.page.embedded.names import plain_key, type_names
from loader.page.embedded.paths import VARIANT_KEYS, WRAPPER_KEYS, data_of, has_name, is_other_things, variants_of
from loader.page.embedded.scripts import DEEPEST, assigned_values, children, json_values
from loader.page.embedded.variants import share_out

DOCUMENT_MARK = "data-whole-document"  # on a script that is all of its source

_PROGRAM_TYPES = ("", "module", "text/javascript", "application/javascript")
_TYPE_KEYS = ("__typename", "@type", "type")
_ANY_RECORDS = WRAPPER_KEYS | {"results", "search", "hits", "records", "rows", "entries", "list", "content", "docs"}
_IN_CENTS = "price varies"  # a key of Liquid's product object, all of whose prices are in cents
_LEAST_OF_AN_ITEM = 3  # properties, its name among them
_LEAST_OF_A_MEMBER = 2


class _Place(NamedTuple):
    pointer: str
    key: str  # the nearest one that says what is held here
    depth: int = 0
    may_be_subject: bool = True
    group: tuple[Datum, ...] = ()  # what the object around a list says of all its members
    in_named: bool = False  # an object around it has a name


def plain_json(tree: LexborHTMLParser) -> Embedded:
    """What a page's JSON scripts hold, and the JSON that its programs assign to variables."""
    result = Embedded([], [])
    for script in tree.css("script"):
        for name, value in _roots(script):
            _Walk(script, result).visit(value, _Place("", plain_key(name)))
    return result


def _roots(script: LexborNode) -> Iterator[tuple[str, Any]]:
    media_type = (script.attributes.get("type") or "").partition(";")[0].strip().lower()
    if media_type in _PROGRAM_TYPES:
        yield from assigned_values(script.text())
    elif media_type.endswith("json") and not media_type.endswith("ld+json"):
        for value in json_values(script.text()):
            if DOCUMENT_MARK in script.attributes or not _is_flattened(value):
                yield "", value


def _is_flattened(value: Any) -> bool:
    """An array whose objects hold only the places of their values in it: `[{"name": 1, "price": 2}, "Rope", 24.5]`."""
    objects = [member for member in value if isinstance(member, dict)] if isinstance(value, list) else []
    places = (place for member in objects for place in member.values())
    are_places = all(isinstance(place, str) and place.removeprefix("-").isdecimal() for place in places)
    return bool(objects) and len(objects) < len(value) and are_places


class _Walk:
    def __init__(self, script: LexborNode, result: Embedded) -> None:
        self._script, self._result = script, result
        self._is_document = DOCUMENT_MARK in script.attributes
        self._items: dict[int, Item] = {}  # by the `id` of each object, so that a member is flattened once

    def visit(self, value: Any, place: _Place, is_wrapped: bool = False) -> None:
        """`is_wrapped`: the object around it is the same record."""
        if place.depth > DEEPEST:
            return
        lists = self._lists(value, place)
        self._result.lists.extend(lists)
        for item in (item for listed in lists for item in listed.items) if place.group else ():
            own = {datum.key for datum in item.data}
            item.data += [datum for datum in place.group if datum.key not in own]
        group = self._group(value, place)
        is_item = isinstance(value, dict) and not is_wrapped and self._keep_subject(value, place)
        members = {item for item_list in lists for item in item_list.items}
        for name, child, pointer in children(value, place.pointer):
            if not isinstance(child, dict | list):
                continue
            key = plain_key(name) if isinstance(value, dict) else ""
            is_wrapper = key in WRAPPER_KEYS
            is_member = self._items.get(id(child)) in members
            says_nothing = not key or is_member or (is_wrapper and bool(place.key))
            may_be_subject = place.may_be_subject and not is_other_things(key)
            inner_key, in_named = place.key if says_nothing else key, place.in_named or is_item
            inner = _Place(pointer, inner_key, place.depth + 1, may_be_subject, group, in_named)
            self.visit(child, inner, is_wrapper and (is_item or is_wrapped))

    def _group(self, value: Any, place: _Place) -> tuple[Datum, ...]:
        """A member with no name is no record, but may group some, as a day's releases do. Its dates are theirs."""
        item = self._items.get(id(value))
        if item is None or item.name or not self._is_document:
            return ()
        return tuple(datum for datum in item.data if "date" in datum.key.split())

    def _keep_subject(self, source: dict[str, Any], place: _Place) -> bool:
        is_document = place.depth == 0 and self._is_document
        if not place.may_be_subject or not (is_document or has_name(source)):
            return False
        item = self._item(source, place.pointer, place.key)
        size = len(item.data) + len(item.variants)
        is_subject = size >= _LEAST_OF_A_MEMBER if is_document else bool(item.name) and size >= _LEAST_OF_AN_ITEM
        if is_subject:
            self._result.items.append(item)
        return is_subject

    def _lists(self, holder: Any, place: _Place) -> list[ItemList]:
        """One for each type, since a GraphQL cache keeps things of all types in one map."""
        is_map = isinstance(holder, dict)
        groups: dict[str, list[tuple[str, Any, str]]] = defaultdict(list)
        for name, member, pointer in children(holder, place.pointer):
            if isinstance(member, dict):
                type_name = member.get("__typename")
                groups[type_name if isinstance(type_name, str) else ""].append((name, member, pointer))
        # A document's list stays one when it shrinks to one record. In a page's scripts that is only noise.
        least = 1 if self._is_document and not is_map else 2
        lists = []
        for type_name, members in groups.items():
            is_most_of_map = bool(type_name) or 2 * len(members) > len(holder)
            if len(members) < least or (is_map and not is_most_of_map):
                continue
            if not _are_alike([member for _, member, _ in members], is_map):
                continue
            items = [
                self._item(member, pointer, place.key, name if is_map else "") for name, member, pointer in members
            ]
            if items := [item for item in items if len(item.data) >= _LEAST_OF_A_MEMBER]:
                lists.append(ItemList(place.key, items, place.in_named and place.key in VARIANT_KEYS))
        return lists

    def _item(self, source: dict[str, Any], pointer: str, key: str, identifier: str = "") -> Item:
        if id(source) not in self._items:
            # A member of a map may have its code nowhere but in its key.
            own = data_of({"id": identifier, **source} if identifier else source, self._script, pointer)
            if identifier and "id" not in source and "id" in own:
                own["id"] = own["id"]._replace(address=pointer)
            data, variants = share_out(own, variants_of(source, self._script, pointer))
            if _IN_CENTS in own:
                data, variants = list(map(as_cents, data)), [list(map(as_cents, variant)) for variant in variants]
            stated = [source[name] for name in _TYPE_KEYS if isinstance(source.get(name), str)]
            # What holds a whole document's records is seldom named for them.
            is_telling = not self._is_document and not _ANY_RECORDS.issuperset(key.split())
            types = tuple(dict.fromkeys(type_names([key, *stated] if is_telling else stated)))
            self._items[id(source)] = Item("json", types, name_in(own), data, variants, self._script)
        return self._items[id(source)]


def _are_alike(members: list[dict[str, Any]], is_map: bool) -> bool:
    """An array's members need only share a key. Any object might pass for a map, so more is asked of one."""
    counts = Counter(key for member in members for key in member)
    usual = sum(count for count in counts.values() if 2 * count > len(members))
    return 3 * usual > 2 * counts.total() if is_map else usual > 0
