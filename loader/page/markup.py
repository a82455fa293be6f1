"""What the markup calls an element: its classes, its id and their like."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from loader.text import split_name, words

NAMING_ATTRIBUTES = ("itemprop", "data-label", "id", "class")
TEST_HOOKS = ("data-test", "data-qa")  # how attributes start that name an element for the site's own tests
_STATES = re.compile(
    r"(?:^|[-_]|(?=[A-Z])|(?<=row))(?i:odd|even|alt(?:ernate|ernating)?|first|last|active|selected|current|featured"
    r"|highlight(?:ed)?)(?:row)?(?![a-z])|\d$|\d{3}"
)

# What a build tool made up, and will make up anew: "css-1x2y3z", "sc-bdVaJa", "_3fG2a", "Card_title__aB3dE", "kXvTqe".
_GENERATED = re.compile(
    r"^(?:css|sc|jsx|jss|svelte|emotion|ng|astro|styled|makeStyles)[-_]|^jss\d|^_[A-Za-z\d]{4}|\d{3}"
    r"|\d[A-Za-z]+\d|(?:^|[-_])(?![a-z]+\d+(?:[-_]|$))(?=[A-Za-z\d]{5,})[A-Za-z]*\d[A-Za-z\d]*[A-Za-z]"
    r"|(?:^|[-_])(?=[A-Za-z\d]{5,8}$)(?:[a-z\d]{0,2}[A-Z]+){2,}[a-z\d]{0,3}$(?<![A-Z]{5})"
    r"|(?:^|[-_])(?=[A-Za-z\d]{5,10}$)[A-Za-z\d]*(?i:[b-df-hj-np-tv-xz]{5})"
)
_SHORT_WORDS = {
    "alt", "box", "btn", "col", "div", "hdr", "img", "lbl", "nav", "new", "odd",
    "row", "sub", "tab", "td", "top", "txt",
}  # fmt: skip


def is_generated(name: str) -> bool:
    return _GENERATED.search(name) is not None or _is_scramble(name)


def _is_scramble(name: str) -> bool:
    """A few letters in both cases that make no word: "iOpq" and "zz9P", but not "rowA" or "btnOK"."""
    is_mixed = name.isalnum() and any(map(str.isupper, name[1:])) and not name.isupper()
    pieces = split_name(name).lower().split()
    return is_mixed and len(name) <= 6 and not any(len(piece) > 3 or piece in _SHORT_WORDS for piece in pieces)


def is_state(name: str) -> bool:
    """Whether a class only tells one element of a kind from the next: "odd", "active", "row-3"."""
    return _STATES.search(name) is not None


def is_lasting(name: str) -> bool:
    return not is_state(name) and not is_generated(name)


def classes(element: LexborNode) -> tuple[str, ...]:
    """An element's classes, less those that only tell one of its kind from the next."""
    return _lasting(element.attrs.get("class") or "")


@lru_cache(maxsize=4096)
def _lasting(written: str) -> tuple[str, ...]:
    return tuple(name for name in written.split() if not _STATES.search(name))


def path_of(element: LexborNode) -> str:
    """Whether a text happens to be a link says little about its field."""
    tag, names = element.tag or "", classes(element)
    if tag == "a" and not names and (parent := element.parent) is not None:
        tag, names = parent.tag or "", classes(parent)
    return f"{tag}.{names[0]}" if names else tag


def names_of(element: LexborNode) -> list[str]:
    names: list[str] = []
    for key, written in element.attributes.items():
        if not written:
            continue
        if key == "id":
            names += [name_as_words(name) for name in written.split() if not is_anchor(element, name)]
        elif key in NAMING_ATTRIBUTES or key.startswith(TEST_HOOKS):
            names += _names_in(written)
    return names


@lru_cache(maxsize=4096)
def _names_in(written: str) -> tuple[str, ...]:
    return tuple(map(name_as_words, written.split()))


@lru_cache(maxsize=4096)
def name_as_words(name: str) -> str:
    return split_name(name).replace("-", " ")


def is_anchor(element: LexborNode, name: str) -> bool:
    """An id that only spells the element's text is there to be linked to, and says nothing of that text."""
    first = element.first_child
    return first is not None and first.next is None and words(name) == words(first.text_content or "")
