"""Part the cells of a collection into its members, by their markup and by what the ontology and the column say."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from loader.annotate.index import Index
from loader.annotate.slots import Slot
from loader.build.parted import Piece, labels_in, pieces_of
from loader.build.roles import less_role
from loader.page.span import BLANK, Span
from loader.text import has_colon, words
from loader.values import FORMATS, Kind, is_blank, is_honour, split_list
from loader.words import CONJUNCTIONS, ORGANISATIONS

_AND = re.compile(rf"(?:^| )(?:&|{'|'.join(sorted(filter(str.isascii, CONJUNCTIONS)))}) ")
_JOINT = re.compile(rf"{_AND.pattern}| ?[/\\|+] ?")
_OPEN_END = re.compile(rf"(?:[,;、，|/]|{_AND.pattern[:-1]})$")  # of a line whose list goes on
_INITIALS = re.compile(r"(?:[^\W\d_]\.[ -]?){1,4}")
_AND_AFTER_INITIALS = re.compile(rf"(, {_INITIALS.pattern}){_AND.pattern}")  # "Lind, A. and Chen, B."
_ENTRY = re.compile(r"[;\n]")
_BRACKET_OVER_LINES = re.compile(r"\([^()\n]*+\n[^()]*+\)")
_BULLET = re.compile(r"^(?:[-*] |[•●▪‣·] ?)")
_LONGEST_CODE = 4  # in parts between strokes


class Members:
    def __init__(self, slot: Slot, texts: Sequence[str], index: Index) -> None:
        self._texts, self._index, self._recognizer = texts, index, slot.recognizer
        self._valued = slot.recognizer if slot.recognizer and slot.recognizer.values else None
        meanings = (slot.attribute.meaning, slot.recognizer and slot.recognizer.meaning)
        self._of_names = any("ProperName" in meaning.formats for meaning in meanings if meaning)
        self._has_roles = self._of_names or (bool(slot.via) and slot.names)
        self._is_text = slot.kind is Kind.STRING

    def of(self, text: str, cell: Span = BLANK) -> list[str]:
        """`cell` is where the text stands, if anywhere."""
        if self._is_known(text):
            return [text]
        if not self._is_text or _BRACKET_OVER_LINES.search(text):
            return self._split(text)
        pieces = list(pieces_of(text, cell))
        labels = labels_in(cell) if self._has_roles and has_colon(text) else set()
        is_lined = len(pieces) > 1 and not any(_OPEN_END.search(piece.text) for piece in pieces[:-1])
        members: list[str] = []
        for piece in pieces:
            written = _BULLET.sub("", piece.text)
            if len(pieces) > 1 and "://" not in written:
                written = _OPEN_END.sub("", written).rstrip()
            said = self._less_role(written, labels)
            is_one = said == written and self._is_one(piece, said, is_lined)
            for member in [said] if is_one else self._split(said, follows=bool(members)):
                self._add(members, self._less_role(member, labels))
        return [member for member in members if not is_blank(member) or self._is_known(member)]

    def _add(self, members: list[str], member: str) -> None:
        """Initials and honours stay with their name."""
        if self._of_names and members and (_INITIALS.fullmatch(member) or is_honour(member)):
            members[-1] += f", {member}"
        else:
            members.append(member)

    def _is_one(self, piece: Piece, text: str, is_lined: bool) -> bool:
        """A line among others, or a link, is one member unless the ontology or the column shows it to be a list."""
        if piece.is_item or not (is_lined or piece.is_link):
            return piece.is_item
        parts = self._split(text)
        if all(map(self._stands_alone, parts)) or 2 * sum(map(self._is_known, parts)) > len(parts):
            return False
        return piece.is_link or not (_are_alike(parts) and self._lists_in_line)

    @cached_property
    def _lists_in_line(self) -> bool:
        """Whether a cell of one line has several members, where those of several lines do not all have as many."""
        counts = {len(split_list(line)) for text in self._texts for line in text.split("\n") if not is_blank(line)}
        lists = (split_list(text) for text in self._texts if "\n" not in text)
        return len(counts) > 1 and any(len(parts) > 1 and _are_alike(parts) for parts in lists)

    def _less_role(self, text: str, labels: set[str]) -> str:
        return less_role(text, labels, self._bare) if self._has_roles and not self._is_known(text) else text

    @cached_property
    def _bare(self) -> set[str]:
        """The column's full names that stand with no role."""
        return {member for text in self._texts for member in split_list(text) if " " in member}

    def _split(self, text: str, follows: bool = False) -> list[str]:
        if self._is_known(text):
            return [text]
        if self._of_names and self._surnames_first:
            return [entry.strip() for entry in _ENTRY.split(text) if entry.strip()]
        members: list[str] = []
        for member in split_list(_AND_AFTER_INITIALS.sub(r"\1, ", text) if self._of_names else text):
            for part in self._unjoined(member, follows=follows or bool(members)):
                self._add(members, part)
        return members

    @cached_property
    def _surnames_first(self) -> bool:
        """As in "Pérez, Juan; Lind, Ada": each name has one comma, and no entry is two full names."""
        entries = [entry.split(",") for text in self._texts for entry in _ENTRY.split(text) if not is_blank(entry)]
        if len(entries) < 2 or any(len(parts) != 2 or self._is_known(parts[1].strip()) for parts in entries):
            return False
        if not {parts[0].strip() for parts in entries}.isdisjoint(parts[1].strip() for parts in entries):
            return False  # the same name stands on both sides, so both are surnames
        short = sum(min(len(part.split()) for part in parts) == 1 for parts in entries)
        return short == len(entries) or (2 * short >= len(entries) and any(";" in text for text in self._texts))

    def _unjoined(self, member: str, follows: bool) -> Iterator[str]:
        """ "And" or a stroke parts two known values, codes or full names, but not "Barnes & Noble" or "AC/DC"."""
        if not _JOINT.search(member) or self._is_known(member):
            yield member
        elif follows and member.startswith(("and ", "& ")):
            yield from self._unjoined(member.partition(" ")[2], follows=False)
        elif (parts := self._standing_alone(member)) and not _is_one_organisation(parts):
            yield from parts
        else:
            yield member

    def _standing_alone(self, text: str) -> list[str]:
        """All its parts, or none. A code may have strokes of its own: "12/2027/15/2027" is two of "N/YYYY"."""
        if self._is_code(text):
            return []
        joints = [*(joint.span() for joint in _JOINT.finditer(text)), (len(text), len(text))]
        parts, start, passed = [], 0, 0
        for end, following in joints:
            part = text[start:end]
            if self._is_code(part) or self._is_known(part) or (not passed and self._stands_alone(part)):
                parts.append(part)
                start, passed = following, 0
            elif (passed := passed + 1) >= _LONGEST_CODE:
                break
        return [] if passed else parts

    def _stands_alone(self, text: str) -> bool:
        full_name = self._of_names and " " in text and text[0].isupper() and FORMATS["ProperName"].matches(text)
        return full_name or self._is_known(text) or self._is_code(text)

    def _is_code(self, text: str) -> bool:
        """Whether it has one of the concept's patterns or unmistakable formats."""
        return self._recognizer is not None and self._recognizer.shape_score(text) > 0

    def _is_known(self, text: str) -> bool:
        return bool(self._valued and self._index.value_in(text, self._valued))


def _is_one_organisation(parts: Sequence[str]) -> bool:
    """Only its last part says what it is: "Food Safety and Inspection Service"."""
    ends = [not ORGANISATIONS.isdisjoint(words(part)[-1:]) for part in parts]
    return ends[-1] and not any(ends[:-1])


def _are_alike(parts: Sequence[str]) -> bool:
    """Whether they start alike, as a thing and a remark on it do not: "Salt, to taste", "1 onion, chopped"."""
    return len({(part[0].isupper(), part[0].isdigit()) for part in parts}) == 1
