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
from loader.page.glance import Glance, label_beside
from loader.page.page import Page
from loader.page.pairs import MAX_LABEL, is_anchor, name_as_words
from loader.page.table import Table
from loader.text import fold, words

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
        self._names = cache(self._names_for)
        self._is_titled = cache(self._follows_label)

    @cached_property
    def _spotter(self) -> Spotter:
        return spotter_of(self._index)

    def promise(self, table: Table) -> Promise:
        """First by the words of the whole table, which cost least, and only then by where they stand."""
        index = self._index
        if index.broad:
            return Promise(index.profiles, [], [])  # its likenesses, titles and names need no term in the table
        seen = Glance(table.node)
        headers = seen.header()
        said = {
            one.key
            for text in headers
            if len(text) <= 40 and not text[:1].isdigit()
            for one in read_heading((text,), index).said
        }
        if not seen.is_narrow:
            able, near, termed = self._sorted(said | self._spotter.keys_in(" ".join([seen.words(), *headers])))
            if not able and not near:
                return Promise([], [], self._sorted(said).termed or termed[:1])
        short = [text for text in seen.headings() if len(text) <= _MAX_HEADER]
        keys = self._spotter.keys_in(" ".join(short))
        if len(keys) > 1 and not seen.spans:
            keys = {hit.item for text in short for hit in (*index.contained(text), *index.markers.whole(text))}
        keys |= said
        found = self._sorted(keys)
        unheaded = [one for one in found.able if keys.isdisjoint(one.answering)]
        if unheaded and not any(index.is_telling(" ".join(text.split())[:300]) for text in seen.cells):
            return found._replace(able=[one for one in found.able if one not in unheaded])
        return found

    def loose_classes(self, taken: Container[Table | None]) -> Loose:
        """Those for which the rest of the page has a label, or a name in its markup, for all that they require."""
        if self._index.broad:
            return Loose(self._index.profiles, self._index.profiles)

        @cache
        def shown(keys: frozenset[str]) -> int:
            """In how many places, if fewer than two."""
            return len([*islice(self._places(keys, taken), 2)]) + self._in_data(keys)

        def recurs(keys: frozenset[str]) -> bool:
            return shown(keys) > 1 or self._is_titled(keys)

        single = [
            profile
            for profile, needs in self._needs.items()
            if all(self._spots(keys) or self._names(keys) or self._in_data(keys) for keys in needs)
            if all(map(shown, sorted(needs, key=lambda keys: len(self._spots(keys)))))
        ]
        # Structured data has no place among the record's labels.
        placed = {one: [keys for keys in self._needs[one] if not self._in_data(keys)] for one in single}
        near = [
            one
            for one in single
            if not placed[one][1:] or _stand_together([[*self._places(keys, taken)] for keys in placed[one]])
        ]
        in_cards = [profile for profile in near if all(map(recurs, self._needs[profile]))]
        worded = ([keys for keys in placed[one] if not self._names(keys)] for one in in_cards)
        own = [[keys for keys in needs if not self._is_titled(keys) or shown(keys) > 1][:1] for needs in worded]
        card_words = tuple(start for needs in own for start in self._starts(needs[0])) if all(own) else ()
        return Loose(near, in_cards, [one for one in single if one not in near], card_words)

    def _sorted(self, keys: set[str]) -> Promise:
        able, near, most = [], [], list[Profile]()
        for profile, needs in self._needs.items():
            ours = keys & profile.answering.keys()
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

        def has_key(hits: Iterable[Hit[str]]) -> bool:
            return any(hit.item in keys for hit in hits)

        for place, before in enumerate(spots.before_colons(number)):
            before = before.rstrip()[-2 * MAX_LABEL :]
            most = MAX_LABEL_WORDS + (0 if before.isascii() else 3)
            last = words(before)[-most:]
            hits = [hit for hit in index.contained(" ".join(last)) if hit.item in keys]
            if any(hit.end == len(last) for hit in hits):
                return True
            *earlier, clause = _CLAUSE.split(before)
            is_short = len(words(clause)) <= most and any(hit.start >= len(last) - len(words(clause)) for hit in hits)
            if is_short and (earlier or place or spots.opens_line(number)):
                return True
        if index.markers and any(has_key(index.markers.inside(text)) for text in spots.spellings(number)):
            return True
        line = spots.with_sequel(number).strip().partition("\n")[0]
        if not fold(line[:30].lstrip(EDGES)[:8]).startswith(self._starts(keys)):
            return False
        return (
            len(line) < 2 * MAX_LABEL
            and _DIGIT(line) is not None
            and has_key(index.contained(line))
            and spots.opens_line(number)
        )

    def _places(self, keys: frozenset[str], taken: Container[Table | None]) -> Iterator[int]:
        """The texts that a label, or a name in the markup, could show to be a value."""
        yield from self._labels(keys, taken)
        page = self._page
        for name in self._names(keys):
            elements = page.document.named(name)
            # A page's own record has no use for a value under a label that is no term.
            label = label_beside(elements[0]) if len(elements) == 1 else ""
            for element in elements if not label or read_heading((label,), self._index).said else ():
                number = None if is_anchor(element, name) else page.spots.within(element)
                if number is not None and not self._is_closed(page.table_of(number), taken):
                    yield number

    def _labels(self, keys: frozenset[str], taken: Container[Table | None]) -> Iterator[int]:
        page, index = self._page, self._index
        spots = page.spots
        for number in self._spots(keys):
            if not self._is_marked(number, keys):
                texts = (text for text in spots.spellings(number) if len(" ".join(text.split())) <= MAX_LABEL)
                text = next((one for one in texts if any(hit.item in keys for hit in index.contained(one))), None)
                if text is None:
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

    def _names_for(self, keys: frozenset[str]) -> list[str]:
        """The names in the markup that are made of a term."""
        starts = [start for start in self._starts(keys) if start in self._folded_names]
        names = {name for name in self._page.document.names if len(name) <= MAX_LABEL} if starts else ()
        found = (name for name in names if any(map(fold(name).__contains__, starts)))
        return [name for name in found if not keys.isdisjoint(named_by_markup(name_as_words(name), self._index))]

    def _in_data(self, keys: frozenset[str]) -> bool:
        return not keys.isdisjoint(self._data_keys)

    @cached_property
    def _folded_names(self) -> str:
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
