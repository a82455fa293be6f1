"""Take from a column of names what a template sets beside each: a running number, an icon, a short form or a control.

`<span>1</span><a>Leeds United</a><abbr>LEE</abbr>` gives "Leeds United". One cell proves nothing, since a name may be
written in pieces, so the first cells must all be made alike.
"""

import re
from collections.abc import Callable, Container, Iterable, Sequence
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
_NUMBER = re.compile(r"([0-9]{1,9})\.?").fullmatch
_STRESSING = ("mark", "b", "strong", "em")
_POPUPS = ("tooltip", "dialog", "menu")


def trim(records: list[Record]) -> list[Record]:
    if len(records) < _SAMPLE:
        return records
    for place in range(len(records[0].cells)):
        if trimmed := _trimmer(records, place):
            records = [_with_text(record, place, trimmed(record.cells[place])) for record in records]
    return records


def _with_text(record: Record, place: int, text: str) -> Record:
    cells = list(record.cells)
    if text and text != cells[place].text:
        cells[place] = Excerpt(text, [cells[place]])
    return record._replace(cells=cells)


def _trimmer(records: Sequence[Record], place: int) -> Callable[[Span], str] | None:
    sample = [record.cells[place] for record in records[:_SAMPLE]]
    if all(map(_less_leader, sample)):
        return _less_leader
    if not all(len(_pieces(cell)) > 1 for cell in sample):
        return None
    is_ranked = _are_ranked(sample) and _keep_counting(record.cells[place] for record in records)
    less_extras = partial(_less_extras, is_ranked=is_ranked, controls=_controls(sample))
    return less_extras if all(map(less_extras, sample)) else None


def _less_leader(cell: Span) -> str:
    """Empty where no dots lead on from it."""
    return cell.text.rstrip(". ") if cell.text.endswith(".") and _LEADER.search(cell.text[-20:]) else ""


def _controls(sample: Sequence[Span]) -> set[str]:
    """The texts such as "Edit" that open or close all the cells, with the links and marks by them.

    Names may open alike too, as "Toggle Switch" and "Quick Oats" do, so there a control is a link of one word.
    """
    shared = set.intersection(*({run.text.strip() for run in _pieces(cell)} for cell in sample))
    cell, pieces = sample[0], _pieces(sample[0])
    opening, closing = (list(takewhile(lambda run: run.text.strip() in shared, end)) for end in (pieces, pieces[::-1]))
    runs = [run for run in opening if not words(run.text) or (run.style.link and len(words(run.text)) == 1)]
    if not any(_is_control(run, cell) for run in runs):
        runs = []
    if any(_is_control(run, cell) for run in closing):
        runs += (run for run in closing if _is_control(run, cell) or run.style.link or not words(run.text))
    return {run.text.strip() for run in runs}


def _is_control(run: Run, cell: Span) -> bool:
    is_stressed = run.element.tag in _STRESSING and not run.style.link  # as the word that was searched for is
    return not (CONTROLS.isdisjoint(words(run.text)[:1]) or is_stressed or same(run.element, cell.element))


def _less_controls(pieces: Sequence[Run], controls: Container[str]) -> list[Run]:
    """Only at the ends: a dash amid the name is none of theirs."""
    own = [place for place, run in enumerate(pieces) if run.text.strip() not in controls]
    return list(pieces[own[0] : own[-1] + 1]) if own else []


def _are_ranked(sample: Sequence[Span]) -> bool:
    """They count from 1 before different names, and are no part of a date or of words that run on."""
    numbers, names = zip(*(_pieces(cell)[:2] for cell in sample), strict=True)
    counts_up = [run.text.strip().rstrip(".") for run in numbers] == [str(at + 1) for at in range(_SAMPLE)]
    are_dates = any(is_partial_date(cell.text) or guess_kind(cell.text) is not Kind.STRING for cell in sample)
    are_apart = numbers[0].style.link != names[0].style.link or not sample[0].text.startswith("1 ")
    are_joined = any(run.text.startswith(("-", "/")) for run in names)  # "2-Way Valve"
    are_different = len({run.text.split()[0] for run in names}) == _SAMPLE
    return counts_up and are_apart and are_different and not (are_dates or are_joined)


def _keep_counting(cells: Iterable[Span]) -> bool:
    """No rank runs ahead of its row, as the number of a house may."""
    openings = ((place, run) for place, cell in enumerate(cells, 1) for run in _pieces(cell)[:1])
    return all(int(number[1]) <= place for place, run in openings if (number := _NUMBER(run.text.strip())))


def _pieces(cell: Span) -> list[Run]:
    lines = cell.lines if isinstance(cell, TableCell) and cell.has_markup and not cell.nests else ()
    return [run for line in lines for run in line.runs if run.text.strip()]


def _less_extras(cell: Span, is_ranked: bool, controls: Container[str]) -> str:
    """Empty where it has none."""
    pieces = _pieces(cell)
    kept = _less_controls([run for run in pieces if not _pops_up(run, cell)], controls)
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
