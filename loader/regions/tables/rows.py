"""Sort a table's rows into records and the rest: titles, sections, notes, totals and repeated headers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise, takewhile

from loader.annotate.index import Index
from loader.page.outline import Title, is_prose
from loader.page.span import Span
from loader.page.tables.table import Row, Table, TableCell
from loader.regions.region import Record
from loader.regions.tables.details import PART_OF_RECORD, detail_rows
from loader.regions.tables.headers import Header
from loader.regions.tables.later_headers import LaterHeaders, repeats_header
from loader.regions.tables.sections import plain_sections, summing_heads
from loader.regions.tables.strays import stray_rows
from loader.regions.tables.totals import is_leading_total, is_total
from loader.text import COLONS, words
from loader.words import AVERAGES, CHOOSE, DITTOS, FOLLOWING, NOTES, NOTHING, TOTALS

_DITTOS = {spelt for mark in DITTOS for spelt in (mark, mark.capitalize(), mark.upper())}
_NO_NAMES = {word for phrase in TOTALS | AVERAGES for word in phrase}.union(CHOOSE)

_OMISSIONS = {"⋮", "⋯", "⋱"}  # they stand for rows that were left out

_record = partial(tuple.__new__, Record)  # less the cost of binding its arguments
_NOWHERE = range(0)
_LEAST_REMARKS = 3

Test = Callable[[Sequence[str]], bool]  # of the texts of a row


@dataclass
class Block:
    """The records under one header."""

    header: list[Row]
    records: list[Record] = field(default_factory=list)
    openers: set[int | None] = field(default_factory=set)  # the rows of those that follow a section or a total


@dataclass
class Body:
    blocks: list[Block]
    titles: list[Title]  # the table's own title rows and notes, nearest first
    skipped: list[str]
    details: dict[int | None, list[Span]] = field(default_factory=dict)  # by the row of the record that they follow


def sort_rows(
    table: Table, header: Header | None, terms: Index, borrowed: Sequence[Row] = (), is_record: Test | None = None
) -> Body:
    """`borrowed` is the header of the table before, for one that has none."""
    rows = table.shown
    start, stop = (header.start, header.stop) if header else (0, 0)
    unseen = set(table.rows).difference(rows) if len(rows) < len(table.rows) else ()
    skipped = ["hidden" if row.hidden else "blank" for row in table.rows if row in unseen]
    body = Body([Block(rows[start:stop] or list(borrowed))], [], skipped + ["header"] * (stop - start))
    kept = {row for row in rows if is_record(row.texts)} if is_record else set()
    below = rows[stop:]
    strays = {row: reason for row, reason in stray_rows(below, header is not None).items() if row not in kept}
    if strays:
        below = [row for row in below if row not in strays]
        body.skipped += strays.values()
    if details := detail_rows(below, terms, kept):
        below = [row for row in below if row not in details]
        body.skipped += [PART_OF_RECORD] * len(details)
        for row, record_row in details.items():
            body.details.setdefault(record_row.index, []).extend(cell for cell in row.own if cell.text)
    sorter = _Sorter(table, body, terms, below, kept)
    preamble = [_title(row, "section") for row in rows[:start]]
    body.skipped += ["title"] * len(preamble)
    if sorter.sections_have_headers():
        sorter.open_sections(preamble)
    else:
        body.titles += [title._replace(kind="caption") for title in reversed(preamble)]
    sorter.run()
    return body


def is_banner(row: Row, width: int) -> bool:
    """One text across most of the table."""
    cells = row.filled
    return len(cells) == 1 and cells[0].width > 1 and 2 * cells[0].width >= width


def _is_note(text: str) -> bool:
    head, colon, _ = text.replace("：", ":").partition(":")
    return is_prose(text) or text[0] in "*†‡" or (bool(colon) and not NOTES.isdisjoint(words(head)[:2]))


def _is_instruction(cell: TableCell) -> bool:
    """ "Select one of the following" is one, even with a figure beside it. "Select Comfort Pillow" is a name."""
    if cell.text.partition(" ")[0].lower() not in CHOOSE:
        return False
    is_sentence = not cell.text.istitle() and (cell.width > 1 or not FOLLOWING.isdisjoint(words(cell.text)))
    return is_sentence or cell.text.endswith(COLONS)


def _title(row: Row, kind: str) -> Title:
    cells = row.filled
    text = " ".join(cell.text for cell in cells).replace("\n", " ")
    return Title(text, "section" if kind == "section" else "note", cells[0].weight, row.index)


def _is_bold(row: Row) -> bool:
    return all(cell.has_markup and cell.bold for cell in row.filled)


def _plain_notes(rows: Sequence[Row]) -> list[Row]:
    """The lone texts under each record, or those at the end, after the table's only gap."""
    is_alternating = all((len(row.filled) == 1 if at % 2 else len(row.filled) > 2) for at, row in enumerate(rows))
    if is_alternating and len(rows) >= 2 * _LEAST_REMARKS and all(row.cells[0].text for row in rows):
        return list(rows[1::2])
    closing = list(takewhile(lambda row: len(row.filled) == 1, reversed(rows)))
    if not 0 < len(closing) < len(rows):
        return []
    gaps = [row.index - above.index > 1 for above, row in pairwise(rows[: len(rows) - len(closing) + 1])]
    has_remark = any(_reads_as_remark(row.filled[0].text) for row in closing)
    return closing if has_remark and gaps[-1] and not any(gaps[:-1]) else []


