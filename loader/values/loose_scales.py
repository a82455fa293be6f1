"""A scale in a label that `read_label` does not take: the "Cr" of "Gross (Cr)", the "mn" of "Sales (FY24 mn)".

The numbers under such a label are not what they seem, so they are scaled or rejected, and never stored as written.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from loader.text import fold, has_digit
from loader.values import words
from loader.values.amounts import leading_currency
from loader.values.cells import plain
from loader.values.labels import PER, bracketed
from loader.values.regexes import either, lazy

_LONGEST_LABEL = 120
_LEAD_IN = lazy(rf"(?:^| ){either(words.LEAD_INS)} |, | - ", re.I)
_IN_RUPEES = lazy(rf"\bin ({either(words.SCALES_OF_RUPEES)})\b", re.I)
_TOKEN = lazy(r"[$€£¥₹]|(?:['x×]|FY)?\d[\d,.]*(?:e\d+|\^-?\d+|'?s)?|[^\W\d]+\.?")
# "'00s", "10,000s", "x100", "1e6" and "10^-3", but not the year "'00" or a distance of "10,000".
_ZEROS = lazy(r"'0{4,}|'?[01][0,]{2,}'?s|'?00'?s|0[0,]{3,}|[x×](?:1[0,]{2,}|10\^-?\d+)|1e\d+|10\^-?\d+")
_POWER_OF_TEN = lazy(r"1(?:[,.]?0)*")
_YEAR = lazy(r"fy\d+|(?:19|20)\d\d")
_NOUNS = words.COUNTED | {"tonnes"}
_BOUNDS = words.BOUNDS - words.GUESSES


class Loose(NamedTuple):
    word: str = ""  # as written; empty where there is none
    is_sure: bool = False  # nothing around it gives it another meaning


@lru_cache(maxsize=4096)
def loose_scale(header: str, *, money: bool) -> Loose:
    """In a phrase that is set off."""
    if len(header) > _LONGEST_LABEL or header.isalpha():
        return Loose()
    name = re.split(r"[(\[]", plain(header))[0]
    is_rate = not words.UNSCALED.isdisjoint(fold(name).split())
    for phrase in _phrases(header, name):
        tokens: list[str] = _TOKEN.findall(phrase)
        # "(over 1 million)" says which are counted, and "Rate (100,000 people)" by how many.
        is_bound = re.search("[<>+≤≥]", phrase) or any(fold(token).rstrip(".") in _BOUNDS for token in tokens)
        if is_bound or (is_rate and tokens and _POWER_OF_TEN.fullmatch(tokens[0])):
            continue
        for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
            if _may_be_scale(before, token, after, money) and not is_abbreviation(token, name):
                is_plain = words.SCALES.get(fold(token).rstrip("."), 0) > 2 and not token.isupper()
                return Loose(token, is_plain and all(_is_remark(other) for other in tokens if other != token))
    return Loose()


def lone_scale(label: str) -> str:
    """One of rupees that follows "in", as in the title "Figures in Cr"."""
    found = _IN_RUPEES.search(label)
    return found[1] if found else ""


def is_abbreviation(letters: str, name: str) -> bool:
    """Whether they only shorten the name before them: "Credits (Cr)", "Manganese (Mn)", "Conversion rate (CR)"."""
    short, said = letters.lower().rstrip("."), fold(name).split()
    is_initials = letters.isupper() and len(said) > 1 and short == "".join(word[0] for word in said)
    return is_initials or not words.SHORTENED_LIKE_SCALES.get(short, frozenset()).isdisjoint(said)


def _phrases(header: str, name: str) -> Iterator[str]:
    """Each part that is set off, up to what it is reckoned by. Before a stroke, a power belongs to a unit: "10^9/L"."""
    parts = [part for text in bracketed(header) for part in re.split(", |;", text)]
    for part in (*parts, *_LEAD_IN.split(name)[1:]):
        phrase, *rest = PER.split(f" {part.lower()}", 1)
        if not (rest and has_digit(phrase)):
            yield part[: len(phrase)]


def _is_remark(token: str) -> bool:
    """Such as the others of "USD PPP bln" and "est. million people"."""
    word = fold(token).rstrip(".")
    is_initials = token.isalpha() and token.isupper()
    return is_initials or word in words.GUESSES or word in _NOUNS or _YEAR.fullmatch(word) is not None


def _may_be_scale(before: str, token: str, after: str, money: bool) -> bool:
    folded = fold(token)
    word, counts = folded.rstrip("."), fold(after) in _NOUNS
    if has_digit(before) and not (_POWER_OF_TEN.fullmatch(before) or _YEAR.fullmatch(fold(before))):
        return False  # "(5 million prize)"
    if folded in words.LOOSE_SCALES or word in words.LOOSE_SCALES or _ZEROS.fullmatch(folded):
        return True
    if word.isascii() and words.SCALES.get(word, 0) > 0:
        return counts or not (token.istitle() and after.istitle())  # "Thousand Oaks"
    if word in words.SHORT_SCALES or f"{word}." in words.LOOSE_SCALES:
        is_alone = money and len(word) > 1 and not (before or after)
        return is_alone or counts or bool(leading_currency(before) or leading_currency(after))
    return counts and len(word) > 3 and _POWER_OF_TEN.fullmatch(word) is not None  # "(10,000 persons)"
