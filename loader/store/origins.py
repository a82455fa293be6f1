"""The pages that an archive or a followed list led to, and withdrawing those that it no longer does."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from loader.store import checks
from loader.store.changes import Delta
from loader.store.database import Database
from loader.store.derive import recompute, touched_by
from loader.store.sources import Earlier, SourceKey, erase_loads
from loader.store.writer import Writer


class Page(NamedTuple):
    id: int
    name: str
    snapshot: str
    scope: int
    origin: str


def led_to(db: Database) -> Iterator[Page]:
    """Every stored page that has an origin."""
    select = "SELECT id, name, snapshot, scope_id, origin FROM ontoload_sources WHERE origin IS NOT NULL"
    return map(Page._make, db.execute(select))


def withdraw(
    writer: Writer, gone: Collection[SourceKey], kept: Collection[SourceKey], delta: Delta, *, allowed: bool
) -> str | None:
    """Returns the reason if it must not be done. The origin's objects are those of all its pages together."""
    going, staying = (
        [load for loads in writer.sources.earlier(set(keys), writer.layout).values() for load in loads]
        for keys in (gone, kept)
    )
    claims = list(_claims(writer.db, going))
    if not allowed:
        had, has = ({row for row, is_record in some if is_record} for some in (claims, _claims(writer.db, staying)))
        if refusal := checks.withdrawal(len(had | has), len(had - has)):
            return refusal
    erase_loads(writer.db, going)
    recompute(writer.db, writer.layout, touched_by(writer.layout, (row for row, _ in claims)), delta)
    return None


def _claims(db: Database, loads: Iterable[Earlier]) -> Iterator[tuple[tuple[int, int], bool]]:
    """The class and row of each claim, and whether it is a record."""
    classes = {load.id: load.classes for load in loads}
    select = "SELECT source_id, class_id, row_id, is_record FROM ontoload_claims WHERE source_id"
    for source_id, class_id, row_id, is_record in db.among(select, classes):
        if class_id in classes[source_id]:
            yield (class_id, row_id), is_record
