"""Put the style sheets of an MHTML file back into its pages, since they say what a page hides.

Chromium saves even a page's own `<style>` as a part, and leaves `<link rel="stylesheet" href="cid:…">` in its place.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from html import escape, unescape
from urllib.parse import unquote, urldefrag, urljoin

_LINK = re.compile(rb"<!--.*?(?:-->|\Z)|<script\b.*?(?:</script|\Z)|<(link|base)\s([^<>]*)>", re.I | re.S)
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?""")
_IMPORT = re.compile(r"""@import\s*+(?:url\(\s*+)?["']?([^"'()\s;]++)["']?\s*+\)?([^;{}@]*+);""", re.I)
_UNSAFE = re.compile(r"[^\x00-\x7f]|(?<=<)/")  # in a page of any encoding, and inside `<style>`
_DEEPEST_IMPORT = 8


def address(written: str, base: str = "") -> str:
    """What a link and the part that it means have in common."""
    with suppress(ValueError):
        written = urldefrag(urljoin(base, written.strip())).url
    return unquote(written)


def with_styles(page: bytes, location: str, sheets: Mapping[str, str]) -> bytes:
    """`sheets` are by their `address`. Each is put in once, so the page grows by no more than the file holds."""
    unused, base = dict(sheets), location

    def inlined(tag: re.Match[bytes]) -> bytes:
        nonlocal base
        written = _ATTRIBUTE.findall((tag[2] or b"").decode(errors="replace"))
        attributes = {name.lower(): unescape("".join(value)) for name, *value in written}
        target = address(attributes.get("href", ""), base)
        if (tag[1] or b"").lower() == b"base":
            base = target
        relations = attributes.get("rel", "").lower().split()
        applies = "stylesheet" in relations and "alternate" not in relations and "disabled" not in attributes
        if not applies or target not in unused:
            return tag[0]
        css = _UNSAFE.sub(lambda found: f"\\{ord(found[0]):x} ", _with_imports(target, unused))
        return f'<style media="{escape(attributes.get("media") or "all")}">{css}</style>'.encode("ascii", "ignore")

    return _LINK.sub(inlined, page) if sheets else page


def _with_imports(target: str, unused: dict[str, str], depth: int = 0) -> str:
    def imported(rule: re.Match[str]) -> str:
        inner = address(rule[1], target)
        if inner not in unused or depth >= _DEEPEST_IMPORT:
            return ""
        media = re.sub(r"\b(?:layer|supports)\b(?:\([^()]*\))?", "", rule[2]).strip()
        return f"@media {media or 'all'} {{{_with_imports(inner, unused, depth + 1)}}}"

    return _IMPORT.sub(imported, unused.pop(target))
