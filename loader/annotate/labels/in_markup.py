"""Join each label that the markup sets apart to its value.

`<b>Price</b> 4.50`, `<dt>Price<dd>4.50`, `<th>Price<td>4.50` and `<h3>Price</h3><p>4.50` all give the span "4.50"
with the label "Price".
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from loader.annotate.index import Index
from loader.annotate.labels.in_text import labels_in
from loader.annotate.labels.lists import list_under
from loader.annotate.labels.splitting import is_parted, split_lines
from loader.annotate.labels.tiles import labels_first
from loader.annotate.labels.unwritten import unwritten_label
from loader.page.span import Excerpt, Span, TextSpan, joined, remembered
from loader.page.tables.table import Row, TableCell, cell_of
from loader.page.tidying import tidy
from loader.page.tree import INLINE, block_of, lineage, same
from loader.text import COLONS, has_colon, has_digit, has_word
from loader.words import opens_with_action

MAX_LABEL = 50
_MAX_LIST = 30
_EDGES = " :：|»›·•"
_YEAR = re.compile(r"\d{4}")
_CLOCK = re.compile(r"\d\d?:\d\d").match  # whose hour may have an element of its own
_REWORDING = re.compile(r"[()]| of ")


class Labelled(NamedTuple):
    span: Span
    label: str | None
    position: int  # of the label or the value, whichever is first


def with_labels(lines: Sequence[TextSpan], index: Index) -> list[Labelled]:
    """Every value in the lines, in order. A label that has no value is left out."""
    if len(lines) == 1 and _is_a_bare_value(lines[0], index):
        return [Labelled(lines[0], unwritten_label(lines[0], index), lines[0].position)]
    lines = labels_first(split_lines(lines, index), index)
    found: list[Labelled] = []
    used: set[int] = set()
    in_cell: dict[Span | None, list[int]] = {}
    for number, line in enumerate(lines):
        in_cell.setdefault(line.cell, []).append(number)
    for number, line in enumerate(lines):
        if number in used:
            continue
        if lead := leading_label(line, index):
            label, value = lead
            found.append(Labelled(_trimmed(value), label, line.position))
        elif not _is_label(line, index):
            found.append(Labelled(_less_badges(line), unwritten_label(line, index), line.position))
        elif listed := list_under(number, lines, index):
            found.append(Labelled(listed.span, line.text.strip(_EDGES), line.position))
            used.update(range(number, listed.stop))
        elif partners := [other for other in _values_for(number, lines, in_cell, index) if other not in used]:
            position = min(line.position, lines[partners[0]].position)
            found.append(Labelled(_value([lines[other] for other in partners]), line.text.strip(_EDGES), position))
            used.update(partners)
        elif not line.text.endswith(COLONS):
            found.append(Labelled(line, None, line.position))
    return [labelled for labelled in found if labelled.span.text]


def _is_a_bare_value(line: TextSpan, index: Index) -> bool:
    """A short cut for the commonest line: one run of text, which is no heading, no label and has none."""
    is_one_text = line.line.is_one_run and line.text != "" and not line.text.endswith(COLONS)
    return is_one_text and not (line.style.heading or _is_label(line, index) or is_parted(line, index))


def leading_label(line: TextSpan, index: Index) -> tuple[str, TextSpan] | None:
    """A label in an element of its own at the start of a line, and the rest of the line."""
    return None if line.line.is_one_run else _leading_label(line, index)


@remembered
def _leading_label(line: TextSpan, index: Index) -> tuple[str, TextSpan] | None:
    runs = line.by_run()
    count = next((number for number, run in enumerate(runs, 1) if has_word(run.text)), len(runs))
    while count < len(runs) and line.style.bold and runs[count].style.bold and not has_colon(runs[count - 1].text):
        count += 1
    if count >= len(runs):
        return None
    label, rest = line.stretch(line.start, runs[count].start).text, line.stretch(runs[count].start, line.end)
    if len(label) > MAX_LABEL or not has_word(rest.text) or _CLOCK(line.text):
        return None
    ends_in_colon = (label.endswith(COLONS) or rest.text.startswith(COLONS)) and not has_colon(label[:-1])
    is_bare_term = (
        index.is_label(label) and not has_colon(label[:-1]) and line.style.link is None and not line.style.heading
    )
    if is_bare_term or (ends_in_colon and index.may_be_label(label)):
        return label.strip(_EDGES), rest
    return None


def _value(lines: Sequence[TextSpan]) -> Span:
    spans = [span for span in map(_trimmed, lines) if span.text]
    return joined(spans) if spans else Excerpt("", lines)


def _trimmed(line: TextSpan) -> Span:
    """Less the marks around a value, and a closing link such as "See more"."""
    text = line.text
    runs = [run for run in line.by_run() if has_word(run.text)]
    if len(runs) > 1 and runs[-1].style.link is not None:
        before = line.stretch(line.start, runs[-1].start).text
        if opens_with_action(runs[-1].text) or (before.endswith("|") and line.style.link is None):
            text = before.rstrip(" (-–")
    return line.narrowed(text.strip(_EDGES))


def _less_badges(line: TextSpan) -> Span:
    is_whole_heading = line.style.heading and line.text == line.line.text
    return line.narrowed(line.line.less_badges().text) if is_whole_heading else line


@remembered
def _is_label(line: TextSpan, index: Index) -> bool:
    text, cell = line.text, cell_of(line)
    if len(text) > MAX_LABEL:
        return False
    if text.endswith(COLONS):
        return index.may_be_label(text) and (not has_colon(text[:-1]) or index.is_label(text))
    if (term := _defined_term(line)) is not None and term.parent is not None and not has_colon(text):
        # A list of definitions may as well be one of names.
        peers = islice((node for node in term.parent.iter() if node.tag == "dt"), _MAX_LIST)
        texts = [tidy(node.text()) for node in {node.mem_id: node for node in (term, *peers)}.values()]
        return any(map(index.is_label, texts)) or 2 * sum(map(index.is_property, texts)) >= len(texts)
    if cell and cell.text == text and not has_colon(text) and _heads_row(cell):
        has_its_value = not cell.header and bool(labels_in(text, index))  # "No. 9"
        is_headed = cell.header or index.is_term(text) or _in_label_column(cell, index)
        return is_headed and index.may_be_label(text) and not has_its_value
    # "Posted 3 March 2011" would head a column, but on a line of its own it is a label with its value.
    # So is "Currency: USD".
    if line.linked or _YEAR.search(text) or has_colon(text):
        return False
    return index.is_label(text) or (line.style.heading > 1 and _rewords_term(text, index))


def _defined_term(line: TextSpan) -> LexborNode | None:
    """The `<dt>` that a line is, whatever links or styles its words."""
    for node in _ancestors(line):
        if (tag := node.tag) not in INLINE:
            return node if tag == "dt" else None
    return None


def _rewords_term(text: str, index: Index) -> bool:
    """As the subheadings "Type of school", "Motion Picture Rating (MPAA)" and "Ingredients for 4 people" do."""
    parts = _REWORDING.split(text)
    return (len(parts) > 1 and any(index.is_label(part) for part in parts if part.strip())) or index.heads_list(text)


def _heads_row(cell: TableCell) -> bool:
    worded = [other for other in cell.owner.rows[cell.row or 0].filled if other.text.strip(_EDGES)]
    return len(worded) > 1 and cell in worded[:-1:2]


def _in_label_column(cell: TableCell, index: Index) -> bool:
    column = (row.cells[cell.column or 0] for row in cell.owner.shown[:_MAX_LIST])
    return any(index.is_label(other.text) for other in column if other.text and other.width == 1)


def _values_for(
    number: int, lines: Sequence[TextSpan], in_cell: dict[Span | None, list[int]], index: Index
) -> list[int]:
    """The numbers of the lines that hold a label's value."""
    label = lines[number]
    cell = cell_of(label)
    if cell and cell.text == label.text and len(cell.owner.rows[cell.row or 0].own) > 1:
        return in_cell.get(partner, []) if (partner := _partner(cell, index)) else []
    own = [lines[at] for at in in_cell[cell][: _MAX_LIST + 1]] if cell else []
    if cell and _is_a_stack_of_labels(own, index):
        row = cell.owner.rows[cell.row or 0].filled
        beside = in_cell.get(row[row.index(cell) + 1], []) if cell in row[:-1] else []
        return [beside[own.index(label)]] if len(beside) == len(own) else []
    following = lines[number + 1 : number + 1 + _MAX_LIST]
    if not following or following[0].position > label.position + 1 or _starts_another(following[0], index):
        return []
    if following[0].style.heading and not label.text.endswith(COLONS):
        return []
    holder = _holder(following[0], label)
    count = 1
    while count < len(following) and holder and _continues(following[count], holder, index):
        count += 1
    while count < len(following) and _are_fellow_badges(following[count - 1], following[count], index):
        count += 1
    return list(range(number + 1, number + 1 + count))


