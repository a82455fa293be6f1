"""One class of the schema, as the matcher sees it."""

from collections.abc import Collection, Iterator, Sequence

from loader.annotate.ends import high_slots
from loader.annotate.slots import Slot, nearest, own_terms
from loader.lexicon import Lexicon
from loader.model import Entity, Value
from loader.text import words_of_name
from loader.values import Kind


class Profile:
    def __init__(self, entity: Entity, slots: Sequence[Slot], referred_to: bool) -> None:
        self.entity = entity
        self.key = own_terms(entity.meaning)
        self.slots = slots
        self.fillable = [slot for slot in slots if slot.recognizer and not slot.via]
        # Such as cities: other classes refer to it, and it has little more than a name.
        self.is_lookup = referred_to and len(self.fillable) <= 2
        self.naming = next((slot for slot in slots if slot.naming), None)
        self.broad = entity.neighbourhood is not None
        self.rarity = dict(entity.neighbourhood.rarity) if entity.neighbourhood else {}
        self.keywords = Lexicon((keyword, None) for keyword in entity.meaning.keywords)
        self.terms = Lexicon((term, None) for term in entity.meaning.terms)
        self.answering: dict[str, list[Slot]] = {}
        for slot in slots:
            for key in slot.answers:
                self.answering.setdefault(key, []).append(slot)
        # A required relationship is given by whatever names its target.
        self.required = {
            name: [slot for slot in slots if slot.name == name]
            or [slot for slot in slots if slot.via and slot.via[0].name == name]
            for name in entity.members
            if name in entity.required
        }
        # Records that are told apart by something else, as sittings are by their day, may have no name.
        self.needs_name = self.naming is not None and (self.naming.name in self.required or not self.required)
        self.is_nameless = bool(self.required) and not self.needs_name  # it is known by what it requires
        kinds = {slot.kind for found in self.required.values() for slot in found}
        self.is_dated = bool(kinds) and kinds <= {Kind.DATE, Kind.TIME, Kind.TIMESTAMP}
        headed = {slot: meaning for slot in slots if (meaning := slot.attribute.meaning) and meaning.heading}
        self.headed_slots = sorted(headed, key=lambda slot: -len(headed[slot].within))  # the innermost first
        self.high_slots = high_slots(slots)
        self.wholes = {own_terms(slot.whole) for slot in slots if slot.whole}
        self._units = {
            slot: unit
            for slot in slots
            for unit in slots
            if unit.via == slot.via and unit.attribute.unit_of == slot.attribute.name
        }

    def unit_slot(self, slot: Slot) -> Slot | None:
        return self._units.get(slot)

    def missing(self, given: Collection[Slot]) -> list[str]:
        given = {*given, *filter(None, map(self.unit_slot, given))}
        given |= {high for low, high in self.high_slots.items() if low.whole and low in given}
        return [name for name, slots in self.required.items() if given.isdisjoint(slots)]

    def including(self, slot: Slot, value: Value) -> Iterator[tuple[Slot, str]]:
        """The slots that a known value fills by inclusion, each with the IRI of its value."""
        for iri in value.within:
            # A slot that could hold the value itself is its peer, as a destination is to an origin.
            able = [
                one
                for one in self.slots
                if one.recognizer and iri in one.recognizer.values and value.iri not in one.recognizer.values
            ]
            kinship = {one: len(set(words_of_name(one.name)) & set(words_of_name(slot.name))) for one in able}
            closest = nearest([one for one in able if kinship[one] == max(kinship.values())])
            if len(closest) == 1:
                yield closest[0], iri

    def is_kin(self, other: "Profile") -> bool:
        """Whether one class is the other's subclass, or they have one parent."""
        ours, theirs = self.entity, other.entity
        by_schema = not {ours.name, *ours.bases[:1]}.isdisjoint({theirs.name, *theirs.bases[:1]})
        return by_schema or not {self.key, *ours.meaning.parents[:1]}.isdisjoint(
            {other.key, *theirs.meaning.parents[:1]}
        )
