"""Page text inside Turtle, comments and messages, where it must stay text."""

import re
import textwrap
from collections.abc import Iterable

GUESSES = 'Comments that start with "Guess" mark what to look over.'

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t"}
_SHOWN = 40
_WIDTH = 120
# ODL reads a comment that starts so, and a line may break anywhere.
_DIRECTIVE = re.compile(r"(concept)\s*:", re.I)


def literal(text: str) -> str:
    """A Turtle string, with nothing in it that an editor or a terminal would act on."""
    return '"' + "".join(_ESCAPES.get(letter) or _printable(letter) for letter in text) + '"'


def quoted(text: str) -> str:
    """For a comment or a message: short, and on one line."""
    text = " ".join(text.split())
    return literal(text if len(text) <= _SHOWN else text[: _SHOWN - 1] + "…")


def some(texts: Iterable[str], most: int = 2) -> str:
    return listed(map(quoted, texts), most)


def listed(items: Iterable[str], most: int = 3) -> str:
    distinct = list(dict.fromkeys(items))
    rest = len(distinct) - most
    return ", ".join(distinct[:most]) + (f" and {rest} more" if rest > 0 else "")


def comment(text: str, mark: str) -> list[str]:
    """`mark` starts each line: "# " or "// ", with any indent."""
    text = "".join(map(_printable, " ".join(text.split())))
    if "//" in mark:
        text = _DIRECTIVE.sub(r"\1 ", text)
    return textwrap.wrap(
        text, _WIDTH, initial_indent=mark, subsequent_indent=mark, break_long_words=False, break_on_hyphens=False
    )


def _printable(letter: str) -> str:
    if letter.isprintable():
        return letter
    code = 0xFFFD if 0xD800 <= ord(letter) <= 0xDFFF else ord(letter)
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"
