"""The record of sources: one row for each name, snapshot and scope.

A scope is the set of classes that a schema has. It lets several schemas load one source into one database.
"""

import json
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from loader.objects import Notice
from loader.store.bookkeeping import next_id, now
from loader.store.cells import Cell, clean, to_json, unpack
from loader.store.database import Database, Row
from loader.store.history.authors import Author
from loader.store.layout import Layout
from loader.store.loads import KnownSource

SourceKey = tuple[str, str]  # name and snapshot, as they are stored

CLAIM_COLUMNS = ("source_id", "position", "class_id", "row_id", "is_record", "page_table", "page_row", "cells")

# A source and the pages that it led to, as the indexes find them. It takes the parameters that `family` gives.
FAMILY = "(name = ? OR (substr(origin, 1, 500) = ? AND origin = ?))"


def family(name: str) -> tuple[str, str, str]:
    return name, name[:500], name


def source_key(name: str, snapshot: str | None) -> SourceKey:
    return storable(name), storable(snapshot or "")


def storable(text: str) -> str:
    """A file name that is not valid Unicode is stored with escapes, which keep two such names apart."""
    return text.encode(errors="backslashreplace").decode().replace("\0", "\\x00")


class Skipped(NamedTuple):
    """What an unchanged source has now."""

    validators: dict[str, str]
    origin: str | None
    content_hash: str | None  # that it was found to be the same as
    read_at: float | None


@dataclass(frozen=True, eq=False)
class Earlier:
    """A stored load of a source, or its failure. The fields before `classes` are its columns."""

    id: int
    name: str
    snapshot: str
    origin: str | None
    content_hash: str | None
    priority: int
    changed_run: int
    loaded_run: int | None
    read_at: int
    objects: int
    previous_objects: int | None
    ok_at: Any
    changed_at: Any
    ending: str | None
    column_headers: str
    lost: str | None
    classes: frozenset[int]  # those whose claims a new load replaces
    whole: bool  # nothing of it is left then

    @property
    def author(self) -> Author:
        return Author(self.name, self.snapshot, self.origin)

    @cached_property
    def columns(self) -> dict[str, dict[str, str]]:
        return dict(json.loads(self.column_headers))

    @property
    def lost_members(self) -> list[int]:
        return list(json.loads(self.lost or "[]"))


_EARLIER_COLUMNS = ", ".join(column.name for column in fields(Earlier)[:-2])


@dataclass(slots=True, eq=False)
class OldClaim:
    load: Earlier = field(repr=False)
    position: int
    class_id: int
    row_id: int
    is_record: bool
    page_table: str
    page_row: int | None
    cells: list[Cell]

    @property
    def object(self) -> tuple[int, int]:
        return self.class_id, self.row_id

    @property
    def place(self) -> tuple[int, int]:
        return self.load.id, self.position


def claims_of(db: Database, loads: Iterable[Earlier]) -> dict[Earlier, list[OldClaim]]:
    """Those that a new load would replace, in their order."""
    by_id = {load.id: load for load in loads}
    found: dict[Earlier, list[OldClaim]] = {load: [] for load in by_id.values()}
    rows = db.among(
        "SELECT source_id, position, class_id, row_id, is_record, page_table, page_row, cells"
        " FROM ontoload_claims WHERE source_id",
        by_id,
    )
    for source_id, position, class_id, row_id, is_record, table, row, cells in sorted(rows, key=lambda row: row[1]):
        if class_id in (load := by_id[source_id]).classes:
            found[load].append(OldClaim(load, position, class_id, row_id, bool(is_record), table, row, unpack(cells)))
    return found


class KnownSources(Mapping[tuple[str, str | None], KnownSource]):
    def __init__(self, found: dict[SourceKey, KnownSource]) -> None:
        self._found = found

    def __getitem__(self, key: tuple[str, str | None]) -> KnownSource:
        return self._found[source_key(*key)]

    def __iter__(self) -> Iterator[tuple[str, str | None]]:
        return ((name, snapshot or None) for name, snapshot in self._found)

    def __len__(self) -> int:
        return len(self._found)


class Clock:
    """Orders readings across runs. It starts after every stored one, so a clock that was set back stops no load."""

    def __init__(self, db: Database) -> None:
        latest = db.value("SELECT max(read_at) FROM ontoload_sources") or 0
        self._start = max(int(time.time() * 1e6), latest + 1)
        self._began = time.monotonic()

    def at(self, moment: float | None) -> int:
        """`moment` is from `time.monotonic`. None is now."""
        return self._start + max(0, int(((time.monotonic() if moment is None else moment) - self._began) * 1e6))


