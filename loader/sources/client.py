"""Get a URL through its redirects and its passing faults, at a polite pace."""

import base64
import hashlib
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from typing import TypeVar

import httpx

from loader.errors import SourceError
from loader.sources.connections import Answer, Connections, PassingFault
from loader.sources.content_encoding import ACCEPTED, DamagedBody
from loader.sources.headers import follows_redirects, for_url, is_credential
from loader.sources.options import FetchOptions
from loader.sources.pacing import Pacer, retry_after
from loader.sources.system import System
from loader.sources.urls import exact_name, is_web, login_of, shown_url
from loader.version import __version__

T = TypeVar("T")

_MOST_REDIRECTS = 10
_LONGEST_BACKOFF = 30
_REDIRECTS = (301, 302, 303, 307, 308)
_PASSING = (408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524)
_DEFAULT_HEADERS = {
    "User-Agent": f"ontoload/{__version__}",
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.5",
    "Accept-Encoding": ACCEPTED,
}
_CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


class RedirectLoop(SourceError):
    """Redirects that do not end."""


@dataclass(frozen=True)
class Request:
    url: httpx.URL
    start: httpx.URL  # The URL that the user named: credentials go to its host alone.
    public_only: bool = False
    validators: Mapping[str, str] = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)  # The source's own.

    @property
    def visitor(self) -> Hashable:
        """Sources with different logins must not share a session."""
        return self.start.userinfo, frozenset(self.headers.items())


def parse_url(text: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        url = base.join(text) if base else httpx.URL(text)
        if is_web(str(url)) and url.host and 0 <= (url.port or 0) < 1 << 16:
            return url.copy_with(fragment=None)
    except (httpx.InvalidURL, ValueError):  # Their text may quote a password.
        pass
    if base:
        raise SourceError(f"it redirects to {shown_url(text)!r}, which is not an http or https URL")
    raise SourceError("this is not a valid URL; check its host and port, and percent-encode a password's punctuation")


def status_text(status: int) -> str:
    """In the standard's words: the server's own could be anything."""
    return f"HTTP {status} {HTTPStatus(status).phrase}" if status in list(HTTPStatus) else f"HTTP {status}"


class Client:
    def __init__(self, options: FetchOptions, system: System):
        self._options = options
        self._connections = Connections(options.timeout, system)
        self.pacer = Pacer(options.delay, system)

    def close(self) -> None:
        self._connections.close()

    def get(
        self, request: Request, take: Callable[[Request, Answer], T], allow: Callable[[Request], None] | None = None
    ) -> T:
        """What `take` makes of the final answer. `allow` sees each URL first, and raises to refuse it."""
        for redirects in range(_MOST_REDIRECTS + 1):
            try:
                if allow:
                    allow(request)
                outcome = self._retried(request, take)
            except SourceError as fault:
                if redirects:
                    raise SourceError(f"it redirects to {shown_url(str(request.url))}: {fault.message}") from None
                raise
            if not isinstance(outcome, Request):
                return outcome
            request = outcome
        raise RedirectLoop(f"it redirects more than {_MOST_REDIRECTS} times; the site may want a login (see --header)")

    def _retried(self, request: Request, take: Callable[[Request, Answer], T]) -> T | Request:
        host, tries = request.url.host, 0
        while True:
            self.pacer.wait(host)
            tries += 1
            asked = 0.0
            try:
                url = request.url.copy_with(userinfo=b"")
                with self._connections.get(url, self._headers(request), request.public_only, request.visitor) as answer:
                    request = replace(request, public_only=request.public_only or answer.network == "public")
                    if answer.status in _REDIRECTS and "location" in answer.headers:
                        return replace(request, url=parse_url(answer.headers["location"], url))
                    if answer.status not in _PASSING:
                        return take(request, answer)
                    asked = retry_after(answer.headers.get("retry-after", ""), answer.headers.get("date", ""))
                    raise PassingFault(f"the server answered {status_text(answer.status)}")
            except (PassingFault, DamagedBody) as fault:
                if tries > self._options.retries:
                    self.pacer.hold(host, asked)
                    raise SourceError(fault.message + (f" (tried {tries} times)" if tries > 1 else "")) from None
                self.pacer.hold(host, max(asked, min(2 ** (tries - 1), _LONGEST_BACKOFF)))

    def conditions(self, request: Request) -> dict[str, str]:
        """Validators hold for the request that gave them: not where a redirect leads today, or under other headers."""
        asked = self._fingerprint(request)
        if asked is None or request.validators.get("request") != asked:
            return {}
        return {header: request.validators[name] for name, header in _CONDITIONS.items() if name in request.validators}

    def validators(self, request: Request, answer: Answer) -> dict[str, str]:
        found = {name: answer.headers[name] for name in _CONDITIONS if name in answer.headers}
        asked = self._fingerprint(request)
        return {**found, "request": asked} if found and asked else {}

    def _fingerprint(self, request: Request) -> str | None:
        """None for a request with a credential, of which even a digest could be guessed."""
        url, headers = str(request.url), self._users_headers(request)
        if login_of(url) or any(map(is_credential, headers)):
            return None
        return hashlib.sha256(ascii((exact_name(url), sorted(headers.items()))).encode()).hexdigest()[:16]

    def _headers(self, request: Request) -> httpx.Headers:
        headers = httpx.Headers(_DEFAULT_HEADERS, encoding="utf-8")
        headers.update(self._users_headers(request))
        for name, value in self.conditions(request).items():
            headers[name] = value.encode(errors="replace").decode()
        return headers

    def _users_headers(self, request: Request) -> httpx.Headers:
        """The source's own outrank those of its host, and those the run's."""
        start, url = request.start, request.url
        at_home = _may_have_credentials(start, url)
        given = [pair for pair in self._options.headers.items() if at_home or follows_redirects(pair[0])]
        if at_home and start.userinfo:
            login = base64.b64encode(f"{start.username}:{start.password}".encode()).decode()
            given.insert(0, ("Authorization", f"Basic {login}"))
        # Only the user may choose to send a host's credentials in the clear.
        if at_home or url.scheme == "https":
            given += for_url(self._options.host_headers, str(url))
        given += [pair for pair in request.headers.items() if at_home or follows_redirects(pair[0])]
        headers = httpx.Headers(encoding="utf-8")
        for name, value in given:
            headers[name] = value.strip().encode(errors="replace").decode()
        return headers


def _may_have_credentials(start: httpx.URL, url: httpx.URL) -> bool:
    """The same host and port, and never down from https to http."""
    return (url.host, url.port) == (start.host, start.port) and url.scheme in (start.scheme, "https")
