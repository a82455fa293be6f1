"""What a URL's parameter is for, by its name and its value: picking content, or letting the visitor in."""

import re
from enum import Enum, auto
from urllib.parse import unquote_plus

from loader.text import fold


class Role(Enum):
    CONTENT = auto()
    SECRET_CONTENT = auto()  # picks content and may grant access to it, as a document's key or a cursor does
    PASSWORD = auto()
    TOKEN = auto()
    SIGNING = auto()  # no secret, but renewed with the signature beside it
    SESSION = auto()


# `token[]`, `password2`, `pass_1` and `user[pwd]` go by the name before these.
_TRIMMINGS = re.compile(r"[\d\[\]_.-]+$")
_PASSWORD = re.compile(
    r"pass.?(word|wd|phrase|code|wort)|pwd|pswd|kennwort|contrasena|mot.?de.?passe"
    r"|(^|[^a-z])(new|old|user)?(pass|pw|senha)$"
)
_SESSION = re.compile(r"(jsession|phpsess|jservsession|bv_session)id$|^aspsessionid|^(cfid|cftoken|oscsid|zenid)$")
_SESSION_ID = re.compile(r"sess(ion)?.?id$")  # of a visitor, unless it is short: parliaments have sessions too
_MAYBE_SESSION = re.compile(r"(^|[^a-z])(sid|sess|session|sess(ion)?.?key)$")
_CURSOR = re.compile(r"(page|next|prev|previous|continuation|cursor|paging|pagination|resumption|sync|share).?token$")
_SIGNATURE = re.compile(r"(signature|hmac|(^|[^a-z])sig)$")
_TOKEN = re.compile(
    r"(token|secret|credentials?|authorization|bearer|jwt|csrf|xsrf|(^|[^a-z])(auth|otp|_?wpnonce)"
    r"|(api|access|auth|app|client|consumer|licen[cs]e|private|secret|subscription).?key(.?id)?)$"
)
# These name ordinary things as often as secrets, so only a long value counts.
_MAYBE_SECRET = re.compile(r"(key|code|sid|session|ticket|app.?id)$")
# Of S3, Google Cloud Storage, CloudFront, Azure, and home-made schemes.
_SIGNING = re.compile(
    r"x-(amz|goog|oss)-.*|oauth_.*|googleaccessid|expires?|expiry|exp|policy|key-pair-id|nonce|ts|timestamp"
    r"|s[etvpr]|spr|sk(oid|tid|[tesv])"
)
_OPAQUE = re.compile(r"[\w.~%+/=-]{16,}")
_RANDOM = re.compile(r"(?=[a-z]*\d)[a-z\d]{12}|[a-z\d]{24}", re.IGNORECASE)
_MD5 = re.compile(r"[0-9a-f]{32}")
_SHORT = re.compile(r"\d{1,6}|\d{2,4}[-_]?\w{1,4}")
MASKED = re.compile(r"\*\*\*([0-9a-f]{12})?")


def role_of(name: str, value: str, *, signed: bool = False) -> Role:
    """`signed` says that the URL has a signature. A value that is masked already was a secret."""
    name = _plain(name)
    masked = MASKED.fullmatch(value) is not None
    if _PASSWORD.search(name):
        return Role.PASSWORD
    if _is_session(name, value):
        return Role.SESSION
    if _CURSOR.search(name):
        return Role.SECRET_CONTENT
    if _TOKEN.search(name) or _SIGNATURE.search(name):
        return Role.TOKEN
    if signed and _SIGNING.fullmatch(name):
        return Role.SIGNING
    if _MAYBE_SECRET.search(name) and (masked or _OPAQUE.fullmatch(value)):
        return Role.SECRET_CONTENT
    return Role.CONTENT


def is_signature(name: str) -> bool:
    return _SIGNATURE.search(_plain(name)) is not None


def _is_session(name: str, value: str) -> bool:
    if _SESSION_ID.search(name) and not _SHORT.fullmatch(value):
        return True
    if _MAYBE_SESSION.search(name) and _RANDOM.search(value):  # which a masked one's digest is too
        return True
    return bool(_SESSION.search(name) or (name == "s" and _MD5.fullmatch(value)))


def _plain(name: str) -> str:
    return _TRIMMINGS.sub("", fold(unquote_plus(name)))
