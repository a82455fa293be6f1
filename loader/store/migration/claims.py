"""Bringing claims and identities in line with tables that have changed shape."""

from collections import Counter
from collections.abc import Iterator

from loader.store.cells import MEMBER, RAW, TARGET, pack
from loader.store.database import Database, Row
from loader.store.editing.editor import Editor
from loader.store.editing.steps import Step, counted, joined
from loader.store.layout import Layout, Table
from loader.store.merge import Rank
from loader.store.migration.identities import Renumbering
from loader.store.migration.source_claims import Change, Refusal, Restatement, Source, Stored
from loader.store.sources import CLAIM_COLUMNS
from loader.store.writer import REFUSAL_COLUMNS


def rewrite_claims(editor: Editor, before: Layout, after: Layout) -> set[int]:
    """Returns the classes whose claims may have changed."""
    old = {table.id: table for table in before.values()}
    change = _compare(old, after)
    referring = {t.id for t in after.values() for m in t.members if m.target and after[m.target].id in change.rehashed}
    classes = (editor.stale | change.rehashed | referring) & change.tables.keys()
    rewriter = _Rewriter(editor, change, old)
    rewriter.run(_sources(editor.db, classes))
    for class_id, table in change.tables.items():
        if class_id in old:
            editor.steps += rewriter.steps(old[class_id], table)
    return classes


def _compare(old: dict[int, Table], after: Layout) -> Change:
    tables = {table.id: table for table in after.values()}
    pairs = [(old[class_id], table) for class_id, table in tables.items() if class_id in old]
    retyped = {
        member.id: member
        for was, table in pairs
        for member in was.members
        if (new := table.by_id.get(member.id)) and (member.type, member.length) != (new.type, new.length)
    }

    def identifying(table: Table) -> list[tuple[int, bool]]:
        return [(member.id, member.in_key) for member in table.key or table.members]

    rehashed = {
        table.id
        for was, table in pairs
        if identifying(was) != [part for part in identifying(table) if part[1] or part[0] in was.by_id]
        or any(member_id in retyped for member_id, _ in identifying(table))
    }
    # A hash covers the hashes of the objects that identify it.
    while more := {
        table.id
        for _, table in pairs
        for member in table.key or table.members
        if member.target and after[member.target].id in rehashed and table.id not in rehashed
    }:
        rehashed |= more
    return Change(after, tables, retyped, frozenset(rehashed))


def _sources(db: Database, classes: set[int]) -> list[Source]:
    """Those with a claim on one of these classes, from the weakest to the winner."""
    ids = {row[0] for row in db.among("SELECT DISTINCT source_id FROM ontoload_claims WHERE class_id", classes)}
    rows = db.among(f"SELECT {', '.join(Rank._fields)}, id FROM ontoload_sources WHERE id", ids)
    return [Source(source_id, name, snapshot) for _, _, name, snapshot, source_id in sorted(map(tuple, rows))]


