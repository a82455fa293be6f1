"""Tables drawn in `<pre>`: columns that spaces or bars line up under a line of terms.

    Product     Price
    ---------  ------
    Deck Rope   24.50

Only a header makes one, so code and drawings give nothing.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

from loader.annotate.index import Index
from loader.page.outline import Outline, Title, is_prose
from loader.page.page import Page
from loader.page.span import BLANK, Span, TextSpan
from loader.page.tree import lineage
from loader.regions.links import with_links
from loader.regions.region import Field, Record, Region
from loader.regions.tables.groups import fill_down
from loader.regions.tables.run_ons import join_run_ons
from loader.regions.tables.totals import is_total_label
from loader.text import COLONS, has_digit, has_word
from loader.values import is_blank

_BAR = re.compile("[|│┃║]")
_RULE = re.compile(r"[-=_~*+:|\s\u2500-\u257f]{3,}").fullmatch
_PHRASE = re.compile(r"\S+(?: \S+)*")  # two spaces end it
_CODE = re.compile(r"[;{},]$|[{}]| = |^(?:#|//) ").search
_FILLER = "\0"  # stands for the second column that a wide character takes up
_MOST_STRAYS = 2  # lines in a row that fit no columns; one more ends the table


class _Piece(NamedTuple):
    """A stretch of a line, by the columns of the screen."""

    start: int
    end: int


class _Line:
    """A line as it is drawn, with all its spaces."""

    def __init__(self, span: TextSpan) -> None:
        self.span = span
        text = "".join(run.text for run in span.line.runs).replace("\xa0", " ")
        if not text.isascii():
            text = "".join(letter + _FILLER * (east_asian_width(letter) in "WF") for letter in text)
        self.text = text.expandtabs().rstrip()
        self.is_rule = _RULE(self.text) is not None
        self.phrases = [_Piece(*found.span()) for found in _PHRASE.finditer(self.text)]

    def between_bars(self) -> list[_Piece]:
        bars = [found.start() for found in _BAR.finditer(self.text)]
        return [_Piece(left + 1, right) for left, right in pairwise([-1, *bars, len(self.text)])]

    def cell(self, piece: _Piece | None) -> Span:
        if piece is None or not (text := self._shown(*piece)):
            return BLANK
        return self.span.narrowed(text, len(self._shown(0, piece.start)))

    def _shown(self, start: int, end: int) -> str:
        return " ".join(self.text[start:end].replace(_FILLER, "").split())


@dataclass
class _Table:
    start: int  # in the page's flow
    stop: int
    columns: list[_Piece]
    barred: bool
    fields: list[Field]
    records: list[Record] = field(default_factory=list)
    openers: set[int | None] = field(default_factory=set)
    skipped: list[str] = field(default_factory=lambda: ["header"])


def preformatted_regions(
    page: Page, lines: Sequence[TextSpan], index: Index, _wanted: Sequence[str] = ()
) -> Iterator[Region]:
    tables = [table for block in _blocks(lines) for table in _tables(block, index)]
    drawn = {position for table in tables for position in range(table.start, table.stop)}
    outline = cache(lambda zone: Outline(page.flow, zone, excluded=drawn))
    for table in tables:

        def titles(table: _Table = table) -> list[Title]:
            zone = page.flow.lines[table.start].style.zone
            return [*outline(zone).around(range(table.start, table.stop)), *page.own_titles]

        records = join_run_ons(table.fields, table.records, table.openers, index, table.skipped)
        records = fill_down(table.fields, records, table.openers, index)
        # The records share out all the table's lines, so that no other finder reads its header or its total.
        edges = [table.start, *(record.extent.start for record in records[1:]), table.stop]
        records = [record._replace(extent=range(*edge)) for record, edge in zip(records, pairwise(edges), strict=True)]
        yield with_links(Region("", "cards", table.fields, records, titles, table.skipped), index)


def _blocks(lines: Sequence[TextSpan]) -> Iterator[list[_Line]]:
    """The lines of each `<pre>`."""

    def block_of(line: TextSpan) -> int | None:
        around = lineage(line.element) if line.style.preformatted else ()
        return next((node.mem_id for node in around if node.tag == "pre"), None)

    for block, spans in groupby(lines, block_of):
        if block is not None:
            yield list(map(_Line, spans))


def _tables(lines: Sequence[_Line], index: Index) -> Iterator[_Table]:
    """Each runs from its header up to the next, at most."""
    headed = {number: table for number in range(len(lines) - 1) if (table := _under_header(lines, number, index))}
    for start, stop in pairwise([*headed, len(lines)]):
        table, body = headed[start], lines[start + 1 : stop]
        _add_rows(table, body[_add_level(table, body) :])
        if len(table.records) > 1 or (table.records and body[0].is_rule):
            yield table


def _under_header(lines: Sequence[_Line], number: int, index: Index) -> _Table | None:
    """A table with no rows yet, if this line is a header: half of it terms, and two at least."""
    line, below = lines[number], lines[number + 1]
    if line.is_rule or _CODE(line.text):
        return None
    barred = _BAR.search(line.text) is not None
    columns = line.between_bars() if barred else line.phrases
    if not barred and below.is_rule:
        # A rule in stretches shows the columns, even where a single space parts their headers.
        stretches = [_Piece(*found.span()) for found in re.finditer(r"\S+", below.text)]
        if len(stretches) >= len(columns) and _fit(line, stretches):
            columns = stretches
    if len(columns) < 2:
        return None
    pieces = columns if barred else _fit(line, columns) or []
    texts = [line.cell(piece).text for piece in pieces]
    worded = list(filter(None, texts))
    if any(
        text.endswith(COLONS) or ": " in text or not any(map(str.isalpha, text.replace("#", "n"))) for text in worded
    ):
        return None
    termed = sum(map(index.is_term, worded))
    if termed < max(2, len(worded) / 2) or not any(map(index.is_label, worded)):
        return None
    start = line.span.position - (number > 0 and lines[number - 1].is_rule)
    fields = [Field(place, (text,) if text else ()) for place, text in enumerate(texts)]
    return _Table(start, line.span.position + 1, columns, barred, fields)


def _add_level(table: _Table, body: Sequence[_Line]) -> int:
    """Add the header's second line, such as one of units. Gives how many lines that took."""
    cells = _cells(body[0], table) if len(body) > 1 and not body[0].is_rule else None
    texts = [cell.text for cell in cells or () if cell.text]
    are_units = all(text[0] in "([" for text in texts)
    if not (cells and texts and (are_units or (body[1].is_rule and not has_digit(body[0].text)))):
        return 0
    for place, cell in enumerate(cells):
        if cell.text:
            table.fields[place] = Field(place, (*table.fields[place].header, cell.text))
    table.skipped.append("header")
    return 1


