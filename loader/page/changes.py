"""Part a figure from the change that follows it, which only a style sheet that was not saved would set apart.

`1020<span class="up">12</span>` is not 102,012.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from selectolax.lexbor import LexborNode

from loader.page.lines import Run
from loader.page.tree import lineage, same
from loader.text import words_of_name
from loader.words import CHANGES

# A quick test: the text ends in a figure, with another before it.
may_end_in_change = re.compile(r"\d[%\s]{0,40}[-+−▲▼↑↓]?\s{0,40}\d[\d.,]{0,20} ?%?\s*$").search

_CHANGE = re.compile(r"([-+−▲▼↑↓]?)\s*\d[\d.,]{0,8} ?%?").fullmatch
_FIGURE = re.compile(r"[$€£¥]? ?\d[\d.,]*%?").fullmatch
_DECIMALS = re.compile(r"[.,]\d*$").search
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+").fullmatch
_MOST_ELEMENTS = 3


def change_in(runs: Sequence[Run]) -> int | None:
    """The place of the run that closes a line with a change."""
    shown = [at for at, run in enumerate(runs) if run.text.strip()]
    if len(shown) < 2:
        return None
    before, run = runs[shown[-2]], runs[shown[-1]]
    change = _CHANGE(run.text.strip())
    if not change or run.style.shift or same(before.element, run.element):
        return None
    # The figure is all that the line has, but for a label: a name or a date may end in one too.
    figure = "".join([one.text for one in runs[: shown[-1]]]).rpartition(": ")[2].strip()
    if not _FIGURE(figure):
        return None
    touches = shown[-1] - shown[-2] == 1 and not (before.text[-1].isspace() or run.text[0].isspace())
    if touches and run.text.strip().isdigit() and _DECIMALS(figure) and not _GROUPED(figure):
        return None  # a ticker colours the last places of a rate
    if _names(run, before) - _names(before, run):
        return shown[-1]
    # With no such name, a dash may be that of a range or a score.
    is_signed = bool(change[1]) and change[1] != "-" and bool(run.element.attributes)
    return shown[-1] if is_signed and not _is_around(run.element, before) else None


def _names(run: Run, other: Run) -> set[str]:
    """The words for a change in the classes of one run's own elements and icons."""
    return {
        word
        for element in _own_elements(run, other)
        for word in words_of_name(element.attributes.get("class") or "")
        if word in CHANGES
    }


def _own_elements(run: Run, other: Run) -> Iterator[LexborNode]:
    around = list(islice(takewhile(lambda node: not _is_around(node, other), lineage(run.element)), _MOST_ELEMENTS))
    for outermost in around[-1:]:
        yield from islice(outermost.traverse(), 2 * _MOST_ELEMENTS)


def _is_around(element: LexborNode, run: Run) -> bool:
    return any(same(element, node) for node in islice(lineage(run.element), 2 * _MOST_ELEMENTS))
