"""Attributes that hold the two ends of one range: `price.low` and `price.high`, `startDate` and `endDate`."""

from collections.abc import Sequence
from dataclasses import replace

from loader.annotate.slots import RecognizerOf, Slot, own_terms
from loader.text import words_of_name
from loader.values import Kind
from loader.words import HIGHS, LOWS


def high_slots(slots: Sequence[Slot]) -> dict[Slot, Slot]:
    """By the slot of each low end, that of its high end."""
    able = [slot for slot in slots if slot.kind not in (Kind.STRING, Kind.BOOLEAN) and not slot.many]
    highs = {(slot.via, slot.kind, rest): slot for slot in able if (rest := _less(slot, HIGHS)) is not None}
    lows = {slot: (slot.via, slot.kind, rest) for slot in able if (rest := _less(slot, LOWS)) is not None}
    return {slot: highs[key] for slot, key in lows.items() if highs.get(key, slot) is not slot}


def with_wholes(slots: list[Slot], recognizer_of: RecognizerOf) -> list[Slot]:
    """A struct's low end answers for the struct, so that "Price" heads it. Both ends are read as the struct is."""
    for low, high in high_slots(slots).items():
        whole = low.attribute.whole
        if whole is None or not (low.attribute.meaning and high.attribute.meaning):
            continue
        low.whole = whole
        low.answers[own_terms(whole)] = 1.0
        if (whole.formats or whole.unit or whole.markers) and (recognizer := recognizer_of(whole, None, low.kind)):
            recognizer.take_ranges()
            low.recognizer = recognizer
        for slot in (low, high):
            own = slot.attribute.meaning or whole
            meaning = replace(own, unit=own.unit or whole.unit, formats=own.formats or whole.formats)
            slot.attribute = replace(slot.attribute, meaning=meaning)
    return slots


def _less(slot: Slot, listed: frozenset[str]) -> tuple[str, ...] | None:
    """The other words of its name. None where it has none of these."""
    said = words_of_name(slot.attribute.name)
    rest = tuple(word for word in said if word not in listed)
    return None if rest == said else rest
