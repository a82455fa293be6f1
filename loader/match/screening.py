"""Rule out, at a glance, the classes that a table or a page could not fit. When in doubt they pass."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from loader.lexicon import Hit
from loader.match import weights
from loader.match.headings import named_by_markup, read_heading
from loader.match.index import Index
from loader.match.pieces import EDGES, MAX_LABEL_WORDS
from loader.match.profile import Profile
from loader.match.slots import Slot
from loader.match.spotting import Spotter, spotter_of
from loader.page.glance import glance, header_texts
from loader.page.page import Page
from loader.page.pairs import MAX_LABEL
from loader.page.table import Table
from loader.text import fold, split_name, words

_MAX_HEADER = 150
_CLAUSE = re.compile(r"[.,;|•·\n] | [-–—] |\n")
_DIGIT = re.compile(r"\d").search

Needs = Sequence[frozenset[str]]  # for each required attribute that only a term could show, the keys of its terms


class Promise(NamedTuple):
    """The classes that a table could fit, and those that it could only nearly fit."""

    able: list[Profile]
    near: list[Profile]
    termed: list[Profile]  # the class of which it has the most terms, once for each


class Loose(NamedTuple):
    """The classes that could be found outside tables: at all, and as several cards."""

    anywhere: list[Profile]
    in_cards: list[Profile]
    scattered: Sequence[Profile] = ()  # ruled out, though the page has their labels, since those stand far apart
    card_words: tuple[str, ...] = ()  # a card of any of the classes has one of these, if there are any


class Screen:
    def __init__(self, page: Page, index: Index, preset: Collection[Slot]) -> None:
        self._page, self._index = page, index
        self._needs = _needs(index, frozenset(preset))
        self._spots = cache(lambda keys: page.spots.having(self._starts(keys)))
        self._is_titled = cache(self._follows_label)

    @cached_property
    def _spotter(self) -> Spotter:
        return spotter_of(self._index)

    def promise(self, table: Table) -> Promise:
        """First by the words of the whole table, which cost least, and only then by where they stand."""
        index = self._index
        if index.broad:
            return Promise(index.profiles, [], [])  # its likenesses, titles and names need no term in the table
        headers = header_texts(table.node)
        said = {
            one.key
            for text in headers
            if len(text) <= 40 and not text[:1].isdigit()
            for one in read_heading((text,), index).said
        }
        keys = said | self._spotter.keys_in(" ".join([table.node.text(separator=" "), *headers]))
        able, near, termed = self._sorted(keys, index.profiles)
        if not able and not near:
            return Promise([], [], self._sorted(said, index.profiles).termed or termed[:1])
        seen = glance(table.node)
        cells = [text for row in seen.top for text in row]
        short = [text for text in (*cells, *seen.side) if len(text) <= _MAX_HEADER]
        keys = self._spotter.keys_in(" ".join(short))
        if len(keys) > 1 and not seen.spans:
            keys = {hit.item for text in short for hit in (*index.contained(text), *index.markers.whole(text))}
        keys |= said
        found = self._sorted(keys, index.profiles)
        unheaded = [one for one in found.able if keys.isdisjoint(one.answering)]
        if unheaded and not any(index.is_telling(" ".join(text.split())[:300]) for text in cells):
            return found._replace(able=[one for one in found.able if one not in unheaded])
        return found

    def loose_classes(self, taken: Container[Table | None]) -> Loose:
        """Those for which the rest of the page has a label, or a name in its markup, for all that they require."""
        if self._index.broad:
            return Loose(self._index.profiles, self._index.profiles)

        @cache
        def shown(keys: frozenset[str]) -> int:
            """In how many places, if fewer than two."""
            named = self._in_markup(keys)
            return named + len([*islice(self._labels(keys, taken), max(0, 2 - named))])

        def recurs(keys: frozenset[str]) -> bool:
            return shown(keys) > 1 or self._is_titled(keys)

        single = [
            profile
            for profile, needs in self._needs.items()
            if all(self._spots(keys) or self._in_markup(keys) for keys in needs)
            if all(map(shown, sorted(needs, key=lambda keys: len(self._spots(keys)))))
        ]
        # What the markup gives has no place of its own among the record's labels.
        placed = {one: [keys for keys in self._needs[one] if not self._in_markup(keys)] for one in single}
        near = [
            one
            for one in single
            if not placed[one][1:] or _stand_together([[*self._labels(keys, taken)] for keys in placed[one]])
        ]
        in_cards = [profile for profile in near if all(map(recurs, self._needs[profile]))]
        own = [[keys for keys in placed[one] if not self._is_titled(keys) or shown(keys) > 1][:1] for one in in_cards]
        card_words = tuple(start for needs in own for start in self._starts(needs[0])) if all(own) else ()
        return Loose(near, in_cards, [one for one in single if one not in near], card_words)

    def _sorted(self, keys: set[str], profiles: Iterable[Profile]) -> Promise:
        able, near, most = [], [], list[Profile]()
        for profile in profiles:
            ours, needs = keys & profile.answering.keys(), self._needs[profile]
            if needs and not ours:
                continue
            headed = len({slot for key in ours for slot in profile.answering[key]})
            lacking = [need for need in needs if ours.isdisjoint(need)]
            most = [profile] * headed if headed > len(most) else most
            if not lacking or (headed and len(lacking) <= headed and all(map(self._is_titled, lacking))):
                able.append(profile)
            elif headed > 1 and len(lacking) == 1:
                near.append(profile)
        return Promise(able, near, most)

    def _starts(self, keys: frozenset[str]) -> tuple[str, ...]:
        return self._spotter.starts(keys)

    def _follows_label(self, keys: frozenset[str]) -> bool:
        """Whether any text of the page could give the attribute as a title does: "Venue: Oslo", "Updated 9 March"."""
        return any(self._is_marked(number, keys) for number in self._spots(keys))

    def _is_marked(self, number: int, keys: frozenset[str]) -> bool:
        """Whether a colon, a marker or a figure after it makes a label of a term in a text."""
        index, spots = self._index, self._page.spots
        text = spots.texts[number]

        def has_key(hits: Iterable[Hit[str]]) -> bool:
            return any(hit.item in keys for hit in hits)

        for place, before in enumerate(spots.before_colons(number)):
            *earlier, clause = _CLAUSE.split(before[-2 * MAX_LABEL :])
            said, most = words(clause), MAX_LABEL_WORDS + (0 if clause.isascii() else 3)
            hits = [hit for hit in index.contained(" ".join(said[-most:])) if hit.item in keys]
            if any(hit.end == min(len(said), most) for hit in hits):
                return True
            if hits and len(said) <= most and (earlier or place or spots.opens_line(number)):
                return True
        if index.markers and has_key(index.markers.inside(text)):
            return True
        if not fold(text[:30].lstrip(EDGES + "\n")[:8]).startswith(self._starts(keys)):
            return False
        line = spots.with_sequel(number).strip().partition("\n")[0]
        return (
            len(line) < 2 * MAX_LABEL
            and _DIGIT(line) is not None
            and has_key(index.contained(line))
            and spots.opens_line(number)
        )

    def _labels(self, keys: frozenset[str], taken: Container[Table | None]) -> Iterator[int]:
        page, index = self._page, self._index
        spots = page.spots
        for number in self._spots(keys):
            text = spots.texts[number].strip()
            if not self._is_marked(number, keys):
                if len(text) > MAX_LABEL or not any(hit.item in keys for hit in index.contained(text)):
                    continue
                standing = spots.standing(number)
                if standing == "none" or (standing == "exact" and not index.is_label(text)):
                    continue
                if page.table_of(number) is None and not self._has_value(number, taken):
                    continue
            if not self._is_closed(page.table_of(number), taken):
                yield number

    def _has_value(self, number: int, taken: Container[Table | None]) -> bool:
        """A heading over a table of records, or over another heading, labels nothing."""
        spots = self._page.spots
        after = spots.after_heading(number)
        return after is None or not (spots.heading_of(after) or self._is_closed(self._page.table_of(after), taken))

    def _is_closed(self, table: Table | None, taken: Container[Table | None]) -> bool:
        return table is not None and (table in taken or self._page.holds_no_labels(table))

    def _in_markup(self, keys: frozenset[str]) -> int:
        """How many elements are named for a term, with one more if structured data has it."""
        names, starts = self._page.document.names, [start for start in self._starts(keys) if start in self._names]
        found = (name for name in names if len(name) <= MAX_LABEL and any(map(fold(name).__contains__, starts)))
        named = (
            one for one in found if not keys.isdisjoint(named_by_markup(split_name(one).replace("-", " "), self._index))
        )
        return (sum(map(names.__getitem__, named)) if starts else 0) + (not keys.isdisjoint(self._data_keys))

    @cached_property
    def _names(self) -> str:
        return fold(" ".join(self._page.document.names))

    @cached_property
    def _data_keys(self) -> set[str]:
        things = self._page.document.things
        return self._spotter.keys_in(" ".join(one.label or "" for thing in things for one in thing.fragments))


def _stand_together(places: Sequence[Sequence[int]]) -> bool:
    """Whether one of each lies near one of the first."""
    ordered = [sorted(found) for found in places[1:]]

    def is_near(start: int, others: Sequence[int]) -> bool:
        return bisect_left(others, start - weights.APART) < bisect_right(others, start + weights.APART)

    return not ordered or any(all(is_near(start, others) for others in ordered) for start in places[0])


@lru_cache(maxsize=16)
def _needs(index: Index, preset: frozenset[Slot]) -> dict[Profile, Needs]:
    def is_given(slot: Slot) -> bool:
        shown = slot.signs is not None and slot.signs.visible
        return slot in preset or slot.naming or shown or bool(slot.attribute.unit_of)

    return {
        profile: [
            frozenset(key for slot in slots for key in slot.answers)
            for slots in profile.required.values()
            if not any(map(is_given, slots))
        ]
        for profile in index.profiles
    }
