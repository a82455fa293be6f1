"""What shows a concept in a text with no label: known values, formats, patterns and keywords."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from loader.lexicon import Lexicon
from loader.match import weights
from loader.model import Meaning
from loader.text import words
from loader.values import FORMATS, Pattern, compile_pattern
from loader.values.words import CHANGES
from loader.words import SIGNED

# These say what type a value has, but not what it is for: a page has many dates and prices.
ROLELESS = frozenset({"Date", "Time", "Money", "Percent"})
_PROBES = ("Abc", "Abc Def", "abc def", "Abc Def 12", "12 Abc Def", "7", "12")
_PERCENT = FORMATS["Percent"]
_SIGNS = ("-", "+", "−", "–")
# With a sign, a percentage is a change, such as a discount, and no share.
_SHARE = replace(
    _PERCENT,
    matches=lambda text: not text.startswith(_SIGNS) and _PERCENT.matches(text),
    find=lambda text: [(at, to) for at, to in _PERCENT.find(text) if not text.startswith(_SIGNS, at)],
)


class Evidence(NamedTuple):
    kind: str
    score: float
    reason: str


class Signs:
    """One for each concept, shared by the attributes that have it."""

    def __init__(self, meaning: Meaning, values: Iterable[str]) -> None:
        self.meaning = meaning
        self.values = frozenset(values)  # IRIs
        implied = ("Url",) if meaning.datatype == "anyURI" and not meaning.formats else ()
        self.formats = {name: FORMATS[name] for name in (*meaning.formats, *implied)}
        if "Percent" in self.formats and all((CHANGES | SIGNED).isdisjoint(words(term)) for term in meaning.terms):
            self.formats["Percent"] = _SHARE
        self.strong_formats = {name: one for name, one in self.formats.items() if one.strength >= weights.STRONG}
        self.patterns = {compile_pattern(source): source for source in meaning.patterns}
        self.tight = [pattern for pattern in self.patterns if not any(map(pattern.matches, _PROBES))]
        self.keywords = Lexicon((keyword, None) for keyword in meaning.keywords)
        self.roleless = not ROLELESS.isdisjoint(self.formats)
        self.telling = bool(self.values or self.strong_formats or self.patterns or self.keywords)  # by itself
        self.visible = self.telling or bool(self.formats or meaning.unit)  # if only faintly

    def fits_length(self, text: str) -> bool:
        return (self.meaning.min_length or 0) <= len(text) <= (self.meaning.max_length or len(text))

    def pattern_score(self, pattern: Pattern) -> float:
        return weights.TIGHT_PATTERN if pattern in self.tight else weights.LOOSE_PATTERN

    def shape_score(self, text: str) -> float:
        """How surely the whole text has one of the concept's formats or patterns."""
        scores = [one.strength for one in self.strong_formats.values() if one.matches(text)]
        scores += (self.pattern_score(pattern) for pattern in self.patterns if pattern.matches(text))
        return max(scores, default=0.0)

    def has_keyword(self, text: str) -> bool:
        """A keyword alone is a label, and one in a long text is there by chance."""
        hits = self.keywords.inside(text) if self.keywords and len(text) <= 200 else ()
        return any(hit.end - hit.start < len(words(text)) for hit in hits)

    def find(self, text: str) -> list[tuple[int, int]]:
        """Unmistakable instances inside a longer text. A bare number never is one."""
        spans = [span for one in self.strong_formats.values() for span in one.find(text)]
        return spans + [
            (at, to) for pattern in self.tight for at, to in pattern.find(text) if not text[at:to].isalnum()
        ]


def either(scores: Iterable[float]) -> float:
    """Independent signs together: more than any one, and never more than 1."""
    doubt = 1.0
    for score in scores:
        doubt *= 1 - score
    return 1 - doubt
