"""Withdrawing all that a source said."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from difflib import get_close_matches

from loader.errors import UsageError
from loader.store import bookkeeping
from loader.store.changes import Changes, Delta, Ledger
from loader.store.database import Database, Mode, connect
from loader.store.derive import Touched, recompute
from loader.store.evolve import restore
from loader.store.layout import read_layout
from loader.store.sources import erase, source_key


@dataclass(frozen=True)
class Forgotten:
    sources: list[tuple[str, str | None]]  # names and snapshots
    changes: Mapping[str, Changes]


def forget(
    db: str,
    sources: Sequence[str],
    *,
    snapshot: str | None = None,
    all_snapshots: bool = False,
    db_schema: str | None = None,
    dry_run: bool = False,
) -> Forgotten:
    """Remove sources, by their resolved paths or URLs, under every schema. If one is unknown, none is removed."""
    delta, ledger = Delta(), Ledger()
    with closing(connect(db, db_schema, Mode(rehearse=dry_run))) as database, database.transaction():
        bookkeeping.prepare_existing(database)
        found: dict[int, tuple[str, str | None]] = {}
        for name in sources:
            found |= _find(database, name, snapshot, all_snapshots=all_snapshots)
        run = bookkeeping.start_run(database, "forget")
        layout = read_layout(database)
        names = {table.id: table.name for table in layout.values()}
        touched: Touched = defaultdict(set)
        for class_id, row_id in database.among("SELECT class_id, row_id FROM ontoload_claims WHERE source_id", found):
            touched[names[class_id]].add(row_id)
        restore(database, layout, list(layout.values()), Delta())
        erase(database, found)
        recompute(database, layout, touched, delta)
        bookkeeping.finish_run(database, run)
    ledger.add(delta)
    return Forgotten(list(dict.fromkeys(found.values())), ledger.totals())


def _find(db: Database, name: str, snapshot: str | None, *, all_snapshots: bool) -> dict[int, tuple[str, str | None]]:
    name, label = source_key(name, snapshot)
    loads = db.execute("SELECT id, snapshot FROM ontoload_sources WHERE name = ? ORDER BY id", name)
    if found := {source_id: (name, own or None) for source_id, own in loads if all_snapshots or own == label}:
        return found
    if loads:
        labels = ", ".join(sorted({own or "(none)" for _, own in loads}))
        missing = f"no snapshot {label}" if label else "only snapshots"
        raise UsageError(f"{name} has {missing}. Name one with --snapshot: {labels}.", db.name)
    near = get_close_matches(name, [row[0] for row in db.execute("SELECT DISTINCT name FROM ontoload_sources")])
    hint = f"The nearest are: {', '.join(near)}." if near else "ontoload_sources lists those that were."
    raise UsageError(f"no source called {name} was loaded. {hint}", db.name)
