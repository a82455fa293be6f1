"""Put declarative shadow roots into the tree as a browser shows them.

`<x-a><template shadowrootmode="open"><b><slot></slot></b></template>Rope</x-a>` becomes `<x-a><b>Rope</b></x-a>`.
Each element keeps the name of its shadow tree in an attribute, since style sheets hold only within their own.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

SCOPE, HOST = "ol-shadow", "ol-host"
may_have_shadows = re.compile(rb"<(?:template|TEMPLATE)\s[^<>]*(?i:shadow)").search

_MODES = ("shadowrootmode", "shadowroot", "shadowmode")  # the standard's, its draft's, and Chromium's in MHTML
_HOSTS = {
    "article", "aside", "blockquote", "body", "div", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "main",
    "nav", "p", "section", "span",
}  # fmt: skip
_NEVER_SHOWN = {"script", "style", "meta", "link"}  # these count with no slot too


def attach_shadows(tree: LexborHTMLParser) -> None:
    scopes: dict[str, str] = {}  # by their style sheets, which every copy of a component repeats
    slots: list[LexborNode] = []
    templates = tree.css("template")
    for template in templates:  # which grows
        host = template.parent
        if host is None or not _is_root_of(host, template):
            continue
        root = template.template_fragments()[0]
        elements = [
            node for top in root.iter() if top.is_element_node for node in top.traverse() if node.is_element_node
        ]
        sheets = "\n".join(node.text() for node in elements if node.tag == "style")
        host.attrs[HOST] = scope = scopes.setdefault(sheets, str(len(scopes) + 1))
        for element in elements:
            element.attrs[SCOPE] = scope
        templates += (node for node in elements if node.tag == "template")
        own_slots = [node for node in elements if node.tag == "slot"]
        _fill(own_slots, [child for child in _children(host) if child.mem_id != template.mem_id])
        slots += own_slots
        for child in list(_children(root)):
            template.insert_before(child, move=True)
        template.decompose(recursive=False)
    for slot in slots:
        if not slot.attributes.keys() & {"class", "style", "hidden"}:
            slot.unwrap(delete_empty=True)


def _is_root_of(host: LexborNode, template: LexborNode) -> bool:
    """Any other template stays inert."""
    tag, attributes = host.tag or "", template.attributes
    has_mode = any((attributes.get(name) or "").lower() in ("open", "closed") for name in _MODES)
    return has_mode and ("-" in tag[1:] or tag in _HOSTS) and HOST not in host.attributes


def _fill(slots: list[LexborNode], children: list[LexborNode]) -> None:
    """Each of a host's children goes to the first slot of its name, in place of what that holds, or is not shown."""
    assigned = defaultdict(list)
    for child in children:
        if child.is_text_node or (child.is_element_node and child.tag not in _NEVER_SHOWN):
            assigned[(child.attributes.get("slot") or "") if child.is_element_node else ""].append(child)
    for slot in slots:
        if filling := assigned.pop(slot.attributes.get("name") or "", None):
            for fallback in list(_children(slot)):
                fallback.decompose(recursive=False)
            for child in filling:
                slot.insert_child(child, move=True)
    for unassigned in assigned.values():
        for child in unassigned:
            child.decompose(recursive=False)


def _children(parent: LexborNode) -> Iterator[LexborNode]:
    child = parent.first_child
    while child is not None:
        yield child
        child = child.next
