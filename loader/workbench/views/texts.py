"""Values and messages as the browser shows them. Values travel as text, since its numbers would round them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from typing import Any, TypeVar

from loader import tools
from loader.workbench.views.wording import WORDINGS

Item = TypeVar("Item")

PAGE_SIZE = 100
_LONGEST, _LONGEST_SOUGHT = 2000, 500

# What a page said, and what a user is to write in a file.
_QUOTED = re.compile(
    r"""(?<!\w)'(?:[^'\\]|\\.)*'(?!\w) | (?<!\w)"(?:[^"\\]|\\.)*"(?!\w) | “[^”]*”
    | (?<!\S)`(?!ontoload\s|teach\s)[^`]*` | \0""",
    re.VERBOSE,
)
_IRI = re.compile(r"<((?:https?|urn|file|tag):[^\s<>]*?([^\s<>#/:]+))>")
# The keys of an answer under which messages stand, and those whose own keys are names from the user's schema.
_MESSAGES = {"error", "failure", "reason", "message", "news", "notes", "problems", "doubts", "fix", "nearest"}
_BY_NAME = {"gives", "values", "before", "after", "attributes", "classes", "labels"}


def in_screen_words(text: str) -> str:
    """A message of the library with no flag, command, IRI or regular expression. What it quotes is left as it is."""
    quoted: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        quoted.append(found[0])
        return f"\0{len(quoted) - 1}\0"

    text = _with_local_names(_QUOTED.sub(set_aside, text))
    for pattern, words in WORDINGS:
        text = pattern.sub(partial(_reworded, words), text)
    return re.sub(r"\0(\d+)\0", lambda found: quoted[int(found[1])], text)


def worded(answer: Any, is_message: bool = False) -> Any:
    """An answer to the browser, with every message in the screen's words."""
    if isinstance(answer, dict):
        return {key: one if key in _BY_NAME else worded(one, key in _MESSAGES) for key, one in answer.items()}
    if isinstance(answer, list | tuple):
        return [worded(one, is_message) for one in answer]
    return in_screen_words(answer) if is_message and isinstance(answer, str) else answer


def _reworded(words: str, found: re.Match[str]) -> str:
    text = found.expand(words)
    starts_sentence = found.string.endswith(". ", 0, found.start())
    return text[:1].upper() + text[1:] if starts_sentence else text


def _with_local_names(text: str) -> str:
    """IRIs stay where nothing else tells two concepts apart."""
    names = dict(_IRI.findall(text))
    return _IRI.sub(r"\2", text) if len(set(names.values())) == len(names) else text


def text_of(value: object) -> str:
    text = tools.plain(value)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def sought(raw: str) -> str:
    """Enough of a cell's text to find it by, since that travels in an address."""
    return raw if len(raw) <= _LONGEST_SOUGHT else raw[:_LONGEST_SOUGHT].rstrip("0123456789.,")


def spot_of(origin: tools.Origin) -> dict[str, Any]:
    """The fields of a Spot."""
    place = {"table": origin.table, "row": origin.row, "column": origin.column}
    return place | {"raw": sought(origin.raw), "record": origin.record}


def is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def paged(items: Sequence[Item], offset: int) -> tuple[Sequence[Item], dict[str, Any]]:
    """One page of items, and where it stands. An offset past the end gives the last page."""
    offset = max(0, min(offset, len(items) - 1)) // PAGE_SIZE * PAGE_SIZE
    return items[offset : offset + PAGE_SIZE], {"offset": offset, "size": PAGE_SIZE, "total": len(items)}
