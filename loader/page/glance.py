"""A first look at a table, taken without laying it out. Good only for ruling the table out."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from loader.page.marks import tidy

_TOP_ROWS = 10
_SIDE_ROWS = 60
_SPANS = frozenset({"colspan", "rowspan"})


class Glance(NamedTuple):
    top: list[list[str]]  # the texts of its first rows
    side: list[str]  # those that start each later row
    spans: bool  # so that a term may be shared between two cells


def header_texts(table: LexborNode) -> list[str]:
    """Of the first row that has several cells, unless it is plainly a label with its value."""
    for row in islice(_rows(table), _TOP_ROWS):
        cells = list(row.iter())
        if len(cells) > 1:
            return [] if [cell.tag for cell in cells] == ["th", "td"] else list(map(_text, cells))
    return []


def plain_rows(table: LexborNode, count: int) -> list[list[str]] | None:
    """The texts of its first rows, where one row of `<th>` with no spans heads them, so that none needs laying out."""
    rows = [list(row.iter()) for row in islice(_rows(table), count)]
    if len(rows) < 2 or any(cell.tag != "th" for cell in rows[0]) or all(cell.tag == "th" for cell in rows[1]):
        return None
    if any("colspan" in cell.attributes for cell in rows[0]):
        return None
    return [[tidy(cell.text()) for cell in cells] for cells in rows if len(cells) == len(rows[0])]


def is_headed(table: LexborNode) -> bool:
    """Whether a row of three or more `<th>` opens it, over several rows that are as wide."""
    rows = [list(row.iter()) for row in islice(_rows(table), 4)]
    if len(rows) < 4 or len(rows[0]) < 3 or any(cell.tag != "th" for cell in rows[0]):
        return False
    return all(len(cells) > 2 for cells in rows) and sum(bool(cell.text().strip()) for cell in rows[0]) > 2


def glance(table: LexborNode) -> Glance:
    rows = _rows(table)
    top: list[list[str]] = []
    spans = False
    for row in rows:
        cells = list(row.iter())
        texts = [_text(cell) for cell in cells]
        if any(texts):
            top.append(texts)
            spans = spans or (len(cells) > 1 and not all(_SPANS.isdisjoint(cell.attributes) for cell in cells))
            if len(top) == _TOP_ROWS:
                break
    side = [_text(cell) for row in islice(rows, _SIDE_ROWS) for cell in islice(row.iter(), 1)]
    return Glance(top, side, spans)


def _rows(table: LexborNode) -> Iterator[LexborNode]:
    return (row for group in table.iter() if group.tag != "caption" for row in group.iter())


def _text(cell: LexborNode) -> str:
    """With its pieces both apart and run together, where those differ, since either may be what a reader sees."""
    apart = cell.text(separator=" ").strip()
    if not apart:
        picture = cell.css_first("[alt], [aria-label], [title]") if cell.first_child else None
        return next(
            (text for name in ("alt", "aria-label", "title") if picture and (text := picture.attributes.get(name))), ""
        )
    together = cell.text().strip() if " " in apart and len(apart) < 30 else apart
    return apart if together.split() == apart.split() else f"{apart} {together}"
