"""Find the class, attribute, concept, table, field or record that a user named, or say what there is."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from loader.annotate.index import Index
from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.errors import UsageError
from loader.match.decisions import Decision
from loader.regions.region import Region
from loader.rules.corrections import TermKind
from loader.text import key_form, words, words_of_name

_LISTED = 30


class Concept(NamedTuple):
    iri: str
    name: str  # as a user would call it
    home: str  # the IRI of a concept of the ontology that it belongs to


def class_named(name: str, index: Index) -> Profile:
    for profile in index.profiles:
        if words_of_name(name) in (
            words_of_name(profile.entity.name),
            words_of_name(profile.entity.extent or profile.entity.name),
        ):
            return profile
    raise UsageError(f"the schema has no class {name!r}; it has {listed(index.model.entities)}")


def slots_named(name: str, profiles: Iterable[Profile]) -> dict[Profile, Slot]:
    """In the schema's spelling or the table's, with or without its class."""
    return {
        profile: slot
        for profile in profiles
        for slot in profile.slots
        if words_of_name(name) in (words_of_name(slot.name), words_of_name(f"{profile.entity.name}.{slot.name}"))
    }


def slot_named(name: str, profile: Profile) -> Slot:
    if found := slots_named(name, [profile]):
        return found[profile]
    names = listed(slot.name for slot in profile.slots)
    raise UsageError(f"{profile.entity.name} has no attribute {name!r}; it has {names}. --class changes the class")


def concept_of_slot(slot: Slot, profile: Profile, index: Index, kind: TermKind) -> Concept | None:
    """A related object's name stands for the relationship; values are of a class, where there is one."""
    meaning, owner = slot.attribute.meaning, index.model.entities[slot.via[-1].target] if slot.via else profile.entity
    name = f"{profile.entity.name}.{slot.name}"
    if slot.names and kind == "value":
        return Concept(owner.meaning.iri, owner.name, owner.meaning.iri)
    if slot.names and slot.via:
        meaning = slot.via[-1].meaning
    if meaning is None:
        return None
    iri = meaning.ranges[0] if kind == "value" and len(meaning.ranges) == 1 else meaning.iri
    return Concept(iri, name, meaning.iri)


def concept_named(name: str, index: Index, kind: TermKind) -> Concept:
    exact = index.model.entities.get(name)
    slots = {} if exact else slots_named(name, index.profiles)
    concepts = {one.iri: one for profile, slot in slots.items() if (one := concept_of_slot(slot, profile, index, kind))}
    if len(concepts) > 1:
        raise UsageError(f"{name!r} could be {' or '.join(one.name for one in concepts.values())}; name one of these")
    if concepts:
        return next(iter(concepts.values()))
    if slots:
        raise UsageError(f"{name} has no concept in the ontology, so it can have no {kind}")
    for entity in index.model.entities.values():
        if words_of_name(entity.name) == words_of_name(name):
            return Concept(entity.meaning.iri, entity.name, entity.meaning.iri)
    values = {hit.item.iri: hit.item for hit in index.values.whole(name)} if kind == "synonym" else {}
    if len(values) == 1:
        ((iri, value),) = values.items()
        recognizer = next(one for one in index.telling if iri in one.values)
        return Concept(iri, value.label, recognizer.meaning.iri)
    if values:
        raise UsageError(f"{name!r} is several known values ({listed(values)}); add the synonym in the ontology")
    known = {*index.model.entities, *(slot.name for profile in index.profiles for slot in profile.fillable)}
    what = "class, attribute or known value" if kind == "synonym" else "class or attribute"
    raise UsageError(f"the model has no {what} {name!r}; it has {listed(sorted(known))}")


def table_named(label: str, decisions: Sequence[Decision]) -> Decision | None:
    """None for the page's own record where it has none as yet."""
    found = next((one for one in decisions if one.label == label), None)
    if found is None and label != "page":
        has = f"it has {listed(one.label for one in decisions)}" if decisions else "it has none"
        loose = "" if label[:1].isdigit() else "; cards and grids are found once --add-synonym names a label of theirs"
        raise UsageError(f"the page has no table {label!r}; {has}. `ontoload explain` shows them{loose}")
    return found


def field_named(name: int | str, region: Region) -> int | None:
    """Its place. A number outranks a header that is one."""
    names = region.field_names()
    if str(name) in names:
        return names.index(str(name))
    fields, text = list(enumerate(region.fields)), str(name)
    found = [place for place, field in fields if field.header and key_form(field.label) == key_form(text)]
    found = found or [place for place, one in fields if words(text) and words(text) in map(words, one.header[-1:])]
    if len(found) > 1:
        raise UsageError(
            f"several fields are headed {text!r}; name one by its number: {listed(names[at] for at in found)}"
        )
    return found[0] if found else None


def fields_listed(region: Region) -> str:
    pairs = zip(region.field_names(), region.fields, strict=True)
    return listed(f"{name} {field.label!r}" if field.header else name for name, field in pairs)


def listed(names: Iterable[str]) -> str:
    every = list(names)
    return ", ".join(every[:_LISTED]) + (f" and {len(every) - _LISTED} more" if every[_LISTED:] else "")
