"""What a record can fill: its class's attributes, and those of the objects that it is related to."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from loader import weights
from loader.annotate.recognizers import Recognizer
from loader.model import Attribute, Entity, Meaning, Model, Relationship
from loader.text import split_name, words
from loader.values import NUMBERS, Kind
from loader.words import IDENTIFIERS

_MAX_HOPS = 3

RecognizerOf = Callable[[Meaning, Meaning | None, Kind], Recognizer | None]


def own_terms(meaning: Meaning) -> str:
    """The key under which a concept's terms are indexed."""
    return meaning.iri


def range_terms(meaning: Meaning) -> str:
    return f"range {meaning.iri}"


@dataclass(eq=False)
class Slot:
    via: tuple[Relationship, ...]
    attribute: Attribute
    names: bool  # it holds the name of the class that it is in
    recognizer: Recognizer | None = None  # None where no page can fill it
    answers: dict[str, float] = field(default_factory=dict)  # the keys of the terms that head it, and how well
    whole: Meaning | None = None  # of the low end of a range: what the range is of

    def __post_init__(self) -> None:
        steps = [relationship.name for relationship in self.via]
        self.path = ".".join([*steps, self.attribute.name])  # "city.name", where its name is "city"
        self.name = ".".join(steps) if self.via and self.names else self.path
        self.kind = self.attribute.type.kind
        self.numeric = self.kind in NUMBERS
        self.many = bool(self.attribute.collection or (self.via and self.via[-1].collection))
        self.naming = self.names and not self.via
        self.owners = self.via[:-1] if self.names else self.via  # the steps to the object that it speaks of

    @property
    def is_comparable(self) -> bool:
        """Whether a page that shows its value shows it as embedded data writes it. A duration it writes otherwise."""
        return not (self.recognizer and self.recognizer.meaning.unit) and self.kind in (Kind.STRING, *NUMBERS)

    @property
    def is_identifier(self) -> bool:
        """Whether it holds a site's own number for a record, in no particular form."""
        has_form = self.recognizer is None or self.recognizer.telling
        return self.kind is Kind.STRING and not (self.via or self.many or has_form) and self.is_termed(IDENTIFIERS)

    def is_termed(self, listed: frozenset[str]) -> bool:
        """Whether its name or one of its terms has one of these words."""
        terms = self.attribute.meaning.terms if self.attribute.meaning else ()
        return any(not listed.isdisjoint(words(term)) for term in (split_name(self.attribute.name), *terms))


def nearest(slots: Sequence[Slot]) -> list[Slot]:
    """What the record and a related object could both hold is the record's."""
    hops = min((len(slot.via) for slot in slots), default=0)
    return [slot for slot in slots if len(slot.via) == hops]


def slots_of(entity: Entity, model: Model, recognizer_of: RecognizerOf) -> list[Slot]:
    return list(_slots(entity, (), (entity.name,), model, recognizer_of))


def _slots(
    entity: Entity, via: tuple[Relationship, ...], seen: tuple[str, ...], model: Model, recognizer_of: RecognizerOf
) -> Iterator[Slot]:
    # A list of related things, or one of the record's own class, can only be given by name.
    by_name_only = bool(via) and (via[-1].collection is not None or entity.name in seen[:-1])
    name = entity.naming or _sole_key(entity, via)
    if by_name_only and not entity.required <= {name}:
        return
    for attribute in entity.attributes:
        if attribute.name == name:
            yield _naming_slot(entity, attribute, via, recognizer_of)
        elif not by_name_only:
            yield _plain_slot(attribute, via, recognizer_of)
    for relationship in entity.relationships if not by_name_only and len(via) < _MAX_HOPS else ():
        backwards = bool(via) and (relationship.collection is not None or relationship.name == via[-1].inverse)
        if not backwards:
            target = model.entities[relationship.target]
            yield from _slots(target, (*via, relationship), (*seen, target.name), model, recognizer_of)


def _sole_key(entity: Entity, via: tuple[Relationship, ...]) -> str | None:
    """A related class with no name is referred to by its key."""
    return entity.key[0] if via and len(entity.key) == 1 else None


def _plain_slot(attribute: Attribute, via: tuple[Relationship, ...], recognizer_of: RecognizerOf) -> Slot:
    meaning = attribute.meaning
    if meaning is None:
        return Slot(via, attribute, names=False)
    answers = {own_terms(meaning): 1.0, range_terms(meaning): weights.RANGE_TERM}
    return Slot(via, attribute, False, recognizer_of(meaning, None, attribute.type.kind), answers)


def _naming_slot(
    entity: Entity, attribute: Attribute, via: tuple[Relationship, ...], recognizer_of: RecognizerOf
) -> Slot:
    meaning = attribute.meaning
    if not via:
        answers = {own_terms(entity.meaning): 1.0} | ({own_terms(meaning): 1.0} if meaning else {})
        answers |= dict.fromkeys(() if entity.neighbourhood else entity.meaning.parents, weights.RANGE_TERM)
        return Slot(
            via,
            attribute,
            True,
            recognizer_of(meaning, entity.meaning, attribute.type.kind) if meaning else None,
            answers,
        )
    role = via[-1].meaning
    if role is None:
        return Slot(via, attribute, names=True)
    answers = dict.fromkeys((own_terms(entity.meaning), range_terms(role)), weights.RANGE_TERM) | {own_terms(role): 1.0}
    if meaning and not entity.naming:
        return Slot(
            via,
            attribute,
            True,
            recognizer_of(meaning, entity.meaning, attribute.type.kind),
            answers | {own_terms(meaning): 1.0},
        )
    return Slot(via, attribute, True, recognizer_of(role, entity.meaning, attribute.type.kind), answers)


def slot_names(entity: Entity, model: Model) -> list[str]:
    """What users call a class's slots. Nothing is made for recognising their values."""
    return [slot.name for slot in slots_of(entity, model, lambda *_: None)]
