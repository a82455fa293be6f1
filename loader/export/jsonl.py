"""JSON Lines: one object a line."""

from typing import TextIO

from loader.export.records import Sourced, as_dict, with_related
from loader.export.text import to_json
from loader.model import Model


def write_jsonl(objects: Sourced, model: Model, out: TextIO) -> None:
    for source, obj in with_related(objects, model):
        out.write(to_json(as_dict(source, obj, model)) + "\n")
