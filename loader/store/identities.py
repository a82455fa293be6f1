"""Row ids and first spellings. They cannot be derived from claims, so they are kept, and outlive withdrawal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from loader.store.cells import MEMBER, RAW, VALUE, pack, to_json
from loader.store.database import Database, Row
from loader.store.layout import Table
from loader.store.pending import NewClaim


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

    def assign(self, claims: list[NewClaim]) -> dict[Table, dict[int, list[str]]]:
        """Give every claim its row id and its reference cells. Returns the new objects' spellings, by row id.

        New ids follow the order of sources and records, so they do not depend on where batches end.
        """
        last_ids = {row[0]: row[1] for row in self.db.execute("SELECT id, last_row_id FROM ontoload_classes")}
        firsts = []
        for claim in claims:
            row_id = self.row_ids.get(claim.key_hash)
            if row_id is None:
                class_id = claim.table.id
                row_id = self.row_ids[claim.key_hash] = last_ids[class_id] = last_ids[class_id] + 1
                firsts.append(claim)
            claim.row_id = row_id
        for claim in claims:
            if claim.references:
                claim.cells += [
                    (cell[MEMBER], str(self.row_ids[cell[VALUE]]), *cell[RAW:]) for cell in claim.references
                ]
                claim.packed = pack(claim.cells)

        spellings: dict[Table, dict[int, list[str]]] = defaultdict(dict)
        self.db.insert("ontoload_identities", ("key_hash", "class_id", "row_id", "spelling"), _rows(firsts, spellings))
        self.db.execute_many(
            "UPDATE ontoload_classes SET last_row_id = ? WHERE id = ?",
            [(last_ids[table.id], table.id) for table in spellings],
        )
        return spellings


def _rows(firsts: list[NewClaim], spellings: dict[Table, dict[int, list[str]]]) -> Iterator[Row]:
    """Each new object's identity, from its first claim. Its spelling also goes into `spellings`."""
    for claim in firsts:
        table = claim.table
        spelling = spellings[table][claim.row_id] = []
        for member in table.key:
            for cell in claim.cells:
                if cell[MEMBER] == member.id:
                    spelling.append(cell[VALUE])
                    break
        yield claim.key_hash, table.id, claim.row_id, to_json(spelling)
