"""Read the cells of one attribute as facts."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple
from urllib.parse import unquote

from loader.annotate.index import Index
from loader.annotate.labels.in_text import EDGES
from loader.annotate.readable import moment_in
from loader.annotate.segments import segments_of
from loader.annotate.slots import Slot
from loader.build.days import whole_days
from loader.build.members import Members
from loader.build.names import Names
from loader.model import Value
from loader.page.span import AttributeSpan, Excerpt, Link, Span
from loader.page.tables.table import TableCell
from loader.page.targets import targets_in
from loader.prefilter.terms import term_finder
from loader.text import COLONS, ELLIPSES, WORD, fold, has_colon, has_digit, has_word, words
from loader.values import FORMATS, Kind, Parsed, Refused, Setting, column_reader, is_blank
from loader.words import ACTIONS

_DOTTED = re.compile(r"\w\.\w\w").search
_CODE_AND_REMARK = re.compile(r"(\S*\d\S*) ?((?:[\n\[]|\(\w\w).*)", re.S).fullmatch  # "S275940 [PDF]"
_PROMPT = re.compile(rf"[\n(\[|·–—-] ?(?:{'|'.join(sorted(ACTIONS))})\b")
MACHINE = Setting(locale="en")  # how programs write
_NO_CODE = Refused("not a code", "not a code: it has no figure, as the pattern and the other cells have")
_NO_ADDRESS = Refused("not an address", "not an address: neither the link's text nor its target is one")


class Read(NamedTuple):
    """One value of a cell."""

    result: Parsed | Refused
    raw: str
    known: Value | None = None


class CellReader:
    def __init__(
        self,
        slot: Slot,
        texts: Sequence[str],
        labels: Sequence[str],
        setting: Setting,
        index: Index,
        absolute: Callable[[str], str],
        years: Sequence[Sequence[int]] = (),
        month: str = "",
    ) -> None:
        """`years` are those that each of its titles states, nearest first. `month` completes a bare day."""
        self._whole = whole_days(texts, month, years[0] if years else ()) if slot.kind is Kind.DATE else {}
        texts = [self._whole.get(text, text) for text in texts] if self._whole else texts
        self._slot, self._index, self._absolute = slot, index, absolute
        meaning = slot.attribute.meaning
        self._unit = meaning.unit if meaning else None
        self._members = Members(slot, texts, index) if slot.many else None
        if self._members and slot.kind is not Kind.STRING:
            texts = [one for text in texts for one in self._members.of(text)]
        elif slot.kind is Kind.DATE and "\n" in "".join(texts):
            texts = [("\n" in text and moment_in(text, slot.kind)) or text for text in texts]
        reader = column_reader(
            slot.attribute.type,
            texts,
            setting,
            labels=labels,
            unit=self._unit,
            formats=meaning.formats if meaning else (),
            years=years,
        )
        self._read = reader.read
        recognizer = slot.recognizer
        self._marked = bool(recognizer and recognizer.meaning.markers)
        self._starts = term_finder(index).starts(frozenset(slot.answers)) if self._marked else ()
        self._valued = recognizer if recognizer and recognizer.values else None
        self._linking = [name for name in ("Url", "Email") if recognizer and name in recognizer.formats]
        textual = slot.kind is Kind.STRING and not self._linking
        self._dialled = bool(recognizer and "Phone" in recognizer.formats) and not all(
            map(has_digit, filter(None, texts))
        )
        self._prompted = textual and _PROMPT.search("\n".join(texts).lower()) is not None
        self._coded = recognizer in index.coded and 2 * sum(map(bool, map(has_digit, texts))) >= len(texts) > 1
        self._names = Names(slot, texts, index) if slot.naming else None
        special = (
            self._coded
            or self._marked
            or self._valued
            or self._linking
            or self._dialled
            or self._prompted
            or (self._names and self._names.may_trim_one_line)
            or self._whole
        )
        # All that a text of one line with no label needs, where that is all.
        self.simple = None if slot.many or special else reader
        self._known: dict[str, Sequence[Read]] = {}

    def __call__(self, cell: Span) -> Sequence[Read]:
        text = cell.text
        if not self._valued or self._linking or "\n" in text:
            return self._reads(cell)
        if text not in self._known:  # a column of known values has few
            self._known[text] = self._reads(cell)
        return self._known[text]

    def _reads(self, cell: Span) -> Sequence[Read]:
        """By its members where the markup has parted them, else by its text, else by what its markup states."""
        if isinstance(cell, Link):
            return (Read(Parsed(self._absolute(cell.text)), cell.text),)
        if cell.members and (self._slot.many or self._slot.kind is not Kind.STRING):
            reads = [read for member in cell.members if (read := self._one(member, member))]
            # Embedded data may give one figure in two ways: "4" and "4 servings".
            values = {read.result.value: read for read in reversed(reads) if isinstance(read.result, Parsed)}
            if self._slot.many or len(values) == 1:
                return reads if self._slot.many else list(values.values())
        found = self._text_reads(cell)
        if len(found) == 1 and isinstance(found[0].result, Refused) and self._slot.kind is not Kind.STRING:
            return [self._mended(cell, found[0])]
        return found

    def _mended(self, cell: Span, refused: Read) -> Read:
        """A value among other words, or one that only its `datetime` or `content` gives in full."""
        kind = self._slot.kind
        text = moment_in(cell.text, kind) if kind in (Kind.DATE, Kind.TIME, Kind.TIMESTAMP) else None
        read = (self._one(text, cell.text) if text else None) or refused
        if isinstance(read.result, Refused) and (stated := cell.stated):
            result = column_reader(self._slot.attribute.type, [], MACHINE, unit=self._unit)(stated.text)
            if isinstance(result, Parsed) and _agrees(result, text):
                return Read(result, cell.text)
        return read

    def _text_reads(self, cell: Span) -> Sequence[Read]:
        text = _less_prompt(cell) if self._prompted else cell.text
        if text in ("✓", "✗") and (self._dialled or self._linking) and not cell.links:
            return ()  # it says only whether there is one
        if self._dialled and not has_digit(text) and (numbers := _dialled(cell)):
            reads = (self._one(one, text or one) for one in (numbers if self._slot.many else numbers[:1]))
            return [read for read in reads if read]
        if "\n" in text and isinstance(cell, Excerpt) and cell.path.partition(".")[0] == "li":
            text = self._item(text)
        elif self._names:
            text = self._names.of(text, cell)
        if text in self._whole:
            return [read for read in [self._one(self._whole[text], text)] if read]
        if self._coded and not has_digit(text) and not is_blank(text):
            return (Read(_NO_CODE, text),)
        if self._coded and (code := _CODE_AND_REMARK(text)) and not has_digit(code[2]):
            text = code[1]
        if self.simple and not has_colon(text):
            result = self._read(text) if text else None
            return (Read(result, text),) if result else ()
        return self._values_in(text, cell)

    def _values_in(self, text: str, cell: Span) -> Sequence[Read]:
        """The targets of its links where an address is wanted, else its members, else its text, less any label."""
        value = self._unmarked(text)
        targets = self._targets(cell, value) if self._linking else None
        if targets == [] and [link.caption for link in cell.links] == [text]:
            return (Read(_NO_ADDRESS, text),)
        if targets == [] and self._is_caption(text):
            return ()
        if targets:
            texts = targets if self._slot.many else targets[:1]
        elif self._members:
            texts = self._members.of(value, cell)
        else:
            texts = [value]
        found = (self._one(one, one if self._slot.many else text or one) for one in texts if one)
        return [read for read in found if read]

    def _is_caption(self, text: str) -> bool:
        """Whether a text only says where a link would be, as "Agenda" and "Not yet posted" do."""
        return "Url" in self._linking and not any(mark in text for mark in "/@") and not _DOTTED(text)

    def _item(self, listed: str) -> str:
        """Of a list under the label of a single value, the item that shows the concept, if one alone does.

        Where none has a keyword, the first is what the label asks for.
        """
        recognizer = self._slot.recognizer
        if self._slot.many or recognizer is None:
            return listed
        shown = [
            item for item in listed.split("\n") if recognizer.keywords.inside(item) or recognizer.shape_score(item)
        ]
        if not shown and recognizer.keywords:
            return listed.partition("\n")[0]
        return shown[0] if len(shown) == 1 else listed

    def _one(self, text: str, raw: str) -> Read | None:
        known = self._index.value_in(text.replace("\n", " "), self._valued) if self._valued else None
        if known is None or (is_blank(text) and text not in known.terms):  # "N/A" is not the code NA
            result = self._read(text)
            return Read(result, raw) if result else None
        # An enum may have a member for any of the value's terms.
        results = (self._read(term) for term in (known.label, text, *known.terms))
        typed = next((result for result in results if isinstance(result, Parsed)), None)
        if self._slot.kind is Kind.STRING and is_blank(known.label):
            typed = Parsed(known.label)
        return Read(typed or self._read(text) or Parsed(known.label), raw, known)

    def _unmarked(self, text: str) -> str:
        """Less a marker of the cell's own concept."""
        if not has_colon(text) and not (self._marked and self._may_open_with_label(text)):
            return text
        first, newline, rest = text.partition("\n")
        if rest and (self._marked or first.endswith(COLONS)) and self._is_own(first):
            return rest
        segment = segments_of(first, self._index)[0] if first else None
        if segment and segment.label and not segment.start and self._is_own(segment.label):
            return first[first.index(segment.text, len(segment.label)) :] + newline + rest
        return text

    def _may_open_with_label(self, text: str) -> bool:
        return fold(text[:20].lstrip(EDGES + "([")).startswith(self._starts)

    def _is_own(self, label: str) -> bool:
        return any(hit.item in self._slot.answers for hit in self._index.exact(label))

    def _targets(self, cell: Span, text: str) -> list[str] | None:
        """None where the text is itself an address."""
        if isinstance(cell, AttributeSpan) and "Url" in self._linking and text.startswith("/"):
            return [self._absolute(text)]
        if any(FORMATS[name].matches(text) for name in self._linking) and not text.endswith(ELLIPSES):
            return None
        targets = []
        # An icon has no words, so its link is in no line of the cell.
        links = cell.links or (targets_in(cell.node, cell) if isinstance(cell, TableCell) and cell.node else ())
        named = [link for link in links if self._index.link_concept(link.caption) is self._slot.recognizer]
        for link in links if self._slot.many else named or links:
            scheme, _, rest = link.text.strip().partition(":")
            if scheme.lower() == "mailto":
                targets += [unquote(rest.partition("?")[0]).strip()] if "Email" in self._linking else []
            elif (
                "Url" in self._linking
                and not scheme.startswith("#")
                and scheme.lower() not in ("javascript", "tel", "data")
            ):
                targets.append(self._absolute(link.text))
        return list(filter(None, targets))


