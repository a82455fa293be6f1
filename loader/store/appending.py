"""A short cut for most of a first load: new sources whose records are all plain and all new objects.

Nothing merges, so each column goes straight to its table. It stores what the `Writer` would.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, repeat
from typing import NamedTuple

from loader.store.changes import Delta
from loader.store.database import Database, Row
from loader.store.history.authors import Author
from loader.store.identities import Identities
from loader.store.layout import Table
from loader.store.loads import PackedSheet
from loader.store.pending import Pending
from loader.store.rows import fit_key_columns, insert_columns
from loader.store.sources import CLAIM_COLUMNS


class _Part(NamedTuple):
    """One source's rows of a table."""

    source_id: int
    author: Author
    sheet: PackedSheet


def is_new_sheet(source: Pending) -> bool:
    """One with no record counts too."""
    return not (source.packed.claims or source.earlier or source.baseline)


def append_sheets(db: Database, numbered: Iterable[tuple[int, Pending]], identities: Identities, delta: Delta) -> None:
    """No key may be stored already, or come twice."""
    parts: defaultdict[Table, list[_Part]] = defaultdict(list)
    for source_id, source in numbered:
        if sheet := source.packed.sheet:
            parts[source.tables[sheet.class_id]].append(_Part(source_id, source.author, sheet))
    columns = {table: _joined(table, own) for table, own in parts.items()}
    for table in parts:
        fit_key_columns(db, table, columns[table])
    for table, own in parts.items():
        ids = identities.add(table, [key_hash for part in own for key_hash in part.sheet.key_hashes], columns[table])
        spans = list(_spans(own, ids.start))
        db.insert("ontoload_claims", CLAIM_COLUMNS, chain.from_iterable(map(_claim_rows, own, spans)))
        insert_columns(db, table, ids, columns[table])
        delta.add_new(table, [(part.author, span) for part, span in zip(own, spans, strict=True)])


def _joined(table: Table, parts: Sequence[_Part]) -> dict[int, list[str | None]]:
    return {m.id: list(chain.from_iterable(part.sheet.values[m.id] for part in parts)) for m in table.columns}


def _spans(parts: Iterable[_Part], first_id: int) -> Iterator[range]:
    for part in parts:
        span = range(first_id, first_id + len(part.sheet.cells))
        yield span
        first_id = span.stop


def _claim_rows(part: _Part, ids: range) -> Iterator[Row]:
    class_id, _, page_tables, page_rows, cells, _ = part.sheet
    return zip(repeat(part.source_id), count(), repeat(class_id), ids, repeat(True), page_tables, page_rows, cells)
