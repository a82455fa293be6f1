"""Whether a number is a price, by what the page alone says. Raised figures after one are cents, not a footnote."""

from itertools import islice

from selectolax.lexbor import LexborNode

from loader.page.markup import names_of
from loader.page.tree import lineage
from loader.text import words
from loader.values.currencies import currency_of
from loader.words import PRICES

_MOST_WRAPPERS = 4
_HEADER_ROWS, _MOST_COLUMNS = 3, 50
_SIGNS = "$€£¥₹₽₺₩"
_LONGEST_LABEL = 60


def is_price(element: LexborNode, before: str, after: str) -> bool:
    """`element` holds a part of the number; the texts are those on either side of it in its line."""
    beside = [*before.split()[-1:], *after.split()[:1]]
    if any(currency_of(word) or currency_of(word.strip(".,;:()*")) for word in beside) or _names_a_price(before[-20:]):
        return True
    if before.rstrip().endswith(tuple(_SIGNS)) or after.lstrip().startswith(tuple(_SIGNS)):
        return True
    for wrapper in islice(lineage(element), _MOST_WRAPPERS):
        if any(map(_names_a_price, names_of(wrapper))):
            return True
        if wrapper.tag in ("td", "dd"):
            return any(_names_a_price(label.text()) for label in _labels_of(wrapper))
    return False


def _names_a_price(text: str) -> bool:
    text = text.strip()
    if len(text) > _LONGEST_LABEL:
        return False
    is_in_chinese = not text.isascii() and any(word in text for word in PRICES if not word.isascii())
    return is_in_chinese or not PRICES.isdisjoint(words(text)) or text.rstrip(") ").endswith(tuple(_SIGNS))


def _labels_of(cell: LexborNode) -> list[LexborNode]:
    """The label before a cell, and the cells over it in its table's first rows. Tables are not laid out yet."""
    before: list[LexborNode] = []
    node = cell.prev
    while node is not None and not (before and cell.tag == "dd"):
        before += [node] if node.is_element_node else []
        node = node.prev
        if len(before) > _MOST_COLUMNS:
            return []
    table = next((node for node in lineage(cell) if node.tag == "table"), None)
    if cell.tag == "dd" or table is None:
        return before[:1]
    column = sum(map(_width, before))
    rows = islice((row for group in table.iter() for row in group.iter() if row.tag == "tr"), _HEADER_ROWS)
    over = [head for row in rows if (head := _cell_at(row, column))]
    return over + (before if len(before) == 1 else [])


def _cell_at(row: LexborNode, column: int) -> LexborNode | None:
    for cell in row.iter():
        column -= _width(cell) if cell.is_element_node else 0
        if column < 0:
            return cell
    return None


def _width(cell: LexborNode) -> int:
    span = cell.attributes.get("colspan") or ""
    return int(span) if span.isdecimal() and len(span) < 4 else 1
