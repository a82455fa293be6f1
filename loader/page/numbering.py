"""Number every `<table>` in document order, within the table around it."""

from collections import Counter

from selectolax.lexbor import LexborHTMLParser, LexborNode

from loader.page.lines import LineReader
from loader.page.look import absent
from loader.page.table import Table

# For each element on the way up from a table: the number of the table around it, and whether it is hidden.
Known = dict[int, tuple[str, bool]]


def number_tables(tree: LexborHTMLParser, reader: LineReader) -> dict[int, Table]:
    """By node."""
    tables: dict[int, Table] = {}
    counts: Counter[str] = Counter()
    known: Known = {}
    for node in tree.tags("table"):
        outer, hidden = _surroundings(node, known, reader)
        counts[outer] += 1
        table = tables[node.mem_id] = Table(f"{outer}{counts[outer]}", node, reader, tables, hidden=hidden)
        known[node.mem_id] = (f"{table.label}.", hidden)
    return tables


def _surroundings(table: LexborNode, known: Known, reader: LineReader) -> tuple[str, bool]:
    unknown = []
    node: LexborNode | None = table
    while node is not None and node.tag != "body" and node.is_element_node and node.mem_id not in known:
        unknown.append(node)
        node = node.parent
    outer, hidden = known.get(node.mem_id, ("", False)) if node is not None else ("", False)
    for node in reversed(unknown):
        attributes = node.attributes
        hidden = hidden or absent(attributes, reader.styles.declared(node, node.tag or "", attributes))
        known[node.mem_id] = (outer, hidden)
    return outer, hidden
