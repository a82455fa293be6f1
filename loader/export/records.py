"""Objects as plain Python values, and the related objects that stand beside a source's records."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from loader.model import Attribute, Entity, Model, Relationship
from loader.objects import Fact, SemanticObject

Sourced = Iterable[tuple[str, SemanticObject]]


def as_dict(source: str, obj: SemanticObject, model: Model) -> dict[str, Any]:
    """A line of `extract`, with Python values. A struct's fields and a related object's values are nested."""
    return {"class": obj.entity, "source": source, "table": obj.table, "values": _values(obj, model)}


def attributes(obj: SemanticObject, model: Model) -> Iterator[tuple[Attribute, list[Fact]]]:
    """Those that have a value, in the schema's order."""
    for attribute in model.entities[obj.entity].attributes:
        if given := obj.values.get(attribute.name):
            yield attribute, given if isinstance(given, list) else [given]


def by_struct(obj: SemanticObject, model: Model, held: Callable[[Attribute, list[Fact]], object]) -> dict[str, Any]:
    """What `held` gives for each attribute, with a struct's fields nested under its name."""
    tree: dict[str, Any] = {}
    for attribute, facts in attributes(obj, model):
        *structs, name = attribute.name.split(".")
        holder = tree
        for struct in structs:
            holder = holder.setdefault(struct, {})
        holder[name] = held(attribute, facts)
    return tree


def value_of(attribute: Attribute, facts: list[Fact]) -> object:
    return [fact.value for fact in facts] if attribute.collection else facts[0].value


def relationships(obj: SemanticObject, model: Model) -> Iterator[tuple[Relationship, list[SemanticObject]]]:
    for relationship in model.entities[obj.entity].relationships:
        if targets := obj.links.get(relationship.name):
            yield relationship, targets if relationship.collection else targets[-1:]


def with_related(objects: Sourced, model: Model) -> Iterator[tuple[str, SemanticObject]]:
    """Each source's records, and after them the distinct objects that they refer to: all that a load would store."""
    has_relationships = any(entity.relationships for entity in model.entities.values())
    for source, pairs in groupby(objects, itemgetter(0)):
        records = []
        for pair in pairs:
            yield pair
            if has_relationships:
                records.append(pair[1])
        own = set(map(id, records))
        related: dict[Hashable, SemanticObject] = {}
        for record in records:
            _gather(record, model, own, related)
        for found in related.values():
            yield source, found


def identity(found: SemanticObject, owner: SemanticObject, relationship: Relationship, model: Model) -> Hashable:
    """Related objects of one source that are alike are one, unless each belongs to the object that links to it."""
    return _content(found), id(owner) if _is_owned(model.entities[relationship.target], relationship) else None


def _values(obj: SemanticObject, model: Model) -> dict[str, Any]:
    values = by_struct(obj, model, value_of)
    for relationship, targets in relationships(obj, model):
        nested = [_values(target, model) for target in targets]
        values[relationship.name] = nested if relationship.collection else nested[0]
    return values


def _gather(owner: SemanticObject, model: Model, records: set[int], related: dict[Hashable, SemanticObject]) -> None:
    for relationship, targets in relationships(owner, model):
        for target in targets:
            if id(target) not in records and (key := identity(target, owner, relationship, model)) not in related:
                related[key] = target
                _gather(target, model, records, related)


def _content(obj: SemanticObject) -> Hashable:
    values = frozenset(
        (name, tuple(fact.value for fact in given) if isinstance(given, list) else given.value)
        for name, given in obj.values.items()
    )
    return obj.entity, values, frozenset((name, tuple(map(_content, links))) for name, links in obj.links.items())


def _is_owned(target: Entity, relationship: Relationship) -> bool:
    back = target.members.get(relationship.inverse or "")
    return back is not None and not back.collection and (back.name in target.key or not target.key)
