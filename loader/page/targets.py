"""The links and pictures inside an element, also those that have no words, and the addresses that they lead to."""

import re
from urllib.parse import quote, urljoin

from selectolax.lexbor import LexborNode
from w3lib.encoding import resolve_encoding

from loader.page.span import Link, Span
from loader.page.tidying import tidy

_MOST = 60  # an element with more is a menu
_LINK = re.compile(r"([^?#]*)([^#]*)(.*)", re.DOTALL)
_OTHER_SCHEME = re.compile(r"(?!https?:)[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")


def targets_in(element: LexborNode, within: Span, *, pictures: bool = False) -> list[Link]:
    links = []
    for node in element.css("a[href], img[src]" if pictures else "a[href]")[:_MOST]:
        address = "href" if node.tag == "a" else "src"
        links.append(Link(node.attributes[address] or "", _caption(node), node, within, address))
    return links


def resolved(target: str, base: str, encoding: str) -> str:
    """By the WHATWG URL standard, a backslash in the path is a slash, and the query is in the page's encoding."""
    target = target.strip()
    if ("\\" in target or not target.isascii()) and not _OTHER_SCHEME.match(target):
        _, path, query, fragment, _ = _LINK.split(target, maxsplit=1)
        if not encoding.startswith("utf"):
            query = _NOT_ASCII.sub(lambda found: _escaped(found[0], encoding), query)
        target = path.replace("\\", "/") + query + fragment
    return urljoin(base, target)


def _escaped(text: str, encoding: str) -> str:
    codec = "cp1252" if encoding == "x-user-defined" else resolve_encoding(encoding) or encoding
    return quote(text.encode(codec, "xmlcharrefreplace"), safe="")


def _caption(node: LexborNode) -> str:
    """Its words, else what a screen reader would say of it or of its picture."""
    if text := tidy(node.text(separator=" ")):
        return text
    for described in node.css("[alt], [aria-label], [title]"):
        for attribute in ("alt", "aria-label", "title"):
            if text := tidy(described.attributes.get(attribute) or ""):
                return text
    return ""
