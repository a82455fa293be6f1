"""The rows of a query as an aligned table, CSV or JSON."""

import csv
from collections.abc import Iterable, Sequence
from itertools import count, islice
from typing import Literal, TextIO, get_args

from loader.errors import UsageError
from loader.export.text import is_number, plain, printable, spreadsheet_cell, to_json

RowFormat = Literal["table", "csv", "json"]
Rows = Iterable[Sequence[object]]

_BATCH = 10_000  # rows in memory at once; a column widens if a later batch needs it
_WIDEST = 80  # a longer cell is printed whole, but does not stretch every other row


def write_rows(columns: Sequence[str], rows: Rows, format: RowFormat, out: TextIO) -> None:
    if format not in _WRITERS:
        raise UsageError(f"there is no format {format!r}. Choose one of {', '.join(get_args(RowFormat))}.")
    _WRITERS[format](columns, rows, out)


def distinct_names(names: Sequence[str]) -> list[str]:
    """A name that comes again is numbered: id, id_2."""
    given = set(names)
    distinct: list[str] = []
    for name in names:
        numbered = (f"{name}_{number}" for number in count(2))
        distinct.append(next(n for n in numbered if n not in given and n not in distinct) if name in distinct else name)
    return distinct


def _write_csv(columns: Sequence[str], rows: Rows, out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(spreadsheet_cell, columns))
    writer.writerows(map(spreadsheet_cell, row) for row in rows)


def _write_json(columns: Sequence[str], rows: Rows, out: TextIO) -> None:
    keys = [f"{to_json(name)}: " for name in distinct_names(columns)]
    before = "[\n"
    for row in rows:
        out.write(before + "{" + ", ".join([key + to_json(value) for key, value in zip(keys, row, strict=True)]) + "}")
        before = ",\n"
    out.write("[]\n" if before == "[\n" else "\n]\n")


def _write_table(columns: Sequence[str], rows: Rows, out: TextIO) -> None:
    header = [printable(name) for name in columns]
    widths = [_width(name) for name in header]
    rest = iter(rows)
    batch = list(islice(rest, _BATCH))
    numeric = [all(row[index] is None or is_number(row[index]) for row in batch) for index in range(len(columns))]
    lines = _fit(batch, widths)
    lines[:0] = [header, ["-" * width for width in widths]]
    while lines:
        out.write("".join([_line(cells, widths, numeric) for cells in lines]))
        lines = _fit(islice(rest, _BATCH), widths)


def _fit(rows: Rows, widths: list[int]) -> list[list[str]]:
    """The cells as text. `widths` grows to hold them."""
    lines = [["NULL" if value is None else printable(plain(value)) for value in row] for row in rows]
    for index, column in enumerate(zip(*lines, strict=True)):
        widths[index] = max(widths[index], min(max(map(_width, column)), _WIDEST))
    return lines


def _line(cells: Sequence[str], widths: Sequence[int], numeric: Sequence[bool]) -> str:
    padded = []
    for text, width, right in zip(cells, widths, numeric, strict=True):
        gap = " " * (width - _width(text))
        padded.append(gap + text if right else text + gap)
    return "  ".join(padded).rstrip(" ") + "\n"


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


_WRITERS = {"table": _write_table, "csv": _write_csv, "json": _write_json}
