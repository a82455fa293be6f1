"""The record of sources: one row for each name, snapshot and scope.

A scope is the set of classes that a schema has. It lets several schemas load one source into one database.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from loader.store.bookkeeping import next_id
from loader.store.cells import clean, to_json
from loader.store.database import Database
from loader.store.layout import Layout
from loader.store.loads import KnownSource

SourceKey = tuple[str, str]  # name and snapshot, as they are stored
Skipped = tuple[dict[str, str], str | None]  # the validators and the origin that an unchanged source has now


def source_key(name: str, snapshot: str | None) -> SourceKey:
    return storable(name), storable(snapshot or "")


def storable(text: str) -> str:
    """A file name that is not valid Unicode is stored with escapes, which keep two such names apart."""
    return text.encode(errors="backslashreplace").decode().replace("\0", "\\x00")


@dataclass(frozen=True)
class Earlier:
    """A stored load of a source, which a new one replaces."""

    id: int
    content_hash: str | None
    priority: int
    changed_run: int
    columns: dict[str, dict[str, str]]
    classes: frozenset[int]  # those whose claims are replaced
    whole: bool  # nothing of it is left


class KnownSources(Mapping[tuple[str, str | None], KnownSource]):
    def __init__(self, found: dict[SourceKey, KnownSource]) -> None:
        self._found = found

    def __getitem__(self, key: tuple[str, str | None]) -> KnownSource:
        return self._found[source_key(*key)]

    def __iter__(self) -> Iterator[tuple[str, str | None]]:
        return ((name, snapshot or None) for name, snapshot in self._found)

    def __len__(self) -> int:
        return len(self._found)


class Sources:
    """The sources as one run, under one scope, sees them."""

    def __init__(self, db: Database, run: int, classes: Collection[int]) -> None:
        self._db = db
        self.run = run
        self.classes = frozenset(classes)
        listed = to_json(sorted(classes))
        self.scope = db.value("SELECT min(id) FROM ontoload_scopes WHERE classes = ?", listed)
        if self.scope is None:
            self.scope = next_id(db, "ontoload_scopes")
            db.execute("INSERT INTO ontoload_scopes (id, classes) VALUES (?, ?)", self.scope, listed)

    def known(self) -> KnownSources:
        rows = self._db.execute(
            "SELECT name, snapshot, content_hash, settings_hash, priority, validators, objects, rejects, contradictions"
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
        rows = self._db.execute(
            "SELECT name, snapshot, changed_run FROM ontoload_sources WHERE scope_id = ? AND changed_run >"
            " (SELECT coalesce(max(id), 0) FROM ontoload_runs WHERE outcome IN ('ok', 'partial'))",
            self.scope,
        )
        return {(name, snapshot or None): run for name, snapshot, run in rows}

    def earlier(self, keys: Collection[SourceKey], layout: Layout) -> dict[SourceKey, list[Earlier]]:
        rows = self._db.among(
            "SELECT name, snapshot, scope_id, id, content_hash, priority, changed_run, column_headers"
            " FROM ontoload_sources WHERE name",
            {name for name, _ in keys},
        )
        scopes = self._db.among("SELECT id, classes FROM ontoload_scopes WHERE id", {row[2] for row in rows})
        reach = {scope: self._replaced(frozenset(json.loads(classes)), layout) for scope, classes in scopes}
        found: dict[SourceKey, list[Earlier]] = defaultdict(list)
        for name, snapshot, scope, source_id, content_hash, priority, changed_run, headers in rows:
            classes, whole = reach[scope]
            if (name, snapshot) in keys and (classes or whole):
                load = Earlier(source_id, content_hash, priority, changed_run, json.loads(headers), classes, whole)
                found[name, snapshot].append(load)
        return found

    def scopes_replaced(self, layout: Layout) -> set[int]:
        """The scopes of whose loads nothing is left once a source is loaded under this one."""
        scopes = self._db.execute("SELECT id, classes FROM ontoload_scopes")
        return {scope for scope, classes in scopes if self._replaced(frozenset(json.loads(classes)), layout)[1]}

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

    def fail(self, key: SourceKey, message: str) -> None:
        found = self._db.execute(
            "UPDATE ontoload_sources SET outcome = 'failed', message = ?, last_run = ?"
            " WHERE name = ? AND snapshot = ? AND scope_id = ? RETURNING id",
            *(clean(message), self.run, *key, self.scope),
        )
        if not found:
            self._db.execute(
                "INSERT INTO ontoload_sources (id, name, snapshot, scope_id, outcome, message, last_run)"
                " VALUES (?, ?, ?, ?, 'failed', ?, ?)",
                *(next_id(self._db, "ontoload_sources"), *key, self.scope, clean(message), self.run),
            )

    def skip(self, skipped: Mapping[SourceKey, Skipped]) -> None:
        self._db.execute_many(
            "UPDATE ontoload_sources SET outcome = 'unchanged', message = NULL, last_run = ?,"
            " validators = ?, origin = ? WHERE name = ? AND snapshot = ? AND scope_id = ?",
            [
                (self.run, json.dumps(validators), origin and storable(origin), *key, self.scope)
                for key, (validators, origin) in skipped.items()
            ],
        )


def erase(db: Database, source_ids: Collection[int]) -> None:
    """Remove sources with their claims and rejects. The caller derives the rows that they touched."""
    for table in ("ontoload_claims", "ontoload_refusals"):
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
