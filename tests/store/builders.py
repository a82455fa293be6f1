"""Models, objects and loads built by hand."""

from decimal import Decimal

from loader.model import Attribute, Entity, Meaning, Model, Relationship
from loader.objects import Extraction, Fact, Reject, SemanticObject
from loader.store import SourceLoad, Store
from loader.values.types import Kind, ValueType

_MEANING = Meaning("urn:test", "test", ())
_TYPES = {kind.value: ValueType(kind) for kind in Kind} | {
    "short": ValueType(Kind.INTEGER, -(2**15), 2**15 - 1),
    "huge": ValueType(Kind.INTEGER, 0, 2**64 - 1),
    "string5": ValueType(Kind.STRING, length=5),
}


def entity(name, members, *, key="", extent=None):
    """`members` reads "name, price decimal, tags set string, maker Maker products"; a capital starts a class."""
    attributes, relationships = [], []
    for member in members.split(","):
        member_name, *words = member.split()
        collection = words.pop(0) if words and words[0] in ("set", "list", "bag") else None
        kind, *inverse = words or ["string"]
        if kind in _TYPES:
            unit_of = member_name.removesuffix("_unit") if member_name.endswith("_unit") else None
            attributes.append(Attribute(member_name, _TYPES[kind], _MEANING, collection, unit_of))
        else:
            relationships.append(Relationship(member_name, kind, _MEANING, collection, *inverse))
    names = tuple(key.split())
    return Entity(name, _MEANING, tuple(attributes), tuple(relationships), extent, names, frozenset(names))


def model(*entities):
    return Model({found.name: found for found in entities})


def thing(kind, /, **members):
    """An object. Members that are objects, or lists of them, become its links."""
    found = SemanticObject(kind, "1", None, {})
    for column, (name, given) in enumerate(members.items()):
        items = given if isinstance(given, list) else [given]
        if not items or given is None:
            continue
        if isinstance(items[0], SemanticObject):
            found.links[name] = items
        else:
            facts = [item if isinstance(item, Fact) else Fact(item, str(item), "header", 1, column) for item in items]
            found.values[name] = facts if isinstance(given, list) else facts[0]
    return found


def page(name, *objects, snapshot=None, priority=0, rejects=(), columns=None):
    extraction = Extraction(name, "utf-8", list(objects), list(rejects), columns=columns or {})
    return SourceLoad(name, snapshot, str(hash(repr(objects))), "settings", priority, extraction)


def load(db, schema, *pages, **options):
    """One run of one batch. Gives the outcomes."""
    with Store(db, schema) as store:
        return store.write(pages, **options)


def products(members="name, price decimal, price_unit, stock integer, tags set string", key="name"):
    return model(entity("Product", members, key=key, extent="products"))


def product(name, price=None, **members):
    return thing("Product", name=name, price=Decimal(price) if isinstance(price, str) else price, **members)


def reject(raw):
    return Reject("not a number", "not a number: mend the cell", raw, "Product", "price", "1", 2, 1)


GOODS = products()
