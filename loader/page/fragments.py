"""A part of a page that a wrapper selects in: the inside of one element, or a run of sibling nodes.

`<dt>Rope</dt><dd>24.50</dd>` is one record, though no element holds just that.
"""

from collections.abc import Collection, Iterator, Sequence

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from loader.page.lines import Line
from loader.page.reader import BLOCKS, SILENT, LineReader
from loader.page.style import absent, unseen
from loader.page.tidying import tidy
from loader.page.tree import lineage, same
from loader.text import COLONS, has_colon, has_word

_TABLE_PARTS = {"table", "thead", "tbody", "tfoot", "tr"}
_LINE_BREAKING = BLOCKS | _TABLE_PARTS | {"td", "th"}
_EMPTY_PAGE = LexborHTMLParser("")


def is_selector(css: str) -> bool:
    try:
        _EMPTY_PAGE.css_first(css)
    except (SelectolaxError, UnicodeError):
        return False
    return True


class Fragment:
    """All that is in `holder`, or only those of its children that are in `run`."""

    __slots__ = ("holder", "run")

    def __init__(self, holder: LexborNode, run: Sequence[LexborNode] = ()) -> None:
        self.holder, self.run = holder, run

    @property
    def first(self) -> LexborNode:
        return self.run[0] if self.run else self.holder

    @property
    def element(self) -> LexborNode:
        """The one whose attributes are the fragment's own."""
        return next((node for node in self.run if node.is_element_node), self.holder)

    @property
    def tops(self) -> Sequence[LexborNode]:
        return self.run or (self.holder,)

    def select(self, css: str) -> list[LexborNode]:
        if self.run:
            return [found for node in self.run if node.is_element_node for found in node.css(css)]
        found = self.holder.css(css)
        return found[1:] if found and found[0].mem_id == self.holder.mem_id else found

    def nodes(self) -> Iterator[LexborNode]:
        """Its elements and texts, in order."""
        for top in self.tops:
            if top.is_element_node:
                yield from top.traverse(include_text=True)
            else:
                yield top

    def raw_text(self) -> str:
        return " ".join(" ".join(_text_of(top) for top in self.tops).split())

    def lines(self, reader: LineReader) -> list[Line]:
        """As a reader sees them, with those of any tables."""
        if self.holder.tag in _TABLE_PARTS:
            parts = [node for node in self.run or self.holder.iter() if node.is_element_node]
            shown = (part for part in parts if not is_hidden(part, reader))
            return [line for part in shown for line in Fragment(part).lines(reader)]
        if not self.run and (line := reader.sole_line(self.holder)):
            return [line]
        lines = []
        for item in reader.content(self.holder, children=self.run).items:
            if isinstance(item, Line):
                lines += [item] if item.text else []
            elif not is_hidden(item, reader):
                lines += Fragment(item).lines(reader)
        return lines


def is_hidden(element: LexborNode, reader: LineReader) -> bool:
    """By its own markup and style, whatever is around it. What is struck out counts as hidden."""
    tag, attributes = element.tag or "", element.attributes
    if tag in SILENT:
        return True
    declared = reader.styles.declared(element, tag, attributes)
    return bool(attributes or declared) and (absent(attributes, declared) or unseen(attributes, declared))


def without(lines: Sequence[Line], elements: Sequence[LexborNode]) -> list[Line]:
    """Less the text of some elements."""
    gone = {inner.mem_id for element in elements for inner in element.traverse()}
    kept = []
    for line in lines:
        runs = [run._replace(text=" ") if run.element.mem_id in gone else run for run in line.runs]
        if text := tidy("".join(run.text for run in runs)):
            kept.append(Line(text, runs, line.body_size))
    return kept


def run_from(start: LexborNode, ends: Collection[int]) -> Fragment:
    """An element with what follows it, up to one whose `mem_id` is among `ends`."""
    run, node = [start], start.next
    while node is not None and node.mem_id not in ends:
        run.append(node)
        node = node.next
    return Fragment(start.parent or start, run)


def parted(holder: LexborNode, marks: Collection[int], doubled: bool = False) -> Iterator[Fragment]:
    """The runs between the elements whose `mem_id` is among `marks`. With `doubled`, only two in a row part them."""
    around = {node.mem_id for mark in holder.traverse() if mark.mem_id in marks for node in lineage(mark.parent)}
    yield from (piece for piece in _parted(holder, marks, around, doubled) if has_word(piece.raw_text()))