def _reads_as_remark(text: str) -> bool:
    """ "Prices exclude VAT" does, and "Mooring Buoy" is a record that has only its name."""
    return _is_note(text) or (len(words(text)) > 2 and not text.istitle())


class _Sorter:
    def __init__(self, table: Table, body: Body, terms: Index, rows: Sequence[Row], kept: set[Row]) -> None:
        self._table, self._body, self._rows, self._kept = table, body, rows, kept
        self._sections: tuple[Title, ...] = ()
        self._every: list[Row] = []
        self._since: list[Row] = []
        self._remarked = False
        self._nests = table.nests
        self._has_dittos = not _DITTOS.isdisjoint([cell.text for row in rows for cell in row.own])
        full = [row for row in rows[:50] if len(row.filled) > 1]
        self._model = full[0] if full else None
        self._headers = LaterHeaders(rows, self._model, terms)
        self._wide = bool(full) or any(len(row.filled) > 1 for row in body.blocks[0].header)
        self._lone = {row: cell for row in rows if (cell := self._lone_cell(row)) and row not in kept}
        self._emphasised = any(cell.bold for cell in self._lone.values())
        if self._wide and table.width > 2:
            plain = [*_plain_notes(rows), *(() if self._lone else plain_sections(rows, terms))]
            self._lone |= {row: row.filled[0] for row in plain if row not in kept}
        has_bold_heads = len(full) > 2 and _is_bold(full[0]) and not _is_bold(full[1])
        bold = set(filter(_is_bold, rows)) if has_bold_heads else set()
        heavy = {row for row in rows if row.cells[-1].header and row.cells[0].header}
        self._heads = summing_heads(rows, heavy | bold) - kept if heavy or bold else set()
        self._telling = _NO_NAMES.union(*(words(cell.text) for row in body.blocks[0].header for cell in row.cells[:1]))

    def sections_have_headers(self) -> bool:
        following = [after for row, after in zip(self._rows, self._rows[1:], strict=False) if row in self._lone]
        header = self._body.blocks[-1].header
        heads = [repeats_header(row, header) or self._headers.is_new(row) for row in following if row not in self._lone]
        return bool(heads) and all(heads)

    def open_sections(self, titles: Sequence[Title]) -> None:
        """Titles that stand together replace as many of their own weight, and all that are lighter."""
        kept = list(self._sections)
        if titles:
            while kept and kept[0].weight < titles[0].weight:
                kept.pop(0)
            for _ in (title for title in titles if title.weight == titles[0].weight):
                if kept and kept[0].weight == titles[0].weight:
                    kept.pop(0)
            self._since = []
        self._sections = (*reversed(titles), *kept)

    def run(self) -> None:
        body, rows, label = self._body, self._rows, self._table.label
        last = next((index for index in reversed(range(len(rows))) if rows[index] not in self._lone), -1)
        pending: list[Title] = []
        for index, row in enumerate(rows):
            if row in self._lone:
                if index < last and self._is_section(self._lone[row]):
                    pending.append(_title(row, "section"))
                    body.skipped.append("section")
                else:
                    if not NOTHING.isdisjoint(words(self._lone[row].text)[:3]):
                        self.open_sections(pending)  # an empty section ends at the next
                        pending = []
                    body.skipped.append("note")
                    self._place_note(
                        _title(row, "note"),
                        after_record=bool(self._every) and rows[index - 1] is self._every[-1],
                        closing=index > last,
                    )
                continue
            if row in self._heads:
                pending.append(Title(row.filled[0].text, "section", row.filled[0].weight, row.index))
                body.skipped.append("total")
                continue
            if pending:
                self.open_sections(pending)
                pending = []
            if row not in self._kept and (reason := self._why_no_record(row, index == last)):
                body.skipped.append(reason)
            else:
                if not self._since:
                    body.blocks[-1].openers.add(row.index)
                body.blocks[-1].records.append(_record((label, row.index, self._cells(row), self._sections, _NOWHERE)))
                self._every.append(row)
                self._since.append(row)

    def _place_note(self, note: Title, after_record: bool, closing: bool) -> None:
        """A note between records speaks of the one above it. A closing one does only if others did so."""
        records = self._body.blocks[-1].records
        if records and after_record and (self._remarked or not closing):
            records[-1] = records[-1]._replace(titles=(note, *records[-1].titles))
            self._remarked = True
        elif closing:
            self._body.titles.append(note)

    def _cells(self, row: Row) -> Sequence[Span]:
        """A ditto mark stands for the cell above it. A table of records is no value."""
        if self._nests and any(cell.holds_records for cell in row.cells):
            return [Span("", cell.table, cell.row, cell.column) if cell.holds_records else cell for cell in row.cells]
        records = self._body.blocks[-1].records
        if not (records and self._has_dittos) or _DITTOS.isdisjoint([cell.text for cell in row.cells]):
            return row.cells
        return [
            above if cell.text in _DITTOS else cell for cell, above in zip(row.cells, records[-1].cells, strict=True)
        ]

    def _why_no_record(self, row: Row, last: bool) -> str | None:
        if self._every and not last and self._is_plain(row):
            return None
        blocks = self._body.blocks
        if repeats_header(row, blocks[-1].header):
            return "header"
        if _is_instruction(row.cells[0]):
            return "note"
        if row.cells[-1].text in _OMISSIONS and _OMISSIONS.issuperset(row.texts):
            return "blank"
        leads = (
            not self._every
            and not last
            and is_leading_total(row, [one for one in self._rows if one is not row and one not in self._lone])
        )
        if leads or is_total(row, self._since, self._every, last, blocks[-1].header):
            self._since = []
            return "total"
        if not last and (self._headers.is_new(row) or self._headers.is_reworded(row, self._every)):
            if blocks[-1].records:
                blocks.append(Block([]))
            blocks[-1].header = [*blocks[-1].header, row]
            self._telling.update(words(row.cells[0].text))
            return "header"
        return None

    def _is_plain(self, row: Row) -> bool:
        """A short cut. A row with a figure, whose name has no word of a header, total or instruction, is a record."""
        cells, figured = row.cells, self._headers.figured
        if not (figured and cells[figured[0]].text[:1].isdigit()) or cells[-1].header or row.group == "tfoot":
            return False
        name = cells[0].text
        return name.isascii() and name.replace(" ", "").isalpha() and self._telling.isdisjoint(name.lower().split())

    def _lone_cell(self, row: Row) -> TableCell | None:
        """The only text of a row, where it spans the table or is set in a heavier face than its column."""
        cells = row.cells
        if not self._wide or (cells[0].text and cells[-1].text and cells[0] is not cells[-1]):
            return None
        filled = row.filled
        if len(filled) != 1:
            return None
        cell = filled[0]
        usual = self._model.cells[cell.column or 0] if self._model else None
        if is_banner(row, self._table.width) and (usual is None or cell.width > usual.width):
            return cell
        if _is_note(cell.text):
            return cell
        return cell if cell.nests or (cell.bold and usual is not None and not usual.bold) else None

    def _is_section(self, cell: TableCell) -> bool:
        if cell.nests or _is_note(cell.text):
            return False
        if not cell.bold and cell.text.endswith(".") and len(words(cell.text)) > 2:
            return False
        # Plain banners after nearly every record are remarks on those records.
        return cell.bold or not (self._emphasised or (self._every and not self._sections and self._alternate()))

    def _alternate(self) -> bool:
        return 3 * len(self._lone) > len(self._rows)
