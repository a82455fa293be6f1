"""The public functions that read pages and store nothing."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from loader.api.common import DEFAULTS, Failed, Location, log, log_notices, results
from loader.export import as_dict, with_related
from loader.model import Model
from loader.objects import Extraction
from loader.options import Options
from loader.run.inputs import Inputs, expect_model
from loader.run.visits import Task, extract_task
from loader.taught import Layout
from loader.typecheck import path_text


def read_pages(
    sources: Inputs, model: Model, *, options: Options = DEFAULTS, failed: Failed = None
) -> Iterator[Extraction]:
    """For each page its objects, with the cells and evidence behind them, and its rejects and warnings."""
    expect_model(model)
    return results(sources, partial(extract_task, model), options, model, failed)


def extract(
    sources: Inputs, model: Model, *, options: Options = DEFAULTS, failed: Failed = None
) -> Iterator[dict[str, Any]]:
    """Objects, unmerged, as `ontoload extract` prints them. Rejects and warnings are logged."""
    for page in read_pages(sources, model, options=options, failed=failed):
        log_notices(page.source, page.notices)
        for reject in page.rejects:
            log.warning("%s, table %s: rejected %r: %s", page.source, reject.table, reject.raw, reject.reason)
        for source, found in with_related(((page.source, found) for found in page.objects), model):
            yield as_dict(source, found, model)


def explain(
    sources: Inputs, model: Model, *, options: Options = DEFAULTS, failed: Failed = None
) -> Iterator[dict[str, Any]]:
    """For each page, every decision with its evidence and runners-up."""
    expect_model(model)
    return results(sources, partial(_explain_task, model), options, model, failed)


def tables(
    sources: Inputs, *, rules: Location | None = None, options: Options = DEFAULTS, failed: Failed = None
) -> Iterator[dict[str, Any]]:
    """For each page, its tables with their kinds, titles, headers and rows. Needs no model.

    With `rules`, a header row that was taught is taken as the header.
    """
    layouts: tuple[Layout, ...] = ()
    if rules is not None:
        from loader.rules.folder import RuleFolder
        from loader.rules.rule_files import read_rules

        layouts = read_rules(RuleFolder(Path(path_text("rules", rules)))).layouts
    return results(sources, partial(_tables_task, layouts), options, None, failed)


def _explain_task(model: Model, task: Task) -> dict[str, Any]:
    from loader.reading import explain_page

    return explain_page(task.html, model, task.options)


def _tables_task(layouts: tuple[Layout, ...], task: Task) -> dict[str, Any]:
    from loader.reading import list_tables

    return list_tables(task.html, task.options, layouts)
