"""URLs as names. These work on any text, so that even a broken URL is shown without its secrets."""

import hashlib
import re
from collections.abc import Callable
from urllib.parse import unquote_plus

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+)://", re.IGNORECASE)
_USER = re.compile(r"(?<=://)[^/?#]*@")
# A password with a bare "/", "?" or "#" ends the host early, and leaves a port that is no number.
_BROKEN_USER = re.compile(r"(?<=://)[^/?#:\[]*:(?!\d*(?:[/?#]|$)).*@", re.DOTALL)
_PARTS = re.compile(r"([^:]*)://([^/?#]*)([^#]*)")
_PARAMETER = re.compile(r"(?<=[?&;#])([^=?&;#]+)=([^&;#]+)")
_PASSWORD = re.compile(r"(pass(word|wd|phrase)|pwd|(^|[^a-z])pass)$")
_TOKEN = re.compile(
    r"(token|secret|signature|credentials?|authorization|(api|access|auth|app|private|subscription).?key"
    r"|sess(ion)?.?id|jwt|(^|[^a-z])(auth|sig))$"
)
# These name ordinary things as often as secrets, so only a long value counts.
_MAYBE_TOKEN = re.compile(r"(key|code|sid|session|ticket|app.?id)$")
_OPAQUE = re.compile(r"[\w.~%+/=-]{16,}")
_DIGEST = re.compile(r"\*\*\*[0-9a-f]{12}")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def scheme(location: str) -> str | None:
    """The scheme of a URL in lower case; None for a path."""
    found = _SCHEME.match(location)
    return found[1].lower() if found else None


def is_web(location: str) -> bool:
    return scheme(location) in _DEFAULT_PORTS


def shown_url(url: str) -> str:
    """The URL as typed, less its user name, password and tokens."""
    return _hide(without_user(url), lambda _: "***")


def url_name(url: str) -> str:
    """The identity of a URL. A token becomes its digest, since it may be all that tells two pages apart."""
    parts = _PARTS.match(without_user(url))
    if not parts:
        return url
    kind, host, rest = parts[1].lower(), parts[2].lower(), parts[3]
    host = host.removesuffix(_DEFAULT_PORTS.get(kind, ""))
    return _hide(f"{kind}://{host}/{rest.removeprefix('/')}", _digest)


def login_of(url: str) -> list[str]:
    """The user name and passwords of a URL, which its name leaves out."""
    bare = without_user(url)
    start = url.find("://") + 3
    user = url[start : start + len(url) - len(bare)]
    passwords = [value for name, value in _PARAMETER.findall(bare) if _PASSWORD.search(unquote_plus(name).lower())]
    return [user, *passwords] if user else passwords


def without_user(url: str) -> str:
    start = url.find("://") + 3
    user = _USER.match(url, start) or _BROKEN_USER.match(url, start)
    return url[:start] + url[user.end() :] if user else url


def _digest(token: str) -> str:
    if _DIGEST.fullmatch(token):  # A stored name is its own identity.
        return token
    return "***" + hashlib.sha256(token.encode(errors="replace")).hexdigest()[:12]


def _hide(url: str, mask: Callable[[str], str]) -> str:
    def hidden(parameter: re.Match[str]) -> str:
        name, value = unquote_plus(parameter[1]).lower(), parameter[2]
        if _PASSWORD.search(name):  # The digest of a password could be guessed.
            value = "***"
        elif _TOKEN.search(name) or (_MAYBE_TOKEN.search(name) and _OPAQUE.fullmatch(value)):
            value = mask(value)
        return f"{parameter[1]}={value}"

    return _PARAMETER.sub(hidden, url)
