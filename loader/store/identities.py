"""Row ids and first spellings. They cannot be derived from claims, so they are kept, and outlive withdrawal."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import repeat

from loader.store.cells import to_json
from loader.store.database import Database
from loader.store.layout import Table
from loader.store.pending import NewClaim

IDENTITY_COLUMNS = ("key_hash", "class_id", "row_id", "spelling")


@dataclass
class Identities:
    """The identities that one batch needs."""

    db: Database
    row_ids: dict[bytes, int]  # by key hash, which covers the class

    @classmethod
    def look_up(cls, db: Database, claims: Iterable[NewClaim]) -> "Identities":
        hashes = {claim.key_hash for claim in claims}
        found = db.among("SELECT key_hash, row_id FROM ontoload_identities WHERE key_hash", hashes)
        return cls(db, {row[0]: row[1] for row in found})

    def assign(self, claims: list[NewClaim]) -> dict[Table, dict[int, NewClaim]]:
        """Give every claim its row id and its reference cells. Returns each new object's first claim, by row id.

        New ids follow the order of sources and records, so they do not depend on where batches end.
        """
        last_ids = {row[0]: row[1] for row in self.db.execute("SELECT id, last_row_id FROM ontoload_classes")}
        row_ids = self.row_ids
        firsts: dict[Table, dict[int, NewClaim]] = defaultdict(dict)
        for claim in claims:
            row_id = row_ids.get(claim.key_hash)
            if row_id is None:
                class_id = claim.table.id
                row_id = row_ids[claim.key_hash] = last_ids[class_id] = last_ids[class_id] + 1
                firsts[claim.table][row_id] = claim
            claim.row_id = row_id
        for claim in claims:
            if claim.references:
                claim.resolve(row_ids)

        for table, new in firsts.items():
            keys = [[claim.values[member.id] for claim in new.values()] for member in table.key]
            spellings = map(to_json, zip(*keys, strict=True)) if keys else repeat("[]")
            hashes = [claim.key_hash for claim in new.values()]
            self.db.insert("ontoload_identities", IDENTITY_COLUMNS, zip(hashes, repeat(table.id), new, spellings))
            self.db.execute("UPDATE ontoload_classes SET last_row_id = ? WHERE id = ?", last_ids[table.id], table.id)
        return firsts
