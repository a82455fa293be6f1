"""Teaching a repository, and finding what to teach it."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from loader import store
from loader.api.common import DEFAULT_DB, DEFAULTS, Location, Locations, named, raising, results, several
from loader.api.models import given_files
from loader.errors import UsageError
from loader.limits import reading_ontologies_under
from loader.model import Model
from loader.ontology import read_ontology
from loader.options import Options
from loader.rules.corrections import Correction, Lesson, Suggestion, Taught
from loader.run.inputs import Inputs
from loader.run.visits import Task
from loader.sources import Failure


def teach(
    rules: Location,
    corrections: Correction | Iterable[Correction],
    source: Inputs | None = None,
    *,
    ontology: Locations | None = None,
    schema: Location | None = None,
    name: str | None = None,
    options: Options = DEFAULTS,
    check: bool = True,
) -> Taught:
    """Keep corrections in a repository, all or none. `source` is the one page that they are about, if any is.

    The repository is made if need be, and keeps a copy of the model. With no `ontology` and `schema` the model is one
    that it keeps already: that of `name`, else the one that suits the page. `check` reads the page once more,
    for notes on what it now gives.
    """
    from loader.reading import guarded
    from loader.rules import teaching
    from loader.rules.repository import editing

    files, said = (
        given_files(ontology, schema, rules),
        [corrections] if isinstance(corrections, Correction) else list(corrections),
    )
    for stray in (one for one in said if not isinstance(one, Correction)):
        raise UsageError(f"{stray!r} is no correction; give a FieldIs, ClassIs, AddTerm or the like")
    task = None if source is None else _only_page(source, options)
    with editing(Path(rules)) as repository, guarded(), reading_ontologies_under(options.limits):
        return teaching.teach(
            repository, said, task and task.html, files, name, task.options if task else options, check
        )


def lessons(rules: Location) -> list[Lesson]:
    """All that a repository holds."""
    from loader.rules import listing
    from loader.rules.repository import Repository

    return listing.lessons(Repository(Path(rules)))


def unteach(rules: Location, ids: str | Iterable[str]) -> list[Lesson]:
    """Remove lessons by their ids, all or none."""
    from loader.rules import listing
    from loader.rules.repository import Repository, editing

    with editing(Repository(Path(rules)).folder) as repository:
        return listing.remove(repository, [ids] if isinstance(ids, str) else list(ids))


def overlays(rules: Location, ontology: Locations) -> list[Path]:
    """The Turtle files in which a repository keeps the terms that it was taught for an ontology."""
    from loader.rules import overlay
    from loader.rules.repository import Repository

    return overlay.overlays(Repository(Path(rules)), read_ontology([named(one) for one in several(ontology)]))


def suggest(
    sources: Inputs, model: Model, options: Options = DEFAULTS, *, failed: Callable[[Failure], None] | None = None
) -> list[Suggestion]:
    """The pages' unmatched columns and labels, guesses and near misses, most frequent first.

    A source that fails raises, unless `failed` is there to hear of it.
    """
    from loader.rules.suggesting import ranked

    pages = results(sources, partial(_suggest_task, model), options, model)
    return ranked(one for page in raising(pages, failed) for one in page)


def duplicates(model: Model, db: Location = DEFAULT_DB, *, db_schema: str | None = None) -> list[Suggestion]:
    """Pairs of stored objects whose keys are so alike that they may be one, likeliest first."""
    from loader.rules.duplicates import likely_duplicates

    keys = store.stored_keys(os.fspath(db), model, db_schema=db_schema)
    found = (one for name, stored in keys.items() for one in likely_duplicates(model.entities[name], model, stored))
    return sorted(found, key=lambda one: -one.likely[0][1])


def _only_page(source: Inputs, options: Options) -> Task:
    from loader.reading import check_options

    check_options(options, None)
    tasks = list(islice(raising(results(source, lambda task: task, replace(options, jobs=1, follow=None), None)), 2))
    if len(tasks) != 1:
        raise UsageError("a correction is about one page; name just that one")
    return tasks[0]


def _suggest_task(model: Model, task: Task) -> list[Suggestion]:
    from loader.rules.suggesting import page_suggestions

    return page_suggestions(task.html, model, task.options)
