"""Withdrawing all that a source said."""

import os
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from difflib import get_close_matches
from operator import itemgetter

from loader.errors import UsageError
from loader.store import bookkeeping
from loader.store.changes import Changes, Delta, Ledger
from loader.store.connecting import connect
from loader.store.database import Database, Mode, Row
from loader.store.derive import recompute, touched_by
from loader.store.forgetting.history import erase_authors, objects_of
from loader.store.forgetting.spellings import blank_withdrawn, respell
from loader.store.history.journal import Journal
from loader.store.layout import read_layout
from loader.store.moving import update_names
from loader.store.restoring import restore
from loader.store.sources import erase, source_key


@dataclass(frozen=True)
class Forgotten:
    sources: list[tuple[str, str | None]]  # names and snapshots
    changes: Mapping[str, Changes]
    remaining: int = 0  # other loads of those sources, under other snapshots


def forget(
    db: str,
    sources: Sequence[str],
    *,
    snapshot: str | None = None,
    all_snapshots: bool = False,
    db_schema: str | None = None,
    dry_run: bool = False,
    resolve: Callable[[str], str] = str,
    glob: Callable[[str, Iterable[str]], Collection[str] | None] = lambda name, names: None,
    canonical_name: Callable[[str], str] = str,
) -> Forgotten:
    """Remove sources and all that they led to, under every schema. If one is unknown, none is removed.

    A name that is not stored as it is given is looked for as `resolve` gives it. If no such source was ever loaded,
    `glob` picks the stored names that it matches, or gives None for a name that is no pattern.
    """
    with closing(connect(db, db_schema, Mode(rehearse=dry_run))) as database:
        with database.transaction():
            bookkeeping.prepare_existing(database)
            update_names(database, canonical_name)
            found: dict[int, tuple[str, str | None]] = {}
            catalogue, loads = _Catalogue(database), set[tuple[str, str | None]]()
            for name in sources:
                stored = name if catalogue.knows(name) else resolve(name)
                matched = None if catalogue.was_loaded(stored) else glob(name, catalogue.files())
                found |= catalogue.find(stored, matched, snapshot, all_snapshots=all_snapshots)
                every = catalogue.find(stored, matched, None, all_snapshots=True)
                loads.update(load for number, load in every.items() if number > 0)
            run = bookkeeping.start_run(database, "forget")
            changes = _erase(database, run, found)
            bookkeeping.finish_run(database, run)
        database.scrub()
    return Forgotten(list(dict.fromkeys(found.values())), changes, len(loads.difference(found.values())))


def _erase(db: Database, run: int, found: Mapping[int, tuple[str, str | None]]) -> Mapping[str, Changes]:
    layout, source_ids = read_layout(db), [number for number in found if number > 0]
    restore(db, layout, list(layout.values()), Delta())
    keys = {(name, snapshot or "") for name, snapshot in found.values()}
    named = db.among("SELECT id, name, snapshot FROM ontoload_authors WHERE name", {name for name, _ in keys})
    authors = {number for number, name, snapshot in named if (name, snapshot) in keys}
    claimed = db.among("SELECT class_id, row_id FROM ontoload_claims WHERE source_id", source_ids)
    objects = objects_of(db, authors) | {(class_id, row_id) for class_id, row_id in claimed}
    touched = touched_by(layout, objects)

    erase(db, source_ids)
    # Not those that were withdrawn before: a row with such an id is the user's.
    changing = touched_by(layout, claimed)
    for name, ids in touched.items():
        changing[name] |= respell(db, layout[name], ids)
    # The journal is not told whose the old values were, so they go with those of the authors.
    delta, ledger = Delta(Journal(db, run)), Ledger()
    recompute(db, layout, changing, delta)
    erase_authors(db, layout, authors, objects)
    for table in layout.values():
        blank_withdrawn(db, table, touched[table.name])
    ledger.add(delta)
    return ledger.totals()


class _Catalogue:
    """Every stored source, as its id, name and snapshot. One that history names is there with an id below 0 too."""

    def __init__(self, db: Database) -> None:
        self._db = db
        stored = db.execute(
            "SELECT id, name, snapshot, origin, loaded_run FROM ontoload_sources"
            " UNION ALL SELECT -id, name, snapshot, origin, 1 FROM ontoload_authors"
        )
        self._rows: list[Row] = sorted((row[:3] for row in stored), key=itemgetter(1, 2))
        self._led_to: dict[str, list[Row]] = {}
        for number, name, snapshot, origin, _ in stored:
            if origin:
                self._led_to.setdefault(origin, []).append((number, name, snapshot))
        # A glob that once matched nothing is on record too, as a source that failed.
        self._loaded = {row[0] for row in stored if row[4]}

    def files(self) -> Iterator[str]:
        """The stored names, with an archive's in place of its members'."""
        yield from self._led_to
        led = {row[0] for rows in self._led_to.values() for row in rows}
        yield from (name for number, name, _ in self._rows if number not in led)

    def was_loaded(self, name: str) -> bool:
        return any(row[0] in self._loaded for row in self._under(name))

    def knows(self, name: str) -> bool:
        return bool(self._under(name))

    def find(
        self, name: str, matched: Collection[str] | None, snapshot: str | None, *, all_snapshots: bool
    ) -> dict[int, tuple[str, str | None]]:
        name, label = source_key(name, snapshot)
        loads = [row for one in (name, *sorted(matched or ())) for row in self._under(one)]
        if found := {number: (page, own or None) for number, page, own in loads if all_snapshots or own == label}:
            return found
        if loads:
            labels = ", ".join(sorted({own for _, _, own in loads if own}))
            missing = f"no snapshot {label}" if label else "only snapshots"
            fix = f"Give --all-snapshots, or name one with --snapshot: {labels}" if labels else "Leave out --snapshot"
            raise UsageError(f"{name} has {missing}. {fix}.", self._db.name)
        near = get_close_matches(name, {row[1] for row in self._rows})
        hint = f"The nearest are: {', '.join(near)}." if near else "ontoload_sources lists those that were."
        which = "called" if matched is None else "that matches"
        raise UsageError(f"no source {which} {name} was loaded. {hint}", self._db.name)

    def _under(self, name: str) -> list[Row]:
        """The source itself, an archive's members, a folder's files, and the pages that were followed from it."""
        spans = [(name, f"{name}\0"), _starting(f"{name}!"), *([] if "://" in name else [_starting(name + os.sep)])]
        cuts = ([bisect_left(self._rows, bound, key=itemgetter(1)) for bound in span] for span in spans)
        return [*(row for start, stop in cuts for row in self._rows[start:stop]), *self._led_to.get(name, ())]


def _starting(prefix: str) -> tuple[str, str]:
    """The bounds, in sorted order, of the names that start so."""
    return prefix, prefix[:-1] + chr(ord(prefix[-1]) + 1)
