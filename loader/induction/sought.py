"""An example's value, and how to know it again in a page's text.

It may be written as the page writes it or as SQL does: "2,50 €" and 2.5 are both found in "ab 2,50 €".
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from urllib.parse import unquote

from loader.annotate.index import Index
from loader.annotate.slots import Slot
from loader.build.members import Members
from loader.objects import Fact
from loader.page.span import Link, Span
from loader.text import fold, words
from loader.wrappers.cleaning import FINDERS

Stretch = tuple[int, int]
Pieces = tuple[list["Sought"], tuple[str, ...]]  # with what may stand between them

LONGEST_VALUE = 80  # characters of a number, a date or a known value
_MOST_WORDS = 14  # of a text that is looked for in pieces
_QUOTES = str.maketrans("“”„«»‘’–—", '"""""\'\'--')


@lru_cache(maxsize=1 << 16)
def squeezed(text: str) -> str:
    """Its letters and digits alone."""
    return "".join(filter(str.isalnum, fold(text)))


def _spelling(text: str) -> str:
    return " ".join(text.translate(_QUOTES).casefold().split())


def _signs(text: str) -> Counter[str]:
    return Counter(sign for sign in _spelling(text) if not (sign.isalnum() or sign.isspace()))


class Sought:
    """A text. The other kinds of value are its subclasses."""

    formats: tuple[str, ...] = ()  # the finders that may cut it out of a longer text

    def __init__(self, written: str) -> None:
        self.written = " ".join(written.split())
        self._holders: dict[str, bool] = {}  # whether each text has it
        self.key: tuple[object, ...] = (type(self), self.written)  # alike for those that are found in the same places

    def is_text(self, text: str) -> bool:
        """Whether all of a text is the value, punctuation aside."""
        return squeezed(text) == squeezed(self.written) if squeezed(self.written) else text == self.written

    def is_span(self, span: Span) -> bool:
        return bool(span.text) and self.is_text(span.text)

    def is_read_as(self, fact: Fact) -> bool:
        """Whether a value of an object is this one."""
        return self.is_text(str(fact.value))

    def is_given_by(self, facts: Sequence[Fact], exactly: bool = False) -> bool:
        """With `exactly`, a text must have the same punctuation too, but for any at the example's ends."""
        if not facts or not self.is_read_as(facts[0]):
            return False
        text = str(facts[0].value)
        is_within = _spelling(text) in _spelling(self.written)
        return not exactly or is_within or squeezed(text) != squeezed(self.written) or self.is_exact(Span(text))

    def less_year(self) -> "Sought | None":
        """Of a date: its day and month, which the titles over a record may complete."""
        return None

    def is_in(self, span: Span) -> bool:
        if span.text not in self._holders:
            self._holders[span.text] = self.is_text(span.text) or bool(self.stretches(span.text))
        return self._holders[span.text] or (isinstance(span, Link) and self.is_span(span))

    def is_exact(self, span: Span) -> bool:
        return _spelling(span.text) == _spelling(self.written)

    def has_the_signs_of(self, span: Span) -> bool:
        """Whether the text has none that the example lacks. An example may have more, such as Markdown's asterisks."""
        return not _signs(span.text) - _signs(self.written)

    def may_start_in(self, text: str) -> bool:
        """A quick test of one text node."""
        return any(word in squeezed(text) for word in self._telling_words) or self.written in text

    @cached_property
    def _telling_words(self) -> list[str]:
        said = words(self.written)
        return [said[0], max(said, key=len)] if said else []

    def stretches(self, text: str) -> list[Stretch]:
        """Where it stands in a longer text."""
        wanted = squeezed(self.written)
        if not wanted or wanted not in squeezed(text):
            return [(at, at + len(self.written)) for at in [text.find(self.written)] if at >= 0]
        offsets = [at for at, letter in enumerate(text) for _ in squeezed(letter)]
        letters = "".join(squeezed(letter) for letter in text)
        found = [(offsets[one.start()], offsets[one.end() - 1] + 1) for one in re.finditer(re.escape(wanted), letters)]
        return [self._with_signs(text, start, end) for start, end in found if _stands_apart(text, start, end)]

    def _with_signs(self, text: str, start: int, end: int) -> Stretch:
        """With the punctuation at its ends, as in "Acme Inc."."""
        opening, closing = re.match(r"\W*", self.written), re.search(r"\W*$", self.written)
        start -= len(opening[0]) if opening and text[:start].endswith(opening[0]) else 0
        return start, end + (len(closing[0]) if closing and text.startswith(closing[0], end) else 0)

    def in_pieces(self, is_whole: Callable[["Sought"], bool]) -> Iterator[Pieces]:
        """The ways in which a page may have it in several places. `is_whole` tells which pieces are texts there."""
        gaps = list(re.finditer(r"[^\w]*\s[^\w]*|[/-]", self.written))
        for gap in reversed(gaps if len(gaps) < _MOST_WORDS else []):
            head, tail = Sought(self.written[: gap.start()]), Sought(self.written[gap.end() :])
            has_head = bool(head.written and tail.written) and is_whole(head)
            if has_head and (is_whole(tail) or next(tail.in_pieces(is_whole), None)):
                yield [head, tail], (gap[0],)
                return


