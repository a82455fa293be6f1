"""Semantic objects, and the rows of a query, written out as text. See docs/exports.md."""

from collections.abc import Iterable
from typing import Literal, TextIO, get_args

from loader.errors import UsageError
from loader.export.csv_objects import write_csv
from loader.export.jsonl import write_jsonl
from loader.export.records import as_dict, with_related
from loader.export.rows import RowFormat, distinct_names, write_rows
from loader.export.text import plain, printable
from loader.export.turtle import write_turtle
from loader.export.xml_objects import write_xml
from loader.model import Model
from loader.objects import Extraction

__all__ = [
    "Format",
    "RowFormat",
    "as_dict",
    "distinct_names",
    "plain",
    "printable",
    "with_related",
    "write_objects",
    "write_rows",
]

Format = Literal["jsonl", "csv", "xml", "turtle"]

_WRITERS = {"jsonl": write_jsonl, "csv": write_csv, "xml": write_xml, "turtle": write_turtle}


def write_objects(pages: Iterable[Extraction], model: Model, format: Format, out: TextIO) -> None:
    """Write what `ontoload extract` prints, page by page. `out` should be UTF-8."""
    if format not in _WRITERS:
        raise UsageError(f"there is no format {format!r}. Choose one of {', '.join(get_args(Format))}.")
    _WRITERS[format](((page.source, found) for page in pages for found in page.objects), model, out)
