"""Foreign keys to deleted rows. SQLite checks deferred ones only at a commit, and never says which one failed."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from loader.store.database import Database, Row, quoted

_FOREIGN_KEYS = """
    SELECT t.name, k.id, k."from", coalesce(k."to", 'id'), k.on_delete
    FROM sqlite_master t, pragma_foreign_key_list(t.name) k
    WHERE t.type = 'table' AND k."table" = ? COLLATE NOCASE ORDER BY k.seq
"""


class ForeignKey(NamedTuple):
    holder: str
    columns: tuple[str, ...]
    target: str
    target_columns: tuple[str, ...]
    holds_back: bool  # it has no ON DELETE that would let the target go


class Reference(NamedTuple):
    """The values by which some row refers to the row `row_id` of the key's target."""

    key: ForeignKey
    row_id: int
    values: Row

    def __str__(self) -> str:
        key = self.key
        return f"the foreign key {key.holder}({', '.join(key.columns)}) refers to id {self.row_id} of {key.target}"


def foreign_keys_to(db: Database, table: str) -> list[ForeignKey]:
    pairs = defaultdict(list)
    for holder, number, column, target_column, on_delete in db.execute(_FOREIGN_KEYS, table):
        pairs[holder, number, on_delete].append((column, target_column))
    keys = []
    for (holder, _, on_delete), columns in pairs.items():
        own, theirs = zip(*columns, strict=True)
        keys.append(ForeignKey(holder, own, table, theirs, on_delete in ("NO ACTION", "RESTRICT")))
    return keys


def references_to(db: Database, table: str, ids: Collection[int]) -> list[Reference]:
    references = []
    for key in foreign_keys_to(db, table):
        targets = [f"target.{quoted(column)}" for column in key.target_columns]
        joined = " AND ".join(f"{to} = holder.{quoted(own)}" for own, to in zip(key.columns, targets, strict=True))
        select = (
            f"SELECT DISTINCT target.id, {', '.join(targets)} FROM {quoted(table)} target"
            f" JOIN {quoted(key.holder)} holder ON {joined} WHERE target.id"
        )
        references += [Reference(key, row[0], row[1:]) for row in db.among(select, ids)]
    return references


def dangles(db: Database, reference: Reference) -> bool:
    def has_row(table: str, columns: tuple[str, ...]) -> bool:
        matches = " AND ".join(f"{quoted(column)} = ?" for column in columns)
        return bool(db.value(f"SELECT 1 FROM {quoted(table)} WHERE {matches} LIMIT 1", *reference.values))

    key = reference.key
    return not has_row(key.target, key.target_columns) and has_row(key.holder, key.columns)
