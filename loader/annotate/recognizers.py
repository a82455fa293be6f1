"""What shows a concept in a text with no label: known values, formats, patterns and keywords."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from loader import weights
from loader.lexicon import Lexicon
from loader.model import Meaning
from loader.text import words
from loader.values import (
    FORMATS,
    Kind,
    Pattern,
    compile_pattern,
    ends_of,
    find_partial_dates,
    guess_kind,
    is_partial_date,
)
from loader.values.words import CHANGES
from loader.words import ACTIONS, FILLERS, PLACES_AND_PAPERS, SIGNED, is_sentence

# These say what type a value has, but not what it is for: a page has many dates and prices.
ROLELESS = frozenset({"Date", "Time", "Money", "Percent"})
_CONTACTS = frozenset({"Phone", "Email", "Url"})
_PROBES = ("Abc", "Abc Def", "abc def", "Abc Def 12", "12 Abc Def", "7", "12")
_PERCENT = FORMATS["Percent"]
_SIGNS = ("-", "+", "−", "–")
# With a sign, a percentage is a change, such as a discount, and no share.
_SHARE = replace(
    _PERCENT,
    matches=lambda text: not text.startswith(_SIGNS) and _PERCENT.matches(text),
    find=lambda text: [(at, to) for at, to in _PERCENT.find(text) if not text.startswith(_SIGNS, at)],
)
_DATE = FORMATS["Date"]
# A schedule leaves the year to its heading.
DAY = replace(
    _DATE,
    matches=lambda text: _DATE.matches(text) or is_partial_date(text),
    find=lambda text: _DATE.find(text) + find_partial_dates(text),
)
_DATE_TO_TIME = re.compile(r"[ ,@|·–-]*(?:\w{1,2} |a las )?")
_CODE = re.compile(
    r"(?:^|(?<=[(\[#])|(?<=[-–—|:,;] )|(?<=[Nn][Oo]\. ))[A-Z0-9]+(?:[-/.:–,][A-Za-z0-9]+)*(?: [a-z]{1,5}$)?(?![\w%])"
)
_CLOSING_CODE = re.compile(r"(?<= )[A-Z0-9]+(?:-[A-Z0-9]+)*$")
_CITATION_WORDS = 8
_REMARK_WORDS = 3
_FIGURES_IN_PATTERN = re.compile(r"\\d|0-9")
_CODE_FIGURES = 4
_FILES = (".pdf", ".htm", ".html", ".doc", ".docx")
_PHONE = re.compile(r"\d{3}[-.]\d{3}[-.]\d{4}").fullmatch
_YEARS = re.compile(r"(?:19|20)\d\d[-–/](?:19|20)\d\d").fullmatch


class Evidence(NamedTuple):
    kind: str
    score: float
    reason: str


class Recognizer:
    """One for each concept, shared by the attributes that have it."""

    def __init__(self, meaning: Meaning, values: Iterable[str], kind: Kind, naming: bool) -> None:
        self.meaning, self.kind, self.naming = meaning, kind, naming
        self.values = frozenset(values)  # IRIs
        implied = ("Url",) if meaning.datatype == "anyURI" and not meaning.formats else ()
        self.formats = {name: FORMATS[name] for name in (*meaning.formats, *implied)}
        if "Percent" in self.formats and all((CHANGES | SIGNED).isdisjoint(words(term)) for term in meaning.terms):
            self.formats["Percent"] = _SHARE
        if "Date" in self.formats:
            self.formats["Date"] = DAY
        self.strong_formats = {name: one for name, one in self.formats.items() if one.strength >= weights.STRONG}
        self.patterns = {compile_pattern(source): source for source in meaning.patterns}
        self.tight = [pattern for pattern in self.patterns if not any(map(pattern.matches, _PROBES))]
        self.keywords = Lexicon((keyword, None) for keyword in meaning.keywords)
        self.roleless = not ROLELESS.isdisjoint(self.formats)
        self.telling = bool(self.values or self.strong_formats or self.patterns or self.keywords)  # by itself
        self.visible = self.telling or bool(self.formats or meaning.unit)  # if only faintly
        self.unnamed_class: Lexicon[None] | None = None  # the terms of a class whose records need not have this name
        self.is_link = "Url" in self.formats
        self.is_contact = not _CONTACTS.isdisjoint(self.formats)
        # Each site numbers its things in its own way, so a pattern of letters and figures only says that it is a code.
        has_figures = any(map(_FIGURES_IN_PATTERN.search, meaning.patterns))
        self.is_code = kind is Kind.STRING and has_figures and bool(self.tight) and not (self.formats or self.keywords)

    def take_ranges(self) -> None:
        """From now on, a range of values has their format."""
        for name in ROLELESS & self.formats.keys():
            ranged = replace(self.formats[name], matches=partial(_is_range_of, self.formats[name].matches, self.kind))
            self.formats[name] = ranged
            self.strong_formats |= {name: ranged} if name in self.strong_formats else {}

    def fits_length(self, text: str) -> bool:
        return (self.meaning.min_length or 0) <= len(text) <= (self.meaning.max_length or len(text))

    def pattern_score(self, pattern: Pattern) -> float:
        return weights.TIGHT_PATTERN if pattern in self.tight else weights.LOOSE_PATTERN

    def matches(self, pattern: Pattern, text: str) -> bool:
        """A date, a span of years or a phone number has the pattern of many codes by chance."""
        return pattern.matches(text) and not (self.is_code and _is_no_code(text))

    def shape_score(self, text: str) -> float:
        """How surely the whole text has one of the concept's formats or patterns."""
        best = 0.0
        for form in self.strong_formats.values():
            if form.strength > best and form.matches(text):
                best = form.strength
        for pattern in self.patterns:
            if self.matches(pattern, text):
                best = max(best, self.pattern_score(pattern))
        return best

    def is_like_code(self, text: str) -> bool:
        """Whether a text opens with a code, where the concept's values are codes."""
        return self.is_code and any(start == 0 for start, _ in find_codes(text))

    def has_keyword(self, text: str) -> bool:
        """A keyword alone is a label, and one in a long text is there by chance."""
        hits = self.keywords.inside(text) if self.keywords and len(text) <= 200 * (1 + self.naming) else ()
        if not hits or not any(hit.end - hit.start < len(words(text)) or self.unnamed_class for hit in hits):
            return False
        if self.unnamed_class:
            # Neither "Board Room", "Board Minutes", "View meeting" nor a bare "Meeting" is the name of one.
            said = words(text)
            if not PLACES_AND_PAPERS.isdisjoint(said) or said[0] in ACTIONS or self.unnamed_class.whole(text):
                return False
            if _is_a_remark(text, len(hits)):
                return False
        return not (self.naming and is_sentence(text))

    def find(self, text: str) -> list[tuple[int, int]]:
        """Unmistakable instances inside a longer text. A bare number never is one."""
        spans = [span for one in self.strong_formats.values() for span in one.find(text)]
        if self.kind is Kind.TIMESTAMP:
            spans = [_with_time(text, start, end) for start, end in spans]
        for pattern in self.tight:
            spans += ((at, to) for at, to in pattern.find(text) if self._is_unmistakable(text, at, to))
        return spans

    def _is_unmistakable(self, text: str, start: int, end: int) -> bool:
        found = text[start:end]
        if not self.is_code:
            return not found.isalnum()
        is_part_of_more = not found[0].isalnum() or text[max(0, start - 1) : start] == "-"
        return not (found.isdigit() or found.isalpha() or is_part_of_more or _is_no_code(found))


