"""The prices of one offer, each with its currency, under keys that tell the present price from the others.

    {"priceCurrency": "EUR", "priceSpecification": [{"priceType": "ListPrice", "price": 199}, {"price": 149}]}

gives a "price" of "149 EUR" and a "former price" of "199 EUR".
"""

import re

from loader.page.embedded.budget import Budget
from loader.page.embedded.members import member_texts
from loader.page.embedded.names import property_key
from loader.page.embedded.things import Text, Thing, is_zero, one_line
from loader.page.embedded.vocabulary import FORMER_PRICES

PRICE_KEYS = ("price", "former price", "low price", "high price", "min price", "max price")

_FIGURE = re.compile(r"[$€£¥]? ?(-?\d[\d.,' ]*?) ?[$€£¥]?")
_DECIMAL_COMMA = re.compile(r"\d,\d\d?(?!\d)")
_LONGEST_FIGURE = 40
_CHARGES = frozenset({"Delivery Charge Specification", "Payment Charge Specification"})
_PARTS_OF_PRICES = frozenset({"installment", "downpayment", "activation fee", "cleaning fee"})
_WITHOUT_CENTS = frozenset({"CLP", "COP", "IDR", "ISK", "PYG", "VND"})  # and with dots between their thousands
_QUANTITY_PRICE = "quantity price"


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
                prices.setdefault(_key_for(source, offer) if key == "price" else key, price)
        if currency:
            prices.setdefault("price currency", currency)
    prefer_sale_price(prices)
    _close_range(prices)
    # What is asked for one unit, or for many, is the price only where there is no other.
    if "price" not in prices and _QUANTITY_PRICE in prices:
        prices["price"] = prices[_QUANTITY_PRICE]
    prices.pop(_QUANTITY_PRICE, None)
    return prices


def with_unit(amount: str, unit: str) -> str:
    """A currency's code replaces its sign, since "$" could be any dollar. An amount with words in it is left alone."""
    figure = _FIGURE.fullmatch(amount) if len(amount) <= _LONGEST_FIGURE else None
    return f"{figure[1]} {unit}" if figure and unit else amount


def _priced(amount: Text, currency: Text | None) -> Text:
    text = with_unit(one_line(amount.text), currency.text if currency else "")
    # Templates put "30,19" where the standard asks for "30.19".
    is_local = _DECIMAL_COMMA.search(amount.text) is not None or text[-3:] in _WITHOUT_CENTS
    return amount._replace(text=text, machine=amount.machine and not is_local)


def prefer_sale_price(prices: dict[str, Text]) -> None:
    sale = prices.pop("sale price", None)
    if sale is None or is_zero(sale.text):  # shops write 0 for no sale
        return
    if "price" in prices and prices["price"].text != sale.text:
        prices.setdefault("former price", prices["price"])
    prices["price"] = sale


def _key_for(source: Thing, offer: Thing) -> str:
    kind = property_key(source.text("price type"))
    if kind in FORMER_PRICES:
        return "former price"
    if source.is_a(_CHARGES) or property_key(source.text("price component type")) in _PARTS_OF_PRICES:
        return "charge"
    if source.values("valid for member tier"):
        return "member price"
    least = next((quantity.text("min value") for quantity in source.things("eligible quantity")), "")
    if source is not offer and (source.values("reference quantity") or least not in ("", "0", "1")):
        return _QUANTITY_PRICE
    return "sale price" if kind == "sale price" else "price"


def _close_range(prices: dict[str, Text]) -> None:
    """A range whose ends meet is a price."""
    low, high = prices.get("low price"), prices.get("high price")
    if low and high and low.text == high.text:
        prices.setdefault("price", low)
        del prices["low price"], prices["high price"]
