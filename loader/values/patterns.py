"""An ontology's own regular expressions, run under a time limit."""

import re
import warnings
from functools import cached_property, lru_cache
from typing import Any

from loader.errors import SourceError
from loader.text import UNSPACED

TIME_LIMIT = 1.0  # seconds for one text

_LETTER = rf"[^\W{UNSPACED}]"
_EDGE = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"
_SHORT = 64
_REPEAT = re.compile(r"[*+]|\{\d*,")
_REPEATED_GROUP = re.compile(r"\)\s*[*+{]|\(\?[aiLmsu]*x")
_FLAGS = re.compile(r"(?:\(\?[aiLmsux]+\))*")


class PatternTimeout(SourceError):
    """A pattern took too long over a page's text."""


class Pattern:
    def __init__(self, source: str) -> None:
        self.source = source
        self._whole = _compile(source)
        # Watching the clock costs several times what a match does. A few plain repeats cannot run long on a short text.
        plain = not _REPEATED_GROUP.search(source) and len(_REPEAT.findall(source)) <= 3 and source.count("|") <= 12
        self._unwatched = _SHORT if plain and source.count("?") <= 8 else 0

    def __reduce__(self) -> tuple[Any, ...]:
        return compile_pattern, (self.source,)

    def matches(self, text: str) -> bool:
        """Whether the pattern is all of the text."""
        if len(text) < self._unwatched:
            return self._whole.fullmatch(text) is not None
        try:
            return self._whole.fullmatch(text, timeout=TIME_LIMIT) is not None
        except TimeoutError:
            raise self._too_slow(text) from None

    def find(self, text: str) -> list[tuple[int, int]]:
        """The spans of the matches that neither start nor end inside a word."""
        limit = None if len(text) < self._unwatched else TIME_LIMIT
        try:
            return [found.span() for found in self._inside.finditer(text, timeout=limit) if found[0]]
        except TimeoutError:
            raise self._too_slow(text) from None

    @cached_property
    def _inside(self) -> Any:
        flags = found[0] if (found := _FLAGS.match(self.source)) else ""
        # Anchors say "the whole value", which here is the span.
        body = self.source[len(flags) :].removeprefix("^")
        if body.endswith("$") and not body.endswith("\\$"):
            body = body[:-1]
        end_of_comment = "\n" if "x" in flags else ""
        return _compile(f"{flags}{_EDGE}(?:{body}{end_of_comment}){_EDGE}")

    def _too_slow(self, text: str) -> PatternTimeout:
        return PatternTimeout(
            f"the pattern {self.source} took more than {TIME_LIMIT:g} s over {text[:40]!r}; "
            "rewrite it with no repeat inside a repeat"
        )


@lru_cache(maxsize=1024)
def compile_pattern(source: str) -> Pattern:
    """Raises ValueError where the source is not a regular expression in Python's syntax."""
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(source)
    except re.error as error:
        raise ValueError(error.msg if error.pos is None else f"{error.msg} at position {error.pos}") from None
    except (OverflowError, RecursionError):
        raise ValueError("a repeat is too large or the brackets are nested too deeply") from None
    return Pattern(source)


def _compile(source: str) -> Any:
    import regex

    try:
        return regex.compile(source)
    except regex.error as error:
        raise ValueError(str(error)) from None