def _is_a_stack_of_labels(lines: Sequence[TextSpan], index: Index) -> bool:
    """All the lines of a cell are labels, whose values are the lines of the next."""
    return 1 < len(lines) <= _MAX_LIST and all(_is_label(line, index) for line in lines)


def _are_fellow_badges(one: TextSpan, other: TextSpan, index: Index) -> bool:
    if not (one.badge and other.badge) or _starts_another(other, index):
        return False
    return same(block_of(one.element), block_of(other.element))


def _partner(cell: TableCell, index: Index) -> TableCell | None:
    """The cell beside a label, or under it where labels make a row of their own over one row of values."""
    rows = cell.owner.rows
    row = rows[cell.row or 0]
    after = [other for other in row.own[row.own.index(cell) + 1 :] if other.text not in COLONS][:2]
    # One blank cell may be a spacer or an empty value; what follows it tells which.
    beside = next((other for other in after if other.text), None)
    others = [other for other in row.filled if other is not cell]
    is_bold_header = len(others) > 1 and _is_bold_over_figures(row, rows)
    if not is_bold_header and (not others or not all(_is_label_cell(other, index) for other in others)):
        return beside if beside and not _is_label_cell(beside, index) else None
    under = [other for other in rows[row.index + 1 : row.index + 3] if other.filled]
    if not under or (len(under) > 1 and not all(_is_label_cell(other, index) for other in under[1].filled)):
        return None
    return under[0].cells[cell.column or 0]


