"""What each site's robots.txt allows (RFC 9309)."""

import math
from dataclasses import replace

from protego import Protego

from loader.errors import SourceError
from loader.sources.client import Client, RedirectLoop, Request, status_text
from loader.sources.connections import Answer, PrivateAddress
from loader.sources.content_encoding import decoded
from loader.sources.streams import as_file
from loader.sources.system import System

_AGENT = "ontoload"
_MOST_BYTES = 512 * 1024
_RULES_LAST = 24 * 3600
# Long enough that a dead host does not cost every URL its retries.
_FAULT_LASTS = 60


class Robots:
    def __init__(self, client: Client, system: System):
        self._client = client
        self._clock = system.clock
        self._known: dict[str, tuple[float, Protego | str]] = {}

    def allow(self, request: Request) -> None:
        """Raise unless the URL may be fetched."""
        url = request.url.copy_with(userinfo=b"")
        address = url.copy_with(raw_path=b"/robots.txt")
        key = str(address)
        if key not in self._known or self._known[key][0] < self._clock():
            found = self._fetch(replace(request, url=address, validators={}))
            self._known[key] = (self._clock() + (_FAULT_LASTS if isinstance(found, str) else _RULES_LAST), found)
        rules = self._known[key][1]
        if isinstance(rules, str):
            raise SourceError(rules)
        if not rules.can_fetch(str(url), _AGENT):
            raise SourceError("the site's robots.txt forbids this page; with the owner's leave, use --ignore-robots")
        delay = rules.crawl_delay(_AGENT) or 0
        self._client.pacer.set_crawl_delay(url.host, delay if math.isfinite(delay) else 0)

    def _fetch(self, request: Request) -> Protego | str:
        """The rules, or why nothing may be fetched without them."""
        try:
            return Protego.parse(self._client.get(request, _text))
        except RedirectLoop:
            return Protego.parse("")
        except PrivateAddress:  # No fault of the site, which the user may yet name.
            raise
        except SourceError as fault:
            return f"on asking for robots.txt first: {fault.message}"


def _text(_: Request, answer: Answer) -> str:
    if answer.status >= 500:
        raise SourceError(f"the server answered {status_text(answer.status)}")
    if answer.status >= 300:
        return ""
    body = as_file(decoded(answer.body, answer.headers.get("content-encoding", "")))
    return body.read(_MOST_BYTES).decode("utf-8-sig", errors="replace")
