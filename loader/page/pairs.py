"""Lines into fragments: each label that the markup sets apart is joined to its value."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import TYPE_CHECKING, NamedTuple

from selectolax.lexbor import LexborNode

from loader.page.grid import Cell, Fragment, Lexis, Link
from loader.page.lines import INLINE, Line, LineReader, Run
from loader.page.look import BUTTON
from loader.page.markup import names_of, path_of
from loader.page.tidying import tidy
from loader.page.tiles import labels_first
from loader.page.tree import lineage, same
from loader.text import COLONS, has_colon, words
from loader.words import ACTIONS

if TYPE_CHECKING:
    from loader.page.tables.cell import TableCell

MAX_LABEL = 50

_MAX_LIST = 30
_EDGES = " :：|»›·•"
_YEAR = re.compile(r"\d{4}")


class Entry(NamedTuple):
    """A line in its place."""

    line: Line
    cell: "TableCell | None"
    position: int


def links_of(runs: Sequence[Run]) -> list[Link]:
    linked = groupby(runs, key=lambda run: run.look.link)
    return [
        Link(tidy("".join(run.text for run in group)), target)
        for target, group in linked
        if target and target is not BUTTON
    ]


def fragments(entries: Sequence[Entry], reader: LineReader, lexis: Lexis) -> list[Fragment]:
    entries = [
        Entry(line, *entry[1:])
        for entry in entries
        if entry.line.text
        for part in _at_labels(entry.line)
        for line in _parts(part)
    ]
    entries = labels_first(entries, lexis)
    found: list[Fragment] = []
    taken: set[int] = set()
    in_cell: dict[int, list[int]] = {}
    for index, entry in enumerate(entries):
        in_cell.setdefault(id(entry.cell), []).append(index)
    for index, entry in enumerate(entries):
        if index in taken:
            continue
        line, label = entry.line, None
        values = [entry]
        if lead := _leading_label(line, lexis):
            label, values = lead[0], [entry._replace(line=lead[1])]
        elif _is_label(entry, lexis):
            partners = [i for i in _values_for(index, entries, in_cell, lexis) if i not in taken]
            if partners:
                label, values = line.text.strip(_EDGES), [entries[i] for i in partners]
                taken.update(partners)
            elif line.text.endswith(COLONS):
                continue
        if fragment := _fragment(values, label, entry.position, reader):
            found.append(fragment)
    return found


def _fragment(values: Sequence[Entry], label: str | None, position: int, reader: LineReader) -> Fragment | None:
    if label is None and values[0].line.look.heading:
        values = [values[0]._replace(line=values[0].line.less_badges())]
    first = values[0]
    lines = [entry.line if label is None else _without_action(entry.line) for entry in values]
    text = "\n".join(filter(None, (line.text if label is None else line.text.strip(_EDGES) for line in lines)))
    if not text:
        return None
    element = first.line.worded[0].element
    around = [node for node in (element, element.parent) if node is not None and node.is_element_node]
    named = around[:1] + [node for node in around[1:] if _wraps_little(node, first.line)]
    return Fragment(
        text,
        first.cell or Cell(""),
        label=label,
        path=path_of(element),
        names=tuple(name for node in named for name in names_of(node)),
        weight=reader.weight(first.line),
        linked=first.line.linked,
        links=links_of([run for line in lines for run in line.runs]),
        position=position,
        badge=first.line.badge,
    )


def _wraps_little(node: LexborNode, line: Line) -> bool:
    """A wrapper's name speaks of a line only where it wraps little else."""
    return next(islice(node.iter(), _MAX_LIST, None), None) is None and len(node.text()) < 3 * len(line.text) + 200


def _line(runs: Sequence[Run]) -> Line:
    return Line(tidy("".join(run.text for run in runs)), list(runs))


def _at_labels(line: Line) -> list[Line]:
    """Split a line before each bold label but its first."""
    runs = line.runs
    starts = [
        at
        for at in range(1, len(runs))
        if runs[at].look.bold and not runs[at - 1].look.bold and runs[at].text.rstrip().endswith(COLONS)
    ]
    return (
        [part for start, stop in pairwise([0, *starts, len(runs)]) if (part := _line(runs[start:stop])).text]
        if starts
        else [line]
    )


