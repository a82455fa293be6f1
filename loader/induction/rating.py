"""How good the values are that a selection gives for the records that nobody labelled.

A value is bad if it plays another part in its record than the examples' do. The link that says "Minutes" is no agenda,
since some record has both that and one that says "Agenda".
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from loader.annotate.slots import Slot
from loader.induction.examples import Row
from loader.induction.sought import Sought
from loader.induction.typed import is_in_moment
from loader.page.fragments import Fragment, label_form
from loader.page.lookup import LONGEST_LABEL
from loader.page.markup import is_lasting
from loader.page.span import Link, Span, TextSpan
from loader.page.tree import INLINE, lineage
from loader.text import COLONS, has_digit, has_word, words
from loader.values import Kind, is_blank
from loader.values.units import common_unit
from loader.wrappers.applied import reads
from loader.wrappers.checks import form_of
from loader.wrappers.selecting import caption_of

GOOD, VARIANT, OUT_OF_CONTEXT, ODD, UNREADABLE, RIVAL = 1.0, 0.7, 0.4, 0.15, -0.1, -1.0
_CONFIRMED, _CONTRADICTED, _UNCONFIRMED = 1.3, -0.2, 0.7  # by a hint
_ELLIPSES = ("…", "...")
_NOUN = re.compile(r"\d[\d.,]* ?([^\W\d]+)")
_CONTEXT = 2  # words and signs
_LONGER = 6  # times as long as the longest example, and a text is another kind of thing


class Role(NamedTuple):
    markup: tuple[str, ...]
    label: str
    caption: str  # of a link


class Rater:
    """For one attribute."""

    def __init__(self, slot: Slot, examples: Sequence[Span], rows: Sequence[Row], hinted: bool, is_piece: bool) -> None:
        """`examples` are what the selection gives for the examples. With `hinted`, its hints are trusted."""
        self._slot, self._examples, self._rows, self._hinted = slot, examples, rows, hinted
        self._is_piece = is_piece
        self._roles = {_role(span) for span in examples}
        self._context = _Context(examples, [row for row in rows if row.example])
        self._most_lines = max(len(span.text_lines) for span in examples)
        self._forms = {form_of(span.text) for span in examples}
        self._longest = max(len(span.text) for span in examples)

    def rate(self, row: Row, span: Span) -> float:
        if is_blank(span.text) or (self._slot.kind is Kind.STRING and not has_word(span.text)):
            return 0.0
        rating = self._by_looks(span)
        if not (self._hinted and row.hint):
            return rating
        hinted: Sought | None = row.hint.values.get(self._slot.name)
        if hinted is None:
            return min(rating, rating * _UNCONFIRMED)
        return _CONFIRMED if hinted.is_span(span) else min(rating, _CONTRADICTED)

    def _by_looks(self, span: Span) -> float:
        role = _role(span)
        labels = {own.label for own in self._roles}
        is_other = role not in self._roles
        has_other_label = len(labels) == 1 and all(labels) and role.label not in ("", *labels)
        if is_other and (has_other_label or (role in self._rivals and not self._follows_a_badge(span))):
            return RIVAL
        is_in_context = self._context.is_around(span)
        if (not is_in_context and self._context.has_rival(span)) or (self._slot.numeric and is_in_moment(span)):
            return RIVAL
        if self._slot.numeric and self._is_another_number(span):
            return RIVAL
        if not self._is_piece and not reads(span.text, self._slot):
            return UNREADABLE
        is_text = (
            (self._is_piece or self._slot.kind is Kind.STRING) and not isinstance(span, Link) and not self._slot.many
        )
        is_cut_short = span.text.endswith(_ELLIPSES) and not any(one.text.endswith(_ELLIPSES) for one in self._examples)
        if is_cut_short:
            return ODD
        if is_text and (form_of(span.text) not in self._forms or len(span.text) > _LONGER * self._longest + 60):
            return ODD
        if not is_in_context:
            return OUT_OF_CONTEXT
        if self._context.is_unfinished(span) or (is_text and len(span.text_lines) > self._most_lines):
            return VARIANT
        return VARIANT if is_other and role[:2] not in {own[:2] for own in self._roles} else GOOD

    def _is_another_number(self, span: Span) -> bool:
        """Whether it counts something else than the examples do, or is two elements' figures run together."""
        if _joins_figures(span) and not any(map(_joins_figures, self._examples)):
            return True
        noun, nouns = _noun_of(span), self._nouns
        if not noun or not all(nouns) or any(_tokens(noun) == _tokens(one) for one in nouns):
            return False
        unit, units = common_unit(noun), list(filter(None, map(common_unit, nouns)))
        if unit and units:
            return unit.dimension not in [one.dimension for one in units]
        return self._context.has_counted(noun)

    @cached_property
    def _nouns(self) -> list[str]:
        return list(map(_noun_of, self._examples))

    def _follows_a_badge(self, span: Span) -> bool:
        """Whether it only opens in another role, and goes on in the examples' own."""
        runs = span.text_lines[0].runs if self._slot.kind is Kind.STRING and len(span.text_lines) == 1 else ()
        return len(runs) > 1 and _role_of(runs[-1].element, is_link=False) in self._roles

    @cached_property
    def _rivals(self) -> set[Role]:
        """The roles that stand beside the examples' own in some record."""
        rivals: set[Role] = set()
        for row in self._rows:
            if isinstance(row.scope, Fragment) and row.scope is not row.page.lookup.whole:
                # A record that is only a word or two may be one of several values of a larger one.
                element = row.scope.element
                is_small = not row.scope.run and element.tag in INLINE and element.parent is not None
                roles = set(self._roles_in(Fragment(element.parent or element) if is_small else row.scope))
                rivals |= roles if roles & self._roles else set()
        return rivals - self._roles

    def _roles_in(self, record: Fragment) -> Iterator[Role]:
        if isinstance(self._examples[0], Link):
            yield from (_role_of(link, is_link=True) for link in record.select(f"[{self._examples[0].address}]"))
            return
        for node in islice(record.nodes(), 300):
            if has_word(node.text_content or "") and node.parent is not None:
                yield _role_of(node.parent, is_link=False)


