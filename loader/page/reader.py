"""Walks an element's content, and hands what a reader sees of it to a `Content`."""

import re
from collections.abc import Callable, Sequence
from enum import Enum
from functools import cached_property, lru_cache, partial

from selectolax.lexbor import LexborHTMLParser, LexborNode

from loader.limits import Limits
from loader.page.cents import may_have_cents
from loader.page.changes import may_end_in_change
from loader.page.classes import PLAIN, Manner, manner_of
from loader.page.content import Content
from loader.page.css import Attributes, StyleSheet
from loader.page.declarations import NOTHING, Declared, of_colour
from loader.page.lines import RULE, Line, Run
from loader.page.pictures import BUTTON_TYPES, ICON_FONT, filled_in, picture_text
from loader.page.ratings import may_be_rating
from loader.page.spreadsheets import is_clipped
from loader.page.style import BASE_SIZE, HEADINGS, Style, absent, is_inkless, unseen, within
from loader.page.tidying import tidy
from loader.page.tree import INLINE, way_up
from loader.text import has_word

BLOCKS = {
    "address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details", "dir", "div", "dl", "dt",
    "fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr", "legend", "li", "main", "menu",
    "nav", "ol", "p", "pre", "section", "summary", "ul", *HEADINGS,
}  # fmt: skip
_STEERED = BLOCKS - {"br"} | {"table"}
_BLOCK_DISPLAYS = {"block", "flex", "grid", "list-item", "table", "table-row", "table-cell"}
SILENT = {
    "script", "style", "template", "title", "head", "s", "strike", "del", "rt", "rp", "iframe", "noembed", "noframes",
    "datalist", "audio", "video", "canvas", "-comment", "-doctype",
}  # fmt: skip
_CENTS = re.compile(r"fraction|cents|centavos|decimals")
_FIGURES = re.compile(r"\d\D+\d{4}|\d{4}\D+\d").search
_CONTROLS = {"input", "select", "textarea"}
_USUAL = Style()
_UNUSUAL = {"sup", "img", "svg", "hr", *_CONTROLS}
_ONLY_LINKING = {"href", "title", "rel", "target"}
_RESIZING = {"small", "big", "font"}
_RUN_ON_FIGURES = re.compile(r"\d[.,]?\d").search  # some of which may be cents, a fraction or a footnote mark
_run = partial(tuple.__new__, Run)  # less the cost of binding its arguments


class Step(Enum):
    READ = "read"
    SKIP = "skip"
    STOP = "stop"


Steer = Callable[[LexborNode, Sequence[Line | LexborNode]], Step]  # of a block or a table, given the items so far


