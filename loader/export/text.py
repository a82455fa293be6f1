"""Values as text that stays text: on a terminal, in a spreadsheet and in JSON."""

import math
import re
import unicodedata
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from json import JSONEncoder

# What a terminal obeys, less the tab and the line feed, and the lone surrogates that UTF-8 cannot encode.
CONTROLS = "\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff"
# What reorders a line on the screen, or ends it for some readers only.
LAYOUT = "\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069"

_CONTROL = re.compile(f"[{CONTROLS}]")
_UNPRINTABLE = re.compile(f"[\t\n{CONTROLS}{LAYOUT}]")
_FIRST_VISIBLE = re.compile(rf"[^\s\u00ad\u200b-\u200d\u2060\ufeff{LAYOUT}]")
_NEGATIVE = re.compile(r"-[0-9]+(\.[0-9]+)?")
# Where the list separator is a semicolon, a spreadsheet starts a cell after each of these, quoted or not.
_INNER_FORMULA = re.compile(r'(?<=[;\t\n])(?=[ "]*[=＝])')
_json_string = JSONEncoder(ensure_ascii=False).encode


def printable(text: str) -> str:
    """One harmless line: control characters, line breaks and changes of direction become visible escapes."""
    return text if text.isprintable() else _UNPRINTABLE.sub(visible_escape, text)


def visible_escape(found: re.Match[str]) -> str:
    return found[0].encode("unicode_escape").decode()


def unicode_escapes(text: str) -> str:
    """As `printable`, in the form that JSON and Turtle read back."""
    return text if text.isprintable() else _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def plain(value: object) -> str:
    """Any value of an object or of a query, in its usual written form."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, Decimal):
        return format(value, "f")
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes | bytearray | memoryview):
        return "\\x" + value.hex()
    if isinstance(value, list | tuple | Mapping):
        return to_json(value)
    return str(value)


def is_number(value: object) -> bool:
    if isinstance(value, Decimal):
        return value.is_finite()
    return math.isfinite(value) if isinstance(value, float) else type(value) is int


def to_json(value: object) -> str:
    """One line. Unlike the libraries' encoders, it keeps every digit of a decimal and never writes a bare NaN."""
    if isinstance(value, str):
        return unicode_escapes(_json_string(value))
    if value is None:
        return "null"
    if isinstance(value, bool) or is_number(value):
        return plain(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join([f"{to_json(str(name))}: {to_json(item)}" for name, item in value.items()]) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(to_json, value)) + "]"
    return to_json(plain(value))


def spreadsheet_cell(value: object) -> str:
    """A CSV field. An apostrophe goes before whatever a spreadsheet would run as a formula."""
    if value is None:
        return ""
    text = plain(value)
    if is_number(value) or _NEGATIVE.fullmatch(text):
        return text
    text = _INNER_FORMULA.sub("'", _CONTROL.sub(visible_escape, text.replace("\r\n", "\n")))
    first = _FIRST_VISIBLE.search(text)
    return "'" + text if first and unicodedata.normalize("NFKC", first[0])[0] in "=+-@" else text
