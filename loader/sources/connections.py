"""Send one request, with the address and the pace of its connection checked.

httpx's own transport offers no hook for either, so this drives its engine, httpcore.
"""

import ssl
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import httpcore
import httpx

from loader.errors import SourceError
from loader.sources.items import Network
from loader.sources.proxies import proxy_for
from loader.sources.system import System

# A server must send this much, or finish, within each time-out: a drip cannot hold a run for ever.
_PROGRESS = 1 << 16
_PRIVATE = "a public page leads here, to a private address, so it is not fetched; name it as a source if it is wanted"
_AS_SENT = "latin-1"  # Any bytes of a cookie survive it.
_LOCAL_DOMAINS = (".local", ".localhost", ".internal", ".home.arpa")


class PassingFault(SourceError):
    """A fault that another try may mend."""


class PrivateAddress(SourceError):
    """A public page led to a private address."""


@dataclass(frozen=True)
class Answer:
    url: httpx.URL
    status: int
    headers: httpx.Headers
    body: Iterable[bytes]  # Still in its Content-Encoding.
    network: Network


class Connections:
    def __init__(self, timeout: float, system: System):
        self._system = system
        self._watch = _Watch(timeout, system)
        self._jars: dict[Hashable, httpx.Cookies] = defaultdict(httpx.Cookies)
        # Connections for public addresses only are pooled apart, so that an unchecked one is never reused.
        self._pools: dict[tuple[bool, httpx.URL | None, bool], httpcore.ConnectionPool] = {}

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()

    @contextmanager
    def get(self, url: httpx.URL, headers: httpx.Headers, public_only: bool, visitor: Hashable) -> Iterator[Answer]:
        proxy = proxy_for(url)
        port = url.port or (443 if url.scheme == "https" else 80)
        behind = self._behind_proxy(url.raw_host.decode(), port) if proxy else None
        if public_only and behind == "private":
            raise PrivateAddress(_PRIVATE)
        request = httpx.Request("GET", url, headers=headers)
        request.headers.encoding = _AS_SENT
        _add_cookies(request, self._jars[visitor])
        target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        pool = self._pool(url.scheme == "https", proxy, public_only and not proxy)
        self._watch.restart()
        with self._explained(proxy), pool.stream("GET", target, headers=request.headers.raw) as raw:
            response = httpx.Response(raw.status, headers=raw.headers, request=request)
            response.headers.encoding = _AS_SENT
            self._jars[visitor].extract_cookies(response)
            network = behind or raw.extensions["network_stream"].get_extra_info("network")
            yield Answer(url, raw.status, httpx.Headers(raw.headers), raw.iter_stream(), network)

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        """Trusts the machine's authorities, SSL_CERT_FILE among them, and Mozilla's."""
        context = httpcore.default_ssl_context()
        context.load_default_certs()
        return context

    def _pool(self, secure: bool, proxy: httpx.URL | None, public_only: bool) -> httpcore.ConnectionPool:
        key = (secure, proxy, public_only)
        if key not in self._pools:
            route = None
            if proxy:
                login = (proxy.username.encode(), proxy.password.encode()) if proxy.userinfo else None
                tls = self._tls if proxy.scheme == "https" else None
                route = httpcore.Proxy(str(proxy.copy_with(userinfo=b"")), login, ssl_context=tls)
            backend = _Backend(self._system, self._watch, public_only)
            self._pools[key] = httpcore.ConnectionPool(self._tls if secure else None, route, network_backend=backend)
        return self._pools[key]

    def _behind_proxy(self, host: str, port: int) -> Network:
        """Only the proxy knows where it connects, so judge by what the name means here."""
        try:
            networks = {self._system.classify(address, port) for address in self._system.resolve(host)}
        except (OSError, UnicodeError):
            name = host.removesuffix(".")
            return "private" if "." not in name or name.endswith(_LOCAL_DOMAINS) else "public"
        return "private" if "private" in networks else "public"

    @contextmanager
    def _explained(self, proxy: httpx.URL | None) -> Iterator[None]:
        peer = "the proxy or the server" if proxy else "the server"
        try:
            yield
        except httpcore.TimeoutException:
            raise PassingFault(f"{peer} timed out after {self._watch.timeout:g} s; raise --timeout") from None
        except httpcore.ProxyError as fault:
            raise SourceError(f"the proxy refused the connection (HTTP {str(fault)[:3]})") from None
        except httpcore.ConnectError as fault:
            cause = fault.args[0] if fault.args else None
            if isinstance(cause, ssl.SSLCertVerificationError):
                advice = "to trust a private authority, set SSL_CERT_FILE"
                raise SourceError(f"the certificate is not trusted ({cause.verify_message}); {advice}") from None
            raise PassingFault(f"cannot connect to {peer}: {getattr(cause, 'strerror', None) or fault}") from None
        except httpcore.LocalProtocolError:  # Its text would quote the header.
            raise SourceError("the request cannot be sent; check --header") from None
        except (httpcore.NetworkError, httpcore.RemoteProtocolError):
            raise PassingFault(f"the answer from {peer} was cut short or is not HTTP") from None


