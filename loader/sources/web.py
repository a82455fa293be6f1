"""Fetch a URL as documents."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from loader.errors import SourceError
from loader.sources.addresses import site
from loader.sources.client import Client, Request, parse_url, status_text
from loader.sources.connections import Answer
from loader.sources.content_encoding import decoded
from loader.sources.formats import charset, is_json, is_page, media_type, sniff
from loader.sources.headers import ambiguity
from loader.sources.items import Document, Failure, Source, Unchanged
from loader.sources.locate import identity
from loader.sources.options import FetchOptions
from loader.sources.robots import Robots
from loader.sources.streams import capped, peek, spooled
from loader.sources.system import System
from loader.sources.unpack import unpack
from loader.sources.urls import shown_url, url_name

_LOGIN = "; if it needs a login, send one with --header"
_ADVICE = {401: _LOGIN, 403: _LOGIN, 404: "; check the address", 407: "; put the proxy's login in its URL"}

Outcome = Document | Failure | Unchanged


class _Elsewhere(Exception):
    """A link redirects away from the site."""


class Web:
    def __init__(self, options: FetchOptions, system: System):
        self._max_bytes = options.max_bytes
        self._headers, self._first = options.headers, ""
        self._client = Client(options, system)
        self._robots = Robots(self._client, system) if options.robots else None

    def close(self) -> None:
        self._client.close()

    def read(self, source: Source, validators: Mapping[str, str]) -> Iterator[Outcome]:
        """The page at a URL that the user named, or the pages of the archive there."""
        blank = Document(identity(source), shown_url(source.location), b"", source=source)
        url = parse_url(source.location)
        # An iterator's sources cannot be checked before the run.
        self._first = self._first or source.location
        if fault := ambiguity(self._headers, (self._first, source.location)):
            raise SourceError(fault)
        with ExitStack() as downloads:
            take = partial(self._take, blank, downloads)
            yield from self._client.get(
                Request(url, url, validators=validators, headers=source.headers), take, self._allow
            )

    def is_on_site(self, link: str, origin: Document, source: Source) -> bool:
        """The site is the one that the source named, or redirected to."""
        return site(link) in {site(source.location), site(origin.url or "")} - {None}

    def follow(self, link: str, origin: Document, source: Source, validators: Mapping[str, str]) -> Outcome | None:
        """The page behind a link, unless it redirects off the site."""

        def allow(request: Request) -> None:
            if not self.is_on_site(str(request.url), origin, source):
                raise _Elsewhere
            self._allow(request)

        public_only = origin.network == "public"
        request = Request(parse_url(link), parse_url(source.location), public_only, validators, source.headers)
        try:
            return next(self._client.get(request, partial(self._take, _blank(link, source), None), allow))
        except _Elsewhere:
            return None

    def _allow(self, request: Request) -> None:
        if self._robots:
            self._robots.allow(request)

    def _take(
        self, blank: Document, downloads: ExitStack | None, request: Request, answer: Answer
    ) -> Iterator[Outcome]:
        """Download the whole body now, while a fault can still be retried. An archive needs `downloads` to hold it."""
        validators = self._client.validators(request, answer)
        if answer.status == 304 and self._client.conditions(request):
            return iter([Unchanged(blank.name, blank.shown, {**request.validators, **validators})])
        if answer.status not in (200, 203):
            raise SourceError(f"the server answered {status_text(answer.status)}{_ADVICE.get(answer.status, '')}")
        kind = answer.headers.get("content-type", "")
        head, body = peek(decoded(answer.body, answer.headers.get("content-encoding", "")))
        page = replace(blank, url=str(answer.url), charset=charset(kind), validators=validators, network=answer.network)
        if sniff(head):
            if downloads is None:
                raise SourceError("the link leads to an archive, not a page; name it as a source if it is wanted")
            return unpack(downloads.enter_context(spooled(body, self._max_bytes)), page, self._max_bytes)
        if head and not is_page(kind, head) and not is_json(kind, head):
            raise SourceError(f"the server sent {media_type(kind)[:80] or 'content of no stated type'!r}, not a page")
        content = b"".join(capped(body, self._max_bytes))
        if not content or content.isspace():
            raise SourceError("the server sent an empty page")
        return iter([replace(page, content=content)])


def _blank(url: str, source: Source) -> Document:
    return Document(url_name(url), shown_url(url), b"", source=source)
