"""Tell a file's format from its first bytes and its media type."""

import re
from typing import Literal

Format = Literal["gzip", "bzip2", "xz", "zip", "tar", "warc", "mhtml", "7z", "rar", "zstd"]

HEAD_BYTES = 2048

_SIGNATURES: dict[Format, bytes] = {
    "gzip": rb"\x1f\x8b\x08",
    "bzip2": rb"BZh[1-9](1AY&SY|\x17rE8P\x90)",
    "xz": rb"\xfd7zXZ\x00",
    "zip": rb"PK(\x03\x04|\x05\x06)",
    "tar": rb"(?s:.{257})ustar(\x00|  \x00)",
    "warc": rb"\s*WARC/\d\.\d+\r?\n",
    "mhtml": rb"(?i:(\xef\xbb\xbf)?\s*(([\w-]+:|[ \t])[^\n]*\n)*?content-type:\s*multipart/related)",
    "7z": rb"7z\xbc\xaf\x27\x1c",
    "rar": rb"Rar!\x1a\x07",
    "zstd": rb"\x28\xb5\x2f\xfd",
}
_SIGNATURE = re.compile(b"|".join(b"(?P<_%b>%b)" % (name.encode(), start) for name, start in _SIGNATURES.items()))
_PAGE_TYPES = ("text/html", "application/xhtml+xml")
_JSON_TYPES = ("application/json", "text/json", "application/x-ndjson", "application/ndjson", "application/jsonl")
# What file hosts call anything that they will not vouch for.
_VAGUE_TYPES = ("text/plain", "application/octet-stream", "binary/octet-stream", "text/xml", "application/xml", "")
_PAGE_START = re.compile(
    rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*(<(\?xml|!--)[^>]*>\s*)*<(!doctype\s+html|html|head|body|table|meta|title)[\s>]",
    re.IGNORECASE,
)
_JSON_START = re.compile(rb"""(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*(\{\s*["}]|\[\s*[\[\]{"])""")
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)


def sniff(head: bytes) -> Format | None:
    """The container or the compression that starts so; None for anything else, such as a page."""
    found = _SIGNATURE.match(head)
    return next(name for name in _SIGNATURES if found[f"_{name}"]) if found else None


def media_type(content_type: str) -> str:
    return re.split("[;,]", content_type)[0].strip().lower()


def charset(content_type: str) -> str | None:
    found = _CHARSET.search(content_type)
    return found[1] if found else None


def may_be_page(content_type: str) -> bool:
    return media_type(content_type) in _PAGE_TYPES + _VAGUE_TYPES


def is_json_type(content_type: str) -> bool:
    """A web app's manifest is JSON too, but says nothing that the site's pages are about."""
    name = media_type(content_type)
    return name in _JSON_TYPES or (name.endswith("+json") and name != "application/manifest+json")


def starts_as_json(head: bytes) -> bool:
    return bool(_JSON_START.match(head[:HEAD_BYTES].replace(b"\0", b"")))


def is_json(content_type: str, head: bytes) -> bool:
    """Servers label a bare "OK" or an error page as JSON, so the body must agree."""
    return (is_json_type(content_type) or media_type(content_type) in _VAGUE_TYPES) and starts_as_json(head)


def is_page(content_type: str, head: bytes) -> bool:
    """A vague type is believed only when the content leaves no doubt."""
    if media_type(content_type) in _PAGE_TYPES:
        return True
    start = head[:HEAD_BYTES].replace(b"\0", b"")  # UTF-16 then reads as ASCII.
    return may_be_page(content_type) and bool(_PAGE_START.match(start))
