"""Describe what a grid looks like, so that a rule can know its like again."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median_low
from typing import NamedTuple

from loader.match import weights
from loader.match.columns import Survey
from loader.match.evidence import Sample
from loader.match.index import Index
from loader.match.signs import ROLELESS
from loader.page.grid import Field, Grid, Title
from loader.taught import FieldLook
from loader.text import words
from loader.values import FORMATS, Kind, guess_kind
from loader.words import FILLERS

_SAMPLES = 3
_SAMPLE_LENGTH = 60
_MOST_WORDS = 4
_RECURRING = 0.4  # the share of cells that a word must be in
_USUAL = 0.7  # and that must have a pattern
_KINDS = {Kind.STRING: "text", Kind.INTEGER: "number", Kind.DECIMAL: "number", Kind.TIMESTAMP: "date"}
_FORMATS = {name: one for name, one in FORMATS.items() if one.strength >= weights.STRONG and name not in ROLELESS}
_LETTERS, _DIGITS = re.compile(r"[^\W\d_]+"), re.compile(r"\d+")


class NearestTitle(NamedTuple):
    """The nearest title that says something of what a table is."""

    words: tuple[str, ...] = ()
    title: Title | None = None
    text: str = ""  # in full, with any nearer titles that are only values; never the page's, which a site may share


def field_looks(survey: Survey) -> tuple[FieldLook, ...]:
    return tuple(_look(field, sample) for field, sample in zip(survey.grid.fields, survey.samples, strict=True))


def nearest_title(grid: Grid, index: Index) -> NearestTitle:
    """Known values and figures are left out: they change from one such table to the next."""
    own = grid.titles_of(grid.records[0]) if grid.records and grid.shape == "cards" else ()
    text = ""
    for title in (title for title in (*own, *grid.titles()) if title.kind != "note"):
        known = {at for hit in index.values.inside(title.text) for at in range(hit.start, hit.end)}
        said = (word for at, word in enumerate(words(title.text)) if at not in known)
        text = text if title.kind == "page" else " ".join(f"{title.text} {text}".split())
        if telling := [word for word in said if word not in FILLERS and not word.isdigit()]:
            return NearestTitle(tuple(dict.fromkeys(telling)), title, text)
    return NearestTitle(text=text)


def lead_of(titles: Sequence[str]) -> tuple[str, ...]:
    """The words that titles start with, if they go on with different names or figures: "Bars of", before a town."""
    parted = [title.split() for title in titles]
    for place, column in enumerate(zip(*parted, strict=False)):
        if len(set(map(words, column))) > 1:
            lead = words(" ".join(parted[0][:place]))
            return () if FILLERS.issuperset(lead) or any(word.islower() for word in column) else lead
    return ()


def shortened(text: str) -> str:
    return " ".join(text.split())[:_SAMPLE_LENGTH].rstrip()


def field_names(grid: Grid) -> list[str]:
    """What a user calls each field: its column's number, and for the parts of one column "2.1", "2.2"."""
    counts, seen = Counter(field.number for field in grid.fields), Counter[int]()
    names = []
    for field in grid.fields:
        seen[field.number] += 1
        names.append(f"{field.number}.{seen[field.number]}" if counts[field.number] > 1 else str(field.number))
    return names


def _look(field: Field, sample: Sample) -> FieldLook:
    texts = sample.texts
    role = field.role if field.role in ("axis", "measure", "name") else "column"
    if not texts:
        return FieldLook(field.label, role)
    kinds = Counter(_KINDS.get(kind, kind.value) for kind in map(guess_kind, texts))
    kind = kinds.most_common(1)[0][0]
    marks = (*_marks(sample, kind), *(f"markup {name}" for name in field.names[:_MOST_WORDS]))
    samples = tuple(dict.fromkeys(map(shortened, texts)))[:_SAMPLES]
    return FieldLook(field.label, role, kind, marks, median_low(map(len, texts)), samples)


def _marks(sample: Sample, kind: str) -> Iterator[str]:
    texts, index = sample.texts, sample.index
    shown = (index.shown(text) for text in texts if len(text) <= 200)
    concepts = Counter(one[0] for one in shown if one and one[1] >= weights.STRONG and not one[0].roleless)
    formats = [name for name, one in _FORMATS.items() if sample.share(one.matches) >= weights.LEAST_SHARE]
    yield from (f"format {name}" for name in formats)
    # A concept that is only its format says no more than that.
    for signs, count in concepts.most_common(1):
        if count >= weights.LEAST_SHARE * len(texts) and signs.formats.keys().isdisjoint(formats):
            yield f"concept {signs.meaning.label}"
    counts = Counter(word for text in texts for word in dict.fromkeys(words(text)) if word.isalpha())
    recurring = [word for word, count in counts.most_common() if count >= max(2, _RECURRING * len(texts))]
    if not formats and kind in ("text", "number"):
        telling = [word for word in recurring if word not in FILLERS][:_MOST_WORDS]
        yield from (f"{'word' if kind == 'text' else 'unit'} {word}" for word in telling)
    pattern, count = Counter(_DIGITS.sub("9", _LETTERS.sub("A", text)) for text in texts).most_common(1)[0]
    if count >= max(2, _USUAL * len(texts)) and "9" in pattern and len(pattern) <= 12 and not formats:
        is_code = kind == "text" and " " not in pattern and "A" in pattern
        yield f"{'pattern' if is_code else 'figure'} {pattern}"
