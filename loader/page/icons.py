"""The icon that stands for a value's label, as in `<i class="fa fa-bed"></i> 3`, and the words that it is called by.

A label that only screen readers get counts as one too.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from selectolax.lexbor import LexborNode

from loader.page.classes import icon_names, manner_of
from loader.page.lines import Run
from loader.page.pictures import ICON_FONT
from loader.page.tidying import tidy

_MOST_WRAPPERS = 3
_MOST_CHILDREN = 24  # of an element that holds values and their icons
_NO_ICONS = {"br", "wbr", "hr", "input", "script", "style", "td", "th"}


def icon_of(run: Run, line: Sequence[Run]) -> LexborNode | None:
    """Icons stand before their values where one opens the element that holds them, and after where one closes it."""
    node = _text_node(run, line)
    for _ in range(_MOST_WRAPPERS):
        if node is None or node.parent is None:
            break
        siblings = _children(node.parent)
        if len(siblings) == 1 and node.parent.tag not in ("td", "th"):
            node = node.parent
            continue
        place = next((at for at, one in enumerate(siblings) if one.mem_id == node.mem_id), None)
        if place is None:
            break
        step = -1 if _is_icon(siblings[0]) else 1 if _is_icon(siblings[-1]) else 0
        beside = siblings[place + step] if step and 0 <= place + step < len(siblings) else None
        return beside if beside is not None and _is_icon(beside) else None
    return None


def names_of_icon(icon: LexborNode) -> Iterator[str]:
    """The surest first."""
    for node in islice(icon.traverse(), _MOST_WRAPPERS):
        attributes = node.attributes
        yield from filter(None, (tidy(attributes.get(name) or "") for name in ("alt", "aria-label", "title")))
    if text := tidy(icon.text()):
        yield text.replace("_", " ")
    for node in islice(icon.traverse(), _MOST_WRAPPERS):
        attributes = node.attributes
        symbol = (attributes.get("href") or attributes.get("xlink:href") or "").partition("#")[2]
        yield from icon_names(f"{attributes.get('class') or ''} {symbol}")


def _text_node(run: Run, line: Sequence[Run]) -> LexborNode | None:
    """Its element may have the same text several times."""
    holder = run.element
    children = islice(holder.iter(include_text=True), 2 * _MOST_CHILDREN)
    nodes = [node for node in children if node.text_content == run.text]
    if len(nodes) < 2:
        return next(iter(nodes), None)
    alike = [one for one in line if one.text == run.text and one.element.mem_id == holder.mem_id]
    pairs = zip(alike, nodes, strict=True) if len(alike) == len(nodes) else ()
    return next((node for one, node in pairs if one is run), None)


def _children(element: LexborNode) -> list[LexborNode]:
    """Less spaces and comments. None of an element that has very many."""
    every = list(islice(element.iter(include_text=True), 2 * _MOST_CHILDREN + 1))
    kept = [node for node in every if node.is_element_node or (node.text_content or "").strip()]
    return kept if len(every) <= 2 * _MOST_CHILDREN else []


def _is_icon(node: LexborNode) -> bool:
    if not node.is_element_node or node.tag in _NO_ICONS:
        return False
    names = node.attributes.get("class") or ""
    if node.tag in ("img", "svg") or manner_of(names).unseen or ICON_FONT.search(names):
        return True
    inner = _children(node)
    if not inner:
        return node.first_child is None or node.first_child.next is None
    return len(inner) == 1 and inner[0].is_element_node and inner[0].tag in ("img", "svg", "i") and _is_icon(inner[0])
