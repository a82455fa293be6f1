"""Labels that only a page's markup and their recurrence show: `<span>Distance</span> <b>9 km</b>` in each card."""

from collections import defaultdict

from loader.annotate.index import Index
from loader.page.page import Page
from loader.text import has_colon, words

_MOST_WORDS = 3
_LEAST_USES = 3


def recurring_labels(page: Page, known: Index) -> frozenset[str]:
    """Words in an element of their own that open several lines, which go on differently. One alone may be chance."""
    lines: dict[str, list[str]] = defaultdict(list)
    for line in (entry.line for entry in page.flow.lines):
        if len(line.worded) > 1 and line.style.link is None and not line.style.heading:
            lines[" ".join(line.worded[0].text.split())].append(line.text)
    found = [
        label
        for label, texts in lines.items()
        if len(texts) >= _LEAST_USES and len(set(texts)) > 1
        if len(words(label)) <= _MOST_WORDS and not any(map(str.isdigit, label))
    ]
    return frozenset(one for one in found if len(found) > 1 and not (has_colon(one) or known.is_label(one)))
