"""Rule out, at a glance, the classes that a table could not fit."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from loader.annotate.headers import read_header
from loader.annotate.index import Index
from loader.annotate.profile import Profile
from loader.page.tables.table import Table
from loader.prefilter.labels import Labels
from loader.prefilter.needs import Needs
from loader.prefilter.table_sample import TableSample
from loader.prefilter.terms import term_finder

_MAX_HEADER = 150


class Promise(NamedTuple):
    """The classes that a table could fit, and those that it could only nearly fit."""

    able: list[Profile]
    near: list[Profile]
    termed: list[Profile]  # the class of which it has the most terms, once for each


class TableFilter:
    def __init__(self, labels: Labels, index: Index, needed: Mapping[Profile, Needs]) -> None:
        self._labels, self._index, self._needs = labels, index, needed
        self._known: dict[frozenset[str], Promise] = {}

    def promise(self, table: Table) -> Promise:
        """First by the words of the whole table, which cost least, and only then by where they stand."""
        index = self._index
        if index.broad:
            return Promise(index.profiles, [], [])  # its likenesses, titles and names need no term in the table
        seen = TableSample(table.node)
        headers = seen.header()
        said = {
            one.key
            for text in headers
            if len(text) <= 40 and not text[:1].isdigit()
            for one in read_header((text,), index).said
        }
        # Most words of a table with others in it are theirs, and one that its header may carry is read anyway.
        if not (table.nests or (len(said) > 1 and self._sorted(said).able)):
            able, near, termed = self._sorted(said | term_finder(index).keys_in(" ".join([seen.words(), *headers])))
            if not able and not near:
                return Promise([], [], self._sorted(said).termed or termed[:1])
        keys = said | self._keys_in(seen.headings(), seen.spans)
        found = self._sorted(keys)
        unheaded = [one for one in found.able if keys.isdisjoint(one.answering)]
        if unheaded and not any(index.is_telling(" ".join(text.split())[:300]) for text in seen.cells):
            return found._replace(able=[one for one in found.able if one not in unheaded])
        if found.able or len(found.termed) < 2:
            return found
        # It is read only for advice, which terms amid its cells do not earn.
        advised = self._sorted(said | self._keys_in([*headers, *seen.edges()], seen.spans))
        return Promise([], [one for one in found.near if one in advised.near], advised.termed or found.termed[:1])

    def _keys_in(self, texts: Iterable[str], may_be_parted: bool) -> set[str]:
        """Of the terms in those that are short enough for headers. One that `may_be_parted` is sought across them."""
        index = self._index
        short = [text for text in texts if len(text) <= _MAX_HEADER]
        keys = term_finder(index).keys_in(" ".join(short))
        if len(keys) > 1 and not may_be_parted:
            return {hit.item for text in short for hit in (*index.contained(text), *index.markers.whole(text))}
        return keys

    def _sorted(self, keys: set[str]) -> Promise:
        """Most tables of a page have the same few terms, or none."""
        if (frozen := frozenset(keys)) not in self._known:
            self._known[frozen] = self._sort(keys)
        return self._known[frozen]

    def _sort(self, keys: set[str]) -> Promise:
        able, near, most = [], [], list[Profile]()
        for profile, needs in self._needs.items():
            ours = keys & profile.answering.keys()
            if needs and not ours:
                continue
            headed = len({slot for key in ours for slot in profile.answering[key]})
            lacking = [need for need in needs if ours.isdisjoint(need)]
            most = [profile] * headed if headed > len(most) else most
            if not lacking or (headed and len(lacking) <= headed and all(map(self._labels.is_titled, lacking))):
                able.append(profile)
            elif headed > 1 and len(lacking) == 1:
                near.append(profile)
        return Promise(able, near, most)
