"""Rule out, at a glance, the tables and pages that no class could fit. When in doubt they pass."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache

from loader.match.headings import named_by_markup, read_heading
from loader.match.index import Index
from loader.match.profile import Profile
from loader.match.slots import Slot
from loader.page.glance import Glance
from loader.page.page import Page
from loader.text import WORD, fold, singulars, words

_MAX_HEADER = 150
_MAX_LABEL = 50
_COLON = re.compile("[:：]")
_STEM = 4


class Screen:
    def __init__(self, page: Page, index: Index, preset: Collection[Slot]) -> None:
        self._page, self._index, self._preset = page, index, preset

    def promise(self, glance: Glance) -> tuple[bool, int]:
        """Whether a table could fit or nearly fit a class, and for how many attributes it seems to have terms."""
        if self._index.broad:
            return True, 0  # its likenesses, titles and names need no term in the table
        cells = [text for row in glance.top for text in row]
        first = next((row for row in glance.top if len(row) > 1), [])
        short = [text for text in (*cells, *glance.side) if len(text) <= _MAX_HEADER]
        keys = _keys_in(short, self._index)
        if len(keys) > 1 and not glance.spans:
            keys = {
                hit.item for text in short for hit in (*self._index.contained(text), *self._index.markers.whole(text))
            }
        keys.update(said.key for text in first if len(text) <= 40 for said in read_heading((text,), self._index).said)
        most = 0
        for profile in self._index.profiles:
            headed = {slot for key in keys for slot in profile.answering.get(key, ())}
            lacking = self._lacking(profile, headed)
            most = max(most, len(headed))
            if len(headed) > 1 and len(lacking) <= 1:
                return True, most
            if lacking and not (headed and self._are_labelled(lacking)):
                continue
            if headed or any(self._index.is_telling(" ".join(text.split())[:300]) for text in cells):
                return True, most
        return False, most

    def loose_classes(self) -> list[Profile]:
        """Those for which the page has a label, or a name in its markup, for each thing that they require."""
        if self._index.broad:
            return self._index.profiles
        return [one for one in self._index.profiles if self._are_labelled(self._lacking(one, ()), markup=True)]

    def _lacking(self, profile: Profile, headed: Collection[Slot]) -> list[Sequence[Slot]]:
        """The required attributes that only a term could show, and that have none yet."""

        def is_given(slot: Slot) -> bool:
            shown = slot.signs is not None and slot.signs.visible
            return slot in headed or slot in self._preset or slot.naming or shown or bool(slot.attribute.unit_of)

        return [slots for slots in profile.required.values() if not any(map(is_given, slots))]

    def _are_labelled(self, lacking: Iterable[Sequence[Slot]], markup: bool = False) -> bool:
        def has_label(slots: Sequence[Slot]) -> bool:
            keys = {key for slot in slots for key in slot.answers}
            return not keys.isdisjoint(self._label_keys) or (markup and not keys.isdisjoint(self._markup_keys))

        return all(map(has_label, lacking))

    @cached_property
    def _label_keys(self) -> set[str]:
        """Of the terms before colons, and in short texts that are neither links nor the headers of a table."""
        counts = Counter(map(str.strip, self._page.document.text.split("\n")))
        counts.subtract(text for table in self._page.tables for text in self._page.glance(table).headers)
        labels = [part[-_MAX_LABEL:] for text in counts for part in _COLON.split(text)[:-1]]
        counts.subtract(self._page.document.link_texts)
        short = [text for text, count in counts.items() if count > 0 and 0 < len(text) <= _MAX_LABEL]
        # Prose that links break into short pieces goes on in lower case.
        labels += (text for text in short if text[0].isalnum() and not (text[0].islower() and " " in text))
        keys = {hit.item for text in labels for hit in self._index.contained(text)}
        if self._index.markers:
            keys |= _keys_in(counts, self._index) & {key for _, key in self._index.markers.phrases()}
        return keys

    @cached_property
    def _markup_keys(self) -> set[str]:
        labels = [fragment.label or "" for thing in self._page.document.things for fragment in thing.fragments]
        names = {name for name in self._page.document.class_names if len(name) <= _MAX_LABEL}
        return _keys_in(labels, self._index) | {key for name in names for key in named_by_markup(name, self._index)}


def _keys_in(texts: Iterable[str], index: Index) -> set[str]:
    """The terms and markers whose words all occur, in any order, going by how they start."""
    stems = {word[:_STEM] for word in WORD.findall(fold(" ".join(texts)))}
    terms = _by_stem(index)
    return {key for stem in stems & terms.keys() for rest, key in terms[stem] if all(stems & forms for forms in rest)}


@lru_cache(maxsize=4)
def _by_stem(index: Index) -> dict[str, list[tuple[list[set[str]], str]]]:
    terms: dict[str, list[tuple[list[set[str]], str]]] = {}
    for phrase, key in (*index.terms.phrases(), *index.markers.phrases()):
        said = words(phrase)
        # "e-mail" may be written "email".
        for spelling in {said, ("".join(said),)} if said else ():
            first, *rest = map(_stems, spelling)
            for stem in first:
                terms.setdefault(stem, []).append((rest, key))
    return terms


def _stems(word: str) -> set[str]:
    """A short word's plural may start otherwise than the word: "city" and "cities"."""
    plurals = (
        word + "s",
        word + "es",
        word[:-1] + "ies",
        word[:-1] + "ces",
        word[:-1] + "is",
        word[:-2] + "oes",
        word[:-1] + "ns",
    )
    return {form[:_STEM] for form in (word, *singulars(word), *(plurals if len(word) > 2 else ()))}
