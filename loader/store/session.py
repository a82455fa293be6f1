"""The Store: a database that is open for one run of loading."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from types import TracebackType
from typing import Self

from loader.collector import collector_paused
from loader.errors import DatabaseError
from loader.model import Model
from loader.objects import AttributeName, Notice
from loader.store import bookkeeping, origins
from loader.store.changes import Changes, Delta, Ledger
from loader.store.claimed import has_values
from loader.store.connecting import connect
from loader.store.database import Mode, Refused, Row, dialect_of
from loader.store.evolve import evolve, loose_ends
from loader.store.history.journal import Journal
from loader.store.layout import read_layout
from loader.store.loads import KnownSource, Outcome, Ruling, SourceLoad
from loader.store.moving import update_names
from loader.store.packing import Packer
from loader.store.pending import Pending, prepare_source
from loader.store.planning import plan
from loader.store.renamings import record_renamings, refuse_due_renames
from loader.store.siblings import Siblings
from loader.store.sources import Clock, Skipped, SourceKey, Sources, erase, source_key
from loader.store.writer import Writer


class Store:
    """A database open for loading, as a context manager. Entering fits its tables to the model and starts a run.

    With `dry_run` all the work is done and then rolled back. Every failure of the database is a DatabaseError.
    """

    run: int  # its id in ontoload_runs
    notices: list[Notice]  # of the tables as a whole

    def __init__(
        self,
        db: str,
        model: Model,
        *,
        db_schema: str | None = None,
        dry_run: bool = False,
        canonical_name: Callable[[str], str] = str,
    ) -> None:
        """`canonical_name` gives today's name for a source of format 1."""
        self._canonical_name = canonical_name
        self._address = db
        self._model = model
        self._db_schema = db_schema
        self._dry_run = dry_run
        self._ledger = Ledger()
        self._skipped: dict[SourceKey, Skipped] = {}
        self._overtaken: set[SourceKey] = set()

    @collector_paused()  # for the import of the driver
    def __enter__(self) -> Self:
        plan(self._model, dialect_of(self._address), {})  # a fault in the schema must leave no file behind
        self._db = connect(self._address, self._db_schema, Mode(create=True, rehearse=self._dry_run))
        try:
            with self._db.transaction():
                bookkeeping.prepare(self._db)
                update_names(self._db, self._canonical_name)
                self.run = bookkeeping.start_run(self._db, "load", self._model.fingerprint)
                self._clock = Clock(self._db)
                delta = self._delta()
                writer, revision = self._fit_tables(delta)
            self._ledger.add(delta)
        except BaseException:
            self._db.close()
            raise
        self._writer, self._revision = writer, revision
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        # A database that fails here must not hide the error that ended the run.
        quietly = (DatabaseError,) if error else ()
        with closing(self._db), suppress(*quietly), self._transaction():
            bookkeeping.finish_run(self._db, self.run, error)

    @property
    def changes(self) -> Mapping[str, Changes]:
        """By table, how its rows differ from before this run. Tables that do not are left out."""
        return self._ledger.totals()

    @property
    def packer(self) -> Packer:
        """Makes a source's claims ahead of `write`, in any process."""
        return self._writer.packer

    def known(self) -> Mapping[tuple[str, str | None], KnownSource]:
        """The sources that have been stored under this model's classes, by name and snapshot."""
        with self._transaction():
            return self._writer.sources.known()

    def broken_runs(self) -> Mapping[tuple[str, str | None], int]:
        """The sources that changed in a run that broke off, and that no whole run has seen since; and that run."""
        with self._transaction():
            return self._writer.sources.broken_runs()

    def pages_by_origin(self, snapshot: str | None) -> Mapping[str, list[str]]:
        """For each archive or followed list, the stored pages that it led to."""
        pages: dict[str, list[str]] = {}
        with self._transaction():
            scopes = self._writer.sources.scopes_replaced(self._writer.layout)
            for page in origins.led_to(self._db):
                if page.scope in scopes and (page.name, page.snapshot) == source_key(page.name, snapshot):
                    pages.setdefault(page.origin, []).append(page.name)
        return pages

    def loaded(self) -> list[Row]:
        """The name, origin, hash and number of objects of each source that this model's loads could replace."""
        with self._transaction():
            return self._writer.sources.loaded(self._writer.layout)

    def withdraw(
        self, gone: Sequence[str], kept: Sequence[str], snapshot: str | None, *, allow_withdrawal: bool = False
    ) -> str | None:
        """Withdraw the pages that an origin no longer leads to. Returns the reason if that must not be done."""
        going, staying = ([source_key(name, snapshot) for name in names] for names in (gone, kept))
        try:
            with self._transaction() as delta:
                is_current = bookkeeping.revision(self._db) == self._revision
                writer = self._writer if is_current else self._fit_tables(delta)[0]
                return origins.withdraw(writer, going, staying, delta, allowed=allow_withdrawal)
        except Refused as refusal:
            return refusal.message

    def rulings(self, siblings: Siblings, snapshot: str | None, *, is_whole: bool) -> Mapping[str, Ruling]:
        """By name, for the pages that wait."""
        with self._transaction():
            return siblings.rulings(self._writer, snapshot, is_whole=is_whole)

    def shortfall(self, origin: str, snapshot: str) -> str | None:
        """Why all the pages of an archive or a list together look like an outage, beside its last snapshot."""
        with self._transaction():
            return origins.shortfall(self._writer, *source_key(origin, snapshot))

    @collector_paused()
    def write(
        self, batch: Sequence[SourceLoad], *, allow_withdrawal: bool = False, strict: bool = False
    ) -> list[Outcome]:
        """Store sources in one transaction, each whole or not at all. Give a run's sources in name order.

        If the database refuses some rows, as a user's constraint may, only the sources that gave them fail.
        """
        write = partial(self._write, allow_withdrawal=allow_withdrawal, strict=strict)
        with suppress(Refused):
            return write(batch)
        outcomes: dict[int, Outcome] = {}
        # Twice, since a row that one source may not withdraw can turn out to have moved to a later one.
        for is_last_try in (False, True):
            for number, load in enumerate(batch):
                try:
                    outcomes[number] = outcomes.get(number) or write([load])[0]
                except Refused as refusal:
                    if is_last_try:
                        outcomes[number] = Outcome(f"the database refused it: {refusal.message}")
                        self.fail(load.name, load.snapshot, str(outcomes[number].failure), load.origin, load.read_at)
        return [outcomes[number] for number in range(len(batch))]

    def _write(self, batch: Sequence[SourceLoad], *, allow_withdrawal: bool, strict: bool) -> list[Outcome]:
        while True:
            pending = [prepare_source(load, self.packer, strict=strict) for load in batch]
            with self._transaction() as delta:
                if bookkeeping.revision(self._db) == self._revision:
                    for part in _without_repeats(pending):
                        self._writer.write(part, delta, allow_withdrawal=allow_withdrawal)
                    return [source.outcome for source in pending]
                # Another process has changed the tables: fit them again, then make the claims again.
                fitted = self._fit_tables(delta)
            self._writer, self._revision = fitted

    def fail(
        self, name: str, snapshot: str | None, message: str, origin: str | None = None, read_at: float | None = None
    ) -> None:
        """Record that a source could not be read. What it said before stands."""
        with self._transaction():
            self._writer.sources.fail(source_key(name, snapshot), message, origin, read_at=read_at)
            bookkeeping.count_sources(self._db, self.run, failed=1)

    def failing(self) -> set[str]:
        """The names of the sources that failed in an earlier run, and have not been tried in this one."""
        with self._transaction():
            return {name for _, name, _, _ in self._writer.sources.failing()}

    def drop_failures(self, is_over: Callable[[str], bool]) -> None:
        """Of a name that holds no page itself, such as a folder's, or of a page that its origin no longer leads to."""
        with self._transaction():
            failing = self._writer.sources.failing()
            erase(self._db, [one for one, name, origin, loaded in failing if not loaded and is_over(origin or name)])

    def skip(
        self,
        name: str,
        snapshot: str | None,
        validators: Mapping[str, str],
        origin: str | None = None,
        content_hash: str | None = None,
        read_at: float | None = None,
    ) -> None:
        """Record that a source is unchanged, and how it was reached this time. This joins the next transaction."""
        self._skipped[source_key(name, snapshot)] = Skipped(dict(validators), origin, content_hash, read_at)

    def overtaken(self) -> list[str]:
        """The skipped sources of which another load has meanwhile stored an older and different reading."""
        with self._transaction():
            return [name for name, _ in self._overtaken]

    def conflicts(self) -> int:
        """The rows of ontoload_conflicts for this model's tables, from any run."""
        with self._transaction():
            select = "SELECT count(*) FROM ontoload_disputes WHERE class_id"
            return sum(count for (count,) in self._db.among(select, self._writer.sources.classes))

    def with_values(self, names: Sequence[AttributeName]) -> list[AttributeName]:
        """Those of the attributes and relationships that some stored row has a value of, from any run."""
        with self._transaction():
            if bookkeeping.revision(self._db) != self._revision:
                return list(names)  # another process has changed the tables, so none is known to be empty
            return [name for name in names if has_values(self._db, self.packer.bindings, *name)]

    @contextmanager
    def _transaction(self) -> Iterator[Delta]:
        delta = self._delta()
        with self._db.transaction():
            if self._skipped:
                self._overtaken |= self._writer.sources.skip(self._skipped)
                bookkeeping.count_sources(self._db, self.run, unchanged=len(self._skipped))
            yield delta
        self._skipped.clear()
        self._ledger.add(delta)

    def _delta(self) -> Delta:
        def is_new(table: str, row_id: int) -> bool:
            return delta.is_new(table, row_id) or self._ledger.is_new(table, row_id)

        delta = Delta(Journal(self._db, self.run, is_new))
        return delta

    def _fit_tables(self, delta: Delta) -> tuple[Writer, int]:
        layout = read_layout(self._db)
        planned = plan(self._model, self._db.dialect, layout)
        refuse_due_renames(self._db, self._model, layout)
        layout = evolve(self._db, planned, layout, delta)
        record_renamings(self._db, self._model)
        self.notices = loose_ends(self._db, planned, layout)
        packer = Packer(planned, layout, self._db.rounds_decimals)
        sources = Sources(self._db, self.run, [binding.table.id for binding in packer.bindings.values()], self._clock)
        sources.caution(self.notices)
        return Writer(self._db, packer, sources), bookkeeping.revision(self._db)


def _without_repeats(pending: Sequence[Pending]) -> Iterator[list[Pending]]:
    """Cut a batch wherever a source comes again, since its second load replaces its first."""
    part: dict[SourceKey, Pending] = {}
    for source in pending:
        if source.key in part:
            yield list(part.values())
            part = {}
        part[source.key] = source
    yield list(part.values())
