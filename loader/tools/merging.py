"""What a key would do to some records, before any is stored."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from loader.export import plain
from loader.model import Model
from loader.objects import Fact, SemanticObject
from loader.run.inputs import expect_model
from loader.store.namesakes import Namesakes
from loader.text import key_form


class Merge(NamedTuple):
    """Records that would become one row, though they disagree."""

    entity: str
    key: list[str]
    records: int
    differing: list[str]  # the single members of which only one value would be kept


def merges(objects: Iterable[SemanticObject], model: Model) -> list[Merge]:
    """The largest first."""
    expect_model(model)
    namesakes: defaultdict[object, Namesakes] = defaultdict(Namesakes)
    groups = defaultdict(list)
    for one in objects:
        if key := _key(one, model):
            folded = (one.entity, *map(key_form, key))
            groups[folded, namesakes[folded].place(tuple(key))].append(one)
    found = [
        Merge(records[0].entity, _key(records[0], model), len(records), differing)
        for records in groups.values()
        if records[1:] and (differing := _differing(records, model))
    ]
    return sorted(found, key=lambda merge: -merge.records)


def _key(record: SemanticObject, model: Model) -> list[str]:
    return [_text(record, name, model) for name in model.entities[record.entity].key]


def _text(record: SemanticObject, member: str, model: Model) -> str:
    """A related object goes by its own key."""
    if isinstance(fact := record.values.get(member), Fact):
        return plain(fact.value)
    return ", ".join(part for other in record.links.get(member, ()) for part in _key(other, model))


def _differing(records: list[SemanticObject], model: Model) -> list[str]:
    entity = model.entities[records[0].entity]
    single = (name for name, member in entity.members.items() if not member.collection and name not in entity.key)
    return [name for name in single if len({_value(one, name, model) for one in records} - {""}) > 1]


def _value(record: SemanticObject, member: str, model: Model) -> object:
    fact = record.values.get(member)
    return fact.value if isinstance(fact, Fact) else key_form(_text(record, member, model))
