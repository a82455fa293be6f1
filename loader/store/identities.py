"""Row ids and first spellings. They cannot be derived from claims, so they are kept, and outlive withdrawal."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count, repeat
from typing import NamedTuple

import orjson

from loader.store.cells import to_json
from loader.store.database import Database, quoted
from loader.store.layout import Table
from loader.store.namesakes import Namesakes, Spelling, numbered
from loader.store.pending import NewClaim, Pending

IDENTITY_COLUMNS = ("key_hash", "class_id", "row_id", "spelling")
FORGOTTEN = ""  # in place of a spelling. The object keeps its id, and is spelt by the next source that gives it.

Firsts = dict[Table, dict[int, NewClaim]]  # each new object's first claim, by row id


class _Stored(NamedTuple):
    row_id: int
    spelling: str
    variants: str | None  # never None where its hash has a second object


class Identities:
    """The identities that one batch needs. A key's hash covers its class."""

    def __init__(self, db: Database, hashes: Collection[bytes]) -> None:
        self._db = db
        self._stored: dict[bytes, _Stored] = {}
        self._new: dict[bytes, NewClaim] = {}
        self._namesakes: dict[bytes, tuple[Table, Namesakes]] = {}  # where a key has come in another spelling
        self._last_ids: dict[Table, int] = {}
        select = "SELECT key_hash, row_id, spelling, variants FROM ontoload_identities WHERE key_hash"
        for number in count():
            wanted = [numbered(one, number) for one in hashes] if number else hashes
            found = {row[0]: _Stored(*row[1:]) for row in db.among(select, wanted)}
            self._stored |= found
            if number:
                hashes = [one for one in hashes if numbered(one, number) in found]
            else:
                hashes = [one for one, stored in found.items() if stored.variants]
            if not hashes:
                break

    def rows_of(self, key_hash: bytes) -> list[int]:
        """The stored objects whose keys have this hash: none or one, but for namesakes."""
        return [stored.row_id for stored in self._sharing(key_hash)]

    @property
    def are_all_new(self) -> bool:
        return not self._stored

    def add(self, table: Table, hashes: Sequence[bytes], values: Mapping[int, Sequence[str | None]]) -> range:
        """Give ids to objects that are all new and all different. `values` has their columns, by member id."""
        first = self._last_id(table) + 1
        ids = range(first, first + len(hashes))
        self._insert(table, ids, hashes, [values[member.id] for member in table.key])
        return ids

    def hand_over(self, claim: NewClaim, row_id: int) -> None:
        """Let a record with no key have a row that was known by another hash."""
        update = "UPDATE ontoload_identities SET key_hash = ? WHERE class_id = ? AND row_id = ?"
        self._db.execute(update, claim.key_hash, claim.table.id, row_id)
        self._stored[claim.key_hash] = _Stored(row_id, "[]", None)

    def assign(self, batch: Iterable[Pending]) -> Firsts:
        """Give every claim its row id and its reference cells.

        New ids follow the order of sources and records, so they do not depend on where batches end.
        """
        firsts: Firsts = defaultdict(dict)
        for source in batch:
            referring = [claim for claim in source.claims if claim.references]
            by_position = {claim.position: claim for claim in source.claims} if referring else {}
            for claim in source.claims:
                key_hash = claim.key_hash
                if key_hash in self._stored or key_hash in self._new:
                    key_hash = self._choose(claim, by_position)
                if known := self._stored.get(key_hash) or self._new.get(key_hash):
                    claim.row_id = known.row_id
                else:
                    claim.row_id = self._next_id(claim.table)
                    firsts[claim.table][claim.row_id] = self._new[key_hash] = claim
                claim.key_hash = key_hash
            for claim in referring:
                claim.resolve(by_position)
        self._store(firsts)
        return firsts

    def _sharing(self, key_hash: bytes) -> Iterator[_Stored]:
        for number in count():
            if (stored := self._stored.get(numbered(key_hash, number))) is None:
                return
            yield stored

    def _choose(self, claim: NewClaim, by_position: dict[int, NewClaim]) -> bytes:
        """The hash of the object that a claim is on, among those whose keys fold alike."""
        key_hash, table = claim.key_hash, claim.table
        key = claim.key(by_position)
        if key_hash not in self._namesakes:
            stored, first = self._stored.get(key_hash), self._new.get(key_hash)
            first_key = first.key(by_position) if first else None
            if not table.key or (stored.spelling == to_json(key) if stored else first_key == key):
                if stored and stored.spelling == FORGOTTEN:
                    self._respell(key_hash, key)
                return key_hash
            keys = [[first_key]] if first_key else [_keys_of(one) for one in self._sharing(key_hash)]
            spellings = [[_spelling(table, one) for one in own] for own in keys]
            self._namesakes[key_hash] = table, Namesakes(spellings)
        chosen = numbered(key_hash, self._namesakes[key_hash][1].place(_spelling(table, key)))
        if chosen in self._stored and self._stored[chosen].spelling == FORGOTTEN:
            self._respell(chosen, key)
        return chosen

    def _respell(self, key_hash: bytes, key: Sequence[str]) -> None:
        self._stored[key_hash] = self._stored[key_hash]._replace(spelling=to_json(key))
        self._db.execute("UPDATE ontoload_identities SET spelling = ? WHERE key_hash = ?", to_json(key), key_hash)

    def _next_id(self, table: Table) -> int:
        row_id = self._last_ids[table] = (self._last_ids.get(table) or self._last_id(table)) + 1
        return row_id

    def _last_id(self, table: Table) -> int:
        given = self._db.value("SELECT last_row_id FROM ontoload_classes WHERE id = ?", table.id)
        # A row that the user has added keeps its id.
        return int(max(given, self._db.value(f"SELECT max(id) FROM {quoted(table.name)}") or 0))

    def _insert(
        self, table: Table, ids: Sequence[int], hashes: Sequence[bytes], keys: Sequence[Sequence[str | None]]
    ) -> None:
        spellings = map(to_json, zip(*keys, strict=True)) if keys else repeat("[]")
        self._db.insert("ontoload_identities", IDENTITY_COLUMNS, zip(hashes, repeat(table.id), ids, spellings))
        self._db.execute("UPDATE ontoload_classes SET last_row_id = ? WHERE id = ?", ids[-1], table.id)

    def _store(self, firsts: Firsts) -> None:
        for table, new in firsts.items():
            keys = [[claim.values[member.id] for claim in new.values()] for member in table.key]
            self._insert(table, list(new), [claim.key_hash for claim in new.values()], keys)
        variants = []
        for key_hash, (_, namesakes) in self._namesakes.items():
            for number, (_, *later) in enumerate(own or [()] for own in namesakes.spellings):
                if later or len(namesakes.spellings) > 1:
                    keys = [[part if isinstance(part, str) else str(part[0]) for part in one] for one in later]
                    variants.append((to_json(keys), numbered(key_hash, number)))
        self._db.execute_many("UPDATE ontoload_identities SET variants = ? WHERE key_hash = ?", variants)


def _keys_of(stored: _Stored) -> list[list[str]]:
    if stored.spelling == FORGOTTEN:
        return []
    return [orjson.loads(stored.spelling), *orjson.loads(stored.variants or "[]")]


def _spelling(table: Table, key: Sequence[str]) -> Spelling:
    return tuple(part if member.type == "text" else (part,) for member, part in zip(table.key, key, strict=True))
