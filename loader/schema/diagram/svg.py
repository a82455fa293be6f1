"""The conceptual model as SVG. Boxes stand in columns, and each line has a lane of its own between or above them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from unicodedata import east_asian_width

from loader.model import Model
from loader.schema.diagram.elements import Link, Row, links, rows

# In pixels. The font is monospaced, so that a text's width is known without measuring it.
_LETTER, _ROW, _PAD, _GAP, _LANE, _END = 8, 20, 10, 28, 12, 56
_INK = "#345"
_ARROWS = (
    '<defs><marker id="to" markerWidth="10" markerHeight="10" refX="10" refY="5" orient="auto">'
    f'<path d="M0 1L10 5L0 9" fill="none" stroke="{_INK}"/></marker>'
    '<marker id="base" markerWidth="14" markerHeight="14" refX="13" refY="7" orient="auto">'
    f'<path d="M1 1L13 7L1 13Z" fill="#fff" stroke="{_INK}"/></marker></defs>'
)


@dataclass
class _Box:
    name: str
    rows: list[Row]
    incoming: list[Link]  # each meets the heading at a height of its own
    column: int = 0
    x: int = 0
    y: int = 0

    @property
    def heading(self) -> int:
        return _PAD + _ROW * max(1, len(self.incoming))

    @property
    def height(self) -> int:
        return self.heading + _ROW * len(self.rows) + _PAD

    @property
    def width(self) -> int:
        texts = [self.name, *(f"{row.name}  {_details(row)}" for row in self.rows)]
        return 2 * _PAD + _LETTER * max(sum(1 + (east_asian_width(c) in "WF") for c in text) for text in texts)

    def exit(self, link: Link) -> int:
        if not link.name:
            return self.y + self.heading // 2
        return self.y + self.heading + _PAD // 2 + _ROW * [row.name for row in self.rows].index(link.name) + _ROW // 2

    def entry(self, link: Link) -> int:
        return self.y + _PAD // 2 + _ROW * self.incoming.index(link) + _ROW // 2


def as_svg(model: Model) -> str:
    lines = list(links(model))
    boxes = {
        name: _Box(name, rows(entity, model), [link for link in lines if link.target == name])
        for name, entity in model.entities.items()
    }
    layout = _Layout(boxes, lines)
    size = f'width="{layout.width}" height="{layout.height}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {layout.width} {layout.height}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13">',
        _ARROWS,
        f'<rect {size} fill="#fff"/>',
        *(part for box in boxes.values() for part in _draw_box(box)),
        *(part for link in lines for part in _draw_link(link, layout.route(link))),
        "</svg>\n",
    ]
    return "\n".join(parts)


class _Layout:
    def __init__(self, boxes: dict[str, _Box], lines: list[Link]) -> None:
        self._boxes = boxes
        columns = _columns(boxes, lines)
        # A line that does not lead to the next column goes over the top.
        self._over = [link for link in lines if boxes[link.target].column != boxes[link.source].column + 1]
        self._lanes: dict[tuple[Link, str], int] = {}
        x = _GAP
        self.height = 0
        for number, column in enumerate(columns):
            arriving = [link for link in self._over if boxes[link.target].column == number]
            x = self._add_lanes(arriving, "down", x) + _END * any(box.incoming for box in column)
            y = _GAP + _LANE * len(self._over)
            for box in column:
                box.x, box.y = x, y
                y += box.height + _GAP
            self.height = max(self.height, y)
            leaving = [link for link in lines if boxes[link.source].column == number]
            x += max((box.width for box in column), default=0)
            x = self._add_lanes(leaving, "out", x + (_END if leaving else _GAP))
        self.width = x + _LANE

    def route(self, link: Link) -> list[tuple[int, int]]:
        source, target = self._boxes[link.source], self._boxes[link.target]
        start, end, x = source.exit(link), target.entry(link), self._lanes[link, "out"]
        points = [(source.x + source.width, start), (x, start)]
        if link in self._over:
            top = _PAD + _LANE * self._over.index(link)
            points += [(x, top), (self._lanes[link, "down"], top)]
        return [*points, (points[-1][0], end), (target.x, end)]

    def _add_lanes(self, lines: list[Link], way: str, x: int) -> int:
        self._lanes.update({(link, way): x + _LANE * number for number, link in enumerate(lines)})
        return x + _LANE * len(lines)


def _columns(boxes: dict[str, _Box], lines: list[Link]) -> list[list[_Box]]:
    """A class stands to the right of those that point at it, circles aside. The unrelated fill the shortest columns."""
    linked = {name for link in lines for name in (link.source, link.target)}
    waiting = [box for box in boxes.values() if box.name in linked]
    columns: list[list[_Box]] = []
    while waiting:
        names = {box.name for box in waiting}
        free = [box for box in waiting if not names & {link.source for link in box.incoming} - {box.name}]
        columns.append(free or waiting[:1])
        waiting = [box for box in waiting if box not in columns[-1]]
    columns += [[] for _ in range(math.ceil(math.sqrt(len(boxes))) - len(columns))]
    for box in boxes.values():
        if box.name not in linked:
            min(columns, key=lambda column: sum(other.height + _GAP for other in column)).append(box)
    for number, column in enumerate(columns):
        for box in column:
            box.column = number
    return [column for column in columns if column]


def _draw_box(box: _Box) -> Iterator[str]:
    frame = f'x="{box.x}" y="{box.y}" width="{box.width}" stroke="{_INK}"'
    yield f'<rect {frame} height="{box.height}" fill="#fff"/>'
    yield f'<rect {frame} height="{box.heading}" fill="#e3ecf5"/>'
    yield _text(box.name, box.x + box.width // 2, box.y + box.heading // 2 + 5, "middle", 'font-weight="bold"')
    for number, row in enumerate(box.rows, 1):
        y = box.y + box.heading + _ROW * number
        yield _text(row.name, box.x + _PAD, y, "start", 'text-decoration="underline"' * row.key)
        yield _text(_details(row), box.x + box.width - _PAD, y, "end", 'fill="#567"')


def _draw_link(link: Link, points: list[tuple[int, int]]) -> Iterator[str]:
    arrow = "" if link.inverse else f' marker-end="url(#{"to" if link.name else "base"})"'
    yield f'<polyline points="{" ".join(f"{x},{y}" for x, y in points)}" fill="none" stroke="{_INK}"{arrow}/>'
    if link.name:
        yield _text(link.sources, points[0][0] + 6, points[0][1] - 4, "start", 'font-size="11"')
        yield _text(link.targets, points[-1][0] - 12, points[-1][1] - 4, "end", 'font-size="11"')


def _details(row: Row) -> str:
    return f"{'key ' * row.key}{row.type} [{row.cardinality}]"


def _text(text: str, x: int, y: int, anchor: str, style: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {style}>{escape(text)}</text>'
