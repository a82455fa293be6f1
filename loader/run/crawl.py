"""From what a user named to one result for each page, following links where that is asked for."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from loader.errors import SourceError, UsageError
from loader.model import Model
from loader.objects import Extraction, Notice, Referrer
from loader.options import Html, Options
from loader.run.workers import Workers
from loader.sources import Document, Failure, Reader, Source, Unchanged, expand, identity

Result = TypeVar("Result")
Input = str | os.PathLike[str] | Source | Html
Inputs = Input | Iterable[Input]


class Task(NamedTuple):
    html: Html
    options: Options
    referrer: Referrer | None = None


@dataclass(frozen=True)
class Visit:
    """A page that was reached."""

    name: str  # what it is stored under
    task: Task
    document: Document | None = None  # None for a page that was given in memory
    depth: int = 0

    @property
    def source(self) -> Source | None:
        return self.document.source if self.document else None


class Memory:
    """What earlier runs knew. This one knows nothing, so that every page is read."""

    def validators(self, name: str, source: Source, referrer: Referrer | None) -> Mapping[str, str]:
        return {}

    def is_unchanged(self, visit: Visit) -> bool:
        return False


@dataclass(frozen=True)
class Done(Generic[Result]):
    visit: Visit
    result: Result


def plan(inputs: Inputs, options: Options, model: Model | None) -> Iterable[Source | Html | Failure]:
    """Folders and globs expanded, and every option checked before anything runs. An iterator is taken as it comes."""
    from loader.reading import check_options

    def planned(given: Sequence[Input]) -> list[Source | Html | Failure]:
        named = [
            one if isinstance(one, Source) else Source(os.fspath(one)) for one in given if not isinstance(one, Html)
        ]
        for source in named:
            try:
                if (own := options.for_source(source)) is not options:
                    check_options(own, model)
            except UsageError as error:
                raise UsageError(error.message, identity(source)) from None
        return [*expand(named), *(one for one in given if isinstance(one, Html))]

    check_options(options, model)
    if isinstance(inputs, bytes):
        raise UsageError("give a page that is in memory as Html(content)")
    if isinstance(inputs, str | os.PathLike | Source | Html):
        return planned([inputs])
    if isinstance(inputs, Iterator):
        return (item for one in inputs for item in planned([one]))
    return planned(list(inputs))


def crawl(
    planned: Iterable[Source | Html | Failure], work: Callable[[Task], Result], options: Options, memory: Memory
) -> Iterator[Done[Result] | Failure | Unchanged]:
    with Reader(options.fetch) as reader, Workers(work, options.jobs) as workers:
        frontier = _Frontier(reader, options, memory)
        wave: Iterable[Visit | Failure | Unchanged] | None = _named(planned, reader, options, memory)
        while wave is not None:
            for item, result in workers.map(_task_for(item, options, memory) for item in wave):
                if not isinstance(item, Visit):
                    yield item
                elif isinstance(result, SourceError):
                    yield Failure(item.name, item.task.html.name, result.message)
                elif result is not None:
                    if options.follow and isinstance(result, Extraction):
                        frontier.add(item, result)
                    yield Done(item, result)
            wave = frontier.next_wave()


def unchanged(visit: Visit) -> Unchanged:
    return Unchanged(visit.name, visit.task.html.name, visit.document.validators if visit.document else {})


def _task_for(
    item: Visit | Failure | Unchanged, options: Options, memory: Memory
) -> tuple[Visit | Failure | Unchanged, Task | None]:
    if not isinstance(item, Visit):
        return item, None
    # A list is read for its links even when it is unchanged: the pages behind them may not be.
    for_links = options.follow is not None and item.task.referrer is None
    return (unchanged(item), None) if not for_links and memory.is_unchanged(item) else (item, item.task)


def _named(
    planned: Iterable[Source | Html | Failure], reader: Reader, options: Options, memory: Memory
) -> Iterator[Visit | Failure | Unchanged]:
    for one in planned:
        if isinstance(one, Failure):
            yield one
        elif isinstance(one, Html):
            yield Visit(one.name, Task(one, options))
        else:
            items = reader.read(one, _asking(Memory() if options.follow else memory, one, None))
            yield from (_visit(item, options, None, 0) for item in items)


def _asking(memory: Memory, source: Source, referrer: Referrer | None) -> Callable[[str], Mapping[str, str]]:
    return lambda name: memory.validators(name, source, referrer)


def _visit(
    item: Document | Failure | Unchanged, options: Options, referrer: Referrer | None, depth: int
) -> Visit | Failure | Unchanged:
    if not isinstance(item, Document):
        return item
    html = Html(item.content, item.shown, item.url, item.charset)
    return Visit(item.name, Task(html, options.for_source(item.source), referrer), replace(item, content=b""), depth)


class _Link(NamedTuple):
    origin: Document
    referrer: Referrer | None
    depth: int


class _Frontier:
    """The links that are yet to be followed."""

    def __init__(self, reader: Reader, options: Options, memory: Memory) -> None:
        self._reader, self._options, self._memory = reader, options, memory
        self._waiting: dict[str, _Link | None] = {}
        self._seen: set[str] = set()
        self._taken = 0

    def add(self, visit: Visit, extraction: Extraction) -> None:
        origin, bounds = visit.document, self._options.follow
        if origin is None or origin.network is None or bounds is None:
            return
        self._seen.update((origin.name, _name(origin.url or origin.name)))
        left = 0
        for url, referrer in extraction.links:
            name = _name(url)
            if name in self._waiting:
                # A page that several records link to holds the details of none of them.
                if (earlier := self._waiting[name]) and earlier.referrer != referrer:
                    self._waiting[name] = None
            elif name not in self._seen and self._reader.may_follow(url, origin):
                if visit.depth >= bounds.depth or self._taken >= bounds.pages:
                    left += 1
                else:
                    self._taken += 1
                    self._waiting[name] = _Link(origin, referrer, visit.depth + 1)
        if left:
            bound = "--max-depth" if visit.depth >= bounds.depth else "--max-pages"
            extraction.notices.append(Notice("links not followed", f"{left} of its links lie past {bound}; raise it"))

    def next_wave(self) -> Iterator[Visit | Failure | Unchanged] | None:
        links = {name: link for name, link in self._waiting.items() if link and name not in self._seen}
        self._seen.update(self._waiting)
        self._waiting = {}
        return (item for name in sorted(links) for item in self._follow(name, links[name])) if links else None

    def _follow(self, url: str, link: _Link) -> Iterator[Visit | Failure | Unchanged]:
        memory = self._memory if link.referrer else Memory()
        asking = _asking(memory, link.origin.source or Source(url), link.referrer)
        if item := self._reader.follow(url, link.origin, asking):
            yield _visit(item, self._options, link.referrer, link.depth)


def _name(url: str) -> str:
    return url.partition("#")[0]