def _is_range_of(matches: Callable[[str], bool], kind: Kind, text: str) -> bool:
    return all(map(matches, filter(None, ends_of(text, kind) or [text]))) and bool(text)


def _is_a_remark(text: str, keywords: int) -> bool:
    """As "Meeting cancelled for lack of a quorum" is: it has several plain words beside its keywords."""
    plain = [word for word in text.split() if word[0].islower() and word.lower() not in FILLERS]
    return not text.islower() and len(plain) - keywords >= _REMARK_WORDS


def _is_no_code(text: str) -> bool:
    return _YEARS(text) is not None or _PHONE(text) is not None or _DATE.matches(text)


def _with_time(text: str, start: int, end: int) -> tuple[int, int]:
    """A date's span, with the time that directly follows it."""
    times = (to for at, to in FORMATS["Time"].find(text) if at >= end and _DATE_TO_TIME.fullmatch(text, end, at))
    return start, next(times, end)


def find_codes(text: str) -> list[tuple[int, int]]:
    """The tokens such as "SC20411" and "22-535" that open a text or a part of it, or close a short one."""
    spans = []
    closing = _CLOSING_CODE.finditer(text) if len(words(text)) <= _CITATION_WORDS else ()
    for found in (*_CODE.finditer(text), *closing):
        token = found[0].partition(" ")[0]
        is_long = len(token) > _CODE_FIGURES and sum(map(str.isdigit, token)) >= _CODE_FIGURES - (not token.isalnum())
        is_something_else = _YEARS(token) or _PHONE(token) or token.lower().endswith(_FILES)
        if is_long and (token.isdigit() or guess_kind(token) is Kind.STRING) and not is_something_else:
            spans.append(found.span())
    return sorted(set(spans))


def either(scores: Iterable[float]) -> float:
    """Independent signs together: more than any one, and never more than 1."""
    doubt = 1.0
    for score in scores:
        doubt *= 1 - score
    return 1 - doubt
