"""Row ids and spellings for a class whose objects are known by new hashes."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from loader.store.cells import MEMBER, VALUE, to_json
from loader.store.database import Database, quoted
from loader.store.derive import read_keys
from loader.store.identities import IDENTITY_COLUMNS
from loader.store.layout import Table
from loader.store.migration.source_claims import Stored
from loader.store.namesakes import HASH_BYTES

Part = str | tuple[int, int, bytes | None]  # of a key: a value, or a target's class, old row id and hash


class Renumbering:
    """A row keeps its id. Of rows that merge the lowest id stays; of a row that splits, the winning record has it."""

    def __init__(self, db: Database, old: Table, new: Table, retyped: Mapping[int, object]) -> None:
        self._db = db
        self._table = new
        self._old_keys = read_keys(db, old)
        self._respelt = {member.id for member in new.key if member.id not in retyped}
        self._heirs: defaultdict[int, dict[bytes, None]] = defaultdict(dict)  # by old id, the winner last
        self._keys: dict[bytes, tuple[int, list[Part]]] = {}  # with the oldest row that it was in
        self.row_ids: dict[bytes, int] = {}

    def add(self, claim: Stored) -> None:
        """Give claims from the weakest to the winner."""
        assert claim.key_hash
        heirs = self._heirs[claim.row_id]
        heirs.pop(claim.key_hash, None)
        heirs[claim.key_hash] = None
        if claim.key_hash not in self._keys or claim.row_id < self._keys[claim.key_hash][0]:
            self._keys[claim.key_hash] = claim.row_id, self._key(claim)

    def assign(self) -> None:
        for row_id, heirs in sorted(self._heirs.items()):
            if heir := next((found for found in reversed(heirs) if found not in self.row_ids), None):
                self.row_ids[heir] = row_id
        fresh = [found for found in self._keys if found not in self.row_ids]
        # A user may have added rows by hand, after the last that was given an id here.
        self._db.execute(
            f"UPDATE ontoload_classes SET last_row_id = (SELECT max(id) FROM {quoted(self._table.name)})"
            f" WHERE id = ? AND last_row_id < (SELECT max(id) FROM {quoted(self._table.name)})",
            self._table.id,
        )
        last = self._db.value(
            "UPDATE ontoload_classes SET last_row_id = last_row_id + ? WHERE id = ? RETURNING last_row_id",
            *(len(fresh), self._table.id),
        )
        self.row_ids.update(zip(fresh, range(last - len(fresh) + 1, last + 1), strict=True))

    def store(self, row_id_of: Callable[[int, int, bytes | None], int]) -> None:
        """Once every class has its ids. The identities of withdrawn objects go: they have no claims to hash."""
        rows = []
        for found, (_, key) in self._keys.items():
            spelling = [part if isinstance(part, str) else str(row_id_of(*part)) for part in key]
            rows.append((found, self._table.id, self.row_ids[found], to_json(spelling)))
        self._db.execute("DELETE FROM ontoload_identities WHERE class_id = ?", self._table.id)
        self._db.insert("ontoload_identities", IDENTITY_COLUMNS, rows)
        shared = {found[:HASH_BYTES] for found in self._keys if len(found) > HASH_BYTES}
        self._db.among("UPDATE ontoload_identities SET variants = '[]' WHERE key_hash", shared)

    @property
    def retired(self) -> set[int]:
        return self._old_keys.keys() - self.row_ids.values()

    @property
    def merged(self) -> int:
        """How many rows join another."""
        return sum(map(len, self._heirs.values())) - len(self._keys)

    @property
    def split(self) -> int:
        """How many rows split off another."""
        return sum(len(heirs) - 1 for heirs in self._heirs.values())

    def _key(self, claim: Stored) -> list[Part]:
        first = self._old_keys[claim.row_id]
        parts: dict[int, Part] = {cell[MEMBER]: cell[VALUE] for cell in reversed(claim.cells)}
        parts |= {member_id: first[member_id] for member_id in self._respelt & first.keys()}
        for cell, to in reversed(claim.references):
            if not to.lacks:
                parts[cell[MEMBER]] = to.table.id, to.row_id, to.key_hash
        return [parts[member.id] for member in self._table.key]
