"""The Store: a database that is open for one run of loading."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from types import TracebackType
from typing import Self

from loader.collector import collector_paused
from loader.errors import DatabaseError
from loader.model import Model
from loader.objects import AttributeName
from loader.store import bookkeeping, origins
from loader.store.changes import Changes, Delta, Ledger
from loader.store.database import Mode, connect, dialect_of
from loader.store.evolve import evolve
from loader.store.filled import has_values
from loader.store.layout import read_layout
from loader.store.loads import KnownSource, Outcome, SourceLoad
from loader.store.packing import Packer
from loader.store.pending import Pending, prepare_source
from loader.store.planning import plan
from loader.store.sources import Skipped, SourceKey, Sources, source_key
from loader.store.writer import Writer


class Store:
    """A database open for loading, as a context manager. Entering fits its tables to the model and starts a run.

    With `dry_run` all the work is done and then rolled back. Every failure of the database is a DatabaseError.
    """

    run: int  # its id in ontoload_runs

    def __init__(self, db: str, model: Model, *, db_schema: str | None = None, dry_run: bool = False) -> None:
        self._address = db
        self._model = model
        self._db_schema = db_schema
        self._dry_run = dry_run
        self._ledger = Ledger()
        self._skipped: dict[SourceKey, Skipped] = {}

    @collector_paused()  # for the imports of the driver and SQLAlchemy
    def __enter__(self) -> Self:
        plan(self._model, dialect_of(self._address), {})  # a fault in the schema must leave no file behind
        self._db = connect(self._address, self._db_schema, Mode(create=True, rehearse=self._dry_run))
        try:
            with self._transaction() as delta:
                bookkeeping.prepare(self._db)
                self.run = bookkeeping.start_run(self._db, "load", self._model.fingerprint)
                writer, revision = self._fit_tables(delta)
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
        """The sources whose content changed in a run that did not end, with none ended since; and that run."""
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

    def withdraw(
        self, gone: Sequence[str], kept: Sequence[str], snapshot: str | None, *, allow_withdrawal: bool = False
    ) -> str | None:
        """Withdraw the pages that an origin no longer leads to. Returns the reason if it would lose too much."""
        going, staying = ([source_key(name, snapshot) for name in names] for names in (gone, kept))
        with self._transaction() as delta:
            writer = self._writer if bookkeeping.revision(self._db) == self._revision else self._fit_tables(delta)[0]
            refusal = origins.withdraw(writer, going, staying, delta, allowed=allow_withdrawal)
            bookkeeping.count_sources(self._db, self.run, failed=int(bool(refusal)))
        return refusal

    @collector_paused()
    def write(
        self, batch: Sequence[SourceLoad], *, allow_withdrawal: bool = False, strict: bool = False
    ) -> list[Outcome]:
        """Store sources in one transaction, each whole or not at all. Give a run's sources in name order."""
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

    def fail(self, name: str, snapshot: str | None, message: str) -> None:
        """Record that a source could not be read. What it said before stands."""
        with self._transaction():
            self._writer.sources.fail(source_key(name, snapshot), message)
            bookkeeping.count_sources(self._db, self.run, failed=1)

    def skip(self, name: str, snapshot: str | None, validators: Mapping[str, str], origin: str | None = None) -> None:
        """Record that a source is unchanged, and how it was reached this time. This joins the next transaction."""
        self._skipped[source_key(name, snapshot)] = dict(validators), origin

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
        delta = Delta()
        with self._db.transaction():
            if self._skipped:
                self._writer.sources.skip(self._skipped)
                bookkeeping.count_sources(self._db, self.run, unchanged=len(self._skipped))
            yield delta
        self._skipped.clear()
        self._ledger.add(delta)

    def _fit_tables(self, delta: Delta) -> tuple[Writer, int]:
        layout = read_layout(self._db)
        planned = plan(self._model, self._db.dialect, layout)
        layout = evolve(self._db, planned, layout, delta)
        packer = Packer(planned, layout, self._db.rounds_decimals)
        sources = Sources(self._db, self.run, [binding.table.id for binding in packer.bindings.values()])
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
