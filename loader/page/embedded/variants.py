"""What several offers or variants share is their item's; the rest sets them apart.

Two offers of "39 USD" and "55 USD", both "In Stock", give the item its "availability" and two variants, each with a
"price". Where the item has a value of its own under such a key, it is kept as "group price" or "group sku".
"""

from loader.page.embedded.items import Datum

Data = dict[str, Datum]  # by key

VARIANT_NAME = "variant name"


def as_variant(data: Data) -> Data:
    """Its name must not pass for the item's."""
    variant: Data = {}
    for key, datum in data.items():
        key = VARIANT_NAME if key in ("name", "title") else key
        variant.setdefault(key, datum._replace(key=key))
    return variant


def share_out(own: Data, offered: list[Data]) -> tuple[list[Datum], list[list[Datum]]]:
    """An item's data and its variants, given its own properties and those of each offer."""
    variants = _distinct(offered)
    shared = _shared(variants)
    differing = {key for variant in variants for key in variant if key not in shared}
    data: Data = {}
    for key, datum in own.items():
        key = f"group {key}" if key in differing else key
        data[key] = datum._replace(key=key)
    for key, datum in shared.items():
        if key != VARIANT_NAME:
            data.setdefault(key, datum)
    if not differing:
        return list(data.values()), []
    return list(data.values()), [[variant[key] for key in variant if key in differing] for variant in variants]


def _distinct(variants: list[Data]) -> list[Data]:
    by_content: dict[frozenset[tuple[str, tuple[str, ...]]], Data] = {}
    for variant in variants:
        if variant:
            by_content.setdefault(frozenset((key, datum.texts) for key, datum in variant.items()), variant)
    return list(by_content.values())


def _shared(variants: list[Data]) -> Data:
    shared = variants[0] if variants else {}
    for variant in variants[1:]:
        shared = {key: datum for key, datum in shared.items() if key in variant and variant[key].texts == datum.texts}
    return shared
