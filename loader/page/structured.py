"""What a page says of itself in JSON-LD or microdata."""

import json
from collections.abc import Iterator
from html import unescape
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from loader.page.grid import BLANK, Fragment
from loader.page.tidying import tidy
from loader.text import split_name

# schema.org's wrappers, whose properties are those of the thing that holds them.
_PARTS = {"offers", "address", "geo", "aggregateRating", "priceSpecification", "contactPoint", "starRating"}
_ADDRESS = {
    "streetAddress": "address",
    "addressLocality": "city",
    "addressRegion": "region",
    "addressCountry": "country",
}
_VALUE_ATTRIBUTES = {"time": "datetime", "data": "value", "meter": "value", "link": "href", "img": "src"}
_MAX_DEPTH = 6


class Thing(NamedTuple):
    types: tuple[str, ...]  # as words
    name: str
    fragments: list[Fragment]


def things(tree: LexborHTMLParser) -> list[Thing]:
    items = [item for node in tree.css('script[type="application/ld+json" i]') for item in _json_items(node.text())]
    items += [_microdata(node, 0) for node in tree.css("[itemscope]:not([itemprop]), [itemscope][itemprop=mainEntity]")]
    return [_thing(item) for item in items]


def _json_items(text: str) -> Iterator[dict[str, Any]]:
    try:
        # Numbers stay as written, so that no float rounds them.
        pending = [json.loads(text.strip().rstrip(";"), parse_float=str, parse_int=str, strict=False)]
    except (ValueError, RecursionError):
        return
    for item in pending:
        if isinstance(item, list):
            pending += item
        elif isinstance(item, dict):
            pending += [item[key] for key in ("@graph", "mainEntity") if key in item]
            yield item


def _microdata(scope: LexborNode, depth: int) -> dict[str, Any]:
    item: dict[str, list[Any]] = {"@type": (scope.attributes.get("itemtype") or "").split()}
    pending = list(scope.iter())[::-1]
    while pending:
        node = pending.pop()
        attributes = node.attributes if node.is_element_node else {}
        nested = "itemscope" in attributes
        for name in (attributes.get("itemprop") or "").split() if depth < _MAX_DEPTH else ():
            source = "href" if node.tag == "a" and name == "url" else _VALUE_ATTRIBUTES.get(node.tag or "", "content")
            value = _microdata(node, depth + 1) if nested else attributes.get(source) or node.text()
            item.setdefault(name, []).append(value)
        if not nested:
            pending += list(node.iter())[::-1]
    return item


def _thing(item: dict[str, Any]) -> Thing:
    types = tuple(split_name(name.rsplit("/", 1)[-1]) for name in _texts(item.get("@type")))
    found = [Fragment(text, BLANK, label=split_name(key)) for key, text in _properties(item, 0)]
    return Thing(types, next(iter(_texts(item.get("name") or item.get("title") or item.get("headline"))), ""), found)


def _properties(item: dict[str, Any], depth: int) -> Iterator[tuple[str, str]]:
    for key, value in item.items():
        parts = [part for part in _listed(value) if isinstance(part, dict)]
        if key in _PARTS and parts:
            if depth < _MAX_DEPTH:
                yield from (pair for pair in _properties(parts[0], depth + 1) if pair[0] not in ("name", "url"))
        elif not key.startswith("@") and (texts := _texts(value)):
            unit = _texts(item.get("priceCurrency"))[:1] if key == "price" else []
            yield _ADDRESS.get(key, key), " ".join(["\n".join(texts), *unit])


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _texts(value: Any) -> list[str]:
    """A property's values as text. A nested thing stands as its name, or as its amount and unit."""
    texts = []
    for one in _listed(value):
        if isinstance(one, dict):
            keys = ("name",) if "name" in one else ("@value", "value", "unitText")
            one = " ".join(part for key in keys for part in _listed(one.get(key))[:1] if isinstance(part, str))
        if isinstance(one, str | bool):
            texts.append(tidy(unescape(str(one))))
    return list(dict.fromkeys(filter(None, texts)))
