"""The sources that history names, by ids that stay the same from load to load."""

from collections.abc import Collection
from typing import NamedTuple

from loader.store.bookkeeping import next_id
from loader.store.database import Database


class Author(NamedTuple):
    name: str
    snapshot: str
    origin: str | None


class Authors:
    """Serves one transaction."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._ids: dict[Author, int] = {}

    def ids(self, authors: Collection[Author]) -> dict[Author, int]:
        """Those that have none yet are given one."""
        if names := {author.name for author in authors if author not in self._ids}:
            found = self._db.among("SELECT id, name, snapshot, origin FROM ontoload_authors WHERE name", names)
            self._ids |= {Author(*row[1:]): row[0] for row in found}
        if new := [author for author in dict.fromkeys(authors) if author not in self._ids]:
            numbered = list(enumerate(new, next_id(self._db, "ontoload_authors")))
            self._db.insert("ontoload_authors", ("id", *Author._fields), [(n, *author) for n, author in numbered])
            self._ids |= {author: number for number, author in numbered}
        return self._ids