def _is_bold_over_figures(row: Row, rows: Sequence[Row]) -> bool:
    """As "Years | Team | Games" is, amid rows of labels and values."""
    below = [cell for other in rows[row.index + 1 : row.index + 2] for cell in other.filled[1:]]
    is_all_labels = all(cell.bold and not has_digit(cell.text) for cell in row.filled)
    return is_all_labels and any(has_digit(cell.text) and not cell.bold for cell in below)


def _is_label_cell(cell: TableCell, index: Index) -> bool:
    return cell.header or cell.text.endswith(COLONS) or index.is_label(cell.text)


def _starts_another(line: TextSpan, index: Index) -> bool:
    if line.text.endswith(COLONS) or _defined_term(line) is not None or index.is_label(line.text):
        return True
    head, colon, _ = line.text.replace("：", ":").partition(":")
    return bool(colon) and (index.is_label(head) or leading_label(line, index) is not None)


def _holder(value: TextSpan, label: TextSpan) -> LexborNode | None:
    """The element that holds a value and not its label, where that is a list or a definition."""
    around_label = {node.mem_id for node in _ancestors(label)}
    own = [node for node in _ancestors(value) if node.mem_id not in around_label]
    return next((node for node in reversed(own) if node.tag in ("dd", "ul", "ol")), None)


def _continues(line: TextSpan, holder: LexborNode, index: Index) -> bool:
    around = list(_ancestors(line))
    same_list = holder.tag == "dd" and any(node.tag == "dd" and same(node.parent, holder.parent) for node in around)
    return (same_list or any(same(node, holder) for node in around)) and not _starts_another(line, index)


def _ancestors(line: TextSpan) -> Iterator[LexborNode]:
    return islice(lineage(line.element), 8)
