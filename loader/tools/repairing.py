"""The sources of a database that wrappers have read, each as it is now and with what is stored of it."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial
from itertools import islice

from loader.api.common import Failed, report_failure
from loader.errors import SourceError, UsageError
from loader.model import Model
from loader.options import Html, Options
from loader.rules.repairs import StoredPage
from loader.run.inputs import Inputs
from loader.store.browsing.wrapped import WrappedSource, stored_records, wrapped_sources
from loader.tools.resources import tasks_of
from loader.tools.stored_pages import stored_pages

_SOUND_PAGES = 3  # on which a repaired wrapper is tried


class WrappedPages:
    def __init__(self, db: str, db_schema: str | None, model: Model, options: Options, failed: Failed) -> None:
        self._db, self._schema, self._model, self._options, self._failed = db, db_schema, model, options, failed
        self._sources = {source.name: source for source in wrapped_sources(db, db_schema=db_schema)}
        self._given: set[str] = set()
        if not any(source.wrappers for source in self._sources.values()):
            raise UsageError("no source of this database was read by a wrapper; teach one with --examples")

    def suspect(self, sources: Inputs | None) -> Iterator[StoredPage]:
        """Those that are named. With none, those whose latest load failed, and one of each wrapper besides."""
        if sources is None:
            wrapped = [source for source in self._sources.values() if source.wrappers]
            first = {wrapper: source for source in reversed(wrapped) for wrapper in source.wrappers}
            suspects = [source for source in wrapped if source.failed] or list(first.values())
            yield from self._read([source.name for source in suspects], self._failed)
            return
        for task in tasks_of(sources, self._options, self._failed):
            source = self._sources.get(task.name)
            if source and source.wrappers:
                yield self._page(source, task.html, task.options)
                continue
            what = "no wrapper read it at its last load" if source else "the database does not hold it under this name"
            error = SourceError(f"{what}; teach a record of it with --examples", task.html.name)
            report_failure(error, self._failed)

    def sound(self, among: Collection[str] | None, wrapper: str) -> Iterator[StoredPage]:
        others = [one for one in self._sources.values() if wrapper in one.wrappers and one.name not in self._given]
        names = [source.name for source in others if not source.failed and (among is None or source.name in among)]
        # One that has gone since tells nothing of the design.
        return islice(self._read(names[:: max(1, len(names) // _SOUND_PAGES)], lambda _: None), _SOUND_PAGES)

    def _read(self, names: Sequence[str], failed: Failed) -> Iterator[StoredPage]:
        for page in stored_pages(names, self._options, failed):
            yield self._page(self._sources[page.name], page.html, page.options)

    def _page(self, source: WrappedSource, html: Html, options: Options) -> StoredPage:
        self._given.add(source.name)
        records = cache(partial(stored_records, self._db, source, self._model, db_schema=self._schema))
        return StoredPage(html, options, source.wrappers, records)