def _parts(line: Line) -> list[Line]:
    """Split a line that is only a row of differently classed elements, which a style sheet sets apart."""
    if len(line.runs) < 2:
        return [line]
    groups: list[tuple[str, list[Run]]] = []
    for run in line.runs:
        path = path_of(run.element) if any(map(str.isalnum, run.text)) else None
        if groups and path in (None, groups[-1][0]):
            groups[-1][1].append(run)
        elif path is not None:
            groups.append((path, [run]))
        elif run.text.strip():
            return [line]
    paths = [path for path, _ in groups]
    inline = all(path.partition(".")[0] in ("span", "a", "b", "strong", "time", "em", "label") for path in paths)
    if len(set(paths)) < max(2, len(paths)) or not inline or sum("." in path for path in paths) < len(paths) - 1:
        return [line]
    parts = [_line(runs) for _, runs in groups]
    # "$" and "4.50", or "12" and "kg", are one value however they are marked up.
    if any(len(part.text) < 4 and not part.text.isdigit() and not part.text.endswith(COLONS) for part in parts):
        return [line]
    return parts


def _leading_label(line: Line, lexis: Lexis) -> tuple[str, Line] | None:
    """A label in an element of its own at the start of a line: `<b>Price</b> 4.50`."""
    first = line.worded[0]
    end = line.runs.index(first) + 1
    while end < len(line.runs) and first.look.bold and line.runs[end].look.bold:
        end += 1
    if end == len(line.runs):
        return None
    label, rest = _line(line.runs[:end]).text, _line(line.runs[end:])
    colon = label.endswith(COLONS) or rest.text.startswith(COLONS)
    if len(label) > MAX_LABEL or not any(map(str.isalnum, rest.text)):
        return None
    inner_colon = has_colon(label[:-1])
    if (colon and not inner_colon) or (lexis.is_label(label) and first.look.link is None and not first.look.heading):
        return label.strip(_EDGES), rest
    return None


def _is_label(entry: Entry, lexis: Lexis) -> bool:
    line, cell = entry.line, entry.cell
    if len(line.text) > MAX_LABEL:
        return False
    if line.text.endswith(COLONS):
        return True
    if (term := _defined_term(line)) is not None and term.parent is not None and not has_colon(line.text):
        # A list of definitions may as well be one of names.
        peers = islice((node for node in term.parent.iter() if node.tag == "dt"), _MAX_LIST)
        texts = [tidy(node.text()) for node in {node.mem_id: node for node in (term, *peers)}.values()]
        return any(map(lexis.is_label, texts)) or 2 * sum(map(lexis.is_property, texts)) >= len(texts)
    if cell and cell.text == line.text and _heads_row(cell):
        return cell.header or lexis.is_term(line.text) or _in_label_column(cell, lexis)
    # "Posted 3 March 2011" would head a column, but on a line of its own it is a label with its value.
    # So is "Currency: USD".
    if line.linked or _YEAR.search(line.text) or has_colon(line.text):
        return False
    return lexis.is_label(line.text) or (line.look.heading > 1 and _in_brackets_or_of(line.text, lexis))


def _defined_term(line: Line) -> LexborNode | None:
    """The `<dt>` that a line is, whatever links or styles its words."""
    block = next((node for node in _ancestors(line.worded[0].element) if node.tag not in INLINE), None)
    return block if block is not None and block.tag == "dt" else None


def _in_brackets_or_of(text: str, lexis: Lexis) -> bool:
    """A subheading that only rewords a term: "Type of school", "Motion Picture Rating (MPAA)"."""
    parts = re.split(r"[()]| of ", text)
    return len(parts) > 1 and any(lexis.is_label(part) for part in parts if part.strip())


def _heads_row(cell: "TableCell") -> bool:
    filled = _worded(cell.owner.rows[cell.row or 0].filled)
    return len(filled) > 1 and cell in filled[:-1:2]


def _in_label_column(cell: "TableCell", lexis: Lexis) -> bool:
    column = (row.cells[cell.column or 0] for row in cell.owner.shown[:_MAX_LIST])
    return any(lexis.is_label(other.text) for other in column if other.text and other.width == 1)


