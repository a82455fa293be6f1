"""Rows that have the cells of a record and head a group of them.

    RIGGING            <- has only a name, which is written unlike the records'
    Rope       7
    Cord       5
    Hardware   9       <- is bold, and has the sums of the rows below
    Hook       4
    Nail       5

One such row may as well be a record, so the table must bear it out.
"""

from collections.abc import Callable, Container, Hashable, Sequence
from itertools import pairwise

from loader.annotate.index import Index
from loader.page.tables.table import Row
from loader.regions.tables.totals import is_beyond_chance, is_total_label, sums_up
from loader.text import COLONS, singulars, words


def plain_sections(rows: Sequence[Row], terms: Index) -> list[Row]:
    """Lone texts in a plain face, of which one opens each group of full rows, from the first on."""
    if not rows or len(rows[0].filled) > 1:
        return []
    openers = {row: below for row, below in pairwise(rows) if len(row.filled) == 1 and row.cells[0].text}
    are_groups = all(len(below.filled) > 2 and below.cells[0].text for below in openers.values())
    if not (are_groups and 1 < len(openers) < len(rows) / 2):
        return []
    records = [row for row in rows if len(row.filled) > 1]
    traits: Sequence[Callable[[Row], Hashable]] = (*_TRAITS, lambda row: terms.is_value(row.cells[0].text))
    for trait in traits:
        shown = set(map(trait, openers))
        if len(shown) == 1 and any(shown) and shown.isdisjoint(map(trait, records)):
            return list(openers)
    return []


def summing_heads(rows: Sequence[Row], standing_out: Container[Row]) -> set[Row]:
    """Of the rows that stand out, those with the sums of the rows below. A kit may cost as much as the next two."""
    starts = [at for at, row in enumerate(rows) if row in standing_out]
    groups = {rows[at]: rows[at + 1 : stop] for at, stop in pairwise([*starts, len(rows)]) if stop > at + 1}
    sums = [row for row, below in groups.items() if sums_up(row, below)]
    is_the_rule = len(sums) > 1 and 2 * len(sums) > len(groups) and any(len(groups[row]) > 1 for row in sums)

    def shows_itself(row: Row) -> bool:
        is_no_record = len(row.filled) < len(groups[row][0].filled) or is_total_label(row.filled[0].text)
        return len(groups[row]) > 1 and (is_beyond_chance(row) or is_no_record)

    return {row for row in sums if is_the_rule or shows_itself(row)}


def _markup(row: Row) -> tuple[str | None, ...]:
    """That of the row, and of its first cell and what is in it."""
    cell = row.cells[0].node
    nodes = [node for node in (cell.parent, *cell.traverse()) if node is not None] if cell is not None else []
    return tuple(filter(None, (node.attributes.get(name) for node in nodes for name in ("class", "style", "bgcolor"))))


def _is_plural(row: Row) -> bool:
    return any(map(singulars, words(row.cells[0].text)[-1:]))


# What sections may all have, and no record.
_TRAITS: Sequence[Callable[[Row], Hashable]] = (
    _markup,
    _is_plural,
    lambda row: row.cells[0].text.isupper(),
    lambda row: row.cells[0].text.endswith(COLONS),
    lambda row: not row.cells[0].linked,
    lambda row: row.cells[-1].node is None,  # its other cells are not even written
)
