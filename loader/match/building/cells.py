"""Read the cells of one attribute as facts."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from loader.match.building.members import Members
from loader.match.index import Index
from loader.match.pieces import EDGES, cut
from loader.match.screen.spotter import spotter_of
from loader.match.slots import Slot
from loader.model import Value
from loader.page.grid import Cell, Fragment
from loader.page.titles import is_prose
from loader.text import COLONS, WORD, fold, has_colon, has_digit, has_word
from loader.values import FORMATS, Kind, Parsed, Refused, Setting, column_reader, is_blank
from loader.words import ACTIONS

_PROMPT = re.compile(rf"[\n(\[|·–—-] ?(?:{'|'.join(sorted(ACTIONS))})\b")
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
    ) -> None:
        self._slot, self._index, self._absolute = slot, index, absolute
        meaning = slot.attribute.meaning
        self._members = Members(slot, texts, index) if slot.many else None
        if self._members and slot.kind is not Kind.STRING:
            texts = [one for text in texts for one in self._members.of(text)]
        self._read = column_reader(
            slot.attribute.type,
            texts,
            setting,
            labels=labels,
            unit=meaning.unit if meaning else None,
            formats=meaning.formats if meaning else (),
        )
        signs = slot.signs
        self._marked = bool(signs and signs.meaning.markers)
        self._starts = spotter_of(index).starts(frozenset(slot.answers)) if self._marked else ()
        self._valued = signs if signs and signs.values else None
        self._linking = [name for name in ("Url", "Email") if signs and name in signs.formats]
        textual = slot.kind is Kind.STRING and not self._linking
        self._dialled = bool(signs and "Phone" in signs.formats) and not all(map(has_digit, filter(None, texts)))
        self._prompted = textual and _PROMPT.search("\n".join(texts).lower()) is not None
        special = self._marked or self._valued or self._linking or self._dialled or self._prompted
        # All that a text of one line with no label needs, where that is all.
        self.simple = None if slot.many or special else self._read
        self._known: dict[str, Sequence[Read]] = {}

    def __call__(self, cell: Cell) -> Sequence[Read]:
        text = cell.text
        if not self._valued or self._linking or "\n" in text:
            return self._reads(cell)
        if text not in self._known:  # a column of known values has few
            self._known[text] = self._reads(cell)
        return self._known[text]

    def _reads(self, cell: Cell) -> Sequence[Read]:
        text = _less_prompt(cell) if self._prompted else cell.text
        if text in ("✓", "✗") and (self._dialled or self._linking) and not cell.links:
            return ()  # it says only whether there is one
        if self._dialled and not has_digit(text) and (numbers := _dialled(cell)):
            reads = (self._one(one, text or one) for one in (numbers if self._slot.many else numbers[:1]))
            return [read for read in reads if read]
        if "\n" in text and isinstance(cell, Fragment) and cell.path.partition(".")[0] == "li":
            text = self._item(text)
        elif "\n" in text and self._slot.naming:
            text = _name_in(cell.fragments(self._index)) or text
        if self.simple and not has_colon(text):
            result = self._read(text) if text else None
            return (Read(result, text),) if result else ()
        value = self._unmarked(text)
        targets = self._targets(cell, value) if self._linking else None
        if targets == [] and [link.text for link in cell.links] == [text]:
            return (Read(_NO_ADDRESS, text),)
        if targets:
            texts = targets if self._slot.many else targets[:1]
        elif self._members:
            texts = self._members.of(value)
        else:
            texts = [value]
        found = (self._one(one, one if self._slot.many else text or one) for one in texts if one)
        return [read for read in found if read]

    def _item(self, listed: str) -> str:
        """Of a list under the label of a single value, the item that shows the concept, if one alone does."""
        signs = self._slot.signs
        if self._slot.many or signs is None:
            return listed
        shown = [item for item in listed.split("\n") if signs.keywords.inside(item) or signs.shape_score(item)]
        return shown[0] if len(shown) == 1 else listed

    def _one(self, text: str, raw: str) -> Read | None:
        known = self._index.value_in(text.replace("\n", " "), self._valued) if self._valued else None
        if known is None:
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
        piece = cut(first, self._index)[0] if first else None
        if piece and piece.label and not piece.start and self._is_own(piece.label):
            return first[first.index(piece.text, len(piece.label)) :] + newline + rest
        return text

    def _may_open_with_label(self, text: str) -> bool:
        return fold(text[:20].lstrip(EDGES + "([")).startswith(self._starts)

    def _is_own(self, label: str) -> bool:
        return any(hit.item in self._slot.answers for hit in self._index.exact(label))

    def _targets(self, cell: Cell, text: str) -> list[str] | None:
        """None where the text is itself an address."""
        if any(FORMATS[name].matches(text) for name in self._linking) and not text.endswith(("...", "…")):
            return None
        targets = []
        for link in cell.links:
            scheme, _, rest = link.target.strip().partition(":")
            if scheme.lower() == "mailto":
                targets += [unquote(rest.partition("?")[0]).strip()] if "Email" in self._linking else []
            elif (
                "Url" in self._linking
                and not scheme.startswith("#")
                and scheme.lower() not in ("javascript", "tel", "data")
            ):
                targets.append(self._absolute(link.target))
        return list(filter(None, targets))


def _dialled(cell: Cell) -> list[str]:
    """The numbers that its links call."""
    targets = (link.target.strip().partition(":") for link in cell.links)
    return [unquote(number).strip("/ ") for scheme, _, number in targets if scheme.lower() == "tel" and number]


def _less_prompt(cell: Cell) -> str:
    """A closing link such as "(View map)" is no part of a value."""
    text = cell.text
    for link in [link for link in cell.links if link.text][-1:] if _PROMPT.search(text.lower()) else ():
        rest, found, closing = text.rpartition(link.text)
        opened = found.startswith(("(", "[")) or rest.rstrip(" ").endswith(("\n", *"([|·-–—"))
        if found and opened and not has_word(closing) and has_word(rest) and _is_prompt(found):
            return rest.rstrip("\n ([|·-–—")
    return text


def _is_prompt(text: str) -> bool:
    """ "View map" is one, but "View Road" is a street."""
    first, *rest = WORD.findall(text) or [""]
    return fold(first) in ACTIONS and all(word.islower() or fold(word) in ACTIONS for word in rest)


def _name_in(lines: Sequence[Fragment]) -> str | None:
    """The one line that is the name, where the others are badges or say more of it. "128 GB" tells variants apart."""
    first, *rest = [line for line in lines if not line.badge or has_digit(line.text)] or lines
    return first.text if lines[1:] and not first.label and all(_is_blurb(line, first) for line in rest) else None


def _is_blurb(line: Fragment, name: Fragment) -> bool:
    """Small print under a bold name is no part of it, nor is a sentence under a linked one."""
    return name.weight >= 2 > line.weight or (name.linked and not line.linked and is_prose(line.text))
