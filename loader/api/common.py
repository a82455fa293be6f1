"""What the public functions share."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from loader.errors import SourceError
from loader.model import Model
from loader.options import Options
from loader.run.crawl import Done, crawl
from loader.run.inputs import Inputs, plan
from loader.run.visits import Memory, Task
from loader.sources import Failure

DEFAULT_DB = "ontoload.db"
DEFAULTS = Options()

Location = str | os.PathLike[str]
Locations = Location | Iterable[Location]
Result = TypeVar("Result")


def results(
    sources: Inputs, work: Callable[[Task], Result], options: Options, model: Model | None
) -> Iterator[Result | Failure]:
    items = crawl(plan(sources, options, model), work, options, model, Memory())
    return (item.result if isinstance(item, Done) else item for _, item in items if isinstance(item, Done | Failure))


def raising(results: Iterable[Result | Failure], failed: Callable[[Failure], None] | None = None) -> Iterator[Result]:
    """The results. A failure raises, unless `failed` is there to hear of it."""
    for result in results:
        if not isinstance(result, Failure):
            yield result
        elif failed:
            failed(result)
        else:
            raise SourceError(result.message, result.shown)


def several(given: Location | Iterable[Location]) -> Iterable[Location]:
    return [given] if isinstance(given, str | os.PathLike) else given


def named(location: Location) -> str | Path:
    return location if isinstance(location, str) else Path(location)
