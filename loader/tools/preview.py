"""What staged changes to a repository would do to pages. It knows nothing of what was staged."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from loader.api.common import DEFAULTS, Failed, results
from loader.errors import OntoloadError
from loader.limits import reading_ontologies_under
from loader.model import Model
from loader.objects import Extraction
from loader.options import Files, Options
from loader.rules.corrections import Effect, Lesson, Taught
from loader.rules.differences import Difference, differences
from loader.rules.folder import RuleFolder
from loader.rules.models import kept_models, taught_model
from loader.run.inputs import Inputs, expect_model
from loader.run.visits import Task, extract_task


class Preview(NamedTuple):
    lessons: list[Lesson]  # those that would be added, changed or removed
    notes: list[str]
    effect: Effect  # on the page that it is taught on
    pages: int  # how many were compared
    differences: list[Difference]
    problems: Sequence[OntoloadError] = ()  # as of `Taught`


def preview_of(
    staged: RuleFolder,
    taught: Taught,
    read: Task | None,
    sources: Inputs,
    files: Files | None,
    name: str | None,
    options: Options,
    failed: Failed = None,
) -> Preview:
    """Read each page under the repository as it is stored, and as it is staged.

    `read` is a page that was read already, and may not be had twice, as from standard input.
    `files` is the model of both; with none, each is read with the models that it keeps, or that of `name`.
    """
    with reading_ontologies_under(options.limits):
        before, after = _model(staged.as_stored(), files, name), _model(staged, files, name)
    compare = partial(_compare_task, before, after)
    # By name, since a page may be both named and in a database.
    pages = dict([compare(read)] if read else [])
    for page_name, page in results(sources, compare, options, after if after.entities else before, failed):
        pages.setdefault(page_name, page)
    found = [difference for page in pages.values() for difference in page]
    return Preview(taught.lessons, taught.notes, taught.effect, len(pages), found, taught.problems)


def compare(
    sources: Inputs, before: Model, after: Model, *, options: Options = DEFAULTS, failed: Failed = None
) -> list[Difference]:
    """The records of some pages that one model adds, changes and removes, beside another."""
    expect_model(before)
    expect_model(after)
    pages = results(sources, partial(_compare_task, before, after), options, after, failed)
    return [difference for _, page in pages for difference in page]


def _model(repository: RuleFolder, files: Files | None, name: str | None) -> Model:
    """A repository that keeps no model reads nothing."""
    return taught_model(repository, files, name) if files or kept_models(repository) else Model({})


def _compare_task(before: Model, after: Model, task: Task) -> tuple[str, list[Difference]]:
    return task.name, differences(_read(before, task), _read(after, task), (before, after))


def _read(model: Model, task: Task) -> Extraction:
    return extract_task(model, task) if model.entities else Extraction(task.html.name, "")
