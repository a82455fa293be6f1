"""From what a user named to one result for each page, following links where that is asked for."""

import pickle
import time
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
from loader.run.visits import Arrival, DeadEnd, Memory, Route, Task, Visit, arrival
from loader.sources import Absent, Failure, Listing, Reader, Unchanged, failure

if TYPE_CHECKING:
    from loader.run.executors import Executor

Result = TypeVar("Result")


@dataclass(frozen=True)
class Done(Generic[Result]):
    visit: Visit
    result: Result


Crawl = Generator[tuple[Route, Done[Result] | Failure | Unchanged | DeadEnd], None, None]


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
        wave: Iterable[Arrival] | None = _named(named, reader, options, memory)
        while wave is not None:
            held: list[tuple[Route, Done[Result]]] = []
            for (route, item), result in dispatcher.results(_task_for(*one, options, memory) for one in wave):
                outcome = _outcome(route, item, result, frontier, memory)
                if frontier and isinstance(outcome, Done) and frontier.is_in_doubt(outcome.visit):
                    held.append((route, outcome))
                elif outcome:
                    yield route, outcome
            if frontier:
                yield from ((route, frontier.settle(done.visit) or done) for route, done in held)
            wave = frontier.next_wave() if frontier else None


def _outcome(
    route: Route,
    item: Visit | Failure | Unchanged,
    result: Result | SourceError | None,
    frontier: Frontier | None,
    memory: Memory,
) -> Done[Result] | Failure | Unchanged | DeadEnd | None:
    if not isinstance(item, Visit):
        return _if_missed(item, memory)
    if isinstance(result, SourceError):
        return Failure(item.name, item.shown, result.message)
    if frontier and isinstance(result, Extraction) and (refusal := frontier.admit(route, item, result)):
        return _if_missed(refusal, memory)
    return None if result is None else Done(item, result)


def _if_missed(item: Failure | Unchanged | DeadEnd, memory: Memory) -> Failure | Unchanged | DeadEnd | None:
    """Every crawl has broken links and second addresses. Only a page that has given objects can be missed."""
    if not isinstance(item, Absent):
        return item
    if item.unchanged and memory.has_loaded(item.name):
        return Unchanged(item.name, item.shown, {})
    if not memory.has_objects(item.name):
        return None
    return Failure(item.name, item.shown, f"{item.message}; if it is gone for good, `ontoload forget` it")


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
            yield Route(read_at=time.monotonic()), one
        elif isinstance(one, Html):
            yield Route(read_at=time.monotonic()), Visit(Task(one, options, name=one.name))
        else:
            route, gave = Route(one, read_at=time.monotonic()), False
            # A list is downloaded for its links, whether or not it has changed.
            validators = partial((Memory() if options.follow else memory).validators, route)
            for item, share in listed or ((item, None) for item in reader.read(one, validators, with_absent=True)):
                gave = gave or not isinstance(item, Absent) or memory.has_loaded(item.name)
                yield arrival(route, item, options, share)
            if not gave:
                yield route, failure(one, "it holds only revisits of pages that are not loaded; load the first crawl")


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
