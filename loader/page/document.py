"""What a page says of itself as a whole, apart from its tables and its text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from urllib.parse import urljoin, urlsplit

from selectolax.lexbor import LexborNode

from loader.limits import Limits
from loader.page.embedded import Embedded, embedded, plain_json
from loader.page.markup import NAMING_ATTRIBUTES, TEST_HOOKS
from loader.page.pagination import next_pages
from loader.page.parsing import Parser, parse
from loader.page.reader import LineReader
from loader.page.source import Source
from loader.page.targets import resolved
from loader.page.tidying import tidy
from loader.page.tree import lineage

_PLAIN_ID = re.compile(r"[\w:.-]+").fullmatch
_WRAPPERS = 6
_LITTLE_TEXT = 400


class Document:
    def __init__(self, source: Source, parser: Parser, url: str | None, limits: Limits, encoding: str) -> None:
        self.source, self._url, self._encoding = source, url, encoding
        self.rare_tags = self.source.rare_tags
        self.tree = parse(self.source, parser)
        self.reader = LineReader(self.tree, limits, styled="style" in self.rare_tags)

    @cached_property
    def title(self) -> str:
        node = self.tree.css_first("title:not(svg title)") if "title" in self.rare_tags else None
        return tidy(node.text()) if node else ""

    @cached_property
    def shared_title(self) -> str:
        """The title that it gives for links to it."""
        return tidy(self._opengraph("og:title"))

    @cached_property
    def own_addresses(self) -> list[str]:
        """Where it was fetched from, then those that it gives as its own, as saved pages do."""
        canonical = self.tree.css_first("link[rel=canonical][href]") if "link" in self.rare_tags else None
        stated = (canonical.attributes.get("href") if canonical else None, self._opengraph("og:url"))
        return [address for address in (self._url, *stated) if address]

    @cached_property
    def host(self) -> str:
        """Less any "www."."""
        for address in filter(None, (*self.own_addresses, self._base)):
            with suppress(ValueError):
                if (parts := urlsplit(address.strip())).scheme in ("http", "https") and parts.hostname:
                    return parts.hostname.removeprefix("www.")
        return ""

    def language(self, element: LexborNode | None = None) -> str | None:
        """The one declared nearest to an element, else the page's."""
        for node in lineage(element or self.tree.body):
            if declared := node.attributes.get("lang") or node.attributes.get("xml:lang"):
                return declared
        return self._stated_language

    @cached_property
    def _stated_language(self) -> str | None:
        head = self.tree.head if "meta" in self.rare_tags else None
        node = head.css_first('meta[http-equiv="content-language" i]') if head else None
        return (node.attributes.get("content") or None) if node else None

    def named(self, name: str) -> list[LexborNode]:
        quoted = "".join(letter if letter.isalnum() else f"\\{ord(letter):x} " for letter in name)
        keys = [*NAMING_ATTRIBUTES, *(key for key in self.source.data_attributes if key.startswith(TEST_HOOKS))]
        return self.tree.css(", ".join(f'[{key}~="{quoted}"]' for key in keys))

    def absolute(self, target: str) -> str:
        try:
            return resolved(target, self._base, self._encoding)
        except ValueError:
            return target

    @cached_property
    def embedded(self) -> Embedded:
        """What it says in JSON-LD, microdata, RDFa and OpenGraph."""
        return embedded(self.reader) if self.source.may_embed_data() else Embedded([], [])

    @cached_property
    def plain_json(self) -> Embedded:
        """The data that it ships for its scripts."""
        return plain_json(self.tree) if "script" in self.rare_tags else Embedded([], [])

    def next_pages(self) -> list[str]:
        return list(dict.fromkeys(map(self.absolute, next_pages(self.tree))))

    def labels_of(self, table: LexborNode) -> Iterator[str]:
        """What names a table from elsewhere: its accessible name, its figure's caption, or the tab of its panel."""
        for node in islice(lineage(table), _WRAPPERS):
            attributes = node.attributes
            is_panel = attributes.get("role") == "tabpanel" or "tab-pane" in (attributes.get("class") or "")
            if node is table and (spoken := tidy(attributes.get("aria-label") or "")):
                yield spoken
            names = (attributes.get("aria-labelledby") or "").split() if is_panel or node is table else []
            found = [self._by_id.get(name) for name in names if _PLAIN_ID(name)]
            if not found and is_panel and _PLAIN_ID(own := attributes.get("id") or ""):
                found = [self._tabs.get(own)]
            found += [node.css_first("figcaption")] if node.tag == "figure" else []
            yield from (tidy(one.text()) for one in found if one)

    @cached_property
    def _by_id(self) -> dict[str | None, LexborNode]:
        """The first element with each id. A search for one would read the whole page, and a page may have many."""
        return {node.id: node for node in reversed(self.tree.css("[id]"))}

    @cached_property
    def _tabs(self) -> dict[str | None, LexborNode]:
        """By the id of a panel, the first link to it or control of it."""
        tabs: dict[str | None, LexborNode] = {}
        for node in self.tree.css('a[href^="#"], [aria-controls]'):
            attributes = node.attributes
            tabs.setdefault(attributes.get("aria-controls"), node)
            if node.tag == "a" and (target := attributes.get("href") or "").startswith("#"):
                tabs.setdefault(target[1:], node)
        return tabs

    def why_empty(self) -> str | None:
        """A likely reason that a reader sees data which the HTML does not hold."""
        if self.source.has_table_in_comment():
            return "the page has a table inside an HTML comment, which a script may reveal; save it from a browser"
        if self.rare_tags.isdisjoint(("script", "frame", "iframe")):
            return None
        cell = self.tree.css_first("td")
        if cell is not None and cell.text().strip() and self.tree.css_first("frame, iframe[src]") is None:
            return None
        scripted = self.tree.css_first("script:not([type*=json])") is not None
        code = sum(len(node.text().strip()) for node in self.tree.css("body script, body style"))
        text = self.tree.body.text(separator=" ") if self.tree.body else ""
        bare = len(" ".join(text.split())) - code < _LITTLE_TEXT
        filled = any(cell.text().strip() for cell in self.tree.css("td"))
        if scripted and not filled and (bare or self.tree.css_first("th")):
            return "the page seems to be built by scripts, which are not run; save it from a browser once it has loaded"
        if bare and self.tree.css_first("frame, iframe[src]"):
            return "the page's content is in a frame; load the frame's own address"
        return None

    @cached_property
    def _base(self) -> str:
        node = self.tree.css_first("base[href]") if "base" in self.rare_tags else None
        try:
            return urljoin(self._url or "", (node.attributes.get("href") or "") if node else "")
        except ValueError:
            return self._url or ""

    def _opengraph(self, name: str) -> str:
        node = self.tree.css_first(f'meta[property="{name}"]') if self.source.may_have_opengraph else None
        return (node.attributes.get("content") or "") if node else ""
