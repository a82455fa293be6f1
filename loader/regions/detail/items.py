"""What embedded data says of a page's subject, checked against what a reader sees."""

import re
from collections.abc import Container, Sequence
from datetime import date, timedelta
from functools import cached_property

from loader import weights
from loader.annotate.index import Index
from loader.annotate.profile import Profile
from loader.annotate.slots import Slot
from loader.page.document import Document
from loader.page.embedded import Datum, Item
from loader.page.embedded.minor_units import whole_price
from loader.page.embedded.vocabulary import ACCOUNTS
from loader.page.frame import Frame
from loader.page.span import Span, TextSpan
from loader.regions.shown_prices import in_units_shown, is_nought, less_placeholder
from loader.text import key_form, words
from loader.values import FORMATS, Kind, find_partial_dates, fits
from loader.values.words import MONTHS
from loader.words import FORMER

_FIGURE = re.compile(r"\d+(?:[.,'\s]\d{3})*(?:[.,]\d\d?(?!\d))?")
_CENTS = re.compile(r"[.,](\d\d?)$")
_AMOUNT = re.compile(r"(\d+)(?:\.(\d+))?( [A-Z]{3})?").fullmatch
# The dinars and the rial have three decimals.
_GROUPED_PRICE = re.compile(r"([1-9]\d{0,2}\.\d{3}) (?!BHD|IQD|JOD|KWD|LYD|OMR|TND)[A-Z]{3}").fullmatch
_IN_UTC = re.compile(r"(20\d\d-\d\d-\d\d)T(\d\d)[\d:.]+(?:Z|\+00:?00)").fullmatch
_NOT_THE_PRICE = FORMER | {("over",), ("above",)}
_NOON = 12
_AROUND = 30  # characters
_SOURCES = ("json-ld", "microdata", "rdfa", "opengraph", "json")  # the most trusted first
_MOST_PLAIN = 3
_LONGEST_GROUP = 3  # digits; so few may be a part of another figure


def typed_items(document: Document, profile: Profile, index: Index) -> list[Item]:
    """Those that are declared to be of the class, unless they are many: then they are a list."""
    declared = (item for item in document.embedded.items if index.names_class(item.types, profile))
    typed = [item for item in declared if not _is_the_shop(item, document)]
    kept = []
    for syntax in _SOURCES:
        alike = [item for item in typed if item.syntax == syntax]
        if len({key_form(item.name) for item in alike} - {""}) > 1:
            alike = [item for item in alike if key_form(item.name) and key_form(item.name) in key_form(document.title)]
        elif any(len(_stated(alike, slots, index)) > 1 for slots in profile.required.values()):
            alike = []  # they share a name, as the sittings of one board do
        kept += alike
    return kept


def _is_the_shop(item: Item, document: Document) -> bool:
    """A shop calls itself a product on each of its pages, so that search engines show its rating."""
    keys = {datum.key for datum in item.data}
    if "Product" not in item.types or "rating value" not in keys or "price" in keys or item.variants:
        return False
    headline, title = document.tree.css_first("h1"), key_form(document.title)
    subject = key_form(headline.text()) if headline is not None and headline.css_first("a") is None else ""
    name = key_form(item.name)
    return bool(subject and name) and title.startswith(subject) and title.endswith(name) and name not in subject


def _stated(items: Sequence[Item], slots: Sequence[Slot], index: Index) -> set[tuple[str, ...]]:
    """The different values that the items' first such key gives an attribute that is no name."""
    keys = {key for slot in slots if not slot.naming for key in slot.answers}
    data = ([one for one in item.data if any(hit.item in keys for hit in index.contained(one.key))] for item in items)
    return {own[0].texts for own in data if own}


def own_items(document: Document, typed: Sequence[Item], name: Span | None, strangers: Container[Item]) -> list[Item]:
    """The items that are the page's subject, and not its site or a related thing. The most trusted come first."""
    names = [item.name for item in typed if item.name] + ([name.text] if name else [])

    def is_named_alike(item: Item) -> bool:
        return bool(item.name) and any(agree(item.name, other) for other in names)

    others = (item for item in document.embedded.items if item not in typed and not _is_an_account(item))
    named = [item for item in others if is_named_alike(item) and item not in strangers]
    return sorted([*typed, *named], key=lambda item: (item not in typed, _SOURCES.index(item.syntax), -len(item.data)))


def _is_an_account(item: Item) -> bool:
    return bool(item.types) and ACCOUNTS.issuperset(item.types)


def needs_proof(item: Item, typed: Sequence[Item]) -> bool:
    """Whether only what the page shows of it counts.

    Plain JSON has prices in cents and ids of all sorts, and a namesake of another type has a date and an author too.
    """
    if item.syntax == "json":
        return True
    is_another = item not in typed and item.syntax != "opengraph" and bool(item.types)
    return is_another and any(one.syntax != "opengraph" for one in typed)


