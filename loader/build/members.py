"""Part the cells of a collection into its members, by what the ontology and the whole column say of them."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from loader.annotate.index import Index
from loader.annotate.slots import Slot
from loader.text import words
from loader.values import FORMATS, is_blank, is_honour, split_list
from loader.words import CONJUNCTIONS, ORGANISATIONS

_AND = re.compile(rf"(?:^| )(?:&|{'|'.join(sorted(filter(str.isascii, CONJUNCTIONS)))}) ")
_INITIALS = re.compile(r"(?:[^\W\d_]\.[ -]?){1,4}")
_AND_AFTER_INITIALS = re.compile(rf"(, {_INITIALS.pattern}){_AND.pattern}")  # "Lind, A. and Chen, B."
_ENTRY = re.compile(r"[;\n]")


class Members:
    def __init__(self, slot: Slot, texts: Sequence[str], index: Index) -> None:
        self._texts, self._index = texts, index
        self._valued = slot.recognizer if slot.recognizer and slot.recognizer.values else None
        meanings = (slot.attribute.meaning, slot.recognizer and slot.recognizer.meaning)
        self._of_names = any("ProperName" in meaning.formats for meaning in meanings if meaning)

    def of(self, text: str) -> list[str]:
        if self._is_known(text):
            return [text]
        if self._of_names and self._surnames_first:
            return [entry.strip() for entry in _ENTRY.split(text) if entry.strip()]
        members: list[str] = []
        for member in split_list(_AND_AFTER_INITIALS.sub(r"\1, ", text) if self._of_names else text):
            if self._of_names and members and (_INITIALS.fullmatch(member) or is_honour(member)):
                members[-1] += f", {member}"
            else:
                members += self._unjoined(member, follows=bool(members))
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
        """ "And" parts two known values or two full names, but not "Barnes & Noble" or "bed and breakfast"."""
        parts = _AND.split(member)
        if len(parts) == 1 or self._is_known(member):
            yield member
        elif follows and member.startswith(("and ", "& ")):
            yield from self._unjoined(member.partition(" ")[2], follows=False)
        elif all(map(self._stands_alone, parts)) and not _is_one_organisation(parts):
            yield from parts
        else:
            yield member

    def _stands_alone(self, text: str) -> bool:
        full_name = self._of_names and " " in text and text[0].isupper() and FORMATS["ProperName"].matches(text)
        return full_name or self._is_known(text)

    def _is_known(self, text: str) -> bool:
        return bool(self._valued and self._index.value_in(text, self._valued))


def _is_one_organisation(parts: Sequence[str]) -> bool:
    """Only its last part says what it is: "Food Safety and Inspection Service"."""
    ends = [not ORGANISATIONS.isdisjoint(words(part)[-1:]) for part in parts]
    return ends[-1] and not any(ends[:-1])