class _Rewriter:
    def __init__(self, editor: Editor, change: Change, old: dict[int, Table]) -> None:
        self._editor = editor
        self._db = editor.db
        self._change = change
        self._ids = {
            c: Renumbering(self._db, old[c], change.tables[c], change.retyped) for c in sorted(change.rehashed)
        }
        self._refused: Counter[tuple[int, bool]] = Counter()  # by member, and whether the whole claim went
        self._unlinked: Counter[int] = Counter()  # by member

    def run(self, sources: list[Source]) -> None:
        """Ids depend on all the sources, so each is read twice rather than all held in memory."""
        for source in sources if self._ids else ():
            for claim in Restatement(self._db, self._change, source).claims:
                if claim.table.id in self._ids:
                    self._ids[claim.table.id].add(claim)
        for class_id, ids in self._ids.items():
            ids.assign()
            self._editor.retired[class_id] = ids.retired
            if ids.merged or ids.split or ids.retired:
                self._editor.open_key(self._change.tables[class_id])
        for source in sources:
            self._replace(source, Restatement(self._db, self._change, source))
        for ids in self._ids.values():
            ids.store(self._row_id)

    def steps(self, old: Table, table: Table) -> Iterator[Step]:
        for member in table.members:
            name = f"{table.name}.{member.name}"
            if was := self._change.retyped.get(member.id):
                lost = counted(self._refused[member.id, False], "value")
                action = f"Convert {name} from {was.description} to {member.description}."
                yield Step(action, lost and f"{lost} with no exact conversion, left only in ontoload_rejects")
            if lost := counted(self._unlinked[member.id], "reference"):
                yield Step(f"Remove from {name} what refers to objects that are lost.", lost)
        if ids := self._ids.get(table.id):
            yield from self._key_steps(old, table, ids)

    def _key_steps(self, old: Table, table: Table, ids: Renumbering) -> Iterator[Step]:
        lacking = {member.name: count for member in table.members if (count := self._refused[member.id, True])}
        lost, merged = counted(sum(lacking.values()), "record"), counted(ids.merged, "row")
        loss = joined(
            lost and f"{lost} with no {' or '.join(lacking)}, left only in ontoload_rejects",
            merged and f"{merged}, merged into others",
        )
        outcome = f", which splits off {counted(ids.split, 'row')}." if ids.split else "."
        hint = None
        if new := [member.name for member in table.key if member.id not in old.by_id and member.name in lacking]:
            hint = f"To keep them, first load with {' and '.join(new)} in the schema but not in the key."
        if [member.id for member in old.key] != [member.id for member in table.key]:
            action = f"Change the key of {table.name} from {old.key_description} to {table.key_description}"
            yield Step(action + outcome, loss, hint)
        elif loss or ids.split:
            yield Step(f"Identify the rows of {table.name} again{outcome}", loss)

    def _row_id(self, class_id: int, old_id: int, key_hash: bytes | None) -> int:
        return self._ids[class_id].row_ids[key_hash] if key_hash and class_id in self._ids else old_id

    def _replace(self, source: Source, restated: Restatement) -> None:
        db = self._db
        db.execute("DELETE FROM ontoload_claims WHERE source_id = ?", source.id)
        db.insert("ontoload_claims", CLAIM_COLUMNS, [(source.id, *self._claim_row(c)) for c in restated.claims])
        if not restated.refusals:
            return
        self._refused.update((refusal.member.id, refusal.whole) for refusal in restated.refusals)
        first = db.value("SELECT coalesce(max(position), -1) + 1 FROM ontoload_refusals WHERE source_id = ?", source.id)
        rows = [(source.id, n, *_refusal_row(refusal)) for n, refusal in enumerate(restated.refusals, first)]
        db.insert("ontoload_refusals", REFUSAL_COLUMNS, rows)
        lost = sum(refusal.whole and refusal.claim.is_record for refusal in restated.refusals)
        update = "UPDATE ontoload_sources SET rejects = rejects + ?, objects = objects - ? WHERE id = ?"
        db.execute(update, len(rows), lost, source.id)

    def _claim_row(self, claim: Stored) -> Row:
        cells = list(claim.cells)
        for cell, to in claim.references:
            if to.lacks:
                self._unlinked[cell[MEMBER]] += 1
            else:
                row_id = self._row_id(to.table.id, to.row_id, to.key_hash)
                cells.append([cell[MEMBER], str(row_id), *cell[RAW:TARGET], to.position, *cell[TARGET + 1 :]])
        row_id = self._row_id(claim.table.id, claim.row_id, claim.key_hash)
        return claim.position, claim.table.id, row_id, claim.is_record, claim.page_table, claim.page_row, pack(cells)


def _refusal_row(refusal: Refusal) -> Row:
    claim, member = refusal.claim, refusal.member
    fault = (
        f"the record has no {member.name} to identify it"
        if refusal.whole
        else f"it is not exactly {member.description}"
    )
    reason = f"lost in migration: {fault}. Load the source again to read it under the new schema."
    place = claim.page_table, refusal.row, refusal.column
    return claim.table.id, member.name, *place, refusal.whole, "lost in migration", reason, refusal.raw
