"""A first look at a table, taken without laying it out. Good only for ruling the table out."""

from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborNode

_TOP_ROWS = 10
_SIDE_ROWS = 60


class Glance(NamedTuple):
    top: list[list[str]]  # the texts of its first rows
    side: list[str]  # those that start each later row
    headers: list[str]  # those of a row of three or more `<th>` over several rows, which label nothing outside it
    spans: bool  # so that a term may be shared between two cells


def glance(table: LexborNode) -> Glance:
    rows = (row for group in table.iter() if group.tag != "caption" for row in group.iter())
    top: list[list[str]] = []
    headers: list[str] = []
    spans = False
    for row in rows:
        cells = list(row.iter())
        texts = [_text(cell) for cell in cells]
        if any(texts):
            top.append(texts)
            spans = spans or (len(cells) > 1 and row.css_first("[colspan], [rowspan]") is not None)
            if not headers and len(cells) > 2 and all(cell.tag == "th" for cell in cells):
                headers = [line.strip() for cell in cells for line in cell.text(separator="\n").split("\n")]
            if len(top) == _TOP_ROWS:
                break
    side = [_text(cell) for row in islice(rows, _SIDE_ROWS) for cell in islice(row.iter(), 1)]
    return Glance(top, side, headers if len(top) > 3 else [], spans)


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