def _add_rows(table: _Table, lines: Sequence[_Line]) -> None:
    section: tuple[Title, ...] = ()
    strays: list[_Line] = []  # since the last row
    opens = True
    for number, line in enumerate(lines):
        if line.is_rule:
            table.stop += table.stop == line.span.position
            continue
        cells = _cells(line, table)
        if cells is None or not any(cell.text for cell in cells[_first_place(table) + 1 :]):
            strays.append(line)
            if len(strays) > _MOST_STRAYS:
                return
            continue
        is_ruled = any(later.is_rule for later in lines[number + 1 : number + 2])
        if (strays or is_ruled) and _heads_another_table(cells, table, bool(strays) and is_ruled):
            return
        for stray in strays:
            text = _BAR.sub("", stray.span.text).strip()
            is_section = len(_PHRASE.findall(_BAR.sub(" ", stray.text))) == 1 and not is_prose(text)
            if is_section:
                section, opens = (Title(text, "section"),), True
            table.skipped.append("section" if is_section else "irregular")
        strays = []
        table.stop = line.span.position + 1
        if _is_total(cells, lines, number):
            table.skipped.append("total")
            opens = True
            continue
        if opens:
            table.openers.add(len(table.records))
        table.records.append(Record("", len(table.records), cells, section, range(table.stop - 1, table.stop)))
        opens = False


