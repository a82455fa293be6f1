"""Writes loader/values/world.tsv from Babel's CLDR data: `python -m tests.values.world`."""

from collections.abc import Iterator
from pathlib import Path

from loader.text import fold
from loader.values import cldr, words
from loader.values.glossary import normal

PATH = Path(cldr.__file__).with_name("world.tsv")
# The languages of most web pages, beyond those in words.py.
LANGUAGES = """ar az be bg bn bs ca cs da el et eu fa fi fil gl he hi hr hu hy id is it ja ka kk ko lt lv mk mr ms
nb nl pl ro ru sk sl sq sr sr_Latn sv ta te th tr uk ur uz vi""".split()  # noqa: SIM905
# Plain words of English and its neighbours.
FALSE_FRIENDS = {
    "mac",
    "mart",
    "pro",
    "mila",
    "mii",
    "mie",
    "bin",
    "min",
    "ming",
    "miler",
    "bilion",
    "biliun",
    "trilion",
}
KNOWN = {*words.MONTHS, *words.WEEKDAYS, *words.SCALES, *words.BOUNDS, *words.DATE_FILLERS, *words.COUNTED_PARTS}


def entries(language: str) -> Iterator[tuple[str, str, str]]:
    """Abbreviations in Latin letters are too often something else: "12 Gen 2021"."""
    yield from (("month", *entry) for entry in cldr.months(language, ["wide"]))
    yield from (("month", *entry) for entry in cldr.months(language) if _is_of_another_script(entry[0]))
    yield from (("weekday", *entry) for entry in cldr.weekdays(language, ["wide"]))
    yield from (("filler", *entry) for entry in cldr.fillers(language))
    yield from (("scale", *entry) for entry in cldr.scales(language, ["long"]) if len(normal(entry[0])) > 2)
    for name, gloss in cldr.scales(language):
        if _is_of_another_script(name) and len(normal(name).rstrip(".")) > 2:
            yield "scale", name, gloss


def _is_of_another_script(name: str) -> bool:
    return any(letter.isalpha() and letter > "\u036f" for letter in fold(name))


def table() -> str:
    names: dict[tuple[str, str], set[str]] = {}
    for language in LANGUAGES:
        for kind, name, gloss in entries(language):
            name = fold(normal(name)).rstrip(".")
            if name not in KNOWN | FALSE_FRIENDS:
                names.setdefault((kind, gloss), set()).add(name)
    return "".join("\t".join((*key, *sorted(found))) + "\n" for key, found in sorted(names.items()))


if __name__ == "__main__":
    PATH.write_text(table(), "utf-8")
