"""The user's headers, and which hosts may have them."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import urlsplit

from loader.errors import UsageError
from loader.sources.urls import is_web, without_user

_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_HOST = re.compile(r"(\w[\w.-]*|\[[0-9a-fA-F:.]+\])(:\d{1,5})?")
# In "Authorization Bearer: x" a colon is misplaced; a host has a dot or a port, or is in lower case.
_FOR_HOST = re.compile(r"\s*((?!authorization)[a-z\d-]+|\S*[.:]\S*[\w\]])\s+([^\s:]+\s*:.*)", re.DOTALL)
_HARMLESS = ("user-agent", "accept", "accept-language", "accept-encoding", "cache-control")
# No credentials, but nor are they for wherever a redirect leads.
_FOR_NAMED_HOSTS = re.compile(r"accept-charset|connection|dnt|from|origin|pragma|referer|sec-.*|x-requested-with")


def follows_redirects(name: str) -> bool:
    return name.lower() in _HARMLESS


def is_credential(name: str) -> bool:
    """Sites call their keys anything, so a header is one unless it is known not to be."""
    return not follows_redirects(name) and not _FOR_NAMED_HOSTS.fullmatch(name.lower())


def parse_header(text: str) -> tuple[str, str]:
    """The name and value of "Name: value"."""
    name, colon, value = (part.strip() for part in text.partition(":"))
    check_headers({name if colon else "": value})
    return name, value


def parse_headers(texts: Iterable[str]) -> tuple[dict[str, str], dict[str, dict[str, str]]]:
    """Those for no host in particular, and by host those of the form "HOST Name: value"."""
    by_host: dict[str, dict[str, str]] = {}
    for text in texts:
        scoped = _FOR_HOST.fullmatch(text)
        host, header = scoped.groups() if scoped and _HOST.fullmatch(scoped[1]) else ("", text)
        name, value = parse_header(header)
        by_host.setdefault(host, {})[name] = value
    return by_host.pop("", {}), by_host


def check_headers(headers: Mapping[str, str]) -> None:
    # No message quotes a value, which may be a credential.
    for name, value in headers.items():
        if not _NAME.fullmatch(name):
            raise UsageError(
                '--header takes a name, a colon and a value, as in --header "Accept-Language: es";'
                ' for one host, as in --header "example.org X-Key: 123"'
            )
        if _CONTROL.search(value):
            raise UsageError(f"the value of the header {name} has a line break or a control character; remove it")


def check_host(host: str) -> None:
    if not _HOST.fullmatch(host):
        raise UsageError("headers are given for a host, such as example.org or example.org:8443, with no https://")


def for_url(host_headers: Mapping[str, Mapping[str, str]], url: str) -> list[tuple[str, str]]:
    """Those of the URL's host on any port, and then those of its own port."""
    host, port = _address(url)
    port = port or (443 if url.lower().startswith("https:") else 80)
    headers: list[tuple[str, str]] = []
    for wanted in ((host, None), (host, port)):
        for given, own in host_headers.items():
            if _address(f"//{given}") == wanted:
                headers += own.items()
    return headers


def ambiguity(headers: Mapping[str, str], locations: Iterable[str]) -> str | None:
    """What is wrong, if a credential that names no host could be meant for any of several."""
    name = next(filter(is_credential, headers), None)
    if name is None:
        return None
    addresses = (_address(location) for location in locations if is_web(location))
    hosts = list(
        dict.fromkeys(host if port in (None, 80, 443) else f"{host}:{port}" for host, port in addresses if host)
    )
    if len(hosts) < 2:
        return None
    return (
        f"the header {name} may be a credential, and would go to both {hosts[0]} and {hosts[1]}. Name its host:"
        f' --header "{hosts[0]} {name}: ...", or [header."{hosts[0]}"] in ontoload.toml,'
        f" or a column `header:{name}` in the list"
    )


def _address(url: str) -> tuple[str, int | None]:
    try:
        parts = urlsplit(without_user(url))
        return (parts.hostname or "").encode("idna").decode().removesuffix("."), parts.port
    except ValueError:
        return "", None
