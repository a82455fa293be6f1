"""Number every `<table>` in document order, within the table around it."""

from collections import Counter
from functools import partial

from selectolax.lexbor import LexborHTMLParser, LexborNode

from loader.errors import SourceError
from loader.page.reader import LineReader
from loader.page.style import absent
from loader.page.tables.table import Table
from loader.page.tree import way_up

_TABLE_DEPTH = 100  # what a level of tables counts for, since each reads the text of all those inside it


def number_tables(tree: LexborHTMLParser, reader: LineReader) -> dict[int, Table]:
    """By node."""
    tables: dict[int, Table] = {}
    counts: Counter[str] = Counter()
    prefixes: dict[int, str] = {}  # for each element on the way up from a table, the number of the table around it
    hidden = partial(_is_hidden, {}, reader)
    nodes, limits = tree.tags("table"), reader.limits
    if len(nodes) > limits.tables:
        raise SourceError(limits.passed("tables", f"it has {len(nodes):,} tables"))
    for node in nodes:
        unknown, known = way_up(node, prefixes)
        outer = prefixes[known] if known else ""
        prefixes.update((one.mem_id, outer) for one in unknown)
        counts[outer] += 1
        if (outer.count(".") + 1) * _TABLE_DEPTH > max(limits.depth, _TABLE_DEPTH):
            raise SourceError(limits.passed("depth", f"its tables are nested more than {outer.count('.')} deep"))
        table = tables[node.mem_id] = Table(f"{outer}{counts[outer]}", node, reader, tables, hidden=hidden)
        prefixes[node.mem_id] = f"{table.label}."
    for table in tables.values():
        table.nests = f"{table.label}." in counts
    return tables


def _is_hidden(answers: dict[int, bool], reader: LineReader, table: LexborNode) -> bool:
    unknown, known = way_up(table, answers)
    hidden = answers[known] if known else False
    for node in reversed(unknown):
        attributes = node.attributes
        if node.tag not in ("body", "html"):  # a script shows those once it has run
            hidden = hidden or absent(attributes, reader.styles.declared(node, node.tag or "", attributes))
        answers[node.mem_id] = hidden
    return hidden
