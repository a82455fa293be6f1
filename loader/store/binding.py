"""A model's names tied to the stored tables and members."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from loader.model import Entity
from loader.store.cells import canonical
from loader.store.layout import Layout, Member, Table
from loader.store.planning import Plan


@dataclass(frozen=True)
class Link:
    """How a relationship is stored: on this side, on the target's, or on both."""

    target: str  # an entity's name
    forward: Member | None
    back: Member | None
    owns: bool  # the target's identity depends on the object that links to it


@dataclass(frozen=True)
class Binding:
    entity: Entity
    table: Table
    attributes: Mapping[str, tuple[int, Callable[[Any], str]]]  # the member's id, and its canonical form
    links: Mapping[str, Link]
    names: Mapping[int, str]  # the schema's name for each member


Bindings = Mapping[str, Binding]  # by the entity's name


def bind(planned: Plan, layout: Layout) -> Bindings:
    members = {
        entity: {name: layout[part.table.name].by_name[member.name] for name, member in part.members.items()}
        for entity, part in planned.items()
    }
    bindings = {}
    for entity, part in planned.items():
        own = members[entity]
        links = {}
        for relationship in part.entity.relationships:
            inverse = part.inverses.get(relationship.name)
            forward = own.get(relationship.name)
            back = members[relationship.target].get(inverse.name) if inverse else None
            dependent = back and not back.collection and (back.in_key or not planned[relationship.target].table.key)
            owns = bool(dependent) and not (forward and forward.in_key)
            links[relationship.name] = Link(relationship.target, forward, back, owns)
        attributes = {name: (member.id, canonical(member)) for name, member in own.items() if not member.target}
        names = {member.id: name for name, member in own.items()}
        bindings[entity] = Binding(part.entity, layout[part.table.name], attributes, links, names)
    return bindings
