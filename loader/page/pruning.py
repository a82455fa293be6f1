"""Leave out of a style sheet, before it is parsed, the rules that cannot bear on a page. It only saves time.

A site's sheet styles all of its pages: `.cart .total {…}` is of no use on one that has no element of class "cart".
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")

_RULE = re.compile(r"(?<=[{}])([^{};@]*+\{[^{}]*+\})")
_PLAIN_SELECTORS = re.compile(r"[-\w\s.#>+~*:,]*", re.ASCII).fullmatch
_NAME = re.compile(r"[.#][-\w]+")
_FEW_RULES = 20  # cost less to run than the page's names do to gather


class _Piece(NamedTuple):
    text: str
    needs: tuple[frozenset[str], ...] = ()  # for each selector, its classes and ids; none where it must stay


def pruned(sheet: str, names: Callable[[], set[str]], is_relevant: Callable[[str], object]) -> str:
    """`names` are the page's. `is_relevant` says of some declarations whether any may be wanted."""
    pieces = _pieces(sheet, is_relevant)
    if sum(bool(piece.needs) for piece in pieces) <= _FEW_RULES:
        return "".join([piece.text for piece in pieces])
    has_all = names().issuperset
    return "".join([text for text, needs in pieces if not needs or any(map(has_all, needs))])


def names_in(tree: LexborHTMLParser) -> set[str]:
    """Its classes and ids, as selectors write them, in lower case."""
    every = [node.attributes for node in tree.css("[class], [id]")]
    classes = " ".join({attributes.get("class") or "" for attributes in every}).lower().split()
    ids = {attributes.get("id") or "" for attributes in every}
    return {f".{name}" for name in set(classes)} | {f"#{name.lower()}" for name in ids}


@lru_cache(maxsize=8)
def _pieces(sheet: str, is_relevant: Callable[[str], object]) -> list[_Piece]:
    """Its relevant plain rules, and all else as it stands. Pages of one site share the result."""
    pieces = []
    for place, text in enumerate(_RULE.split(sheet)):
        prelude, _, declarations = text.partition("{")
        selectors = BRACKETED.sub(" ", prelude)
        is_plain_rule = place % 2 and _PLAIN_SELECTORS(selectors) and _is_closed(text)
        if not is_plain_rule:
            pieces += [_Piece(text)] if text else []
        elif is_relevant(declarations):
            needs = tuple(frozenset(_NAME.findall(selector)) for selector in selectors.lower().split(","))
            pieces.append(_Piece(text, needs))
    return pieces


def _is_closed(rule: str) -> bool:
    """Whether it leaves no comment, string or bracket open, and closes none, so that the rest reads the same."""
    if "/*" in rule or "*/" in rule or "\\" in rule or rule.count('"') % 2 or rule.count("'") % 2:
        return False
    return rule.count("(") == rule.count(")") and rule.count("[") == rule.count("]")
