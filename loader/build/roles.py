"""The role before a name in a list of names: "Story:" and "Teleplay by" are no part of who wrote it."""

import re
from collections.abc import Container

from loader.text import words
from loader.words import FILLERS, ROLES

_LABEL = re.compile(r"([^:：\d,;]{1,60}?) ?[:：]\s*").match
_BY = re.compile(r"([^\W\d][^:：\d,;]{0,40}? (?:by|por|par|von)) (?=\w)").match


def less_role(text: str, labels: Container[str], names: Container[str]) -> str:
    """Titles have colons too, so a role is a known word, one of the markup's `labels`, or before one of `names`."""
    if found := _LABEL(text):
        rest = text[found.end() :]
        is_role = not rest or _is_role(found[1]) or found[1] in labels or rest in names
        return rest if is_role else text
    found = _BY(text)
    return text[found.end() :] if found and _is_role(found[1]) else text


def _is_role(label: str) -> bool:
    said = [word for word in words(label) if word not in FILLERS and word not in ("by", "por", "par", "von")]
    return bool(said) and (said[-1] in ROLES or said[-1].removesuffix("s") in ROLES or said[0] in ROLES)
