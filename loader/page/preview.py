"""A copy of a page that is safe to show: it has no script and fetches nothing. Marks are added as it is written."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from loader.page.shadows import SCOPE

Mark = Mapping[str, str]  # written as data-ol-KEY attributes

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; form-action 'none'"
_VOID = {"br", "hr", "img", "input", "col", "wbr"}
_KEPT = {
    *_VOID, "html", "head", "body", "a", "abbr", "address", "article", "aside", "b", "bdi", "bdo", "big", "blockquote",
    "button", "caption", "center", "cite", "code", "colgroup", "dd", "del", "details", "dfn", "dir", "div", "dl", "dt",
    "em", "fieldset", "figcaption", "figure", "font", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header",
    "hgroup", "i", "ins", "kbd", "label", "legend", "li", "main", "mark", "menu", "nav", "nobr", "ol", "optgroup",
    "option", "p", "pre", "q", "rp", "rt", "ruby", "s", "samp", "section", "select", "small", "span", "strike",
    "strong", "sub", "summary", "sup", "table", "tbody", "td", "textarea", "tfoot", "th", "thead", "time", "tr", "tt",
    "u", "ul", "var",
}  # fmt: skip
_DROPPED = {
    "script", "style", "title", "meta", "link", "base", "template", "iframe", "frame", "frameset", "noframes",
    "noembed", "embed", "param", "applet", "svg", "audio", "video", "source", "track", "canvas", "map", "datalist",
    "-comment", "-doctype",
}  # fmt: skip
_ATTRIBUTES = {
    "abbr", "align", "alt", "bgcolor", "border", "bordercolor", "cellpadding", "cellspacing", "checked", "class",
    "clear", "color", "colspan", "dir", "face", "frame", "height", "hidden", "id", "lang", "link", "nowrap", "open",
    "placeholder", "role", "rowspan", "rules", "scope", "selected", "size", "span", "start", "text", "title", "type",
    "valign", "value", "width",
}  # fmt: skip
_CONTROLS = {"input", "button", "select", "textarea"}
_INERT_NAME = re.compile(r"(?:aria-|data-(?!ol-))[a-z0-9-]+").fullmatch
_EMBEDDED_PICTURE = re.compile(r"data:image/(?:png|gif|jpeg|webp|avif)[;,]", re.I).match
# The policy is what stops a style from fetching. This only spares the browser the attempt.
_FETCH = re.compile(r"""@import[^;{}]*;?|url\(\s*+(?!["']?data:)[^()]*\)""", re.I)


@dataclass
class Marks:
    """By the `mem_id` of elements."""

    elements: dict[int, dict[str, str]] = field(default_factory=dict)
    # For an element and the text of one of its text nodes: the parts of that text, with their marks.
    texts: dict[tuple[int, str], dict[str, dict[str, str]]] = field(default_factory=dict)
    # Rows that are left out. The first of a run has a note to stand in its place.
    cut: dict[int, str] = field(default_factory=dict)


def preview(tree: LexborHTMLParser, marks: Marks) -> str:
    root = tree.root
    # The doctype decides whether an old page is laid out with its quirks.
    modern = root is not None and root.parent is not None and any(map(_is_doctype, root.parent.iter(True)))
    head = f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    return "".join(("<!DOCTYPE html>" * modern, head, *(_written(root, marks) if root else ())))


def _is_doctype(node: LexborNode) -> bool:
    return node.tag == "-doctype" and not re.search(r"HTML [23]|Transitional//EN\"\s*>", node.html or "")


def _written(root: LexborNode, marks: Marks) -> Iterator[str]:
    """Walks without recursion: old pages leave thousands of tags open."""
    entered: list[tuple[LexborNode, str]] = []
    node: LexborNode | None = root
    while node is not None or entered:
        if node is None:
            closed, tag = entered.pop()
            yield f"</{tag}>"
            node = closed.next if entered else None
            continue
        tag = node.tag or "-comment"
        if tag == "-text":
            yield _text(node.text_content or "", entered[-1][0], marks)
        elif tag == "style" and SCOPE not in node.attributes:  # a shadow tree's would reach the whole copy
            media = escape(node.attributes.get("media") or "all")
            yield f'<style media="{media}">{_css(node.text())}</style>'
        elif node.mem_id in marks.cut:
            if note := marks.cut[node.mem_id]:
                yield f'<tr data-ol-gap><td colspan="1000">{escape(note)}</td></tr>'
        elif tag not in _DROPPED:
            tag = tag if tag in _KEPT else "span"
            yield f"<{tag}{''.join(_attributes(node, tag))}{_marked(marks.elements.get(node.mem_id, {}))}>"
            if tag not in _VOID:
                entered.append((node, tag))
                node = node.first_child
                continue
        node = node.next


def _attributes(node: LexborNode, tag: str) -> Iterator[str]:
    for name, given in node.attributes.items():
        value = given or ""
        if name in _ATTRIBUTES or _INERT_NAME(name) or (name == "src" and tag == "img" and _EMBEDDED_PICTURE(value)):
            yield f' {name}="{escape(value)}"'
        elif name == "style":
            yield f' style="{escape(_css(value))}"'
        elif name == "href" and tag == "a":
            yield ' href="#" tabindex="-1"'
    if tag in _CONTROLS:
        yield " disabled"


def _css(text: str) -> str:
    return _FETCH.sub(lambda found: "" if found[0].startswith("@") else "none", text).replace("<", "\\3c ")


def _text(text: str, parent: LexborNode, marks: Marks) -> str:
    parts = marks.texts.get((parent.mem_id, text), {})
    written, done = [], 0
    for start, part in sorted((text.find(part), part) for part in parts):
        if start >= done:
            written.append(f"{escape(text[done:start])}<span data-ol-text{_marked(parts[part])}>{escape(part)}</span>")
            done = start + len(part)
    return "".join(written) + escape(text[done:])


def _marked(mark: Mark) -> str:
    return "".join(f' data-ol-{key}="{escape(value)}"' for key, value in mark.items())
