"""A saved spreadsheet hides the part of a text that overflows its column, though it is part of the cell's value."""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from loader.page.css import Attributes
from loader.page.tree import lineage

_HIDING = re.compile(r"\s*display:\s*none;?\s*").fullmatch
_CELL_STYLE = re.compile(r"xl\d+").match
_PROGRAM = 'meta[name="ProgId" i][content^="Excel" i], meta[name="Generator" i][content*="Excel" i]'
_MOST_WRAPPERS = 4


def is_clipped(node: LexborNode, attributes: Attributes) -> bool:
    """Whether a hidden element is such a part: a bare span, in a cell that Excel wrote."""
    if node.tag != "span" or len(attributes) > 1 or not _HIDING(attributes.get("style") or ""):
        return False
    cell = next((around for around in islice(lineage(node), _MOST_WRAPPERS) if around.tag in ("td", "th")), None)
    if cell is None:
        return False
    # A table that was pasted into another page keeps the marks on its cells.
    if _CELL_STYLE(cell.attributes.get("class") or "") or _has_excel_attribute(cell):
        return True
    tree = node.parser
    return bool(tree.root and _has_excel_attribute(tree.root)) or bool(tree.head and tree.head.css_first(_PROGRAM))


def _has_excel_attribute(element: LexborNode) -> bool:
    return any(
        name in ("x:str", "x:num") or "office:excel" in (value or "") for name, value in element.attributes.items()
    )
