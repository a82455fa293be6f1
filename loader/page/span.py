"""A span is a text that knows where it stands in the page. Every value is read from one.

In `<li><a href="a.pdf">SC20411</a> - Harlow v. Finch</li>` the line is a span, and so are its stretch "SC20411" and
the attribute "a.pdf".
"""

from collections.abc import Callable, Hashable, Sequence
from functools import wraps
from itertools import groupby, islice
from typing import Any, Concatenate, ParamSpec, TypeVar

from selectolax.lexbor import LexborNode

from loader.page.lines import Line, Run, are_linked, in_badge
from loader.page.markup import names_of, path_of
from loader.page.style import BUTTON, Style
from loader.page.tidying import tidy
from loader.page.tree import has_more_children, lineage
from loader.text import has_word

_MOST_CHILDREN = 30
_MOST_WRAPPERS = 4
_STATING = {"abbr": "title", "time": "datetime", "data": "value", "meter": "value"}

S = TypeVar("S", bound="Span")
P = ParamSpec("P")
T = TypeVar("T")


def remembered(work: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """Keep a function's answer with the `TextSpan` that it is about, since a line is in many cuts of its page."""

    @wraps(work)
    def recall(span: S, /, *others: P.args, **named: P.kwargs) -> T:
        if named or not isinstance(span, TextSpan):
            return work(span, *others, **named)
        if span.answers is None:
            span.answers = {}
        key = (work, others) if others else work
        if key not in span.answers:
            span.answers[key] = work(span, *others, **named)
        answer: T = span.answers[key]
        return answer

    return recall


class Span:
    """`table`, `row` and `column` are those of the cell that it lies in, if any. Its lines are joined by "\\n".

    A plain `Span` stands nowhere: it is a blank, or a text that the user gave.
    """

    __slots__ = ("column", "row", "table", "text")

    def __init__(self, text: str, table: str = "", row: int | None = None, column: int | None = None) -> None:
        self.text = text
        self.table = table
        self.row = row
        self.column = column

    @property
    def element(self) -> LexborNode | None:
        """The one that holds its first word."""
        return None

    @property
    def text_lines(self) -> Sequence["TextSpan"]:
        return ()

    @property
    def members(self) -> Sequence[str]:
        """Its values, where the markup has already parted them."""
        return ()

    @property
    def links(self) -> Sequence["Link"]:
        return [link for line in self.text_lines for link in line.links]

    @property
    def linked(self) -> bool:
        """Whether all of its text is a link."""
        lines = self.text_lines
        return bool(lines) and all(line.linked for line in lines)

    @property
    def pictured(self) -> bool:
        """Whether the text is only an image's alt."""
        return False

    @property
    def weight(self) -> float:
        """How much it stands out, as a title does."""
        lines = self.text_lines
        return lines[0].weight if lines else 0.0

    @property
    @remembered
    def path(self) -> str:
        """Alike for spans that are marked up alike."""
        element = self.element
        return "" if element is None else path_of(element)

    @property
    @remembered
    def names(self) -> tuple[str, ...]:
        """What the markup calls it, as words: the class, id and itemprop of its element and of its close wrappers."""
        element = self.element
        if element is None:
            return ()
        names = names_of(element)
        for height, wrapper in enumerate(islice(lineage(element.parent), _MOST_WRAPPERS)):
            if not _wraps_little(wrapper, self.text) or (height and wrapper.text().strip() != element.text().strip()):
                break
            names += names_of(wrapper)
        return tuple(names)

    @property
    def stated(self) -> "AttributeSpan | None":
        """The same value as its markup writes it for machines, as in `<time datetime="2027-01-12">Tuesday</time>`."""
        for element in islice(lineage(self._first_holder), 3):
            attribute = _STATING.get(element.tag or "", "content")
            if (written := element.attrs.get(attribute)) and (text := tidy(written)):
                return AttributeSpan(text, element, attribute, within=self)
        return None

    @property
    def _first_holder(self) -> LexborNode | None:
        """The element of its first line."""
        lines = self.text_lines
        return lines[0].element if lines else None

    def narrowed(self, text: str, start: int = 0) -> "Span":
        """The part of it that has this text, at `start` or later."""
        if text == self.text:
            return self
        offset = 0
        for line in self.text_lines:
            if (at := line.text.find(text, max(0, start - offset))) >= 0:
                return line.stretch(line.start + at, line.start + at + len(text))
            offset += len(line.text) + 1
        return Excerpt(text, [self])


BLANK = Span("")


class TextSpan(Span):
    """A line, or a stretch of one. `position` is the line's place in the page's flow; -1 where it is not in it."""

    __slots__ = ("_by_run", "_runs", "answers", "cell", "end", "line", "position", "start")

    def __init__(self, line: Line, cell: Span | None, position: int) -> None:
        self.line, self.cell, self.position = line, cell, position
        self.text, self.start, self.end = line.text, 0, len(line.text)
        self.table, self.row, self.column = (cell.table, cell.row, cell.column) if cell else ("", None, None)
        self._runs = line.worded
        self._by_run: list[TextSpan] | None = None
        self.answers: dict[Hashable, Any] | None = None  # of the functions that are `remembered`

    def stretch(self, start: int, end: int) -> "TextSpan":
        """The offsets are those of the whole line. Spaces at either end are left out."""
        part = self._stretch(start, end, self._runs)
        if len(self.line.runs) > 1:
            runs = [run for run, _, _ in self.line.runs_between(part.start, part.end)]
            part._runs = [run for run in runs if has_word(run.text)] or runs or self._runs
        return part

    def _stretch(self, start: int, end: int, runs: list[Run]) -> "TextSpan":
        text = self.line.text[start:end]
        start += len(text) - len(text.lstrip())
        part = TextSpan(self.line, self.cell, self.position)
        part.text = tidy(text)
        part.start, part.end, part._runs = start, start + len(part.text), runs
        return part

    def by_run(self) -> list["TextSpan"]:
        """A stretch for each run of text in one element."""
        if len(self.line.runs) < 2:
            return [self]
        if self._by_run is None:
            placed = self.line.runs_between(self.start, self.end)
            self._by_run = [self._stretch(max(at, self.start), min(to, self.end), [run]) for run, at, to in placed]
        return self._by_run

    @property
    def runs(self) -> Sequence[Run]:
        """Those that have words."""
        return self._runs

    @property
    def style(self) -> Style:
        return self._runs[0].style

    @property
    def element(self) -> LexborNode:
        return self._runs[0].element

    @property
    def text_lines(self) -> Sequence["TextSpan"]:
        return (self,)

    @property
    def links(self) -> Sequence["Link"]:
        return links_of(self._runs, self)

    @property
    def linked(self) -> bool:
        return are_linked(self._runs)

    @property
    @remembered
    def badge(self) -> bool:
        """Whether all its words are in a badge, a tag or a chip."""
        return all(in_badge(run.element) for run in self._runs)

    @property
    def weight(self) -> float:
        return self.line.weight_of(self.style)


class Excerpt(Span):
    """A text that is made from other spans: several lines together, or a cell less some of its words."""

    __slots__ = ("_members", "sources")

    def __init__(self, text: str, sources: Sequence[Span], members: Sequence[str] = ()) -> None:
        super().__init__(text, sources[0].table, sources[0].row, sources[0].column)
        self.sources, self._members = sources, members

    @property
    def element(self) -> LexborNode | None:
        return self.sources[0].element

    @property
    def text_lines(self) -> Sequence[TextSpan]:
        lines = [line for source in self.sources for line in source.text_lines]
        return [line for line in lines if line.text in self.text] or lines

    @property
    def members(self) -> Sequence[str]:
        return self._members

    @property
    def links(self) -> Sequence["Link"]:
        return [link for source in self.sources for link in source.links]


class AttributeSpan(Span):
    """A value that the markup holds. `address` is an attribute's name, or a JSON pointer into a script."""

    __slots__ = ("_element", "_members", "address", "machine")

    def __init__(
        self,
        text: str,
        element: LexborNode,
        address: str,
        *,
        within: Span = BLANK,
        members: Sequence[str] = (),
        machine: bool = True,
    ) -> None:
        super().__init__(text, within.table, within.row, within.column)
        self._element, self._members, self.address = element, members, address
        self.machine = machine  # it is written as programs write, whatever the page's locale

    @property
    def element(self) -> LexborNode:
        return self._element

    @property
    def members(self) -> Sequence[str]:
        return self._members


class Link(AttributeSpan):
    """A link's target. Its `caption` is what a reader clicks on."""

    __slots__ = ("caption",)

    def __init__(self, target: str, caption: str, element: LexborNode, within: Span, address: str = "href") -> None:
        super().__init__(target.strip(), element, address, within=within)
        self.caption = caption

    @property
    def links(self) -> Sequence["Link"]:
        return (self,)

    @property
    def leads_to_a_page(self) -> bool:
        """And not to a place in this one, a script, a mailbox or a telephone."""
        return bool(self.text) and not self.text.lower().startswith(("#", "javascript:", "mailto:", "tel:", "data:"))


def links_of(runs: Sequence[Run], within: Span) -> list[Link]:
    links = []
    for target, group in groupby(runs, key=lambda run: run.style.link):
        if target and target is not BUTTON:
            linked = list(group)
            caption = tidy(" ".join(run.text for run in linked))
            anchor = next((node for node in lineage(linked[0].element) if node.tag == "a"), linked[0].element)
            links.append(Link(target, caption, anchor, within))
    return links


def joined(spans: Sequence[Span], separator: str = "\n") -> Span:
    return spans[0] if len(spans) == 1 else Excerpt(separator.join(span.text for span in spans), spans)


def position_of(span: Span) -> int:
    """Where it starts in the page's flow; -1 where it is not in it."""
    lines = span.text_lines
    return lines[0].position if lines else -1


def _wraps_little(wrapper: LexborNode, text: str) -> bool:
    """A wrapper's name speaks of a text only where it wraps little else."""
    return not has_more_children(wrapper, _MOST_CHILDREN) and len(wrapper.text()) < 3 * len(text) + 200
