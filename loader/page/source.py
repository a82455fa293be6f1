"""What a page's source text shows at a glance. A search of it costs far less than a walk through its tree.

It takes a tag in a comment or a script for a real one, and so is good only for ruling things out.
"""

import re
from functools import cached_property

from loader.page.markup import NAMING_ATTRIBUTES, TEST_HOOKS

FORMATTING = {"b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u"}

_RARE = "script|frame|iframe|pre|style|meta|title|link|base|template|html|body"
# The look-ahead passes over the commonest tags by their first two letters.
_TAG = re.compile(
    rf"<(?=[bcefhil-npsuBCEFHIL-NPSU][\sacefimortACEFIMORT]|[tT][eitEIT])"
    rf"(?i:({_RARE})|((?:{'|'.join(sorted(FORMATTING))})\s[^<>]*))".encode()
)
# One for each, since a search that starts with fixed text is far quicker.
_NAMES = {
    spelt: re.compile(spelt + rb"[\w-]*" * (spelt.decode() in TEST_HOOKS) + rb"""\s*=\s*["']?([^"'<>]{1,200})""")
    for spelt in (*map(str.encode, (*NAMING_ATTRIBUTES, *TEST_HOOKS)), b"CLASS", b"ID", b"itemProp")
}
_NAMING_DATA = re.compile(b"|".join(spelt for spelt in _NAMES if spelt.startswith(b"data-"))).search
_PROPERTY = re.compile(rb"rop(?:erty)?\s*=").search  # `itemprop`, `itemProp` or `property`
_DATA_ATTRIBUTE = re.compile(rb"data-[A-Za-z][\w-]{1,30}(?==)")
_TABLE_IN_COMMENT = re.compile(rb"!--(?<=<!--)(?:(?!-->|<!--).){0,2000}?<(?i:table)\b", re.S).search


class Source:
    def __init__(self, html: bytes) -> None:
        """`html` is in UTF-8."""
        self.html = html
        found = set(_TAG.findall(html))
        self.rare_tags = {rare.decode().lower() for rare, _ in found if rare}
        self.formattings = sum(not rare for rare, _ in found)  # how many different such tags have attributes

    @cached_property
    def names(self) -> list[str]:
        """What its markup calls its elements."""
        # Each search reads the whole source, so one rules out all the spellings that start alike.
        starts = {b"data-": _NAMING_DATA(self.html), b"item": self._has_properties}
        lacking = tuple(start for start, is_there in starts.items() if not is_there)
        patterns = (pattern for spelt, pattern in _NAMES.items() if not spelt.startswith(lacking))
        found = (pattern.findall(self.html) for pattern in patterns)
        return b" ".join(set[bytes]().union(*found)).decode(errors="ignore").split()

    @cached_property
    def data_attributes(self) -> list[str]:
        """The names of those that it uses."""
        return sorted(name.decode().lower() for name in set(_DATA_ATTRIBUTE.findall(self.html)))

    def may_embed_data(self) -> bool:
        """In JSON-LD, microdata, RDFa or OpenGraph."""
        return "script" in self.rare_tags or self._has_properties or self.may_have_opengraph

    @cached_property
    def may_have_opengraph(self) -> bool:
        return "meta" in self.rare_tags and (b"og:" in self.html or b"og&#" in self.html)  # Magento escapes the colon

    def has_table_in_comment(self) -> bool:
        return _TABLE_IN_COMMENT(self.html) is not None

    @cached_property
    def _has_properties(self) -> bool:
        return _PROPERTY(self.html) is not None
