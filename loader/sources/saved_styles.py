"""Put the style sheets of an MHTML file back into its pages, since they say what a page hides.

Chromium saves even a page's own `<style>` as a part, and leaves `<link rel="stylesheet" href="cid:…">` in its place.
It leaves out that element's `media`, so a sheet for print can be told only by what it hides.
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
# Chromium writes each rule on a line, and indents those that stand under a condition.
_TOP_RULE = re.compile(r"^([^\s@{}][^{}\n]*+)\{([^{}\n]*+)\}", re.M)
_HIDES = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_SHOWS = re.compile(r"display\s*:\s*(?!none)\w", re.I)
_UNPRINTED = re.compile(r"(?:no[nt]?|hid(?:e|den))[_-]?(?:(?:on|for|in|from)[_-]?)?print|print[_-]?(?:hid|none)", re.I)
_SCREEN_ONLY = re.compile(r"screen[_-]?only|^body\s*>?\s*\*$", re.I)
_PRINTED = re.compile(r"print[_-]?only|only[_-]?print|(?:visible|show)[_-]?(?:for[_-]?)?print", re.I)
_FRAME = re.compile(r"[#.]?(?:site-|page-|main-)?(header|footer|nav|navbar|navigation|sidebar)", re.I)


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
        is_for_print = target.startswith("cid:") and _is_for_print(unused[target])
        media = attributes.get("media") or ("print" if is_for_print else "all")
        css = _UNSAFE.sub(lambda found: f"\\{ord(found[0]):x} ", _with_imports(target, unused))
        return f'<style media="{escape(media)}">{css}</style>'.encode("ascii", "ignore")

    return _LINK.sub(inlined, page) if sheets else page


def _is_for_print(css: str) -> bool:
    """Whether it does, under no condition, what a sheet for the screen never would.

    That is to hide what is marked as not for print, or most of the site's frame, or to show what is only for print.
    """
    hidden: list[str] = []
    shown: list[str] = []
    for selectors, declarations in _TOP_RULE.findall(css):
        if _HIDES.search(declarations):
            hidden += map(str.strip, selectors.split(","))
        elif _SHOWS.search(declarations):
            shown += map(str.strip, selectors.split(","))
    if any(_UNPRINTED.search(one) or _SCREEN_ONLY.search(one) for one in hidden):
        return True
    frame = {found[1].lower() for found in map(_FRAME.fullmatch, hidden) if found}
    hides_frame = len(frame) > 1 and not frame.isdisjoint(("header", "footer")) and "@media" not in css
    return hides_frame or (any(map(_PRINTED.search, shown)) and not any(map(_PRINTED.search, hidden)))


def _with_imports(target: str, unused: dict[str, str], depth: int = 0) -> str:
    def imported(rule: re.Match[str]) -> str:
        inner = address(rule[1], target)
        if inner not in unused or depth >= _DEEPEST_IMPORT:
            return ""
        media = re.sub(r"\b(?:layer|supports)\b(?:\([^()]*\))?", "", rule[2]).strip()
        return f"@media {media or 'all'} {{{_with_imports(inner, unused, depth + 1)}}}"

    return _IMPORT.sub(imported, unused.pop(target))
