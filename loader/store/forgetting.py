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
from loader.store.database import Database, Mode, Row, connect
from loader.store.derive import recompute, touched_by
from loader.store.evolve import restore
from loader.store.layout import read_layout
from loader.store.origins import led_to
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
) -> Forgotten:
    """Remove sources and all that they led to, under every schema. If one is unknown, none is removed.

    A name that is not stored as it is given is looked for as `resolve` gives it. If no such source was ever loaded,
    `glob` picks the stored names that it matches, or gives None for a name that is no pattern.
    """
    delta, ledger = Delta(), Ledger()
    with closing(connect(db, db_schema, Mode(rehearse=dry_run))) as database, database.transaction():
        bookkeeping.prepare_existing(database)
        found: dict[int, tuple[str, str | None]] = {}
        catalogue, loads = _Catalogue(database), set[tuple[str, str | None]]()
        for name in sources:
            stored = name if catalogue.knows(name) else resolve(name)
            matched = None if catalogue.was_loaded(stored) else glob(name, catalogue.files())
            found |= catalogue.find(stored, matched, snapshot, all_snapshots=all_snapshots)
            loads.update(catalogue.find(stored, matched, None, all_snapshots=True).values())
        run = bookkeeping.start_run(database, "forget")
        layout = read_layout(database)
        claimed = database.among("SELECT class_id, row_id FROM ontoload_claims WHERE source_id", found)
        restore(database, layout, list(layout.values()), Delta())
        erase(database, found)
        recompute(database, layout, touched_by(layout, claimed), delta)
        bookkeeping.finish_run(database, run)
    ledger.add(delta)
    return Forgotten(list(dict.fromkeys(found.values())), ledger.totals(), len(loads.difference(found.values())))


class _Catalogue:
    """Every stored source, as its id, name and snapshot."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._rows = sorted(db.execute("SELECT id, name, snapshot FROM ontoload_sources"), key=itemgetter(1, 2))
        self._led_to: dict[str, list[Row]] = {}
        for page in led_to(db):
            self._led_to.setdefault(page.origin, []).append((page.id, page.name, page.snapshot))
        # A glob that once matched nothing is on record too, as a source that failed.
        self._loaded = {row[0] for row in db.execute("SELECT id FROM ontoload_sources WHERE loaded_run IS NOT NULL")}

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