class LineReader:
    """Reads the elements of one page."""

    def __init__(self, tree: LexborHTMLParser, limits: Limits, *, styled: bool) -> None:
        """`styled` says whether the page may have a `<style>`, which saves a walk through those that have none."""
        self.tree, self.limits, self._styled = tree, limits, styled
        self.styles = StyleSheet(tree, limits, styled)
        self._computed: dict[int, Style] = {}
        self._colours: StyleSheet | None = None

    def colours(self) -> StyleSheet:
        """Apart from the other properties, since most rules set a colour and few texts depend on one."""
        if self._colours is None:
            self._colours = StyleSheet(self.tree, self.limits, self._styled, of_colour)
        return self._colours

    @cached_property
    def body_size(self) -> float:
        return self.style(self.tree.body).size if self.tree.body else BASE_SIZE

    def style(self, element: LexborNode) -> Style:
        unknown, known = way_up(element, self._computed)
        style = self._computed[known] if known else _USUAL
        for node in reversed(unknown):
            tag, attributes = node.tag or "", node.attributes
            style = self._computed[node.mem_id] = within(
                style, tag, attributes, self.styles.declared(node, tag, attributes)
            )
        return style

    def plain_text(self, root: LexborNode) -> str:
        """An element's text, where all that is in it only styles or links one line. Else it takes `content`."""
        declared = self.styles.declared
        inner = root.traverse()
        next(inner)
        if (names := root.attributes.get("class")) and manner_of(names).stacks:
            return ""
        resized, has_tail, count = False, False, 0
        for node in inner:
            count += 1
            tag = node.tag
            if tag not in INLINE:
                return ""
            attributes = node.attributes
            if ("style" in attributes or not self.styles.is_empty) and (said := declared(node, tag, attributes)):
                if "display" in said or "shift" in said or unseen(attributes, said) or is_inkless(tag, said):
                    return ""
                resized = resized or "font-size" in said
            if "hidden" in attributes or ("class" in attributes and _alters_text(attributes["class"] or "")):
                return ""
            resized = resized or tag in _RESIZING or (tag == "a" and (attributes.get("href") or "").startswith("#"))
            has_tail = has_tail or (tag != "a" and bool(attributes) and node.prev is not None)
        text = root.text_lexbor()
        if has_tail and may_end_in_change(text):
            return ""
        if may_be_rating(text) or (resized and _RUN_ON_FIGURES(text)) or (count > 1 and may_have_cents(text)):
            return ""
        return "" if "\n" in text.strip() and self.style(root).preformatted else tidy(text)

    def sole_line(self, root: LexborNode) -> Line | None:
        """A short cut for an element that holds one plain text and nothing else. Any other takes `content`."""
        child = root.first_child
        if child is None or child.next is not None or (written := child.text_content) is None:
            return None
        style, text = self.style(root), tidy(written)
        if not text or style.preformatted or style.inkless or style.shift or may_be_rating(text):
            return None
        return Line(text, [_run((written, style, root))], self.body_size)

    def content(self, root: LexborNode, steer: Steer | None = None, children: Sequence[LexborNode] = ()) -> Content:
        """Of all that is in `root`, or of a run of its `children`.

        No recursion, since old pages leave many tags open; and one long loop, since it runs for every node.
        """
        content = Content(in_cell=root.tag == "td", body_size=self.body_size, colours=self.colours)
        runs, styled = content.runs, not self.styles.is_empty
        element, style, node = root, self.style(root), children[0] if children else root.first_child
        if style.shift:  # what is asked for by itself is beside nothing
            style = style._replace(shift="")
        end = children[-1].next if children else None
        around = manner_of(root.attributes.get("class") or "")
        entered: list[tuple[LexborNode, Style, Manner, bool]] = []
        while node is not None or entered:
            if node is None:  # leave the element
                node, left = element.next, around
                element, style, around, block = entered.pop()
                if runs or left.badge:
                    _close(content, left, block, style, element)
                continue
            if end is not None and node.mem_id == end.mem_id:
                break
            if (text := node.text_content) is not None:
                if style.preformatted:
                    content.add_preformatted(Run(text, style, element))
                elif not style.inkless or text.isspace():
                    runs.append(_run((text, style, element)))
                node = node.next
                continue
            tag = node.tag or ""
            if tag == "a" and not (styled or around.stacks) and (link := _plain_link(node, style)):
                runs.append(link)
            elif steer and tag in _STEERED and (step := steer(node, content.items)) is not Step.READ:
                if step is Step.STOP:
                    break
                content.skip()
            elif tag == "table":
                content.add(node)
            elif tag not in SILENT:
                attributes, child = node.attributes, node.first_child
                declared = self.styles.declared(node, tag, attributes) if styled or "style" in attributes else NOTHING
                usual = child is not None and tag not in _UNUSUAL and not (declared or _is_marked(attributes))
                if usual or not _add_unusual(content, node, attributes, declared, Run("", style, element)):
                    # Enter the element.
                    manner = manner_of(attributes["class"] or "") if "class" in attributes else PLAIN
                    block = _open(content, tag, declared, manner, around, style, element)
                    entered.append((element, style, around, block))
                    inner = within(style, tag, attributes, declared)
                    if inner is not style and not block and (inner.shift or inner.size != style.size):
                        content.uneven = True
                    element, style, around, node = node, inner, manner, child
                    continue
            node = node.next
        content.end_line()
        return content


def _open(
    content: Content, tag: str, declared: Declared, manner: Manner, around: Manner, style: Style, holder: LexborNode
) -> bool:
    """Part an element from what is before it, and say whether it is a block. The last three are of its parent."""
    display = declared.get("display")
    block = tag == "br" or (display in _BLOCK_DISPLAYS if display else tag in BLOCKS)
    is_set_apart = (manner.block and not display) or around.stacks
    if block or (is_set_apart and _may_break(holder, style, content)):
        if content.runs:
            content.end_line()
        return True
    if is_set_apart or tag in BLOCKS:
        content.runs.append(Run(" ", style, holder))
    if manner.badge and not style.heading:
        content.open_badge()
    return False


