"""Labels that only a page's markup and their recurrence show: `<span>Distance</span> <b>9 km</b>` in each card."""

from collections import defaultdict
from dataclasses import dataclass

from loader.page.grid import Lexis
from loader.page.page import Page
from loader.text import has_colon, words

_MOST_WORDS = 3
_LEAST_USES = 3


def recurring_labels(page: Page, known: Lexis) -> frozenset[str]:
    """Words in an element of their own that open several lines, which go on differently. One alone may be chance."""
    lines: dict[str, list[str]] = defaultdict(list)
    for line in (entry.line for entry in page.flow.entries):
        if len(line.worded) > 1 and line.look.link is None and not line.look.heading:
            lines[" ".join(line.worded[0].text.split())].append(line.text)
    found = [
        label
        for label, texts in lines.items()
        if len(texts) >= _LEAST_USES and len(set(texts)) > 1
        if len(words(label)) <= _MOST_WORDS and not any(map(str.isdigit, label))
    ]
    return frozenset(one for one in found if len(found) > 1 and not (has_colon(one) or known.is_label(one)))


@dataclass(frozen=True)
class WithLabels:
    """A lexis that knows some more labels."""

    known: Lexis
    labels: frozenset[str]

    def is_term(self, text: str) -> bool:
        return text in self.labels or self.known.is_term(text)

    def is_label(self, text: str) -> bool:
        return text in self.labels or self.known.is_label(text)

    def is_property(self, text: str) -> bool:
        return text in self.labels or self.known.is_property(text)

    def is_value(self, text: str) -> bool:
        return self.known.is_value(text)

    def value_and_term(self, text: str) -> tuple[str, str] | None:
        return self.known.value_and_term(text)

    def is_telling(self, text: str) -> bool:
        return text.startswith(tuple(self.labels)) or self.known.is_telling(text)
