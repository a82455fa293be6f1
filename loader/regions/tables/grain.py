"""Which way a table's fields run: the cells of one field are all figures, or all words."""

import re
from collections.abc import Iterable, Sequence

from loader.page.span import Span
from loader.page.tables.table import Row
from loader.regions.region import Region
from loader.text import has_digit

_FIGURE = re.compile(r"\W*\d[\d\W]*[^\W\d]{0,3}\W*").fullmatch
_ROWS_SEEN = 40


def runs_down(body: Sequence[Row]) -> bool:
    """Whether one column has only figures and another only words, as where each row is a record."""
    columns = zip(*(row.cells[1:] for row in body[:_ROWS_SEEN]), strict=False)
    return _has_both_kinds(columns, least=3)


def runs_along(body: Sequence[Row]) -> bool:
    """Whether that holds of two rows, as where each column is a record."""
    return _has_both_kinds((row.cells[1:] for row in body[:_ROWS_SEEN]), least=2)


def compares_things(region: Region) -> bool:
    """Whether its columns are like records, and not one record's values beside remarks or other units."""
    if region.shape != "columns":
        return False
    lines = list(zip(*(record.cells for record in region.records), strict=True))
    kinds = ({bool(has_digit(cell.text)) for cell in cells if cell.text} for cells in lines)
    return all(len(kind) <= 1 for kind in kinds) and _has_both_kinds(lines, least=2)


def _has_both_kinds(lines: Iterable[Sequence[Span]], least: int) -> bool:
    has_figures = has_words = False
    for cells in lines:
        texts = [cell.text for cell in dict.fromkeys(cells) if cell.text]
        if len(texts) >= least:
            has_figures = has_figures or all(map(_FIGURE, texts))
            has_words = has_words or all(any(map(str.isalpha, text)) and not _FIGURE(text) for text in texts)
    return has_figures and has_words
