"""A property's values as texts: what each nested thing stands as.

A brand stands as its name, a picture as its address, a section of a recipe as its steps, and
`{"value": 200, "unitCode": "GRM", "name": "flour"}` as "200 g flour".
"""

from loader.page.embedded.budget import Budget
from loader.page.embedded.things import NAME_KEYS, Text, Thing, is_zero
from loader.page.embedded.vocabulary import MEDIA_TYPES, STEP_TYPES, UNITS

_DEEPEST = 4  # a section, a step, a direction; this also ends a cycle


def member_texts(values: list[Text | Thing], budget: Budget, depth: int = 0) -> list[Text]:
    texts: list[Text] = []
    for value in values:
        budget.spend()
        if isinstance(value, Text):
            budget.spend(characters=len(value.text))
            texts.append(value)
        elif depth < _DEEPEST:
            texts += member_texts(_stand_ins(value), budget, depth + 1)
    return texts


def quantity(thing: Thing) -> Text | None:
    """The value of a QuantitativeValue, PropertyValue or MonetaryAmount with its unit: "200 g", "10–12 EUR"."""
    amounts = thing.values("value")
    inner = amounts[0] if amounts and isinstance(amounts[0], Thing) else thing
    figure = inner.first("value", "min value", "max value")
    if figure is None:
        return None
    amount = figure.text if inner.first("value") else _range(inner.text("min value"), inner.text("max value"))
    if thing.text("currency") and is_zero(amount):  # a template's amount that nobody filled in
        return None
    return figure._replace(text=f"{amount} {unit_of(thing) or unit_of(inner)}".strip())


def _range(low: str, high: str) -> str:
    if low and high:
        return low if low == high else f"{low}–{high}"
    return f"from {low}" if low else f"up to {high}"


def unit_of(thing: Thing) -> str:
    code = thing.text("unit code")
    return thing.text("currency", "unit text") or UNITS.get(code, code)


def _stand_ins(thing: Thing) -> list[Text | Thing]:
    if thing.is_a(STEP_TYPES) and thing.values("text"):
        return thing.values("text")
    if members := thing.values("item list element") or thing.values("item"):
        return members
    if amount := quantity(thing):
        return [amount._replace(text=f"{amount.text} {thing.text('name')}".strip())]
    if thing.is_a(MEDIA_TYPES):
        return (thing.values("content url") or thing.values("url"))[:1]
    if (amount := thing.first("amount")) and thing.text("name"):
        return [amount._replace(text=f"{amount.text} {thing.text('name')}")]
    for key in (*NAME_KEYS, "text"):
        if names := thing.values(key):
            return names[:1]
    # A place with no name stands as its town.
    return (thing.values("address locality") or thing.values("address"))[:1]
