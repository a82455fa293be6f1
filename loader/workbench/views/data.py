"""Loading from the Data view. The server keeps the last load, so any tab can show it and act on what it said."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import loader
from loader.workbench.bench import Bench
from loader.workbench.errors import Refusal, Stale
from loader.workbench.jobs import Job, Load

_MOST_WARNINGS = 200
_OFFERS_WITHDRAWAL = "--allow-withdrawal"  # in the reason of every refusal that it would lift


def last_load(bench: Bench) -> dict[str, Any]:
    job = bench.jobs.last_load
    return {"job": job.as_json() if job else None}


def load(bench: Bench, dry_run: bool, force: bool = False, priority: int = 0, snapshot: str = "") -> dict[str, Any]:
    sources = bench.pages.sources()
    model = bench.changes.model() if dry_run else _saved_model(bench)
    if not sources:
        raise Refusal("open some pages first")
    policy = loader.Policy(dry_run=dry_run, force=force, priority=priority, snapshot=snapshot or None)
    asked = Load(sources, policy, bench.changes.revision)
    return bench.jobs.start(lambda job: _load(bench, job, model, asked), writes=not dry_run, load=asked).as_json()


def withdraw(bench: Bench, job: int, sources: list[str]) -> dict[str, Any]:
    """Run that load again. Only these sources may lose data, this once, and only what it said that they would."""
    last = bench.jobs.last_load
    if not (last and last.load and last.number == job):
        raise Stale("Another load has run since this was shown. Load again.")
    shown = {name: last.load.refusals.get(str(name)) for name in map(str, sources)}
    if not shown or None in shown.values():
        raise Refusal("that load held back no withdrawal of this page")
    policy = last.load.policy
    model = bench.changes.model() if policy.dry_run else _saved_model(bench)
    if not set(last.load.sources) <= set(bench.pages.sources()):
        raise Stale("A page of that load has been closed since. Load again.")
    asked = Load(last.load.sources, policy, bench.changes.revision)

    def work(job: Job) -> dict[str, Any]:
        now = _refusals_now(bench, job, model, asked)
        allowed = frozenset(name for name in shown if now.get(name) == shown[name])
        return _load(bench, job, model, asked, allowed) | {
            "lapsed": [bench.project.shown(name) for name in shown if name not in allowed]
        }

    return bench.jobs.start(work, writes=not policy.dry_run, load=asked).as_json()


def migrate(bench: Bench, revision: int, allow_loss: bool = False) -> dict[str, Any]:
    """Take the steps that the last load showed, and then load."""
    model, last = _saved_model(bench), bench.jobs.last_load
    shown = last.result.get("migration") if last and last.result else None
    if not (last and last.load and shown) or revision != bench.changes.revision:
        raise Stale("The model has changed since these steps were shown. Preview the load again.")
    asked = Load(bench.pages.sources(), replace(last.load.policy, dry_run=False), revision)

    def work(job: Job) -> dict[str, Any]:
        job.begin("Migrating", 0)
        if _migration(bench, model, apply=False) != shown:
            raise Stale("The database has changed since these steps were shown, so none was taken. Load again.")
        asked.migrated = _migration(bench, model, apply=True, allow_loss=allow_loss)["steps"]
        return _load(bench, job, model, asked)

    return bench.jobs.start(work, writes=True, load=asked).as_json()


def _load(
    bench: Bench, job: Job, model: loader.Model, asked: Load, allowed: frozenset[str] = frozenset()
) -> dict[str, Any]:
    project, dry_run = bench.project, asked.policy.dry_run
    warnings: list[dict[str, Any]] = []
    troubles: list[dict[str, Any]] = []

    def report(one: loader.Report) -> None:
        shown, reason = project.shown(one.source), one.failure or one.degraded
        if refusal := _refusal(one):
            asked.refusals[one.source] = refusal
        if reason:
            state = "failed" if one.failure else "degraded"
            troubles.append(
                {"source": one.source, "shown": shown, "state": state, "reason": reason, "allowable": bool(refusal)}
            )
        untold = (notice for notice in one.notices if notice.message not in (reason or ""))
        warnings.extend({"source": shown, **notice._asdict()} for notice in untold)
        job.advance()

    job.begin("Previewing" if dry_run else "Loading", len(bench.pages.entries()))
    try:
        summary = project.load(asked.sources, model, replace(asked.policy, allow_withdrawal=allowed), report)
    except loader.DatabaseError as error:
        # Once a page is in, the tables fit, and the fault is another.
        with suppress(loader.OntoloadError):
            if not job.done and (plan := _migration(bench, model, apply=False))["steps"]:
                return {"migration": plan, "reason": error.message}
        raise
    return {
        "summary": summary.as_dict(),
        "troubles": troubles,
        "allowed": sorted(map(project.shown, allowed - {one["source"] for one in troubles})),
        "warnings": warnings[:_MOST_WARNINGS],
        "more_warnings": len(warnings[_MOST_WARNINGS:]),
    }


def _refusals_now(bench: Bench, job: Job, model: loader.Model, asked: Load) -> dict[str, str | None]:
    """What the load would say now. It reads all its pages, since some are judged together."""
    found: dict[str, str | None] = {}

    def report(one: loader.Report) -> None:
        found[one.source] = _refusal(one)
        job.advance()

    job.begin("Checking", len(bench.pages.entries()))
    bench.project.load(asked.sources, model, replace(asked.policy, dry_run=True), report)
    return found


def _refusal(report: loader.Report) -> str | None:
    """The loss that was held back, if there was one. Its words alone would not tell two losses of one size apart."""
    if report.failure:
        return f"{report.failure} {report.loss}" if _OFFERS_WITHDRAWAL in report.failure else None
    return report.degraded


def _saved_model(bench: Bench) -> loader.Model:
    model = bench.changes.model()
    if bench.changes.steps:
        raise Stale("save the changes first, so that the database holds what the saved rules give")
    return model


def _migration(bench: Bench, model: loader.Model, *, apply: bool, allow_loss: bool = False) -> dict[str, Any]:
    """The schema notes what was renamed, and the migration follows that."""
    project = bench.project
    done = loader.migrate(model, project.db, apply=apply, allow_data_loss=allow_loss, db_schema=project.db_schema)
    return {"steps": list(map(str, done.steps)), "loses_data": done.loses_data}
