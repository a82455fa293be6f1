"""Names that ODL, Turtle and SQL all take, made from page text."""

import re
from collections.abc import Iterable
from itertools import dropwhile

from loader.text import UNSPACED, words
from loader.words import FILLERS

_MOST_WORDS = 5
_MOST_BYTES = 45  # PostgreSQL keeps 63, and a side table or a unit adds to a name
_IN_NAME = re.compile(r"[\w\u0900-\u0dff\u0e31-\u0e3a\u0e47-\u0e4e]")
_GAP = re.compile(rf"(?<=[{UNSPACED}])_(?=[{UNSPACED}])")
_ASIDE = re.compile(r"\([^()]*\)")
_JOINED = re.compile(r"['’]s\b|\(s\)|(?<=\b[eE])-")
_SIGNS = {"%": " percent ", "#": " number ", "№": " number "}
# A column called one of these would need quotes in every query.
_SQL_WORDS = frozenset(
    words(
        "all and any array as asc between both by case cast check collate column constraint create default delete desc "
        "distinct do drop else end except exists false for foreign from full grant group having in index inner insert "
        "intersect into is join leading left like limit natural not null offset on only or order outer primary "
        "references returning right select set some table then to true union unique update user using values when "
        "where window with"
    )
)
# ODL's types and keywords, and the prefixes of the databases' own tables.
_NO_CLASS = re.compile(
    r"(?:struct|enum|string|date|time|timestamp|set|list|bag|class|thing)$|(?:pg|sqlite|ontoload)(?:_|$)"
)
_SINGULARS = {
    "en": (("ovies", "ovie"), ("ies", "y"), ("sses", "ss"), ("ches", "ch"), ("shes", "sh"), ("xes", "x"), ("s", "")),
    "es": (("ces", "z"), ("eles", "el"), ("ales", "al"), ("ones", "on"), ("ores", "or"), ("ades", "ad"), ("ises", "is"),
           ("s", "")),
    "pt": (("oes", "ao"), ("ais", "al"), ("eis", "el"), ("ores", "or"), ("ises", "is"), ("ns", "m"), ("s", "")),
    "fr": (("eaux", "eau"), ("aux", "al"), ("s", "")),
}  # fmt: skip
_INVARIABLE = re.compile(r".*(?:ss|us|sis|ics|news|series|species)$|.{0,3}$|pais$")


class Names:
    """Hands out names that differ whatever their case."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.casefold() for name in taken}

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self._taken

    def claim(self, *candidates: str, joiner: str = "_") -> str:
        """The first that is free, else the first with a number."""
        name = next((candidate for candidate in candidates if candidate not in self), candidates[0])
        number = 2
        while name in self:
            name, number = f"{candidates[0]}{joiner}{number}", number + 1
        self._taken.add(name.casefold())
        return name


def name_words(text: str) -> list[str]:
    """The words of a text that a name can hold, as many as keep it short."""
    for sign, word in _SIGNS.items():
        text = text.replace(sign, word)
    said = ["".join(filter(_is_name_letter, word)) for word in words(_JOINED.sub("", text))]
    said = [word for word in said if word]
    unspaced = any(re.match(f"[{UNSPACED}]", word) for word in said)
    if len(said) >= _MOST_WORDS and not unspaced:
        said = ([word for word in said if word not in FILLERS] or said)[:_MOST_WORDS]
    while len(said) > 1 and len("_".join(said).encode()) > _MOST_BYTES + len(said) * unspaced:
        said.pop()
    return [word.encode()[:_MOST_BYTES].decode(errors="ignore") for word in said]


def member_name(text: str, default: str, *, brief: bool = True) -> str:
    """A `brief` name leaves out a long aside, and the small words that a header starts with."""
    if brief and len(words(text)) > 3:
        said = _ASIDE.sub(" ", text).split()
        text = " ".join(dropwhile(lambda word: FILLERS.issuperset(words(word)), said)) or text
    name = _GAP.sub("", "_".join(name_words(text)))
    if not name or not name[0].isalpha():
        return "_".join(filter(None, (*name_words(default), name)))
    return f"{name}_value" if name in _SQL_WORDS else name


def class_name(said: Iterable[str]) -> str:
    return "".join(word.capitalize() for word in said)


def may_name_class(said: list[str]) -> bool:
    return bool(said) and said[0][0].isalpha() and not _NO_CLASS.match("_".join(said))


def singular(said: list[str], language: str) -> list[str]:
    """English puts the noun last; the Romance languages put it first, and its adjectives agree."""
    count = len(said)
    if language != "en":
        count = next((place for place, word in enumerate(said) if word in FILLERS), count)
    places = range(len(said) - 1 if language == "en" else 0, count)
    return [_singular(word, language) if place in places else word for place, word in enumerate(said)]


def plural(said: list[str], language: str) -> str:
    """As a table is named."""
    place = len(said) - 1 if language == "en" else 0
    word = said[place]
    if language in _SINGULARS and word.isascii() and word.isalpha() and len(word) > 2:
        endings = (pair for pair in _SINGULARS[language] if word.endswith(pair[1]))
        many, one = next(pair for pair in endings if not (pair[1] == "y" and word[-2] in "aeou"))
        word = word.removesuffix(one) + many if one or not word.endswith(("s", "x")) else word
    name = _GAP.sub("", "_".join((*said[:place], word, *said[place + 1 :])))
    return f"{name}_list" if name in _SQL_WORDS else name


def _singular(word: str, language: str) -> str:
    if _INVARIABLE.match(word):
        return word
    return next(
        (word.removesuffix(many) + one for many, one in _SINGULARS.get(language, ()) if word.endswith(many)), word
    )


def _is_name_letter(letter: str) -> bool:
    return _IN_NAME.match(letter) is not None and f"a{letter}".isidentifier() and letter not in "ªºµ"
