"""The parts of a page that stand beside its subject: related items, comments, footnotes, the site's frame.

Sites mark few of them with tags such as `<aside>`, but name them much alike in their classes and ids.
"""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from loader.page.tree import lineage, way_up
from loader.text import split_name

_CITED = re.compile(r"\b(?:reflist|footnotes|endnotes|bibliography)\b")
_BESIDE = re.compile(
    r"\b(?:related|recommend\w*|similar|suggest\w*|up ?sells?|cross ?sells?|also (?:like|bought|viewed)|recently"
    r"|comments?|reviews|testimonials?|sidebar|mini ?cart|mini ?basket|my ?account"
    r"|account (?:box|menu|panel|nav|info)|user (?:box|menu|panel)|login|newsletter|cookies?"
    r"|consent|widget area|recent (?:posts|entries)|breadcrumbs?|mega ?menu|footer)\b"
)
_NOT_BESIDE = re.compile(r"\b(?:has|with|no|without|open|enabled)\b")  # as in "has-sidebar"


class Frame:
    """Tells what is beside one subject. An element around the subject is never beside it, whatever its name."""

    def __init__(self, subject: LexborNode | None) -> None:
        self._answers = dict.fromkeys((node.mem_id for node in lineage(subject)), False)

    def holds(self, element: LexborNode) -> bool:
        if (is_beside := self._answers.get(element.mem_id)) is not None:
            return is_beside
        unknown, known = way_up(element, self._answers)
        is_beside = self._answers[known] if known else False
        for node in reversed(unknown):
            is_beside = is_beside or _is_named_so(node)
            self._answers[node.mem_id] = is_beside
        return is_beside


def is_cited(element: LexborNode) -> bool:
    """Whether it stands among a page's footnotes or references."""
    return any(map(_holds_citations, lineage(element)))


def _holds_citations(node: LexborNode) -> bool:
    """A shop's "references" are its codes, and a firm's its clients. Those of an article are a numbered list."""
    attributes = node.attributes
    names = " ".join([attributes.get(key) or "" for key in ("class", "id", "role")]).lower()
    return _CITED.search(names) is not None or (node.tag == "ol" and "references" in names)


def _is_named_so(node: LexborNode) -> bool:
    if node.tag in ("html", "body", "main"):
        return False
    if node.tag == "ol" and _holds_citations(node):
        return True
    attributes = node.attributes
    return _any_says_beside(attributes.get("class") or "") or _any_says_beside(attributes.get("id") or "")


@lru_cache(maxsize=4096)
def _any_says_beside(names: str) -> bool:
    return any(map(_says_beside, names.split()))


@lru_cache(maxsize=4096)
def _says_beside(name: str) -> bool:
    said = split_name(name).replace("-", " ").lower()
    return bool(_BESIDE.search(said) or _CITED.search(said)) and not _NOT_BESIDE.search(said)
