"""Storing a batch of sources. Every statement goes by an index, so the cost does not grow with the database."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

from loader.store import bookkeeping, checks
from loader.store.cells import MEMBER, VALUE, Cell, clean, is_inverse, unpack
from loader.store.changes import Delta
from loader.store.database import Database, Row
from loader.store.derive import Touched, confirms, recompute, record_disputes
from loader.store.drafts import Draft, NewClaim, OldClaim
from loader.store.identities import Identities
from loader.store.layout import Layout, Table
from loader.store.merge import Values, merge
from loader.store.packing import Packer
from loader.store.rows import fit_keys, insert_rows, read_states
from loader.store.sources import Sources, erase_loads

_SOURCE_COLUMNS = (
    "id", "name", "snapshot", "scope_id", "outcome", "last_run", "loaded_run", "changed_run", "priority",
    "content_hash", "settings_hash", "validators", "headers", "objects", "rejects", "contradictions", "encoding",
)  # fmt: skip
CLAIM_COLUMNS = ("source_id", "position", "class_id", "row_id", "is_record", "page_table", "page_row", "cells")
REFUSAL_COLUMNS = (
    "source_id", "position", "class_id", "attribute", "page_table", "page_row", "page_column", "whole", "code",
    "reason", "raw",
)  # fmt: skip

ClaimsByRow = Mapping[int, list[NewClaim]]


@dataclass
class Writer:
    db: Database
    packer: Packer
    sources: Sources

    @property
    def layout(self) -> Layout:
        return self.packer.layout

    def write(self, drafts: Sequence[Draft], delta: Delta, *, allow_withdrawal: bool) -> None:
        """Fills in each draft's outcome. No two drafts may be of one source."""
        sound = [draft for draft in drafts if not draft.outcome.failure]
        self._read_earlier(sound)
        identities = Identities.look_up(self.db, (claim for draft in sound for claim in draft.claims))
        for draft in sound:
            if not allow_withdrawal:
                draft.outcome.failure = checks.withdrawal(*draft.losses(self.packer.bindings, identities.row_ids))
            if draft.claims or not draft.outcome.failure:
                before = (load.columns for load in draft.earlier)
                draft.outcome.notices += checks.drift(before, draft.load.extraction, self.packer.bindings)
        for draft in drafts:
            if draft.outcome.failure:
                self.sources.fail(draft.key, draft.outcome.failure)
        accepted = [draft for draft in drafts if not draft.outcome.failure]
        spellings = identities.assign([claim for draft in accepted for claim in draft.claims])
        self._replace_sources(accepted)
        self._derive(accepted, spellings, delta)
        bookkeeping.count_sources(self.db, self.sources.run, loaded=len(accepted), failed=len(drafts) - len(accepted))

    def _read_earlier(self, drafts: Sequence[Draft]) -> None:
        earlier = self.sources.earlier({draft.key for draft in drafts}, self.layout)
        owners: dict[int, tuple[Draft, frozenset[int]]] = {}
        for draft in drafts:
            draft.earlier = earlier.get(draft.key, [])
            owners |= {load.id: (draft, load.classes) for load in draft.earlier}
        select = f"SELECT source_id, {', '.join(OldClaim._fields)} FROM ontoload_claims WHERE source_id"
        for source_id, *columns in self.db.among(select, owners):
            draft, classes = owners[source_id]
            if (claim := OldClaim(*columns)).class_id in classes:
                draft.old_claims.append(claim)

    def _replace_sources(self, drafts: Sequence[Draft]) -> None:
        first_id = bookkeeping.next_id(self.db, "ontoload_sources")
        erase_loads(self.db, [load for draft in drafts for load in draft.earlier])
        numbered = list(enumerate(drafts, first_id))
        self.db.insert("ontoload_sources", _SOURCE_COLUMNS, [self._source_row(*pair) for pair in numbered])
        claims = (
            (source_id, c.position, c.table.id, c.row_id, c.is_record, c.page_table, c.page_row, c.packed)
            for source_id, draft in numbered
            for c in draft.claims
        )
        self.db.insert("ontoload_claims", CLAIM_COLUMNS, claims)
        refusals = [row for pair in numbered for row in self._refusal_rows(*pair)]
        self.db.insert("ontoload_refusals", REFUSAL_COLUMNS, refusals)

    def _source_row(self, source_id: int, draft: Draft) -> Row:
        load, run = draft.load, self.sources.run
        return (
            *(
                source_id,
                *draft.key,
                self.sources.scope,
                "loaded",
                run,
                run,
                draft.rank(run).changed_run,
                load.priority,
            ),
            *(load.content_hash, load.settings_hash, json.dumps(load.validators), json.dumps(load.extraction.columns)),
            *(
                sum(draft.packed.objects.values()),
                len(load.extraction.rejects),
                draft.packed.contradictions,
                load.extraction.encoding,
            ),
        )

    def _refusal_rows(self, source_id: int, draft: Draft) -> Iterable[Row]:
        for position, reject in enumerate(draft.load.extraction.rejects):
            binding = self.packer.bindings.get(reject.entity)
            where = (reject.attribute, reject.table, reject.row, reject.column, reject.whole)
            texts = map(clean, (reject.code, reject.reason, reject.raw))
            yield source_id, position, binding and binding.table.id, *where, *texts

    def _derive(
        self, drafts: Sequence[Draft], spellings: Mapping[Table, Mapping[int, list[str]]], delta: Delta
    ) -> None:
        """New objects go straight from memory to their tables. Others are recomputed, if the batch may change them."""
        grouped: defaultdict[Table, defaultdict[int, list[NewClaim]]] = defaultdict(lambda: defaultdict(list))
        for draft in sorted(drafts, key=lambda draft: draft.rank(self.sources.run)):
            for claim in sorted(draft.claims, key=attrgetter("position")):
                grouped[claim.table][claim.row_id].append(claim)
        touched = self._retracted(drafts)
        fresh = {}
        for table, claims in grouped.items():
            new = spellings.get(table, {})
            fresh[table] = self._merge_new(table, claims, new)
            fit_keys(self.db, table, fresh[table].values())
            if table.mirrored:  # a one-to-one reference depends on its partner's claims too
                touched[table.name].update(claims)
            else:
                touched[table.name] |= self._unconfirmed(table, claims, claims.keys() - new - touched[table.name])
        for table, objects in fresh.items():
            if objects and not table.mirrored:
                insert_rows(self.db, table, objects)
                delta.fresh.append((table.name, range(min(objects), max(objects) + 1)))
        recompute(self.db, self.layout, touched, delta)

    def _merge_new(self, table: Table, claims: ClaimsByRow, spellings: Mapping[int, list[str]]) -> dict[int, Values]:
        objects, merged = {}, {}
        for row_id, spelling in spellings.items():
            own = claims[row_id]
            values = {cell[MEMBER]: cell[VALUE] for cell in own[0].cells}
            if len(own) > 1 or table.collections or len(values) < len(own[0].cells):
                merged[row_id] = merge(table, [claim.cells for claim in own], spelling)
                values = merged[row_id].values
            objects[row_id] = values
        record_disputes(self.db, table, merged)
        return objects

    def _unconfirmed(self, table: Table, claims: ClaimsByRow, ids: set[int]) -> set[int]:
        stored = read_states(self.db, table, ids)
        return {
            row_id
            for row_id in ids
            if row_id not in stored
            or not all(
                confirms(self.db, table, cells, stored[row_id])
                for cells in {_statement(claim.cells): claim.cells for claim in claims[row_id]}.values()
            )
        }

    def _retracted(self, drafts: Sequence[Draft]) -> Touched:
        """The objects of which a source no longer says what it said, or says it with less weight."""
        names = {table.id: table.name for table in self.layout.values()}
        touched: Touched = defaultdict(set)
        for draft in drafts:
            standing = draft.claims if draft.old_claims and draft.keeps_rank(self.sources.run) else ()
            said = {(claim.table.id, claim.row_id, _statement(claim.cells)) for claim in standing}
            for old in draft.old_claims:
                if (old.class_id, old.row_id, _statement(unpack(old.cells))) not in said:
                    touched[names[old.class_id]].add(old.row_id)
        return touched


def _statement(cells: Sequence[Cell]) -> tuple[object, ...]:
    """What a claim says, without where it says it."""
    return tuple([(cell[MEMBER], cell[VALUE], is_inverse(cell)) for cell in cells])
