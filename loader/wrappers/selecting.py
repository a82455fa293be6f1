"""The span that a wrapper's field selects for one record."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from selectolax.lexbor import LexborNode

from loader.page.fragments import Fragment, label_form, without
from loader.page.json_parts import JsonPart
from loader.page.lookup import Lookup
from loader.page.span import BLANK, AttributeSpan, Excerpt, Link, Span, TextSpan
from loader.page.tidying import tidy
from loader.text import has_word
from loader.values import compile_pattern
from loader.wrapper import Selection
from loader.wrappers.cleaning import cleaned
from loader.wrappers.cutting import Scope

LINKS = ("href", "src", "data-href", "data-src", "data-url", "action", "poster")
_FOR_READERS = ("title", "alt", "aria-label", "placeholder")  # written in the page's locale
_AS_PROGRAMS_WRITE = re.compile(r"-?\d+(?:\.\d+)?$|\d{4}-\d\d-|P[T\d]").match


class Selector:
    """Selects on one page."""

    def __init__(self, lookup: Lookup) -> None:
        self.lookup = lookup
        self._shared: dict[tuple[Selection, bool, int], Span] = {}  # what records have from outside themselves

    def select(self, selection: Selection, record: Scope, many: bool = False) -> Span:
        """`BLANK` where there is no value. With `many`, the span's members are all that is selected."""
        if selection.value:
            return Span(selection.value)
        if selection.join:
            return self._joined(selection, record)
        if selection.origin == "record":
            return self._value(selection, self._found(selection, record), many)
        source = self._source(selection, record)
        if source is None:
            return BLANK
        key = selection, many, source.holder.mem_id
        if key not in self._shared:
            self._shared[key] = self._value(selection, self._found(selection, record), many)
        return self._shared[key]

    def uncleaned(self, selection: Selection, record: Scope, most: int) -> list[Span]:
        """All that it selects. Nothing where that is more than `most` elements."""
        scopes = list(self._found(selection, record))
        if len(scopes) > most:
            return []
        spans = (span for scope in scopes for span in self._spans(selection, scope) if span.text)
        return [_with_text(span, span.text, selection) for span in islice(spans, most)]

    def each(self, selection: Selection, record: Scope) -> list[Span]:
        """The value of each element that it selects, less those that only wrap another. It takes the first."""
        spans = (self._value(selection, [scope], many=False) for scope in self._found(selection, record))
        return list({(self.lookup.place_of(span), span.text): span for span in spans if span.text}.values())

    def count(self, selection: Selection, record: Scope) -> int:
        """Of the lines, parts or finds among which it takes one by its number."""
        whole = selection._replace(line=0)
        span = next((span for scope in self._found(selection, record) for span in self._spans(whole, scope)), BLANK)
        if selection.line:
            return len(span.text_lines)
        steps = Selection(after=selection.after, before=selection.before, split=selection.split)
        return len(cleaned(span.text, steps if selection.split else selection._replace(part=0)))

    def _source(self, selection: Selection, record: Scope) -> Fragment | None:
        """What holds a value that stands outside the record."""
        if selection.origin == "page":
            return self.lookup.whole
        over = self.element_over(selection, record) if isinstance(record, Fragment) else None
        return Fragment(over) if over else None

    def _found(self, selection: Selection, record: Scope) -> Iterable[Scope]:
        if selection.origin == "page":
            return self._scopes(selection, self.lookup.whole)
        if selection.origin != "record":
            return list(filter(None, [self._source(selection, record)]))
        if isinstance(record, JsonPart):
            return [] if selection.css or selection.label or selection.column or selection.row else [record]
        return self._scopes(selection, record)

    def element_over(self, selection: Selection, record: Fragment) -> LexborNode | None:
        """The nearest of those selected, before the record or over it in its column."""
        lookup = self.lookup
        if selection.origin == "column":
            cell = lookup.cell_around(record.element)
            over = (one.node for one in (lookup.cells_over(cell) if cell else ()) if one.node)
            elements: Iterator[LexborNode] = (found for node in over for found in node.css(selection.css or "th"))
        else:
            every = lookup.everywhere(selection.css)
            group = lookup.closest(selection.within, record.element) if selection.within else None
            first = lookup.count_before(selection.css, Fragment(group)) if group else 0
            elements = (every[at] for at in reversed(range(first, lookup.count_before(selection.css, record))))
        return next((one for one in elements if self._matches(selection, Fragment(one))), None)

    def _scopes(self, selection: Selection, record: Fragment) -> Iterable[Fragment]:
        """Where the value may stand, the likeliest first."""
        lookup, scopes = self.lookup, [record]
        if selection.column:
            cell = lookup.under(selection.column, record)
            scopes = [Fragment(cell)] if cell else []
        if selection.row:
            cell = lookup.beside(selection.row, record)
            scopes = [Fragment(cell)] if cell else []
        if selection.label:
            scopes = [value for scope in scopes for value in lookup.labelled(selection.label, scope)]
        found: Iterable[Fragment] = scopes
        is_in_page = bool(selection.css) and scopes == [lookup.whole]
        if is_in_page:
            found = map(Fragment, lookup.in_turn(selection.css))
        elif selection.css:
            found = scopes = [Fragment(element) for element in _selected(selection.css, scopes)]
        if selection.matching:
            found = (scope for scope in found if self._matches(selection, scope))
        may_be_several = is_in_page or len(scopes) > 1
        return self._shown(found, record) if may_be_several and not (selection.attribute or selection.json) else found

    def _shown(self, scopes: Iterable[Fragment], record: Fragment) -> Iterator[Fragment]:
        """An old price is struck out, and a copy for small screens is hidden. They count only if none is shown."""
        around = self.lookup.hider(record.holder)
        hidden, any_shown = [], False
        for scope in scopes:
            if self.lookup.hider(scope.element) == around:
                any_shown = True
                yield scope
            else:
                hidden.append(scope)
        if not any_shown:
            yield from hidden

    def _matches(self, selection: Selection, scope: Fragment) -> bool:
        return not selection.matching or compile_pattern(selection.matching).is_in(caption_of(scope))

    def _value(self, selection: Selection, scopes: Iterable[Scope], many: bool) -> Span:
        found: list[Span] = []
        for span in (span for scope in scopes for span in self._spans(selection, scope)):
            texts = cleaned(span.text, selection)
            if texts and not many:
                return _with_text(span, texts[0].replace("\n", " "), selection)
            if selection.strip:  # each line is a member, and has its own bullet
                texts = [line.strip(f"{selection.strip} ") for text in texts for line in text.split("\n")]
            found += (_with_text(span, text, selection) for text in texts if text)
        if len(found) > 1 or (found and (selection.split or selection.format)):
            members = [self._member(span) for span in found]
            return Excerpt("\n".join(members), found, members)
        return found[0] if found else BLANK

    def _member(self, span: Span) -> str:
        return self.lookup.page.document.absolute(span.text) if isinstance(span, Link) else span.text.replace("\n", " ")

    def _spans(self, selection: Selection, scope: Scope) -> Iterator[Span]:
        if isinstance(scope, JsonPart) or selection.json:
            values = [scope] if isinstance(scope, JsonPart) else self.lookup.json(scope.element, selection.attribute)
            for part in (part for value in values for part in value.at(selection.json)):
                members = [member for _, member in part.members()] if isinstance(part.value, list) else [part]
                yield from (AttributeSpan(one.text, one.element, one.pointer) for one in members if one.text)
        elif selection.attribute:
            yield self._attribute(scope.element, selection.attribute)
        else:
            yield self._text(selection, scope)

    def _attribute(self, element: LexborNode, name: str) -> Span:
        text = " ".join((element.attrs.get(name) or "").split())
        within = self.lookup.cell_around(element) or BLANK
        is_for_programs = name not in _FOR_READERS and _AS_PROGRAMS_WRITE(text) is not None
        return AttributeSpan(text, element, name, within=within, machine=is_for_programs)

    def _text(self, selection: Selection, scope: Fragment) -> Span:
        lines = self.lookup.lines(scope)
        if selection.less:
            lines = without(lines, scope.select(selection.less))
        if selection.line:
            lines = [lines[selection.line - (selection.line > 0)]] if abs(selection.line) <= len(lines) else []
        if not lines:
            return BLANK if selection.less or selection.line else self._pictured(scope)
        cell = self.lookup.cell_around(lines[0].runs[0].element)
        spans = [TextSpan(line, cell, -1) for line in lines]
        opening, colon, rest = spans[0].text.partition(":")
        if selection.label and colon and label_form(opening) == label_form(selection.label):
            spans[0] = spans[0].stretch(len(spans[0].text) - len(rest), len(spans[0].text))
        return spans[0] if len(spans) == 1 else Excerpt("\n".join(span.text for span in spans), spans)

    def _pictured(self, scope: Fragment) -> Span:
        """What its pictures say, where it has no text."""
        holder = scope.element
        if holder.tag == "img":
            return self._attribute(holder, "alt")
        pictures = self.lookup.reader.content(scope.holder, children=scope.run).pictures
        said = [picture for picture in pictures if picture.text]
        within = self.lookup.cell_around(holder) or BLANK
        return AttributeSpan(said[0].text, said[0].element, "alt", within=within, machine=False) if said else BLANK

    def _joined(self, selection: Selection, record: Scope) -> Span:
        pieces = [self.select(piece, record) for piece in selection.join]
        if not all(piece.text for piece in pieces):
            return BLANK
        texts = cleaned(selection.joiner.join(piece.text for piece in pieces), selection)
        return Excerpt(texts[0], sorted(pieces, key=lambda piece: piece.element is None)) if texts else BLANK


def caption_of(scope: Fragment) -> str:
    """Its text, or for want of that, what its pictures and tooltips say."""
    if has_word(text := scope.raw_text()):
        return text
    elements = (node for node in scope.nodes() if node.is_element_node)
    return tidy(" ".join(node.attrs.get(name) or "" for node in elements for name in _FOR_READERS))


def _selected(css: str, scopes: Sequence[Fragment]) -> list[LexborNode]:
    return list({element.mem_id: element for scope in scopes for element in scope.select(css)}.values())


def _with_text(span: Span, text: str, selection: Selection) -> Span:
    if not isinstance(span, AttributeSpan):
        return span.narrowed(text)
    is_address = text == span.text or text.startswith(("/", "./", "../", "http://", "https://"))
    if selection.attribute in LINKS and not selection.json and is_address:
        link = Link(text, "", span.element, span, span.address)
        return link if link.leads_to_a_page or ":" in text.partition("javascript:")[0] else BLANK
    return AttributeSpan(text, span.element, span.address, within=span, machine=span.machine)