class _Context:
    """The words and signs that all the examples' values have right before them in their lines, and right after."""

    def __init__(self, examples: Sequence[Span], rows: Sequence[Row]) -> None:
        sides = [_sides(span) for span in examples]
        self._before = _shared([before for before, _ in sides])
        self._after = _shared([after for _, after in sides])[:1]
        texts = (row.scope.raw_text()[:2000] for row in rows if isinstance(row.scope, Fragment))
        self._texts = [" ".join(_tokens(text)) for text in texts]

    def is_around(self, span: Span) -> bool:
        before, after = _sides(span)
        if self._before:
            # Of "6 pm to" and "9 am to", one word is enough, unless the other tells two values of a record apart.
            is_alike = before[:1] == self._before[:1] and before[0].isalpha() and not self.has_rival(span)
            return is_alike or before[: len(self._before)] == self._before
        return not after or after[: len(self._after)] == self._after or not self._after

    def is_unfinished(self, span: Span) -> bool:
        """Whether it ends its line, where a word followed in the examples: it may have run over another value."""
        return any(map(str.isalpha, self._after)) and not _sides(span)[1]

    def has_counted(self, noun: str) -> bool:
        """Whether an example's record has a number before this word."""
        phrase = " ".join(["", *_tokens(f"0 {noun}"), ""])
        return any(phrase in f" {text} " for text in self._texts)

    def has_rival(self, span: Span) -> bool:
        """Whether it comes after words that the examples' records have too, before something else."""
        before = _sides(span)[0][: max(1, len(self._before))]
        if before[:1] != self._before[:1] and before and before[0].isalpha():
            before = before[:1]
        is_worded = any(map(str.isalpha, before)) and any(map(str.isalpha, self._before))
        phrase = f" {' '.join(reversed(before))} "
        return is_worded and before != self._before and all(phrase in f" {text} " for text in self._texts or [""])


def _noun_of(span: Span) -> str:
    """The word after its number, inside it or not: "beds", "kg"."""
    lines = span.text_lines
    found = _NOUN.match(lines[0].line.text, lines[0].start) if lines else None
    return found[1] if found else ""


def _joins_figures(span: Span) -> bool:
    texts = [run.text for run in span.by_run()] if isinstance(span, TextSpan) else []
    pairs = pairwise(filter(None, texts))
    return any(one[-1].isdecimal() and other[0].isdecimal() and one + other in span.text for one, other in pairs)


def _sides(span: Span) -> tuple[list[str], list[str]]:
    """The nearest first."""
    for line in span.text_lines[:1] if isinstance(span, TextSpan) else ():
        text = line.line.text
        return _tokens(text[: line.start][-60:])[::-1][:_CONTEXT], _tokens(text[line.end :][:30])[:1]
    return [], []


def _tokens(text: str) -> list[str]:
    """Figures vary, and so do the ends of words: "1 day", "2 days"."""
    return ["0" if token.isdigit() else token[:5].casefold() for token in re.findall(r"\d+|[^\W\d]+|\S", text)]


def _shared(sides: Sequence[list[str]]) -> list[str]:
    return [tokens[0] for tokens in takewhile(lambda tokens: len(set(tokens)) == 1, zip(*sides, strict=False))]


def _role(span: Span) -> Role:
    if span.element is None:
        return Role((), "", "")
    return _role_of(span.element, isinstance(span, Link))


def _role_of(element: LexborNode, is_link: bool) -> Role:
    caption = " ".join(word for word in words(caption_of(Fragment(element))[:80]) if not word.isdigit()) * is_link
    markup: list[str] = []
    for node in islice(lineage(element), 3):
        names = list(filter(is_lasting, (node.attrs.get("class") or "").split()))
        markup += [node.tag or "", *names, *["spanning"] * ("colspan" in node.attrs)]
        if names or node.tag in ("td", "li", "p", "div"):
            break
    return Role(tuple(markup), _label_before(element), caption)


def _label_before(element: LexborNode) -> str:
    """The last word of the label that it, or what wraps it, comes right after."""
    for node in islice(lineage(element), 3):
        before = node.prev
        while before is not None and not _text_of(before):
            before = before.prev
        if before is not None:
            text = _text_of(before)
            is_label = text.endswith(COLONS) or (before.tag in ("dt", "label") and _is_bare(before))
            return " ".join(words(label_form(text))[-1:]) if is_label and len(text) <= LONGEST_LABEL else ""
    return ""


def _is_bare(label: LexborNode) -> bool:
    """A `<dt>` may as well be a record's name."""
    text = label.text()
    return not has_digit(text) and len(text.split()) < 4 and label.css_first("a") is None


def _text_of(node: LexborNode) -> str:
    return (node.text() if node.is_element_node else node.text_content or "").strip()
