"""A thing into a flat item.

    {"name": "Inn", "brand": {"name": "Acme"}, "address": {"addressLocality": "Bath"}, "review": {"name": "Lovely"}}

has the "name" Inn, the "brand" Acme and the "city" Bath, and nothing of the review. Of two values under one key, the
thing's own outranks a wrapper's or an offer's.
"""

import re

from loader.page.embedded.budget import Budget
from loader.page.embedded.items import Item
from loader.page.embedded.members import member_texts, quantity
from loader.page.embedded.names import LONGEST_NAME
from loader.page.embedded.prices import PRICE_KEYS, prices_of
from loader.page.embedded.things import NAME_KEYS, Text, Thing, datum_of, is_zero, one_line
from loader.page.embedded.variants import Data, as_variant, share_out
from loader.page.embedded.vocabulary import ADDRESS_KEYS, NEVER_ZERO, OTHER_THINGS, PLACES, SUBJECTS, VARIANTS, WRAPPERS

_DEEPEST = 4  # a group, a variant, an aggregate offer, an offer; this also ends a cycle
_NOT_AS_TEXT = frozenset({*OTHER_THINGS, *VARIANTS, *PRICE_KEYS, "price specification", "additional property"})
# The variable of a template, left in place of a value that it lacked.
_IS_UNFILLED = re.compile(r"\$[a-z]\w{3,}|\$?\{.*\}").fullmatch
_WRAPPERS_OWN = frozenset({*NAME_KEYS, "url", "description", "image", *SUBJECTS})


def flatten(thing: Thing, budget: Budget) -> Item:
    own = _own_data(thing, budget, 0)
    data, variants = share_out(own, _variants(thing, budget, 0))
    return Item(thing.syntax, thing.types, name_in(own), data, variants, thing.node)


def name_in(data: Data) -> str:
    for key in NAME_KEYS:
        if key in data:
            return one_line(data[key].texts[0])
    return ""


def _own_data(thing: Thing, budget: Budget, depth: int) -> Data:
    """All but what its offers and variants say."""
    data: Data = {}
    wrappers: list[Thing] = []
    for key, values in thing.properties.items():
        budget.spend(1 + len(values))
        if key in _NOT_AS_TEXT or (key in NEVER_ZERO and is_zero(thing.text(key))):
            continue
        wrappers += _wrappers(thing, key)
        if key in WRAPPERS:
            values = [value for value in values if isinstance(value, Text)]
        _add(data, ADDRESS_KEYS.get(key, key), member_texts(values, budget))
    for key, price in prices_of(thing, budget).items():
        _add(data, key, [price])
    for wrapper in wrappers if depth < _DEEPEST else ():
        for key, datum in _own_data(wrapper, budget, depth + 1).items():
            if key not in _WRAPPERS_OWN:
                data.setdefault(key, datum)
    for feature in thing.things("additional property"):
        _add(data, feature.text("name", "property id")[:LONGEST_NAME].lower(), _feature_texts(feature, budget))
    return data


def _wrappers(thing: Thing, key: str) -> list[Thing]:
    """Only a property's first, since the parts of two addresses must not mix."""
    if key in WRAPPERS:
        return thing.things(key)[:1]
    if key not in PLACES or len(places := thing.things(key)) != 1:
        return []
    place = places[0]
    if "Postal Address" in place.types:
        return [place]
    whereabouts = {part: place.values(part) for part in ("address", "geo")}
    return [Thing(place.syntax, (), place.node, whereabouts)]


def _feature_texts(feature: Thing, budget: Budget) -> list[Text]:
    values = feature.values("value")
    if len(values) < 2 and (amount := quantity(feature)):
        values = [amount]
    return member_texts(values, budget)


def _variants(thing: Thing, budget: Budget, depth: int) -> list[Data]:
    """One for each way to buy it."""
    if depth >= _DEEPEST:
        return []
    models = _each_way(thing.things("has variant"), budget, depth)
    offers = _each_way(thing.things("offers"), budget, depth)
    if not models or not offers:
        return models or offers
    # A group's offer only sums up those of its variants, where they have any.
    if any("price" in model for model in models):
        return models
    if len(offers) > 1:
        return offers
    budget.spend(len(models) * len(offers[0]))
    return [offers[0] | model for model in models]


def _each_way(parts: list[Thing], budget: Budget, depth: int) -> list[Data]:
    """An offer within a variant, or within an aggregate offer, adds to what its holder says."""
    ways: list[Data] = []
    for part in parts:
        holder = as_variant(_own_data(part, budget, 0))
        is_offer = not any("Product" in name for name in part.types)
        for inner in _variants(part, budget, depth + 1) or [{}]:
            budget.spend(1 + len(holder) + len(inner))
            ways.append(holder | inner if is_offer else inner | holder)
    return ways


def _add(data: Data, key: str, texts: list[Text]) -> None:
    texts = [text for text in texts if not _IS_UNFILLED(text.text)]
    if key and texts and key not in data:
        data[key] = datum_of(key, texts)
