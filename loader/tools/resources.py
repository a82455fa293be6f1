"""Files and URLs, and the pages that they hold, for a tool that reads them one at a time."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from loader.api.common import DEFAULTS, Failed, report_failure, results
from loader.errors import SourceError
from loader.options import Html, Options
from loader.run.inputs import Inputs, plan
from loader.run.visits import Task
from loader.sources import Failure, Source, identity, shown
from loader.typecheck import expect


class Page(NamedTuple):
    """A page, undecoded, with the name that it is stored under and the options that it is read with."""

    name: str
    html: Html
    options: Options


class Resource:
    """One file or URL, unread. `name` is what it is stored under; `shown` is as it was typed, less any password."""

    def __init__(self, source: Source) -> None:
        expect(Source, source=source)
        self.source, self.name, self.shown = source, identity(source), shown(source)

    @classmethod
    def find(cls, sources: Inputs, *, failed: Failed = None) -> list["Resource"]:
        """Those that folders and globs stand for. Pages in memory are left out.

        One that is missing raises, unless `failed` is there to hear of it.
        """
        found = list(plan(sources, DEFAULTS, None))
        for failure in (one for one in found if isinstance(one, Failure)):
            report_failure(SourceError(failure.message, failure.shown), failed)
        return [cls(one) for one in found if isinstance(one, Source)]

    def pages(self, *, options: Options = DEFAULTS) -> list[Page]:
        """As they are now. An archive gives those of its members that can be read. With none, it raises."""
        failures: list[SourceError] = []
        pages = [Page(task.name, task.html, task.options) for task in tasks_of(self.source, options, failures.append)]
        if not pages:
            raise failures[0] if failures else SourceError("it holds no page", self.shown)
        return pages


def tasks_of(sources: Inputs, options: Options, failed: Failed = None) -> Iterator[Task]:
    """Their pages, fetched or read on demand, and not parsed."""
    return results(sources, lambda task: task, in_this_process(options), None, failed)


def in_this_process(options: Options) -> Options:
    expect(Options, options=options)
    return replace(options, jobs=1, scheduler=None, page_timeout=None, follow=None)
