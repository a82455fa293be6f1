"""What a class requires that only a term could show. A page that lacks such a term has none of its records."""

from collections.abc import Sequence
from functools import lru_cache

from loader.annotate.index import Index
from loader.annotate.profile import Profile
from loader.annotate.slots import Slot

Needs = Sequence[frozenset[str]]  # for each required attribute that only a term could show, the keys of its terms


@lru_cache(maxsize=16)
def needs_of(index: Index, preset: frozenset[Slot]) -> dict[Profile, Needs]:
    def is_given(slot: Slot) -> bool:
        shown = slot.recognizer is not None and slot.recognizer.visible
        return slot in preset or slot.naming or shown or bool(slot.attribute.unit_of)

    return {
        profile: [
            frozenset(key for slot in slots for key in slot.answers)
            for slots in profile.required.values()
            if not any(map(is_given, slots))
        ]
        for profile in index.profiles
    }