def _first_place(table: _Table) -> int:
    """A bar at the left edge has nothing before it."""
    return int(table.barred and not table.fields[0].header)


def _heads_another_table(cells: Sequence[Span], table: _Table, is_set_apart: bool) -> bool:
    """A header that is not of terms has words where the records have figures, or a title above and a rule below."""
    if not table.records or any(has_digit(cell.text) for cell in cells):
        return False
    under_figures = [cell for cell, above in zip(cells, table.records[-1].cells, strict=True) if has_digit(above.text)]
    return is_set_apart or any(has_word(cell.text) and not is_blank(cell.text) for cell in under_figures)


def _is_total(cells: Sequence[Span], lines: Sequence[_Line], number: int) -> bool:
    """By its label, or as the one row under a rule that closes several."""
    if any(is_total_label(cell.text) for cell in [cell for cell in cells if cell.text][:1]):
        return True
    closes_rows = (
        number > 2 and lines[number - 1].is_rule and not (lines[number - 2].is_rule or lines[number - 3].is_rule)
    )
    is_alone = all(later.is_rule or len(later.phrases) < 2 for later in lines[number + 1 : number + 2])
    return closes_rows and is_alone


def _cells(line: _Line, table: _Table) -> list[Span] | None:
    """None where the line does not keep to the columns."""
    if table.barred:
        pieces = line.between_bars()
        return list(map(line.cell, pieces)) if len(pieces) == len(table.columns) else None
    fitted = None if line.text.endswith((";", "{", "}")) else _fit(line, table.columns)
    return list(map(line.cell, fitted)) if fitted else None


def _fit(line: _Line, columns: Sequence[_Piece]) -> list[_Piece | None] | None:
    """What stands in each column, however it is aligned there."""
    if len(line.phrases) == len(columns) and _overlap(line.phrases[0], columns[0]) > 0:
        return list(line.phrases)  # even where a long name has pushed the rest along
    fitted: list[_Piece | None] = [None] * len(columns)
    for phrase in line.phrases:
        places = [place for place, column in enumerate(columns) if _overlap(phrase, column) > 0]
        if len(places) > 1:
            parts = _parted(line.text, phrase, [columns[place] for place in places])
            # A sentence may have spaces at one or two of the right places by chance.
            may_be_sentence = len(line.phrases) == 1 and len(places) < max(3, len(columns))
            if parts is None or (may_be_sentence and not _lie_within(parts, places, columns)):
                return None
        elif places:
            parts = [phrase]
        else:
            continue  # it is in a column that has no header
        for place, part in zip(places, parts, strict=True):
            earlier = fitted[place]
            fitted[place] = _Piece(earlier.start if earlier else part.start, part.end)
    return fitted


def _parted(text: str, phrase: _Piece, columns: Sequence[_Piece]) -> list[_Piece] | None:
    """Cells that fill their columns have one space between them, at the edge of one column or the other."""
    spaces = []
    for left, right in pairwise(columns):
        space = next((edge for edge in (right.start - 1, left.end) if text[edge] == " "), None)
        if space is None:
            return None
        spaces.append(space)
    return [_Piece(before + 1, after) for before, after in pairwise([phrase.start - 1, *spaces, phrase.end])]


def _lie_within(parts: Sequence[_Piece], places: Sequence[int], columns: Sequence[_Piece]) -> bool:
    pairs = zip(parts, places, strict=True)
    return all(columns[place].start <= part.start and part.end <= columns[place].end for part, place in pairs)


def _overlap(one: _Piece, other: _Piece) -> int:
    return min(one.end, other.end) - max(one.start, other.start)
