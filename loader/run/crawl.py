"""From what a user named to one result for each page, following links where that is asked for."""

import pickle
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from loader.errors import SourceError
from loader.model import Model
from loader.objects import Extraction
from loader.options import Html, Options
from loader.run.dispatch import Dispatcher
from loader.run.frontier import Frontier
from loader.run.inputs import Planned
from loader.run.jobs import executor_for
from loader.run.visits import Arrival, Memory, Route, Task, Visit, arrival
from loader.sources import Failure, Listing, Reader, Unchanged

if TYPE_CHECKING:
    from loader.run.executors import Executor

Result = TypeVar("Result")


@dataclass(frozen=True)
class Done(Generic[Result]):
    visit: Visit
    result: Result


Crawl = Generator[tuple[Route, Done[Result] | Failure | Unchanged], None, None]


def crawl(
    planned: Iterable[Planned], work: Callable[[Task], Result], options: Options, model: Model | None, memory: Memory
) -> Crawl[Result]:
    """Work that cannot be pickled runs in this process, unless several jobs were asked for."""
    with executor_for(planned, options) as executor:
        here = executor and options.jobs in (None, 1) and not _is_picklable(work)
        yield from crawl_on(None if here else executor, planned, work, options, model, memory)


def crawl_on(
    executor: "Executor | None",
    planned: Iterable[Planned],
    work: Callable[[Task], Result],
    options: Options,
    model: Model | None,
    memory: Memory,
) -> Crawl[Result]:
    dispatcher = Dispatcher(work, executor, options)
    with Reader(options.fetch) as reader:
        frontier = Frontier(reader, options, options.follow, model, memory) if options.follow and model else None
        named = dispatcher.listed(planned, memory)
        wave: Iterable[Arrival] | None = _named(named, reader, options, Memory() if frontier else memory)
        while wave is not None:
            for (route, item), result in dispatcher.results(_task_for(*one, options, memory) for one in wave):
                if not isinstance(item, Visit):
                    yield route, item
                elif isinstance(result, SourceError):
                    yield route, Failure(item.name, item.shown, result.message)
                elif result is not None:
                    if frontier and isinstance(result, Extraction) and not frontier.admit(route, item, result):
                        continue
                    yield route, Done(item, result)
            wave = frontier.next_wave() if frontier else None


def _is_picklable(work: object) -> bool:
    try:
        pickle.dumps(work)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


def _named(
    named: Iterable[tuple[Planned, list[Listing] | None]], reader: Reader, options: Options, memory: Memory
) -> Iterator[Arrival]:
    for one, listed in named:
        if isinstance(one, Failure):
            yield Route(), one
        elif isinstance(one, Html):
            yield Route(), Visit(Task(one, options, name=one.name))
        elif listed:
            yield from (arrival(Route(one), item, options, share) for item, share in listed)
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
