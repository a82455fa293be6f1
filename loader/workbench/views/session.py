"""What every view shares: the state, the unsaved changes, and the jobs."""

from collections.abc import Sequence
from typing import Any

from loader import tools
from loader.workbench.bench import Bench
from loader.workbench.repairing import repair_step
from loader.workbench.shown import check_places, page_as_shown
from loader.workbench.steps import Step, step_of
from loader.workbench.views.teaching import outcome

_WAIT = 0.25  # seconds; most jobs are over by then


def state(bench: Bench, page: str = "", listing: str = "") -> dict[str, Any]:
    """The pages may be thousands, so they are sent only if they are not those of `listing`."""
    pages = [{"name": one.name, "shown": one.shown} for one in bench.pages.entries()]
    current = str(hash(tuple(one["name"] for one in pages)))
    changes, project, model = bench.changes, bench.project, bench.changes.now.model
    return {
        "revision": changes.revision,
        "news": changes.news,
        "fault": changes.fault,
        "steps": [step.text for step in changes.steps],
        "classes": {name: list(entity.members) for name, entity in model.entities.items()} if model else None,
        "listing": current,
        **({} if listing == current else {"pages": pages}),
        "stamp": bench.pages.stamp(page),
        "project": project.folder.name,
        "rules": project.shown(project.rules),
        "db": project.shown(project.database().name),
    }


def change(
    bench: Bench,
    revision: int,
    changes: list[Any],
    page: str = "",
    digest: str = "",
    header: str = "",
    shown: Sequence[Any] = (),
) -> dict[str, Any]:
    """`digest` and `shown` are the page's and its tables as the user saw them."""
    match changes:
        case [{"type": "Repair", "pages": [str(), *_] as names}]:
            step = repair_step(bench, list(map(str, names)))
        case _:
            step = step_of(changes, page_as_shown(bench, page, digest) if page else None, header)
    check_places(bench, page, step.corrections, shown)
    return outcome(bench, bench.changes.apply(step, revision))


def forget(bench: Bench, revision: int, lesson: str) -> dict[str, Any]:
    lessons = tools.Repository(bench.changes.now.rules).lessons()
    said = next((one.text for one in lessons if one.id == lesson), lesson)
    bench.changes.apply(Step(f"Forget {said}", forget=lesson), revision)
    return {}


def undo(bench: Bench, revision: int) -> dict[str, Any]:
    steps = bench.changes.steps
    bench.changes.undo(revision)
    return {"undone": steps[-1].text if steps else None}


def save(bench: Bench, revision: int) -> dict[str, Any]:
    """Tells where things went."""
    steps, project = bench.changes.steps, bench.project
    bench.changes.save(revision)
    places = [project.rules] if any(not step.edit for step in steps) else []
    places += [bench.changes.files[0].schema] if any(step.edit for step in steps) else []
    return {"places": [project.shown(place) for place in places]}


def job(bench: Bench, job: int) -> dict[str, Any]:
    found = bench.jobs.find(job)
    found.over.wait(_WAIT)
    return found.as_json()


def stop(bench: Bench, job: int) -> dict[str, Any]:
    bench.jobs.find(job).stopping.set()
    return {}
