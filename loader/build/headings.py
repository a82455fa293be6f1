"""The values of `ol:heading` attributes: the headings that set a record's group apart from the page's other groups.

Under "Heat 1 / Results" and "Heat 2 / Results" the value is "Heat 1" or "Heat 2", since both have "Results".
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.page.outline import Title

Chain = tuple[str, ...]  # the headings over one group, nearest first


class Groups:
    """The groups of one class's records on a page."""

    def __init__(self, profile: Profile, titles: Iterable[Sequence[Title]]) -> None:
        self._slots, self._terms = profile.headed_slots, profile.terms
        every = [[title for title in own if title.kind in ("section", "heading", "caption")] for own in titles]
        # Bold remarks and captions say less than the page's outline does, where that tells the groups apart.
        outlines = {tuple(title.text for title in own if _is_in_outline(title)) for own in every}
        deepest = max(map(len, outlines), default=0)
        self._by_outline = (len(outlines) > 1 and deepest >= len(self._slots)) or all(
            _is_in_outline(title) for own in every for title in own
        )
        chains = {self._chain(own) for own in every}
        self._size = len(chains)
        self._levels = max(([title.level for title in own if title.level > 1] for own in every), key=len, default=[])
        self._counts = Counter(text for chain in chains for text in set(chain))
        # Under how many different outer headings each text stands.
        self._places = Counter(path[0] for path in {chain[at:] for chain in chains for at in range(len(chain))})

    def values(self, titles: Sequence[Title]) -> dict[Slot, Title]:
        """For the attributes from the innermost outwards."""
        by_text = {title.text: title for title in reversed(titles)}
        chain = self._chain(titles)
        if self._size == 1:
            chain = tuple(text for text in chain if by_text[text].level != 1) or chain
            chain = tuple(text for text in chain if not self._terms.inside(text))
        # Each outer attribute needs a heading farther up.
        inner = chain[: max(1, len(chain) - len(self._slots) + 1)]
        own = [at for at, text in enumerate(inner) if self._places[text] == 1 and self._is_telling(text)]
        telling = [at for at, text in enumerate(inner) if self._is_telling(text)]
        own = own if len(self._slots) == 1 else []  # with several levels, a name may recur under each outer one
        first = next(iter(own or telling or ([0] if len(self._slots) > 1 else [])), len(chain))
        outer = [text for text in chain[first + 1 :] if by_text[text].level != 1 or self._counts[text] < self._size]
        found = [by_text[text] for text in (*chain[first : first + 1], *outer)]
        # A group that has no subheadings leaves the inner attributes empty.
        missing = sum(level > found[0].level for level in self._levels[: len(self._slots)]) if found else 0
        is_short = len(found) < len(self._slots) and found and _is_in_outline(found[0])
        return dict(zip(self._slots[missing if is_short else 0 :], found, strict=False))

    def _is_telling(self, text: str) -> bool:
        return self._size == 1 or self._counts[text] < self._size

    def _chain(self, titles: Sequence[Title]) -> Chain:
        kept = (title for title in titles if title.kind in ("section", "heading", "caption"))
        return tuple(title.text for title in kept if _is_in_outline(title) or not self._by_outline)


def _is_in_outline(title: Title) -> bool:
    return title.level > 0
