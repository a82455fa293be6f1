"""Keys that fold to the same hash and yet are different: "Bình" and "Bính", or "aB3x" and "Ab3X".

"Binh" matches both names, so no folding can tell them apart. Instead the keys of one hash are compared as they come.
The first has the hash itself, and each that clashes with all before it has the hash and a number.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from loader.text import fold, has_digit

HASH_BYTES = 16

# The parts of a key: a text, or in a tuple whatever identifies the object that it refers to.
Spelling = tuple[str | tuple[object], ...]

_STROKED = "øłđ"
_SAME_ACCENT = {"\u0326": "\u0327"}  # a comma below is often typed as a cedilla


def numbered(key_hash: bytes, number: int) -> bytes:
    return key_hash + number.to_bytes(4) if number else key_hash


@dataclass
class Namesakes:
    """The objects whose keys share a hash, each with the spellings that it has had."""

    spellings: list[list[Spelling]] = field(default_factory=list)

    def place(self, spelling: Spelling) -> int:
        """The number of the object that is spelt so, which may be a new one."""
        for number, known in enumerate(self.spellings):
            if spelling in known:
                return number
        for number, known in enumerate(self.spellings):
            if not any(clash(spelling, other) for other in known):
                if not known or any(map(_is_telling, spelling)):
                    known.append(spelling)
                return number
        self.spellings.append([spelling])
        return len(self.spellings) - 1


def clash(one: Spelling, other: Spelling) -> bool:
    for mine, theirs in zip(one, other, strict=True):
        if mine == theirs:
            continue
        if not (isinstance(mine, str) and isinstance(theirs, str)):
            return True
        if _is_code(mine) and _is_code(theirs) and _capitals(mine) != _capitals(theirs):
            return True
        if any(a and b and a != b for a, b in zip(_accents(mine), _accents(theirs), strict=False)):
            return True
    return False


def _is_telling(part: object) -> bool:
    return isinstance(part, str) and (not part.isascii() or _is_code(part))


def _is_code(text: str) -> bool:
    return bool(has_digit(text)) and len(text.split()) == 1 and text != text.lower() and text != text.upper()


def _capitals(text: str) -> Sequence[bool]:
    return [letter.isupper() for letter in text if letter.isalpha()]


def _accents(text: str) -> list[str]:
    """Those of each letter."""
    found: list[str] = []
    for character in unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", text).casefold()):
        if fold(character).strip():
            found.append("/" if character in _STROKED else "")
        elif found and unicodedata.combining(character):
            found[-1] += _SAME_ACCENT.get(character, character)
    return found
