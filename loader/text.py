"""Text folded for comparison: without its case, accents, width or punctuation."""

import re
import unicodedata
from functools import lru_cache

# Scripts written without spaces: each character counts as a word.
UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003134f"
# Accents, and the vowel signs of Indic scripts, which `\w` leaves out.
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
WORD = re.compile(rf"[{UNSPACED}]|\d+|(?:[^\W\d_{UNSPACED}]|[{_MARKS}])+")

COLONS = (":", "：")
ELLIPSES = ("...", "…")
BRACKETED = re.compile(r"[(（\[][^()（）\[\]]*[)）\]]")
has_digit = re.compile(r"\d").search
has_word = re.compile(r"[^\W_]").search  # a letter or a digit

# Only Latin, Greek and Cyrillic accents go: the marks of other scripts change the word.
_ACCENTS = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "’": "'", "‘": "'"})
_UNDECOMPOSED = list(zip("øØłŁđĐı’‘ßẞ", [*"oollddi''", "ss", "ss"], strict=True))
_SPACING = re.compile(r"(?<!\d) | (?!\d)")
_HUMPS = re.compile(r"(?<=[a-zà-ÿ\d])(?=[A-ZÀ-Þ])|(?<=[A-ZÀ-Þ])(?=[A-ZÀ-Þ][a-zà-ÿ]{2})")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|es?|(?<![su])s)$|(?<=\w{4})(?:ed|ings?)$")

# Plural ending, singular ending: English, Spanish, Portuguese, French and German.
_PLURALS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ces", "z"), ("oes", "ao"), ("aes", "ao"), ("ais", "al"),
    ("eis", "el"), ("ois", "ol"), ("ns", "m"), ("aux", "al"), ("eaux", "eau"), ("eux", "eu"), ("ungen", "ung"),
    ("eiten", "eit"), ("ionen", "ion"), ("lander", "land"), ("men", "man"),
)  # fmt: skip
_PLURAL_ENDINGS = tuple(plural for plural, _ in _PLURALS)

_ASCII_WORD = re.compile("[0-9]+|[a-z]+")


def fold(text: str) -> str:
    """Lower case, no accents, ordinary width. Punctuation and spaces stay."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", text).casefold()))
    return unicodedata.normalize("NFC", bare).translate(_STROKES)


def has_colon(text: str) -> bool:
    return ":" in text or "：" in text


def latin(text: str) -> bytes:
    """What is ASCII of a folded text, found several times sooner than by folding it."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text)
        for letter, plain in _UNDECOMPOSED:
            text = text.replace(letter, plain)
    return text.encode("ascii", "ignore").lower()


def key_form(text: str) -> str:
    """What two keys share when they differ only in case, accents or spacing.

    A space between digits stays, since "Calle 1 23" is not "Calle 12 3".
    """
    parts = fold(text).split()
    joined = "".join(parts)
    return joined if len(parts) < 2 or joined.isalpha() else _SPACING.sub("", " ".join(parts))


@lru_cache(maxsize=1 << 15)
def words(text: str) -> tuple[str, ...]:
    """The folded words of a short text."""
    if text.isascii():
        return tuple(_ASCII_WORD.findall(text.lower()))
    return tuple(map(_folded_word, WORD.findall(text)))


_folded_word = lru_cache(maxsize=1 << 13)(fold)


def split_name(name: str) -> str:
    """An identifier as words: `hardSeat` and `hard_seat` give "hard Seat" and "hard seat"."""
    return " ".join(_HUMPS.sub(" ", name).replace("_", " ").split())


@lru_cache(maxsize=1 << 15)
def singulars(word: str) -> tuple[str, ...]:
    """What a folded word could be the plural of. Guesses are harmless: they count only where they meet a real term."""
    if not word.endswith(_PLURAL_ENDINGS):
        return ()
    return tuple(
        word[: -len(plural)] + singular
        for plural, singular in _PLURALS
        if word.endswith(plural) and len(word) - len(plural) + len(singular) >= 3
    )


@lru_cache(maxsize=1 << 15)
def stem(word: str) -> str:
    """What a folded English word shares with its inflections: "released", "releases" and "release" give "releas"."""
    return _ENDING.sub(lambda found: "y" if found[0] in ("ies", "ied") else "", word)


def plurals(word: str) -> tuple[str, ...]:
    """Every word that `singulars` would lead back to this one from."""
    found = (word[: len(word) - len(singular)] + plural for plural, singular in _PLURALS if word.endswith(singular))
    return tuple(found) if len(word) >= 3 else ()


def words_of_name(name: str) -> tuple[str, ...]:
    """The same for "unitPrice" as for "unit_price"."""
    return words(split_name(name))
