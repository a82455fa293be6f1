"""What embedded data says of a page's subject, checked against what a reader sees."""

import re
from collections.abc import Sequence
from functools import cached_property

from loader import weights
from loader.annotate.index import Index
from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.page.document import Document
from loader.page.embedded import Datum, Item
from loader.page.frame import Frame
from loader.page.span import Span, TextSpan
from loader.text import key_form, words

_FIGURE = re.compile(r"\d+(?:[.,'\s]\d{3})*(?:[.,]\d\d?(?!\d))?")
_NO_CENTS = re.compile(r"[.,]0+$|(?<=[.,]\d)0+$|(?<=[.,]\d\d)0+$")
_AMOUNT = re.compile(r"(\d+(?:\.\d+)?)(?: [A-Z]{3})?").fullmatch
_SOURCES = ("json-ld", "microdata", "rdfa", "opengraph", "json")  # the most trusted first
_MOST_PLAIN = 3


def typed_items(document: Document, profile: Profile, index: Index) -> list[Item]:
    """Those that are declared to be of the class, unless they are many: then they are a list."""
    typed = [item for item in document.embedded.items if index.names_class(item.types, profile)]
    kept = []
    for syntax in _SOURCES:
        alike = [item for item in typed if item.syntax == syntax]
        if len({key_form(item.name) for item in alike} - {""}) > 1:
            alike = [item for item in alike if key_form(item.name) and key_form(item.name) in key_form(document.title)]
        elif any(len(_stated(alike, slots, index)) > 1 for slots in profile.required.values()):
            alike = []  # they share a name, as the sittings of one board do
        kept += alike
    return kept


def _stated(items: Sequence[Item], slots: Sequence[Slot], index: Index) -> set[tuple[str, ...]]:
    """The different values that the items' first such key gives an attribute that is no name."""
    keys = {key for slot in slots if not slot.naming for key in slot.answers}
    data = ([one for one in item.data if any(hit.item in keys for hit in index.contained(one.key))] for item in items)
    return {own[0].texts for own in data if own}


def own_items(document: Document, typed: Sequence[Item], name: Span | None) -> list[Item]:
    """The items that are the page's subject, and not its site or a related thing. The most trusted come first."""
    names = [item.name for item in typed if item.name] + ([name.text] if name else [])

    def is_named_alike(item: Item) -> bool:
        return bool(item.name) and any(agree(item.name, other) for other in names)

    named = [item for item in document.embedded.items if item not in typed and is_named_alike(item)]
    return sorted([*typed, *named], key=lambda item: (item not in typed, _SOURCES.index(item.syntax), -len(item.data)))


def plain_items(document: Document, name: Span | None, index: Index) -> list[Item]:
    """The objects of the page's plain JSON that have its subject's name, less their keys that are no term."""
    items = [item for item in document.plain_json.items if name is None or agree(item.name, name.text)]
    if name is None and len(items) > 1:
        return []
    items.sort(key=lambda item: -sum(index.is_label(datum.key) for datum in item.data))
    return items[:_MOST_PLAIN]


def agree(one: str, other: str) -> bool:
    short, long = sorted((key_form(one), key_form(other)), key=len)
    return short in long and 2 * len(short) >= len(long) > 0


class Shown:
    """What a reader sees of a subject whose name is at `start`, in which to look for the values of embedded data."""

    def __init__(self, lines: Sequence[TextSpan], frame: Frame, start: int) -> None:
        self._lines, self._frame, self._start = lines, frame, start

    def has(self, text: str) -> bool:
        return self._anywhere.has(text)

    def has_near(self, text: str) -> bool:
        return self._near.has(text)

    @cached_property
    def _anywhere(self) -> "_Texts":
        return _Texts([line.text for line in self._lines if not self._frame.holds(line.element)])

    @cached_property
    def _near(self) -> "_Texts":
        near = range(self._start - weights.BESIDE, self._start + weights.NEAR + 1)
        lines = (line for line in self._lines if self._start < 0 or line.position in near)
        return _Texts([line.text for line in lines if not self._frame.holds(line.element)])


class _Texts:
    def __init__(self, texts: Sequence[str]) -> None:
        self._text = f" {' '.join(word for text in texts for word in words(text))} "
        self._words = set(self._text.split())
        self._figures = {_digits(figure) for text in texts for figure in _FIGURE.findall(text)}

    def has(self, text: str) -> bool:
        """Whatever the marks in a figure, and whatever the order of the words in a list."""
        if amount := _AMOUNT(text):
            return _digits(amount[1]) in self._figures or f" {text} " in self._text
        said = words(text)
        if "\n" in text:
            return sum(word in self._words for word in said) >= weights.DISTINCT * len(said)
        return f" {' '.join(said)} " in self._text


def data_of(item: Item, shown: Shown) -> list[Datum]:
    """With those of the one offer or variant that the page shows best, if there is one."""
    scores = [
        sum(shown.has_near("\n".join(datum.texts)) * _worth(datum) for datum in variant) for variant in item.variants
    ]
    most = max(scores, default=0)
    best = [variant for variant, score in zip(item.variants, scores, strict=True) if score == most > 0]
    agreed = [datum for datum in best[0] if all(_has_same(other, datum) for other in best)] if best else []
    return [*agreed, *item.data]


def _worth(datum: Datum) -> int:
    """A page names all its variants, but shows the figures of one."""
    return 3 if _AMOUNT(datum.texts[0]) else 1


def _has_same(variant: Sequence[Datum], datum: Datum) -> bool:
    return any(other.key == datum.key and other.texts == datum.texts for other in variant)


def _digits(figure: str) -> str:
    has_thousands = figure[-4:-3] in (".", ",") and len(figure) > 4
    return "".join(filter(str.isdigit, figure if has_thousands else _NO_CENTS.sub("", figure)))
