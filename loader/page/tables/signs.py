"""The signs that accounts set in cells of their own, so that the figures line up: `$ | (1,215 | )`."""

import re
from collections.abc import Iterator
from typing import Literal

from selectolax.lexbor import LexborNode

from loader.page.lines import Line
from loader.page.tables.table import Row, TableCell

Sign = Literal["closing", "opening", "dash", "currency"]

_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₱])"
SIGNS: dict[Sign, re.Pattern[str]] = {
    "closing": re.compile(r"(?:\) ?%?|% ?\)?)(?: ?(?:\(\w\)|[*†‡]+))?"),
    "opening": re.compile(rf"{_CURRENCY}? ?[(+] ?{_CURRENCY}?|{_CURRENCY} ?[-−–]|[-−–] ?{_CURRENCY}"),
    "dash": re.compile("[-−–]"),
    "currency": re.compile(_CURRENCY),
}
is_figure = re.compile(r"\W{0,3}\d[\d.,' ]{0,40}\D{0,4}").fullmatch
_NOTE = re.compile(r"(?<=[)%]) ?\(\w\)$")
_LONGEST_SIGN = 7


def sign_in(text: str) -> Sign | None:
    if not 0 < len(text) <= _LONGEST_SIGN or text[-1].isalnum():
        return None
    return next((kind for kind, sign in SIGNS.items() if sign.fullmatch(text)), None)


def joined_text(texts: list[str]) -> str:
    return _NOTE.sub("", "".join(texts))


def items_of(row: Row) -> Iterator[tuple[list[Line | LexborNode], TableCell]]:
    """What each cell holds. In a row of a label and one figure, that figure's line has its signs."""
    cells = [cell for cell in row.own if cell.text] if len(row.own) > 2 else []
    figures = [cell for cell in cells[1:] if sign_in(cell.text) in (None, "dash")] if 2 < len(cells) < 6 else []
    if len(figures) != 1 or not is_figure(figures[0].text) or any(cell.nests for cell in cells):
        yield from ((cell.content.items, cell) for cell in row.own)
        return
    runs = [run for cell in cells[1:] for line in cell.lines for run in line.runs]
    line = Line(joined_text([cell.text for cell in cells[1:]]), runs, row.own[0].content.body_size)
    yield cells[0].content.items, cells[0]
    if runs:
        yield [line], cells[1]
