"""Refuse markup that would take a parser minutes, before it is parsed.

Parsing is quadratic in the elements that are open at once, in those that each new block has to open again, and in one
element's attributes. This follows the parser's rules only as far as it takes to estimate those.
"""

import re
from collections import defaultdict

from loader.errors import SourceError
from loader.limits import Limits
from loader.page.source import FORMATTING, Source

# Comments, raw text and the commonest elements that hold only text are passed over.
_LEAF = rb"<td\b[^<>]*+>[^<]*+</td>|<a\b[^<>]*+>[^<]*+</a>|<span\b[^<>]*+>[^<]*+</span>"
_TAG = re.compile(
    rb"<!--.*?(?:-->|\Z)|<(script|style|textarea)\b.*?(?:</\1|\Z)|(?:<tr>(?:%s|[^<]++)*+</tr>\s*+|%s)++"
    rb"|<(/?)([a-z][^\s/<>]*)([^<>]*)" % (_LEAF, _LEAF),
    re.I | re.S,
)
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"}
_IGNORED = _VOID | {"html", "head", "body", "tbody", "thead", "tfoot", "colgroup", "form"}
_INLINE = FORMATTING | {"a", "abbr", "cite", "label", "q", "span", "sub", "sup", "time"}
# An element ends the last one of its family, unless one of these has been opened since.
_FAMILIES = {"th": "td", "dd": "dt"}
_SCOPES = {"td": ("table",), "tr": ("table",), "li": ("ul", "ol", "table"), "dt": ("dl", "table"), "p": ("table",),
           "a": ("table",), "option": ("table",)}  # fmt: skip
_FLAT = re.compile(rb"<(?:t[dhr]|a|li|p|img|br)[\s>]")
_FLAT_KINDS = 5  # that can be open at once
_SCOPING = re.compile(rb"<(?=[tuoTUO][alAL])(?i:table|ul|ol)")
_LONG_TAG = re.compile(rb"<[a-zA-Z][^<>]{50000,}")
_QUOTED = re.compile(rb""""[^"]*"|'[^']*'""")
_REOPENED = 200  # times the limit


def check_nesting(source: Source, limits: Limits) -> None:
    html = source.html
    for tag in _LONG_TAG.findall(html) if len(html) > 50 * limits.depth else ():
        if len(_QUOTED.sub(b" ", tag).split()) > limits.depth:
            raise SourceError(limits.passed("depth", "an element has too many attributes"))
    tags = html.count(b"<")
    # Only formatting elements that differ in their attributes pile up, so few pages need a closer look.
    may_pile_up = tags * source.formattings > _REOPENED * limits.depth
    if may_pile_up or (tags > limits.depth and _may_be_deep(html, tags - html.count(b"</"), limits.depth)):
        _follow(html, limits)


def _may_be_deep(html: bytes, opened: int, limit: int) -> bool:
    """Most elements of a long page end the last of their kind, and nest only through tables and lists."""
    return opened > limit and opened - len(_FLAT.findall(html)) + _FLAT_KINDS * len(_SCOPING.findall(html)) > limit


def _follow(html: bytes, limits: Limits) -> None:
    stack = _Stack()
    for found in _TAG.finditer(html):
        closing, tag, attributes = found.group(2, 3, 4)
        name = (tag or b"br").decode().lower()
        if name in _IGNORED:
            continue
        name = _FAMILIES.get(name, name)
        if closing or name in _SCOPES:
            stack.close(name, bool(closing))
        if not closing and not (attributes.endswith(b"/") and stack.places["svg"]):
            stack.open(name, attributes)
            if len(stack.names) > limits.depth or stack.reopened > _REOPENED * limits.depth:
                line = html.count(b"\n", 0, found.start()) + 1
                raise SourceError(limits.passed("depth", f"by line {line} too many of its elements are left open"))


class _Stack:
    def __init__(self) -> None:
        self.names: list[str] = []
        self.places: dict[str, list[int]] = defaultdict(list)
        self.reopened = 0
        self._blocks: list[int] = []
        self._unclosed: dict[str, dict[bytes, None]] = defaultdict(dict)  # formatting, by name and then by attributes
        self._carried = 0

    def open(self, name: str, attributes: bytes) -> None:
        self.places[name].append(len(self.names))
        if name not in _INLINE:
            self._blocks.append(len(self.names))
            self.reopened += self._carried
        elif name in FORMATTING and attributes not in self._unclosed[name]:
            self._unclosed[name][attributes] = None
            self._carried += 1
        self.names.append(name)

    def close(self, name: str, stated: bool) -> None:
        if name in ("td", "table") and self._carried:
            self._unclosed.clear()
            self._carried = 0
        elif name in FORMATTING and self._unclosed[name]:
            self._unclosed[name].popitem()
            self._carried -= 1
        if not self.places[name]:
            return
        place = self.places[name][-1]
        bounds = (self.places[scope] for scope in _SCOPES.get(name, () if name == "table" else ("table",)))
        if any(found and found[-1] > place for found in bounds):
            return
        if stated and name in _INLINE and self._blocks and self._blocks[-1] > place:
            return
        while len(self.names) > place:
            self.places[self.names.pop()].pop()
        while self._blocks and self._blocks[-1] >= place:
            self._blocks.pop()