def _worded(cells: Sequence["TableCell"]) -> list["TableCell"]:
    return [cell for cell in cells if cell.text.strip(_EDGES)]


def _values_for(index: int, entries: Sequence[Entry], in_cell: dict[int, list[int]], lexis: Lexis) -> list[int]:
    """The entries that hold a label's value."""
    label = entries[index]
    if label.cell and label.cell.text == label.line.text and len(label.cell.owner.rows[label.cell.row or 0].own) > 1:
        return in_cell.get(id(partner), []) if (partner := _partner(label.cell, lexis)) else []
    following = entries[index + 1 : index + 1 + _MAX_LIST]
    if not following or following[0].position > label.position + 1 or _starts_another(following[0], lexis):
        return []
    if following[0].line.look.heading and not label.line.text.endswith(COLONS):
        return []
    holder = _holder(following[0].line, label.line)
    count = 1
    while count < len(following) and holder and _continues(following[count], holder, lexis):
        count += 1
    while count < len(following) and _are_fellow_badges(following[count - 1], following[count], lexis):
        count += 1
    return list(range(index + 1, index + 1 + count))


def _are_fellow_badges(one: Entry, other: Entry, lexis: Lexis) -> bool:
    if not (one.line.badge and other.line.badge) or _starts_another(other, lexis):
        return False
    first, second = (
        next(node for node in lineage(entry.line.worded[0].element) if node.tag not in INLINE) for entry in (one, other)
    )
    return same(first, second)


def _partner(cell: "TableCell", lexis: Lexis) -> "TableCell | None":
    """The cell beside a label, or under it where labels make a row of their own over one row of values."""
    rows = cell.owner.rows
    row = rows[cell.row or 0]
    after = [other for other in row.own[row.own.index(cell) + 1 :] if other.text not in COLONS][:2]
    # One blank cell may be a spacer or an empty value; what follows it tells which.
    beside = next((other for other in after if other.text), None)
    others = [other for other in row.filled if other is not cell]
    if not others or not all(_labels(other, lexis) for other in others):
        return beside if beside and not _labels(beside, lexis) else None
    under = [other for other in rows[row.index + 1 : row.index + 3] if other.filled]
    if not under or (len(under) > 1 and not all(_labels(other, lexis) for other in under[1].filled)):
        return None
    return under[0].cells[cell.column or 0]


def _labels(cell: "TableCell", lexis: Lexis) -> bool:
    return cell.header or cell.text.endswith(COLONS) or lexis.is_label(cell.text)


def _starts_another(entry: Entry, lexis: Lexis) -> bool:
    line = entry.line
    if line.text.endswith(COLONS) or _defined_term(line) is not None or lexis.is_label(line.text):
        return True
    head, colon, _ = line.text.replace("：", ":").partition(":")
    return bool(colon) and (lexis.is_label(head) or _leading_label(line, lexis) is not None)


def _holder(value: Line, label: Line) -> LexborNode | None:
    """The element that holds a value and not its label, where that is a list or a definition."""
    around_label = {node.mem_id for node in _ancestors(label.worded[0].element)}
    own = [node for node in _ancestors(value.worded[0].element) if node.mem_id not in around_label]
    return next((node for node in reversed(own) if node.tag in ("dd", "ul", "ol")), None)


def _continues(entry: Entry, holder: LexborNode, lexis: Lexis) -> bool:
    around = list(_ancestors(entry.line.worded[0].element))
    same_list = holder.tag == "dd" and any(node.tag == "dd" and same(node.parent, holder.parent) for node in around)
    return (same_list or any(same(node, holder) for node in around)) and not _starts_another(entry, lexis)


def _ancestors(element: LexborNode) -> Iterator[LexborNode]:
    return islice(lineage(element), 8)


def _without_action(line: Line) -> Line:
    """Less a closing link such as "See more" after a value."""
    last = line.worded[-1]
    said = words(last.text)
    if last.look.link is None or len(line.worded) < 2 or not said:
        return line
    rest = _line(line.runs[: line.runs.index(last)])
    if said[0] not in ACTIONS and not (rest.text.endswith("|") and line.look.link is None):
        return line
    return Line(rest.text.rstrip(" (-–"), rest.runs)
