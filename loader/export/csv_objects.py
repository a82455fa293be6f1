"""CSV: one row an object, under one header for all classes."""

from typing import TextIO

from loader.export.records import Sourced, attributes, relationships, value_of, with_related
from loader.export.rows import distinct_names, write_rows
from loader.export.text import plain
from loader.model import Model
from loader.objects import SemanticObject


def write_csv(objects: Sourced, model: Model, out: TextIO) -> None:
    names = list(dict.fromkeys(name for entity in model.entities.values() for name in entity.members))
    rows = (
        [obj.entity, source, obj.table, *map(_cells(obj, model).get, names)]
        for source, obj in with_related(objects, model)
    )
    write_rows(distinct_names(["class", "source", "table", *names]), rows, "csv", out)


def _cells(obj: SemanticObject, model: Model) -> dict[str, object]:
    cells = {attribute.name: value_of(attribute, facts) for attribute, facts in attributes(obj, model)}
    for relationship, targets in relationships(obj, model):
        labels = [_label(target, model) for target in targets]
        cells[relationship.name] = labels if relationship.collection else labels[0]
    return cells


def _label(obj: SemanticObject, model: Model) -> str:
    """What stands for a related object in one cell: its key, or with none, all its values."""
    cells = _cells(obj, model)
    return " / ".join(plain(cells[name]) for name in model.entities[obj.entity].key or cells if name in cells)
