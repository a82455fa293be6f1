"""From what a user named to one result for each page, following links where that is asked for."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from loader.errors import SourceError
from loader.model import Model
from loader.objects import Extraction
from loader.options import Html, Options
from loader.run.frontier import Frontier
from loader.run.planning import Planned
from loader.run.visits import Arrival, Memory, Route, Task, Visit, arrival
from loader.run.workers import Workers
from loader.sources import Failure, Reader, Unchanged

Result = TypeVar("Result")


@dataclass(frozen=True)
class Done(Generic[Result]):
    visit: Visit
    result: Result


def crawl(
    planned: Iterable[Planned], work: Callable[[Task], Result], options: Options, model: Model | None, memory: Memory
) -> Generator[tuple[Route, Done[Result] | Failure | Unchanged], None, None]:
    with Reader(options.fetch) as reader, Workers(work, options.jobs) as workers:
        frontier = Frontier(reader, options, options.follow, model, memory) if options.follow and model else None
        wave: Iterable[Arrival] | None = _named(planned, reader, options, Memory() if frontier else memory)
        while wave is not None:
            for (route, item), result in workers.map(_task_for(*one, options, memory) for one in wave):
                if not isinstance(item, Visit):
                    yield route, item
                elif isinstance(result, SourceError):
                    yield route, Failure(item.name, item.shown, result.message)
                elif result is not None:
                    if frontier and isinstance(result, Extraction) and not frontier.admit(route, item, result):
                        continue
                    yield route, Done(item, result)
            wave = frontier.next_wave() if frontier else None


def _named(planned: Iterable[Planned], reader: Reader, options: Options, memory: Memory) -> Iterator[Arrival]:
    for one in planned:
        if isinstance(one, Failure):
            yield Route(), one
        elif isinstance(one, Html):
            yield Route(), Visit(one.name, Task(one, options))
        else:
            route = Route(one)
            yield from (arrival(route, item, options) for item in reader.read(one, partial(memory.validators, route)))


def _task_for(
    route: Route, item: Visit | Failure | Unchanged, options: Options, memory: Memory
) -> tuple[Arrival, Task | None]:
    if not isinstance(item, Visit):
        return (route, item), None
    # A list is read for its links even when it is unchanged: the pages behind them may not be.
    for_links = options.follow and not route.referrer and item.document and item.document.network
    if not for_links and memory.is_unchanged(route, item):
        return (route, Unchanged(item.name, item.shown, item.validators)), None
    return (route, item), item.task
