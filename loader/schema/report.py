"""The mapping of a model, as text for a person."""

from loader.model import Attribute, Entity, Model, Relationship
from loader.values import NUMBERS


def describe(model: Model) -> str:
    """Each class with its concept and key, and each member with its type, its concept and what is demanded of it."""
    return "\n\n".join(map(_entity, model.entities.values()))


def _entity(entity: Entity) -> str:
    rows = [
        (member.name, _type(member), _concept(member), _notes(member, entity)) for member in entity.members.values()
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    key = ", ".join(entity.key) or "none, so each record of each source is a row"
    return "\n".join((f"class {entity.name}  <{entity.meaning.iri}>", *lines, f"  key: {key}"))


def _type(member: Attribute | Relationship) -> str:
    single = member.target if isinstance(member, Relationship) else member.type.declared
    return f"{member.collection}<{single}>" if member.collection else single


def _concept(member: Attribute | Relationship) -> str:
    if member.meaning:
        return f"<{member.meaning.iri}>"
    return f"the unit of {member.unit_of}" if isinstance(member, Attribute) and member.unit_of else "only from --set"


def _notes(member: Attribute | Relationship, entity: Entity) -> str:
    notes = [
        "key" if member.name in entity.key else "",
        "required" if member.name in entity.required else "",
        "naming" if member.name == entity.naming else "",
        f"inverse of {member.target}.{member.inverse}" if isinstance(member, Relationship) and member.inverse else "",
    ]
    if meaning := member.meaning:
        count = len(meaning.values)
        if meaning.unit:
            converted = isinstance(member, Attribute) and member.type.kind in NUMBERS
            notes.append(f"in {meaning.unit}" if converted else f"no number, so not converted to {meaning.unit}")
        notes.append(f"{count} known value{'s' * (count > 1)}" if count else "")
    return ", ".join(filter(None, notes))
