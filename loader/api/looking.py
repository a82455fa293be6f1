"""Looking at pages and at a database, as the workbench does."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TextIO

from loader import export, store
from loader.api.common import DEFAULT_DB, DEFAULTS, Location, raising
from loader.api.loading import read_pages
from loader.errors import UsageError
from loader.model import Model
from loader.options import Html, Options
from loader.run.crawl import Done, crawl
from loader.run.inputs import Inputs, plan
from loader.run.visits import Memory
from loader.sources import Failure, Source, identity, shown
from loader.store.browsing import Browser
from loader.values import FORMATS, PatternTimeout, compile_pattern

if TYPE_CHECKING:
    from loader.viewing import PageView


class Listed(NamedTuple):
    """A file or a URL, unread. `name` is what it is stored under; `shown` has no password."""

    name: str
    shown: str
    source: Source


class Fetched(NamedTuple):
    """A page, with the name that it is stored under and the options that it is read with."""

    name: str
    html: Html
    options: Options


def list_sources(sources: Inputs) -> list[Listed | Failure]:
    """The files and URLs that folders and globs stand for. Pages in memory are left out."""
    return [
        Listed(identity(one), shown(one), one) if isinstance(one, Source) else one
        for one in plan(sources, DEFAULTS, None)
        if not isinstance(one, Html)
    ]


def fetch(sources: Inputs, options: Options = DEFAULTS) -> Iterator[Fetched | Failure]:
    """Each page as it is now, undecoded. An archive gives several."""
    alone = replace(options, jobs=1, follow=None)
    for _, item in crawl(plan(sources, alone, None), lambda task: task, alone, None, Memory()):
        if isinstance(item, Done):
            yield Fetched(item.visit.name, item.result.html, item.result.options)
        elif isinstance(item, Failure):
            yield item


def view(page: Html, model: Model | None = None, options: Options = DEFAULTS) -> "PageView":
    """What was understood of one page, with a copy of it that is safe to show. Raises SourceError."""
    from loader.reading import check_options
    from loader.viewing import PageView

    check_options(options, model)
    return PageView(page, model, options if model else replace(options, values={}))


def formats() -> list[str]:
    """The names that `ol:format` takes."""
    return sorted(FORMATS)


def matching(texts: Iterable[str], *, pattern: str | None = None, format: str | None = None) -> list[str]:
    """The texts that an `ol:pattern`, or else an `ol:format`, matches whole."""
    if pattern is None:
        if format is None or format not in FORMATS:
            raise UsageError(f"there is no format {format!r}; there are {', '.join(formats())}")
        return list(filter(FORMATS[format].matches, texts))
    try:
        return list(filter(compile_pattern(pattern).matches, texts))
    except ValueError as error:
        raise UsageError(f"this is no regular expression: {error}") from None
    except PatternTimeout as error:
        raise UsageError(error.message) from None


def browse(db: Location = DEFAULT_DB, *, db_schema: str | None = None) -> Browser:
    """For reading a database's tables, and where their values came from."""
    return Browser(os.fspath(db), db_schema)


def write_objects(
    sources: Inputs, model: Model, format: export.Format, out: TextIO, options: Options = DEFAULTS
) -> None:
    """Write what `ontoload extract` prints. A source that fails raises."""
    pages = raising(read_pages(sources, model, options))
    export.write(((page.source, found) for page in pages for found in page.objects), model, format, out)


def write_query(
    sql: str,
    format: export.RowFormat,
    out: TextIO,
    db: Location = DEFAULT_DB,
    *,
    db_schema: str | None = None,
    seconds: float | None = None,
) -> None:
    """Write what `ontoload query` prints. After `seconds` it raises DatabaseError."""
    with store.query(os.fspath(db), sql, db_schema=db_schema, seconds=seconds) as result:
        export.write_rows(result.columns, result.rows, format, out)