def _stands_apart(text: str, start: int, end: int) -> bool:
    """Not 7 in 17 or in 7.50, nor "Ash" in "Ashford". Two elements' texts may touch, as in "RopeNew"."""

    def runs_on(inner: str, outer: str, beyond: str) -> bool:
        if inner.isdigit():
            return outer.isdigit() or (outer in (".", ",") and beyond.isdigit())
        return outer.isalpha()

    first, before = text[start], text[max(0, start - 2) : start]
    last, after = text[end - 1], text[end : end + 2]
    opens = not runs_on(first, before[-1:], before[:1]) or (before[-1:].islower() and first.isupper())
    closes = not runs_on(last, after[:1], after[1:]) or (last.islower() and after[:1].isupper())
    return opens and closes


class Worded(Sought):
    """The value of a string attribute. It may be a link, or a known value under another of its names."""

    def __init__(self, written: str, slot: Slot, index: Index, absolute: Callable[[str], str]) -> None:
        super().__init__(written)
        self._index, self._absolute, self.key = index, absolute, (*self.key, slot)
        self._valued = slot.recognizer if slot.recognizer and slot.recognizer.values else None
        self._known = index.value_in(self.written, self._valued) if self._valued else None
        self._address = unquote(absolute(self.written))
        self.formats = tuple(name for name in ("Email", "Phone", "Date", "Time", "Money") if self._is_a(name))

    def _is_a(self, format: str) -> bool:
        return FINDERS[format](self.written) == [self.written]

    def is_text(self, text: str) -> bool:
        return super().is_text(text) or self._is_known_as(text)

    def _is_known_as(self, text: str) -> bool:
        is_short = self._known is not None and len(text) < LONGEST_VALUE
        return is_short and self._valued is not None and self._index.value_in(text, self._valued) is self._known

    def is_read_as(self, fact: Fact) -> bool:
        return self.is_text(str(fact.value)) or self.is_link(str(fact.value))

    def is_link(self, target: str) -> bool:
        return unquote(self._absolute(target)) == self._address

    def is_span(self, span: Span) -> bool:
        return self.is_link(span.text) if isinstance(span, Link) else super().is_span(span)

    def is_exact(self, span: Span) -> bool:
        return isinstance(span, Link) or super().is_exact(span) or self._is_known_as(span.text)

    def may_start_in(self, text: str) -> bool:
        return super().may_start_in(text) or self._is_known_as(text.strip())


class Several(Sought):
    """The members of a collection. It is looked for by its first."""

    def __init__(self, members: Sequence[Sought], slot: Slot, index: Index) -> None:
        super().__init__(", ".join(member.written for member in members))
        self.members, self._slot, self._index = members, slot, index
        self.formats, self.key = members[0].formats, (*self.key, slot)

    def _parts(self, span: Span) -> Sequence[Span]:
        if isinstance(span, Link):
            return [span]
        texts = span.members or Members(self._slot, [span.text], self._index).of(span.text, span)
        return [Span(text) for text in dict.fromkeys(texts)]

    def is_text(self, text: str) -> bool:
        return self.members[0].is_text(text)

    def is_span(self, span: Span) -> bool:
        parts = self._parts(span) if span.text else ()
        is_given = all(any(_is_member(member, part) for part in parts) for member in self.members)
        return is_given and all(any(_is_member(member, part) for member in self.members) for part in parts)

    def is_given_by(self, facts: Sequence[Fact], exactly: bool = False) -> bool:
        is_given = all(any(map(member.is_read_as, facts)) for member in self.members)
        return is_given and all(any(member.is_read_as(fact) for member in self.members) for fact in facts)

    def is_in(self, span: Span) -> bool:
        return self.members[0].is_in(span)

    def is_exact(self, span: Span) -> bool:
        return all(any(member.is_exact(part) for member in self.members) for part in self._parts(span))

    def has_the_signs_of(self, span: Span) -> bool:
        return all(any(member.has_the_signs_of(part) for member in self.members) for part in self._parts(span))

    def may_start_in(self, text: str) -> bool:
        return self.members[0].may_start_in(text)

    def stretches(self, text: str) -> list[Stretch]:
        """From its first member to its last, and the first alone."""
        found = [stretch for member in self.members for stretch in member.stretches(text)[:1]]
        first = self.members[0].stretches(text)
        return list(dict.fromkeys([(min(found)[0], max(found)[1]), *first])) if first else []

    def in_pieces(self, is_whole: Callable[[Sought], bool]) -> Iterator[Pieces]:
        return iter(())


def _is_member(member: Sought, part: Span) -> bool:
    return member.is_span(part) or (isinstance(member, Worded) and member.is_link(part.text))
