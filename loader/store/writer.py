"""Storing a batch of sources. Every statement goes by an index, so the cost does not grow with the database."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter

from loader.objects import Notice
from loader.store import bookkeeping, checks
from loader.store.appending import append_sheets, is_new_sheet
from loader.store.cells import MEMBER, VALUE, Cell, clean, is_inverse, to_json
from loader.store.changes import Delta
from loader.store.database import Database, Row
from loader.store.derive import Touched, confirms, extend, recompute, record_disputes, touched_by
from loader.store.guards import Verdict, judge
from loader.store.history.authors import Author
from loader.store.history.journal import Said
from loader.store.identities import Firsts, Identities
from loader.store.keeping import keep
from loader.store.layout import Layout, Table
from loader.store.loads import Object
from loader.store.merge import Rank, Values, merge
from loader.store.moving import move
from loader.store.packing import Packer
from loader.store.pairing import share_most
from loader.store.pending import NewClaim, Pending
from loader.store.rows import fit_keys, insert_rows, read_states
from loader.store.sources import CLAIM_COLUMNS, Earlier, Sources, claims_of, erase_loads, storable

REFUSAL_COLUMNS = (
    "source_id", "position", "class_id", "attribute", "page_table", "page_row", "page_column", "whole", "code",
    "reason", "raw",
)  # fmt: skip

MOVED = "moved"

ClaimsByRow = Mapping[int, list[tuple[Rank, Said]]]


@dataclass
class Writer:
    db: Database
    packer: Packer
    sources: Sources

    @property
    def layout(self) -> Layout:
        return self.packer.layout

    @property
    def _tables(self) -> dict[int, Table]:
        return {table.id: table for table in self.layout.values()}

    def write(self, batch: Sequence[Pending], delta: Delta, *, allow_withdrawal: bool) -> None:
        """Fills in each source's outcome. No source may come twice."""
        sound = [source for source in batch if not source.outcome.failure]
        reranked = self._follow_moves(sound)
        self._read_earlier(sound)
        sound = [source for source in sound if not source.outcome.superseded]
        hashes = set(chain.from_iterable(source.key_hashes for source in sound))
        all_differ = len(hashes) == sum(source.packed.size for source in sound)
        identities = Identities(self.db, hashes.union(key for source in sound for _, key in source.packed.rejected))
        bindings = self.packer.bindings
        verdicts = {one: judge(one, bindings, identities, allow_withdrawal=allow_withdrawal) for one in sound}

        failed = [source for source in batch if source.outcome.failure]
        for source in failed:
            load = source.load
            self.sources.fail(source.key, str(source.outcome.failure), load.origin, _notices(source), load.read_at)
        accepted = [source for source in sound if not (source.outcome.failure or source.outcome.waits)]
        if all_differ and identities.are_all_new and not reranked and all(map(is_new_sheet, accepted)):
            append_sheets(self.db, self._replace_sources(accepted), identities, delta)
        else:
            self._merge_in({source: verdicts[source] for source in accepted}, identities, reranked, delta)
        bookkeeping.count_sources(
            self.db,
            self.sources.run,
            loaded=len(accepted),
            unchanged=sum(source.outcome.superseded for source in batch),
            failed=len(failed),
            degraded=sum(bool(source.lost) for source in accepted),
        )

    def _merge_in(
        self, verdicts: Mapping[Pending, Verdict], identities: Identities, reranked: set[Object], delta: Delta
    ) -> None:
        """Store the accepted sources, whatever they say and whatever has been said before."""
        batch = list(verdicts)
        for verdict in verdicts.values():
            for claim, old in verdict.pairs.same.items():
                identities.hand_over(claim, old.row_id)
        firsts = identities.assign(batch)
        for source, verdict in verdicts.items():
            reranked |= keep(source, verdict.kept, verdict.pairs.edited, self._tables)
        claims = (
            (source_id, c.position, c.table.id, c.row_id, c.is_record, c.page_table, c.page_row, c.packed)
            for source_id, source in self._replace_sources(batch)
            for c in source.claims
        )
        self.db.insert("ontoload_claims", CLAIM_COLUMNS, claims)
        self._derive(batch, firsts, reranked, delta)

    def _follow_moves(self, batch: Sequence[Pending]) -> set[Object]:
        """A file takes the place of one that has gone only if it has that one's records.

        Returns the objects that they claim, since names break ties between sources.
        """
        moved: list[int] = []
        for source in batch:
            if not source.load.former:
                continue
            name, snapshot = source.key
            former = storable(source.load.former)
            replaced = self.sources.loads_at([(former, snapshot)], self.layout)
            old_claims = [claim for own in claims_of(self.db, replaced).values() for claim in own]
            if share_most(source.claims, old_claims, self._tables):
                new = source.author.origin or name
                old = former.removesuffix(name.removeprefix(new))
                if ids := move(self.db, old, new):
                    moved += ids
                    source.outcome.notices.append(Notice(MOVED, f"it is taken to be {old}, which has gone"))
        claimed = self.db.among("SELECT class_id, row_id FROM ontoload_claims WHERE source_id", moved)
        return {(class_id, row_id) for class_id, row_id in claimed}

    def _read_earlier(self, batch: Sequence[Pending]) -> None:
        stored = self.sources.loads({source.key[0] for source in batch}, self.layout)
        for source in batch:
            name, snapshot = source.key
            source.earlier = [load for load in stored.get(name, ()) if load.snapshot == snapshot]
            read_at = self.sources.clock.at(source.load.read_at)
            source.outcome.superseded = any(load.read_at > read_at for load in source.earlier)
            source.baseline = _baseline(stored.get(name, ()), snapshot)
        claims = claims_of(self.db, {load for source in batch for load in (*source.earlier, *source.baseline)})
        for source in batch:
            source.old_claims = [claim for load in source.earlier for claim in claims[load]]
            source.baseline_claims = [claim for load in source.baseline for claim in claims[load]]

    def _replace_sources(self, batch: Sequence[Pending]) -> list[tuple[int, Pending]]:
        """All but their claims. Returns each with its new id."""
        first_id = bookkeeping.next_id(self.db, "ontoload_sources")
        erase_loads(self.db, [load for source in batch for load in source.earlier])
        numbered = list(enumerate(batch, first_id))
        if rows := [self._source_row(*pair) for pair in numbered]:
            self.db.insert("ontoload_sources", list(rows[0]), [tuple(row.values()) for row in rows])
        refusals = [row for pair in numbered for row in self._refusal_rows(*pair)]
        self.db.insert("ontoload_refusals", REFUSAL_COLUMNS, refusals)
        self.sources.note({source_id: _notices(source) for source_id, source in numbered})
        return numbered

    def _source_row(self, source_id: int, source: Pending) -> dict[str, object]:
        load, run, now = source.load, self.sources.run, bookkeeping.now()
        last = max(source.baseline, key=lambda one: one.loaded_run or 0, default=None)
        same = last if last and last.content_hash == load.content_hash else None
        previous = last.objects if last else None
        if same and source.is_replacing:
            previous = same.previous_objects
        before = [one.columns for one in source.baseline] if source.lost else []
        return {
            "id": source_id,
            "name": source.key[0],
            "snapshot": source.key[1],
            "scope_id": self.sources.scope,
            "outcome": "loaded",
            "message": source.outcome.degraded and clean(source.outcome.degraded),
            "last_run": run,
            "seen_at": now,
            "read_at": self.sources.clock.at(load.read_at),
            "loaded_run": run,
            "ok_at": last.ok_at if last and source.lost else now,
            "changed_run": source.rank(run).changed_run,
            "changed_at": same.changed_at if same else now,
            "priority": load.priority,
            "content_hash": load.content_hash,
            "settings_hash": load.settings_hash,
            "validators": json.dumps(load.validators),
            "origin": source.author.origin,
            "column_headers": json.dumps(checks.remembered(load, before)),
            "lost": to_json(sorted(source.lost)) if source.lost else None,
            "objects": sum(source.packed.objects.values()),
            "previous_objects": previous,
            "rejects": len(load.extraction.rejects),
            "contradictions": source.packed.contradictions,
            "encoding": load.extraction.encoding,
            "ending": source.usual_ending or load.extraction.ending,
        }

    def _refusal_rows(self, source_id: int, source: Pending) -> Iterable[Row]:
        for position, reject in enumerate(source.load.extraction.rejects):
            binding = self.packer.bindings.get(reject.entity)
            where = (reject.attribute, reject.table, reject.row, reject.column, reject.whole)
            texts = map(clean, (reject.code, reject.reason, reject.raw))
            yield source_id, position, binding and binding.table.id, *where, *texts

    def _derive(self, batch: Sequence[Pending], firsts: Firsts, reranked: Collection[Object], delta: Delta) -> None:
        """New objects go straight from memory to their tables. Others are recomputed, if the batch may change them."""
        claims = self._to_merge(batch, firsts)
        touched = self._retracted(batch, reranked, delta)
        tables = list(dict.fromkeys([*firsts, *claims]))
        fresh = {table: self._new_objects(table, firsts.get(table, {}), claims[table]) for table in tables}
        for table, objects in fresh.items():
            if table.mirrored:  # a one-to-one reference depends on its partner's claims too
                touched[table.name].update(claims[table], objects)
            elif objects:
                insert_rows(self.db, table, objects)
                delta.add_new(table, _spans(batch, firsts[table]))
        for table in tables:
            # The stored objects that only gain claims.
            ids = claims[table].keys() - fresh[table].keys() - touched[table.name]
            gained = {row_id: claims[table][row_id] for row_id in ids}
            extended = extend(self.db, table, gained, delta)
            touched[table.name] |= self._unconfirmed(table, gained, ids - extended)
        recompute(self.db, self.layout, touched, delta)

    def _new_objects(self, table: Table, firsts: Mapping[int, NewClaim], claims: ClaimsByRow) -> dict[int, Values]:
        """Their values, with their disputes recorded and the key's index made ready for them."""
        merged = {}
        for row_id in (row_id for row_id in claims if row_id in firsts):
            key = [firsts[row_id].values[member.id] for member in table.key]
            merged[row_id] = merge(table, [said.cells for _, said in claims[row_id]], key)
        record_disputes(self.db, table, merged)
        objects: dict[int, Values] = {row_id: first.values for row_id, first in firsts.items()}
        objects |= {row_id: found.values for row_id, found in merged.items()}
        fit_keys(self.db, table, objects.values())
        return objects

    def _to_merge(self, batch: Sequence[Pending], firsts: Firsts) -> Mapping[Table, ClaimsByRow]:
        """Each object's claims, the winner last; but not for a new object whose one claim is its row as it stands."""
        counts = Counter([claim.key_hash for source in batch for claim in source.claims])
        new = {table: rows for table, rows in firsts.items() if not table.collections}
        grouped: defaultdict[Table, defaultdict[int, list[tuple[Rank, Said]]]] = defaultdict(lambda: defaultdict(list))
        for source in sorted(batch, key=lambda source: source.rank(self.sources.run)):
            merging = [
                claim
                for claim in source.claims
                if counts[claim.key_hash] > 1
                or len(claim.references) > 1
                or claim.row_id not in new.get(claim.table, ())
            ]
            rank, author = source.rank(self.sources.run), source.author
            for claim in sorted(merging, key=attrgetter("position")):
                grouped[claim.table][claim.row_id].append((rank, Said(author, claim.cells)))
        return grouped

    def _unconfirmed(self, table: Table, claims: ClaimsByRow, ids: set[int]) -> set[int]:
        """Those of the objects whose new claims say anything that their rows do not."""
        unconfirmed = set(ids)
        for row_id, state in read_states(self.db, table, ids).items():
            distinct = {_statement(said.cells): said.cells for _, said in claims[row_id]}
            if all(confirms(self.db, table, cells, state) for cells in distinct.values()):
                unconfirmed.remove(row_id)
        return unconfirmed

    def _retracted(self, batch: Sequence[Pending], reranked: Collection[Object], delta: Delta) -> Touched:
        """The objects of which a source no longer says what it said, or says it with less weight."""
        objects = list(reranked)
        for source in batch:
            standing = source.claims if source.old_claims and source.keeps_rank(self.sources.run) else ()
            said = {(claim.table.id, claim.row_id, _statement(claim.cells)) for claim in standing}
            for old in source.old_claims:
                if (old.class_id, old.row_id, _statement(old.cells)) not in said:
                    objects.append(old.object)
                    delta.retract(old.object, Said(old.load.author, old.cells))
        return touched_by(self.layout, objects)


def _baseline(loads: Iterable[Earlier], snapshot: str) -> list[Earlier]:
    good = [load for load in loads if load.loaded_run]
    if snapshot and good and not any(load.snapshot == snapshot for load in good):
        snapshot = max(good, key=lambda load: (load.changed_run, load.id)).snapshot
    return [load for load in good if load.snapshot == snapshot]


def _notices(source: Pending) -> list[Notice]:
    return [*source.load.extraction.notices, *source.outcome.notices]


def _spans(batch: Sequence[Pending], firsts: Mapping[int, NewClaim]) -> list[tuple[Author, range]]:
    """The new ids that each source gave first. They follow one another, since they are given out in order."""
    first_claims = set(firsts.values())
    spans = []
    for source in batch:
        if ids := [claim.row_id for claim in source.claims if claim in first_claims]:
            spans.append((source.author, range(ids[0], ids[-1] + 1)))
    return spans


def _statement(cells: Sequence[Cell]) -> tuple[object, ...]:
    """What a claim says, without where it says it."""
    return tuple([(cell[MEMBER], cell[VALUE], is_inverse(cell)) for cell in cells])
