"""Pages as a review of them needs them: what each gives, what could be taught of it, and its site."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from loader.analysis import analyse
from loader.api.common import DEFAULTS, Failed, results
from loader.match.explanation import explanation
from loader.model import Model
from loader.objects import Extraction
from loader.options import Options
from loader.page.template import SAME_TEMPLATE, features_of, likeness, sketch_of
from loader.reading import guarded
from loader.rules.corrections import Suggestion
from loader.rules.suggestions import suggestions_of
from loader.run.inputs import Inputs, expect_model
from loader.run.visits import Task


class PageReview(NamedTuple):
    name: str  # what it is stored under
    digest: str
    host: str  # empty where the page names no site
    template: str  # of such a page: the name of the first one with like markup
    tables: list[dict[str, Any]]
    extraction: Extraction
    suggestions: list[Suggestion]


def review_pages(
    sources: Inputs, model: Model, *, options: Options = DEFAULTS, failed: Failed = None
) -> Iterator[PageReview]:
    """For each page, from one reading, what `explain`, `read_pages` and `suggest` give."""
    expect_model(model)
    return _with_templates(results(sources, partial(_review_task, model), options, model, failed))


def _with_templates(pages: Iterator[tuple[PageReview, set[int]]]) -> Iterator[PageReview]:
    sketches: dict[str, str] = {}  # by the first page of each template
    for page, features in pages:
        if page.host:
            yield page
            continue
        alike = (name for name, sketch in sketches.items() if likeness([sketch], features) >= SAME_TEMPLATE)
        first = next(alike, page.name)
        sketches.setdefault(first, sketch_of(features))
        yield page._replace(template=first)


def _review_task(model: Model, task: Task) -> tuple[PageReview, set[int]]:
    with guarded():
        page = analyse(task.html, model, task.options, prefiltered=False)
        document, tables, suggestions = page.page.document, explanation(page.decisions), suggestions_of(page)
        review = PageReview(task.name, task.html.digest, document.host, "", tables, page.extraction, suggestions)
        return review, set() if document.host else features_of(document.tree)
