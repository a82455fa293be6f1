"""A string or an element as a reader would see it.

`<p>Salt &amp;amp; pepper</p><p><del>$9</del> $7</p>` reads as two lines, "Salt & pepper" and "$7".
"""

import re
from html import unescape

from selectolax.lexbor import LexborNode

from loader.page.embedded.budget import Budget
from loader.page.embedded.names import enumeration_member
from loader.page.fragments import Fragment
from loader.page.reader import BLOCKS, LineReader
from loader.page.tidying import tidy

_STRUCK_TAGS = {"del", "s", "strike"}
_UNREAD_TAGS = {"script", "style", "template", "noscript", "svg"}
_BLOCK_TAGS = BLOCKS | {"table", "tr"}
_CELL_TAGS = {"td", "th"}
_STRUCK_STYLE = re.compile(r"line-through|strike-?through|\b(?:old|was)[-_]?[pP]rice|price[-_]+(?:old|was)\b")

# Strings are not given to the HTML parser, whose time on hostile nesting is quadratic.
_UNREAD_MARKUP = re.compile(
    rf"<!--.*?(?:-->|\Z)|<({'|'.join(_STRUCK_TAGS | _UNREAD_TAGS)})(?:\s[^<>]*+)?>.*?(?:</\1>|\Z)", re.I | re.S
)
_TAG = re.compile(r"</?([a-z][a-z0-9-]*+)(?:\s[^<>]*+)?/?>", re.I)
# What a template leaves where it had no value.
_UNFILLED = re.compile(
    r"null|\$?undefined|1970-01-01T00:00[\d:.+Z]*|\{\{[\w\s.|]{1,80}\}\}|\$\{[\w.]{1,80}\}"
).fullmatch
_ENTITY = re.compile(r"&#?\w{1,32};")  # only with its semicolon, or `?a=1&copy=2` would gain a ©


def string_text(string: str) -> str:
    """Of a JSON string or an attribute, which templates often fill with HTML, escaped once or twice."""
    if member := enumeration_member(string):
        return member
    if _UNFILLED(string):
        return ""
    if "&" in string:
        string = unescaped(unescaped(string))
    if "<" in string:
        string = _TAG.sub(_gap_at_tag, _UNREAD_MARKUP.sub("", string))
    # JSON can spell half of a surrogate pair, which no database takes.
    return _tidy_lines(string.encode(errors="ignore").decode())


def unescaped(string: str) -> str:
    return _ENTITY.sub(lambda entity: unescape(entity[0]), string)


def element_text(element: LexborNode, reader: LineReader, budget: Budget) -> str:
    """Where a reader sees none of it, it is there for machines alone, and is read as a string is."""
    if element.tag in _UNREAD_TAGS:
        return ""
    markup = element.inner_html or ""
    budget.spend(markup.count("<"), len(markup))
    seen = "\n".join(line.text for line in Fragment(element).lines(reader))
    return seen or ("" if _STRUCK_STYLE.search(markup) else string_text(markup))


def is_struck(element: LexborNode, budget: Budget) -> bool:
    attributes = element.attributes
    pay_for_reading(attributes, budget)
    styling = f"{attributes.get('class')} {attributes.get('style')}"
    return element.tag in _STRUCK_TAGS or _STRUCK_STYLE.search(styling) is not None


def pay_for_reading(attributes: dict[str, str | None], budget: Budget) -> None:
    budget.spend(len(attributes), sum(map(len, filter(None, attributes.values()))))


def _gap_at_tag(found: re.Match[str]) -> str:
    tag = found[1].lower()
    if tag in _BLOCK_TAGS:
        return "\n"
    return " " if tag in _CELL_TAGS else ""


def _tidy_lines(text: str) -> str:
    return "\n".join(filter(None, map(tidy, text.split("\n"))))
