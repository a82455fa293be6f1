"""Values that a page keeps for its scripts in its markup: `data-sku="A1"`, `<input type="hidden" name="brand">`."""

from collections.abc import Callable, Iterator

from selectolax.lexbor import LexborNode

from loader.page.document import Document
from loader.page.frame import Frame
from loader.page.markup import name_as_words
from loader.page.span import AttributeSpan
from loader.page.tidying import tidy
from loader.page.tree import lineage

_MOST_ELEMENTS = 200
_LONGEST = 100


def subjects_attributes(
    document: Document, subject: LexborNode, frame: Frame, is_wanted: Callable[[str], bool]
) -> Iterator[tuple[str, AttributeSpan]]:
    """Each wanted name, as words, with the value that stands nearest to the subject if only one does."""
    by_name: dict[str, list[AttributeSpan]] = {}
    for attribute in document.source.data_attributes:
        if is_wanted(name := name_as_words(attribute.removeprefix("data-"))):
            by_name.setdefault(name, []).extend(_spans(document.tree.css(f"[{attribute}]"), attribute))
    for node in document.tree.css("input[type=hidden][name]"):
        if is_wanted(name := name_as_words(node.attributes["name"] or "")):
            by_name.setdefault(name, []).extend(_spans([node], "value"))

    heights = {node.mem_id: height for height, node in enumerate(lineage(subject))}
    for name, spans in by_name.items():
        own = [span for span in spans if not frame.holds(span.element)]
        distances = [
            next(heights[node.mem_id] for node in lineage(span.element) if node.mem_id in heights) for span in own
        ]
        nearest = [span for span, distance in zip(own, distances, strict=True) if distance == min(distances)]
        if len({span.text for span in nearest}) == 1:
            yield name, nearest[0]


def own_attributes(element: LexborNode, is_wanted: Callable[[str], bool]) -> Iterator[tuple[str, AttributeSpan]]:
    for attribute in element.attributes:
        if attribute.startswith("data-") and is_wanted(name := name_as_words(attribute.removeprefix("data-"))):
            yield from ((name, span) for span in _spans([element], attribute))


def _spans(nodes: list[LexborNode], attribute: str) -> Iterator[AttributeSpan]:
    for node in nodes[:_MOST_ELEMENTS]:
        text = tidy(node.attributes.get(attribute) or "")
        # Templates leave "0", "{{id}}" and the like.
        if 1 < len(text) <= _LONGEST and text[0].isalnum() and text not in ("true", "false", "null"):
            yield AttributeSpan(text, node, attribute)
