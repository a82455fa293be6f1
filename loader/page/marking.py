"""Find where a page's cells and titles stand in its tree, and mark them there for its preview."""

from collections.abc import Iterable, Sequence

from loader.page.lines import Line
from loader.page.page import Page
from loader.page.preview import Mark, Marks, preview
from loader.page.span import Link, Span, position_of
from loader.page.tables.table import Table, TableCell
from loader.page.tidying import tidy

SHOWN_ROWS = 200  # a browser takes seconds to lay out a table of thousands
# A picture that loads late has only a stand-in as its `src`.
_POINTED = (
    ("a", "href", "link"),
    ("img", "src", "picture"),
    ("img", "data-src", "picture"),
    ("time", "datetime", "moment"),
)
_VALUE_LINES = 4  # how far after its label a value may start


class Marker:
    """Each method that marks says whether it found the place."""

    def __init__(self, page: Page, tables: Iterable[Table]) -> None:
        self._page, self._marks = page, Marks()
        self._tables = {table.label: table for table in (*page.tables, *tables)}
        self._entries = page.flow.lines

    def html(self) -> str:
        return preview(self._page.document.tree, self._marks)

    def addresses(self) -> None:
        """What a click may mean besides a text: a link's target, a picture's, or a stated date."""
        for selector, attribute, kind in _POINTED:
            for node in self._page.document.tree.css(f"{selector}[{attribute}]"):
                if (value := (node.attrs.get(attribute) or "").strip()) and not value.startswith("data:"):
                    self._marks.elements.setdefault(node.mem_id, {})[kind] = value

    def table(self, table: Table, mark: Mark) -> None:
        self._marks.elements.setdefault(table.node.mem_id, {}).update(mark)

    def shorten(self, table: Table, around: int | None) -> set[int]:
        """Leave out all of a long table but its first rows and those around one. Returns the rows left out."""
        if table.node.tag != "table" or len(table.rows) <= 2 * SHOWN_ROWS:
            return set()
        near = range(0) if around is None else range(around - SHOWN_ROWS // 4, around + SHOWN_ROWS // 4)
        gone = {index for index in range(SHOWN_ROWS, len(table.rows)) if index not in near}
        noted = False
        for row in table.rows[SHOWN_ROWS:]:
            first = next((cell.node for cell in row.own if cell.node is not None), None)
            if row.index not in gone:
                noted = False
            elif first is not None and first.parent is not None:
                stop = near.start if row.index < near.start else len(table.rows)
                note = "" if noted else f"{stop - row.index:,} more rows are read, and not drawn here"
                self._marks.cut[first.parent.mem_id], noted = note, True
        return gone

    def cell_at(self, label: str, row: int | None, column: int | None) -> TableCell | None:
        rows = self._tables[label].rows if label in self._tables else []
        if row is None or column is None or not 0 <= row < len(rows) or not 0 <= column < len(rows[row].cells):
            return None
        return rows[row].cells[column]

    def element(self, cell: Span, mark: Mark) -> bool:
        """The one that holds a cell's first word, or its attribute."""
        if (element := cell.element) is not None:
            self._marks.elements.setdefault(element.mem_id, {}).update(mark)
        return element is not None

    def cell(self, cell: Span, mark: Mark) -> bool:
        whole = cell if isinstance(cell, TableCell) else self.cell_at(cell.table, cell.row, cell.column)
        # A cell that lays the page out may hold many records, so it cannot stand for one's link.
        if isinstance(cell, Link) and (whole is None or len(whole.lines) > _VALUE_LINES):
            return self.element(cell, mark)
        if whole is None or whole.text != cell.text:
            position = position_of(cell)
            reach = position + _VALUE_LINES + cell.text.count("\n") if position >= 0 else 0
            lines = [entry.line for entry in self._entries[max(position, 0) : reach]]
            lines = lines or [one.line for one in cell.text_lines]  # what a wrapper selects is not in the flow
            if self._text(cell.text, lines or (whole.lines if whole else ()), mark):
                return True
        if whole is None or whole.node is None:
            return False
        self._marks.elements.setdefault(whole.node.mem_id, {}).update(mark)
        return True

    def title(self, text: str, extent: range, table: Table | None, mark: Mark) -> bool:
        """The line with this text that is nearest above or within `extent`, else the first below it."""
        order = [*reversed(self._entries[: extent.stop]), *self._entries[extent.stop :]]
        if line := next((entry.line for entry in order if entry.line.text == text), None):
            return self._text(text, [line], mark)
        # The rows of a long table are not in the flow.
        rows = table.shown if table else ()
        cell = next((cell for row in rows for cell in row.own[:1] if cell.text.replace("\n", " ") == text), None)
        return cell is not None and self.cell(cell, mark)

    def _text(self, text: str, lines: Sequence[Line], mark: Mark) -> bool:
        found, rest = False, list(lines)
        for part in filter(None, text.split("\n")):
            # A label may hold its value's text by chance, so a line that is nothing else comes first.
            line = next((one for one in rest if one.text == part), None)
            line = line or next((one for one in rest if part in one.text), None)
            if line is None:
                continue
            rest.remove(line)
            inside = next((run for run in reversed(line.runs) if part in tidy(run.text)), None)
            for run in [inside] if inside else [run for run in line.worded if tidy(run.text) in part]:
                piece = part if inside and part in run.text else run.text.strip()
                self._marks.texts.setdefault((run.element.mem_id, run.text), {}).setdefault(piece, {}).update(mark)
                # A tag shown once would otherwise be repeated on each run.
                mark, found = {key: value for key, value in mark.items() if key != "tag"}, True
        return found
