"""A database, as a tool reads it."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TextIO

from loader import export, store
from loader.api.common import DEFAULTS, Failed, address
from loader.api.pages import read_pages
from loader.model import Model
from loader.objects import Extraction
from loader.options import Options
from loader.rules.corrections import Suggestion
from loader.store.browsing import Browser, Origin, Sighting
from loader.store.browsing.keys import stored_keys
from loader.tools.resources import Page, in_this_process
from loader.tools.stored_pages import stored_pages


class Database(Browser):
    """Only reads. Each call opens a connection of its own, so any thread may make it."""

    def __init__(self, db: str | os.PathLike[str], *, db_schema: str | None = None) -> None:
        super().__init__(address(db, db_schema), db_schema)

    def write_query(self, sql: str, format: export.RowFormat, out: TextIO, *, seconds: float | None = None) -> None:
        """Write what `ontoload query` prints. After `seconds` it raises DatabaseError."""
        with store.query(self._db, sql, db_schema=self._schema, seconds=seconds) as result:
            export.write_rows(result.columns, result.rows, format, out)

    def ddl(self, model: Model) -> str:
        """The SQL that creates the model's tables in this kind of database, which is not opened."""
        return store.ddl(model, store.dialect_of(self._db))

    def pages(self, *, options: Options = DEFAULTS, failed: Failed = None) -> Iterator[Page]:
        """Its loaded sources as they are now, read or fetched on demand. `failed` hears of those that cannot be."""
        return stored_pages(self.sources(), options, failed)

    def find(self, table: str, row_id: int, column: str, origin: Origin, page: Page, model: Model) -> Sighting:
        """Where one of a value's `origins` stands in its page now. Its record is found by its key, not by its place."""

        def read(preset: Mapping[str, str]) -> Extraction:
            options = replace(in_this_process(page.options), values={**page.options.values, **preset})
            return next(read_pages(page.html, model, options=options))

        return self._sighting(table, row_id, column, origin, model, read)

    def duplicates(self, model: Model) -> list[Suggestion]:
        """Pairs of stored objects whose keys are so alike that they may be one, likeliest first."""
        from loader.rules.duplicates import likely_duplicates

        keys = stored_keys(self._db, model, db_schema=self._schema)
        found = (one for name, stored in keys.items() for one in likely_duplicates(model.entities[name], model, stored))
        return sorted(found, key=lambda one: -one.likely[0][1])
