"""The links to the page that goes on with this one's list."""

from itertools import pairwise

from selectolax.lexbor import LexborHTMLParser, LexborNode

from loader.text import words
from loader.words import NEXT

_ARROWS = {">", "›", "»", "→", ">>"}
_WRAPPERS = ("li", "span", "b", "strong", "em", "font")
_MARKED_CURRENT = "[aria-current], .active, .current, .selected"
_PAGER_LENGTH = 300  # characters


def next_pages(tree: LexborHTMLParser) -> list[str]:
    """By `rel="next"`, else by a word for it, else the later ones in a row of page numbers, else by an arrow."""
    links = [node for node in tree.css("a[href]") if _leads_away(node)]
    found = (
        [node for node in tree.css("link[rel~=next i][href], a[rel~=next i][href]") if _leads_away(node)]
        or [link for link in links if words(_name(link)) in NEXT]
        or _numbered(links)
        or [link for link in links if _name(link) in _ARROWS][:1]
    )
    return [link.attributes["href"] or "" for link in found]


def _leads_away(link: LexborNode) -> bool:
    return not ((link.attributes["href"] or "").strip() or "#").lower().startswith(("#", "javascript:"))


def _name(link: LexborNode) -> str:
    picture = link.css_first("img[alt]")
    spoken = (
        link.attributes.get("aria-label") or link.attributes.get("title") or (picture and picture.attributes["alt"])
    )
    text = link.text().strip()
    return text if words(text) or not spoken or words(spoken) not in NEXT else spoken


def _numbered(links: list[LexborNode]) -> list[LexborNode]:
    """Numbers side by side. Those in a column of a table are ranks or ids, each in a row of its own."""
    pagers: dict[int, tuple[LexborNode, list[tuple[int, LexborNode]]]] = {}
    for link in links:
        number = _number(link.text())
        holder = None if number is None else link.parent
        while holder is not None and holder.tag in _WRAPPERS:
            holder = holder.parent
        if holder is not None and number is not None:
            pagers.setdefault(holder.mem_id, (holder, []))[1].append((number, link))
    found = []
    for holder, numbered in pagers.values():
        if shown := _page_numbers(holder):
            current = _current(holder, shown, {number for number, _ in numbered})
            found += [link for number, link in numbered if number > current]
    return found


def _page_numbers(holder: LexborNode) -> list[int]:
    """The numbers in an element that is mostly numbers which count up, and not years; else none."""
    said = words(holder.text(separator=" ")[:_PAGER_LENGTH])
    numbers = [number for word in said if (number := _number(word)) is not None]
    counts_up = any(later == earlier + 1 for earlier, later in pairwise(numbers))
    return numbers if counts_up and numbers[0] < 1000 and 2 * len(numbers) >= len(said) else []


def _current(holder: LexborNode, shown: list[int], linked: set[int]) -> int:
    """This page's number: the one that is marked, or is no link. 0 if none is."""
    marked = (_number(node.text()) for node in holder.css(_MARKED_CURRENT))
    unlinked = (number for number in shown if number not in linked)
    return next(filter(None, marked), None) or min(unlinked, default=0)


def _number(text: str) -> int | None:
    digits = text.strip().strip("[]")
    return int(digits) if digits.isdecimal() and len(digits) < 6 else None
