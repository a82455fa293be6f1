"""The bookkeeping's format version, and its record of runs."""

from datetime import UTC, datetime

from loader import bundled
from loader.store.database import Database
from loader.version import __version__

FORMAT_VERSION = 2


def prepare(db: Database) -> None:
    """Create the bookkeeping, or bring an older one up to this format."""
    found = _version(db) if "ontoload_format" in db.tables() else 0
    for version in range(found + 1, FORMAT_VERSION + 1):
        for name in (f"{version:03}.sql", f"{version:03}.{db.dialect}.sql"):
            script = bundled.folder("sql") / "migrations" / name
            db.script(script.read_text(encoding="utf-8"))
        db.execute("UPDATE ontoload_format SET version = ?", version)


def prepare_existing(db: Database) -> None:
    if "ontoload_format" not in db.tables():
        raise db.error("nothing has been loaded into this database. Check --db.")
    prepare(db)


def revision(db: Database) -> int:
    """A number that grows whenever the layout changes, which another process may do between two batches."""
    _version(db)
    return int(db.value("SELECT revision FROM ontoload_format"))


def revise(db: Database) -> None:
    db.execute("UPDATE ontoload_format SET revision = revision + 1")


def start_run(db: Database, command: str, fingerprint: str | None = None) -> int:
    run = next_id(db, "ontoload_runs")
    db.execute(
        "INSERT INTO ontoload_runs (id, command, started, outcome, product_version, fingerprint)"
        " VALUES (?, ?, ?, 'unfinished', ?, ?)",
        *(run, command, now(), __version__, fingerprint),
    )
    return run


def count_sources(
    db: Database, run: int, *, loaded: int = 0, unchanged: int = 0, failed: int = 0, degraded: int = 0
) -> None:
    db.execute(
        "UPDATE ontoload_runs SET loaded = loaded + ?, unchanged = unchanged + ?, failed = failed + ?,"
        " degraded = degraded + ? WHERE id = ?",
        *(loaded, unchanged, failed, degraded, run),
    )


def finish_run(db: Database, run: int, error: BaseException | None = None) -> None:
    if error is None:
        outcome = "partial" if db.value("SELECT failed + degraded FROM ontoload_runs WHERE id = ?", run) else "ok"
    else:
        outcome = "failed" if isinstance(error, Exception) else "interrupted"
    db.execute("UPDATE ontoload_runs SET finished = ?, outcome = ? WHERE id = ?", now(), outcome, run)


def next_id(db: Database, table: str) -> int:
    """Safe under the write lock. Unlike a sequence, it is rolled back with its transaction."""
    return int(db.value(f"SELECT coalesce(max(id), 0) + 1 FROM {table}"))


def _version(db: Database) -> int:
    version = db.value("SELECT version FROM ontoload_format")
    if not isinstance(version, int):
        raise db.error("ontoload_format holds no version. Restore the database from a backup, or load into a new one.")
    if version > FORMAT_VERSION:
        raise db.error(
            f"a newer ontoload wrote this database (format {version}; ontoload {__version__} knows up to"
            f" {FORMAT_VERSION}). Upgrade ontoload."
        )
    return version


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
