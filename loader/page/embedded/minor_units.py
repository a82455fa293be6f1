"""Prices that plain JSON counts in cents, where the object says so.

`{"price": 2450, "formattedPrice": "$24.50"}` and `{"price": {"amount": 2450, "divisor": 100}}` both cost 24.50.
"""

import re
from decimal import Decimal

from loader.page.embedded.items import Datum
from loader.page.embedded.variants import Data

_FORMATTED = re.compile(r"\D{0,4}(\d[\d.,' ]{0,20}[.,]\d\d)\D{0,4}").fullmatch
_DIVISOR = re.compile(r"10{1,6}").fullmatch
_WHOLE = re.compile(r"[0-9]{1,18}").fullmatch
_WHOLE_PRICE = re.compile(r"([0-9]{1,18})(?: [A-Z]{3})?").fullmatch
_OF_A_PART = frozenset({"unit", "per", "each"})  # a pack of 100 costs 45, and each of them 0.45
_MICROS = 6


def in_major_units(data: Data) -> None:
    prices = {key: datum.texts[0] for key, datum in data.items() if "price" in key and len(datum.texts) == 1}
    # A key that names cents is scaled where it is read, as a header is.
    whole = {key: text for key, text in prices.items() if _WHOLE(text) and " cent" not in key}
    if not whole:
        return
    decimals = _decimals(prices, {int(text) for text in whole.values()})
    for key, text in whole.items():
        if places := _MICROS if key.endswith("micros") else decimals:
            data[key] = data[key]._replace(texts=(f"{Decimal(text).scaleb(-places):f}",))


def whole_price(datum: Datum) -> int | None:
    """Its figure, if it is a price with no decimals."""
    found = _WHOLE_PRICE(datum.texts[0]) if "price" in datum.key and " cent" not in datum.key else None
    return int(found[1]) if found and len(datum.texts) == 1 else None


def as_cents(datum: Datum) -> Datum:
    """A whole price, taken for cents. Any other datum stays as it is."""
    if (cents := whole_price(datum)) is None:
        return datum
    _, space, currency = datum.texts[0].partition(" ")
    return datum._replace(texts=(f"{Decimal(cents).scaleb(-2):f}{space}{currency}",))


def _decimals(prices: dict[str, str], amounts: set[int]) -> int:
    for key, text in prices.items():
        if key.endswith("divisor") and _DIVISOR(text):
            return text.count("0")
        if key.endswith("minor unit") and text in ("2", "3"):
            return int(text)
        shown = _FORMATTED(text) if _OF_A_PART.isdisjoint(key.split()) else None
        if shown and (cents := int(re.sub(r"\D", "", shown[1]))) and cents in amounts:
            return 2
    return 0
