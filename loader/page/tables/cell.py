"""A cell of a table: its text at once, and its lines, links and type face when they are asked for."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from selectolax.lexbor import LexborNode

from loader.errors import SourceError
from loader.page.content import Content
from loader.page.lines import Line
from loader.page.span import Link, Span, TextSpan, links_of
from loader.page.tidying import tidy

if TYPE_CHECKING:
    from loader.page.tables.table import Table

_BROKEN_WORD = re.compile(r"(?<=[^\W\d])-\n(?=[^\W\d])")
_LABEL_ATTRIBUTES = ("data-label", "data-th", "data-title", "data-header")


def stated_label(cell: LexborNode) -> str:
    """The label that a style sheet shows before a cell on small screens."""
    attributes = cell.attributes
    for name in _LABEL_ATTRIBUTES:
        if label := attributes.get(name):
            return tidy(label).rstrip(" :：")
    return ""


class TableCell(Span):
    __slots__ = ("_content", "header", "node", "owner", "width")

    def __init__(self, owner: "Table", node: LexborNode | None, row: int, column: int, header: bool = False) -> None:
        self.owner = owner
        self.node = node
        self.header = header
        self.table = owner.label
        self.row = row
        self.column = column
        self.width = 1
        self._content: Content | None = None
        child = node.first_child if node is not None else None
        if child is not None and child.next is None and (text := child.text_content) is not None:
            self.text = text if text.isalnum() and text.isascii() else tidy(text)
        elif node is None or (child is None and node.tag != "img"):
            self.text = ""
        else:
            self.text = (child is not None and owner.reader.plain_text(node)) or self.read()
        if len(self.text) > owner.longest:
            self._check_length()

    def _check_length(self) -> None:
        limits = self.owner.reader.limits
        lines = (item.text for item in self._content.items if isinstance(item, Line)) if self._content else [self.text]
        if (length := sum(map(len, lines))) > limits.text:
            place = f"the cell at row {self.row}, column {self.column} of table {self.table}"
            raise SourceError(limits.passed("text", f"{place} has {length:,} characters"))

    def read(self) -> str:
        """Its text, with no short cut."""
        shown = self._line_texts() or self._drawn()
        return _BROKEN_WORD.sub("-", "\n".join(shown)) if len(shown) > 1 else "".join(shown)

    def _line_texts(self) -> list[str]:
        """Those of its `lines`. An inner cell that has not been read has one line at most, and knows its text."""
        texts = []
        for item in self.content.items:
            if isinstance(item, Line):
                texts.append(item.text)
            elif not (inner := self.owner.others[item.mem_id]).hidden:
                is_preformatted = inner.reader.style(item).preformatted
                for cell in (cell for row in inner.rows for cell in row.own):
                    texts += cell._line_texts() if cell._content or is_preformatted else [cell.text]
        return list(filter(None, texts))

    def _drawn(self) -> list[str]:
        """What its pictures say. A tick beside one that has words only adorns it."""
        texts = [run.text for run in self.content.pictures if run.text]
        return [text for text in texts if text not in ("✓", "✗")] or texts

    @property
    def content(self) -> Content:
        if self._content is None:
            self._content = Content() if self.node is None else self.owner.reader.content(self.node)
        return self._content

    @property
    def lines(self) -> list[Line]:
        """With the lines of any table inside."""
        lines = []
        for item in self.content.items:
            if isinstance(item, Line):
                lines += [item] if item.text else []
            elif not (inner := self.owner.others[item.mem_id]).hidden:
                lines += (line for row in inner.rows for cell in row.own for line in cell.lines)
        return lines

    @property
    def nests(self) -> bool:
        return self._content is not None and not all(isinstance(item, Line) for item in self._content.items)

    @property
    def holds_records(self) -> bool:
        """Whether all its text is that of tables with headers of their own, which are read as tables."""
        items = self._content.items if self._content else ()
        inner = [self.owner.others[item.mem_id].shown for item in items if not isinstance(item, Line)]
        headed = (
            len(rows) > 1 and all(cell.header for cell in rows[0].filled) and rows[0].filled[1:] for rows in inner
        )
        return 0 < len(inner) == len(items) and all(headed)

    @property
    def stated_label(self) -> str:
        return "" if self.node is None else stated_label(self.node)

    @property
    def controls(self) -> int:
        return self._content.controls if self._content else 0

    @property
    def pictured(self) -> bool:
        return bool(self.text) and self._content is not None and not self.lines

    @property
    def links(self) -> Sequence[Link]:
        return links_of([run for line in self.lines for run in line.runs] + self.content.pictures, self)

    @property
    def has_markup(self) -> bool:
        """Whether there is an element in it. Most cells have none, and their lines need not be read to know more."""
        return self.node is not None and next(self.node.iter(), None) is not None

    @property
    def _first_holder(self) -> LexborNode | None:
        return super()._first_holder if self.has_markup else self.node if self.text else None

    @property
    def linked(self) -> bool:
        return self.has_markup and all(line.linked for line in self.lines) and bool(self.links)

    @property
    def weight(self) -> float:
        lines = self.lines
        return lines[0].weight if lines else 0.0

    @property
    def bold(self) -> bool:
        lines = self.lines
        return self.header or (bool(lines) and all(run.style.bold for run in lines[0].worded))

    @property
    def element(self) -> LexborNode | None:
        return self.node

    @property
    def text_lines(self) -> Sequence[TextSpan]:
        return [TextSpan(line, self, -1) for line in self.lines]
