"""What the public functions share."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from loader.errors import SourceError
from loader.model import Model
from loader.objects import Notice
from loader.options import Options
from loader.run.crawl import Done, crawl
from loader.run.inputs import Inputs, plan
from loader.run.visits import Memory, Task
from loader.sources import Failure
from loader.typecheck import expect, expect_function, path_text

DEFAULTS = Options()
log = logging.getLogger("loader")

Location = str | os.PathLike[str]
Locations = Location | Iterable[Location]
Failed = Callable[[SourceError], object] | None  # hears of each source that fails; with none, the first raises
Result = TypeVar("Result")


def results(
    sources: Inputs, work: Callable[[Task], Result], options: Options, model: Model | None, failed: Failed = None
) -> Iterator[Result]:
    """What `work` gives for each page. The options are checked at once, and the pages are read on demand."""
    expect_function(failed=failed)
    items = crawl(plan(sources, options, model), work, options, model, Memory())

    def each() -> Iterator[Result]:
        for _, item in items:
            if isinstance(item, Done):
                yield item.result
            elif isinstance(item, Failure):
                report_failure(SourceError(item.message, item.shown), failed)

    return each()


def report_failure(error: SourceError, failed: Failed) -> None:
    if failed is None:
        raise error
    failed(error)


def log_notices(source: str, notices: Iterable[Notice]) -> None:
    for notice in notices:
        log.warning("%s%s: %s", source, f", table {notice.table}" if notice.table else "", notice.message)


def several(argument: str, given: Locations) -> list[str | Path]:
    listed = given if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
    return [named(argument, one) for one in listed]


def named(argument: str, location: Location) -> str | Path:
    """A string stays one, since it may be the name of a bundled file."""
    return location if isinstance(location, str) else Path(path_text(argument, location))


def address(db: Location, db_schema: str | None) -> str:
    expect(str | None, db_schema=db_schema)
    return path_text("db", db)