def _add_cookies(request: httpx.Request, jar: httpx.Cookies) -> None:
    """The jar leaves a request alone if it has a Cookie header. A cookie that the server renews replaces the user's."""
    given = request.headers.pop("Cookie", "")
    jar.set_cookie_header(request)
    kept = request.headers.get("Cookie", "").split("; ")
    renewed = {cookie.partition("=")[0] for cookie in kept}
    own = [cookie for cookie in map(str.strip, given.split(";")) if cookie.partition("=")[0] not in renewed]
    if cookies := "; ".join(filter(None, (*own, *kept))):
        request.headers["Cookie"] = cookies


class _Watch:
    """The time left for the server to show progress."""

    def __init__(self, timeout: float, system: System):
        self.timeout = timeout
        self._clock = system.clock
        self.restart()

    def restart(self) -> None:
        self._deadline = self._clock() + self.timeout
        self._received = 0

    def left(self) -> float:
        if (left := self._deadline - self._clock()) <= 0:
            raise httpcore.ReadTimeout
        return left

    def count(self, size: int) -> None:
        self._received += size
        if self._received >= _PROGRESS:
            self.restart()


@dataclass
class _Stream(httpcore.NetworkStream):
    inner: httpcore.NetworkStream
    watch: _Watch
    network: Network

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        data = self.inner.read(max_bytes, self.watch.left())
        self.watch.count(len(data))
        return data

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self.inner.write(buffer, self.watch.left())

    def close(self) -> None:
        self.inner.close()

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        return _Stream(self.inner.start_tls(ssl_context, server_hostname, self.watch.timeout), self.watch, self.network)

    def get_extra_info(self, info: str) -> Any:
        return self.network if info == "network" else self.inner.get_extra_info(info)


@dataclass
class _Backend(httpcore.NetworkBackend):
    system: System
    watch: _Watch
    public_only: bool

    def connect_tcp(self, host: str, port: int, *_: object, **__: object) -> httpcore.NetworkStream:
        """Connects to the very address that was checked, so a name that changes its answer gains nothing."""
        try:
            addresses = self.system.resolve(host)
        except (OSError, UnicodeError):
            raise httpcore.ConnectError(f"the host {host} is not found") from None
        fault: Exception = PrivateAddress(_PRIVATE)
        for address in addresses:
            network = self.system.classify(address, port)
            if network == "public" or not self.public_only:
                try:
                    stream = httpcore.SyncBackend().connect_tcp(address, port, self.watch.timeout)
                except (httpcore.ConnectError, httpcore.ConnectTimeout) as refusal:
                    fault = refusal
                else:
                    self.watch.restart()
                    return _Stream(stream, self.watch, network)
        raise fault