def _parted(holder: LexborNode, marks: Collection[int], around: Collection[int], doubled: bool) -> Iterator[Fragment]:
    run: list[LexborNode] = []
    follows_mark = False
    for node in holder.iter(include_text=True):
        is_mark = node.mem_id in marks
        inner = list(_parted(node, marks, around, doubled)) if node.mem_id in around else []
        holds_several = sum(bool(has_word(piece.raw_text())) for piece in inner) > 1
        if holds_several or (is_mark and (follows_mark or not doubled)):
            yield from [Fragment(holder, run)] if run else []
            yield from inner
            run = []
        elif inner and not doubled and _ends_with_mark(node, marks):  # `<b>12 May<br></b>`
            yield Fragment(holder, [*run, node])
            run = []
        else:
            run.append(node)
        follows_mark = is_mark or (follows_mark and not _text_of(node).strip())
    yield from [Fragment(holder, run)] if run else []


def _ends_with_mark(element: LexborNode, marks: Collection[int]) -> bool:
    telling = [node for node in element.traverse(include_text=True) if node.mem_id in marks or node.text_content]
    return [node for node in telling if (node.text_content or "x").strip()][-1].mem_id in marks


def label_form(text: str) -> str:
    """What two spellings of one label share."""
    return " ".join(text.split()).strip(" :：").casefold()


def whole_label(text: LexborNode, limit: LexborNode) -> LexborNode:
    """The outermost node inside `limit` that says no more than this text."""
    said, top = label_form(text.text_content or ""), text
    for parent in lineage(text.parent):
        if same(parent, limit) or parent.tag in ("tr", "dl", "body") or label_form(parent.text()) != said:
            break
        if _has_picture_after(top):
            break
        top = parent
    return top


def _has_picture_after(label: LexborNode) -> bool:
    return label.next is not None and label.next.tag in ("img", "meta", "input")


def value_after(label: LexborNode) -> Fragment | None:
    """What a label introduces: the block after it, the rest of its line, or the lines under it."""
    run: list[LexborNode] = []
    node, heads_lines = label.next, False
    while node is not None and (node.tag == "br" or _is_filler(node)):
        heads_lines = heads_lines or node.tag == "br"
        node = node.next
    if node is None or _is_like_label(node, label, strictly=True):
        return None
    is_block = node.tag in _LINE_BREAKING
    while node is not None:
        goes_on = heads_lines and node.tag == "br" and _is_plain_line(node.next, label)
        if run and not goes_on and _ends_value(node, run[0], label, is_block):
            break
        run.append(node)
        node = node.next
    return Fragment(label.parent or label, run)


def rest_of_line(start: LexborNode) -> Fragment:
    run = [start]
    while (node := run[-1].next) is not None and node.tag not in _LINE_BREAKING:
        run.append(node)
    return Fragment(start.parent or start, run)


def _is_plain_line(start: LexborNode | None, label: LexborNode) -> bool:
    """Whether the line that starts at a node has a text, and no label of its own."""
    while start is not None and start.is_text_node and not _text_of(start).strip():
        start = start.next
    if start is None or start.tag in _LINE_BREAKING or _is_like_label(start, label, strictly=False):
        return False
    return not has_colon(_text_of(start)[:30])


def _is_filler(node: LexborNode) -> bool:
    """Spaces, a colon in a cell of its own, a comment or a spacer."""
    if node.is_comment_node:
        return True
    text = _text_of(node).strip()
    is_spacer = not text and node.tag in ("-text", "span", "i", "div") and node.first_child is None
    return is_spacer or (not text and node.is_text_node) or text in COLONS


def _ends_value(node: LexborNode, opening: LexborNode, label: LexborNode, is_block: bool) -> bool:
    if is_block:  # several `<dd>` may follow one `<dt>`
        return bool(_text_of(node).strip()) and not node.tag == opening.tag == "dd"
    return node.tag in _LINE_BREAKING or _is_like_label(node, label, strictly=False)


def _is_like_label(node: LexborNode, label: LexborNode, strictly: bool) -> bool:
    text = _text_of(node).strip()
    is_marked_alike = node.tag == label.tag and node.is_element_node and _class_of(node) == _class_of(label)
    if strictly:
        return is_marked_alike and (text.endswith(COLONS) or node.tag in ("dt", "th", "label"))
    return (is_marked_alike and bool(has_word(text))) or (len(text) > 1 and text.endswith(COLONS))


def _class_of(element: LexborNode) -> str:
    return element.attrs.get("class") or ""


def _text_of(node: LexborNode) -> str:
    return node.text(separator=" ") if node.is_element_node else node.text_content or ""
