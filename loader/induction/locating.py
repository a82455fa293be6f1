"""Every place where a page has an example's value: in its text, in an attribute, or in embedded data."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from loader.induction.sought import Several, Sought, Worded, squeezed
from loader.page.fragments import Fragment
from loader.page.frame import Frame
from loader.page.json_parts import JsonPart
from loader.page.lookup import Lookup
from loader.page.tree import lineage
from loader.wrappers.selecting import LINKS

_MOST_HITS = 400
_MOST_LEAVES = 50_000
_HIGHEST = 5  # elements over a text, among which a value may be spread
_LONGEST = 1500  # of a text in which a value is looked for, beyond the value's own length
_LEAST_IN_ATTRIBUTE = 3  # characters of a value that is only a part of one
_UNSEEN = ("script", "style", "template", "noscript")
_NO_VALUES = ("style", "d", "srcset", "viewbox", "width", "height", "colspan", "rowspan", "tabindex", "size")


class Hit(NamedTuple):
    element: LexborNode  # the innermost that has all of the value
    place: int
    is_whole: bool  # nothing else stands in its text, attribute or member
    attribute: str = ""
    part: JsonPart | None = None
    is_piece: bool = False  # it has only a piece of a value that other hits have whole


class Locator:
    """Searches one page."""

    def __init__(self, lookup: Lookup) -> None:
        self.lookup = lookup
        self._found: dict[object, list[Hit]] = {}
        self._frame = Frame(lookup.page.document.tree.css_first("h1"))

    def hits(self, sought: Sought) -> list[Hit]:
        """In the page's order."""
        key = sought.key
        if key not in self._found:
            searches = (self._in_texts(sought), self._in_attributes(sought), self._in_data(sought))
            found = [hit for search in searches for hit in islice(search, _MOST_HITS)]
            self._found[key] = sorted(found, key=lambda hit: hit.place)
        return self._found[key]

    def is_whole(self, sought: Sought) -> bool:
        return any(hit.is_whole for hit in self.hits(sought))

    def traces(self, sought: Sought) -> list[Hit]:
        """Its hits, and those of the first piece of it. A page that has a date in pieces may have it whole as well."""
        found = self.hits(sought)
        for pieces, _ in sought.in_pieces(self.is_whole) if not found or sought.formats else ():
            own = self.traces(pieces[0]) if all(map(self.traces, pieces)) else []
            # A bare day stands in many other dates.
            own = [hit for hit in own if not found or pieces[0].formats or (hit.is_whole and not hit.attribute)]
            if own:
                weak = (hit._replace(is_piece=bool(found)) for hit in own)
                return sorted([*found, *weak], key=lambda hit: hit.place)
        return found

    def is_hidden(self, element: LexborNode) -> bool:
        return self.lookup.hider(element) is not None

    def is_beside(self, element: LexborNode) -> bool:
        """Whether it stands in the site's frame, or among related items."""
        return self.lookup.reader.style(element).zone in ("margin", "aside") or self._frame.holds(element)

    @cached_property
    def texts(self) -> list[LexborNode]:
        nodes = (node for node in self.lookup.whole.nodes() if (node.text_content or "").strip())
        return [node for node in nodes if node.parent is not None and node.parent.tag not in _UNSEEN]

    @cached_property
    def attributes(self) -> list[tuple[LexborNode, str, str]]:
        elements = (node for node in self.lookup.whole.nodes() if node.is_element_node)
        pairs = ((node, *pair) for node in elements for pair in node.attributes.items())
        return [(node, name, " ".join(text.split())) for node, name, text in pairs if text and name not in _NO_VALUES]

    @cached_property
    def leaves(self) -> list[tuple[str, JsonPart]]:
        """Each with the attribute that holds it, if a script does not."""
        holders = [(node, "") for node in self.lookup.everywhere("script")]
        holders += [(node, name) for node, name, text in self.attributes if text.startswith(('{"', '[{"'))]
        values = ((name, value) for node, name in holders for value in self.lookup.json(node, name))
        return list(islice(((name, leaf) for name, value in values for leaf in value.leaves()), _MOST_LEAVES))

    def _in_texts(self, sought: Sought) -> Iterator[Hit]:
        seen = set()
        for node in self.texts:
            if not sought.may_start_in(own := node.text_content or ""):
                continue
            for fragment, text in self._texts_around(node):
                if len(text) > _LONGEST + len(sought.written):
                    break
                is_whole = sought.is_text(text)
                if stretches := [(0, len(text))] if is_whole else sought.stretches(text):
                    # A longer text may have the value in another of its nodes, which is then a hit of its own.
                    if not any(_overlap(own, text[start:end]) for start, end in stretches):
                        break
                    if (key := (fragment.first.mem_id, len(fragment.run))) not in seen:
                        yield Hit(fragment.holder, self.lookup.place(node), is_whole)
                    seen.add(key)
                    break

    def _texts_around(self, node: LexborNode) -> Iterator[tuple[Fragment, str]]:
        """A text node's own, its line's, and those of the elements around it."""
        parent = node.parent
        assert parent is not None
        if node.prev is not None or node.next is not None:
            yield Fragment(parent, [node]), " ".join((node.text_content or "").split())
            line = Fragment(parent, _between_breaks(node))
            yield line, self.lookup.text(line)
        for element in islice(lineage(parent), _HIGHEST):
            yield Fragment(element), self.lookup.text(Fragment(element))

    def _in_attributes(self, sought: Sought) -> Iterator[Hit]:
        first = sought.members[0] if isinstance(sought, Several) else sought
        for element, name, text in self.attributes:
            if len(text) > _LONGEST or text.startswith(('{"', '[{"')):
                continue
            is_link = name in LINKS and isinstance(first, Worded) and first.is_link(text)
            if is_link or (sought.may_start_in(text) and sought.is_text(text)):
                yield Hit(element, self.lookup.place(element), True, name)
            elif len(sought.written) >= _LEAST_IN_ATTRIBUTE and sought.may_start_in(text) and sought.stretches(text):
                yield Hit(element, self.lookup.place(element), False, name)

    def _in_data(self, sought: Sought) -> Iterator[Hit]:
        for name, leaf in self.leaves:
            text = leaf.text
            if text and len(text) <= _LONGEST and sought.may_start_in(text):
                is_whole = sought.is_text(text) or (isinstance(sought, Worded) and sought.is_link(text))
                if is_whole or (len(sought.written) >= _LEAST_IN_ATTRIBUTE and sought.stretches(text)):
                    yield Hit(leaf.element, self.lookup.place(leaf.element), is_whole, name, leaf)


def _overlap(node_text: str, value: str) -> bool:
    ours, theirs = squeezed(node_text), squeezed(value)
    is_at_an_end = any(ours.endswith(theirs[:size]) for size in range(1, min(len(ours), len(theirs)) + 1))
    return ours in theirs or theirs in ours or is_at_an_end or ours.startswith(theirs[-3:])


def _between_breaks(node: LexborNode) -> list[LexborNode]:
    first = node
    while first.prev is not None and first.prev.tag not in ("br", "hr"):
        first = first.prev
    run = [first]
    while (following := run[-1].next) is not None and following.tag not in ("br", "hr"):
        run.append(following)
    return run
