"""An element's content as the lines that a reader sees."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from loader.limits import Limits
from loader.page.css import Attributes, StyleSheet
from loader.page.look import BASE_SIZE, BUTTON, HEADINGS, Look, absent, unseen, within
from loader.page.marks import cents, superscript, tidy

_BLOCKS = {
    "address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details", "dir", "div", "dl", "dt",
    "fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup", "hr", "legend", "li", "main", "menu",
    "nav", "ol", "p", "pre", "section", "summary", "ul", *HEADINGS,
}  # fmt: skip
_STEERED = _BLOCKS - {"br"} | {"table"}
INLINE = {"a", "span", "img", "b", "i", "em", "strong", "small", "big", "u", "font", "abbr", "time", "-comment"}
_BLOCK_DISPLAYS = {"block", "flex", "grid", "list-item", "table", "table-row", "table-cell"}
_SILENT = {
    "script", "style", "template", "title", "head", "s", "strike", "del", "rt", "rp", "iframe", "noembed", "noframes",
    "datalist", "audio", "video", "canvas", "-comment", "-doctype",
}  # fmt: skip
_WORDED = re.compile(r"[^\W_]").search
_CENTS = re.compile(r"fraction|cents|centavos|decimals")
_ICON_FONT = re.compile(r"\bmaterial-(?:icons|symbols)")  # its words are drawn as pictures
_CONTROLS = {"input", "select", "textarea"}
_BUTTON_TYPES = {"hidden", "submit", "button", "image", "reset", "checkbox"}


class Run(NamedTuple):
    """A stretch of text in one element."""

    text: str
    look: Look
    element: LexborNode


class Line:
    __slots__ = ("look", "runs", "text", "worded")

    def __init__(self, text: str, runs: list[Run]) -> None:
        self.text, self.runs = text, runs
        # The runs that hold more than spaces and punctuation.
        self.worded = runs if len(runs) < 2 else [run for run in runs if _WORDED(run.text)] or runs
        self.look = self.worded[0].look if runs else Look()

    @property
    def linked(self) -> bool:
        return all(run.look.link is not None for run in self.worded)


RULE = Line("", [])  # a horizontal rule or a box to fill in, which parts what is before it from what is after
SKIPPED = Line("", [])  # stands for blocks that were not read


class Step(Enum):
    READ = "read"
    SKIP = "skip"
    STOP = "stop"


Steer = Callable[[LexborNode, Sequence[Line | LexborNode]], Step]  # of a block or a table, given the items so far


@dataclass(slots=True)
class Content:
    """What an element holds. A table stands in `items` as its own node, unread."""

    items: list[Line | LexborNode] = field(default_factory=list)
    pictures: list[Run] = field(default_factory=list)  # each with its alt text, which may be empty
    controls: int = 0


class LineReader:
    """Reads the elements of one page."""

    def __init__(self, tree: LexborHTMLParser, limits: Limits) -> None:
        self._tree, self.limits = tree, limits
        self.styles = StyleSheet(tree, limits)
        self._looks: dict[int, Look] = {}

    @cached_property
    def body_size(self) -> float:
        return self.look(self._tree.body).size if self._tree.body else BASE_SIZE

    def weight(self, line: Line) -> float:
        return _weight(line.look[:6], self.body_size)

    def stands_out(self, line: Line) -> bool:
        """Judged at both ends, so that "<b>Updated:</b> today" is plain text."""
        looks = (line.look, line.worded[-1].look)
        if looks[0].heading or looks[0].size > 1.1 * self.body_size:
            return True
        return all(look.bold or look.underline for look in looks)

    def look(self, element: LexborNode) -> Look:
        unknown = []
        node: LexborNode | None = element
        while node is not None and node.is_element_node and node.mem_id not in self._looks:
            unknown.append(node)
            node = node.parent
        look = self._looks.get(node.mem_id, Look()) if node is not None else Look()
        for node in reversed(unknown):
            tag, attributes = node.tag or "", node.attributes
            look = self._looks[node.mem_id] = within(look, tag, attributes, self.styles.declared(node, tag, attributes))
        return look

    def plain_text(self, root: LexborNode) -> str:
        """An element's text, where all that is in it only styles or links one line. Else it takes `content`."""
        declared = self.styles.declared
        inner = root.traverse()
        next(inner)
        for node in inner:
            tag = node.tag
            if tag not in INLINE:
                return ""
            attributes = node.attributes
            if "style" in attributes or not self.styles.is_empty:
                said = declared(node, tag, attributes)
                if "display" in said or unseen(attributes, said):
                    return ""
            if "hidden" in attributes or ("class" in attributes and is_special(attributes["class"] or "")):
                return ""
        text = root.text()
        return "" if "\n" in text.strip() and self.look(root).preformatted else tidy(text)

    def content(self, root: LexborNode, steer: Steer | None = None) -> Content:
        """Walks without recursion: old pages leave thousands of tags open."""
        content, runs = Content(), list[Run]()

        def end_line() -> None:
            if len(runs) < 2 and (not runs or runs[0].text.isspace()):
                runs.clear()
                return
            # A button beside other text is something to press, not something said.
            said = [run for run in runs if run.look.link is not BUTTON]
            said = said if len(said) == len(runs) or any(_WORDED(run.text) for run in said) else runs.copy()
            if said and (text := tidy("".join([run.text for run in said]))):
                content.items.append(Line(text, said))
            runs.clear()

        element, look, node = root, self.look(root), root.first_child
        entered: list[tuple[LexborNode, Look, bool]] = []
        while node is not None or entered:
            if node is None:
                node = element.next
                element, look, block = entered.pop()
                if block:
                    end_line()
                continue
            tag = node.tag or ""
            step = Step.READ
            if steer and tag in _STEERED:
                step = steer(node, content.items)
            if tag == "-text":
                text = node.text_content or ""
                if not look.preformatted:
                    runs.append(Run(text, look, element))
                for index, part in enumerate(text.split("\n")) if look.preformatted else ():
                    if index:
                        end_line()
                    runs.append(Run(part, look, element))
            elif step is Step.STOP:
                break
            elif step is Step.SKIP:
                end_line()
                if not content.items or content.items[-1] is not SKIPPED:
                    content.items.append(SKIPPED)
            elif tag == "table":
                end_line()
                content.items.append(node)
            elif tag not in _SILENT:
                attributes = node.attributes
                declared = self.styles.declared(node, tag, attributes)
                if (attributes or declared) and (absent(attributes, declared) or unseen(attributes, declared)):
                    # A hidden table still has its place among the titles.
                    content.items += _outer_tables(node)
                elif tag == "input" and ("readonly" in attributes or "disabled" in attributes):
                    content.pictures.append(Run(_filled_in(attributes), look, node))
                elif tag in _CONTROLS:
                    if (attributes.get("type") or "").lower() not in _BUTTON_TYPES:
                        content.controls += 1
                        end_line()
                        content.items.append(RULE)
                elif tag == "sup":
                    runs.append(Run(_raised(node, runs), look, node))
                elif tag == "span" and _CENTS.search(attributes.get("class") or "") and len(node.text().strip()) == 2:
                    runs.append(Run(cents(node.text(), "".join(run.text for run in runs[-4:])), look, element))
                elif tag == "img" and (attributes.get("width") in ("0", "1") or attributes.get("height") in ("0", "1")):
                    pass  # a spacer
                elif tag == "hr":
                    end_line()
                    content.items.append(RULE)
                elif tag == "img" and look.heading and not element.text().strip():
                    runs.append(Run(attributes.get("alt") or "", look, node))
                elif "material-" in (attributes.get("class") or "") and _ICON_FONT.search(attributes["class"] or ""):
                    content.pictures.append(Run(tidy(node.text()), look, node))
                elif tag in ("img", "svg") or (node.first_child is None and _spoken(attributes)):
                    content.pictures.append(Run(tidy(attributes.get("alt") or _spoken(attributes)), look, node))
                else:
                    display = declared.get("display")
                    block = tag == "br" or (display in _BLOCK_DISPLAYS if display else tag in _BLOCKS)
                    if block:
                        end_line()
                    elif tag in _BLOCKS:
                        runs.append(Run(" ", look, element))
                    entered.append((element, look, block))
                    element, look, node = node, within(look, tag, attributes, declared), node.first_child
                    continue
            node = node.next
        end_line()
        return content


