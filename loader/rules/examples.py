"""Example records, and the files that hold them: JSON Lines as `extract` prints, or CSV."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any

from loader.errors import UsageError
from loader.export import plain
from loader.options import Html
from loader.sources import Source
from loader.sources.lists import check_columns, find_header, numbered_rows, place_from, unfenced_lines
from loader.textfile import read_text
from loader.typecheck import check_fields

_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, strict=False)  # figures stay as they were written
_BETWEEN = re.compile(r"(?:[\s,\[\]]|(?:#|//|```)[^\n]*)*")  # an array of examples reads as its members do
_SHAPE = '{"class": "Product", "source": "page.html", "values": {"name": "Rope"}}'
_OWN_COLUMNS = ("source", "class", "table")
_GUARDED = re.compile(r"'[=+\-@\t]")  # as `extract` keeps a spreadsheet from running a cell


@dataclass(frozen=True)
class Example:
    """One record of a page, as it should be read. An attribute that `values` leaves out says nothing."""

    name: str  # of its class
    source: str | os.PathLike[str] | Source | Html
    values: Mapping[str, object]
    _: KW_ONLY
    file: str | None = None  # where it was written, for messages
    line: int | None = None

    def __post_init__(self) -> None:
        check_fields(self)

    def fault(self, message: str) -> UsageError:
        return UsageError(message, self.file, self.line)


def read_examples(path: str | os.PathLike[str]) -> list[Example]:
    """Those of a file. A relative `source` starts from the file's folder."""
    name, text = os.fspath(path), read_text(Path(path), UsageError)
    if re.match(r"\s*<", text):
        raise UsageError(f"this is a page; --examples takes a file of lines such as {_SHAPE}", name)
    is_json = text.startswith("{", _BETWEEN.match(text).end())  # type: ignore[union-attr]  # it always matches
    read = _json if is_json or not text.strip() else _csv
    examples = [_example(data, name, line) for line, data in read(text, name)]
    if not examples:
        raise UsageError(f"the file has no example; write a line such as {_SHAPE}", name)
    return examples


def as_lines(examples: Iterable[Example], folder: Path) -> bytes:
    """For a file in `folder`, which can then move with its pages. Addresses may hold secrets, and are left out."""
    lines = []
    for example in examples:
        source = example.source
        if isinstance(source, Html):
            source = source.name if Path(source.name.partition("!")[0]).is_file() else source
        if isinstance(source, str) and "://" not in source:
            named = Path(os.path.relpath(source, folder)).as_posix()
            line = {"class": example.name, "source": named, "values": example.values}
            lines.append(json.dumps(line, ensure_ascii=False, default=plain) + "\n")
    return "".join(lines).encode(errors="replace")


def _example(data: Any, file: str, line: int) -> Example:
    for key, kind in (("class", str), ("source", str), ("values", dict)):
        if not isinstance(data, dict) or not isinstance(data.get(key), kind) or not data[key]:
            raise UsageError(
                f"this example has no {key}; each has `class`, `source` and `values`, as in {_SHAPE}", file, line
            )
    source = place_from(data["source"].strip(), Path(file).parent)
    return Example(data["class"].strip(), source, data["values"], file=file, line=line)


def _json(text: str, file: str) -> Iterator[tuple[int, Any]]:
    position = 0
    while (gap := _BETWEEN.match(text, position)) and gap.end() < len(text):
        line = text.count("\n", 0, gap.end()) + 1
        try:
            data, position = _DECODER.raw_decode(text, gap.end())
        except (json.JSONDecodeError, RecursionError) as error:
            cause = _json_fault(text, gap.end(), error)
            raise UsageError(f"this example is not valid JSON: {cause}. Write it as {_SHAPE}", file, line) from None
        yield line, data


def _json_fault(text: str, start: int, error: Exception) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return "it is nested too deeply"
    if re.match(r"\{\s*[“”„']", text[start:]):
        return "it has curly quotes in place of straight ones"
    if re.search(r",\s*[}\]]$", text[start : error.pos + 1]):
        return "it has a comma before a closing bracket"
    return error.msg.lower()


def _csv(text: str, file: str) -> Iterator[tuple[int, Any]]:
    lines = unfenced_lines(text)
    header = find_header(lines)
    if header is None:
        raise UsageError(
            "a CSV file of examples needs a first row that heads `source`, `class` and the attributes", file, 1
        )
    rows = numbered_rows(lines, *header, file)
    first, names = next(rows)
    check_columns(names, file, first)
    columns = [name.lower() if name.lower() in _OWN_COLUMNS else name for name in names]
    if "class" not in columns:
        raise UsageError("add a column `class`, with the class of each example", file, first)
    for line, row in ((line, row) for line, row in rows if any(row)):
        if any(cell and not (at < len(columns) and columns[at]) for at, cell in enumerate(row)):
            raise UsageError(
                f'a value has no header; head its column, or put a value with {header[1]!r} in "quotes"', file, line
            )
        cells = {name: cell for name, cell in zip(columns, row, strict=False) if cell}
        values = {name: _cell(cell) for name, cell in cells.items() if name not in _OWN_COLUMNS}
        yield line, {"class": cells.get("class"), "source": cells.get("source"), "values": values}


def _cell(text: str) -> object:
    """A collection is an array in JSON."""
    if text.startswith("[") and text.endswith("]"):
        try:
            return _DECODER.decode(text)
        except (ValueError, RecursionError):
            return text
    return text[1:] if _GUARDED.match(text) else text
