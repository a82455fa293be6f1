"""The links to the page that goes on with this one's list."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from loader.text import words
from loader.words import NEXT

_ARROWS = {">", "›", "»", "→", ">>"}


def next_pages(tree: LexborHTMLParser) -> list[str]:
    """By `rel="next"`, else by a word or an arrow for it, else every link in a row of page numbers."""
    links = [node for node in tree.css("a[href]") if not (node.attributes["href"] or "#").startswith("#")]
    found = (
        tree.css("link[rel~=next i][href], a[rel~=next i][href]")
        or [link for link in links if words(_name(link)) in NEXT]
        or _numbered(links)
        or [link for link in links if _name(link) in _ARROWS][:1]
    )
    return [link.attributes["href"] or "" for link in found]


def _name(link: LexborNode) -> str:
    picture = link.css_first("img[alt]")
    spoken = link.attributes.get("aria-label") or (picture and picture.attributes["alt"])
    text = link.text().strip()
    return text if words(text) or not spoken else spoken


def _numbered(links: list[LexborNode]) -> list[LexborNode]:
    """Numbers side by side. Those in a column of a table are ranks or ids, each in a row of its own."""
    found = []
    for link in links:
        holder = link.parent if link.text().strip().isdecimal() else None
        while holder is not None and holder.tag in ("li", "span", "b", "font"):
            holder = holder.parent
        if holder is not None and _counts_up(holder):
            found.append(link)
    return found


def _counts_up(holder: LexborNode) -> bool:
    said = words(holder.text(separator=" ")[:300])
    numbers = [int(word) for word in said if word.isdecimal() and len(word) < 6]
    return len(numbers) > 1 and numbers[1] == numbers[0] + 1 and numbers[0] < 1000 and 2 * len(numbers) >= len(said)
