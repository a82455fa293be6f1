"""Which terms a text may have, going by its words alone. It costs the same however many terms there are."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from loader.annotate.index import Index
from loader.text import WORD, fold, plurals, singulars, words

# Letters stay, in lower case, and so does all that is not ASCII.
_TO_WORDS = bytes(byte if byte > 127 or chr(byte).isalpha() else 32 for byte in range(256)).lower()
_LONGEST_SPLIT = 16
_START = 5  # letters


class TermFinder:
    def __init__(self, index: Index) -> None:
        self._by_first: dict[bytes, list[tuple[list[frozenset[bytes]], str]]] = {}
        self._starts: dict[str, set[str]] = {}
        self.starts = cache(self._starts_of)
        self._signs: list[tuple[str, str]] = []  # terms with no letters, such as "#"
        wanted = {key for profile in index.profiles for key in profile.answering}
        for phrase, key in (*index.terms.phrases(), *index.markers.phrases()):
            if key in wanted:
                self._add(phrase, key)

    def keys_in(self, text: str) -> set[str]:
        """The terms and markers whose words all occur, in any order."""
        said = set(text.encode(errors="ignore").translate(_TO_WORDS).split())
        if not text.isascii():
            others = b" ".join([word for word in said if not word.isascii()]).decode()
            said.update(map(str.encode, WORD.findall(fold(others))))
        found = (entry for word in said & self._by_first.keys() for entry in self._by_first[word])
        return {key for rest, key in found if not rest or not any(map(said.isdisjoint, rest))} | {
            key for key, sign in self._signs if sign in text
        }

    def _starts_of(self, keys: frozenset[str]) -> tuple[str, ...]:
        """A folded text that has any of these terms has one of these strings."""
        found = {start for key in keys for start in self._starts.get(key, ())}
        return tuple(sorted(start for start in found if not any(start[:end] in found for end in range(len(start)))))

    def _add(self, phrase: str, key: str) -> None:
        said = [word for word in words(phrase) if not word.isdigit()]
        if not said:
            self._starts.setdefault(key, set()).add(fold(phrase).strip())
            self._signs.append((key, phrase.strip()))
            return
        # "e-mail" may be written "email", and "website" as "web site".
        self._starts.setdefault(key, set()).update(form[:_START] for form in _forms(said[0]))
        for spelling in _spellings(said):
            first, *rest = sorted(spelling, key=len, reverse=True)
            others = [frozenset(map(str.encode, _forms(word))) for word in rest]
            for form in _forms(first):
                self._by_first.setdefault(form.encode(), []).append((others, key))


@lru_cache(maxsize=8)
def term_finder(index: Index) -> TermFinder:
    return TermFinder(index)


def _forms(word: str) -> set[str]:
    return {word, *singulars(word), *plurals(word)}


def _spellings(said: list[str]) -> Iterator[Iterable[str]]:
    yield said
    joined = "".join(said)
    if len(said) > 1:
        yield [joined]
    elif len(joined) <= _LONGEST_SPLIT:
        yield from ((joined[:at], joined[at:]) for at in range(1, len(joined) - 1))
