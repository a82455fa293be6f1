"""Where a page may have a label for an attribute. Each method takes the keys of that attribute's terms."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache, cached_property

from loader.annotate.headers import named_by_markup, read_header
from loader.annotate.index import Index
from loader.annotate.labels.in_markup import MAX_LABEL
from loader.annotate.labels.in_text import EDGES, MAX_LABEL_WORDS
from loader.lexicon import Hit
from loader.page.markup import is_anchor, name_as_words
from loader.page.tables.table import Table
from loader.prefilter.table_sample import label_beside
from loader.prefilter.terms import term_finder
from loader.prefilter.text_nodes import TextNodes
from loader.regions.tables.finder import TableFinder
from loader.text import fold, has_digit, words

_AFTER_FIGURE = re.compile(r"\d\s*([^\W\d][^\d,;|·•/]*)")
_LEADS_ON = re.compile(rf"(.{{1,{MAX_LABEL}}}?)(?:\. ?\. ?\.|……| [-–—=] )").match
_CLAUSE = re.compile(r"[.,;|•·\n] | [-–—] |\n")


class Labels:
    def __init__(self, tables: TableFinder, index: Index) -> None:
        self._page, self._tables, self._index = tables.page, tables, index
        self.having = cache(lambda keys: self._nodes.having(self.starts(keys)))  # the texts that may have a term
        self.names = cache(self._names)
        self.is_titled = cache(self._is_titled)

    @cached_property
    def _nodes(self) -> TextNodes:
        return TextNodes(self._page.document.tree.body)

    def _table_of(self, number: int) -> Table | None:
        node = self._nodes.table_of(number)
        return self._page.by_node[node.mem_id] if node else None

    def starts(self, keys: frozenset[str]) -> tuple[str, ...]:
        return term_finder(self._index).starts(keys)

    def _is_titled(self, keys: frozenset[str]) -> bool:
        """Whether any text of the page could give the attribute as a title does: "Venue: Oslo", "Updated 9 March"."""
        return any(self._is_marked(number, keys) for number in self.having(keys))

    def _is_marked(self, number: int, keys: frozenset[str]) -> bool:
        """Whether a colon, dots, a dash, a marker or a figure after it makes a label of a term in a text."""
        index, nodes = self._index, self._nodes

        def has_key(hits: Iterable[Hit[str]]) -> bool:
            return any(hit.item in keys for hit in hits)

        for place, before in enumerate(nodes.before_colons(number)):
            before = before.rstrip()[-2 * MAX_LABEL :]
            most = MAX_LABEL_WORDS + (0 if before.isascii() else 3)
            last = words(before)[-most:]
            hits = [hit for hit in index.contained(" ".join(last)) if hit.item in keys]
            if any(hit.end == len(last) for hit in hits):
                return True
            *earlier, clause = _CLAUSE.split(before)
            is_short = len(words(clause)) <= most and any(hit.start >= len(last) - len(words(clause)) for hit in hits)
            if is_short and (earlier or place or nodes.opens_line(number)):
                return True
        if index.markers and any(has_key(index.markers.inside(text)) for text in nodes.spellings(number)):
            return True
        line = nodes.with_sequel(number).strip().partition("\n")[0]
        if not fold(line[:30].lstrip(EDGES)[:8]).startswith(self.starts(keys)):
            return False
        if led := _LEADS_ON(line):
            line = led[1]
        elif len(line) >= 2 * MAX_LABEL or not has_digit(line):
            return False
        return has_key(index.contained(line)) and nodes.opens_line(number)

    def _is_counted(self, number: int, keys: frozenset[str]) -> bool:
        """As in "3 beds", where the figure may have an element of its own."""
        texts = self._nodes.texts
        text = f"{''.join(texts[max(0, number - 2) : number]).rstrip()[-1:]} {texts[number]}"
        for after in _AFTER_FIGURE.findall(text) if len(text) < 2 * MAX_LABEL else ():
            if any(hit.item in keys for hit in self._index.terms.whole(after)):
                return True
        return False

    def places(self, keys: frozenset[str], taken: Container[Table | None]) -> Iterator[int]:
        """The texts that a label, or a name in the markup, could show to be a value."""
        yield from self._labels(keys, taken)
        page = self._page
        for name in self.names(keys):
            elements = page.document.named(name)
            # A page's own record has no use for a value under a label that is no term.
            label = label_beside(elements[0]) if len(elements) == 1 else ""
            for element in elements if not label or read_header((label,), self._index).said else ():
                number = None if is_anchor(element, name) else self._nodes.within(element)
                if number is not None and not self._is_closed(self._table_of(number), taken):
                    yield number

    def _labels(self, keys: frozenset[str], taken: Container[Table | None]) -> Iterator[int]:
        for number in self.having(keys):
            if not (self._is_marked(number, keys) or self._is_counted(number, keys)):
                if not self._stands_as_label(number, keys):
                    continue
                if self._table_of(number) is None and not self._has_value(number, taken):
                    continue
            if not self._is_closed(self._table_of(number), taken):
                yield number

    def may_show(self, keys: frozenset[str]) -> bool:
        """A first test, which lays out no table to see whether its cells can be labels."""
        for number in self.having(keys):
            if self._is_marked(number, keys) or self._is_counted(number, keys) or self._stands_as_label(number, keys):
                return True
        return bool(self.names(keys)) or self.in_data(keys)

    def _stands_as_label(self, number: int, keys: frozenset[str]) -> bool:
        """Whether a short text has a term, and stands where a label needs no colon."""
        index = self._index
        for text in self._nodes.spellings(number):
            if len(" ".join(text.split())) <= MAX_LABEL and any(hit.item in keys for hit in index.contained(text)):
                if self._nodes.heads_menu(number) and not any(map(index.is_of_collection, keys)):
                    return False  # the matcher takes no single value from a list of links
                standing = self._nodes.standing(number)
                return standing == "any" or (standing == "exact" and index.is_label(text))
        return False

    def _has_value(self, number: int, taken: Container[Table | None]) -> bool:
        """A heading over a table of records, or over another heading, labels nothing."""
        nodes = self._nodes
        after = nodes.after_heading(number)
        return after is None or not (nodes.heading_of(after) or self._is_closed(self._table_of(after), taken))

    def _is_closed(self, table: Table | None, taken: Container[Table | None]) -> bool:
        return table is not None and (table in taken or self._tables.holds_no_labels(table))

    def _names(self, keys: frozenset[str]) -> list[str]:
        """The names in the markup that are made of a term."""
        starts = [start for start in self.starts(keys) if start in self._folded_names]
        names = {name for name in self._page.document.source.names if len(name) <= MAX_LABEL} if starts else ()
        found = (name for name in names if any(map(fold(name).__contains__, starts)))
        return [name for name in found if not keys.isdisjoint(named_by_markup(name_as_words(name), self._index))]

    def in_data(self, keys: frozenset[str]) -> bool:
        return not keys.isdisjoint(self._data_keys)

    def in_preformatted(self, keys: frozenset[str]) -> bool:
        return "pre" in self._page.document.rare_tags and not keys.isdisjoint(self._preformatted_keys)

    @cached_property
    def _preformatted_keys(self) -> set[str]:
        texts = (node.text(separator=" ") for node in self._page.document.tree.tags("pre"))
        return term_finder(self._index).keys_in(" ".join(texts))

    @cached_property
    def _folded_names(self) -> str:
        return fold(" ".join(self._page.document.source.names))

    @cached_property
    def _data_keys(self) -> set[str]:
        document = self._page.document
        items = [item for data in (document.embedded, document.plain_json) for item in data.every_item()]
        keys = {datum.key for item in items for data in (item.data, *item.variants) for datum in data}
        return term_finder(self._index).keys_in(" ".join(keys))
