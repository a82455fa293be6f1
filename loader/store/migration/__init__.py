"""Bringing a database in line with a changed schema, where a load would refuse to."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from types import MappingProxyType

from loader.model import Model
from loader.store import bookkeeping
from loader.store.connecting import connect
from loader.store.database import Mode
from loader.store.editing.steps import Migration, Step

__all__ = ["Migration", "Step", "migrate"]


def migrate(
    db: str,
    model: Model,
    *,
    renames: Mapping[str, str] = MappingProxyType({}),
    drop: Sequence[str] = (),
    apply: bool = False,
    allow_loss: bool = False,
    db_schema: str | None = None,
) -> Migration:
    """Rename, retype, re-key and drop, in one transaction. `renames` maps "table" or "table.column" to a new name.

    Without `apply` the work is rolled back, so the plan's counts are exact. A name that fits nothing is a UsageError.
    A loss without `allow_loss`, or harm to a user's own index, view, trigger or table, is a DatabaseError.
    """
    from loader.store.migration.stages import run_stages

    with closing(connect(db, db_schema, Mode(rehearse=not apply, rebuild=True))) as database, database.transaction():
        bookkeeping.prepare_existing(database)
        steps, sql = run_stages(database, model, renames, drop)
        migration = Migration(steps, sql, applied=apply and bool(steps))
        if migration.applied:
            if migration.loses_data and not allow_loss:
                losses = " ".join(str(step) for step in steps if step.loss)
                raise database.error(
                    f"nothing was changed, as data would be lost. {losses} Add --allow-data-loss to go on."
                )
            database.execute("DELETE FROM ontoload_cautions")  # the next load tells which still hold
            bookkeeping.revise(database)
            bookkeeping.finish_run(database, bookkeeping.start_run(database, "migrate", model.fingerprint))
    return migration
