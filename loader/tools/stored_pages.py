"""The sources of a database, as pages that can be read again. A database keeps their names, and not their content."""

import re
from collections.abc import Iterable, Iterator

from loader.api.common import Failed, report_failure
from loader.errors import SourceError
from loader.options import Options
from loader.sources import Source, archive_of
from loader.tools.resources import Page, tasks_of

_UNNAMED = re.compile(r"(?:stdin|html):\w+(?:!.*)?").fullmatch  # piped, or given in memory
_REMOTE_ARCHIVE = re.compile(r"https?://[^!]+\.(?:zip|tar|t?gz|tbz2?|bz2|t?xz|zst|warc|mht(?:ml)?)(?=!)", re.I).match


def stored_pages(names: Iterable[str], options: Options, failed: Failed = None) -> Iterator[Page]:
    """Each as it is now: files are read and URLs fetched. `failed` hears of those that are gone; else they raise."""
    reported: set[str | None] = set()

    def fail(error: SourceError) -> None:
        reported.add(error.file)
        report_failure(error, failed)

    holders: dict[str, str] = {}  # for each page, what must be opened: itself or its archive
    for name in names:
        if _UNNAMED(name):
            fail(SourceError("it was piped or given in memory, so it cannot be read again; name a copy of it", name))
        else:
            remote = _REMOTE_ARCHIVE(name)
            holders[name] = remote[0] if remote else archive_of(name) or name
    sources = [Source(one) for one in dict.fromkeys(holders.values())]
    for task in tasks_of(sources, options, fail):
        if holders.pop(task.name, None):
            yield Page(task.name, task.html, task.options)
    for name, holder in holders.items():
        if reported.isdisjoint((name, holder)):
            fail(SourceError("it is no longer there; `ontoload forget` withdraws what it said", name))
