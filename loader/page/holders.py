"""Which record a table stands in: the one that alone has values in the nearest element around the table.

In `<li><h3>Twine</h3><table>...</table></li>` that element is the `<li>`. The `<ul>` around it is no record's.
"""

from collections.abc import Sequence
from typing import Generic, TypeVar

from selectolax.lexbor import LexborNode

from loader.page.span import Span
from loader.page.tables.table import Table
from loader.page.tree import TR, lineage

Key = TypeVar("Key")


class Holders(Generic[Key]):
    def __init__(self) -> None:
        self._rows: dict[int, Key] = {}  # by element
        self._cards: dict[int, Key | None] = {}  # None for an element that several cards share

    def add_row(self, key: Key, cells: Sequence[Span]) -> None:
        element = next((cell.element for cell in cells if cell.element is not None), None)
        row = next((node for node in lineage(element) if node.tag_id == TR), None)
        if row is not None:
            self._rows[row.mem_id] = key

    def add_card(self, key: Key, cells: Sequence[Span]) -> None:
        for cell in cells:
            for node in lineage(cell.element):
                if node.mem_id in self._cards and self._cards[node.mem_id] in (key, None):
                    break
                self._cards[node.mem_id] = None if node.mem_id in self._cards else key

    def of(self, table: Table) -> Key | None:
        for node in lineage(table.node.parent):
            if node.mem_id in self._rows:
                return self._rows[node.mem_id]
            if node.tag_id == TR and (above := _row_above(node)) and above.mem_id in self._rows:
                return self._rows[above.mem_id]
            if node.mem_id in self._cards:
                return self._cards[node.mem_id]
        return None


def _row_above(row: LexborNode) -> LexborNode | None:
    """Of a row that holds nothing but one cell with text."""
    if sum(bool(cell.text().strip()) for cell in row.iter()) > 1:
        return None
    above = row.prev
    while above is not None and (above.tag_id != TR or not above.text().strip()):
        above = above.prev
    return above