def _close(content: Content, manner: Manner, block: bool, style: Style, holder: LexborNode) -> None:
    """Part an element from what follows it. The last two are of its parent."""
    if manner.badge:
        content.close_badge()
    if content.runs and block:
        content.end_line()
    elif content.runs and manner.block:
        content.runs.append(Run(" ", style, holder))


def _plain_link(anchor: LexborNode, style: Style) -> Run | None:
    """The commonest element is a link around one text, with nothing to style or hide it. It need not be entered."""
    child, attributes = anchor.first_child, anchor.attributes
    if child is None or child.next is not None or style.preformatted or style.inkless:
        return None
    if not _ONLY_LINKING.issuperset(attributes):
        return None
    text = child.text_content
    return None if text is None else _run((text, within(style, "a", attributes, NOTHING), anchor))


def _may_break(holder: LexborNode, style: Style, content: Content) -> bool:
    """A class does not cut a heading, a label or a line of words in two: their parts belong together."""
    if style.heading or holder.tag in ("th", "dt", "label"):
        return False
    return content.in_cell or not has_word(holder.text(deep=False))


def _is_marked(attributes: Attributes) -> bool:
    return "hidden" in attributes or ("class" in attributes and is_special(attributes["class"] or ""))


def _add_unusual(content: Content, node: LexborNode, attributes: Attributes, declared: Declared, around: Run) -> bool:
    """Add an element that is not read as the text inside it, if this is one."""
    tag, names, style = node.tag, attributes.get("class") or "", around.style
    if (attributes or declared) and (absent(attributes, declared) or unseen(attributes, declared)):
        if is_clipped(node, attributes):
            content.runs.append(around._replace(text=node.text()))
        # A hidden table still has its place among the titles.
        content.items += _outer_tables(node)
    elif tag in _CONTROLS:
        _add_control(content, node, attributes, style)
    elif tag == "sup" and any(map(_leads_within_page, node.traverse())):
        pass  # a footnote mark, whatever it says
    elif tag == "sup":
        content.runs.append(Run(node.text().strip(), style._replace(shift="super"), node))
        content.uneven = True
    elif tag == "span" and _CENTS.search(names) and len(text := node.text().strip()) == 2 and text.isdigit():
        content.runs.append(Run(text, style._replace(shift="cents"), around.element))
        content.uneven = True
    elif tag == "img" and (attributes.get("width") in ("0", "1") or attributes.get("height") in ("0", "1")):
        pass  # a spacer
    elif tag == "hr":
        content.add(RULE)
    elif tag == "img" and style.heading and not around.element.text().strip():
        content.runs.append(Run(attributes.get("alt") or "", style, node))
    elif (said := picture_text(node, attributes, style)) is not None:
        content.pictures.append(Run(said, style, node))
    else:
        return False
    return True


def _add_control(content: Content, node: LexborNode, attributes: Attributes, style: Style) -> None:
    is_input, kind, value = node.tag == "input", attributes.get("type") or "", attributes.get("value") or ""
    if is_input and kind in ("button", "submit") and _FIGURES(value):
        # A button that says a date heads what it unfolds.
        content.add(Line(tidy(value), [Run(value, style, node)], content.body_size))
    elif is_input and ("readonly" in attributes or "disabled" in attributes):
        content.pictures.append(Run(filled_in(attributes), style, node))
    elif kind.lower() not in BUTTON_TYPES:
        content.controls += 1
        content.add(RULE)


@lru_cache(maxsize=4096)
def is_special(names: str) -> bool:
    """Whether these classes hide an element, or make it read as something else than its text."""
    manner = manner_of(names)
    drawn = manner.sign or _CENTS.search(names) or ICON_FONT.search(names)
    return absent({"class": names}, {}) or manner.unseen or bool(drawn)


@lru_cache(maxsize=4096)
def _alters_text(names: str) -> bool:
    manner = manner_of(names)
    return manner.block or manner.stacks or manner.badge or bool(manner.shift) or is_special(names)


def _leads_within_page(node: LexborNode) -> bool:
    return node.tag == "a" and (node.attributes.get("href") or "").startswith("#")


def _outer_tables(node: LexborNode) -> list[LexborNode]:
    tables = [one for one in node.traverse() if one.tag == "table"]
    inner = {nested.mem_id for nested in node.css("table table") if len(tables) > 1}
    return [table for table in tables if table.mem_id not in inner] or tables[:1]
