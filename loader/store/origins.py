"""The pages that an archive or a followed list led to, and withdrawing those that it no longer does."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from loader.store import checks
from loader.store.changes import Delta
from loader.store.database import Database
from loader.store.derive import recompute, touched_by
from loader.store.history.journal import Said
from loader.store.sources import FAMILY, SourceKey, claims_of, erase_loads, family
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
    going, staying = (writer.sources.loads_at(keys, writer.layout) for keys in (gone, kept))
    # Another load has seen these since this one began.
    going = [load for load in going if load.read_at < writer.sources.clock.at(0)]
    claims = [claim for own in claims_of(writer.db, going).values() for claim in own]
    if not allowed:
        others = [claim for own in claims_of(writer.db, staying).values() for claim in own]
        had, has = ({claim.object for claim in some if claim.is_record} for some in (claims, others))
        # With no key, the records of a page that has a new address are new objects. Then only numbers compare.
        keyless = {table.id for table in writer.layout.values() if not table.key}
        on_new_pages = (claim for claim in others if claim.is_record and claim.load.previous_objects is None)
        arrived = Counter(claim.class_id for claim in on_new_pages if claim.load.loaded_run == writer.sources.run)
        lost = Counter(class_id for class_id, _ in had - has)
        renewed = sum(min(lost[class_id], arrived[class_id]) for class_id in keyless)
        if refusal := checks.withdrawal(len(had | has) - renewed, lost.total() - renewed):
            return refusal
    for claim in claims:
        delta.retract(claim.object, Said(claim.load.author, claim.cells))
    erase_loads(writer.db, going)
    recompute(writer.db, writer.layout, touched_by(writer.layout, (claim.object for claim in claims)), delta)
    return None


def shortfall(writer: Writer, origin: str, snapshot: str) -> str | None:
    """Why an origin's snapshot looks like an outage, beside the latest other one that did not."""
    rows = writer.db.execute(
        f"SELECT name, snapshot, objects, last_run, outcome FROM ontoload_sources WHERE {FAMILY} AND scope_id = ?",
        *(*family(origin), writer.sources.scope),
    )
    totals: Counter[str] = Counter()
    for _, label, objects, _, _ in rows:
        totals[label] += objects
    failed = {label for name, label, _, _, outcome in rows if name == origin and outcome == "failed"}
    others = [(last_run, label) for _, label, _, last_run, _ in rows if label not in {snapshot, *failed}]
    had = totals[max(others)[1]] if others else 0
    return checks.withdrawal(had, max(0, had - totals[snapshot]), is_snapshot=True)