class Sources:
    """The sources as one run, under one scope, sees them."""

    def __init__(self, db: Database, run: int, classes: Collection[int], clock: Clock) -> None:
        self._db, self.run, self.clock = db, run, clock
        self.classes = frozenset(classes)
        listed = to_json(sorted(classes))
        self.scope = db.value("SELECT min(id) FROM ontoload_scopes WHERE classes = ?", listed)
        if self.scope is None:
            self.scope = next_id(db, "ontoload_scopes")
            db.execute("INSERT INTO ontoload_scopes (id, classes) VALUES (?, ?)", self.scope, listed)
        outgrown = [scope for scope, theirs in self._scopes().items() if theirs <= self.classes]
        db.among("UPDATE ontoload_scopes SET heir = ? WHERE coalesce(heir, id)", outgrown, self.scope)

    def known(self) -> KnownSources:
        rows = self._db.execute(
            "SELECT name, snapshot, content_hash, settings_hash, priority, validators,"
            " objects, rejects, contradictions, changed_run, last_run, CASE WHEN lost IS NOT NULL THEN message END"
            " FROM ontoload_sources WHERE scope_id = ? AND settings_hash IS NOT NULL",
            self.scope,
        )
        return KnownSources(
            {
                (name, snapshot): KnownSource(content, settings, priority, json.loads(validators), *counts)
                for name, snapshot, content, settings, priority, validators, *counts in rows
            }
        )

    def broken_runs(self) -> dict[tuple[str, str | None], int]:
        ended = "(SELECT id FROM ontoload_runs WHERE outcome IN ('ok', 'partial'))"
        rows = self._db.execute(
            "SELECT name, snapshot, changed_run FROM ontoload_sources WHERE scope_id = ? AND changed_run > 0"
            f" AND changed_run NOT IN {ended} AND last_run NOT IN {ended}",
            self.scope,
        )
        return {(name, snapshot or None): run for name, snapshot, run in rows}

    def loads(self, names: Collection[str], layout: Layout) -> dict[str, list[Earlier]]:
        """By name, those of every snapshot that have classes in common with this scope."""
        rows = self._db.among(f"SELECT scope_id, {_EARLIER_COLUMNS} FROM ontoload_sources WHERE name", names)
        reach = {scope: self._replaced(theirs, layout) for scope, theirs in self._scopes().items()} if rows else {}
        found: dict[str, list[Earlier]] = defaultdict(list)
        for scope, *columns in rows:
            if any(reach[scope]):
                columns += reach[scope]
                load = Earlier(*columns)
                found[load.name].append(load)
        return found

    def loads_at(self, keys: Collection[SourceKey], layout: Layout) -> list[Earlier]:
        stored = self.loads({name for name, _ in keys}, layout)
        return [load for name, snapshot in keys for load in stored.get(name, ()) if load.snapshot == snapshot]

    def scopes_replaced(self, layout: Layout) -> set[int]:
        """The scopes of whose loads nothing is left once a source is loaded under this one."""
        return {scope for scope, theirs in self._scopes().items() if self._replaced(theirs, layout)[1]}

    def _scopes(self) -> dict[int, frozenset[int]]:
        rows = self._db.execute("SELECT id, classes FROM ontoload_scopes")
        return {scope: frozenset(json.loads(classes)) for scope, classes in rows}

    def _replaced(self, theirs: frozenset[int], layout: Layout) -> tuple[frozenset[int], bool]:
        """Of another scope's classes, those that we share, less any that its own classes refer to."""
        tables = {table.id: table for table in layout.values()}
        kept = set(theirs - self.classes)
        pending = list(kept & tables.keys())
        while pending:
            targets = {layout[member.target].id for member in tables[pending.pop()].members if member.target}
            pending += targets - kept
            kept |= targets
        return theirs - kept, not kept

    def fail(
        self,
        key: SourceKey,
        message: str,
        origin: str | None = None,
        notices: Iterable[Notice] = (),
        read_at: float | None = None,
    ) -> None:
        """A failure does not hide a later reading that went well."""
        select = "SELECT id, read_at, loaded_run FROM ontoload_sources WHERE name = ? AND snapshot = ? AND scope_id = ?"
        new = next_id(self._db, "ontoload_sources"), None, None
        source_id, last_read, loaded_run = next(iter(self._db.execute(select, *key, self.scope)), new)
        if last_read is None:
            self._db.execute(
                "INSERT INTO ontoload_sources (id, name, snapshot, scope_id, origin, outcome, last_run, read_at)"
                " VALUES (?, ?, ?, ?, ?, 'failed', ?, 1)",
                *(source_id, *key, self.scope, origin and storable(origin), self.run),
            )
        elif last_read > self.clock.at(read_at):
            return
        self._db.execute(
            "UPDATE ontoload_sources SET outcome = 'failed', message = ?, last_run = ?, seen_at = ? WHERE id = ?",
            *(clean(message), self.run, now(), source_id),
        )
        stale = "source_id = ? AND (run_id <> ? OR run_id = ?)"
        self._db.execute(f"DELETE FROM ontoload_notices WHERE {stale}", source_id, loaded_run or 0, self.run)
        self.note({source_id: notices})

    def skip(self, skipped: Mapping[SourceKey, Skipped]) -> set[SourceKey]:
        """Returns those of which another load has meanwhile stored an older and different reading."""
        select = "SELECT name, snapshot, id, content_hash, read_at, outcome FROM ontoload_sources WHERE scope_id = ?"
        rows = self._db.among(f"{select} AND name", {name for name, _ in skipped}, self.scope)
        updates, recovered, overtaken, seen_at = [], [], set(), now()
        for name, snapshot, source_id, content_hash, last_read, outcome in rows:
            page = skipped.get((name, snapshot))
            if page is None or last_read > (read_at := self.clock.at(page.read_at)):
                continue
            if page.content_hash not in (None, content_hash):
                overtaken.add((name, snapshot))
                continue
            origin = page.origin and storable(page.origin)
            updates.append((self.run, json.dumps(page.validators), origin, read_at, seen_at, seen_at, source_id))
            if outcome == "failed":
                recovered.append(source_id)
        self._db.execute_many(
            "UPDATE ontoload_sources SET outcome = 'unchanged', message = CASE WHEN lost IS NOT NULL THEN message END,"
            " last_run = ?, validators = ?, origin = ?, read_at = ?, seen_at = ?,"
            " ok_at = CASE WHEN lost IS NULL THEN ? ELSE ok_at END WHERE id = ?",
            updates,
        )
        of_failure = "run_id <> (SELECT loaded_run FROM ontoload_sources WHERE id = source_id)"
        self._db.among(f"DELETE FROM ontoload_notices WHERE {of_failure} AND source_id", recovered)
        return overtaken

    def loaded(self, layout: Layout) -> list[Row]:
        """The name, origin, hash and number of objects of each load that one under this scope could replace."""
        scopes = [scope for scope, theirs in self._scopes().items() if any(self._replaced(theirs, layout))]
        select = "SELECT name, origin, content_hash, objects FROM ontoload_sources WHERE loaded_run > 0 AND scope_id"
        return self._db.among(select, scopes)

    def failing(self) -> list[Row]:
        """The id, name and origin of each failure of an earlier run, and whether that source was ever loaded."""
        select = "SELECT id, name, origin, loaded_run IS NOT NULL FROM ontoload_sources"
        return self._db.execute(f"{select} WHERE outcome = 'failed' AND last_run < ?", self.run)

    def note(self, notices: Mapping[int, Iterable[Notice]]) -> None:
        """Store this run's warnings, by the id of their source."""
        rows = [
            (source_id, self.run, position, one.code, clean(f"table {one.table}: " * bool(one.table) + one.message))
            for source_id, own in notices.items()
            for position, one in enumerate(own)
        ]
        self._db.insert("ontoload_notices", ("source_id", "run_id", "position", "code", "message"), rows)

    def caution(self, notices: Iterable[Notice]) -> None:
        """Store the warnings of the tables as a whole, in place of those of this scope's last load."""
        self._db.execute("DELETE FROM ontoload_cautions WHERE scope_id = ?", self.scope)
        rows = [(self.scope, position, self.run, one.code, one.message) for position, one in enumerate(notices)]
        self._db.insert("ontoload_cautions", ("scope_id", "position", "run_id", "code", "message"), rows)


def erase(db: Database, source_ids: Collection[int]) -> None:
    """Remove sources with their claims, rejects and warnings. The caller derives the rows that they touched."""
    for table in ("ontoload_claims", "ontoload_refusals", "ontoload_notices"):
        db.among(f"DELETE FROM {table} WHERE source_id", source_ids)
    db.among("DELETE FROM ontoload_sources WHERE id", source_ids)


def erase_loads(db: Database, loads: Collection[Earlier]) -> None:
    erase(db, [load.id for load in loads if load.whole])
    for load in loads:
        if not load.whole:
            _erase_classes(db, load)


def _erase_classes(db: Database, load: Earlier) -> None:
    """Take some classes from another scope's load, which then no longer counts as up to date."""
    for table in ("ontoload_claims", "ontoload_refusals"):
        db.among(f"DELETE FROM {table} WHERE source_id = ? AND class_id", load.classes, load.id)
    db.execute("UPDATE ontoload_sources SET settings_hash = NULL WHERE id = ?", load.id)
