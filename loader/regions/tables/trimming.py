"""Take from a column of names what a template sets beside each: a running number, an icon, a short form or a control.

`<span>1</span><a>Leeds United</a><abbr>LEE</abbr>` gives "Leeds United". One cell proves nothing, since a name may be
written in pieces, so the first cells must all be made alike.
"""

import re
from collections.abc import Callable, Container, Sequence
from functools import partial
from itertools import takewhile

from loader.page.lines import Run
from loader.page.span import Excerpt, Span
from loader.page.tables.table import TableCell
from loader.page.tidying import tidy
from loader.page.tree import lineage, same
from loader.regions.region import Record
from loader.text import words
from loader.values import Kind, guess_kind, is_partial_date
from loader.words import CONTROLS

_SAMPLE = 3
_INITIALS = re.compile(r"[A-Z]{1,2}").fullmatch
_CODE = re.compile(r"[A-Z]{2,4}").fullmatch
_LEADER = re.compile(r"(?: ?\.){4,}$")
_ICON = re.compile("[\ue000-\uf8ff▶►▸▼▾⊕⊞☆↗⧉]+").fullmatch
_POPUPS = ("tooltip", "dialog", "menu")


def trim(records: list[Record]) -> list[Record]:
    if len(records) < _SAMPLE:
        return records
    for place in range(len(records[0].cells)):
        if trimmed := _trimmer([record.cells[place] for record in records[:_SAMPLE]]):
            records = [_with_text(record, place, trimmed(record.cells[place])) for record in records]
    return records


def _with_text(record: Record, place: int, text: str) -> Record:
    cells = list(record.cells)
    if text and text != cells[place].text:
        cells[place] = Excerpt(text, [cells[place]])
    return record._replace(cells=cells)


def _trimmer(sample: Sequence[Span]) -> Callable[[Span], str] | None:
    if all(cell.text.endswith(".") and _LEADER.search(cell.text[-20:]) for cell in sample):
        return lambda cell: cell.text.rstrip(". ")
    if not all(len(_pieces(cell)) > 1 for cell in sample):
        return None
    less_extras = partial(_less_extras, is_ranked=_are_ranked(sample), controls=_controls(sample))
    return less_extras if all(map(less_extras, sample)) else None


def _controls(sample: Sequence[Span]) -> set[str]:
    """The texts such as "Edit" that all the cells have in elements of their own, with the links and marks by them."""
    shared = set.intersection(*({run.text.strip() for run in _pieces(cell)} for cell in sample))
    runs = [run for run in _pieces(sample[0]) if run.text.strip() in shared]
    if not any(_is_control(run, sample[0]) for run in runs):
        return set()
    return {run.text.strip() for run in runs if _is_control(run, sample[0]) or run.style.link or not words(run.text)}


def _is_control(run: Run, cell: Span) -> bool:
    return not CONTROLS.isdisjoint(words(run.text)[:1]) and not same(run.element, cell.element)


def _are_ranked(sample: Sequence[Span]) -> bool:
    """They count from 1 before different names, and are no part of a date or of words that run on."""
    numbers, names = zip(*(_pieces(cell)[:2] for cell in sample), strict=True)
    counts_up = [run.text.strip().rstrip(".") for run in numbers] == [str(at + 1) for at in range(_SAMPLE)]
    are_dates = any(is_partial_date(cell.text) or guess_kind(cell.text) is not Kind.STRING for cell in sample)
    are_apart = numbers[0].style.link != names[0].style.link or not sample[0].text.startswith("1 ")
    return counts_up and are_apart and not are_dates and len({run.text.split()[0] for run in names}) == _SAMPLE


def _pieces(cell: Span) -> list[Run]:
    lines = cell.lines if isinstance(cell, TableCell) and cell.has_markup and not cell.nests else ()
    return [run for line in lines for run in line.runs if run.text.strip()]


def _less_extras(cell: Span, is_ranked: bool, controls: Container[str]) -> str:
    """Empty where it has none."""
    pieces = _pieces(cell)
    kept = [run for run in pieces if run.text.strip() not in controls and not _pops_up(run, cell)]
    if any(map(str.isalpha, cell.text[:4])):  # beside a figure, an arrow is its sign, and an icon may be a digit
        kept = [run for run in kept if not _ICON(run.text.strip())]
    if is_ranked and len(kept) > 1 and kept[0].text.strip().rstrip(".").isdecimal():
        del kept[0]
    if len(kept) > 1 and not same(kept[0].element, kept[1].element):
        if _are_initials(kept[0].text.strip(), kept[1].text.strip()):
            del kept[0]
        elif _says_again(kept[0], kept[1], cell.text):
            del kept[1]
    if len(kept) == len(pieces) or not isinstance(cell, TableCell):
        return ""
    gone = set(map(id, pieces)) - set(map(id, kept))
    lines = (tidy("".join(run.text for run in line.runs if id(run) not in gone)) for line in cell.lines)
    return "\n".join(filter(None, lines))


def _pops_up(run: Run, cell: Span) -> bool:
    around = takewhile(lambda node: not same(node, cell.element), lineage(run.element))
    return any(node.attributes.get("role") in _POPUPS for node in around)


def _are_initials(letters: str, name: str) -> bool:
    """As they stand for a portrait."""
    initials = "".join(word[0] for word in name.split())
    forms = (initials[0], initials[:2], initials[0] + initials[-1], name[:2].upper())
    return _INITIALS(letters) is not None and letters in forms and not name.isupper()


def _says_again(first: Run, second: Run, whole: str) -> bool:
    """Whether the second is for a narrower screen: the same text, or a code that is shown in its stead."""
    name, again = first.text.strip(), second.text.strip()
    attributes = second.element.attributes
    if again == name:
        return attributes.get("class") != first.element.attributes.get("class")
    runs_on = name + again in whole and again[0] == name[0]
    is_alternative = runs_on or attributes.get("title") == name or attributes.get("aria-hidden") == "true"
    return is_alternative and _CODE(again) is not None and name[-1].islower()
