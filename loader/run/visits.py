"""A page's record during a run: how it was reached, and the task of reading it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from loader.model import Model
from loader.objects import Extraction, Referrer
from loader.options import Html, Options
from loader.sources import Document, Failure, Share, Source, Unchanged, link_base


class Task(NamedTuple):
    """All that a worker needs to read a page."""

    html: Html
    options: Options
    referrer: Referrer | None = None
    name: str = ""  # what it is stored under
    share: Share | None = None  # where its content is, while `html` has none
    fetched: bool = False  # from the web, in this run


def read_task(model: Model, task: Task) -> Extraction:
    """Its plain records may still be columns."""
    from loader.reading import extract_page

    links = task.options.follow is not None
    return extract_page(task.html, model, task.options, referrer=task.referrer, links=links, fetched=task.fetched)


def extract_task(model: Model, task: Task) -> Extraction:
    extraction = read_task(model, task)
    extraction.objects = list(extraction.objects)
    return extraction


class Route(NamedTuple):
    """How a page was reached."""

    source: Source | None = None  # what the user named; None for a page in memory
    referrer: Referrer | None = None  # the record whose details it holds
    depth: int = 0  # links followed
    read_at: float | None = None  # `time.monotonic` when it was asked for


@dataclass(frozen=True)
class Visit:
    task: Task
    document: Document | None = None  # less its content; None for a page in memory

    @property
    def name(self) -> str:
        return self.task.name

    @cached_property
    def digest(self) -> str:
        found = self.task.share.digest if self.task.share else self.task.html.digest
        assert found, "a page that no run knows is hashed by its worker"
        return found

    @property
    def shown(self) -> str:
        return self.task.html.name

    @property
    def validators(self) -> Mapping[str, str]:
        return self.document.validators if self.document else {}


class DeadEnd(NamedTuple):
    """A next link that only gave an earlier page again. The list may end there, or the site may have lost its place."""

    shown: str


Arrival = tuple[Route, Visit | Failure | Unchanged]


def arrival(
    route: Route, item: Document | Failure | Unchanged, options: Options, share: Share | None = None
) -> Arrival:
    if not isinstance(item, Document):
        return route, item
    html = Html(item.content, source=item.shown, url=item.url and link_base(item.url), charset=item.charset)
    task = Task(html, options.for_source(route.source), route.referrer, item.name, share, item.network is not None)
    return route, Visit(task, replace(item, content=b""))


class Memory:
    """What earlier runs knew. This one knows nothing, so that every page is read."""

    def validators(self, route: Route, name: str) -> Mapping[str, str]:
        return {}

    def knows(self, route: Route, name: str) -> bool:
        """Whether a page of this name may prove to be unchanged."""
        return False

    def has_loaded(self, name: str) -> bool:
        """Whether the database holds what a page of this name said, under any settings."""
        return False

    def has_objects(self, name: str) -> bool:
        """Whether that is anything."""
        return False

    def is_unchanged(self, route: Route, visit: Visit) -> bool:
        return False
