"""Puts the words of a value into those that the readers know: "5 grudnia 2027 r." gives "5 december 2027"."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise, product

from loader.text import UNSPACED
from loader.values.cells import plain, same_length
from loader.values.regexes import lazy

# Whatever is no space, digit or common mark belongs to a word, since `\w` leaves out the vowel signs of many scripts.
LETTER = r"[^\s\d.,:;/()\[\]|+%-]"
_is_letter = lazy(LETTER)
# With Tibetan, Burmese, Khmer, Mongolian, Yi and Korean, which join their words to figures and to each other.
_is_unspaced = lazy(f"[{UNSPACED}\u0f00-\u109f\u1780-\u18af\ua000-\ua4cf\uac00-\ud7af]")
_MOST_TRANSLATIONS = 16
_LONGEST_SYMBOL = 2


class Glossary:
    """Phrases and their glosses.

    A `strict` one is for text in which unknown words are passed over, as nouns after a number are. A phrase of one or
    two letters then matches only as it is written, and no phrase matches within a word of a script without spaces.
    """

    def __init__(self, entries: Iterable[tuple[str, str]], *, strict: bool = False) -> None:
        self._is_strict = strict
        self._glosses: dict[str, dict[str, None]] = {}
        self._symbols: dict[str, dict[str, None]] = {}
        lengths: dict[str, set[int]] = {}
        for phrase, gloss in entries:
            written = normal(phrase).rstrip(".")
            if not _is_letter.search(written):
                continue
            folded = same_length(written)
            if strict and len(written) <= _LONGEST_SYMBOL:
                self._symbols.setdefault(written, {})[gloss] = None
            else:
                self._glosses.setdefault(folded, {})[gloss] = None
            lengths.setdefault(folded[0], set()).add(len(folded))
        self._lengths = {initial: sorted(found, reverse=True) for initial, found in lengths.items()}

    def translations(self, text: str) -> list[str]:
        """One for each way to take its phrases. A word that is not listed stays as it is."""
        parts = list(self._pieces(normal(text)))
        unknown = [part[0] for part in parts[::2]]
        if self._is_strict and any(_is_unspaced.search(before[-1:] + after[:1]) for before, after in pairwise(unknown)):
            return []  # the phrase is only a part of a longer word
        choices = product(*parts)
        found = [" ".join("".join(pieces).split()) for pieces in islice(choices, _MOST_TRANSLATIONS + 1)]
        return found if len(found) <= _MOST_TRANSLATIONS else []

    def _pieces(self, text: str) -> Iterator[list[str]]:
        """By turns, what is not listed and the glosses of a phrase."""
        folded = same_length(text)
        done = at = 0
        while at < len(text):
            end, glosses = self._phrase_at(text, folded, at)
            if glosses:
                yield [text[done:at]]
                yield [f" {gloss} " for gloss in glosses]
                is_abbreviated = text[end : end + 1] == "."
                done = end = end + is_abbreviated
            at = end
        yield [text[done:]]

    def _phrase_at(self, text: str, folded: str, start: int) -> tuple[int, Iterable[str]]:
        """The end and the glosses of the longest."""
        for length in self._lengths.get(folded[start], ()):
            end = start + length
            glosses = end <= len(text) and (self._symbols.get(text[start:end]) or self._glosses.get(folded[start:end]))
            if glosses and _is_boundary(text, start) and _is_boundary(text, end):
                return end, glosses
        return start + 1, ()


def normal(text: str) -> str:
    """As phrases are compared."""
    text = " ".join(plain(text).split())
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def _is_boundary(text: str, place: int) -> bool:
    pair = text[place - 1 : place + 1] if place else ""
    if len(pair) < 2 or _is_unspaced.search(pair):
        return True
    return not (pair.isdecimal() or (_is_letter.match(pair[0]) and _is_letter.match(pair[1])))
