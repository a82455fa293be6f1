"""URLs as names. These work on any text, so that even a broken URL is shown without its secrets."""

import hashlib
import re
from collections.abc import Callable
from functools import cache, partial
from urllib.parse import quote, unquote

from loader.sources.parameters import MASKED, Role, is_signature, role_of

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+)://", re.IGNORECASE)
_USER = re.compile(r"(?<=://)[^/?#]*@")
# A password with a bare "/", "?" or "#" ends the host early, and leaves a port that is no number.
_BROKEN_USER = re.compile(r"(?<=://)[^/?#:\[]*:(?!\d*(?:[/?#]|$)).*@", re.DOTALL)
# In a text that is no URL, as when the scheme is left out or mistyped. A drive's letter is no user.
_STRAY_LOGIN = re.compile(r"(?<![^\s/\\:='\"<(])(?:[^\s/\\:=@'\"<(]{2,}:(?![/\\])\S+|(?<=:/)[^\s/@]+)@(?=[\w\[])")
_PARTS = re.compile(r"([^:]*)://([^/?#]*)([^#]*)")
# A masked value ends where the name of an archive's member starts.
_IN_PATH = re.compile(r"(;)([^=/;#]+)=(\*\*\*\w*(?=[!&])|[^/;#]+)")
_IN_QUERY = re.compile(r"([?&;#])([^=?&;#]+)=(\*\*\*\w*(?=!)|[^&;#]+)")
_ASP_NET_SESSION = re.compile(r"/\((?:[A-Z]\([\w-]+\))+\)(?=/)")
_NUMBERED_SESSION = re.compile(r"(sess(?:ion)?.?id=)(\*\*\*[0-9a-f]{12})", re.IGNORECASE)
_LEFT_OUT = "\0"  # marks the first parameter of a query, whose "?" may still be needed
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}

# Gives what stands for a parameter's value; None leaves the parameter out.
_Mask = Callable[[Role, str], str | None]


def scheme(location: str) -> str | None:
    """The scheme of a URL in lower case; None for a path."""
    found = _SCHEME.match(location)
    return found[1].lower() if found else None


def is_web(location: str) -> bool:
    return scheme(location) in _DEFAULT_PORTS


def shown_url(url: str) -> str:
    """The URL as typed, less its user name, password and tokens."""
    return _rewritten(_ASP_NET_SESSION.sub("/(***)", without_user(url)), _hidden)


def without_secrets(text: str) -> str:
    """For a text that may be a mistyped URL."""
    return _rewritten(_STRAY_LOGIN.sub("***@", text), _hidden)


def link_base(url: str) -> str:
    """The URL as the base of its page's links. A link to `#top` repeats the query, and may be stored as a value."""
    path, mark, query = url.partition("?")
    return path + _rewritten(mark + query, _hidden)


def url_name(url: str) -> str:
    """The identity of a URL, which is the same under another session, token or signature."""
    return _rewritten(_normal(url), _lasting)


def exact_name(url: str) -> str:
    """With a digest of each token, for URLs that nothing else tells apart."""
    return _rewritten(_normal(url), _exact)


def renamed(stored: str) -> str:
    """`url_name`, for a name in which every token has left its digest."""
    restored = _NUMBERED_SESSION.sub(lambda found: found[1] + _numbers().get(found[2], found[2]), stored)
    return _rewritten(_ASP_NET_SESSION.sub("", restored), partial(_lasting, keep_digest=False))


@cache
def _numbers() -> dict[str, str]:
    """By their digests. `sessionId=118` picks content, but was masked as a visitor's session."""
    return {_digest(str(number)): str(number) for number in range(10_000)}


def login_of(url: str) -> list[str]:
    """The user name and passwords of a URL, which its name leaves out."""
    bare = without_user(url)
    start = url.find("://") + 3
    user = url[start : start + len(url) - len(bare)]
    passwords = [value for _, name, value in _IN_QUERY.findall(bare) if role_of(name, value) is Role.PASSWORD]
    return [user, *passwords] if user else passwords


def without_user(url: str) -> str:
    start = url.find("://") + 3
    user = _USER.match(url, start) or _BROKEN_USER.match(url, start)
    return url[:start] + url[user.end() :] if user else url


def _normal(url: str) -> str:
    parts = _PARTS.match(without_user(url))
    if not parts:
        return url
    kind, host, rest = parts[1].lower(), parts[2].lower(), _ASP_NET_SESSION.sub("", parts[3])
    host = host.removesuffix(_DEFAULT_PORTS.get(kind, ""))
    return f"{kind}://{host}/{rest.removeprefix('/')}"


def _hidden(role: Role, value: str) -> str:
    return value if role in (Role.CONTENT, Role.SIGNING) else "***"


def _exact(role: Role, value: str) -> str | None:
    if role is Role.SESSION:
        return None
    if role is Role.PASSWORD:  # The digest of a password could be guessed.
        return "***"
    if role in (Role.CONTENT, Role.SIGNING) or MASKED.fullmatch(value):
        return value
    return _digest(value)


def _digest(value: str) -> str:
    return "***" + hashlib.sha256(value.encode(errors="replace")).hexdigest()[:12]


def _lasting(role: Role, value: str, *, keep_digest: bool = True) -> str | None:
    if role is Role.SIGNING:
        return None
    # A stored name is its own identity, so a digest that it has stays.
    if role is Role.TOKEN and not (keep_digest and MASKED.fullmatch(value)):
        return "***"
    return _exact(role, value)


def _rewritten(url: str, mask: _Mask) -> str:
    if "=" not in url:
        return url
    path, mark, query = url.partition("?")
    signed = any(is_signature(name) for _, name, _ in _IN_QUERY.findall(mark + query))

    def rewritten(parameter: re.Match[str]) -> str:
        separator, name, given = parameter.groups()
        value = mask(role_of(name, given, signed=signed), given)
        if value is None:
            return _LEFT_OUT if separator == "?" else ""
        return f"{separator}{name}={_nested(value, mask) if value == given else value}"

    path, hash_mark, fragment = path.partition("#")
    rest = _IN_QUERY.sub(rewritten, hash_mark + fragment + mark + query)
    return _IN_PATH.sub(rewritten, path) + re.sub(f"{_LEFT_OUT}[&;]", "?", rest).replace(_LEFT_OUT, "")


def _nested(value: str, mask: _Mask) -> str:
    """A value may be a URL with secrets of its own, such as the one that a sign-in page will return to."""
    inner = unquote(value)
    if "?" not in inner and "://" not in inner:
        return value
    # One level at a time, and no further than a real address goes.
    cleaned = _rewritten(without_user(inner), mask) if inner.count("?") < 5 else "***"
    return value if cleaned == inner else quote(cleaned, safe="*")
