"""Leave out of a style sheet, before it is parsed, the rules that cannot bear on a page. It only saves time.

A site's sheet styles all of its pages: `.cart .total {…}` is of no use on one that has no element of class "cart".
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")

_RULE = re.compile(r"(?<=[{}])([^{};@]*+\{[^{}]*+\})")
_PLAIN_SELECTORS = re.compile(r"[-\w\s.#>+~*:,]*", re.ASCII).fullmatch
_COMMA = re.compile(r",(?![^()\[\]]*+[)\]])")  # outside brackets
_NAME = re.compile(r"[.#][-\w]+")
_LONGEST_PRELUDE = 5000  # characters; each comma looks ahead to its end
_FEW_SELECTORS = 20  # cost less to run than the page's names do to gather


class _Piece(NamedTuple):
    """A plain rule, or with no selectors, any other text."""

    text: str  # what follows the selectors
    selectors: Sequence[tuple[str, frozenset[str]]] = ()  # each with the classes and ids that it needs


def pruned(sheet: str, names: Callable[[], set[str]], is_relevant: Callable[[str], object]) -> str:
    """`names` are the page's. `is_relevant` says of some declarations whether any may be wanted."""
    pieces = _pieces(sheet, is_relevant)
    has_few = sum(len(piece.selectors) for piece in pieces) <= _FEW_SELECTORS
    kept = []
    for text, selectors in pieces:
        able = [selector for selector, needs in selectors if has_few or needs <= names()]
        if able or not selectors:
            kept.append(",".join(able) + text)
    return "".join(kept)


def names_in(tree: LexborHTMLParser) -> set[str]:
    """Its classes and ids, as selectors write them, in lower case."""
    classes = " ".join({node.attrs.get("class") or "" for node in tree.css("[class]")}).lower().split()
    ids = {node.id or "" for node in tree.css("[id]")}
    return {f".{name}" for name in set(classes)} | {f"#{name.lower()}" for name in ids}


@lru_cache(maxsize=8)
def _pieces(sheet: str, is_relevant: Callable[[str], object]) -> list[_Piece]:
    """Its relevant plain rules, and all else as it stands. Pages of one site share the result."""
    pieces = []
    for place, text in enumerate(_RULE.split(sheet)):
        prelude, brace, declarations = text.partition("{")
        is_plain_rule = place % 2 and len(prelude) <= _LONGEST_PRELUDE and _is_closed(text)
        if not (is_plain_rule and _PLAIN_SELECTORS(BRACKETED.sub(" ", prelude))):
            pieces += [_Piece(text)] if text else []
        elif is_relevant(declarations):
            selectors = [(selector, _needs(selector)) for selector in _COMMA.split(prelude)]
            pieces.append(_Piece(brace + declarations, selectors))
    return pieces


def _needs(selector: str) -> frozenset[str]:
    """What stands in brackets may be absent, as in `:not(.open)`."""
    return frozenset(_NAME.findall(BRACKETED.sub(" ", selector).lower()))


def _is_closed(rule: str) -> bool:
    """Whether it leaves no comment, string or bracket open, and closes none, so that the rest reads the same."""
    if "/*" in rule or "*/" in rule or "\\" in rule or rule.count('"') % 2 or rule.count("'") % 2:
        return False
    return rule.count("(") == rule.count(")") and rule.count("[") == rule.count("]")
