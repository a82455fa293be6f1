"""The JSON in a script's text, however untidy.

`//<![CDATA[ {"price": 24.50,}; //]]>` holds one value, `{"price": "24.50"}`. Numbers are kept as text, so that no
float rounds them.
"""

import json
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from selectolax.lexbor import LexborNode

from loader.page.embedded.names import LONGEST_NAME
from loader.page.embedded.things import Text
from loader.page.embedded.visible import string_text, unescaped

DEEPEST = 40  # levels of JSON that are read

_BETWEEN_VALUES = re.compile(r"(?:[\s;,\ufeff]|(?://\s*)?<!\[CDATA\[|\]\]>|<!--|-->|/\*.*?\*/|//[^\n]*)*+", re.S)
_ESCAPED_START = re.compile(r"\{\s*&(?:quot|#0*34|#x22);")
# A string is matched so that what looks like a flaw inside it is passed over.
_STRING_OR_FLAW = re.compile(r'("(?:[^"\\]|\\.)*+"?)|,(?=\s*+[}\]])|/\*.*?(?:\*/|\Z)|//(?!\s*<!\[)[^\n]*', re.S)
_ESCAPE = re.compile(r'(\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})|\\')
_SMALL_EXPONENT = re.compile(r"[eE][-+]?\d{1,2}$")
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")  # in a pointer, which provenance keeps

_DOTNET_DATE = re.compile(r"/Date\((\d{1,13})\)/").fullmatch  # milliseconds since 1970
_EPOCH = datetime(1970, 1, 1)

_ASSIGNMENT = re.compile(r'=\s*+(?=(?:\[\s*+)?\{\s*+")')
_VARIABLE = re.compile(r"""(?<![\w$])([\w$]+)["'\]\s]*$""")
_MOST_FAILURES = 50  # in a script, since each costs a pass over it


def _plain_number(written: str) -> str:
    return format(Decimal(written), "f") if _SMALL_EXPONENT.search(written) else written


DECODER = json.JSONDecoder(parse_float=_plain_number, parse_int=str, parse_constant=lambda _: None, strict=False)


def json_values(text: str) -> list[Any]:
    """The values of a block of JSON, up to the first that cannot be mended."""
    values, is_whole = _leading_values(text)
    if is_whole:
        return values
    if _ESCAPED_START.match(text, max(text.find("{"), 0)):
        text = unescaped(text)
    return _leading_values(_STRING_OR_FLAW.sub(_mended, text))[0] or values


def assigned_values(code: str) -> Iterator[tuple[str, Any]]:
    """Each variable of a program that is given JSON, as in `window.shop = {"open": true}`, with its value."""
    position = failures = 0
    while failures < _MOST_FAILURES and (assignment := _ASSIGNMENT.search(code, position)):
        try:
            value, position = DECODER.raw_decode(code, assignment.end())
        except (ValueError, RecursionError):
            position = assignment.end()
            failures += 1
            continue
        variable = _VARIABLE.search(code[max(assignment.start() - LONGEST_NAME, 0) : assignment.start()])
        yield variable[1] if variable else "", value


def scalar_text(value: Any, script: LexborNode, pointer: str) -> Text | None:
    """None for null, a blank, an object or an array."""
    if isinstance(value, bool):
        return Text("true" if value else "false", script, pointer)
    if isinstance(value, str) and (ticks := _DOTNET_DATE(value)):
        value = (_EPOCH + timedelta(milliseconds=int(ticks[1]))).strftime("%Y-%m-%dT%H:%M:%SZ")
    text = string_text(value) if isinstance(value, str) else ""
    return Text(text, script, pointer) if text else None


def children(value: Any, pointer: str) -> Iterator[tuple[str, Any, str]]:
    """Each key of an object, or index of an array, with its value and that value's JSON pointer."""
    if isinstance(value, list):
        for index, member in enumerate(value):
            yield str(index), member, f"{pointer}/{index}"
    elif isinstance(value, dict):
        for key, member in value.items():
            if len(key) <= LONGEST_NAME and not _UNSTORABLE.search(key):
                yield key, member, f"{pointer}/{key.replace('~', '~0').replace('/', '~1')}"


def _leading_values(text: str) -> tuple[list[Any], bool]:
    """The values before the first fault, and whether they are all."""
    values: list[Any] = []
    position = 0
    while (gap := _BETWEEN_VALUES.match(text, position)) and gap.end() < len(text):
        try:
            value, position = DECODER.raw_decode(text, gap.end())
        except (ValueError, RecursionError):
            return values, False
        values.append(value)
    return values, True


def _mended(match: re.Match[str]) -> str:
    """A string loses the backslashes that escape nothing; a comment or a trailing comma goes."""
    return _ESCAPE.sub(r"\1", match[1] or "")
