"""A page's OpenGraph tags into one thing, under the keys that schema.org would use for its prices.

`<meta property="og:title" content="Rope"><meta property="product:price:amount" content="24.50">` gives a "title" and
a "price".
"""

from selectolax.lexbor import LexborHTMLParser

from loader.page.embedded.names import LONGEST_NAME, plain_key, type_names
from loader.page.embedded.prices import prefer_sale_price
from loader.page.embedded.things import Text, Thing
from loader.page.embedded.visible import string_text

_PREFIXES = ("og:", "product:")
_KEYS = {
    "price amount": "price",
    "sale price amount": "sale price",
    "sale price currency": "price currency",
    "original price amount": "former price",
    "original price currency": "price currency",
    "price standard amount": "former price",
    "image url": "image",
    "country name": "country",
    "locality": "city",
}
# What describes the site, or a picture, and not the page's subject.
_NOT_OF_THE_SUBJECT = ("site name", "locale", "image ", "video ", "audio ")


def read_opengraph(tree: LexborHTMLParser) -> list[Thing]:
    values: dict[str, Text] = {}
    for meta in tree.css("meta[content]"):
        attributes = meta.attributes
        name = (attributes.get("property") or attributes.get("name") or "")[:LONGEST_NAME]
        if not name.startswith(_PREFIXES):
            continue
        key = plain_key(name.removeprefix("og:").removeprefix("product:"))
        key = _KEYS.get(key, key)
        text = string_text(attributes["content"] or "")
        if key and text and not key.startswith(_NOT_OF_THE_SUBJECT):
            values.setdefault(key, Text(text, meta, "content"))
    prefer_sale_price(values)
    kind = values.pop("type", None)
    if not values:
        return []
    thing = Thing("opengraph", type_names([kind.text] if kind else []), next(iter(values.values())).node)
    for key, value in values.items():
        thing.add(key, value)
    return [thing]