@lru_cache(maxsize=256)
def _weight(face: tuple[float, bool, bool, bool, bool, int], body_size: float) -> float:
    return Look(*face).weight(body_size)


@lru_cache(maxsize=1024)
def is_special(names: str) -> bool:
    """Whether these classes hide an element, or make it read as something else than its text."""
    named = {"class": names}
    return absent(named, {}) or unseen(named, {}) or bool(_CENTS.search(names) or _ICON_FONT.search(names))


def _filled_in(attributes: Attributes) -> str:
    """What a box shows that cannot be changed."""
    kind = (attributes.get("type") or "").lower()
    if kind == "checkbox":
        return "✓" if "checked" in attributes else "✗"
    return "" if kind in _BUTTON_TYPES or kind in ("radio", "password") else tidy(attributes.get("value") or "")


def _spoken(attributes: Attributes) -> str:
    return attributes.get("aria-label") or attributes.get("title") or ""


def _raised(node: LexborNode, before: list[Run]) -> str:
    parent = node.parent
    in_link = parent is not None and parent.tag == "a" and (parent.attributes.get("href") or "").startswith("#")
    links_within_page = in_link or node.css_first('a[href^="#"]') is not None
    return superscript(node.text(), "".join(run.text for run in before[-4:]), links_within_page)


def _outer_tables(node: LexborNode) -> list[LexborNode]:
    tables = node.css("table") if node.first_child is not None else []
    inner = {nested.mem_id for nested in node.css("table table") if len(tables) > 1}
    return [table for table in tables if table.mem_id not in inner] or tables[:1]
