"""The names of properties and types, as words.

`recipeIngredient`, `schema:recipeIngredient` and `https://schema.org/recipeIngredient` are all "recipe ingredient".
"""

import re
from functools import lru_cache

from loader.text import split_name

LONGEST_NAME = 120  # a longer one is no name, and would be copied into the address of every value under it
_MOST_TYPES = 10
_NAMESPACE_END = re.compile(r"[/#:]")
_SEPARATORS = re.compile(r"[-.:\x00-\x1f\ud800-\udfff\ufeff]")
_ENUMERATION = re.compile(r"(?:https?://(?:www\.)?schema\.org/|schema:)([A-Za-z]\w{1,60})/?")


def as_words(name: str) -> str:
    return split_name(_SEPARATORS.sub(" ", name))


@lru_cache(maxsize=4096)
def plain_key(name: str) -> str:
    return as_words(name).lower()


def property_key(name: str) -> str:
    return plain_key(_local_name(name))


def type_names(names: list[str]) -> tuple[str, ...]:
    types = [as_words(_local_name(name)) for name in names[:_MOST_TYPES]]
    return tuple(name for name in types if name)


def enumeration_member(text: str) -> str | None:
    """`https://schema.org/OutOfStock` is "Out Of Stock"."""
    member = _ENUMERATION.fullmatch(text)
    return as_words(member[1]) if member else None


def _local_name(name: str) -> str:
    return _NAMESPACE_END.split(name[-LONGEST_NAME:].rstrip("/"))[-1]
