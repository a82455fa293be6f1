"""Parse ODL text into a Lark tree, and say what was expected where it cannot be."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from loader.errors import SchemaError
from loader.schema.classes import Place, fault, one_of

_DESCRIPTIONS = {
    "NAME": "a name",
    "WORDS": "a type",
    "NUMBER": "a number",
    "STRING": "a text in quotes",
    "EXPRESSION": "a value",
    "$END": "the end of the file",
}
# Valid, but never what someone who made a mistake was after.
_RARE = {"_ONEWAY", "_READONLY", "_EXCEPTION", "_CONST", "_DIRECTION", "_CONTEXT"}
_WORD = re.compile(r"\w+|\S")


@cache
def _parser() -> Lark:
    return Lark(Path(__file__).with_name("odl.lark").read_text(encoding="utf-8"), parser="lalr")


def parse(text: str) -> Tree[Token]:
    reader: Any = _parser().parse_interactive(text)
    last = None
    try:
        for token in reader.lexer_thread.lex(reader.parser_state):
            reader.feed_token(token)
            last = token
        tree: Tree[Token] = reader.feed_eof(last)
    except (UnexpectedCharacters, UnexpectedToken) as error:
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        found = None if at_end else _WORD.search(text, error.pos_in_stream or 0)
        raise _syntax_error(
            reader.accepts(), found[0] if found else None, Place(error.line, error.column), last
        ) from None
    return tree


def _syntax_error(accepted: set[str], found: str | None, place: Place, last: Token | None) -> SchemaError:
    if last is not None and (found is None or ("SEMICOLON" in accepted and (last.line or 0) < place.line)):
        place = Place(last.end_line or 1, last.end_column or 1)
    if "WORDS" in accepted:
        accepted = accepted - {"NAME"}
    expected = one_of(sorted({_describe(name) for name in accepted - _RARE}))
    message = f"expected {expected}, but found {f'{found!r}' if found else _DESCRIPTIONS['$END']}"
    if accepted == {"LPAR"}:
        message += "; a member starts with 'attribute' or 'relationship', unless it is an operation"
    elif found == "(" and "LESSTHAN" in accepted:
        message += "; a type takes no size in brackets, so write string<20> or plain decimal"
    elif found == '"' and "NAME" in accepted:
        message += "; names, and the members of an enum, are written without quotes"
    elif found == "union":
        message += "; unions are not supported, so give each case an attribute of its own"
    elif found == "#":
        message += "; a comment starts with //, and there is no preprocessor"
    elif found == "/":
        message += "; a comment that starts with /* must end with */"
    return fault(message, place)


def _describe(terminal: str) -> str:
    if terminal in _DESCRIPTIONS:
        return _DESCRIPTIONS[terminal]
    pattern = _parser().get_terminal(terminal).pattern
    return repr(pattern.value if pattern.type == "str" else terminal.lstrip("_").lower())