def _dialled(cell: Span) -> list[str]:
    """The numbers that its links call."""
    targets = (link.text.strip().partition(":") for link in cell.links)
    return [unquote(number).strip("/ ") for scheme, _, number in targets if scheme.lower() == "tel" and number]


def _less_prompt(cell: Span) -> str:
    """A closing link such as "(View map)" is no part of a value."""
    text = cell.text
    for link in [link for link in cell.links if link.caption][-1:] if _PROMPT.search(text.lower()) else ():
        rest, found, closing = text.rpartition(link.caption)
        opened = found.startswith(("(", "[")) or rest.rstrip(" ").endswith(("\n", *"([|·-–—"))
        if found and opened and not has_word(closing) and has_word(rest) and _is_prompt(found):
            return rest.rstrip("\n ([|·-–—")
    return text


def _is_prompt(text: str) -> bool:
    """ "View map" is one, but "View Road" is a street."""
    first, *rest = WORD.findall(text) or [""]
    return fold(first) in ACTIONS and all(word.islower() or fold(word) in ACTIONS for word in rest)


def _agrees(stated: Parsed, shown: str | None) -> bool:
    """Markup may give a day in another time zone, and then the page wins."""
    return (
        shown is None
        or not isinstance(stated.value, date)
        or stated.value.day in map(int, filter(str.isdigit, words(shown)))
    )
