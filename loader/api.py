"""The functions under the commands. `loader` exports them."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from loader import store
from loader.errors import SourceError, UsageError
from loader.export import as_dict, distinct_names, with_related
from loader.model import Model
from loader.objects import Extraction
from loader.ontology import Reasoning, read_ontology, reason_about
from loader.options import Options, Policy
from loader.run.crawl import Done, crawl
from loader.run.loading import extract_task, run_load
from loader.run.planning import Inputs, plan
from loader.run.summary import Report, Summary
from loader.run.visits import Memory, Task
from loader.schema import bind, read_schema
from loader.sources import Failure, Source, identity

DEFAULT_DB = "ontoload.db"

Location = str | os.PathLike[str]
_Result = TypeVar("_Result")
_log = logging.getLogger("loader")
_DEFAULTS = Options()
_DEFAULT_POLICY = Policy()


def read_model(ontology: Location | Iterable[Location], schema: Location) -> Model:
    """Join a schema to one ontology or several. Each is a path, or the name of a bundled one."""
    return bind(read_schema(_named(schema)), read_ontology([_named(one) for one in _several(ontology)]))


def reason(ontology: Location | Iterable[Location]) -> Reasoning:
    """Whether the ontologies are consistent, their unsatisfiable classes, and the subclasses implied. Needs Java."""
    return reason_about([_named(one) for one in _several(ontology)])


def draw(model: Model, file: Location) -> None:
    """Write the conceptual model to a file: SVG if its name ends in .svg, Mermaid if in .mmd or .mermaid."""
    from loader.schema.diagram import write_diagram

    write_diagram(model, Path(file))


def load(
    sources: Inputs,
    model: Model,
    db: Location = DEFAULT_DB,
    options: Options = _DEFAULTS,
    policy: Policy = _DEFAULT_POLICY,
    report: Callable[[Report], None] | None = None,
) -> Summary:
    """Store the sources' objects. One that fails is in the summary, and the rest load. `report` hears of each."""
    return run_load(plan(sources, options, model), model, os.fspath(db), options, policy, report or _log_report)


def read_pages(sources: Inputs, model: Model, options: Options = _DEFAULTS) -> Iterator[Extraction | Failure]:
    """For each page its objects, with the cells and evidence behind them, and its rejects, warnings and counts."""
    return _results(sources, partial(extract_task, model), options, model)


def extract(sources: Inputs, model: Model, options: Options = _DEFAULTS) -> Iterator[dict[str, Any]]:
    """Objects, unmerged, as `extract` prints them. A source that fails raises; rejects and warnings are logged."""
    for page in _raising(read_pages(sources, model, options)):
        _log_report(Report(page.source, "loaded", notices=tuple(page.notices)))
        for reject in page.rejects:
            _log.warning("%s, table %s: rejected %r: %s", page.source, reject.table, reject.raw, reject.reason)
        for source, found in with_related(((page.source, found) for found in page.objects), model):
            yield as_dict(source, found, model)


def explain(sources: Inputs, model: Model, options: Options = _DEFAULTS) -> Iterator[dict[str, Any] | Failure]:
    """For each page, every decision with its evidence and runners-up."""
    return _results(sources, partial(_explain_task, model), options, model)


def tables(sources: Inputs, options: Options = _DEFAULTS) -> Iterator[dict[str, Any] | Failure]:
    """For each page, its tables with their kinds, titles, headers and rows. Needs no model."""
    return _results(sources, _tables_task, options, None)


def query(sql: str, db: Location = DEFAULT_DB, *, db_schema: str | None = None) -> list[dict[str, Any]]:
    """The rows of a read-only query. A repeated column name is numbered: id, id_2."""
    with store.query(os.fspath(db), sql, db_schema=db_schema) as result:
        names = distinct_names(result.columns)
        return [dict(zip(names, row, strict=True)) for row in result.rows]


def forget(
    sources: Location | Iterable[Location],
    db: Location = DEFAULT_DB,
    *,
    snapshot: str | None = None,
    all_snapshots: bool = False,
    db_schema: str | None = None,
    dry_run: bool = False,
) -> store.Forgotten:
    """Withdraw all that the sources said, with their members, files and followed pages. They need not exist."""
    names = [os.fspath(one) for one in _several(sources)]
    if not all(map(str.strip, names)):  # as a path it would be the working folder, with all that is under it
        raise UsageError("name the source to forget; this name is empty")
    return store.forget(
        os.fspath(db),
        names,
        snapshot=snapshot,
        all_snapshots=all_snapshots,
        db_schema=db_schema,
        dry_run=dry_run,
        resolve=lambda name: identity(Source(name)),
    )


def migrate(
    model: Model,
    db: Location = DEFAULT_DB,
    *,
    renames: Mapping[str, str] | None = None,
    drop: Sequence[str] = (),
    apply: bool = False,
    allow_loss: bool = False,
    db_schema: str | None = None,
) -> store.Migration:
    """The steps and SQL that fit stored tables to a changed model. Only `apply` carries them out."""
    return store.migrate(
        os.fspath(db), model, renames=renames or {}, drop=drop, apply=apply, allow_loss=allow_loss, db_schema=db_schema
    )


def _results(
    sources: Inputs, work: Callable[[Task], _Result], options: Options, model: Model | None
) -> Iterator[_Result | Failure]:
    items = crawl(plan(sources, options, model), work, options, model, Memory())
    return (item.result if isinstance(item, Done) else item for _, item in items if isinstance(item, Done | Failure))


def _raising(results: Iterable[_Result | Failure]) -> Iterator[_Result]:
    for result in results:
        if isinstance(result, Failure):
            raise SourceError(result.message, result.shown)
        yield result


def _explain_task(model: Model, task: Task) -> dict[str, Any]:
    from loader.reading import explain_page

    return explain_page(task.html, model, task.options)


def _tables_task(task: Task) -> dict[str, Any]:
    from loader.reading import list_tables

    return list_tables(task.html, task.options)


def _log_report(report: Report) -> None:
    if report.failure:
        _log.error("%s: %s", report.source, report.failure)
    for notice in report.notices:
        _log.warning("%s%s: %s", report.source, f", table {notice.table}" if notice.table else "", notice.message)


def _several(given: Location | Iterable[Location]) -> Iterable[Location]:
    return [given] if isinstance(given, str | os.PathLike) else given


def _named(location: Location) -> str | Path:
    return location if isinstance(location, str) else Path(location)
