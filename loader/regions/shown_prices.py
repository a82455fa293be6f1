"""The prices of embedded data that only the page can settle: a nought, and a whole number that counts cents."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from loader.page.embedded import Datum, ItemList
from loader.page.embedded.minor_units import as_cents, whole_price
from loader.page.embedded.things import is_zero
from loader.page.page import Page
from loader.text import key_form, words
from loader.values import FORMATS
from loader.words import FREE, PRESENT, PRICES, UNPRICED, has_phrase

_CENTS = re.compile(r"[.,]\d\d(?!\d)").search
_MOST_OF_A_NOTICE = 8  # words
_BESIDE = 2  # lines


def is_nought(datum: Datum) -> bool:
    return datum.key == "price" and is_zero(datum.texts[0]) is not None


def less_placeholder(data: Sequence[Datum], texts: Sequence[str] = ()) -> list[Datum]:
    """A shop must state a price, and states 0 for want of one. `texts` are what the page shows of the record."""
    stock = [text for datum in data if datum.key == "availability" for text in datum.texts]
    is_gainsaid = _gainsay_nought([*texts, *stock])
    return [datum for datum in data if not (is_gainsaid and is_nought(datum))]


def _gainsay_nought(texts: Sequence[str]) -> bool:
    """The first that speaks of the price tells."""
    for text in texts:
        said = words(text)
        if said in FREE or (is_zero(text) and is_a_price(text)):
            return False
        if is_a_price(text) or (len(said) <= _MOST_OF_A_NOTICE and has_phrase(said, UNPRICED)):
            return True
    return False


def is_a_price(text: str) -> bool:
    """As "$24.50" and "Our price: $24.50" are. "Delivery $5" and "Free delivery over $50" are not."""
    for start, _ in FORMATS["Money"].find(text)[:1]:
        lead = words(text[:start])
        return not lead or lead[-1] in PRICES or lead in PRESENT
    return False


def amounts_in(text: str) -> Iterator[int]:
    """In hundredths."""
    for start, end in FORMATS["Money"].find(text):
        if figures := "".join(filter(str.isdecimal, text[start:end])):
            yield int(figures) * (1 if _CENTS(text[start:end]) else 100)


def in_units_shown(datum: Datum, texts: Sequence[str]) -> Datum:
    """A price of 2450 is in cents where the page shows 24.50. One of 500 beside a fee of 5.00 may be chance."""
    if (price := whole_price(datum)) is None or not price % 100:
        return datum
    shown = {amount for text in texts for amount in amounts_in(text)}
    return as_cents(datum) if price in shown and 100 * price not in shown else datum


def listed_in_units_shown(listed: ItemList, page: Page) -> ItemList:
    """A list counts in cents where the page shows a hundredth of two of its prices, or of one by its name."""
    priced = [(item, price) for item in listed.items for datum in item.data if (price := whole_price(datum))]
    if not priced:
        return listed
    texts = [line.text for line in page.flow.lines]
    places = {amount: at for at, text in enumerate(texts) for amount in amounts_in(text)}
    shown = [(item.name, price) for item, price in priced if price in places]
    if not shown or any(100 * price in places for _, price in priced):
        return listed

    def is_by_name(name: str, price: int) -> bool:
        around = texts[max(0, places[price] - _BESIDE) : places[price] + 1]
        return bool(name) and key_form(name) in key_form(" ".join(around))

    if len({price for _, price in shown}) < 2 and not any(is_by_name(name, price) for name, price in shown):
        return listed
    return replace(listed, items=[replace(item, data=list(map(as_cents, item.data))) for item in listed.items])
