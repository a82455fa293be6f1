"""The data that a page carries for machines, as flat items and lists of them.

    {"@type": "Product", "name": "Rope", "offers": {"price": "24.50", "priceCurrency": "USD"}}

is one item of the type "Product", whose "name" is "Rope" and whose "price" is "24.50 USD".

Each syntax has a reader (`json_ld`, `attributes`, `opengraph`), and all give `things`. `subjects` picks those that
may be records, and `flattening` makes an item of each. Plain JSON follows no vocabulary, so `plain` goes by its shape.
`documents` makes a page of a JSON file, so that it is read in the same way.
"""

from loader.page.embedded.attributes import MICRODATA, RDFA, read_attributes
from loader.page.embedded.budget import Budget, Overspent
from loader.page.embedded.documents import as_page
from loader.page.embedded.items import Datum, Embedded, Item, ItemList
from loader.page.embedded.json_ld import read_json_ld
from loader.page.embedded.opengraph import read_opengraph
from loader.page.embedded.plain import plain_json
from loader.page.embedded.subjects import items_and_lists
from loader.page.reader import LineReader

__all__ = ["Datum", "Embedded", "Item", "ItemList", "as_page", "embedded", "plain_json"]


def embedded(reader: LineReader) -> Embedded:
    """What a page says in JSON-LD, microdata, RDFa and OpenGraph, in that order."""
    tree = reader.tree
    budget = Budget(len(tree.raw_html))
    try:
        things = read_json_ld(tree)
        things += read_attributes(reader, MICRODATA, budget)
        things += read_attributes(reader, RDFA, budget)
        things += read_opengraph(tree)
        return items_and_lists(things, budget)
    except Overspent:
        return Embedded([], [])
