"""The prices of one offer, each with its currency, under keys that tell the present price from the others.

    {"priceCurrency": "EUR", "priceSpecification": [{"priceType": "ListPrice", "price": 199}, {"price": 149}]}

gives a "price" of "149 EUR" and a "former price" of "199 EUR".
"""

import re

from loader.page.embedded.budget import Budget
from loader.page.embedded.members import member_texts
from loader.page.embedded.names import property_key
from loader.page.embedded.things import Text, Thing, one_line
from loader.page.embedded.vocabulary import FORMER_PRICES

PRICE_KEYS = ("price", "former price", "low price", "high price", "min price", "max price")

_FIGURE = re.compile(r"[$€£¥]? ?(-?\d[\d.,' ]*?) ?[$€£¥]?")
_DECIMAL_COMMA = re.compile(r"\d,\d\d?(?!\d)")
_LONGEST_FIGURE = 40
_CHARGES = frozenset({"Delivery Charge Specification", "Payment Charge Specification"})


def prices_of(offer: Thing, budget: Budget) -> dict[str, Text]:
    prices: dict[str, Text] = {}
    budget.spend(len(offer.values("price specification")))
    for source in (offer, *offer.things("price specification")):
        currency = source.first("price currency") or offer.first("price currency")
        for key in PRICE_KEYS:
            if amounts := member_texts(source.values(key), budget):
                # Microdata may give a price twice, and the one for machines leaves no doubt of its decimal mark.
                amount = next((amount for amount in amounts if amount.machine), amounts[0])
                price = _priced(amount, currency)
                budget.spend(characters=len(price.text))
                prices.setdefault(_key_for(source) if key == "price" else key, price)
        if currency:
            prices.setdefault("price currency", currency)
    _close_range(prices)
    return prices


def with_unit(amount: str, unit: str) -> str:
    """A currency's code replaces its sign, since "$" could be any dollar. An amount with words in it is left alone."""
    figure = _FIGURE.fullmatch(amount) if len(amount) <= _LONGEST_FIGURE else None
    return f"{figure[1]} {unit}" if figure and unit else amount


def _priced(amount: Text, currency: Text | None) -> Text:
    text = with_unit(one_line(amount.text), currency.text if currency else "")
    # Templates put "30,19" where the standard asks for "30.19".
    is_local = _DECIMAL_COMMA.search(amount.text) is not None
    return amount._replace(text=text, machine=amount.machine and not is_local)


def _key_for(source: Thing) -> str:
    if property_key(source.text("price type")) in FORMER_PRICES:
        return "former price"
    if source.is_a(_CHARGES):
        return "charge"
    if source.values("valid for member tier"):
        return "member price"
    return "price"


def _close_range(prices: dict[str, Text]) -> None:
    """A range whose ends meet is a price."""
    low, high = prices.get("low price"), prices.get("high price")
    if low and high and low.text == high.text:
        prices.setdefault("price", low)
        del prices["low price"], prices["high price"]
