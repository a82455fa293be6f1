"""The months, weekdays and scales of the world's larger languages, for text whose language is not known.

Finding a value must not depend on its page's language, and to load each locale would take seconds. So the names
that are plain to see stand in `world.tsv`, which `python -m tests.values.world` writes from CLDR.
"""

from functools import cache
from pathlib import Path

from loader.values.eras import month_words
from loader.values.glossary import LETTER, Glossary
from loader.values.regexes import lazy

_WORDS = lazy(f"{LETTER}+")


def date_translations(folded: str) -> list[str]:
    """None unless it names a month."""
    return [] if _words_of("month").isdisjoint(_WORDS.findall(folded)) else _dates().translations(folded)


def scale_translations(text: str, folded: str) -> list[str]:
    """None unless it names a scale."""
    return [] if _words_of("scale").isdisjoint(_WORDS.findall(folded)) else _scales().translations(text)


@cache
def _entries() -> dict[str, list[tuple[str, str]]]:
    entries = {"month": list(month_words())}
    for line in Path(__file__).with_name("world.tsv").read_text("utf-8").splitlines():
        kind, gloss, *names = line.split("\t")
        entries.setdefault(kind, []).extend((name, gloss) for name in names)
    return entries


@cache
def _words_of(kind: str) -> frozenset[str]:
    """The first of each name."""
    return frozenset(_WORDS.findall(name)[0] for name, _ in _entries()[kind])


@cache
def _dates() -> Glossary:
    return Glossary(entry for kind in ("month", "weekday", "filler") for entry in _entries()[kind])


@cache
def _scales() -> Glossary:
    return Glossary(_entries()["scale"], strict=True)