def says(shown: str, text: str) -> bool:
    """Whether a value that the page shows is that of a datum."""
    return _Texts([shown]).has(text)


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

    def writes(self, figure: str) -> bool:
        """Near the name, and with the very same marks."""
        return any(figure in text for text in self._near_texts)

    @cached_property
    def under_name(self) -> list[str]:
        return self._between(self._start + 1, self._start + weights.NEAR)

    @cached_property
    def _anywhere(self) -> "_Texts":
        return _Texts([line.text for line in self._lines if not self._frame.holds(line.element)])

    def has_day(self, day: date) -> bool:
        """Whether a date near the name has its day and its month, in any order."""
        for said in self._dates:
            figures = [int(figure) for word in said for figure in re.findall(r"\d{1,4}", word)]
            months = [MONTHS[word] for word in said if word in MONTHS]
            if day.day in figures and day.month in (months or figures):
                return True
        return False

    @cached_property
    def _dates(self) -> list[tuple[str, ...]]:
        """The words of each."""
        return [
            words(text[start:end])
            for text in self._near_texts
            for start, end in (*FORMATS["Date"].find(text), *find_partial_dates(text))
        ]

    @cached_property
    def _near(self) -> "_Texts":
        return _Texts(self._near_texts)

    @cached_property
    def _near_texts(self) -> list[str]:
        return self._between(self._start - weights.BESIDE, self._start + weights.NEAR)

    def _between(self, first: int, last: int) -> list[str]:
        lines = (line for line in self._lines if self._start < 0 or first <= line.position <= last)
        return [line.text for line in lines if not self._frame.holds(line.element)]


class _Texts:
    def __init__(self, texts: Sequence[str]) -> None:
        self._text = f" {' '.join(word for text in texts for word in words(text))} "
        self._words = set(self._text.split())
        self._figures: dict[str, list[re.Match[str]]] = {}
        for figure in (found for text in texts for found in _FIGURE.finditer(text)):
            self._figures.setdefault(_value(figure[0]), []).append(figure)

    def has(self, text: str) -> bool:
        """Whatever the marks in a figure, and whatever the order of the words in a list."""
        if amount := _AMOUNT(text):
            whole, decimals, currency = amount.groups("")
            # Cents may run on from their whole, and three decimals may be thousands.
            values = {f"{whole}.{decimals}".rstrip("0").rstrip("."), whole + decimals}
            figures = [figure for value in values for figure in self._figures.get(value, ())]
            is_code = len(text) > _LONGEST_GROUP and f" {text} " in self._text
            return any(map(_may_be_price, figures)) if currency else bool(figures) or is_code
        said = words(text)
        if "\n" in text:
            return sum(word in self._words for word in said) >= weights.DISTINCT * len(said)
        return f" {' '.join(said)} " in self._text


def _may_be_price(figure: re.Match[str]) -> bool:
    """The 30 of "Was $30", "Free shipping over $30" and "30 day returns" is not the price, and confirms none."""
    before = figure.string[max(0, figure.start() - _AROUND) : figure.start()]
    lead = words(before)
    if lead[-1:] in _NOT_THE_PRICE or lead[-2:] in _NOT_THE_PRICE:
        return False
    after = figure.string[figure.end() : figure.end() + _AROUND]
    is_a_count = figure[0].isdecimal() and after.lstrip(" -")[:1].isalpha()
    return not is_a_count or bool(FORMATS["Money"].find(before[-5:] + figure[0] + after[:10]))


def data_of(item: Item, shown: Shown, profile: Profile) -> list[Datum]:
    """With those of the one offer or variant that the page shows best, if there is one."""
    scores = [
        sum(shown.has_near("\n".join(datum.texts)) * _worth(datum) for datum in variant) for variant in item.variants
    ]
    most = max(scores, default=0)
    best = [variant for variant, score in zip(item.variants, scores, strict=True) if score == most > 0]
    agreed = [datum for datum in best[0] if all(_has_same(other, datum) for other in best)] if best else []
    data = [_as_shown(datum, shown) for datum in (*agreed, *item.data)]
    data = less_placeholder(data, shown.under_name) if any(map(is_nought, data)) else data
    keeps_moments = any(slot.kind is Kind.TIMESTAMP for slot in profile.slots)
    return data if keeps_moments else [_on_the_day_shown(datum, shown) for datum in data]


def _as_shown(datum: Datum, shown: Shown) -> Datum:
    """A price of "12.990" that the page shows just so is written for its readers, and may be in thousands."""
    price = _GROUPED_PRICE(datum.texts[0])
    if price and shown.writes(price[1]):
        return datum._replace(machine=False)
    return in_units_shown(datum, shown.under_name) if whole_price(datum) else datum


def _on_the_day_shown(datum: Datum, shown: Shown) -> Datum:
    """A moment in UTC may fall on the day before or after in the page's own zone. Its time is then not the page's."""
    moment = _IN_UTC(datum.texts[0])
    if not moment or not fits(moment[1], Kind.DATE):
        return datum
    day = date.fromisoformat(moment[1])
    local = day + timedelta(-1 if int(moment[2]) < _NOON else 1)
    return datum._replace(texts=(str(local),)) if shown.has_day(local) and not shown.has_day(day) else datum


def _worth(datum: Datum) -> int:
    """A page names all its variants, but shows the figures of one."""
    return 3 if _AMOUNT(datum.texts[0]) else 1


def _has_same(variant: Sequence[Datum], datum: Datum) -> bool:
    return any(other.key == datum.key and other.texts == datum.texts for other in variant)


def figures_in(text: str) -> set[str]:
    return set(map(_value, _FIGURE.findall(text)))


def _value(figure: str) -> str:
    """The same for "1.024,50" and "1024.5"."""
    whole, *cents = _CENTS.split(figure)
    return f"{''.join(filter(str.isdigit, whole))}.{''.join(cents)}".rstrip("0").rstrip(".")
