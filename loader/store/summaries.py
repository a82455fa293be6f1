"""Where the merging of a much-claimed object stands, so that one more source need not read all the others' claims.

A summary only saves time. It takes claims that outrank all before them, and is made anew whenever its object is derived
from the claims.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import orjson

from loader.store.cells import MEMBER, VALUE
from loader.store.database import Database
from loader.store.history.authors import Author
from loader.store.history.journal import Said
from loader.store.layout import Table
from loader.store.merge import Merger, Rank, Values

FEWEST_CLAIMS = 8  # on an object that has a summary


@dataclass
class Summary:
    merger: Merger
    top: Rank  # of its best claim
    said: list[Said]  # enough of the claims to tell history whose each of the row's values is

    def add(self, rank: Rank, said: Said) -> None:
        self.merger.add(said.cells)
        self.top = rank
        self.said.append(said)


def read_summaries(db: Database, table: Table, ids: Collection[int]) -> dict[int, Summary]:
    summaries = {}
    select = "SELECT row_id, summary FROM ontoload_summaries WHERE class_id = ? AND row_id"
    for row_id, packed in db.among(select, ids, table.id):
        latest, seen, top, said = orjson.loads(packed)
        saids = [Said(Author(*author), cells) for author, cells in said]
        summaries[row_id] = Summary(Merger(table, dict(latest), dict(seen)), Rank(*top), saids)
    return summaries


def drop_summaries(db: Database, table: Table, ids: Collection[int]) -> None:
    db.among("DELETE FROM ontoload_summaries WHERE class_id = ? AND row_id", ids, table.id)


def replace_summaries(
    db: Database, table: Table, ids: Collection[int], summaries: Mapping[int, Summary], objects: Mapping[int, Values]
) -> None:
    """An id with no summary loses the one that it had."""
    drop_summaries(db, table, ids)
    rows = []
    for row_id, one in summaries.items():
        parts = [*one.merger.latest.items()], [*one.merger.seen.items()], one.top, _telling(one.said, objects[row_id])
        rows.append((row_id, table.id, orjson.dumps(parts, default=tuple).decode()))
    db.insert("ontoload_summaries", ("row_id", "class_id", "summary"), rows)


def _telling(claims: Sequence[Said], values: Values) -> list[Said]:
    """For each of the row's values, the best claim that has it, with no other cell."""
    wanted = {
        (member_id, item)
        for member_id, value in values.items()
        for item in (value if isinstance(value, list) else (value,))
    }
    telling = []
    for author, cells in reversed(claims):
        if own := wanted.intersection((cell[MEMBER], cell[VALUE]) for cell in cells):
            telling.append(Said(author, sorted(own)))
            wanted -= own
        if not wanted:
            break
    return telling[::-1]
