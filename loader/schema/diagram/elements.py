"""A model as a diagram shows it: boxes, and lines between them."""

from collections.abc import Iterator
from typing import NamedTuple

from loader.model import Attribute, Entity, Model, Relationship


class Row(NamedTuple):
    name: str
    type: str
    cardinality: str
    key: bool


class Link(NamedTuple):
    """A relationship together with its inverse. One with no name is inheritance, from a class to its base."""

    source: str
    target: str
    name: str = ""
    inverse: str | None = None
    sources: str = ""  # how many a target has
    targets: str = ""  # how many a source has


def rows(entity: Entity, model: Model) -> list[Row]:
    return [
        Row(member.name, _type(member), _cardinality(member, entity), member.name in entity.key)
        for member in _own(entity, model)
    ]


def links(model: Model) -> Iterator[Link]:
    """Each pair of inverses once, from the side that has one of the other."""
    ends = [
        (entity, member)
        for entity in model.entities.values()
        for member in _own(entity, model)
        if isinstance(member, Relationship) and member.target in model.entities
    ]
    drawn: set[tuple[str, str | None]] = set()
    for entity, member in sorted(ends, key=lambda end: end[1].collection is not None):
        if (entity.name, member.name) not in drawn:
            target = model.entities[member.target]
            inverse = target.members.get(member.inverse or "")
            sources = _cardinality(inverse, target) if inverse else "0..*"
            drawn.add((target.name, member.inverse))
            yield Link(entity.name, target.name, member.name, member.inverse, sources, _cardinality(member, entity))
    for entity in model.entities.values():
        if base := _base(entity, model):
            yield Link(entity.name, base.name)


def _base(entity: Entity, model: Model) -> Entity | None:
    return next((model.entities[name] for name in entity.bases if name in model.entities), None)


def _own(entity: Entity, model: Model) -> list[Attribute | Relationship]:
    """Less what the box of its base shows; but a key that differs from the base's is shown in full."""
    base = _base(entity, model)
    shown = set(base.members) - set(entity.key if entity.key != base.key else ()) if base else set()
    return [member for member in entity.members.values() if member.name not in shown]


def _type(member: Attribute | Relationship) -> str:
    return member.target if isinstance(member, Relationship) else member.type.declared


def _cardinality(member: Attribute | Relationship, entity: Entity) -> str:
    required = member.name in entity.required
    if member.collection:
        return "1..*" if required else "0..*"
    return "1" if required else "0..1"
