"""Trim a cell to the name in it: less badges, small print, a file's type, and what follows its link."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from loader.annotate.index import Index
from loader.annotate.labels.in_markup import Labelled, with_labels
from loader.annotate.recognizers import Recognizer
from loader.annotate.slots import Slot
from loader.page.outline import is_prose
from loader.page.span import Span, TextSpan
from loader.page.tidying import tidy
from loader.page.tree import lineage
from loader.text import ELLIPSES, has_digit, words

_FILE_TYPE = re.compile(r"^\[PDF\] | ?[(\[]PDF\b[^()\[\]]{0,20}[)\]]$")
_MUTED = re.compile(r"muted|\btext-(?:body-)?secondary|\btext-(?:gr[ae]y|slate|zinc)-[4-6]00|(?<![\w-])small\b").search
_MOST_WRAPPERS = 3
_MOST_OF_A_VARIANT = 4  # words, as in "128 GB, Space Grey"
_LINK_END = 12  # characters


class Names:
    def __init__(self, slot: Slot, texts: Sequence[str], index: Index) -> None:
        self._index = index
        self._keyed = slot.recognizer if slot.recognizer and slot.recognizer.keywords else None
        self._all_lined = len(texts) > 2 and all("\n" in text for text in texts if text)
        self._namesakes = _shared_first_lines(texts)
        # Where a code tells the records apart, the words after a linked name are not needed to.
        self._ends_with_link = bool(self._keyed and index.coded)
        self.may_trim_one_line = self._ends_with_link or any(map("".join(texts).__contains__, ("PDF", *ELLIPSES)))

    def of(self, text: str, cell: Span) -> str:
        if "\n" in text:
            first = text.partition("\n")[0]
            if self._leads_with_name(text):
                text = first
            else:
                text = _name_in(with_labels(cell.text_lines, self._index), first in self._namesakes) or text
        if self._keyed and self._ends_with_link:
            text = _less_unlinked_tail(text, cell, self._keyed)
        if text.endswith(ELLIPSES):
            text = _uncut(text, cell)
        return (_FILE_TYPE.sub("", text) or text) if "PDF" in text else text

    def _leads_with_name(self, text: str) -> bool:
        """Where every cell has a second line, that is no name's overflow, and the keywords tell which line is which."""
        first, _, rest = text.partition("\n")
        if not self._all_lined or self._keyed is None or self._keyed.keywords.inside(rest):
            return False
        hits = self._keyed.keywords.inside(first)
        return bool(hits) and hits[-1].end < len(words(first))


def _shared_first_lines(texts: Sequence[str]) -> set[str]:
    """Those of the cells that only their later lines tell apart."""
    counts = Counter(text.partition("\n")[0] for text in {text for text in texts if "\n" in text})
    return {line for line, count in counts.items() if count > 1}


def _uncut(text: str, cell: Span) -> str:
    """A name that was cut short is often whole in a tooltip."""
    start, lines = text.rstrip(".… "), cell.text_lines
    around = islice(lineage(lines[0].element), _MOST_WRAPPERS) if lines and start else ()
    titles = (tidy(element.attributes.get("title") or "") for element in around)
    longer = (title for title in titles if title.startswith(start) and title != start)
    return next((title for title in longer if not title.startswith(text)), text)


def _less_unlinked_tail(text: str, cell: Span, recognizer: Recognizer) -> str:
    """A name that is a link ends with it: "<a>Lind v. Chen</a> (revised)"."""
    for link in cell.links[:1]:
        head, end, _ = text.partition(link.caption[-_LINK_END:] or "\0")
        hits = recognizer.keywords.inside(head + end) if end else []
        if hits and hits[-1].end < len(words(head + end)):
            return head + end
    return text


def _name_in(lines: Sequence[Labelled], has_namesake: bool) -> str | None:
    """The one line that is the name, where the others are badges or say more of it. "128 GB" tells variants apart."""
    if len(lines) < 2:
        return None
    first, *rest = [line for line in lines if not _is_badge(line.span) or has_digit(line.span.text)] or lines
    are_blurbs = all(_is_blurb(line.span, first.span, has_namesake) for line in rest)
    return first.span.text if are_blurbs and not first.label else None


def _is_badge(span: Span) -> bool:
    return isinstance(span, TextSpan) and span.badge


def _is_italic(span: Span) -> bool:
    return isinstance(span, TextSpan) and span.style.italic


def _is_small_print(line: Span, name: Span, has_namesake: bool) -> bool:
    """Figures may tell variants apart, and under a name that recurs so may any muted words."""
    if not (isinstance(line, TextSpan) and isinstance(name, TextSpan)):
        return False
    if has_digit(line.text) and (has_namesake or len(line.text.split()) <= _MOST_OF_A_VARIANT):
        return False
    is_muted, is_name_muted = (_MUTED(span.element.attributes.get("class") or "") for span in (line, name))
    return line.style.size < name.style.size or bool(is_muted and not (is_name_muted or has_namesake))


def _is_blurb(line: Span, name: Span, has_namesake: bool) -> bool:
    """Small print under a bold name is no part of it, nor a sentence under a linked one, nor a short link."""
    is_prompt = line.linked and not name.linked and len(words(line.text)) < 4 and not has_digit(line.text)
    return (
        is_prompt
        or _is_small_print(line, name, has_namesake)
        or name.weight >= 2 > line.weight
        or (name.linked and not line.linked and (is_prose(line.text) or (_is_italic(line) and not has_namesake)))
    )
