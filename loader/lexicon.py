"""Find known phrases in text, whatever the case, accents, width, punctuation or plural."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from loader.text import WORD, plurals, singulars, words

T = TypeVar("T")

_MOST_KNOWN = 1 << 15
_MOST_INFLECTED = 5000  # words; inflecting more in advance would slow the start
_OPENING = 4  # letters


class Hit(NamedTuple, Generic[T]):
    """A phrase found in a text. `start` and `end` count words."""

    start: int
    end: int
    phrase: str
    item: T
    inflected: bool


class Lexicon(Generic[T]):
    """Phrases and what each stands for. A look-up costs the same however many there are.

    With `codes`, an all-capital phrase of up to three letters matches only as written: "NO" is Norway, "no" is not.
    """

    def __init__(self, entries: Iterable[tuple[str, T]], *, codes: bool = False) -> None:
        self._entries: dict[tuple[str, ...], list[tuple[str, T]]] = {}
        self._prefixes: set[tuple[str, ...]] = set()
        self._unspaced: dict[str, list[tuple[str, T]]] = {}
        self._openings: set[str] = set()  # the first letters of the phrases, less their spaces
        self._plurals: dict[str, list[str]] = {}
        self._words: set[str] = set()
        self._any_form: set[str] = set()  # those words with their singulars and plurals
        self._known_forms: dict[str, list[str]] = {}
        self._most_words = 0
        self._codes = codes
        for entry in entries:
            self._add(entry)

    def __bool__(self) -> bool:
        return bool(self._unspaced)

    def rules_out(self, text: str) -> bool:
        """Whether a glance at its words shows that the text neither is nor has a phrase."""
        if not self._unspaced:
            return True
        said = words(text)
        if not said or len(self._words) > _MOST_INFLECTED or not self._any_form.isdisjoint(said):
            return False
        return said[0][:_OPENING] not in self._openings or _squeeze(text, said) not in self._unspaced

    def whole(self, text: str) -> list[Hit[T]]:
        """The phrases that are all of the text. Those spelt as the text is shut out its plural or singular."""
        if not self._unspaced:
            return []
        said = words(text)
        if len(said) > self._most_words:
            return []
        # Most texts are no phrase, and their first word shows it.
        if said and said[0][:_OPENING] not in self._openings and not self._may_have(said[0]):
            return []
        entries = self._entries.get(said) or self._unspaced.get(_squeeze(text, said), [])
        hits = [Hit(0, len(said), phrase, item, False) for phrase, item in entries]
        if not hits and said and self._may_have(said[0]):
            hits = [hit for hit in self._from(said, 0) if hit.end == len(said)]
        return [hit for hit in hits if self._as_written(hit, text)] if self._codes else hits

    def inside(self, text: str) -> list[Hit[T]]:
        """The phrases in the text, in order. Where two overlap, the longer wins."""
        if (hits := self.whole(text)) or not self._unspaced:
            return hits
        said = words(text)
        if len(self._words) <= _MOST_INFLECTED and self._any_form.isdisjoint(said):
            return []
        starts = [start for start, word in enumerate(said) if self._may_have(word)]
        found = [hit for start in starts for hit in self._from(said, start) if self._as_written(hit, text)]
        if len(found) < 2:
            return found
        kept: list[Hit[T]] = []
        for hit in sorted(found, key=lambda hit: (hit.start - hit.end, hit.inflected, hit.start)):
            if all(_beside(hit, other) for other in kept):
                kept.append(hit)
        return sorted(kept, key=lambda hit: hit.start)

    def phrases(self) -> Iterator[tuple[str, T]]:
        for entries in self._unspaced.values():
            yield from entries

    def _add(self, entry: tuple[str, T]) -> None:
        said = words(entry[0])
        squeezed = _squeeze(entry[0], said)
        self._unspaced.setdefault(squeezed, []).append(entry)
        self._openings.update([squeezed[:length] for length in range(_OPENING + 1)])
        # A text may part the phrase's words further, as "web site" and "S K U" do.
        self._most_words = max(self._most_words, 2 * len(said) + 3)
        if not said:
            return
        self._entries.setdefault(said, []).append(entry)
        for length in range(1, len(said)):
            self._prefixes.add(said[:length])
        for word in said:
            if word not in self._words:
                self._words.add(word)
                if len(self._words) <= _MOST_INFLECTED:
                    self._any_form.update((word, *singulars(word), *plurals(word)))
                for singular in singulars(word):
                    self._plurals.setdefault(singular, []).append(word)

    def _may_have(self, word: str) -> bool:
        return word in self._any_form or (len(self._words) > _MOST_INFLECTED and bool(self._forms(word)))

    def _forms(self, word: str) -> list[str]:
        if (forms := self._known_forms.get(word)) is None:
            forms = [form for form in (word, *singulars(word)) if form in self._words] + self._plurals.get(word, [])
            if len(self._known_forms) > _MOST_KNOWN:
                self._known_forms.clear()
            self._known_forms[word] = forms
        return forms

    def _from(self, said: tuple[str, ...], start: int) -> Iterator[Hit[T]]:
        paths: list[tuple[str, ...]] = [()]
        for end in range(start + 1, len(said) + 1):
            paths = [(*path, form) for form in self._forms(said[end - 1]) for path in paths]
            for path in paths:
                for phrase, item in self._entries.get(path, ()):
                    yield Hit(start, end, phrase, item, path != said[start:end])
            paths = [path for path in paths if path in self._prefixes]
            if not paths:
                return

    def _as_written(self, hit: Hit[T], text: str) -> bool:
        if not (self._codes and hit.phrase.isupper() and sum(map(str.isalpha, hit.phrase)) <= 3):
            return True
        start, end = span(text, hit)
        return _letters(text[start:end]) == _letters(hit.phrase)


def span(text: str, hit: Hit[T]) -> tuple[int, int]:
    """Where a hit stands in its text, in characters."""
    found = list(WORD.finditer(text))[hit.start : hit.end]
    return (found[0].start(), found[-1].end()) if found else (0, len(text))


def spelling(phrase: str) -> str:
    """What the phrases that a lexicon cannot tell apart have in common."""
    return _squeeze(phrase, words(phrase))


def _squeeze(text: str, said: tuple[str, ...]) -> str:
    """Makes "e-mail" and "email" one, keeps "1-12" from "11-2", and lets a phrase be a bare sign such as "#"."""
    if not said:
        return unicodedata.normalize("NFKC", text).strip()
    joined = "".join(said)
    return joined if joined.isalpha() else "".join(word + " " if word.isdigit() else word for word in said)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def _beside(hit: Hit[T], kept: Hit[T]) -> bool:
    """Apart from a kept hit, or the very same words with another meaning."""
    same = (hit.start, hit.end, hit.inflected) == (kept.start, kept.end, kept.inflected)
    return same or hit.end <= kept.start or kept.end <= hit.start
