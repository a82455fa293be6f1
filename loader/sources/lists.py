"""Read a list of sources: one a line, or CSV with settings for each."""

import csv
import io
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

from loader.errors import UsageError
from loader.sources.headers import check_headers
from loader.sources.items import STDIN, Source
from loader.sources.locate import local_path
from loader.sources.urls import scheme
from loader.textfile import decode, read_text
from loader.typecheck import path_text

_SETTINGS = ("source", "locale", "encoding", "priority")
_HEADER = re.compile(r"header\s*[:.]\s*(.+)", re.IGNORECASE)
_SEPARATORS = ",;\t|"
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*', re.IGNORECASE)
_LOCATION = re.compile(r"://|^[^\s#]+\.(html?|zip|gz)\b", re.IGNORECASE)
_PLACE = re.compile(r"[*\\]|[^\W\d]/|/[^\W\d]|\.[a-z]{2,5}$")
_TRAILING_COMMENT = re.compile(r"\s+#(\s.*)?$")
_FENCE = re.compile(r"```\w*\s*")  # pasted with the list, from Markdown
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,9})([.,]0{1,2})?")


def read_list(path: str | Path) -> list[Source]:
    """The sources that a file lists; "-" reads the list from standard input."""
    if path_text("path", path) == STDIN:
        name, folder, text = "stdin", Path(), decode(sys.stdin.buffer.read(), "stdin", UsageError)
    else:
        name, folder, text = str(path), Path(path).parent, read_text(path, UsageError)
    if re.match(r"\s*<(!doctype|html|\?xml|head|body|table)", text, re.IGNORECASE):
        raise UsageError("this is a page, not a list of sources; give it without --from-list", name)
    lines = unfenced_lines(text)
    header = find_header(lines)
    if header and header[1] not in lines[header[0]]:  # A plain list under a title; its URLs may have commas.
        lines, header = ["" if index <= header[0] else line for index, line in enumerate(lines)], None
    sources = list(_table(lines, *header, name, folder) if header else _plain(lines, name, folder))
    if not sources:
        raise UsageError("the list names no source; write one path or URL a line", name)
    return sources


def unfenced_lines(text: str) -> list[str]:
    return ["" if _FENCE.fullmatch(line) else line for line in text.split("\n")]


def check_columns(columns: list[str], name: str, line: int) -> None:
    for index, column in enumerate(columns):
        if column and column.lower() in map(str.lower, columns[:index]):
            raise UsageError(f"two columns are headed `{column}`; remove one", name, line)


def find_header(lines: list[str]) -> tuple[int, str] | None:
    """The index of the line that heads a column `source`, and its separator.

    Titles may stand above it, and may say "Source" too. So it is the last such line before a row names a source.
    """
    separators, header, column = _SEPARATORS, None, 0
    for index, line in enumerate(lines):
        if declared := _SEP_LINE.fullmatch(line):
            separators = declared[1]
        elif line.lstrip().startswith("# "):
            continue
        elif header and _PLACE.search("".join(_cells(line, header[1])[column : column + 1])):
            break
        elif chosen := _header_separator(line, separators):
            header, column = (index, chosen), _cells(line, chosen).index("source")
        elif _LOCATION.search(line) and not any(separator in line for separator in separators):
            break
    return header


def _header_separator(line: str, separators: str) -> str | None:
    """The commonest of those that leave a cell `source` in the line."""
    ranked = sorted(separators, key=line.count, reverse=True)
    return next((separator for separator in ranked if "source" in _cells(line, separator)), None)


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip().strip('"').strip().lower() for cell in line.split(separator)]


def _plain(lines: list[str], name: str, folder: Path) -> Iterator[Source]:
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line.strip(_SEPARATORS) or line.startswith("#") or _SEP_LINE.fullmatch(line):
            continue
        line = _TRAILING_COMMENT.sub("", line)
        if "\t" in line or {cell.strip(' "').lower() for cell in re.split("[,;]", line)} & {"url", *_SETTINGS}:
            raise UsageError("a list with columns needs a first row that heads one of them `source`", name, number)
        if len(line) > 2 and line[0] == line[-1] and line[0] in "\"'":  # As Explorer's "Copy as path" gives it.
            line = line[1:-1]
        yield Source(place_from(line, folder))


def _table(lines: list[str], start: int, separator: str, name: str, folder: Path) -> Iterator[Source]:
    rows = numbered_rows(lines, start, separator, name)
    columns = [cell.lower() if cell.lower() in _SETTINGS else cell for cell in next(rows)[1]]
    check_columns(columns, name, start + 1)
    for number, row in rows:
        if not any(row) or (row[0].startswith("#") and (columns[0] == "source" or not any(row[1:]))):
            continue
        for index, cell in enumerate(row):
            if cell and not (index < len(columns) and columns[index]):
                advice = f'head it ("# notes" is left out), or put a value that holds {separator!r} in "quotes"'
                raise UsageError(f"column {index + 1} has a value but no header; {advice}", name, number)
        cells = {column: cell for column, cell in zip(columns, row, strict=False) if cell}
        if "source" not in cells:
            raise UsageError("this row has no source; give a path or a URL, or remove the row", name, number)
        priority = _WHOLE_NUMBER.fullmatch(cells.get("priority", "0"))
        if not priority:
            raise UsageError(f"the priority must be a whole number, not {cells['priority']!r}", name, number)
        headers = {named[1]: cells.pop(column) for column in list(cells) if (named := _HEADER.fullmatch(column))}
        try:
            check_headers(headers)
        except UsageError:
            raise UsageError("a header's name has no spaces, and its value no line break", name, number) from None
        yield Source(
            place_from(cells["source"], folder),
            headers=headers,
            locale=cells.get("locale"),
            encoding=cells.get("encoding"),
            priority=int(priority[1]) if "priority" in cells else None,
            values={column: cell for column, cell in cells.items() if column not in _SETTINGS and column[0] != "#"},
        )


def numbered_rows(lines: list[str], start: int, separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    """Each row from the header on, with the number of its first line."""
    # Strict, or an open quote swallows the rows below it; but spaces after a closing quote are harmless.
    text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', "\n".join(lines[start:]), flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = start + 1
    try:
        for row in reader:
            yield number, [cell.strip() for cell in row]
            number = start + reader.line_num + 1
    except csv.Error:
        raise UsageError('the quotes do not pair up; close each, and double a " inside them', name, number) from None


def place_from(location: str, folder: Path) -> str:
    """A relative path starts from the list's folder."""
    is_home_or_file_url = location.lower().startswith(("~", "file:")) and local_path(location) != location
    if location == STDIN or scheme(location) or is_home_or_file_url:
        return location
    # A list written on Windows has other slashes, and one written on macOS may spell accents another way.
    slashed = location.replace("\\", "/")
    paths = [str(folder / form) for form in (location, slashed, normalize("NFC", slashed), normalize("NFD", slashed))]
    return next((path for path in paths if os.path.lexists(local_path(path))), paths[1])
